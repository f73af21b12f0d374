//! Copies parts out of one map and into any. What is copied is itself a small map.

use std::collections::HashMap;

use super::{Part, push};
use crate::map::{Map, MapFoothold, MapPortal};

impl Map {
    /// A map with only these parts.
    pub fn copy(&self, parts: &[Part]) -> Self {
        let mut copy = Self { footholds: self.footholds.clone(), runs: self.runs.clone(), ..Self::default() };
        match &Part::line_ids(parts)[..] {
            [] => copy = Self::default(),
            ids => copy.edit_lines(ids, |lines, chosen| {
                let others: Vec<usize> =
                    (0..lines.segments.len()).filter(|index| chosen.binary_search(index).is_err()).collect();
                lines.remove(&others);
            }),
        }
        copy.runs.retain(|run| run.count() > 0);
        parts.iter().for_each(|&part| _ = copy.add_copy(self, part));
        copy
    }

    /// Adds all of `copied`, with new ids and portal names, and gives the new parts.
    pub fn paste(&mut self, copied: &Self) -> Vec<Part> {
        let mut parts = Vec::new();
        if !copied.footholds.is_empty() {
            let first = self.lines().free_id();
            let new_ids: HashMap<u32, u32> = copied.footholds.iter().map(|foothold| foothold.id).zip(first..).collect();
            let new_id = |id: u32| new_ids.get(&id).copied().unwrap_or(0);
            let renumbered =
                |(it, id): (&MapFoothold, u32)| MapFoothold { id, prev: new_id(it.prev), next: new_id(it.next), ..*it };
            // The first run counts on from the highest explicit id, so it must now name its own.
            let first_in_runs = self.segments().get(self.footholds.len()).map(|segment| segment.id);
            if let Some(run) = self.runs.iter_mut().find(|run| run.count() > 0).filter(|run| run.ids.is_empty()) {
                run.id = first_in_runs;
            }
            self.footholds.extend(copied.footholds.iter().zip(first..).map(renumbered));
            let numbers = copied.lines().line_numbers();
            parts.extend(
                (0..copied.footholds.len())
                    .filter(|&index| numbers[index] == index)
                    .map(|index| Part::Line(first + index as u32)),
            );
        }
        parts.extend(copied.runs.iter().map(|run| Part::Line(self.add_run(run.clone()))));
        parts.extend(copied.things().filter_map(|part| self.add_copy(copied, part)));
        parts
    }

    /// Lines are not copied one by one, and a map has only one goal and one view.
    fn add_copy(&mut self, from: &Self, part: Part) -> Option<Part> {
        Some(match part {
            Part::Ladder(index) => push(&mut self.ladders, from.ladders[index].clone(), Part::Ladder),
            Part::Spawn(index) => push(&mut self.spawns, from.spawns[index], Part::Spawn),
            Part::Portal(index) => {
                let portal =
                    MapPortal { name: self.free_portal_name(&from.portals[index].name), ..from.portals[index].clone() };
                push(&mut self.portals, portal, Part::Portal)
            }
            Part::Mob(index) => push(&mut self.mobs, from.mobs[index].clone(), Part::Mob),
            Part::Sign(index) => push(&mut self.signs, from.signs[index].clone(), Part::Sign),
            Part::Decor(index) => push(&mut self.decor, from.decor[index].clone(), Part::Decor),
            Part::Picture(index) => push(&mut self.pictures, from.pictures[index].clone(), Part::Picture),
            Part::Water(index) => push(&mut self.water, from.water[index], Part::Water),
            Part::Hazard(index) => push(&mut self.hazards, from.hazards[index].clone(), Part::Hazard),
            Part::Checkpoint(index) => push(&mut self.checkpoints, from.checkpoints[index], Part::Checkpoint),
            Part::Goal if self.goal.is_none() => {
                self.goal = from.goal;
                Part::Goal
            }
            Part::Line(_) | Part::Goal | Part::View => return None,
        })
    }
}
