//! An attack as the client sends it, and what kind of attack that makes it.

use serde::{Deserialize, Serialize};

use super::{Attacker, Formula, Skill, Weapon};
use crate::plumbing::error::{Error, Result};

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

impl Packet {
    pub fn new(skill: &Skill, weapon: Weapon, facing_left: bool, targets: Vec<TargetStats>) -> Self {
        let (opcode, kind) = match skill.formula {
            Some(Formula::Bonk) => (MELEE, 22),
            Some(Formula::Swing) => (MELEE, 9),
            Some(Formula::Magic) => (MAGIC, 0),
            Some(Formula::Standard) | None => (RANGED, 22),
        };
        let id = skill.ids.get(usize::from(weapon == Weapon::Crossbow)).or(skill.ids.first());
        Self {
            opcode,
            display: kind | if facing_left { FACING_LEFT } else { 0 },
            skill: id.copied().unwrap_or(0),
            targets,
        }
    }

    pub fn formula(&self) -> Formula {
        match (self.opcode, self.display & !FACING_LEFT) {
            (MAGIC, _) => Formula::Magic,
            (MELEE, 22..=27) if self.skill == 0 => Formula::Bonk,
            (MELEE, 9 | 11) => Formula::Swing,
            _ => Formula::Standard,
        }
    }

    pub fn skill<'a>(&self, attacker: Attacker<'a>) -> Result<&'a Skill> {
        match (self.skill, self.formula()) {
            _ if !(MELEE..=MAGIC).contains(&self.opcode) => {
                Err(Error::new(format!("opcode {} is no attack: they are 22, 23 and 24", self.opcode)))
            }
            (0, Formula::Magic) => Err(Error::new("a magic packet needs a skill id")),
            (0, formula) => Ok(attacker.basic(formula)),
            (id, _) => (attacker.skills.iter())
                .find(|skill| skill.is_attack() && skill.ids.contains(&id))
                .ok_or_else(|| Error::new(format!("no attack has the skill id {id}"))),
        }
    }
}
