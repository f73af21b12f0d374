//! An object that hurts, in time with its frames.

use std::sync::Arc;

use bevy::math::DVec2;

use super::animation::{is_set, number};
use super::{Clip, Sway};
use crate::damage::Hitbox;
use crate::formats::Node;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trap {
    at: DVec2,
    flip: bool,
    pub damage: u32,
    /// Its art has pixels.
    pub is_painted: bool,
    sway: Sway,
    /// When each frame ends, in milliseconds, and the box that it hurts in.
    frames: Arc<[(f64, Option<Hitbox>)]>,
}

impl Trap {
    /// None if the object can hurt no one. It is yet to be placed.
    pub(super) fn of(object: &Node, clip: &Clip) -> Option<Self> {
        let frames = clip.frames.iter().scan(0.0, |end, frame| {
            *end += frame.ms;
            Some((*end, frame.hitbox))
        });
        Some(Self {
            at: DVec2::ZERO,
            flip: false,
            damage: number(object, "damage").map(|damage| damage as u32).filter(|damage| *damage > 0)?,
            is_painted: clip.has_pixels(),
            sway: clip.sway,
            frames: frames.collect(),
        })
        .filter(|trap| is_set(object, "obstacle") && trap.frames.iter().any(|(_, hitbox)| hitbox.is_some()))
    }

    pub(super) fn placed(self, at: DVec2, flip: bool) -> Self {
        Self { at, flip, ..self }
    }

    /// The box that it hurts in at this time, or else will next, and how many seconds it is until it does.
    pub fn next_box(&self, seconds: f64) -> (Hitbox, f64) {
        let length = self.frames.last().map_or(1.0, |(end, _)| *end);
        let ms = (seconds * 1000.0).rem_euclid(length);
        let mut start = ms;
        let now = self.frames.partition_point(|(end, _)| *end <= ms);
        let next_round = self.frames.iter().map(|&(end, hitbox)| (end + length, hitbox));
        let mut coming = self.frames[now..].iter().copied().chain(next_round);
        let hitbox = coming.find_map(|(end, hitbox)| {
            start = if hitbox.is_some() { start } else { end };
            hitbox
        });
        let sway = self.sway.offset(seconds) * DVec2::new(if self.flip { -1.0 } else { 1.0 }, 1.0);
        (hitbox.expect("a trap has a frame that hurts").placed(self.at + sway, self.flip), (start - ms) / 1000.0)
    }

    pub fn hitbox(&self, seconds: f64) -> Option<Hitbox> {
        let (hitbox, wait) = self.next_box(seconds);
        (wait == 0.0).then_some(hitbox)
    }
}
