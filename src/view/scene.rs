//! Builds the map's sprites and meshes from its entities, whenever those change.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::art::{Pictures, theme_folder};
use super::camera::CameraBounds;
use super::overdraw::Overdraw;
use super::tiles::TileBlock;
use super::{Depth, decor, props, terrain};
use crate::level::{Goal, MapLook, MapPart};
use crate::map::{Decor, MobSpawn, Sign, Theme};
use crate::physics::index::Tracked;
use crate::physics::{Geometry, SpatialIndex};

/// Meshes are cut into squares of this size, so that those off screen are not drawn.
const CHUNK: f64 = 1500.0;
/// A vast map gets larger squares, since each mesh costs a little even when it is not drawn.
const MAX_CHUNKS: usize = 400;

/// The map's pictures are on their way, so nothing of it can be drawn yet.
#[derive(Resource, Default)]
pub(crate) struct Loading(pub bool);

pub(super) fn load_pictures(mut loading: ResMut<Loading>, look: Res<MapLook>, mut pictures: Pictures) {
    if loading.0 || look.is_changed() {
        let folders = ["props", "characters", &theme_folder(look.theme)];
        loading.0 = folders.into_iter().map(|folder| pictures.load_folder(folder)).sum::<usize>() > 0;
    }
}

/// Marks what is drawn for the map, and says which rebuild it goes with.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) enum Drawn {
    #[default]
    Terrain,
    /// A block of a tile layer. These come and go with the camera.
    Tiles(TileBlock),
}

#[derive(SystemParam)]
pub(super) struct SceneBuilder<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub pictures: Pictures<'w>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
    drawn: Query<'w, 's, (Entity, &'static Drawn)>,
    building: Local<'s, Drawn>,
    overdraw: Local<'s, Overdraw>,
}

/// The level's entities, gathered for the functions that draw them.
pub(super) struct LevelParts<'a> {
    pub geometry: &'a Geometry,
    pub theme: Theme,
    pub bounds: CameraBounds,
    pub signs: Vec<MapPart<Sign>>,
    pub decor: Vec<MapPart<Decor>>,
    pub goals: Vec<Goal>,
    pub has_mobs: bool,
}

pub(super) fn rebuild(
    (index, look, bounds): (Res<SpatialIndex>, Res<MapLook>, Res<CameraBounds>),
    (mut signs, mut decor): (Tracked<MapPart<Sign>>, Tracked<MapPart<Decor>>),
    (mut goals, mut mobs): (Tracked<Goal>, Tracked<MapPart<MobSpawn>>),
    mut builder: SceneBuilder,
) {
    let parts = [signs.has_changed(), decor.has_changed(), goals.has_changed(), mobs.has_changed()];
    if !(index.is_changed() || look.is_changed() || parts.contains(&true)) {
        return;
    }
    let thinned = terrain::thinned(&index);
    let level = LevelParts {
        geometry: thinned.as_ref().unwrap_or(&index),
        theme: look.theme,
        bounds: *bounds,
        signs: signs.to_vec(),
        decor: decor.to_vec(),
        goals: goals.to_vec(),
        has_mobs: !mobs.to_vec().is_empty(),
    };
    builder.despawn(|drawn| drawn == Drawn::Terrain);
    builder.begin(Drawn::Terrain);
    let shapes = terrain::shapes(level.geometry, (bounds.min, bounds.max));
    terrain::build(&shapes, level.theme, &mut builder);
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

    pub tint: Color,
    pub z: f32,
}

impl<'a> Paint<'a> {
    pub fn new(picture: &'a str, depth: Depth, within: f32) -> Self {
        Self { picture, tint: Color::WHITE, z: depth.z(within) }
    }
}

impl SceneBuilder<'_, '_> {
    pub fn despawn(&mut self, is_gone: impl Fn(Drawn) -> bool) {
        for (entity, _) in self.drawn.iter().filter(|(_, drawn)| is_gone(**drawn)) {
            self.commands.entity(entity).despawn();
        }
    }

    /// What is spawned from here on is marked as `kind`.
    pub fn begin(&mut self, kind: Drawn) {
        *self.building = kind;
        *self.overdraw = Overdraw::default();
    }

    /// Whether a sprite of `size` is worth drawing at `place`.
    pub fn has_room(&mut self, place: DVec2, size: Vec2) -> bool {
        self.overdraw.admits(place, size.as_dvec2())
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.commands.spawn((*self.building, bundle)).id()
    }

    /// Draws `quads`, and gives their material.
    pub fn paint(&mut self, quads: &[Quad], paint: Paint) -> Handle<ColorMaterial> {
        let image = self.pictures.handle(paint.picture);
        let size = self.pictures.size(paint.picture);
        let material = self.materials.add(ColorMaterial {
            color: paint.tint,
            alpha_mode: AlphaMode2d::Blend,
            texture: Some(image),
            ..default()
        });
        for chunk in chunks(quads).values() {
            let corners = || chunk.iter().copied().flatten();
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
            let mesh = self.meshes.add(mesh);
            self.spawn((Mesh2d(mesh), MeshMaterial2d(material.clone()), Transform::from_xyz(0.0, 0.0, paint.z)));
        }
        material
    }

    /// Puts a picture with the middle of its bottom edge at `foot`.
    pub fn stand(&mut self, picture: &str, foot: DVec2, flip_x: bool, depth: Depth, within: f32) {
        let sprite = Sprite { flip_x, ..self.pictures.sprite(picture) };
        // Most of such a picture is empty, so it counts as smaller.
        if self.has_room(foot, sprite.custom_size.unwrap_or_default() / 2.0) {
            self.spawn((sprite, bevy::sprite::Anchor::BOTTOM_CENTER, depth.place(foot.round(), within)));
        }
    }
}

/// The quads that are worth drawing, by the square that they start in.
fn chunks(quads: &[Quad]) -> BTreeMap<[i32; 2], Vec<&Quad>> {
    let mut overdraw = Overdraw::default();
    let quads: Vec<&Quad> = quads.iter().filter(|quad| overdraw.admits_around(quad.map(|(at, _)| at))).collect();
    let mut size = CHUNK;
    loop {
        let mut chunks: BTreeMap<[i32; 2], Vec<&Quad>> = BTreeMap::new();
        for &quad in &quads {
            chunks.entry((quad[0].0 / size).floor().as_ivec2().to_array()).or_default().push(quad);
        }
        if chunks.len() <= MAX_CHUNKS {
            return chunks;
        }
        size *= 4.0;
    }
}
