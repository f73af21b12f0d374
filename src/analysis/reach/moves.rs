//! Plays the search's keys with the real rules, and its flights above all.

use std::cell::Cell;

use bevy::math::DVec2;

use super::ReachTuning;
use super::flights::Flight;
use super::plan::Plan;
use super::puzzle::Watch;
use super::zones::Zone;
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Hazard, Keys, MovementTuning, Slot, Stance, swept};

/// A flight or a stop that takes longer than this is given up.
const TIMEOUT_MS: f64 = 30_000.0;
/// Steps that are shorter than this are not each worth a take-off.
const LEAST_STEP: f64 = 2.5;

/// A body, and the keys that brought it here from a known place.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub body: Body,
    pub plan: Plan,
    /// It has touched a hazard, so it counts for nothing.
    pub is_hurt: bool,
}

impl From<Body> for Attempt {
    fn from(body: Body) -> Self {
        Self { body, plan: Plan::default(), is_hurt: false }
    }
}

impl Attempt {
    /// Whether the last tick ended the move.
    pub fn is_over(&self) -> bool {
        self.is_hurt || (MoveRunner::is_interrupted(&self.body) && !self.plan.steps().is_empty())
    }
}

pub(super) struct MoveRunner<'a> {
    pub geometry: &'a Geometry,
    pub tuning: &'a MovementTuning,
    whole_tuning: &'a ReachTuning,
    /// In a map with flags.
    pub watch: Option<Watch<'a>>,
    /// Where Up or Down may do something.
    climbable: Zone,
    near_portal: Zone,
    /// How much more than its speed says a body may close on a ladder in a tick.
    leeway: f64,
    timeout_ticks: u32,
    /// Played so far.
    pub ticks: Cell<u64>,
    /// Whether any move was given up while it was still going somewhere.
    pub has_timed_out: Cell<bool>,
}

impl<'a> MoveRunner<'a> {
    pub fn new(geometry: &'a Geometry, whole_tuning: &'a ReachTuning) -> Self {
        let tuning = &whole_tuning.movement;
        Self {
            geometry,
            tuning,
            whole_tuning,
            watch: None,
            climbable: Zone::climbable(&geometry.scenery.ladders, geometry, tuning),
            near_portal: Zone::climbable(&[], geometry, tuning),
            leeway: if geometry.movers.is_some() || tuning.air_jumps > 0 { 16.0 } else { 2.0 },
            timeout_ticks: tuning.ticks(TIMEOUT_MS),
            ticks: Cell::new(0),
            has_timed_out: Cell::new(false),
        }
    }

    pub fn watched_by(self, watch: Watch<'a>) -> Self {
        Self { watch: Some(watch), ..self }
    }

    #[inline]
    pub fn step(&self, attempt: &mut Attempt, keys: Keys) {
        attempt.is_hurt |= self.step_hurts(&mut attempt.body, keys);
        attempt.plan.push(keys);
    }

    /// Plays a tick, and gives whether it met a hazard.
    #[inline(never)]
    pub fn step_hurts(&self, body: &mut Body, keys: Keys) -> bool {
        self.ticks.set(self.ticks.get() + 1);
        if let Some(watch) = &self.watch {
            return watch.step(body, keys, self.geometry, self.whole_tuning).is_none();
        }
        body.step(keys, self.geometry, self.tuning);
        self.geometry.hazards.is_some() && {
            let Hitbox { min, max } = self.hurt_box(body);
            body.hazard_met((min, max), self.geometry, self.tuning, |_| true).is_some()
        }
    }

    /// Whether one hazard that never changes hurts whoever stands on the floor in `slot`, anywhere between two `ends`.
    pub fn always_hurts(&self, slot: Slot, ends: [DVec2; 2]) -> bool {
        let floor = self.geometry.foothold(slot);
        let (min, max) = swept(ends.into(), floor.motion);
        let [first, last] = [min, max].map(|feet| self.standing_box(feet));
        let is_exposed = |feet: DVec2, hazard: &Hazard| {
            let (mut body, own) = (Body::new(feet), self.standing_box(feet));
            body.group = floor.group;
            Sweep::new(&body, self.geometry, self.tuning).is_exposed((own.min, own.max), hazard.cover())
        };
        let mut found = false;
        self.geometry.hazards_passing(first.min, first.max, |hazard| {
            found |= hazard.periods().next().is_none()
                && last.touches(Hitbox { min: hazard.min, max: hazard.max })
                && [ends[0], ends[0].midpoint(ends[1]), ends[1]].into_iter().all(|feet| is_exposed(feet, hazard));
        });
        found
    }

    pub fn standing_box(&self, feet: DVec2) -> Hitbox {
        Hitbox::standing(feet, self.whole_tuning.size)
    }

    pub fn hurt_box(&self, body: &Body) -> Hitbox {
        Hitbox::of_body(body.position, self.whole_tuning.size, body.is_prone())
    }

    /// Whether the last tick took the body to another map.
    pub fn has_left(&self, body: &Body) -> bool {
        self.geometry.exit_entered(body).is_some()
    }

    pub fn is_swimming(&self, body: &Body) -> bool {
        body.stance == Stance::Airborne && self.geometry.is_water(body.position)
    }

    /// Whether the last tick ended a move: a portal, a spring, a respawn or a switch begins another.
    pub fn is_interrupted(body: &Body) -> bool {
        body.did(BodyEvent::Portal) || body.did(BodyEvent::Respawn) || body.did(BodyEvent::Switch)
    }

    /// Lets go of the keys until the body stops. On a belt or a slide it never does.
    pub fn settle(&self, attempt: &mut Attempt) -> bool {
        for _ in 0..self.timeout_ticks.min(120) {
            if attempt.body.velocity.x == 0.0 || attempt.body.stance != Stance::Grounded || attempt.is_over() {
                break;
            }
            let speed = attempt.body.velocity.x.abs();
            self.step(attempt, Keys::NONE);
            if attempt.body.velocity.x.abs() >= speed {
                break;
            }
        }
        attempt.body.stance == Stance::Grounded && !attempt.is_over()
    }

    /// Tells `arrive` where the flight ends, and each ladder and portal that Up would take on the way.
    /// `pass` sees the body after each tick in the air.
    pub fn fly(&self, start: &Body, flight: Flight, mut arrive: impl FnMut(Attempt), pass: impl FnMut(&Body)) {
        if let Some(attempt) = self.take_off(Attempt::from(*start), flight, &mut arrive) {
            self.glide(attempt, flight, arrive, pass);
        }
    }

    /// The part of a flight until the body is airborne. `arrive` is told if that is already its end.
    pub fn take_off(&self, mut attempt: Attempt, flight: Flight, arrive: impl FnOnce(Attempt)) -> Option<Attempt> {
        if flight.settle && !self.settle(&mut attempt) {
            return None;
        }
        // A ladder jump needs a new press.
        if attempt.body.stance == Stance::Ladder && attempt.body.keys.has(Keys::JUMP) {
            self.step(&mut attempt, Keys::NONE);
        }
        // Walking off an edge from a stop takes a few ticks.
        for _ in 0..if flight.takeoff.has(Keys::JUMP) { 1 } else { 8 } {
            if attempt.body.stance == Stance::Airborne || attempt.is_over() {
                break;
            }
            self.step(&mut attempt, flight.takeoff);
            if attempt.is_over() || attempt.body.did(BodyEvent::Land) || attempt.body.did(BodyEvent::Grab) {
                arrive(attempt);
                return None;
            }
        }
        (attempt.body.stance == Stance::Airborne && !attempt.is_over()).then_some(attempt)
    }

    /// The rest of it.
    pub fn glide(
        &self,
        mut attempt: Attempt,
        flight: Flight,
        mut arrive: impl FnMut(Attempt),
        mut pass: impl FnMut(&Body),
    ) {
        let mut grabbed = None;
        for tick in 0..self.timeout_ticks {
            let keys = flight.keys(tick, &attempt.body, self.tuning);
            if self.climbable.has(attempt.body.position) && self.could_grab(&attempt.body, grabbed) {
                let mut reaching = attempt.clone();
                self.step(&mut reaching, keys | Keys::UP);
                let is_new_ladder = reaching.body.did(BodyEvent::Grab)
                    && grabbed.replace(reaching.body.slot) != Some(reaching.body.slot);
                if is_new_ladder || reaching.body.did(BodyEvent::Portal) {
                    arrive(reaching);
                }
            }
            let before = (attempt.body.position, attempt.body.velocity);
            self.step(&mut attempt, keys);
            pass(&attempt.body);
            if attempt.body.stance != Stance::Airborne || attempt.is_over() || self.is_swimming(&attempt.body) {
                return arrive(attempt);
            }
            // It is wedged between two walls.
            if tick >= flight.first_ticks
                && before == (attempt.body.position, attempt.body.velocity)
                && attempt.body.did(BodyEvent::Bump)
            {
                return;
            }
        }
        self.has_timed_out.set(true);
    }

    /// Whether the next tick may pass a portal, or a ladder other than the one already `grabbed`.
    fn could_grab(&self, body: &Body, grabbed: Option<Slot>) -> bool {
        let reach = (body.velocity.abs() + body.pending_impulse().abs()) * self.tuning.dt() + self.leeway;
        let mut ladders = body.sees(self.geometry).ladders_near(body.position.x, self.tuning.ladder_reach + reach.x);
        ladders.any(|(slot, _)| Some(slot) != grabbed) || self.near_portal.has(body.position)
    }

    /// Whether a body that stands here may find a ladder, a door or a lever.
    #[inline]
    pub fn may_climb(&self, body: &Body) -> bool {
        (body.stance == Stance::Grounded && self.climbable.has(body.position) && self.could_grab(body, None))
            || self.watch.as_ref().is_some_and(|watch| watch.is_at_lever(body))
    }

    /// The steps by which a walk or a climb came from `start` to a later node, the last aside.
    pub fn steps_between(&self, start: &Body, plan: &Plan) -> Vec<Attempt> {
        let &[(keys, ticks)] = plan.steps() else { return Vec::new() };
        // It is a long wait, and no walk.
        if keys == Keys::NONE && ticks > self.timeout_ticks {
            return Vec::new();
        }
        let (mut attempt, mut steps, mut last) = (Attempt::from(*start), Vec::new(), start.position);
        for _ in (1..ticks).take_while(|_| start.stance != Stance::Airborne) {
            self.step(&mut attempt, keys);
            if attempt.body.stance != start.stance || attempt.is_over() {
                break;
            } else if attempt.body.position.distance(last) >= LEAST_STEP {
                last = attempt.body.position;
                steps.push(attempt.clone());
            }
        }
        steps
    }
}
