//! A door, a spring or a place to arrive at.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::Map;
use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::mechanics::physics::{Portal, PortalKind, Scenery};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{Point, Px};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl MapObject for MapPortal {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "portals", is_exported: true }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
    }

    fn tell_apart(&mut self, map: &Map) {
        self.name = map.free_portal_name(&self.name);
    }

    fn add_to(&self, id: u32, scenery: &mut Scenery) {
        scenery.portals.push(Portal {
            name: self.name.clone(),
            to_map: self.to_map.clone(),
            to_portal: self.to_portal.clone(),
            width: self.width.map(|Px(width)| width),
            height: self.height.map(|Px(height)| height),
            impulse: self.impulse.map(Point::vector),
            ..Portal::new(id, self.at.vector(), self.kind)
        });
    }
}

impl Map {
    /// The first portal with this name.
    pub fn portal(&self, name: &str) -> Option<&MapPortal> {
        self.portals.iter().find(|portal| !name.is_empty() && portal.name == name)
    }

    /// `wanted`, or that with a number if a portal has it already.
    pub fn free_portal_name(&self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
        let names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
        names.into_iter().find(|name| self.portal(name).is_none()).unwrap_or_default()
    }
}
