//! Hazards. The physics only knows where they are and when; it is the fight that hurts.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::sweep::Sweep;
use super::{Blink, Body, Corners, Frames, Geometry, Motion, MovementTuning, Presence, swept};

/// Where a hazard and a body may pass through each other in one tick, it is looked at this often for each such pass.
const LOOKS_PER_PASS: f64 = 16.0;
const MAX_LOOKS: f64 = 4096.0;

/// A rectangle that hurts each [`Archer`](crate::combat::Archer) who touches it.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Hazard {
    /// Each needs its own. A map numbers its hazards from 0.
    pub id: u32,
    /// Its top left corner, at rest.
    pub min: DVec2,
    /// Its bottom right corner, at rest.
    pub max: DVec2,
    /// The hit points that a touch takes.
    pub damage: u32,
    /// Returns whoever touches it to their checkpoint, where others knock back.
    pub sends_back: bool,
    /// Takes it to and fro.
    pub motion: Option<Motion>,
    /// Without one, it always hurts.
    pub blink: Option<Blink>,
    /// The name of its picture.
    pub look: String,
    /// Those of one of the game's traps, whose corners are then around all that it covers.
    #[reflect(ignore, clone)]
    pub(crate) frames: Option<Arc<Frames>>,
    #[reflect(ignore, clone)]
    pub(crate) presence: Presence,
}

impl Hazard {
    /// The look of a hazard that the map's own pictures show.
    pub(crate) const UNSEEN: &str = "none";

    /// Spikes that stand still between two opposite corners.
    pub fn new(id: u32, from: DVec2, to: DVec2, damage: u32) -> Self {
        let (min, max, look) = (from.min(to), from.max(to), "spikes".to_owned());
        Self {
            id,
            min,
            max,
            damage,
            sends_back: false,
            motion: None,
            blink: None,
            look,
            frames: None,
            presence: default(),
        }
    }

    /// One of the game's traps, which the game's own art draws.
    pub(crate) fn animated(id: u32, frames: Frames, damage: u32) -> Self {
        let (min, max) = frames.cover();
        Self { look: Self::UNSEEN.to_owned(), frames: Some(frames.into()), ..Self::new(id, min, max, damage) }
    }

    pub(crate) fn is_trap(&self) -> bool {
        self.frames.is_some()
    }

    /// Its top left and bottom right corners when the [`MapClock`](super::MapClock) shows `clock_ms`.
    pub fn corners_at(&self, clock_ms: f64) -> (DVec2, DVec2) {
        let offset = self.motion.map_or(DVec2::ZERO, |motion| motion.offset(clock_ms));
        let (min, max) = self.frames.as_ref().map_or((self.min, self.max), |frames| frames.next_box(clock_ms).0);
        (min + offset, max + offset)
    }

    /// Whether it hurts then.
    pub fn is_on(&self, clock_ms: f64) -> bool {
        self.presence.is_there()
            && self.blink.is_none_or(|blink| blink.ms_until_on(clock_ms) == 0.0)
            && self.frames.as_ref().is_none_or(|frames| frames.next_box(clock_ms).1 == 0.0)
    }

    /// The box around all that it ever covers.
    pub(crate) fn cover(&self) -> (DVec2, DVec2) {
        swept((self.min, self.max), self.motion)
    }

    /// Of each thing about it that repeats, in milliseconds. There are none if it always hurts in one place.
    pub(crate) fn periods(&self) -> impl Iterator<Item = f64> + use<> {
        let own = [self.motion.and_then(Motion::cycle_ms), self.blink.map(|it| it.period_ms)];
        own.into_iter().chain(self.frames.as_deref().map(Frames::periods).unwrap_or_default()).flatten()
    }

    /// At how many instants of a tick it must be looked at, by a box of this `size` that moves by `stride`. The tick's
    /// end will do, unless the two could pass through each other or it could come on and go off again.
    #[inline]
    fn looks(&self, size: DVec2, stride: DVec2, tick_ms: f64) -> u32 {
        let frames = self.frames.as_deref();
        let closing = stride.abs()
            + self.motion.map_or(DVec2::ZERO, |motion| motion.farthest_in(tick_ms))
            + frames.map_or(DVec2::ZERO, |frames| frames.farthest_in(tick_ms));
        let passes = (closing / (size + frames.map_or(self.max - self.min, |frames| frames.smallest))).max_element();
        let on_ms = self.blink.map(|blink| blink.on_ms).or(frames.map(|frames| frames.shortest_ms));
        let flashes = on_ms.filter(|ms| *ms > 0.0).map_or(0.0, |ms| tick_ms / ms);
        if passes > 1.0 || flashes > 1.0 {
            (passes * LOOKS_PER_PASS).max(flashes).min(MAX_LOOKS).ceil() as u32
        } else {
            1
        }
    }

    /// Where it is then, if it is on and touches a box.
    #[inline]
    fn touching(&self, (min, max): Corners, clock_ms: f64) -> Option<Corners> {
        let (from, to) = self.corners_at(clock_ms);
        (from.cmple(max).all() && to.cmpge(min).all() && self.is_on(clock_ms)).then_some((from, to))
    }
}

impl Body {
    /// Of the hazards that `count`, the worst that the body met in the last tick, and where that was when they met.
    /// `own` is the box that the body is hurt in.
    pub(crate) fn hazard_met<'a>(
        &self,
        own: Corners,
        geometry: &'a Geometry,
        tuning: &MovementTuning,
        counts: impl Fn(&Hazard) -> bool,
    ) -> Option<(&'a Hazard, Corners)> {
        let back = self.previous - self.position;
        let rank = |hazard: &Hazard| (hazard.sends_back, hazard.damage, !hazard.id);
        let mut worst: Option<(&Hazard, Corners)> = None;
        geometry.hazards.as_ref()?.near(own.0.min(own.0 + back), own.1.max(own.1 + back), |index| {
            let hazard = &geometry.scenery.hazards[index as usize];
            if !counts(hazard) || worst.is_some_and(|(worst, _)| rank(hazard) <= rank(worst)) {
                return;
            }
            let looks = hazard.looks(own.1 - own.0, back, tuning.tick_ms);
            let met = (0..looks).rev().find_map(|look| {
                let ago = f64::from(look) / f64::from(looks);
                let then = (own.0 + back * ago, own.1 + back * ago);
                let corners = hazard.touching(then, self.clock_ms - ago * tuning.tick_ms)?;
                Sweep::new(self, geometry, tuning).is_exposed(then, corners).then_some((hazard, corners))
            });
            worst = met.or(worst);
        });
        worst
    }
}

impl Geometry {
    /// Visits each hazard whose path has a box around it that touches this one, some more than once.
    pub fn hazards_passing(&self, min: DVec2, max: DVec2, mut visit: impl FnMut(&Hazard)) {
        let Some(grid) = &self.hazards else { return };
        grid.near(min, max, |index| {
            let hazard = &self.scenery.hazards[index as usize];
            let (from, to) = hazard.cover();
            if from.cmple(max).all() && to.cmpge(min).all() && hazard.presence.is_there() {
                visit(hazard);
            }
        });
    }
}
