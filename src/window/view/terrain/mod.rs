//! Draws the ground: rock, its trimmed edges, and the grass or snow that follows each floor.

mod rock;
mod shape;

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::Color;

pub(super) use rock::Rock;
pub(super) use shape::{Column, Landform, shapes, thinned};

use super::Depth;
use super::art::{Art, Sprites};
use super::scene::{Paint, Quad, SceneBuilder, band, rectangle};
use crate::data::art::Theme;
use crate::mechanics::physics::Foothold;

/// The thickness of the rock behind a wall or ceiling that has no floor over it.
const SLAB: f64 = 36.0;
/// How many points are tested for rock beside the ends of all runs, at most.
const PROBES: f64 = 1_000_000.0;

/// The pictures of [`Theme::GROUND`].
#[derive(Clone)]
pub(super) struct GroundArt([Option<Arc<Sprites>>; 5]);

/// A picture that trims an edge, in the map's pixels. The edge runs through its origin.
#[derive(Clone, Copy, Default)]
struct Trim {
    origin: DVec2,
    size: DVec2,
}

impl GroundArt {
    pub fn load(theme: &Theme, art: &mut Art) -> Self {
        Self(Theme::GROUND.map(|name| art.look(theme.part(name)?)))
    }

    pub fn quads(&self) -> GroundQuads {
        let strip = |it: &Arc<Sprites>| Trim {
            origin: (it.first_frame().origin * it.scale).as_dvec2(),
            size: it.picture_size().as_dvec2(),
        };
        let [_, side_strip, under_strip, top_strip, cap_strip] =
            self.0.each_ref().map(|it| it.as_ref().map(strip).unwrap_or_default());
        GroundQuads { side_strip, under_strip, top_strip, cap_strip, ..GroundQuads::default() }
    }
}

/// The quads of each picture that ground is made of.
#[derive(Default)]
pub(super) struct GroundQuads {
    side_strip: Trim,
    under_strip: Trim,
    top_strip: Trim,
    cap_strip: Trim,
    fill: Vec<Quad>,
    sides: Vec<Quad>,
    under: Vec<Quad>,
    top: Vec<Quad>,
    caps: Vec<Quad>,
}

pub(super) fn build(shapes: &[Landform], art: &GroundArt, builder: &mut SceneBuilder) {
    // A block that is sunk into the ground has no edges below the grass.
    let ground =
        Rock::new(shapes.iter().filter(|shape| shape.is_ground || shape.is_solid).flat_map(|shape| &shape.runs));
    let runs: usize = shapes.iter().map(|shape| shape.runs.len()).sum();
    let probes = (PROBES / runs as f64).clamp(10.0, 400.0);
    for (floating, depth) in [(false, Depth::Ground), (true, Depth::Platforms)] {
        let mut rock = art.quads();
        for shape in shapes.iter().filter(|shape| shape.is_floating == floating) {
            shape.bare.iter().for_each(|wall| rock.add_slab(wall));
            let own = Rock::new(&shape.runs);
            shape
                .runs
                .iter()
                .for_each(|run| rock.add_run(run, probes, &|point| own.covers(point) || ground.covers(point)));
        }
        rock.paint(art, Color::WHITE, depth, builder);
    }
}

impl GroundQuads {
    pub fn paint(&self, art: &GroundArt, tint: Color, depth: Depth, builder: &mut SceneBuilder) {
        let layers = [&self.fill, &self.sides, &self.under, &self.top, &self.caps].into_iter().zip(&art.0);
        for (order, (quads, picture)) in (4_u8..).zip(layers).filter(|(_, (quads, _))| !quads.is_empty()) {
            picture.iter().for_each(|picture| {
                _ = builder.paint(quads, Paint { tint, ..Paint::new(picture, depth, order.into()) })
            });
        }
    }

    fn add_fill(&mut self, corners: [DVec2; 4]) {
        self.fill.push(corners.map(|corner| (corner, corner)));
    }

    /// Trims an upright edge. `inward` is 1 when the rock is to its right, and -1 when to its left.
    pub fn add_side(&mut self, x: f64, top: f64, bottom: f64, inward: f64) {
        let Trim { origin, size } = self.side_strip;
        let (outer, inner) = (x - inward * origin.x, x + inward * (size.x - origin.x));
        self.sides.push(rectangle(
            DVec2::new(outer, top),
            DVec2::new(inner, bottom),
            DVec2::new(0.0, top),
            DVec2::new(size.x, bottom),
        ));
    }

    pub fn add_underside(&mut self, left: DVec2, right: DVec2) {
        let mut quad = band(left, right, 0.0, self.under_strip.origin.y, self.under_strip.size.y);
        quad.iter_mut().for_each(|(at, picture)| picture.x = at.x);
        self.under.push(quad);
    }

    fn add_run(&mut self, run: &[Column], probes: f64, is_rock: &impl Fn(DVec2) -> bool) {
        let mut along = run[0].top[0].x;
        for column in run {
            let [left, right] = [0, 1].map(|edge| column.top[edge].with_y(column.bottom[edge]));
            // The rock starts under the grass, so that its corners never show through.
            let under_grass = DVec2::Y * self.top_strip.size.y.min(2.0);
            self.add_fill([column.top[0] + under_grass, column.top[1] + under_grass, right, left]);
            if !is_rock(left.midpoint(right).with_y(left.y.max(right.y) + 1.0)) {
                self.add_underside(left, right);
            }
            self.top.push(band(column.top[0], column.top[1], along, self.top_strip.origin.y, self.top_strip.size.y));
            along += column.top[0].distance(column.top[1]);
        }
        for pair in run.windows(2).filter(|pair| (pair[0].bottom[1] - pair[1].bottom[0]).abs() > 8.0) {
            let (before, after) = (pair[0].bottom[1], pair[1].bottom[0]);
            self.add_side(pair[1].top[0].x, before.min(after), before.max(after), (after - before).signum());
        }
        for (column, edge, inward) in [(run[0], 0, 1.0), (run[run.len() - 1], 1, -1.0)] {
            self.add_end(column.top[edge], column.bottom[edge], inward, probes, is_rock);
        }
    }

    /// Finishes one end of a run, wherever other rock does not lie against it.
    fn add_end(&mut self, corner: DVec2, bottom: f64, inward: f64, probes: f64, is_rock: &impl Fn(DVec2) -> bool) {
        let step = ((bottom - corner.y) / probes).max(4.0);
        let levels = (0..).map(|index| corner.y + 3.0 + f64::from(index) * step).take_while(|&y| y < bottom);
        let levels: Vec<(f64, bool)> = levels.map(|y| (y, is_rock(DVec2::new(corner.x - inward, y)))).collect();
        for open in levels.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch.len() > 3 && !stretch[0].1) {
            self.add_side(corner.x, open[0].0, (open[open.len() - 1].0 + 2.0 * step).min(bottom + 2.0), inward);
        }
        let (Trim { origin, size }, mirror) = (self.cap_strip, DVec2::new(inward, 1.0));
        let outer = corner - origin * mirror;
        self.caps.push(rectangle(outer, outer + size * mirror, DVec2::ZERO, size));
    }

    fn add_slab(&mut self, wall: &Foothold) {
        let (from, to) = (wall.from, wall.to);
        let behind = if from.x == to.x { DVec2::X * SLAB * (from.y - to.y).signum() } else { DVec2::NEG_Y * SLAB };
        self.add_fill([from, to, to + behind, from + behind]);
        let (min, max) = (from.min(to), from.max(to));
        let (left, right) = if from.x == to.x {
            (DVec2::new(min.x.min(min.x + behind.x), max.y), DVec2::new(max.x.max(max.x + behind.x), max.y))
        } else {
            (to, from)
        };
        let height = if from.x == to.x { max.y - min.y } else { SLAB };
        self.add_underside(left, right);
        let edge = self.under_strip.origin.y;
        // The same trim, upside down, closes the top without looking like a floor.
        self.under.extend(
            self.under
                .last()
                .copied()
                .map(|quad| quad.map(|(at, picture)| (at - DVec2::Y * (height + 2.0 * (picture.y - edge)), picture))),
        );
        if from.x == to.x {
            self.add_side(left.x, min.y, max.y, 1.0);
            self.add_side(right.x, min.y, max.y, -1.0);
        }
    }
}
