//! `samara hunt`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::options::{TuningFlags, keep_out_of};
use super::{CommandResult, write_json};
use crate::analysis::adventure_faults;
use crate::analysis::bot::{Hunt, HuntReport, Tally};
use crate::console::{print_message, with_progress};
use crate::error::{Error, Result, printable, unknown};
use crate::level::MapSource;
use crate::platform::finish;
use crate::project::Project;
use crate::sim::Script;
use crate::sim::output::OutputKind;

/// A table over time has about this many rows.
const ROWS: usize = 12;
const BAR_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
pub(super) struct HuntArgs {
    /// Maps to hunt in, which are ranked if there are several. A project's adventure is played through
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Minutes of play [default: 60, or 240 for an adventure]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=6000))]
    minutes: Option<u32>,
    /// Hunt in each of a project's maps that has mobs, and rank them
    #[arg(long)]
    rank: bool,
    /// In an adventure, stop when this quest is the next
    #[arg(long, value_name = "QUEST", conflicts_with = "rank")]
    until: Option<String>,
    /// Write the bot's play as a script
    #[arg(long, value_name = "SCRIPT", conflicts_with = "rank")]
    record: Option<PathBuf>,
    /// In an adventure, write the progress that the bot ends with, for --save
    #[arg(long, value_name = "FILE", conflicts_with = "rank")]
    save_to: Option<PathBuf>,
    /// Print one line of JSON for each map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct Line<'a> {
    map: &'a str,
    #[serde(flatten)]
    total: Tally,
    kills_per_minute: f64,
    exp_per_hour: f64,
    by_minute: &'a [Tally],
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    quests: Vec<QuestLine<'a>>,
}

#[derive(Serialize)]
struct QuestLine<'a> {
    name: &'a str,
    #[serde(flatten)]
    total: Tally,
}

/// `path` itself, or with `--rank` the maps of a project that have mobs.
fn maps_of(path: &Path, args: &HuntArgs) -> Result<Vec<PathBuf>> {
    let Some(project) = Project::at(path)?.filter(|_| args.rank) else { return Ok(vec![path.to_owned()]) };
    let mut maps = project.maps();
    // One that cannot be read stays, to be refused by name.
    maps.retain(|map| !MapSource::File(map.clone()).load().is_ok_and(|level| level.map.mobs.is_empty()));
    Ok(maps)
}

fn plan(path: &Path, args: &HuntArgs) -> Result<Hunt> {
    let flags = args.flags.for_map(path)?;
    let outputs = [(OutputKind::Recording, &args.record), (OutputKind::Save, &args.save_to)];
    flags.check_outputs(&outputs, [path].into_iter())?;
    let start = flags.start(Some(path), &mut Script::default(), true)?;
    outputs.iter().flat_map(|(_, path)| *path).try_for_each(|path| keep_out_of(start.game.as_ref(), path))?;
    let adventure = start.tuning.rules.adventure();
    let follows_quests = adventure.is_some_and(|it| !it.quests.is_empty()) && Project::at(path)?.is_some();
    if args.save_to.is_some() && adventure.is_none() {
        return Err(Error::new("has no adventure, so there is no progress for --save-to").in_file(path));
    } else if !follows_quests && start.level.map.mobs.is_empty() {
        print_message(format_args!("note: {} has no mobs", start.level.source.label()));
    }
    let quests = || adventure.iter().flat_map(|it| &it.quests).filter(|_| follows_quests).map(|quest| &quest.name);
    if let Some(name) = args.until.as_ref().filter(|name| quests().all(|quest| quest != *name)) {
        return Err(unknown("quest", name, quests()).in_file(path));
    }
    if follows_quests && flags.save.is_none() {
        let faults = adventure_faults(&start.level, &start.tuning, start.game.as_ref());
        faults.iter().for_each(|fault| print_message(format_args!("warning: {}: {fault}", path.display())));
    }
    let minutes = args.minutes.unwrap_or(if follows_quests { 240 } else { 60 });
    Ok(Hunt { start, minutes, follows_quests, until: args.until.clone() })
}

pub(super) fn run(args: HuntArgs, out: &mut dyn Write) -> CommandResult {
    let paths = args.maps.iter().map(|path| maps_of(path, &args)).collect::<Result<Vec<_>>>()?.concat();
    if paths.is_empty() {
        return Err(Error::new("has no map with mobs").in_file(&args.maps[0]).into());
    } else if paths.len() > 1 && (args.record.is_some() || args.save_to.is_some()) {
        return Err(Error::new("--record and --save-to take one map").into());
    }
    let hunts = paths.iter().map(|path| plan(path, &args)).collect::<Result<Vec<_>>>()?;
    let played = AtomicU64::new(0);
    let play = |(hunt, path): (Hunt, &PathBuf)| {
        let name = if hunt.follows_quests { path.display().to_string() } else { hunt.start.level.source.name() };
        let count_minute = |_: &Tally| {
            played.fetch_add(1, Ordering::Relaxed);
            true
        };
        (name, finish(hunt.run(count_minute)))
    };
    let status = || format!("{} minutes played", played.load(Ordering::Relaxed));
    let mut reports: Vec<_> = with_progress(status, || hunts.into_par_iter().zip(&paths).map(play).collect());
    let rate = |report: &HuntReport| report.total().per_hour(report.total().exp);
    reports.sort_by(|(_, a), (_, b)| rate(b).total_cmp(&rate(a)));

    for (map, (from, to)) in
        reports.iter().filter(|(_, it)| it.total().kills > 0).filter_map(|(map, report)| Some((map, report.stall()?)))
    {
        print_message(format_args!(
            "note: {map}: no kill from minute {from:.0} to {to:.0}, so the bot may have been stuck"
        ));
    }
    let (_, first) = &reports[0];
    args.record.iter().try_for_each(|path| first.script.save(path, ""))?;
    args.save_to.iter().zip(&first.save).try_for_each(|(path, save)| save.write(path))?;
    match &reports[..] {
        _ if args.json => reports.iter().try_for_each(|(map, report)| write_json(out, &json_line(map, report)))?,
        [(map, report)] => print_one(out, map, report)?,
        _ => print_ranking(out, &reports)?,
    }
    Ok(())
}

fn json_line<'a>(map: &'a str, report: &'a HuntReport) -> Line<'a> {
    let total = report.total();
    Line {
        map,
        total,
        kills_per_minute: total.per_hour(total.kills) / 60.0,
        exp_per_hour: total.per_hour(total.exp),
        by_minute: &report.tallies,
        finished: (report.unfinished.is_some() || !report.quests.is_empty()).then_some(report.unfinished.is_none()),
        quests: report.quests.iter().map(|(name, total)| QuestLine { name, total: *total }).collect(),
    }
}

fn print_one(out: &mut dyn Write, map: &str, report: &HuntReport) -> io::Result<()> {
    let Line { total, kills_per_minute, exp_per_hour, finished, .. } = json_line(map, report);
    writeln!(out, "{}: {kills_per_minute:.1} kills a minute, {exp_per_hour:.0} EXP an hour\n", printable(map))?;
    writeln!(out, "Minutes  Kills       EXP     Coins  Potions  Deaths  Level")?;
    for chunk in report.tallies.chunks(report.tallies.len().div_ceil(ROWS)) {
        let Some(&Tally { minutes, level, kills, exp, coins, potions, deaths }) = chunk.last() else { continue };
        let bar = finished
            .map(|_| format!(" {}", "#".repeat((BAR_WIDTH * level / total.level) as usize)))
            .unwrap_or_default();
        writeln!(out, "{minutes:7.0} {kills:6} {exp:9} {coins:9} {potions:8} {deaths:7} {level:6.1}{bar}")?;
    }
    if finished.is_some() {
        writeln!(out, "\nMinutes  Level  Quest")?;
        for (name, Tally { minutes, level, .. }) in &report.quests {
            writeln!(out, "{minutes:7.1} {level:6.1}  {name}")?;
        }
        match &report.unfinished {
            Some(quest) => writeln!(out, "\nStopped after {:.0} minutes, in the quest {quest}", total.minutes)?,
            None => writeln!(out, "\nFinished in {:.0} minutes", total.minutes)?,
        }
    }
    Ok(())
}

fn print_ranking(out: &mut dyn Write, reports: &[(String, HuntReport)]) -> io::Result<()> {
    writeln!(out, "For each hour:\n      EXP   Kills     Coins  Potions  Deaths  Map")?;
    for (map, report) in reports {
        let total = report.total();
        let [exp, kills, coins, potions, deaths] =
            [total.exp, total.kills, total.coins, total.potions, total.deaths].map(|sum| total.per_hour(sum));
        writeln!(out, "{exp:9.0} {kills:7.0} {coins:9.0} {potions:8.0} {deaths:7.0}  {}", printable(map))?;
    }
    Ok(())
}
