//! What an attack does over many uses, found by rolling it through the one damage path.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use bevy::math::DVec2;

use super::{
    Attack, Attacker, CRand32, Calculation, Delivery, DummyTuning, Formula, Hitbox, Luck, Seed, SentPacket, Skill,
    TargetStats, mob_in_range,
};

const DUMMY_SIZE: (f64, f64) = (40.0, 50.0);
/// A spread is of this many fights, or of as many as this many attacks finish.
const FIGHTS: u32 = 2000;
const MAX_ATTACKS: u32 = 20_000;

/// One attack on dummies that all stand in one place, ready to be rolled many times.
pub(crate) struct DummyAttack<'a> {
    attacker: Attacker<'a>,
    dummy: &'a DummyTuning,
    skill: &'a Skill,
    targets: Vec<TargetStats>,
    mob_in_range: bool,
    /// Rolls each attack's [`Luck`].
    side_stream: Mutex<CRand32>,
}

impl<'a> DummyAttack<'a> {
    pub fn new(attacker: Attacker<'a>, dummy: &'a DummyTuning, skill: &'a Skill, dummies: u32, distance: f64) -> Self {
        let combat = attacker.combat;
        let swing = Hitbox::swing(DVec2::ZERO, 1.0, combat.final_attack_margin, combat);
        let body = (dummies > 0).then(|| Hitbox::standing(DVec2::X * distance, DUMMY_SIZE));
        let targets = vec![dummy.target(); dummies.min(skill.targets) as usize];
        let (mob_in_range, side_stream) =
            (mob_in_range(swing, body, dummies > 0, combat), CRand32::side_stream(Seed::default(), 0));
        Self { attacker, dummy, skill, targets, mob_in_range, side_stream: side_stream.into() }
    }

    /// For the rolls that are not of the damage stream.
    pub fn with_seed(self, seed: Seed) -> Self {
        Self { side_stream: CRand32::side_stream(seed, 0).into(), ..self }
    }

    pub fn attack<'s>(&'s self, rng: &mut CRand32) -> impl Iterator<Item = SentPacket<'s>> + use<'s> {
        let luck = self
            .side_stream
            .lock()
            .map(|mut side| Luck::roll(self.skill, self.attacker, &mut side))
            .unwrap_or_default();
        Attack { skill: self.skill, targets: &self.targets, facing_left: false, mob_in_range: self.mob_in_range, luck }
            .send(self.attacker, rng)
    }

    /// Against the first dummy. For Mortal Blow, that of a success.
    pub fn calculation(&self) -> Calculation {
        self.calculation_of(self.skill.stabs)
    }

    fn calculation_of(&self, is_stab: bool) -> Calculation {
        let formula = self.skill.formula.unwrap_or(Formula::Standard);
        let delivery = Delivery { mobs: self.targets.len(), is_stab, ..Delivery::default() };
        Calculation::new(formula, self.skill, delivery, self.dummy.target(), self.attacker)
    }

    /// Fights the first dummy to its end many times, from a stream of its own.
    pub fn kill_spread(&self) -> KillSpread {
        let (mut rng, mut spread) = (CRand32::new(Seed::default()), KillSpread::default());
        let (mut dealt, mut attacks) = (0, 0);
        for _ in 0..MAX_ATTACKS {
            attacks += 1;
            for sent in self.attack(&mut rng) {
                let hits = sent.outcome.mobs.iter().take(1).flat_map(|rolls| &rolls.hits);
                dealt += hits.map(|hit| u64::from(hit.damage)).sum::<u64>();
            }
            if dealt >= self.dummy.hp.into() {
                *spread.counts.entry(attacks).or_default() += 1;
                spread.fights += 1;
                (dealt, attacks) = (0, 0);
            }
            if spread.fights == FIGHTS {
                break;
            }
        }
        spread
    }

    /// The least accuracy whose worst roll still hits the dummy.
    pub fn accuracy_never_to_miss(&self) -> f64 {
        let (combat, formula) = (self.attacker.combat, self.calculation());
        let gap = f64::from(formula.target.level.saturating_sub(self.attacker.stats.level));
        let divisor = combat.accuracy_divisor + combat.accuracy_per_level * gap;
        (f64::from(formula.target.avoid) * divisor / 100.0 / formula.accuracy_roll.0).ceil()
    }
}

/// How many attacks a kill takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KillSpread {
    /// For each number of attacks, the fights that took that many.
    counts: BTreeMap<u32, u32>,
    fights: u32,
}

impl KillSpread {
    /// Each number of attacks, with its percent of the fights.
    pub fn shares(&self) -> impl Iterator<Item = (u32, f64)> {
        self.counts.iter().map(|(&attacks, &count)| (attacks, 100.0 * f64::from(count) / f64::from(self.fights)))
    }

    pub fn mean(&self) -> Option<f64> {
        self.shares().map(|(attacks, share)| f64::from(attacks) * share / 100.0).reduce(|a, b| a + b)
    }

    /// The fewest attacks that are enough in this percent of the fights.
    fn enough_for(&self, percent: f64) -> u32 {
        let mut so_far = 0.0;
        let mut reached = self.shares().skip_while(|(_, share)| {
            so_far += share;
            so_far < percent
        });
        reached.next().map_or(0, |(attacks, _)| attacks)
    }
}

impl fmt::Display for KillSpread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Vec::from_iter(self.shares().filter(|(_, share)| *share >= 0.5));
        match usual.len() {
            0 => write!(f, "over {MAX_ATTACKS}"),
            _ if self.fights < 100 => write!(f, "about {:.0}", self.mean().unwrap_or_default()),
            1..=4 => {
                let each = usual.iter().map(|(attacks, share)| format!("{attacks} ({share:.0}%)"));
                f.write_str(&Vec::from_iter(each).join(", "))
            }
            _ => write!(f, "{} to {} in 9 fights of 10", self.enough_for(5.0), self.enough_for(95.0)),
        }
    }
}

/// Running totals over attacks, in constant memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct AttackTotals {
    pub attacks: u64,
    pub final_attacks: u64,
    pub mortal_blows: u64,
    /// These count the attack's own arrows, not Final Attack's.
    pub arrows: u64,
    pub hits: u64,
    pub criticals: u64,
    pub least_and_most: Option<(u32, u32)>,
    /// This includes Final Attack.
    pub damage: f64,
}

impl AttackTotals {
    /// Adds the packets of one attack.
    pub fn add<'a>(&mut self, packets: impl IntoIterator<Item = SentPacket<'a>>) {
        self.attacks += 1;
        for (index, SentPacket { outcome, .. }) in packets.into_iter().enumerate() {
            self.damage += outcome.hits().map(|hit| f64::from(hit.damage)).sum::<f64>();
            if index > 0 {
                self.final_attacks += 1;
                continue;
            }
            self.mortal_blows += u64::from(outcome.is_mortal_blow());
            self.arrows += outcome.hits().count() as u64;
            for hit in outcome.hits().filter(|hit| hit.damage > 0) {
                self.hits += 1;
                self.criticals += u64::from(hit.crit);
                let (least, most) = self.least_and_most.unwrap_or((u32::MAX, 0));
                self.least_and_most = Some((least.min(hit.damage), most.max(hit.damage)));
            }
        }
    }

    /// Labels and values, as the command and the lab both show them.
    pub fn summary(&self, practice: &DummyAttack) -> Vec<(&'static str, String)> {
        let percent = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
        let (formula, spread) = (practice.calculation(), practice.kill_spread());
        let attacks = self.attacks.max(1) as f64;
        let range = |critical: bool| {
            let can_stab = practice.skill.is_blow() && practice.attacker.weapon().is_some_and(|it| it.stab.is_some());
            let [usual, stab] = [formula, practice.calculation_of(can_stab)].map(|it| it.range(critical));
            let (least, most) = (usual.0.min(stab.0), usual.1.max(stab.1));
            format!("{} to {}", least as u32, most as u32)
        };
        let mut rows = vec![("Range", range(false))];
        rows.extend(formula.critical.map(|_| ("Critical range", range(true))));
        rows.extend(self.least_and_most.map(|(least, most)| ("Rolled", format!("{least} to {most}"))));
        rows.extend([
            ("Hit rate", percent(self.hits, self.arrows)),
            ("Critical rate", percent(self.criticals, self.hits)),
            match practice.skill.is_point_blank() {
                true => ("Mortal Blow rate", percent(self.mortal_blows, self.attacks)),
                false => ("Final Attack rate", percent(self.final_attacks, self.attacks)),
            },
            ("Damage per attack", format!("{:.1}", self.damage / attacks)),
            (
                "Damage per second",
                format!("{:.1}", self.damage / attacks * 1000.0 / practice.attacker.timing(practice.skill, false).0),
            ),
            ("Attacks to kill", spread.mean().map_or("too many".to_owned(), |mean| format!("{mean:.1}"))),
            ("Spread of that", spread.to_string()),
            ("Accuracy never to miss", practice.accuracy_never_to_miss().to_string()),
        ]);
        rows
    }
}
