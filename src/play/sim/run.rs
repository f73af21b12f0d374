//! A playtester's run: a script that names its maps within their project, so that it plays on another machine, and
//! that knows what the project was like and where it should end.

use std::path::{Path, PathBuf};

use bevy::math::DVec2;

use super::stamp::ProjectStamp;
use super::start::{header_game, header_map};
use super::{Edit, Script, Start};
use crate::data::project::Project;
use crate::play::level::MapSource;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::{Lines, folder_of, is_built_in, is_file, resolved};

/// The folder that stands for the project's.
pub(super) const IN_PROJECT: &str = "project:";
/// In place of a folder: the game's own data, wherever whoever plays the script keeps it.
pub(super) const OWN_GAME: &str = "game:";
/// A typed `@end` is rounded, as the message about it is.
const END_TOLERANCE: f64 = 0.05;
const HEADING: &str = "# A run of Samara";
/// About 17 hours, at the usual tick.
const MAX_TICKS: u64 = 2_000_000;

impl Script {
    /// Its text as a run, which names no folder of this machine. Only the part since the last project was opened
    /// is in it, since a run belongs to one project.
    pub(crate) fn into_run_text(mut self, project: Option<&(Project, ProjectStamp)>, note: &str) -> String {
        self.drop_earlier_projects();
        let project = project.filter(|(project, _)| !is_built_in(&project.folder));
        self.project = project.map(|(_, stamp)| stamp.clone());
        // A project that was opened in play is named by its folder.
        self.rename_maps(|map| Project::at(map).ok()??.first_map().ok());
        self.rename_maps(|map| {
            let name = map.file_name().filter(|_| !is_built_in(map) && (is_file(map) || map.is_absolute()))?;
            Some(match project.and_then(|(project, _)| path_in(project, map)) {
                Some(inside) => format!("{IN_PROJECT}/{}", inside.display()).replace('\\', "/").into(),
                None => name.into(),
            })
        });
        self.rename_games(|_| Some(OWN_GAME.into()));
        format!("{HEADING}. Drop it on the studio, with its project open.\n{note}{self}")
    }

    /// The first `@start` ends the header. The edits after any other set up everything afresh, so the script can begin there.
    fn drop_earlier_projects(&mut self) {
        let starts = self.steps.iter().enumerate().flat_map(|(step, it)| {
            let places = it.edits.iter().enumerate().filter(|(_, edit)| **edit == Edit::Start);
            places.map(move |(edit, _)| (step, edit)).skip(usize::from(step == 0))
        });
        if let Some((step, edit)) = starts.last() {
            self.steps.drain(..step);
            self.steps[0].edits.drain(..edit);
        }
    }

    /// For a script that is printed, and may be sent anywhere. A map near the current folder is named from there,
    /// and any other by its file alone.
    pub(crate) fn hide_folders(&mut self) {
        let here = resolved(".".as_ref());
        let near = |path: &Path| {
            let whole = resolved(folder_of(path)).join(path.file_name()?);
            let shares_a_folder = here.ancestors().any(|it| it.parent().is_some() && whole.starts_with(it));
            let way = pathdiff::diff_paths(&whole, &here).filter(|_| shares_a_folder)?;
            Some(PathBuf::from(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")))
        };
        let inside = |path: &Path| near(path).filter(|way| !way.starts_with("..") && *way != PathBuf::new());
        self.rename_games(|game| inside(game).or(Some(OWN_GAME.into())));
        self.rename_maps(|map| map.is_absolute().then(|| near(map).or_else(|| Some(map.file_name()?.into())))?);
    }

    /// Finds a run's maps in `project`. Gives a warning if that is not as it was.
    pub(crate) fn open_in(&mut self, project: Option<&Project>) -> Result<Option<String>> {
        self.rename_games(|name| project?.game.clone().filter(|own| name == OWN_GAME && own.exists()));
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
        Ok((!stamp.fits(project, self)).then(|| {
            let (saved, open) = (quoted(&stamp.name), quoted(&project.name));
            if stamp.name == project.name {
                format!("the project {saved} has changed since this run was saved, so it may play differently")
            } else {
                format!("this run was saved in the project {saved} and not in {open}, so it may play differently")
            }
        }))
    }

    /// Puts `game` where it names the game's own data without saying where that is.
    pub(crate) fn supply_game(&mut self, game: Option<&Path>) -> Result<()> {
        self.rename_games(|name| game.filter(|_| name == OWN_GAME).map(Path::to_owned));
        if self.edits().any(|edit| matches!(edit, Edit::Game(name) if name == OWN_GAME)) {
            return Err(Error::new("this was played with the game's own data: name yours with --game FOLDER"));
        }
        Ok(())
    }

    /// What is wrong, if it is a run that was saved with the player elsewhere than at `position`.
    pub(crate) fn check_end(&self, position: DVec2) -> Option<String> {
        self.end.filter(|end| !end.abs_diff_eq(position, END_TOLERANCE)).map(|end| {
            let (x, y) = (position.x, position.y);
            format!("the player's run ended at {:.1},{:.1}, and this replay ends at {x:.1},{y:.1}", end.x, end.y)
        })
    }
}

/// The rest of the way from the project's folder, if `file` is in it.
pub(crate) fn path_in(project: &Project, file: &Path) -> Option<PathBuf> {
    let whole = resolved(folder_of(file)).join(file.file_name()?);
    whole.strip_prefix(resolved(&project.folder)).ok().map(Path::to_owned)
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
    /// A map that is in no project is looked for beside the run, and then in `maps`. `game` is the folder of the
    /// game's own data, if that is open.
    pub fn load(path: &Path, project: Option<&Project>, maps: &Path, game: Option<&Path>) -> Result<Self> {
        let mut script = Script::load(path)?;
        script.rename_maps(|map| Some(maps.join(map)).filter(|found: &PathBuf| !is_file(map) && is_file(found)));
        let mut open = || {
            if script.length() > MAX_TICKS {
                return Err(Error::new(format!("is longer than the limit of {MAX_TICKS} ticks")));
            }
            let warning = script.open_in(project)?;
            script.supply_game(game)?;
            let header = script.take_header();
            let game = header_game(&header).transpose()?;
            let mut start = Start::new(MapSource::named(header_map(&header), game.as_ref())?.load()?);
            start.game = start.game.or(game);
            start.follow(&header);
            header.iter().try_for_each(|edit| edit.apply_to_tuning(&mut start.tuning))?;
            start.check_mobs()?;
            Ok((warning.or_else(|| Edit::check_map(&header, &start.level)), start))
        };
        let (warning, start) = open().map_err(|error: Error| error.in_file(path))?;
        Ok(Self { start, script, warning })
    }
}
