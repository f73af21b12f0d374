//! `samara reach`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::options::{TuningFlags, preset_or_file};
use super::{CommandResult, passed_if, write_json};
use crate::analysis::reach::Reach;
use crate::console::print_message;
use crate::sim::{Level, Tuning};

#[derive(clap::Args)]
pub(super) struct ReachArgs {
    /// A RON file, an export, or a built-in map's name
    map: PathBuf,
    /// Also list the floors lost and gained against this preset or saved tuning, and fail if any is lost
    #[arg(long, value_name = "PRESET|FILE")]
    against: Option<PathBuf>,
    /// Print one JSON object of foothold ids
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct ReachReport {
    reachable: BTreeSet<u32>,
    unreachable: BTreeSet<u32>,
    no_way_back: BTreeSet<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<BTreeSet<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gained: Option<BTreeSet<u32>>,
}

pub(super) fn search(level: &Level, tuning: &Tuning) -> Reach {
    let reach = Reach::from_spawn(&level.geometry, &tuning.movement);
    if reach.is_partial {
        print_message(format_args!(
            "warning: {}: the search stopped at its memory limit, so some floors may wrongly count as unreachable",
            level.source.label()
        ));
    }
    reach
}

pub(super) fn run(args: ReachArgs, out: &mut dyn Write) -> CommandResult {
    let tuning = args.flags.tuning()?;
    let level = Level::open(&args.map)?;
    let before =
        args.against.as_deref().map(preset_or_file).transpose()?.map(|other| search(&level, &other).reachable());
    let reach = search(&level, &tuning);
    let reachable = reach.reachable();
    let report = ReachReport {
        unreachable: &reach.ids(|_| true) - &reachable,
        no_way_back: reach.ids(|slot| reach.is_one_way(slot)),
        lost: before.as_ref().map(|before| before - &reachable),
        gained: before.as_ref().map(|before| &reachable - before),
        reachable,
    };
    let written = if args.json { write_json(out, &report) } else { write_text(&report, out) };
    passed_if(report.lost.is_none_or(|lost| lost.is_empty()))?;
    Ok(written?)
}

fn write_text(report: &ReachReport, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(
        out,
        "{} of {} floors can be reached",
        report.reachable.len(),
        report.reachable.len() + report.unreachable.len()
    )?;
    let lists = [
        ("unreachable", Some(&report.unreachable)),
        ("no way back", Some(&report.no_way_back)),
        ("lost", report.lost.as_ref()),
        ("gained", report.gained.as_ref()),
    ];
    for (label, ids) in lists.into_iter().filter_map(|(label, ids)| Some((label, ids?))) {
        let listed = ids.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        writeln!(out, "{label}: {}", if ids.is_empty() { "none" } else { &listed })?;
    }
    Ok(())
}
