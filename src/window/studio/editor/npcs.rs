//! People in the map. They belong to the adventure's data and not to the map, so they have gestures of their own.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton};

use super::editable::standing;
use super::picking::is_inside;
use super::state::Editor;
use super::tools::Tool;
use crate::data::adventure::Npc;
use crate::plumbing::fields::Names;
use crate::window::session::ProjectMaps;
use crate::window::studio::game::Bench;
use crate::window::studio::overlay::MapPainter;
use crate::window::studio::pointer::Hovered;
use crate::window::view::Screen;
use crate::window::view::hud::style::GOLD;

const SIZE: DVec2 = DVec2::new(44.0, 64.0);

#[derive(Resource, Default)]
pub(in crate::window::studio) struct NpcHand {
    /// The place in the list of the one that is held, how far its feet are from the pointer, and where it would be put.
    pub(super) held: Option<(usize, DVec2, DVec2)>,
    /// The one whose form is open.
    open: Option<usize>,
    /// The held one has just been made. Its form waits for the release, which would take the focus from its name.
    is_new: bool,
    /// The press of this frame was on an NPC.
    pub(super) has_press: bool,
}

pub(super) fn has_form(hand: Res<NpcHand>, screen: Res<Screen>) -> bool {
    hand.open.is_some() && screen.covered.is_none()
}

fn npcs<'a>(bench: &'a mut Bench) -> &'a mut [Npc] {
    bench.draft.catalog.adventure.as_mut().map_or(&mut [], |adventure| &mut adventure.npcs)
}

pub(super) fn follow_pointer(
    (screen, hovered): (Res<Screen>, Res<Hovered>),
    (mut hand, mut editor): (ResMut<NpcHand>, ResMut<Editor>),
    mut bench: Bench,
) {
    bench.follow();
    let (events, modifiers, is_double) = screen
        .ctx
        .input(|it| (it.events.clone(), it.modifiers, it.pointer.button_double_clicked(PointerButton::Primary)));
    let (map, geometry) = (bench.documents.level.source.name(), bench.documents.level.geometry.clone());
    let feet = |point: DVec2, editor: &Editor, bench: &Bench| {
        editor.snapper(&editor.outline, &[], &geometry, &bench.map_view, modifiers).feet(point)
    };
    hand.has_press = false;
    for event in events {
        let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { continue };
        let point = bench.map_view.to_map(pos);
        if let Some((place, offset, _)) = hand.held.take().filter(|_| !pressed) {
            let to = feet(point + offset, &editor, &bench);
            if let Some(npc) =
                npcs(&mut bench).get_mut(place).filter(|npc| npc.at.vector().distance(point + offset) > 4.0)
            {
                npc.at = to.into();
                bench.keep();
            }
            hand.open = (std::mem::take(&mut hand.is_new) || is_double || hand.open.is_some()).then_some(place);
        } else if pressed && hovered.0.is_some() && matches!(editor.tool, Tool::Select | Tool::Npc) {
            let is_under = |npc: &Npc| npc.is_in(&map) && is_inside(point, standing(npc.at.vector(), SIZE.x, SIZE.y));
            if let Some((place, npc)) = npcs(&mut bench).iter().enumerate().rfind(|(_, npc)| is_under(npc)) {
                hand.held = Some((place, npc.at.vector() - point, npc.at.vector()));
            } else if editor.tool == Tool::Npc && bench.add(Names::Npc, None).is_some() {
                let at = feet(point, &editor, &bench);
                npcs(&mut bench).last_mut().into_iter().for_each(|npc| npc.at = at.into());
                hand.held = bench.keep().then(|| (npcs(&mut bench).len() - 1, at - point, at));
                (hand.open, hand.is_new) = (None, hand.held.is_some());
            } else {
                continue;
            }
            hand.has_press = true;
            editor.choose(Tool::Select);
            editor.select(Vec::new());
        }
    }
    if let Some(((_, offset, to), pointer)) = hand.held.as_mut().zip(screen.ctx.pointer_latest_pos()) {
        *to = feet(bench.map_view.to_map(pointer) + *offset, &editor, &bench);
    }
}

pub(super) fn show_form(screen: Res<Screen>, mut hand: ResMut<NpcHand>, mut bench: Bench) {
    bench.follow();
    let map = bench.documents.level.source.name();
    let npc = hand.open.and_then(|place| npcs(&mut bench).get(place).filter(|npc| npc.is_in(&map)).cloned());
    let (Some(npc), mut is_open) = (npc, true) else { return hand.open = None };
    // On the side of the screen that the NPC is not on.
    let is_left = bench.map_view.to_screen(npc.at.vector()).x > screen.free.center().x;
    let corner = screen.free.left_top() + egui::vec2(if is_left { 8.0 } else { screen.free.width() - 428.0 }, 40.0);
    let window =
        egui::Window::new("NPC").collapsible(false).default_pos(corner).default_size([400.0, 380.0]).vscroll(true);
    let count = npcs(&mut bench).len();
    window.open(&mut is_open).constrain_to(screen.free).show(&screen.ctx, |ui| bench.entry(ui, Names::Npc, &npc.name));
    let now = npcs(&mut bench).len();
    hand.open = if now > count { Some(now - 1) } else { hand.open.filter(|_| is_open && now == count) };
}

pub(super) fn forms() -> bevy::ecs::schedule::ScheduleConfigs<bevy::ecs::system::ScheduleSystem> {
    (ProjectMaps::follow, show_form).chain().run_if(has_form)
}

pub(in crate::window::studio) fn draw(painter: MapPainter, hand: Res<NpcHand>) {
    if let Some((.., feet)) = hand.held {
        let (min, max) = standing(feet, SIZE.x, SIZE.y);
        painter.frame(min, max, GOLD);
    }
}
