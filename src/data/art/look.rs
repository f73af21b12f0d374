//! Pictures cut into animations. Everything that is drawn from a picture is drawn from one of these.

use bevy::math::{Rect, URect, UVec2, Vec2};
use image::RgbaImage;

use super::picture::{self, Lease};
use crate::data::game_files::Sway;
use crate::plumbing::names;

/// What an animation may also be called, in the order that they are tried. The later ones are stand-ins.
pub(super) const OTHER_NAMES: [(&str, &[&str]); 13] = [
    ("stand", &["idle"]),
    ("walk", &["run", "move", "fly"]),
    ("jump", &[]),
    ("fall", &["jump"]),
    ("prone", &["crouch", "duck"]),
    ("climb", &["ladder"]),
    ("swim", &["jump"]),
    ("shoot", &["attack"]),
    ("swing", &["attack", "shoot"]),
    ("stab", &["swing", "attack", "shoot"]),
    ("cast", &["swing", "attack", "shoot"]),
    ("hurt", &["hit"]),
    ("die", &["death", "dead"]),
];

/// A part of one of a look's pictures. Its measures are in that picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub picture: usize,
    pub rect: Rect,
    /// The point that is put at the thing's place, from the top left of `rect`.
    pub origin: Vec2,
    pub ms: f64,
    /// On top of its look's scale. It is 1, unless the frame was added to a sheet from another picture.
    pub zoom: f32,
}

impl Frame {
    /// The box around what is not faint in it.
    pub(super) fn painted(&self, picture: &RgbaImage) -> Option<Rect> {
        let area = self.rect.as_urect();
        let texels = (area.min.y..area.max.y).flat_map(|y| (area.min.x..area.max.x).map(move |x| UVec2::new(x, y)));
        let boxes = texels.filter(|at| picture[(at.x, at.y)][3] > 127).map(|at| URect { min: at, max: at + 1 });
        boxes.reduce(|a, b| a.union(b)).map(|painted| painted.as_rect())
    }

    pub(super) fn is_blank(&self, picture: &RgbaImage) -> bool {
        let area = self.rect.as_urect();
        (area.min.y..area.max.y).all(|y| (area.min.x..area.max.x).all(|x| picture[(x, y)][3] == 0))
    }
}

/// It has at least one frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Animation {
    /// In lower case.
    pub name: String,
    /// What all spellings of its name have in common.
    pub(super) key: String,
    pub frames: Vec<Frame>,
    /// It does not loop, but stays on its last frame.
    pub ends: bool,
    /// Each frame's opacity at its start and at its end. Without them, it is opaque.
    pub(super) fades: Vec<[f32; 2]>,
    pub sway: Sway,
}

impl Animation {
    pub(super) fn new(name: &str, mut frames: Vec<Frame>, zigzag: bool) -> Self {
        if zigzag && frames.len() > 2 {
            let back: Vec<Frame> = frames[1..frames.len() - 1].iter().rev().copied().collect();
            frames.extend(back);
        }
        Self {
            name: name.trim().to_lowercase(),
            key: names::key(name),
            frames,
            ends: false,
            fades: Vec::new(),
            sway: Sway::default(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frames.iter().map(|frame| frame.ms).sum::<f64>() / 1000.0
    }

    /// The place of the frame that shows at this time, and the share of it that has passed. The last frame stays.
    fn place(&self, seconds: f64) -> (usize, f64) {
        let mut left = seconds * 1000.0;
        let index = self.frames.iter().position(|frame| {
            left -= frame.ms;
            left < 0.0
        });
        index.map_or((self.frames.len() - 1, 1.0), |index| (index, 1.0 + left / self.frames[index].ms))
    }

    pub fn once(&self, seconds: f64) -> &Frame {
        &self.frames[self.place(seconds).0]
    }

    /// While it loops.
    pub fn opacity(&self, seconds: f64) -> f32 {
        let (index, share) = self.place(seconds.rem_euclid(self.seconds()));
        self.fades.get(index).map_or(1.0, |[start, end]| start + (end - start) * share as f32)
    }

    /// One that `ends` stays on its last frame.
    pub fn looped(&self, seconds: f64) -> &Frame {
        self.once(if self.ends { seconds } else { seconds.rem_euclid(self.seconds()) })
    }

    /// For what the game times itself: `share` goes from 0 to 1, and each frame has an equal part of it.
    pub fn at_share(&self, share: f64) -> &Frame {
        self.frame((share * self.frames.len() as f64) as usize)
    }

    /// The last, if there are not so many.
    pub fn frame(&self, index: usize) -> &Frame {
        &self.frames[index.min(self.frames.len() - 1)]
    }
}

/// It has at least one picture and one animation.
pub(crate) struct Look {
    pub pictures: Vec<RgbaImage>,
    pub animations: Vec<Animation>,
    /// Pixels of the map in one of the picture's.
    pub scale: f32,
    /// How tall a character is in the picture, if it is to be scaled to fit its body.
    pub height: Option<f32>,
    pub is_pixel_art: bool,
    pub faces_left: bool,
    /// The level floor and the clear air that it needs as decoration, in the map's pixels.
    pub room: Vec2,
    /// How far from its left a house's door is.
    pub door: Option<f32>,
    /// As a portal, it is stretched to the portal's reach, and has a shadow.
    pub is_swirl: bool,
    /// The part of the first frame's picture that is not clear.
    pub painted: Rect,
    pub(super) _leases: Vec<Lease>,
}

impl Look {
    /// By this name, or another that is usual for it.
    pub fn own_animation(&self, name: &str) -> Option<&Animation> {
        let key = names::key(name);
        let others = OTHER_NAMES.iter().find(|(usual, _)| *usual == key).map_or(&[][..], |(_, others)| others);
        [&&*key].into_iter().chain(others).find_map(|key| self.animations.iter().find(|it| it.key == *key))
    }

    /// Without one of this name, it is the look at rest.
    pub fn animation(&self, name: &str) -> &Animation {
        self.own_animation(name).unwrap_or_else(|| self.at_rest())
    }

    pub fn at_rest(&self) -> &Animation {
        self.own_animation("stand").unwrap_or(&self.animations[0])
    }

    pub fn first_frame(&self) -> &Frame {
        self.at_rest().frame(0)
    }

    /// The whole of the first picture, in the map's pixels.
    pub fn picture_size(&self) -> Vec2 {
        Vec2::new(self.pictures[0].width() as f32, self.pictures[0].height() as f32) * self.scale
    }

    /// One of its pictures, at a smaller size.
    pub fn shrunk(&self, picture: usize, size: UVec2) -> RgbaImage {
        picture::shrunk(&self.pictures[picture], size)
    }

    /// The scale for a character whose body is this tall.
    pub fn scale_for(&self, body_height: f64) -> f32 {
        self.height.map_or(self.scale, |height| body_height as f32 / height)
    }
}
