//! `samara pack`

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::check::{self, CheckArgs};
use super::options::{TuningFlags, keep_out_of};
use super::{CommandError, CommandResult};
use crate::art::ArtFolder;
use crate::console::print_message;
use crate::error::{Error, Result, shell_word};
use crate::files::syntax::Source;
use crate::files::{MEGABYTE, files_under, is_file, read_bytes, read_text, resolved, write_atomically, zipped};
use crate::formats::containers::is_game_file;
use crate::level::{Level, MapSource};
use crate::map::{Map, MapPortal};
use crate::project::{PROJECT_FILE, Project};
use crate::sim::Tuning;
use crate::sim::output::OutputKind;

const FILE_BYTES: u64 = 64 * MEGABYTE;

#[derive(clap::Args)]
pub(super) struct PackArgs {
    /// A project
    #[arg(value_name = "DIR")]
    project: PathBuf,
    /// The pack to write, such as my-game.samara. It is a zip file
    #[arg(long, value_name = "FILE", required = true)]
    out: Option<PathBuf>,
}

pub(super) fn run(args: PackArgs, out: &mut dyn Write) -> CommandResult {
    let no_project = || Error::new(format!("is no project: it has no {PROJECT_FILE}")).in_file(&args.project);
    let (project, path) = (Project::at(&args.project)?.ok_or_else(no_project)?, args.out.clone().unwrap_or_default());
    let flags = TuningFlags::default().for_map(&args.project)?;
    match check::run(CheckArgs::of(&args.project), &mut io::sink()) {
        Err(CommandError::Reported) => {
            return Err(Error::new("has errors, so it was not packed").in_file(&args.project).into());
        }
        checked => checked?,
    }
    let levels = project.maps().into_iter().map(|map| MapSource::File(map).load()).collect::<Result<Vec<_>>>()?;
    let (files, game) = (files_of(&project, &levels)?, flags.game()?);
    flags
        .check_outputs(&[(OutputKind::Pack, &args.out)], files.iter().map(|file| &**file).chain([&*project.folder]))?;
    keep_out_of(game.as_ref(), &path)?;
    let is_games = |file: &Path| is_game_file(file) || game.as_ref().is_some_and(|game| game.holds(file));
    if let Some(file) = files.iter().find(|file| is_games(file)) {
        return Err(Error::new("is one of the game's own files, which are never packed: move it out of the project")
            .in_file(file)
            .into());
    }

    let bytes = zipped(files.iter().map(|file| entry(&project, file))).map_err(|error| error.in_file(&args.project))?;
    try_out(&bytes)
        .map_err(|error| Error::new(format!("needs a file that is outside it: {error}")).in_file(&args.project))?;
    write_atomically(&path, &bytes)?;
    let tuning = flags.tuning()?;
    for level in levels.iter().filter(|level| project.game.is_some() && relies_on_game(level, &tuning)) {
        let map = level.source.label();
        print_message(format_args!(
            "warning: {map} relies on the game's own data, which is not packed: it needs --game FOLDER"
        ));
    }
    let (pack, kilobytes) = (shell_word(&path), bytes.len().div_ceil(1000));
    Ok(writeln!(out, "Packed {} files in {kilobytes} kB. Play it: samara {pack}", files.len())?)
}

/// Those that it is played with. Notes, recordings and an artist's sources stay behind.
fn files_of(project: &Project, levels: &[Level]) -> Result<BTreeSet<PathBuf>> {
    let mut files = project.maps();
    files.extend([project.folder.join(PROJECT_FILE), project.tuning.clone()].into_iter().chain(project.data.clone()));
    files.extend(ArtFolder::of_project(&project.folder).own_files().map(Path::to_owned));
    let is_tileds = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "tsx" || ending == "tx");
    files.extend(files_under(&project.folder).into_iter().filter(is_tileds));
    for level in levels {
        Map::clone(&level.map).change_picture_paths(|name| {
            let picture = resolved(&level.source.folder().join(name.replace('\\', "/")));
            files.extend(picture.strip_prefix(resolved(&project.folder)).map(|inside| project.folder.join(inside)));
            Ok(name.to_owned())
        })?;
    }
    Ok(files.into_iter().filter(|file| is_file(file)).collect())
}

fn entry(project: &Project, file: &Path) -> Result<(PathBuf, Vec<u8>)> {
    let inside = file.strip_prefix(&project.folder).unwrap_or(file).to_owned();
    if inside != Path::new(PROJECT_FILE) || project.game.is_none() {
        return Ok((inside, read_bytes(file, FILE_BYTES)?));
    }
    // Where the designer keeps the game is nobody else's business.
    let mut source = Source(read_text(file, MEGABYTE)?);
    source.set(&["game"], "None").map_err(|error| error.in_file(file))?;
    Ok((inside, source.0.into_bytes()))
}

/// Opens every map of a pack, before that takes the place of an older one.
fn try_out(pack: &[u8]) -> Result<()> {
    let folder = tempfile::tempdir().map_err(Error::new)?;
    let path = folder.path().join("pack");
    write_atomically(&path, pack)?;
    let maps = Project::at(&path)?.iter().flat_map(Project::maps).collect::<Vec<_>>();
    maps.into_iter().try_for_each(|map| MapSource::File(map).load().map(drop))
}

fn relies_on_game(level: &Level, tuning: &Tuning) -> bool {
    let leads_away =
        |portal: &MapPortal| portal.to_map.as_ref().is_some_and(|name| level.source.neighbour(name, None).is_none());
    level.map.id_in_game().is_some()
        || level.map.portals.iter().any(leads_away)
        || level.map.mobs.iter().any(|mob| tuning.rules.listed_kind(&mob.kind).is_none())
}
