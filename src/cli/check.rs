//! `samara check`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::options::TuningFlags;
use super::{CommandResult, passed_if};
use crate::analysis::reach::{Reach, SearchProgress};
use crate::analysis::soak::soak;
use crate::analysis::{findings, has_destinations, maps_linked_from, out_of_reach};
use crate::art::{ArtFindings, ArtFolder};
use crate::console::{print_message, with_progress};
use crate::error::{Error, Result, printable};
use crate::files::resolved;
use crate::level::Goal;
use crate::map::ArtName;
use crate::physics::Body;
use crate::project::Project;
use crate::sim::{Level, Script, Seed, Tuning};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// RON files, exports, built-in maps' names, or projects
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Also play this many ticks of random keys, and check the physics invariants
    #[arg(long, value_name = "TICKS")]
    soak: Option<u64>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

struct CheckReport {
    /// What the author should know, and need not mend.
    notes: Vec<String>,
    warnings: Vec<String>,
    dead_links: Vec<String>,
    bad_art: Vec<String>,
    fault: Option<String>,
}

/// One map to check.
struct Job {
    path: PathBuf,
    tuning: Result<Arc<Tuning>>,
    art: Arc<ArtFolder>,
    /// Its whole project is being checked, so every map that a portal names must be there.
    is_of_project: bool,
    /// No way through portals leads to it from its project's first map.
    is_cut_off: bool,
}

/// The art of each project that has been come across, by its folder.
type ArtFolders = BTreeMap<PathBuf, Arc<ArtFolder>>;

fn jobs(path: &Path, flags: &TuningFlags, usual: &Result<Arc<Tuning>>, folders: &mut ArtFolders) -> Result<Vec<Job>> {
    let (tuning, art) = match Project::around(path)? {
        None => (usual.clone(), Arc::default()),
        Some(project) => (
            flags.in_project(Some(&project), &Script::default()).tuning().map(Arc::new),
            folders
                .entry(resolved(&project.folder))
                .or_insert_with(|| ArtFolder::of_project(&project.folder).into())
                .clone(),
        ),
    };
    let Some(project) = Project::at(path)? else {
        return Ok(vec![Job { path: path.to_owned(), tuning, art, is_of_project: false, is_cut_off: false }]);
    };
    let (tuning, linked) = (tuning?, maps_linked_from(project.first_map()?));
    let job = |path: PathBuf| Job {
        is_cut_off: !linked.contains(&resolved(&path)),
        path,
        tuning: Ok(tuning.clone()),
        art: art.clone(),
        is_of_project: true,
    };
    Ok(project.maps().into_iter().map(job).collect())
}

pub(super) fn run(args: CheckArgs, out: &mut dyn Write) -> CommandResult {
    let usual = args.flags.tuning().map(Arc::new);
    let failed = |path: &PathBuf, error: Error| {
        vec![Job {
            path: path.clone(),
            tuning: Err(error),
            art: Arc::default(),
            is_of_project: false,
            is_cut_off: false,
        }]
    };
    let mut folders = ArtFolders::new();
    let jobs: Vec<Job> = args
        .maps
        .iter()
        .flat_map(|path| jobs(path, &args.flags, &usual, &mut folders).unwrap_or_else(|error| failed(path, error)))
        .collect();
    let (mut passed, mut written) = (true, Ok(()));
    for ArtFindings { faults, doubts, .. } in folders.values().map(|folder| ArtFindings::of_folder(folder)) {
        doubts.iter().for_each(|doubt| print_message(format_args!("warning: {doubt}")));
        faults.iter().for_each(|fault| print_message(format_args!("error: {fault}")));
        passed &= faults.is_empty() && (doubts.is_empty() || !args.strict);
    }
    let done = AtomicUsize::new(0);
    let status = || format!("{} of {} maps checked", done.load(Ordering::Relaxed), jobs.len());
    // In batches, so that a long list shows progress and still prints in order.
    for batch in jobs.chunks(4 * rayon::current_num_threads()) {
        let reports =
            batch.par_iter().map(|job| check(job, &args)).inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed));
        let reports: Vec<Result<CheckReport>> = with_progress(status, || reports.collect());
        for (map, report) in batch.iter().map(|job| printable(job.path.display())).zip(reports) {
            let verdict = match report {
                Err(error) => {
                    print_message(format_args!("error: {error}"));
                    passed = false;
                    "cannot be read".to_owned()
                }
                Ok(CheckReport { notes, warnings, dead_links, bad_art, fault }) => {
                    let errors = [&dead_links[..], &bad_art].concat();
                    notes.iter().for_each(|note| print_message(format_args!("note: {map}: {note}")));
                    warnings.iter().for_each(|warning| print_message(format_args!("warning: {map}: {warning}")));
                    errors.iter().chain(&fault).for_each(|error| print_message(format_args!("error: {map}: {error}")));
                    passed &= fault.is_none() && errors.is_empty() && (warnings.is_empty() || !args.strict);
                    let soaked = args
                        .soak
                        .filter(|_| fault.is_none())
                        .map(|ticks| format!(", soaked for {ticks} ticks"))
                        .unwrap_or_default();
                    let plural = if warnings.len() == 1 { "" } else { "s" };
                    format!(
                        "{}, {} warning{plural}{soaked}",
                        if fault.is_some() {
                            "physics fault"
                        } else if !dead_links.is_empty() {
                            "broken portal"
                        } else if !bad_art.is_empty() {
                            "missing art"
                        } else {
                            "ok"
                        },
                        warnings.len()
                    )
                }
            };
            // A reader that leaves early must not turn a failed check into a pass.
            written = written.and_then(|()| writeln!(out, "{map}: {verdict}")).and_then(|()| out.flush());
        }
    }
    passed_if(passed)?;
    Ok(written?)
}

fn check(job: &Job, args: &CheckArgs) -> Result<CheckReport> {
    let tuning = &*job.tuning.clone()?;
    let level = Level::open(&job.path)?;
    let of_import =
        |is_note: bool| level.warnings.iter().filter(move |it| it.kind.is_note() == is_note).map(ToString::to_string);
    let mut notes: Vec<String> = of_import(true).collect();
    let mut found = findings(&level, tuning);
    if has_destinations(&level) {
        let start = Body::spawned(&level.geometry, &tuning.movement);
        let reach = Reach::search(start, &level.geometry, &tuning.movement, &SearchProgress::default());
        match out_of_reach(level.map.goal.map(|goal| Goal(goal.vector())), &reach) {
            Some(missed) => found.extend(missed),
            None => {
                notes.push("the map was not searched to the end, so its goal or exits may be out of reach".to_owned())
            }
        }
    }
    let dead_links = found
        .extract_if(.., |finding| job.is_of_project && finding.is_dead_link)
        .map(|finding| finding.to_string())
        .collect();
    let cut_off = job.is_cut_off.then(|| "no portals lead here from the project's first map".to_owned());
    let looks: Vec<&ArtName> = level.map.mobs.iter().map(|mob| &tuning.rules.mob_kind(&mob.kind).look).collect();
    let art = ArtFindings::of_map(&job.art, &level.map, level.source.folder(), &looks);
    let [mut bad_art, mut bad_files, doubts] =
        [art.faults, art.faults_of_files, art.doubts].map(|all| all.iter().map(Error::to_string).collect::<Vec<_>>());
    // A lone Tiled map is often handed on without its pictures, and still plays.
    if job.art.project.is_some() {
        bad_art.append(&mut bad_files);
    }
    notes.extend(bad_files);
    let warnings = of_import(false).chain(found.iter().map(ToString::to_string)).chain(cut_off).chain(doubts).collect();
    let Seed([a, b, c]) = args.flags.seed.unwrap_or_default();
    let seed = u64::from(a) ^ u64::from(b) << 16 ^ u64::from(c) << 32;
    Ok(CheckReport {
        notes,
        warnings,
        dead_links,
        bad_art,
        fault: args.soak.and_then(|ticks| soak(&level.geometry, &tuning.movement, ticks, seed).err()),
    })
}
