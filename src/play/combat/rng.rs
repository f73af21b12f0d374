//! The fight's random streams.

use bevy::prelude::Resource;

use crate::mechanics::damage::{CRand32, Seed};

#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct CombatRng {
    pub seed: Seed,
    /// Only the dispatcher and the heartbeat draw from this.
    pub damage: CRand32,
    /// Touch damage, instant kills and drops.
    pub other: CRand32,
    /// Arrows and loot are numbered as they appear, and act in that order.
    serial: u64,
}

impl CombatRng {
    pub fn new(seed: Seed) -> Self {
        Self { seed, damage: CRand32::new(seed), other: CRand32::side_stream(seed, 0), serial: 0 }
    }

    pub fn reseed(&mut self, seed: Seed) {
        *self = Self { serial: self.serial, ..Self::new(seed) };
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}
