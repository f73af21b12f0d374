//! The working parts of a map: ladders, portals, springs, signs, conveyors and water.

use std::sync::Arc;

use bevy::math::{Affine2, DVec2};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::Sprites;
use super::scene::{LevelParts, Paint, Quad, SceneBuilder, band, rectangle};
use super::{Depth, DrawTime, noise};
use crate::data::map::ThemePart;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, Geometry, PortalKind, SpatialIndex, TriggerEffect};
use crate::play::level::Lead;

pub(super) const NAMES: [&str; 12] = [
    "portal",
    "spring",
    "flag",
    "sign",
    "ladder",
    "ladder_top",
    "rope",
    "rope_top",
    "rope_end",
    "conveyor",
    "water",
    "bubble",
];
/// Behind the swirl, which would vanish against a cloud.
const SWIRL_SHADOW: Color = Color::srgb(0.05, 0.2, 0.6);

const MAX_BUBBLES: u64 = 2000;

const WATER: Color = Color::srgb(0.1, 0.5, 0.95);

#[derive(Component)]
pub(super) enum Animated {
    Loop(Arc<Sprites>),
    /// `height` scales the picture. Its width follows the portal's reach.
    Swirl {
        art: Arc<Sprites>,
        trigger: usize,
        height: f32,
    },
    Spring {
        art: Arc<Sprites>,
        id: u32,
    },
    /// `force` is in percent of the walking speed, and `width` is the picture's.
    Belt {
        material: Handle<ColorMaterial>,
        force: f64,
        width: f64,
    },
    Waves(Handle<ColorMaterial>),
    Bubble {
        start: DVec2,
        rise: f64,
    },
}

pub(super) fn build(level: &LevelParts, builder: &mut SceneBuilder) {
    let geometry = level.geometry;
    if !level.hidden.contains(&ThemePart::Ladders) {
        ladders(geometry, level, builder);
    }
    // Exports put portals a little off their floor.
    let grounded = |at: DVec2| {
        geometry.at_rest().floor_near(at, 15.0, 40.0).map_or(at, |slot| geometry.foothold(slot).point_at(at.x))
    };
    for (index, (trigger, portal)) in geometry.triggers.all.iter().zip(&geometry.scenery.portals).enumerate() {
        let at = grounded(trigger.at);
        let Some(art) = level.props.get(if portal.kind == PortalKind::Spring { "spring" } else { "portal" }) else {
            continue;
        };
        let swirl = |height: f32| Animated::Swirl { art: art.clone(), trigger: index, height };
        let animated = match portal.kind {
            _ if level.game_art.has_portal_at(portal.position) || !portal.presence.is_there() => continue,
            PortalKind::Door => swirl(0.8),
            PortalKind::Spring => Animated::Spring { art: art.clone(), id: trigger.id },
            // The original game draws these as doorways, in art that an import lacks.
            PortalKind::Hidden if trigger.effect != TriggerEffect::Nothing => swirl(0.5),
            _ => continue,
        };
        if builder.has_room(at, art.room / 2.0) {
            let prop = builder.spawn((art.still(), Depth::Props.place(at.round(), 5.0), animated));
            if portal.kind != PortalKind::Spring && art.is_swirl {
                let behind = Transform::from_xyz(0.0, 0.0, -0.1).with_scale(Vec3::new(1.15, 1.05, 1.0));
                builder.commands.entity(prop).with_child((art.tinted(art.first_frame(), false, SWIRL_SHADOW), behind));
            }
        }
    }
    level.goals.iter().for_each(|goal| stand(level, "flag", goal.0.vector(), Depth::Props, 5.0, builder));
    level.signs.iter().for_each(|sign| stand(level, "sign", sign.at.vector(), Depth::Decor, 9.5, builder));
    belts(geometry, level, builder);
    if !level.hidden.contains(&ThemePart::Water) {
        water(level, builder);
    }
}

fn stand(level: &LevelParts, prop: &str, foot: DVec2, depth: Depth, within: f32, builder: &mut SceneBuilder) {
    if let Some(art) = level.props.get(prop) {
        builder.stand(art, foot, false, depth, within);
    }
}

pub(super) fn ladders(geometry: &Geometry, level: &LevelParts, builder: &mut SceneBuilder) {
    for (rope, name, top_name) in [(false, "ladder", "ladder_top"), (true, "rope", "rope_top")] {
        let Some(art) = level.props.get(name) else { continue };
        let (mut quads, width) = (Vec::new(), f64::from(art.picture_size().x));
        for ladder in
            geometry.scenery.ladders.iter().filter(|ladder| ladder.rope == rope && ladder.top != ladder.bottom)
        {
            let (top, bottom) = (ladder.top.min(ladder.bottom), ladder.top.max(ladder.bottom));
            let corner = DVec2::new(ladder.x - width / 2.0, top).round();
            let size = DVec2::new(width, bottom - top);
            quads.push(rectangle(corner, corner + size, DVec2::ZERO, size));
            stand(level, top_name, DVec2::new(ladder.x, top), Depth::Props, 1.0, builder);
            if rope {
                stand(level, "rope_end", DVec2::new(ladder.x, bottom), Depth::Props, 1.0, builder);
            }
        }
        if !quads.is_empty() {
            builder.paint(&quads, Paint::new(art, Depth::Props, 0.0));
        }
    }
}

/// A picture laid along a line, which runs through its origin.
fn strip(art: &Sprites, from: DVec2, to: DVec2) -> Quad {
    band(from, to, from.x, (art.first_frame().origin.y * art.scale).into(), art.picture_size().y.into())
}

pub(super) fn belts(geometry: &Geometry, level: &LevelParts, builder: &mut SceneBuilder) {
    let Some(art) = level.props.get("conveyor") else { return };
    let mut by_force: std::collections::BTreeMap<i64, Vec<Quad>> = default();
    for (_, floor) in geometry.floors().filter(|(_, floor)| floor.force != 0.0) {
        let quad = strip(art, floor.from, floor.to);
        by_force
            .entry((floor.force.abs().ceil() as i64).min(1000))
            .or_default()
            .push(quad.map(|(at, uv)| (at, uv * DVec2::new(floor.force.signum(), 1.0))));
    }
    for (force, quads) in by_force {
        let material = builder.paint(&quads, Paint::new(art, Depth::Platforms, 9.5));
        builder.spawn(Animated::Belt { material, force: force as f64, width: art.picture_size().x.into() });
    }
}

fn water(level: &LevelParts, builder: &mut SceneBuilder) {
    let environment = level.geometry.environment();
    let view = (level.bounds.min, level.bounds.max);
    if let Some(art) = level.props.get("water") {
        let surfaces: Vec<Quad> =
            environment.water.iter().map(|&(min, max)| strip(art, min, min.with_x(max.x))).collect();
        let material = builder.paint(&surfaces, Paint::new(art, Depth::Ground, 1.0));
        builder.spawn(Animated::Waves(material));
    }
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
        let Some(bubble) = level.props.get("bubble") else { continue };
        let bubbles = bubbles_left.min(((max - min).element_product() / 16_000.0).min(500.0) as u64);
        bubbles_left -= bubbles;
        for index in 0..bubbles {
            let start = min + (max - min) * DVec2::new(noise(index as f64, min.x, 1), noise(index as f64, min.x, 2));
            builder.spawn((
                bubble.still(),
                Depth::Water.place(start, 1.0),
                Animated::Bubble { start, rise: (start.y - min.y).min(160.0) },
            ));
        }
    }
}

pub(super) fn animate(
    mut props: Query<(&Animated, Option<(&mut Sprite, &mut Anchor, &mut Transform)>)>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    (draw_time, tuning, index): (Res<DrawTime>, Res<Tuning>, Res<SpatialIndex>),
    player: Single<&Body, With<Lead>>,
) {
    let mut slide = |material: &Handle<ColorMaterial>, widths: f64| {
        if let Some(mut material) = materials.get_mut(material) {
            material.uv_transform = Affine2::from_translation(Vec2::X * -(widths.fract() as f32));
        }
    };
    for prop in &mut props {
        match prop {
            (Animated::Loop(art), Some((mut sprite, mut anchor, _))) => {
                (*sprite, *anchor) = art.sprite(art.at_rest().looped(draw_time.seconds), sprite.flip_x)
            }
            (Animated::Swirl { art, trigger, height }, Some((mut sprite, mut anchor, mut transform))) => {
                (*sprite, *anchor) = art.sprite(art.at_rest().looped(draw_time.seconds), false);
                let reach =
                    index.triggers.all.get(*trigger).map_or(0.0, |trigger| trigger.half_size(&tuning.movement).x);
                if art.is_swirl {
                    transform.scale =
                        Vec3::new((2.0 * reach as f32 / art.room.x).clamp(0.1, 2.0 * height), *height, 1.0);
                }
            }
            (Animated::Spring { art, id }, Some((mut sprite, mut anchor, _))) => {
                let pose = match player.touched.since_fired(*id).ms(&tuning.movement) {
                    ..60.0 => "squash",
                    ..240.0 => "stretch",
                    _ => "stand",
                };
                (*sprite, *anchor) = art.sprite(art.animation(pose).looped(draw_time.seconds), false);
            }
            (Animated::Belt { material, force, width }, _) => {
                slide(material, draw_time.seconds * tuning.movement.walk_speed * force / 100.0 / width)
            }
            (Animated::Waves(material), _) => slide(material, draw_time.seconds * 0.12),
            (&Animated::Bubble { start, rise }, Some((mut sprite, _, mut transform))) => {
                let life = (draw_time.seconds / 4.0 + start.x * 0.37).rem_euclid(1.0);
                *transform = Depth::Water.place(start + DVec2::new((life * 12.0).sin() * 3.0, -rise * life), 1.0);
                sprite.color.set_alpha((life * std::f64::consts::PI).sin() as f32);
            }
            _ => {}
        }
    }
}
