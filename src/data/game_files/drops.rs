//! What mobs and boxes leave. Only a server's copy of the data has these tables.

use super::GameFiles;
use super::animation::number;
use super::doll::TYPE;
use crate::data::formats::Node;
use crate::plumbing::error::Result;

const MAX_ROWS: usize = 200;
/// Cards for a collection, and things that only drop for a quest.
const UNUSED_TYPES: [u32; 2] = [238, 403];

/// Each row of a table is rolled by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameDrop {
    /// None for coins.
    pub item: Option<u32>,
    /// In percent.
    pub chance: f64,
    /// The least and the most.
    pub count: (f64, f64),
}

impl GameDrop {
    /// None for a row that is for an event, or not for a mob of this `level`.
    fn of(row: &Node, level: u32) -> Option<Self> {
        let is_for_event = ["limitedname", "startDate", "endDate"].iter().any(|name| row.child(name).is_some());
        let levels = number(row, "mobminlvl").unwrap_or(0.0)..=number(row, "mobmaxlvl").unwrap_or(f64::MAX);
        // It starts with a type, as in `[R8]0.65`.
        let share = row.text("prob")?.rsplit(']').next()?.parse::<f64>().ok().filter(|it| *it > 0.0)?;
        let item = row.whole("item").ok()?;
        let count = match item {
            Some(_) => ["min", "max"].map(|name| number(row, name).unwrap_or(1.0).max(1.0)),
            None => number(row, "money").map(|coins| [0.8, 1.2].map(|share| (share * coins).max(1.0)))?,
        };
        let is_used = item.is_none_or(|id| !UNUSED_TYPES.contains(&(id / TYPE)));
        let drop = Self { item, chance: 100.0 * share.min(1.0), count: count.into() };
        (is_used && !is_for_event && levels.contains(&level.into())).then_some(drop)
    }
}

impl GameFiles {
    /// None if the data has no table at `path`.
    pub(super) fn drops(&self, path: &str, level: u32) -> Result<Option<Vec<GameDrop>>> {
        let rows = |table: &Node| {
            Vec::from_iter(table.entries().into_iter().take(MAX_ROWS).filter_map(|row| GameDrop::of(row, level)))
        };
        Ok(self.optional(path)?.map(|table| rows(&table)))
    }

    /// Its own rows, and then those of every mob.
    pub(super) fn drops_of_mob(&self, id: u32, level: u32) -> Result<Option<Vec<GameDrop>>> {
        let Some(mut own) = self.drops(&format!("Etc/Reward.img/m{id:07}"), level)? else { return Ok(None) };
        own.extend(self.drops("Etc/Reward.img/global", level)?.into_iter().flatten());
        Ok(Some(own))
    }
}
