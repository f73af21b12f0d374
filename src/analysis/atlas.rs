//! Where an adventure's hero can go, from map to map, and whom they meet there.
//!
//! A map is only opened and searched once a question leads through it, so a story that uses three of the game's 5,000
//! maps pays for about three.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::reach::{Reach, SearchProgress};
use crate::data::adventure::{Adventure, is_same_map};
use crate::data::catalog::{Gait, MobKind};
use crate::data::game_files::GameFiles;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, Slot};
use crate::play::level::{Level, MapSource};
use crate::play::progression::npc_for_up;
use crate::plumbing::platform::finish;

/// A place to go on from: where the hero comes into a map, or a floor with no way back from it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    /// The portal of this name, or else the spawn.
    Arrival(Option<String>),
    Floor(Slot),
}

/// What can be reached from one spot without leaving its map. Each thing has the spot that the hero is then at.
#[derive(Default)]
pub(super) struct View {
    pub spot: Spot,
    pub map: String,
    pub npcs: Vec<(String, Spot)>,
    pub mobs: Vec<(Prey, Spot)>,
    exits: Vec<Spot>,
}

#[derive(PartialEq)]
pub(super) struct Prey {
    pub name: String,
    pub gives_exp: bool,
    pub gives_coins: bool,
}

struct MapEntry {
    source: MapSource,
    origin: Origin,
    /// The one that stands on an `Origin::Floor`.
    body: Option<Body>,
    view: Option<Rc<View>>,
}

pub(super) struct Atlas<'a> {
    first_map: &'a Level,
    adventure: &'a Adventure,
    tuning: &'a Tuning,
    game: Option<&'a GameFiles>,
    /// The maps that the adventure names.
    named: HashSet<&'a String>,
    entries: RefCell<Vec<MapEntry>>,
    spots: RefCell<HashMap<(String, Origin), Spot>>,
    /// The maps whose search was cut short. Only what it found counts.
    pub unsure: RefCell<BTreeSet<String>>,
}

impl<'a> Atlas<'a> {
    pub fn new(
        first_map: &'a Level,
        adventure: &'a Adventure,
        tuning: &'a Tuning,
        game: Option<&'a GameFiles>,
    ) -> Self {
        let of_quests = adventure.quests.iter().filter_map(|quest| quest.map.as_ref());
        let named = adventure.npcs.iter().map(|npc| &npc.map).chain(of_quests).collect();
        let (entries, spots, unsure) = Default::default();
        Self { first_map, adventure, tuning, game, named, entries, spots, unsure }
    }

    pub fn start(&self) -> Spot {
        self.spot(&self.first_map.source, Origin::Arrival(None), None)
    }

    /// The first thing that `look` finds in the views that can be come to from `start`, nearest first.
    pub fn find<T>(&self, start: Spot, mut look: impl FnMut(&View) -> Option<T>) -> Option<T> {
        let (mut seen, mut frontier) = (HashSet::from([start]), VecDeque::from([start]));
        while let Some(spot) = frontier.pop_front() {
            let view = self.view(spot);
            if let Some(found) = look(&view) {
                return Some(found);
            }
            frontier.extend(view.exits.iter().filter(|&&exit| seen.insert(exit)));
        }
        None
    }

    /// Where the hero stands after going from `start` to this NPC.
    pub fn meet(&self, start: Spot, npc: &str) -> Option<Spot> {
        self.find(start, |view| view.npcs.iter().find(|(name, _)| name == npc).map(|(_, spot)| *spot))
    }

    fn spot(&self, source: &MapSource, origin: Origin, body: Option<Body>) -> Spot {
        *self.spots.borrow_mut().entry((source.label(), origin.clone())).or_insert_with(|| {
            let mut entries = self.entries.borrow_mut();
            entries.push(MapEntry { source: source.clone(), origin, body, view: None });
            Spot(entries.len() - 1)
        })
    }

    fn view(&self, spot: Spot) -> Rc<View> {
        let (source, origin, body) = match &self.entries.borrow()[spot.0] {
            MapEntry { view: Some(view), .. } => return view.clone(),
            MapEntry { source, origin, body, .. } => (source.clone(), origin.clone(), *body),
        };
        let level = if source == self.first_map.source { Ok(self.first_map.clone()) } else { source.load() };
        let view = level.map(|level| {
            let start = body.unwrap_or_else(|| self.arrive(&level, &origin));
            self.look_around(&level, start, spot)
        });
        self.entries.borrow_mut()[spot.0].view.insert(view.unwrap_or_default().into()).clone()
    }

    fn arrive(&self, level: &Level, origin: &Origin) -> Body {
        let (geometry, movement) = (&level.geometry, &self.tuning.movement);
        let mut body = Body::spawned(geometry, movement);
        if let Origin::Arrival(Some(name)) = origin
            && let Some(portal) = geometry.scenery.portals.iter().find(|portal| portal.name == *name)
        {
            body.arrive(portal.position, geometry, movement);
        }
        body
    }

    fn look_around(&self, level: &Level, start: Body, here: Spot) -> View {
        let (geometry, movement) = (&level.geometry_in(self.game), &self.tuning.movement);
        let mut view = View { spot: here, map: level.source.name(), ..View::default() };
        let is_named = self.named.iter().any(|name| is_same_map(name, &view.map));
        // A map of the game's that the story only passes through is taken to work.
        let is_searched = level.source.game().is_none() || is_named;
        let reach = is_searched
            .then(|| finish(Reach::search(start, geometry, &self.tuning.into(), &SearchProgress::default())));
        if reach.as_ref().is_some_and(|reach| reach.is_partial) {
            self.unsure.borrow_mut().insert(level.source.name());
        }
        let spot_on = |floor: Slot| match &reach {
            Some(reach) if reach.is_one_way(floor) => {
                let body = reach.standing_places().find(|body| body.floor() == Some(floor));
                Some(self.spot(&level.source, Origin::Floor(floor), body.copied()))
            }
            Some(reach) => reach.reaches(floor).then_some(here),
            None => Some(here),
        };
        for body in reach.iter().flat_map(Reach::standing_places).filter(|_| is_named) {
            if let Some(npc) = npc_for_up(body, level, movement, self.adventure)
                && view.npcs.iter().all(|(name, _)| *name != npc.name)
            {
                view.npcs.extend(body.floor().and_then(spot_on).map(|spot| (npc.name.clone(), spot)));
            }
        }
        for mob in &level.map.mobs {
            let (name, kind) = (self.tuning.rules.catalog.mob_name(&mob.kind), self.kind(&mob.kind));
            let floor = geometry.at_rest().floor_near(mob.at.vector(), movement.spawn_snap, f64::MAX);
            let spot = if kind.gait == Gait::Flies { Some(here) } else { floor.and_then(spot_on) };
            let prey = Prey { name, gives_exp: kind.exp() > 0, gives_coins: kind.coins > 0 };
            if let Some(found) = spot.map(|spot| (prey, spot)).filter(|found| !view.mobs.contains(found)) {
                view.mobs.push(found);
            }
        }
        let exits = geometry.scenery.portals.iter().filter(|portal| portal.is_exit());
        for exit in exits.filter(|exit| reach.as_ref().is_none_or(|reach| reach.reaches_exit(exit.id))) {
            let source = exit.to_map.as_ref().and_then(|name| level.source.neighbour(name, self.game).ok());
            let origin = Origin::Arrival(exit.to_portal.clone().filter(|name| !name.is_empty()));
            view.exits.extend(source.map(|source| self.spot(&source, origin, None)));
        }
        view
    }

    fn kind(&self, name: &str) -> MobKind {
        let rules = &self.tuning.rules;
        let in_game = || Some(self.game?.mob(name.parse().ok()?).ok()?.kind.clone());
        rules
            .catalog
            .listed_kind(name)
            .cloned()
            .or_else(in_game)
            .unwrap_or_else(|| rules.catalog.mob_kind(name).clone())
    }
}
