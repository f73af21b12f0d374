//! An object that hurts, in time with its frames.

use bevy::math::DVec2;

use super::Clip;
use super::animation::{is_set, number};
use crate::data::formats::Node;
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::{Frames, Hazard};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trap {
    pub damage: u32,
    /// Its art has pixels.
    pub is_painted: bool,
    frames: Frames,
}

impl Trap {
    /// None if the object can hurt no one. It is yet to be placed.
    pub(super) fn of(object: &Node, clip: &Clip) -> Option<Self> {
        let damage = number(object, "damage").map(|damage| damage as u32);
        let damage = damage.filter(|damage| *damage > 0 && is_set(object, "obstacle"))?;
        let frames = Vec::from_iter(clip.frames.iter().map(|it| (it.ms, it.hitbox.map(|it| (it.min, it.max)))));
        let swing = [0.0, 0.25].map(|share| clip.sway.offset(share * clip.sway.seconds));
        let frames = Frames::new(&frames, swing, clip.sway.seconds * 1000.0)?;
        Some(Self { damage, is_painted: clip.has_pixels(), frames })
    }

    pub(super) fn placed(self, at: DVec2, flip: bool) -> Self {
        Self { frames: self.frames.placed(at, flip), ..self }
    }

    pub fn hazard(&self, id: u32) -> Hazard {
        Hazard::animated(id, self.frames.clone(), self.damage)
    }

    /// The box that it hurts in at this time, or else will next, and how many seconds it is until it does.
    pub fn next_box(&self, seconds: f64) -> (Hitbox, f64) {
        let ((min, max), ms) = self.frames.next_box(seconds * 1000.0);
        (Hitbox { min, max }, ms / 1000.0)
    }
}
