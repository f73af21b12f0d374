//! Shows what to do next in an adventure: the quest under the minimap, marks over people, and an arrow to follow.

use std::collections::HashMap;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, text::LayoutJob, vec2};

use super::style::{CREAM, GOLD, GREEN, INK, Icons, RED, font, kept_inside, outlined, plate};
use crate::data::adventure::{Adventure, is_same_map};
use crate::mechanics::physics::{Body, SpatialIndex};
use crate::play::combat::{CombatConfig, Mob};
use crate::play::level::Flags;
use crate::play::level::{EnteredMap, Level, OpenGame};
use crate::play::progression::{Adventurer, LeadPlayer, Objective, Page, Surroundings, portal_toward};
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::{Playback, Saving};
use crate::window::view::{DrawTime, MapView, Screen};

const WIDTH: f32 = 196.0;
/// Under the minimap.
const CORNER: egui::Vec2 = vec2(8.0, 146.0);
const FEW_ARROWS: u32 = 40;
pub(super) const MARK_HEIGHT: f64 = 94.0;

/// What is known of the maps around, since finding it out reads files.
#[derive(Resource, Default)]
pub(super) struct Guide {
    /// The name of the one that the player is in.
    pub map: String,
    /// The id of each of its portals that leads to another, with that one's name.
    exits: Vec<(u32, String)>,
    /// By their names.
    pub titles: HashMap<String, String>,
    /// The map that the objective is in, and the portal that leads toward it.
    way: Option<(String, Option<u32>)>,
}

pub(super) fn find_way(
    mut guide: ResMut<Guide>,
    (level, open, config): (Res<Level>, Res<OpenGame>, Res<CombatConfig>),
    (player, entered, flags): (LeadPlayer, Res<EnteredMap>, Res<Flags>),
) {
    let Some(hero) = player.adventurer(&config.rules) else { return guide.map.clear() };
    let exits =
        || Vec::from_iter(level.geometry.scenery.portals.iter().filter_map(|it| Some((it.id, it.to_map.clone()?))));
    // Not at every edit, since a drag makes one each frame.
    let leads_elsewhere = level.is_changed() && (exits() != guide.exits || guide.map != level.source.name());
    if entered.is_changed() || guide.map.is_empty() || leads_elsewhere {
        let exits = exits();
        let names = exits.iter().map(|(_, name)| name).take(16);
        // The game's own maps have their names in a table.
        let own = |name: &String| level.source.neighbour(name, None).ok().filter(|it| it.game().is_none());
        let titled = |name: &String| Some((name.clone(), own(name)?.load().ok()?.name()));
        *guide = Guide { map: level.source.name(), titles: names.filter_map(titled).collect(), exits, way: None };
    }
    let wanted = hero.objective(&guide.map).and_then(Objective::map);
    if wanted != guide.way.as_ref().map(|(map, _)| &**map) {
        let found = wanted.and_then(|name| portal_toward(name, &level, open.game.as_ref(), &flags));
        guide.titles.extend(wanted.zip(found.as_ref()).map(|(name, (level, _))| (name.to_owned(), level.name())));
        guide.way = wanted.map(|name| (name.to_owned(), found.and_then(|(_, portal)| portal)));
    }
}

pub(super) fn show_quest(
    screen: Res<Screen>,
    (guide, config, saving): (Res<Guide>, Res<CombatConfig>, Res<Saving>),
    (player, keys, playback): (LeadPlayer, BoundKeys, Res<Playback>),
) {
    let Some(hero @ Adventurer { progress, adventure, bag }) = player.adventurer(&config.rules) else { return };
    let mut lines: Vec<(String, f32, Color32)> = Vec::new();
    if let Some(quest) = progress.quest(adventure) {
        let is_taken = progress.has_taken(quest);
        lines.push((if is_taken { quest.title() } else { "A new quest".to_owned() }, 16.0, GOLD));
        for need in quest.needs.iter().filter(|_| is_taken) {
            let (text, is_met) = hero.describe_need(quest, need, &config.rules);
            lines.push((text, 14.0, if is_met { GREEN } else { CREAM }));
        }
        let objective = hero.objective(&guide.map);
        lines
            .extend(objective.and_then(|it| next_step(it, &guide, adventure)).map(|step| (step, 14.0, Color32::WHITE)));
        if is_taken && (quest.needs.is_empty() || !hero.can_report(quest)) && !quest.hint.is_empty() {
            lines.push((keys.fill_in(&quest.hint), 13.0, Color32::from_rgb(170, 215, 255)));
        }
    }
    let others = (progress.under_way(adventure).count() + progress.on_offer(adventure).count())
        .saturating_sub(usize::from(!lines.is_empty()));
    lines.extend(
        (others > 0).then(|| (format!("{others} more in your log: press {}", keys.name(Action::Quests)), 13.0, CREAM)),
    );
    if progress.stat_points(&adventure.growth) > 0
        || progress.open_skills(&config.rules, &adventure.growth).next().is_some()
    {
        lines.push((format!("Points to spend: press {}", keys.name(Action::Character)), 13.0, GOLD));
    }
    lines.extend((!saving.is_live() && playback.last_tick.is_none()).then(|| {
        ("A trial: the hero's progress is not kept. Real play starts from the title screen".to_owned(), 12.0, RED)
    }));
    let class = player.attacker(&config.rules).class;
    let is_low = !class.ammo.is_empty() && bag.arrows < FEW_ARROWS;
    lines.extend(is_low.then(|| (format!("Few {} left: buy more", class.ammo_name()), 13.0, RED)));
    let painter = screen.painter();
    let galleys = lines
        .into_iter()
        .map(|(text, size, color)| painter.layout_job(LayoutJob::simple(text, font(size), color, WIDTH - 20.0)));
    let galleys = Vec::from_iter(galleys);
    let height: f32 = galleys.iter().map(|galley| galley.size().y + 3.0).sum();
    let mut corner = screen.free.min + CORNER;
    if !galleys.is_empty() {
        plate(&painter, egui::Rect::from_min_size(corner, vec2(WIDTH, height + 12.0)));
    }
    for galley in galleys {
        painter.galley(corner + vec2(10.0, 7.0), galley.clone(), CREAM);
        corner.y += galley.size().y + 3.0;
    }
}

fn next_step(objective: Objective, guide: &Guide, adventure: &Adventure) -> Option<String> {
    let elsewhere = objective.map().filter(|map| !is_same_map(map, &guide.map));
    let place = elsewhere.map(|map| guide.titles.get(map).map_or(map, |title| title));
    let who = objective.npc().map(|npc| adventure.npc_title(&npc.name));
    let verb = if matches!(objective, Objective::Buy(_)) { "Buy from" } else { "Talk to" };
    match (who, place) {
        (Some(who), Some(place)) => Some(format!("{verb}: {who}, in {place}")),
        (Some(who), None) => Some(format!("{verb}: {who}")),
        (None, place) => place.map(|place| format!("Go to {place}")),
    }
}

fn bob(draw_time: &DrawTime) -> f64 {
    3.0 * (4.0 * draw_time.seconds).sin()
}

/// Where the mark of someone at `feet` goes.
fn over(feet: DVec2, map_view: &MapView, draw_time: &DrawTime) -> Pos2 {
    map_view.to_screen(feet - DVec2::Y * (MARK_HEIGHT + bob(draw_time)))
}

pub(super) fn show_marks(
    (screen, map_view, draw_time, icons): (Res<Screen>, Res<MapView>, Res<DrawTime>, Res<Icons>),
    (config, level, index, flags): (Res<CombatConfig>, Res<Level>, Res<SpatialIndex>, Res<Flags>),
    (keys, player): (BoundKeys, LeadPlayer),
) {
    let (Some(hero), Some(marks), None) = (player.adventurer(&config.rules), &icons.marks, &player.panel.page) else {
        return;
    };
    let (painter, body, adventure) = (screen.painter(), player.body, hero.adventure);
    let around = Surroundings { level: &level, geometry: &index, flags: &flags };
    for npc in around.npcs(adventure) {
        let mark = match Page::of(npc, hero) {
            Page::Thanks(_) => Some("done"),
            _ if hero.offers(npc).next().is_some() => Some("offer"),
            _ => (!npc.sells.is_empty()).then_some("shop"),
        };
        let room = egui::Rect::from_center_size(over(npc.at.vector(), &map_view, &draw_time), vec2(38.0, 38.0));
        mark.into_iter().for_each(|name| marks.paint(&painter, marks.animation(name).frame(0), room, Color32::WHITE));
        if around.npc_in_reach(body, adventure) == Some(npc) {
            let text = format!("{}: talk", keys.name(Action::Up));
            outlined(&painter, room.center_top(), Align2::CENTER_BOTTOM, text, 16.0, Color32::WHITE);
        }
    }
}

/// It is drawn after the quest, the minimap and the bar, so that none of them hides it.
pub(super) fn show_arrow(
    (screen, map_view, draw_time): (Res<Screen>, Res<MapView>, Res<DrawTime>),
    (guide, config, index): (Res<Guide>, Res<CombatConfig>, Res<SpatialIndex>),
    (player, mobs): (LeadPlayer, Query<(&Mob, &Body)>),
) {
    let (Some(hero), None, body) = (player.adventurer(&config.rules), &player.panel.page, player.body) else { return };
    let Some(objective) = hero.objective(&guide.map) else { return };
    let portal =
        guide.way.as_ref().and_then(|(_, id)| index.scenery.portals.iter().find(|portal| Some(portal.id) == *id));
    let npc = objective.npc().filter(|npc| npc.is_in(&guide.map));
    let prey = || {
        let needed = mobs.iter().filter(|(mob, _)| mob.is_alive() && hero.needs_mob(mob.kind_name()));
        needed
            .map(|(_, it)| it.position())
            .min_by(|a, b| a.distance(body.position()).total_cmp(&b.distance(body.position())))
    };
    let Some(goal) = portal.map(|it| it.position).or(npc.map(|npc| npc.at.vector())).or_else(prey) else { return };
    if !screen.free.shrink2(vec2(0.0, 10.0)).contains(map_view.to_screen(goal)) {
        let from = map_view.to_screen(body.interpolated(draw_time.fraction) - DVec2::Y * 34.0);
        let direction = (map_view.to_screen(goal - DVec2::Y * 34.0) - from).normalized();
        arrow(&screen.painter(), from + direction * (96.0 + 2.0 * bob(&draw_time) as f32), direction);
    } else if portal.is_some() || npc.is_some_and(|npc| !npc.can_hear(body)) {
        let at = over(goal - DVec2::Y * if portal.is_some() { 26.0 } else { 40.0 }, &map_view, &draw_time);
        arrow(&screen.painter(), at, egui::Vec2::DOWN);
    }
}

pub(super) fn arrow(painter: &Painter, centre: Pos2, direction: egui::Vec2) {
    let centre = kept_inside(egui::Rect::from_center_size(centre, vec2(36.0, 36.0)), painter.clip_rect()).center();
    let point = |along: f32, across: f32| centre + direction * along + direction.rot90() * across;
    let outline = vec![point(16.0, 0.0), point(-10.0, -14.0), point(-4.0, 0.0), point(-10.0, 14.0)];
    // Its halves are convex, though the whole is not.
    for (half, color) in [([0, 1, 2], GOLD), ([0, 2, 3], Color32::from_rgb(255, 176, 50))] {
        painter.add(Shape::convex_polygon(half.map(|corner| outline[corner]).into(), color, Stroke::NONE));
    }
    painter.add(Shape::closed_line(outline, Stroke::new(2.0, INK)));
}
