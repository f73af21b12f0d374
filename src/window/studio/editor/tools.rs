//! The tools. Those that place objects come from the objects' own descriptions.

use bevy::math::DVec2;

use super::editable::{Editable, Gesture, PlacingTool, object_tools};
use super::snapping::Snap;
use crate::data::map::object::corners;
use crate::data::map::{Map, Part, Switch};
use crate::mechanics::physics::Motion;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Select,
    Line,
    Place(&'static PlacingTool),
    Tiles,
    Npc,
    Archer,
    Wire,
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

pub(super) fn usual_motion() -> Motion {
    Motion::new(DVec2::new(200.0, 0.0), Motion::USUAL_PERIOD_MS)
}

fn place_platform(map: &mut Map, gesture: &Gesture) -> Option<Part> {
    let (start, end) = gesture.ends();
    map.draw_line(&[start, end.with_y(start.y)], false)
}

const LINE_TOOLS: &[PlacingTool] = &[
    PlacingTool {
        name: "Platform",
        hint: "Drag a platform, which can be jumped through from below.",
        snap: Snap::Corners,
        place: place_platform,
    },
    PlacingTool {
        name: "Mover",
        hint: "Drag a platform that goes to and fro, then drag the round handle to the far end of its path.",
        snap: Snap::Corners,
        place: |map, gesture| place_platform(map, gesture).inspect(|&it| map.set_motion(&[it], Some(usual_motion()))),
    },
    PlacingTool {
        name: "Box",
        hint: "Drag a box, which is solid from every side.",
        snap: Snap::Corners,
        place: |map, gesture| gesture.rectangle().and_then(|(min, max)| map.draw_line(&corners(min, max), true)),
    },
];

impl Tool {
    /// In the order of their buttons.
    pub fn all() -> Vec<Self> {
        let placing = LINE_TOOLS.iter().chain(object_tools()).map(Self::Place);
        let (of_switches, others): (Vec<_>, Vec<_>) =
            placing.partition(|it| Switch::tools().iter().any(|own| own.name == it.name()));
        [
            vec![Self::Select, Self::Line],
            others,
            vec![Self::Tiles, Self::Npc, Self::Archer],
            of_switches,
            vec![Self::Wire],
        ]
        .concat()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Line => "Line",
            Self::Place(tool) => tool.name,
            Self::Tiles => "Tiles",
            Self::Archer => "Hero",
            Self::Npc => "NPC",
            Self::Wire => "Wire",
        }
    }

    /// How it is used.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click or drag a box to select, and Shift adds. Drag to move. Double-click a line to add a point."
            }
            Self::Line => {
                "Click each corner of a line of floors and walls. Click the last again to end it, or the first to close it."
            }
            Self::Place(tool) => tool.hint,
            Self::Tiles => "Drag to paint tiles. They are scenery: nothing stands on them.",
            Self::Archer => "Click to drop the hero there. A right-click does it with any tool.",
            Self::Npc => "Click to place a person. Drag one to move them, and double-click to write what they say.",
            Self::Wire => {
                "Drag from a switch or a mob to what it should work. Shift does the opposite, and a second drag cuts the wire."
            }
        }
    }
}
