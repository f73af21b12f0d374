//! Gets out of the way of mobs' attacks, by trying each way out in its head.

use bevy::math::DVec2;

use super::Sight;
use crate::combat::Archer;
use crate::damage::{AttackKind, Hitbox};
use crate::physics::Keys;

/// None if it is safe to stay for as long as an attack takes.
pub(super) fn dodge(sight: &Sight) -> Option<Keys> {
    let (rules, movement) = (sight.rules(), sight.movement());
    let charges = sight.mobs.iter().filter_map(|(mob, body)| {
        let (attack, _) = mob.attack(rules).filter(|(attack, _)| attack.kind == AttackKind::Charge)?;
        Some((mob.hitbox(body, rules), body.facing() * attack.speed * movement.dt(), mob.blow_ticks()))
    });
    let charges = Vec::from_iter(charges);
    if charges.is_empty() && sight.shots.is_empty() {
        return None;
    }
    let horizon = charges.iter().map(|(.., (_, end))| *end).fold(movement.ticks(rules.attack_ms()) + 4, u32::max);
    let is_hit = |hurt_box: Hitbox, tick: u32| {
        let charging = charges.iter().map(|&(hitbox, step, (begin, end))| {
            hitbox.placed(DVec2::X * step * f64::from((tick + 1).min(end).saturating_sub(begin)), false)
        });
        let shots = sight.shots.iter().filter_map(|shot| shot.hitbox_in(tick));
        tick >= sight.archer().invulnerable_ticks && shots.chain(charging).any(|it| it.touches(hurt_box))
    };
    let is_safe = |first: Keys, then: Keys| {
        let mut body = *sight.body();
        (1..=horizon).all(|tick| {
            body.step(if tick == 1 { first } else { then }, &sight.index, movement);
            !is_hit(Archer::hurt_box(&body, &rules.combat), tick)
        })
    };
    if is_safe(Keys::NONE, Keys::NONE) {
        return None;
    }
    let held = [Keys::DOWN, Keys::LEFT, Keys::RIGHT, Keys::LEFT | Keys::JUMP, Keys::RIGHT | Keys::JUMP];
    let mut ways = [(Keys::JUMP, Keys::NONE)].into_iter().chain(held.map(|keys| (keys, keys)));
    // With no way out yet, it may be too early to jump.
    Some(ways.find(|&(first, then)| is_safe(first, then)).map_or(Keys::NONE, |(first, _)| first))
}
