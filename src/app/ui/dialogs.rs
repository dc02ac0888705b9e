//! The one dialog that may be open. While it is, games pause and keys do not reach the scene.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::level_browser::LevelBrowser;
use super::link_dialogs::{self, CopyDialog};
use super::picture_dialog::PictureDialog;
use super::{help, menus};
use crate::app::host::FileDialog;
use crate::app::jobs::Jobs;
use crate::app::messages::{GoTo, Notify, Open, OpenPath, Quit, ShowDialog, StartSave};
use crate::app::settings::Settings;
use crate::app::{Layer, Phase, Programs, Scene};
use crate::drawing::palette::Theme;
use crate::jobs::{Export, Save};
use crate::launch::Opening;

/// The room that a dialog leaves around its contents, on both sides together.
const MODAL_MARGINS: f32 = 40.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_systems(Update, open_dialogs.in_set(Phase::Route))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Overlay));
}

#[derive(Resource, Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

/// A run condition.
pub fn dialog_is_open(dialogs: Res<Dialogs>) -> bool {
    dialogs.is_open()
}

enum Dialog {
    File(Box<FileDialog>, Purpose),
    ChangedOnDisk { save: Save, version: Option<u64> },
    Link(CopyDialog),
    PasteLink(String),
    Levels(LevelBrowser),
    Picture(PictureDialog),
    Lessons,
    Help,
    QuitUnsaved,
}

/// What a file dialog asks for.
pub enum Pick {
    File,
    Folder,
    Python,
    /// A name to save under, with a suggestion.
    Name(String),
}

enum Purpose {
    Open,
    RunPython,
    Save { export: Export, version: Option<u64> },
}

/// How a dialog stands after a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialogStatus {
    Open,
    Closed,
}

/// A dialog at most `width` wide. It closes on Esc, on a click beside it, and when its contents
/// return true.
pub fn modal(
    context: &Context,
    id: &'static str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> DialogStatus {
    let modal = egui::Modal::new(id.into()).show(context, |ui| {
        ui.set_width(width.min(context.viewport_rect().width() - MODAL_MARGINS));
        contents(ui)
    });
    if modal.inner || modal.should_close() { DialogStatus::Closed } else { DialogStatus::Open }
}

fn open_dialogs(
    mut dialogs: ResMut<Dialogs>,
    mut asked: ResMut<Messages<ShowDialog>>,
    mut jobs: ResMut<Jobs>,
    settings: Res<Settings>,
) {
    if let Some(request) = asked.drain().last() {
        dialogs.open = Some(Dialog::new(request, dialogs.folder.clone(), settings.theme));
    }
    if let Some(Dialog::Levels(browser)) = &mut dialogs.open {
        browser.read_levels(&mut jobs);
    }
}

impl Dialog {
    fn new(request: ShowDialog, folder: Option<PathBuf>, theme: Theme) -> Self {
        let ask = |pick, purpose| Self::File(FileDialog::new(pick, folder).into(), purpose);
        match request {
            ShowDialog::OpenFile => ask(Pick::File, Purpose::Open),
            ShowDialog::OpenFolder => ask(Pick::Folder, Purpose::Open),
            ShowDialog::RunPython => ask(Pick::Python, Purpose::RunPython),
            ShowDialog::SaveAs { name, export, version } => {
                ask(Pick::Name(name), Purpose::Save { export, version })
            }
            ShowDialog::ChangedOnDisk { save, version } => Self::ChangedOnDisk { save, version },
            ShowDialog::Levels => Self::Levels(LevelBrowser::default()),
            ShowDialog::Picture(picture) => Self::Picture(PictureDialog::new(*picture, theme)),
            ShowDialog::Lessons => Self::Lessons,
            ShowDialog::Help => Self::Help,
            ShowDialog::QuitUnsaved => Self::QuitUnsaved,
            ShowDialog::Link(fragment) => Self::Link(CopyDialog::new(fragment)),
            ShowDialog::PasteLink => Self::PasteLink(String::new()),
        }
    }
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut dialogs: ResMut<Dialogs>,
    mut settings: ResMut<Settings>,
    programs: Res<Programs>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Dialogs { open, folder } = &mut *dialogs;
    let status = match open {
        None => return Ok(()),
        Some(Dialog::File(dialog, purpose)) => {
            let (status, picked) = dialog.show(context);
            if let Some(path) = picked {
                *folder = path.parent().map(PathBuf::from);
                purpose.fulfil(path, &programs, &mut commands);
            }
            status
        }
        Some(Dialog::ChangedOnDisk { save, version }) => {
            changed_on_disk(context, save, *version, &mut commands)
        }
        Some(Dialog::Link(dialog)) => dialog.show(context, &mut settings),
        Some(Dialog::PasteLink(typed)) => link_dialogs::paste(context, typed, &mut commands),
        Some(Dialog::Levels(browser)) => browser.show(context, &mut commands),
        Some(Dialog::Picture(dialog)) => dialog.show(context, &mut commands),
        Some(Dialog::Lessons) => modal(context, "lessons", 340.0, |ui| {
            ui.heading("Lessons");
            ui.vertical_centered_justified(|ui| menus::lessons(ui, &mut commands)).inner
        }),
        Some(Dialog::Help) => help::show(context),
        Some(Dialog::QuitUnsaved) => quit_unsaved(context, &mut commands),
    };
    open.take_if(|_| status == DialogStatus::Closed);
    Ok(())
}

impl Purpose {
    fn fulfil(&self, path: PathBuf, programs: &Programs, commands: &mut Commands) {
        match self {
            Self::Open => {
                commands.write_message(OpenPath(path));
            }
            Self::RunPython => {
                if let Some(program) = commands.report(programs.python_file(&path)) {
                    commands.write_message(Open::new(Opening::Python(program)));
                }
            }
            Self::Save { export, version } => {
                let save = Save { path, export: export.clone(), replaces: None };
                commands.write_message(StartSave::File { save, version: *version });
            }
        }
    }
}

fn changed_on_disk(
    context: &Context,
    save: &Save,
    version: Option<u64>,
    commands: &mut Commands,
) -> DialogStatus {
    let name = save.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    modal(context, "changed", 480.0, |ui| {
        ui.heading(format!("{name} has changed on disk"));
        ui.label("Another program has written to it since you opened it. Nothing is saved yet.");
        let buttons = ui.horizontal(|ui| {
            let renames = ui.button("Save as…").on_hover_text("Keep both versions").clicked();
            let replaces = ui.button("Replace it").on_hover_text("Lose its changes").clicked();
            let cancels = ui.button("Cancel").on_hover_text("Do not save (Esc)").clicked();
            if renames {
                let export = save.export.clone();
                commands.write_message(ShowDialog::SaveAs { name, export, version });
            } else if replaces {
                let save = Save { replaces: None, ..save.clone() };
                commands.write_message(StartSave::File { save, version });
            }
            renames || replaces || cancels
        });
        buttons.inner
    })
}

fn quit_unsaved(context: &Context, commands: &mut Commands) -> DialogStatus {
    let status = modal(context, "quit", 440.0, |ui| {
        ui.heading("Your level is not saved");
        ui.label("If you quit now, the changes that you made in the editor are lost.");
        let buttons = ui.horizontal(|ui| {
            let stays = ui.button("Back to the editor").on_hover_text("Keep working (Esc)");
            if ui.button("Quit without saving").on_hover_text("Discard the changes").clicked() {
                commands.write_message(Quit::DiscardingLevel);
            }
            stays.clicked()
        });
        buttons.inner
    });
    if status == DialogStatus::Closed {
        commands.write_message(GoTo(Scene::Editor));
    }
    status
}
