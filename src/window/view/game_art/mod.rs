//! Draws a map with the game's own art, where the data has pixels and the player has not asked for ours.
//!
//! Only what the editor has added to such a map is then drawn by `scene`. `sprites` draws the rest of the map,
//! `hero` the character, and `fights` and `digits` what happens there.

mod digits;
pub(super) mod fights;
mod hero;
mod sprites;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Art, Depth, Sprites, ViewSystems};
use crate::data::art::LookName;
use crate::data::game_files::{GameFiles, GameMap, Missing, TOP_LAYER, Wardrobe};
use crate::data::map::Map;
use crate::mechanics::damage::Skills;
use crate::mechanics::physics::{Body, Geometry, Scenery, Stance};
use crate::play::level::{Lead, Level, OpenGame};
use crate::play::progression::Progress;
use crate::play::sim::Edit;
use crate::play::sim::timeline::Timeline;
use crate::window::controls::{Action, Settings, Shortcut};
use crate::window::session::{Notices, Playback, Request};
pub(super) use fights::BASIC_EFFECTS;
pub(super) use hero::{Doings, Doll};
pub(super) use sprites::{draw_life, draw_pictures};

/// The order of things inside one of the game's layers. Its pictures are below all of these.
pub(super) const NPCS: f32 = 0.8;
pub(super) const MOBS: f32 = 0.85;
pub(super) const PLAYER: f32 = 0.97;

#[derive(Resource, Default)]
pub(crate) struct GameArt {
    is_switched_off: bool,
    /// None while it is switched off.
    game: Option<GameFiles>,
    /// The map, while it is drawn with its own art.
    map: Option<Arc<GameMap>>,
    /// The layer of each foothold that the art shows.
    layers: HashMap<u32, i32>,
    /// The slots of the ladders that are ropes.
    ropes: HashSet<u32>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameArt>()
        .add_systems(Update, (follow_map, name_missing, wear_saved_outfit).in_set(ViewSystems::Clock));
}

fn ends(from: DVec2, to: DVec2) -> [u64; 4] {
    [from.x, from.y, to.x, to.y].map(f64::to_bits)
}

fn follow_map(
    mut art: ResMut<GameArt>,
    (open, level): (Res<OpenGame>, Res<Level>),
    mut shortcuts: MessageReader<Shortcut>,
    mut notices: ResMut<Notices>,
) {
    let is_switched = shortcuts.read().filter(|Shortcut(action)| *action == Action::GameArt).count() % 2 == 1;
    if !(is_switched || open.is_changed() || level.is_changed()) {
        return;
    }
    let is_switched_off = art.is_switched_off != is_switched;
    let painted = open.map.clone().filter(|map| map.is_painted);
    if is_switched {
        notices.toast(match &painted {
            None => "The game's own art is not there for this map",
            Some(_) if is_switched_off => "Samara's art",
            Some(_) => "The game's own art",
        });
    }
    let map = painted.filter(|_| !is_switched_off);
    let layers = map.as_ref().map(|map| layers(&map.original, &level)).unwrap_or_default();
    let ropes = (0..).zip(&level.geometry.scenery.ladders).filter(|(_, it)| it.rope).map(|(slot, _)| slot).collect();
    *art = GameArt { is_switched_off, game: open.game.clone().filter(|_| !is_switched_off), map, layers, ropes };
}

fn layers(original: &Map, level: &Level) -> HashMap<u32, i32> {
    let Map { decor, pictures, tilemaps, signs, .. } = &*level.map;
    // These are drawn over all the game's layers, and would hide whoever stood in one.
    if !(decor.is_empty() && pictures.is_empty() && tilemaps.is_empty() && signs.is_empty()) {
        return HashMap::new();
    }
    let drawn: HashMap<_, _> =
        original.footholds.iter().map(|it| (ends(it.from.vector(), it.to.vector()), it.layer)).collect();
    let layer_of = |from, to| drawn.get(&ends(from, to)).map(|&layer| layer.min(TOP_LAYER as u32) as i32);
    level.footholds().iter().filter_map(|it| Some((it.id, layer_of(it.from, it.to)?))).collect()
}

fn name_missing(open: Res<OpenGame>, mut notices: ResMut<Notices>, mut missing: Local<Missing>) {
    if let Some(news) = missing.news(open.map.as_deref()) {
        notices.warn(news);
    }
}

/// Outside an adventure, a class comes back in what it last wore.
fn wear_saved_outfit(
    mut commands: Commands,
    (art, settings, timeline, playback): (Res<GameArt>, Res<Settings>, Res<Timeline>, Res<Playback>),
    (hero, mut tried): (Single<(&Progress, &Skills), With<Lead>>, Local<Option<String>>),
) {
    let (progress, skills) = *hero;
    let is_watched = timeline.is_replaying() || playback.last_tick.is_some() || playback.paused;
    let is_bare = progress.level == 0 && progress.outfit.is_empty();
    let Some(game) = art.shown().filter(|_| is_bare && !is_watched) else { return };
    if let Some(outfit) = settings.outfits.get(skills.class())
        && tried.replace(skills.class().to_owned()).as_deref() != Some(skills.class())
        && Wardrobe::of(game).and_then(|wardrobe| wardrobe.dress(outfit).map(drop)).is_ok()
    {
        commands.queue(Request::Party(Edit::Wear(outfit.clone()), None));
    }
}

impl GameArt {
    /// The data, while the map is drawn with it.
    pub(super) fn shown(&self) -> Option<&GameFiles> {
        self.game.as_ref().filter(|_| self.is_shown())
    }

    pub(super) fn map(&self) -> Option<&GameMap> {
        self.map.as_deref()
    }

    /// One of its animations. None while that loads, if the data lacks it, and if Samara's art is shown.
    pub(super) fn look(&self, art: &mut Art, path: &str) -> Option<Arc<Sprites>> {
        art.look(LookName::perhaps_in_game(self.shown()?, path))
    }

    #[cfg(feature = "sound")]
    pub(super) fn has_sounds(&self) -> bool {
        self.shown().is_some_and(|game| game.has_image("Sound/Game.img"))
    }

    pub fn is_shown(&self) -> bool {
        self.map.is_some()
    }

    /// The look of a mob or an NPC, if it has the game's.
    pub(super) fn character(&self, art: Option<&String>) -> Option<LookName> {
        Some(LookName::character_in_game(self.game.as_ref()?, art?))
    }

    /// A body is in the layer of its last foothold. None if it is over all of them.
    pub(super) fn depth_of(&self, body: &Body, within: f32) -> Option<f32> {
        let layer = self.layers.get(&body.last_foothold()).filter(|_| body.stance() != Stance::Ladder)?;
        Some(Depth::of_game_layer(*layer, within))
    }

    /// Whether the game's art shows a portal here, or means it to be unseen.
    pub(super) fn has_portal_at(&self, at: DVec2) -> bool {
        self.map.as_ref().is_some_and(|map| map.original.portals.iter().any(|portal| portal.at.vector() == at))
    }

    /// What `geometry` has that the art does not show. It keeps all its portals.
    pub(super) fn additions(&self, geometry: &Geometry) -> Option<Geometry> {
        let original = &self.map.as_ref()?.original;
        let footholds: HashSet<_> =
            original.footholds.iter().map(|it| ends(it.from.vector(), it.to.vector())).collect();
        let mut scenery = Scenery::clone(&geometry.scenery);
        scenery.footholds.retain(|it| !footholds.contains(&ends(it.from, it.to)));
        scenery.ladders.retain(|ladder| original.ladders.iter().all(|it| it.to_ladder() != *ladder));
        let is_old = |min: DVec2| original.water.iter().any(|pool| pool.from.vector().min(pool.to.vector()) == min);
        scenery.environment.water.retain(|&(min, _)| !is_old(min));
        scenery.environment.underwater &= !original.underwater;
        Some(Geometry::new(scenery))
    }
}
