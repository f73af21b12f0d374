//! `samara measure`

use std::io::Write;

use super::options::TuningFlags;
use super::{CommandResult, write_json};
use crate::analysis::{Measure, MeasureNames};

#[derive(clap::Args)]
pub(super) struct MeasureArgs {
    /// Print one JSON object. A move that is off, or takes over a minute to end, is null
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

pub(super) fn run(args: MeasureArgs, out: &mut dyn Write) -> CommandResult {
    let tuning = args.flags.tuning()?;
    let results = Measure::ALL
        .map(|measure| (measure, measure.of(&tuning.movement).filter(|_| !measure.is_off(&tuning.movement))));
    if args.json {
        let fields: serde_json::Map<_, _> =
            results.into_iter().map(|(measure, value)| (measure.names().field.to_owned(), value.into())).collect();
        return Ok(write_json(out, &fields)?);
    }
    for (measure, value) in results.into_iter().filter(|(measure, _)| !measure.is_off(&tuning.movement)) {
        let MeasureNames { label, unit, .. } = measure.names();
        match value {
            Some(value) => writeln!(out, "{label:<20}{value:>9.2} {unit}")?,
            None => writeln!(out, "{label:<20}does not end within a minute")?,
        }
    }
    Ok(())
}
