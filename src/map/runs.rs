//! Expands runs of points into footholds with ids and links.

use std::collections::BTreeMap;

use super::{Map, MapFoothold, Point};

impl Map {
    /// Every foothold: the explicit ones, then those of the runs, each numbered on from the one before.
    pub(crate) fn segments(&self) -> Vec<MapFoothold> {
        let mut all = self.footholds.clone();
        let mut free_id = all.iter().map(|segment| segment.id).max().unwrap_or(0) + 1;
        for run in &self.runs {
            let mut points = run.points.clone();
            points.extend(points.first().copied().filter(|_| run.closed));
            points.dedup();
            let count = points.len().saturating_sub(1) as u32;
            let first = run.id.unwrap_or(free_id);
            let is_loop = points.first() == points.last();
            for (index, pair) in (0..).zip(points.windows(2)) {
                let prev = if index > 0 || is_loop { first + (index + count - 1) % count } else { 0 };
                let next = if index + 1 < count || is_loop { first + (index + 1) % count } else { 0 };
                let id = first + index;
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
                });
            }
            free_id = first + count;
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
            && let Some(next) = starts.remove(&key(segments[index].to))
        {
            segments[index].next = segments[next].id;
            segments[next].prev = segments[index].id;
        }
    }
}
