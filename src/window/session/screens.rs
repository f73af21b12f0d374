//! Which screen is up. The game only runs under [`AppState::Playing`], and with no dialog open.

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AppState {
    #[default]
    Playing,
    Title,
    /// The pause menu, over the game.
    Menu,
}

/// Whether a dialog lies over the screen.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deref)]
pub(crate) struct InDialog(pub bool);

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<StatesPlugin>() {
        app.add_plugins(StatesPlugin);
    }
    app.init_state::<AppState>().init_state::<InDialog>();
}
