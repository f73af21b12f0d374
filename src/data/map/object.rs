//! What every kind of map object says about itself. Selecting, moving, copying, limits, spawning, rewinding and export
//! warnings are written once, over this trait and the table `object_kinds!`.

use bevy::math::DVec2;

use super::{Condition, Map};
use crate::mechanics::physics::{Motion, Scenery};
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

pub(crate) struct ObjectKind {
    /// As in "has 10,001 ladders".
    pub plural: &'static str,
    /// Whether the game's own format has a place for it. If not, an export warns that it is left out.
    pub is_exported: bool,
}

/// Anything that is placed in a map, other than a line of footholds or a layer of tiles.
pub(crate) trait MapObject {
    fn kind() -> ObjectKind
    where
        Self: Sized;

    /// Where it stands. None for an object that is stretched between its grips.
    fn feet(&self) -> Option<DVec2>;

    fn move_by(&mut self, by: DVec2);

    /// The handles that reshape it: two ends, or four [`corners`].
    fn grips(&self) -> Vec<DVec2> {
        Vec::new()
    }

    /// Reshapes it, so that its grips span this box.
    fn stretch(&mut self, _min: Point, _max: Point) {}

    /// None if it cannot go to and fro, and otherwise how it does.
    fn motion(&self) -> Option<Option<Motion>> {
        None
    }

    fn set_motion(&mut self, _: Option<Motion>) {}

    /// None if it cannot depend on flags. [`depends_on_flags`] writes this and the next.
    fn condition(&self) -> Option<Condition> {
        None
    }

    fn set_condition(&mut self, _: Condition) {}

    /// The flags that it turns on. None if it never could.
    fn flags_set(&self) -> Option<NameList> {
        None
    }

    fn set_flags(&mut self, _: NameList) {}

    /// For a copy that is about to join `map`: changes whatever two objects must not share.
    fn tell_apart(&mut self, _: &Map) {}

    /// Adds what the physics sees of it. `id` is its place in the map's list.
    fn add_to(&self, _id: u32, _: &mut Scenery) {}
}

/// For an object with the fields `when` and `unless`.
macro_rules! depends_on_flags {
    () => {
        fn condition(&self) -> Option<$crate::data::map::Condition> {
            Some($crate::data::map::Condition { when: self.when, unless: self.unless })
        }

        fn set_condition(&mut self, condition: $crate::data::map::Condition) {
            (self.when, self.unless) = (condition.when, condition.unless);
        }
    };
}
pub(super) use depends_on_flags;

/// Clockwise from the top left.
pub(crate) fn corners(a: DVec2, b: DVec2) -> Vec<DVec2> {
    let (min, max) = (a.min(b), a.max(b));
    vec![min, min.with_x(max.x), max, max.with_x(min.x)]
}

/// The field of a map that holds one kind of object.
pub(crate) trait ObjectList {
    type Object: MapObject + Clone;

    fn objects(&self) -> &[Self::Object];
    fn objects_mut(&mut self) -> &mut [Self::Object];
    /// Gives its place, or None if there is no room for another.
    fn add_object(&mut self, object: Self::Object) -> Option<usize>;
    fn remove_object(&mut self, index: usize);

    fn kind(&self) -> ObjectKind {
        Self::Object::kind()
    }
}

impl<T: MapObject + Clone> ObjectList for Vec<T> {
    type Object = T;

    fn objects(&self) -> &[T] {
        self
    }

    fn objects_mut(&mut self) -> &mut [T] {
        self
    }

    fn add_object(&mut self, object: T) -> Option<usize> {
        self.push(object);
        Some(self.len() - 1)
    }

    fn remove_object(&mut self, index: usize) {
        self.remove(index);
    }
}

impl<T: MapObject + Clone> ObjectList for Option<T> {
    type Object = T;

    fn objects(&self) -> &[T] {
        self.as_slice()
    }

    fn objects_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }

    fn add_object(&mut self, object: T) -> Option<usize> {
        self.is_none().then(|| *self = Some(object)).map(|()| 0)
    }

    fn remove_object(&mut self, _: usize) {
        *self = None;
    }
}

macro_rules! parts {
    ($($part:ident in $field:ident,)*) => {
        /// One thing in a map. An object goes by its place in its list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Part {
            /// A run, or footholds that are linked, by the id of one of them.
            Line(u32),
            $($part(usize),)*
        }

        impl Map {
            /// Each kind of object, with how many there are.
            pub fn object_counts(&self) -> Vec<(ObjectKind, usize)> {
                // A field of the map that is in neither the table nor this list does not compile.
                let Self {
                    $($field,)*
                    version: _, name: _, game_id: _, theme: _, hide: _, background: _, music: _, friction: _,
                    underwater: _, no_jump: _, no_drop: _, players: _, runs: _, footholds: _, tiles: _, tilemaps: _,
                } = self;
                vec![$(($field.kind(), $field.objects().len()),)*]
            }

            /// Every object, with the part that names it and its place in its list.
            pub fn objects(&self) -> impl Iterator<Item = (Part, u32, &dyn MapObject)> {
                let lists: [Box<dyn Iterator<Item = _>>; _] = [$(Box::new(
                    (0..).zip(self.$field.objects()).map(|(id, it)| (Part::$part(id as usize), id, it as &dyn MapObject)),
                ),)*];
                lists.into_iter().flatten()
            }

            pub fn object(&self, part: Part) -> Option<&dyn MapObject> {
                match part {
                    Part::Line(_) => None,
                    $(Part::$part(index) => Some(self.$field.objects().get(index)?),)*
                }
            }

            pub fn object_mut(&mut self, part: Part) -> Option<&mut dyn MapObject> {
                match part {
                    Part::Line(_) => None,
                    $(Part::$part(index) => Some(self.$field.objects_mut().get_mut(index)?),)*
                }
            }

            pub(super) fn remove_object(&mut self, part: Part) {
                match part {
                    Part::Line(_) => {}
                    $(Part::$part(index) => self.$field.remove_object(index),)*
                }
            }

            /// Adds a copy of an object of another map, and gives the part that the copy is.
            pub(super) fn add_copy(&mut self, from: &Self, part: Part) -> Option<Part> {
                match part {
                    Part::Line(_) => None,
                    $(Part::$part(index) => {
                        let mut copy = Clone::clone(from.$field.objects().get(index)?);
                        copy.tell_apart(self);
                        self.$field.add_object(copy).map(Part::$part)
                    })*
                }
            }
        }
    };
}

super::object_kinds!(parts);

impl Part {
    pub fn line_ids(parts: &[Self]) -> Vec<u32> {
        parts.iter().filter_map(|part| if let Self::Line(id) = part { Some(*id) } else { None }).collect()
    }
}
