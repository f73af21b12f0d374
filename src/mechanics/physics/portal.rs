//! Portals and springs, as entities. `trigger` has the rule that fires them.

use bevy::math::DVec2;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Presence;

/// A portal or a spring.
///
/// The physics carries out springs, and portals within the map. One that leads to another map only
/// raises [`BodyEvent::Portal`](super::BodyEvent::Portal), which the [`level`](crate::level) plugin acts on.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Portal {
    /// Each needs its own. A map numbers its portals from 0.
    pub id: u32,
    /// What other portals call it.
    pub name: String,
    /// Where it stands.
    pub position: DVec2,
    /// How it is entered.
    pub kind: PortalKind,
    /// The map that it leads to. Without one, `to_portal` is in this map.
    pub to_map: Option<String>,
    /// The portal that it leads to. If none has this name, it leads to the spawn.
    pub to_portal: Option<String>,
    /// The width of the box that fires it, in place of the tuning's.
    pub width: Option<f64>,
    /// The height of that box.
    pub height: Option<f64>,
    /// A spring's own velocity, in place of the tuning's. Up is negative.
    pub impulse: Option<DVec2>,
    #[reflect(ignore, clone)]
    pub(crate) presence: Presence,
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

impl PortalKind {
    pub(crate) const ALL: [Self; 5] = [Self::Door, Self::Hidden, Self::Touch, Self::Spring, Self::Marker];
}

impl Portal {
    /// A portal with no name, which leads nowhere yet.
    pub fn new(id: u32, position: DVec2, kind: PortalKind) -> Self {
        Self {
            id,
            name: String::new(),
            position,
            kind,
            to_map: None,
            to_portal: None,
            width: None,
            height: None,
            impulse: None,
            presence: default(),
        }
    }

    /// Whether it leads to another map.
    pub(crate) fn is_exit(&self) -> bool {
        self.to_map.is_some() && !matches!(self.kind, PortalKind::Spring | PortalKind::Marker)
    }
}
