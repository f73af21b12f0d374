//! The generator, the dispatcher, the formulas and the verifier, as plain functions over plain data.
//!
//! An `Attacker` uses a `Skill`, which sends a `Packet`. `dispatcher` decides whether it costs a draw of its own, `heartbeat` then
//! draws seven numbers for each mob, and `formula` turns those into damage. `verifier` does the same from
//! the other side, as a server would. Start at `Attack::send`.

mod attacker;
mod buff;
mod class;
#[cfg(test)]
mod class_tests;
mod constants;
mod defence;
mod dispatcher;
mod element;
mod formula;
pub(crate) mod heartbeat;
mod hitbox;
mod odds;
mod packet;
pub(crate) mod rng;
mod skill;
mod skill_fields;
#[cfg(test)]
mod tests;
mod verifier;
#[cfg(test)]
mod verifier_tests;
mod weapon;

pub(crate) use attacker::Attacker;
pub use attacker::Skills;
pub(crate) use buff::{Boost, Boosts, Buff, Critical};
pub(crate) use class::{Class, FIRST_CLASS, Rolling, Stat};
pub(crate) use constants::{CombatTuning, DummyTuning, FinalAttackTrigger, Recovery};
pub use constants::{Stats, Weapon};
pub(crate) use defence::Assailant;
pub(crate) use dispatcher::Decision;
pub(crate) use element::{Element, Elements};
pub(crate) use formula::{Calculation, Delivery, Hit};
pub(crate) use heartbeat::{Attack, Luck, Outcome, SentPacket};
pub(crate) use hitbox::{Hitbox, mob_in_range};
pub(crate) use odds::{AttackTotals, DummyAttack, KillSpread};
pub(crate) use packet::{Packet, TargetStats};
pub use rng::{CRand32, Seed};
pub(crate) use skill::Skill;
pub(crate) use skill_fields::{Cost, Formula, Heal, Move, Only, Shape, SkillArt, SkillIcon, Status, Trigger};
pub(crate) use verifier::{Claim, Verdict, Verifier};
pub(crate) use weapon::{Blow, WeaponKind};
