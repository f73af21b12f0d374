//! What a hit leaves on a mob: being thrown back, frozen, stunned, poisoned or weakened.

use bevy::prelude::*;

use super::{Attacks, Mob};
use crate::mechanics::damage::{Element, Skill, Status};
use crate::mechanics::physics::Body;
use crate::play::combat::{CombatConfig, Impact, MobHit};

/// At level L, a second of poison takes this less L as a share of the mob's HP.
const POISON_DIVISOR: u32 = 70;

/// A status whose chance has been rolled, on its way to a mob.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Affliction {
    Knockback { direction: f64 },
    Hold { ticks: u32, is_ice: bool },
    Poison { ticks: u32, least: u32, level: u32 },
    Lower(Lowered),
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lowered {
    pub ticks: u32,
    pub attack: u32,
    pub pdd: u32,
    /// In percent.
    pub speed: f64,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ailments {
    /// For so long it neither moves nor attacks.
    pub held_ticks: u32,
    pub is_frozen: bool,
    pub poison_ticks: u32,
    /// Ticks since poison last hurt it.
    poison_wait: u32,
    poison_damage: u32,
    pub lowered: Lowered,
}

impl Affliction {
    /// With its chance in percent. None for a status that is decided as the attack is made.
    pub fn of(status: &Status, skill: &Skill, level: u32, user: &Body, config: &CombatConfig) -> Option<(f64, Self)> {
        let ticks = |seconds: &crate::plumbing::constants::Curve| config.movement.ticks(1000.0 * seconds.at(level));
        let (chance, affliction) = match status {
            Status::Kill { .. } => return None,
            Status::Knockback { chance } => (chance, Self::Knockback { direction: user.facing() }),
            Status::Freeze { chance, seconds } => (chance, Self::Hold { ticks: ticks(seconds), is_ice: true }),
            Status::Stun { chance, seconds } => (chance, Self::Hold { ticks: ticks(seconds), is_ice: false }),
            Status::Poison { chance, seconds } => {
                (chance, Self::Poison { ticks: ticks(seconds), least: skill.percent.at(level) as u32, level })
            }
            Status::Lower { chance, seconds, attack, pdd, speed } => {
                let [attack, pdd] = [attack, pdd].map(|curve| curve.at(level) as u32);
                (chance, Self::Lower(Lowered { ticks: ticks(seconds), attack, pdd, speed: speed.at(level).min(100.0) }))
            }
        };
        Some((chance.at(level), affliction))
    }
}

impl Mob {
    /// A boss takes none.
    pub(in crate::play::combat) fn afflict(&mut self, affliction: Affliction, body: &mut Body, config: &CombatConfig) {
        let kind = self.kind(&config.rules);
        let (elements, is_boss) = (config.rules.target(kind).elements, kind.boss);
        match affliction {
            Affliction::Knockback { direction } => self.throw_back(direction, body, config),
            _ if is_boss || !self.is_alive() => {}
            Affliction::Hold { is_ice: true, .. } if elements.resists(Element::Ice) => {}
            Affliction::Hold { ticks, is_ice } => (self.ailments.held_ticks, self.ailments.is_frozen) = (ticks, is_ice),
            Affliction::Poison { .. } if elements.resists(Element::Poison) => {}
            Affliction::Poison { ticks, least, level } => {
                self.ailments.poison_ticks = ticks;
                self.ailments.poison_damage = least.max(self.max_hp / POISON_DIVISOR.saturating_sub(level).max(1));
            }
            Affliction::Lower(lowered) => self.ailments.lowered = lowered,
        }
    }
}

pub(crate) fn suffer(
    mut mobs: Query<(&mut Mob, &mut Body)>,
    config: Res<CombatConfig>,
    mut hits: MessageWriter<MobHit>,
) {
    let mut ailing = Vec::from_iter(mobs.iter_mut().filter(|(mob, _)| mob.ailments != Ailments::default()));
    ailing.sort_by_key(|(mob, _)| mob.id());
    for (mut mob, mut body) in ailing {
        let mut ailments = if mob.is_alive() { mob.ailments } else { Ailments::default() };
        if ailments.held_ticks > 0 {
            ailments.held_ticks -= 1;
            (mob.flinch_ticks, mob.attacks) = (mob.flinch_ticks.max(1), Attacks::default());
            body.lock_keys(1);
        }
        ailments.is_frozen &= ailments.held_ticks > 0;
        if ailments.poison_ticks > 0 {
            ailments.poison_ticks -= 1;
            ailments.poison_wait = (ailments.poison_wait + 1) % config.movement.ticks(1000.0).max(1);
            let damage = ailments.poison_damage.min(mob.hp().saturating_sub(1));
            if ailments.poison_wait == 0 && damage > 0 {
                mob.damage_taken += u64::from(damage);
                let hitbox = mob.hitbox(&body, &config.rules);
                let (position, impact) = (hitbox.centre().with_y(hitbox.min.y), Impact::None);
                hits.write(MobHit {
                    mob: mob.id(),
                    damage,
                    critical: false,
                    position,
                    line: 0,
                    impact,
                    skill: 0,
                    facing: 1.0,
                });
            }
        } else {
            (ailments.poison_wait, ailments.poison_damage) = (0, 0);
        }
        let ticks = ailments.lowered.ticks.checked_sub(1);
        ailments.lowered = ticks.map_or_else(Lowered::default, |ticks| Lowered { ticks, ..ailments.lowered });
        mob.ailments = ailments;
    }
}
