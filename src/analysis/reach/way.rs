//! A quick way from one body to a goal, for whoever has to walk it.
//!
//! [`Reach`] finds some way to everywhere. This looks for a short way to one place, by A* over a few plain moves, and
//! asks that only where they are not enough.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use bevy::math::{DVec2, IVec2};
use bevy::platform::collections::HashSet;

use super::flights::Flight;
use super::moves::{Attempt, MoveRunner};
use super::{Reach, ReachTuning, SearchProgress};
use crate::mechanics::physics::{Body, Geometry, Keys, Slot, Stance};
use crate::plumbing::platform::finish;

/// Of the bodies in one such square of a floor or ladder, only the first is gone on from.
const CELL: f64 = 20.0;
/// A walk that takes longer than this to leave its square is blocked.
const WALK_TICKS: u32 = 20;
const MAX_PLACES: usize = 5000;
/// A jump counts as this many ticks longer, so that nobody hops along a level floor.
const JUMP_PENALTY: u32 = 6;

fn place(body: &Body) -> (u8, Slot, IVec2) {
    (body.stance as u8, body.slot, (body.position / CELL).floor().as_ivec2())
}

/// The keys of each tick. `toward` are places where the goal may be, which only decide where it looks first.
pub(crate) fn find_way(
    start: &Body,
    geometry: &Arc<Geometry>,
    tuning: &ReachTuning,
    toward: &[DVec2],
    is_goal: impl Fn(&Body) -> bool,
) -> Option<Vec<Keys>> {
    let runner = MoveRunner::new(geometry, tuning);
    let step = (tuning.movement.walk_speed * tuning.movement.dt()).max(0.1);
    let ticks_left = |body: &Body| toward.iter().map(|it| ((it.x - body.position.x).abs() / step) as u32).min();
    // Each with its parent, and its cost from the start.
    let mut nodes = vec![(Attempt::from(*start), 0, 0)];
    let (mut open, mut seen) = (BinaryHeap::from([(Reverse(0), 0)]), HashSet::new());
    while let Some((_, id)) = open.pop().filter(|_| seen.len() < MAX_PLACES) {
        let (body, cost) = (nodes[id].0.body, nodes[id].2);
        if is_goal(&body) {
            let path = std::iter::successors(Some(id), |&id| (id > 0).then(|| nodes[id].1));
            return Some(Vec::from_iter(path).into_iter().rev().flat_map(|id| nodes[id].0.plan.keys()).collect());
        } else if (id > 0 && runner.has_left(&body)) || !seen.insert(place(&body)) {
            continue;
        }
        try_moves(&runner, &body, &is_goal, |attempt, penalty| {
            if !attempt.is_hurt && (!seen.contains(&place(&attempt.body)) || is_goal(&attempt.body)) {
                let cost = cost + penalty + attempt.plan.steps().iter().map(|(_, ticks)| ticks).sum::<u32>();
                open.push((Reverse(cost.saturating_add(ticks_left(&attempt.body).unwrap_or(0))), nodes.len()));
                nodes.push((attempt, id, cost));
            }
        });
    }
    let reach = finish(Reach::search(*start, geometry, tuning, &SearchProgress::default()));
    let found = reach.nodes.iter().position(|node| is_goal(&node.body))?;
    Some(reach.route_to(found as u32).keys().collect())
}

/// Tells `arrive` where each move ends, and its penalty.
fn try_moves(runner: &MoveRunner, body: &Body, is_goal: &impl Fn(&Body) -> bool, mut arrive: impl FnMut(Attempt, u32)) {
    let sides = [Keys::LEFT, Keys::RIGHT];
    let climbs = body.stance == Stance::Ladder || runner.may_climb(body);
    let walks = sides.into_iter().filter(|_| body.stance == Stance::Grounded);
    for keys in walks.chain([Keys::UP, Keys::DOWN].into_iter().filter(|_| climbs)) {
        let mut attempt = Attempt::from(*body);
        for _ in 0..WALK_TICKS {
            runner.step(&mut attempt, keys);
            if attempt.is_over() || place(&attempt.body) != place(body) || is_goal(&attempt.body) {
                break;
            }
        }
        arrive(attempt, 0);
    }
    let flights = match body.stance {
        Stance::Airborne => vec![Keys::NONE, Keys::LEFT, Keys::RIGHT],
        Stance::Ladder => sides.map(|side| side | Keys::JUMP).into(),
        Stance::Grounded => [Keys::LEFT, Keys::RIGHT, Keys::NONE, Keys::DOWN].map(|keys| keys | Keys::JUMP).into(),
    };
    for keys in flights {
        let flight = Flight::new(keys, keys.intersection(Keys::LEFT | Keys::RIGHT));
        runner.fly(body, flight, |attempt| arrive(attempt, JUMP_PENALTY), |_| {});
    }
}
