//! Every area that play can come to in every state, with the steps between them.
//!
//! A state is closed by following the surveys that hold in it. That is only the whole truth if, from each area that is
//! reached, all that is not has been tried for. Wherever it has not, one more survey is made.

use std::collections::VecDeque;

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;

use super::survey::{Hop, HopKind, Survey, Surveyor};
use super::{Area, AreaSet, Play};
use crate::analysis::reach::SearchProgress;
use crate::analysis::reach::arcs::KnownArcs;
use crate::analysis::reach::search::{MAX_TICKS, Patch};
use crate::data::map::flags::Bits;
use crate::mechanics::physics::Body;
use crate::plumbing::platform::pause;

/// Keeps memory under about 200 MB.
const MAX_NODES: usize = 3_000_000;
/// What starting a search costs, in ticks, and one look at an area in a state.
const SEARCH_COST: u64 = 2000;
const LOOK_COST: u64 = 2;

/// An area in a state: the state's number times the count of areas, plus the area.
pub(super) type Node = u32;

pub(super) struct State {
    pub bits: Bits,
    present: AreaSet,
    pub reached: AreaSet,
    is_queued: bool,
}

pub(super) struct Graph {
    /// The flags that are on throughout.
    pub held: Bits,
    pub states: Vec<State>,
    numbers: HashMap<Bits, usize>,
    width: usize,
    surveys: Vec<Vec<Survey>>,
    /// For each node, how many of its area's surveys it has been shown.
    shown: Vec<u16>,
    /// For each area, bodies that stood there, each with where it would be if its floor were at rest.
    pub places: Vec<Vec<(Body, DVec2)>>,
    /// From, to, and whether a switch lies between.
    pub steps: Vec<(Node, Node, bool)>,
    /// Areas that can be passed from a node, but not stayed in.
    pub passings: Vec<(Node, Area)>,
    /// Where play comes to rest after the start.
    pub starts: Vec<Node>,
    /// Each area that has been come to in any state, and in which order, each with that state.
    pub reached: AreaSet,
    pub order: Vec<(Area, usize)>,
    /// Fights with mobs that have yet to be within reach.
    waiting: Vec<(Node, Hop)>,
    queue: VecDeque<usize>,
    arcs: KnownArcs,
    pub ticks: u64,
    pub is_partial: bool,
}

impl Graph {
    pub async fn explore(start: &Play, by: &Surveyor, progress: &SearchProgress) -> Self {
        let width = by.areas.count();
        let mut graph = Self {
            held: start.board.held,
            states: Vec::new(),
            numbers: HashMap::new(),
            width,
            surveys: (0..width).map(|_| Vec::new()).collect(),
            shown: Vec::new(),
            places: vec![Vec::new(); width],
            steps: Vec::new(),
            passings: Vec::new(),
            starts: Vec::new(),
            reached: AreaSet::default(),
            order: Vec::new(),
            waiting: Vec::new(),
            queue: VecDeque::new(),
            arcs: KnownArcs::default(),
            ticks: 0,
            is_partial: false,
        };
        let dash = by.dash(start.clone());
        graph.is_partial = dash.is_partial;
        for end in &dash.ends {
            graph.note_place(end.area, &dash.nodes[end.node].play);
            let node = graph.add(end.state, end.area, end.is_at_rest, by);
            graph.starts.extend(node);
        }
        graph.finish(by, progress).await;
        graph
    }

    pub fn node(&self, state: usize, area: Area) -> Node {
        (state * self.width) as Node + area
    }

    pub fn parts(&self, node: Node) -> (usize, Area) {
        (node as usize / self.width, node % self.width as Node)
    }

    pub fn find(&self, state: Bits, area: Area) -> Option<Node> {
        let number = *self.numbers.get(&state)?;
        self.states[number].reached.has(area).then(|| self.node(number, area))
    }

    pub fn node_count(&self) -> usize {
        self.shown.len()
    }

    fn note_place(&mut self, area: Area, Play { body, geometry, .. }: &Play) {
        if self.places[area as usize].is_empty() && body.stance != crate::mechanics::physics::Stance::Airborne {
            self.places[area as usize].push((*body, body.position_at_rest(geometry)));
        }
    }

    /// None if it cannot stay there, or if there is no room.
    fn add(&mut self, bits: Bits, area: Area, can_stay: bool, by: &Surveyor) -> Option<Node> {
        let number = match self.numbers.get(&bits) {
            Some(&number) => number,
            None if self.shown.len() + self.width > MAX_NODES => {
                self.is_partial = true;
                return None;
            }
            None => {
                let present = by.areas.present(&by.puzzle, &by.puzzle.board_of(bits, self.held));
                self.states.push(State { bits, present, reached: AreaSet::default(), is_queued: false });
                self.shown.resize(self.shown.len() + self.width, 0);
                self.ticks += self.width as u64;
                *self.numbers.entry(bits).or_insert(self.states.len() - 1)
            }
        };
        self.order.extend(self.reached.add(area).then_some((area, number)));
        let state = &mut self.states[number];
        if can_stay && state.reached.add(area) && !std::mem::replace(&mut state.is_queued, true) {
            self.queue.push_back(number);
        }
        can_stay.then(|| self.node(number, area))
    }

    fn follow(&mut self, from: Node, hop: Hop, by: &Surveyor) {
        let number = self.parts(from).0;
        if matches!(hop.kind, HopKind::Fight(cause) if !by.areas.prey(cause).all(|area| self.reached.has(area))) {
            return self.waiting.push((from, hop));
        }
        let to = if hop.kind == HopKind::Move && self.states[number].reached.has(hop.to) {
            Some(self.node(number, hop.to))
        } else {
            self.add(self.states[number].bits ^ hop.flips, hop.to, hop.kind != HopKind::Passing, by)
        };
        match to {
            Some(to) => self.steps.push((from, to, hop.kind != HopKind::Move)),
            None => self.passings.extend((hop.kind == HopKind::Passing).then_some((from, hop.to))),
        }
    }

    /// Follows each survey that holds in a state, and that has not been followed there.
    fn close(&mut self, number: usize, by: &Surveyor) {
        let bits = self.states[number].bits;
        let mut frontier = Vec::from_iter(self.states[number].reached.iter());
        while let Some(area) = frontier.pop() {
            let (from, count) = (self.node(number, area), self.surveys[area as usize].len());
            self.ticks += LOOK_COST;
            for index in usize::from(std::mem::replace(&mut self.shown[from as usize], count as u16))..count {
                let Survey { mask, value, ref hops, .. } = self.surveys[area as usize][index];
                for place in (0..hops.len()).filter(|_| bits & mask == value) {
                    let hop = self.surveys[area as usize][index].hops[place];
                    frontier.extend(
                        (hop.flips == 0 && !self.states[number].reached.has(hop.to))
                            .then_some(hop.to)
                            .filter(|_| matches!(hop.kind, HopKind::Move | HopKind::Switch)),
                    );
                    self.follow(from, hop, by);
                }
            }
        }
    }

    fn must_stop(&mut self, progress: &SearchProgress) -> bool {
        let must_stop = self.ticks >= MAX_TICKS || progress.is_cancelled();
        self.is_partial |= must_stop;
        must_stop
    }

    async fn finish(&mut self, by: &Surveyor, progress: &SearchProgress) {
        while let Some(number) = self.queue.pop_front().filter(|_| !self.must_stop(progress)) {
            loop {
                self.close(number, by);
                let known = self.states[number].reached.clone();
                if !self.survey(number, &known, false, by, progress).await || self.must_stop(progress) {
                    break;
                }
            }
            self.states[number].is_queued = false;
            if self.queue.is_empty() {
                std::mem::take(&mut self.waiting).into_iter().for_each(|(from, hop)| self.follow(from, hop, by));
            }
            pause().await;
        }
    }

    /// Searches from those of `known` that have yet to try for all the rest of the state. False if there are none.
    async fn survey(
        &mut self,
        number: usize,
        known: &AreaSet,
        is_for_ways_out: bool,
        by: &Surveyor,
        progress: &SearchProgress,
    ) -> bool {
        let (bits, mut wanted) = (self.states[number].bits, self.states[number].present.clone());
        wanted.remove_all(known);
        let holding = |area: Area| self.surveys[area as usize].iter().filter(move |it| bits & it.mask == it.value);
        let mut untried = AreaSet::default();
        let is_unfinished = |&area: &Area| {
            untried.clone_from(&wanted);
            let count = holding(area).inspect(|survey| untried.remove_all(&survey.missed)).count();
            count == 0 || !untried.is_empty()
        };
        let can_start = |&area: &Area| area < by.areas.stretches && !self.places[area as usize].is_empty();
        let mut seeds = AreaSet::from_iter(known.iter().filter(can_start).filter(is_unfinished));
        let is_bare = |area: &Area| holding(*area).next().is_none();
        // Where no survey holds, what other states found there usually opens all the rest, so that is tried alone.
        if seeds.iter().any(|area| is_bare(&area)) {
            seeds = seeds.iter().filter(is_bare).collect();
            let others = (0..by.areas.stretches).filter(is_bare).flat_map(|area| &self.surveys[area as usize]);
            let led_to = AreaSet::from_iter(others.flat_map(|survey| &survey.hops).map(|hop| hop.to));
            wanted = wanted.iter().filter(|area| led_to.has(*area) || !self.reached.has(*area)).collect();
        }
        if seeds.is_empty() {
            return false;
        } else if seeds.iter().any(|area| self.surveys[area as usize].len() >= usize::from(u16::MAX)) {
            self.ticks = MAX_TICKS;
        }
        let fenced =
            (0..by.areas.stretches).filter(|&area| !seeds.has(area) && holding(area).next().is_some()).collect();
        let board = by.puzzle.board_of(bits, self.held);
        let geometry = by.puzzle.geometry_on(&board);
        let starts = seeds.iter().map(|area| {
            let (mut body, at_rest) = self.places[area as usize][0];
            body.position = at_rest + body.ride(&geometry).map_or(DVec2::ZERO, |motion| motion.offset(body.clock_ms));
            (body.previous, body.events) = (body.position, Default::default());
            body
        });
        let patch = Patch::new(&by.areas, wanted, fenced, is_for_ways_out.then(|| known.clone()));
        let search =
            by.search(starts.collect(), (&board, &geometry), patch, (std::mem::take(&mut self.arcs), progress)).await;
        let is_new = AreaSet::from_iter((0..by.areas.stretches).filter(|&area| self.surveys[area as usize].is_empty()));
        for node in search.nodes.iter().filter(|node| is_new.has(node.area)) {
            self.places[node.area as usize].push((node.body, node.body.position_at_rest(&geometry)));
        }
        let (surveys, ticks, is_partial) = by.surveys(&search, bits, &board, |area, play| self.note_place(area, play));
        surveys.into_iter().for_each(|(area, survey)| self.surveys[area as usize].push(survey));
        self.arcs = search.into_arcs();
        (self.ticks, self.is_partial) = (self.ticks + ticks + SEARCH_COST, self.is_partial || is_partial);
        true
    }

    /// For each node, the fewest switches between it and any of `ends`, or [`u32::MAX`] if no way is known.
    pub fn distances(&self, ends: impl Iterator<Item = (Node, u32)>) -> Vec<u32> {
        let mut firsts = vec![0_u32; self.node_count() + 1];
        self.steps.iter().for_each(|&(_, to, _)| firsts[to as usize] += 1);
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut sources = vec![(0, false); self.steps.len()];
        for &(from, to, is_switch) in &self.steps {
            firsts[to as usize] -= 1;
            sources[firsts[to as usize] as usize] = (from, is_switch);
        }
        let (mut distances, mut frontier) = (vec![u32::MAX; self.node_count()], VecDeque::from_iter(ends));
        while let Some((node, distance)) = frontier.pop_front() {
            if distance < distances[node as usize] {
                distances[node as usize] = distance;
                for &(from, is_switch) in &sources[firsts[node as usize] as usize..firsts[node as usize + 1] as usize] {
                    match is_switch {
                        _ if distances[from as usize] <= distance => {}
                        true => frontier.push_back((from, distance + 1)),
                        false => frontier.push_front((from, distance)),
                    }
                }
            }
        }
        distances
    }

    /// The nodes of these areas in every state.
    pub fn nodes_in<'a>(&'a self, areas: &'a AreaSet) -> impl Iterator<Item = Node> {
        let states = self.states.iter().enumerate();
        states.flat_map(move |(number, state)| {
            areas.iter().filter(|area| state.reached.has(*area)).map(move |area| self.node(number, area))
        })
    }

    /// For each node, whether it leads to any of `ends`. It searches on from those that do not, until they surely do not.
    pub async fn settle(&mut self, ends: &AreaSet, by: &Surveyor, progress: &SearchProgress) -> Vec<bool> {
        loop {
            let distances = self.distances(self.nodes_in(ends).map(|node| (node, 0)));
            let steps = self.steps.len();
            self.ticks += steps as u64 / 8;
            for number in 0..self.states.len() {
                let is_stuck = |&area: &Area| distances[self.node(number, area) as usize] == u32::MAX;
                let stuck = AreaSet::from_iter(
                    self.states[number]
                        .reached
                        .iter()
                        .filter(|&it| (self.node(number, it) as usize) < distances.len())
                        .filter(is_stuck),
                );
                if stuck.iter().next().is_none_or(|area| area >= by.areas.stretches) || self.must_stop(progress) {
                    continue;
                }
                // What was found for an earlier state may hold here too.
                let before = self.steps.len();
                self.close(number, by);
                let leads_out = |&(_, to, _): &(Node, Node, bool)| distances.get(to as usize) != Some(&u32::MAX);
                let is_helped =
                    self.steps[before..].iter().any(|step| distances[step.0 as usize] == u32::MAX && leads_out(step));
                if !is_helped && self.survey(number, &stuck, true, by, progress).await {
                    self.close(number, by);
                }
            }
            self.finish(by, progress).await;
            if self.steps.len() == steps || self.must_stop(progress) {
                return (0..self.node_count())
                    .map(|node| distances.get(node).is_some_and(|it| *it < u32::MAX))
                    .collect();
            }
        }
    }
}
