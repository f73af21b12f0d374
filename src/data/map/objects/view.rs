//! The bounds of the camera, whose left and right are also the map's sides.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::object::{MapObject, ObjectKind, ObjectList, corners};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::number::{Point, Px};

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

impl ViewBounds {
    pub fn around(min: DVec2, max: DVec2) -> Self {
        let [Point(left, top), Point(right, bottom)] = [min.min(max), min.max(max)].map(Point::from);
        Self { left: Some(Px(left)), top: Some(Px(top)), right: Some(Px(right)), bottom: Some(Px(bottom)) }
    }

    /// None unless all four sides are given.
    pub fn corners(self) -> Option<(DVec2, DVec2)> {
        Some((DVec2::new(self.left?.0, self.top?.0), DVec2::new(self.right?.0, self.bottom?.0)))
    }
}

impl MapObject for ViewBounds {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "view bounds", is_exported: true }
    }

    fn feet(&self) -> Option<DVec2> {
        None
    }

    fn move_by(&mut self, by: DVec2) {
        *self = self.corners().map_or(*self, |(min, max)| Self::around(min + by, max + by));
    }

    fn grips(&self) -> Vec<DVec2> {
        self.corners().map(|(min, max)| corners(min, max)).unwrap_or_default()
    }

    fn stretch(&mut self, min: Point, max: Point) {
        *self = Self::around(min.vector(), max.vector());
    }
}

/// It counts as an object once it has all four sides, and it is never copied.
impl ObjectList for ViewBounds {
    type Object = Self;

    fn objects(&self) -> &[Self] {
        if self.corners().is_some() { std::slice::from_ref(self) } else { &[] }
    }

    fn objects_mut(&mut self) -> &mut [Self] {
        if self.corners().is_some() { std::slice::from_mut(self) } else { &mut [] }
    }

    fn add_object(&mut self, _: Self) -> Option<usize> {
        None
    }

    fn remove_object(&mut self, _: usize) {
        *self = Self::default();
    }
}
