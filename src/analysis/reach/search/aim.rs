//! Finds the targets that are near enough to a place to be worth leaping for.

use std::collections::VecDeque;

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::effort::Effort;
use super::targets::TargetKind;
use super::walks::TAKEOFF_GAP;
use super::{NodeId, Search};
use crate::mechanics::physics::{Body, Grid, ItemShape, MovementTuning};

/// A bound on where any move from a place can end.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    pub up: f64,
    down: f64,
    across: f64,
    /// The sideways speed and the time that `across` allows for.
    speed: f64,
    seconds: f64,
    depth: f64,
    fall_speed: f64,
    slack: f64,
    /// How far a teleport can go.
    blink: f64,
}

impl Envelope {
    fn new(depth: f64, tuning: &MovementTuning) -> Self {
        let from_ladder = if tuning.vertical_ladder_jumps { tuning.ladder_jump_up } else { 0.0 };
        let first = (tuning.full_jump_speed() * tuning.ladder_jump_factor.max(1.0)).max(from_ladder);
        let (again, count) = (tuning.air_jump_speed, f64::from(tuning.air_jumps));
        let height = (first * first + count * again * again) / (2.0 * tuning.gravity);
        // Each fall takes longer than one at full speed would by half the time to gain that speed, at most.
        let gaining = tuning.fall_speed / (tuning.gravity * tuning.fall_gravity_factor.min(1.0)) / 2.0;
        let seconds = (first + count * again) / tuning.gravity
            + (height + depth) / tuning.fall_speed
            + (count + 1.0) * gaining
            + tuning.coyote_ms / 1000.0;
        let dash = if tuning.air_jumps > 0 { tuning.air_jump_speed_x } else { 0.0 };
        let downhill = tuning.walk_speed * (1.0 + tuning.takeoff_slope_factor);
        let speed = tuning.with_speed_stat(tuning.jump_speed_x.max(downhill)).max(tuning.air_control_cap).max(dash);
        let blink = if tuning.teleport_range > 0.0 { tuning.teleport_range + tuning.teleport_snap } else { 0.0 };
        // Stopping, or walking on to an edge, comes before some flights.
        let slack = 8.0 * speed * tuning.dt();
        let up = (height + tuning.boost_lift + 4.0).max(blink);
        Self {
            up,
            down: depth.max(blink),
            across: (speed * seconds + slack).max(blink),
            speed,
            seconds,
            depth,
            fall_speed: tuning.fall_speed,
            slack,
            blink,
        }
    }

    /// Whether a move from `point` at this sideways `speed` may end in a box. The lower that is, the farther off it can be.
    fn allows(self, point: DVec2, speed: f64, min: DVec2, max: DVec2) -> bool {
        let seconds = self.seconds - (self.depth - (max.y - point.y).max(0.0)).max(0.0) / self.fall_speed;
        (min.x - point.x).max(point.x - max.x)
            <= (self.speed.max(speed) * seconds + self.slack).max(self.blink) + TAKEOFF_GAP
    }

    /// The box that moves from `point` stay in.
    pub fn from(self, point: DVec2) -> (DVec2, DVec2) {
        (point - DVec2::new(self.across, self.up), point + DVec2::new(self.across, self.down))
    }
}

/// The targets of one effort, indexed by where they can be leapt to from.
pub(super) struct Aim {
    pub envelope: Envelope,
    pub targets: Vec<usize>,
    sources: Grid,
    /// The places that have yet to have their turn, and how many have been put in line.
    pub waiting: VecDeque<NodeId>,
    pub queued: NodeId,
}

/// The boxes of the targets that one place may reach, and whether each is a floor.
pub(super) type Boxes = SmallVec<[(DVec2, DVec2, bool); 16]>;

impl Search<'_> {
    /// Fewer targets are wanted as time goes on, so each effort indexes them just once.
    pub(super) fn aim(&self, effort: Effort) -> Aim {
        let envelope = Envelope::new(effort.depth(), self.runner.tuning);
        let all = &self.targets.all;
        let mut targets: Vec<usize> = (0..all.len()).filter(|&index| self.is_wanted(&all[index], effort)).collect();
        if effort == Effort::Again && !targets.is_empty() {
            let missing =
                Grid::coarse(ItemShape::Box, all.iter().filter(|it| !it.is_reached).map(|it| (it.min, it.max)));
            let reach = DVec2::new(envelope.across, envelope.down);
            targets.retain(|&index| !missing.within(all[index].min - reach, all[index].max + reach).is_empty());
        }
        let limit = |corner: DVec2| corner.clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
        let source = |&index: &usize| {
            let Envelope { up, down, across, .. } = envelope;
            (limit(all[index].min - DVec2::new(across, down)), limit(all[index].max + DVec2::new(across, up)))
        };
        Aim {
            envelope,
            sources: Grid::coarse(ItemShape::Box, targets.iter().map(source)),
            targets,
            waiting: VecDeque::new(),
            queued: 0,
        }
    }

    /// The targets that are still wanted and that `body` may reach.
    pub(super) fn boxes(&self, body: &Body, effort: Effort, aim: &Aim) -> Boxes {
        // A belt or a slope can give more speed than the envelope allows for.
        let extra = DVec2::X * (body.velocity.x.abs() - aim.envelope.speed).max(0.0) * aim.envelope.seconds;
        let extra = extra + if effort.is_close() { TAKEOFF_GAP } else { 0.0 };
        let mut boxes = self.boxes_from((body.position - extra, body.position + extra), effort, aim);
        let travel = body.ride(self.runner.geometry).map_or(0.0, |motion| motion.by.x.abs());
        boxes.retain(|&mut (min, max, _)| {
            aim.envelope.allows(body.position, body.velocity.x.abs(), min - travel, max + travel)
        });
        boxes
    }

    /// The same, from anywhere in a box.
    pub(super) fn boxes_from(&self, (min, max): (DVec2, DVec2), effort: Effort, aim: &Aim) -> Boxes {
        let mut boxes = Boxes::new();
        let mut looks = 0;
        aim.sources.near(min, max, |index| {
            let target = &self.targets.all[aim.targets[index as usize]];
            looks += 1;
            if self.is_wanted(target, effort) {
                boxes.push((target.min, target.max, matches!(target.kind, TargetKind::Floor(_))));
            }
        });
        // In a heap of targets this is the cost, and it must count toward the limit.
        self.runner.ticks.set(self.runner.ticks.get() + looks / 32 + boxes.len() as u64 / 4);
        boxes
    }
}
