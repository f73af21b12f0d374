//! Getting hurt by mobs, their shots, traps and hazards, and getting up again.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{
    Archer, Buffs, CombatConfig, CombatEvent, CombatRng, Health, Impact, Mana, Mob, MobHit, PlayerId, Shot, Traps,
    by_id,
};
use crate::mechanics::damage::{Assailant, Attacker, Boost, CRand32, Hitbox, Skills, Stats};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, BodyEvent, Movement, SpatialIndex, Stance};

/// A touch that is reflected costs the mob at most this share of its HP.
const MOST_REFLECTED: f64 = 0.1;

/// While it holds, mobs hurt nobody. The editor calls one, so that a mob can be placed beside the hero.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Truce(pub bool);

pub(super) fn get_hurt(
    mut heroes: Query<
        (&PlayerId, (&mut Health, &mut Mana, (&Stats, &Skills, &Buffs), &mut Body, &Movement)),
        Without<Mob>,
    >,
    (mut mobs, shots): (Query<(&mut Mob, &mut Body)>, Query<&Shot>),
    (config, index, traps, truce): (Res<CombatConfig>, Res<SpatialIndex>, Res<Traps>, Res<Truce>),
    mut rng: ResMut<CombatRng>,
    (mut events, mut hits): (MessageWriter<CombatEvent>, MessageWriter<MobHit>),
) {
    let (rules, combat) = (&config.rules, &config.rules.combat);
    for (id, (mut health, mut mana, (stats, skills, buffs), mut body, movement)) in by_id(&mut heroes) {
        let (stats, boosts) = (&buffs.raise(stats), &buffs.boosts);
        let send_back = |body: &mut Body| {
            body.respawn(&index, movement);
            body.record(BodyEvent::Respawn);
        };
        if health.is_knocked_out() && health.knocked_out_ticks == 0 {
            health.restore(100.0, stats);
            mana.restore(100.0, stats);
            health.invulnerable_ticks = movement.ticks(combat.invulnerable_ms);
            send_back(&mut body);
        }
        let hurt_box = Archer::hurt_box(&body, combat);
        let own = (hurt_box.min, hurt_box.max);
        let hazard = body.hazard_met(own, &index, movement, |hazard| traps.allow(hazard));
        // Being invulnerable is no way across a hazard that sends back.
        let sends_back = hazard.is_some_and(|(hazard, _)| hazard.sends_back) && !health.is_knocked_out();
        if sends_back {
            send_back(&mut body);
        }
        if health.invulnerable_ticks > 0 || health.is_knocked_out() || ((boosts.hidden || truce.0) && hazard.is_none())
        {
            continue;
        }
        let (hero, sweep) = (rules.attacker_with(stats, skills), Sweep::new(&body, &index, movement));
        let is_touched_by = |it: Hitbox| it.touches(hurt_box) && sweep.is_exposed(own, (it.min, it.max));
        let touching =
            mobs.iter_mut().filter(|(mob, body)| mob.is_dangerous(rules) && is_touched_by(mob.hitbox(body, rules)));
        let flying = shots.iter().filter(|shot| shot.hitbox_in(0).is_some_and(|it| it.touches(hurt_box)));
        let flying = flying.filter(|shot| !shot.misses_in_air || body.stance() != Stance::Airborne);
        let mut struck_by = None;
        // The damage is None if it was dodged.
        let (damage, from_x) = if let Some((hazard, (min, max))) = hazard {
            (Some(hazard.damage), min.x.midpoint(max.x))
        } else if let Some((mut mob, mut mob_body)) = touching.min_by_key(|(mob, _)| mob.id()) {
            let (kind, hitbox) = (mob.kind(rules), mob.hitbox(&mob_body, rules));
            let base = mob.charging(rules).map_or_else(
                || combat.touch_damage(kind.attack.saturating_sub(mob.ailments.lowered.attack), &mut rng.other),
                |charge| charge.damage.into(),
            );
            let damage = physical(base, kind.assailant(), hero, &mut rng.other);
            let reflected =
                (f64::from(damage.unwrap_or(0)) * boosts.of(Boost::Reflect).clamp(0.0, 100.0) / 100.0).floor();
            let reflected =
                reflected.min(MOST_REFLECTED * f64::from(mob.max_hp())) as u32 / if kind.boss { 2 } else { 1 };
            // It leaves the killing blow to an attack.
            let reflected = reflected.min(mob.hp().saturating_sub(1));
            if reflected > 0 {
                mob.take_hit(reflected, false, &mut mob_body, &config);
                let position = hitbox.centre().with_y(hitbox.min.y);
                hits.write(MobHit {
                    mob: mob.id(),
                    damage: reflected,
                    critical: false,
                    position,
                    line: 0,
                    skill: 0,
                    facing: 1.0,
                    impact: Impact::Spark,
                });
            }
            (damage.map(|damage| damage - reflected), mob_body.position().x)
        } else if let Some(shot) = flying.min_by_key(|shot| shot.serial) {
            let damage = match shot.magic_attack {
                Some(_) if hero.dodges_spell(shot.by, rng.other.between(0.0, 1.0)) => None,
                Some(magic_attack) => Some(hero.spell_damage(magic_attack, rng.other.between(0.0, 1.0))),
                None => physical(shot.damage.into(), shot.by, hero, &mut rng.other),
            };
            struck_by = Some(shot);
            (damage, shot.position(-1.0).x)
        } else {
            continue;
        };

        health.invulnerable_ticks = movement.ticks(combat.invulnerable_ms);
        let Some(damage) = damage else {
            events.write(CombatEvent::Announce { at: body.position(), text: "Dodged!".to_owned() });
            continue;
        };
        let is_deadly = struck_by.is_some_and(|shot| shot.is_deadly);
        let damage = if is_deadly { health.hp().saturating_sub(1) } else { damage };
        health.lose(damage, &mut mana, if is_deadly { 0.0 } else { boosts.of(Boost::MpShield) });
        if is_deadly {
            mana.left = mana.left.min(1.0);
        }
        health.knocked_out_ticks = movement.ticks(combat.knocked_out_ms);
        health.rested_ticks = 0;
        if !sends_back {
            let away = if body.position().x < from_x { -1.0 } else { 1.0 };
            body.knock(DVec2::new(away * movement.knockback_x, -movement.knockback_y));
        }
        let (at, by) = (body.position() - DVec2::Y * combat.body_height, struck_by.and_then(|shot| shot.of_game));
        events.write(CombatEvent::Hurt { who: id, at, damage, by });
        if health.is_knocked_out() {
            events.write(CombatEvent::KnockedOut(id));
        }
    }
}

/// None if it is dodged.
fn physical(base: f64, mob: Assailant, hero: Attacker, rng: &mut CRand32) -> Option<u32> {
    let is_dodged = hero.can_dodge() && rng.chance(hero.dodge_chance(mob));
    (!is_dodged).then(|| if base == 0.0 { 0 } else { hero.after_pdd(base, mob) })
}
