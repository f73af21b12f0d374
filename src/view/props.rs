//! The working parts of a map: ladders, portals, springs, signs, conveyors and water.

use bevy::math::{Affine2, DVec2};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::Sheet;
use super::scene::{LevelParts, Paint, Quad, SceneBuilder, band, rectangle};
use super::{Depth, DrawTime, noise};

use crate::physics::{Body, Ladder, PortalKind, SpatialIndex, TriggerEffect};
use crate::sim::{Player, Tuning};

const PORTAL: Sheet = Sheet::new("props/portal", [96.0, 128.0], [48.0, 118.0]);
const SPRING: Sheet = Sheet::new("props/spring", [64.0, 48.0], [32.0, 44.0]);
const FLAG: Sheet = Sheet::new("props/flag", [72.0, 112.0], [20.0, 108.0]);
/// How much of its cell's width the swirl fills.
const SWIRL_WIDTH: f64 = 72.0;
const MAX_BUBBLES: u64 = 2000;
const BELT_SIZE: DVec2 = DVec2::new(32.0, 20.0);
const WATER: Color = Color::srgb(0.1, 0.5, 0.95);

#[derive(Component)]
pub(super) enum Animated {
    Loop {
        sheet: Sheet,
        frames: u32,
    },
    /// `height` scales the picture. Its width follows the portal's reach.
    Swirl {
        trigger: usize,
        height: f32,
    },
    Spring {
        id: u32,
    },
    /// `force` is in percent of the walking speed.
    Belt {
        material: Handle<ColorMaterial>,
        force: f64,
    },
    Waves(Handle<ColorMaterial>),
    Bubble {
        start: DVec2,
        rise: f64,
    },
}

pub(super) fn build(level: &LevelParts, builder: &mut SceneBuilder) {
    let geometry = level.geometry;
    ladders(&geometry.scenery.ladders, builder);
    // Exports put portals a little off their floor.
    let grounded =
        |at: DVec2| geometry.floor_near(at, 15.0, 40.0).map_or(at, |slot| geometry.foothold(slot).point_at(at.x));
    let mut put = |sheet: Sheet, at: DVec2, animated: Animated| {
        if builder.has_room(at, sheet.cell / 2.0) {
            let sprite = builder.pictures.cell(sheet, 0, 0);
            builder.spawn((sprite, sheet.anchor(), Depth::Props.place(at.round(), 5.0), animated));
        }
    };
    for (index, (trigger, portal)) in geometry.triggers.all.iter().zip(&geometry.scenery.portals).enumerate() {
        let at = grounded(trigger.at);
        let swirl = |height: f32| Animated::Swirl { trigger: index, height };
        match portal.kind {
            PortalKind::Door => put(PORTAL, at, swirl(0.8)),
            PortalKind::Spring => put(SPRING, at, Animated::Spring { id: trigger.id }),
            // The original game draws these as doorways, in art that an import lacks.
            PortalKind::Hidden if trigger.effect != TriggerEffect::Nothing => put(PORTAL, at, swirl(0.4)),
            _ => {}
        }
    }
    for goal in &level.goals {
        put(FLAG, goal.0, Animated::Loop { sheet: FLAG, frames: 4 });
    }
    for sign in &level.signs {
        builder.stand("props/sign", sign.at.vector() + DVec2::Y * 6.0, false, Depth::Decor, 9.5);
    }
    belts(level, builder);
    water(level, builder);
}

fn ladders(ladders: &[Ladder], builder: &mut SceneBuilder) {
    for (rope, picture, width) in [(false, "props/ladder", 44.0), (true, "props/rope", 14.0)] {
        let mut quads = Vec::new();
        for ladder in ladders.iter().filter(|ladder| ladder.rope == rope && ladder.top != ladder.bottom) {
            let (top, bottom) = (ladder.top.min(ladder.bottom), ladder.top.max(ladder.bottom));
            let corner = DVec2::new(ladder.x - width / 2.0, top).round();
            let size = DVec2::new(width, bottom - top);
            quads.push(rectangle(corner, corner + size, DVec2::ZERO, size));
            builder.stand(&format!("{picture}_top"), DVec2::new(ladder.x, top), false, Depth::Props, 1.0);
            if rope {
                builder.stand("props/rope_end", DVec2::new(ladder.x, bottom + 14.0), false, Depth::Props, 1.0);
            }
        }
        builder.paint(&quads, Paint::new(picture, Depth::Props, 0.0));
    }
}

fn belts(level: &LevelParts, builder: &mut SceneBuilder) {
    let mut by_force: std::collections::BTreeMap<i64, Vec<Quad>> = default();
    for (_, floor) in level.geometry.floors().filter(|(_, floor)| floor.force != 0.0) {
        let quad = band(floor.from, floor.to, floor.from.x, 3.0, BELT_SIZE.y);
        by_force
            .entry((floor.force.abs().ceil() as i64).min(1000))
            .or_default()
            .push(quad.map(|(at, uv)| (at, uv * DVec2::new(floor.force.signum(), 1.0))));
    }
    for (force, quads) in by_force {
        let material = builder.paint(&quads, Paint::new("props/conveyor", Depth::Platforms, 9.5));
        builder.spawn(Animated::Belt { material, force: force as f64 });
    }
}

fn water(level: &LevelParts, builder: &mut SceneBuilder) {
    let environment = level.geometry.environment();
    let view = (level.bounds.min, level.bounds.max);
    let surfaces: Vec<Quad> =
        environment.water.iter().map(|&(min, max)| band(min, min.with_x(max.x), min.x, 8.0, 24.0)).collect();
    let material = builder.paint(&surfaces, Paint::new("props/water", Depth::Ground, 1.0));
    builder.spawn(Animated::Waves(material));
    let everywhere = environment.underwater.then_some((view, 4000.0));
    let mut bubbles_left = MAX_BUBBLES;
    for ((min, max), margin) in everywhere.into_iter().chain(environment.water.iter().map(|&pool| (pool, 0.0))) {
        if !builder.has_room(min.midpoint(max), (max - min).as_vec2()) {
            continue;
        }
        // A pool's corners overlap its banks, so its blue goes behind the ground.
        let tints: &[(Depth, f32)] =
            if margin > 0.0 { &[(Depth::Ground, 0.1), (Depth::Water, 0.1)] } else { &[(Depth::Ground, 0.5)] };
        for &(depth, alpha) in tints {
            let sprite = Sprite::from_color(WATER.with_alpha(alpha), (max - min + 2.0 * margin).as_vec2());
            builder.spawn((sprite, Anchor::TOP_LEFT, depth.place(min - margin, 0.0)));
        }
        let bubbles = bubbles_left.min(((max - min).element_product() / 16_000.0).min(500.0) as u64);
        bubbles_left -= bubbles;
        for index in 0..bubbles {
            let start = min + (max - min) * DVec2::new(noise(index as f64, min.x, 1), noise(index as f64, min.x, 2));
            let sprite = builder.pictures.sprite("props/bubble");
            builder.spawn((
                sprite,
                Depth::Water.place(start, 1.0),
                Animated::Bubble { start, rise: (start.y - min.y).min(160.0) },
            ));
        }
    }
}

pub(super) fn animate(
    mut props: Query<(&Animated, Option<(&mut Sprite, &mut Transform)>)>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    (draw_time, tuning, index): (Res<DrawTime>, Res<Tuning>, Res<SpatialIndex>),
    player: Single<&Body, With<Player>>,
) {
    let mut slide = |material: &Handle<ColorMaterial>, widths: f64| {
        if let Some(mut material) = materials.get_mut(material) {
            material.uv_transform = Affine2::from_translation(Vec2::X * -(widths.fract() as f32));
        }
    };
    for prop in &mut props {
        match prop {
            (Animated::Loop { sheet, frames }, Some((mut sprite, _))) => {
                sprite.rect = Some(sheet.rect(draw_time.frame(*frames, 0.11), 0))
            }
            (&Animated::Swirl { trigger, height }, Some((mut sprite, mut transform))) => {
                let reach =
                    index.triggers.all.get(trigger).map_or(0.0, |trigger| trigger.half_size(&tuning.movement).x);
                sprite.rect = Some(PORTAL.rect(draw_time.frame(8, 0.11), 0));
                transform.scale =
                    Vec3::new((2.0 * reach / SWIRL_WIDTH).clamp(0.1, 2.0 * f64::from(height)) as f32, height, 1.0);
            }
            (Animated::Spring { id }, Some((mut sprite, _))) => {
                let since = player.touched.since_fired(*id).ms(&tuning.movement);
                let frame = match since {
                    ..60.0 => 1,
                    ..240.0 => 2,
                    _ => 0,
                };
                sprite.rect = Some(SPRING.rect(frame, 0));
            }
            (Animated::Belt { material, force }, _) => {
                slide(material, draw_time.seconds * tuning.movement.walk_speed * force / 100.0 / BELT_SIZE.x)
            }
            (Animated::Waves(material), _) => slide(material, draw_time.seconds * 0.12),
            (&Animated::Bubble { start, rise }, Some((mut sprite, mut transform))) => {
                let life = (draw_time.seconds / 4.0 + start.x * 0.37).rem_euclid(1.0);
                *transform = Depth::Water.place(start + DVec2::new((life * 12.0).sin() * 3.0, -rise * life), 1.0);
                sprite.color.set_alpha((life * std::f64::consts::PI).sin() as f32);
            }
            _ => {}
        }
    }
}
