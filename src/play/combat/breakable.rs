//! Things that are no mobs, and that attacks find and break.

use bevy::prelude::*;

use super::targets::Target;
use crate::mechanics::damage::{Elements, Hitbox, TargetStats};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Breakable {
    /// Its place among the map's switches.
    pub switch: usize,
    pub hitbox: Hitbox,
    pub hp: u32,
    pub damage_taken: u32,
    /// Each hit then takes 1 HP, as with the game's own boxes.
    pub counts_blows: bool,
}

impl Breakable {
    /// What hits name it by. They count down from the top, clear of any mob's.
    pub fn id(&self) -> u32 {
        u32::MAX - self.switch as u32
    }

    pub fn is_broken(&self) -> bool {
        self.damage_taken >= self.hp
    }

    pub fn target(&self) -> Target {
        let stats = TargetStats { level: 1, pdd: 0, mdd: 0, avoid: 0, elements: Elements::default(), undead: false };
        Target { id: self.id(), hitbox: self.hitbox, stats, hp_percent: 100.0, is_breakable: true }
    }
}
