//! The map's clock, and what a tick of it does to a body: what moves carries it, pushes it or crushes it.
//!
//! The rest of the tick then sees a world that stands still.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::geometry::{EPSILON, Geometry, Slot};
use super::grid::{Grid, ItemShape};
use super::scenery::Scenery;
use super::sweep::{Sweep, SweepHit};
use super::traffic::Traffic;
use super::{Body, BodyEvent, Foothold, Motion, MovementTuning, Stance, swept};

/// A body that is still not clear after this many pushes is being crushed.
const MAX_PUSHES: usize = 6;
/// A wedge that would squirt a body out this many times faster than it closes crushes it instead.
const SHARPEST_WEDGE: f64 = 8.0;

/// The time that each [`Motion`] and [`Blink`](super::Blink) follows.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Default)]
#[non_exhaustive]
pub struct MapClock {
    /// Since the map was entered.
    pub ms: f64,
    /// What a tick adds. If you change the bodies' [`MovementTuning::tick_ms`] yourself, change this with it.
    pub tick_ms: f64,
}

impl Default for MapClock {
    fn default() -> Self {
        Self { ms: 0.0, tick_ms: MovementTuning::default().tick_ms }
    }
}

pub(super) fn keep_time(mut clock: ResMut<MapClock>) {
    clock.ms += clock.tick_ms;
}

/// Sets the clock, under everyone's feet.
pub(crate) fn set_clock(world: &mut World, ms: f64) {
    world.resource_mut::<MapClock>().ms = ms;
    world.query::<&mut Body>().iter_mut(world).for_each(|mut body| body.clock_ms = ms);
}

/// The footholds and ladders that have a motion.
#[derive(Debug)]
pub(crate) struct Movers {
    /// Each one's slot if it is a foothold, and its box as it rests.
    pub(super) all: Vec<(Option<Slot>, (DVec2, DVec2), Motion)>,
    /// All that they ever cover.
    paths: Grid,
    /// The other footholds.
    pub(super) fixed: Grid,
    /// Every foothold that moves is a level floor, so that a rising body passes through them all.
    pub(super) are_level_floors: bool,
}

impl Movers {
    pub(super) fn new(scenery: &Scenery) -> Option<Self> {
        let footholds = (0..)
            .zip(&scenery.footholds)
            .filter(|(_, it)| it.presence.is_there())
            .map(|(slot, it)| (Some(slot), it.ends(), it.motion));
        let ladders = scenery.ladders.iter().filter(|it| it.presence.is_there()).map(|it| (None, it.ends(), it.motion));
        let moving =
            footholds.chain(ladders).filter_map(|(slot, (a, b), motion)| Some((slot, (a.min(b), a.max(b)), motion?)));
        let all = Vec::from_iter(moving);
        (!all.is_empty()).then(|| Self {
            paths: Grid::new(ItemShape::Box, all.iter().map(|&(_, corners, motion)| swept(corners, Some(motion)))),
            fixed: Grid::of_some(scenery.footholds.iter().map(Foothold::cover), |slot| {
                let foothold = &scenery.footholds[slot as usize];
                foothold.motion.is_none() && foothold.presence.is_there()
            }),
            are_level_floors: scenery
                .footholds
                .iter()
                .all(|it| it.motion.is_none() || (it.is_floor() && it.from.y == it.to.y)),
            all,
        })
    }
}

impl Geometry {
    /// False where no foothold or ladder ever moves through `point`, and true where one may.
    #[inline(always)]
    pub fn is_passed_by_movers(&self, point: DVec2) -> bool {
        self.movers.as_ref().is_some_and(|movers| !movers.paths.is_clear(point, point))
    }

    /// Whether all that may touch a small box are footholds that are elsewhere on their paths.
    #[inline(never)]
    pub(super) fn is_clear_between_movers(&self, min: DVec2, max: DVec2, clock_ms: f64) -> bool {
        self.grid.is_clear_but_for(min, max, |slot| {
            let listed = self.foothold(slot);
            listed.motion.is_some() && is_apart(&listed.at(clock_ms), min, max)
        })
    }
}

/// With a pixel to spare for rounding.
#[inline(always)]
fn is_apart(foothold: &Foothold, min: DVec2, max: DVec2) -> bool {
    let (from, to) = foothold.ends();
    (from.min(to).cmpgt(max + 1.0) | from.max(to).cmplt(min - 1.0)).any()
}

impl Body {
    #[inline(always)]
    pub(crate) fn pass_time(&mut self, geometry: &Geometry, tuning: &MovementTuning) {
        self.pass_time_in(None, geometry, tuning);
    }

    #[inline(always)]
    pub(super) fn pass_time_in(&mut self, traffic: Option<&Traffic>, geometry: &Geometry, tuning: &MovementTuning) {
        let before_ms = self.clock_ms;
        self.clock_ms += tuning.tick_ms;
        let is_near = |traffic: &Traffic| !traffic.is_clear_at(self.position, self.clock_ms);
        if traffic.map_or_else(|| geometry.is_passed_by_movers(self.position), is_near) {
            Passage { start: self.position, before_ms, geometry, traffic, tuning }.apply(self);
        }
    }

    /// Where it would be if what it rides were at rest.
    pub(crate) fn position_at_rest(&self, geometry: &Geometry) -> DVec2 {
        self.position - self.ride(geometry).map_or(DVec2::ZERO, |motion| motion.offset(self.clock_ms))
    }

    /// How the floor or ladder that holds it moves.
    pub(crate) fn ride(&self, geometry: &Geometry) -> Option<Motion> {
        match self.stance {
            Stance::Grounded => geometry.foothold(self.slot).motion,
            Stance::Ladder => geometry.scenery.ladders[self.slot as usize].motion,
            Stance::Airborne => None,
        }
    }
}

/// One tick of the clock, for one body.
struct Passage<'a> {
    start: DVec2,
    before_ms: f64,
    geometry: &'a Geometry,
    traffic: Option<&'a Traffic>,
    tuning: &'a MovementTuning,
}

impl Passage<'_> {
    #[inline(never)]
    fn apply(&self, body: &mut Body) {
        if body.ride(self.geometry).is_none() && self.is_left_alone(body) {
            return;
        }
        self.carry(body);
        for _ in 0..MAX_PUSHES {
            match self.first_crossed(body) {
                None => return,
                Some(hit) if hit.is_floor => self.lift(body, hit.slot),
                Some(hit) => self.push(body, hit.slot),
            }
        }
        // There is nowhere left to put it but inside a wall or under a floor.
        body.respawn(self.geometry, self.tuning);
        body.record(BodyEvent::Respawn);
    }

    /// Most bodies in a mover's path are more than a tick away from it.
    fn is_left_alone(&self, body: &Body) -> bool {
        if let Some(mut near) = self.traffic.and_then(|it| it.footholds_near(self.start, self.start, body.clock_ms)) {
            return near.next().is_none();
        }
        self.geometry.grid.is_clear_but_for(self.start, self.start, |slot| {
            let listed = self.geometry.foothold(slot);
            listed.motion.is_none_or(|motion| {
                let reach = motion.farthest_in(self.tuning.tick_ms);
                is_apart(&listed.at(body.clock_ms), self.start - reach, self.start + reach)
            })
        })
    }

    /// How far something has moved in this tick.
    fn step(&self, motion: Option<Motion>, body: &Body) -> DVec2 {
        motion.map_or(DVec2::ZERO, |motion| motion.offset(body.clock_ms) - motion.offset(self.before_ms))
    }

    fn carry(&self, body: &mut Body) {
        let Some(motion) = body.ride(self.geometry) else { return };
        let to = self.start + self.step(Some(motion), body);
        if body.stance == Stance::Grounded {
            body.stand(body.slot, to.x, self.geometry);
        } else {
            let ladder = body.sees(self.geometry).ladder(body.slot);
            body.position = DVec2::new(ladder.x, to.y.min(ladder.bottom).max(ladder.top));
        }
    }

    /// The first foothold that the body has gone through, or that has gone through the body.
    fn first_crossed(&self, body: &Body) -> Option<SweepHit> {
        let (now, end) = (body.sees(self.geometry), body.position);
        let sweep = Sweep::new(body, self.geometry, self.tuning);
        let is_walking = body.stance == Stance::Grounded;
        let mut first: Option<SweepHit> = None;
        self.geometry.near((self.start.min(end), self.start.max(end)), body.clock_ms, self.traffic, |slot| {
            let listed = self.geometry.foothold(slot);
            if (listed.motion.is_none() && end == self.start) || (is_walking && slot == body.slot) {
                return;
            }
            // Seen from the foothold, it is only the body that moves.
            let start = self.start + self.step(listed.motion, body);
            let is_behind = |hit: &SweepHit| match hit.is_floor {
                true => now.floor_along(slot, end.x).is_some_and(|it| now.foothold(it).y_at(end.x) < end.y - EPSILON),
                // Feet are all that a body has, so a level ceiling that comes down to them leaves it no room.
                false if is_walking && listed.from.y == listed.to.y => true,
                // A walker passes over what goes no higher than its floor.
                false if is_walking && !sweep.reaches_above(listed, start.y.max(end.y)) => false,
                false => now.foothold(slot).side(end) > EPSILON * self.geometry.info(slot).length,
            };
            if let Some(hit) = sweep.test(slot, start, end - start).filter(is_behind)
                && first.is_none_or(|first| hit.beats(&first))
            {
                first = Some(hit);
            }
        });
        first
    }

    fn lift(&self, body: &mut Body, floor: Slot) {
        let (now, x) = (body.sees(self.geometry), body.position.x);
        let floor = now.floor_along(floor, x).unwrap_or(floor);
        if body.stance == Stance::Ladder {
            let y = now.foothold(floor).point_at(x).y;
            // Whoever is on the way up keeps hold, or no ladder could be climbed from a rising floor.
            if body.keys.up() && y >= now.ladder(body.slot).top {
                body.position.y = y;
            } else {
                body.launch(DVec2::ZERO);
                body.stand(floor, x, self.geometry);
            }
        } else if body.stance == Stance::Grounded {
            body.stand(floor, x, self.geometry);
        } else {
            // It lands later in this tick, unless it is rising too.
            body.position = now.foothold(floor).point_at(x);
            body.apex = body.position.y;
        }
    }

    fn push(&self, body: &mut Body, wall: Slot) {
        let now = body.sees(self.geometry);
        let (along, info) = (now.foothold(wall), self.geometry.info(wall));
        let depth = along.side(body.position) / info.length;
        if body.stance != Stance::Grounded {
            if body.stance == Stance::Ladder {
                body.launch(DVec2::ZERO);
            }
            body.position -= info.unit.perp() * depth;
            body.apex = body.position.y;
            return;
        }
        // On a floor, it can only give way along that floor.
        let heading = self.geometry.info(body.slot).unit;
        let closing = info.unit.perp().dot(heading);
        if closing.abs() * SHARPEST_WEDGE >= 1.0 {
            let to = body.position - heading * (depth / closing);
            match now.floor_along(body.slot, to.x) {
                Some(floor) => body.stand(floor, to.x, self.geometry),
                None => {
                    body.position = to;
                    body.launch(DVec2::ZERO);
                }
            }
        }
    }
}
