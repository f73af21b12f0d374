//! The sky and the parallax layers behind the map.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::{Pictures, TEXELS, themed};
use super::camera::CameraBounds;
use super::{Depth, DrawTime, GameView};
use crate::level::MapLook;
use crate::map::Theme;
use crate::physics::Environment;

/// The window height that the layers are painted for.
const PAINTED_HEIGHT: f64 = 720.0;
/// The camera has to climb this far for the layers to sink all the way.
const CLIMB: f64 = 900.0;

/// Its place in `LAYERS`.
#[derive(Component)]
pub(super) struct Backdrop(usize);

struct Layer {
    name: &'static str,
    /// How much of the camera's sideways movement it shows.
    parallax: f64,
    /// How far it sinks as the camera climbs. Without it, the layer hangs from the top.
    sink: Option<f64>,
}

const LAYERS: [Layer; 5] = [
    Layer { name: "sky", parallax: 0.0, sink: None },
    Layer { name: "clouds", parallax: 0.04, sink: None },
    Layer { name: "far", parallax: 0.08, sink: Some(60.0) },
    Layer { name: "mid", parallax: 0.18, sink: Some(120.0) },
    Layer { name: "near", parallax: 0.34, sink: Some(200.0) },
];

pub(super) fn spawn(mut commands: Commands) {
    for order in 0..LAYERS.len() {
        commands.spawn((
            Backdrop(order),
            Sprite::default(),
            Anchor::TOP_LEFT,
            Depth::Backdrop.place(DVec2::ZERO, order as f32),
        ));
    }
}

/// The first row of texels that is not empty, and the first from which the picture is opaque.
fn covered_rows(image: &Image) -> (f64, f64) {
    let texels = image.data.as_deref().unwrap_or_default();
    let rows = || texels.chunks(4 * image.width() as usize).map(|row| row.iter().skip(3).step_by(4));
    let empty = rows().take_while(|alphas| alphas.clone().all(|&alpha| alpha == 0)).count();
    let opaque = rows().rev().take_while(|alphas| alphas.clone().all(|&alpha| alpha >= 254)).count();
    (empty as f64, f64::from(image.height()) - opaque as f64)
}

pub(super) fn scroll(
    mut sprites: Query<(&Backdrop, &mut Sprite, &mut Transform)>,
    mut pictures: Pictures,
    (game_view, bounds, draw_time): (Res<GameView>, Res<CameraBounds>, Res<DrawTime>),
    (look, environment): (Res<MapLook>, Res<Environment>),
    mut covers: Local<[(f64, f64); LAYERS.len()]>,
) {
    let name = |layer: &Layer| themed(look.theme, layer.name);
    if look.is_changed() {
        *covers = LAYERS.each_ref().map(|layer| pictures.image(&name(layer)).map_or((0.0, f64::MAX), covered_rows));
    }
    let (corner, window) = game_view.window();
    let scale = window.y / PAINTED_HEIGHT;
    let climbed = ((bounds.max.y - game_view.focus.y - PAINTED_HEIGHT / 2.0) / CLIMB).clamp(0.0, 1.0);
    // From the front, each layer stops where a nearer one hides it. A software renderer's
    // frame rate depends on how many pixels are drawn.
    let mut sprites: Vec<_> = sprites.iter_mut().collect();
    sprites.sort_by_key(|(Backdrop(order), ..)| std::cmp::Reverse(*order));
    let mut hidden_from = PAINTED_HEIGHT;
    for (&Backdrop(order), mut sprite, mut transform) in sprites {
        let (layer, (first_row, opaque_row)) = (&LAYERS[order], covers[order]);
        let size = (pictures.size(&name(layer)) * TEXELS).as_dvec2();
        let top = layer.sink.map_or(0.0, |sink| PAINTED_HEIGHT - size.y + sink * climbed);
        let last_row = size.y.min(hidden_from - top).max(first_row);
        if layer.sink.is_some() {
            hidden_from = hidden_from.min(top + opaque_row + 2.0);
        }
        let wind = if layer.name == "clouds" && look.theme != Theme::Forest { draw_time.seconds * 4.0 } else { 0.0 };
        let left = (game_view.focus.x * layer.parallax + wind).rem_euclid(size.x);
        // The rectangle runs off the picture's edge, where its sampler repeats it.
        sprite.rect = Some(Rect::new(left as f32, first_row as f32, (left + window.x / scale) as f32, last_row as f32));
        sprite.custom_size = Some(DVec2::new(window.x, (last_row - first_row) * scale).as_vec2());
        sprite.image = pictures.handle(&name(layer));
        sprite.color = if environment.underwater { Color::srgb(0.35, 0.7, 0.95) } else { Color::WHITE };
        transform.translation.x = corner.x as f32;
        transform.translation.y = -(corner.y + (top + first_row) * scale) as f32;
    }
}
