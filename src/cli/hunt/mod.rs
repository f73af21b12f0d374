//! `samara hunt`

mod print;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::options::{TuningFlags, keep_out_of};
use super::{CommandResult, passed_if};
use crate::analysis::bot::{Hunt, Sample, Tally, USUAL_SEEDS, seeds};
use crate::analysis::{dead_ends, misspellings};
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Seed;
use crate::play::level::MapCache;
use crate::play::level::MapSource;
use crate::play::sim::output::OutputKind;
use crate::play::sim::{Script, Start};
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::{Error, Result, printable, quoted};
use crate::plumbing::names;
use crate::plumbing::platform::finish;

#[derive(clap::Args)]
pub(super) struct HuntArgs {
    /// Maps to hunt in, which are ranked if there are several. So are several classes, or `--class all`. A project's adventure is played through
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Minutes of play [default: 60, or 240 for an adventure]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=6000))]
    minutes: Option<u32>,
    /// Play this many seeds, from --seed on, and give the means [default: 5, or 1 with --record or --save-to]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: Option<u32>,
    /// Hunt in each of a project's maps that has mobs, and rank them
    #[arg(long)]
    rank: bool,
    /// In an adventure, stop when this quest is the next
    #[arg(long, value_name = "QUEST", conflicts_with = "rank")]
    until: Option<String>,
    /// Write the bot's play under the first seed as a script
    #[arg(long, value_name = "SCRIPT", conflicts_with = "rank")]
    record: Option<PathBuf>,
    /// In an adventure, write the progress that the bot ends with, for --save
    #[arg(long, value_name = "FILE", conflicts_with = "rank")]
    save_to: Option<PathBuf>,
    /// Replace a file of --record or --save-to that is not an earlier output of its kind
    #[arg(long)]
    force: bool,
    /// Print one line of JSON for each map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

struct HuntSetup {
    /// What its figures are given under.
    name: String,
    map: String,
    class: String,
    hunt: Hunt,
    /// `check` would say that its adventure cannot be finished.
    has_dead_end: bool,
}

/// `path` itself, or with `--rank` the maps of a project that have mobs.
fn maps_of(path: &Path, args: &HuntArgs) -> Result<Vec<PathBuf>> {
    let Some(project) = Project::at(path)?.filter(|_| args.rank) else { return Ok(vec![path.to_owned()]) };
    let mut maps = project.maps();
    // One that cannot be read stays, to be refused by name.
    maps.retain(|map| !MapSource::File(map.clone()).load().is_ok_and(|level| level.map.mobs.is_empty()));
    Ok(maps)
}

/// Each class that is to hunt in `path`. None stands for the usual one.
fn classes_of(path: &Path, args: &HuntArgs) -> Result<Vec<Option<String>>> {
    let mut flags = args.flags.for_map(path)?;
    Ok(match &std::mem::take(&mut flags.class)[..] {
        [] => vec![None],
        [all] if all == "all" => {
            flags.tuning()?.rules.catalog.playable().into_iter().map(|it| Some(it.name.clone())).collect()
        }
        named => named.iter().cloned().map(Some).collect(),
    })
}

fn plan(path: &Path, class: Option<String>, args: &HuntArgs) -> Result<HuntSetup> {
    let mut flags = args.flags.for_map(path)?;
    flags.class = Vec::from_iter(class);
    flags.force = args.force;
    let outputs = [(OutputKind::Recording, &args.record), (OutputKind::Save, &args.save_to)];
    flags.check_outputs(&outputs, [path].into_iter())?;
    let start = flags.start(Some(path), &mut Script::default(), true)?;
    outputs.iter().flat_map(|(_, path)| *path).try_for_each(|path| keep_out_of(start.game.as_ref(), path))?;
    let own = Tuning { rules: start.rules(), ..start.tuning.clone() };
    let (rules, adventure) = (&own.rules, own.rules.adventure());
    let mobs = start.level.map.mobs.iter().map(|mob| &*mob.kind);
    rules.catalog.check_mobs(mobs).map_err(|error| error.in_file(start.level.source.label()))?;
    let named = adventure.iter().flat_map(|adventure| adventure.mobs());
    rules.catalog.check_mobs(named).map_err(|error| error.in_file(flags.data.as_deref().unwrap_or(path)))?;
    let follows_quests = adventure.is_some_and(|it| !it.quests.is_empty()) && Project::at(path)?.is_some();
    if args.save_to.is_some() && adventure.is_none() {
        return Err(Error::new("has no adventure, so there is no progress for --save-to").in_file(path));
    } else if !follows_quests && start.level.map.mobs.is_empty() {
        print_message(format_args!("note: {} has no mobs", start.level.source.label()));
    }
    let quests = adventure.iter().flat_map(|it| &it.quests).filter(|_| follows_quests).map(|it| (&it.name, it));
    let until = args.until.as_ref().map(|name| names::find("quest", name, quests).map(|quest| quest.name.clone()));
    let until = until.transpose().map_err(|error| error.in_file(path))?;
    let mut has_dead_end = false;
    if follows_quests && flags.save.is_none() {
        let dead_ends = dead_ends(&start.level, &own, &MapCache::new(start.game.as_ref()));
        has_dead_end = !dead_ends.is_empty();
        for fault in misspellings(&own).into_iter().chain(dead_ends) {
            print_message(format_args!("warning: {}: {fault}", path.display()));
        }
    }
    let map = if follows_quests { path.display().to_string() } else { start.level.source.name() };
    let class = rules.class().name.clone();
    let name = if flags.class.is_empty() { map.clone() } else { format!("{map} as {class}") };
    let minutes = args.minutes.unwrap_or(if follows_quests { 240 } else { 60 });
    Ok(HuntSetup { name, map, class, hunt: Hunt { start, minutes, follows_quests, until }, has_dead_end })
}

pub(super) fn run(args: HuntArgs, out: &mut dyn Write) -> CommandResult {
    let paths = args.maps.iter().map(|path| maps_of(path, &args)).collect::<Result<Vec<_>>>()?.concat();
    let writes = args.record.is_some() || args.save_to.is_some();
    if paths.is_empty() {
        return Err(Error::new("has no map with mobs").in_file(&args.maps[0]).into());
    }
    let mut plans = Vec::new();
    for path in &paths {
        classes_of(path, &args)?.into_iter().try_for_each(|class| plan(path, class, &args).map(|it| plans.push(it)))?;
    }
    if plans.len() > 1 && writes {
        return Err(Error::new("--record and --save-to take one map, and one class").into());
    }
    // By default, the figures beside a recording are that recording's.
    let count = args.seeds.unwrap_or(if writes { 1 } else { USUAL_SEEDS });
    let played = AtomicU64::new(0);
    let play = |hunt: &Hunt, seed: Seed| {
        let count_minute = |_: &Tally| {
            played.fetch_add(1, Ordering::Relaxed);
            true
        };
        finish(Hunt { start: Start { seed, ..hunt.start.clone() }, ..hunt.clone() }.run(count_minute))
    };
    let sample = |HuntSetup { hunt, .. }: &HuntSetup| {
        Sample(Vec::from_iter(seeds(hunt.start.seed, count)).into_par_iter().map(|seed| play(hunt, seed)).collect())
    };
    let status = || format!("{} minutes played", played.load(Ordering::Relaxed));
    let samples: Vec<Sample> = with_progress(status, || plans.par_iter().map(sample).collect());
    let first = &samples[0].0[0];
    args.record.iter().try_for_each(|path| first.script.save(path, ""))?;
    args.save_to.iter().zip(&first.save).try_for_each(|(path, save)| save.write(path))?;

    let mut ranked = Vec::from_iter(plans.iter().zip(&samples));
    ranked.sort_by(|(_, a), (_, b)| b.exp_per_hour().mean.total_cmp(&a.exp_per_hour().mean));
    let written = match &ranked[..] {
        _ if args.json => print::json(out, &ranked),
        [(map, sample)] => print::one(out, map, sample),
        _ => print::ranking(out, &ranked),
    };
    let failures = plans.iter().zip(&samples).filter(|(plan, sample)| !judge(plan, sample, &args)).count();
    // A reader that leaves early must not turn a failure into a pass.
    passed_if(failures == 0)?;
    Ok(written?)
}

/// Says what went wrong under the first seed that had trouble, and gives whether the hunt passes.
fn judge(HuntSetup { name, hunt, has_dead_end, .. }: &HuntSetup, sample: &Sample, args: &HuntArgs) -> bool {
    let (name, count) = (printable(name), sample.0.len());
    let reports = || seeds(hunt.start.seed, count as u32).zip(&sample.0);
    // Running out of the minutes that were asked for is no failure, unless no time would do.
    let failed = reports().filter_map(|(seed, report)| {
        let unfinished = report.unfinished.as_ref().filter(|it| Some(&it.quest) != hunt.until.as_ref())?;
        (unfinished.is_stuck || *has_dead_end || args.minutes.is_none())
            .then(|| (seed, report.total().minutes, unfinished))
    });
    if let failed @ [(seed, minutes, unfinished), ..] = &Vec::from_iter(failed)[..] {
        let end = if unfinished.is_stuck { "is stuck" } else { "is still" };
        let share = if failed.len() < count {
            format!(" under {} of {count} seeds, such as {seed}", failed.len())
        } else {
            String::new()
        };
        let (quest, to_do) = (quoted(&unfinished.quest), &unfinished.to_do);
        print_message(format_args!(
            "error: {name}: the bot {end} in the quest {quest} after {minutes:.0} minutes{share}: {to_do}"
        ));
        return false;
    }
    let mut stalls =
        reports().filter(|(_, it)| it.total().kills > 0.0).filter_map(|(seed, it)| Some((seed, it.stall()?)));
    if let Some((seed, (from, to))) = stalls.next() {
        print_message(format_args!(
            "note: {name}: no kill from minute {from:.0} to {to:.0} under seed {seed}, so the bot may have been stuck"
        ));
    }
    true
}
