//! Expands runs of points into footholds with ids and links.

use std::collections::BTreeMap;

use super::{Map, MapFoothold, Run};
use crate::plumbing::number::Point;

impl Run {
    /// The ends of its footholds: no point twice in a row, and the first again if it is closed.
    pub(super) fn corners(&self) -> Vec<Point> {
        let mut points = self.points.clone();
        points.extend(points.first().copied().filter(|_| self.closed));
        points.dedup();
        points
    }

    pub(super) fn count(&self) -> usize {
        self.corners().len().saturating_sub(1)
    }
}

impl Map {
    /// Every foothold: the explicit ones, then those of the runs, each numbered on from the one before.
    pub(crate) fn segments(&self) -> Vec<MapFoothold> {
        let mut all = self.footholds.clone();
        let mut free_id = all.iter().map(|segment| segment.id).max().unwrap_or(0) + 1;
        for run in &self.runs {
            let points = run.corners();
            let count = points.len().saturating_sub(1);
            let first = run.id.unwrap_or(free_id);
            let id_at = |index: usize| run.ids.get(index % count).copied().unwrap_or(first + (index % count) as u32);
            let is_loop = points.first() == points.last();
            for (index, pair) in points.windows(2).enumerate() {
                let prev = if index > 0 || is_loop { id_at(index + count - 1) } else { 0 };
                let next = if index + 1 < count || is_loop { id_at(index + 1) } else { 0 };
                let id = id_at(index);
                let from = pair[0];
                let to = pair[1];
                all.push(MapFoothold {
                    id,
                    from,
                    to,
                    prev,
                    next,
                    layer: 0,
                    group: run.group,
                    force: run.force,
                    no_drop: run.no_drop,
                    motion: run.motion,
                    when: run.when,
                    unless: run.unless,
                });
            }
            free_id = run.ids.last().map_or(first + count as u32, |last| last + 1);
        }
        join_ends(&mut all[self.footholds.len()..]);
        all
    }
}

/// Links a run that ends where another begins, so that a conveyor can be part of a floor.
fn join_ends(segments: &mut [MapFoothold]) {
    let key = |Point(x, y): Point| (x.to_bits(), y.to_bits());
    let loose = segments.iter().enumerate().rev().filter(|(_, segment)| segment.prev == 0);
    let mut starts: BTreeMap<(u64, u64), usize> = loose.map(|(index, segment)| (key(segment.from), index)).collect();
    for index in 0..segments.len() {
        if segments[index].next == 0
            && let Some(&next) = starts.get(&key(segments[index].to))
            && segments[next].motion == segments[index].motion
        {
            starts.remove(&key(segments[index].to));
            segments[index].next = segments[next].id;
            segments[next].prev = segments[index].id;
        }
    }
}
