//! Cards joined by wires, laid out by how far each is from the start. It pans, zooms, and lets wires be dragged.

use std::collections::BTreeMap;

use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{
    self, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::window::view::hud::style::{BLUE, CREAM, GOLD};

const GAP: Vec2 = vec2(54.0, 44.0);
const ZOOMS: (f32, f32) = (0.08, 1.5);
/// Below this zoom, wires are too close together to be taken hold of.
const HANDLES_FROM: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wire {
    pub from: usize,
    pub to: usize,
    pub is_both_ways: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    pub names: Vec<String>,
    pub wires: Vec<Wire>,
    cards: Vec<Rect>,
}

pub(super) enum Act {
    Choose(usize),
    Open(usize),
    Join(usize, usize),
    /// A wire has been dropped on another card, or on none.
    Move(Wire, Option<usize>),
}

#[derive(Default)]
pub(super) struct Board {
    /// The point in the middle, and the zoom. Until it is moved by hand, it fits the whole graph.
    view: Option<(Pos2, f32)>,
}

impl Graph {
    /// A column for each depth. A long row of columns winds to and fro down the page, and a tall column is split.
    pub fn new(names: Vec<String>, wires: Vec<Wire>, depths: &[usize], size: Vec2) -> Self {
        let width = (depths.len() as f32 * 1.3 * (size.y + GAP.y) / (size.x + GAP.x)).sqrt().ceil().max(4.0) as usize;
        let mut by_depth = BTreeMap::<usize, Vec<usize>>::new();
        depths.iter().enumerate().for_each(|(card, depth)| by_depth.entry(*depth).or_default().push(card));
        let columns = Vec::from_iter(by_depth.values().flat_map(|cards| cards.chunks(width)));
        let (mut cards, mut top) = (vec![Rect::ZERO; depths.len()], 0);
        for (band, columns) in columns.chunks(width).enumerate() {
            for (place, column) in columns.iter().enumerate() {
                let x = if band % 2 == 0 { place } else { width - 1 - place };
                for (y, &card) in (top..).zip(*column) {
                    cards[card] = Rect::from_min_size((vec2(x as f32, y as f32) * (size + GAP)).to_pos2(), size);
                }
            }
            top += columns.iter().map(|column| column.len()).max().unwrap_or(0);
        }
        Self { names, wires, cards }
    }
}

/// It bows out between cards that are not neighbours, so as not to run under those between.
fn curve(from: Rect, to: Rect) -> [Pos2; 3] {
    let (along, pitch) = (to.center() - from.center(), from.size() * 2.2);
    let is_far = along.x.abs() > pitch.x || along.y.abs() > pitch.y * 1.3;
    let bow =
        if is_far && along.x * along.y == 0.0 { along.normalized().rot90() * from.size() * 1.3 } else { Vec2::ZERO };
    [from.center(), from.center() + along / 2.0 + bow, to.center()]
}

fn draw_wire(painter: &Painter, points: [Pos2; 3], color: Color32, zoom: f32) {
    painter.add(QuadraticBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new((3.0 * zoom).max(1.0), color),
    ));
}

impl Board {
    /// `paint` draws the card at a place in the graph, at a zoom.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        graph: &Graph,
        (chosen, should_reveal): (Option<usize>, bool),
        mut paint: impl FnMut(&Painter, Rect, usize, f32),
    ) -> Option<Act> {
        let (room, back) = ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        let (painter, pointer) = (ui.painter_at(room), ui.ctx().pointer_latest_pos());
        ui.set_clip_rect(room);
        painter.rect_filled(room, 0.0, ui.visuals().extreme_bg_color);
        let all = graph.cards.iter().copied().reduce(Rect::union)?.expand(40.0);
        let (mut middle, mut zoom) =
            self.view.unwrap_or((all.center(), (room.size() / all.size()).min_elem().clamp(ZOOMS.0, 1.0)));
        let scroll = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        if let Some(pointer) = pointer.filter(|_| scroll != 1.0 && ui.rect_contains_pointer(room)) {
            let new = (zoom * scroll).clamp(ZOOMS.0, ZOOMS.1);
            (middle, zoom) = (middle + (pointer - room.center()) * (1.0 / zoom - 1.0 / new), new);
            self.view = Some((middle, zoom));
        } else if let Some(card) = chosen.filter(|_| should_reveal && (self.view.is_some() || zoom < 0.5)) {
            (middle, zoom) = *self.view.insert((graph.cards[card].center(), zoom.max(0.8)));
        }
        let on_screen = |card: usize| {
            Rect::from_center_size(
                room.center() + (graph.cards[card].center() - middle) * zoom,
                graph.cards[card].size() * zoom,
            )
        };
        let under_pointer =
            pointer.and_then(|at| (0..graph.cards.len()).find(|&card| on_screen(card).expand(6.0).contains(at)));
        let (mut act, mut pan, mut held) = (None, back.drag_delta(), None);

        let wires = graph.wires.iter().map(|wire| (wire, curve(on_screen(wire.from), on_screen(wire.to))));
        let wires = Vec::from_iter(wires.filter(|(_, points)| Rect::from_points(points).expand(9.0).intersects(room)));
        let color = |wire: &Wire| if chosen == Some(wire.from) || chosen == Some(wire.to) { GOLD } else { BLUE };
        wires.iter().for_each(|(wire, points)| draw_wire(&painter, *points, color(wire), zoom));
        for card in (0..graph.cards.len()).filter(|&card| on_screen(card).intersects(room)) {
            let (rect, id) = (on_screen(card), back.id.with(card));
            let response = ui.interact(rect, id, Sense::click_and_drag());
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::Button, true, chosen == Some(card), &graph.names[card])
            });
            paint(&painter.with_clip_rect(rect.intersect(room)), rect, card, zoom);
            let rim = if chosen == Some(card) {
                Stroke::new(2.5, GOLD)
            } else {
                Stroke::new(1.0, Color32::from_gray(if under_pointer == Some(card) { 200 } else { 90 }))
            };
            painter.rect_stroke(rect, 3.0, rim, egui::StrokeKind::Outside);
            act = act
                .or(response.double_clicked().then_some(Act::Open(card)))
                .or(response.clicked().then_some(Act::Choose(card)));
            pan += response.drag_delta();
            if zoom >= HANDLES_FROM {
                let port = ui.interact(
                    Rect::from_center_size(rect.right_top(), Vec2::splat(20.0)),
                    id.with("port"),
                    Sense::drag(),
                );
                painter.circle(
                    rect.right_top(),
                    7.0,
                    if port.hovered() { GOLD } else { ui.visuals().panel_fill },
                    (1.5, CREAM),
                );
                painter.text(
                    rect.right_top(),
                    egui::Align2::CENTER_CENTER,
                    "+",
                    egui::FontId::proportional(12.0),
                    CREAM,
                );
                held = held.or(port.dragged().then_some(rect.right_top()));
                act =
                    act.or(under_pointer.filter(|&to| port.drag_stopped() && to != card).map(|to| Act::Join(card, to)));
            }
        }
        for (&wire, [from, bend, to]) in wires.into_iter().filter(|_| zoom >= HANDLES_FROM) {
            let (at, along) = (from.lerp(to, 0.5).lerp(bend, 0.5), (to - from).normalized() * 9.0);
            let handle = ui.interact(
                Rect::from_center_size(at, Vec2::splat(22.0)),
                back.id.with((wire.from, wire.to)),
                Sense::click_and_drag(),
            );
            let tail = if wire.is_both_ways {
                vec![at + along.rot90() * 0.8, at - along, at - along.rot90() * 0.8]
            } else {
                vec![at - along + along.rot90(), at - along - along.rot90()]
            };
            painter.add(Shape::convex_polygon(
                [vec![at + along], tail].concat(),
                if handle.hovered() { CREAM } else { color(&wire) },
                Stroke::NONE,
            ));
            held = held.or(handle.dragged().then_some(from));
            let is_dropped =
                handle.drag_stopped() && under_pointer.is_none_or(|card| card != wire.from && card != wire.to);
            act = act.or(is_dropped.then_some(Act::Move(wire, under_pointer)));
            handle.on_hover_text("Drag it to another card, or onto nothing to cut it");
        }
        held.zip(pointer)
            .into_iter()
            .for_each(|(from, to)| draw_wire(&painter, [from, from.lerp(to, 0.5), to], CREAM, 1.0));
        if pan != Vec2::ZERO {
            self.view = Some((middle - pan / zoom, zoom));
        }
        if self.view.is_some()
            && ui
                .place(
                    Rect::from_min_size(room.left_bottom() + vec2(8.0, -30.0), vec2(70.0, 22.0)),
                    egui::Button::new("Show all"),
                )
                .clicked()
        {
            self.view = None;
        }
        act
    }
}

/// One line of a card's text, unless it would be too small to read.
pub(super) fn write(painter: &Painter, at: Pos2, text: impl ToString, size: f32, color: Color32) {
    if size >= 6.0 {
        painter.text(at, egui::Align2::LEFT_TOP, text, egui::FontId::proportional(size.round()), color);
    }
}
