//! What the window remembers, in the platform's config folder. It never names a program to run.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::{Notice, Notify, PlaySound, Tone};
use super::ui::Pointer;
use crate::drawing::palette::Theme;
use crate::pacman::{AgentKind, AgentSpec, GhostSpec, Level, MAX_GHOSTS, Setup};
use crate::platform::{disk, files, saving};
use crate::sound::Sound;
use crate::{Error, Named, Result};

const FORMAT_VERSION: u32 = 1;
const MOST_RECENT_FILES: usize = 8;

pub fn plugin(app: &mut App) {
    let path = app.world().resource::<SettingsFile>().path.clone();
    let (settings, trouble) = path.map_or_else(default, |path| Settings::load_from(&path));
    let world = app.world_mut();
    world.write_message_batch(trouble.map(|text| Notice::Show(Tone::Warning, text)));
    world.resource_mut::<SettingsFile>().written = settings.clone();
    app.insert_resource(settings).add_systems(Last, store);
}

#[derive(Resource)]
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// The settings as this window last read or wrote them.
    written: Settings,
}

impl SettingsFile {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self { path: folder.map(|folder| folder.join("settings.toml")), written: default() }
    }
}

fn store(
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    mut file: ResMut<SettingsFile>,
    pointer: Pointer,
) {
    // The window's size alone is not worth a write, or resizing would make one in every frame.
    file.written.window = settings.window;
    if file.written == *settings || pointer.is_down() {
        return;
    }
    if let Some(path) = &file.path {
        commands.report(settings.save(path));
    }
    file.written = settings.clone();
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub window: [u32; 2],
    /// A built-in level's name, or a file's path.
    level: String,
    pacman: String,
    pacman_args: String,
    ghosts: String,
    ghost_args: String,
    ghost_count: usize,
    /// Rounds per second.
    pub speed: f32,
    /// In percent.
    pub volume: u8,
    pub muted: bool,
    pub theme: Theme,
    pub large_text: bool,
    pub recent: Vec<String>,
    /// The site that copied links lead to, once the user has named one.
    pub site: Option<String>,
    /// The files that were used since the last save, the latest last.
    #[serde(skip)]
    newly_used: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            window: [1280, 760],
            level: crate::pacman::BUILT_IN[0].name.to_owned(),
            pacman: AgentKind::Keyboard.name().to_owned(),
            pacman_args: String::new(),
            ghosts: "RandomGhost".to_owned(),
            ghost_args: String::new(),
            ghost_count: 4,
            speed: 6.0,
            volume: 60,
            muted: false,
            theme: Theme::Dark,
            large_text: false,
            recent: Vec::new(),
            site: None,
            newly_used: Vec::new(),
        }
    }
}

fn whole_path(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).to_string_lossy().into_owned()
}

impl Settings {
    /// The stored settings, or the defaults with a message if they were damaged.
    fn load_from(path: &Path) -> (Self, Option<String>) {
        match files::read_with(path, Self::parse) {
            Ok(settings) => (settings, None),
            Err(_) if !disk::exists(path) => (Self::default(), None),
            Err(damage) => {
                let fate = files::set_aside(path)
                    .map_or("could not be moved".to_owned(), |aside| {
                        format!("were set aside as {}", aside.display())
                    });
                (
                    Self::default(),
                    Some(format!("The settings could not be read and {fate}.\n{damage}")),
                )
            }
        }
    }

    fn parse(text: &str) -> Result<Self> {
        let settings: Self = files::parse_toml(text)?;
        files::check_version(settings.version, FORMAT_VERSION)?;
        settings.players()?;
        if !(settings.speed > 0.0 && settings.speed.is_finite())
            || settings.ghost_count > MAX_GHOSTS
        {
            return Err(Error::new("the speed or the number of ghosts is out of range"));
        }
        Ok(settings)
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        // Another window may have added to the list since this one read it.
        if let Ok(stored) = files::read_with(path, Self::parse) {
            self.recent = stored.recent;
        }
        for used in std::mem::take(&mut self.newly_used) {
            self.put_first(used);
        }
        // If the folder cannot be made, saving fails and says so.
        let _ = disk::create_folder(&path.with_file_name(""));
        let text = toml::to_string(self).map_err(|cause| Error::new(cause.to_string()))?;
        saving::save(path, text.as_bytes())
    }

    fn players(&self) -> Result<(AgentSpec, GhostSpec)> {
        Ok((
            AgentSpec::from_stored(&self.pacman, &self.pacman_args)?,
            GhostSpec::parse(&self.ghosts, &self.ghost_args)?,
        ))
    }

    /// The remembered game. A level that has gone gives way to the default one.
    pub fn setup(&self) -> Result<Setup> {
        let (pacman, ghosts) = self.players()?;
        let level = Level::find(&self.level).unwrap_or_default();
        Ok(Setup {
            ghosts,
            ghost_count: self.ghost_count,
            seed: crate::seed::fresh(),
            ..Setup::new(level, pacman)
        })
    }

    pub fn remember(&mut self, setup: &Setup) {
        if let Some(path) = &setup.level.path {
            self.level = whole_path(path);
        } else if crate::pacman::BUILT_IN.iter().any(|level| level.name == setup.level.name) {
            self.level.clone_from(&setup.level.name);
        }
        if setup.pacman.program.is_none() {
            self.pacman = setup.pacman.kind.name().to_owned();
            self.pacman_args = setup.pacman.arguments();
        }
        self.ghosts = setup.ghosts.kind.name().to_owned();
        self.ghost_args = setup.ghosts.arguments();
        self.ghost_count = setup.ghost_count;
    }

    /// `None` while the sound is off.
    pub fn at_volume(&self, sound: Sound) -> Option<PlaySound> {
        let volume = f32::from(self.volume.min(100)) / 100.0;
        (!self.muted && volume > 0.0).then_some(PlaySound { sound, volume })
    }

    /// A released build knows the site that was published with it.
    pub fn site(&self) -> String {
        self.site.as_deref().or(option_env!("PLYGROUND_SITE")).unwrap_or_default().to_owned()
    }

    pub fn note_recent(&mut self, path: &Path) {
        self.newly_used.push(whole_path(path));
    }

    fn put_first(&mut self, path: String) {
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT_FILES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frozen_sample_opens_whole() {
        let settings = Settings::parse(include_str!("../../tests/frozen/settings-1.toml")).unwrap();
        let setup = settings.setup().unwrap();
        assert_eq!(setup.pacman.to_string(), "ExpectimaxAgent depth=3,evalFn=better,danger=-800");
        assert_eq!(
            (setup.level.name.as_str(), setup.ghosts.to_string().as_str(), setup.ghost_count),
            ("pocket", "MinimaxGhost depth=3", 2)
        );
        assert_eq!(
            (settings.window, settings.speed, settings.recent),
            ([1400, 900], 9.5, vec!["mine.lay".to_owned()])
        );
    }

    #[test]
    fn the_frozen_sample_with_sound_opens_whole() {
        let text = include_str!("../../tests/frozen/settings-1-sound.toml");
        let settings = Settings::parse(text).unwrap();
        assert_eq!((settings.volume, settings.muted), (35, true));
    }

    #[test]
    fn the_frozen_sample_for_presenting_opens_whole() {
        let settings =
            Settings::parse(include_str!("../../tests/frozen/settings-1-theme.toml")).unwrap();
        assert_eq!((settings.theme, settings.large_text), (Theme::Light, true));
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_never_names_a_program() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        for (number, text) in
            (1..).zip(["speed = [", "version = 2", "speed = nan", "pacman = \"cmd:touch ran\""])
        {
            std::fs::write(&path, text).unwrap();
            let (settings, message) = Settings::load_from(&path);
            assert_eq!(settings, Settings::default());
            assert!(message.unwrap().contains("set aside"));
            assert_eq!(
                std::fs::read_to_string(
                    folder.path().join(format!("settings.damaged-{number}.toml"))
                )
                .unwrap(),
                text
            );
        }
    }
}
