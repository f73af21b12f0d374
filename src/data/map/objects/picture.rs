//! A picture that is placed freely in a map. With parallax and repeat, it is a background.

use bevy::math::DVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{Point, is_one, one, px, scale, share};

/// Layers go from minus this to this.
pub(crate) const MAX_LAYER: i32 = 100;
/// What moves with the map.
pub(crate) const NO_PARALLAX: Point = Point(1.0, 1.0);

/// Red, green and blue.
pub(crate) type Rgb = (u8, u8, u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Picture {
    /// A path under the project's `art/`, or one from the map's folder that starts with a dot.
    pub art: String,
    pub at: Point,
    /// Below 0 is behind the ground, 0 is between the ground and the player, and above 0 is in front of the player.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "layer")]
    pub layer: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: bool,
    #[serde(default = "one", skip_serializing_if = "is_one", with = "scale")]
    pub scale: f64,
    /// In place of `scale`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<Point>,
    /// In degrees, clockwise.
    #[serde(default, skip_serializing_if = "is_default", with = "px")]
    pub rotation: f64,
    /// The point of the picture that is put at `at`, as a share of its size. Without it, that is the picture's origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Option<Point>,
    /// The left, top, width and height of the part that is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crop: Option<(u32, u32, u32, u32)>,
    #[serde(default = "one", skip_serializing_if = "is_one", with = "share")]
    pub opacity: f64,
    /// How much of the camera's movement it shows: 0 sticks to the screen.
    #[serde(default = "no_parallax", skip_serializing_if = "has_no_parallax")]
    pub parallax: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    /// From one copy to the next, where 0 is the picture's own size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: Point,
    /// Pixels a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub color_key: Option<Rgb>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Repeat {
    #[default]
    Never,
    Across,
    Down,
    Both,
}

impl Repeat {
    /// In this order, one's place is 1 for across plus 2 for down.
    pub const ALL: [Self; 4] = [Self::Never, Self::Across, Self::Down, Self::Both];

    pub fn axes(self) -> [bool; 2] {
        [matches!(self, Self::Across | Self::Both), matches!(self, Self::Down | Self::Both)]
    }
}

pub(crate) fn no_parallax() -> Point {
    NO_PARALLAX
}

pub(crate) fn has_no_parallax(parallax: &Point) -> bool {
    *parallax == NO_PARALLAX
}

pub(crate) fn layer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    Some(i32::deserialize(deserializer)?)
        .filter(|layer| (-MAX_LAYER..=MAX_LAYER).contains(layer))
        .ok_or_else(|| D::Error::custom(format!("a layer is from -{MAX_LAYER} to {MAX_LAYER}")))
}

/// How far from its own place something is drawn while the camera looks at `focus`.
pub(crate) fn parallax_shift(parallax: Point, focus: DVec2) -> DVec2 {
    focus * (1.0 - parallax.vector())
}

impl Picture {
    pub fn new(art: String, at: Point) -> Self {
        Self {
            art,
            at,
            layer: 0,
            flip: false,
            scale: 1.0,
            size: None,
            rotation: 0.0,
            anchor: None,
            crop: None,
            opacity: 1.0,
            parallax: NO_PARALLAX,
            repeat: Repeat::Never,
            spacing: Point::default(),
            drift: Point::default(),
            color_key: None,
            when: NameList::default(),
            unless: NameList::default(),
        }
    }
}

impl MapObject for Picture {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "pictures", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
    }
}
