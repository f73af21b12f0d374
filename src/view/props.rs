//! The working parts of a map: ladders, portals, springs, signs, conveyors and water.

use bevy::math::{Affine2, DVec2};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::{Repeat, Sheet};
use super::scene::{Builder, Paint, Quad, Scenery, band, rectangle};
use super::{Depth, Moment, camera, scatter};
use crate::map::{MapLadder, PortalKind};
use crate::physics::{Body, Effect};
use crate::sim::{Level, Player, Tuning};

const PORTAL: Sheet = Sheet::new("props/portal", [96.0, 128.0], [48.0, 118.0]);
const SPRING: Sheet = Sheet::new("props/spring", [64.0, 48.0], [32.0, 44.0]);
const FLAG: Sheet = Sheet::new("props/flag", [72.0, 112.0], [20.0, 108.0]);
const BELT_SIZE: DVec2 = DVec2::new(32.0, 20.0);
const WATER: Color = Color::srgb(0.1, 0.5, 0.95);

#[derive(Component)]
pub(super) enum Animated {
    Loop {
        sheet: Sheet,
        frames: u32,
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

pub(super) fn build(level: &Level, builder: &mut Builder) {
    let (map, geometry) = (&level.map, &level.geometry);
    ladders(&map.ladders, builder);
    // Exports put portals a little off their floor.
    let grounded =
        |at: DVec2| geometry.floor_near(at, 15.0, 40.0).map_or(at, |slot| geometry.foothold(slot).point_at(at.x));
    let mut put = |sheet: Sheet, at: DVec2, animated: Animated, scale: f32| {
        let (sprite, place) = (
            builder.pictures.cell(sheet, 0, 0),
            Depth::Props.place(at.round(), 5.0).with_scale(Vec2::splat(scale).extend(1.0)),
        );
        builder.commands.spawn((Scenery, sprite, sheet.anchor(), place, animated));
    };
    for (trigger, portal) in geometry.scenery.triggers.iter().zip(&map.portals) {
        let (at, swirl) = (grounded(trigger.at), Animated::Loop { sheet: PORTAL, frames: 8 });
        match portal.kind {
            PortalKind::Door => put(PORTAL, at, swirl, 1.0),
            PortalKind::Spring => put(SPRING, at, Animated::Spring { id: trigger.id }, 1.0),
            // In the game these are doorways in the art, which an import lacks.
            PortalKind::Hidden if trigger.effect != Effect::Nothing => put(PORTAL, at, swirl, 0.4),
            _ => {}
        }
    }
    if let Some(goal) = map.goal {
        put(FLAG, goal.vector(), Animated::Loop { sheet: FLAG, frames: 4 }, 1.0);
    }
    for sign in &map.signs {
        builder.stand("props/sign", sign.at.vector() + DVec2::Y * 6.0, false, Depth::Decor, 9.5);
    }
    belts(level, builder);
    water(level, builder);
}

fn ladders(ladders: &[MapLadder], builder: &mut Builder) {
    for (rope, picture, width) in [(false, "props/ladder", 44.0), (true, "props/rope", 14.0)] {
        let mut quads = Vec::new();
        for ladder in ladders.iter().filter(|ladder| ladder.rope == rope && ladder.top != ladder.bottom) {
            let (top, bottom) = (ladder.top.min(ladder.bottom), ladder.top.max(ladder.bottom));
            let (corner, size) = (DVec2::new(ladder.x - width / 2.0, top).round(), DVec2::new(width, bottom - top));
            quads.push(rectangle(corner, corner + size, DVec2::ZERO, size));
            builder.stand(&format!("{picture}_top"), DVec2::new(ladder.x, top), false, Depth::Props, 1.0);
            if rope {
                builder.stand("props/rope_end", DVec2::new(ladder.x, bottom + 14.0), false, Depth::Props, 1.0);
            }
        }
        builder.paint(&quads, Paint::new(picture, Repeat::Down, Depth::Props, 0.0));
    }
}

fn belts(level: &Level, builder: &mut Builder) {
    let mut by_force: std::collections::BTreeMap<i64, Vec<Quad>> = default();
    for (_, floor) in level.geometry.floors().filter(|(_, floor)| floor.force != 0.0) {
        let quad = band(floor.from, floor.to, floor.from.x, 3.0, BELT_SIZE.y);
        by_force
            .entry(floor.force.abs().ceil() as i64)
            .or_default()
            .push(quad.map(|(at, uv)| (at, uv * DVec2::new(floor.force.signum(), 1.0))));
    }
    for (force, quads) in by_force {
        let material = builder.paint(&quads, Paint::new("props/conveyor", Repeat::Across, Depth::Platforms, 9.5));
        builder.commands.spawn((Scenery, Animated::Belt { material, force: force as f64 }));
    }
}

fn water(level: &Level, builder: &mut Builder) {
    let (environment, view) = (level.geometry.environment(), camera::bounds(level));
    let surfaces: Vec<Quad> =
        environment.water.iter().map(|&(min, max)| band(min, min.with_x(max.x), min.x, 8.0, 24.0)).collect();
    let material = builder.paint(&surfaces, Paint::new("props/water", Repeat::Across, Depth::Ground, 1.0));
    builder.commands.spawn((Scenery, Animated::Waves(material)));
    let everywhere = environment.underwater.then_some((view, 4000.0));
    for ((min, max), margin) in environment.water.iter().map(|&pool| (pool, 0.0)).chain(everywhere).take(200) {
        // Most of the blue goes behind the ground, where a pool's corners overlap its banks.
        for (depth, alpha) in [(Depth::Ground, if margin > 0.0 { 0.1 } else { 0.45 }), (Depth::Water, 0.1)] {
            let sprite = Sprite::from_color(WATER.with_alpha(alpha), (max - min + 2.0 * margin).as_vec2());
            builder.commands.spawn((Scenery, sprite, Anchor::TOP_LEFT, depth.place(min - margin, 0.0)));
        }
        for index in 0..((max - min).element_product() / 16_000.0).min(500.0) as u64 {
            let start =
                min + (max - min) * DVec2::new(scatter(index as f64, min.x, 1), scatter(index as f64, min.x, 2));
            let sprite = builder.pictures.sprite("props/bubble");
            builder.commands.spawn((
                Scenery,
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
    (moment, tuning): (Res<Moment>, Res<Tuning>),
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
                sprite.rect = Some(sheet.rect(moment.frame(*frames, 0.11), 0))
            }
            (Animated::Spring { id }, Some((mut sprite, _))) => {
                let since = if player.trigger == *id { player.since.portal.ms(&tuning.movement) } else { f64::MAX };
                sprite.rect = Some(SPRING.rect(
                    if since < 60.0 {
                        1
                    } else if since < 240.0 {
                        2
                    } else {
                        0
                    },
                    0,
                ));
            }
            (Animated::Belt { material, force }, _) => {
                slide(material, moment.seconds * tuning.movement.walk_speed * force / 100.0 / BELT_SIZE.x)
            }
            (Animated::Waves(material), _) => slide(material, moment.seconds * 0.12),
            (&Animated::Bubble { start, rise }, Some((mut sprite, mut transform))) => {
                let life = (moment.seconds / 4.0 + start.x * 0.37).rem_euclid(1.0);
                *transform = Depth::Water.place(start + DVec2::new((life * 12.0).sin() * 3.0, -rise * life), 1.0);
                sprite.color.set_alpha((life * std::f64::consts::PI).sin() as f32);
            }
            _ => {}
        }
    }
}
