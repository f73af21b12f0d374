//! `samara verify`

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::options::TuningFlags;
use super::{CommandResult, passed_if, write_json};
use crate::mechanics::damage::{CRand32, Verdict, Verifier};
use crate::play::combat::log::LogLine;
use crate::plumbing::console::print_message;
use crate::plumbing::error::printable;
use crate::plumbing::files::Lines;

/// Past this many, desyncs are only counted.
const DESYNCS_LISTED: u64 = 10;

#[derive(clap::Args)]
pub(super) struct VerifyArgs {
    /// Packets as JSON lines, from `damage --json` or the game. `-` reads standard input
    log: PathBuf,
    /// Print one line for each packet instead of a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct VerdictLine<'a> {
    line: usize,
    attack: &'a str,
    verdict: Verdict,
}

pub(super) fn run(args: VerifyArgs, out: &mut dyn Write) -> CommandResult {
    let mut rules = args.flags.tuning_of_class()?.rules;
    let flagged = args.flags.settings(&rules);
    let mut verifier = Verifier::new(CRand32::new(args.flags.seed.unwrap_or_default()));
    let mut lines = Lines::open(&args.log)?;
    let (mut written, mut is_trusted) = (Ok(()), false);
    while let Some((line, text)) = lines.next()? {
        let checked = LogLine::parse(&text).and_then(|mut packet| {
            // `--set` comes last, even after what the log says.
            packet.set.retain(|key, _| flagged.iter().all(|(flagged, _)| flagged.trim() != key.trim()));
            is_trusted |= packet.sets_its_terms();
            packet.verify(&mut verifier, &mut rules)
        });
        let (attack, verdict) = checked.map_err(|error| error.on_line(line).in_file(&args.log))?;
        if args.json {
            // A reader that leaves early must not turn a desync into a pass.
            written = written.and_then(|()| write_json(out, &VerdictLine { line, attack, verdict }));
        } else if verdict == Verdict::Desync && verifier.totals.desync <= DESYNCS_LISTED {
            print_message(format_args!("warning: {}: line {line}: desync on {attack}", printable(args.log.display())));
        }
    }
    let totals = verifier.totals;
    let all = totals.ok + totals.recovered + totals.desync;
    if all == 0 {
        print_message(format_args!("warning: {}: holds no packets", printable(args.log.display())));
    }
    if is_trusted {
        let log = printable(args.log.display());
        print_message(format_args!(
            "note: {log}: brings its own constants, skills or stream, which are taken on trust"
        ));
    }
    if !args.json {
        written =
            writeln!(out, "{all} packets: {} ok, {} recovered, {} desync", totals.ok, totals.recovered, totals.desync);
    }
    passed_if(totals.desync == 0)?;
    Ok(written?)
}
