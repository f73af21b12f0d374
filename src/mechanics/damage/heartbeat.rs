//! The one damage path: the dispatcher's draw, then seven draws for each mob.

use super::dispatcher::Roll;
use super::rng::factor;
use super::{Attacker, CRand32, Calculation, Decision, Formula, Hit, Packet, Skill};

pub(crate) const SLOTS: usize = 7;
/// No arrow of an area attack reads this slot, so its Final Attack roll does.
pub(crate) const FINAL_ATTACK_SLOT: usize = 6;

/// All that one packet drew and dealt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub decision: Decision,
    /// The roll for Mortal Blow or Final Attack, if there was one.
    pub roll: Option<Roll>,
    pub mobs: Vec<MobRolls>,
}

/// One mob's buffer, and the arrows that read it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MobRolls {
    pub buffer: [u32; SLOTS],
    pub calculation: Calculation,
    pub hits: Vec<Hit>,
}

impl MobRolls {
    /// The slots that `arrow` reads for accuracy, damage, defence and the critical roll.
    pub fn slots(&self, arrow: usize) -> [usize; 4] {
        [0, 1, 2, 3].map(|offset| (arrow * self.calculation.steps() + offset) % SLOTS)
    }

    pub fn factors(&self, arrow: usize) -> [f64; 4] {
        self.slots(arrow).map(|slot| factor(self.buffer[slot]))
    }
}

impl Outcome {
    pub fn roll(packet: &Packet, skill: &Skill, decision: Decision, attacker: Attacker, rng: &mut CRand32) -> Self {
        let mut roll = match decision {
            Decision::MortalBlow { chance } | Decision::FinalAttackRoll { chance } => {
                Some(Roll { raw: rng.draw(), chance })
            }
            _ => None,
        };
        let arrows = skill.hits as usize;
        let (formula, skill) = match (decision, roll) {
            (Decision::MortalBlow { .. }, Some(roll)) if !roll.succeeded() => {
                (Formula::Bonk, attacker.basic(Formula::Bonk))
            }
            (Decision::MortalBlow { .. }, _) => (skill.formula.unwrap_or(Formula::Standard), skill),
            _ => (packet.formula(), skill),
        };
        let rolls = |(index, &target)| {
            let calculation = Calculation::new(formula, skill, index, target, attacker);
            let mut rolls = MobRolls { buffer: std::array::from_fn(|_| rng.draw()), calculation, hits: Vec::new() };
            rolls.hits = (0..arrows).map(|arrow| calculation.work(rolls.factors(arrow)).hit).collect();
            rolls
        };
        let mobs: Vec<MobRolls> = packet.targets.iter().enumerate().map(rolls).collect();
        if let (Decision::AreaAttack { chance }, Some(first)) = (decision, mobs.first()) {
            roll = Some(Roll { raw: first.buffer[FINAL_ATTACK_SLOT], chance });
        }
        Self { decision, roll, mobs }
    }

    pub fn draws(&self) -> u32 {
        self.decision.draws() + (SLOTS * self.mobs.len()) as u32
    }

    pub fn is_mortal_blow(&self) -> bool {
        matches!(self.decision, Decision::MortalBlow { .. }) && self.roll.is_some_and(Roll::succeeded)
    }

    pub fn triggers_final_attack(&self) -> bool {
        self.roll.is_some_and(Roll::succeeded) && !self.is_mortal_blow() && !self.mobs.is_empty()
    }

    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        self.mobs.iter().flat_map(|rolls| rolls.hits.iter().copied())
    }
}

/// A packet as it was sent, with what came of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SentPacket<'a> {
    pub skill: &'a Skill,
    pub packet: Packet,
    pub mob_in_range: bool,
    pub stream_before: CRand32,
    pub outcome: Outcome,
}

/// One use of a skill.
#[derive(Clone, Copy)]
pub(crate) struct Attack<'a> {
    pub skill: &'a Skill,
    pub targets: &'a [super::TargetStats],
    pub facing_left: bool,
    pub mob_in_range: bool,
}

impl<'a> Attack<'a> {
    /// Sends its packet, and then Final Attack's if that is rolled.
    pub fn send(self, attacker: Attacker<'a>, rng: &mut CRand32) -> impl Iterator<Item = SentPacket<'a>> + use<'a> {
        let first = self.send_one(attacker, rng);
        let follow_up = attacker.follow_up().filter(|_| first.outcome.triggers_final_attack());
        let second =
            follow_up.map(|(skill, _)| Self { skill, targets: &self.targets[..1], ..self }.send_one(attacker, rng));
        std::iter::once(first).chain(second)
    }

    fn send_one(self, attacker: Attacker, rng: &mut CRand32) -> SentPacket<'a> {
        let Self { skill, mob_in_range, .. } = self;
        let packet = Packet::new(skill, attacker.stats.weapon, self.facing_left, self.targets.to_vec());
        let stream_before = *rng;
        let decision = Decision::new(packet.formula(), skill, mob_in_range, attacker);
        SentPacket {
            outcome: Outcome::roll(&packet, skill, decision, attacker, rng),
            skill,
            packet,
            mob_in_range,
            stream_before,
        }
    }
}
