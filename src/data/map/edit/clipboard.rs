//! Copies parts out of one map and into any. What is copied is itself a small map.

use std::collections::HashMap;

use crate::data::map::{Map, MapFoothold, Part};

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
        parts.extend(copied.objects().filter_map(|(part, ..)| self.add_copy(copied, part)));
        parts
    }
}
