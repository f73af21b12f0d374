//! Cuts a map into areas: stretches of floor and ladder that nothing divides, whatever flags are on.

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::Puzzle;
use crate::data::map::flags::Board;
use crate::data::map::{Goal, SwitchKind};
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Motion, Slot, Stance};

/// A longer floor is cut, so that few switches matter to any one stretch.
const LONGEST: f64 = 200.0;
const MAX_CUTS: f64 = 64.0;
/// A body that a wall has stopped is exactly on it, and belongs to the side that it came from.
const HAIR: f64 = 0.01;

/// After the stretches come things that can be come to: each portal, each cause, each box to hit, and the goal.
pub(crate) type Area = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AreaSet(Vec<u64>);

impl AreaSet {
    #[inline]
    pub fn has(&self, area: Area) -> bool {
        self.0.get(area as usize / 64).is_some_and(|word| word >> (area % 64) & 1 == 1)
    }

    /// Gives whether it is new.
    #[inline]
    pub fn add(&mut self, area: Area) -> bool {
        let is_new = !self.has(area);
        self.0.resize(self.0.len().max(area as usize / 64 + 1), 0);
        self.0[area as usize / 64] |= 1 << (area % 64);
        is_new
    }

    pub fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Area> {
        let words = (0..).step_by(64).zip(&self.0);
        words.flat_map(|(first, &word)| crate::data::map::flags::each(word.into()).map(move |bit| first + bit as Area))
    }
}

impl FromIterator<Area> for AreaSet {
    fn from_iter<I: IntoIterator<Item = Area>>(areas: I) -> Self {
        let mut set = Self::default();
        areas.into_iter().for_each(|area| _ = set.add(area));
        set
    }
}

struct Line {
    first: Area,
    /// In x along a floor, and in y along a ladder.
    cuts: Vec<f64>,
    /// Its motion waits for flags. It then has one area while it waits, and one while it runs.
    waits: bool,
}

pub(in crate::analysis::reach) struct AreaMap {
    /// Each foothold, and then each ladder.
    lines: Vec<Line>,
    ladders: usize,
    pub stretches: Area,
    causes: Area,
    /// Where each cause's boxes to hit begin.
    prey: Vec<Area>,
    pub goal: Area,
    place_of_goal: Option<Goal>,
}

impl AreaMap {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (geometry, mut lines, mut count) = (&*puzzle.geometry, Vec::new(), 0);
        let mut add = |motion: Option<Motion>, cuts: Option<Vec<f64>>| {
            let waits = motion.is_some_and(|it| !it.when.is_empty());
            let is_area = cuts.is_some();
            let mut cuts = cuts.filter(|_| motion.is_none()).unwrap_or_default();
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            let areas = if is_area { 1 + cuts.len() as Area + Area::from(waits) } else { 0 };
            lines.push(Line { first: count, cuts, waits });
            count += areas;
        };
        let across = |min: DVec2, max: DVec2| {
            let mut middles = Vec::new();
            geometry.hazards_passing(min - DVec2::Y * 50.0, max, |it| middles.push(it.min.midpoint(it.max)));
            let blocking = puzzle.wiring.causes.iter().filter(|it| it.is(SwitchKind::Key) || it.is(SwitchKind::Plate));
            let blocking = blocking.filter(move |it| it.reach().0.cmple(max).all() && it.reach().1.cmpge(min).all());
            middles.into_iter().chain(blocking.map(|it| it.at))
        };
        for floor in geometry.footholds() {
            let (min, max) = (floor.from.min(floor.to), floor.from.max(floor.to));
            let cuts = floor.is_floor().then(|| {
                let near = geometry.grid.within(min - 1.0, max + 1.0).into_iter().map(|slot| geometry.foothold(slot));
                let walls = near.filter(|it| !it.is_floor() && it.from.y != it.to.y);
                let feet = walls.map(|it| if it.from.y > it.to.y { it.from.x + HAIR } else { it.to.x - HAIR });
                let pieces = ((max.x - min.x) / LONGEST).ceil().min(MAX_CUTS);
                let even = (1..pieces as u32).map(|cut| min.x + (max.x - min.x) * f64::from(cut) / pieces);
                let all = feet.chain(even).chain(across(min, max).map(|at| at.x));
                all.filter(|x| min.x + 1.0 < *x && *x < max.x - 1.0).collect()
            });
            add(floor.motion, cuts);
        }
        for ladder in &geometry.scenery.ladders {
            let cuts = across(ladder.ends().0, ladder.ends().1).map(|at| at.y);
            add(ladder.motion, Some(cuts.filter(|y| ladder.top < *y && *y < ladder.bottom).collect()));
        }
        let causes = count + geometry.scenery.portals.len() as Area;
        let mut goal = causes + puzzle.wiring.causes.len() as Area;
        let prey = puzzle.prey.iter().map(|boxes| {
            goal += boxes.len() as Area;
            goal - boxes.len() as Area
        });
        let (prey, ladders) = (prey.collect(), geometry.footholds().len());
        Self { lines, ladders, stretches: count, causes, prey, goal, place_of_goal: puzzle.goal() }
    }

    pub fn count(&self) -> usize {
        self.goal as usize + 1
    }

    /// `line` is a foothold's slot, or a ladder's after them. `along` is an x on a floor, and a y on a ladder.
    #[inline]
    pub fn at(&self, line: usize, along: f64, motion: Option<Motion>) -> Area {
        let Line { first, cuts, waits } = &self.lines[line];
        let runs = *waits && motion.is_some_and(|motion| motion.by != DVec2::ZERO);
        first + Area::from(runs) + cuts.partition_point(|cut| *cut < along) as Area
    }

    /// None in the air.
    #[inline]
    pub fn under(&self, body: &Body, geometry: &Geometry) -> Option<Area> {
        match body.stance {
            Stance::Grounded => Some(self.at(body.slot as usize, body.position.x, body.ride(geometry))),
            Stance::Ladder => Some(self.at(self.ladders + body.slot as usize, body.position.y, body.ride(geometry))),
            Stance::Airborne => None,
        }
    }

    /// The portal that a body has just entered, and the goal if it is there.
    pub fn met_by(&self, body: &Body, geometry: &Geometry) -> SmallVec<[Area; 2]> {
        let portal = body.did(BodyEvent::Portal).then(|| geometry.triggers.index_of(body.trigger)).flatten();
        let goal = self.place_of_goal.filter(|goal| goal.is_reached_by(body)).map(|_| self.goal);
        portal.map(|index| self.portal(index)).into_iter().chain(goal).collect()
    }

    pub fn of_line(&self, line: usize) -> std::ops::Range<Area> {
        self.lines[line].first..self.lines.get(line + 1).map_or(self.stretches, |next| next.first)
    }

    /// None unless it is a stretch of floor.
    pub fn floor_of(&self, area: Area) -> Option<Slot> {
        let line = self.lines.partition_point(|line| line.first <= area).checked_sub(1)?;
        (area < self.stretches && line < self.ladders).then_some(line as Slot)
    }

    pub fn portal(&self, index: usize) -> Area {
        self.stretches + index as Area
    }

    pub fn cause(&self, cause: usize) -> Area {
        self.causes + cause as Area
    }

    pub fn prey(&self, cause: usize) -> std::ops::Range<Area> {
        self.prey[cause]..self.prey.get(cause + 1).copied().unwrap_or(self.goal)
    }

    /// All that there is to come to under `board`.
    pub(super) fn present(&self, puzzle: &Puzzle, board: &Board) -> AreaSet {
        // Without the rest of a geometry, since this is asked of every state.
        let (mut present, all) = (AreaSet::default(), &puzzle.geometry.scenery);
        let staged = (!puzzle.wiring.dependents.is_empty()).then(|| puzzle.wiring.scenery(board).canonical());
        let scenery = staged.as_ref().unwrap_or(all);
        let lines = scenery.footholds.iter().map(|it| (it.presence, it.motion));
        for (line, (presence, motion)) in
            lines.chain(scenery.ladders.iter().map(|it| (it.presence, it.motion))).enumerate()
        {
            let areas =
                self.of_line(line).filter(|&area| !self.lines[line].waits || area == self.at(line, 0.0, motion));
            areas.filter(|_| presence.is_there()).for_each(|area| _ = present.add(area));
        }
        let portals = scenery.portals.iter().enumerate().filter(|(_, it)| it.presence.is_there());
        portals.for_each(|(index, _)| _ = present.add(self.portal(index)));
        let is_open = |&(place, cause): &(usize, &crate::data::map::flags::Cause)| {
            cause.test.holds(board.on) && (cause.is(SwitchKind::Lever) || board.set >> place & 1 == 0)
        };
        for (place, cause) in puzzle.wiring.causes.iter().enumerate().filter(is_open) {
            let own = (!cause.is_assumed()).then(|| self.cause(place));
            own.into_iter().chain(self.prey(place)).for_each(|area| _ = present.add(area));
        }
        self.place_of_goal.into_iter().for_each(|_| _ = present.add(self.goal));
        present
    }
}
