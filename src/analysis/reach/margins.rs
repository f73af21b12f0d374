//! How forgiving a jump is, and by how much a floor that is out of reach is missed.

use bevy::math::DVec2;

use super::Reach;
use super::flights::flights;
use super::moves::MoveRunner;
use super::plan::Plan;
use super::search::NodeId;
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Keys, Slot, Stance};

const WINDOW_STEP: f64 = 0.5;
/// A take-off window is followed this far each way.
const WIDEST_WINDOW: f64 = 200.0;
/// How many of the nearest places a missed platform is aimed at from.
const AIMS: usize = 24;

/// For each foothold, the first slot of its platform: the floors that are linked with it.
pub(super) fn platforms(geometry: &Geometry) -> Vec<Slot> {
    let mut platform: Vec<Option<Slot>> = vec![None; geometry.footholds().len()];
    for (first, _) in geometry.floors() {
        let mut frontier = vec![first];
        while let Some(slot) = frontier.pop() {
            if platform[slot as usize].is_none() {
                platform[slot as usize] = Some(first);
                frontier.extend([-1.0, 1.0].into_iter().filter_map(|way| geometry.floors_onward(slot, way).nth(1)));
            }
        }
    }
    (0..).zip(platform).map(|(slot, platform)| platform.unwrap_or(slot)).collect()
}

/// A jump by which the search first reached a platform.
#[derive(Clone, Debug)]
pub(crate) struct Jump {
    pub points: Vec<DVec2>,
    /// The floor that it lands on.
    pub landing: Slot,
    pub(super) start: Body,
    pub(super) plan: Plan,
}

/// The take-off places from which the same keys still make a jump.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TakeoffWindow {
    /// Along the floor, left to right.
    pub points: Vec<DVec2>,
    pub pixels: f64,
    /// How long walking takes to cross it.
    pub ticks: f64,
}

/// The nearest that any jump comes to a platform that is out of reach.
#[derive(Clone, Debug)]
pub(crate) struct Miss {
    pub points: Vec<DVec2>,
    /// From the jump's nearest point to the platform's.
    pub gap: (DVec2, DVec2),
}

impl Reach {
    pub fn jumps(&self) -> Vec<Jump> {
        let mut firsts: Vec<(Slot, NodeId)> = self
            .first
            .iter()
            .zip(&self.platforms)
            .filter_map(|(first, &platform)| Some((platform, (*first)?)))
            .collect();
        firsts.sort_unstable();
        firsts.dedup_by_key(|(platform, _)| *platform);
        let jump = |(_, id): (Slot, NodeId)| {
            let node = &self.nodes[id as usize];
            let start = self.nodes[node.parent as usize].body;
            let mut body = start;
            let mut points = vec![start.position];
            let mut jumped = false;
            for keys in node.plan.keys() {
                body.step(keys, &self.geometry, &self.tuning.movement);
                jumped |= body.did(BodyEvent::Jump);
                points.push(body.position);
            }
            (jumped && start.stance == Stance::Grounded && body.did(BodyEvent::Land)).then_some(Jump {
                points,
                landing: node.body.slot,
                start,
                plan: node.plan.clone(),
            })
        };
        firsts.into_iter().filter_map(jump).collect()
    }

    pub fn window(&self, jump: &Jump) -> TakeoffWindow {
        let (geometry, tuning) = (&*self.geometry, &self.tuning.movement);
        let shifted = |offset: f64| {
            let mut body = jump.start;
            let x = jump.start.position.x + offset;
            let slot = body.sees(geometry).floor_along(body.slot, x)?;
            body.stand(slot, x, geometry);
            (geometry.allowed_dx(jump.start.position.x, offset, tuning) == offset).then_some(body)
        };
        let makes_it = |start: &Body| {
            let last = jump.plan.steps().last().map_or(Keys::NONE, |step| step.0.without(Keys::JUMP));
            let mut body = *start;
            let landed = jump.plan.keys().chain(std::iter::repeat_n(last, 60)).any(|keys| {
                body.step(keys, geometry, tuning);
                body.did(BodyEvent::Land)
            });
            landed && self.platforms[body.slot as usize] == self.platforms[jump.landing as usize]
        };
        let side = |direction: f64| {
            let offsets =
                (1..=(WIDEST_WINDOW / WINDOW_STEP) as u32).map(move |step| f64::from(step) * WINDOW_STEP * direction);
            offsets.map_while(shifted).take_while(makes_it).map(|body| body.position).collect::<Vec<_>>()
        };
        let points: Vec<DVec2> = side(-1.0).into_iter().rev().chain([jump.start.position]).chain(side(1.0)).collect();
        let pixels = (points.len() - 1) as f64 * WINDOW_STEP;
        TakeoffWindow {
            points,
            pixels,
            ticks: pixels / (tuning.with_speed_stat(tuning.walk_speed) * tuning.dt()).max(1e-9),
        }
    }

    /// For a floor that was not reached.
    pub fn miss(&self, slot: Slot) -> Option<Miss> {
        let on_platform = |other: Slot| {
            self.platforms[other as usize] == self.platforms[slot as usize] && self.first[other as usize].is_none()
        };
        let floors: Vec<_> =
            self.geometry.floors().filter(|&(other, _)| on_platform(other)).map(|(_, floor)| floor).take(64).collect();
        let nearest = |point: DVec2| {
            floors
                .iter()
                .map(|floor| floor.point_at(point.x))
                .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        };
        let (min, max) = floors.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), floor| {
            (min.min(floor.from).min(floor.to), max.max(floor.from).max(floor.to))
        });
        // Height is what is hard to gain, so places above count as nearer than places below.
        let cost = |at: DVec2| {
            let offset = at - at.clamp(min, max);
            offset.x.abs() + offset.y * if offset.y > 0.0 { 1.2 } else { -0.1 }
        };
        let mut starts: Vec<_> = self.nodes.iter().map(|node| (cost(node.body.position), node)).collect();
        let count = AIMS.min(starts.len());
        starts.select_nth_unstable_by(count.checked_sub(1)?, |a, b| a.0.total_cmp(&b.0));
        let runner = MoveRunner::new(&self.geometry, &self.tuning);
        let mut best = None::<Miss>;
        for start in &self.with_steps(starts[..count].iter().map(|(_, node)| *node), &runner) {
            flights(start, false, &self.tuning.movement, |flight| {
                let mut points = vec![start.position];
                runner.fly(
                    start,
                    flight,
                    |_| {},
                    |body| points.extend((!MoveRunner::is_interrupted(body)).then_some(body.position)),
                );
                let legs = points
                    .windows(2)
                    .take(200)
                    .flat_map(|leg| [0.0, 0.25, 0.5, 0.75].map(|share| leg[0].lerp(leg[1], share)));
                let gaps = legs.filter_map(|point| Some((point, nearest(point)?)));
                let length = |(from, to): &(DVec2, DVec2)| from.distance(*to);
                if let Some(gap) = gaps
                    .min_by(|a, b| length(a).total_cmp(&length(b)))
                    .filter(|gap| best.as_ref().is_none_or(|best| length(gap) < length(&best.gap)))
                {
                    best = Some(Miss { points, gap });
                }
            });
        }
        best
    }
}
