//! What a character has left of its HP and its MP. Its [`Stats`] say how much is full.

use bevy::prelude::*;

use crate::mechanics::damage::Stats;

/// A character's hit points. At 0 it is knocked out.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct Health {
    pub(crate) left: f64,
    pub(crate) invulnerable_ticks: u32,
    /// Ticks left on the ground, while HP is gone.
    pub(super) knocked_out_ticks: u32,
    pub(super) rested_ticks: u32,
}

impl Health {
    /// With this many hit points.
    pub fn new(hp: u32) -> Self {
        Self { left: hp.into(), invulnerable_ticks: 0, knocked_out_ticks: 0, rested_ticks: 0 }
    }

    /// Hit points left.
    pub fn hp(&self) -> u32 {
        self.left.ceil() as u32
    }

    /// Whether it has none left, and so lies until it returns to the spawn.
    pub fn is_knocked_out(&self) -> bool {
        self.left <= 0.0
    }

    /// `shield` percent of it comes off `mana` instead, as far as that lasts.
    pub(crate) fn lose(&mut self, damage: u32, mana: &mut Mana, shield: f64) {
        let shielded = (f64::from(damage) * shield.clamp(0.0, 100.0) / 100.0).min(mana.left).floor();
        mana.left -= shielded;
        self.left = (self.left - f64::from(damage) + shielded).max(0.0);
    }

    /// Gives back a percentage of full HP.
    pub(crate) fn restore(&mut self, percent: f64, stats: &Stats) {
        self.left = restored(self.left, percent, stats.hp);
    }
}

/// A character's magic points, which skills cost.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct Mana {
    pub(crate) left: f64,
}

impl Mana {
    /// With this many magic points.
    pub fn new(mp: u32) -> Self {
        Self { left: mp.into() }
    }

    /// Magic points left.
    pub fn mp(&self) -> u32 {
        self.left as u32
    }

    /// Gives back a percentage of full MP.
    pub(crate) fn restore(&mut self, percent: f64, stats: &Stats) {
        self.left = restored(self.left, percent, stats.mp);
    }
}

fn restored(left: f64, percent: f64, full: u32) -> f64 {
    (left + f64::from(full) * percent / 100.0).min(full.into())
}
