//! Getting there: finds a way, and walks it for as long as all goes as foreseen.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use bevy::math::DVec2;

use super::switches::{Lack, detour};
use super::{Errand, Sight};
use crate::analysis::reach::{AreaSet, Proof, Reach, SearchProgress, find_way};
use crate::data::adventure::is_same_map;
use crate::data::map::MobSpawn;
use crate::data::map::flags::Scope;
use crate::mechanics::physics::{Body, Keys, SpatialIndex, Stance, TriggerEffect};
use crate::play::combat::Item;
use crate::play::combat::targets::Target;
use crate::play::level::Level;
use crate::play::progression::open_way_to;
use crate::plumbing::error::quoted;

/// Coins and arrows that are farther off than this are left.
const LOOT_REACH: DVec2 = DVec2::new(360.0, 70.0);
/// How long it waits after finding no way, since that is the dearest search.
const PATIENCE_MS: f64 = 3000.0;
/// Longer than a jump takes.
const HOP_MS: f64 = 1000.0;

#[derive(Default)]
pub(super) struct Travel {
    /// The name of the map that it is in, and what can be reached there.
    map: String,
    reach: Option<Reach>,
    geometry: Option<SpatialIndex>,
    /// For each aim, the portal to take in each map on the way. It outlasts a change of map, since finding it reads files.
    portals: HashMap<String, HashMap<String, Option<u32>>>,
    /// It has begun to hunt since it came to this map.
    pub has_hunted: bool,
    route: VecDeque<Keys>,
    /// What the last keys of the route should have made of the body.
    expected: Option<Body>,
    /// There was no way to any loot up to this serial number.
    lost_loot: u64,
    /// What is in its way, and the `world:` flag that it has gone to turn on because of that.
    pub lack: Option<String>,
    wanted: Option<String>,
    /// The flag that it is about to ask an NPC for.
    pub asks_for: Option<String>,
}

impl Travel {
    /// What is in the air may be.
    fn may_reach(&self, body: &Body) -> bool {
        body.floor().zip(self.reach.as_ref()).is_none_or(|(slot, reach)| reach.verdict(slot) != Some(false))
    }

    pub fn loot_worth_having(&self, sight: &Sight, is_in_a_hurry: bool) -> Vec<(u64, DVec2)> {
        let lying = sight.loot.iter().filter(|(loot, body)| {
            let is_near = (body.position() - sight.body().position()).abs().cmple(LOOT_REACH).all();
            let is_wanted = match loot.item() {
                Item::Named(name) => !is_in_a_hurry || sight.hero().is_some_and(|hero| hero.lacks_for_quest(&name)),
                _ => !is_in_a_hurry && is_near,
            };
            loot.serial > self.lost_loot && is_wanted && self.may_reach(body)
        });
        let resting_place = |body: &Body| {
            let now = body.sees(&sight.index);
            Some(now.foothold(body.floor().or_else(|| now.floor_below(body.position()))?).point_at(body.position().x))
        };
        lying.filter_map(|(loot, body)| Some((loot.serial, resting_place(body)?))).collect()
    }

    /// None when it is at the door or the person that it was going to.
    pub fn go(&mut self, sight: &Sight, errand: Errand, loot: &[(u64, DVec2)], follows_quests: bool) -> Option<Keys> {
        let body = sight.body();
        if !self.geometry.as_ref().is_some_and(|known| Arc::ptr_eq(known, &sight.index)) {
            // The same map anew has been edited, and its portals may have changed. So may those that flags shut.
            if self.map == sight.level.source.name() || !sight.level.wiring.is_empty() {
                self.portals.clear();
            }
            let search = || Reach::from_spawn(&sight.index, &(&*sight.tuning).into(), &SearchProgress::default());
            *self = Self {
                reach: sight.level.wiring.dependents.is_empty().then(search),
                geometry: Some(sight.index.clone()),
                has_hunted: self.has_hunted && self.map == sight.level.source.name(),
                wanted: self.wanted.take(),
                lack: self.lack.take(),
                map: sight.level.source.name(),
                portals: std::mem::take(&mut self.portals),
                ..Self::default()
            };
        }
        self.has_hunted |= matches!(errand, Errand::Hunt);
        if self.expected.take().as_ref() != Some(body) {
            self.route.clear();
        }
        if self.route.is_empty() {
            if body.stance() == Stance::Airborne || body.pending_impulse() != DVec2::ZERO || sight.flags.is_changing() {
                return Some(Keys::NONE);
            }
            let wait = || vec![Keys::NONE; sight.movement().ticks(PATIENCE_MS) as usize];
            self.route = if loot.is_empty() {
                self.way_for(errand, sight, follows_quests)
            } else {
                self.way_to_loot(loot, sight)
            }
            .unwrap_or_else(wait)
            .into();
        }
        let keys = self.route.pop_front()?;
        self.expected.insert(*body).step(keys, &sight.index, sight.movement());
        Some(keys)
    }

    /// Where Up would talk to someone, it jumps first, and takes the door or the ladder from the air.
    pub fn hop(&mut self, sight: &Sight) -> Keys {
        self.route = vec![Keys::UP; sight.movement().ticks(HOP_MS) as usize].into();
        self.expected.insert(*sight.body()).step(Keys::JUMP, &sight.index, sight.movement());
        Keys::JUMP
    }

    /// To the door that leads toward the nearest map that `is_wanted`. The way is remembered under the name `aim`.
    fn way_out(&mut self, aim: String, sight: &Sight, is_wanted: impl Fn(&Level) -> bool) -> Option<Vec<Keys>> {
        let (portals, here) = (self.portals.entry(aim).or_default(), sight.level.source.name());
        if !portals.contains_key(&here) {
            let found = open_way_to(&sight.level, sight.game.game.as_ref(), &sight.flags, is_wanted);
            portals.extend(found.into_iter().flat_map(|(_, way)| way).map(|(map, portal)| (map, Some(portal))));
        }
        let id = (*portals.entry(here).or_default())?;
        let door = sight.index.triggers.all[sight.index.triggers.index_of(id)?];
        let half = 0.8 * door.half_size(sight.movement());
        let is_there = |body: &Body| {
            let is_at_door = body.floor().is_some() && (body.position() - door.at).abs().cmple(half).all();
            is_at_door || sight.index.exit_entered(body).is_some_and(|portal| portal.id == id)
        };
        let is_open = door.effect != TriggerEffect::Nothing;
        self.or_detour(|| way(sight, &[door.at], is_there).filter(|_| is_open), sight, |proof| proof.portal(id))
    }

    /// In a map with flags, a way that is not there may be opened. While a timer runs, only the proof knows what is in time.
    fn or_detour(
        &mut self,
        plain: impl FnOnce() -> Option<Vec<Keys>>,
        sight: &Sight,
        aim: impl Fn(&Proof) -> AreaSet,
    ) -> Option<Vec<Keys>> {
        let plain = sight.flags.board.timers.is_empty().then(plain).flatten();
        if plain.is_some() || (sight.level.wiring.is_empty() && self.wanted.is_none()) {
            return plain;
        }
        match detour(sight, aim) {
            Ok((keys, asks_for)) => {
                self.asks_for = asks_for;
                self.lack = self.lack.take().filter(|_| self.wanted.is_some());
                Some(if keys.is_empty() { vec![Keys::NONE] } else { keys })
            }
            Err(lack) => {
                let Lack { text, flag } = lack?;
                self.lack = Some(format!("in {}, {text}", quoted(&sight.level.source.name())));
                self.wanted = flag.or(self.wanted.take());
                None
            }
        }
    }

    /// To what turns on a flag that another map needs.
    fn way_to_flag(&mut self, flag: &str, sight: &Sight) -> Option<Vec<Keys>> {
        let npcs = || sight.hero().into_iter().flat_map(|hero| &hero.adventure.npcs).filter(|npc| npc.can_set(flag));
        let sets_it = |level: &Level| {
            level.wiring.set_by(u128::MAX) & level.wiring.bit(flag) != 0
                || npcs().any(|npc| npc.is_in(&level.source.name()))
        };
        match sets_it(&sight.level) {
            true => self.or_detour(|| None, sight, |proof| proof.cause_areas(proof.puzzle().wiring.bit(flag))),
            false => self.way_out(flag.to_owned(), sight, sets_it),
        }
    }

    fn way_to_loot(&mut self, loot: &[(u64, DVec2)], sight: &Sight) -> Option<Vec<Keys>> {
        let places = Vec::from_iter(loot.iter().map(|(_, place)| *place));
        let reach = 0.6 * sight.rules().combat.pickup_reach;
        let way = way(sight, &places, |body| places.iter().any(|place| place.distance(body.position()) <= reach));
        if way.is_none() {
            self.lost_loot = loot.iter().map(|(serial, _)| *serial).max()?;
        }
        // Loot cannot be picked up until it has landed.
        Some(way.filter(|way| !way.is_empty()).unwrap_or(vec![Keys::NONE]))
    }

    /// Empty if it is there.
    fn way_for(&mut self, errand: Errand, sight: &Sight, follows_quests: bool) -> Option<Vec<Keys>> {
        let rules = sight.rules();
        self.wanted.take_if(|flag| sight.flags.is_on(flag));
        let quest = sight
            .hero()
            .filter(|_| follows_quests)
            .and_then(|it| Some((it.progress, it.progress.quest(it.adventure)?)));
        let awaited = quest
            .filter(|(progress, it)| !progress.has_taken(it))
            .and_then(|(progress, it)| progress.awaited(it).find(|it| Scope::of(it).0 == Scope::World));
        self.wanted = self.wanted.take().or(awaited.cloned());
        if let Some(flag) = self.wanted.clone() {
            return self.way_to_flag(&flag, sight);
        }
        match errand {
            Errand::Talk(npc) => self.or_detour(
                || way(sight, &[npc.at.vector()], |body| sight.npc_for_up(body) == Some(npc)),
                sight,
                |proof| match sight.flags.allows(npc.condition()) {
                    true => proof.areas_where(|body| npc.can_hear(body)),
                    false => proof.cause_areas(proof.puzzle().wiring.bits(npc.when) & !sight.flags.board.on),
                },
            ),
            Errand::Travel(map) => self.way_out(map.to_owned(), sight, |level| is_same_map(map, &level.source.name())),
            Errand::Seek => {
                let needs = Vec::from_iter(sight.hero()?.unmet_needs());
                self.way_out(format!("{needs:?}"), sight, |level| sight.is_hunting_ground(level))
            }
            Errand::Hunt => {
                let prey = sight.mobs.iter().filter(|(mob, body)| {
                    sight.is_prey(mob, follows_quests) && self.may_reach(body) && sight.wants(mob, follows_quests)
                });
                let prey = Vec::from_iter(prey.map(|(mob, body)| Target::of(mob, body, rules)));
                let places = Vec::from_iter(prey.iter().map(|mob| mob.hitbox.centre()));
                let attack = sight.main_attack();
                let is_goal = |body: &Body| body.floor().is_some() && sight.in_range(attack, body, &prey).is_some();
                // Mobs that wait for a flag may be the ones that it needs.
                let is_needed =
                    |mob: &&MobSpawn| sight.hero().is_none_or(|it| it.needs_mob(&rules.catalog.mob_name(&mob.kind)));
                let has_needed =
                    sight.mobs.iter().any(|(mob, _)| sight.hero().is_none_or(|it| it.needs_mob(mob.kind_name())));
                let absent = sight.level.map.mobs.iter().filter(is_needed).filter(|_| !has_needed);
                let flags =
                    absent.map(|mob| sight.level.wiring.bits(mob.when) & !sight.flags.board.on).find(|it| *it != 0);
                let is_near = |body: &Body| places.iter().any(|place| place.distance(body.position()) < 60.0);
                let way = match flags {
                    Some(flags) => self.or_detour(|| None, sight, |proof| proof.cause_areas(flags))?,
                    None if prey.is_empty() => Vec::new(),
                    None => {
                        self.or_detour(|| way(sight, &places, is_goal), sight, |proof| proof.areas_where(is_near))?
                    }
                };
                Some(if way.is_empty() { vec![Keys::NONE] } else { way })
            }
        }
    }
}

pub(super) fn way(sight: &Sight, toward: &[DVec2], is_goal: impl Fn(&Body) -> bool) -> Option<Vec<Keys>> {
    find_way(sight.body(), &sight.index, &sight.reach_tuning(), toward, is_goal)
}
