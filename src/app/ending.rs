//! The end of a run: its screenshot, its recording, its packet log, and any unsaved tuning.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitSystems;

use super::Outputs;
use crate::console::{print_message, stop_flag};
use crate::controls::config_folder;
use crate::error::{Error, Result};
use crate::files::{rescue, write_atomically};
use crate::session::{Latch, PacketLog, PinnedTuning, Playback, TuningDocument, finish_crossing};
use crate::sim::TickCount;
use crate::sim::timeline::Timeline;
use crate::view::{Loading, UiTime};

/// Textures and panels take a few frames to settle, so a screenshot and the frame rate wait.
const WARM_UP_FRAMES: u32 = 8;

/// The first thing that failed, for the command to report once the app is gone.
#[derive(Resource, Clone, Default)]
pub(super) struct ExitError(Arc<Mutex<Option<Error>>>);

impl ExitError {
    /// Any after the first is printed at once.
    pub fn keep(&self, result: Result<()>) {
        if let (Err(error), Ok(mut first)) = (result, self.0.lock()) {
            match *first {
                None => *first = Some(error),
                Some(_) => print_message(format_args!("error: {error}")),
            }
        }
    }

    pub fn take(&self) -> Result<()> {
        self.0.lock().ok().and_then(|mut first| first.take()).map_or(Ok(()), Err)
    }
}

#[derive(Resource, Default)]
struct FrameCount {
    frames: u32,
    /// Since the map's pictures were last loading.
    frames_drawn: u32,
    /// The frames after the warm-up, and how long they took.
    timed_frames: u32,
    seconds: f64,
}

pub(super) fn plugin(app: &mut App) {
    // Being told to stop must still write the recording.
    let told_to_stop = stop_flag();
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if told_to_stop.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
    app.init_resource::<FrameCount>().add_systems(Update, (count_frames, stop_at_tick_limit).chain()).add_systems(
        Last,
        (finish_crossing, save_outputs, rescue_tunings, print_stats).chain().run_if(is_exiting).after(ExitSystems),
    );
}

/// True for one frame only, however often the app is asked to exit.
fn is_exiting(mut exits: MessageReader<AppExit>, mut has_exited: Local<bool>) -> bool {
    exits.read().count() > 0 && !std::mem::replace(&mut *has_exited, true)
}

fn count_frames(mut count: ResMut<FrameCount>, time: Res<Time<Real>>, loading: Res<Loading>) {
    count.frames = count.frames.saturating_add(1);
    count.frames_drawn = if loading.0 { 0 } else { count.frames_drawn.saturating_add(1) };
    if count.frames_drawn > WARM_UP_FRAMES {
        count.timed_frames = count.timed_frames.saturating_add(1);
        count.seconds += time.delta_secs_f64();
    }
}

fn stop_at_tick_limit(
    mut commands: Commands,
    outputs: Res<Outputs>,
    (ticks, count): (Res<TickCount>, Res<FrameCount>),
    playback: Res<Playback>,
    mut asked: Local<bool>,
) {
    if *asked || !playback.has_ended(*ticks) || count.frames_drawn < WARM_UP_FRAMES || playback.fade > 0.0 {
        return;
    }
    *asked = true;
    let Some(path) = outputs.screenshot.clone() else {
        commands.write_message(AppExit::Success);
        return;
    };
    commands.spawn(Screenshot::primary_window()).observe(
        move |captured: On<ScreenshotCaptured>, error: Res<ExitError>, mut exit: MessageWriter<AppExit>| {
            error.keep(save_png(captured.image.clone(), &path));
            exit.write(AppExit::Success);
        },
    );
}

fn save_png(image: Image, path: &Path) -> Result<()> {
    let unsavable = |cause: &dyn std::fmt::Display| Error::new(format!("cannot be encoded: {cause}")).in_file(path);
    let format = ImageFormat::Png.as_image_crate_format().ok_or_else(|| unsavable(&"PNG is not built in"))?;
    let mut png = Cursor::new(Vec::new());
    image
        .try_into_dynamic()
        .map_err(|cause| unsavable(&cause))?
        .to_rgb8()
        .write_to(&mut png, format)
        .map_err(|cause| unsavable(&cause))?;
    write_atomically(path, png.get_ref()).map_err(|error| rescue(error, ".png", png.get_ref()))
}

fn save_outputs(
    outputs: Res<Outputs>,
    mut timeline: ResMut<Timeline>,
    mut log: ResMut<PacketLog>,
    error: Res<ExitError>,
) {
    if let Some(path) = &outputs.record {
        if let Some(caveat) = timeline.caveat() {
            print_message(format_args!("warning: {}: {caveat}", path.display()));
        }
        error.keep(timeline.save_script(path));
    }
    if let Some(path) = &outputs.log {
        error.keep(log.save(path));
    }
}

/// Closing the window asks about unsaved changes first, but Ctrl-C cannot.
fn rescue_tunings(document: Res<TuningDocument>, pinned: Res<PinnedTuning>, error: Res<ExitError>) {
    for tuning in document.is_unsaved().then_some(&document.tuning).into_iter().chain(pinned.unsaved(&document)) {
        let mut paths = (1..).map(|number| config_folder().join(format!("unsaved-tuning-{number}.ron")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        let saved = tuning.save(&path);
        if saved.is_ok() {
            print_message(format_args!("note: the unsaved tuning is in {}", path.display()));
        }
        error.keep(saved);
    }
}

fn print_stats(
    outputs: Res<Outputs>,
    count: Res<FrameCount>,
    ui: Res<UiTime>,
    ticks: Res<TickCount>,
    latch: Single<&Latch>,
) {
    if outputs.stats {
        let drawing = ui.total.as_secs_f64() * 1000.0 / f64::from(count.frames.max(1));
        let rate = f64::from(count.timed_frames) / count.seconds.max(1e-9);
        print_message(format_args!(
            "{} ticks, {} taps, {rate:.1} frames a second, {drawing:.2} ms a frame in panels and overlays",
            ticks.0, latch.taps
        ));
    }
}
