//! Which areas lead back to the start. An area is a floor, a ladder, or one place in the air or the water.

use std::collections::BTreeSet;

use bevy::platform::collections::HashSet;

use super::{NodeId, Patch, Search, SearchNode};
use crate::mechanics::physics::Stance;
use crate::plumbing::platform::pause;

#[derive(Default)]
pub(in crate::analysis::reach) struct Areas {
    links: HashSet<(u32, u32)>,
    /// For each area, those that are known to lead straight to it.
    entrances: Vec<Vec<u32>>,
    pub leads_home: Vec<bool>,
    /// Every link, if they are wanted.
    pub all: Option<BTreeSet<(u32, u32)>>,
}

impl Areas {
    /// Gives the new one's number.
    pub(super) fn add(&mut self) -> u32 {
        self.entrances.push(Vec::new());
        self.leads_home.push(false);
        self.leads_home.len() as u32 - 1
    }

    pub(super) fn link(&mut self, from: u32, to: u32) {
        if let Some(all) = self.all.as_mut().filter(|_| from != to) {
            all.insert((from, to));
        }
        if from == to || self.leads_home[from as usize] {
            return;
        }
        if self.leads_home[to as usize] {
            self.make_home(from);
        } else if self.links.insert((from, to)) {
            self.entrances[to as usize].push(from);
        }
    }

    pub fn make_home(&mut self, area: u32) {
        let mut frontier = vec![area];
        while let Some(area) = frontier.pop() {
            self.leads_home[area as usize] = true;
            frontier.append(&mut self.entrances[area as usize]);
        }
    }
}

impl Search<'_> {
    /// Leaps from wherever no way back is known yet. Gives whether that found a new place.
    pub(super) async fn find_ways_back(&mut self) -> bool {
        let (start, known) = (self.nodes[0].body, self.nodes.len());
        let below = start.sees(self.runner.geometry).floor_below(start.position);
        let first_floor = || self.nodes.iter().find_map(|node| node.body.floor());
        match (&self.patch, below.filter(|&slot| self.first[slot as usize].is_some()).or_else(first_floor)) {
            (Some(Patch { stuck: Some(_), .. }), _) => {}
            (None, Some(home)) => self.areas.make_home(home),
            _ => return false,
        }
        let is_cut_off = |&id: &NodeId| {
            let node = &self.nodes[id as usize];
            node.is_takeoff && !node.has_leapt_blindly && !self.areas.leads_home[node.area as usize]
        };
        let mut places: Vec<NodeId> = (0..known as NodeId).filter(is_cut_off).collect();
        // Falls from edges are few and settle most. Then, nearest first, each usually needs just one leap.
        places.sort_by_cached_key(|&id| {
            let body = &self.nodes[id as usize].body;
            (body.stance != Stance::Airborne, (body.position.y - start.position.y).abs() as u32)
        });
        // What is left gets every flight, from the ends of its floors and from its ladders.
        for turn in 0..2 * places.len() {
            let (id, all) = (places[turn % places.len()], turn >= places.len());
            let SearchNode { area, at_edge, body, .. } = &self.nodes[id as usize];
            let (area, is_due) = (*area as usize, !all || *at_edge || body.stance == Stance::Ladder);
            // A floor that was only slid or walked down may be walked up as well.
            if all && body.stance == Stance::Grounded && !self.areas.leads_home[area] {
                self.arrivals.push_back(id);
                self.explore_arrivals().await;
            }
            if is_due && !self.areas.leads_home[area] && !self.must_stop() {
                self.leap_until(id, all, |search| search.areas.leads_home[area]);
                pause().await;
            }
        }
        self.explore_arrivals().await;
        self.nodes.len() > known
    }
}
