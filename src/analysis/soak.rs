//! Plays random keys and checks, with no help from the index, what must hold under any tuning.

use bevy::math::DVec2;

use crate::mechanics::physics::{Body, BodyEvent, Foothold, Geometry, Keys, MovementTuning, Stance};

/// Far above rounding, and far below anything that a player could see.
const SLACK: f64 = 1e-5;
/// The body is moved to a random floor or ladder this often, so that the whole map is played.
const TICKS_IN_ONE_PLACE: u64 = 400;

/// Keys as a restless player presses them.
pub(crate) struct RandomKeys {
    rng: fastrand::Rng,
    keys: Keys,
    ticks_left: u32,
}

impl RandomKeys {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), keys: Keys::NONE, ticks_left: 0 }
    }

    pub fn next(&mut self) -> Keys {
        if self.ticks_left == 0 {
            let rng = &mut self.rng;
            let mut one_of = |choices: &[Keys]| choices[rng.usize(..choices.len())];
            self.keys = one_of(&[Keys::LEFT, Keys::RIGHT, Keys::LEFT, Keys::RIGHT, Keys::NONE])
                | one_of(&[Keys::UP, Keys::UP, Keys::DOWN, Keys::NONE, Keys::NONE, Keys::NONE])
                | one_of(&[Keys::JUMP, Keys::NONE, Keys::NONE]);
            if rng.u8(..8) == 0 {
                self.keys |= Keys::TELEPORT;
            }
            self.ticks_left = if rng.bool() { rng.u32(1..6) } else { rng.u32(1..50) };
        }
        self.ticks_left -= 1;
        self.keys
    }
}

/// The first fault in `ticks` of random play, described with its tick and place.
pub(crate) fn soak(geometry: &Geometry, tuning: &MovementTuning, ticks: u64, seed: u64) -> Result<(), String> {
    let mut keys = RandomKeys::new(seed);
    let mut rng = fastrand::Rng::with_seed(!seed);
    let floors: Vec<_> = geometry.floors().collect();
    let mut body = Body::spawned(geometry, tuning);
    let mut legs = Vec::new();
    for tick in 1..=ticks {
        if tick % TICKS_IN_ONE_PLACE == 0 {
            let by_a_ladder = rng.choice(&geometry.scenery.ladders).filter(|_| rng.u8(..4) == 0);
            if let Some(ladder) = by_a_ladder.map(|ladder| ladder.at(body.clock_ms)) {
                body.teleport(DVec2::new(ladder.x, ladder.top + rng.f64() * (ladder.bottom - ladder.top)));
            } else if let Some(&(slot, floor)) = rng.choice(&floors) {
                let floor = floor.at(body.clock_ms);
                body.teleport(floor.from);
                // Ends are where the trouble is.
                body.stand(slot, floor.from.lerp(floor.to, rng.f64() * 1.4 - 0.2).x, geometry);
            }
        }
        if rng.u16(..300) == 0 {
            body.knock(DVec2::new(
                if rng.bool() { tuning.knockback_x } else { -tuning.knockback_x },
                -tuning.knockback_y,
            ));
        }
        let before = body;
        legs.clear();
        body.step_traced(keys.next(), geometry, tuning, &mut |from, to| legs.push((from, to)));
        if let Some(fault) = fault(&before, &body, &legs, geometry, tuning) {
            return Err(format!("tick {tick}, from ({}, {}): {fault}", before.position.x, before.position.y));
        }
    }
    Ok(())
}

/// What is wrong with one tick, given the straight legs that it flew.
pub(crate) fn fault(
    before: &Body,
    after: &Body,
    legs: &[(DVec2, DVec2)],
    geometry: &Geometry,
    tuning: &MovementTuning,
) -> Option<String> {
    let position = after.position;
    if !position.is_finite() || !after.velocity.is_finite() {
        return Some("the body's place or speed is not a number".to_owned());
    }
    let footholds = || geometry.footholds().iter().map(|foothold| foothold.at(after.clock_ms));
    let held =
        match after.stance {
            Stance::Grounded => footholds().any(|floor| {
                Some(floor.id) == after.foothold()
                    && floor.spans(position.x)
                    && (floor.y_at(position.x) - position.y).abs() <= SLACK
            }),
            Stance::Ladder => geometry.scenery.ladders.iter().map(|ladder| ladder.at(after.clock_ms)).any(|ladder| {
                ladder.x == position.x && (ladder.top - SLACK..=ladder.bottom + SLACK).contains(&position.y)
            }),
            Stance::Airborne => true,
        };
    if !held {
        return Some(format!(
            "the body is {} at ({}, {}), but nothing is there",
            after.stance.name(),
            position.x,
            position.y
        ));
    }
    let moved_otherwise =
        after.stance != Stance::Airborne || after.did(BodyEvent::Portal) || after.did(BodyEvent::Respawn);
    if !moved_otherwise && legs.last().is_none_or(|&(_, end)| end != position) {
        return Some("the body moved without being swept".to_owned());
    }
    let is_dropped = |dropped: Option<(DVec2, f64)>, floor: &Foothold| {
        dropped.is_some_and(|(at, clock_ms)| {
            let floor = floor.at(clock_ms);
            let ignored = -tuning.drop_ignore_above - SLACK..=tuning.drop_ignore_below + SLACK;
            floor.spans(at.x) && ignored.contains(&(floor.y_at(at.x) - at.y))
        })
    };
    let mut carried = *before;
    carried.events = Default::default();
    carried.pass_time(geometry, tuning);
    if let Some(foothold) =
        passed_through(before, &carried, geometry).find(|it| !is_dropped(before.dropping_from(), it))
    {
        return Some(format!("what moves left the body behind foothold {}", foothold.id));
    }
    let drop_start = after.did(BodyEvent::Drop).then_some((after.drop_origin, after.clock_ms));
    let dropped = drop_start.or(before.dropping_from());
    legs.iter().find_map(|&(from, to)| {
        let is_crossed =
            |floor: &&Foothold| crosses(&floor.at(after.clock_ms), from, to) && !is_dropped(dropped, floor);
        let floor = geometry.footholds().iter().find(is_crossed)?;
        Some(format!("the body fell through floor {} on its way to ({}, {})", floor.id, to.x, to.y))
    })
}

/// The floors, and the walls with no group, that a tick of the clock took from one side of a body to the other.
fn passed_through<'a>(before: &Body, after: &Body, geometry: &'a Geometry) -> impl Iterator<Item = &'a Foothold> {
    let is_carried = geometry.movers.is_some() && !after.did(BodyEvent::Respawn);
    geometry.footholds().iter().take_while(move |_| is_carried).filter(move |listed| {
        let (old, new) = (listed.at(before.clock_ms), listed.at(after.clock_ms));
        let (from, to) = (before.position + (new.from - old.from), after.position);
        if new.is_floor() {
            return crosses(&new, from, to) && new.spans(to.x) && new.y_at(to.x) < to.y - SLACK;
        }
        let [depth_before, depth] = [from, to].map(|point| new.side(point) / new.from.distance(new.to));
        let share = |point: DVec2| (point - new.from).dot(new.to - new.from) / new.from.distance_squared(new.to);
        let is_beside = [from, to].into_iter().all(|point| (SLACK..1.0 - SLACK).contains(&share(point)));
        let is_underfoot = after.floor().is_some() && new.from.y.min(new.to.y) >= from.y.max(to.y) - SLACK;
        new.group.is_none() && depth_before <= 1e-9 && depth > SLACK && is_beside && !is_underfoot
    })
}

/// Whether the leg goes from on or above the floor to under it, within the stretch of x that they share.
fn crosses(floor: &Foothold, from: DVec2, to: DVec2) -> bool {
    let (left, right) = (from.x.min(to.x).max(floor.from.x), from.x.max(to.x).min(floor.to.x));
    let end = if to.x > from.x { floor.to } else { floor.from };
    let steps_off_an_end = to.x != from.x && from.abs_diff_eq(end, 1e-9);
    if left > right || !floor.is_floor() || steps_off_an_end {
        return false;
    }
    let (entry, exit) = match to.x - from.x {
        0.0 => (from, to),
        dx => {
            let at = |x: f64| from.lerp(to, (x - from.x) / dx);
            if dx > 0.0 { (at(left), at(right)) } else { (at(right), at(left)) }
        }
    };
    let depth = |point: DVec2| floor.side(point) / floor.from.distance(floor.to);
    depth(entry) <= 1e-9 && depth(exit) > SLACK
}
