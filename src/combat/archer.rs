//! The player's side of a fight: HP, MP and arrows, and recovering.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::CombatConfig;
use crate::damage::{CombatTuning, Hitbox, Role, Rules, Skill};
use crate::physics::{Body, Keys, Movement, Stance};

/// Makes a body attack with its [`Keys`], and be hurt by mobs and hazards.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct Archer {
    pub(crate) hp: f64,
    pub(crate) mp: f64,
    pub(crate) arrows: u32,
    pub(crate) coins: u32,
    /// Whether Mortal Blow is switched on.
    pub(crate) mortal_blow: bool,
    /// Ticks left of each buff.
    pub(crate) booster_ticks: u32,
    pub(crate) soul_arrow_ticks: u32,
    pub(crate) attack: Option<AttackInProgress>,
    pub(crate) invulnerable_ticks: u32,
    /// Ticks left on the ground, while HP is gone.
    pub(super) knocked_out_ticks: u32,
    pub(super) rested_ticks: u32,
    /// Last tick's keys, to tell a new press.
    pub(super) held: Keys,
}

/// An attack in progress.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct AttackInProgress {
    pub melee: bool,
    pub elapsed: u32,
    pub length: u32,
}

impl Archer {
    /// An archer with full HP, MP and quiver.
    pub fn with_config(config: &CombatConfig) -> Self {
        let stats = &config.rules.archer;
        Self {
            hp: stats.hp.into(),
            mp: stats.mp.into(),
            arrows: stats.arrows,
            coins: 0,
            mortal_blow: false,
            booster_ticks: 0,
            soul_arrow_ticks: 0,
            attack: None,
            invulnerable_ticks: 0,
            knocked_out_ticks: 0,
            rested_ticks: 0,
            held: Keys::NONE,
        }
    }

    /// Hit points left. At 0 it is knocked out.
    pub fn hp(&self) -> u32 {
        self.hp.ceil() as u32
    }

    /// Magic points left.
    pub fn mp(&self) -> u32 {
        self.mp as u32
    }

    /// Arrows left.
    pub fn arrows(&self) -> u32 {
        self.arrows
    }

    /// Coins picked up.
    pub fn coins(&self) -> u32 {
        self.coins
    }

    /// Whether it is in the middle of an attack, which locks its keys.
    pub fn is_attacking(&self) -> bool {
        self.attack.is_some()
    }

    pub(crate) fn is_knocked_out(&self) -> bool {
        self.hp <= 0.0
    }

    /// For how many more ticks the buff with this role lasts.
    pub(crate) fn buff_ticks(&self, role: Role) -> u32 {
        match role {
            Role::Booster => self.booster_ticks,
            Role::SoulArrow => self.soul_arrow_ticks,
            _ => 0,
        }
    }

    pub(crate) fn can_shoot(&self) -> bool {
        self.arrows > 0 || self.soul_arrow_ticks > 0
    }

    pub(crate) fn arrows_used(&self, skill: &Skill) -> u32 {
        let shoots = matches!(skill.role, Role::Shot | Role::MortalBlow);
        if shoots && self.soul_arrow_ticks == 0 { skill.arrows } else { 0 }
    }

    /// For how many more ticks its attack locks the keys.
    pub(crate) fn ticks_locked(&self) -> u32 {
        self.attack.map_or(0, |attack| attack.length.saturating_sub(attack.elapsed + 1))
    }

    /// Refills whatever the designer has just resized.
    pub(crate) fn retune(&mut self, old: &Rules, new: &Rules) {
        let (old, new) = (&old.archer, &new.archer);
        if old.arrows != new.arrows {
            self.arrows = new.arrows;
        }
        if old.hp != new.hp {
            self.hp = new.hp.into();
        }
        if old.mp != new.mp {
            self.mp = new.mp.into();
        }
    }

    /// Restores a percentage of full HP and of full MP.
    pub(crate) fn restore(&mut self, hp_percent: f64, mp_percent: f64, rules: &Rules) {
        let hp = f64::from(rules.archer.hp);
        let mp = f64::from(rules.archer.mp);
        self.hp = (self.hp + hp * hp_percent / 100.0).min(hp);
        self.mp = (self.mp + mp * mp_percent / 100.0).min(mp);
    }

    pub(crate) fn hurt_box(body: &Body, combat: &CombatTuning) -> Hitbox {
        Hitbox::of_body(body.position(), (combat.body_width, combat.body_height), body.is_prone())
    }
}

/// Counts timers down, and heals at rest.
pub(super) fn recover(mut archers: Query<(&mut Archer, &mut Body, &Movement)>, config: Res<CombatConfig>) {
    let (rules, combat) = (&config.rules, &config.rules.combat);
    for (mut archer, mut body, movement) in &mut archers {
        archer.invulnerable_ticks = archer.invulnerable_ticks.saturating_sub(1);
        archer.booster_ticks = archer.booster_ticks.saturating_sub(1);
        archer.soul_arrow_ticks = archer.soul_arrow_ticks.saturating_sub(1);
        let was_busy = archer.attack.is_some();
        if let Some(attack) = &mut archer.attack {
            attack.elapsed += 1;
        }
        archer.attack.take_if(|attack| attack.elapsed >= attack.length);
        if let Some(attack) = archer.attack {
            body.lock_keys(attack.length - attack.elapsed);
        }
        body.knocked_out = archer.is_knocked_out();
        if archer.is_knocked_out() {
            archer.knocked_out_ticks = archer.knocked_out_ticks.saturating_sub(1);
            body.lock_keys(1);
            continue;
        }
        let still = body.stance() != Stance::Airborne && body.velocity() == DVec2::ZERO && !was_busy;
        archer.rested_ticks = if still { archer.rested_ticks.saturating_add(1) } else { 0 };
        if archer.rested_ticks > movement.ticks(combat.rest_ms) {
            let percent = combat.rest_rate * movement.dt();
            archer.restore(percent, percent, rules);
        }
    }
}
