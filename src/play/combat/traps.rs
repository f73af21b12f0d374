//! The traps of one of the game's own maps. Each is a hazard, which only hurts while the mobs are on.

use std::sync::Arc;

use bevy::prelude::*;

use crate::data::game_files::GameMap;
use crate::mechanics::physics::Hazard;

#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct Traps {
    /// None while they do no harm.
    pub of: Option<Arc<GameMap>>,
}

impl Traps {
    /// False for a trap while they are off, and true for every other hazard.
    pub fn allow(&self, hazard: &Hazard) -> bool {
        self.of.is_some() || !hazard.is_trap()
    }
}
