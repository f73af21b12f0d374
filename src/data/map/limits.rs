//! How large a map may be. Real maps stay under 2,000 footholds and ±12,000 px.

use super::Map;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::MEGABYTE;
use crate::plumbing::number::LONGEST_LIST;

pub(crate) const FILE_BYTES: u64 = 16 * MEGABYTE;
pub(crate) const FOOTHOLDS: usize = LONGEST_LIST;
/// Of each kind of object: ladders, portals, mobs and so on.
pub(crate) const OBJECTS: usize = 10_000;
pub(crate) const TILE_CELLS: usize = 2_000_000;
pub(crate) const TILE_LAYERS: usize = 256;
/// Leaves room for the ids that runs imply.
pub(crate) const ID: u32 = 4_000_000_000;

impl Map {
    /// In the rectangles around all its layers of tiles.
    pub(crate) fn tile_cells(&self) -> usize {
        let of_theme = self.tiles.iter().map(|layer| layer.columns() * layer.rows.len());
        of_theme.chain(self.tilemaps.iter().map(|layer| layer.columns() * layer.rows.len())).sum()
    }

    pub(crate) fn check_limits(&self) -> Result<()> {
        let in_runs: usize = self.runs.iter().map(|run| run.points.len()).sum();
        let counts = [
            ("footholds", self.footholds.len() + in_runs, FOOTHOLDS),
            ("tile layers", self.tiles.len() + self.tilemaps.len(), TILE_LAYERS),
            ("tile cells", self.tile_cells(), TILE_CELLS),
        ];
        let objects = self.object_counts().into_iter().map(|(kind, count)| (kind.plural, count, OBJECTS));
        if let Some((things, count, limit)) = counts.into_iter().chain(objects).find(|(_, count, limit)| count > limit)
        {
            return Err(Error::new(format!("has {count} {things}, past the limit of {limit}")));
        }
        if let Some((number, run)) =
            (1..).zip(&self.runs).find(|(_, run)| !run.ids.is_empty() && run.ids.len() != run.count())
        {
            return Err(Error::new(format!(
                "run {number} has {} footholds and {} `ids`: give one for each, or none",
                run.count(),
                run.ids.len()
            )));
        }
        if let Some(motion) = self.motions().find(|motion| !motion.is_sound()) {
            return Err(Error::new(format!(
                "the motion by ({}, {}) pauses twice for {} ms, and so has no time to move in its period of {} ms",
                motion.by.x, motion.by.y, motion.pause_ms, motion.period_ms
            )));
        }
        if let Some((at, fault)) = self.switches.iter().find_map(|it| Some((it.at, it.fault()?))) {
            return Err(Error::new(format!("the switch at ({}, {}): {fault}", at.0, at.1)));
        } else if self.players.is_some_and(|players| !(1..=4).contains(&players)) {
            return Err(Error::new("`players` must be from 1 to 4"));
        }
        super::flags::check_limits(self)?;
        let ids = self
            .footholds
            .iter()
            .map(|foothold| foothold.id)
            .chain(self.runs.iter().flat_map(|run| run.id.iter().chain(&run.ids).copied()));
        match ids.max() {
            Some(id) if id > ID => Err(Error::new(format!("foothold id {id} is past the limit of {ID}"))),
            _ => Ok(()),
        }
    }
}
