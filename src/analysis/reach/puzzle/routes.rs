//! Turns a way through the graph into real keys, a switch at a time, each from where the last really ended.

use super::graph::Node;
use super::survey::Trigger;
use super::{AreaSet, Play, Proof, Trap};
use crate::analysis::reach::SearchProgress;
use crate::analysis::reach::arcs::KnownArcs;
use crate::analysis::reach::search::{Patch, write_route};
use crate::data::map::flags::Bits;
use crate::mechanics::physics::Keys;
use crate::play::sim::Script;
use crate::plumbing::platform::finish;

/// Where things move, a timed run may only work at some moments. It is tried this often, this many ticks apart.
const TRIES: u32 = 40;
const RETRY_TICKS: u32 = 7;

/// Some areas, in one state or in any.
struct Aim<'a> {
    areas: &'a AreaSet,
    state: Option<Bits>,
    distances: Vec<u32>,
}

/// Keys that lead to `play`, and how many switches are left from there. None are once it has arrived.
struct Leg {
    script: Script,
    play: Play,
    left: Option<u32>,
}

impl Proof {
    pub fn route(&self, areas: &AreaSet) -> Option<Script> {
        self.follow(self.aim(areas), usize::MAX)
    }

    /// For each timer on a route to the goal or an exit, the cause and the ms that it has to spare.
    pub fn spare_times(&self) -> Vec<(usize, f64)> {
        let routes =
            self.finish().iter().take(8).filter_map(|area| self.route(&AreaSet::from_iter([area]))).collect::<Vec<_>>();
        let all = routes.iter().flat_map(|route| self.spare(route));
        Vec::from_iter(std::collections::BTreeMap::from_iter(all))
    }

    /// As far as the first switch on the way.
    pub fn first_leg(&self, areas: &AreaSet) -> Option<Script> {
        self.follow(self.aim(areas), 1)
    }

    pub fn route_to_trap(&self, trap: &Trap) -> Option<Script> {
        let ((state, area), distances) =
            (self.graph.parts(trap.node), self.graph.distances([(trap.node, 0)].into_iter()));
        let state = Some(self.graph.states[state].bits);
        self.follow(Aim { areas: &AreaSet::from_iter([area]), state, distances }, usize::MAX)
    }

    /// The route's keys, after turning on the flags that the proof took to be on from outside.
    pub fn script(&self, route: Script) -> Script {
        let mut script = Script::default();
        let outside = self.puzzle().wiring.named(self.start.board.held & self.puzzle().outside());
        outside.for_each(|name| script.push_edit(crate::play::sim::Edit::Flag(name.clone(), true)));
        script.append(route);
        script
    }

    /// Where the causes of these flags are set off.
    pub fn cause_areas(&self, flags: Bits) -> AreaSet {
        let causes = crate::data::map::flags::each(self.puzzle().wiring.causes_where(|it| it.sets & flags != 0));
        causes.map(|cause| self.by.areas.cause(cause)).collect()
    }

    fn aim<'a>(&self, areas: &'a AreaSet) -> Aim<'a> {
        let passings = self.graph.passings.iter().filter(|(_, area)| areas.has(*area)).map(|&(node, _)| (node, 1));
        let ends = self.graph.nodes_in(areas).map(|node: Node| (node, 0)).chain(passings);
        Aim { areas, state: None, distances: self.graph.distances(ends) }
    }

    fn follow(&self, aim: Aim, most_legs: usize) -> Option<Script> {
        let mut leg =
            self.best_end(self.start.clone(), &Script::default(), &aim).filter(|_| self.reaches(aim.areas))?;
        for _ in usize::from(!self.start.board.timers.is_empty())..most_legs {
            let Some(left) = leg.left else { break };
            let tries = if leg.play.geometry.is_timed() { TRIES } else { 1 };
            leg = (0..tries)
                .find_map(|wait| self.next_leg(&leg, wait * RETRY_TICKS, &aim).filter(|it| it.left < Some(left)))?;
        }
        Some(leg.script)
    }

    /// Of the ways in which `play` can come to rest, the one that leaves least to do.
    fn best_end(&self, play: Play, before: &Script, aim: &Aim) -> Option<Leg> {
        let dash = self.by.dash(play);
        let ends = dash.ends.iter().filter_map(|end| {
            if aim.areas.has(end.area) && aim.state.is_none_or(|state| state == end.state && end.is_at_rest) {
                return Some((None, end));
            }
            let node = self
                .graph
                .find(end.state, end.area)
                .filter(|_| end.is_at_rest && end.area < self.by.areas.stretches)?;
            Some((Some(aim.distances[node as usize]), end)).filter(|(left, _)| *left != Some(u32::MAX))
        });
        let (left, end) = ends.min_by_key(|(left, end)| (*left, dash.nodes[end.node].ticks))?;
        let mut script = before.clone();
        dash.write(end.node, &mut script);
        Some(Leg { script, play: dash.nodes[end.node].play.clone(), left })
    }

    fn next_leg(&self, last: &Leg, wait: u32, aim: &Aim) -> Option<Leg> {
        let (by, mut play, mut before) = (&self.by, last.play.clone(), last.script.clone());
        (0..wait).try_for_each(|_| by.puzzle.step(&mut play, Keys::NONE, &by.tuning).map(drop))?;
        before.push_keys(Keys::NONE, wait);
        let (progress, wanted) = (SearchProgress::default(), by.areas.present(&by.puzzle, &play.board));
        let patch = Patch::new(&by.areas, wanted, AreaSet::default(), None);
        let search =
            finish(by.search(vec![play.body], (&play.board, &play.geometry), patch, (KnownArcs::default(), &progress)));
        let to = |node: u32, plan: &crate::analysis::reach::plan::Plan| {
            let mut script = before.clone();
            write_route(&search.nodes, node, &mut script);
            plan.steps().iter().for_each(|&(keys, ticks)| script.push_keys(keys, ticks));
            script
        };
        if aim.state.is_none_or(|state| state == by.puzzle.state_of(&play.board)) {
            let is_there = |body| {
                by.areas
                    .met_by(body, &play.geometry)
                    .into_iter()
                    .chain(by.areas.under(body, &play.geometry))
                    .any(|it| aim.areas.has(it))
            };
            let nodes =
                (0..).zip(&search.nodes).find(|(_, node)| is_there(&node.body)).map(|(id, _)| (id, Default::default()));
            let exits = search.patch.iter().flat_map(|patch| &patch.entered).find(|(.., area)| aim.areas.has(*area));
            if let Some((node, plan)) = nodes.or(exits.map(|(node, plan, _)| (*node, plan.clone()))) {
                return Some(Leg { script: to(node, &plan), play: play.clone(), left: None });
            }
        }
        let triggers = by.triggers(&search, &play.board, |_, _, _| {});
        let is_winnable = |it: &Trigger| by.areas.prey(it.cause).all(|area| self.graph.reached.has(area));
        let legs = triggers.into_iter().filter(is_winnable).filter_map(|Trigger { node, plan, cause, play }| {
            let mut script = to(node, &plan);
            by.puzzle.wiring.causes[cause].is_assumed().then(|| by.puzzle.push_win(cause, &mut script));
            match aim.areas.has(by.areas.cause(cause)) {
                true => Some(Leg { script, play, left: None }),
                false => self.best_end(play, &script, aim),
            }
        });
        legs.min_by_key(|leg| (leg.left, leg.script.length()))
    }

    /// For each timer, what it has left when the route is last at a part that depends on it.
    fn spare(&self, script: &Script) -> Vec<(usize, f64)> {
        let (puzzle, tuning) = (self.puzzle(), &self.by.tuning);
        let (mut play, mut spare, mut last_used) = (self.start.clone(), Vec::new(), Vec::new());
        for (edits, keys) in script.ticks() {
            puzzle.replay(&mut play, edits, keys.first(), tuning);
            spare
                .extend(last_used.extract_if(.., |(cause, _): &mut (usize, f64)| play.board.ms_left(*cause).is_none()));
            for &(cause, ms) in &play.board.timers {
                let mut parts =
                    puzzle.wiring.dependents.iter().filter(|it| it.reads() & puzzle.wiring.causes[cause].sets != 0);
                let at = play.body.position;
                if parts.any(|it| at.clamp(it.bounds.0, it.bounds.1).distance(at) < 10.0) {
                    last_used.retain(|(own, _)| *own != cause);
                    last_used.push((cause, ms));
                }
            }
        }
        [spare, last_used].concat()
    }
}
