//! The theme's sky and parallax layers, behind the map.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use image::RgbaImage;

use super::art::{Art, ArtRevision, Sprites};
use super::camera::CameraBounds;
use super::{Depth, DrawTime, GameArt, MapView, redraw};
use crate::data::art::BackdropLayer;
use crate::mechanics::physics::Environment;
use crate::play::level::MapLook;

/// The window height that the layers are measured for.
const PAINTED_HEIGHT: f64 = 720.0;
/// The camera has to climb this far for the layers to sink all the way.
const CLIMB: f64 = 900.0;

#[derive(Component, Default)]
pub(super) struct Backdrop;

pub(super) struct LoadedLayer {
    layer: BackdropLayer,
    sprites: Arc<Sprites>,
    /// The first row of texels that is not empty, and the first from which the picture is opaque.
    covered_rows: (f64, f64),
}

fn covered_rows(picture: &RgbaImage) -> (f64, f64) {
    let empty = picture.rows().take_while(|row| row.clone().all(|texel| texel[3] == 0)).count();
    let opaque = picture.rows().rev().take_while(|row| row.clone().all(|texel| texel[3] >= 254)).count();
    (empty as f64, f64::from(picture.height()) - opaque as f64)
}

fn load(look: &MapLook, art: &mut Art) -> Option<Vec<LoadedLayer>> {
    let theme = art.theme(&look.theme)?;
    let layers = theme.backdrop.iter().filter(|_| look.background.is_none()).filter_map(|layer| {
        let sprites = art.look(theme.backdrop_picture(layer))?;
        Some(LoadedLayer { layer: layer.clone(), covered_rows: covered_rows(&sprites.pictures[0]), sprites })
    });
    Some(layers.collect()).filter(|_| !art.is_waiting())
}

pub(super) fn draw(
    (mut commands, old): (Commands, Query<Entity, With<Backdrop>>),
    (mut art, revision, mut clear): (ResMut<Art>, Res<ArtRevision>, ResMut<ClearColor>),
    (map_view, bounds, draw_time): (Res<MapView>, Res<CameraBounds>, Res<DrawTime>),
    (look, environment, game_art): (Res<MapLook>, Res<Environment>, Res<GameArt>),
    mut layers: Local<Vec<LoadedLayer>>,
) {
    if (look.is_changed() || revision.is_changed() || game_art.is_changed())
        && let Some(loaded) = if game_art.is_shown() { Some(Vec::new()) } else { load(&look, &mut art) }
    {
        *layers = loaded;
        let (red, green, blue) = look.background.unwrap_or_default();
        clear.0 = Color::srgb_u8(red, green, blue);
    }
    let (corner, window) = map_view.window();
    let scale = window.y / PAINTED_HEIGHT;
    let climbed = ((bounds.max.y - map_view.focus.y - PAINTED_HEIGHT / 2.0) / CLIMB).clamp(0.0, 1.0);
    let color = if environment.underwater { Color::srgb(0.35, 0.7, 0.95) } else { Color::WHITE };
    // From the front, each layer stops where a nearer one hides it. A software renderer's
    // frame rate depends on how many pixels are drawn.
    let mut hidden_from = PAINTED_HEIGHT;
    let sprites = layers.iter().enumerate().rev().map(
        |(order, LoadedLayer { layer, sprites, covered_rows: (first_row, opaque_row) })| {
            let size = UVec2::from(sprites.pictures[0].dimensions()).as_dvec2();
            let texel = layer.height.map_or(sprites.scale.into(), |height| height / size.y);
            let top = layer.sink.map_or(0.0, |sink| PAINTED_HEIGHT - size.y * texel + sink * climbed);
            let last_row = size.y.min((hidden_from - top) / texel).max(*first_row);
            if *opaque_row < size.y && top + size.y * texel >= hidden_from {
                hidden_from = hidden_from.min(top + opaque_row * texel + 2.0);
            }
            let left =
                ((map_view.focus.x * layer.parallax - draw_time.seconds * layer.drift) / texel).rem_euclid(size.x);
            // The rectangle runs off the picture's edge, where its sampler repeats it.
            let rect =
                Rect::new(left as f32, *first_row as f32, (left + window.x / scale / texel) as f32, last_row as f32);
            let custom_size = Some(DVec2::new(window.x, (last_row - first_row) * texel * scale).as_vec2());
            let place =
                Depth::Backdrop.place(corner + DVec2::Y * (top + first_row * texel) * scale, order as f32 / 2.0);
            (
                Sprite { image: sprites.image(), rect: Some(rect), custom_size, color, ..default() },
                Anchor::TOP_LEFT,
                place,
            )
        },
    );
    redraw(&mut commands, &old, sprites);
}
