//! The constants that a fight runs under.

use bevy::prelude::*;

use crate::damage::Rules;
use crate::error::Result;
use crate::physics::{Movement, MovementTuning};
use crate::tuning::{Sections, Shared};

/// The archer's stats, the combat constants, the skills and the mob kinds.
///
/// Change this resource, or replace it, to retune the fight from the next tick on. Archers keep the HP,
/// MP and arrows that they have. One can also be made `from` a whole [`Tuning`](crate::sim::Tuning).
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Clone, Default)]
pub struct CombatConfig {
    pub(crate) rules: Shared<Rules>,
    /// The world's gravity and tick, for bodies that are not players.
    pub(crate) movement: Movement,
}

impl Default for CombatConfig {
    fn default() -> Self {
        Self::new(Rules::default(), &MovementTuning::default())
    }
}

impl CombatConfig {
    pub(crate) fn new(rules: Rules, movement: &MovementTuning) -> Self {
        let mut movement = movement.clone();
        // Mobs and loot take no portals, and the Speed stat is the player's.
        movement.use_portals = false;
        movement.speed_stat = 100.0;
        movement.jump_cut = 1.0;
        Self { rules: Shared::new(rules), movement: movement.into() }
    }

    /// Sets an `archer`, `levels`, `dummy` or `combat` constant from text, as in `set("archer.dex", "500")`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.rules.make_mut().set_text(key, value)
    }

    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.rules.make_mut().book.add_data(text)
    }
}
