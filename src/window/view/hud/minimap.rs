//! The map's name, a small plan of it, and the timer of a climb.

use std::collections::HashSet;

use bevy::math::DVec2;
use bevy::prelude::{Query, Res, ResMut, Single, With};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};

use super::guide::Guide;
use super::style::{BLUE, CREAM, GOLD, GREEN, INK, RED, font, outlined, plate};
use crate::data::map::{Goal, game_id};
use crate::mechanics::physics::{Body, MapClock, PortalKind, SpatialIndex};
use crate::play::combat::{CombatConfig, Mob};
use crate::play::level::Flags;
use crate::play::level::{Lead, Level, MapPart, MapProgress, OpenGame};
use crate::window::view::{Art, GameArt, Screen};

const PLAN: DVec2 = DVec2::new(184.0, 86.0);
/// A map too large to fit at the smaller scale scrolls with the player.
const SCALES: (f64, f64) = (1.0 / 22.0, 1.0 / 8.0);
/// The room around the map in the plan, in points, which a dot on its highest floor needs.
const MARGIN: f64 = 10.0;
/// More lines than this would fill the plan.
const MAX_LINES: usize = 2000;

pub(super) fn show(
    screen: Res<Screen>,
    (level, geometry, progress): (Res<Level>, Res<SpatialIndex>, Res<MapProgress>),
    player: Single<&Body, With<Lead>>,
    mobs: Query<(&Mob, &Body)>,
    (goals, open, clock): (Query<&MapPart<Goal>>, Res<OpenGame>, Res<MapClock>),
    (config, guide, flags): (Res<CombatConfig>, Res<Guide>, Res<Flags>),
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    let (painter, player) = (&screen.painter(), player.position());
    let known = open.game.as_ref().zip(level.map.id_in_game()).and_then(|(game, id)| game.map_name(id));
    let name = known.filter(|_| game_id(&level.map.name).is_some()).map_or_else(|| level.name(), |it| it.name.clone());
    let street = known.map(|known| &known.detail).filter(|street| !street.is_empty());
    let title_height = if street.is_some() { 40.0 } else { 26.0 };
    let size = vec2(PLAN.x as f32 + 12.0, PLAN.y as f32 + title_height + 6.0);
    let frame = Rect::from_min_size(painter.clip_rect().min + vec2(8.0, 8.0), size);
    plate(painter, frame);
    let title = |text: String, y: f32, size: f32, color: Color32| {
        // A long name is written smaller.
        let width = painter.layout_no_wrap(text.clone(), font(size), color).size().x;
        let size = (size * (PLAN.x as f32 - 6.0) / width).floor().clamp(10.0, size);
        painter.with_clip_rect(frame.shrink(5.0)).text(
            frame.min + vec2(10.0, y),
            Align2::LEFT_CENTER,
            text,
            font(size),
            color,
        );
    };
    title(name, title_height - 12.0, 15.0, CREAM);
    street.into_iter().for_each(|street| title(street.clone(), 12.0, 11.0, GOLD));
    if !goals.is_empty() {
        let seconds = progress.elapsed_ms / 1000.0;
        let color = if progress.reached_goal { GOLD } else { Color32::WHITE };
        let text = format!(
            "{}{}:{:04.1}",
            if progress.reached_goal { "Summit!  " } else { "" },
            (seconds / 60.0) as u32,
            (seconds % 60.0 * 10.0).floor() / 10.0
        );
        outlined(painter, frame.left_bottom() + vec2(6.0, 4.0), Align2::LEFT_TOP, text, 26.0, color);
    }

    let plan = Rect::from_min_size(frame.min + vec2(6.0, title_height), vec2(PLAN.x as f32, PLAN.y as f32));
    painter.rect_filled(plan, 6.0, Color32::from_black_alpha(90));
    let painter = painter.with_clip_rect(plan);
    let of_game = game_art.map().and_then(|map| map.minimap.as_ref());
    let of_game = of_game.and_then(|own| Some((own, game_art.look(&mut art, &own.art)?)));
    let fitted = ((PLAN - 2.0 * MARGIN) / (geometry.max - geometry.min)).min_element().clamp(SCALES.0, SCALES.1);
    let (scale, lines) = of_game.as_ref().map_or((fitted, MAX_LINES), |(own, _)| (own.scale, 0));
    let (min, max) = (geometry.min - MARGIN / scale, geometry.max + MARGIN / scale);
    let half = PLAN / 2.0 / scale;
    let centre =
        DVec2::select((min + half).cmple(max - half), player.max(min + half).min(max - half), min.midpoint(max));
    let to_plan =
        |point: DVec2| -> Pos2 { plan.center() + <[f32; 2]>::from(((point - centre) * scale).as_vec2()).into() };
    if let Some((own, look)) = &of_game {
        let size = look.first_frame().rect.size().to_array().into();
        look.paint(
            &painter,
            look.first_frame(),
            Rect::from_min_size(to_plan(own.corner).round(), size),
            Color32::WHITE,
        );
    }
    let is_in_plan = |&(from, to): &(DVec2, DVec2)| plan.intersects(Rect::from_two_pos(to_plan(from), to_plan(to)));
    for (min, max) in geometry.environment().water.iter().copied().filter(is_in_plan).take(100) {
        painter.rect_filled(Rect::from_min_max(to_plan(min), to_plan(max)), 0.0, BLUE.gamma_multiply(0.4));
    }
    let now = geometry.at(clock.ms);
    let ladders =
        now.ladders_near(centre.x, half.x).map(|(_, it)| (DVec2::new(it.x, it.top), DVec2::new(it.x, it.bottom)));
    for (top, bottom) in ladders.filter(is_in_plan).take(lines) {
        painter.line_segment([to_plan(top), to_plan(bottom)], Stroke::new(1.0, Color32::from_rgb(200, 160, 110)));
    }
    let footholds = geometry.grid.within(centre - half, centre + half).into_iter().map(|slot| now.foothold(slot));
    for floor in footholds.filter(|foothold| foothold.is_floor()).take(lines) {
        painter.line_segment([to_plan(floor.from), to_plan(floor.to)], Stroke::new(1.5, GREEN));
    }
    let hazards = geometry.scenery.hazards.iter().filter(|hazard| hazard.is_on(clock.ms));
    for (min, max) in hazards.map(|hazard| hazard.corners_at(clock.ms)).filter(is_in_plan).take(100) {
        painter.rect_filled(Rect::from_min_max(to_plan(min), to_plan(max)), 0.0, RED.gamma_multiply(0.8));
    }
    let mut dotted = HashSet::new();
    let mut dot = |at: Pos2, radius: f32, color: Color32| {
        if plan.expand(radius).contains(at) && dotted.insert(((at.x / radius) as i32, (at.y / radius) as i32, color)) {
            painter.circle(at - vec2(0.0, radius), radius, color, Stroke::new(1.0, INK));
        }
    };
    for (_, body) in mobs.iter().filter(|(mob, _)| mob.is_alive()) {
        dot(to_plan(body.position()), 1.8, RED);
    }
    for npc in open.map.iter().flat_map(|map| &map.npcs).filter(|npc| npc.is_seen) {
        dot(to_plan(npc.at), 2.2, GREEN);
    }
    for npc in config
        .rules
        .adventure()
        .iter()
        .flat_map(|it| &it.npcs)
        .filter(|npc| npc.in_game.is_none() && npc.is_in(&guide.map) && flags.allows(npc.condition()))
    {
        dot(to_plan(npc.at.vector()), 2.6, GREEN);
    }
    for door in geometry.scenery.portals.iter().filter(|portal| portal.kind == PortalKind::Door) {
        dot(to_plan(door.position), 3.0, BLUE);
    }
    for cause in flags.wiring.causes.iter().filter(|it| !it.is_assumed() && it.test.holds(flags.board.on)) {
        dot(to_plan(cause.at), 2.0, Color32::from_rgb(255, 150, 60));
    }
    for goal in &goals {
        dot(to_plan(goal.0.vector()), 3.0, Color32::WHITE);
    }
    // A jump can go higher than the plan does.
    dot(plan.shrink2(vec2(5.0, 8.0)).clamp(to_plan(player)), 3.2, GOLD);
}
