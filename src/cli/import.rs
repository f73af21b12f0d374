//! `samara import`

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::options::keep_out_of;
use super::{CommandResult, passed_if};
use crate::data::formats::{self, Conversion, Export, Warning, WarningKind};
use crate::data::game_files::GameFiles;
use crate::data::project::move_pictures;
use crate::plumbing::console::print_message;
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{check_writable, resolved};
use crate::plumbing::platform::stop_flag;

/// Files are read this many at a time, which bounds memory.
const BATCH: usize = 128;
/// How many examples the summary gives of each kind of warning.
const EXAMPLES: usize = 3;

#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// Exported maps in any dialect, folders of them, archives, or with --game maps' ids
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The folder to write NAME.ron files to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A folder of the game's own data, which also gives the maps their names
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
}

struct InputFile {
    path: PathBuf,
    /// A file that was only found in a folder may well be something else.
    named: bool,
    /// It is no file, but this map of the game's.
    in_game: Option<(GameFiles, u32)>,
}

impl InputFile {
    fn in_game(game: &GameFiles, id: u32) -> Self {
        Self { path: format!("{id:09}").into(), named: true, in_game: Some((game.clone(), id)) }
    }

    fn read(&self) -> Result<Export> {
        match &self.in_game {
            Some((game, id)) => game.load_map(*id).map(|map| Export::of_one(&self.path, map)),
            None => Export::read(&self.path),
        }
    }
}

/// The maps that `path` stands for, if they are not files of their own.
fn maps_in_game(path: &Path, game: Option<&GameFiles>) -> Result<Option<Vec<InputFile>>> {
    if let Some(game) = game.filter(|_| !path.exists()) {
        return Ok(Some(vec![InputFile::in_game(game, game.find_map(&path.to_string_lossy())?)]));
    }
    // Exports are often kept beside the archives that they came from, and are then what is meant.
    if path.is_dir()
        && WalkDir::new(path).into_iter().flatten().any(|it| it.path().is_file() && formats::resembles_a_map(it.path()))
    {
        return Ok(None);
    }
    let packed = GameFiles::at(path)?.filter(GameFiles::is_packed);
    Ok(packed.map(|game| game.map_ids().map(|id| InputFile::in_game(&game, id)).collect()))
}

#[derive(Default)]
struct Summary {
    imported: usize,
    skipped: Vec<String>,
    errors: Vec<Error>,
    warnings: BTreeMap<WarningKind, Vec<String>>,
    /// Each name written, and the file that it came from.
    claimed: BTreeMap<String, PathBuf>,
}

pub(super) fn run(args: ImportArgs, out: &mut dyn Write) -> CommandResult {
    check_writable(&args.out.join("map.ron.new"))
        .map_err(|_| Error::new("is not a folder that can be written to").in_file(&args.out))?;
    let mut summary = Summary::default();
    let game = args.game.as_deref().map(GameFiles::open).transpose()?;
    keep_out_of(game.as_ref(), &args.out)?;
    let sources = gather(&args, game.as_ref(), &mut summary.errors);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} maps, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(sources.len() as u64).with_style(style);
    let stop = stop_flag();
    let inputs: HashSet<PathBuf> = sources.iter().filter(|_| args.force).map(|source| resolved(&source.path)).collect();
    let is_stopped = || stop.load(std::sync::atomic::Ordering::Relaxed);
    for batch in sources.chunks(BATCH) {
        let exports: Vec<Result<Export>> = batch.par_iter().map(InputFile::read).collect();
        // Names are claimed in order, so that the result never depends on which thread was first.
        let maps: Vec<_> =
            batch.iter().zip(&exports).flat_map(|(source, export)| summary.claim(source, export)).collect();
        progress.inc_length(maps.len() as u64);
        progress.dec_length(batch.len() as u64);
        // A file that is being written is finished, so that no temporary one is left behind.
        let write = |&(name, export, index): &(&str, &Export, usize)| {
            (!is_stopped())
                .then(|| save(name, named(export.map(index)?, game.as_ref()), export.folder(), &args, &inputs))
        };
        let saved: Vec<_> = maps.par_iter().map(write).inspect(|_| progress.inc(1)).collect();
        for ((name, ..), saved) in maps.into_iter().zip(saved) {
            saved.into_iter().for_each(|saved| summary.record(name, saved));
        }
        if is_stopped() {
            summary.errors.push(Error::new("interrupted; the maps already written are whole"));
            break;
        }
    }
    progress.finish_and_clear();
    summary.report();
    let Summary { imported, skipped, errors, .. } = summary;
    let written = writeln!(
        out,
        "{imported} imported to {}, {} skipped, {} failed",
        printable(args.out.display()),
        skipped.len(),
        errors.len()
    );
    if imported == 0 && errors.is_empty() {
        return Err(Error::new("no maps were found").into());
    }
    passed_if(errors.is_empty())?;
    Ok(written?)
}

fn named(mut conversion: Conversion, game: Option<&GameFiles>) -> Conversion {
    if let Some(known) = game.zip(conversion.map.game_id).and_then(|(game, id)| game.map_name(id)) {
        conversion.map.name.clone_from(&known.name);
    }
    conversion
}

fn gather(args: &ImportArgs, game: Option<&GameFiles>, errors: &mut Vec<Error>) -> Vec<InputFile> {
    let mut sources = Vec::new();
    for path in &args.sources {
        if let Some(maps) = maps_in_game(path, game).transpose() {
            sources.extend(maps.map_err(|error| errors.push(error)).unwrap_or_default());
            continue;
        } else if !path.is_dir() {
            sources.push(InputFile { path: path.clone(), named: true, in_game: None });
            continue;
        }
        let visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && !is_output(entry.path(), &args.out) => {
                    sources.push(InputFile { path: entry.into_path(), named: false, in_game: None })
                }
                Err(error) if error.loop_ancestor().is_none() => {
                    errors.push(Error::new(format!("cannot be read: {error}")).in_file(path))
                }
                _ => {}
            }
        }
    }
    sources
}

/// Whether an earlier import into a folder among the sources wrote this file.
fn is_output(path: &Path, out: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "ron")
        && path.parent().and_then(|folder| folder.canonicalize().ok()) == out.canonicalize().ok()
}

fn save(
    name: &str,
    Conversion { mut map, warnings, .. }: Conversion,
    from: &Path,
    args: &ImportArgs,
    inputs: &HashSet<PathBuf>,
) -> Result<Vec<Warning>> {
    let path = args.out.join(format!("{name}.ron"));
    if !args.force && path.symlink_metadata().is_ok() {
        return Err(Error::new("already exists; pass --force to overwrite it").in_file(path));
    } else if args.force && inputs.contains(&resolved(&path)) {
        return Err(Error::new("is one of the sources, and importing over it would lose its comments").in_file(path));
    }
    move_pictures(&mut map, from, &args.out)?;
    map.save(&path).map(|()| warnings)
}

impl Summary {
    /// The maps of one file that can be written, each by its name and its place in the file.
    fn claim<'a>(
        &mut self,
        InputFile { path, named, .. }: &InputFile,
        export: &'a Result<Export>,
    ) -> Vec<(&'a str, &'a Export, usize)> {
        let mut claimed = Vec::new();
        match export {
            Ok(export) if export.names().len() > 0 => {
                for (index, name) in export.names().enumerate() {
                    match self.claimed.entry(name.to_lowercase()) {
                        Entry::Vacant(free) => {
                            free.insert(path.clone());
                            claimed.push((name, export, index));
                        }
                        Entry::Occupied(first) => self.errors.push(
                            Error::new(format!(
                                "would also be written to {name}.ron, as {} is",
                                printable(first.get().display())
                            ))
                            .in_file(path),
                        ),
                    }
                }
            }
            Err(error) if *named || formats::resembles_a_map(path) => self.errors.push(error.clone()),
            Ok(_) if *named => self.errors.push(formats::not_a_map().in_file(path)),
            _ => self.skipped.push(printable(path.display())),
        }
        claimed
    }

    fn record(&mut self, name: &str, saved: Result<Vec<Warning>>) {
        self.imported += usize::from(saved.is_ok());
        for warning in saved.map_err(|error| self.errors.push(error)).unwrap_or_default() {
            let example =
                if warning.subject.is_empty() { name.to_owned() } else { format!("{name}: {}", warning.subject) };
            self.warnings.entry(warning.kind).or_default().push(example);
        }
    }

    fn report(&self) {
        let some_of = |all: &[String]| match all.len().checked_sub(EXAMPLES) {
            None | Some(0) => all.join("; "),
            Some(more) => format!("{}; and {more} more", all[..EXAMPLES].join("; ")),
        };
        if !self.skipped.is_empty() {
            print_message(format_args!("note: skipped what is not a map: {}", some_of(&self.skipped)));
        }
        for (kind, examples) in &self.warnings {
            print_message(format_args!(
                "{}: {kind} ({}×): {}",
                if kind.is_note() { "note" } else { "warning" },
                examples.len(),
                some_of(examples)
            ));
        }
        self.errors.iter().for_each(|error| print_message(format_args!("error: {error}")));
    }
}
