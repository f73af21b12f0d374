//! The tuning studio: panels beside the game, and overlays on it.
//!
//! [`TuningPanelPlugin`] is the part that any game can use. Samara's own studio is built from the same rows.
//! `side_panel` lays it out, and each tab is a system that draws into the room that is left. Panels change
//! the session's documents, and ask for anything else with a `Request`.

mod band;
mod compare;
mod constants;
mod editor;
mod game;
mod ghost;
mod ignored_input;
mod lab;
mod level;
mod outcomes;
mod overlay;
mod plots;
mod pointer;
mod prediction;
mod reach;
mod runs;
mod side_panel;
#[cfg(test)]
mod tests;
mod time_bar;
mod toolbar;
mod tuning_panel;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(crate) use side_panel::Tab;
pub use tuning_panel::TuningPanelPlugin;

use crate::window::controls::{Action, Shortcut};
use crate::window::session::AppState;
use crate::window::view::{StudioSwitch, UiSystems};

pub(crate) struct StudioPlugin {
    /// Without one, the studio starts closed.
    pub open_at: Option<Tab>,
}

impl Plugin for StudioPlugin {
    fn build(&self, app: &mut App) {
        let panels = (
            side_panel::show,
            constants::show_tab.run_if(resource_equals(Tab::Tune)),
            compare::show_tab.run_if(resource_equals(Tab::Compare)),
            level::show_tab.run_if(resource_equals(Tab::Level)),
            editor::show_tab.run_if(resource_equals(Tab::Edit)),
            lab::show_tab.run_if(resource_equals(Tab::Combat)),
            game::show_tab(),
            time_bar::show.run_if(not(game::is_covering)),
            prediction::update,
        );
        let in_editor = (editor::draw, editor::npcs::draw, reach::draw_advice).chain().run_if(editor::is_editing);
        let drawings = (reach::draw, runs::draw, in_editor).chain().run_if(is_open).in_set(UiSystems::Overlays);
        app.add_systems(EguiPrimaryContextPass, drawings.after(overlay::BottomOverlays).before(overlay::TopOverlay));
        app.insert_resource(StudioSwitch { is_open: self.open_at.is_some() })
            .insert_resource(self.open_at.unwrap_or_default())
            .init_resource::<side_panel::TabArea>()
            .init_resource::<constants::ConstantFilter>()
            .init_resource::<prediction::Prediction>()
            .add_plugins((
                editor::plugin,
                game::plugin,
                ghost::plugin,
                ignored_input::plugin,
                lab::plugin,
                overlay::plugin,
                pointer::plugin,
                reach::plugin,
                runs::plugin,
            ))
            .add_systems(Update, handle_shortcuts)
            .add_systems(EguiPrimaryContextPass, panels.chain().run_if(is_open).in_set(UiSystems::Panels));
    }
}

fn is_open(studio: Res<StudioSwitch>) -> bool {
    studio.is_open
}

fn handle_shortcuts(
    mut shortcuts: MessageReader<Shortcut>,
    mut studio: ResMut<StudioSwitch>,
    mut layers: ResMut<overlay::Layers>,
    (state, mut next): (Res<State<AppState>>, ResMut<NextState<AppState>>),
) {
    for Shortcut(action) in shortcuts.read() {
        match action {
            // The title would lie over what is being edited.
            Action::Studio if *state == AppState::Title && !studio.is_open => {
                studio.is_open = true;
                next.set(AppState::Playing);
            }
            Action::Studio => studio.is_open = !studio.is_open,
            Action::Overlay => layers.footholds = !layers.footholds,
            _ => {}
        }
    }
}
