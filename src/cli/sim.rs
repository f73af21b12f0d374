//! `samara sim`

use std::io::Write;
use std::path::PathBuf;

use bevy::math::DVec2;
use serde::Serialize;

use super::options::TuningFlags;
use super::{CommandResult, write_json};
use crate::combat::AttackRecord;
use crate::combat::record::LogWriter;
use crate::console::print_message;
use crate::error::Error;
use crate::files::write_atomically;
use crate::sim::edit::parse_point;
use crate::sim::{Script, Simulation};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(super) struct SimArgs {
    /// A RON file, an export, or a built-in map's name [default: the script's @map]
    #[arg(required_unless_present = "script")]
    map: Option<PathBuf>,
    /// Steps of a tick count and keys, as in "10 R; 1 R J; 25"
    #[arg(long, value_name = "TEXT", group = "input", allow_hyphen_values = true)]
    keys: Option<String>,
    /// A file of such steps
    #[arg(long, value_name = "FILE", group = "input")]
    script: Option<PathBuf>,
    /// Start here, standing if a floor is within 1 px
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    at: Option<DVec2>,
    /// Spawn the map's mobs
    #[arg(long)]
    with_mobs: bool,
    /// Save the attack packets, for `samara verify`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct TraceLine {
    tick: u64,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    state: &'static str,
    foothold: Option<u32>,
    prone: bool,
    substeps: u32,
    events: Vec<&'static str>,
    /// Only on the tick that enters another map.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hits: Vec<TracedHit>,
}

#[derive(Serialize)]
struct TracedHit {
    mob: u32,
    damage: u32,
    crit: bool,
}

pub(super) fn run(args: SimArgs, out: &mut dyn Write) -> CommandResult {
    let mut script = match &args.script {
        Some(path) => Script::load(path)?,
        None => args.keys.unwrap_or_default().parse().map_err(|error: Error| error.in_file("--keys"))?,
    };
    let mut start = args.flags.start(args.map.as_deref(), &mut script, false)?;
    start.at = args.at.or(start.at);
    start.with_mobs |= args.with_mobs;
    let mut source = start.level.source.clone();
    let mut simulation = Simulation::new(start);
    let mut log = String::new();
    let mut writer = LogWriter::default();
    for (edits, keys) in script.ticks() {
        simulation.edit(edits).map_err(|error| error.in_file(args.script.as_deref().unwrap_or("--keys".as_ref())))?;
        if let Err(error) = simulation.tick(keys) {
            print_message(format_args!("warning: tick {}: {error}", simulation.ticks()));
        }
        let (body, level) = (simulation.player(), simulation.level());
        let entered = (source != level.source).then(|| level.name());
        source.clone_from(&level.source);
        let line = TraceLine {
            tick: simulation.ticks(),
            // Adding zero turns -0 into 0.
            x: body.position().x + 0.0,
            y: body.position().y + 0.0,
            vx: body.velocity().x + 0.0,
            vy: body.velocity().y + 0.0,
            state: body.stance().name(),
            foothold: body.foothold(),
            prone: body.is_prone(),
            substeps: body.substeps(),
            events: body.events.names().collect(),
            map: entered,
            hits: simulation
                .hits()
                .map(|hit| TracedHit { mob: hit.mob, damage: hit.damage, crit: hit.critical })
                .collect(),
        };
        write_json(out, &line)?;
        log.extend(
            simulation
                .messages::<AttackRecord>()
                .filter(|_| args.log.is_some())
                .map(|record| writer.line(record) + "\n"),
        );
    }
    // Directives after the last step change nothing, but a wrong one is still an error.
    simulation.edit(script.trailing_edits())?;
    Ok(args.log.map_or(Ok(()), |path| write_atomically(&path, log.as_bytes()))?)
}
