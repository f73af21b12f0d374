//! What makes a body fight: the attack under way, and the components that come with it.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Buffs, CombatConfig, Health, Inventory, Mana, PlayerId};
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::{CombatTuning, Hitbox, Stats};
use crate::mechanics::physics::{Body, Keys, Movement, Stance};

/// Makes a body attack with its [`Keys`], and be hurt by mobs and hazards. A hero of any class has one.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(PlayerId)]
pub struct Archer {
    pub(crate) attack: Option<AttackInProgress>,
    /// Whether its point-blank skill, such as Mortal Blow, is switched on.
    pub(crate) uses_point_blank: bool,
    /// Last tick's keys, to tell a new press.
    pub(super) held: Keys,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct AttackInProgress {
    pub pose: Pose,
    /// Its id.
    pub skill: u32,
    pub elapsed: u32,
    pub length: u32,
    /// When it hits or its missile leaves.
    pub hit_ms: f64,
    /// The tick at which a follow-up's own swing begins.
    pub follow_up: Option<u32>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pose {
    Shoot,
    Swing,
    Stab,
    Cast,
}

impl Archer {
    /// An archer with the tuning's starting values: its own [`Stats`] and [`Skills`](super::Skills), and full
    /// [`Health`], [`Mana`] and [`Inventory`].
    #[expect(clippy::new_ret_no_self, reason = "an archer is several components")]
    pub fn new(tuning: &Tuning) -> impl Bundle + use<> {
        Self::starting_from(&tuning.rules)
    }

    /// The same, for the class with this name, such as `"warrior"`.
    pub fn of_class(tuning: &Tuning, class: &str) -> crate::Result<impl Bundle + use<>> {
        Ok(Self::starting_from(&tuning.rules.for_class(&tuning.rules.catalog.find_class(class)?.name)))
    }

    pub(crate) fn starting_from(rules: &Rules) -> impl Bundle + use<> {
        let (stats, mut levels) = (rules.stats(), rules.levels.clone());
        levels.class.clone_from(&rules.class().name);
        let archer = Self { attack: None, uses_point_blank: false, held: Keys::NONE };
        let inventory = Inventory { arrows: stats.arrows, ..default() };
        (archer, stats.clone(), levels, Health::new(stats.hp), Mana::new(stats.mp), inventory, Buffs::default())
    }

    /// Whether it is in the middle of an attack, which locks its keys.
    pub fn is_attacking(&self) -> bool {
        self.attack.is_some()
    }

    /// For how many more ticks its attack locks the keys.
    pub(crate) fn ticks_locked(&self) -> u32 {
        self.attack.map_or(0, |attack| attack.length.saturating_sub(attack.elapsed + 1))
    }

    pub(crate) fn hurt_box(body: &Body, combat: &CombatTuning) -> Hitbox {
        Hitbox::of_body(body.position(), (combat.body_width, combat.body_height), body.is_prone())
    }
}

/// Counts timers down, and heals at rest.
pub(super) fn recover(
    mut archers: Query<((&mut Archer, &mut Health, &mut Mana, &Buffs, &Stats), (&mut Body, &Movement))>,
    config: Res<CombatConfig>,
) {
    let combat = &config.rules.combat;
    for ((mut archer, mut health, mut mana, buffs, stats), (mut body, movement)) in &mut archers {
        health.invulnerable_ticks = health.invulnerable_ticks.saturating_sub(1);
        // A buff that made room for more may have ended.
        let stats = &buffs.raise(stats);
        if buffs.has_just_changed {
            health.left = health.left.min(stats.hp.into());
            mana.left = mana.left.min(stats.mp.into());
        }
        let was_busy = archer.attack.is_some();
        if let Some(attack) = &mut archer.attack {
            attack.elapsed += 1;
        }
        archer.attack.take_if(|attack| attack.elapsed >= attack.length);
        if let Some(attack) = archer.attack {
            body.lock_keys(attack.length - attack.elapsed);
        }
        body.knocked_out = health.is_knocked_out();
        if health.is_knocked_out() {
            health.knocked_out_ticks = health.knocked_out_ticks.saturating_sub(1);
            body.lock_keys(1);
            continue;
        }
        let still = body.stance() != Stance::Airborne && body.velocity() == DVec2::ZERO && !was_busy;
        health.rested_ticks = if still { health.rested_ticks.saturating_add(1) } else { 0 };
        if health.rested_ticks > movement.ticks(combat.rest_ms) {
            let percent = combat.rest_rate * movement.dt();
            health.restore(percent, stats);
            mana.restore(percent, stats);
        }
    }
}
