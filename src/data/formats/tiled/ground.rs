//! Merges shapes that touch, so that a floor has no seams and a ladder no joins.

use std::collections::{BTreeMap, HashMap};

use bevy::math::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;

use super::shape::Shape;
use crate::data::map::{Map, MapLadder, Pool, Run, Spawn};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::number::Point;

/// The corners of all shapes before they are merged. Level rectangles of tiles are cheap, and do not count.
const MAX_POINTS: usize = 1_000_000;
/// Outlines are merged in whole numbers of this many to a pixel.
const UNITS: f64 = 1000.0;

/// What a run's footholds are like. Only shapes that are alike merge.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub force: f64,
    pub no_drop: bool,
    pub group: Option<u32>,
}

type SurfaceKey = (u64, bool, Option<u32>);

impl Surface {
    pub fn run(self, points: Vec<Point>, closed: bool) -> Run {
        Run { points, closed, group: self.group, force: self.force, no_drop: self.no_drop, ..Run::default() }
    }
}

fn surface_key(run: &Run) -> SurfaceKey {
    (run.force.to_bits(), run.no_drop, run.group)
}

#[derive(Default)]
struct Solids {
    rectangles: Vec<(DVec2, DVec2)>,
    outlines: Vec<Vec<IntPoint>>,
    /// The place among the map's runs of each that was drawn as an object, with its corners.
    objects: Vec<(usize, Vec<IntPoint>)>,
}

#[derive(Default)]
pub(super) struct Ground {
    solids: BTreeMap<SurfaceKey, Solids>,
    lines: Vec<Run>,
    /// The line that ends at each point.
    line_ends: HashMap<(SurfaceKey, IntPoint), usize>,
    water: Vec<(DVec2, DVec2)>,
    pub ladders: Vec<MapLadder>,
    points: usize,
}

/// With y down, a solid shape is drawn clockwise, which makes this positive.
pub(super) fn signed_area(points: &[Point]) -> f64 {
    edges(points).map(|(from, to)| from.vector().perp_dot(to.vector())).sum()
}

pub(super) fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

fn whole(Point(x, y): Point) -> IntPoint {
    IntPoint::new((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

fn as_rectangle(points: &[Point]) -> Option<(DVec2, DVec2)> {
    let [a, _, c, _] = points else { return None };
    edges(points)
        .all(|(from, to)| (from.0 == to.0) != (from.1 == to.1))
        .then(|| (a.vector().min(c.vector()), a.vector().max(c.vector())))
}

impl Ground {
    pub fn count(&mut self, shape: &Shape, points: &[Point]) -> Result<()> {
        let is_cheap = shape.is_of_tile
            && shape.properties.len() < 2
            && matches!(&*shape.class, "solid" | "water")
            && as_rectangle(points).is_some();
        self.points += if is_cheap { 0 } else { points.len() };
        if self.points > MAX_POINTS {
            return Err(Error::new(format!("the map's shapes are past the limit of {MAX_POINTS} corners")));
        }
        Ok(())
    }

    /// `place` is the run's among the map's, if it is there too.
    pub fn add_solid(&mut self, run: Run, place: Option<usize>) {
        let solids = self.solids.entry(surface_key(&run)).or_default();
        let outline: Vec<IntPoint> = run.points.iter().copied().map(whole).collect();
        if let Some(place) = place {
            solids.objects.push((place, corners(&outline)));
        }
        match as_rectangle(&run.points) {
            Some(rectangle) => add_rectangle(&mut solids.rectangles, rectangle),
            None => solids.outlines.push(outline),
        }
    }

    pub fn add_water(&mut self, min: DVec2, max: DVec2) {
        add_rectangle(&mut self.water, (min, max));
    }

    /// Adds the sides of an outline that face up, to be stood on and jumped through.
    pub fn add_tops(&mut self, outline: &Run) {
        let mut tops: Vec<(Point, Point)> = edges(&outline.points).filter(|(from, to)| from.0 < to.0).collect();
        tops.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for (from, to) in tops {
            self.add_line(Run { points: vec![from, to], closed: false, ids: Vec::new(), ..*outline });
        }
    }

    /// A line goes on from one that ends where it starts.
    fn add_line(&mut self, line: Run) {
        let key = |point: Point| (surface_key(&line), whole(point));
        let end = key(line.points[line.points.len() - 1]);
        let place = self.line_ends.remove(&key(line.points[0])).unwrap_or(self.lines.len());
        self.line_ends.insert(end, place);
        let Some(Run { points, .. }) = self.lines.get_mut(place) else { return self.lines.push(line) };
        for &point in &line.points[1..] {
            if let [.., a, b] = points[..]
                && is_straight(whole(a), whole(b), whole(point))
            {
                points.pop();
            }
            points.push(point);
        }
    }

    pub fn finish(mut self, map: &mut Map, has_drawn_floors: bool) {
        let mut merged_away = vec![false; map.runs.len()];
        for ((force, no_drop, group), solids) in self.solids {
            let rectangles = merged(solids.rectangles).into_iter().map(|(min, max)| {
                [Point(min.x, min.y), Point(max.x, min.y), Point(max.x, max.y), Point(min.x, max.y)].map(whole).to_vec()
            });
            let all: Vec<Vec<IntPoint>> = rectangles.chain(solids.outlines).collect();
            let outlines = all.simplify(FillRule::NonZero, Default::default()).into_iter().flatten();
            let mut outlines: BTreeMap<Vec<IntPoint>, Vec<IntPoint>> =
                outlines.map(|outline| (corners(&outline), outline)).collect();
            // An object that touches nothing stays as it was drawn, and so keeps its footholds' ids.
            for (place, corners) in solids.objects {
                merged_away[place] = corners.len() > 2 && outlines.remove(&corners).is_none();
            }
            let surface = Surface { force: f64::from_bits(force), no_drop, group };
            map.runs.extend(outlines.into_values().map(|outline| surface.run(from_top_left(outline), true)));
        }
        let mut is_gone = merged_away.into_iter();
        map.runs.retain(|_| is_gone.next() != Some(true));
        map.runs.extend(self.lines);
        map.water.extend(
            merged(self.water)
                .into_iter()
                .map(|(min, max)| Pool { from: Point(min.x, min.y), to: Point(max.x, max.y) }),
        );
        self.ladders.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.top.total_cmp(&b.top)));
        self.ladders.dedup_by(|next, ladder| {
            let joins = (next.x, next.rope) == (ladder.x, ladder.rope) && next.top <= ladder.bottom;
            if joins {
                ladder.bottom = ladder.bottom.max(next.bottom);
            }
            joins
        });
        map.ladders.extend(self.ladders);
        if map.spawns.is_empty() && !has_drawn_floors {
            map.spawns.extend(likely_spawn(&map.runs).map(Spawn));
        }
    }
}

/// A tile widens the rectangle before it where it can, so that a large map takes little memory.
fn add_rectangle(rectangles: &mut Vec<(DVec2, DVec2)>, new: (DVec2, DVec2)) {
    if !rectangles.last_mut().is_some_and(|last| extend(last, new, 0)) {
        rectangles.push(new);
    }
}

/// Grows `rectangle` over `next`, if that goes on from it along `axis`.
fn extend(rectangle: &mut (DVec2, DVec2), next: (DVec2, DVec2), axis: usize) -> bool {
    let across = 1 - axis;
    let goes_on = (rectangle.0[across], rectangle.1[across]) == (next.0[across], next.1[across])
        && (rectangle.0[axis]..=rectangle.1[axis]).contains(&next.0[axis]);
    if goes_on {
        rectangle.1 = rectangle.1.max(next.1);
    }
    goes_on
}

/// Joins rectangles into rows, and then rows into blocks.
fn merged(mut rectangles: Vec<(DVec2, DVec2)>) -> Vec<(DVec2, DVec2)> {
    for (axis, across) in [(0, 1), (1, 0)] {
        rectangles.sort_by_key(|(min, max)| [min[across], max[across], min[axis]].map(|edge| (edge * UNITS) as i64));
        rectangles.dedup_by(|next, rectangle| extend(rectangle, *next, axis));
    }
    rectangles
}

fn is_straight(a: IntPoint, b: IntPoint, c: IntPoint) -> bool {
    let step =
        |from: IntPoint, to: IntPoint| (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let (first, second) = (step(a, b), step(b, c));
    first.0 * second.1 == first.1 * second.0
}

/// The points where an outline turns, sorted: the same however it was drawn.
fn corners(outline: &[IntPoint]) -> Vec<IntPoint> {
    let at = |index: usize| outline[index % outline.len()];
    let mut corners: Vec<IntPoint> = (0..outline.len())
        .filter(|&index| !is_straight(at(index), at(index + 1), at(index + 2)))
        .map(|index| at(index + 1))
        .collect();
    corners.sort_unstable();
    corners
}

fn from_top_left(mut outline: Vec<IntPoint>) -> Vec<Point> {
    let first = (0..outline.len()).min_by_key(|&index| outline[index]).unwrap_or(0);
    outline.rotate_left(first);
    outline.into_iter().map(|point| Point(f64::from(point.x) / UNITS, f64::from(point.y) / UNITS)).collect()
}

/// The middle of the widest floor. The top of the map comes last, since it may be the roof of a cave.
fn likely_spawn(runs: &[Run]) -> Option<Point> {
    let top = runs.iter().flat_map(|run| &run.points).map(|point| point.1).reduce(f64::min)?;
    let floors = runs
        .iter()
        .flat_map(|run| edges(&run.points).take(run.points.len() - usize::from(!run.closed)))
        .filter(|(from, to)| from.0 < to.0);
    let (from, to) = floors.max_by_key(|(from, to)| (from.1 > top, (to.0 - from.0) as i64))?;
    Some(Point(from.0.midpoint(to.0), from.1.midpoint(to.1)))
}
