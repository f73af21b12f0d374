//! Builds the map's sprites and meshes from its entities, whenever those change.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::art::{Art, ArtRevision, Sprites};
use super::camera::CameraBounds;
use super::overdraw::Overdraw;
use super::terrain::GroundArt;
use super::tiles::TileBlock;
use super::{ArtBounds, Depth, GameArt, decor, movers, props, terrain};
use crate::data::art::{LookName, Theme};
use crate::data::map::{ArtName, Decor, Goal, Map, MobSpawn, Sign, ThemePart};
use crate::mechanics::physics::index::Tracked;
use crate::mechanics::physics::{Geometry, SpatialIndex};
use crate::play::level::{Level, MapLook, MapPart};

/// Meshes are cut into squares of this size, so that those off screen are not drawn.
const CHUNK: f64 = 1500.0;
/// A vast map gets larger squares, since each mesh costs a little even when it is not drawn.
const MAX_CHUNKS: usize = 400;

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
    pub art: ResMut<'w, Art>,
    pub revision: Res<'w, ArtRevision>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
    drawn: Query<'w, 's, (Entity, &'static Drawn)>,
    building: Local<'s, Drawn>,
    /// What is spawned moves with this, if there is one.
    carrier: Local<'s, Option<Entity>>,
    overdraw: Local<'s, Overdraw>,
}

/// The level's entities, gathered for the functions that draw them.
pub(super) struct LevelParts<'a> {
    pub geometry: &'a Geometry,
    pub game_art: &'a GameArt,
    pub theme: Arc<Theme>,
    pub hidden: &'a [ThemePart],
    /// The art of each kind of decoration that is placed or scattered, and of each prop.
    pub decor_art: HashMap<ArtName, Arc<Sprites>>,
    pub props: HashMap<&'static str, Arc<Sprites>>,
    pub bounds: CameraBounds,
    pub signs: Vec<MapPart<Sign>>,
    pub decor: Vec<MapPart<Decor>>,
    pub goals: Vec<MapPart<Goal>>,
    pub has_mobs: bool,
}

pub(super) fn rebuild(
    (index, look, bounds, game_art): (Res<SpatialIndex>, Res<MapLook>, Res<CameraBounds>, Res<GameArt>),
    (mut signs, mut decor): (Tracked<MapPart<Sign>>, Tracked<MapPart<Decor>>),
    (mut goals, mut mobs): (Tracked<MapPart<Goal>>, Tracked<MapPart<MobSpawn>>),
    (mut builder, mut art_bounds, loaded): (SceneBuilder, ResMut<ArtBounds>, Res<Level>),
) {
    let parts =
        [signs.has_changed(), decor.has_changed(), goals.has_changed(), mobs.has_changed(), game_art.is_changed()];
    if !(index.is_changed() || look.is_changed() || builder.revision.is_changed() || parts.contains(&true)) {
        return;
    }
    let art = &mut *builder.art;
    let Some(theme) = art.theme(&look.theme) else { return };
    let (ground, decor) = (GroundArt::load(&theme, art), decor.to_vec());
    let mut kinds: HashMap<&ArtName, Option<Arc<Sprites>>> = HashMap::new();
    for kind in
        decor.iter().map(|decor| &decor.kind).chain([&theme.plants, &theme.wild, &theme.town].into_iter().flatten())
    {
        kinds.entry(kind).or_insert_with(|| art.look(theme.decor(kind)));
    }
    let decor_art = kinds.into_iter().filter_map(|(kind, sprites)| Some((kind.clone(), sprites?))).collect();
    let props = props::NAMES.into_iter().filter_map(|name| Some((name, art.look(theme.part(name)?)?))).collect();
    // Without its own art, a map that hides the theme's would be played blind.
    let hidden = if look.hide.is_empty() || has_its_art(&loaded, art) { &look.hide[..] } else { &[] };
    // What is there now stays until the new art has come, which brings this round again.
    if art.is_waiting() {
        return;
    }
    let still = movers::without_movers(&index);
    let still = still.as_ref().unwrap_or(&index);
    let additions = game_art.additions(still);
    let geometry = additions.as_ref().unwrap_or(still);
    let thinned = terrain::thinned(geometry);
    let level = LevelParts {
        geometry: thinned.as_ref().unwrap_or(geometry),
        game_art: &game_art,
        theme,
        hidden,
        decor_art,
        props,
        bounds: *bounds,
        signs: signs.to_vec(),
        decor,
        goals: goals.to_vec(),
        has_mobs: !mobs.to_vec().is_empty(),
    };
    builder.despawn(|drawn| drawn == Drawn::Terrain);
    builder.begin(Drawn::Terrain);
    let shapes = terrain::shapes(level.geometry, (bounds.min, bounds.max), additions.is_none());
    if !hidden.contains(&ThemePart::Ground) {
        terrain::build(&shapes, &ground, &mut builder);
    }
    decor::build(&level, &shapes, &mut builder);
    props::build(&level, &mut builder);
    movers::build(&index, &level, &ground, &mut builder);
    art_bounds.decor =
        Arc::new(level.decor_art.iter().map(|(kind, sprites)| (kind.clone(), decor::bounds(sprites))).collect());
}

/// Whether each tileset is there, or else at least one picture.
fn has_its_art(level: &Level, art: &mut Art) -> bool {
    let Map { tilemaps, pictures, .. } = &*level.map;
    let mut is_there =
        |name: &str, color_key| art.look(LookName::picture(name, level.source.folder(), color_key)).is_some();
    match tilemaps.is_empty() {
        false => tilemaps.iter().all(|it| is_there(&it.tileset, it.color_key)),
        true => pictures.is_empty() || pictures.iter().any(|it| is_there(&it.art, it.color_key)),
    }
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
    pub picture: &'a Sprites,
    pub tint: Color,
    pub z: f32,
}

impl<'a> Paint<'a> {
    pub fn new(picture: &'a Sprites, depth: Depth, within: f32) -> Self {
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
        match *self.carrier {
            Some(carrier) => self.commands.spawn((ChildOf(carrier), bundle)).id(),
            None => self.commands.spawn((*self.building, bundle)).id(),
        }
    }

    /// All that `build` spawns goes where `carrier` goes.
    pub fn carried_by(&mut self, carrier: impl Bundle, build: impl FnOnce(&mut Self)) {
        *self.carrier = Some(self.spawn((carrier, Transform::default(), Visibility::default())));
        build(self);
        *self.carrier = None;
    }

    /// Draws `quads`, and gives their material.
    pub fn paint(&mut self, quads: &[Quad], paint: Paint) -> Handle<ColorMaterial> {
        let (image, size) = (paint.picture.image(), paint.picture.picture_size());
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

    /// Puts a picture with its origin at `foot`. It plays, if it has more than one frame.
    pub fn stand(&mut self, picture: &Arc<Sprites>, foot: DVec2, flip_x: bool, depth: Depth, within: f32) {
        let (sprite, anchor) = picture.sprite(picture.first_frame(), flip_x);
        // Most of such a picture is empty, so it counts as smaller.
        if self.has_room(foot, sprite.custom_size.unwrap_or_default() / 2.0) {
            let entity = self.spawn((sprite, anchor, depth.place(foot.round(), within)));
            if picture.at_rest().frames.len() > 1 {
                self.commands.entity(entity).insert(props::Animated::Loop(picture.clone()));
            }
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
