//! Sparks, dust and other short animations.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::Art;
use super::{Depth, DrawTime};
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, BodyEvent};
use crate::play::combat::{ArrowKind, CombatEvent, Impact, MobHit};
use crate::play::level::{EnteredMap, Lead};
use crate::play::progression::ProgressEvent;
use crate::window::session::Ticked;

/// A softer landing raises no dust.
const DUSTY_SPEED: f64 = 250.0;

/// The picture in `props/` that has an effect.
fn sheet_of(name: &str) -> &'static str {
    match name {
        "air_jump" | "flash_jump" | "teleport" => "moves",
        "level_up" | "drink" => "growth",
        _ => "effects",
    }
}

/// An animation, in a colour.
#[derive(Component, Clone, Copy)]
pub(super) struct Flourish(&'static str, Color);

/// When something short-lived starts, on the simulation's clock.
#[derive(Component, Clone, Copy)]
pub(super) struct SpawnedAt(pub f64);

/// Effects are not part of the simulation, so a rewind or another map must take them away.
pub(super) fn clear_on_jump_in_time(
    mut commands: Commands,
    passing: Query<Entity, With<SpawnedAt>>,
    (draw_time, entered): (Res<DrawTime>, Res<EnteredMap>),
    mut last: Local<f64>,
) {
    let has_rewound = draw_time.seconds < *last - 2.0 * draw_time.tick_seconds;
    *last = draw_time.seconds;
    if has_rewound || entered.is_changed() {
        passing.iter().for_each(|entity| commands.entity(entity).despawn());
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    (mut hits, mut events, mut ticks): (MessageReader<MobHit>, MessageReader<CombatEvent>, MessageReader<Ticked>),
    (draw_time, tuning): (Res<DrawTime>, Res<Tuning>),
    (mut gains, player): (MessageReader<ProgressEvent>, Single<&Body, With<Lead>>),
) {
    let mut start = |name: &'static str, at: DVec2, scale: Vec2, color: Color, delay: f64| {
        commands.spawn((
            Flourish(name, color),
            SpawnedAt(draw_time.seconds + delay),
            Depth::Effects.place(at, 0.0).with_scale(scale.extend(1.0)),
        ));
    };
    for hit in hits.read() {
        let at = hit.position + DVec2::Y * 22.0;
        if hit.impact == Impact::Explosion {
            start("explosion", at, Vec2::splat(2.0), Color::WHITE, 0.0);
        } else if hit.damage > 0 {
            start(if hit.critical { "critical" } else { "spark" }, at, Vec2::ONE, Color::WHITE, 0.0);
        }
    }
    for event in events.read() {
        match *event {
            CombatEvent::Attacked { at, facing, kind: ArrowKind::Blow } => {
                start("slash", at + DVec2::new(28.0 * facing, -32.0), Vec2::new(facing as f32, 1.0), Color::WHITE, 0.15)
            }
            CombatEvent::Attacked { at, kind: ArrowKind::Arrow { glow: Some((red, green, blue)) }, .. } => {
                start("cast", at - DVec2::Y * 30.0, Vec2::splat(1.2), Color::srgb_u8(red, green, blue), 0.0)
            }
            CombatEvent::Attacked { at, kind: ArrowKind::Bolt, .. } => {
                start("cast", at - DVec2::Y * 30.0, Vec2::splat(1.2), Color::srgb(0.5, 0.7, 1.0), 0.0)
            }
            CombatEvent::Buffed { at, glow } => {
                let (red, green, blue) = glow.unwrap_or((255, 255, 255));
                start("cast", at - DVec2::Y * 30.0, Vec2::splat(2.0), Color::srgb_u8(red, green, blue), 0.0)
            }
            CombatEvent::PickedUp { at, .. } => {
                start("cast", at - DVec2::Y * 14.0, Vec2::splat(0.5), Color::srgb(1.0, 0.95, 0.6), 0.0)
            }
            _ => {}
        }
    }
    for gain in gains.read() {
        let (name, color) = match gain {
            ProgressEvent::LevelUp => ("level_up", Color::WHITE),
            ProgressEvent::Drank { is_hp: true } => ("drink", Color::srgb(1.0, 0.45, 0.45)),
            ProgressEvent::Drank { is_hp: false } => ("drink", Color::srgb(0.45, 0.7, 1.0)),
            _ => continue,
        };
        start(name, player.position(), Vec2::ONE, color, 0.0);
    }
    for Ticked { before, after, .. } in ticks.read() {
        let chest = DVec2::NEG_Y * 30.0;
        if after.did(BodyEvent::Teleport) {
            [before, after]
                .into_iter()
                .for_each(|body| start("teleport", body.position() + chest, Vec2::ONE, Color::WHITE, 0.0));
        } else if after.did(BodyEvent::AirJump) && tuning.movement.air_jump_speed_x > 0.0 {
            start("flash_jump", after.previous + chest, Vec2::new(after.facing() as f32, 1.0), Color::WHITE, 0.0);
        } else if after.did(BodyEvent::AirJump) {
            start("air_jump", after.previous, Vec2::ONE, Color::WHITE, 0.0);
        } else if after.did(BodyEvent::Checkpoint) {
            start("cast", after.position() + chest, Vec2::splat(1.2), Color::srgb(0.5, 1.0, 0.9), 0.0);
        }
        if after.did(BodyEvent::Land) && before.velocity().y > DUSTY_SPEED {
            start("dust", after.position(), Vec2::splat(0.8), Color::WHITE, 0.0);
        } else if after.did(BodyEvent::Respawn) || (after.did(BodyEvent::Portal) && after.previous != before.position())
        {
            start("cast", after.position() - DVec2::Y * 30.0, Vec2::splat(1.4), Color::srgb(0.7, 0.9, 1.0), 0.0);
        }
    }
}

pub(super) fn play(
    mut commands: Commands,
    effects: Query<(Entity, &Flourish, &SpawnedAt)>,
    draw_time: Res<DrawTime>,
    mut art: ResMut<Art>,
) {
    ["moves", "effects"].into_iter().for_each(|name| _ = art.prop(name));
    for (entity, &Flourish(name, color), SpawnedAt(spawned_at)) in &effects {
        let Some(sheet) = art.prop(sheet_of(name)) else { continue };
        let (animation, age) = (sheet.animation(name), draw_time.seconds - spawned_at);
        if age >= animation.seconds() {
            commands.entity(entity).despawn();
        } else if age >= 0.0 {
            commands.entity(entity).insert(sheet.tinted(animation.once(age), false, color));
        }
    }
}
