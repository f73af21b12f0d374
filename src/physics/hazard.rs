//! Hazards. The physics only knows where they are and when; it is the fight that hurts.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Blink, Geometry, Moment, Motion};
use crate::map::swept;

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
}

impl Hazard {
    /// Spikes that stand still between two opposite corners.
    pub fn new(id: u32, from: DVec2, to: DVec2, damage: u32) -> Self {
        let (min, max, look) = (from.min(to), from.max(to), "spikes".to_owned());
        Self { id, min, max, damage, sends_back: false, motion: None, blink: None, look }
    }

    /// Its top left and bottom right corners when the [`MapClock`](super::MapClock) shows `clock_ms`.
    pub fn corners_at(&self, clock_ms: f64) -> (DVec2, DVec2) {
        let offset = self.motion.map_or(DVec2::ZERO, |motion| motion.offset(clock_ms));
        (self.min + offset, self.max + offset)
    }

    /// Whether it hurts then.
    pub fn is_on(&self, clock_ms: f64) -> bool {
        self.blink.is_none_or(|blink| blink.ms_until_on(clock_ms) == 0.0)
    }

    /// The box around all that it ever covers.
    pub(crate) fn cover(&self) -> (DVec2, DVec2) {
        swept((self.min, self.max), self.motion)
    }
}

impl<'a> Moment<'a> {
    /// The worst of the hazards that are on and touch a box.
    pub fn hazard_touching(self, min: DVec2, max: DVec2) -> Option<&'a Hazard> {
        let clock_ms = self.clock_ms.unwrap_or_default();
        let rank = |hazard: &Hazard| (hazard.sends_back, hazard.damage, !hazard.id);
        let mut worst: Option<&Hazard> = None;
        self.geometry.hazards.as_ref()?.near(min, max, |index| {
            let hazard = &self.geometry.scenery.hazards[index as usize];
            let (from, to) = hazard.corners_at(clock_ms);
            let touches = from.cmple(max).all() && to.cmpge(min).all();
            if touches && hazard.is_on(clock_ms) && worst.is_none_or(|worst| rank(hazard) > rank(worst)) {
                worst = Some(hazard);
            }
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
            if from.cmple(max).all() && to.cmpge(min).all() {
                visit(hazard);
            }
        });
    }
}
