//! What is drawn over the game for the player: bars, skills, the minimap, labels, an adventure's panels, and the menus.

mod banner;
mod bar;
mod guide;
mod labels;
mod menu;
mod messages;
mod minimap;
mod names;
mod panel;
mod party;
pub(crate) mod style;
mod switches;
#[cfg(test)]
mod tests;
mod title;
#[cfg(test)]
mod title_tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32};

use super::{Loading, Screen, StudioSwitch, UiSystems, ViewSystems};
use crate::window::session::{AppState, Playback};
pub(crate) use title::Title;

pub(super) fn plugin(app: &mut App) {
    // A sign's words would cover the studio's arcs and trails, and the studio gives its own reasons.
    let labels = (
        names::show,
        labels::show_mob_hp,
        (labels::show_chatter, labels::show_sign).chain().run_if(studio_is_closed),
        guide::show_marks,
        switches::show_labels,
        labels::show_callouts,
    );
    let in_play = || not(in_state(AppState::Title));
    let (title, menu) = (title::show.run_if(in_state(AppState::Title)), menu::show.run_if(in_state(AppState::Menu)));
    let hints = (bar::show_hints, banner::show_pause).chain().run_if(studio_is_closed);
    let hud = (
        minimap::show,
        guide::show_quest,
        bar::show,
        party::show,
        switches::show,
        hints,
        guide::show_arrow,
        panel::show,
        party::show_joining,
        banner::show,
    );
    app.init_resource::<labels::Callouts>()
        .init_resource::<style::Icons>()
        .init_resource::<guide::Guide>()
        .init_resource::<switches::Changes>()
        .init_resource::<Title>()
        .init_resource::<menu::MenuCursor>()
        .add_systems(OnExit(AppState::Title), |mut title: ResMut<Title>| title.leave())
        .add_systems(OnExit(AppState::Menu), menu::close)
        .add_systems(Update, (guide::find_way, messages::toast_news))
        .add_systems(Update, (labels::collect_callouts.after(ViewSystems::Clock), messages::toast_shortages))
        .add_systems(Update, switches::listen.after(ViewSystems::Clock))
        .add_systems(EguiPrimaryContextPass, labels.chain().run_if(in_play()).in_set(UiSystems::Labels))
        .add_systems(
            EguiPrimaryContextPass,
            (banner::show_mute, hud.chain().run_if(in_play()), darken, title, messages::show, menu)
                .chain()
                .in_set(UiSystems::Hud),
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
    if playback.is_waiting_for_art {
        style::outlined(&screen.painter(), screen.free.center(), Align2::CENTER_CENTER, "Loading…", 22.0, style::CREAM);
    }
}
