//! Platforms and ladders that move. Each is built once, and only its place changes.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::scene::{LevelParts, SceneBuilder};
use super::terrain::{self, GroundArt};
use super::{Depth, DrawTime, MapView, props};
use crate::mechanics::physics::{Foothold, Geometry, Ladder, Motion, Presence, Scenery};

/// Each different motion has meshes of its own, so only this many are drawn.
const MAX_MOTIONS: usize = 2000;
const TRACK: Color = Color::srgba(0.23, 0.14, 0.09, 0.45);
const TRACK_LIGHT: Color = Color::srgba(1.0, 0.95, 0.8, 0.55);

#[derive(Component)]
pub(super) struct Moves(Motion);

/// Without what moves, and without gates and bridges, which are not ground. None if there are none of those.
pub(super) fn without_movers(geometry: &Geometry) -> Option<Geometry> {
    let is_ground = |it: &Foothold| it.motion.is_none() && it.presence == Presence::Always;
    let is_fixed = |it: &Ladder| it.motion.is_none() && it.presence.is_there();
    if geometry.footholds().iter().all(is_ground) && geometry.scenery.ladders.iter().all(is_fixed) {
        return None;
    }
    let mut scenery = geometry.scenery.clone();
    scenery.footholds.retain(is_ground);
    scenery.ladders.retain(is_fixed);
    Some(Geometry::new(scenery))
}

/// The theme draws them even where a map hides its ground, since the map's own pictures stand still.
pub(super) fn build(geometry: &Geometry, level: &LevelParts, ground: &GroundArt, builder: &mut SceneBuilder) {
    for hazard in geometry.scenery.hazards.iter().filter(|it| it.presence.is_there()).take(MAX_MOTIONS) {
        // One that sits on a moving platform needs no track of its own.
        let is_alone = |motion: &Motion| {
            geometry
                .grid
                .within(hazard.min, hazard.max)
                .iter()
                .all(|&slot| geometry.foothold(slot).motion != Some(*motion))
        };
        hazard
            .motion
            .into_iter()
            .filter(is_alone)
            .for_each(|motion| track(hazard.min.midpoint(hazard.max), motion.by, builder));
    }
    let mut groups: BTreeMap<[u64; 5], (Motion, Scenery)> = BTreeMap::new();
    let mut add = |motion: Option<Motion>, put: &dyn Fn(&mut Scenery)| {
        if let Some(motion) = motion {
            put(&mut groups.entry(motion.numbers().map(f64::to_bits)).or_insert_with(|| (motion, default())).1);
        }
    };
    for foothold in geometry.footholds().iter().filter(|it| it.presence.is_there()) {
        add(foothold.motion, &|scenery| scenery.footholds.push(Foothold { motion: None, ..*foothold }));
    }
    for ladder in geometry.scenery.ladders.iter().filter(|it| it.presence.is_there()) {
        add(ladder.motion, &|scenery| scenery.ladders.push(Ladder { motion: None, ..*ladder }));
    }
    for (motion, scenery) in groups.into_values().take(MAX_MOTIONS) {
        let group = Geometry::new(scenery);
        let shapes = terrain::shapes(&group, (DVec2::MIN, DVec2::MAX), false);
        let tops = shapes.iter().filter_map(|shape| shape.runs.first());
        let middles = tops.map(|run| run[0].top[0].midpoint(run[run.len() - 1].top[1]) + DVec2::Y * 12.0);
        let heads = group.scenery.ladders.iter().map(|ladder| DVec2::new(ladder.x, ladder.top));
        middles.chain(heads.filter(|_| shapes.is_empty())).for_each(|from| track(from, motion.by, builder));
        builder.carried_by(Moves(motion), |builder| {
            terrain::build(&shapes, ground, builder);
            props::ladders(&group, level, builder);
            props::belts(&group, level, builder);
        });
    }
}

/// A rail with a stop at each end, which tells the player where something will go.
fn track(from: DVec2, by: DVec2, builder: &mut SceneBuilder) {
    let (length, turn) = (by.length() as f32, Quat::from_rotation_z((-by.y).atan2(by.x) as f32));
    for (within, color, width) in [(9.7, TRACK, 5.0), (9.8, TRACK_LIGHT, 1.5)] {
        let pieces = [
            (0.5, Vec2::new(length, width)),
            (0.0, Vec2::new(width, width + 9.0)),
            (1.0, Vec2::new(width, width + 9.0)),
        ];
        for (share, size) in pieces {
            builder.spawn((
                Sprite::from_color(color, size),
                Depth::Decor.place(from + by * share, within).with_rotation(turn),
            ));
        }
    }
}

pub(super) fn follow_clock(
    mut movers: Query<(&Moves, &mut Transform)>,
    (draw_time, view): (Res<DrawTime>, Res<MapView>),
) {
    for (Moves(motion), mut transform) in &mut movers {
        let offset = view.snap(motion.offset(draw_time.map_ms));
        transform.translation = Vec3::new(offset.x as f32, -offset.y as f32, 0.0);
    }
}
