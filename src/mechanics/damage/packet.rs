//! An attack as the client sends it, and what kind of attack that makes it.

use serde::{Deserialize, Serialize};

use super::{Attacker, Blow, Boosts, Elements, Formula, Skill, Weapon};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::is_default;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TargetStats {
    pub level: u32,
    pub pdd: u32,
    pub mdd: u32,
    pub avoid: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub elements: Elements,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undead: bool,
}

impl Packet {
    pub fn new(skill: &Skill, weapon: Weapon, facing_left: bool, targets: Vec<TargetStats>) -> Self {
        let (opcode, kind) = match skill.formula {
            Some(Formula::Bonk) => (MELEE, 22),
            Some(Formula::Swing) => (MELEE, 9),
            Some(Formula::Magic | Formula::Heal) => (MAGIC, 0),
            Some(Formula::Weapon | Formula::LuckySeven | Formula::Punch) if skill.is_blow() => (MELEE, 5),
            _ => (RANGED, 22),
        };
        let id = skill.ids.get(usize::from(weapon == Weapon::Crossbow)).copied();
        Self {
            opcode,
            display: kind | if facing_left { FACING_LEFT } else { 0 },
            skill: id.unwrap_or_else(|| skill.id()),
            targets,
        }
    }

    /// Names the swing or the stab that a blow with the weapon was.
    pub(super) fn show_blow(&mut self, skill: &Skill, blow: Blow) {
        if self.opcode == MELEE && !matches!(skill.formula, Some(Formula::Bonk | Formula::Swing)) {
            self.display = blow.display | self.display & FACING_LEFT;
        }
    }

    pub fn is_stab(&self) -> bool {
        self.opcode == MELEE && (16..=21).contains(&(self.display & !FACING_LEFT))
    }

    /// The bow's formulas are told from the packet, as the write-up has it, and the others from the skill.
    pub fn formula_with(&self, skill: &Skill) -> Formula {
        match skill.formula {
            Some(own @ (Formula::Weapon | Formula::LuckySeven | Formula::Punch | Formula::Heal)) => own,
            _ => self.formula(),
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
            (0, _) if attacker.weapon().is_some() && self.opcode == RANGED => Ok(attacker.basic("throw")),
            (0, _) if attacker.weapon().is_some() => {
                Ok(Attacker { boosts: &Boosts::NONE, ..attacker }.plain_attack(false))
            }
            (0, Formula::Bonk) => Ok(attacker.basic("bonk")),
            (0, Formula::Swing) => Ok(attacker.basic("swing")),
            (0, _) => Ok(attacker.basic("shot")),
            (id, _) => {
                let with_id = || attacker.skills.iter().filter(|skill| skill.is_attack() && skill.has_id(id));
                with_id().find(|skill| attacker.class.knows(skill)).ok_or_else(|| {
                    Error::new(match with_id().next() {
                        Some(other) => format!("the skill id {id} is another class's: pass --class {}", other.class),
                        None => format!("no attack has the skill id {id}"),
                    })
                })
            }
        }
    }
}
