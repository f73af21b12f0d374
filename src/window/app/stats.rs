//! What `--stats` measures, and prints on exit.

use std::time::Duration;

use bevy::prelude::*;

use crate::play::level::{EnteredMap, Level};
use crate::play::sim::TickCount;
use crate::plumbing::console::print_message;
use crate::window::session::{Latch, MapDocuments};
use crate::window::view::{Loading, UiTime};

/// Textures and panels take a few frames to settle, so a screenshot and the frame rate wait.
const WARM_UP_FRAMES: u32 = 8;
const KEPT_EDITS: usize = 10_000;

#[derive(Resource, Default)]
pub(super) struct FrameStats {
    frames: u32,
    /// Since the map's pictures were last loading.
    frames_drawn: u32,
    /// The frames after the warm-up, and how long they took.
    timed_frames: u32,
    seconds: f64,
    /// Spent so far in panels and overlays, and on bringing the game up to date with edits.
    worked: Duration,
    /// How much of that each frame took in which the map was edited.
    edits: Vec<Duration>,
}

impl FrameStats {
    pub fn has_drawn(&self) -> bool {
        self.frames_drawn > 1
    }

    pub fn has_warmed_up(&self) -> bool {
        self.frames_drawn >= WARM_UP_FRAMES
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FrameStats>().add_systems(Last, end_frame);
}

fn end_frame(
    mut stats: ResMut<FrameStats>,
    time: Res<Time<Real>>,
    loading: Res<Loading>,
    (level, entered): (Res<Level>, Res<EnteredMap>),
    (ui, maps): (Res<UiTime>, Res<MapDocuments>),
) {
    stats.frames = stats.frames.saturating_add(1);
    stats.frames_drawn = if loading.0 { 0 } else { stats.frames_drawn.saturating_add(1) };
    if stats.frames_drawn > WARM_UP_FRAMES {
        stats.timed_frames = stats.timed_frames.saturating_add(1);
        stats.seconds += time.delta_secs_f64();
    }
    let before = std::mem::replace(&mut stats.worked, ui.total + maps.time_showing);
    if level.is_changed() && !entered.is_changed() && stats.edits.len() < KEPT_EDITS {
        let time = stats.worked - before;
        stats.edits.push(time);
    }
}

pub(super) fn print(mut stats: ResMut<FrameStats>, ui: Res<UiTime>, ticks: Res<TickCount>, latch: Single<&Latch>) {
    let drawing = ui.total.as_secs_f64() * 1000.0 / f64::from(stats.frames.max(1));
    let rate = f64::from(stats.timed_frames) / stats.seconds.max(1e-9);
    print_message(format_args!(
        "{} ticks, {} taps, {rate:.1} frames a second, {drawing:.2} ms a frame in panels and overlays",
        ticks.0, latch.taps
    ));
    stats.edits.sort_unstable();
    if let Some(median) = stats.edits.get(stats.edits.len() / 2) {
        print_message(format_args!(
            "{} frames edited the map, in a median of {:.2} ms of the main thread, drawing aside",
            stats.edits.len(),
            median.as_secs_f64() * 1000.0
        ));
    }
}
