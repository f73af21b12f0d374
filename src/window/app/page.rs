//! Ties the game to its web page, if it is in one.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy::window::PrimaryWindow;

use super::stats::FrameStats;
use crate::play::sim::TickCount;
use crate::plumbing::platform::{PAGE, Page};
use crate::window::session::{AppState, Notices, PinnedTuning, RunKeeper, Saving, TuningDocument, keep_run};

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
        app.add_systems(First, take_dropped_files.with_input(page))
            .add_systems(Last, (save.run_if(has_played), keep_run.run_if(run_is_due), report.with_input(page)));
    }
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
    (document, pinned): (Res<TuningDocument>, Res<PinnedTuning>),
) {
    if stats.has_drawn() {
        page.report(ticks.0 as f64, document.is_unsaved() || pinned.unsaved(&document).is_some() || keeper.is_too_long);
    }
}
