//! The verifier running beside the game, and the record of each packet that it sees.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::data::tuning::Rules;
use crate::mechanics::damage::{
    Attacker, CRand32, Claim, CombatTuning, Hit, Outcome, Packet, Seed, SentPacket, Skills, Stats, Verdict, Verifier,
};
use crate::plumbing::constants::Shared;

#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct LiveVerifier {
    pub verifier: Verifier,
    pub lost: u64,
    /// Decides the injected faults: lost packets, and drift.
    faults: CRand32,
}

/// One packet of a game, with all that is needed to explain it or log it.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct AttackRecord {
    pub attack: String,
    pub packet: Packet,
    pub outcome: Outcome,
    pub mob_in_range: bool,
    pub verifier_view: bool,
    /// None when the packet was lost.
    pub verdict: Option<Verdict>,
    pub(super) stream_before: CRand32,
    tuned: Shared<Rules>,
    attacker: (Stats, Skills),
}

impl AttackRecord {
    /// The rules that it was made under, with its attacker's stats and levels in place of the starting ones.
    pub fn rules(&self) -> Rules {
        self.tuned.for_hero(&self.attacker.0, &self.attacker.1)
    }
}

impl LiveVerifier {
    pub fn new(seed: Seed) -> Self {
        Self { verifier: Verifier::new(CRand32::new(seed)), lost: 0, faults: CRand32::side_stream(seed, 1) }
    }

    /// How far off the verifier's idea of one mob's position is.
    pub(super) fn drift(&mut self, combat: &CombatTuning) -> DVec2 {
        DVec2::X * self.faults.between(-combat.verifier_drift, combat.verifier_drift)
    }

    pub(super) fn verify(
        &mut self,
        sent: SentPacket,
        verifier_view: bool,
        attacker: Attacker,
        rules: &Shared<Rules>,
    ) -> AttackRecord {
        let SentPacket { skill, packet, mob_in_range, stream_before, outcome } = sent;
        let lost = self.faults.chance(rules.combat.packet_loss);
        if lost {
            self.lost += 1;
        }
        let hits: Vec<Vec<Hit>> = outcome.mobs.iter().map(|rolls| rolls.hits.clone()).collect();
        let claim = Claim { packet: &packet, skill, hits: &hits, mob_in_range: verifier_view };
        let verdict = (!lost).then(|| self.verifier.check(claim, attacker));
        AttackRecord {
            attack: skill.name.clone(),
            packet,
            outcome,
            mob_in_range,
            verifier_view,
            verdict,
            stream_before,
            tuned: rules.clone(),
            attacker: (attacker.stats.clone(), attacker.levels.clone()),
        }
    }
}
