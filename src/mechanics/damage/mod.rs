//! The generator, the dispatcher, the formulas and the verifier, as plain functions over plain data.
//!
//! An `Attacker` uses a `Skill`, which sends a `Packet`. `dispatcher` decides whether it costs a draw of its own, `heartbeat` then
//! draws seven numbers for each mob, and `formula` turns those into damage. `verifier` does the same from
//! the other side, as a server would. Start at `Attack::send`.

mod attacker;
mod constants;
mod dispatcher;
mod formula;
pub(crate) mod heartbeat;
mod hitbox;
mod odds;
mod packet;
pub(crate) mod rng;
mod skill;
#[cfg(test)]
mod tests;
mod verifier;
#[cfg(test)]
mod verifier_tests;

pub(crate) use attacker::Attacker;
pub use attacker::Skills;
pub(crate) use constants::{CombatTuning, DummyTuning, FinalAttackTrigger, Recovery};
pub use constants::{Stats, Weapon};
pub(crate) use dispatcher::Decision;
pub(crate) use formula::{Calculation, Hit};
pub(crate) use heartbeat::{Attack, Outcome, SentPacket};
pub(crate) use hitbox::{Hitbox, mob_in_range};
pub(crate) use odds::{AttackTotals, DummyAttack, KillSpread};
pub(crate) use packet::{Packet, TargetStats};
pub use rng::{CRand32, Seed};
pub(crate) use skill::{Buff, Cost, Critical, Formula, Shape, Skill, Status, Trigger};
pub(crate) use verifier::{Claim, Verdict, Verifier};
