//! What is drawn over the game for the player: bars, skills, the minimap, labels and the menu.

mod bar;
mod labels;
mod menu;
mod messages;
mod minimap;
pub(crate) mod style;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};

pub(crate) use labels::{Callouts, collect_callouts, show as show_labels};
pub(crate) use menu::Choice;

use super::Stage;
use crate::game::Playback;

/// Draws inside the stage. Gives what the pause menu chose that is not the HUD's to do.
pub(crate) fn show(ui: &mut Ui, with_hints: bool, world: &mut World) -> Option<Choice> {
    let painter = ui.painter_at(world.resource::<Stage>().rect);
    minimap::show(&painter, world);
    bar::show(&painter, with_hints, world);
    let fade = world.resource::<Playback>().fade;
    if fade > 0.0 {
        painter.rect_filled(painter.clip_rect(), 0.0, Color32::from_black_alpha((fade * 255.0) as u8));
    }
    messages::show(&painter, world);
    menu::show(ui.ctx(), world)
}
