//! Which flags are on: those of the map that the players are in, and those that outlast it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::*;

use crate::data::map::Condition;
use crate::data::map::SwitchKind;
use crate::data::map::flags::{Bits, Board, CauseKind, Scope, Wiring, each};
use crate::plumbing::names;

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Flags {
    pub wiring: Arc<Wiring>,
    pub board: Board,
    /// Flags that no switch of this map keeps on, by [`names::key`]: those of other maps, of phases and of the studio.
    held: BTreeMap<String, Held>,
    /// The keys of the adventure's `quest:` and `item:` flags that are on.
    story: BTreeSet<String>,
    /// The board that the entities show. They follow at the start of the next tick.
    pub(super) shown: Board,
    /// The levers that are being pulled in this tick, by each player in turn.
    pub(super) pulled: Vec<Bits>,
}

#[derive(Clone, Debug, PartialEq)]
struct Held {
    name: String,
    ms_left: Option<f64>,
}

fn is_of_world(name: &str) -> bool {
    Scope::of(name).0 == Scope::World
}

impl Flags {
    pub fn is_on(&self, name: &str) -> bool {
        let key = names::key(name);
        self.board.on & self.wiring.bit(name) != 0 || self.held.contains_key(&key) || self.story.contains(&key)
    }

    /// Whether the map has yet to follow them.
    pub fn is_changing(&self) -> bool {
        (self.board.set, self.board.on) != (self.shown.set, self.shown.on)
    }

    pub fn allows(&self, condition: Condition) -> bool {
        condition.holds(|name| self.is_on(name))
    }

    /// Sorted. Those of the adventure are only listed if the map depends on them.
    pub fn names_on(&self) -> Vec<String> {
        let others = self.held.values().map(|it| &it.name).filter(|name| self.wiring.bit(name) == 0);
        Vec::from_iter(BTreeSet::from_iter(self.wiring.named(self.board.on).chain(others).cloned()))
    }

    /// The `world:` flags that are on now, each with the ms that it has left if it will go off.
    fn of_world(&self) -> impl Iterator<Item = Held> {
        let lasting = self.wiring.causes_where(|it| !it.is_passing()) & self.board.set;
        let own = each(self.board.on & !self.board.held).filter_map(move |place| {
            let timers =
                self.board.timers.iter().filter(|(cause, _)| self.wiring.causes[*cause].sets >> place & 1 == 1);
            let ms_left = timers.map(|(_, ms)| *ms).reduce(f64::max);
            let lasts = self.wiring.set_by(lasting) >> place & 1 == 1;
            let name = self.wiring.names[place].clone();
            (lasts || ms_left.is_some()).then(|| Held { name, ms_left: ms_left.filter(|_| !lasts) })
        });
        own.chain(self.held.values().cloned()).filter(|it| is_of_world(&it.name))
    }

    /// The `world:` flags that belong in a save.
    pub fn lasting(&self) -> BTreeSet<String> {
        self.of_world().filter(|it| it.ms_left.is_none()).map(|it| it.name).collect()
    }

    /// The timers that are running: each one's flags, and the ms that it has left.
    pub fn timers(&self) -> impl Iterator<Item = (String, f64)> {
        let own =
            self.board.timers.iter().filter(|(cause, _)| self.wiring.causes[*cause].sets != 0).map(|&(cause, ms)| {
                (self.wiring.named(self.wiring.causes[cause].sets).next().cloned().unwrap_or_default(), ms)
            });
        own.chain(self.held.values().filter_map(|it| Some((it.name.clone(), it.ms_left?))))
    }

    /// Starts afresh in a map, with only the flags of the world and the story.
    pub(super) fn enter(&mut self, wiring: Arc<Wiring>) {
        let kept = Vec::from_iter(self.of_world());
        *self = Self { board: wiring.board(0, 0), wiring, story: std::mem::take(&mut self.story), ..default() };
        kept.into_iter().for_each(|held| self.hold(held, true));
        self.settle(0.0);
    }

    /// Makes these the only `world:` flags that are on, as a save has them.
    pub fn restore(&mut self, lasting: &BTreeSet<String>, clock_ms: f64) {
        Vec::from_iter(self.of_world()).into_iter().for_each(|it| self.set(&it.name, false, clock_ms));
        lasting.iter().for_each(|name| self.set(name, true, clock_ms));
    }

    pub fn tell_story(&mut self, flags: impl Iterator<Item = String>, clock_ms: f64) {
        self.story = flags.map(|name| names::key(&name)).collect();
        self.settle(clock_ms);
    }

    /// Turns a flag on or off by other means than a switch. The switches that have it follow.
    pub fn set(&mut self, name: &str, is_on: bool, clock_ms: f64) {
        let causes = self.wiring.causes_where(|it| it.sets & self.wiring.bit(name) != 0);
        if is_on {
            self.hold(Held { name: name.to_owned(), ms_left: None }, is_of_world(name));
        } else {
            self.held.remove(&names::key(name));
            self.wiring.turn(&mut self.board, causes, 0);
        }
        self.settle(clock_ms);
    }

    /// Gives the flag to the map's own switches if it has any that can keep it, so that a key stays taken and a lever can
    /// turn it off again. `is_remembered` also keeps its mobs dead.
    fn hold(&mut self, held: Held, is_remembered: bool) {
        let keepers = self.wiring.causes_where(|it| {
            it.sets == self.wiring.bit(&held.name)
                && it.sets != 0
                && (it.kind != CauseKind::Mobs || is_remembered)
                && it.for_ms.is_some() == held.ms_left.is_some()
                && (!it.is(SwitchKind::Plate) || it.for_ms.is_some())
        });
        self.wiring.turn(&mut self.board, 0, keepers);
        let timers = self.board.timers.iter_mut().filter(|(cause, _)| keepers >> *cause & 1 == 1);
        timers.for_each(|(_, ms)| *ms = held.ms_left.unwrap_or(*ms));
        if keepers == 0 {
            self.held.insert(names::key(&held.name), held);
        }
    }

    pub(super) fn settle(&mut self, clock_ms: f64) {
        let is_held = |key: String| self.held.contains_key(&key) || self.story.contains(&key);
        self.board.held = self.wiring.flags_where(|name| is_held(names::key(name)));
        self.wiring.settle(&mut self.board, clock_ms);
    }

    /// Counts down the timers that were started in other maps.
    pub(super) fn pass_time(&mut self, tick_ms: f64, clock_ms: f64) {
        let count = self.held.len();
        self.held.retain(|_, it| {
            it.ms_left = it.ms_left.map(|ms| ms - tick_ms);
            it.ms_left.is_none_or(|ms| ms > 0.0)
        });
        if self.held.len() < count {
            self.settle(clock_ms);
        }
    }

    /// Follows an edit of the map. A switch that is still in its place in the list, with the same flags, stays as it is.
    pub(super) fn rewire(&mut self, wiring: Arc<Wiring>, clock_ms: f64) {
        let (old, mut board) = (std::mem::replace(&mut self.wiring, wiring), self.board.clone());
        let is_same = |&place: &usize| {
            let (before, now) = (&old.causes[place], self.wiring.causes.get(place));
            now.is_some_and(|now| {
                (now.kind, now.for_ms) == (before.kind, before.for_ms)
                    && self.wiring.named(now.sets).eq(old.named(before.sets))
            })
        };
        board.set = each(board.set).filter(is_same).fold(0, |bits, place| bits | 1 << place);
        board.timers.retain(|(cause, _)| board.set >> *cause & 1 == 1);
        if (&old.runs, &old.names) != (&self.wiring.runs, &self.wiring.names) {
            board = Board { timers: board.timers, set: board.set, ..self.wiring.board(0, 0) };
        }
        self.board = board;
        self.settle(clock_ms);
        self.shown.clone_from(&self.board);
    }
}
