//! `samara range`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::options::TuningFlags;
use super::{CommandResult, write_json};
use crate::analysis::reach::Puzzle;
use crate::analysis::reach::{RangeEnd, RangeSearch, SafeFloors, SearchProgress, TrialResult};
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::play::level::MapSource;
use crate::play::sim::Level;
use crate::plumbing::console::with_progress;
use crate::plumbing::constants::Sections;
use crate::plumbing::error::{Error, Result, printable, unknown};
use crate::plumbing::files::stem;
use crate::plumbing::platform::finish;

#[derive(clap::Args)]
pub(super) struct RangeArgs {
    /// RON files, exports, built-in maps' names, or a project for all its maps. A project's tuning is the first one's
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// One of movement's numbers, such as movement.jump_speed. Repeatable
    #[arg(long, required = true)]
    key: Vec<String>,
    /// Print one JSON object for each key
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct RangeReport<'a> {
    key: &'a str,
    value: f64,
    min: f64,
    max: f64,
    resolution: f64,
    /// An end stops where the search for it took too long, short of a loss or the constant's own limit.
    cut_short: [bool; 2],
    /// Null where no loss was found.
    below: Option<LossReport>,
    above: Option<LossReport>,
}

#[derive(Serialize)]
struct LossReport {
    value: f64,
    map: String,
    /// Null if the search was cut short there.
    floor: Option<u32>,
    at: Option<[f64; 2]>,
}

pub(super) fn run(args: RangeArgs, out: &mut dyn Write) -> CommandResult {
    let flags = args.flags.for_map(&args.maps[0])?;
    let (tuning, game) = (flags.tuning()?, flags.game()?);
    let mut ranges = args.key.iter().map(|key| range_of(key.trim(), &tuning)).collect::<Result<Vec<_>>>()?;
    let mut levels: Vec<(String, Level)> = Vec::new();
    for map in &args.maps {
        for path in Project::at(map)?.as_ref().map_or(vec![map.clone()], Project::maps) {
            levels.push((stem(&path), MapSource::named(&path, game.as_ref())?.load()?));
        }
    }
    let starts: Vec<f64> = ranges.iter().map(|range| range.ends[0].value).collect();
    let progress = SearchProgress::default();
    let maps = levels.iter().map(|(_, level)| Puzzle::new(level, &tuning.rules, game.as_ref())).collect();
    let floors = with_progress(|| progress.to_string(), || finish(SafeFloors::new(maps, &(&tuning).into(), &progress)));
    if let Some(map) = floors.undecided {
        let cause = "the map was not searched to the end, so which floors must be kept is unknown";
        return Err(Error::new(cause).in_file(levels[map].1.source.label()).into());
    }
    let searched = AtomicUsize::new(0);
    with_progress(
        || format!("{} values searched", searched.load(Ordering::Relaxed)),
        || ranges.par_iter_mut().for_each(|range| grow(range, &floors, &searched)),
    );
    for ((key, range), value) in args.key.iter().zip(ranges).zip(starts) {
        let past = |end: RangeEnd| {
            end.loss.map(|loss| LossReport {
                value: loss.value,
                map: levels[loss.map].0.clone(),
                floor: loss.floor.map(|(id, _)| id),
                at: loss.floor.map(|(_, at)| at.into()),
            })
        };
        let ([low, high], resolution) = (range.ends, range.resolution);
        let report = RangeReport {
            key: key.trim(),
            value,
            min: low.value,
            max: high.value,
            resolution,
            cut_short: [low.has_gap(), high.has_gap()],
            below: past(low),
            above: past(high),
        };
        if args.json { write_json(out, &report)? } else { report.write_text(out)? }
    }
    Ok(())
}

/// Most values lose nothing, so the trials that would then follow are run side by side.
fn grow(range: &mut RangeSearch, floors: &SafeFloors, searched: &AtomicUsize) {
    while range.next().is_some() {
        let mut hoped = range.clone();
        let trials = std::iter::from_fn(|| hoped.next().inspect(|&trial| hoped.note(trial, TrialResult::default())));
        let trials = Vec::from_iter(trials.take(rayon::current_num_threads()));
        let run = |&trial| finish(range.run(trial, floors, &SearchProgress::default()));
        let results: Vec<TrialResult> = trials.par_iter().map(run).collect();
        for (trial, result) in trials.into_iter().zip(results) {
            if range.next() == Some(trial) {
                range.note(trial, result);
                searched.fetch_add(1, Ordering::Relaxed);
            }
        }
    }
}

fn range_of(key: &str, tuning: &Tuning) -> Result<RangeSearch> {
    let constants = tuning.constants();
    let constant = constants.iter().find(|constant| constant.key == key);
    let constant = constant.ok_or_else(|| unknown("key", key, constants.iter().map(|constant| &constant.key)))?;
    RangeSearch::new(constant, &tuning.into()).ok_or_else(|| {
        Error::new(format!("{key} has no range: only movement's numbers do. Try `samara reach --against`"))
    })
}

impl RangeReport<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} is {}, and loses nothing from {} to {}", self.key, self.value, self.min, self.max)?;
        let ends = [(&self.below, self.min, "least"), (&self.above, self.max, "most")];
        for ((loss, limit, word), is_cut_short) in ends.into_iter().zip(self.cut_short) {
            if is_cut_short {
                writeln!(out, "  past {limit}, not every value was searched")?;
            }
            match loss {
                Some(LossReport { value, map, floor: Some(floor), at: Some([x, y]) }) => {
                    writeln!(out, "  {value} loses floor {floor} of {}, at ({x}, {y})", printable(map))?
                }
                Some(LossReport { value, map, .. }) => {
                    writeln!(out, "  at {value}, {} could not be searched to the end", printable(map))?
                }
                None if is_cut_short => {}
                None => writeln!(out, "  {limit} is the {word} that it can be")?,
            }
        }
        Ok(())
    }
}
