//! Where a player can go, from map to map and with the flags that outlast a map, and whom they meet there.
//!
//! A map is only opened and searched once a question leads through it, so a story that uses three of the game's 5,000
//! maps pays for about three.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::reach::{AreaSet, Proof, Puzzle, Reach, SearchProgress};
use crate::data::adventure::{Adventure, Npc, is_same_map};
use crate::data::catalog::{Gait, MobKind};
use crate::data::map::flags::{Bits, Scope};
use crate::data::map::{Condition, MobSpawn};
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, Slot};
use crate::play::level::{Level, MapCache, MapSource};
use crate::play::progression::way_to;
use crate::plumbing::names;
use crate::plumbing::platform::finish;

/// Past this many spots, a world has too many ways for its flags to be.
const MAX_SPOTS: usize = 20_000;
/// It looks for flags no farther than through this many of the game's maps.
const MAX_GAME_MAPS: usize = 20;

/// A place to go on from: where the hero comes into a map, or a floor with no way back from it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    /// The portal of this name, or else the spawn.
    Arrival(Option<String>),
    Floor(Slot),
}

/// The keys of the flags of the world and the story that are on.
type Lasting = BTreeSet<String>;

/// What can be reached from one spot without leaving its map. Each thing has the spot that the hero is then at.
#[derive(Default)]
pub(super) struct View {
    pub spot: Spot,
    pub map: String,
    pub npcs: Vec<(String, Spot)>,
    pub mobs: Vec<(Prey, Spot)>,
    pub exits: Vec<Spot>,
    /// None for a map that was not searched.
    pub searched: Option<Rc<Searched>>,
}

pub(super) struct Searched {
    pub level: Level,
    pub reach: Reach,
}

#[derive(PartialEq)]
pub(super) struct Prey {
    pub name: String,
    pub gives_exp: bool,
    pub gives_coins: bool,
}

#[derive(Clone)]
struct MapEntry {
    source: MapSource,
    origin: Origin,
    /// The one that stands on an `Origin::Floor`.
    body: Option<Body>,
    flags: Lasting,
    view: Option<Rc<View>>,
}

pub(super) struct Atlas<'a> {
    first_map: &'a Level,
    adventure: &'a Adventure,
    tuning: &'a Tuning,
    maps: &'a MapCache,
    /// The maps that the adventure names.
    named: HashSet<&'a String>,
    /// The lasting flags that anything depends on. No others tell two spots apart.
    read: Lasting,
    entries: RefCell<Vec<MapEntry>>,
    spots: RefCell<HashMap<(String, Origin, Lasting), Spot>>,
    puzzles: RefCell<HashMap<String, Arc<Puzzle>>>,
    /// By the map, the way in, and those of the map's own flags that are on.
    searches: RefCell<HashMap<(String, Origin, Bits), Rc<Searched>>>,
    /// The maps whose search was cut short. Only what it found counts.
    pub unsure: RefCell<BTreeSet<String>>,
}

impl<'a> Atlas<'a> {
    pub fn new(first_map: &'a Level, adventure: &'a Adventure, tuning: &'a Tuning, maps: &'a MapCache) -> Self {
        let of_quests = adventure.quests.iter().filter_map(|quest| quest.map.as_ref());
        let named = adventure.npcs.iter().map(|npc| &npc.map).chain(of_quests).collect();
        let mut of_game = 0;
        let mut read = Vec::from_iter(adventure.npcs.iter().flat_map(|npc| npc.condition().names()).cloned());
        read.extend_from_slice(adventure.flags_read());
        way_to(first_map, maps, |level| {
            read.extend(level.wiring.named(level.wiring.read()).cloned());
            // The game's own maps have no flags, and there are thousands.
            of_game += usize::from(level.source.game().is_some());
            of_game > MAX_GAME_MAPS
        });
        let read = read.iter().filter(|name| Scope::of(name).0 != Scope::Map).map(|name| names::key(name)).collect();
        let (entries, spots, puzzles, searches, unsure) = Default::default();
        Self { first_map, adventure, tuning, maps, named, read, entries, spots, puzzles, searches, unsure }
    }

    pub fn has_lasting_flags(&self) -> bool {
        !self.read.is_empty()
    }

    pub fn start(&self) -> Spot {
        self.spot(&self.first_map.source, Origin::Arrival(None), None, Lasting::new())
    }

    /// The same place, with a flag turned on or off.
    pub fn with_flag(&self, spot: Spot, name: &str, is_on: bool) -> Spot {
        let MapEntry { source, origin, body, mut flags, .. } = self.entries.borrow()[spot.0].clone();
        if is_on {
            flags.insert(names::key(name))
        } else {
            flags.remove(&names::key(name))
        };
        self.spot(&source, origin, body, flags)
    }

    /// By the flags that outlast a map. Any others are taken to be as they must.
    pub fn allows(&self, spot: Spot, Condition { when, unless }: Condition) -> bool {
        let is_on = |name: &String| {
            (Scope::of(name).0 != Scope::Map).then(|| self.entries.borrow()[spot.0].flags.contains(&names::key(name)))
        };
        when.iter().all(|name| is_on(name) != Some(false)) && unless.iter().all(|name| is_on(name) != Some(true))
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

    /// All that have been looked at so far.
    pub fn views(&self) -> Vec<Rc<View>> {
        self.entries.borrow().iter().filter_map(|entry| entry.view.clone()).collect()
    }

    /// Where the hero stands after going from `start` to this NPC.
    pub fn meet(&self, start: Spot, npc: &str) -> Option<Spot> {
        self.find(start, |view| view.npcs.iter().find(|(name, _)| name == npc).map(|(_, spot)| *spot))
    }

    fn spot(&self, source: &MapSource, origin: Origin, body: Option<Body>, mut flags: Lasting) -> Spot {
        flags.retain(|flag| self.read.contains(flag));
        *self.spots.borrow_mut().entry((source.label(), origin.clone(), flags.clone())).or_insert_with(|| {
            let mut entries = self.entries.borrow_mut();
            entries.push(MapEntry { source: source.clone(), origin, body, flags, view: None });
            Spot(entries.len() - 1)
        })
    }

    fn view(&self, spot: Spot) -> Rc<View> {
        let entry = match &self.entries.borrow()[spot.0] {
            MapEntry { view: Some(view), .. } => return view.clone(),
            entry if spot.0 > MAX_SPOTS => {
                self.unsure.borrow_mut().insert(entry.source.name());
                return Rc::default();
            }
            entry => entry.clone(),
        };
        let is_first = entry.source == self.first_map.source;
        let level = if is_first { Ok(self.first_map.clone()) } else { self.maps.load(entry.source.clone()) };
        let view = level.map(|level| self.look_around(&level, &entry, spot));
        self.entries.borrow_mut()[spot.0].view.insert(view.unwrap_or_default().into()).clone()
    }

    fn search(&self, level: &Level, entry: &MapEntry) -> Rc<Searched> {
        let new_puzzle = || Puzzle::new(level, &self.tuning.rules, self.maps.game.as_ref());
        let puzzle = self.puzzles.borrow_mut().entry(level.source.label()).or_insert_with(new_puzzle).clone();
        let on = puzzle.wiring.flags_where(|name| entry.flags.contains(&names::key(name)));
        let search = || {
            let (tuning, progress) = (self.tuning.into(), SearchProgress::default());
            let portal = if let Origin::Arrival(name) = &entry.origin { name.as_deref() } else { None };
            let mut start = puzzle.arrive(portal, on, &tuning);
            start.body = entry.body.unwrap_or(start.body);
            let reach = finish(Reach::on_from(start, &puzzle, &tuning, &progress));
            self.unsure.borrow_mut().extend(reach.is_partial.then(|| level.source.name()));
            Rc::new(Searched { level: level.clone(), reach })
        };
        self.searches
            .borrow_mut()
            .entry((level.source.label(), entry.origin.clone(), on))
            .or_insert_with(search)
            .clone()
    }

    fn look_around(&self, level: &Level, entry: &MapEntry, here: Spot) -> View {
        let (geometry, movement) = (&level.geometry, &self.tuning.movement);
        let mut view = View { spot: here, map: level.source.name(), ..View::default() };
        let is_named = self.named.iter().any(|name| is_same_map(name, &view.map));
        // A map of the game's that the story only passes through is taken to work.
        view.searched = (level.source.game().is_none() || is_named).then(|| self.search(level, entry));
        let reach = view.searched.as_deref().map(|it| &it.reach);
        let proof = reach.and_then(|reach| reach.proofs.first());
        let spot_on = |floor: Slot| match reach {
            Some(reach) if proof.is_none() && reach.is_one_way(floor) => {
                let body = reach.standing_places().find(|body| body.floor() == Some(floor));
                Some(self.spot(&level.source, Origin::Floor(floor), body.copied(), entry.flags.clone()))
            }
            Some(reach) => reach.reaches(floor).then_some(here),
            None => Some(here),
        };
        let holds = |condition: Condition, on: Bits| {
            let wiring = proof.map(|proof| &proof.puzzle().wiring);
            condition.holds(|name| match wiring.map_or(0, |wiring| wiring.bit(name)) {
                0 => entry.flags.contains(&names::key(name)),
                bit => on & bit != 0,
            })
        };
        // Whether a player can stand where `is_near` while `condition` holds.
        let is_met = |proof: &Proof, condition: Condition, is_near: &dyn Fn(&Body) -> bool| {
            let wiring = &proof.puzzle().wiring;
            let boards = proof
                .flags_in(&proof.areas_where(is_near), wiring.bits(condition.when) | wiring.bits(condition.unless));
            boards.into_iter().any(|on| holds(condition, on))
        };
        for npc in self.adventure.npcs.iter().filter(|npc| is_named && npc.is_in(&view.map)) {
            let is_heard = |body: &Body| self.talks_to(npc, body, level);
            let spot = match (proof, reach) {
                (Some(proof), _) => is_met(proof, npc.condition(), &is_heard).then_some(here),
                (None, Some(reach)) if holds(npc.condition(), 0) => {
                    reach.standing_places().find(|body| is_heard(body)).and_then(|body| spot_on(body.floor()?))
                }
                _ => None,
            };
            view.npcs.extend(spot.map(|spot| (npc.name.clone(), spot)));
        }
        for MobSpawn { kind, at, when, unless, .. } in &level.map.mobs {
            let (name, kind) = (self.tuning.rules.catalog.mob_name(kind), self.kind(kind));
            let floor = geometry.at_rest().floor_near(at.vector(), movement.spawn_snap, f64::MAX);
            let is_near = |body: &Body| {
                kind.gait == Gait::Flies || (body.floor() == floor && (body.position().x - at.0).abs() < 30.0)
            };
            let spot = match proof {
                Some(proof) => is_met(proof, Condition { when: *when, unless: *unless }, &is_near).then_some(here),
                None if kind.gait == Gait::Flies => Some(here),
                None => floor.and_then(spot_on),
            };
            let summoned = kind.phases.iter().flat_map(|phase| phase.summons.names());
            for name in [name].into_iter().chain(summoned.map(|it| self.tuning.rules.catalog.mob_name(it))) {
                let prey =
                    Prey { gives_exp: self.kind(&name).exp() > 0, gives_coins: self.kind(&name).coins > 0, name };
                view.mobs.extend(spot.map(|spot| (prey, spot)).filter(|found| !view.mobs.contains(found)));
            }
        }
        let mut exits = Vec::new();
        for exit in geometry
            .scenery
            .portals
            .iter()
            .filter(|it| it.is_exit() && reach.is_none_or(|reach| reach.reaches_exit(it.id)))
        {
            let Some(source) = exit.to_map.as_ref().and_then(|name| self.maps.neighbour(level, name).ok()) else {
                continue;
            };
            let origin = Origin::Arrival(exit.to_portal.clone().filter(|name| !name.is_empty()));
            let carried = proof
                .map_or(vec![entry.flags.clone()], |proof| carried_to(&proof.portal(exit.id), proof, &entry.flags));
            exits.extend(carried.into_iter().map(|flags| self.spot(&source, origin.clone(), None, flags)));
        }
        // A quest may wait for a flag that is turned on in its own map.
        let back = proof
            .filter(|_| !self.adventure.flags_read().is_empty())
            .map(|it| carried_to(&it.home(), it, &entry.flags));
        exits.extend(
            back.into_iter().flatten().map(|flags| self.spot(&level.source, entry.origin.clone(), entry.body, flags)),
        );
        // An item that can be had here may open something.
        let sold = view.npcs.iter().filter_map(|(name, _)| self.adventure.npc(name)).flat_map(|npc| &npc.sells);
        let dropped = self
            .adventure
            .drops
            .iter()
            .filter(|it| it.chance > 0.0 && view.mobs.iter().any(|(prey, _)| it.is_from(&prey.name)));
        let in_crates =
            level.map.switches.iter().enumerate().filter(|(place, _)| proof.is_some_and(|it| it.can_break(*place)));
        let items = sold.chain(dropped.map(|it| &it.item)).chain(in_crates.flat_map(|(_, it)| it.drops.names()));
        let with_item = |item: &String| self.with_flag(here, &format!("item:{item}"), true);
        exits.extend(items.filter(|_| self.has_lasting_flags()).map(with_item).filter(|spot| *spot != here));
        View { exits, ..view }
    }

    /// Whether Up goes to `npc` from there, and not to another, a door or a ladder.
    fn talks_to(&self, npc: &Npc, body: &Body, level: &Level) -> bool {
        let gap = |npc: &Npc| (npc.at.0 - body.position().x).abs();
        let is_nearer = |other: &Npc| {
            other.can_hear(body)
                && gap(other) < gap(npc)
                && other.condition() == Condition::default()
                && other.is_in(&level.source.name())
        };
        npc.can_hear(body)
            && !self.adventure.npcs.iter().any(is_nearer)
            && body.is_nearest_for_up(npc.at.0, &level.geometry, &self.tuning.movement)
    }

    fn kind(&self, name: &str) -> MobKind {
        let rules = &self.tuning.rules;
        let in_game = || Some(self.maps.game.as_ref()?.mob(name.parse().ok()?).ok()?.kind.clone());
        rules
            .catalog
            .listed_kind(name)
            .cloned()
            .or_else(in_game)
            .unwrap_or_else(|| rules.catalog.mob_kind(name).clone())
    }
}

/// Each way that the lasting flags can be as a player comes to any of `areas`.
fn carried_to(areas: &AreaSet, proof: &Proof, before: &Lasting) -> Vec<Lasting> {
    let wiring = &proof.puzzle().wiring;
    let of_world = wiring.flags_where(|name| Scope::of(name).0 == Scope::World);
    let keys = |flags: Bits| Lasting::from_iter(wiring.named(flags & of_world).map(|name| names::key(name)));
    let others = before - &keys(of_world);
    proof.flags_in(areas, of_world).into_iter().map(|on| &others | &keys(on)).collect()
}
