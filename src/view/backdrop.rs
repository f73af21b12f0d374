//! The sky and the parallax layers behind the map.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::{Pictures, Repeat, TEXELS, themed};
use super::{Depth, Moment, Stage, camera};
use crate::map::Theme;
use crate::sim::Level;

/// The window height that the layers are painted for.
const PAINTED_HEIGHT: f64 = 720.0;
/// The camera has to climb this far for the layers to sink all the way.
const CLIMB: f64 = 900.0;

#[derive(Component, Clone, Copy)]
pub(super) struct Layer {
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
    for (order, layer) in (0_u8..).zip(LAYERS) {
        commands.spawn((layer, Sprite::default(), Anchor::TOP_LEFT, Depth::Backdrop.place(DVec2::ZERO, order.into())));
    }
}

pub(super) fn scroll(
    mut layers: Query<(&Layer, &mut Sprite, &mut Transform)>,
    mut pictures: Pictures,
    (stage, level, moment): (Res<Stage>, Res<Level>, Res<Moment>),
    mut bottom: Local<f64>,
) {
    if level.is_changed() {
        *bottom = camera::bounds(&level).1.y;
    }
    let (corner, window) = stage.window();
    let scale = window.y / PAINTED_HEIGHT;
    let climbed = ((*bottom - stage.focus.y - PAINTED_HEIGHT / 2.0) / CLIMB).clamp(0.0, 1.0);
    for (layer, mut sprite, mut transform) in &mut layers {
        let (image, size) = pictures.get(&themed(level.map.theme, layer.name), Repeat::Across);
        let height = f64::from(size.y * TEXELS);
        let wind = if layer.name == "clouds" && level.map.theme != Theme::Forest { moment.seconds * 4.0 } else { 0.0 };
        let left = (stage.focus.x * layer.parallax + wind).rem_euclid(f64::from(size.x * TEXELS));
        // The rectangle runs off the picture's edge, where its sampler repeats it.
        sprite.rect = Some(Rect::new(left as f32, 0.0, (left + window.x / scale) as f32, height as f32));
        sprite.custom_size = Some(DVec2::new(window.x, height * scale).as_vec2());
        sprite.image = image;
        sprite.color = if level.map.underwater { Color::srgb(0.35, 0.7, 0.95) } else { Color::WHITE };
        let top = layer.sink.map_or(0.0, |sink| PAINTED_HEIGHT - height + sink * climbed);
        (transform.translation.x, transform.translation.y) = (corner.x as f32, -(corner.y + top * scale) as f32);
    }
}
