//! The generator, the dispatcher, the formulas and the verifier, as plain functions over plain data.
//!
//! An attack is a `Packet`. `dispatcher` decides whether it costs a draw of its own, `heartbeat` then
//! draws seven numbers for each mob, and `formula` turns those into damage. `verifier` does the same from
//! the other side, as a server would. Start at `Attack::send`.

mod build;
mod constants;
mod data;
#[cfg(feature = "window")]
mod differences;
mod dispatcher;
mod formula;
pub(crate) mod heartbeat;
mod hitbox;
mod log;
mod mob_attack;
mod mob_kind;
mod mob_names;
mod odds;
mod packet;
pub(crate) mod rng;
mod rules;
mod skill;
#[cfg(test)]
mod tests;
mod verifier;
#[cfg(test)]
mod verifier_tests;

pub(crate) use constants::{ArcherTuning, CombatTuning, DummyTuning, FinalAttackTrigger, Recovery, Weapon};
pub(crate) use data::GameData;
pub(crate) use dispatcher::Decision;
pub(crate) use formula::{Formula, Hit};
pub(crate) use heartbeat::{Attack, Outcome, SentPacket};
pub(crate) use hitbox::{Hitbox, mob_in_range};
pub(crate) use log::LogLine;
pub(crate) use mob_attack::{AttackKind, MobAttack};
pub(crate) use mob_kind::{Gait, MobKind};
pub(crate) use odds::{AttackTotals, DummyAttack, KillSpread};
pub(crate) use packet::{Class, Packet, TargetStats};
pub use rng::{CRand32, Seed};
pub(crate) use rules::Rules;
pub(crate) use skill::{Area, Role, Skill};
pub(crate) use verifier::{Claim, Verdict, Verifier};
