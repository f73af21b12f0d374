//! Ties the game to its web page, if it is in one.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy::window::PrimaryWindow;

use super::stats::FrameStats;
use crate::platform::{PAGE, Page};
use crate::session::{ErrorSource, Notices, Saving, TuningDocument};
use crate::sim::TickCount;

/// A page is closed without warning, so there is no saving on the way out.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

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
        app.add_systems(First, take_dropped_files.with_input(page))
            .add_systems(Last, (save.run_if(has_played), report.with_input(page)));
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

fn save(saving: Res<Saving>, mut notices: ResMut<Notices>, mut has_failed: Local<bool>) {
    let written = saving.write();
    // Once is enough to be told.
    if !std::mem::replace(&mut *has_failed, written.is_err()) {
        written.unwrap_or_else(|error| notices.error(ErrorSource::Other, &error));
    }
}

fn report(
    InMut(page): InMut<&'static dyn Page>,
    (stats, ticks, document): (Res<FrameStats>, Res<TickCount>, Res<TuningDocument>),
) {
    if stats.has_drawn() {
        page.report(ticks.0 as f64, document.is_unsaved());
    }
}
