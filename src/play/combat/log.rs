//! Packets as JSON lines, which `damage` and the game write and `verify` reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AttackRecord;
use crate::data::catalog::Catalog;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{CRand32, Claim, Hit, Outcome, Packet, TargetStats, Verdict, Verifier};
use crate::plumbing::constants::{Sections, Value};
use crate::plumbing::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LogLine {
    #[serde(skip_deserializing)]
    attack: String,
    opcode: u8,
    display: u8,
    skill: u32,
    mob_in_range: bool,
    #[serde(skip_deserializing)]
    dispatcher_draws: u32,
    #[serde(skip_deserializing)]
    draws: u32,
    pub hits: Vec<Vec<Hit>>,
    /// Without it, every mob is the tuning's dummy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mobs: Option<Vec<TargetStats>>,
    /// Tuning keys that change from this line on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, serde_json::Value>,
    /// Skills that change from this line on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Catalog>,
    /// The generator's exact state before this packet, where the log does not follow from the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stream: Option<CRand32>,
}

impl LogLine {
    pub fn new(attack: &str, packet: &Packet, mob_in_range: bool, outcome: &Outcome) -> Self {
        Self {
            attack: attack.to_owned(),
            opcode: packet.opcode,
            display: packet.display,
            skill: packet.skill,
            mob_in_range,
            dispatcher_draws: outcome.decision.draws(),
            draws: outcome.draws(),
            hits: outcome.mobs.iter().map(|rolls| rolls.hits.clone()).collect(),
            mobs: None,
            set: BTreeMap::new(),
            data: None,
            stream: None,
        }
    }

    pub fn parse(line: &str) -> Result<Self> {
        serde_json::from_str(line).map_err(|error| {
            let text = error.to_string();
            // The caller knows the true line number.
            let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
            Error::new(format!("not a packet: {}", cause.chars().take(200).collect::<String>()))
        })
    }

    /// Whether it says under which rules, or from which rolls, it is to be checked.
    pub fn sets_its_terms(&self) -> bool {
        !self.set.is_empty() || self.data.is_some() || self.stream.is_some()
    }

    /// Applies the changes that the line carries, then checks its packet. Also gives the attack's name.
    pub fn verify<'a>(self, verifier: &mut Verifier, rules: &'a mut Rules) -> Result<(&'a str, Verdict)> {
        if let Some(data) = self.data {
            rules.catalog = Arc::new(rules.catalog.with(data).map_err(|(_, error)| error)?);
        }
        // How closely to check is the choice of whoever verifies, and never the log's.
        let check = (rules.combat.recovery, rules.combat.recovery_tolerance);
        for (key, value) in &self.set {
            rules.set_text(key, &value.to_string())?;
        }
        (rules.combat.recovery, rules.combat.recovery_tolerance) = check;
        if let Some(stream) = self.stream {
            let totals = verifier.totals;
            *verifier = Verifier::new(stream);
            verifier.totals = totals;
        }
        let targets = self.mobs.unwrap_or_else(|| vec![rules.dummy.target(); self.hits.len()]);
        if targets.len() != self.hits.len() {
            return Err(Error::new(format!("`mobs` lists {} but `hits` lists {}", targets.len(), self.hits.len())));
        }
        let packet = Packet { opcode: self.opcode, display: self.display, skill: self.skill, targets };
        let skill = packet.skill(rules.attacker())?;
        let claim = Claim { packet: &packet, skill, hits: &self.hits, mob_in_range: self.mob_in_range };
        Ok((&skill.name, verifier.check(claim, rules.attacker())))
    }
}

/// Writes records as a log that verifies by itself: each line carries whatever has changed.
#[derive(Default)]
pub(crate) struct LogWriter {
    rules: Option<Rules>,
    stream: Option<CRand32>,
}

impl LogWriter {
    pub fn line(&mut self, record: &AttackRecord) -> String {
        let (AttackRecord { packet, outcome, .. }, rules) = (record, record.rules());
        let mut line = LogLine::new(&record.attack, packet, record.mob_in_range, outcome);
        line.mobs = Some(packet.targets.clone());
        line.stream = Some(record.stream_before).filter(|&stream| self.stream != Some(stream));
        let previous = self.rules.replace(rules.clone());
        if previous.as_ref() != Some(&rules) {
            let mut skills = Catalog::default();
            skills.skills = rules.catalog.skills.clone();
            line.data = previous.as_ref().is_none_or(|old| old.catalog.skills != skills.skills).then_some(skills);
            for key in rules.constants().into_iter().map(|constant| constant.key) {
                let changed =
                    rules.get(&key).filter(|&value| previous.as_ref().is_none_or(|old| old.get(&key) != Some(value)));
                // How to recover is the choice of whoever verifies.
                if let Some(value) = changed.filter(|_| !key.starts_with("combat.recovery")) {
                    line.set.insert(key, to_json(value));
                }
            }
        }
        let mut after = record.stream_before;
        for _ in 0..outcome.draws() {
            after.draw();
        }
        self.stream = Some(after);
        serde_json::to_string(&line).expect("plain data always serialises")
    }
}

fn to_json(value: Value) -> serde_json::Value {
    match value {
        Value::Number(number) => number.into(),
        Value::Flag(flag) => flag.into(),
        Value::Choice(name) => name.into(),
    }
}
