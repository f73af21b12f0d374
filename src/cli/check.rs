//! `samara check`

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::options::TuningFlags;
use super::{CommandResult, passed_if};
use crate::analysis::soak::soak;
use crate::analysis::{Checker, MapReport, Place, Problem, ProjectReport, Severity};
use crate::data::art::{ArtFindings, ArtFolder};
use crate::data::game_files::GameFiles;
use crate::data::project::Project;
use crate::play::level::{MapCache, MapSource};
use crate::play::sim::{Script, Seed};
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::{Result, printable};
use crate::plumbing::files::resolved;
use crate::plumbing::platform::finish;

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// RON files, exports, built-in maps' names, projects, folders of the game's own data, or with --game ids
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

impl CheckArgs {
    pub fn of(project: &Path, game: Option<&Path>) -> Self {
        let mut flags = TuningFlags::default();
        flags.game = game.map(Path::to_owned);
        Self { maps: vec![project.to_owned()], soak: None, strict: false, flags }
    }
}

/// One map to check.
struct Job {
    path: PathBuf,
    checker: Result<Checker>,
    /// If its whole project is being checked.
    project: Option<Arc<ProjectReport>>,
}

fn checker(flags: &TuningFlags, art: ArtFolder) -> Result<Checker> {
    Ok(Checker { tuning: flags.tuning()?.into(), art: art.into(), maps: MapCache::new(flags.game()?.as_ref()).into() })
}

/// That of each project that has been come across, by its folder.
type Checkers = BTreeMap<PathBuf, Result<Checker>>;

/// Gives `first` what is wrong with a project as a whole, root causes first.
fn jobs(
    path: &Path,
    flags: &TuningFlags,
    usual: &Result<Checker>,
    projects: &mut Checkers,
    first: &mut Vec<Problem>,
) -> Result<Vec<Job>> {
    let mut of_art = Vec::new();
    let checker = match Project::around(path)? {
        None => usual,
        Some(project) => projects.entry(resolved(&project.folder)).or_insert_with(|| {
            let flags = flags.in_project(Some(&project), &Script::default());
            checker(&flags, ArtFolder::of_project(&project.folder)).inspect(|checker| of_art = checker.art())
        }),
    };
    let checker = checker.clone()?;
    let job = |path: PathBuf, checker: &Checker| Job { path, checker: Ok(checker.clone()), project: None };
    if let Some(project) = Project::at(path)? {
        let report = Arc::new(checker.project(&project)?);
        let data = printable(project.data.as_ref().unwrap_or(&project.tuning).display());
        first.extend(
            report.unreadable.iter().map(|error| Problem::new(Severity::Error, Place::File, error)).chain(of_art),
        );
        first.extend(report.of_data.iter().map(|it| Problem { text: format!("{data}: {it}"), ..it.clone() }));
        return Ok(project
            .maps()
            .into_iter()
            .map(|path| Job { project: Some(report.clone()), ..job(path, &checker) })
            .collect());
    }
    first.extend(of_art);
    let Some(game) = GameFiles::at(path)? else { return Ok(vec![job(path.to_owned(), &checker)]) };
    game.first_map()?;
    let checker = Checker { maps: MapCache::new(Some(&game)).into(), ..checker };
    Ok(game.map_ids().map(|id| job(format!("{id:09}").into(), &checker)).collect())
}

pub(super) fn run(args: CheckArgs, out: &mut dyn Write) -> CommandResult {
    run_saying(args, out, &print_message)
}

/// `say` is given each note, warning and error.
pub(super) fn run_saying(args: CheckArgs, out: &mut dyn Write, say: &dyn Fn(String)) -> CommandResult {
    let (usual, mut projects, mut first) = (checker(&args.flags, ArtFolder::default()), Checkers::new(), Vec::new());
    let jobs_of = |path: &PathBuf| {
        let jobs = jobs(path, &args.flags, &usual, &mut projects, &mut first);
        jobs.unwrap_or_else(|error| vec![Job { path: path.clone(), checker: Err(error), project: None }])
    };
    let jobs: Vec<Job> =
        with_progress(|| "following portals and quests".to_owned(), || args.maps.iter().flat_map(jobs_of).collect());
    let (mut passed, mut written, mut left_out_before) = (true, Ok(()), HashSet::new());
    let mut tell = |severity: Severity, text: String| {
        passed &= severity > if args.strict { Severity::Warning } else { Severity::Error };
        say(format!("{severity}: {text}"));
    };
    first.into_iter().for_each(|problem| tell(problem.severity, problem.text));
    let done = AtomicUsize::new(0);
    let status = || format!("{} of {} maps checked", done.load(Ordering::Relaxed), jobs.len());
    // In batches, so that a long list shows progress and still prints in order.
    for batch in jobs.chunks(4 * rayon::current_num_threads()) {
        let reports =
            batch.par_iter().map(|job| check(job, &args)).inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed));
        let reports: Vec<_> = with_progress(status, || reports.collect());
        for (job, report) in batch.iter().zip(reports) {
            let map = printable(job.path.display());
            let verdict = match report {
                Err(error) => {
                    let is_said = job.project.as_ref().is_some_and(|it| it.unreadable.contains(&error));
                    (!is_said).then(|| tell(Severity::Error, error.to_string()));
                    "cannot be read".to_owned()
                }
                Ok((MapReport { mut problems, verdict }, left_out, fault)) => {
                    let left_out = left_out.into_iter().filter(|it| left_out_before.insert(it.clone()));
                    problems.extend(
                        left_out.map(|it| Problem::new(Severity::Note, Place::File, format!("left out: {it}"))),
                    );
                    problems.extend(fault.iter().map(|it| Problem::new(Severity::Error, Place::File, it)));
                    problems.sort_by_key(|problem| problem.severity);
                    problems.iter().for_each(|it| tell(it.severity, format!("{map}: {it}")));
                    let count = problems.iter().filter(|it| it.severity == Severity::Warning).count();
                    let soaked =
                        args.soak.filter(|_| fault.is_none()).map(|ticks| format!(", soaked for {ticks} ticks"));
                    let (verdict, plural) =
                        (if fault.is_some() { "physics fault" } else { verdict }, if count == 1 { "" } else { "s" });
                    format!("{verdict}, {count} warning{plural}{}", soaked.unwrap_or_default())
                }
            };
            // A reader that leaves early must not turn a failed check into a pass.
            written = written.and_then(|()| writeln!(out, "{map}: {verdict}")).and_then(|()| out.flush());
        }
    }
    passed_if(passed)?;
    Ok(written?)
}

/// With what the game's data lacks for the map, and any fault that a soak finds.
fn check(job: &Job, args: &CheckArgs) -> Result<(MapReport, Vec<String>, Option<String>)> {
    let checker = job.checker.clone()?;
    let game = checker.maps.game.as_ref();
    let level = checker.maps.load(MapSource::named(&job.path, game)?)?;
    let report = finish(checker.map(&level, job.project.as_deref()))?;
    let Seed([a, b, c]) = args.flags.seed.unwrap_or_default();
    let seed = u64::from(a) ^ u64::from(b) << 16 ^ u64::from(c) << 32;
    let fault = args.soak.and_then(|ticks| soak(&level.geometry, &checker.tuning.movement, ticks, seed).err());
    Ok((report, game.map(|game| ArtFindings::of_game(game, &level.map)).unwrap_or_default(), fault))
}
