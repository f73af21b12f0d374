//! What the editor needs to know of a kind of map object. `objects` says it for each kind.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, Ui};

use super::snapping::{Snap, Snapper};
use crate::data::catalog::Catalog;
use crate::data::map::object::{MapObject, ObjectList};
use crate::data::map::{ArtName, Map, Part, object_kinds};
use crate::mechanics::physics::Corners;
use crate::plumbing::number::Point;
use crate::window::view::ArtBounds;

/// A click, with no drag, makes a shape of this size.
const USUAL_SIZE: DVec2 = DVec2::new(120.0, 60.0);

pub(super) trait Editable: MapObject {
    /// The tools that place it.
    fn tools() -> &'static [PlacingTool]
    where
        Self: Sized;

    /// Its own settings. The inspector adds its position, its size and its motion.
    fn inspect(&mut self, ui: &mut Ui, context: Inspection);

    /// About the room that it takes on screen. `index` is its place in the map's list.
    fn bounds(&self, _index: usize, _: &ArtBounds) -> Corners {
        match self.feet() {
            Some(feet) => standing(feet, 46.0, 46.0),
            None => box_around(self.grips()).unwrap_or_default(),
        }
    }

    /// What the editor draws over it, where the game's own art does not show it well enough.
    fn label(&self, _index: usize) -> Label {
        Label::None
    }

    fn picking(&self) -> Picking {
        Picking::First
    }

    /// How it snaps while it is dragged.
    fn snap(&self) -> Snap {
        if self.feet().is_some() { Snap::Feet } else { Snap::Corners }
    }

    /// In place of its kind's name.
    fn title(&self) -> Option<&'static str> {
        None
    }
}

pub(super) struct Inspection<'a> {
    pub catalog: &'a Catalog,
    /// Where the camera looks.
    pub focus: DVec2,
    /// It has just been placed, so what is typed next is meant for it.
    pub is_new: bool,
}

pub(super) enum Label {
    None,
    Text(String),
    /// The same, with a frame around what has no art.
    Framed(String),
    Frame(Color32),
    Outline,
    /// At its feet.
    Dot,
}

/// When a click on an object selects it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Picking {
    /// Before the floor that it stands on.
    First,
    /// Only if nothing else is there, since it is large and behind.
    Last,
    ByItsEdge,
    /// It would be in the way of every click, and is chosen from a list.
    Never,
}

pub(super) struct PlacingTool {
    pub name: &'static str,
    /// How it is used.
    pub hint: &'static str,
    pub snap: Snap,
    /// Adds what the tool makes of a gesture, and gives that part.
    pub place: fn(&mut Map, &Gesture) -> Option<Part>,
}

/// What the palette has chosen for the tools to place.
pub(super) struct Chosen {
    pub mob: String,
    pub decor: ArtName,
    pub picture: String,
}

/// A drag from `from` to `to`, or a click at `from`.
pub(super) struct Gesture<'a> {
    pub from: DVec2,
    pub to: Option<DVec2>,
    pub snapper: &'a Snapper<'a>,
    pub chosen: &'a Chosen,
}

impl Gesture<'_> {
    /// Where it began and ended, snapped.
    pub fn ends(&self) -> (DVec2, DVec2) {
        let start = self.snapper.point(self.from);
        (start, self.to.map_or(start + USUAL_SIZE, |to| self.snapper.point(to)))
    }

    pub fn corners(&self) -> Corners {
        let (start, end) = self.ends();
        (start.min(end), start.max(end))
    }

    /// The same, unless it has no width or no height.
    pub fn rectangle(&self) -> Option<Corners> {
        Some(self.corners()).filter(|(min, max)| min.cmplt(*max).all())
    }

    /// Where something that stands would go.
    pub fn feet(&self) -> Point {
        self.snapper.feet(self.to.unwrap_or(self.from)).into()
    }
}

pub(super) fn standing(feet: DVec2, width: f64, height: f64) -> Corners {
    (feet - DVec2::new(width / 2.0, height), feet + DVec2::new(width / 2.0, 0.0))
}

pub(super) fn box_around(points: impl IntoIterator<Item = DVec2>) -> Option<Corners> {
    points.into_iter().map(|point| (point, point)).reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
}

fn tools_of<T: Editable>(_: &[T]) -> &'static [PlacingTool] {
    T::tools()
}

macro_rules! editables {
    ($($part:ident in $field:ident,)*) => {
        /// An object, with its place in the map's list.
        pub(super) fn editable(map: &Map, part: Part) -> Option<(&dyn Editable, usize)> {
            match part {
                Part::Line(_) => None,
                $(Part::$part(index) => Some((map.$field.objects().get(index)?, index)),)*
            }
        }

        pub(super) fn editable_mut(map: &mut Map, part: Part) -> Option<&mut dyn Editable> {
            match part {
                Part::Line(_) => None,
                $(Part::$part(index) => Some(map.$field.objects_mut().get_mut(index)?),)*
            }
        }

        pub(super) fn object_tools() -> impl Iterator<Item = &'static PlacingTool> {
            let map = Map::default();
            [$(tools_of(map.$field.objects()),)*].into_iter().flatten()
        }
    };
}

object_kinds!(editables);
