//! Ties the game to its web page, if it is in one.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy::window::PrimaryWindow;
use bevy_egui::EguiOutput;

use super::stats::FrameStats;
use crate::data::project::Project;
use crate::play::level::MapSource;
use crate::play::sim::TickCount;
use crate::plumbing::platform::{PAGE, Page};
use crate::window::controls::{Action, Settings};
use crate::window::session::{
    AppState, Documents, Notices, OpenProject, PinnedTuning, Playback, Request, RunKeeper, Saving, keep_run,
};
use crate::window::view::Loading;

/// A page is closed without warning, so there is no saving on the way out.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Longer, since the whole run is written each time. It is also kept whenever the menu opens.
const RUN_INTERVAL: Duration = Duration::from_secs(3);

/// A desktop ignores these.
pub(super) fn canvas() -> Window {
    Window {
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // The page chooses which keys the browser keeps.
        prevent_default_event_handling: false,
        ..default()
    }
}

pub(super) fn plugin(app: &mut App) {
    if let Some(page) = PAGE {
        let has_played = on_real_timer(SAVE_INTERVAL).and_then(resource_changed::<Saving>);
        let run_is_due = on_real_timer(RUN_INTERVAL).or_else(in_state(AppState::Menu));
        app.add_systems(PostStartup, reopen_project.with_input(page))
            .add_systems(First, (take_dropped_files.with_input(page), wait_for_art.with_input(page)))
            .add_systems(Last, bind_touch_controls.with_input(page).run_if(resource_changed::<Settings>))
            .add_systems(Last, set_caret.with_input(page))
            .add_systems(Last, note_project.with_input(page).run_if(resource_changed::<OpenProject>))
            .add_systems(Last, (save.run_if(has_played), keep_run.run_if(run_is_due), report.with_input(page)));
    }
}

fn reopen_project(InMut(page): InMut<&'static dyn Page>, mut commands: Commands) {
    if let Some(folder) = page.last_project().map(PathBuf::from).filter(|it| Project::folders_in_browser().contains(it))
    {
        commands.queue(Request::OpenMap(MapSource::File(folder)));
    }
}

fn note_project(InMut(page): InMut<&'static dyn Page>, open: Res<OpenProject>) {
    page.set_last_project(open.current.as_ref().filter(|it| it.is_in_browser()).map(|it| &*it.folder));
}

fn bind_touch_controls(InMut(page): InMut<&'static dyn Page>, settings: Res<Settings>) {
    for action in Action::all() {
        let key = settings.binding(action).key.map(|key| format!("{key:?}"));
        page.bind_touch_control(&format!("{action:?}"), &key.unwrap_or_default());
    }
}

fn set_caret(InMut(page): InMut<&'static dyn Page>, output: Single<&EguiOutput>) {
    page.set_caret(output.platform_output.ime.map(|ime| ime.cursor_rect.min.into()));
}

fn wait_for_art(InMut(page): InMut<&'static dyn Page>, loading: Res<Loading>, mut playback: ResMut<Playback>) {
    playback.is_waiting_for_art = loading.0 && page.is_fetching();
}

fn take_dropped_files(
    InMut(page): InMut<&'static dyn Page>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut drops: MessageWriter<FileDragAndDrop>,
) {
    while let Some(path) = page.next_dropped() {
        drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf: path.into() });
    }
}

fn save(mut saving: ResMut<Saving>, mut notices: ResMut<Notices>) {
    saving.bypass_change_detection().write_and_tell(&mut notices);
}

fn report(
    InMut(page): InMut<&'static dyn Page>,
    (stats, ticks, keeper): (Res<FrameStats>, Res<TickCount>, Res<RunKeeper>),
    (documents, pinned): (Documents, Res<PinnedTuning>),
) {
    if stats.has_drawn() {
        let is_unsaved = !documents.unsaved().is_empty() || pinned.unsaved(&documents.tuning).is_some();
        page.report(ticks.0 as f64, is_unsaved || keeper.is_too_long);
    }
}
