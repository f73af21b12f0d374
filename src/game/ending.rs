//! The end of a run: its screenshot, its recording, its packet log, and any unsaved tuning.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::{Desk, Launch, PacketLog, Playback, driver};
use crate::cli::{say, stop_flag};
use crate::controls::{Latch, config_folder};
use crate::error::{Error, Result};
use crate::files::write_atomically;
use crate::sim::TickCount;
use crate::sim::timeline::Timeline;
use crate::studio::DrawingTime;

/// Textures and panels take a few frames to settle, so a screenshot and the frame rate wait.
const WARM_UP_FRAMES: u32 = 8;

/// The first thing that failed, for the command to report once the app is gone.
#[derive(Resource, Clone, Default)]
pub(super) struct Failure(Arc<Mutex<Option<Error>>>);

impl Failure {
    fn note(&self, result: Result<()>) {
        if let (Err(error), Ok(mut first)) = (result, self.0.lock()) {
            first.get_or_insert(error);
        }
    }

    pub fn take(&self) -> Result<()> {
        self.0.lock().ok().and_then(|mut first| first.take()).map_or(Ok(()), Err)
    }
}

#[derive(Resource, Default)]
struct FrameCount {
    frames: u32,
    /// Since the warm-up.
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
    app.init_resource::<FrameCount>()
        .add_systems(Update, (count_frames, stop_at_tick_limit).chain())
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
}

fn count_frames(mut count: ResMut<FrameCount>, time: Res<Time<Real>>) {
    count.frames = count.frames.saturating_add(1);
    if count.frames > WARM_UP_FRAMES {
        count.seconds += time.delta_secs_f64();
    }
}

fn stop_at_tick_limit(
    mut commands: Commands,
    launch: Res<Launch>,
    (ticks, count): (Res<TickCount>, Res<FrameCount>),
    playback: Res<Playback>,
    mut asked: Local<bool>,
) {
    if launch.ticks.is_none_or(|limit| ticks.0 < limit)
        || count.frames < WARM_UP_FRAMES
        || playback.fade > 0.0
        || std::mem::replace(&mut *asked, true)
    {
        return;
    }
    let Some(path) = launch.screenshot.clone() else {
        commands.write_message(AppExit::Success);
        return;
    };
    commands.spawn(Screenshot::primary_window()).observe(
        move |captured: On<ScreenshotCaptured>, failure: Res<Failure>, mut exit: MessageWriter<AppExit>| {
            failure.note(save_png(captured.image.clone(), &path));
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
    write_atomically(path, png.get_ref())
}

fn save_on_exit(world: &mut World, mut done: Local<bool>) {
    if std::mem::replace(&mut *done, true) {
        return;
    }
    driver::finish_crossing(world);
    let (launch, failure) = (world.resource::<Launch>().clone(), world.resource::<Failure>().clone());
    if let Some(path) = &launch.record {
        if let Some(caveat) = world.resource::<Timeline>().caveat() {
            say(format_args!("warning: {}: {caveat}", path.display()));
        }
        failure.note(
            world.resource_mut::<Timeline>().script().and_then(|script| write_atomically(path, script.as_bytes())),
        );
    }
    if let Some(path) = &launch.log {
        failure.note(world.resource_mut::<PacketLog>().save(path));
    }
    // Closing the window asks first, but Ctrl-C cannot.
    let desk = world.resource::<Desk>();
    for tuning in desk.is_unsaved().then_some(&desk.tuning).into_iter().chain(desk.unsaved_pin()) {
        let free = (1..)
            .map(|number| config_folder().join(format!("unsaved-tuning-{number}.ron")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        failure
            .note(tuning.save(&free).map(|()| say(format_args!("note: the unsaved tuning is in {}", free.display()))));
    }
    if launch.stats {
        let FrameCount { frames, seconds } = *world.resource();
        let drawing = world.resource::<DrawingTime>().0.as_secs_f64() * 1000.0 / f64::from(frames.max(1));
        let rate = f64::from(frames.saturating_sub(WARM_UP_FRAMES)) / seconds.max(1e-9);
        say(format_args!(
            "{} ticks, {} taps, {rate:.1} frames a second, {drawing:.2} ms a frame in panels and overlays",
            world.resource::<TickCount>().0,
            world.resource::<Latch>().taps
        ));
    }
}
