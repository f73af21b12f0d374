//! Sparks, dust and other short animations.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Pictures, Sheet};
use super::{Depth, DrawTime};
use crate::combat::{ArrowKind, CombatEvent, Impact, MobHit};
use crate::level::EnteredMap;
use crate::physics::BodyEvent;
use crate::session::Ticked;

const SHEET: Sheet = Sheet::new("props/effects", [96.0, 96.0], [48.0, 48.0]);
const FRAMES: f64 = 5.0;
/// A softer landing raises no dust.
const DUSTY_SPEED: f64 = 250.0;

/// The rows of the sheet.
#[derive(Component, Clone, Copy)]
pub(super) enum Effect {
    Spark,
    CriticalSpark,
    Explosion,
    Dust,
    Slash,
    Cast,
}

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
    draw_time: Res<DrawTime>,
    mut pictures: Pictures,
) {
    let mut start = |effect: Effect, at: DVec2, scale: Vec2, color: Color, delay: f64| {
        let sprite = Sprite { color, ..pictures.cell(SHEET, 0, effect as u32) };
        commands.spawn((
            effect,
            SpawnedAt(draw_time.seconds + delay),
            sprite,
            Depth::Effects.place(at, 0.0).with_scale(scale.extend(1.0)),
            Visibility::Hidden,
        ));
    };
    for hit in hits.read() {
        let at = hit.position + DVec2::Y * 22.0;
        if hit.impact == Impact::Explosion {
            start(Effect::Explosion, at, Vec2::splat(2.0), Color::WHITE, 0.0);
        } else if hit.damage > 0 {
            start(if hit.critical { Effect::CriticalSpark } else { Effect::Spark }, at, Vec2::ONE, Color::WHITE, 0.0);
        }
    }
    for event in events.read() {
        match *event {
            CombatEvent::Attacked { at, facing, kind: ArrowKind::Blow } => start(
                Effect::Slash,
                at + DVec2::new(28.0 * facing, -32.0),
                Vec2::new(facing as f32, 1.0),
                Color::WHITE,
                0.15,
            ),
            CombatEvent::Attacked { at, kind: ArrowKind::Arrow { glow: Some((red, green, blue)) }, .. } => {
                start(Effect::Cast, at - DVec2::Y * 30.0, Vec2::splat(1.2), Color::srgb_u8(red, green, blue), 0.0)
            }
            CombatEvent::Attacked { at, kind: ArrowKind::Bolt, .. } => {
                start(Effect::Cast, at - DVec2::Y * 30.0, Vec2::splat(1.2), Color::srgb(0.5, 0.7, 1.0), 0.0)
            }
            CombatEvent::PickedUp { at, .. } => {
                start(Effect::Cast, at - DVec2::Y * 14.0, Vec2::splat(0.5), Color::srgb(1.0, 0.95, 0.6), 0.0)
            }
            _ => {}
        }
    }
    for Ticked { before, after, .. } in ticks.read() {
        if after.did(BodyEvent::Land) && before.velocity().y > DUSTY_SPEED {
            start(Effect::Dust, after.position(), Vec2::splat(0.8), Color::WHITE, 0.0);
        } else if after.did(BodyEvent::Respawn) || (after.did(BodyEvent::Portal) && after.previous != before.position())
        {
            start(Effect::Cast, after.position() - DVec2::Y * 30.0, Vec2::splat(1.4), Color::srgb(0.7, 0.9, 1.0), 0.0);
        }
    }
}

pub(super) fn play(
    mut commands: Commands,
    mut effects: Query<(Entity, &Effect, &SpawnedAt, &mut Sprite, &mut Visibility)>,
    draw_time: Res<DrawTime>,
) {
    for (entity, &effect, SpawnedAt(spawned_at), mut sprite, mut visibility) in &mut effects {
        let frame = (draw_time.seconds - spawned_at)
            / if matches!(effect, Effect::Explosion | Effect::Cast) { 0.085 } else { 0.06 };
        if frame >= FRAMES {
            commands.entity(entity).despawn();
        } else if frame >= 0.0 {
            sprite.rect = Some(SHEET.rect(frame as u32, effect as u32));
            *visibility = Visibility::Inherited;
        }
    }
}
