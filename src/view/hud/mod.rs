//! What is drawn over the game for the player: bars, skills, the minimap, labels and the menu.

mod bar;
mod labels;
mod menu;
mod messages;
mod minimap;
mod names;
pub(crate) mod style;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Color32;

use super::{Loading, Screen, StudioSwitch, UiSystems, ViewSystems};
use crate::session::Playback;

pub(super) fn plugin(app: &mut App) {
    // A sign's words would cover the studio's arcs and trails, and the studio gives its own reasons.
    let labels = (names::show, labels::show_mob_hp, labels::show_sign.run_if(studio_is_closed), labels::show_callouts);
    let hints = bar::show_hints.run_if(studio_is_closed);
    app.init_resource::<labels::Callouts>()
        .init_resource::<style::Icons>()
        .add_systems(Update, (labels::collect_callouts.after(ViewSystems::Clock), messages::toast_shortages))
        .add_systems(EguiPrimaryContextPass, labels.chain().in_set(UiSystems::Labels))
        .add_systems(
            EguiPrimaryContextPass,
            (minimap::show, bar::show, hints, darken, messages::show, menu::show).chain().in_set(UiSystems::Hud),
        );
}

fn studio_is_closed(studio: Option<Res<StudioSwitch>>) -> bool {
    studio.is_none_or(|studio| !studio.is_open)
}

/// At a portal, and while a map's pictures load.
fn darken(screen: Res<Screen>, playback: Res<Playback>, loading: Res<Loading>) {
    let darkness = if loading.0 { 1.0 } else { playback.fade };
    if darkness > 0.0 {
        screen.painter().rect_filled(screen.free, 0.0, Color32::from_black_alpha((darkness * 255.0) as u8));
    }
}
