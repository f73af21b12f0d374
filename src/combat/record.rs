//! The verifier running beside the game, and the record of each packet that it sees.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::damage::{
    CRand32, Claim, CombatTuning, GameData, Hit, LogLine, Outcome, Packet, Rules, Seed, SentPacket, Verdict, Verifier,
};
use crate::tuning::{Sections, Shared, Value};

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
    stream_before: CRand32,
    pub rules: Shared<Rules>,
}

impl LiveVerifier {
    pub fn new(seed: Seed) -> Self {
        Self { verifier: Verifier::new(CRand32::new(seed)), lost: 0, faults: CRand32::side_stream(seed, 1) }
    }

    /// How far off the verifier's idea of one mob's position is.
    pub(super) fn drift(&mut self, combat: &CombatTuning) -> DVec2 {
        DVec2::X * self.faults.between(-combat.verifier_drift, combat.verifier_drift)
    }

    pub(super) fn verify(&mut self, sent: SentPacket, verifier_view: bool, rules: &Shared<Rules>) -> AttackRecord {
        let SentPacket { skill, packet, mob_in_range, stream_before, outcome } = sent;
        let lost = self.faults.chance(rules.combat.packet_loss);
        if lost {
            self.lost += 1;
        }
        let hits: Vec<Vec<Hit>> = outcome.mobs.iter().map(|rolls| rolls.hits.clone()).collect();
        let claim = Claim { packet: &packet, skill, hits: &hits, mob_in_range: verifier_view };
        let verdict = (!lost).then(|| self.verifier.check(claim, rules));
        AttackRecord {
            attack: skill.name.clone(),
            packet,
            outcome,
            mob_in_range,
            verifier_view,
            verdict,
            stream_before,
            rules: rules.clone(),
        }
    }
}

/// Writes records as a log that verifies by itself: each line carries whatever has changed.
#[derive(Default)]
pub(crate) struct LogWriter {
    rules: Option<Shared<Rules>>,
    stream: Option<CRand32>,
}

impl LogWriter {
    pub fn line(&mut self, record: &AttackRecord) -> String {
        let AttackRecord { rules, packet, outcome, .. } = record;
        let mut line = LogLine::new(&record.attack, packet, record.mob_in_range, outcome);
        line.mobs = Some(packet.targets.clone());
        line.stream = Some(record.stream_before).filter(|&stream| self.stream != Some(stream));
        let previous = self.rules.replace(rules.clone());
        if previous.as_ref() != Some(rules) {
            let mut skills = GameData::default();
            skills.skills = rules.book.data.skills.clone();
            line.data = previous.as_ref().is_none_or(|old| old.book.data.skills != skills.skills).then_some(skills);
            for key in rules.constants().into_iter().map(|constant| constant.key) {
                let changed =
                    rules.get(&key).filter(|&value| previous.as_ref().is_none_or(|old| old.get(&key) != Some(value)));
                // How to recover is the choice of whoever verifies, and walls have no part in it.
                let is_needed = !key.starts_with("combat.recovery") && key != "combat.walls_stop_arrows";
                if let Some(value) = changed.filter(|_| is_needed) {
                    line.set.insert(key, to_json(value));
                }
            }
        }
        let mut after = record.stream_before;
        for _ in 0..outcome.draws() {
            after.draw();
        }
        self.stream = Some(after);
        let text = serde_json::to_string(&line).expect("plain data always serialises");
        match line.data.map(|data| data.first_version()) {
            Some(version @ 2..) => text.replacen(r#""version":1"#, &format!(r#""version":{version}"#), 1),
            _ => text,
        }
    }
}

fn to_json(value: Value) -> serde_json::Value {
    match value {
        Value::Number(number) => number.into(),
        Value::Flag(flag) => flag.into(),
        Value::Choice(name) => name.into(),
    }
}
