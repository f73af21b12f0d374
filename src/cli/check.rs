//! `samara check`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::options::TuningFlags;
use super::{CommandResult, passed_if};
use crate::analysis::reach::{Reach, SearchProgress};
use crate::analysis::soak::soak;
use crate::analysis::{findings, has_destinations, out_of_reach};
use crate::console::{print_message, with_progress};
use crate::error::{Result, printable};
use crate::level::Goal;
use crate::physics::Body;
use crate::sim::{Level, Seed, Tuning};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// RON files, exports, or built-in maps' names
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
    fault: Option<String>,
}

pub(super) fn run(args: CheckArgs, out: &mut dyn Write) -> CommandResult {
    let tuning = args.flags.tuning()?;
    let (mut passed, mut written) = (true, Ok(()));
    let done = AtomicUsize::new(0);
    let status = || format!("{} of {} maps checked", done.load(Ordering::Relaxed), args.maps.len());
    // In batches, so that a long list shows progress and still prints in order.
    for batch in args.maps.chunks(4 * rayon::current_num_threads()) {
        let reports = batch
            .par_iter()
            .map(|map| check(map, &tuning, &args))
            .inspect(|_| _ = done.fetch_add(1, Ordering::Relaxed));
        let reports: Vec<Result<CheckReport>> = with_progress(status, || reports.collect());
        for (map, report) in batch.iter().map(|map| printable(map.display())).zip(reports) {
            let verdict = match report {
                Err(error) => {
                    print_message(format_args!("error: {error}"));
                    passed = false;
                    "cannot be read".to_owned()
                }
                Ok(CheckReport { notes, warnings, fault }) => {
                    notes.iter().for_each(|note| print_message(format_args!("note: {map}: {note}")));
                    warnings.iter().for_each(|warning| print_message(format_args!("warning: {map}: {warning}")));
                    fault.iter().for_each(|fault| print_message(format_args!("error: {map}: {fault}")));
                    passed &= fault.is_none() && (warnings.is_empty() || !args.strict);
                    let soaked = args
                        .soak
                        .filter(|_| fault.is_none())
                        .map(|ticks| format!(", soaked for {ticks} ticks"))
                        .unwrap_or_default();
                    let plural = if warnings.len() == 1 { "" } else { "s" };
                    format!(
                        "{}, {} warning{plural}{soaked}",
                        if fault.is_some() { "physics fault" } else { "ok" },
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

fn check(map: &Path, tuning: &Tuning, args: &CheckArgs) -> Result<CheckReport> {
    let level = Level::open(map)?;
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
    let warnings = of_import(false).chain(found.iter().map(ToString::to_string)).collect();
    let Seed([a, b, c]) = args.flags.seed.unwrap_or_default();
    let seed = u64::from(a) ^ u64::from(b) << 16 ^ u64::from(c) << 32;
    Ok(CheckReport {
        notes,
        warnings,
        fault: args.soak.and_then(|ticks| soak(&level.geometry, &tuning.movement, ticks, seed).err()),
    })
}
