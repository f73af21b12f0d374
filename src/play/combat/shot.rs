//! What mobs throw. Unlike an arrow, it is aimed at a place and not at a target, so it can be dodged.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::data::game_files::GameAttack;
use crate::mechanics::damage::{Assailant, Hitbox};

/// It flies straight, so where it will be is known from the start.
#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub serial: u64,
    /// An animation in `props/shots`. Without one, it is unseen.
    pub look: String,
    pub of_game: Option<GameAttack>,
    pub(super) damage: u32,
    pub(super) by: Assailant,
    /// For a spell, this takes the place of `damage`.
    pub(super) magic_attack: Option<u32>,
    pub(super) is_deadly: bool,
    pub(super) misses_in_air: bool,
    pub(super) size: DVec2,
    pub(super) from: DVec2,
    /// How far it goes in a tick.
    pub step: DVec2,
    /// Where it will come down, if it falls from above.
    pub mark: Option<DVec2>,
    /// Ticks since it set off. Until then this is below 0, and only its mark is there.
    pub age: i32,
    /// The age at which it is gone.
    pub ends: i32,
}

impl Shot {
    /// Its centre, this many ticks from now.
    pub fn position(&self, ticks: f64) -> DVec2 {
        self.from + self.step * (f64::from(self.age) + ticks).max(0.0)
    }

    /// None if it is not flying then.
    pub fn hitbox_in(&self, ticks: u32) -> Option<Hitbox> {
        let is_flying = (0..self.ends).contains(&self.age.saturating_add_unsigned(ticks));
        is_flying.then(|| Hitbox::around(self.position(ticks.into()), self.size / 2.0))
    }
}

pub(super) fn fly(mut commands: Commands, mut shots: Query<(Entity, &mut Shot)>) {
    for (entity, mut shot) in &mut shots {
        shot.age += 1;
        if shot.age >= shot.ends {
            commands.entity(entity).despawn();
        }
    }
}
