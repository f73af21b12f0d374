//! Builds all that is drawn of a map, whenever the map changes.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::art::{Pictures, Repeat};
use super::{Depth, camera, decor, props, terrain, tiles};
use crate::sim::Level;

/// Meshes are cut into squares of this size, so that those off screen are not drawn.
const CHUNK: f64 = 1500.0;

/// Goes when the map does.
#[derive(Component, Clone, Copy)]
pub(super) struct Scenery;

#[derive(SystemParam)]
pub(super) struct Builder<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub pictures: Pictures<'w>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

pub(super) fn rebuild(level: Res<Level>, old: Query<Entity, With<Scenery>>, mut builder: Builder) {
    if !level.is_changed() {
        return;
    }
    for entity in &old {
        builder.commands.entity(entity).despawn();
    }
    let shapes = terrain::shapes(&level.geometry, camera::bounds(&level));
    tiles::build(&level.map, &mut builder);
    terrain::build(&shapes, &level.map, &mut builder);
    decor::build(&level, &shapes, &mut builder);
    props::build(&level, &mut builder);
}

/// Four corners in order around, each with its place in the map and in the picture, in pixels.
pub(super) type Quad = [(DVec2, DVec2); 4];

/// An upright rectangle from `a` to `b`, showing the picture from `picture_a` to `picture_b`.
pub(super) fn rectangle(a: DVec2, b: DVec2, picture_a: DVec2, picture_b: DVec2) -> Quad {
    [BVec2::new(false, false), BVec2::new(true, false), BVec2::new(true, true), BVec2::new(false, true)]
        .map(|far| (DVec2::select(far, b, a), DVec2::select(far, picture_b, picture_a)))
}

/// A band of a picture `height` tall that follows a line from `a` to `b`. The line runs through the
/// picture at `line_y`, starting `along` it.
pub(super) fn band(a: DVec2, b: DVec2, along: f64, line_y: f64, height: f64) -> Quad {
    let corner = |point: DVec2, u: f64, v: f64| (point + DVec2::Y * (v - line_y), DVec2::new(u, v));
    let end = along + a.distance(b);
    [corner(a, along, 0.0), corner(b, end, 0.0), corner(b, end, height), corner(a, along, height)]
}

/// How a list of quads is drawn.
pub(super) struct Paint<'a> {
    pub picture: &'a str,
    pub repeat: Repeat,
    pub tint: Color,
    pub z: f32,
}

impl<'a> Paint<'a> {
    pub fn new(picture: &'a str, repeat: Repeat, depth: Depth, within: f32) -> Self {
        Self { picture, repeat, tint: Color::WHITE, z: depth.z(within) }
    }
}

impl Builder<'_, '_> {
    /// Draws `quads`, and gives their material.
    pub fn paint(&mut self, quads: &[Quad], paint: Paint) -> Handle<ColorMaterial> {
        let (image, size) = self.pictures.get(paint.picture, paint.repeat);
        let material = self.materials.add(ColorMaterial {
            color: paint.tint,
            alpha_mode: AlphaMode2d::Blend,
            texture: Some(image),
            ..default()
        });
        let mut chunks: std::collections::BTreeMap<[i32; 2], Vec<Quad>> = default();
        for quad in quads {
            chunks.entry((quad[0].0 / CHUNK).floor().as_ivec2().to_array()).or_default().push(*quad);
        }
        for chunk in chunks.values() {
            let corners = || chunk.iter().flatten();
            let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_POSITION,
                    corners().map(|(at, _)| [at.x as f32, -at.y as f32, 0.0]).collect::<Vec<_>>(),
                )
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_UV_0,
                    corners().map(|(_, uv)| uv.as_vec2() / size).collect::<Vec<_>>(),
                )
                .with_inserted_indices(Indices::U32(
                    (0..chunk.len() as u32)
                        .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner))
                        .collect(),
                ));
            self.commands.spawn((
                Scenery,
                Mesh2d(self.meshes.add(mesh)),
                MeshMaterial2d(material.clone()),
                Transform::from_xyz(0.0, 0.0, paint.z),
            ));
        }
        material
    }

    /// Puts a picture with the middle of its bottom edge at `foot`.
    pub fn stand(&mut self, picture: &str, foot: DVec2, flip_x: bool, depth: Depth, within: f32) {
        let sprite = Sprite { flip_x, ..self.pictures.sprite(picture) };
        self.commands.spawn((Scenery, sprite, bevy::sprite::Anchor::BOTTOM_CENTER, depth.place(foot.round(), within)));
    }
}
