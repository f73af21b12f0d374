//! Damage numbers, stacked one line for each arrow as in the classic game.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Art, ArtPlugin, ArtRevision};
use super::clock::ClockPlugin;
use super::effects::SpawnedAt;
use super::{Depth, DrawTime, GameArt, MapView, ViewSystems};
use crate::play::combat::{CombatEvent, MobHit};

const DIGIT_STEP: f32 = 21.0;
const LINE_STEP: f64 = 32.0;
/// Numbers that are nearer than this, one over the other, cannot be read.
const LEAST_GAP: f64 = 24.0;
const SECONDS: f64 = 1.1;
const RISE: f64 = 34.0;

/// Floats a number over each mob that is hit and each archer that is hurt, in Samara's own digits.
///
/// Add it after Bevy's `DefaultPlugins`. The numbers are sprites, at a z between 130 and 220.
pub struct DamageNumbersPlugin;

impl Plugin for DamageNumbersPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<ClockPlugin>() {
            app.add_plugins(ClockPlugin);
        }
        if !app.is_plugin_added::<ArtPlugin>() {
            app.add_plugins(ArtPlugin);
        }
        app.add_message::<MobHit>()
            .add_message::<CombatEvent>()
            .add_systems(Update, (spawn, float).chain().in_set(ViewSystems::Sprites));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NumberStyle {
    Normal,
    Critical,
    Taken,
}

impl NumberStyle {
    fn animation(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Critical => "critical",
            Self::Taken => "taken",
        }
    }
}

#[derive(Component, Clone, Copy)]
pub(super) struct DamageNumber {
    start: DVec2,
    half_width: f64,
}

impl DamageNumber {
    /// At `life`, which goes from 0 to 1.
    fn position(self, life: f64) -> DVec2 {
        self.start - DVec2::Y * RISE * life
    }

    /// Moves up, a line at a time, until it covers none of `others`, which each have their life.
    fn clear_of(mut self, others: &[(Self, f64)]) -> Self {
        for _ in 0..8 {
            let covers = |&(other, life): &(Self, f64)| {
                (other.position(life) - self.start)
                    .abs()
                    .cmplt(DVec2::new(self.half_width + other.half_width, LEAST_GAP))
                    .all()
            };
            if !others.iter().any(covers) {
                break;
            }
            self.start.y -= LINE_STEP;
        }
        self
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    (mut hits, mut events): (MessageReader<MobHit>, MessageReader<CombatEvent>),
    draw_time: Res<DrawTime>,
    (mut art, revision, game_art): (ResMut<Art>, Res<ArtRevision>, Option<Res<GameArt>>),
    showing: Query<(Entity, &SpawnedAt, &Transform, &DamageNumber)>,
    mut order: Local<u16>,
) {
    let [Some(numerals), Some(miss), Some(star)] = ["digits", "miss", "crit"].map(|name| art.prop_if_prepared(name))
    else {
        return;
    };
    if let Some(game_art) = game_art.as_ref().filter(|it| revision.is_changed() || it.is_changed()) {
        // Asking starts to load them.
        for style in [NumberStyle::Normal, NumberStyle::Critical, NumberStyle::Taken] {
            game_art.number(1, style, &mut art);
        }
    }
    let dealt = hits.read().map(|hit| {
        let style = if hit.critical { NumberStyle::Critical } else { NumberStyle::Normal };
        (hit.position - DVec2::Y * LINE_STEP * f64::from(hit.line), hit.damage, style)
    });
    let taken = events.read().filter_map(|event| {
        if let CombatEvent::Hurt { at, damage, .. } = *event { Some((at, damage, NumberStyle::Taken)) } else { None }
    });
    let lives = showing
        .iter()
        .map(|(_, SpawnedAt(spawned_at), _, number)| (*number, (draw_time.seconds - spawned_at) / SECONDS));
    let mut young: Vec<(DamageNumber, f64)> = lives.filter(|(_, life)| *life <= 0.5).collect();
    for (at, damage, style) in dealt.chain(taken) {
        // Newer numbers go over older ones.
        *order = (*order + 1) % 900;
        let letters = if damage == 0 { 3 } else { damage.ilog10() + 1 + u32::from(style == NumberStyle::Critical) };
        let number = DamageNumber {
            start: at - DVec2::Y * 30.0,
            half_width: f64::from(letters) * f64::from(DIGIT_STEP) / 2.0 + 4.0,
        }
        .clear_of(&young);
        young.push((number, 0.0));
        let of_game = game_art.as_ref().and_then(|game_art| game_art.number(damage, style, &mut art));
        let scale = if style == NumberStyle::Critical && of_game.is_none() { 1.15 } else { 1.0 };
        let place =
            Depth::Numbers.place(number.start, f32::from(*order) / 10.0).with_scale(Vec2::splat(scale).extend(1.0));
        // An older number in the same spot goes early, so that two attacks' stacks never mix.
        for (older, SpawnedAt(spawned_at), transform, _) in &showing {
            let gap = (transform.translation - place.translation).abs();
            if draw_time.seconds - spawned_at > SECONDS / 2.0
                && gap.x < 3.0 * DIGIT_STEP
                && f64::from(gap.y) < 2.0 * LINE_STEP
            {
                commands.entity(older).try_despawn();
            }
        }
        let mut number = commands.spawn((number, SpawnedAt(draw_time.seconds), place, Visibility::Inherited));
        if let Some(sprites) = of_game {
            sprites.into_iter().for_each(|sprite| _ = number.with_child(sprite));
            continue;
        } else if damage == 0 {
            number.with_child(miss.still());
            continue;
        }
        let digits = damage.to_string();
        let left = -(digits.len() as f32 - 1.0) * DIGIT_STEP / 2.0;
        if style == NumberStyle::Critical {
            number.with_child((star.still(), Transform::from_xyz(left - 12.0, 6.0, 0.0)));
        }
        for (index, digit) in (0_u8..).zip(digits.bytes()) {
            let place = Vec3::new(
                left + f32::from(index) * DIGIT_STEP,
                if index % 2 == 0 { 1.5 } else { -1.5 },
                f32::from(index + 1) / 200.0,
            );
            number.with_child((
                numerals.sprite(numerals.animation(style.animation()).frame((digit - b'0').into()), false),
                Transform::from_translation(place),
            ));
        }
    }
}

pub(super) fn float(
    mut commands: Commands,
    mut numbers: Query<(Entity, &DamageNumber, &SpawnedAt, &mut Transform, &Children)>,
    mut digits: Query<&mut Sprite>,
    (draw_time, map_view): (Res<DrawTime>, Option<Res<MapView>>),
) {
    for (entity, number, SpawnedAt(spawned_at), mut transform, children) in &mut numbers {
        let life = (draw_time.seconds - spawned_at) / SECONDS;
        if life >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let position = number.position(life);
        transform.translation.y = -map_view.as_ref().map_or(position, |view| view.snap(position)).y as f32;
        let mut sprites = digits.iter_many_mut(children);
        while let Some(mut sprite) = sprites.fetch_next() {
            sprite.color.set_alpha(((1.0 - life) * 3.5).min(1.0) as f32);
        }
    }
}
