//! What the search has yet to come to. A flight is only played if it may end at one of these.

use bevy::math::DVec2;
use smallvec::SmallVec;

use crate::analysis::reach::moves::MoveRunner;
use crate::mechanics::physics::{Body, BodyEvent, Corners, Geometry, Slot, Stance, TriggerEffect, swept};

/// A floor is wanted in pieces at least this wide, since a wall, a slope or a hazard may keep a walker from some of it.
const PIECE: f64 = 48.0;
/// Enough to have landed at each moment of a long cycle.
const RISKY_LANDINGS: u32 = 128;
/// A vast map has wider pieces.
const MAX_PIECES: f64 = 50_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TargetKind {
    Floor(Slot),
    Ladder,
    /// A portal, a pool or a key.
    Entrance,
    Spring,
}

pub(super) struct Target {
    /// The box around all that it ever covers.
    pub min: DVec2,
    pub max: DVec2,
    pub kind: TargetKind,
    /// Or plainly never will be.
    pub is_reached: bool,
    /// How many more landings are worth making, on a floor that is safe at some moments and not at others.
    pub landings_wanted: u32,
}

pub(super) struct Targets {
    /// The pieces of each foothold, then the ladders, the portals and the pools.
    pub all: Vec<Target>,
    /// For each foothold, and then for the ladders, where its targets start.
    starts: Vec<usize>,
    /// Where the keys start, which come last.
    keys: usize,
    width: f64,
}

impl Targets {
    pub fn new(runner: &MoveRunner) -> Self {
        let (geometry, tuning) = (runner.geometry, runner.tuning);
        let width = PIECE.max(geometry.floors().map(|(_, floor)| floor.to.x - floor.from.x).sum::<f64>() / MAX_PIECES);
        let (left, right) = geometry.sides(tuning);
        let (mut all, mut starts) = (Vec::new(), Vec::new());
        for (slot, floor) in (0..).zip(geometry.footholds()) {
            starts.push(all.len());
            let count = if floor.is_floor() { (((floor.to.x - floor.from.x) / width) as usize).max(1) } else { 0 };
            for piece in 0..count {
                // The last takes what is left over, since a sliver might be stepped across.
                let end = if piece + 1 == count { f64::INFINITY } else { (piece + 1) as f64 * width };
                let ends = [piece as f64 * width, end].map(|along| floor.point_at(floor.from.x + along));
                let (min, max) = swept(ends.into(), floor.motion);
                let is_hopeless =
                    !floor.presence.is_there() || max.x < left || min.x > right || runner.always_hurts(slot, ends);
                let mut is_risky = false;
                let (head, foot) = (runner.standing_box(min), runner.standing_box(max));
                geometry.hazards_passing(head.min, foot.max, |it| {
                    is_risky |= floor.motion.is_some() || it.periods().next().is_some()
                });
                all.push(Target {
                    min,
                    max,
                    kind: TargetKind::Floor(slot),
                    is_reached: is_hopeless,
                    landings_wanted: if is_risky && !is_hopeless { RISKY_LANDINGS } else { 0 },
                });
            }
        }
        starts.push(all.len());
        let mut add = |(min, max): (DVec2, DVec2), kind: TargetKind, is_reached: bool| {
            all.push(Target { min, max, kind, is_reached, landings_wanted: 0 })
        };
        for (min, max) in geometry.scenery.ladders.iter().map(|ladder| ladder.cover()) {
            add(
                (min - DVec2::X * tuning.ladder_reach, max + DVec2::X * tuning.ladder_reach),
                TargetKind::Ladder,
                false,
            );
        }
        for trigger in &geometry.triggers.all {
            let is_spring = matches!(trigger.effect, TriggerEffect::Spring | TriggerEffect::Launch(_));
            let (half, is_idle) =
                (trigger.half_size(tuning), trigger.effect == TriggerEffect::Nothing || !tuning.use_portals);
            add(
                (trigger.at - half, trigger.at + half),
                if is_spring { TargetKind::Spring } else { TargetKind::Entrance },
                is_idle,
            );
        }
        geometry.environment().water.iter().for_each(|&pool| add(pool, TargetKind::Entrance, false));
        Self { keys: all.len(), all, starts, width }
    }

    pub fn add_keys(&mut self, boxes: &[Corners]) {
        let key = |&(min, max): &Corners| Target {
            min,
            max,
            kind: TargetKind::Entrance,
            is_reached: false,
            landings_wanted: 0,
        };
        self.all.extend(boxes.iter().map(key));
    }

    /// The places in `all` of what a body stands on, holds or has just entered.
    fn met_by(&self, body: &Body, geometry: &Geometry) -> SmallVec<[usize; 4]> {
        let (ladders, slot) = (self.starts[self.starts.len() - 1], body.slot as usize);
        let mut met = SmallVec::new();
        match body.stance {
            Stance::Grounded => {
                let piece = ((body.position.x - body.sees(geometry).foothold(body.slot).from.x) / self.width) as usize;
                met.push((self.starts[slot] + piece).min(self.starts[slot + 1] - 1));
            }
            Stance::Ladder => met.push(ladders + slot),
            Stance::Airborne => {}
        }
        let pools = self.keys - geometry.environment().water.len();
        let holds = |&key: &usize| body.position.clamp(self.all[key].min, self.all[key].max) == body.position;
        met.extend((self.keys..self.all.len()).filter(holds));
        if pools < self.keys {
            geometry.pools_at(body.position, |index| met.push(pools + index));
        }
        if body.did(BodyEvent::Portal)
            && let Some(index) = geometry.triggers.index_of(body.trigger)
        {
            met.push(ladders + geometry.scenery.ladders.len() + index);
        }
        met
    }

    /// Notes what a body has come to.
    pub fn visit(&mut self, body: &Body, geometry: &Geometry) {
        for index in self.met_by(body, geometry) {
            let target = &mut self.all[index];
            target.is_reached = true;
            target.landings_wanted = target.landings_wanted.saturating_sub(body.did(BodyEvent::Land).into());
        }
    }

    /// Whether a body has come to anything that is yet to be reached.
    pub fn is_new(&self, body: &Body, geometry: &Geometry) -> bool {
        self.met_by(body, geometry).into_iter().any(|index| !self.all[index].is_reached)
    }
}
