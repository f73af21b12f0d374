//! The RON file beside a picture, which says how to cut it into frames and how to draw those.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::math::{Rect, UVec2, Vec2};
use image::RgbaImage;
use serde::Deserialize;

use super::{Animation, Frame, Look};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::ron::{self, Version};

/// Over all the animations of one look.
pub(super) const MAX_FRAMES: usize = 4096;
const USUAL_MS: f64 = 100.0;

pub(super) fn too_many_frames() -> Error {
    Error::new(format!("has more than the limit of {MAX_FRAMES} frames"))
}

/// Measures are in the picture's pixels, but for `room`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Description {
    version: Version,
    /// Without it, the picture is the one with the description's own name.
    pub picture: Option<String>,
    pub scale: Option<f32>,
    /// It is not only that of a style.
    #[serde(skip)]
    pub has_own_scale: bool,
    pub pixel_art: Option<bool>,
    /// The size of one frame in a grid. Without it, each picture is one frame.
    pub frame: Option<(u32, u32)>,
    pub origin: Option<(f32, f32)>,
    ms: Option<f64>,
    pub height: Option<f32>,
    pub faces_left: bool,
    pub room: Option<(f32, f32)>,
    pub door: Option<f32>,
    pub swirl: bool,
    pub animations: BTreeMap<String, Strip>,
}

/// The frames of one animation.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Strip {
    /// Its own, in place of the description's.
    pub pictures: Vec<String>,
    row: Option<u32>,
    column: u32,
    /// Without it, they go on to the end of the row, or of the picture if no row is given.
    frames: Option<u32>,
    ms: Option<f64>,
    zigzag: bool,
}

/// `style.ron`: what the pictures in its folder, and below it, have in common.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Style {
    version: Version,
    pub scale: Option<f32>,
    pub pixel_art: Option<bool>,
}

pub(super) fn check_range(field: &str, values: impl IntoIterator<Item = f32>, (least, most): (f32, f32)) -> Result<()> {
    match values.into_iter().find(|value| !(least..=most).contains(value)) {
        Some(value) => Err(Error::new(format!("`{field}` must be from {least} to {most}, not {value}"))),
        None => Ok(()),
    }
}

impl Style {
    pub fn parse(text: &str) -> Result<Self> {
        let style: Self = ron::parse(text)?;
        check_range("scale", style.scale, (0.01, 64.0)).map(|()| style)
    }
}

impl Description {
    pub fn parse(text: &str) -> Result<Self> {
        let it: Self = ron::parse(text)?;
        let both = |pair: Option<(f32, f32)>| pair.into_iter().flat_map(<[f32; 2]>::from);
        let times = it.animations.values().filter_map(|strip| strip.ms).chain(it.ms);
        check_range("scale", it.scale, (0.01, 64.0))?;
        check_range("frame", both(it.frame.map(|(width, height)| (width as f32, height as f32))), (1.0, 8192.0))?;
        check_range("origin", both(it.origin), (-100_000.0, 100_000.0))?;
        check_range("ms", times.map(|ms| ms as f32), (1.0, 600_000.0))?;
        check_range("door", it.door, (0.0, 8192.0))?;
        check_range("height", it.height, (1.0, 8192.0))?;
        check_range("room", both(it.room), (1.0, 8192.0))?;
        if it.animations.values().map(|strip| strip.pictures.len().max(1)).sum::<usize>() > MAX_FRAMES {
            return Err(too_many_frames());
        }
        Ok(it)
    }

    /// One pixel to each of the map's, and sharp, as Tiled shows a picture.
    pub fn as_it_is() -> Self {
        Self { pixel_art: Some(true), ..Self::default() }
    }

    pub fn has_frames(&self) -> bool {
        self.frame.is_some() || !self.animations.is_empty()
    }

    /// Those that its frames come from, where none is the main one.
    pub fn pictures(&self) -> impl Iterator<Item = Option<&str>> {
        self.animations.values().flat_map(Strip::sources).chain(self.animations.is_empty().then_some(None))
    }

    /// `picture` gives each of [`Self::pictures`], with its place. `origin` is by a frame's size.
    pub fn cut<'a, 'b>(
        &'a self,
        picture: impl Fn(Option<&'a str>) -> (usize, &'b RgbaImage),
        origin: impl Fn(Vec2) -> Vec2,
    ) -> Result<Vec<Animation>> {
        static WHOLE: LazyLock<BTreeMap<String, Strip>> =
            LazyLock::new(|| [("stand".to_owned(), Strip::default())].into());
        let (mut animations, mut room) = (Vec::new(), MAX_FRAMES);
        for (name, strip) in if self.animations.is_empty() { &*WHOLE } else { &self.animations } {
            let mut frames = Vec::new();
            for (picture, texels) in strip.sources().map(&picture) {
                let size = UVec2::from(texels.dimensions());
                let cells = strip.cells(self.frame.map_or(size, UVec2::from), size);
                let cells = cells.map_err(|error| Error::new(format!("animation {}: {error}", quoted(name))))?;
                room = room.checked_sub(cells.len()).ok_or_else(too_many_frames)?;
                let (ms, before) = (strip.ms.or(self.ms).unwrap_or(USUAL_MS), frames.len());
                frames.extend(cells.map(|rect| Frame { picture, rect, origin: origin(rect.size()), ms, zoom: 1.0 }));
                // A short row of a sheet ends in empty cells.
                while strip.frames.is_none()
                    && frames.len() > before + 1
                    && frames.pop_if(|frame| frame.is_blank(texels)).is_some()
                {}
            }
            animations.push(Animation::new(name, frames, strip.zigzag));
        }
        Ok(animations)
    }

    pub fn doubts(&self, look: &Look) -> impl Iterator<Item = Error> {
        let frame = look.first_frame();
        let is_uneven = self.frame.is_some_and(|size| {
            frame.rect.width() == size.0 as f32
                && UVec2::from(look.pictures[0].dimensions()) % UVec2::from(size) != UVec2::ZERO
        });
        let is_far = (frame.origin / frame.rect.size() - 0.5).abs().max_element() > 2.0;
        let slips = [
            (is_uneven, "its `frame` does not go evenly into its picture"),
            (is_far, "its `origin` is far outside its frame"),
        ];
        slips.into_iter().filter(|(is_so, _)| *is_so).map(|(_, text)| Error::new(text))
    }
}

impl Strip {
    fn sources(&self) -> impl Iterator<Item = Option<&str>> {
        self.pictures.iter().map(|name| Some(name.as_str())).chain(self.pictures.is_empty().then_some(None))
    }

    /// Left to right, and on into the next row.
    fn cells(&self, frame: UVec2, picture: UVec2) -> Result<impl ExactSizeIterator<Item = Rect> + use<>> {
        let grid = picture / frame;
        let first = self.row.unwrap_or(0).saturating_mul(grid.x).saturating_add(self.column);
        let to_the_end = self.row.map_or(grid.element_product(), |row| row.saturating_add(1).saturating_mul(grid.x));
        let end = self.frames.map_or(to_the_end, |count| first.saturating_add(count));
        if first >= end || end > grid.element_product() {
            return Err(Error::new(format!(
                "its frames are not all in the picture, which at {} by {} holds {} columns and {} rows, counted from 0",
                picture.x, picture.y, grid.x, grid.y
            )));
        }
        let corner = move |index: u32| UVec2::new(index % grid.x, index / grid.x) * frame;
        Ok((first..end)
            .map(move |index| Rect::from_corners(corner(index).as_vec2(), (corner(index) + frame).as_vec2())))
    }
}
