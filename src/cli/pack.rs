//! `samara pack`

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::check::{self, CheckArgs};
use super::options::{TuningFlags, keep_out_of};
use super::{CommandError, CommandResult, ship};
use crate::data::art::ArtFolder;
use crate::data::formats::containers::is_game_file;
use crate::data::formats::is_map_name;
use crate::data::map::MapPortal;
use crate::data::project::shipped::{Download, System};
use crate::data::project::{PROJECT_FILE, Project};
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapSource};
use crate::play::sim::output::OutputKind;
use crate::play::sim::run::path_in;
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::{Error, Result, printable, shell_word};
use crate::plumbing::files::{
    check_pack_limits, file_name, files_under, is_file, is_pack, is_same_file, read_bytes, resolved, stem, write_pack,
    write_with,
};
use crate::plumbing::platform::stop_flag;

/// How many of the files that stay behind are named.
const EXAMPLES: usize = 3;

#[derive(clap::Args)]
pub(super) struct PackArgs {
    /// A project
    #[arg(value_name = "DIR")]
    project: PathBuf,
    /// The pack to write, such as my-game.samara. It is a zip file
    #[arg(long, value_name = "FILE", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// Make a zip file that plays by itself on this system, or a web site
    #[arg(long = "for", value_name = "SYSTEM", requires = "out")]
    system: Option<System>,
    /// Samara's download for that system, zipped or not, if this program is not from it
    #[arg(long, value_name = "FILE", requires = "system")]
    with: Option<PathBuf>,
    /// Let its players open the studio
    #[arg(long, requires = "system")]
    studio: bool,
    /// Print the files that go into the pack
    #[arg(long)]
    list: bool,
    /// Overwrite a file that is not an earlier pack
    #[arg(long)]
    force: bool,
}

/// Each file by its path in the pack.
type PackedFiles = BTreeMap<PathBuf, PathBuf>;

pub(super) fn run(args: PackArgs, out: &mut dyn Write) -> CommandResult {
    let no_project = || Error::new(format!("is no project: it has no {PROJECT_FILE}")).in_file(&args.project);
    let project = Project::at(&args.project)?.ok_or_else(no_project)?;
    let download = args.system.map(|system| Download::open(args.with.as_deref(), system)).transpose()?;
    let mut flags = TuningFlags::default().for_map(&args.project)?;
    flags.force = args.force;
    let (tuning, game, levels) = (flags.tuning()?, flags.game()?, levels_of(&project)?);
    let art = ArtFolder::of_project(&project.folder);
    art.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
    let files =
        with_progress(|| "finding the art that is used".to_owned(), || contents(&project, &levels, &art, &tuning))?;
    let is_games = |file: &Path| is_game_file(file) || game.as_ref().is_some_and(|game| game.holds(file));
    if let Some(file) = files.values().find(|file| is_games(file)) {
        let cause = "is one of the game's own files, which are never packed: move it out of the project";
        return Err(Error::new(cause).in_file(file).into());
    }
    if args.list {
        files
            .keys()
            .try_for_each(|file| writeln!(out, "{}", printable(file.display()).replace(MAIN_SEPARATOR, "/")))?;
    }
    note_unused_art(&project, &art, &files);
    let Some(path) = &args.out else { return Ok(()) };
    flags.check_outputs(
        &[(OutputKind::Pack, &args.out)],
        files.values().map(|file| &**file).chain([&*project.folder]).chain(args.with.as_deref()),
    )?;
    keep_out_of(game.as_ref(), path)?;

    let (done, stop) = (AtomicUsize::new(0), stop_flag());
    let entry = |(inside, file): (&PathBuf, &PathBuf)| {
        if stop.load(Ordering::Relaxed) {
            return Err(Error::new("interrupted; nothing was written"));
        }
        let is_project_file = *file == project.file();
        Ok((inside.clone(), if is_project_file { project.file_to_send()?.into() } else { read_bytes(file, u64::MAX)? }))
    };
    let fill = |file: &File, temporary: &Path| {
        let entries = files.iter().map(entry).inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed));
        let status = || format!("{} of {} files packed", done.load(Ordering::Relaxed), files.len());
        with_progress(status, || write_pack(file, entries, None)).map_err(|error| error.in_file(path))?;
        check_pack(temporary, &project, game.as_ref().map(|game| game.folder()))
    };
    match args.system.zip(download) {
        None => write_with(path, fill)?,
        Some((system, download)) => write_with(path, |mut file, temporary| {
            // The pack is made and checked in the very file that then takes it in.
            fill(file, temporary)?;
            let (name, pack) = (printable(&project.name), read_bytes(temporary, u64::MAX)?);
            let own = resolved(&project.folder);
            let file_name = if is_pack(&own) { stem(&own) } else { file_name(&own) };
            let game = ship::Game { name, file_name, pack, icon: art.icon(), has_studio: args.studio };
            let (files, program) = game.files(system, &download)?;
            let emptied = file.set_len(0).and_then(|()| file.rewind());
            emptied.map_err(|cause| Error::new(format!("cannot be written: {cause}")).in_file(path))?;
            let write = || write_pack(file, files.into_iter().map(Ok), program.as_deref());
            with_progress(|| "adding the program".to_owned(), write).map_err(|error| error.in_file(path))
        })?,
    }
    for level in levels.iter().filter(|level| project.game.is_some() && relies_on_game(level, &tuning)) {
        let map = level.source.label();
        print_message(format_args!(
            "warning: {map} relies on the game's own data, which is not packed: it needs --game FOLDER"
        ));
    }
    let kilobytes = path.metadata().map_or(0, |file| file.len()).div_ceil(1000);
    let advice = args.system.map_or(format!("Play it: samara {}", shell_word(path)), |it| ship::advice(it, path));
    Ok(writeln!(out, "Packed {} files in {kilobytes} kB. {advice}", files.len())?)
}

/// Its maps, and any file with an unusual ending that a portal leads to.
fn levels_of(project: &Project) -> Result<Vec<Level>> {
    let mut files = project.maps();
    files.extend(Some(project.first_map()?).filter(|first| !files.contains(first)));
    let mut levels: Vec<Level> = Vec::new();
    while let Some(file) = files.get(levels.len()) {
        let level = MapSource::File(file.clone()).load()?;
        let names = level.map.portals.iter().filter_map(|portal| portal.to_map.as_ref());
        for linked in names.filter_map(|name| level.source.neighbour(name, None).ok()) {
            files.extend(linked.path().map(Path::to_owned).filter(|it| !is_map_name(it) && !files.contains(it)));
        }
        levels.push(level);
    }
    Ok(levels)
}

/// What the game is played with. Notes, recordings, sketches and an artist's sources stay behind.
fn contents(project: &Project, levels: &[Level], art: &ArtFolder, tuning: &Tuning) -> Result<PackedFiles> {
    let mut files = Vec::from_iter([project.file(), project.tuning.clone()].into_iter().chain(project.data.clone()));
    for level in levels {
        files.extend(level.source.path().map(Path::to_owned).into_iter().chain(level.files.iter().cloned()));
    }
    let maps = levels.iter().map(|level| (&*level.map, level.source.folder()));
    files.extend(art.files_used(maps, &tuning.rules.catalog));
    // Where letter case does not count, one folder may have been asked for in several spellings.
    let (mut contents, folded) = (PackedFiles::new(), |path: &Path| path.to_string_lossy().to_lowercase());
    let listed = cfg!(any(windows, target_os = "macos")).then(|| files_under(&project.folder)).unwrap_or_default();
    let listed = listed.iter().filter_map(|file| file.strip_prefix(&project.folder).ok());
    let spellings = BTreeMap::from_iter(listed.map(|inside| (folded(inside), inside)));
    for file in files.into_iter().filter(|file| is_file(file)) {
        // A folder that is a link keeps its own name.
        let as_spelt = file.strip_prefix(&project.folder).ok().filter(|way| way.iter().all(|part| part != ".."));
        let outside = || Error::new("is used by the project, and is outside it: copy it in").in_file(&file);
        let inside = as_spelt.map(Path::to_owned).or_else(|| path_in(project, &file)).ok_or_else(outside)?;
        if inside.iter().any(|part| part.to_string_lossy().starts_with('.')) {
            return Err(Error::new("is used by the project, and a pack holds no hidden files: rename it").in_file(file));
        }
        let spelling = spellings
            .get(&folded(&PathBuf::from_iter(&inside)))
            .filter(|it| is_same_file(&project.folder.join(it), &file));
        contents.insert(spelling.map_or(inside, |it| it.to_path_buf()), file);
    }
    let bytes = contents.values().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    check_pack_limits(contents.len(), bytes).map_err(|error| error.in_file(&project.folder))?;
    Ok(contents)
}

fn note_unused_art(project: &Project, art: &ArtFolder, packed: &PackedFiles) {
    let as_asked = BTreeSet::from_iter(packed.values().filter_map(|file| file.strip_prefix(&project.folder).ok()));
    let inside = art.own_files().filter_map(|file| file.strip_prefix(&project.folder).ok());
    let unused: Vec<_> = inside
        .filter(|file| !packed.contains_key(*file) && !as_asked.contains(file))
        .map(|file| file.to_string_lossy())
        .collect();
    if !unused.is_empty() {
        let more = Some(unused.len().saturating_sub(EXAMPLES)).filter(|more| *more > 0);
        let more = more.map(|more| format!(", and {more} more")).unwrap_or_default();
        let some = unused[..unused.len().min(EXAMPLES)].join(", ");
        print_message(format_args!("note: left out art that the game does not use: {some}{more}"));
    }
}

/// Runs `samara check` on the pack itself. Its messages name the project's files, since those are what to mend.
fn check_pack(pack: &Path, project: &Project, game: Option<&Path>) -> Result<()> {
    let [packed, own] = [pack, &project.folder].map(|path| printable(path.display()));
    let say = |message: String| print_message(message.replace(&packed, &own));
    match check::run_saying(CheckArgs::of(pack, game), &mut io::sink(), &say) {
        Err(CommandError::Input(error)) => Err(error),
        Err(_) => Err(Error::new("has errors, so it was not packed").in_file(&project.folder)),
        Ok(()) => Ok(()),
    }
}

fn relies_on_game(level: &Level, tuning: &Tuning) -> bool {
    let leads_away =
        |portal: &MapPortal| portal.to_map.as_ref().is_some_and(|name| level.source.neighbour(name, None).is_err());
    level.map.id_in_game().is_some()
        || level.map.portals.iter().any(leads_away)
        || level.map.mobs.iter().any(|mob| tuning.rules.catalog.listed_kind(&mob.kind).is_none())
}
