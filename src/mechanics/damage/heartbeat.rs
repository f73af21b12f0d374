//! The one damage path: the dispatcher's draw, then seven draws for each mob.

use super::dispatcher::Roll;
use super::rng::factor;
use super::{Attacker, CRand32, Calculation, Decision, Delivery, Formula, Hit, Packet, Rolling, Skill};

/// Other blows are swings.
const STAB_PERCENT: f64 = 40.0;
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
    /// For each hit, how many slots were passed before it.
    starts: Vec<usize>,
}

impl MobRolls {
    fn roll(calculation: Calculation, hits: u32, rng: &mut CRand32) -> Self {
        let buffer = std::array::from_fn(|_| rng.draw());
        let (mut rolls, mut cursor) = (Self { buffer, calculation, hits: Vec::new(), starts: Vec::new() }, 0);
        for hit in 0..hits as usize {
            rolls.starts.push(cursor);
            let worked = calculation.work(rolls.factors(hit));
            rolls.hits.push(worked.hit);
            cursor += if worked.missed && calculation.rolling == Rolling::Cursor { 1 } else { calculation.steps() };
        }
        rolls
    }

    /// How many of its [`Self::slots`] `arrow` uses. A miss stops at the first.
    pub fn slots_used(&self, arrow: usize) -> usize {
        match self.calculation.formula {
            _ if self.calculation.work(self.factors(arrow)).missed => 1,
            Formula::Bonk => 2,
            _ => self.calculation.steps(),
        }
    }

    /// The slots that `arrow` reads for accuracy, damage, defence and the critical roll.
    pub fn slots(&self, arrow: usize) -> [usize; 4] {
        [0, 1, 2, 3].map(|offset| (self.starts[arrow] + offset) % SLOTS)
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
        let hits = skill.hits_at_level(attacker.level(skill));
        let (formula, skill) = match (decision, roll) {
            (Decision::MortalBlow { .. }, Some(roll)) if !roll.succeeded() => (Formula::Bonk, attacker.basic("bonk")),
            (Decision::MortalBlow { .. }, _) => (skill.formula.unwrap_or(Formula::Standard), skill),
            _ => (packet.formula_with(skill), skill),
        };
        let rolls = |(index, &target)| {
            let delivery = Delivery {
                index,
                mobs: packet.targets.len(),
                is_stab: packet.is_stab(),
                falls_off: decision.falls_off(),
            };
            MobRolls::roll(Calculation::new(formula, skill, delivery, target, attacker), hits, rng)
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
    pub luck: Luck,
}

/// What is rolled outside the damage stream. The packets carry the results, so a verifier rolls none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Luck {
    pub is_stab: bool,
    /// For a class with no dispatcher.
    pub is_followed: bool,
}

impl Luck {
    pub fn roll(skill: &Skill, attacker: Attacker, rng: &mut CRand32) -> Self {
        let can_stab = skill.is_blow() && attacker.weapon().is_some_and(|kind| kind.stab.is_some());
        let follow_up = attacker.follow_up(skill).filter(|_| attacker.class.rules == Rolling::Cursor);
        Self {
            is_stab: can_stab && (skill.stabs || rng.chance(STAB_PERCENT)),
            is_followed: follow_up.is_some_and(|(_, chance)| rng.chance(chance)),
        }
    }
}

impl<'a> Attack<'a> {
    /// Sends its packet, and then Final Attack's if that is rolled.
    pub fn send(self, attacker: Attacker<'a>, rng: &mut CRand32) -> impl Iterator<Item = SentPacket<'a>> + use<'a> {
        let first = self.send_one(false, attacker, rng);
        let is_followed = first.outcome.triggers_final_attack() || (self.luck.is_followed && !self.targets.is_empty());
        let second = attacker.follow_up(self.skill).filter(|_| is_followed).map(|(skill, _)| {
            let is_after_crowd = self.skill.targets > 1;
            let hits_all = is_after_crowd && !skill.falloff.is_empty() && attacker.class.rules == Rolling::Cursor;
            let targets = if hits_all { self.targets } else { &self.targets[..1] };
            Self { skill, targets, ..self }.send_one(is_after_crowd, attacker, rng)
        });
        std::iter::once(first).chain(second)
    }

    fn send_one(self, is_after_crowd: bool, attacker: Attacker, rng: &mut CRand32) -> SentPacket<'a> {
        let Self { skill, mob_in_range, .. } = self;
        let mut packet = Packet::new(skill, attacker.stats.weapon, self.facing_left, self.targets.to_vec());
        attacker.weapon().into_iter().for_each(|kind| packet.show_blow(skill, kind.blow(self.luck.is_stab)));
        let stream_before = *rng;
        let decision = Decision::new(packet.formula_with(skill), skill, mob_in_range, is_after_crowd, attacker);
        SentPacket {
            outcome: Outcome::roll(&packet, skill, decision, attacker, rng),
            skill,
            packet,
            mob_in_range,
            stream_before,
        }
    }
}
