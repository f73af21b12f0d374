//! The player's side of a fight: HP, MP and arrows, getting hurt, and recovering.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Cue, Mob, Setup, Streams};
use crate::damage::{CombatTuning, Hitbox, Rules};
use crate::physics::{Body, BodyEvent, Keys, Movement, SpatialIndex, Stance};
use crate::sim::Tuning;

/// Makes a body attack with its [`Keys`], and be hurt by mobs.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Archer {
    pub(crate) hp: f64,
    pub(crate) mp: f64,
    pub(crate) arrows: u32,
    pub(crate) coins: u32,
    pub(crate) mortal_blow: bool,
    pub(crate) action: Option<Action>,
    pub(crate) invulnerable_ticks: u32,
    /// Ticks left on the ground, while HP is gone.
    knocked_out_ticks: u32,
    rested_ticks: u32,
    /// Last tick's keys, to tell a new press.
    pub(super) held: Keys,
}

/// An attack in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Action {
    pub melee: bool,
    pub elapsed: u32,
    pub length: u32,
}

impl Archer {
    /// An archer with the tuning's full HP, MP and quiver.
    pub fn new(tuning: &Tuning) -> Self {
        let stats = &tuning.rules.archer;
        Self {
            hp: stats.hp.into(),
            mp: stats.mp.into(),
            arrows: stats.arrows,
            coins: 0,
            mortal_blow: false,
            action: None,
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

    pub(crate) fn is_knocked_out(&self) -> bool {
        self.hp <= 0.0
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
    pub(super) fn restore(&mut self, hp_percent: f64, mp_percent: f64, rules: &Rules) {
        let (hp, mp) = (f64::from(rules.archer.hp), f64::from(rules.archer.mp));
        self.hp = (self.hp + hp * hp_percent / 100.0).min(hp);
        self.mp = (self.mp + mp * mp_percent / 100.0).min(mp);
    }

    pub(crate) fn hurt_box(body: &Body, combat: &CombatTuning) -> Hitbox {
        let (width, height) = (combat.body_width, combat.body_height);
        Hitbox::standing(body.position(), if body.is_prone() { (height, width) } else { (width, height) })
    }
}

/// Counts timers down, and heals at rest.
pub(super) fn recover(mut archers: Query<(&mut Archer, &mut Body, &Movement)>, setup: Res<Setup>) {
    let (rules, combat) = (&setup.rules, &setup.rules.combat);
    for (mut archer, mut body, movement) in &mut archers {
        archer.invulnerable_ticks = archer.invulnerable_ticks.saturating_sub(1);
        let advanced = archer.action.map(|action| Action { elapsed: action.elapsed + 1, ..action });
        let was_busy =
            std::mem::replace(&mut archer.action, advanced.filter(|action| action.elapsed < action.length)).is_some();
        if let Some(action) = archer.action {
            body.lock_keys(action.length - action.elapsed);
        }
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

/// Hurts archers that touch a mob, and gets knocked-out ones up again.
pub(super) fn touch_mobs(
    mut archers: Query<(&mut Archer, &mut Body, &Movement), Without<Mob>>,
    mobs: Query<(&Mob, &Body)>,
    (setup, index): (Res<Setup>, Res<SpatialIndex>),
    mut streams: ResMut<Streams>,
    mut cues: MessageWriter<Cue>,
) {
    let (rules, combat) = (&setup.rules, &setup.rules.combat);
    for (mut archer, mut body, movement) in &mut archers {
        if archer.is_knocked_out() && archer.knocked_out_ticks == 0 {
            archer.restore(100.0, 100.0, rules);
            archer.invulnerable_ticks = movement.ticks(combat.invulnerable_ms);
            body.respawn(&index, movement);
            body.note(BodyEvent::Respawn);
        }
        if archer.invulnerable_ticks > 0 || archer.is_knocked_out() {
            continue;
        }
        let hurt_box = Archer::hurt_box(&body, combat);
        let touching =
            mobs.iter().filter(|(mob, body)| mob.is_dangerous(rules) && mob.hitbox(body, rules).touches(hurt_box));
        let Some((mob, mob_body)) = touching.min_by_key(|(mob, _)| mob.id()) else { continue };

        let attack = f64::from(mob.kind(rules).attack);
        let share = streams.luck.between(combat.touch_share, combat.touch_share + combat.touch_spread);
        let damage = ((attack * attack * share / 100.0) as u32).max(1);
        archer.hp = (archer.hp - f64::from(damage)).max(0.0);
        archer.invulnerable_ticks = movement.ticks(combat.invulnerable_ms);
        archer.knocked_out_ticks = movement.ticks(combat.knocked_out_ms);
        archer.rested_ticks = 0;
        let away = if body.position().x < mob_body.position().x { -1.0 } else { 1.0 };
        body.knock(DVec2::new(away * movement.knockback_x, -movement.knockback_y));
        cues.write(Cue::Hurt { at: body.position() - DVec2::Y * combat.body_height, damage });
    }
}
