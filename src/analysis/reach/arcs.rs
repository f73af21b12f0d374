//! Flights through empty space, each played once and then looked up. They tell which flights are worth playing in the map.

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;

use super::flights::Flight;
use crate::mechanics::physics::{Body, Boundaries, Environment, Geometry, Keys, MovementTuning, Scenery};

/// Take-offs whose speeds round to the same multiple of this share an arc, which is drawn wide enough for all of them.
const SPEED_STEP: f64 = 8.0;
const ROW: f64 = 8.0;
/// An arc that is longer or taller than this is not worth keeping, and is taken to meet everything.
const MAX_TICKS: u32 = 1000;
const MAX_ROWS: f64 = 2000.0;
const MAX_ARCS: usize = 4000;

type Interval = (f32, f32);
const NOWHERE: Interval = (f32::INFINITY, f32::NEG_INFINITY);

/// For each band of heights, the least and greatest x at which a flight is there. Its start is the origin.
pub(super) struct FreeArc {
    top: f64,
    falling: Vec<Interval>,
    rising: Vec<Interval>,
}

impl FreeArc {
    fn rows<'a>(&self, rows: &'a [Interval], min: DVec2, max: DVec2) -> &'a [Interval] {
        let [first, end] = [min.y, max.y + ROW].map(|y| (((y - self.top) / ROW) as usize).min(rows.len()));
        &rows[first..end]
    }

    /// Whether it comes down through a box or, with `either_way`, passes through it at all.
    #[inline]
    pub fn meets(&self, min: DVec2, max: DVec2, either_way: bool) -> bool {
        let overlaps = |&(left, right): &Interval| f64::from(left) <= max.x && f64::from(right) >= min.x;
        self.rows(&self.falling, min, max).iter().any(overlaps)
            || (either_way && self.rows(&self.rising, min, max).iter().any(overlaps))
    }

    /// Whether it would, if something cut its way short.
    pub fn overshoots(&self, min: DVec2, max: DVec2) -> bool {
        let overlaps = |&(left, right): &Interval| {
            left <= right && f64::from(left.min(0.0)) <= max.x && f64::from(right.max(0.0)) >= min.x
        };
        self.rows(&self.falling, min, max).iter().any(overlaps)
    }
}

/// All that a flight through empty space depends on.
#[derive(PartialEq, Eq, Hash)]
struct ArcStart {
    flight: Flight,
    speed: [i32; 2],
    depth: u32,
    keys: Keys,
    facing_left: bool,
    air_jumps: u8,
}

/// They depend only on the tuning and the friction, so one search can hand them to the next.
#[derive(Default)]
pub(super) struct KnownArcs(HashMap<ArcStart, Option<FreeArc>>);

pub(super) struct FreeArcs<'a> {
    space: Geometry,
    tuning: &'a MovementTuning,
    pub known: KnownArcs,
    /// Played since this was last taken.
    pub ticks: u64,
}

impl<'a> FreeArcs<'a> {
    pub fn new(geometry: &Geometry, tuning: &'a MovementTuning) -> Self {
        let environment = Environment { friction: geometry.environment().friction, ..Environment::default() };
        let space = Geometry::new(Scenery { environment, boundaries: Boundaries::NONE, ..Scenery::default() });
        Self { space, tuning, known: KnownArcs::default(), ticks: 0 }
    }

    /// The rest of `flight` for a body that has just taken off, down to `depth` under it.
    pub fn of(&mut self, body: &Body, flight: Flight, depth: f64) -> Option<&FreeArc> {
        if self.known.0.len() >= MAX_ARCS {
            self.known.0.clear();
        }
        // Adding a half before the cast rounds, without the call that `round` is.
        let steps = (body.velocity / SPEED_STEP + DVec2::splat(0.5).copysign(body.velocity)).as_ivec2();
        let launch = ArcStart {
            flight: Flight { settle: false, takeoff: Keys::NONE, ..flight },
            speed: steps.to_array(),
            depth: depth as u32,
            keys: body.keys,
            facing_left: body.facing_left,
            air_jumps: body.air_jumps,
        };
        let play = || {
            let mut body = *body;
            body.position = DVec2::ZERO;
            body.apex = 0.0;
            body.velocity = steps.as_dvec2() * SPEED_STEP;
            let legs = legs(body, flight, depth, &self.space, self.tuning);
            self.ticks += legs.len() as u64;
            tabulate(&legs).filter(|_| legs.len() < MAX_TICKS as usize)
        };
        self.known.0.entry(launch).or_insert_with(play).as_ref()
    }
}

/// The box around a tick's move, and whether it could land.
struct Leg {
    min: DVec2,
    max: DVec2,
    is_falling: bool,
}

fn legs(mut body: Body, flight: Flight, depth: f64, space: &Geometry, tuning: &MovementTuning) -> Vec<Leg> {
    let mut legs = Vec::new();
    for tick in 0..MAX_TICKS {
        let (from, apex) = (body.position, body.apex);
        body.step(flight.keys(tick, &body, tuning), space, tuning);
        let is_falling = body.velocity.y > 0.0;
        let top = if is_falling && from.y - apex < tuning.apex_catch + ROW { from.with_y(apex) } else { from };
        let doubt = 1.0 + SPEED_STEP / 2.0 * f64::from(tick + 1) * tuning.dt();
        legs.push(Leg {
            min: top.min(from).min(body.position) - doubt,
            max: from.max(body.position) + doubt,
            is_falling,
        });
        if body.position.y > depth {
            break;
        }
    }
    legs
}

fn tabulate(legs: &[Leg]) -> Option<FreeArc> {
    let top = legs.iter().map(|leg| leg.min.y).fold(0.0, f64::min);
    let count =
        Some((legs.iter().map(|leg| leg.max.y).fold(0.0, f64::max) - top) / ROW).filter(|count| *count < MAX_ROWS)?;
    let mut arc =
        FreeArc { top, falling: vec![NOWHERE; count as usize + 1], rising: vec![NOWHERE; count as usize + 1] };
    for Leg { min, max, is_falling } in legs {
        let rows = if *is_falling { &mut arc.falling } else { &mut arc.rising };
        for span in &mut rows[((min.y - top) / ROW) as usize..=((max.y - top) / ROW) as usize] {
            *span = (span.0.min(min.x as f32), span.1.max(max.x as f32));
        }
    }
    Some(arc)
}
