//! The game in its window: puts the plugins together, and starts and ends it cleanly.
//!
//! The session, the controls and the view are the whole game. The studio is one more plugin on top, and
//! nothing below needs it.

mod ending;
mod graphics;
mod icon;
mod page;
mod startup;
mod stats;

use std::path::PathBuf;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_egui::EguiPlugin;

use crate::plumbing::error::{Error, Result};
use crate::plumbing::platform::{PAGE, without_ctrl_c};
use crate::window::session::{AppState, Notices, RunFiles, SessionPlugin};
use crate::window::studio::{StudioPlugin, Tab};
use crate::window::{controls, view};

/// What the command line asked for.
pub(crate) struct Launch {
    pub session: SessionPlugin,
    pub outputs: Outputs,
    pub size: (u32, u32),
    pub opening: Opening,
    /// The name of the packed game that this is. The window and the title screen are then that game's, and not Samara's.
    pub game: Option<String>,
    pub has_studio: bool,
    /// The tab that the studio is open at, if it starts open.
    pub studio: Option<Tab>,
    /// To lay over the map.
    pub runs: Vec<PathBuf>,
    pub warning: Option<String>,
}

/// What the window shows first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    Map,
    /// The list of maps.
    Browser,
    Title,
    /// The project's adventure, from its save if there is one.
    Adventure,
}

/// What to write when the run ends.
#[derive(Resource, Clone)]
pub(crate) struct Outputs {
    pub record: Option<PathBuf>,
    pub log: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub stats: bool,
}

impl Opening {
    fn show(self, world: &mut World) {
        if self == Self::Browser {
            world.resource_mut::<view::dialogs::Dialogs>().browse();
        }
        if matches!(self, Self::Title | Self::Adventure) {
            world.resource_mut::<NextState<AppState>>().set(AppState::Title);
        }
        world.resource_mut::<view::hud::Title>().is_skipped = self == Self::Adventure;
    }
}

pub(crate) fn run(launch: Launch) -> Result<()> {
    let error = ending::ExitError::default();
    if PAGE.is_some() {
        view::ask_for_art(&launch.session.start, launch.session.project.as_ref());
    }
    startup::guarded(|| {
        let (is_own_game, title) = (launch.game.is_some(), launch.game.unwrap_or_else(|| "Samara".to_owned()));
        let window = Window { title, resolution: launch.size.into(), ..page::canvas() };
        let mut plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            // The built-in art is inside the program, so there is no folder to watch.
            .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
        if PAGE.is_none() {
            plugins = plugins.add_before::<RenderPlugin>(graphics::plugin).disable::<RenderPlugin>();
        }
        #[cfg(feature = "sound")]
        view::quiet_sound_driver();
        let mut app = App::new();
        app.add_plugins((without_ctrl_c(plugins), EguiPlugin::default()))
            .insert_resource(error.clone())
            .insert_resource(launch.outputs)
            .add_plugins((launch.session, controls::game_plugin, controls::settings_file_plugin, view::plugin))
            .add_plugins((page::plugin, icon::plugin, ending::plugin))
            .add_systems(Startup, (startup::finished, move |world: &mut World| launch.opening.show(world)));
        app.world_mut().resource_mut::<view::hud::Title>().is_own_game = is_own_game;
        if launch.has_studio {
            app.add_plugins(StudioPlugin { open_at: launch.studio }).insert_resource(RunFiles(launch.runs));
        }
        launch.warning.into_iter().for_each(|warning| app.world_mut().resource_mut::<Notices>().warn(warning));
        if app.run().is_error() {
            error.keep(Err(Error::new("the window stopped on an error")));
        }
    })?;
    error.take()
}
