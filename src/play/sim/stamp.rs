//! The checksums by which a run knows whether its maps and its project have changed since it was saved.
//!
//! They are taken of text as Samara writes it, and runs that earlier releases saved must still match. Those counted a
//! map's version line, and had skills in other fields.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Edit, Script};
use crate::data::map::{ArtName, Map};
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapSource};
use crate::plumbing::error::{Error, Result};

pub(super) fn is_checksum_of(recorded: u32, map: &Map) -> bool {
    // Release 2 made no switches of the game's own boxes.
    let without_boxes = || checksum_of_version_2(&Map { switches: Vec::new(), ..map.clone() });
    recorded == map.checksum()
        || recorded == checksum_of_version_2(map)
        || (map.id_in_game().is_some() && recorded == without_boxes())
}

/// Release 2 wrote `version: 1` for a map that used nothing newer, and counted that line.
fn checksum_of_version_2(map: &Map) -> u32 {
    let has_new_lists =
        map.pictures.len() + map.tilemaps.len() + map.hide.len() + map.hazards.len() + map.checkpoints.len() > 0;
    let is_new = has_new_lists
        || map.background.is_some()
        || map.music.is_some()
        || map.motions().next().is_some()
        || map.runs.iter().any(|run| !run.ids.is_empty())
        || !map.decor.iter().map(|decor| &decor.kind).chain([&map.theme]).all(ArtName::is_in_version_1);
    map.checksum_after(if is_new { "(\n    version: 2,\n" } else { "(\n    version: 1,\n" })
}

/// A project's name, and a checksum of its maps, tuning and data. Its art, comments and layout do not count.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProjectStamp {
    checksum: u32,
    pub(super) name: String,
}

/// What a stamp is taken of. A file that cannot be read counts as changed, and has its own error when it is used.
struct Stamped {
    tuning: Vec<Edit>,
    levels: Vec<Level>,
}

impl Stamped {
    fn of(project: &Project) -> Self {
        let tuning = Tuning::of_project(project).map(|tuning| Edit::to_reach(&tuning)).unwrap_or_default();
        Self { tuning, levels: project.maps().into_iter().filter_map(|it| MapSource::File(it).load().ok()).collect() }
    }

    fn checksum(&self, of_map: fn(&Map) -> u32) -> u32 {
        // Stored runs count each name up to its first dot.
        let name = |level: &Level| level.source.name().split('.').next().unwrap_or_default().to_owned();
        let maps = self.levels.iter().flat_map(|level| [Edit::Map(name(level)), Edit::Checksum(of_map(&level.map))]);
        let edits = self.tuning.iter().cloned().chain(maps);
        crc32fast::hash(String::from_iter(edits.map(|edit| edit.to_string())).as_bytes())
    }
}

impl ProjectStamp {
    pub fn of(project: &Project) -> Self {
        Self { checksum: Stamped::of(project).checksum(Map::checksum), name: project.name.clone() }
    }

    /// Whether `project` is as it was when `run`, which has this stamp, was saved.
    pub(super) fn fits(&self, project: &Project, run: &Script) -> bool {
        let mut stamped = Stamped::of(project);
        let fits = |stamped: &Stamped| {
            [Map::checksum, checksum_of_version_2].map(|it| stamped.checksum(it)).contains(&self.checksum)
        };
        if fits(&stamped) {
            return true;
        }
        // The run has the project's data as its own release wrote it, so that text is counted if it means the same.
        let [Edit::Preset(preset), own @ Edit::Data(_), ..] = &mut stamped.tuning[..] else { return false };
        let meaning = |edit: &Edit| {
            let mut tuning = Tuning::new(*preset);
            edit.apply_to_tuning(&mut tuning).ok().map(|()| tuning)
        };
        let wanted = meaning(own);
        let Some(same) = run.edits().find(|edit| matches!(edit, Edit::Data(_)) && meaning(edit) == wanted) else {
            return false;
        };
        own.clone_from(same);
        fits(&stamped)
    }
}

impl FromStr for ProjectStamp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (checksum, name) = text.split_once(char::is_whitespace)?;
            Some(Self { checksum: u32::from_str_radix(checksum, 16).ok()?, name: serde_json::from_str(name).ok()? })
        };
        parse().ok_or_else(|| Error::new("@project needs 8 hexadecimal digits, and a name in quotes"))
    }
}

impl Display for ProjectStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x} {}", self.checksum, serde_json::Value::from(&*self.name))
    }
}
