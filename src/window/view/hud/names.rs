//! The names that the game's own data or an adventure gives: of mobs, of NPCs, and of the maps that portals lead to.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, vec2};

use super::guide::Guide;
use super::style::{BLUE, CREAM, GOLD, font};
use crate::data::adventure::title_of;
use crate::mechanics::physics::{Body, PortalKind, SpatialIndex};
use crate::play::combat::{CombatConfig, Mob};
use crate::play::level::{Flags, Lead, OpenGame};
use crate::window::view::{DrawTime, MapView, Screen};

const MAX_TAGS: usize = 80;
/// A portal that cannot be seen only says where it leads from this near.
const PORTAL_REACH: DVec2 = DVec2::new(90.0, 110.0);
/// Zoomed out further than this, names would cover what they name.
const LEAST_ZOOM: f64 = 0.55;

/// Draws names on small plates, leaving out any that would lie on another.
struct Tags {
    painter: Painter,
    taken: Vec<Rect>,
}

impl Tags {
    fn add(&mut self, top: Pos2, text: String, size: f32, color: Color32) -> Option<Rect> {
        if self.taken.len() >= MAX_TAGS {
            return None;
        }
        let galley = self.painter.layout_no_wrap(text, font(size), color);
        let rect = Align2::CENTER_TOP.anchor_size(top.round(), galley.size() + vec2(8.0, 1.0));
        if self.taken.iter().any(|other| other.intersects(rect.shrink(1.0))) {
            return None;
        }
        self.painter.rect_filled(rect, 4.0, Color32::from_black_alpha(225));
        self.painter.galley(rect.min + vec2(4.0, 0.0), galley, color);
        self.taken.push(rect);
        Some(rect)
    }
}

pub(super) fn show(
    screen: Res<Screen>,
    (open, index, config, guide): (Res<OpenGame>, Res<SpatialIndex>, Res<CombatConfig>, Res<Guide>),
    (map_view, draw_time, flags): (Res<MapView>, Res<DrawTime>, Res<Flags>),
    (player, mobs): (Single<&Body, With<Lead>>, Query<(&Mob, &Body)>),
) {
    let adventure = config.rules.adventure();
    if (open.game.is_none() && adventure.is_none()) || map_view.zoom < LEAST_ZOOM {
        return;
    }
    let mut tags = Tags { painter: screen.painter(), taken: Vec::new() };
    let under = |feet: DVec2| map_view.to_screen(map_view.snap(feet)) + vec2(0.0, 4.0);

    for portal in index.scenery.portals.iter().filter(|portal| portal.is_exit() && map_view.sees(portal.position, 60.0))
    {
        let is_near = (portal.position - player.position()).abs().cmple(PORTAL_REACH).all();
        let Some(target) = portal.to_map.as_ref().filter(|_| is_near || portal.kind == PortalKind::Door) else {
            continue;
        };
        let of_game = || Some(&open.game.as_ref()?.map_name(target.parse().ok()?)?.name);
        let name = guide.titles.get(target).or_else(of_game).unwrap_or(target);
        let text = format!("To {name}");
        // Portals are often at the edge of the view.
        let half = tags.painter.layout_no_wrap(text.clone(), font(13.0), BLUE).size().x / 2.0 + 8.0;
        let room = tags.painter.clip_rect();
        let top = under(portal.position + DVec2::Y * 8.0);
        if room.x_range().expand(30.0).contains(top.x) {
            tags.add(Pos2::new(top.x.min(room.right() - half).max(room.left() + half), top.y), text, 13.0, BLUE);
        }
    }
    for npc in open.map.iter().flat_map(|map| &map.npcs).filter(|npc| map_view.sees(npc.at, 100.0)) {
        if let Some(known) = npc.name.as_ref().filter(|_| npc.is_seen)
            && let Some(tag) = tags.add(under(npc.at), known.name.clone(), 13.0, GOLD)
            && !known.detail.is_empty()
        {
            tags.add(tag.center_bottom() + vec2(0.0, 1.0), known.detail.clone(), 11.0, GOLD);
        }
    }
    for npc in adventure
        .iter()
        .flat_map(|it| &it.npcs)
        .filter(|npc| npc.in_game.is_none() && npc.is_in(&guide.map) && flags.allows(npc.condition()))
    {
        tags.add(under(npc.at.vector()), title_of(&npc.name, &npc.title), 13.0, GOLD);
    }
    let mut in_sight: Vec<_> =
        mobs.iter().filter(|(mob, body)| mob.is_alive() && map_view.sees(body.position(), 60.0)).collect();
    in_sight.sort_by_key(|(mob, _)| mob.id());
    for (mob, body) in in_sight.into_iter().take(MAX_TAGS) {
        let (kind, known) = (mob.kind(&config.rules), mob.of_game(&config.rules));
        // In a crowd of the game's own mobs, only those that are fought or pointed at need a name.
        let (hitbox, pointer) = (mob.hitbox(body, &config.rules), tags.painter.ctx().pointer_hover_pos());
        let on_screen = Rect::from_two_pos(map_view.to_screen(hitbox.min), map_view.to_screen(hitbox.max));
        if known.is_some() && !mob.is_roused() && !pointer.is_some_and(|pointer| on_screen.contains(pointer)) {
            continue;
        }
        let Some(name) = known.map(|it| it.name.clone()).or(adventure.map(|_| kind.title())) else { continue };
        let feet = body.interpolated(draw_time.fraction) + DVec2::Y * known.map_or(0.0, |it| it.hitbox.max.y.max(0.0));
        tags.add(under(feet), format!("Lv. {} {name}", kind.level), 11.0, CREAM);
    }
}
