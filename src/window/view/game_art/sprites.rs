//! The sprites of the game's pictures, portals and NPCs, and of what stands in for NPCs and traps with no pixels.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{GameArt, NPCS};
use crate::data::art::{Animation, LookName};
use crate::data::game_files::{Npc, PortalArt, Trap};
use crate::data::map::Picture;
use crate::mechanics::physics::Body;
use crate::play::combat::Traps;
use crate::play::level::{Lead, Level, MapPart, OpenGame};
use crate::window::view::art::{Art, ArtRevision, Sprites};
use crate::window::view::pictures::{Placed, in_sight, wraps};
use crate::window::view::{Depth, DrawTime, MapView, redraw};

/// A hidden portal shows while the player is this near.
const PORTAL_REACH: DVec2 = DVec2::new(80.0, 100.0);
const VILLAGER_HEIGHT: f32 = 66.0;
/// A trap's box is filled with burrs from this wide to this wide, or with wider ones if there would be too many.
const BURR: (f64, f64) = (20.0, 44.0);
const MAX_BURRS: f64 = 60.0;
/// A trap that is harmless now grows plain over this long before it hurts.
const WARNING_SECONDS: f64 = 0.6;
const MAX_SPRITES: usize = 2000;

pub(super) type PlacedSprite = (Sprite, Anchor, Transform);

#[derive(Component, Default)]
pub(in crate::window::view) struct GamePicture;

#[derive(Component, Default)]
pub(in crate::window::view) struct GameLife;

pub(in crate::window::view) fn draw_pictures(
    (mut commands, old): (Commands, Query<Entity, With<GamePicture>>),
    (mut art, revision, game_art): (ResMut<Art>, Res<ArtRevision>, Res<GameArt>),
    (map_view, draw_time): (Res<MapView>, Res<DrawTime>),
    mut placed: Local<Vec<Placed>>,
) {
    if game_art.is_changed() || revision.is_changed() {
        let pictures = game_art.map.iter().flat_map(|map| map.pictures.iter().rev());
        let load = |picture: &Picture| {
            let name = LookName::in_game(game_art.game.as_ref()?, &picture.art).wrapping(wraps(picture));
            Some(Placed { sprites: art.look(name)?, picture: MapPart { index: 0, part: picture.clone() } })
        };
        *placed = pictures.filter_map(load).collect();
    }
    let depth = |picture: &MapPart<Picture>, _, order: f32| Depth::of_game_layer(picture.layer, order * (NPCS - 0.01));
    redraw(&mut commands, &old, in_sight(&placed, &map_view, draw_time.map_ms / 1000.0, depth));
}

pub(in crate::window::view) fn draw_life(
    (mut commands, old): (Commands, Query<Entity, With<GameLife>>),
    (mut art, revision, game_art, open): (ResMut<Art>, Res<ArtRevision>, Res<GameArt>, Res<OpenGame>),
    (map_view, draw_time, traps): (Res<MapView>, Res<DrawTime>, Res<Traps>),
    (level, player): (Res<Level>, Single<&Body, With<Lead>>),
    mut hidden_portals: Local<HashMap<usize, (bool, f64)>>,
) {
    let (seconds, mut sprites) = (draw_time.map_ms / 1000.0, Vec::new());
    // What is not in sight yet must be ready when it comes.
    let is_wanted = |at: DVec2| revision.is_changed() || map_view.sees(at, 500.0);
    for npc in open.map.iter().flat_map(|map| &map.npcs).filter(|npc| is_wanted(npc.at)).take(MAX_SPRITES) {
        sprites.extend(draw_npc(npc, seconds, &game_art, &map_view, &mut art));
    }
    if game_art.is_changed() {
        hidden_portals.clear();
    }
    let portals =
        game_art.game.iter().zip(&game_art.map).flat_map(|(game, map)| map.portals.iter().map(move |it| (game, it)));
    for (index, (game, PortalArt { at, art: path, is_hidden })) in portals.enumerate().take(MAX_SPRITES) {
        if !is_wanted(at.vector()) || level.map.portals.iter().all(|portal| portal.at != *at) {
            continue;
        }
        let Some(look) = art.look(LookName::character_in_game(game, path)) else { continue };
        let is_near = (player.position() - at.vector()).abs().cmple(PORTAL_REACH).all();
        let (was_near, since) = hidden_portals.entry(index).or_insert((false, f64::MIN));
        if std::mem::replace(was_near, is_near) != is_near {
            *since = seconds;
        }
        let passing = look.own_animation(if is_near { "open" } else { "close" });
        let (animation, seconds) = match passing.filter(|it| (0.0..it.seconds()).contains(&(seconds - *since))) {
            Some(passing) => (passing, seconds - *since),
            None if is_near || !is_hidden => (look.at_rest(), seconds),
            None => continue,
        };
        let mut place = Depth::Props.place(map_view.snap(at.vector()), 5.0);
        // The hero is in one of the game's own layers, and must not be hidden by the portal that they stand in.
        place.translation.z =
            game_art.depth_of(&player, super::MOBS).filter(|_| is_near).unwrap_or(place.translation.z);
        sprites.push(playing(&look, animation, seconds, false, place));
    }
    let unpainted = traps.of.iter().flat_map(|map| &map.traps).filter(|trap| !(trap.is_painted && game_art.is_shown()));
    for trap in unpainted {
        if let Some(burr) = art.look(LookName::stand_in("trap")).filter(|_| sprites.len() < MAX_SPRITES) {
            sprites.extend(burrs(trap, &burr, seconds, &map_view));
        }
    }
    redraw(&mut commands, &old, sprites);
}

pub(super) fn playing(
    look: &Sprites,
    animation: &Animation,
    seconds: f64,
    flip: bool,
    place: Transform,
) -> PlacedSprite {
    let (sprite, anchor) =
        look.tinted(animation.looped(seconds), flip, Color::WHITE.with_alpha(animation.opacity(seconds)));
    (sprite, anchor, place)
}

fn draw_npc(npc: &Npc, seconds: f64, game_art: &GameArt, map_view: &MapView, art: &mut Art) -> Option<PlacedSprite> {
    let mut place = Depth::Props.place(map_view.snap(npc.at), 8.0);
    if game_art.is_shown() && !game_art.layers.is_empty() {
        place.translation.z = Depth::of_game_layer(npc.layer, NPCS + (npc.id % 100) as f32 / 4000.0);
    }
    if let Some(look) = game_art.character(npc.art.as_ref()).and_then(|name| art.look(name)) {
        return Some(playing(&look, look.at_rest(), seconds, npc.faces_right, place));
    }
    let look: Arc<Sprites> = art.look(LookName::stand_in("villager")).filter(|_| npc.is_seen)?;
    let villager = &look.animations[npc.id as usize % look.animations.len()];
    place.scale = Vec2::splat(look.scale_for(VILLAGER_HEIGHT.into()) / look.scale).extend(1.0);
    Some(playing(&look, villager, seconds + f64::from(npc.id % 7) * 0.23, npc.faces_right == look.faces_left, place))
}

/// Fills the box that a trap hurts in. While it is harmless they are faint, and show where it will strike.
fn burrs(trap: &Trap, burr: &Sprites, seconds: f64, map_view: &MapView) -> Vec<PlacedSprite> {
    let (hitbox, wait) = trap.next_box(seconds);
    if !map_view.sees(hitbox.centre(), hitbox.size().max_element()) {
        return Vec::new();
    }
    let side =
        hitbox.size().min_element().clamp(BURR.0, BURR.1).max((hitbox.size().element_product() / MAX_BURRS).sqrt());
    let counts = (hitbox.size() / side).round().clamp(DVec2::ONE, DVec2::splat(MAX_BURRS));
    let cell = hitbox.size() / counts;
    let opacity = if wait == 0.0 { 1.0 } else { 0.55 - 0.35 * (wait / WARNING_SECONDS).min(1.0) };
    let scale = if wait == 0.0 { 1.2 } else { 0.7 };
    let cells = (0..counts.y as i32).flat_map(|row| (0..counts.x as i32).map(move |column| IVec2::new(column, row)));
    let draw = |place: IVec2| {
        let (sprite, _) = burr.tinted(burr.at_rest().looped(seconds), false, Color::WHITE.with_alpha(opacity as f32));
        let size = (cell.max(DVec2::splat(BURR.0)) * scale).as_vec2();
        let at = hitbox.min + cell * (place.as_dvec2() + 0.5);
        (Sprite { custom_size: Some(size), ..sprite }, Anchor::CENTER, Depth::Props.place(map_view.snap(at), 9.0))
    };
    cells.map(draw).collect()
}
