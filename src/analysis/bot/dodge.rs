//! Gets out of the way of mobs' attacks, by trying each way out in its head.

use bevy::math::DVec2;

use super::Sight;
use crate::data::catalog::AttackKind;
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::Keys;
use crate::play::combat::Archer;

/// None if it is safe to stay for as long as an attack takes.
pub(super) fn dodge(sight: &Sight) -> Option<Keys> {
    let (rules, movement) = (sight.rules(), sight.movement());
    let charges = sight.mobs.iter().filter_map(|(mob, body)| {
        let (attack, _) = mob.attack(rules).filter(|(attack, _)| attack.kind == AttackKind::Charge)?;
        Some((mob.hitbox(body, rules), body.facing() * attack.speed * movement.dt(), mob.blow_ticks()))
    });
    let charges = Vec::from_iter(charges);
    // An attack roots the archer, so it must not begin one that a missile still to be thrown would catch it in.
    let must_wait = sight.mobs.iter().any(|(mob, body)| {
        mob.attack(rules).is_some_and(|(attack, share)| {
            let flight = (body.position().x - sight.body().position().x).abs() / (attack.speed * movement.dt());
            let is_soon =
                f64::from(mob.blow_ticks().0) + flight < f64::from(movement.ticks(sight.attacker().attack_ms()) + 10);
            share < 0.5 && matches!(attack.kind, AttackKind::Throw | AttackKind::Waves) && is_soon
        })
    });
    if charges.is_empty() && sight.shots.is_empty() {
        return must_wait.then_some(Keys::NONE);
    }
    let horizon =
        charges.iter().map(|(.., (_, end))| *end).fold(movement.ticks(sight.attacker().attack_ms()) + 4, u32::max);
    let is_hit = |hurt_box: Hitbox, tick: u32| {
        let charging = charges.iter().map(|&(hitbox, step, (begin, end))| {
            hitbox.placed(DVec2::X * step * f64::from((tick + 1).min(end).saturating_sub(begin)), false)
        });
        let shots = sight.shots.iter().filter_map(|shot| shot.hitbox_in(tick));
        tick >= sight.player.health.invulnerable_ticks && shots.chain(charging).any(|it| it.touches(hurt_box))
    };
    let is_safe = |first: Keys, then: Keys| {
        let mut body = *sight.body();
        (1..=horizon).all(|tick| {
            body.step(if tick == 1 { first } else { then }, &sight.index, movement);
            !is_hit(Archer::hurt_box(&body, &rules.combat), tick)
        })
    };
    if is_safe(Keys::NONE, Keys::NONE) {
        return must_wait.then_some(Keys::NONE);
    }
    let held = [Keys::DOWN, Keys::LEFT, Keys::RIGHT, Keys::LEFT | Keys::JUMP, Keys::RIGHT | Keys::JUMP];
    let mut ways = [(Keys::JUMP, Keys::NONE)].into_iter().chain(held.map(|keys| (keys, keys)));
    // With no way out yet, it may be too early to jump.
    Some(ways.find(|&(first, then)| is_safe(first, then)).map_or(Keys::NONE, |(first, _)| first))
}
