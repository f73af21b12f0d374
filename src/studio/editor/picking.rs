//! Where each part of a map is, for finding what is under the pointer.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::math::DVec2;

use super::pictures::is_background;
use crate::map::edit::{Lines, Part};
use crate::map::{Map, MapFoothold, Motion, PortalKind};
use crate::studio::pointer::distance_to_segment;
use crate::view::ArtBounds;

/// A click this far under a floor is on the rock that is drawn there.
const ROCK_DEPTH: f64 = 34.0;

/// A map, with its lines worked out.
pub(super) struct Outline {
    pub map: Arc<Map>,
    pub lines: Lines,
    pub art: ArtBounds,
    /// The instant being drawn.
    pub clock_ms: f64,
    /// For each foothold, the place of the first one of its line.
    numbers: Vec<usize>,
}

pub(super) fn box_around(points: impl IntoIterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    points.into_iter().map(|point| (point, point)).reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
}

pub(super) fn is_inside(point: DVec2, (min, max): (DVec2, DVec2)) -> bool {
    point.cmpge(min).all() && point.cmple(max).all()
}

impl Outline {
    pub fn new(map: Arc<Map>) -> Self {
        let lines = map.lines();
        Self { numbers: lines.line_numbers(), lines, map, art: ArtBounds::default(), clock_ms: 0.0 }
    }

    pub fn parts(&self) -> Vec<Part> {
        let firsts = (0..self.numbers.len()).filter(|&index| self.numbers[index] == index);
        firsts.map(|index| self.line_at(index)).chain(self.map.things()).collect()
    }

    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Line(id) => self.lines.segments.iter().any(|segment| segment.id == id),
            Part::Ladder(index) => index < self.map.ladders.len(),
            Part::Water(index) => index < self.map.water.len(),
            Part::Hazard(index) => index < self.map.hazards.len(),
            Part::View => self.map.view.corners().is_some(),
            _ => self.map.feet(part).is_some(),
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
        let things = parts.iter().filter(|part| !matches!(part, Part::Line(_)));
        let of_things =
            things.flat_map(|&part| self.map.feet(part).map_or_else(|| self.map.grips(part), |feet| vec![feet]));
        self.lines.points(&self.places(&Part::line_ids(parts))).into_iter().chain(of_things).collect()
    }

    /// About the room that a part other than a line takes on screen.
    pub fn bounds(&self, part: Part) -> (DVec2, DVec2) {
        let size = match part {
            Part::Portal(index) if self.map.portals[index].kind == PortalKind::Spring => DVec2::new(48.0, 36.0),
            Part::Portal(_) | Part::Goal | Part::Checkpoint(_) => DVec2::new(44.0, 90.0),
            Part::Spawn(_) => DVec2::new(30.0, 60.0),
            _ => DVec2::splat(46.0),
        };
        let drawn = match part {
            Part::Decor(index) => self.art.decor.get(&self.map.decor[index].kind),
            Part::Picture(index) => self.art.pictures.get(&index),
            _ => None,
        };
        match self.map.feet(part) {
            Some(feet) if let Some((min, max)) = drawn => (feet + *min, feet + *max),
            Some(feet) => (feet - size * DVec2::new(0.5, 1.0), feet + DVec2::X * size / 2.0),
            None => {
                let (min, max) = box_around(self.map.grips(part)).unwrap_or_default();
                let width = DVec2::X
                    * if let Part::Ladder(index) = part {
                        if self.map.ladders[index].rope { 8.0 } else { 20.0 }
                    } else {
                        0.0
                    };
                (min - width, max + width)
            }
        }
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
            at_rest(self.map.motion_of_thing(part)).is_some_and(|point| is_inside(point, self.bounds(part)))
        };
        self.map
            .things()
            .find(is_in)
            .or_else(|| self.lines.segments.iter().position(is_on).map(|index| self.line_at(index)))
    }

    /// Small things come before the large ones that they stand among.
    pub fn pick(&self, point: DVec2, reach: f64) -> Option<Part> {
        let thing = |is_wanted: fn(&Part) -> bool| {
            let hit = self
                .map
                .things()
                .filter(is_wanted)
                .filter(|part| !matches!(*part, Part::Picture(index) if is_background(&self.map.pictures[index])))
                .map(|part| (part, self.bounds(part)))
                .filter(|(_, bounds)| is_inside(point, *bounds));
            hit.min_by_key(|(_, (min, max))| {
                ((*max - *min).element_product() + point.distance(min.midpoint(*max))) as u64
            })
            .map(|(part, _)| part)
        };
        let is_on_view = self.map.view.corners().is_some_and(|(min, max)| {
            is_inside(point, (min - reach, max + reach)) && !is_inside(point, (min + reach, max - reach))
        });
        (self.segment_near(point, reach / 2.0).map(|index| self.line_at(index)))
            .or_else(|| thing(|part| !matches!(part, Part::Decor(_) | Part::Picture(_) | Part::Water(_) | Part::View)))
            .or_else(|| {
                self.segment_near(point, reach).or_else(|| self.floor_over(point)).map(|index| self.line_at(index))
            })
            .or_else(|| self.passing(point, reach))
            .or_else(|| thing(|part| matches!(part, Part::Decor(_) | Part::Picture(_) | Part::Water(_))))
            .or(is_on_view.then_some(Part::View))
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
        let things = self.map.things().filter(|&part| {
            self.map
                .feet(part)
                .map_or_else(|| self.map.grips(part), |feet| vec![feet])
                .into_iter()
                .all(|point| is_inside(point, area))
        });
        lines.chain(things).collect()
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
