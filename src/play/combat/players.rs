//! The order in which systems take players.

use bevy::prelude::*;
use smallvec::SmallVec;

/// Tells players apart. Systems take them from the lowest id up, so the same keys always give the same game.
///
/// It is 0 unless you give another. With several players, give each its own.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[reflect(Component, Clone, Default)]
pub struct PlayerId(pub u32);

/// The rows of a query, in the order of their ids.
pub(crate) fn by_id<'a, T>(rows: impl IntoIterator<Item = (&'a PlayerId, T)>) -> SmallVec<[(PlayerId, T); 4]> {
    let mut rows = SmallVec::from_iter(rows.into_iter().map(|(&id, row)| (id, row)));
    rows.sort_by_key(|(id, _)| *id);
    rows
}
