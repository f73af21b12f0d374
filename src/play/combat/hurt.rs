//! Getting hurt by mobs, their shots, traps and hazards, and getting up again.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Archer, CombatConfig, CombatEvent, CombatRng, Health, Mana, Mob, PlayerId, Shot, Traps, by_id};
use crate::mechanics::damage::{Hitbox, Stats};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, BodyEvent, Movement, SpatialIndex};

pub(super) fn get_hurt(
    mut archers: Query<(&PlayerId, (&mut Health, &mut Mana, &Stats, &mut Body, &Movement)), Without<Mob>>,
    (mobs, shots): (Query<(&Mob, &Body)>, Query<&Shot>),
    (config, index, traps): (Res<CombatConfig>, Res<SpatialIndex>, Res<Traps>),
    mut rng: ResMut<CombatRng>,
    mut events: MessageWriter<CombatEvent>,
) {
    let (rules, combat) = (&config.rules, &config.rules.combat);
    for (id, (mut health, mut mana, stats, mut body, movement)) in by_id(&mut archers) {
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
        if health.invulnerable_ticks > 0 || health.is_knocked_out() {
            continue;
        }
        let by_hazard = hazard.map(|(hazard, (min, max))| (hazard.damage, min.x.midpoint(max.x)));
        let sweep = Sweep::new(&body, &index, movement);
        let is_touched_by = |it: Hitbox| it.touches(hurt_box) && sweep.is_exposed(own, (it.min, it.max));
        let by_mob = || {
            let touching =
                mobs.iter().filter(|(mob, body)| mob.is_dangerous(rules) && is_touched_by(mob.hitbox(body, rules)));
            let (mob, body) = touching.min_by_key(|(mob, _)| mob.id())?;
            if let Some(charge) = mob.charging(rules) {
                return Some((charge.damage, body.position().x));
            }
            let attack = f64::from(mob.kind(rules).attack);
            let share = rng.other.between(combat.touch_share, combat.touch_share + combat.touch_spread);
            Some((((attack * attack * share / 100.0) as u32).max(1), body.position().x))
        };
        let by_shot = || {
            let touching = shots.iter().filter(|shot| shot.hitbox_in(0).is_some_and(|it| it.touches(hurt_box)));
            touching.min_by_key(|shot| shot.serial).map(|shot| (shot.damage, shot.position(-1.0).x))
        };
        let Some((damage, from_x)) = by_hazard.or_else(by_mob).or_else(by_shot) else { continue };

        health.left = (health.left - f64::from(damage)).max(0.0);
        health.invulnerable_ticks = movement.ticks(combat.invulnerable_ms);
        health.knocked_out_ticks = movement.ticks(combat.knocked_out_ms);
        health.rested_ticks = 0;
        if !sends_back {
            let away = if body.position().x < from_x { -1.0 } else { 1.0 };
            body.knock(DVec2::new(away * movement.knockback_x, -movement.knockback_y));
        }
        events.write(CombatEvent::Hurt { at: body.position() - DVec2::Y * combat.body_height, damage });
        if health.is_knocked_out() {
            events.write(CombatEvent::KnockedOut(id));
        }
    }
}
