//! Decides, before any damage, whether a packet costs a draw of its own and what for.

use super::{Area, Class, Role, Rules, Skill};

/// The row of the dispatcher's table that a packet fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    MortalBlow {
        chance: f64,
    },
    FinalAttackItself,
    Magic,
    TrueBonk,
    /// Final Attack is rolled from the first mob's buffer instead.
    AreaAttack {
        chance: f64,
    },
    FinalAttackRoll {
        chance: f64,
    },
    NotLearned,
    NoMobInRange,
}

impl Decision {
    pub fn new(class: Class, skill: &Skill, mob_in_range: bool, rules: &Rules) -> Self {
        let final_attack = rules.book.learned(Role::FinalAttack).map(|(skill, level)| skill.chance.at(level));
        match (skill.role, class, final_attack) {
            (Role::MortalBlow, ..) => Self::MortalBlow { chance: skill.chance.at(rules.book.level(skill)) },
            (Role::FinalAttack, ..) => Self::FinalAttackItself,
            (_, Class::Magic, _) => Self::Magic,
            (_, Class::TrueBonk, _) => Self::TrueBonk,
            (.., None) => Self::NotLearned,
            (.., Some(chance)) if matches!(skill.area, Area::Blast { .. } | Area::Rain { .. }) => {
                Self::AreaAttack { chance }
            }
            (.., Some(chance)) if mob_in_range => Self::FinalAttackRoll { chance },
            _ => Self::NoMobInRange,
        }
    }

    pub fn draws(self) -> u32 {
        u32::from(matches!(self, Self::MortalBlow { .. } | Self::FinalAttackRoll { .. }))
    }

    /// Draws for Final Attack if it had not, and skips the draw if it had.
    pub fn reversed(self) -> Self {
        match self {
            Self::MortalBlow { .. } => self,
            Self::FinalAttackRoll { .. } => Self::NoMobInRange,
            // The verifier only wants the draw gone from its stream, so the chance is moot.
            _ => Self::FinalAttackRoll { chance: 0.0 },
        }
    }
}

/// A percentage roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Roll {
    pub raw: u32,
    pub chance: f64,
}

impl Roll {
    pub fn succeeded(self) -> bool {
        f64::from(self.raw % 100) < self.chance
    }
}
