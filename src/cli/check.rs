//! `samara check`

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::options::TuningFlags;
use super::{CommandResult, passed_if};
use crate::analysis::reach::{Puzzle, Reach, SearchProgress};
use crate::analysis::soak::soak;
use crate::analysis::{
    Finding, Walk, adventure_faults, findings, has_destinations, maps_linked_from, shortfalls, world_findings,
};
use crate::data::art::{ArtFindings, ArtFolder};
use crate::data::game_files::GameFiles;
use crate::data::map::ArtName;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::play::level::{MapSource, check_mobs};
use crate::play::sim::{Script, Seed};
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{resolved, stem};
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

struct CheckReport {
    /// What the author should know, and need not mend.
    notes: Vec<String>,
    /// What the game's data lacks, which is named for the first map that needs it.
    left_out: Vec<String>,
    warnings: Vec<String>,
    dead_links: Vec<String>,
    bad_art: Vec<String>,
    fault: Option<String>,
    /// Why it cannot be called ok, though that is only a warning.
    doubt: Option<&'static str>,
}

/// One map to check.
struct Job {
    path: PathBuf,
    setting: Result<Setting>,
    /// Its whole project is being checked, so every map that a portal names must be there.
    is_of_project: bool,
    /// No way through portals leads to it from its project's first map.
    is_cut_off: bool,
    /// What the search of its whole project found in it.
    of_world: Vec<Finding>,
}

impl Job {
    fn new(path: PathBuf, setting: Result<Setting>) -> Self {
        Self { path, setting, is_of_project: false, is_cut_off: false, of_world: Vec::new() }
    }
}

/// What a map is played with.
#[derive(Clone)]
struct Setting {
    tuning: Arc<Tuning>,
    art: Arc<ArtFolder>,
    game: Option<GameFiles>,
}

impl Setting {
    fn new(flags: &TuningFlags, art: ArtFolder) -> Result<Self> {
        Ok(Self { tuning: flags.tuning()?.into(), art: art.into(), game: flags.game()? })
    }
}

/// That of each project that has been come across, by its folder.
type Settings = BTreeMap<PathBuf, Result<Setting>>;

fn jobs(path: &Path, flags: &TuningFlags, usual: &Result<Setting>, projects: &mut Settings) -> Result<Vec<Job>> {
    let setting = match Project::around(path)? {
        None => usual,
        Some(project) => projects.entry(resolved(&project.folder)).or_insert_with(|| {
            Setting::new(&flags.in_project(Some(&project), &Script::default()), ArtFolder::of_project(&project.folder))
        }),
    };
    let setting = setting.clone()?;
    if let Some(project) = Project::at(path)? {
        let linked = maps_linked_from(project.first_map()?, setting.game.as_ref());
        let load = |path: PathBuf| MapSource::File(path).load().ok();
        let levels = Vec::from_iter(
            project
                .maps()
                .into_iter()
                .filter_map(load)
                .filter(|level| !level.wiring.is_empty() || setting.tuning.rules.adventure().is_some()),
        );
        let first_map = load(project.first_map()?).filter(|_| !levels.is_empty());
        let of_world = first_map
            .map(|first| world_findings(&first, &levels, &setting.tuning, setting.game.as_ref()))
            .unwrap_or_default();
        let job = |path: PathBuf| Job {
            of_world: of_world.iter().filter(|(map, _)| *map == stem(&path)).map(|(_, it)| it.clone()).collect(),
            is_of_project: true,
            is_cut_off: !linked.contains(&resolved(&path)),
            ..Job::new(path, Ok(setting.clone()))
        };
        Ok(project.maps().into_iter().map(job).collect())
    } else if let Some(game) = GameFiles::at(path)? {
        game.first_map()?;
        let setting = Setting { game: Some(game.clone()), ..setting };
        Ok(game.map_ids().map(|id| Job::new(format!("{id:09}").into(), Ok(setting.clone()))).collect())
    } else {
        Ok(vec![Job::new(path.to_owned(), Ok(setting))])
    }
}

pub(super) fn run(args: CheckArgs, out: &mut dyn Write) -> CommandResult {
    run_saying(args, out, &print_message)
}

/// `say` is given each note, warning and error.
pub(super) fn run_saying(args: CheckArgs, out: &mut dyn Write, say: &dyn Fn(String)) -> CommandResult {
    let (usual, mut projects) = (Setting::new(&args.flags, ArtFolder::default()), Settings::new());
    let jobs_of = |path: &PathBuf| {
        jobs(path, &args.flags, &usual, &mut projects).unwrap_or_else(|error| vec![Job::new(path.clone(), Err(error))])
    };
    let jobs: Vec<Job> = args.maps.iter().flat_map(jobs_of).collect();
    let mut said = HashSet::new();
    let (mut passed, mut written) = (true, Ok(()));
    for ArtFindings { faults, doubts, .. } in
        projects.values().flatten().map(|it| ArtFindings::of_folder(&it.art, &it.tuning.rules.catalog))
    {
        doubts.iter().for_each(|doubt| say(format!("warning: {doubt}")));
        faults.iter().for_each(|fault| say(format!("error: {fault}")));
        passed &= faults.is_empty() && (doubts.is_empty() || !args.strict);
    }
    for error in args.maps.iter().filter_map(|path| check_adventure(path, &projects)).flatten() {
        say(format!("error: {error}"));
        passed = false;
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
                    say(format!("error: {error}"));
                    passed = false;
                    "cannot be read".to_owned()
                }
                Ok(CheckReport { mut notes, left_out, warnings, dead_links, bad_art, fault, doubt }) => {
                    notes.extend(
                        left_out.into_iter().filter(|it| said.insert(it.clone())).map(|it| format!("left out: {it}")),
                    );
                    let errors = [&dead_links[..], &bad_art].concat();
                    notes.iter().for_each(|note| say(format!("note: {map}: {note}")));
                    warnings.iter().for_each(|warning| say(format!("warning: {map}: {warning}")));
                    errors.iter().chain(&fault).for_each(|error| say(format!("error: {map}: {error}")));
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
                            doubt.unwrap_or("ok")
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

/// None unless `path` names a project that opens. If it does not, its maps say why.
fn check_adventure(path: &Path, projects: &Settings) -> Option<Vec<Error>> {
    let project = Project::at(path).ok()??;
    let Setting { tuning, art, game } = projects.get(&resolved(&project.folder))?.as_ref().ok()?;
    let first_map = MapSource::File(project.first_map().ok()?).load().ok()?;
    let faults = adventure_faults(&first_map, tuning, game.as_ref()).into_iter().map(Error::new);
    let all = faults.chain(ArtFindings::of_data(art, &tuning.rules.catalog).faults);
    Some(all.map(|error| error.in_file(project.data.as_ref().unwrap_or(&project.tuning))).collect())
}

fn check(job: &Job, args: &CheckArgs) -> Result<CheckReport> {
    let Setting { tuning, art: folder, game } = &job.setting.clone()?;
    let level = MapSource::named(&job.path, game.as_ref())?.load()?;
    let of_import =
        |is_note: bool| level.warnings.iter().filter(move |it| it.kind.is_note() == is_note).map(ToString::to_string);
    let mut notes: Vec<String> = of_import(true).collect();
    check_mobs(&level, &tuning.rules)?;
    let mut found = findings(&level, tuning, game.as_ref());
    let (mut doubt, mut undecided) = (None, None);
    if has_destinations(&level) {
        let (puzzle, progress) = (Puzzle::new(&level, &tuning.rules, game.as_ref()), SearchProgress::default());
        let reach =
            finish(finish(Reach::of(&puzzle, &tuning.as_ref().into(), &progress)).with_traps(&puzzle, &progress));
        notes.extend(reach.assumptions().into_iter().map(|assumed| format!("it is assumed that {assumed}")));
        match finish(shortfalls(&reach, &puzzle, &progress)) {
            Some(missed) if let Some(players @ 2..) = level.map.players => {
                notes.push(format!("it is made for {players} players, and the search plays one"));
                notes.extend(missed.iter().map(Finding::to_string));
            }
            Some(missed) => {
                let is_missed = missed.iter().any(|it| it.walk == Some(Walk::Near));
                doubt = (!missed.is_empty()).then_some(if is_missed {
                    "goal or exit out of reach"
                } else {
                    "a player can get stuck"
                });
                found.extend(missed);
            }
            None => {
                doubt = Some("not searched to the end");
                undecided =
                    Some("the map was not searched to the end, so its goal or exits may be out of reach".to_owned());
            }
        }
    }
    let of_world = Vec::from_iter(
        job.of_world.iter().filter(|it| found.iter().all(|own| own.at != it.at || own.walk.is_none())).cloned(),
    );
    doubt = doubt.or(of_world.iter().any(|it| it.text.contains("reach")).then_some("goal or exit out of reach"));
    found.extend(of_world);
    let dead_links = found
        .extract_if(.., |finding| job.is_of_project && finding.is_dead_link)
        .map(|finding| finding.to_string())
        .collect();
    let cut_off = job.is_cut_off.then(|| "no portals lead here from the project's first map".to_owned());
    let looks: Vec<&ArtName> =
        level.map.mobs.iter().flat_map(|mob| tuning.rules.catalog.mob_kind(&mob.kind).looks()).collect();
    let art = ArtFindings::of_map(folder, &level.map, level.source.folder(), &looks);
    let [mut bad_art, mut bad_files, doubts] =
        [art.faults, art.faults_of_files, art.doubts].map(|all| all.iter().map(Error::to_string).collect::<Vec<_>>());
    // A lone Tiled map is often handed on without its pictures, and still plays.
    if folder.project.is_some() {
        bad_art.append(&mut bad_files);
    }
    notes.extend(bad_files);
    let warnings = of_import(false)
        .chain(found.iter().map(ToString::to_string))
        .chain(undecided)
        .chain(cut_off)
        .chain(doubts)
        .collect();
    let Seed([a, b, c]) = args.flags.seed.unwrap_or_default();
    let seed = u64::from(a) ^ u64::from(b) << 16 ^ u64::from(c) << 32;
    Ok(CheckReport {
        notes,
        left_out: game.as_ref().map(|game| ArtFindings::of_game(game, &level.map)).unwrap_or_default(),
        warnings,
        dead_links,
        bad_art,
        doubt,
        fault: args.soak.and_then(|ticks| soak(&level.geometry, &tuning.movement, ticks, seed).err()),
    })
}
