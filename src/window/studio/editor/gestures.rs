//! Presses, drags and clicks over the game. A drag is always applied to the map as it was when the drag began.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton};

use super::editable::{Gesture, Picking, editable};
use super::picking::{MapOutline, is_inside};
use super::snapping::{Snap, Snapper};
use super::state::{Drag, DragKind, Editor};
use super::tools::Tool;
use crate::analysis::reach::Reach;
use crate::data::map::{Map, MapFoothold, Part};
use crate::mechanics::physics::{Motion, SpatialIndex};
use crate::play::level::Level;
use crate::plumbing::number::Point;
use crate::window::session::{AppState, InDialog, MapDocument, MapDocuments, Request};
use crate::window::studio::pointer::{Hovered, PICK_DISTANCE};
use crate::window::studio::reach::Reachability;
use crate::window::view::{MapView, Screen};

/// A press is a click until the pointer has moved this far, in points of the screen.
const CLICK_SLOP: f64 = 4.0;
/// A platform stays at the limit of a jump until it is pulled this much farther.
const LIMIT_PULL: f64 = 22.0;

/// What a gesture acts on, and with.
struct Hand<'a> {
    document: &'a mut MapDocument,
    view: &'a MapView,
    reach: Option<&'a Reach>,
    modifiers: egui::Modifiers,
}

pub(super) fn follow_pointer(
    mut commands: Commands,
    (screen, hovered, state, dialog): (Res<Screen>, Res<Hovered>, Res<State<AppState>>, Res<State<InDialog>>),
    (level, index, reachability): (Res<Level>, Res<SpatialIndex>, Res<Reachability>),
    npcs: Res<super::npcs::NpcHand>,
    (mut editor, mut maps, mut view): (ResMut<Editor>, ResMut<MapDocuments>, ResMut<MapView>),
) {
    let document = editor.open(&mut maps, &level);
    let (events, modifiers, is_double, is_down) = screen.ctx.input(|input| {
        (
            input.events.clone(),
            input.modifiers,
            input.pointer.button_double_clicked(PointerButton::Primary),
            input.pointer.primary_down(),
        )
    });
    let is_free = hovered.0.is_some()
        && !npcs.has_press
        && *state != AppState::Menu
        && !dialog.0
        && !egui::Popup::is_any_open(&screen.ctx);
    let result = reachability.latest(&index);
    let mut hand = Hand { document, view: &view, reach: result.as_ref().map(|result| &result.reach), modifiers };
    // In order, since a slow frame may hold a whole gesture.
    for event in events {
        let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { continue };
        let point = hand.view.to_map(pos);
        if pressed && is_free && hand.view.rect.contains(pos) {
            editor.press(point, &mut hand, &mut commands);
        } else if !pressed {
            editor.drag_to(point, &mut hand);
            editor.release(is_double, &mut hand);
        }
        editor.follow(hand.document);
    }
    match screen.ctx.pointer_latest_pos() {
        Some(pos) if is_down => editor.drag_to(hand.view.to_map(pos), &mut hand),
        None if is_down => {}
        _ => editor.drag = None,
    }
    if let Some(point) = hovered.0.filter(|_| is_free && screen.ctx.input(|input| input.pointer.secondary_clicked())) {
        match editor.line.is_empty() {
            true => editor.drop_archer(point, &mut commands),
            false => hand.document.edit(|map| editor.finish_line(map, false)),
        }
    }
    editor.follow(hand.document);
    // An edit changes the map's bounds, and the view must not slide under the pointer. It follows again at the next move.
    if editor.drag.is_some() || !editor.line.is_empty() || !hand.document.is_settled() {
        view.pan = view.pan.or(Some(view.focus));
    }
}

impl Editor {
    fn drop_archer(&mut self, point: DVec2, commands: &mut Commands) {
        // With nothing selected, the arrows are the archer's.
        self.select(Vec::new());
        commands.queue(Request::place_player(point.round()));
    }

    fn press(&mut self, point: DVec2, hand: &mut Hand, commands: &mut Commands) {
        let reach = PICK_DISTANCE / hand.view.points_per_pixel();
        let nearest_grip = |part: Part| {
            let gaps = self.outline.grips(part).into_iter().map(|grip| grip.distance(point)).enumerate();
            gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(grip, _)| (part, grip))
        };
        let grip = self.single().and_then(nearest_grip);
        let is_on = |&part: &Part| {
            self.outline.picking(part) == Some(Picking::Never) && is_inside(point, self.outline.bounds(part))
        };
        let picked = self.outline.pick(point, reach).or(self.single().filter(is_on));
        let held = picked.and_then(|part| {
            self.selection.iter().position(|&selected| {
                selected == part || (self.selection.len() < 100 && self.outline.usual_name(selected) == part)
            })
        });
        let path_end = self.outline.path(&self.selection).map(|(motion, from)| from + motion.by);
        let kind = match (self.tool, grip, picked) {
            (Tool::Archer, ..) => return self.drop_archer(point, commands),
            (Tool::Npc, ..) => return,
            (Tool::Line, ..) => return self.add_to_line(point, reach, hand),
            (Tool::Tiles, ..) => DragKind::Paint,
            (Tool::Wire, ..) => {
                let is_cause = |&part: &Part| self.outline.map.object(part).is_some_and(|it| it.flags_set().is_some());
                let Some(cause) =
                    self.outline.objects().filter(is_cause).find(|&it| is_inside(point, self.outline.bounds(it)))
                else {
                    return;
                };
                DragKind::Wire(cause)
            }
            _ if path_end.is_some_and(|end| end.distance(point) <= 1.5 * reach) => DragKind::Path,
            (Tool::Select, _, Some(part)) if hand.modifiers.shift => {
                self.point = None;
                match held {
                    Some(place) => _ = self.selection.remove(place),
                    None => self.selection.push(part),
                }
                return;
            }
            (_, Some((part, grip)), _) => {
                self.point = Some(grip);
                DragKind::Grip(part, grip)
            }
            (Tool::Select, _, None) => DragKind::Select { adds: hand.modifiers.shift },
            // What a tool has just placed can be moved without putting the tool down.
            (tool, _, Some(part)) if tool == Tool::Select || held.is_some() => {
                self.select(if held.is_some() { self.selection.clone() } else { vec![part] });
                let limit = match (self.single(), hand.reach) {
                    (Some(Part::Line(id)), Some(reach)) if self.outline.path(&self.selection).is_none() => {
                        Some(Box::new(
                            reach.jump_limit(self.outline.segments(&[id]).map(MapFoothold::to_foothold).collect()),
                        ))
                    }
                    _ => None,
                };
                DragKind::Move { limit, is_at_limit: false }
            }
            _ => DragKind::Place,
        };

        self.drag = Some(Drag {
            from: point,
            to: None,
            kind,
            before: MapOutline::new(hand.document.map().clone()),
            geometry: hand.document.level.geometry.clone(),
        });
    }

    fn add_to_line(&mut self, point: DVec2, reach: f64, hand: &mut Hand) {
        let snapped =
            self.snapper(&self.outline, &[], &hand.document.level.geometry, hand.view, hand.modifiers).point(point);
        let is_on = |end: Option<&DVec2>| end.is_some_and(|end| *end == snapped || end.distance(point) <= reach);
        let closes = self.line.len() > 2 && is_on(self.line.first());
        if closes || is_on(self.line.last()) {
            hand.document.edit(|map| self.finish_line(map, closes));
        } else {
            self.select(Vec::new());
            self.line.push(snapped);
        }
    }

    fn drag_to(&mut self, point: DVec2, hand: &mut Hand) {
        let Some(mut drag) = self.drag.take() else { return };
        let last = drag.to.unwrap_or(drag.from);
        if drag.to.is_some() || point.distance(drag.from) * hand.view.points_per_pixel() > CLICK_SLOP {
            drag.to = Some(point);
        }
        let mut map =
            Map::clone(if matches!(drag.kind, DragKind::Paint) { hand.document.map() } else { &drag.before.map });
        let except = if matches!(drag.kind, DragKind::Move { .. } | DragKind::Path) {
            Part::line_ids(&self.selection)
        } else {
            Vec::new()
        };
        let mut snapper = self.snapper(&drag.before, &except, &drag.geometry, hand.view, hand.modifiers);
        match &mut drag.kind {
            DragKind::Paint => self.paint(&mut map, last, point),
            _ if drag.to.is_none() => {}
            DragKind::Select { .. } | DragKind::Wire(_) => {}
            DragKind::Place => {
                self.selection = self.place(&mut map, drag.from, drag.to, &snapper).into_iter().collect()
            }
            DragKind::Path => {
                if let Some((motion, _)) = drag.before.path(&self.selection) {
                    // The far end snaps as the part itself would, if it were dragged there.
                    let by = self.snapped_offset(&drag.before, drag.from, motion.by + point - drag.from, &mut snapper);
                    map.set_motion(&self.selection, Some(Motion { by: Point::from(by).vector(), ..motion }));
                }
            }
            &mut DragKind::Grip(part, grip) => {
                let to = match editable(&map, part).map(|(object, _)| object.snap()) {
                    Some(Snap::BetweenFloors) => {
                        point.with_y(snapper.ladder_end(point.with_x(map.grips(part)[0].x), grip))
                    }
                    _ => snapper.point(point),
                };
                if snapper.snapping.is_none() || !map.resize_box(part, grip, to) {
                    map.move_grip(part, grip, to);
                }
            }
            DragKind::Move { limit, is_at_limit } => {
                let snapped = self.snapped_offset(&drag.before, drag.from, point - drag.from, &mut snapper);
                let limit = limit.as_ref().filter(|_| snapper.snapping.is_some_and(|it| it.to_jump_limit));
                let offset =
                    limit.and_then(|limit| limit.nearest(snapped, LIMIT_PULL * snapper.point_size)).unwrap_or(snapped);
                *is_at_limit = offset != snapped;
                map.translate(&self.selection, offset);
            }
        }
        hand.document.set(map);
        self.drag = Some(drag);
    }

    /// The selection snaps by its point that is nearest to where it was taken hold of, or by any that meets another.
    fn snapped_offset(&self, before: &MapOutline, held_at: DVec2, offset: DVec2, snapper: &mut Snapper) -> DVec2 {
        let mut points = before.points(&self.selection);
        points.sort_by_key(|point| point.distance(held_at) as u64);
        let Some(&anchor) = points.first() else { return offset.round() };
        let meets = points.iter().take(16).find_map(|&point| Some(snapper.target_at(point + offset)? - point));
        // So that a level drag stays level, even off the grid.
        snapper.targets.extend([
            anchor + DVec2::new(offset.x + 40.0 * snapper.point_size, 0.0),
            anchor + DVec2::new(0.0, offset.y + 40.0 * snapper.point_size),
        ]);
        match self.single().and_then(|part| editable(&before.map, part)).map(|(object, _)| (object.snap(), object)) {
            Some((Snap::Origin, _)) => snapper.point(anchor + offset) - anchor,
            Some((Snap::Feet, _)) => snapper.feet(anchor + offset) - anchor,
            Some((Snap::BetweenFloors, object)) => {
                let top = object.grips()[0];
                let x = snapper.point(top + offset).x;
                DVec2::new(x, snapper.ladder_end((top + offset).with_x(x), 0)) - top
            }
            _ => meets.unwrap_or_else(|| snapper.point(anchor + offset) - anchor),
        }
    }

    /// Adds what the tool makes of a drag from `from` to `to`, or of a click at `from`.
    fn place(&self, map: &mut Map, from: DVec2, to: Option<DVec2>, snapper: &Snapper) -> Option<Part> {
        let Tool::Place(tool) = self.tool else { return None };
        (tool.place)(map, &Gesture { from, to, snapper, chosen: &self.chosen })
    }

    fn paint(&self, map: &mut Map, from: DVec2, to: DVec2) {
        let (min, max) = map.tile_cell(to, &self.brush);
        let steps = (3.0 * from.distance(to) / (max - min).min_element()).ceil().clamp(1.0, 1000.0);
        for point in (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
            map.paint(point, &self.brush);
        }
    }

    fn release(&mut self, is_double_click: bool, hand: &mut Hand) {
        let Some(drag) = self.drag.take() else { return };
        self.has_placed = matches!(drag.kind, DragKind::Place);
        let snapper = self.snapper(&drag.before, &[], &drag.geometry, hand.view, hand.modifiers);
        match (&drag.kind, drag.to) {
            (&DragKind::Select { adds }, to) => {
                let inside =
                    to.map(|to| drag.before.within((drag.from.min(to), drag.from.max(to)))).unwrap_or_default();
                let mut parts: Vec<Part> = self.selection.iter().filter(|_| adds).copied().chain(inside).collect();
                parts.sort_unstable();
                parts.dedup();
                self.select(parts);
            }
            (&DragKind::Wire(cause), Some(to)) => {
                let (effect, is_reversed) =
                    (drag.before.pick(to, 2.0 * PICK_DISTANCE * snapper.point_size), hand.modifiers.shift);
                let effect = effect.filter(|&effect| hand.document.edit(|map| map.wire(cause, effect, is_reversed)));
                self.select(effect.into_iter().collect());
            }
            (DragKind::Place, None) => {
                let placed = hand.document.edit(|map| self.place(map, drag.from, None, &snapper));
                self.select(placed.into_iter().collect());
            }
            (DragKind::Move { .. }, None) if is_double_click => {
                if let Some(index) = drag.before.segment_near(drag.from, PICK_DISTANCE * snapper.point_size) {
                    hand.document.edit(|map| self.insert_point(map, index, drag.from));
                }
            }
            _ => {}
        }
    }
}
