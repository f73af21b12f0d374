//! The Edit tab: builds the map with the pointer while the game runs.
//!
//! `editable` is what the editor must know of a kind of object, and `objects`, `scenery` and `switches` say that for each kind. `state` is what
//! is in hand. `gestures` and `keys` turn input into the edits of `map::edit`, made on the map's document. `picking`
//! finds what is under the pointer, and `snapping` tidies where it points. `panel`, `palette`, `inspector` and
//! `drawing` show it all. An edit becomes a step of undo when the hand lets go.

mod drawing;
mod editable;
mod gestures;
mod inspector;
mod keys;
pub(super) mod npcs;
mod objects;
mod palette;
mod panel;
mod picking;
pub(super) mod portals;
mod scenery;
mod snapping;
mod state;
mod switches;
#[cfg(test)]
mod tests;
mod tools;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Tab;
use crate::play::level::Level;
use crate::play::sim::Edit;
use crate::window::controls::InputFocus;
use crate::window::session::{Request, Saving, Ticked};
use crate::window::view::{ArtBounds, DrawTime, StudioSwitch, UiSystems};
pub(super) use drawing::draw;
pub(super) use panel::show_tab;
pub(super) use state::{Editor, is_editing};
use tools::Tool;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_systems(Update, (keys::handle, claim_keys, note_what_is_drawn, is_editing.pipe(call_truce)).chain())
        .init_resource::<npcs::NpcHand>()
        .add_systems(
            EguiPrimaryContextPass,
            (npcs::follow_pointer, gestures::follow_pointer, npcs::forms())
                .chain()
                .run_if(is_editing)
                .in_set(UiSystems::Pointer)
                .after(super::pointer::interact),
        );
}

fn claim_keys(editor: Res<Editor>, (studio, tab): (Res<StudioSwitch>, Res<Tab>), mut focus: ResMut<InputFocus>) {
    let is_editing = is_editing(studio, tab);
    focus.nudging = is_editing && !editor.selection.is_empty();
    focus.cancelling = focus.nudging || (is_editing && editor.tool != Tool::Select);
}

/// From the first edit of a map with mobs, they hurt nobody, until the designer attacks or leaves the tab.
fn call_truce(
    In(is_editing): In<bool>,
    mut commands: Commands,
    (editor, level, saving): (Res<Editor>, Res<Level>, Res<Saving>),
    (mut ticks, mut is_called): (MessageReader<Ticked>, Local<bool>),
) {
    let has_attacked = ticks.read().filter(|tick| !tick.attacks.is_empty()).count() > 0;
    let is_due = *is_called
        || ((editor.drag.is_some() || editor.has_placed || !editor.selection.is_empty()) && !level.map.mobs.is_empty());
    let holds = is_editing && is_due && !has_attacked && !saving.is_live();
    if std::mem::replace(&mut *is_called, holds) != holds && !saving.is_live() {
        commands.queue(Request::Edit(Edit::Truce(holds)));
    }
}

fn note_what_is_drawn(mut editor: ResMut<Editor>, bounds: Res<ArtBounds>, draw_time: Res<DrawTime>) {
    editor.outline.clock_ms = draw_time.map_ms;
    editor.outline.art = bounds.clone();
}
