//! Damage numbers, stacked one line for each arrow as in the classic game.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Pictures, Sheet};
use super::effects::Born;
use super::{Depth, Moment, Stage};
use crate::combat::{Cue, MobHit};

const DIGITS: Sheet = Sheet::new("props/digits", [32.0, 40.0], [16.0, 20.0]);
const DIGIT_STEP: f32 = 21.0;
const LINE_STEP: f64 = 32.0;
const SECONDS: f64 = 1.1;
const RISE: f64 = 34.0;

/// The rows of the sheet.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Normal,
    Critical,
    Taken,
}

/// Where a number starts.
#[derive(Component)]
pub(super) struct Number(DVec2);

pub(super) fn spawn(
    mut commands: Commands,
    (mut hits, mut cues): (MessageReader<MobHit>, MessageReader<Cue>),
    moment: Res<Moment>,
    mut pictures: Pictures,
    showing: Query<(Entity, &Born, &Transform), With<Number>>,
    mut order: Local<u16>,
) {
    let dealt = hits.read().map(|hit| {
        let style = if hit.critical { Style::Critical } else { Style::Normal };
        (hit.position - DVec2::Y * LINE_STEP * f64::from(hit.line), hit.damage, style)
    });
    let taken = cues
        .read()
        .filter_map(|cue| if let Cue::Hurt { at, damage } = *cue { Some((at, damage, Style::Taken)) } else { None });
    for (at, damage, style) in dealt.chain(taken) {
        // Newer numbers go over older ones.
        *order = (*order + 1) % 900;
        let (start, scale) = (at - DVec2::Y * 30.0, if style == Style::Critical { 1.15 } else { 1.0 });
        let place = Depth::Numbers.place(start, f32::from(*order) / 10.0).with_scale(Vec2::splat(scale).extend(1.0));
        // One that has been read makes way, so that two attacks' stacks never mix.
        for (older, Born(born), transform) in &showing {
            let gap = (transform.translation - place.translation).abs();
            if moment.seconds - born > SECONDS / 2.0 && gap.x < 3.0 * DIGIT_STEP && f64::from(gap.y) < 2.0 * LINE_STEP {
                commands.entity(older).try_despawn();
            }
        }
        let mut number = commands.spawn((Number(start), Born(moment.seconds), place, Visibility::Inherited));
        if damage == 0 {
            number.with_child(pictures.sprite("props/miss"));
            continue;
        }
        let digits = damage.to_string();
        let left = -(digits.len() as f32 - 1.0) * DIGIT_STEP / 2.0;
        if style == Style::Critical {
            number.with_child((pictures.sprite("props/crit"), Transform::from_xyz(left - 12.0, 6.0, 0.0)));
        }
        for (index, digit) in (0_u8..).zip(digits.bytes()) {
            let place = Vec3::new(
                left + f32::from(index) * DIGIT_STEP,
                if index % 2 == 0 { 1.5 } else { -1.5 },
                f32::from(index + 1) / 200.0,
            );
            number.with_child((
                pictures.cell(DIGITS, (digit - b'0').into(), style as u32),
                Transform::from_translation(place),
            ));
        }
    }
}

pub(super) fn float(
    mut commands: Commands,
    mut numbers: Query<(Entity, &Number, &Born, &mut Transform, &Children)>,
    mut digits: Query<&mut Sprite>,
    (moment, stage): (Res<Moment>, Res<Stage>),
) {
    for (entity, Number(start), Born(born), mut transform, children) in &mut numbers {
        let life = (moment.seconds - born) / SECONDS;
        if life >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        transform.translation.y = -stage.snap(start - DVec2::Y * RISE * life).y as f32;
        let mut sprites = digits.iter_many_mut(children);
        while let Some(mut sprite) = sprites.fetch_next() {
            sprite.color.set_alpha(((1.0 - life) * 3.5).min(1.0) as f32);
        }
    }
}
