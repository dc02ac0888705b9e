//! The whole app on a clock of its own, with a user's hands and eyes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use bevy_egui::egui::{self, Pos2};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use tempfile::TempDir;

use crate::app::assemble;
use crate::app::desktop::engine;
use crate::app::jobs::Jobs;
use crate::app::render::ShownBoard;
use crate::app::ui::Title;
use crate::drawing::Point;
use crate::launch::{Launch, Opening};
use crate::search::Cancel;

const FRAME: Duration = Duration::from_millis(25);
/// Enough for a click to start a job, and for what follows from its reply to be drawn.
const SETTLING_FRAMES: usize = 6;

pub struct Tester {
    pub app: App,
    pub signal: Cancel,
    /// Whether each frame waits for the jobs, so that a test goes the same way on any machine.
    pub waits_for_jobs: bool,
    window: Entity,
    /// For files and settings. It is last, so that it outlives the app.
    pub folder: Arc<TempDir>,
}

/// What the last frame drew.
#[derive(Resource, Default)]
struct Drawn {
    texts: Vec<(String, egui::Rect)>,
    shapes: usize,
}

/// The text that was last copied.
#[derive(Resource, Default)]
pub struct Copied(pub String);

fn read_screen(
    mut output: Single<&mut EguiFullOutput>,
    mut drawn: ResMut<Drawn>,
    mut copied: ResMut<Copied>,
) {
    let Some(output) = &mut output.0 else { return };
    // They are taken away, so that no test reaches the real clipboard.
    for command in output.platform_output.commands.drain(..) {
        if let egui::OutputCommand::CopyText(text) = command {
            copied.0 = text;
        }
    }
    *drawn = Drawn { texts: Vec::new(), shapes: output.shapes.len() };
    for clipped in &output.shapes {
        if let egui::Shape::Text(text) = &clipped.shape {
            let rect = text.galley.rect.translate(text.pos.to_vec2());
            if clipped.clip_rect.intersects(rect) {
                drawn.texts.push((text.galley.text().trim().to_owned(), rect));
            }
        }
    }
}

impl Tester {
    pub fn new(opening: Opening) -> Self {
        Self::in_folder(opening, TempDir::new().unwrap().into())
    }

    pub fn in_folder(opening: Opening, folder: Arc<TempDir>) -> Self {
        let mut tester = Self::start(opening, folder);
        tester.settle();
        tester
    }

    /// For an opening whose search does not end.
    pub fn hurried(opening: Opening) -> Self {
        let mut tester = Self::start(opening, TempDir::new().unwrap().into());
        tester.waits_for_jobs = false;
        tester.settle();
        tester
    }

    fn start(opening: Opening, folder: Arc<TempDir>) -> Self {
        let no_graphics = WgpuSettings { backends: None, ..default() };
        let engine = engine()
            .set(RenderPlugin { render_creation: no_graphics.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        let (mut app, signal) = (App::new(), Cancel::default());
        let config = Some(folder.path().join("config"));
        assemble(&mut app, engine, Launch::new(opening), config, signal.clone());
        let read =
            read_screen.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Drawn>()
            .init_resource::<Copied>()
            .add_systems(PostUpdate, read);
        let window = Window { resolution: (1280, 900).into(), ..default() };
        let window = app.world_mut().spawn((PrimaryWindow, window)).id();
        app.finish();
        app.cleanup();
        Self { app, signal, waits_for_jobs: true, window, folder }
    }

    /// Closes the app without a last frame, and starts another with the same settings folder.
    pub fn restart(self) -> Self {
        let folder = self.folder.clone();
        drop(self);
        Self::in_folder(Opening::Usual, folder)
    }

    pub fn wait_for_jobs(&self) {
        let started = Instant::now();
        while self.resource::<Jobs>().running() > 0 {
            assert!(started.elapsed() < Duration::from_secs(120), "a job does not end");
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            if !self.has_quit() {
                self.app.update();
            }
            if self.waits_for_jobs {
                self.wait_for_jobs();
            }
        }
    }

    pub fn settle(&mut self) {
        self.frames(SETTLING_FRAMES);
    }

    pub fn seconds(&mut self, seconds: f32) {
        self.frames((seconds / FRAME.as_secs_f32()) as usize);
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            let is_late = started.elapsed() > Duration::from_secs(60);
            assert!(!is_late, "it never came true, at {}: {:?}", self.title(), self.texts());
            self.frames(1);
        }
    }

    #[track_caller]
    pub fn until_title(&mut self, text: &str) {
        self.until(|tester| tester.title().contains(text));
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn count<T: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&T>().iter(self.app.world()).count()
    }

    /// Something of each entity that has a `T`.
    pub fn each<T: Component, U>(&mut self, read: impl Fn(&T, EntityRef) -> U) -> Vec<U> {
        let mut query = self.app.world_mut().query::<(&T, EntityRef)>();
        query.iter(self.app.world()).map(|(component, entity)| read(component, entity)).collect()
    }

    pub fn title(&self) -> &str {
        &self.resource::<Title>().0
    }

    pub fn texts(&self) -> Vec<&str> {
        self.resource::<Drawn>().texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    pub fn shapes(&self) -> usize {
        self.resource::<Drawn>().shapes
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub fn expect(&self, part: &str) {
        assert!(self.shows(part), "{part:?} is not among {:?}", self.texts());
    }

    #[track_caller]
    pub fn expect_no(&self, part: &str) {
        assert!(!self.shows(part), "{part:?} is among {:?}", self.texts());
    }

    /// Texts that follow each other, as in a row of a table.
    #[track_caller]
    pub fn expect_row(&self, row: &[&str]) {
        let texts = self.texts();
        assert!(
            texts.windows(row.len()).any(|found| found == row),
            "{row:?} is not among {texts:?}"
        );
    }

    /// Every place where exactly this text stands, in the order drawn.
    pub fn places_of(&self, text: &str) -> Vec<Pos2> {
        let found = self.resource::<Drawn>().texts.iter().filter(|(found, _)| found == text);
        found.map(|(_, rect)| rect.center()).collect()
    }

    /// Of several, the one on top.
    #[track_caller]
    pub fn place_of(&self, text: &str) -> Pos2 {
        let Some(place) = self.places_of(text).pop() else {
            panic!("{text:?} is not among {:?}", self.texts())
        };
        place
    }

    /// Where a point of the board is on the screen.
    pub fn on_board(&self, point: Point) -> Pos2 {
        self.resource::<ShownBoard>().0.expect("a board is shown").place(point)
    }

    pub fn send_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = self.window;
        let input =
            KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.app.world_mut().write_message(input);
    }

    /// Presses and releases a key, without a frame.
    pub fn tap(&mut self, key_code: KeyCode, logical_key: Key) {
        self.send_key(key_code, logical_key.clone(), ButtonState::Pressed);
        self.send_key(key_code, logical_key, ButtonState::Released);
    }

    /// The same for a key by its name.
    pub fn tap_key(&mut self, name: &str) {
        self.tap(KeyCode::Fn, logical_key(name));
    }

    /// Keys by their names, with spaces between them, such as `3 ctrl+o Escape`.
    pub fn keys(&mut self, names: &str) {
        for name in names.split(' ') {
            if let Some(letter) = name.strip_prefix("ctrl+") {
                let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
                self.send_key(KeyCode::Fn, command.clone(), ButtonState::Pressed);
                self.tap(KeyCode::Fn, Key::Character(letter.into()));
                self.frames(1);
                self.send_key(KeyCode::Fn, command, ButtonState::Released);
            } else {
                self.tap_key(name);
            }
            self.settle();
        }
    }

    /// Replaces what the field with the focus holds.
    pub fn type_text(&mut self, text: &str) {
        self.keys("ctrl+a");
        for letter in text.chars() {
            self.tap(KeyCode::Fn, Key::Character(letter.to_string().into()));
        }
        self.settle();
    }

    pub fn point_at(&mut self, at: Pos2) {
        let moved =
            CursorMoved { window: self.window, position: Vec2::new(at.x, at.y), delta: None };
        self.app.world_mut().write_message(WindowEvent::CursorMoved(moved));
        self.frames(2);
    }

    fn left_button(&mut self, state: ButtonState) {
        let input = MouseButtonInput { button: MouseButton::Left, state, window: self.window };
        self.app.world_mut().write_message(input);
        self.app.world_mut().write_message(WindowEvent::MouseButtonInput(input));
        self.frames(1);
    }

    /// Holds the left button from the first place to the last.
    pub fn drag(&mut self, places: &[Pos2]) {
        self.point_at(places[0]);
        self.left_button(ButtonState::Pressed);
        places[1..].iter().for_each(|&place| self.point_at(place));
        self.left_button(ButtonState::Released);
        self.settle();
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag(&[at]);
    }

    /// Each step gives the places of all the fingers. They come down at the first, and lift after the last.
    pub fn touch(&mut self, steps: &[&[Pos2]]) {
        let mut phases = vec![TouchPhase::Moved; steps.len()];
        phases[0] = TouchPhase::Started;
        let lifting = steps.last().map(|fingers| (fingers, TouchPhase::Ended));
        for (fingers, phase) in steps.iter().zip(phases).chain(lifting) {
            for (id, at) in (0..).zip(*fingers) {
                let position = Vec2::new(at.x, at.y);
                let touch = TouchInput { phase, position, window: self.window, force: None, id };
                self.app.world_mut().write_message(touch);
                self.frames(1);
            }
        }
        self.settle();
    }

    #[track_caller]
    pub fn tap_text(&mut self, text: &str) {
        self.touch(&[&[self.place_of(text)]]);
    }

    pub fn context(&mut self) -> egui::Context {
        self.each(|context: &EguiContext, _| context.clone().get_mut().clone()).remove(0)
    }

    /// Becomes a touch screen of this size.
    pub fn hold(&mut self, width: f32, height: f32) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set(width, height);
        self.app.world_mut().write_message(WindowResized { window: self.window, width, height });
        crate::app::ui::touch::prefer(&self.context());
        self.seconds(0.5);
    }

    /// The texts that cross the window's left or right edge.
    pub fn clipped_texts(&mut self) -> Vec<String> {
        let sides = self.context().viewport_rect().x_range();
        let texts = self.resource::<Drawn>().texts.iter();
        let clipped = texts.filter(|(_, rect)| rect.left() < sides.min || rect.right() > sides.max);
        clipped.map(|(text, _)| text.clone()).collect()
    }

    pub fn drag_on_board(&mut self, points: &[Point]) {
        self.drag(&points.iter().map(|&point| self.on_board(point)).collect::<Vec<_>>());
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.place_of(text));
    }

    /// Clicks the text that follows a label, which is its control's value.
    #[track_caller]
    pub fn click_beside(&mut self, label: &str) {
        let label = self.place_of(label);
        let places = self.resource::<Drawn>().texts.iter().map(|(_, rect)| rect.center());
        let beside = places.filter(|place| place.x > label.x && (place.y - label.y).abs() < 6.0);
        self.click_at(beside.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap());
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str, option: &str) {
        self.click_beside(label);
        self.click(option);
    }

    #[track_caller]
    pub fn set_number(&mut self, label: &str, number: &str) {
        self.click_beside(label);
        self.type_text(number);
        self.keys("Enter");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn drop_file(&mut self, path: &Path) {
        let dropped =
            FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.to_owned() };
        self.app.world_mut().write_message(dropped);
        self.frames(2 * SETTLING_FRAMES);
    }

    /// Writes a file, and drops it on the window.
    pub fn open_text(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::write(&path, text).unwrap();
        self.drop_file(&path);
        path
    }

    /// Answers the dialog that asks where to save.
    #[track_caller]
    pub fn save_as(&mut self, name: &str) -> PathBuf {
        let path = self.path(name);
        self.expect("File name");
        self.type_text(path.to_str().unwrap());
        self.keys("Enter");
        self.expect(&format!("Saved {}", path.display()));
        self.keys("Escape");
        path
    }

    pub fn has_quit(&self) -> bool {
        self.app.should_exit().is_some()
    }
}

fn logical_key(name: &str) -> Key {
    match name {
        "Space" => Key::Space,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Home" => Key::Home,
        "End" => Key::End,
        "F1" => Key::F1,
        "F2" => Key::F2,
        "F4" => Key::F4,
        "Delete" => Key::Delete,
        "PageDown" => Key::PageDown,
        "PageUp" => Key::PageUp,
        "F11" => Key::F11,
        "Left" => Key::ArrowLeft,
        "Right" => Key::ArrowRight,
        "Up" => Key::ArrowUp,
        "Down" => Key::ArrowDown,
        character => Key::Character(character.into()),
    }
}
