//! Where each part of a map is, for finding what is under the pointer.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::math::DVec2;

use super::editable::{Picking, box_around, editable};
use crate::data::map::edit::Lines;
use crate::data::map::{Map, MapFoothold, Part};
use crate::mechanics::physics::Motion;
use crate::window::studio::pointer::distance_to_segment;
use crate::window::view::ArtBounds;

/// A click this far under a floor is on the rock that is drawn there.
const ROCK_DEPTH: f64 = 34.0;

/// A map, with its lines worked out.
pub(super) struct MapOutline {
    pub map: Arc<Map>,
    pub lines: Lines,
    pub art: ArtBounds,
    /// The instant being drawn.
    pub clock_ms: f64,
    /// For each foothold, the place of the first one of its line.
    numbers: Vec<usize>,
}

pub(super) fn is_inside(point: DVec2, (min, max): (DVec2, DVec2)) -> bool {
    point.cmpge(min).all() && point.cmple(max).all()
}

impl MapOutline {
    pub fn new(map: Arc<Map>) -> Self {
        let lines = map.lines();
        Self { numbers: lines.line_numbers(), lines, map, art: ArtBounds::default(), clock_ms: 0.0 }
    }

    pub fn parts(&self) -> Vec<Part> {
        let firsts = (0..self.numbers.len()).filter(|&index| self.numbers[index] == index);
        firsts.map(|index| self.line_at(index)).chain(self.objects()).collect()
    }

    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Line(id) => self.lines.segments.iter().any(|segment| segment.id == id),
            _ => self.map.object(part).is_some(),
        }
    }

    fn line_at(&self, index: usize) -> Part {
        Part::Line(self.lines.segments[self.numbers[index]].id)
    }

    /// The places of the footholds of the lines that have these ids in them.
    pub fn places(&self, ids: &[u32]) -> Vec<usize> {
        self.lines.of_numbered(ids, &self.numbers)
    }

    pub fn segments(&self, ids: &[u32]) -> impl Iterator<Item = &MapFoothold> + use<'_> {
        self.places(ids).into_iter().map(|index| &self.lines.segments[index])
    }

    /// A line has as many names as footholds, and this is the one that picking gives.
    pub fn usual_name(&self, part: Part) -> Part {
        if let Part::Line(id) = part {
            self.places(&[id]).first().map_or(part, |&index| self.line_at(index))
        } else {
            part
        }
    }

    pub fn grips(&self, part: Part) -> Vec<DVec2> {
        if let Part::Line(id) = part { self.lines.points(&self.places(&[id])) } else { self.map.grips(part) }
    }

    /// The points that say where these parts are.
    pub fn points(&self, parts: &[Part]) -> Vec<DVec2> {
        let objects = parts.iter().filter(|part| !matches!(part, Part::Line(_)));
        let of_objects =
            objects.flat_map(|&part| self.map.feet(part).map_or_else(|| self.map.grips(part), |feet| vec![feet]));
        self.lines.points(&self.places(&Part::line_ids(parts))).into_iter().chain(of_objects).collect()
    }

    /// About the room that a part other than a line takes on screen.
    pub fn bounds(&self, part: Part) -> (DVec2, DVec2) {
        editable(&self.map, part).map(|(object, index)| object.bounds(index, &self.art)).unwrap_or_default()
    }

    pub fn picking(&self, part: Part) -> Option<Picking> {
        editable(&self.map, part).map(|(object, _)| object.picking())
    }

    pub fn objects(&self) -> impl Iterator<Item = Part> {
        self.map.objects().map(|(part, ..)| part)
    }

    /// How the first of `parts` that moves does so, and the middle of them all at rest, where their path starts.
    pub fn path(&self, parts: &[Part]) -> Option<(Motion, DVec2)> {
        let of_lines = self.segments(&Part::line_ids(parts)).map(|segment| segment.motion);
        let motion = of_lines.chain(parts.iter().map(|&part| self.map.motion_of_object(part))).flatten().next()?;
        box_around(self.points(parts)).map(|(min, max)| (motion, min.midpoint(max)))
    }

    /// The place of the nearest foothold within `reach`.
    pub fn segment_near(&self, point: DVec2, reach: f64) -> Option<usize> {
        let gaps = self
            .lines
            .segments
            .iter()
            .map(|segment| distance_to_segment(point, segment.from.vector(), segment.to.vector()))
            .enumerate();
        gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The place of the floor whose rock `point` is in: just under it, or anywhere inside a closed line.
    fn floor_over(&self, point: DVec2) -> Option<usize> {
        let depths = self
            .lines
            .segments
            .iter()
            .enumerate()
            .filter_map(|(index, floor)| Some((index, point.y - floor.height_at(point.x)?)));
        let (index, depth) = depths.filter(|(_, depth)| *depth >= 0.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_ceiling_under = |it: &MapFoothold| {
            MapFoothold { from: it.to, to: it.from, ..*it }.height_at(point.x).is_some_and(|y| y >= point.y)
        };
        (depth <= ROCK_DEPTH || self.segments(&[self.lines.segments[index].id]).any(is_ceiling_under)).then_some(index)
    }

    /// What moves can be picked where it is drawn, as well as where it rests.
    fn passing(&self, point: DVec2, reach: f64) -> Option<Part> {
        let at_rest = |motion: Option<Motion>| Some(point - motion?.offset(self.clock_ms));
        let is_on = |segment: &MapFoothold| {
            let depth = at_rest(segment.motion).and_then(|point| Some(point.y - segment.height_at(point.x)?));
            depth.is_some_and(|depth| (-reach..=ROCK_DEPTH).contains(&depth))
        };
        let is_in = |&part: &Part| {
            at_rest(self.map.motion_of_object(part)).is_some_and(|point| is_inside(point, self.bounds(part)))
        };
        self.objects()
            .find(is_in)
            .or_else(|| self.lines.segments.iter().position(is_on).map(|index| self.line_at(index)))
    }

    /// Small objects come before the large ones that they stand among.
    pub fn pick(&self, point: DVec2, reach: f64) -> Option<Part> {
        let all = |picking: Picking| {
            let parts = self.objects().filter(move |&part| self.picking(part) == Some(picking));
            parts.map(|part| (part, self.bounds(part)))
        };
        let smallest = |picking: Picking| {
            let size = |(min, max): (DVec2, DVec2)| (max - min).element_product() + point.distance(min.midpoint(max));
            let hit = all(picking).filter(|(_, bounds)| is_inside(point, *bounds));
            hit.min_by_key(|(_, bounds)| size(*bounds) as u64).map(|(part, _)| part)
        };
        let is_on_edge = |(_, (min, max)): &(Part, (DVec2, DVec2))| {
            is_inside(point, (*min - reach, *max + reach)) && !is_inside(point, (*min + reach, *max - reach))
        };
        (self.segment_near(point, reach / 2.0).map(|index| self.line_at(index)))
            .or_else(|| smallest(Picking::First))
            .or_else(|| {
                self.segment_near(point, reach).or_else(|| self.floor_over(point)).map(|index| self.line_at(index))
            })
            .or_else(|| self.passing(point, reach))
            .or_else(|| smallest(Picking::Last))
            .or_else(|| all(Picking::ByItsEdge).find(is_on_edge).map(|(part, _)| part))
    }

    /// The parts that lie wholly in a rectangle.
    pub fn within(&self, area: (DVec2, DVec2)) -> Vec<Part> {
        let is_out =
            |segment: &MapFoothold| !is_inside(segment.from.vector(), area) || !is_inside(segment.to.vector(), area);
        let outside: HashSet<usize> = self
            .lines
            .segments
            .iter()
            .zip(&self.numbers)
            .filter(|(segment, _)| is_out(segment))
            .map(|(_, number)| *number)
            .collect();
        let lines = (0..self.numbers.len())
            .filter(|index| self.numbers[*index] == *index && !outside.contains(index))
            .map(|index| self.line_at(index));
        let objects = self.objects().filter(|&part| {
            self.map
                .feet(part)
                .map_or_else(|| self.map.grips(part), |feet| vec![feet])
                .into_iter()
                .all(|point| is_inside(point, area))
        });
        lines.chain(objects).collect()
    }

    /// The ends of footholds in `area`, less those of the lines that have these ids.
    pub fn snap_targets(&self, area: (DVec2, DVec2), except: &[u32]) -> Vec<DVec2> {
        let skipped = self.places(except);
        let others = self.lines.segments.iter().enumerate().filter(|(index, _)| skipped.binary_search(index).is_err());
        others
            .flat_map(|(_, segment)| [segment.from.vector(), segment.to.vector()])
            .filter(|point| is_inside(*point, area))
            .collect()
    }
}
