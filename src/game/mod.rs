//! The game in its window: starts it, runs its ticks, and ends it cleanly.

mod desk;
pub(crate) mod driver;
mod ending;
mod notices;
mod packets;
mod reload;
mod startup;
#[cfg(test)]
pub(crate) mod tests;

use std::path::PathBuf;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub(crate) use desk::Desk;
pub(crate) use driver::{Playback, Ticked};
pub(crate) use notices::{Notices, Source as ErrorSource};
pub(crate) use packets::PacketLog;
pub(crate) use reload::open_map;

use crate::controls::{self, Settings, config_folder};
use crate::error::Result;
use crate::sim::timeline::Timeline;
use crate::sim::{Preset, Script, SimPlugin, Start, Tuning};
use crate::{studio, view};

/// What the command line asked for.
#[derive(Resource, Clone)]
pub(crate) struct Launch {
    pub start: Start,
    pub replay: Script,
    pub record: Option<PathBuf>,
    pub log: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub ticks: Option<u64>,
    pub size: (u32, u32),
    pub studio: Option<String>,
    pub pinned: Option<Tuning>,
    pub stats: bool,
    pub tuning_file: Option<PathBuf>,
    pub data_file: Option<PathBuf>,
    /// The `--preset` and `--set` flags, which hold over a reload of the tuning file.
    pub preset: Option<Preset>,
    pub overrides: Vec<(String, String)>,
}

pub(crate) fn run(launch: Launch) -> Result<()> {
    let failure = ending::Failure::default();
    startup::guarded(|| {
        let window = Window { title: "Samara".to_owned(), resolution: launch.size.into(), ..default() };
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
        let mut app = App::new();
        app.add_plugins(plugins).insert_resource(failure.clone());
        add_session(&mut app, launch);
        app.add_plugins((view::plugin, studio::plugin, ending::plugin))
            .add_systems(Startup, (startup::finished, load_settings))
            .add_systems(Update, (reload::open_dropped_files, save_settings))
            .run();
    })?;
    failure.take()
}

/// All of the game that needs no display.
pub(crate) fn add_session(app: &mut App, mut launch: Launch) {
    app.add_plugins((SimPlugin(launch.start.clone()), controls::plugin, driver::plugin, reload::plugin));
    let mut timeline = Timeline::new(&launch.start, app.world_mut());
    timeline.queue(std::mem::take(&mut launch.replay));
    app.insert_resource(timeline).insert_resource(Desk::new(&launch)).insert_resource(launch);
    app.init_resource::<Notices>().init_resource::<PacketLog>().add_systems(Update, packets::log_packets);
}

fn settings_file() -> PathBuf {
    config_folder().join("settings.ron")
}

fn load_settings(mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    match Settings::load(&settings_file()) {
        Ok(saved) => *settings = saved,
        Err(error) => notices.fail(ErrorSource::Other, &error),
    }
}

fn save_settings(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut saved: Local<Option<Settings>>,
    mut notices: ResMut<Notices>,
) {
    let saved = saved.get_or_insert_with(|| settings.clone());
    // Not on every frame of a drag of the volume.
    if *saved != *settings && !mouse.pressed(MouseButton::Left) {
        saved.clone_from(&settings);
        if let Err(error) = settings.save(&settings_file()) {
            notices.fail(ErrorSource::Other, &error);
        }
    }
}
