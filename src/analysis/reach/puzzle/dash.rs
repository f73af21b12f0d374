//! Plays on from a switch, with the whole rules and the earliest arrival first, until each way has come to rest.
//!
//! At rest means on a floor or a ladder, with no timer running and no plate pressed. After a lever that is at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use bevy::math::{DVec2, IVec2};
use bevy::platform::collections::{HashMap, HashSet};

use super::{Area, AreaMap, Puzzle, Watch};
use crate::analysis::reach::ReachTuning;
use crate::analysis::reach::flights::{Flight, flights};
use crate::analysis::reach::plan::Plan;
use crate::data::map::SwitchKind;
use crate::data::map::flags::{Bits, Board, CauseKind, each};
use crate::mechanics::physics::{Body, BodyEvent, Change, Geometry, Keys, Stance};
use crate::play::sim::{Edit, Script};

/// Of the bodies in one such square, only the first, and any with more time left, are gone on from.
const CELL: f64 = 12.0;
const WALK_TICKS: u32 = 20;
const FLIGHT_TICKS: u32 = 400;
/// Near what moves or blinks, moments this many ticks apart are places of their own.
const WAIT_TICKS: u32 = 5;
const TIMED_NEAR: DVec2 = DVec2::new(160.0, 140.0);
const MAX_NODES: usize = 200_000;

/// One player in a map, with all of its state.
#[derive(Clone)]
pub(crate) struct Play {
    pub board: Board,
    pub body: Body,
    pub geometry: Arc<Geometry>,
}

impl Puzzle {
    pub fn play(&self, board: Board, body: Body) -> Play {
        Play { geometry: self.geometry_on(&board), board, body }
    }

    /// One tick, as the game runs it. Gives the bits of the state that it came near, or None if it was hurt.
    pub fn step(&self, play: &mut Play, keys: Keys, tuning: &ReachTuning) -> Option<Bits> {
        let watch = Watch::new(self, &play.board);
        let (pulled, touched) = watch.step(&mut play.body, keys, &play.geometry, tuning)?;
        let (near, before) = (watch.near.get(), play.board.on);
        self.wiring.advance(&mut play.board, pulled, touched, tuning.movement.tick_ms, play.body.clock_ms);
        self.follow(play, before, tuning);
        Some(near)
    }

    /// One tick of a route, with the edits before it.
    pub fn replay(&self, play: &mut Play, edits: &[Edit], keys: Keys, tuning: &ReachTuning) {
        for edit in edits {
            let before = play.board.on;
            match (self.cause_won_by(edit, play.board.set), edit) {
                (Some(cause), _) => self.wiring.turn(&mut play.board, 0, 1 << cause),
                (None, Edit::Flag(name, _)) => play.board.held |= self.wiring.bit(name),
                _ => {}
            }
            self.wiring.settle(&mut play.board, play.body.clock_ms);
            self.follow(play, before, tuning);
        }
        self.step(play, keys, tuning);
    }

    fn follow(&self, play: &mut Play, before: Bits, tuning: &ReachTuning) {
        if play.board.on != before {
            let old = std::mem::replace(&mut play.geometry, self.geometry_on(&play.board));
            if old != play.geometry {
                Change::new(&old, &play.geometry).apply(&mut play.body, &tuning.movement);
            }
        }
    }

    /// Takes a fight as won.
    pub(super) fn win(&self, play: &mut Play, cause: usize, tuning: &ReachTuning) {
        let before = play.board.on;
        self.wiring.turn(&mut play.board, 0, 1 << cause);
        self.wiring.settle(&mut play.board, play.body.clock_ms);
        self.follow(play, before, tuning);
    }

    /// The same, for a script.
    pub(super) fn push_win(&self, cause: usize, script: &mut Script) {
        let cause = &self.wiring.causes[cause];
        if matches!(cause.kind, CauseKind::Phase | CauseKind::Talk) {
            self.wiring.named(cause.sets).for_each(|name| script.push_edit(Edit::Flag(name.clone(), true)));
        } else {
            script.push_edit(Edit::Break(cause.at));
        }
    }

    /// The cause that such an edit stands for, among those that are not `set`.
    pub fn cause_won_by(&self, edit: &Edit, set: Bits) -> Option<usize> {
        let causes = self.wiring.causes_where(|cause| match edit {
            Edit::Break(at) => cause.is_assumed() && cause.at == *at,
            Edit::Flag(name, _) => {
                matches!(cause.kind, CauseKind::Phase | CauseKind::Talk) && cause.sets & self.wiring.bit(name) != 0
            }
            _ => false,
        });
        each(causes & !set).next()
    }

    fn is_at_rest(&self, Play { board, body, geometry }: &Play) -> bool {
        let is_on_stopped_lift = || {
            body.ride(geometry)
                .is_some_and(|it| self.state_of(board) & self.stopped_bit(self.wiring.bits(it.when)) != 0)
        };
        body.stance != Stance::Airborne
            && body.pending_impulse() == DVec2::ZERO
            && board.set & self.wiring.causes_where(|cause| cause.is_passing()) == 0
            && !is_on_stopped_lift()
    }
}

pub(super) struct DashNode {
    pub play: Play,
    parent: usize,
    plan: Plan,
    /// A target that is broken before those keys.
    breaks: Option<usize>,
    pub ticks: u32,
}

/// The first node that comes to an area in a state.
#[derive(Clone, Copy)]
pub(super) struct DashEnd {
    pub node: usize,
    pub state: Bits,
    pub area: Area,
    /// Otherwise it only passes, and cannot stay.
    pub is_at_rest: bool,
}

pub(super) struct Dash<'a> {
    puzzle: &'a Puzzle,
    tuning: &'a ReachTuning,
    pub nodes: Vec<DashNode>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
    pub ends: Vec<DashEnd>,
    /// The bits of the state that could have changed any of it.
    pub near: Bits,
    pub played: u64,
    pub is_partial: bool,
}

impl<'a> Dash<'a> {
    pub fn run(start: Play, puzzle: &'a Puzzle, areas: &AreaMap, tuning: &'a ReachTuning) -> Self {
        let passing = puzzle.wiring.causes_where(|cause| cause.is_passing());
        let nodes = vec![DashNode { play: start, parent: 0, plan: Plan::default(), breaks: None, ticks: 0 }];
        let open = BinaryHeap::from([Reverse((0, 0))]);
        let mut dash = Self { puzzle, tuning, nodes, open, ends: Vec::new(), near: 0, played: 0, is_partial: false };
        let (mut most_left, mut ended, mut waited) = (HashMap::new(), HashSet::new(), HashSet::new());
        while let Some(Reverse((ticks, node))) = dash.open.pop() {
            let play @ Play { board, body, geometry } = &dash.nodes[node].play;
            let (state, area) = (puzzle.state_of(board) & !passing, areas.under(body, geometry));
            let has_left = geometry.exit_entered(body).is_some();
            let is_at_rest = puzzle.is_at_rest(play) && !has_left;
            let met = areas.met_by(body, geometry).into_iter().map(|area| (area, true));
            for (area, is_at_rest) in met.chain(area.map(|area| (area, is_at_rest))) {
                dash.ends.extend(ended.insert((state, area, is_at_rest)).then_some(DashEnd {
                    node,
                    state,
                    area,
                    is_at_rest,
                }));
            }
            if is_at_rest || has_left {
                continue;
            } else if dash.nodes.len() >= MAX_NODES {
                dash.is_partial = true;
                break;
            }
            let is_timed = !board.timers.is_empty() && is_near_timed(body, geometry);
            let left = board.timers.iter().map(|(_, ms)| *ms).reduce(f64::min).unwrap_or(0.0);
            // A timer that is started again and again would otherwise give new moments for ever.
            let moment = if is_timed { 1 + ticks / WAIT_TICKS % 64 } else { 0 };
            let most = most_left.entry((board.set, place(body, geometry, tuning), moment)).or_insert(f64::MIN);
            if left <= *most + tuning.movement.tick_ms / 2.0 {
                continue;
            }
            *most = left;
            if !board.timers.is_empty()
                && area.is_some_and(|area| waited.insert((board.set, area, body.did(BodyEvent::Switch))))
            {
                let count = board.timers.len();
                dash.try_keys(
                    node,
                    |_, play| (play.board.timers.len() >= count).then_some(Keys::NONE),
                    tuning.movement.ticks(left) + 1,
                );
            }
            dash.expand(node, is_timed);
        }
        dash
    }

    /// Holds what `keys` gives until it gives nothing, and adds where that leads. Gives the last body but one.
    fn try_keys(&mut self, parent: usize, mut keys: impl FnMut(u32, &Play) -> Option<Keys>, most: u32) -> Option<u32> {
        let (mut play, mut plan, mut count) = (self.nodes[parent].play.clone(), Plan::default(), 0);
        while let Some(keys) = keys(count, &play).filter(|_| count < most) {
            self.played += 1;
            let near = self.puzzle.step(&mut play, keys, self.tuning);
            self.near |= near.unwrap_or_else(|| self.puzzle.bits_near(play.body.position, play.body.position));
            near?;
            plan.push(keys);
            count += 1;
            if play.body.did(BodyEvent::Portal) || play.body.did(BodyEvent::Respawn) {
                break;
            }
        }
        self.push(DashNode { play, parent, plan, breaks: None, ticks: self.nodes[parent].ticks + count });
        Some(count)
    }

    fn push(&mut self, node: DashNode) {
        self.open.push(Reverse((node.ticks, self.nodes.len())));
        self.nodes.push(node);
    }

    fn expand(&mut self, node: usize, is_timed: bool) {
        let (Play { board, body, geometry }, tuning) = (self.nodes[node].play.clone(), self.tuning);
        let (movement, here) = (&tuning.movement, place(&body, &geometry, tuning));
        let stays = |play: &Play| place(&play.body, &play.geometry, tuning) == here && play.board.set == board.set;
        if is_timed {
            self.try_keys(node, |_, _| Some(Keys::NONE), WAIT_TICKS);
        }
        if body.stance == Stance::Airborne && geometry.is_water(body.position) {
            for sideways in [Keys::LEFT, Keys::RIGHT, Keys::NONE] {
                for upright in [Keys::JUMP | Keys::UP, Keys::DOWN] {
                    self.try_keys(
                        node,
                        |tick, play| (tick == 0 || play.body.floor().is_none()).then_some(sideways | upright),
                        8,
                    );
                }
            }
            return;
        }
        for keys in [Keys::LEFT, Keys::RIGHT].into_iter().filter(|_| body.stance == Stance::Grounded) {
            self.try_keys(node, |_, play| stays(play).then_some(keys), WALK_TICKS);
        }
        for keys in [Keys::UP, Keys::DOWN].into_iter().filter(|_| body.stance != Stance::Airborne) {
            // A lever and a door need a new press.
            let first = if body.keys.up() && body.stance == Stance::Grounded { Keys::NONE } else { keys };
            let most = if body.stance == Stance::Ladder { WALK_TICKS } else { 2 };
            self.try_keys(node, |tick, play| stays(play).then_some(if tick == 0 { first } else { keys }), most);
        }
        if movement.teleport_range > 0.0 && body.stance == Stance::Grounded {
            for arrow in [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN] {
                self.try_keys(node, |_, _| Some(arrow | Keys::TELEPORT), 1);
            }
        }
        let may_grab = geometry.ladders_passing(body.position.x - 200.0, body.position.x + 200.0).next().is_some();
        flights(&body, false, movement, |flight| {
            self.fly(node, flight, Keys::NONE);
            if may_grab {
                self.fly(node, flight, Keys::UP);
            }
        });
        let whole =
            self.puzzle.wiring.causes_where(|it| it.is(SwitchKind::Target) && it.test.holds(board.on)) & !board.set;
        for cause in each(whole).filter(|_| body.floor().is_some() && !board.timers.is_empty()) {
            self.near |= self.puzzle.bits_near(body.position - 400.0, body.position + 400.0);
            if self.puzzle.can_hit(self.puzzle.prey[cause][0], &body, &geometry, tuning) {
                let DashNode { play, ticks, .. } = &self.nodes[node];
                let mut next = DashNode {
                    play: play.clone(),
                    parent: node,
                    plan: Plan::default(),
                    breaks: Some(cause),
                    ticks: *ticks,
                };
                self.puzzle.win(&mut next.play, cause, tuning);
                self.push(next);
            }
        }
    }

    fn fly(&mut self, node: usize, flight: Flight, also: Keys) {
        let (start, movement) = (self.nodes[node].play.body, &self.tuning.movement);
        // A jump from a ladder needs a new press.
        let pause = u32::from(start.stance == Stance::Ladder && start.keys.has(Keys::JUMP));
        let takeoff = pause + u32::from(start.stance != Stance::Airborne);
        let keys = |tick: u32, Play { body, geometry, .. }: &Play| match tick.checked_sub(takeoff) {
            None => Some(if tick < pause { Keys::NONE } else { flight.takeoff }),
            Some(flown) if body.stance == Stance::Airborne && (flown == 0 || !geometry.is_water(body.position)) => {
                Some(flight.keys(flown, body, movement) | also)
            }
            Some(_) => None,
        };
        self.try_keys(node, keys, FLIGHT_TICKS);
    }

    /// Adds the way to `node`.
    pub fn write(&self, node: usize, script: &mut Script) {
        let path = Vec::from_iter(std::iter::successors(Some(node), |&id| (id > 0).then(|| self.nodes[id].parent)));
        for DashNode { plan, breaks, .. } in path.into_iter().rev().map(|id| &self.nodes[id]) {
            breaks.iter().for_each(|&cause| self.puzzle.push_win(cause, script));
            plan.steps().iter().for_each(|&(keys, ticks)| script.push_keys(keys, ticks));
        }
    }
}

/// The last step before an edge is a place of its own, since the longest jump starts there.
fn place(body: &Body, geometry: &Geometry, tuning: &ReachTuning) -> (u8, u32, IVec2, bool, bool) {
    let step = body.velocity.x * tuning.movement.dt();
    let is_at_edge = body.floor().is_some_and(|slot| !body.sees(geometry).foothold(slot).spans(body.position.x + step));
    let cell = (body.position_at_rest(geometry) / CELL).floor().as_ivec2();
    (body.stance as u8, body.slot, cell, body.facing_left && body.stance == Stance::Grounded, is_at_edge)
}

fn is_near_timed(body: &Body, geometry: &Geometry) -> bool {
    let (min, max, mut found) = (body.position - TIMED_NEAR, body.position + TIMED_NEAR, false);
    if geometry.is_timed() {
        geometry.hazards_passing(min, max, |hazard| found |= hazard.periods().next().is_some());
        geometry
            .grid
            .near(min, max, |slot| found |= geometry.foothold(slot).motion.is_some_and(|it| it.by != DVec2::ZERO));
    }
    found
}
