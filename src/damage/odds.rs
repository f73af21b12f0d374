//! What an attack does over many uses, found by rolling it through the one damage path.

use bevy::math::DVec2;

use super::{Attack, CRand32, Class, Formula, Hitbox, Role, Rules, SentPacket, Skill, TargetStats, mob_in_range};

const DUMMY_SIZE: (f64, f64) = (40.0, 50.0);

/// One attack on dummies that all stand in one place, ready to be rolled many times.
pub(crate) struct DummyAttack<'a> {
    rules: &'a Rules,
    skill: &'a Skill,
    targets: Vec<TargetStats>,
    mob_in_range: bool,
}

impl<'a> DummyAttack<'a> {
    pub fn new(rules: &'a Rules, skill: &'a Skill, dummies: u32, distance: f64) -> Self {
        let combat = &rules.combat;
        let swing = Hitbox::swing(DVec2::ZERO, 1.0, combat.final_attack_margin, combat);
        let body = (dummies > 0).then(|| Hitbox::standing(DVec2::X * distance, DUMMY_SIZE));
        let targets = vec![rules.dummy_target(); dummies.min(skill.mobs) as usize];
        Self { rules, skill, targets, mob_in_range: mob_in_range(swing, body, dummies > 0, combat) }
    }

    pub fn attack<'s>(&'s self, rng: &mut CRand32) -> impl Iterator<Item = SentPacket<'s>> + use<'s> {
        Attack { skill: self.skill, targets: &self.targets, facing_left: false, mob_in_range: self.mob_in_range }
            .send(self.rules, rng)
    }

    /// The formula against the first dummy. For Mortal Blow, that of a success.
    pub fn formula(&self) -> Formula {
        let class = match self.skill.role {
            Role::Bonk => Class::TrueBonk,
            Role::Swing => Class::Swing,
            Role::Magic => Class::Magic,
            _ => Class::Standard,
        };
        Formula::new(class, self.skill, 0, self.rules.dummy_target(), self.rules)
    }

    /// The least accuracy whose worst roll still hits the dummy.
    pub fn accuracy_never_to_miss(&self) -> f64 {
        let (combat, formula) = (&self.rules.combat, self.formula());
        let gap = f64::from(formula.target.level.saturating_sub(self.rules.archer.level));
        let divisor = combat.accuracy_divisor + combat.accuracy_per_level * gap;
        (f64::from(formula.target.avoid) * divisor / 100.0 / formula.accuracy_roll.0).ceil()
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
    /// These include Final Attack.
    pub damage: f64,
    pub damage_to_first: f64,
}

impl AttackTotals {
    /// Adds the packets of one attack.
    pub fn add<'a>(&mut self, packets: impl IntoIterator<Item = SentPacket<'a>>) {
        self.attacks += 1;
        for (index, SentPacket { outcome, .. }) in packets.into_iter().enumerate() {
            self.damage += outcome.hits().map(|hit| f64::from(hit.damage)).sum::<f64>();
            self.damage_to_first +=
                outcome.mobs.iter().take(1).flat_map(|rolls| &rolls.hits).map(|hit| f64::from(hit.damage)).sum::<f64>();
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
        let rules = practice.rules;
        let formula = practice.formula();
        let attacks = self.attacks.max(1) as f64;
        let range = |critical: bool| {
            let (least, most) = formula.range(critical);
            format!("{} to {}", least as u32, most as u32)
        };
        let mut rows = vec![("Range", range(false))];
        rows.extend(formula.critical.map(|_| ("Critical range", range(true))));
        rows.extend(self.least_and_most.map(|(least, most)| ("Rolled", format!("{least} to {most}"))));
        rows.extend([
            ("Hit rate", percent(self.hits, self.arrows)),
            ("Critical rate", percent(self.criticals, self.hits)),
            match practice.skill.role {
                Role::MortalBlow => ("Mortal Blow rate", percent(self.mortal_blows, self.attacks)),
                _ => ("Final Attack rate", percent(self.final_attacks, self.attacks)),
            },
            ("Damage per attack", format!("{:.1}", self.damage / attacks)),
            ("Damage per second", format!("{:.1}", self.damage / attacks * 1000.0 / rules.attack_ms())),
            match self.damage_to_first / attacks {
                0.0 => ("Attacks to kill", "never".to_owned()),
                each => ("Attacks to kill", format!("{}", (f64::from(rules.dummy.hp) / each).ceil())),
            },
            ("Accuracy never to miss", practice.accuracy_never_to_miss().to_string()),
        ]);
        rows
    }
}
