//! The end of a run: its screenshot, its progress, its recording, its packet log, and any unsaved tuning.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitSystems;

use super::Outputs;
use super::stats::{self, FrameStats};
use crate::data::art::marked_png;
use crate::play::sim::TickCount;
use crate::play::sim::output::SCREENSHOT_MARK;
use crate::play::sim::timeline::Timeline;
use crate::plumbing::console::print_message;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{rescue, write_atomically};
use crate::plumbing::platform::stop_flag;
use crate::window::controls::config_folder;
use crate::window::session::{
    Backups, Documents, PacketLog, PinnedTuning, Playback, Saving, TuningDocument, back_up, finish_crossing, keep_run,
};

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

pub(super) fn plugin(app: &mut App) {
    // Being told to stop must still write the recording.
    let told_to_stop = stop_flag();
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if told_to_stop.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
    app.add_plugins(stats::plugin).add_systems(Update, stop_at_tick_limit).add_systems(
        Last,
        (
            finish_crossing,
            |mut saving: ResMut<Saving>, error: Res<ExitError>| error.keep(saving.write().map(drop)),
            keep_run,
            save_outputs,
            rescue_tunings,
            (|mut documents: Documents| documents.commit(), back_up, mention_backups).chain(),
            stats::print.run_if(|outputs: Res<Outputs>| outputs.stats),
        )
            .chain()
            .run_if(is_exiting)
            .after(ExitSystems),
    );
}

/// True for one frame only, however often the app is asked to exit.
fn is_exiting(mut exits: MessageReader<AppExit>, mut has_exited: Local<bool>) -> bool {
    exits.read().count() > 0 && !std::mem::replace(&mut *has_exited, true)
}

fn stop_at_tick_limit(
    mut commands: Commands,
    outputs: Res<Outputs>,
    (ticks, stats): (Res<TickCount>, Res<FrameStats>),
    playback: Res<Playback>,
    mut asked: Local<bool>,
) {
    if *asked || !playback.has_ended(*ticks) || !stats.has_warmed_up() || playback.fade > 0.0 {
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
    let pixels = image.try_into_dynamic().map_err(|cause| unsavable(&cause))?.to_rgb8();
    let bytes = marked_png(&pixels.into(), SCREENSHOT_MARK).map_err(|error| error.in_file(path))?;
    write_atomically(path, &bytes).map_err(|error| rescue(error, ".png", &bytes))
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

fn mention_backups(backups: Res<Backups>) {
    if !backups.is_empty() {
        print_message("note: the unsaved edits are kept, and will be offered when their map is next opened");
    }
}
