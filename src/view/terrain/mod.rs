//! Draws the ground: rock, its trimmed edges, and the grass or snow that follows each floor.

mod rock;
mod shape;

use bevy::math::DVec2;
use bevy::prelude::Color;

pub(super) use rock::Rock;
pub(super) use shape::{Column, Landform, shapes, thinned};

use super::Depth;
use super::art::themed;
use super::scene::{Paint, Quad, SceneBuilder, band, rectangle};
use crate::map::Theme;
use crate::physics::Foothold;

/// Where the collision line runs through each strip's picture, and the strip's size across.
const TOP: (f64, f64) = (14.0, 48.0);
const UNDER: (f64, f64) = (12.0, 32.0);
const SIDE: (f64, f64) = (8.0, 24.0);
const CAP: (f64, f64) = (12.0, 24.0);
/// The thickness of the rock behind a wall or ceiling that has no floor over it.
const SLAB: f64 = 36.0;
/// How many points are tested for rock beside the ends of all runs, at most.
const PROBES: f64 = 1_000_000.0;

/// The quads of each picture that ground is made of.
#[derive(Default)]
pub(super) struct GroundQuads {
    fill: Vec<Quad>,
    sides: Vec<Quad>,
    under: Vec<Quad>,
    top: Vec<Quad>,
    caps: Vec<Quad>,
}

pub(super) fn build(shapes: &[Landform], theme: Theme, builder: &mut SceneBuilder) {
    // A block that is sunk into the ground has no edges below the grass.
    let ground =
        Rock::new(shapes.iter().filter(|shape| shape.is_ground || shape.is_solid).flat_map(|shape| &shape.runs));
    let runs: usize = shapes.iter().map(|shape| shape.runs.len()).sum();
    let probes = (PROBES / runs as f64).clamp(10.0, 400.0);
    for (floating, depth) in [(false, Depth::Ground), (true, Depth::Platforms)] {
        let mut rock = GroundQuads::default();
        for shape in shapes.iter().filter(|shape| shape.is_floating == floating) {
            shape.bare.iter().for_each(|wall| rock.add_slab(wall));
            let own = Rock::new(&shape.runs);
            shape
                .runs
                .iter()
                .for_each(|run| rock.add_run(run, probes, &|point| own.covers(point) || ground.covers(point)));
        }
        rock.paint(theme, Color::WHITE, depth, builder);
    }
}

impl GroundQuads {
    pub fn paint(&self, theme: Theme, tint: Color, depth: Depth, builder: &mut SceneBuilder) {
        let layers = [
            (&self.fill, "fill"),
            (&self.sides, "side"),
            (&self.under, "under"),
            (&self.top, "top"),
            (&self.caps, "cap"),
        ];
        for (order, (quads, name)) in (4_u8..).zip(layers).filter(|(_, (quads, ..))| !quads.is_empty()) {
            builder.paint(quads, Paint { tint, ..Paint::new(&themed(theme, name), depth, order.into()) });
        }
    }

    fn add_fill(&mut self, corners: [DVec2; 4]) {
        self.fill.push(corners.map(|corner| (corner, corner)));
    }

    /// Trims an upright edge. `inward` is 1 when the rock is to its right, and -1 when to its left.
    pub fn add_side(&mut self, x: f64, top: f64, bottom: f64, inward: f64) {
        let (outer, inner) = (x - inward * SIDE.0, x + inward * (SIDE.1 - SIDE.0));
        self.sides.push(rectangle(
            DVec2::new(outer, top),
            DVec2::new(inner, bottom),
            DVec2::new(0.0, top),
            DVec2::new(SIDE.1, bottom),
        ));
    }

    pub fn add_underside(&mut self, left: DVec2, right: DVec2) {
        let mut quad = band(left, right, 0.0, UNDER.0, UNDER.1);
        quad.iter_mut().for_each(|(at, picture)| picture.x = at.x);
        self.under.push(quad);
    }

    fn add_run(&mut self, run: &[Column], probes: f64, is_rock: &impl Fn(DVec2) -> bool) {
        let mut along = run[0].top[0].x;
        for column in run {
            let [left, right] = [0, 1].map(|edge| column.top[edge].with_y(column.bottom[edge]));
            // The rock starts under the grass, so that its corners never show through.
            self.add_fill([column.top[0] + DVec2::Y * 2.0, column.top[1] + DVec2::Y * 2.0, right, left]);
            if !is_rock(left.midpoint(right).with_y(left.y.max(right.y) + 1.0)) {
                self.add_underside(left, right);
            }
            self.top.push(band(column.top[0], column.top[1], along, TOP.0, TOP.1));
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
        let outer = DVec2::new(corner.x - inward * CAP.0, corner.y - TOP.0);
        self.caps.push(rectangle(
            outer,
            outer + DVec2::new(inward * CAP.1, TOP.1),
            DVec2::ZERO,
            DVec2::new(CAP.1, TOP.1),
        ));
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
        // The same trim, upside down, closes the top without looking like a floor.
        self.under.extend(
            self.under.last().copied().map(|quad| {
                quad.map(|(at, picture)| (at - DVec2::Y * (height + 2.0 * (picture.y - UNDER.0)), picture))
            }),
        );
        if from.x == to.x {
            self.add_side(left.x, min.y, max.y, 1.0);
            self.add_side(right.x, min.y, max.y, -1.0);
        }
    }
}
