//! A map's picture on its card: its theme's sky, its floors, and a dot for each portal and mob.

use bevy::math::DVec2;
use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Shape, pos2, vec2};

use crate::play::level::Level;
use crate::window::view::Art;
use crate::window::view::hud::style::{BLUE, CREAM, INK, RED};

/// A picture narrower than this is only a colour and the longest floors.
const DETAIL_FROM: f32 = 70.0;
const MAX_LINES: usize = 300;
const SKY: Color32 = Color32::from_rgb(96, 130, 168);

pub(super) fn paint_map(painter: &Painter, room: Rect, level: &Level, art: &mut Art) {
    let (painter, has_detail) = (painter.with_clip_rect(room), room.width() >= DETAIL_FROM);
    painter.rect_filled(
        room,
        0.0,
        level.map.background.map_or(SKY, |(red, green, blue)| Color32::from_rgb(red, green, blue)),
    );
    if let Some(theme) = (has_detail && level.map.background.is_none()).then(|| art.theme(&level.map.theme)).flatten() {
        for (layer, look) in
            theme.backdrop.iter().filter_map(|layer| Some((layer, art.look(theme.backdrop_picture(layer))?)))
        {
            let (frame, size) = (look.first_frame(), look.picture_size());
            let height = room.height() * layer.height.map_or(size.y, |height| height as f32) / 720.0;
            let size = vec2(size.x / size.y, 1.0) * height;
            let top = if layer.sink.is_some() { room.bottom() - height } else { room.top() };
            let copies = if size.x * 6.0 < room.width() { 0 } else { (room.width() / size.x).ceil() as u32 };
            (0..copies).for_each(|copy| {
                look.paint(
                    &painter,
                    frame,
                    Rect::from_min_size(pos2(room.left() + copy as f32 * size.x, top), size),
                    Color32::from_gray(190),
                )
            });
        }
    }
    let (min, max) = (level.geometry.min - DVec2::Y * 80.0, level.geometry.max);
    let scale = (f64::from(room.width() - 10.0) / (max.x - min.x).max(1.0))
        .min(f64::from(room.height() - 18.0) / (max.y - min.y));
    let place = |point: DVec2| -> Pos2 {
        let from_foot = (point - DVec2::new(min.x.midpoint(max.x), max.y)) * scale;
        room.center_bottom() + vec2(from_foot.x as f32, from_foot.y as f32 - 12.0)
    };
    let footholds = level.footholds();
    let lines = footholds
        .iter()
        .step_by(1 + footholds.len() / if has_detail { MAX_LINES } else { 12 })
        .map(|it| [place(it.from), place(it.to)]);
    let outlines = lines.clone().filter(|_| has_detail).map(|line| Shape::line_segment(line, (3.5, INK)));
    painter.extend(outlines.chain(lines.map(|line| Shape::line_segment(line, (1.5, CREAM)))));
    if has_detail {
        let ladders =
            level.map.ladders.iter().take(MAX_LINES).map(|it| [it.top, it.bottom].map(|y| place(DVec2::new(it.x, y))));
        painter.extend(ladders.map(|line| Shape::line_segment(line, (1.0, INK))));
        let dots = level.map.mobs.iter().map(|it| (it.at, RED)).chain(level.map.portals.iter().map(|it| (it.at, BLUE)));
        dots.take(MAX_LINES).for_each(|(at, color)| {
            _ = painter.circle(place(at.vector()) - vec2(0.0, 3.5), 2.8, color, egui::Stroke::new(1.0, INK))
        });
    }
}
