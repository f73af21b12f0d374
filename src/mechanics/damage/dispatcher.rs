//! Decides, before any damage, whether a packet costs a draw of its own and what for.

use super::{Attacker, Formula, Rolling, Shape, Skill, Trigger};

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
    /// The class has no dispatcher. A follow-up to an attack on several mobs `falls_off`.
    Cursor {
        falls_off: bool,
    },
}

impl Decision {
    /// `is_after_crowd` is whether the last packet was of a skill with several targets.
    pub fn new(formula: Formula, skill: &Skill, mob_in_range: bool, is_after_crowd: bool, attacker: Attacker) -> Self {
        match (&skill.trigger, formula, attacker.follow_up(skill).map(|(_, chance)| chance)) {
            (Trigger::PointBlank { chance }, ..) => Self::MortalBlow { chance: chance.at(attacker.level(skill)) },
            (trigger, ..) if attacker.class.rules == Rolling::Cursor => Self::Cursor {
                falls_off: is_after_crowd && matches!(trigger, Trigger::After { .. }) && !skill.falloff.is_empty(),
            },
            (Trigger::After { .. }, ..) => Self::FinalAttackItself,
            (_, Formula::Magic, _) => Self::Magic,
            (_, Formula::Bonk, _) => Self::TrueBonk,
            (.., None) => Self::NotLearned,
            (.., Some(chance)) if matches!(skill.shape, Shape::Blast { .. } | Shape::Around { .. }) => {
                Self::AreaAttack { chance }
            }
            (.., Some(chance)) if mob_in_range => Self::FinalAttackRoll { chance },
            _ => Self::NoMobInRange,
        }
    }

    pub fn falls_off(self) -> bool {
        self == Self::Cursor { falls_off: true }
    }

    pub fn draws(self) -> u32 {
        u32::from(matches!(self, Self::MortalBlow { .. } | Self::FinalAttackRoll { .. }))
    }

    /// Draws for Final Attack if it had not, and skips the draw if it had.
    pub fn reversed(self) -> Self {
        match self {
            Self::MortalBlow { .. } => self,
            // The packet before it may have been lost.
            Self::Cursor { falls_off } => Self::Cursor { falls_off: !falls_off },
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
