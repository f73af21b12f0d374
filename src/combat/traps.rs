//! The traps of one of the game's own maps.

use std::sync::Arc;

use bevy::prelude::*;

use super::CombatConfig;
use crate::damage::Hitbox;
use crate::game::GameMap;

#[derive(Resource, Clone, Default)]
pub(crate) struct Traps {
    /// None while they do no harm.
    pub of: Option<Arc<GameMap>>,
    /// Since the map was entered. Its art runs on this clock too, so that a trap hurts when it looks as if it would.
    pub seconds: f64,
}

impl Traps {
    /// The damage and the box of each that hurts at this instant.
    pub fn now(&self) -> impl Iterator<Item = (u32, Hitbox)> {
        let traps = self.of.iter().flat_map(|map| &map.traps);
        traps.filter_map(|trap| Some((trap.damage, trap.hitbox(self.seconds)?)))
    }
}

pub(super) fn advance(mut traps: ResMut<Traps>, config: Res<CombatConfig>) {
    traps.seconds += config.movement.dt();
}
