//! Flags. Something turns one on, and parts of a map are only there while it is on, or off.
//!
//! A map's [`Wiring`] lists its flags, what sets them and what depends on them. A [`Board`] is the state of all that, and
//! `board` has the rules that change it, which both the game and the search run. `staging` gives the scenery of a board.

mod board;
mod staging;
mod wiring;

pub(crate) use board::Board;
pub(super) use wiring::check_limits;
pub(crate) use wiring::{Cause, CauseKind, Dependent, Wiring};

use crate::plumbing::name_list::NameList;
use crate::plumbing::names;

/// A set of a map's flags, or of its causes, with a bit for each.
pub(crate) type Bits = u128;

/// The places of the bits that are set.
pub(crate) fn each(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A part is there while all the flags of `when` are on, and none of `unless` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Condition {
    pub when: NameList,
    pub unless: NameList,
}

impl Condition {
    pub fn holds(self, is_on: impl Fn(&str) -> bool) -> bool {
        self.when.iter().all(|name| is_on(name)) && !self.unless.iter().any(|name| is_on(name))
    }

    pub fn names(self) -> impl Iterator<Item = &'static String> {
        self.when.names().iter().chain(self.unless.names())
    }
}

/// The same, in the bits of one map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Test {
    pub when: Bits,
    pub unless: Bits,
}

impl Test {
    pub const NEVER: Self = Self { when: Bits::MAX, unless: Bits::MAX };

    #[inline]
    pub fn holds(self, on: Bits) -> bool {
        on & self.when == self.when && on & self.unless == 0
    }

    pub fn reads(self) -> Bits {
        self.when | self.unless
    }
}

/// Whose a flag is, by the start of its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    Map,
    World,
    Quest,
    Item,
}

impl Scope {
    /// Whether only the adventure's quests and items set it.
    pub fn is_of_story(name: &str) -> bool {
        matches!(Self::of(name).0, Self::Quest | Self::Item)
    }

    /// With the rest of the name.
    pub fn of(name: &str) -> (Self, &str) {
        match name.split_once(':').map(|(start, rest)| (names::key(start), rest.trim())) {
            Some((start, rest)) if start == "world" => (Self::World, rest),
            Some((start, rest)) if start == "quest" => (Self::Quest, rest),
            Some((start, rest)) if start == "item" => (Self::Item, rest),
            _ => (Self::Map, name),
        }
    }
}
