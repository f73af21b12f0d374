//! The boxes of a hazard that is an animation, as the game's own traps are.

use std::f64::consts::TAU;
use std::sync::Arc;

use bevy::math::DVec2;

/// The top left and bottom right corners of a box.
pub(crate) type Corners = (DVec2, DVec2);

/// Loops through its frames, and may swing meanwhile. Clones share the frames.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frames {
    /// When each frame ends, in milliseconds, and the box that it hurts in. At least one has a box.
    frames: Arc<[(f64, Option<Corners>)]>,
    /// Where the swing is at the start of `swing_ms`, and a quarter of the way through.
    swing: [DVec2; 2],
    swing_ms: f64,
    at: DVec2,
    flip: bool,
    /// Around every box.
    bounds: Corners,
    /// Whether the frames differ.
    changes: bool,
    /// The least of each among the frames that hurt.
    pub(super) shortest_ms: f64,
    pub(super) smallest: DVec2,
}

impl Frames {
    /// From the length and the box of each frame. None if no frame hurts.
    pub fn new(frames: &[(f64, Option<Corners>)], swing: [DVec2; 2], swing_ms: f64) -> Option<Self> {
        let hurting = || frames.iter().filter_map(|&(ms, corners)| Some((ms, corners?)));
        let ends = frames.iter().scan(0.0, |end, &(ms, corners)| {
            *end += ms;
            Some((*end, corners))
        });
        let changes = frames.iter().any(|frame| frame.1 != frames[0].1);
        Some(Self {
            bounds: hurting().map(|(_, corners)| corners).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?,
            frames: ends.collect(),
            swing,
            swing_ms,
            at: DVec2::ZERO,
            flip: false,
            changes,
            shortest_ms: hurting().filter(|_| changes).map(|(ms, _)| ms).fold(f64::INFINITY, f64::min),
            smallest: hurting().map(|(_, (min, max))| max - min).fold(DVec2::INFINITY, DVec2::min),
        })
    }

    /// With its origin at `at`.
    pub fn placed(self, at: DVec2, flip: bool) -> Self {
        Self { at, flip, ..self }
    }

    fn in_map(&self, (min, max): Corners) -> Corners {
        let across = DVec2::new(if self.flip { -1.0 } else { 1.0 }, 1.0);
        let (a, b) = (self.at + min * across, self.at + max * across);
        (a.min(b), a.max(b))
    }

    fn loop_ms(&self) -> f64 {
        self.frames[self.frames.len() - 1].0
    }

    /// How far the swing goes along each axis.
    fn reach(&self) -> DVec2 {
        let [first, second] = self.swing;
        (first * first + second * second).map(f64::sqrt)
    }

    fn swings(&self) -> bool {
        self.swing != [DVec2::ZERO; 2]
    }

    /// The box that it hurts in at this time, or else will next, and how many milliseconds it is until it does.
    pub fn next_box(&self, clock_ms: f64) -> (Corners, f64) {
        let ms = clock_ms.rem_euclid(self.loop_ms());
        let mut start = ms;
        let now = self.frames.partition_point(|(end, _)| *end <= ms);
        let next_round = self.frames.iter().map(|&(end, corners)| (end + self.loop_ms(), corners));
        let next = self.frames[now..].iter().copied().chain(next_round).find_map(|(end, corners)| {
            start = if corners.is_some() { start } else { end };
            corners
        });
        let (min, max) = next.expect("one frame hurts");
        let turn = if self.swings() { DVec2::from_angle(TAU * clock_ms / self.swing_ms) } else { DVec2::ZERO };
        let offset = self.swing[0] * turn.x + self.swing[1] * turn.y;
        (self.in_map((min + offset, max + offset)), start - ms)
    }

    /// The box around all that it ever covers.
    pub(super) fn cover(&self) -> Corners {
        self.in_map((self.bounds.0 - self.reach(), self.bounds.1 + self.reach()))
    }

    /// Of its frames and of its swing, where they change anything.
    pub(super) fn periods(&self) -> [Option<f64>; 2] {
        [self.changes.then(|| self.loop_ms()), self.swings().then_some(self.swing_ms)]
    }

    /// The most that it swings along each axis in this long.
    pub(super) fn farthest_in(&self, ms: f64) -> DVec2 {
        if self.swings() { self.reach() * (TAU * ms / self.swing_ms) } else { DVec2::ZERO }
    }
}
