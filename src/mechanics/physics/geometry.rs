//! Scenery prepared for the rules: links resolved, extents measured and footholds indexed.

use std::sync::OnceLock;

use bevy::math::DVec2;

use super::grid::{Grid, ItemShape};
use super::movers::Movers;
use super::outline::Outline;
use super::scenery::Scenery;
use super::speed::{fast_max, fast_min};
use super::trigger::Triggers;
use super::walls::{BoxTops, UngroupedWalls};
use super::{Environment, Foothold, Hazard, Ladder, MovementTuning};

/// Places this near each other differ only by rounding.
pub(crate) const EPSILON: f64 = 1e-7;
/// Linked ends this near each other meet.
const JOINT_GAP: f64 = 1e-6;

/// An index into a [`Geometry`]'s footholds, or its ladders. Footholds are sorted by id, so the lower
/// slot wins a tie.
pub(crate) type Slot = u32;

/// What walking past one end of a floor does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FloorEnd {
    Floor(Slot),
    Wall,
    Edge,
}

/// What is worked out once for each foothold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FootholdInfo {
    pub unit: DVec2,
    pub length: f64,
    past_from: FloorEnd,
    past_to: FloorEnd,
}

impl FootholdInfo {
    /// What lies past `to` when going `forward`, and otherwise past `from`.
    pub fn end(&self, forward: bool) -> FloorEnd {
        if forward { self.past_to } else { self.past_from }
    }
}

/// What the limits around the map are measured from. One that does not hold is infinitely far.
#[derive(Clone, Copy, Debug)]
struct Extent {
    /// The least and greatest x of the footholds.
    footholds: (f64, f64),
    /// The left and right view bounds.
    view: (f64, f64),
    top: f64,
    bottom: f64,
}

#[derive(Debug)]
pub(crate) struct Geometry {
    pub scenery: Scenery,
    info: Vec<FootholdInfo>,
    /// Its items are the slots of the footholds.
    pub grid: Grid,
    pub(super) walls: Option<UngroupedWalls>,
    /// Boxed, since the compiler reads a struct again for each body if any of it can change behind a `&`.
    pub(super) outlines: Box<OnceLock<Vec<Outline>>>,
    pools: Grid,
    /// This and the next two are None in a map that has none.
    pub movers: Option<Movers>,
    pub hazards: Option<Grid>,
    pub(super) checkpoints: Option<Grid>,
    /// The farthest that a ladder goes sideways.
    pub(super) ladder_travel: f64,
    /// The box around the footholds, wherever they move.
    pub min: DVec2,
    pub max: DVec2,
    extent: Extent,
    /// The y of the highest foothold, ladder or portal.
    pub highest: f64,
    pub lowest_group: Option<u32>,
    pub triggers: Triggers,
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.scenery == other.scenery
    }
}

fn boxes(boxes: Vec<(DVec2, DVec2)>) -> Option<Grid> {
    (!boxes.is_empty()).then(|| Grid::coarse(ItemShape::Box, boxes))
}

impl Geometry {
    pub fn new(scenery: Scenery) -> Self {
        let scenery = scenery.canonical();
        let footholds = &scenery.footholds;
        let corners = || footholds.iter().flat_map(|foothold| <[DVec2; 2]>::from(foothold.cover().1));
        let min = corners().reduce(DVec2::min).unwrap_or(scenery.environment.spawn);
        let max = corners().reduce(DVec2::max).unwrap_or(scenery.environment.spawn);
        let triggers = Triggers::new(&scenery.portals, scenery.environment.spawn);
        let tops = scenery
            .ladders
            .iter()
            .map(|ladder| ladder.cover().0.y)
            .chain(triggers.all.iter().map(|trigger| trigger.at.y));
        let highest = tops.fold(min.y.min(scenery.environment.spawn.y), f64::min);
        let boundaries = scenery.boundaries;
        let endless = (f64::NEG_INFINITY, f64::INFINITY);
        let extent = Extent {
            footholds: if boundaries.sides { (min.x, max.x) } else { endless },
            view: scenery.environment.view.filter(|(left, right)| boundaries.sides && left < right).unwrap_or(endless),
            top: if boundaries.ceiling { highest } else { f64::NEG_INFINITY },
            bottom: if boundaries.respawn { max.y } else { f64::INFINITY },
        };
        // A host may make a pool endless.
        let on_grid = |corner: DVec2| corner.max(DVec2::splat(-1e12)).min(DVec2::splat(1e12));
        let moving_ladders = || scenery.ladders.iter().filter(|ladder| ladder.motion.is_some());
        let mut geometry = Self {
            movers: Movers::new(&scenery),
            hazards: boxes(scenery.hazards.iter().map(Hazard::cover).collect()),
            checkpoints: boxes(scenery.checkpoints.iter().map(|it| (it.position, it.position)).collect()),
            ladder_travel: moving_ladders().map(Ladder::cover).map(|(min, max)| max.x - min.x).fold(0.0, f64::max),
            info: Vec::new(),
            grid: Grid::of_some(footholds.iter().map(Foothold::cover), |slot| {
                footholds[slot as usize].presence.is_there()
            }),
            walls: UngroupedWalls::new(footholds),
            outlines: Box::default(),
            pools: Grid::new(
                ItemShape::Box,
                scenery.environment.water.iter().map(|&(min, max)| (on_grid(min), on_grid(max))),
            ),
            min,
            max,
            extent,
            highest,
            lowest_group: footholds.iter().filter_map(|foothold| foothold.group).min(),

            triggers,
            scenery,
        };
        let box_tops = BoxTops::new(&geometry);
        geometry.info = geometry.footholds().iter().map(|foothold| geometry.describe(foothold, &box_tops)).collect();
        geometry
    }

    /// The same geometry, searched by looking at every foothold.
    pub fn with_plain_scan(mut self) -> Self {
        self.grid = Grid::single_cell(self.footholds().iter().map(Foothold::cover));
        self
    }

    fn describe(&self, foothold: &Foothold, box_tops: &BoxTops) -> FootholdInfo {
        let along = foothold.to - foothold.from;
        let goes_on = |other: &Foothold, forward: bool| {
            if forward { other.to.x > foothold.to.x } else { other.from.x < foothold.from.x }
        };
        let end = |forward: bool| match self.linked(foothold, forward) {
            // Each floor must reach beyond the last, so that no walk can go in a circle.
            Some(slot) if self.foothold(slot).is_floor() && goes_on(self.foothold(slot), forward) => {
                FloorEnd::Floor(slot)
            }
            Some(slot) if foothold.side(self.foothold(slot).middle()) < 0.0 => FloorEnd::Wall,
            _ => box_tops
                .past(foothold, forward)
                .filter(|&top| self.foothold(top).motion == foothold.motion)
                .map_or(FloorEnd::Edge, FloorEnd::Floor),
        };
        FootholdInfo {
            unit: along.normalize_or_zero(),
            length: along.length(),
            past_from: end(false),
            past_to: end(true),
        }
    }

    /// The foothold that `next` (or `prev`) names, if its end meets. That settles duplicate ids too.
    pub fn linked(&self, foothold: &Foothold, forward: bool) -> Option<Slot> {
        let (id, joint) = if forward { (foothold.next?, foothold.to) } else { (foothold.prev?, foothold.from) };
        self.slots_with_id(id).find(|&slot| {
            let other = self.foothold(slot);
            joint.abs_diff_eq(if forward { other.from } else { other.to }, JOINT_GAP)
                && other.motion == foothold.motion
                && other.presence.is_there()
        })
    }

    /// Real maps repeat an id a few times at most; the cap keeps a damaged one from taking forever.
    pub fn slots_with_id(&self, id: u32) -> impl Iterator<Item = Slot> {
        let first = self.footholds().partition_point(|foothold| foothold.id < id);
        let same = self.footholds()[first..].iter().take(64).take_while(|foothold| foothold.id == id).count();
        first as Slot..(first + same) as Slot
    }

    pub fn footholds(&self) -> &[Foothold] {
        &self.scenery.footholds
    }

    /// Whether each slot holds the foothold of the same id in both.
    pub fn has_same_ids(&self, other: &Self) -> bool {
        self.footholds().iter().map(|it| it.id).eq(other.footholds().iter().map(|it| it.id))
    }

    pub fn floors(&self) -> impl Iterator<Item = (Slot, &Foothold)> {
        (0..).zip(self.footholds()).filter(|(_, foothold)| foothold.is_floor())
    }

    pub fn foothold(&self, slot: Slot) -> &Foothold {
        &self.scenery.footholds[slot as usize]
    }

    pub fn info(&self, slot: Slot) -> &FootholdInfo {
        &self.info[slot as usize]
    }

    /// The floor in `slot`, then those that walking from it in `direction` leads onto.
    pub fn floors_onward(&self, slot: Slot, direction: f64) -> impl Iterator<Item = Slot> {
        let next = move |&slot: &Slot| match self.info(slot).end(direction > 0.0) {
            FloorEnd::Floor(next) => Some(next),
            FloorEnd::Wall | FloorEnd::Edge => None,
        };
        std::iter::successors(Some(slot), next)
    }

    /// Whether anything in it can depend on the clock.
    pub fn is_timed(&self) -> bool {
        self.movers.is_some() || self.hazards.is_some()
    }

    pub fn environment(&self) -> &Environment {
        &self.scenery.environment
    }

    /// What [`Environment::is_water`] says, without looking at every pool.
    #[inline]
    pub fn is_water(&self, point: DVec2) -> bool {
        self.environment().has_water() && (self.environment().underwater || self.is_in_pool(point))
    }

    #[inline(never)]
    fn is_in_pool(&self, point: DVec2) -> bool {
        let mut found = false;
        self.pools_at(point, |_| found = true);
        found
    }

    /// Visits the place in the list of each pool that `point` is in.
    pub fn pools_at(&self, point: DVec2, mut visit: impl FnMut(usize)) {
        self.pools.near(point, point, |index| {
            let (min, max) = self.environment().water[index as usize];
            if point.cmpge(min).all() && point.cmple(max).all() {
                visit(index as usize);
            }
        });
    }

    /// The least and greatest x that a body may move to.
    #[inline]
    pub fn sides(&self, tuning: &MovementTuning) -> (f64, f64) {
        let Extent { footholds, view, .. } = self.extent;
        let left = fast_max(footholds.0 + tuning.side_margin, view.0 + tuning.view_margin);
        let right = fast_min(footholds.1 - tuning.side_margin, view.1 - tuning.view_margin);
        if left < right { (left, right) } else { footholds }
    }

    /// The least y that a body may rise to.
    #[inline]
    pub fn ceiling(&self, tuning: &MovementTuning) -> f64 {
        self.extent.top - tuning.top_margin
    }

    /// A body below this y has fallen out of the map.
    #[inline]
    pub fn fall_limit(&self, tuning: &MovementTuning) -> f64 {
        self.extent.bottom + tuning.fall_margin
    }

    /// How much of a sideways move from `x` the map's sides allow. A body that was put outside
    /// them can come in, but is not pulled.
    #[inline]
    pub fn allowed_dx(&self, x: f64, dx: f64, tuning: &MovementTuning) -> f64 {
        let (left, right) = self.sides(tuning);
        if (left..=right).contains(&(x + dx)) { dx } else { dx.max((left - x).min(0.0)).min((right - x).max(0.0)) }
    }
}
