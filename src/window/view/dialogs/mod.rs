//! The dialogs that open and save files without losing anything.
//!
//! One shows at a time. `picker` and `browser` choose a file, `files` acts on it, and `questions` asks first
//! where that would lose work.

mod browser;
mod dressing;
mod files;
mod in_browser;
mod new_game;
mod picker;
mod questions;
mod shipping;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Context};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Screen, StudioSwitch, UiSystems};
use crate::data::project::Project;
use crate::play::level::MapSource;
use crate::play::sim::run::Run;
use crate::plumbing::platform::{HOST, PAGE};
use crate::window::controls::Settings;
use crate::window::session::{AppState, Arrival, ErrorSource, InDialog, OpenProject, Request};
use browser::{BrowserChoice, MapBrowser};
pub(crate) use browser::{MapEntry, maps_near};
use dressing::{DressingRoom, Model};
use files::OpenFiles;
pub(crate) use in_browser::Errand;
pub(crate) use picker::FileAction;

/// Something that would drop the unsaved changes.
#[derive(Clone, PartialEq)]
pub(crate) enum Leaving {
    Quit,
    /// For another tuning.
    Open(PathBuf),
    /// With the map to start in.
    Project(Project, MapSource),
    /// To play it for real, from a save or else anew.
    Adventure(Project, crate::window::session::Beginning),
    Sandbox,
    /// To watch it, under its own tuning.
    Run(Arc<Run>),
}

#[derive(Resource, Default)]
pub(crate) struct Dialogs {
    /// These are acted on before the next dialog is shown.
    asked: Option<FileAction>,
    picked: Option<(FileAction, PathBuf)>,
    wants_save: bool,
    wants_browser: bool,
    wants_dressing_room: bool,
    picker: Option<(FileAction, FileDialog)>,
    browser: Option<MapBrowser>,
    dressing_room: Option<DressingRoom>,
    new_game: Option<new_game::NewGame>,
    shipping: Option<shipping::Shipping>,
    errand: Option<Errand>,
    /// A project is about to be opened to be worked on, and the studio has yet to open at it.
    pub opens_editor: bool,
    /// Waits for the user to save or discard.
    leaving: Option<Leaving>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_message::<WindowCloseRequested>()
        .add_systems(Update, (ask_before_closing, take_arrivals, note_project.run_if(resource_changed::<OpenProject>)))
        .add_systems(EguiPrimaryContextPass, (questions::offer_backups, show).chain().in_set(UiSystems::Dialogs));
}

impl Dialogs {
    /// Lets the user pick a file for `action`.
    pub fn ask(&mut self, action: FileAction) {
        self.asked = Some(action);
    }

    /// Goes on as if the user had picked `path`.
    #[cfg(test)]
    pub fn pick(&mut self, action: FileAction, path: &std::path::Path) {
        self.picker = None;
        self.picked = Some((action, path.to_owned()));
    }

    /// Lets the user choose a map or a project by name.
    pub fn browse(&mut self) {
        self.wants_browser = true;
    }

    pub fn dress(&mut self) {
        self.wants_dressing_room = true;
    }

    pub fn new_game(&mut self) {
        self.new_game = Some(default());
    }

    pub fn export_game(&mut self, project: Project) {
        self.shipping = Some(shipping::Shipping::new(project));
    }

    pub fn run(&mut self, errand: Errand) {
        self.errand = Some(errand);
    }

    /// Saves all that has changed, and asks for a file where one is needed.
    pub fn save(&mut self) {
        self.wants_save = true;
    }

    /// Goes ahead, once any unsaved changes are saved or given up.
    pub fn confirm(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
    }

    /// Whether the open project or tuning may be about to be replaced.
    pub fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    fn save_now(&mut self, files: &mut OpenFiles, with_maps: bool) {
        match files.project.current.as_ref().filter(|project| PAGE.is_some() && !project.is_in_browser()) {
            Some(project) => self.run(Errand::copy(project.clone())),
            None => self.asked = files.save_all(with_maps),
        }
    }

    fn begin(&mut self, files: &mut OpenFiles, model: &Model) {
        if std::mem::take(&mut self.wants_dressing_room) {
            let room = DressingRoom::new(files.documents.game.game.as_ref(), model);
            self.dressing_room = room.map_err(|error| files.documents.notices.error(ErrorSource::Other, &error)).ok();
        }
        if let Some((action, path)) = self.picked.take() {
            files.carry_out(action, &path, self);
        }
        if std::mem::take(&mut self.wants_save) {
            self.save_now(files, true);
        }
        if std::mem::take(&mut self.wants_browser) {
            self.browser = Some(MapBrowser::new(
                &files.documents.level,
                files.documents.game.game.as_ref(),
                files.project.current.as_ref(),
                &files.settings.recent_projects,
            ));
        }
        let Some(action) = self.asked.take() else { return };
        match (PAGE, action.words(&files.whereabouts())) {
            (None, _) => self.picker = Some((action.clone(), action.dialog(&files.whereabouts()))),
            (Some(_), (_, Some(name))) => files.carry_out(action, name.as_ref(), self),
            (Some(page), (_, None)) => page.choose_files(),
        }
    }

    /// Gives whether one is open. Asking for a disk leaves a dialog's code out of the browser's download.
    fn show_one(&mut self, ctx: &Context, files: &mut OpenFiles, model: &mut Model, has_studio: bool) -> bool {
        if let Some((action, mut picker)) = self.picker.take().filter(|_| HOST.has_disk) {
            picker.update(ctx);
            for path in picker.take_picked_multiple().into_iter().flatten() {
                files.carry_out(action.clone(), &path, self);
            }
            match picker.take_picked() {
                Some(path) => self.picked = Some((action, path)),
                None if *picker.state() == DialogState::Open => self.picker = Some((action, picker)),
                None => {}
            }
        } else if let Some(mut errand) = self.errand.take() {
            self.errand = (!errand.show(ctx, files)).then_some(errand);
        } else if let Some(mut browser) = self.browser.take() {
            let shown = egui::Modal::new("browser".into()).show(ctx, |ui| browser.show(ui, has_studio));
            let is_closed = shown.should_close();
            match shown.inner {
                Some(BrowserChoice::Open(source)) => files.commands.queue(Request::OpenMap(source)),
                Some(BrowserChoice::NewGame) => self.new_game(),
                Some(BrowserChoice::Ask(action)) => self.ask(action),
                None => self.browser = Some(browser).filter(|_| !is_closed),
            }
        } else if let Some(mut room) = self.dressing_room.take().filter(|_| HOST.has_disk) {
            let show = |ui: &mut egui::Ui| room.show(ui, model, &mut files.settings, &mut files.workspace.commands);
            let is_closed = egui::Modal::new("dressing room".into()).show(ctx, show).should_close();
            self.dressing_room = Some(room).filter(|_| !is_closed);
        } else if let Some(mut asking) = self.new_game.take() {
            let shown = egui::Modal::new("new game".into()).show(ctx, |ui| asking.show(ui));
            self.new_game = Some(asking).filter(|_| !shown.should_close() && shown.inner.is_none());
            if let Some(project) = shown.inner {
                files.commands.queue(Request::OpenMap(MapSource::File(project.folder)));
                self.opens_editor = true;
            }
        } else if let Some(name) = files.documents.conflict() {
            egui::Modal::new("conflict".into()).show(ctx, |ui| questions::conflict(ui, &name, &mut files.documents));
        } else if let Some(mut shipping) = self.shipping.take().filter(|_| HOST.has_disk) {
            let shown = egui::Modal::new("export game".into()).show(ctx, |ui| shipping.show(ui));
            if shown.inner {
                self.asked = files.save_all(true);
                // What could not be saved has been said, and must not be left out of the game unnoticed.
                if self.asked.is_none() && files.documents.unsaved().is_empty() {
                    shipping.start();
                }
            }
            self.shipping = Some(shipping).filter(|it| it.is_busy() || !shown.should_close());
        } else if files.saving.held.is_some() {
            let shown = egui::Modal::new("trial".into()).show(ctx, questions::trial);
            if shown.inner {
                files.commands.queue(Request::BeginTrial);
            } else if shown.should_close() {
                files.saving.held = None;
            }
        } else if let Some(leaving) =
            self.leaving.clone().filter(|leaving| !questions::at_stake(leaving, files).is_empty())
        {
            if egui::Modal::new("unsaved".into())
                .show(ctx, |ui| questions::unsaved_changes(ui, &leaving, self, files))
                .should_close()
            {
                self.leaving = None;
            }
        } else {
            return false;
        }
        true
    }
}

fn ask_before_closing(mut requests: MessageReader<WindowCloseRequested>, mut dialogs: ResMut<Dialogs>) {
    if requests.read().count() > 0 {
        dialogs.confirm(Leaving::Quit);
    }
}

fn take_arrivals(mut project: ResMut<OpenProject>, mut dialogs: ResMut<Dialogs>) {
    if dialogs.leaving.is_none() {
        dialogs.leaving = project.bypass_change_detection().arrivals.pop_front().map(|arrival| match arrival {
            Arrival::Project(project, map) => Leaving::Project(project, map),
            Arrival::Tuning(path) => Leaving::Open(path),
        });
    }
}

fn note_project(project: Res<OpenProject>, mut settings: ResMut<Settings>) {
    project.current.iter().filter(|it| !it.is_of_game()).for_each(|current| settings.note_project(&current.folder));
}

fn show(
    screen: Res<Screen>,
    studio: Option<Res<StudioSwitch>>,
    mut dialogs: ResMut<Dialogs>,
    (mut state, in_dialog, mut next): (ResMut<NextState<AppState>>, Res<State<InDialog>>, ResMut<NextState<InDialog>>),
    (mut files, mut model): (OpenFiles, Model),
) {
    dialogs.begin(&mut files, &model);
    let is_open = dialogs.show_one(&screen.ctx, &mut files, &mut model, studio.is_some());
    if is_open != in_dialog.0 {
        next.set(InDialog(is_open));
    }
    match dialogs.leaving.take_if(|_| !is_open) {
        Some(Leaving::Quit) => _ = files.commands.write_message(AppExit::Success),
        Some(Leaving::Open(path)) => files.open_tuning(&path),
        Some(Leaving::Project(project, map)) => {
            let opened = format!("Opened the project {}", project.label());
            // Whoever opens a project that is kept in their browser is its designer.
            let is_own = project.is_in_browser();
            if files.open_project(project) {
                dialogs.opens_editor |= is_own;
                files.documents.notices.toast(opened);
                files.commands.queue(Request::Restart(map));
                let is_adventure = files.documents.tuning.tuning.rules.adventure().is_some();
                let has_title = is_adventure && studio.is_none_or(|studio| !studio.is_open);
                state.set(if has_title { AppState::Title } else { AppState::Playing });
            }
        }
        Some(Leaving::Adventure(project, save)) => {
            let is_open = files.open_project(project.clone());
            is_open.then_some(Request::Begin(project, save)).into_iter().for_each(|begin| files.commands.queue(begin));
            state.set(if is_open { AppState::Playing } else { AppState::Title });
        }
        Some(Leaving::Sandbox) => {
            files.open_sandbox();
            state.set(AppState::Playing);
        }
        Some(Leaving::Run(run)) => files.commands.queue(Request::WatchRun(run)),
        None => {}
    }
}
