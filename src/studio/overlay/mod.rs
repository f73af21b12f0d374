//! What the studio draws over the game.

mod bodies;
mod footholds;
mod trails;

use bevy::math::DVec2;
use bevy::prelude::World;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui};

pub(super) use trails::{Future, TRAIL_TICKS, unbroken_paths};

use super::why::Reasons;
use super::{Studio, Tab, reach};
use crate::sim::TickCount;
use crate::view::Stage;
use crate::view::hud::style::{GOLD, INK, RED, note, outlined};

/// How many ticks a reason stays over the player.
const REASON_TICKS: u64 = 80;

#[derive(Clone, Copy)]
pub(super) struct Layers {
    /// This one also shows with the studio closed.
    pub footholds: bool,
    arcs: bool,
    trail: bool,
    motion: bool,
    boxes: bool,
    /// The finding that was last clicked.
    pub pointed_at: Option<DVec2>,
}

impl Default for Layers {
    fn default() -> Self {
        Self { footholds: false, arcs: true, trail: true, motion: false, boxes: false, pointed_at: None }
    }
}

impl Layers {
    pub fn checkboxes(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.footholds, "Footholds, and ladders' and portals' reach");
        ui.checkbox(&mut self.arcs, "Jumps from here");
        ui.checkbox(&mut self.trail, "Trail");
        ui.checkbox(&mut self.motion, "Velocity, current foothold and CCD pieces");
        ui.checkbox(&mut self.boxes, "Hit and hurt boxes");
    }
}

/// Draws in the map's coordinates.
pub(super) struct Pen<'a> {
    pub painter: &'a Painter,
    pub stage: Stage,
}

impl Pen<'_> {
    pub fn sees(&self, a: DVec2, b: DVec2) -> bool {
        self.painter
            .clip_rect()
            .expand(40.0)
            .intersects(Rect::from_two_pos(self.stage.to_screen(a), self.stage.to_screen(b)))
    }

    pub fn segment(&self, from: DVec2, to: DVec2, width: f32, color: Color32) {
        if self.sees(from, to) {
            self.painter
                .line_segment([self.stage.to_screen(from), self.stage.to_screen(to)], Stroke::new(width, color));
        }
    }

    /// A line with a dark rim, which shows on any ground.
    pub fn path(&self, points: &[DVec2], width: f32, color: Color32) {
        let mut points: Vec<Pos2> = points.iter().map(|&point| self.stage.to_screen(point)).collect();
        points.dedup();
        self.painter.add(Shape::line(
            points.clone(),
            Stroke::new(width + 2.0, INK.gamma_multiply(f32::from(color.a()) / 400.0)),
        ));
        self.painter.add(Shape::line(points, Stroke::new(width, color)));
    }

    pub fn dot(&self, at: DVec2, radius: f32, color: Color32) {
        self.painter.circle(
            self.stage.to_screen(at),
            radius,
            color,
            Stroke::new(1.0, INK.gamma_multiply(f32::from(color.a()) / 255.0)),
        );
    }

    pub fn frame(&self, min: DVec2, max: DVec2, color: Color32) {
        let rect = Rect::from_two_pos(self.stage.to_screen(min), self.stage.to_screen(max));
        self.painter.rect(rect, 0.0, color.gamma_multiply(0.14), Stroke::new(1.0, color), StrokeKind::Middle);
    }

    /// Centred `below` points under `at`.
    pub fn text(&self, at: DVec2, below: f32, text: impl ToString, color: Color32) -> Rect {
        outlined(
            self.painter,
            self.stage.to_screen(at) + egui::vec2(0.0, below),
            Align2::CENTER_CENTER,
            text,
            12.5,
            color,
        )
    }

    /// A box of text over `at`.
    pub fn note(&self, at: DVec2, text: impl ToString, color: Color32) {
        note(self.painter, self.stage.to_screen(at) - egui::vec2(0.0, 14.0), Align2::CENTER_BOTTOM, text, color);
    }
}

/// `hovered` is the point of the map under the pointer.
pub(super) fn show(painter: &Painter, hovered: Option<DVec2>, world: &mut World) {
    let (pen, studio) = (&Pen { painter, stage: world.resource::<Stage>().clone() }, world.resource::<Studio>());
    let (layers, is_open, tab, selected) = (studio.layers, studio.is_open, studio.tab, studio.selected);
    if layers.footholds {
        footholds::show(pen, world);
    }
    let Some(player) = super::player(world).filter(|_| is_open) else { return };
    if let Some(slot) = selected {
        footholds::highlight(pen, slot, Color32::WHITE, world);
    }
    if let Some(at) = layers.pointed_at.filter(|_| pen.stage.pan.is_some()) {
        painter.circle_stroke(pen.stage.to_screen(at), 18.0, Stroke::new(3.0, RED));
    }
    if layers.trail {
        trails::past(pen, world);
    }
    if !trails::future(pen, &player, world) && layers.arcs && tab != Tab::Combat {
        trails::arcs(pen, &player, world);
    }
    if layers.motion {
        bodies::motion(pen, &player, world);
    }
    if layers.boxes {
        bodies::boxes(pen, &player, world);
    }
    reach::draw(pen, hovered, world);
    let now = world.resource::<TickCount>().0;
    if let Some((_, reason)) = world
        .resource::<Reasons>()
        .0
        .back()
        .filter(|(tick, _)| (tick.saturating_sub(1)..tick + REASON_TICKS).contains(&now))
    {
        pen.note(player.position() + DVec2::Y * 64.0, reason, GOLD);
    }
}
