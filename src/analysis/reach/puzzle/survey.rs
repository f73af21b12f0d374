//! Runs the plain search in one state, and keeps what it found in a form that other states can use.

use std::sync::Arc;

use bevy::platform::collections::{HashMap, HashSet};

use super::dash::Dash;
use super::{Area, AreaMap, AreaSet, Play, Puzzle, Watch};
use crate::analysis::reach::arcs::KnownArcs;
use crate::analysis::reach::moves::MoveRunner;
use crate::analysis::reach::plan::Plan;
use crate::analysis::reach::search::{NodeId, Patch, Search};
use crate::analysis::reach::{ReachTuning, SearchProgress};
use crate::data::map::SwitchKind;
use crate::data::map::flags::{Bits, Board, CauseKind, each};
use crate::mechanics::physics::{Body, Geometry};

/// What was found from one area. It holds in each state whose bits in `mask` are `value`.
pub(super) struct Survey {
    pub mask: Bits,
    pub value: Bits,
    pub hops: Vec<Hop>,
    /// What was there, and was tried for in vain.
    pub missed: Arc<AreaSet>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hop {
    pub to: Area,
    /// The bits of the state that change on the way.
    pub flips: Bits,
    pub kind: HopKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum HopKind {
    Move,
    Switch,
    /// By winning the fight of this cause, once all of its mobs have been within reach.
    Fight(usize),
    /// It can only be passed while a timer runs or a plate is pressed.
    Passing,
}

/// A way in which a search set a cause off: keys from one of its nodes, and then perhaps a fight.
pub(super) struct Trigger {
    pub node: NodeId,
    pub plan: Plan,
    pub cause: usize,
    pub play: Play,
}

/// What all the searches of one proof share.
pub(super) struct Surveyor {
    pub puzzle: Arc<Puzzle>,
    pub tuning: ReachTuning,
    pub areas: AreaMap,
}

impl Surveyor {
    pub async fn search<'a>(
        &'a self,
        starts: Vec<Body>,
        (board, geometry): (&'a Board, &'a Geometry),
        patch: Patch<'a>,
        (arcs, progress): (KnownArcs, &'a SearchProgress),
    ) -> Search<'a> {
        let runner = MoveRunner::new(geometry, &self.tuning).watched_by(Watch::new(&self.puzzle, board));
        let keys = self.puzzle.wiring.causes.iter().enumerate().filter(|(_, cause)| cause.is(SwitchKind::Key));
        let keys = keys.filter(|(place, _)| patch.wanted.has(self.areas.cause(*place))).map(|(_, key)| key.reach());
        Search::run_patch(starts, runner, Patch { keys: keys.collect(), ..patch }, arcs, progress).await
    }

    /// One way for each cause from each area. `sight` is told which boxes can be hit from which node.
    pub fn triggers(&self, search: &Search, board: &Board, mut sight: impl FnMut(NodeId, Area, Bits)) -> Vec<Trigger> {
        let (puzzle, mut found, mut seen) = (&*self.puzzle, Vec::new(), HashSet::new());
        let start = puzzle.play(board.clone(), search.nodes[0].body);
        for (node, plan) in search.patch.iter().flat_map(|patch| &patch.switched) {
            let mut play = Play { body: search.nodes[*node as usize].body, ..start.clone() };
            let is_unhurt = plan.keys().all(|keys| puzzle.step(&mut play, keys, &self.tuning).is_some());
            let cause = each(play.board.set ^ board.set).next().filter(|_| is_unhurt);
            if let Some(cause) = cause.filter(|&cause| seen.insert((search.nodes[*node as usize].area, cause, 0))) {
                found.push(Trigger { node: *node, plan: plan.clone(), cause, play });
            }
        }
        let fights = puzzle.wiring.causes_where(|it| it.is_assumed() && it.test.holds(board.on)) & !board.set;
        let standing = (0..).zip(&search.nodes).filter(|(_, node)| fights != 0 && node.body.floor().is_some());
        for (node, at) in standing {
            for cause in each(fights) {
                for ((place, &prey), area) in puzzle.prey[cause].iter().enumerate().zip(self.areas.prey(cause)) {
                    let gap = (at.body.position - at.body.position.clamp(prey.min, prey.max)).abs();
                    if puzzle.attacks.iter().all(|it| gap.x > it.max.x) || seen.contains(&(at.area, cause, place)) {
                        continue;
                    }
                    let near = puzzle.bits_near(prey.min.min(at.body.position), prey.max.max(at.body.position));
                    let is_in_sight = match puzzle.wiring.causes[cause].kind {
                        CauseKind::Talk => gap == bevy::math::DVec2::ZERO,
                        _ => puzzle.can_hit(prey, &at.body, &start.geometry, &self.tuning),
                    };
                    sight(node, if is_in_sight { area } else { at.area }, near);
                    if is_in_sight && seen.insert((at.area, cause, place)) && place == 0 {
                        let mut play = Play { body: at.body, ..start.clone() };
                        puzzle.win(&mut play, cause, &self.tuning);
                        found.push(Trigger { node, plan: Plan::default(), cause, play });
                    }
                }
            }
        }
        found
    }

    pub fn dash(&self, play: Play) -> Dash<'_> {
        Dash::run(play, &self.puzzle, &self.areas, &self.tuning)
    }

    /// What a finished search says of each area that it explored, with the ticks that this took and whether it was cut short.
    pub fn surveys(
        &self,
        search: &Search,
        state: Bits,
        board: &Board,
        mut note_place: impl FnMut(Area, &Play),
    ) -> (Vec<(Area, Survey)>, u64, bool) {
        let Some(patch) = &search.patch else { return Default::default() };
        let (mut ticks, mut is_partial) = (search.ticks(), search.is_partial());
        let mut near = HashMap::<Area, Bits>::from_iter((0..).zip(patch.near.iter().copied()));
        let mut hops = HashMap::<Area, Vec<Hop>>::new();
        let plain = |to: Area| Hop { to, flips: 0, kind: HopKind::Move };
        search.areas.all.iter().flatten().for_each(|&(from, to)| hops.entry(from).or_default().push(plain(to)));
        let triggers = self.triggers(search, board, |node, area, bits| {
            let from = search.nodes[node as usize].area;
            hops.entry(from).or_default().push(plain(area));
            *near.entry(from).or_default() |= bits;
        });
        let mut dashes = HashMap::<_, (Vec<Hop>, Bits)>::new();
        for Trigger { node, cause, play, .. } in triggers {
            let (from, own) = (search.nodes[node as usize].area, &self.puzzle.wiring.causes[cause]);
            if patch.fenced.has(from) {
                continue;
            }
            // All that set off one switch on one stretch have much the same future.
            let key = (cause, self.areas.under(&play.body, &play.geometry).ok_or(from));
            let (found, bits) = dashes.entry(key).or_insert_with(|| {
                let dash = self.dash(play);
                (ticks, is_partial) = (ticks + dash.played, is_partial || dash.is_partial);
                dash.ends
                    .iter()
                    .filter(|end| end.is_at_rest)
                    .for_each(|end| note_place(end.area, &dash.nodes[end.node].play));
                let kind = if own.kind == CauseKind::Mobs { HopKind::Fight(cause) } else { HopKind::Switch };
                let ends = dash.ends.iter().map(|end| Hop {
                    to: end.area,
                    flips: end.state ^ state,
                    kind: if end.is_at_rest { kind } else { HopKind::Passing },
                });
                let lifts = self.puzzle.wiring.runs.iter().filter(|flags| **flags & own.sets != 0);
                let of_lifts = lifts.fold(0, |bits, &flags| bits | self.puzzle.bits_behind(flags, flags));
                let found = Vec::from_iter(ends.chain([plain(self.areas.cause(cause))]));
                let flipped = found.iter().fold(0, |bits, hop| bits | hop.flips);
                (found, dash.near | flipped | of_lifts | self.puzzle.bits_behind(own.test.reads(), 0))
            });
            hops.entry(from).or_default().extend(&*found);
            *near.entry(from).or_default() |= *bits;
        }
        let mut missed = if search.has_ways_out() { AreaSet::default() } else { patch.wanted.clone() };
        let is_own = |from: &&Area| !patch.fenced.has(**from);
        let came_to = hops.iter().filter(|(from, _)| is_own(from)).flat_map(|(_, hops)| hops);
        missed.remove_all(&came_to.filter(|hop| hop.kind == HopKind::Move).map(|hop| hop.to).collect());
        let (missed, count) = (Arc::new(missed), self.areas.count() as Area);
        let explored = AreaSet::from_iter(search.nodes.iter().map(|node| node.area).filter(|area| *area < count));
        let survey = |area: Area| {
            // Places in the air are the search's own, and what lies beyond one belongs to whoever got there.
            let (mut mask, mut found, mut seen, mut frontier) = (0, Vec::new(), HashSet::new(), vec![area]);
            while let Some(from) = frontier.pop() {
                mask |= near.get(&from).unwrap_or(&0);
                for &hop in
                    hops.get(&from).into_iter().flatten().filter(|hop| **hop != plain(area) && seen.insert(**hop))
                {
                    if hop.to >= count { frontier.push(hop.to) } else { found.push(hop) }
                }
            }
            found.sort_by_key(|hop| (hop.flips, hop.to));
            (area, Survey { mask, value: state & mask, hops: found, missed: missed.clone() })
        };
        (explored.iter().filter(|area| !patch.fenced.has(*area)).map(survey).collect(), ticks, is_partial)
    }
}
