//! Edits footholds in one way, whether the file has them as runs or one by one.

use std::collections::{BTreeSet, HashSet};

use bevy::math::DVec2;

use crate::data::map::{Map, MapFoothold, Part, Run, Spawn};
use crate::plumbing::number::Point;

/// A map's footholds, each with its links and its id spelt out.
#[derive(Clone)]
pub(crate) struct Lines {
    pub segments: Vec<MapFoothold>,
    /// For each, the run that it is written in, if any: its place among the map's, and then among that run's pieces.
    runs: Vec<Option<(usize, usize)>>,
}

impl Map {
    pub fn lines(&self) -> Lines {
        let in_runs =
            self.runs.iter().enumerate().flat_map(|(index, run)| std::iter::repeat_n(Some((index, 0)), run.count()));
        Lines {
            segments: self.segments(),
            runs: std::iter::repeat_n(None, self.footholds.len()).chain(in_runs).collect(),
        }
    }

    /// `change` is given the places of the footholds of the lines that have these `ids`.
    pub fn edit_lines(&mut self, ids: &[u32], change: impl FnOnce(&mut Lines, &[usize])) {
        if !ids.is_empty() {
            let mut lines = self.lines();
            let chosen = lines.of(ids);
            change(&mut lines, &chosen);
            self.set_lines(lines);
        }
    }

    /// Adds a line with its solid side down, or inward if it is closed. One that goes on from an imported line joins it.
    pub fn draw_line(&mut self, points: &[DVec2], closed: bool) -> Option<Part> {
        let mut run = Run {
            points: points.iter().copied().map(Point::from).collect(),
            closed,
            no_drop: closed,
            ..Run::default()
        };
        run.points.dedup();
        let corners = run.corners();
        let (&first, &last) = (corners.first()?, corners.get(1).and(corners.last())?);
        let area: f64 = corners.windows(2).map(|pair| (pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1)).sum();
        let faces_spawn = || (last.1 < first.1) == (self.spawns.first().map_or(0.0, |Spawn(at)| at.0) < first.0);
        let is_forward = match first == last {
            true => area < 0.0,
            false if first.0 != last.0 => first.0 < last.0,
            false if corners.iter().all(|corner| corner.0 == first.0) => faces_spawn(),
            false => area > 0.0,
        };
        if !is_forward {
            run.points.reverse();
        }
        let ends = run.corners();
        let meets = |other: &&MapFoothold| {
            (other.next == 0 && other.to == ends[0]) || (other.prev == 0 && Some(&other.from) == ends.last())
        };
        let neighbours: Vec<u32> =
            self.footholds.iter().filter(meets).filter(|_| first != last).map(|other| other.id).collect();
        let id = self.add_run(run);
        neighbours.into_iter().for_each(|other| _ = self.join_lines(other, id));
        Some(Part::Line(id))
    }

    /// Gives the id of its first foothold.
    pub(super) fn add_run(&mut self, run: Run) -> u32 {
        let segments = self.segments();
        let id = segments.iter().map(|segment| segment.id).max().unwrap_or(0) + 1;
        let is_implied = self
            .runs
            .last()
            .is_none_or(|last| last.count() > 0 && segments.last().is_some_and(|last| last.id + 1 == id));
        self.runs.push(Run { id: (!is_implied).then_some(id), ids: Vec::new(), ..run });
        id
    }

    /// Makes one line of two, with a new foothold across any gap. False if either has no loose end.
    pub fn join_lines(&mut self, a: u32, b: u32) -> bool {
        let mut joined = false;
        self.edit_lines(&[a], |lines, first| joined = lines.join(first, &lines.of(&[b])).is_some());
        joined
    }

    fn set_lines(&mut self, lines: Lines) {
        let (explicit, mut in_runs): (Vec<_>, Vec<_>) =
            lines.runs.into_iter().zip(lines.segments).partition(|(run, _)| run.is_none());
        self.footholds = explicit.into_iter().map(|(_, segment)| segment).collect();
        in_runs.retain(|(_, segment)| segment.from != segment.to);
        in_runs.sort_by_key(|(run, _)| *run);
        let mut pieces = in_runs.chunk_by(|a, b| a.0 == b.0 && a.1.to == b.1.from).peekable();
        let mut free_id = self.footholds.iter().map(|segment| segment.id).max().unwrap_or(0) + 1;
        for (index, old) in std::mem::take(&mut self.runs).into_iter().enumerate() {
            if old.count() == 0 {
                free_id = old.id.unwrap_or(free_id);
                self.runs.push(old);
                continue;
            }
            while let Some(piece) = pieces.next_if(|piece| piece[0].0.is_some_and(|(run, _)| run == index)) {
                let segments: Vec<&MapFoothold> = piece.iter().map(|(_, segment)| segment).collect();
                self.runs.push(as_run(&segments, &old, free_id));
                free_id = segments[segments.len() - 1].id + 1;
            }
        }
    }
}

/// Writes footholds that follow each other as much as possible like `old`, which they came from.
fn as_run(segments: &[&MapFoothold], old: &Run, implied_id: u32) -> Run {
    let first = segments[0];
    let mut points: Vec<Point> = std::iter::once(first.from).chain(segments.iter().map(|segment| segment.to)).collect();
    let was_typed_as_loop = !old.closed && old.points.first() == old.points.last();
    let mut closed = points.first() == points.last() && !was_typed_as_loop;
    if points == old.corners() {
        (points, closed) = (old.points.clone(), old.closed);
    } else if closed {
        points.pop();
    }
    let ids: Vec<u32> = segments.iter().map(|segment| segment.id).collect();
    let counts_up = ids.windows(2).all(|pair| pair[1] == pair[0] + 1) && ids != old.ids;
    let id = (counts_up && (first.id != implied_id || old.id == Some(first.id))).then_some(first.id);
    Run {
        id,
        ids: if counts_up { Vec::new() } else { ids },
        points,
        closed,
        group: first.group,
        force: first.force,
        no_drop: first.no_drop,
        motion: first.motion,
        when: first.when,
        unless: first.unless,
    }
}

fn unite(earlier: &mut [usize], a: usize, b: usize) {
    let [a, b] = [a, b].map(|mut index| {
        while earlier[index] != index {
            earlier[index] = earlier[earlier[index]];
            index = earlier[index];
        }
        index
    });
    earlier[a.max(b)] = a.min(b);
}

impl Lines {
    /// For each foothold, the place of the first one of its line.
    pub fn line_numbers(&self) -> Vec<usize> {
        let mut by_id: Vec<(u32, usize)> = (0..self.segments.len())
            .filter(|&index| !self.is_in_run(index))
            .map(|index| (self.segments[index].id, index))
            .collect();
        by_id.sort_unstable();
        let with_id = |id: u32| {
            by_id[by_id.partition_point(|(other, _)| *other < id)..]
                .iter()
                .take(64)
                .take_while(move |(other, _)| *other == id)
                .map(|(_, index)| *index)
        };
        // Each points to an earlier foothold of its line, and the first to itself.
        let mut numbers: Vec<usize> = (0..self.segments.len()).collect();
        for (index, it) in self.segments.iter().enumerate() {
            if !self.is_in_run(index) {
                let next = with_id(it.next).filter(|&next| self.segments[next].from == it.to);
                next.chain(with_id(it.prev).filter(|&prev| self.segments[prev].to == it.from))
                    .for_each(|other| unite(&mut numbers, index, other));
            } else if index > 0 && self.runs[index - 1] == self.runs[index] {
                numbers[index] = index - 1;
            }
        }
        (0..numbers.len()).for_each(|index| numbers[index] = numbers[numbers[index]]);
        numbers
    }

    /// The places of all footholds of the lines that have these ids in them.
    pub fn of(&self, ids: &[u32]) -> Vec<usize> {
        self.of_numbered(ids, &self.line_numbers())
    }

    /// The same, given [`Self::line_numbers`].
    pub fn of_numbered(&self, ids: &[u32], numbers: &[usize]) -> Vec<usize> {
        let ids = BTreeSet::<&u32>::from_iter(ids);
        let chosen: BTreeSet<usize> = self
            .segments
            .iter()
            .zip(numbers)
            .filter(|(segment, _)| ids.contains(&segment.id))
            .map(|(_, number)| *number)
            .collect();
        (0..numbers.len()).filter(|&index| chosen.contains(&numbers[index])).collect()
    }

    /// The ends of these footholds, each once.
    pub fn points(&self, chosen: &[usize]) -> Vec<DVec2> {
        let mut seen = HashSet::new();
        let ends = chosen.iter().flat_map(|&index| [self.segments[index].from, self.segments[index].to]);
        ends.filter(|Point(x, y)| seen.insert([x.to_bits(), y.to_bits()])).map(Point::vector).collect()
    }

    pub(super) fn is_in_run(&self, index: usize) -> bool {
        self.runs[index].is_some()
    }

    pub(super) fn ends_mut(&mut self, index: usize) -> [&mut Point; 2] {
        let MapFoothold { from, to, .. } = &mut self.segments[index];
        [from, to]
    }

    pub(super) fn free_id(&self) -> u32 {
        self.segments.iter().map(|segment| segment.id).max().unwrap_or(0) + 1
    }

    /// The foothold that ends at `point`, and the one that starts there.
    fn around(&self, chosen: &[usize], point: DVec2) -> [Option<usize>; 2] {
        let find = |end: fn(&MapFoothold) -> Point| {
            chosen.iter().copied().find(|&index| end(&self.segments[index]).vector() == point)
        };
        [find(|segment| segment.to), find(|segment| segment.from)]
    }

    /// A run that goes on from the point follows it.
    pub fn move_point(&mut self, chosen: &[usize], point: DVec2, to: DVec2) {
        let linked: Vec<u32> = self
            .around(chosen, point)
            .into_iter()
            .flatten()
            .filter(|&index| self.is_in_run(index))
            .flat_map(|index| [self.segments[index].prev, self.segments[index].next])
            .collect();
        let followers: Vec<usize> = (0..self.segments.len())
            .filter(|&index| self.is_in_run(index) && linked.contains(&self.segments[index].id))
            .collect();
        for &index in chosen.iter().chain(&followers) {
            self.ends_mut(index).into_iter().filter(|end| end.vector() == point).for_each(|end| *end = to.into());
        }
    }

    /// Cuts a foothold in two at `point`. The first part keeps its id.
    pub fn insert_point(&mut self, index: usize, point: DVec2) {
        let (old, id) = (self.segments[index].clone(), self.free_id());
        self.segments
            .iter_mut()
            .filter(|next| next.prev == old.id && next.from == old.to)
            .for_each(|next| next.prev = id);
        self.segments[index] = MapFoothold { to: point.into(), next: id, ..self.segments[index] };
        // Among explicit footholds it goes last, since files list them by id.
        let place = if self.is_in_run(index) { index + 1 } else { self.segments.len() };
        self.segments.insert(place, MapFoothold { id, from: point.into(), prev: old.id, ..old });
        self.runs.insert(place, self.runs[index]);
    }

    pub fn delete_point(&mut self, chosen: &[usize], point: DVec2) {
        let [Some(before), Some(after)] = self.around(chosen, point) else {
            return self.remove(&Vec::from_iter(self.around(chosen, point).into_iter().flatten()));
        };
        let (kept, gone) = (self.segments[before].id, self.segments[after].clone());
        self.segments
            .iter_mut()
            .filter(|next| next.prev == gone.id && next.from == gone.to)
            .for_each(|next| next.prev = kept);
        self.segments[before] = MapFoothold { to: gone.to, next: gone.next, ..self.segments[before] };
        self.remove(&[after]);
    }

    pub fn remove(&mut self, gone: &[usize]) {
        let places: HashSet<usize> = gone.iter().copied().collect();
        let mut ids: HashSet<u32> = gone.iter().map(|&index| self.segments[index].id).collect();
        let all = std::mem::take(&mut self.segments).into_iter().zip(std::mem::take(&mut self.runs));
        (self.segments, self.runs) =
            all.enumerate().filter(|(index, _)| !places.contains(index)).map(|(_, kept)| kept).unzip();
        self.segments.iter().for_each(|segment| _ = ids.remove(&segment.id));
        self.segments
            .iter_mut()
            .flat_map(|segment| [&mut segment.prev, &mut segment.next])
            .filter(|link| ids.contains(link))
            .for_each(|link| *link = 0);
    }

    /// Makes two lines of one, at one of its points.
    pub fn split(&mut self, chosen: &[usize], point: DVec2) {
        let [Some(before), Some(after)] = self.around(chosen, point) else { return };
        self.segments[before].next = 0;
        self.segments[after].prev = 0;
        for &index in chosen.iter().filter(|&&index| index >= after) {
            self.runs[index].iter_mut().for_each(|(_, piece)| *piece += 1);
        }
    }

    /// Turns the solid side over.
    pub fn reverse(&mut self, chosen: &[usize]) {
        for &index in chosen {
            let it = &self.segments[index];
            self.segments[index] = MapFoothold { from: it.to, to: it.from, prev: it.next, next: it.prev, ..*it };
        }
        let in_runs: Vec<usize> = chosen.iter().copied().filter(|&index| self.is_in_run(index)).collect();
        for run in in_runs.chunk_by(|&a, &b| self.runs[a] == self.runs[b]) {
            self.segments[run[0]..=run[run.len() - 1]].reverse();
        }
    }

    /// The foothold that a line starts with, and the one that it ends with.
    fn loose_ends(&self, line: &[usize]) -> Option<(usize, usize)> {
        let (&first, &last) = (line.first()?, line.last()?);
        if self.is_in_run(first) {
            return (self.segments[first].from != self.segments[last].to).then_some((first, last));
        }
        let ids: HashSet<u32> = line.iter().map(|&index| self.segments[index].id).collect();
        let loose = |link: fn(&MapFoothold) -> u32| {
            line.iter().copied().find(|&index| !ids.contains(&link(&self.segments[index])))
        };
        loose(|segment| segment.prev).zip(loose(|segment| segment.next))
    }

    fn join(&mut self, a: &[usize], b: &[usize]) -> Option<()> {
        let (ends_a, ends_b) = (self.loose_ends(a)?, self.loose_ends(b).filter(|_| a != b)?);
        let gap =
            |tail: usize, head: usize| self.segments[tail].to.vector().distance(self.segments[head].from.vector());
        let (tail, head, second) = if gap(ends_a.1, ends_b.0) <= gap(ends_b.1, ends_a.0) {
            (ends_a.1, ends_b.0, b)
        } else {
            (ends_b.1, ends_a.0, a)
        };
        // A line moves, comes and goes as one.
        let MapFoothold { motion, when, unless, .. } = self.segments[ends_a.0];
        b.iter().for_each(|&index| self.segments[index] = MapFoothold { motion, when, unless, ..self.segments[index] });
        let run = self.runs[tail].filter(|_| self.is_in_run(head));
        let model = self.segments[if self.is_in_run(tail) { head } else { tail }].clone();
        for &index in a.iter().chain(b) {
            if run.is_none() && self.is_in_run(index) {
                self.segments[index] = MapFoothold { layer: model.layer, group: model.group, ..self.segments[index] };
            }
            self.runs[index] = run;
        }
        let (last, first) = (self.segments[tail].clone(), self.segments[head].clone());
        let bridge =
            MapFoothold { id: self.free_id(), from: last.to, to: first.from, prev: last.id, next: first.id, ..last };
        let bridge = (bridge.from != bridge.to).then_some(bridge);
        self.segments[tail].next = bridge.as_ref().map_or(first.id, |bridge| bridge.id);
        self.segments[head].prev = bridge.as_ref().map_or(last.id, |bridge| bridge.id);
        // A run's footholds must be in order, so its second part moves behind the bridge.
        let moved: Vec<MapFoothold> =
            second.iter().filter(|_| run.is_some()).map(|&index| self.segments[index].clone()).collect();
        if run.is_some() {
            self.remove(second);
        }
        self.segments.extend(bridge.into_iter().chain(moved));
        self.runs.resize(self.segments.len(), run);
        Some(())
    }
}
