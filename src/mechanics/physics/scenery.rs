//! What bodies move among: footholds, ladders and the map's conditions.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::grid::{Item, ItemShape};
use super::{Checkpoint, Hazard, Motion, Portal, swept};

/// Whether a part of the scenery is there. One that is not keeps its slot, and still counts toward the map's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Presence {
    #[default]
    Always,
    ForNow,
    Gone,
}

impl Presence {
    pub fn is_there(self) -> bool {
        self != Self::Gone
    }
}

/// A directed segment that is solid from one side. y grows downward.
///
/// A floor runs left to right and a ceiling right to left. A wall drawn upward stops bodies moving
/// right, and one drawn downward stops bodies moving left. Changing one carries the bodies on it,
/// and rebuilds the spatial index, which a [`Motion`] does not.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Foothold {
    /// Names it in links, traces and snapshots.
    pub id: u32,
    /// Where it starts.
    pub from: DVec2,
    /// Where it ends.
    pub to: DVec2,
    /// A grouped wall or ceiling only stops bodies that last stood on its group, unless that is
    /// the lowest-numbered one. With no group it stops everyone.
    pub group: Option<u32>,
    /// What walking past `from` leads onto.
    pub prev: Option<u32>,
    /// What walking past `to` leads onto.
    pub next: Option<u32>,
    /// Conveyor speed in percent of walking speed, positive to the right.
    pub force: f64,
    /// Forbids dropping through it.
    pub no_drop: bool,
    /// Takes it to and fro from `from` and `to`, which stay as they are. Links only hold between those that move alike.
    pub motion: Option<Motion>,
    #[reflect(ignore, clone)]
    pub(crate) presence: Presence,
}

impl Foothold {
    /// An unlinked foothold that is solid for everyone.
    pub fn new(id: u32, from: DVec2, to: DVec2) -> Self {
        Self {
            id,
            from,
            to,
            group: None,
            prev: None,
            next: None,
            force: 0.0,
            no_drop: false,
            motion: None,
            presence: default(),
        }
    }

    /// A copy that stands still where this is when the [`MapClock`](super::MapClock) shows `clock_ms`.
    #[inline(always)]
    pub fn at(&self, clock_ms: f64) -> Self {
        let Some(motion) = &self.motion else { return *self };
        let offset = motion.offset(clock_ms);
        Self { from: self.from + offset, to: self.to + offset, motion: None, ..*self }
    }

    /// All that it ever covers.
    pub(crate) fn cover(&self) -> Item {
        match self.motion {
            None => (ItemShape::Line, self.ends()),
            motion => (ItemShape::Box, swept(self.ends(), motion)),
        }
    }

    /// Whether it can be stood on.
    pub fn is_floor(&self) -> bool {
        self.from.x < self.to.x
    }

    /// A floor's height at `x`.
    #[inline]
    pub fn y_at(&self, x: f64) -> f64 {
        let along = self.to - self.from;
        self.from.y + along.y * ((x - self.from.x) / along.x)
    }

    /// The point of a floor at `x`, or its nearer end.
    pub(crate) fn point_at(&self, x: f64) -> DVec2 {
        let x = x.max(self.from.x).min(self.to.x);
        DVec2::new(x, self.y_at(x))
    }

    /// Whether it is a floor above or below `x`.
    pub(crate) fn spans(&self, x: f64) -> bool {
        self.is_floor() && self.from.x <= x && x <= self.to.x
    }

    /// Negative on the free side. Its size is the distance from the line times the length.
    pub(crate) fn side(&self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }

    pub(crate) fn ends(&self) -> (DVec2, DVec2) {
        (self.from, self.to)
    }

    pub(crate) fn middle(&self) -> DVec2 {
        self.from.midpoint(self.to)
    }
}

/// A ladder or rope.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Ladder {
    /// Where it hangs.
    pub x: f64,
    /// The y of its upper end.
    pub top: f64,
    /// The y of its lower end.
    pub bottom: f64,
    /// Whether it can be left at the top.
    pub top_exit: bool,
    /// Whether to draw it as a rope. Both climb alike.
    pub rope: bool,
    /// Takes it to and fro from the place above, which stays as it is.
    pub motion: Option<Motion>,
    #[reflect(ignore, clone)]
    pub(crate) presence: Presence,
}

impl Ladder {
    /// A ladder that can be left at the top. The ends may come in either order.
    pub fn new(x: f64, top: f64, bottom: f64) -> Self {
        Self {
            x,
            top: top.min(bottom),
            bottom: top.max(bottom),
            top_exit: true,
            rope: false,
            motion: None,
            presence: default(),
        }
    }

    /// A copy that hangs still where this is when the [`MapClock`](super::MapClock) shows `clock_ms`.
    pub fn at(&self, clock_ms: f64) -> Self {
        let Some(motion) = &self.motion else { return *self };
        let DVec2 { x, y } = motion.offset(clock_ms);
        Self { x: self.x + x, top: self.top + y, bottom: self.bottom + y, motion: None, ..*self }
    }

    /// The box around all that it ever covers.
    pub(crate) fn cover(&self) -> (DVec2, DVec2) {
        swept(self.ends(), self.motion)
    }

    pub(crate) fn ends(&self) -> (DVec2, DVec2) {
        (DVec2::new(self.x, self.top), DVec2::new(self.x, self.bottom))
    }
}

/// Conditions that hold across the map.
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Clone, Default)]
#[non_exhaustive]
pub struct Environment {
    /// Where a body that falls out of the map returns.
    pub spawn: DVec2,
    /// The left and right view bounds, which tighten the map's sides.
    pub view: Option<(f64, f64)>,
    /// Below 1, the map is ice.
    pub friction: f64,
    /// Whether the whole map is water.
    pub underwater: bool,
    /// Pools, each by its top-left and bottom-right corners.
    pub water: Vec<(DVec2, DVec2)>,
    /// Forbids jumping.
    pub no_jump: bool,
    /// Forbids dropping through floors.
    pub no_drop: bool,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            spawn: DVec2::ZERO,
            view: None,
            friction: 1.0,
            underwater: false,
            water: Vec::new(),
            no_jump: false,
            no_drop: false,
        }
    }
}

impl Environment {
    #[inline]
    pub(crate) fn has_water(&self) -> bool {
        self.underwater || !self.water.is_empty()
    }

    /// Whether `point` is under water.
    #[inline]
    pub fn is_water(&self, point: DVec2) -> bool {
        self.underwater || self.water.iter().any(|&(min, max)| point.cmpge(min).all() && point.cmple(max).all())
    }
}

/// Which of the limits around a map hold. All do by default, and loading a map leaves this alone.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Clone, Default)]
#[non_exhaustive]
pub struct Boundaries {
    /// Bodies stop just inside the outermost footholds, or the view bounds.
    pub sides: bool,
    /// Bodies stop some way above the highest foothold, ladder or portal.
    pub ceiling: bool,
    /// A body that falls far below the lowest foothold returns to [`Environment::spawn`].
    pub respawn: bool,
}

impl Boundaries {
    /// An open world: bodies go as far as they can in every direction, and fall forever.
    pub const NONE: Self = Self { sides: false, ceiling: false, respawn: false };
}

impl Default for Boundaries {
    fn default() -> Self {
        Self { sides: true, ceiling: true, respawn: true }
    }
}

/// A copy of the scenery's entities and resources, as plain data.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scenery {
    pub footholds: Vec<Foothold>,
    pub ladders: Vec<Ladder>,
    pub portals: Vec<Portal>,
    pub hazards: Vec<Hazard>,
    pub checkpoints: Vec<Checkpoint>,
    pub environment: Environment,
    pub boundaries: Boundaries,
}

impl Scenery {
    /// Drops what has no place, and sorts the rest so that entity order can never matter.
    pub fn canonical(mut self) -> Self {
        let of_lines = self.footholds.iter_mut().map(|it| &mut it.motion);
        let of_things =
            self.ladders.iter_mut().map(|it| &mut it.motion).chain(self.hazards.iter_mut().map(|it| &mut it.motion));
        of_lines.chain(of_things).for_each(|motion| *motion = motion.filter(Motion::is_sound));
        self.footholds.retain(|foothold| foothold.from.is_finite() && foothold.to.is_finite());
        self.footholds.sort_by(|a, b| {
            let ends = |f: &Foothold| [f.from.x, f.from.y, f.to.x, f.to.y, f.force];
            let rest = |f: &Foothold| (f.group, f.prev, f.next, f.no_drop);
            a.id.cmp(&b.id)
                .then_with(|| in_order(ends(a), ends(b)))
                .then_with(|| rest(a).cmp(&rest(b)))
                .then_with(|| by_motion(a.motion, b.motion))
        });
        self.ladders.retain(|ladder| (ladder.x + ladder.top + ladder.bottom).is_finite());
        let place = |ladder: &Ladder| [ladder.x, ladder.top, ladder.bottom, ladder.top_exit.into(), ladder.rope.into()];
        self.ladders.sort_by(|a, b| in_order(place(a), place(b)).then_with(|| by_motion(a.motion, b.motion)));
        self.portals.retain(|portal| portal.position.is_finite());
        self.portals.sort_by_key(|portal| portal.id);
        self.hazards.retain(|hazard| hazard.min.is_finite() && hazard.max.is_finite());
        self.hazards.sort_by_key(|hazard| hazard.id);
        self.checkpoints.retain(|checkpoint| checkpoint.position.is_finite());
        self.checkpoints.sort_by_key(|checkpoint| checkpoint.id);
        self
    }
}

fn by_motion(a: Option<Motion>, b: Option<Motion>) -> std::cmp::Ordering {
    in_order(a.map(Motion::numbers).unwrap_or_default(), b.map(Motion::numbers).unwrap_or_default())
}

fn in_order<const N: usize>(a: [f64; N], b: [f64; N]) -> std::cmp::Ordering {
    a.partial_cmp(&b).unwrap_or(std::cmp::Ordering::Equal)
}
