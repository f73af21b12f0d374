//! Getting there: finds a way, and walks it for as long as all goes as foreseen.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use bevy::math::DVec2;

use super::{Errand, Sight};
use crate::analysis::reach::{Reach, ReachTuning, SearchProgress, find_way};
use crate::data::adventure::is_same_map;
use crate::mechanics::physics::{Body, Keys, Stance};
use crate::play::combat::Item;
use crate::play::combat::targets::Target;
use crate::play::level::Level;
use crate::play::progression::way_to;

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
    /// For each aim, the portal to take in each map on the way. It outlasts a change of map, since finding it reads files.
    portals: HashMap<String, HashMap<String, Option<u32>>>,
    /// It has begun to hunt since it came to this map.
    pub has_hunted: bool,
    route: VecDeque<Keys>,
    /// What the last keys of the route should have made of the body.
    expected: Option<Body>,
    /// There was no way to any loot up to this serial number.
    lost_loot: u64,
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
        if !self.reach.as_ref().is_some_and(|reach| Arc::ptr_eq(&reach.geometry, &sight.index)) {
            // The same map anew has been edited, and its portals may have changed.
            if self.map == sight.level.source.name() {
                self.portals.clear();
            }
            let reach = Reach::from_spawn(&sight.index, &(&*sight.tuning).into(), &SearchProgress::default());
            *self = Self {
                reach: Some(reach),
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
            if body.stance() == Stance::Airborne || body.pending_impulse() != DVec2::ZERO {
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
            let found = way_to(&sight.level, sight.game.game.as_ref(), is_wanted);
            portals.extend(found.into_iter().flat_map(|(_, way)| way).map(|(map, portal)| (map, Some(portal))));
        }
        let id = (*portals.entry(here).or_default())?;
        let door = sight.index.triggers.all[sight.index.triggers.index_of(id)?];
        let half = 0.8 * door.half_size(sight.movement());
        way(sight, &[door.at], |body| {
            let is_at_door = body.floor().is_some() && (body.position() - door.at).abs().cmple(half).all();
            is_at_door || sight.index.exit_entered(body).is_some_and(|portal| portal.id == id)
        })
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
        match errand {
            Errand::Talk(npc) => way(sight, &[npc.at.vector()], |body| sight.npc_for_up(body) == Some(npc)),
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
                let way = if prey.is_empty() { Vec::new() } else { way(sight, &places, is_goal)? };
                Some(if way.is_empty() { vec![Keys::NONE] } else { way })
            }
        }
    }
}

fn way(sight: &Sight, toward: &[DVec2], is_goal: impl Fn(&Body) -> bool) -> Option<Vec<Keys>> {
    // It plans with the speed and the jump that its buffs give, but with no teleport that it would have to pay for.
    let mut tuning = ReachTuning::from(&*sight.tuning);
    (tuning.movement.speed_stat, tuning.movement.jump_stat) = (sight.movement().speed_stat, sight.movement().jump_stat);
    find_way(sight.body(), &sight.index, &tuning, toward, is_goal)
}
