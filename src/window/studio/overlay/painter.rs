//! Draws lines, dots and words at places in the map.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind};

use crate::mechanics::physics::{Foothold, Geometry, Slot};
use crate::window::view::hud::style::{INK, note, outlined};
use crate::window::view::{DrawTime, MapView, Screen};

/// How many things of one kind an overlay draws. A real map has fewer footholds than this.
pub(in crate::window::studio) const MAX_SHAPES: usize = 4000;
/// Filled boxes cost more.
pub(in crate::window::studio) const MAX_BOXES: usize = 300;

#[derive(SystemParam)]
pub(in crate::window::studio) struct MapPainter<'w> {
    pub screen: Res<'w, Screen>,
    pub map_view: Res<'w, MapView>,
    pub draw_time: Res<'w, DrawTime>,
}

impl MapPainter<'_> {
    pub fn sees(&self, a: DVec2, b: DVec2) -> bool {
        self.screen
            .free
            .expand(40.0)
            .intersects(Rect::from_two_pos(self.map_view.to_screen(a), self.map_view.to_screen(b)))
    }

    /// At most `MAX_SHAPES` of them, each where it is drawn, and those that flags have taken away.
    pub fn footholds_in_sight<'a>(&self, geometry: &'a Geometry) -> impl Iterator<Item = (Slot, Foothold)> + use<'a> {
        let (min, max) = self.map_view.sight(40.0);
        let now = geometry.at(self.draw_time.map_ms);
        let gone = (0..).zip(geometry.footholds()).filter(|(_, it)| !it.presence.is_there()).map(|(slot, _)| slot);
        geometry
            .grid
            .within(min, max)
            .into_iter()
            .chain(gone)
            .take(MAX_SHAPES)
            .map(move |slot| (slot, now.foothold(slot)))
    }

    pub fn segment(&self, from: DVec2, to: DVec2, width: f32, color: Color32) {
        if self.sees(from, to) {
            self.screen
                .painter()
                .line_segment([self.map_view.to_screen(from), self.map_view.to_screen(to)], Stroke::new(width, color));
        }
    }

    /// A line with a dark rim, which shows on any ground.
    pub fn path(&self, points: &[DVec2], width: f32, color: Color32) {
        let mut points: Vec<Pos2> = points.iter().map(|&point| self.map_view.to_screen(point)).collect();
        points.dedup();
        self.screen.painter().add(Shape::line(
            points.clone(),
            Stroke::new(width + 2.0, INK.gamma_multiply(f32::from(color.a()) / 400.0)),
        ));
        self.screen.painter().add(Shape::line(points, Stroke::new(width, color)));
    }

    pub fn dot(&self, at: DVec2, radius: f32, color: Color32) {
        self.screen.painter().circle(
            self.map_view.to_screen(at),
            radius,
            color,
            Stroke::new(1.0, INK.gamma_multiply(f32::from(color.a()) / 255.0)),
        );
    }

    pub fn frame(&self, min: DVec2, max: DVec2, color: Color32) {
        let rect = Rect::from_two_pos(self.map_view.to_screen(min), self.map_view.to_screen(max));
        self.screen.painter().rect(rect, 0.0, color.gamma_multiply(0.14), Stroke::new(1.0, color), StrokeKind::Middle);
    }

    /// Centred `below` points under `at`.
    pub fn text(&self, at: DVec2, below: f32, text: impl ToString, color: Color32) -> Rect {
        outlined(
            &self.screen.painter(),
            self.map_view.to_screen(at) + egui::vec2(0.0, below),
            Align2::CENTER_CENTER,
            text,
            12.5,
            color,
        )
    }

    /// A box of text over `at`.
    pub fn note(&self, at: DVec2, text: impl ToString, color: Color32) {
        note(
            &self.screen.painter(),
            self.map_view.to_screen(at) - egui::vec2(0.0, 14.0),
            Align2::CENTER_BOTTOM,
            text,
            color,
        );
    }
}
