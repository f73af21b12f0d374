//! The frames of one of the game's animations: their timing and their boxes, and where their pixels are.

use std::collections::HashSet;
use std::f64::consts::TAU;

use bevy::math::DVec2;

use super::{GameFiles, Place};
use crate::data::formats::Node;
use crate::data::formats::canvas::Canvas;
use crate::mechanics::damage::Hitbox;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::number::Point;

const USUAL_MS: f64 = 100.0;
const USUAL_SWAY_MS: f64 = 5000.0;
const MAX_FRAMES: usize = 1000;
/// Of one map's scenery, or of one mob. A blank picture packs a thousand to one, so a small file can ask for far more.
pub(crate) const MAX_PIXELS: u64 = 8 * LARGEST_PICTURE;
/// A larger one is refused when it is drawn, by its size.
const LARGEST_PICTURE: u64 = 4096 * 4096;

/// It has at least one frame.
pub(crate) struct Clip {
    pub frames: Vec<ClipFrame>,
    pub sway: Sway,
    /// Why a frame was left out, if any was.
    pub fault: Option<Error>,
}

#[derive(Clone)]
pub(crate) struct ClipFrame {
    /// A node that is a picture.
    pub pixels: Place,
    pub origin: DVec2,
    pub ms: f64,
    /// At its start, and at its end.
    pub opacity: [f32; 2],
    /// What it hurts or is hit in, from its origin.
    pub hitbox: Option<Hitbox>,
    /// A tile's place in the order of its layer.
    pub z: f64,
}

/// A swing to each side of a thing's place. With both axes, it is an ellipse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sway {
    pub reach: DVec2,
    pub seconds: f64,
}

/// A field that is absent or makes no sense is left to its default, since art is not worth refusing a map for.
pub(super) fn number(node: &Node, name: &str) -> Option<f64> {
    node.px(name).ok().flatten().map(|px| px.0)
}

pub(super) fn is_set(node: &Node, name: &str) -> bool {
    number(node, name).is_some_and(|number| number != 0.0)
}

impl Sway {
    fn of(node: &Node) -> Option<Self> {
        let axes = [DVec2::X, DVec2::Y, DVec2::ONE].get((number(node, "moveType")? as usize).checked_sub(1)?)?;
        let [across, down] = ["moveW", "moveH"].map(|name| number(node, name).unwrap_or(0.0));
        let ms = number(node, "moveP").filter(|ms| *ms >= 1.0).unwrap_or(USUAL_SWAY_MS);
        Some(Self { reach: axes * DVec2::new(across, down), seconds: ms / 1000.0 })
    }

    pub fn offset(self, seconds: f64) -> DVec2 {
        if self.reach == DVec2::ZERO {
            return DVec2::ZERO;
        }
        let turn = DVec2::from_angle(TAU * seconds / self.seconds);
        self.reach * if self.reach.x == 0.0 { DVec2::splat(turn.x) } else { turn }
    }
}

impl ClipFrame {
    pub fn canvas(&self) -> &Canvas {
        self.pixels.canvas.as_deref().expect("only a picture is made a frame")
    }

    /// The box around its picture, from its origin.
    pub fn bounds(&self) -> Hitbox {
        Hitbox { min: -self.origin, max: self.canvas().size.as_dvec2() - self.origin }
    }
}

impl Clip {
    pub fn has_pixels(&self) -> bool {
        self.frames[0].canvas().has_pixels()
    }

    /// How many decoding it would make.
    pub fn pixel_count(&self) -> u64 {
        let mut seen = HashSet::new();
        let canvases = self
            .frames
            .iter()
            .map(ClipFrame::canvas)
            .filter(|it| it.has_pixels() && seen.insert(std::ptr::from_ref(*it)));
        canvases.map(|it| it.size.as_u64vec2().element_product().min(LARGEST_PICTURE)).sum()
    }

    /// The box around all its frames, from its origin.
    pub fn bounds(&self) -> Hitbox {
        self.frames.iter().map(ClipFrame::bounds).fold(self.frames[0].bounds(), Hitbox::union)
    }
}

impl GameFiles {
    /// A picture is one frame. A folder's frames are its numbered children, but for those that cannot be read.
    pub fn clip(&self, place: &Place) -> Result<Clip> {
        let mut numbered: Vec<(u32, usize)> =
            place.children.iter().enumerate().filter_map(|(step, child)| Some((child.index()?, step))).collect();
        numbered.sort_unstable();
        let pictures: Vec<Result<Place>> = match &place.canvas {
            Some(_) => vec![Ok(place.clone())],
            None if numbered.len() > MAX_FRAMES => {
                return Err(place.fault(format!("has more than the limit of {MAX_FRAMES} frames")));
            }
            None => numbered.into_iter().map(|(_, step)| self.follow(place.step(step))).collect(),
        };
        let first = pictures.iter().flatten().find(|picture| picture.canvas.is_some());
        let sway = first.and_then(|first| Sway::of(first)).or_else(|| Sway::of(place)).unwrap_or_default();
        let (mut frames, mut fault) = (Vec::new(), None);
        for picture in pictures.into_iter().filter(|picture| !picture.as_ref().is_ok_and(|it| it.canvas.is_none())) {
            match picture.and_then(|picture| self.frame(picture)) {
                Ok(frame) => frames.push(frame),
                Err(error) => _ = fault.get_or_insert(error),
            }
        }
        if frames.is_empty() {
            return Err(fault.unwrap_or_else(|| place.fault("has no pictures")));
        }
        if is_set(place, "zigzag") && frames.len() > 2 {
            let back: Vec<ClipFrame> = frames[1..frames.len() - 1].iter().rev().cloned().collect();
            frames.extend(back);
        }
        Ok(Clip { frames, sway, fault })
    }

    fn frame(&self, picture: Place) -> Result<ClipFrame> {
        let pixels = self.pixels_of(picture.clone())?;
        if pixels.canvas.is_none() {
            return Err(picture.fault("links to something that is not a picture"));
        }
        let vector = |name: &str| picture.vector(name).map(Point::vector);
        let opacity = |name: &str| number(&picture, name).map(|byte| (byte / 255.0).clamp(0.0, 1.0) as f32);
        let start = opacity("a0").unwrap_or(1.0);
        Ok(ClipFrame {
            pixels,
            origin: vector("origin").unwrap_or_default(),
            ms: number(&picture, "delay").map(f64::abs).filter(|ms| *ms >= 1.0).unwrap_or(USUAL_MS),
            opacity: [start, opacity("a1").unwrap_or(start)],
            hitbox: vector("lt").zip(vector("rb")).filter(|(a, b)| a != b).map(|(a, b)| Hitbox::between(a, b)),
            z: number(&picture, "z").unwrap_or(0.0),
        })
    }
}
