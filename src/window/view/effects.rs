//! Sparks, dust and other short animations.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Art, Sprites};
use super::game_art::{self, BASIC_EFFECTS};
use super::{Depth, DrawTime, GameArt, MapView, noise, redraw};
use crate::data::game_files::GameFiles;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, BodyEvent};
use crate::play::combat::{ArrowKind, CombatConfig, CombatEvent, Impact, Mob, MobHit};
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
        "spark" | "critical" | "explosion" | "dust" | "slash" | "cast" => "effects",
        _ => "spells",
    }
}

#[derive(Component, Clone)]
pub(super) enum Flourish {
    /// One of Samara's animations, in a colour.
    Own(String, Color),
    /// One of the game's own, by its place in its look.
    OfGame(Arc<Sprites>, usize),
}

#[derive(Component, Default)]
pub(super) struct AilmentSprite;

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
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    // The game's own, each with its place, its facing, and whether it is behind the hero.
    let mut of_game = Vec::new();
    let mut start = |name: &str, at: DVec2, scale: Vec2, color: Color, delay: f64| {
        commands.spawn((
            Flourish::Own(name.to_owned(), color),
            SpawnedAt(draw_time.seconds + delay),
            Depth::Effects.place(at, 0.0).with_scale(scale.extend(1.0)),
        ));
    };
    for hit in hits.read() {
        let at = hit.position + DVec2::Y * 22.0;
        match &hit.impact {
            _ if hit.damage > 0
                && let Some(spark) = game_art.spark(hit, &mut art) =>
            {
                of_game.push((spark, if hit.skill > 0 { hit.position } else { at }, hit.facing, false));
            }
            Impact::Explosion => start("explosion", at, Vec2::splat(2.0), Color::WHITE, 0.0),
            Impact::None => {}
            _ if hit.damage == 0 => {}
            Impact::Named(name) => start(name, at, Vec2::splat(1.25), Color::WHITE, 0.0),
            Impact::Spark => start(if hit.critical { "critical" } else { "spark" }, at, Vec2::ONE, Color::WHITE, 0.0),
        }
    }
    for event in events.read() {
        if let CombatEvent::Attacked { at, facing, skill, .. } | CombatEvent::Buffed { at, facing, skill, .. } = *event
        {
            let effects = game_art.skill_effects(skill, &mut art);
            of_game.extend(effects.into_iter().map(|(look, is_behind)| (look, at, facing, is_behind)));
        }
        match *event {
            // The game's own character has its own trails, and its skills have their own effects or none.
            CombatEvent::Attacked { .. }
            | CombatEvent::Buffed { .. }
            | CombatEvent::Healed { .. }
            | CombatEvent::PickedUp { .. }
                if game_art.shown().is_some_and(GameFiles::has_character) => {}
            CombatEvent::Hurt { at, by: Some(attack), .. } => {
                of_game.extend(
                    game_art.of_attack(attack, "hit", &mut art).map(|it| (it, at + DVec2::Y * 50.0, -1.0, false)),
                );
            }
            CombatEvent::Attacked { at, facing, ref trail, hit_ms, glow, .. } if !trail.is_empty() => {
                let (ahead, size) = match &**trail {
                    "slash" => (DVec2::new(28.0, -32.0), 1.0),
                    "stab" => (DVec2::new(60.0, -24.0), 1.1),
                    "sweep" => (DVec2::new(70.0, -32.0), 1.7),
                    _ => (DVec2::new(46.0, -36.0), 1.25),
                };
                let color = glow.filter(|_| trail != "slash").map_or(Color::WHITE, |(r, g, b)| Color::srgb_u8(r, g, b));
                // It sets off just before the hit, so that it is at its fullest then.
                let delay = (hit_ms / 1000.0 - if trail == "slash" { 0.03 } else { 0.08 }).max(0.0);
                start(trail, at + ahead * DVec2::new(facing, 1.0), size * Vec2::new(facing as f32, 1.0), color, delay);
            }
            CombatEvent::Attacked { at, kind, glow, .. } if glow.is_some() || kind == ArrowKind::Bolt => {
                let (red, green, blue) = glow.unwrap_or((128, 179, 255));
                start("cast", at - DVec2::Y * 30.0, Vec2::splat(1.2), Color::srgb_u8(red, green, blue), 0.0)
            }
            CombatEvent::Healed { at, .. } => start("heal", at - DVec2::Y * 34.0, Vec2::splat(1.2), Color::WHITE, 0.1),
            CombatEvent::Buffed { at, glow, .. } => {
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
            ProgressEvent::LevelUp if let Some(look) = game_art.look(&mut art, &format!("{BASIC_EFFECTS}/LevelUp")) => {
                of_game.push((look, player.position(), -1.0, false));
                continue;
            }
            ProgressEvent::LevelUp => ("level_up", Color::WHITE),
            ProgressEvent::Drank { is_hp: true } => ("drink", Color::srgb(1.0, 0.45, 0.45)),
            ProgressEvent::Drank { is_hp: false } => ("drink", Color::srgb(0.45, 0.7, 1.0)),
            _ => continue,
        };
        start(name, player.position(), Vec2::ONE, color, 0.0);
    }
    for Ticked { before, after, .. } in ticks.read() {
        let chest = DVec2::NEG_Y * 30.0;
        if after.did(BodyEvent::Teleport)
            && let Some(look) = game_art.look(&mut art, &format!("{BASIC_EFFECTS}/Teleport"))
        {
            of_game.extend([before, after].map(|body| (look.clone(), body.position(), -1.0, false)));
        } else if after.did(BodyEvent::Teleport) {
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
        if after.did(BodyEvent::Land) && before.velocity().y > DUSTY_SPEED && !game_art.is_shown() {
            start("dust", after.position(), Vec2::splat(0.8), Color::WHITE, 0.0);
        } else if after.did(BodyEvent::Respawn) || (after.did(BodyEvent::Portal) && after.previous != before.position())
        {
            start("cast", after.position() - DVec2::Y * 30.0, Vec2::splat(1.4), Color::srgb(0.7, 0.9, 1.0), 0.0);
        }
    }
    for (look, at, facing, is_behind) in of_game {
        let mut place = Depth::Effects.place(at.round(), 0.0).with_scale(Vec3::new(-facing as f32, 1.0, 1.0));
        if is_behind {
            place.translation.z = game_art.depth_of(&player, game_art::MOBS).unwrap_or(Depth::Ghost.z(0.0));
        }
        let variant = (noise(draw_time.seconds * 1000.0, at.x, 9) * look.animations.len() as f64) as usize;
        commands.spawn((Flourish::OfGame(look, variant), SpawnedAt(draw_time.seconds), place));
    }
}

pub(super) fn play(
    mut commands: Commands,
    effects: Query<(Entity, &Flourish, &SpawnedAt)>,
    draw_time: Res<DrawTime>,
    mut art: ResMut<Art>,
) {
    art.prepare_props(&["moves", "effects"]);
    for (entity, flourish, SpawnedAt(spawned_at)) in &effects {
        let sheet = match flourish {
            Flourish::Own(name, _) => art.prop(sheet_of(name)),
            Flourish::OfGame(look, _) => Some(look.clone()),
        };
        let (Some(sheet), age) = (sheet, draw_time.seconds - spawned_at) else { continue };
        let (animation, color) = match flourish {
            Flourish::Own(name, color) => (sheet.animation(name), *color),
            &Flourish::OfGame(_, place) => {
                (&sheet.animations[place], Color::WHITE.with_alpha(sheet.animations[place].opacity(age)))
            }
        };
        if age >= animation.seconds() {
            commands.entity(entity).despawn();
        } else if age >= 0.0 {
            commands.entity(entity).insert(sheet.tinted(animation.once(age), false, color));
        }
    }
}

/// Ice, stars, bubbles or arrows, on each mob for as long as it suffers.
pub(super) fn draw_ailments(
    mut commands: Commands,
    (old, mobs): (Query<Entity, With<AilmentSprite>>, Query<(&Mob, &Body)>),
    (config, draw_time, map_view): (Res<CombatConfig>, Res<DrawTime>, Res<MapView>),
    mut art: ResMut<Art>,
) {
    let ailing = mobs.iter().filter(|(mob, body)| mob.is_alive() && map_view.sees(body.position(), 200.0));
    let Some(sheet) = art.prop_if_prepared("spells") else { return };
    let sprites = ailing.flat_map(|(mob, body)| {
        let (it, hitbox) = (mob.ailments, mob.hitbox(body, &config.rules));
        let middle = hitbox.centre() - body.position() + body.interpolated(draw_time.fraction);
        let (head, size) = (middle - DVec2::Y * hitbox.size().y / 2.0, (hitbox.size().max_element() / 48.0) as f32);
        let shown = [
            (it.is_frozen, "frozen", middle, size),
            (it.held_ticks > 0 && !it.is_frozen, "stunned", head, 1.0),
            (it.poison_ticks > 0, "poisoned", middle, 1.0),
            (it.lowered.ticks > 0, "lowered", head, 1.0),
        ];
        shown.into_iter().filter(|(is_on, ..)| *is_on).map(|(_, name, at, size)| {
            let place = Depth::Loot.place(map_view.snap(at), 0.0).with_scale(Vec3::new(size, size, 1.0));
            (sheet.sprite(sheet.animation(name).looped(draw_time.seconds), false), place)
        })
    });
    redraw(&mut commands, &old, Vec::from_iter(sprites));
}
