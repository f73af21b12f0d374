//! Guesses what is solid from the footholds alone, as columns of rock under each floor.

use bevy::math::DVec2;

use super::Rock;
use crate::mechanics::physics::{Foothold, Geometry, Slot};
use crate::window::view::overdraw::Overdraw;

/// The thinnest rock under a floor, at the tip of a floating platform.
const TIP: f64 = 13.0;
/// A wall no taller than this is only a platform's rim.
const RIM: f64 = 26.0;
/// Rock that ends within this of a floor under it would be jumped into, from there or from a step beside it.
const HEADROOM: f64 = 250.0;
/// How far ground with nothing under it runs on below the view, and beyond its sides.
pub(super) const DEEP: f64 = 1500.0;

/// Rock from a floor down to `bottom`, between two x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window::view) struct Column {
    pub top: [DVec2; 2],
    pub bottom: [f64; 2],
    pub force: f64,
}

/// Footholds that are linked end to end, and the rock that they bound.
#[derive(Debug)]
pub(in crate::window::view) struct Landform {
    /// Each unbroken stretch of floor, left to right.
    pub runs: Vec<Vec<Column>>,
    /// Walls and ceilings with none of that rock behind them, which need some of their own.
    pub bare: Vec<Foothold>,
    pub is_floating: bool,
    /// What the rest of the map stands above.
    pub is_ground: bool,
    /// A closed outline, whose rock ends at its ceilings.
    pub is_solid: bool,
}

/// The footholds that are worth drawing, if some lie in a heap.
pub(in crate::window::view) fn thinned(geometry: &Geometry) -> Option<Geometry> {
    let mut overdraw = Overdraw::up_to(12.0);
    let mut scenery = geometry.scenery.clone();
    scenery
        .footholds
        .retain(|foothold| overdraw.admits(foothold.middle(), (foothold.to - foothold.from).abs().max(DVec2::Y * RIM)));
    (scenery.footholds.len() < geometry.footholds().len()).then(|| Geometry::new(scenery))
}

/// Without `has_ground`, these are only platforms in a map whose ground is drawn otherwise.
pub(in crate::window::view) fn shapes(geometry: &Geometry, view: (DVec2, DVec2), has_ground: bool) -> Vec<Landform> {
    let widths: f64 = geometry.floors().map(|(_, floor)| floor.to.x - floor.from.x).sum();
    let lowest = geometry.floors().map(|(_, floor)| floor.from.y.max(floor.to.y)).fold(f64::MIN, f64::max);
    // Narrow columns follow a curved underside; a vast map makes do with wider ones.
    let finder = ShapeFinder { geometry, view, has_ground, lowest, column_width: (widths / 40_000.0).max(10.0) };
    chains(geometry).iter().map(|chain| finder.shape(chain)).collect()
}

/// Every foothold, once, in the order of its links.
fn chains(geometry: &Geometry) -> Vec<Vec<Foothold>> {
    let count = geometry.footholds().len();
    let mut next: Vec<Option<Slot>> =
        geometry.footholds().iter().map(|foothold| geometry.linked(foothold, true)).collect();
    for (slot, foothold) in (0..).zip(geometry.footholds()) {
        if let Some(prev) = geometry.linked(foothold, false) {
            next[prev as usize].get_or_insert(slot);
        }
    }
    let mut is_led_to = vec![false; count];
    next.iter().flatten().for_each(|&slot| is_led_to[slot as usize] = true);
    // Chains start at their heads. What is left is loops, which are best cut at a wall.
    let mut starts: Vec<usize> = (0..count).collect();
    starts.sort_by_key(|&slot| (is_led_to[slot], geometry.footholds()[slot].is_floor()));
    let mut used = vec![false; count];
    let follow = |start: usize| {
        let slots = std::iter::successors(Some(start), |&slot| next[slot].map(|next| next as usize));
        slots
            .take_while(|&slot| !std::mem::replace(&mut used[slot], true))
            .map(|slot| geometry.footholds()[slot])
            .collect::<Vec<_>>()
    };
    starts.into_iter().map(follow).filter(|chain| !chain.is_empty()).collect()
}

struct ShapeFinder<'a> {
    geometry: &'a Geometry,
    view: (DVec2, DVec2),
    has_ground: bool,
    lowest: f64,
    column_width: f64,
}

impl ShapeFinder<'_> {
    fn is_over_nothing(&self, point: DVec2) -> bool {
        self.geometry.at_rest().floor_below(point + DVec2::Y * TIP).is_none()
    }

    /// Ground is what the rest of the map stands above. A stepping stone over a void is not.
    fn is_ground(&self, chain: &[Foothold]) -> bool {
        let floors = || chain.iter().filter(|foothold| foothold.is_floor());
        let width = |floor: &Foothold| floor.to.x - floor.from.x;
        let (all, bare): (f64, f64) =
            (floors().map(width).sum(), floors().filter(|floor| self.is_over_nothing(floor.middle())).map(width).sum());
        let above_lowest = self.lowest - floors().map(|floor| floor.from.y.max(floor.to.y)).fold(f64::MIN, f64::max);
        bare * 2.0 >= all && (all >= 900.0 || (above_lowest <= 130.0 && all >= 240.0) || above_lowest <= 0.0)
    }

    /// A wall with a group only stops those who come from that group, unless it is the lowest.
    fn can_stop_player(&self, wall: &Foothold) -> bool {
        let in_front = wall.middle() - (wall.to - wall.from).normalize().perp() * 2.0;
        let comes_from = self.geometry.at_rest().floor_below(in_front).map(|slot| self.geometry.foothold(slot).group);
        wall.group.is_none() || wall.group == self.geometry.lowest_group || comes_from == Some(wall.group)
    }

    /// The first ceiling of a solid under `point`. A cave's is in another chain than the ground over it.
    fn solid_ceiling(&self, point: DVec2) -> Option<&Foothold> {
        let mut depths = std::iter::successors(Some(200.0), |depth: &f64| {
            (point.y + depth < self.geometry.max.y).then_some(depth * 4.0)
        });
        depths.find_map(|depth| {
            let near = self
                .geometry
                .grid
                .within(point, point + DVec2::Y * depth)
                .into_iter()
                .map(|slot| self.geometry.foothold(slot));
            nearest_ceiling(near.filter(|it| is_solid(it) && it.y_at(point.x) <= point.y + depth), point)
        })
    }

    fn shape(&self, chain: &[Foothold]) -> Landform {
        let is_a_solid = chain.len() > 2 && chain[0].from == chain[chain.len() - 1].to && chain.iter().all(is_solid);
        let is_ground = self.has_ground && self.is_ground(chain);
        let ceilings: Vec<&Foothold> =
            chain.iter().filter(|foothold| foothold.to.x < foothold.from.x).take(500).collect();
        let stretches: Vec<&[Foothold]> = chain.chunk_by(|a, b| a.is_floor() == b.is_floor()).collect();
        let (mut runs, mut is_floating) = (Vec::new(), !is_ground);
        for (index, floors) in stretches.iter().enumerate().filter(|(_, stretch)| stretch[0].is_floor()) {
            let (first, last) = (floors[0].from, floors[floors.len() - 1].to);
            // A cliff reaches the bottom of its wall, and on into the floor there if there is one.
            let foot = |walls: Option<usize>, beyond: Option<usize>, edge: DVec2| {
                let lowest = stretches
                    .get(walls?)?
                    .iter()
                    .flat_map(|wall| [wall.from, wall.to])
                    .filter(|end| (end.x - edge.x).abs() < 1.5)
                    .map(|end| end.y)
                    .reduce(f64::max)?;
                let on_floor = beyond.is_some_and(|beyond| beyond < stretches.len()) && lowest > edge.y;
                (on_floor || lowest > edge.y + RIM).then_some(lowest + if on_floor { 2.0 * TIP } else { 0.0 })
            };
            let feet =
                [foot(index.checked_sub(1), index.checked_sub(2), first), foot(Some(index + 1), Some(index + 2), last)];
            let cliff = feet.into_iter().flatten().reduce(f64::max);
            let joined = [index > 1 || feet[0].is_some(), index + 2 < stretches.len() || feet[1].is_some()];
            is_floating &= cliff.is_none_or(|cliff| cliff < first.y.max(last.y) + 70.0);
            let bottom = |point: DVec2, middle: DVec2| {
                let from_tip = |joined: bool, gap: f64| if joined { f64::MAX } else { gap };
                let inward = from_tip(joined[0], point.x - first.x).min(from_tip(joined[1], last.x - point.x));
                let thin = point.y + platform_thickness(last.x - first.x, inward);
                let ceiling = if is_a_solid {
                    self.solid_ceiling(middle)
                } else {
                    nearest_ceiling(ceilings.iter().copied(), middle)
                };
                let bottom = match ceiling {
                    Some(ceiling) => ceiling.y_at(point.x.clamp(ceiling.to.x, ceiling.from.x)).max(point.y + TIP),
                    None if is_ground && self.is_over_nothing(middle) => return self.view.1.y.max(self.lowest) + DEEP,
                    None => cliff.unwrap_or(f64::MIN).max(thin),
                };
                // Walls with a group do not keep out whoever walks on a floor that passes under this one.
                let passes_under =
                    || self.geometry.at_rest().best_floor(middle.x, thin + TIP, bottom + HEADROOM, |_, y| y).is_some();
                if bottom > thin && floors[0].group.is_some() && passes_under() { thin } else { bottom }
            };
            let mut run: Vec<Column> = floors.iter().flat_map(|floor| self.columns(floor, &bottom)).collect();
            self.run_off_screen(&mut run);
            runs.push(run);
        }
        let rock = Rock::new(&runs);
        let walls = chain
            .iter()
            .filter(|foothold| !is_a_solid && !foothold.is_floor() && foothold.from.distance(foothold.to) > RIM);
        let bare = walls
            .filter(|wall| {
                self.can_stop_player(wall)
                    && !rock.covers(wall.middle() + (wall.to - wall.from).normalize().perp() * 2.0)
            })
            .copied()
            .collect();
        Landform { runs, bare, is_floating: is_floating && !is_a_solid, is_ground, is_solid: is_a_solid }
    }

    fn columns(&self, floor: &Foothold, bottom: &impl Fn(DVec2, DVec2) -> f64) -> Vec<Column> {
        let count = ((floor.to.x - floor.from.x) / self.column_width).ceil();
        let column = |index: u32| {
            let top = [index, index + 1].map(|edge| floor.from.lerp(floor.to, f64::from(edge) / count));
            Column { top, bottom: top.map(|point| bottom(point, top[0].midpoint(top[1]))), force: floor.force }
        };
        (0..count as u32).map(column).collect()
    }

    /// Ground that reaches the side of the view goes on, for windows wider than the map.
    fn run_off_screen(&self, run: &mut Vec<Column>) {
        let (Some(&first), Some(&last)) = (run.first(), run.last()) else { return };
        let is_deep = |column: Column| column.bottom[0] >= self.lowest + DEEP;
        if is_deep(first) && first.top[0].x <= self.view.0.x.max(self.geometry.min.x) {
            run.insert(0, Column { top: [first.top[0] - DVec2::X * DEEP, first.top[0]], force: 0.0, ..first });
        }
        if is_deep(last) && last.top[1].x >= self.view.1.x.min(self.geometry.max.x) {
            run.push(Column { top: [last.top[1], last.top[1] + DVec2::X * DEEP], force: 0.0, ..last });
        }
    }
}

/// Whether it is a side of something that nobody can get into.
fn is_solid(foothold: &Foothold) -> bool {
    foothold.no_drop && foothold.group.is_none()
}

fn nearest_ceiling<'a>(footholds: impl Iterator<Item = &'a Foothold>, point: DVec2) -> Option<&'a Foothold> {
    let under = footholds
        .filter(|it| it.to.x < it.from.x && it.to.x <= point.x && point.x <= it.from.x && it.y_at(point.x) > point.y);
    under.min_by(|a, b| a.y_at(point.x).total_cmp(&b.y_at(point.x)))
}

/// How thick a floating platform of this `width` is, `inward` of its nearer tip.
fn platform_thickness(width: f64, inward: f64) -> f64 {
    let thickest = (width * 0.2).clamp(24.0, 40.0);
    let taper = (width / 2.0).clamp(1.0, 46.0);
    TIP + (thickest - TIP) * (1.0 - (1.0 - inward.min(taper) / taper).powi(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scene;

    /// A block whose walls go down to the ground, and a lone wall beside it.
    fn drawn(group: &str) -> (bool, usize) {
        let block = format!(
            "({group} points: [(0, 0), (0, -300), (200, -300), (200, 0)]), ({group} points: [(400, 0), (400, -300)])"
        );
        let level = Scene::map(&format!("runs: [(group: 0, points: [(-900, 0), (900, 0)]), {block}]")).0.level;
        let shapes = shapes(&level.geometry, (DVec2::splat(-900.0), DVec2::splat(900.0)), true);
        let is_rock = Rock::new(shapes.iter().flat_map(|shape| &shape.runs)).covers(DVec2::new(100.0, -40.0));
        (is_rock, shapes.iter().map(|shape| shape.bare.len()).sum())
    }

    #[test]
    fn only_what_stops_the_player_is_drawn_as_rock() {
        assert_eq!((drawn(""), drawn("group: 5,")), ((true, 1), (false, 0)));
    }
}
