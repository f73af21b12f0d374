//! Finds the first foothold that a straight move hits.

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::speed::fast_min;
use super::traffic::Traffic;
use super::{Body, Foothold, MovementTuning};

/// Hits whose fractions of the move differ by less than this are a tie.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SweepHit {
    /// How much of the move comes before it.
    pub fraction: f64,
    pub slot: Slot,
    pub is_floor: bool,
}

impl SweepHit {
    /// The earliest wins; then a floor; then the lowest id.
    pub(super) fn beats(&self, other: &Self) -> bool {
        if (self.fraction - other.fraction).abs() > TIE {
            return self.fraction < other.fraction;
        }
        (!self.is_floor, self.slot) < (!other.is_floor, other.slot)
    }
}

/// The footholds as one body meets them.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    body: &'a Body,
    geometry: &'a Geometry,
    tuning: &'a MovementTuning,
    traffic: Option<&'a Traffic>,
    floors_only: bool,
    /// Walls and ceilings with no group only count if they reach above this y.
    feet: f64,
}

/// How many pieces `motion` is swept in.
#[inline]
pub(crate) fn pieces(motion: DVec2, tuning: &MovementTuning) -> u32 {
    let exact = motion.length() / tuning.ccd_step;
    // Without SSE4, `ceil` is a call. The cap only matters to a caller's absurd impulse.
    let whole = fast_min(exact, 100_000.0) as u32;
    whole + u32::from(f64::from(whole) < exact)
}

impl<'a> Sweep<'a> {
    pub fn new(body: &'a Body, geometry: &'a Geometry, tuning: &'a MovementTuning) -> Self {
        Self { body, geometry, tuning, traffic: None, floors_only: false, feet: f64::INFINITY }
    }

    /// The same, but quicker where much moves.
    pub(super) fn in_traffic(self, traffic: Option<&'a Traffic>) -> Self {
        Self { traffic, ..self }
    }

    pub fn floors_only(self) -> Self {
        Self { floors_only: true, ..self }
    }

    /// For a body that walks off an edge at this height, over any box that goes no higher.
    pub fn walking_at(self, feet: f64) -> Self {
        Self { feet, ..self }
    }

    /// Whether a solid wall or ceiling lies between two points. One that the line only touches does not.
    pub fn is_walled_off(&self, from: DVec2, to: DVec2) -> bool {
        self.first_wall(from, to).is_some()
    }

    /// The share of the way from `from` to `to` at which the first such wall or ceiling lies.
    pub fn first_wall(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let mut first: Option<f64> = None;
        self.geometry.grid.near(from.min(to), from.max(to), |slot| {
            let wall = self.foothold(slot);
            // A line along a floor grazes the top of each wall under it.
            let is_grazed =
                |share: f64| wall.from.y != wall.to.y && wall.from.y.min(wall.to.y) >= from.lerp(to, share).y - EPSILON;
            if let Some(hit) = self.test(slot, from, to - from).filter(|hit| !hit.is_floor && hit.fraction < 1.0 - TIE)
                && !is_grazed(hit.fraction)
            {
                first = Some(first.map_or(hit.fraction, |first| first.min(hit.fraction)));
            }
        });
        first
    }

    /// Pieces only choose which footholds to look at. Each is tested against the whole move, so
    /// the result cannot depend on where the cuts fall.
    #[inline]
    pub fn first_hit(&self, start: DVec2, motion: DVec2) -> Option<SweepHit> {
        let count = pieces(motion, self.tuning);
        let mut best: Option<SweepHit> = None;
        let mut from = start;
        for piece in 1..=count {
            let reached = if piece == count { 1.0 } else { f64::from(piece) / f64::from(count) };
            let to = start + motion * reached;
            self.geometry.near((from.min(to), from.max(to)), self.body.clock_ms, self.traffic, |slot| {
                if let Some(hit) = self.test(slot, start, motion)
                    && best.is_none_or(|best| hit.beats(&best))
                {
                    best = Some(hit);
                }
            });
            if best.is_some_and(|hit| hit.fraction < reached - TIE) {
                break;
            }
            from = to;
        }
        best
    }

    /// Whether the foothold, as the map lists it, can stop this body at all.
    pub fn is_solid(&self, foothold: &Foothold) -> bool {
        if !foothold.is_floor() {
            return !self.floors_only
                && match foothold.group {
                    None => self.reaches_above(foothold, self.feet),
                    group => group == self.body.group || group == self.geometry.lowest_group,
                };
        }
        let Some((origin, clock_ms)) = self.body.dropping_from() else { return true };
        let floor = foothold.at(clock_ms);
        let dropped =
            origin.y - self.tuning.drop_ignore_above - EPSILON..=origin.y + self.tuning.drop_ignore_below + EPSILON;
        !(floor.spans(origin.x) && dropped.contains(&floor.y_at(origin.x)))
    }

    pub(super) fn reaches_above(&self, foothold: &Foothold, y: f64) -> bool {
        let foothold = foothold.at(self.body.clock_ms);
        foothold.from.y.min(foothold.to.y) < y - EPSILON
    }

    #[inline(always)]
    fn foothold(&self, slot: Slot) -> Foothold {
        self.body.sees(self.geometry).foothold(slot)
    }

    /// The four-cross test: the move's ends against the foothold's line, and the reverse.
    #[inline]
    pub(super) fn test(&self, slot: Slot, start: DVec2, motion: DVec2) -> Option<SweepHit> {
        let foothold = self.foothold(slot);
        let along = foothold.to - foothold.from;
        let side = foothold.side(start);
        let approach = along.perp_dot(motion);
        let length = along.abs().element_sum();
        let travel = motion.abs().element_sum();
        let on_line = EPSILON * length;
        // A slide along a sloped wall approaches it by rounding alone.
        if approach <= 1e-13 * length * travel || side > on_line || (side < -on_line && side + approach < 0.0) {
            return None;
        }
        let fraction = if side >= -on_line && self.starts_on(slot, start) {
            if self.leaves_by_an_end(slot, start, motion) || self.is_beside_underside(slot, start) {
                return None;
            }
            0.0
        } else {
            let [from, to] = [foothold.from, foothold.to].map(|end| motion.perp_dot(end - start));
            if side > 0.0
                || side + approach < 0.0
                || from.min(to) > EPSILON * travel
                || from.max(to) < -EPSILON * travel
            {
                return None;
            }
            -side / approach
        };
        self.is_solid(self.geometry.foothold(slot)).then_some(SweepHit {
            fraction,
            slot,
            is_floor: foothold.is_floor(),
        })
    }

    /// For a point on the foothold's line, whether it is between the ends.
    fn starts_on(&self, slot: Slot, start: DVec2) -> bool {
        let info = self.geometry.info(slot);
        let along = info.unit.dot(start - self.foothold(slot).from);
        (-EPSILON..=info.length + EPSILON).contains(&along)
    }

    /// Whether a move that starts at one of the foothold's ends heads away from it, as when
    /// walking off an edge.
    #[cold]
    fn leaves_by_an_end(&self, slot: Slot, start: DVec2, motion: DVec2) -> bool {
        let foothold = &self.foothold(slot);
        // A floor is left sideways only: straight down from the bottom of a V is not "away".
        let forward = if foothold.is_floor() { motion.x } else { motion.dot(foothold.to - foothold.from) };
        let end = if forward > 0.0 { foothold.to } else { foothold.from };
        forward != 0.0 && start.abs_diff_eq(end, 2.0 * EPSILON) && !self.is_inner_corner(foothold, end, forward > 0.0)
    }

    /// Whether `start` is at the end of a ceiling where a wall rises from it, as at the foot of a box on a floor. The
    /// wall alone keeps a body out there, and the ceiling would keep it from jumping.
    #[inline]
    fn is_beside_underside(&self, slot: Slot, start: DVec2) -> bool {
        let (listed, ceiling) = (self.geometry.foothold(slot), self.foothold(slot));
        ceiling.from.x > ceiling.to.x
            && [(false, ceiling.from), (true, ceiling.to)].into_iter().any(|(forward, end)| {
                start.abs_diff_eq(end, 2.0 * EPSILON)
                    && self.geometry.linked(listed, forward).map(|slot| self.geometry.foothold(slot)).is_some_and(
                        |wall| wall.from.x == wall.to.x && (wall.to.y < wall.from.y) == forward && self.is_solid(wall),
                    )
            })
    }

    /// In an inner corner both sides would let the body leave by their ends, into the rock.
    fn is_inner_corner(&self, foothold: &Foothold, end: DVec2, forward: bool) -> bool {
        let mut found = false;
        self.geometry.grid.near(end, end, |slot| {
            let other = self.foothold(slot);
            found |= end.abs_diff_eq(if forward { other.from } else { other.to }, 2.0 * EPSILON)
                && !(foothold.is_floor() && other.is_floor())
                && foothold.side(other.middle()) < 0.0
                && self.is_solid(self.geometry.foothold(slot));
        });
        found
    }
}
