//! An attack as the client sends it, and what kind of attack that makes it.

use serde::{Deserialize, Serialize};

use super::{Role, Rules, Skill, Weapon};
use crate::error::{Error, Result};

pub(crate) const MELEE: u8 = 0x16;
pub(crate) const RANGED: u8 = 0x17;
pub(crate) const MAGIC: u8 = 0x18;
const FACING_LEFT: u8 = 0x80;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packet {
    pub opcode: u8,
    pub display: u8,
    pub skill: u32,
    pub targets: Vec<TargetStats>,
}

/// What the formulas need to know about a mob.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TargetStats {
    pub level: u32,
    pub pdd: u32,
    pub mdd: u32,
    pub avoid: u32,
}

/// Which formula a packet takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Standard,
    TrueBonk,
    Swing,
    Magic,
}

impl Packet {
    pub fn new(skill: &Skill, weapon: Weapon, facing_left: bool, targets: Vec<TargetStats>) -> Self {
        let (opcode, kind) = match skill.role {
            Role::Bonk => (MELEE, 22),
            Role::Swing | Role::Knockback => (MELEE, 9),
            Role::Magic => (MAGIC, 0),
            _ => (RANGED, 22),
        };
        let id = skill.ids.get(usize::from(weapon == Weapon::Crossbow)).or(skill.ids.first());
        Self {
            opcode,
            display: kind | if facing_left { FACING_LEFT } else { 0 },
            skill: id.copied().unwrap_or(0),
            targets,
        }
    }

    pub fn class(&self) -> Class {
        match (self.opcode, self.display & !FACING_LEFT) {
            (MAGIC, _) => Class::Magic,
            (MELEE, 22..=27) if self.skill == 0 => Class::TrueBonk,
            (MELEE, 9 | 11) => Class::Swing,
            _ => Class::Standard,
        }
    }

    pub fn skill<'a>(&self, rules: &'a Rules) -> Result<&'a Skill> {
        match (self.skill, self.class()) {
            _ if !(MELEE..=MAGIC).contains(&self.opcode) => {
                Err(Error::new(format!("opcode {} is no attack: they are 22, 23 and 24", self.opcode)))
            }
            (0, Class::Magic) => Err(Error::new("a magic packet needs a skill id")),
            (0, Class::TrueBonk) => Ok(rules.book.basic(Role::Bonk)),
            (0, Class::Swing) => Ok(rules.book.basic(Role::Swing)),
            (0, Class::Standard) => Ok(rules.book.basic(Role::Shot)),
            (id, _) => rules
                .book
                .attacks()
                .find(|skill| skill.ids.contains(&id))
                .ok_or_else(|| Error::new(format!("no attack has the skill id {id}"))),
        }
    }
}
