//! Packets as JSON lines, which `damage` and the game write and `verify` reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AttackRecord;
use crate::data::catalog::Catalog;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{CRand32, Claim, Hit, Outcome, Packet, Skill, TargetStats, Verdict, Verifier};
use crate::plumbing::constants::{Described, Sections, Value};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::names;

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
    /// The class of the hero from this line on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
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
            class: None,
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
        if let Some(class) = &self.class {
            let class = names::find("class", class, rules.catalog.classes.iter().map(|it| (&it.name, &it.name)))?;
            rules.levels.class = class.clone();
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
    last: Option<Rules>,
    known: Option<Rules>,
    stream: Option<CRand32>,
}

impl LogWriter {
    pub fn line(&mut self, record: &AttackRecord) -> String {
        let (AttackRecord { packet, outcome, .. }, rules) = (record, record.rules());
        let mut line = LogLine::new(&record.attack, packet, record.mob_in_range, outcome);
        line.mobs = Some(packet.targets.clone());
        line.stream = Some(record.stream_before).filter(|&stream| self.stream != Some(stream));
        // What a reader knows by now. In a party, that is of several classes.
        let (class, is_first) = (rules.class(), self.known.is_none());
        let known = self.known.get_or_insert_with(Rules::default);
        line.class = (class.name != known.class().name).then(|| class.name.clone());
        if self.last.replace(rules.clone()).as_ref() != Some(&rules) {
            let (mut data, catalog) = (Catalog::default(), &rules.catalog);
            data.classes.clone_from(&catalog.classes);
            data.weapons.clone_from(&catalog.weapons);
            data.skills.clone_from(&catalog.skills);
            let mut data = data.beyond(&known.catalog);
            if is_first {
                let is_told = |skill: &&Skill| class.knows(skill) || data.skills.contains(skill);
                data.skills = catalog.skills.iter().filter(is_told).cloned().collect();
            }
            line.data = Some(data).filter(|data| *data != Catalog::default());
            if let Some(Ok(catalog)) = line.data.clone().map(|data| known.catalog.with(data)) {
                known.catalog = catalog.into();
            }
            known.levels.class.clone_from(&class.name);
            let own = [rules.stat_constants(class), rules.level_constants(|skill| class.knows(skill))].concat();
            // How to recover is the choice of whoever verifies.
            let keys = own.into_iter().chain(rules.dummy.describe()).chain(rules.combat.describe()).map(|it| it.key);
            for key in keys.filter(|key| !key.starts_with("combat.recovery")) {
                if let Some(value) = rules.get(&key).filter(|&value| is_first || known.get(&key) != Some(value)) {
                    known.put(&key, value);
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
