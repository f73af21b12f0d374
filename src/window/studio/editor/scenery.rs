//! How decoration, pictures and the view's bounds are placed, picked and inspected.

use bevy_egui::egui::Ui;

use super::editable::{Editable, Inspection, Label, Picking, PlacingTool, standing};
use super::snapping::Snap;
use super::widgets::{choice, fraction, layer_choice, number, row};
use crate::data::map::object::ObjectList;
use crate::data::map::{Decor, Part, Picture, Repeat, ViewBounds, parallax_shift};
use crate::mechanics::physics::Corners;
use crate::plumbing::number::Point;
use crate::window::view::ArtBounds;

/// The room that art takes, once it has been drawn.
fn as_drawn(at: Point, drawn: Option<&Corners>) -> Corners {
    drawn.map_or(standing(at.vector(), 46.0, 46.0), |(min, max)| (at.vector() + *min, at.vector() + *max))
}

impl Editable for Decor {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Decor",
            hint: "Click to place decoration.",
            snap: Snap::Feet,
            place: |map, gesture| {
                let decor = Self::new(gesture.chosen.decor.clone(), gesture.feet(), false);
                map.decor.add_object(decor).map(Part::Decor)
            },
        }]
    }

    fn inspect(&mut self, ui: &mut Ui, _: Inspection) {
        row(ui, "Kind", |ui| {
            ui.label(&*self.kind);
            ui.checkbox(&mut self.flip, "Flipped");
        });
    }

    fn bounds(&self, _: usize, art: &ArtBounds) -> Corners {
        as_drawn(self.at, art.decor.get(&self.kind))
    }

    fn picking(&self) -> Picking {
        Picking::Last
    }
}

impl Editable for Picture {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Picture",
            hint: "Click to place one of the project's pictures. With parallax and repeat, it is a background.",
            snap: Snap::Feet,
            place: |map, gesture| {
                let art = Some(gesture.chosen.picture.clone()).filter(|art| !art.is_empty())?;
                map.pictures.add_object(Self::new(art, gesture.feet())).map(Part::Picture)
            },
        }]
    }

    fn inspect(&mut self, ui: &mut Ui, Inspection { focus, .. }: Inspection) {
        layer_choice(ui, &mut self.layer);
        row(ui, "Drawn", |ui| {
            if self.size.is_none() {
                fraction(ui, "scale ", &mut self.scale, 0.01..=100.0);
            }
            fraction(ui, "opacity ", &mut self.opacity, 0.0..=1.0);
            number(ui, "° ", &mut self.rotation);
            ui.checkbox(&mut self.flip, "Flip");
        });
        let before = self.parallax;
        row(ui, "Parallax", |ui| {
            fraction(ui, "x ", &mut self.parallax.0, -10.0..=10.0);
            fraction(ui, "y ", &mut self.parallax.1, -10.0..=10.0);
            ui.label("Repeat");
            choice(ui, "repeat", &mut self.repeat, &Repeat::ALL);
        });
        // So that it stays where it is on the screen.
        if self.parallax != before {
            self.at = (self.at.vector() + parallax_shift(before, focus) - parallax_shift(self.parallax, focus))
                .round()
                .into();
        }
        row(ui, "Drift", |ui| _ = number(ui, "x ", &mut self.drift.0) | number(ui, "y ", &mut self.drift.1));
    }

    fn bounds(&self, index: usize, art: &ArtBounds) -> Corners {
        as_drawn(self.at, art.pictures.get(&index))
    }

    fn picking(&self) -> Picking {
        let is_background = self.repeat != Repeat::Never || self.parallax != Point(1.0, 1.0);
        if is_background { Picking::Never } else { Picking::Last }
    }

    fn snap(&self) -> Snap {
        Snap::Origin
    }
}

impl Editable for ViewBounds {
    fn tools() -> &'static [PlacingTool] {
        &[]
    }

    fn inspect(&mut self, _: &mut Ui, _: Inspection) {}

    fn label(&self, _: usize) -> Label {
        Label::Outline
    }

    fn picking(&self) -> Picking {
        Picking::ByItsEdge
    }
}
