//! The things that a map file lists.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::number::{Point, Px, list, px};
use super::{ArtName, Blink, Motion};
use crate::files::ron::is_default;

/// Footholds written as a line through points, with ids and links implied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    /// The id of its first foothold; the rest count up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    /// The id of each of its footholds, in place of `id`, once they no longer count up.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "list")]
    pub ids: Vec<u32>,
    #[serde(deserialize_with = "list")]
    pub points: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default", with = "px")]
    pub force: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_drop: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
}

/// One foothold, as an export has it. A link of 0 is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFoothold {
    pub id: u32,
    pub from: Point,
    pub to: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prev: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default", with = "px")]
    pub force: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_drop: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
}

impl MapFoothold {
    /// None unless it is a floor that reaches `x`.
    pub fn height_at(&self, x: f64) -> Option<f64> {
        let (from, to) = (self.from, self.to);
        (from.0 < to.0 && (from.0..=to.0).contains(&x))
            .then(|| from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapLadder {
    #[serde(with = "px")]
    pub x: f64,
    #[serde(with = "px")]
    pub top: f64,
    #[serde(with = "px")]
    pub bottom: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rope: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub top_exit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapPortal {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: PortalKind,
    /// Without it, `to_portal` is in this map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_map: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_portal: Option<String>,
    /// The full size of the box that fires it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<Px>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<Px>,
    /// A spring's own velocity, where up is negative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub impulse: Option<Point>,
}

/// How a portal is entered.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PortalKind {
    /// Visible, and entered with Up.
    #[default]
    Door,
    /// The same, unseen.
    Hidden,
    /// Entered by touching it.
    Touch,
    /// Throws whoever touches it.
    Spring,
    /// Only a place to arrive at.
    Marker,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobSpawn {
    pub kind: String,
    pub at: Point,
    /// The least and greatest x. Without it, the mob roams its whole platform.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: Option<Point>,
}

/// The view bounds. Any side may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ViewBounds {
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<Px>,
    #[serde(skip_serializing_if = "is_default")]
    pub top: Option<Px>,
    #[serde(skip_serializing_if = "is_default")]
    pub right: Option<Px>,
    #[serde(skip_serializing_if = "is_default")]
    pub bottom: Option<Px>,
}

/// A rectangle of water, by any two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pool {
    pub from: Point,
    pub to: Point,
}

/// A rectangle that hurts, by any two opposite corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapHazard {
    pub from: Point,
    pub to: Point,
    pub damage: u32,
    /// The prop that is drawn across it.
    #[serde(default = "spikes", skip_serializing_if = "is_spikes")]
    pub look: ArtName,
    /// Returns the player to the last checkpoint, where others knock back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sends_back: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blink: Option<Blink>,
}

fn spikes() -> ArtName {
    "Spikes".into()
}

fn is_spikes(look: &ArtName) -> bool {
    *look == spikes()
}

impl MapHazard {
    /// The look of one that the map's own pictures show.
    pub const UNSEEN: &str = "none";

    /// Spikes that stand still.
    pub fn between(from: Point, to: Point) -> Self {
        Self { from, to, damage: 50, look: spikes(), sends_back: false, motion: None, blink: None }
    }
}

/// What the theme draws unless a map hides it, as one does whose own pictures show it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ThemePart {
    Ground,
    Plants,
    Ladders,
    Water,
}

impl ThemePart {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Plants, Self::Ladders, Self::Water];
}

impl PortalKind {
    pub(crate) const ALL: [Self; 5] = [Self::Door, Self::Hidden, Self::Touch, Self::Spring, Self::Marker];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decor {
    pub kind: ArtName,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    pub at: Point,
    pub text: String,
}
