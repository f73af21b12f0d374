//! A playtester's run: a script that names its maps within their project, so that it plays on another machine, and
//! that knows what the project was like and where it should end.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use bevy::math::DVec2;

use super::start::{header_game, header_map};
use super::{Edit, Script, Start, Tuning};
use crate::error::{Error, Result, quoted};
use crate::files::{Lines, folder_of, is_built_in, is_file, rescue, resolved, write_atomically};
use crate::level::MapSource;
use crate::project::Project;

/// The folder that stands for the project's.
pub(super) const IN_PROJECT: &str = "project:";
const HEADING: &str = "# A run of Samara";
/// About 17 hours, at the usual tick.
const MAX_TICKS: u64 = 2_000_000;

/// A project's name, and a checksum of its maps, tuning and data. Its art, comments and layout do not count.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProjectStamp {
    checksum: u32,
    name: String,
}

impl ProjectStamp {
    /// A file that cannot be read counts as changed, and has its own error when it is used.
    fn of(project: &Project) -> Self {
        let tuning = Tuning::of_project(project).map(|tuning| Edit::to_reach(&tuning)).unwrap_or_default();
        let maps = project.maps().into_iter().filter_map(|path| MapSource::File(path).load().ok());
        let maps = maps.flat_map(|level| [Edit::Map(level.source.name()), Edit::Checksum(level.map.checksum())]);
        let text = String::from_iter(tuning.into_iter().chain(maps).map(|edit| edit.to_string()));
        Self { checksum: crc32fast::hash(text.as_bytes()), name: project.name.clone() }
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

impl Script {
    /// Gives the names of the maps that it needs besides the project's. The folders that they were in are left out.
    pub(super) fn save_run(mut self, path: &Path, project: Option<&Project>, note: &str) -> Result<Vec<String>> {
        let project = project.filter(|project| !is_built_in(&project.folder));
        self.project = project.map(ProjectStamp::of);
        // A project that was opened in play is named by its folder.
        self.rename_maps(|map| Project::at(map).ok()??.first_map().ok());
        self.rename_maps(|map| {
            let name = map.file_name().filter(|_| !is_built_in(map) && is_file(map))?;
            let whole = resolved(folder_of(map)).join(name);
            Some(match project.and_then(|project| whole.strip_prefix(resolved(&project.folder)).ok()) {
                Some(inside) => format!("{IN_PROJECT}/{}", inside.display()).replace('\\', "/").into(),
                None => name.into(),
            })
        });
        let is_loose = |map: &&Path| map.extension().is_some() && map.components().count() == 1;
        let loose = BTreeSet::from_iter(self.map_files().filter(is_loose).map(|map| map.display().to_string()));
        let text = format!("{HEADING}. Drop it on the studio, with its project open.\n{note}{self}");
        write_atomically(path, text.as_bytes()).map_err(|error| rescue(error, ".txt", text.as_bytes()))?;
        Ok(loose.into_iter().collect())
    }

    /// Finds a run's maps in `project`. Gives a warning if that is not as it was.
    pub(crate) fn open_in(&mut self, project: Option<&Project>) -> Result<Option<String>> {
        let Some(stamp) = self.project.clone() else { return Ok(None) };
        let project = project.ok_or_else(|| {
            Error::new(format!("is a run of the project {}: open that project with it", quoted(&stamp.name)))
        })?;
        self.rename_maps(|map| Some(project.folder.join(map.strip_prefix(IN_PROJECT).ok()?)));
        let is_missing = |map: &&Path| map.starts_with(&project.folder) && !is_file(map);
        if let Some(map) = self.map_files().find(is_missing) {
            let (name, map) = (quoted(&stamp.name), quoted(&map.file_name().unwrap_or_default().to_string_lossy()));
            return Err(Error::new(format!(
                "is a run of the project {name}, in the map {map}, which this one does not have"
            )));
        }
        Ok((ProjectStamp::of(project).checksum != stamp.checksum).then(|| {
            let (saved, open) = (quoted(&stamp.name), quoted(&project.name));
            if stamp.name == project.name {
                format!("the project {saved} has changed since this run was saved, so it may play differently")
            } else {
                format!("this run was saved in the project {saved} and not in {open}, so it may play differently")
            }
        }))
    }

    /// A warning, if it is a run that was saved with the player elsewhere than at `position`.
    pub(crate) fn check_end(&self, position: DVec2) -> Option<String> {
        self.end.filter(|end| *end != position).map(|end| {
            let (x, y) = (position.x, position.y);
            format!("the player's run ended at {:.1},{:.1}, and this replay ends at {x:.1},{y:.1}", end.x, end.y)
        })
    }
}

/// Whether a file starts as a run or a recording does.
pub(crate) fn is_run(path: &Path) -> bool {
    let first = Lines::open(path).and_then(|mut lines| lines.next()).ok().flatten();
    first.is_some_and(|(_, line)| [HEADING, "@version"].iter().any(|start| line.starts_with(start)))
}

/// A run or a recording, ready to play.
#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    pub start: Start,
    /// Without its header.
    pub script: Script,
    pub warning: Option<String>,
}

impl Run {
    /// A map that is in no project is looked for beside the run, and then in `maps`.
    pub fn load(path: &Path, project: Option<&Project>, maps: &Path) -> Result<Self> {
        let mut script = Script::load(path)?;
        script.rename_maps(|map| Some(maps.join(map)).filter(|found: &PathBuf| !is_file(map) && is_file(found)));
        let mut open = || {
            if script.length() > MAX_TICKS {
                return Err(Error::new(format!("is longer than the limit of {MAX_TICKS} ticks")));
            }
            let (warning, header) = (script.open_in(project)?, script.take_header());
            let game = header_game(&header).transpose()?;
            let mut start = Start::new(MapSource::named(header_map(&header), game.as_ref())?.load()?);
            start.game = start.game.or(game);
            start.follow(&header);
            header.iter().try_for_each(|edit| edit.apply_to_tuning(&mut start.tuning))?;
            Ok((warning.or_else(|| Edit::check_map(&header, &start.level)), start))
        };
        let (warning, start) = open().map_err(|error: Error| error.in_file(path))?;
        Ok(Self { start, script, warning })
    }
}
