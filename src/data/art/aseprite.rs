//! The JSON that Aseprite writes beside a sheet, as a hash or as an array.

use std::collections::HashMap;
use std::fmt;

use bevy::math::{Rect, UVec2, Vec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::description::{MAX_FRAMES, check_range, too_many_frames};
use super::{Animation, Frame};
use crate::plumbing::error::{Error, Result, printable, quoted};

/// A tag that repeats for more frames than this is as good as endless.
const MAX_REPEATED_FRAMES: usize = 256;
/// No more are looked for in the names of frames.
const MAX_LAYERS: usize = 100;

#[derive(Deserialize)]
pub(super) struct Sheet {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<Cel>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cel {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies in the whole sprite.
    #[serde(default)]
    sprite_source_size: Area,
    source_size: Option<Area>,
    duration: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    size: Option<Area>,
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
    layers: Vec<AsepriteLayer>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// How many times it plays. Aseprite writes the number as text.
    #[serde(default)]
    repeat: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AsepriteLayer {
    name: String,
}

#[derive(Deserialize)]
struct Slice {
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    bounds: Area,
    pivot: Option<Area>,
}

/// A hash's order is the frames' order, which a map type would lose.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cel>, D::Error> {
    struct Cels;

    impl<'de> Visitor<'de> for Cels {
        type Value = Vec<Cel>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Cel>, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Vec<Cel>, A::Error> {
            std::iter::from_fn(|| entries.next_entry().transpose())
                .map(|entry| entry.map(|(filename, cel)| Cel { filename, ..cel }))
                .collect()
        }
    }

    deserializer.deserialize_any(Cels)
}

impl Area {
    fn corner(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    fn size(self) -> Vec2 {
        Vec2::new(self.w, self.h)
    }
}

impl Cel {
    /// Its place in the picture, without Aseprite's Inner Padding.
    fn rect(&self) -> Rect {
        let painted = Some(self.sprite_source_size.size()).filter(|size| size.min_element() >= 1.0);
        let padding = painted.map_or(Vec2::ZERO, |size| ((self.frame.size() - size) / 2.0).max(Vec2::ZERO));
        Rect::from_corners(self.frame.corner() + padding, self.frame.corner() + self.frame.size() - padding)
    }
}

impl Tag {
    fn animation(&self, mut frames: Vec<Frame>) -> Animation {
        if self.direction.ends_with("reverse") {
            frames.reverse();
        }
        let (count, zigzag) = (frames.len(), self.direction.starts_with("pingpong"));
        let mut animation = Animation::new(&self.name, frames, zigzag);
        let times = self.repeat.as_u64().or_else(|| self.repeat.as_str()?.parse().ok()).filter(|times| *times > 0);
        if let Some(times) = times.map(|times| times.min(u16::MAX.into()) as usize) {
            // Each way of a ping-pong counts as one time.
            let length = if zigzag { times * (count - 1) + 1 } else { times * count };
            if length <= MAX_REPEATED_FRAMES.max(count) {
                animation.frames = animation.frames.iter().copied().cycle().take(length).collect();
                animation.ends = true;
            }
        }
        animation
    }
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Self> {
        let sheet: Self = serde_json::from_str(text).map_err(|cause| {
            let cause: String = printable(cause).chars().take(200).collect();
            Error::new(format!("is not the JSON of an Aseprite sheet: {cause}"))
        })?;
        let count = sheet.frames.len();
        if count == 0 || sheet.frames.iter().any(|cel| cel.rotated) {
            return Err(Error::new("needs at least one frame, and none that is rotated"));
        } else if let Some(tag) = sheet.meta.frame_tags.iter().find(|tag| tag.from > tag.to || tag.to >= count) {
            return Err(Error::new(format!(
                "the tag {} is of frames {} to {}, and the sheet has {count}: export it again with its empty frames",
                quoted(&tag.name),
                tag.from,
                tag.to
            )));
        } else if count.max(sheet.meta.frame_tags.iter().map(|tag| tag.to - tag.from + 1).sum()) > MAX_FRAMES {
            return Err(too_many_frames());
        }
        Ok(sheet)
    }

    /// Aseprite may write a whole path, on the artist's own machine.
    pub fn picture_name(&self) -> &str {
        self.meta.image.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// With Split Layers, the names of two frames differ only in their layers'. Those are in brackets, unless the
    /// artist chose another pattern.
    pub fn doubt(&self) -> Option<Error> {
        let mut layers_by_frame = HashMap::new();
        let is_split = self.frames.iter().any(|Cel { filename, .. }| {
            let listed = self.meta.layers.iter().take(MAX_LAYERS).map(|layer| &*layer.name);
            let bracketed = filename.rsplit_once('(').and_then(|(_, rest)| Some(rest.split_once(')')?.0));
            // A layer that is named by a number would be taken for the frame's own.
            listed.filter(|layer| layer.contains(char::is_alphabetic)).chain(bracketed).any(|layer| {
                filename.rsplit_once(layer).is_some_and(|rest| *layers_by_frame.entry(rest).or_insert(layer) != layer)
            })
        });
        is_split.then(|| {
            Error::new("has split layers, which are not drawn over each other: export it without Split Layers")
        })
    }

    pub fn pivot(&self) -> Option<Vec2> {
        self.meta
            .slices
            .iter()
            .flat_map(|slice| &slice.keys)
            .find_map(|key| Some(key.bounds.corner() + key.pivot?.corner()))
    }

    /// One for each tag, or else one of all the frames. `origin` gives that of a whole sprite, from its size.
    pub fn animations(&self, picture: UVec2, origin: impl Fn(Vec2) -> Vec2) -> Result<Vec<Animation>> {
        let is_inside = |Area { x, y, w, h }: Area| {
            x.min(y) >= 0.0 && w.min(h) >= 1.0 && x + w <= picture.x as f32 && y + h <= picture.y as f32
        };
        if self.meta.size.is_some_and(|size| size.size() != picture.as_vec2())
            || !self.frames.iter().all(|cel| is_inside(cel.frame))
        {
            return Err(Error::new(format!(
                "does not fit its picture, which is {} by {}: export the two together",
                picture.x, picture.y
            )));
        }
        check_range("duration", self.frames.iter().filter_map(|cel| Some(cel.duration? as f32)), (1.0, 600_000.0))?;
        let frame = |cel: &Cel| Frame {
            picture: 0,
            rect: cel.rect(),
            origin: origin(cel.source_size.map_or(cel.rect().size(), Area::size)) - cel.sprite_source_size.corner(),
            ms: cel.duration.unwrap_or(100.0),
            zoom: 1.0,
        };
        let tagged = |tag: &Tag| tag.animation(self.frames[tag.from..=tag.to].iter().map(frame).collect());
        Ok(match &self.meta.frame_tags[..] {
            [] => vec![Animation::new("stand", self.frames.iter().map(frame).collect(), false)],
            tags => tags.iter().map(tagged).collect(),
        })
    }
}
