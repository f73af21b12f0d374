//! A search of a part of a map that has flags, in one of its states. `puzzle` runs these, and joins what they find.

use super::targets::TargetKind;
use super::{NodeId, Search, SearchNode};
use crate::analysis::reach::SearchProgress;
use crate::analysis::reach::arcs::KnownArcs;
use crate::analysis::reach::moves::{Attempt, MoveRunner};
use crate::analysis::reach::plan::Plan;
use crate::analysis::reach::puzzle::{Area, AreaMap, AreaSet};
use crate::data::map::flags::Bits;
use crate::mechanics::physics::{Body, BodyEvent, Corners};

pub(in crate::analysis::reach) struct Patch<'a> {
    pub areas: &'a AreaMap,
    /// What to leap for, and the boxes of the keys among that.
    pub wanted: AreaSet,
    pub keys: Vec<Corners>,
    /// Areas that are known already. It may come to them, and does not go on from them.
    pub fenced: AreaSet,
    /// If it is after ways out, the areas to find them from.
    pub stuck: Option<AreaSet>,
    /// For each area, the bits of the state that moves from there came near.
    pub near: Vec<Bits>,
    /// The area that moves are being played from.
    pub from: Area,
    /// The keys, each from a node, that set off a switch, and those that enter a portal.
    pub switched: Vec<(NodeId, Plan)>,
    pub entered: Vec<(NodeId, Plan, Area)>,
}

impl<'a> Patch<'a> {
    pub fn new(areas: &'a AreaMap, wanted: AreaSet, fenced: AreaSet, stuck: Option<AreaSet>) -> Self {
        let (keys, near, switched, entered) = Default::default();
        Self { areas, wanted, keys, fenced, stuck, near, from: 0, switched, entered }
    }
}

impl<'a> Search<'a> {
    pub async fn run_patch(
        starts: Vec<Body>,
        runner: MoveRunner<'a>,
        patch: Patch<'a>,
        arcs: KnownArcs,
        progress: &'a SearchProgress,
    ) -> Self {
        let mut search = Self::new(runner, None, patch.areas.count(), progress);
        (search.arcs.known, search.areas.all) = (arcs, Some(Default::default()));
        search.want_only(&patch);
        let is_free = |area: &Area| patch.stuck.as_ref().is_none_or(|stuck| !stuck.has(*area));
        (0..patch.areas.stretches).filter(is_free).for_each(|area| search.areas.make_home(area));
        search.patch = Some(patch);
        for start in starts {
            let id = search.add(search.nodes.len() as NodeId, Attempt::from(start));
            search.arrivals.push_back(id);
        }
        search.explore().await;
        search.focus_on(0);
        search
    }

    /// Whether it is after ways out and has one from each start, so that it has stopped without trying for the rest.
    pub fn has_ways_out(&self) -> bool {
        let starts = (0..).zip(&self.nodes).take_while(|(id, node)| node.parent == *id);
        self.patch.as_ref().is_some_and(|patch| patch.stuck.is_some())
            && starts.into_iter().all(|(_, node)| self.areas.leads_home[node.area as usize])
    }

    pub fn into_arcs(self) -> KnownArcs {
        self.arcs.known
    }

    fn want_only(&mut self, Patch { areas, wanted, keys, .. }: &Patch) {
        let geometry = self.runner.geometry;
        let (mut ladders, mut portals) = (geometry.footholds().len().., 0..geometry.scenery.portals.len());
        for target in &mut self.targets.all {
            let own = match target.kind {
                TargetKind::Floor(slot) => {
                    let [first, last] = [target.min.x, target.max.x]
                        .map(|x| areas.at(slot as usize, x, geometry.foothold(slot).motion));
                    first..last + 1
                }
                TargetKind::Ladder => areas.of_line(ladders.next().unwrap_or_default()),
                TargetKind::Entrance | TargetKind::Spring => match portals.next() {
                    Some(index) => areas.portal(index)..areas.portal(index + 1),
                    None => continue,
                },
            };
            if !own.into_iter().any(|area| wanted.has(area)) {
                (target.is_reached, target.landings_wanted) = (true, 0);
            }
        }
        self.targets.add_keys(keys);
    }

    /// Call before playing moves from an area.
    #[inline]
    pub(super) fn focus_on(&mut self, area: Area) {
        if let Some((patch, watch)) = self.patch.as_mut().zip(self.runner.watch.as_ref()) {
            let from = std::mem::replace(&mut patch.from, area) as usize;
            patch.near.resize(patch.near.len().max(from + 1), 0);
            patch.near[from] |= watch.near.take();
        }
    }

    /// Gives whether moves are to be played from a node, and gets ready for them.
    #[inline]
    pub(super) fn starts_from(&mut self, id: NodeId) -> bool {
        let SearchNode { area, .. } = self.nodes[id as usize];
        self.focus_on(area);
        self.patch.as_ref().is_none_or(|patch| !patch.fenced.has(area))
    }

    /// Notes the goal, or a portal, that a move from `parent` has come to. Gives whether it ended at a switch.
    pub(super) fn note_arrival(&mut self, parent: NodeId, Attempt { body, plan, .. }: &Attempt) -> bool {
        let Some(patch) = &mut self.patch else { return false };
        if body.did(BodyEvent::Switch) {
            patch.switched.push((parent, plan.clone()));
            return true;
        }
        for area in patch.areas.met_by(body, self.runner.geometry) {
            self.areas.link(self.nodes[parent as usize].area, area);
            patch.entered.push((parent, plan.clone(), area));
        }
        false
    }
}
