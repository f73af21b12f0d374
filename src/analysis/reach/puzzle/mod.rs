//! Searches places and flags together, to prove that a map can be finished and to find where it cannot.
//!
//! `areas` cuts the map into stretches that can be walked from end to end. A state is the set of switches that are on.
//! A `survey` runs the plain search from some areas, and notes which switches could have changed what it found, so that
//! it holds for every state that agrees on those. That is why eight levers do not cost 256 searches. What happens
//! from a switch until all is calm again, timers and all, is played tick by tick in `dash`. `graph` joins these into
//! steps between areas in states, [`Proof`] reads its answers off that, `routes` turns them back into keys, and
//! `reasons` says what is in the way. Start reading at `graph`.

mod areas;
mod dash;
mod graph;
mod proof;
#[cfg(test)]
mod random_tests;
mod reasons;
mod routes;
mod survey;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;

pub(in crate::analysis::reach) use areas::AreaMap;
pub(crate) use areas::{Area, AreaSet};
pub(crate) use dash::Play;
pub(crate) use proof::{Proof, Trap};

use super::ReachTuning;
use crate::data::adventure::Npc;
use crate::data::game_files::GameFiles;
use crate::data::map::flags::{Bits, Board, CauseKind, Scope, Test, Wiring};
use crate::data::map::{Condition, Goal, Map, SwitchKind};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Hitbox, Shape};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Grid, ItemShape, Keys};
use crate::play::combat::targets;
use crate::play::level::Level;
use crate::plumbing::name_list::NameList;

/// A part can change a tick of a body whose feet are this near it.
const NEAR: DVec2 = DVec2::new(50.0, 70.0);
const MAX_GEOMETRIES: usize = 512;

/// A map, with all else that decides what can be reached in it but the movement.
pub(crate) struct Puzzle {
    /// With every part there, and the game's traps.
    pub geometry: Arc<Geometry>,
    pub map: Arc<Map>,
    /// The map's own, with bosses' phases and talks added and switches that change nothing left out.
    pub wiring: Wiring,
    /// The causes that make up a state. The bits above them say which of the motions that wait have been stopped.
    matters: Bits,
    /// For each cause, the boxes that must all be hit to set it off.
    prey: Vec<Vec<Hitbox>>,
    /// What the hero can hit, from the feet and facing right.
    attacks: Vec<Hitbox>,
    /// For each part that depends on flags and then each cause, the bits of a state that matter near it.
    nearby: (Grid, Vec<Bits>),
    geometries: Mutex<HashMap<(Bits, Vec<u64>), Arc<Geometry>>>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.geometry, &self.wiring, self.map.goal, &self.prey, &self.attacks)
            == (&other.geometry, &other.wiring, other.map.goal, &other.prey, &other.attacks)
    }
}

impl Puzzle {
    pub fn new(level: &Level, rules: &Rules, game: Option<&GameFiles>) -> Arc<Self> {
        let (map, geometry, mut wiring) = (level.map.clone(), level.geometry_in(game), Wiring::clone(&level.wiring));
        let mob_box = |index: &usize| {
            let (mob, at_rest) = (&map.mobs[*index], geometry.at_rest());
            let kind = rules.catalog.mob_kind(&mob.kind);
            let floor = at_rest.floor_below(mob.at.vector() - DVec2::Y * 20.0);
            Hitbox::standing(floor.map_or(mob.at.vector(), |slot| at_rest.foothold(slot).point_at(mob.at.0)), kind.size)
        };
        for (index, mob) in map.mobs.iter().enumerate() {
            let flags = rules.catalog.mob_kind(&mob.kind).phases.iter().flat_map(|phase| phase.flag.names());
            if let Some(flags) = NameList::new(flags).ok().filter(|flags| !flags.is_empty()) {
                let condition = Condition { when: mob.when, unless: mob.unless };
                let added = wiring.add_cause(CauseKind::Phase, mob.at.vector(), flags, condition);
                added.into_iter().for_each(|cause| cause.mobs.push(index));
            }
        }
        let here = rules.adventure().into_iter().flat_map(|it| &it.npcs).filter(|npc| npc.is_in(&level.source.name()));
        for npc in here.clone() {
            for (talk, answer) in npc.answers().filter(|(_, answer)| !answer.sets.is_empty()) {
                let all = [npc.condition(), talk.condition(), answer.condition()];
                let joined = |lists: [NameList; 3]| {
                    NameList::new(lists.into_iter().flat_map(NameList::names)).unwrap_or_default()
                };
                let condition =
                    Condition { when: joined(all.map(|it| it.when)), unless: joined(all.map(|it| it.unless)) };
                if let Some(cause) = wiring.add_cause(CauseKind::Talk, npc.at.vector(), answer.sets, condition) {
                    cause.bounds = (cause.at - Npc::TALKING_REACH, cause.at + Npc::TALKING_REACH);
                }
            }
        }
        let of_npcs = here.fold(0, |bits, npc| bits | wiring.bits(npc.when) | wiring.bits(npc.unless));
        let read = wiring.read() | of_npcs | wiring.flags_where(|name| Scope::of(name).0 == Scope::World);
        let matters = wiring.causes_where(|cause| cause.sets & read != 0);
        // A lever stays, since it takes Up from a door, and so does a target, for what it drops.
        for cause in wiring.causes.iter_mut().filter(|cause| cause.sets & read == 0) {
            let stays = cause.is(SwitchKind::Lever) || cause.is(SwitchKind::Target);
            (cause.for_ms, cause.test) = (None, if stays { cause.test } else { Test::NEVER });
        }
        let prey = wiring.causes.iter().map(|cause| match cause.bounds {
            (min, max) if cause.is(SwitchKind::Target) || cause.kind == CauseKind::Talk => vec![Hitbox { min, max }],
            _ => cause.mobs.iter().map(mob_box).collect(),
        });
        let (prey, attacks) = (prey.collect(), attacks(rules));
        let nearby = (Grid::new(ItemShape::Box, []), Vec::new());
        let mut puzzle = Self { geometry, map, wiring, matters, prey, attacks, nearby, geometries: Mutex::default() };
        let parts = puzzle.wiring.dependents.iter().map(|it| (it.bounds, puzzle.bits_behind(it.reads(), it.runs)));
        let own = |(place, cause): (usize, &crate::data::map::flags::Cause)| {
            (cause.reach(), puzzle.bits_behind(cause.test.reads(), 0) | (1 << place & matters))
        };
        let (boxes, bits): (Vec<_>, _) = parts.chain(puzzle.wiring.causes.iter().enumerate().map(own)).unzip();
        puzzle.nearby = (Grid::new(ItemShape::Box, boxes.into_iter().map(|(min, max)| (min - NEAR, max + NEAR))), bits);
        Arc::new(puzzle)
    }

    pub fn goal(&self) -> Option<Goal> {
        self.map.goal
    }

    /// Whether the plain search is enough for it.
    pub fn is_plain(&self) -> bool {
        self.wiring.is_empty()
    }

    /// The flags that it depends on, and that the adventure or another map may turn on.
    pub fn outside(&self) -> Bits {
        let own = self.wiring.set_by(Bits::MAX);
        self.wiring.flags_where(|name| Scope::of(name).0 != Scope::Map) & self.wiring.read() & !own
    }

    /// The bit of a state that says that the motions which wait for these flags have run and stopped.
    fn stopped_bit(&self, runs: Bits) -> Bits {
        let place = self.wiring.runs.iter().position(|own| *own == runs);
        place.and_then(|place| Bits::checked_shl(1, (self.wiring.causes.len() + place) as u32)).unwrap_or(0)
    }

    /// The bits of a state that decide these flags, and a motion that waits for `runs`.
    fn bits_behind(&self, flags: Bits, runs: Bits) -> Bits {
        self.wiring.causes_where(|cause| cause.sets & flags != 0) | self.stopped_bit(runs)
    }

    #[inline]
    fn bits_near(&self, min: DVec2, max: DVec2) -> Bits {
        let mut bits = 0;
        self.nearby.0.near(min, max, |index| bits |= self.nearby.1[index as usize]);
        bits
    }

    fn state_of(&self, board: &Board) -> Bits {
        let motions = self.wiring.runs.iter().zip(&board.clocks);
        let stopped = motions.filter(|&(&flags, &ms)| board.on & flags != flags && ms != 0.0);
        stopped.fold(board.set & self.matters, |state, (&flags, _)| state | self.stopped_bit(flags))
    }

    fn board_of(&self, state: Bits, held: Bits) -> Board {
        let mut board = self.wiring.board(state & self.matters, held);
        for (&flags, ms) in self.wiring.runs.iter().zip(&mut board.clocks) {
            *ms = if state & self.stopped_bit(flags) == 0 { 0.0 } else { f64::NAN };
        }
        board
    }

    pub fn geometry_on(&self, board: &Board) -> Arc<Geometry> {
        if self.wiring.dependents.is_empty() {
            return self.geometry.clone();
        }
        let mut known = self.geometries.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_GEOMETRIES {
            known.clear();
        }
        let build = || {
            let mut scenery = self.wiring.scenery(board);
            scenery.hazards.extend(self.geometry.scenery.hazards.iter().filter(|hazard| hazard.is_trap()).cloned());
            Arc::new(Geometry::new(scenery))
        };
        known.entry((board.on, board.clocks.iter().map(|ms| ms.to_bits()).collect())).or_insert_with(build).clone()
    }

    /// Whether the hero could hit `prey` from where `body` stands, or from a jump straight up.
    fn can_hit(&self, prey: Hitbox, body: &Body, geometry: &Geometry, tuning: &ReachTuning) -> bool {
        let height = tuning.movement.full_jump_speed().powi(2) / (2.0 * tuning.movement.gravity);
        let (sweep, jumps) = (Sweep::new(body, geometry, &tuning.movement), !geometry.environment().no_jump);
        [0.0, 0.45, 0.9].into_iter().filter(|share| jumps || *share == 0.0).any(|share| {
            let feet = body.position - DVec2::Y * share * height;
            let hand = feet - DVec2::Y * tuning.size.1 / 2.0;
            self.attacks.iter().any(|it| [false, true].into_iter().any(|left| it.placed(feet, left).touches(prey)))
                && !sweep.is_walled_off(body.position, feet)
                && !sweep.is_walled_off(hand, hand.clamp(prey.min - 1.0, prey.max + 1.0))
        })
    }
}

/// The boxes of the attack key, and of each aimed skill.
fn attacks(rules: &Rules) -> Vec<Hitbox> {
    let attacker = rules.attacker();
    let aimed =
        attacker.attacks().filter(|it| attacker.can_use(it) && matches!(it.shape, Shape::Missile | Shape::Strike));
    let skills = [attacker.plain_attack(true)].into_iter().chain(aimed.filter(|skill| skill.only.is_none()));
    let mut boxes = Vec::from_iter(skills.map(|skill| targets::reach(skill, false, &Body::new(DVec2::ZERO), attacker)));
    boxes.dedup();
    boxes
}

/// Plays ticks under one board, and notes which bits of the state they came near.
pub(in crate::analysis::reach) struct Watch<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    pub near: Cell<Bits>,
}

impl<'a> Watch<'a> {
    fn new(puzzle: &'a Puzzle, board: &'a Board) -> Self {
        Self { puzzle, board, near: Cell::new(0) }
    }

    pub fn is_at_lever(&self, body: &Body) -> bool {
        self.puzzle.wiring.lever_at(self.board, body).is_some()
    }

    /// Gives the levers that it pulled and the other causes that it touched, or None if it was hurt. A hazard that sends
    /// back does that, since it may be the only way out.
    #[inline]
    pub fn step(&self, body: &mut Body, keys: Keys, geometry: &Geometry, tuning: &ReachTuning) -> Option<(Bits, Bits)> {
        let (wiring, movement) = (&self.puzzle.wiring, &tuning.movement);
        let pulled = wiring.pull(self.board, body, keys, (geometry, movement));
        body.step(keys, geometry, movement);
        let reach = if keys.has(Keys::TELEPORT) { movement.teleport_range + movement.teleport_snap } else { 0.0 };
        let (from, to) = (body.previous.min(body.position), body.previous.max(body.position));
        self.near.set(self.near.get() | self.puzzle.bits_near(from - reach, to + reach));
        let Hitbox { min, max } = Hitbox::of_body(body.position, tuning.size, body.is_prone());
        if let Some((hazard, _)) = body.hazard_met((min, max), geometry, movement, |_| true) {
            hazard.sends_back.then(|| body.respawn(geometry, movement))?;
            body.record(BodyEvent::Respawn);
        }
        Some((pulled, wiring.touch(self.board, body, pulled)))
    }
}
