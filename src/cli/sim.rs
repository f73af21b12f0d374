//! `samara sim`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use bevy::math::DVec2;
use bevy::prelude::With;
use serde::Serialize;

use super::options::{TuningFlags, keep_out_of, project_of};
use super::{CommandResult, passed_if, write_json};
use crate::data::formats::find_beside;
use crate::data::game_files::Missing;
use crate::data::project::Project;
use crate::mechanics::physics::Body;
use crate::play::combat::log::LogWriter;
use crate::play::combat::{AttackRecord, CombatEvent, PlayerId, by_id};
use crate::play::level::Player;
use crate::play::sim::edit::parse_point;
use crate::play::sim::output::OutputKind;
use crate::play::sim::{Edit, Script, Simulation};
use crate::plumbing::console::print_message;
use crate::plumbing::error::Error;
use crate::plumbing::files::{rescue, write_atomically};
use crate::plumbing::platform::{Page, stop_flag};

#[derive(clap::Args, Default)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(super) struct SimArgs {
    /// A RON file, an export, a project, a built-in map's name, or with --game a map's id [default: the script's @map]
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
    /// Overwrite a file that is not an earlier output of the same kind
    #[arg(long)]
    force: bool,
    /// How many play, up to 4. A step gives their keys in turn, as in "10 R | L J"
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    players: Option<u8>,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Clone, Serialize)]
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
    /// With `map`, if that is taken from the game's own data.
    #[serde(skip_serializing_if = "Option::is_none")]
    map_id: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hits: Vec<TracedHit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kills: Vec<String>,
    /// The damage that the player took.
    #[serde(skip_serializing_if = "Option::is_none")]
    hurt: Option<u32>,
    /// Those that are on, only on a tick that changes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<Vec<String>>,
    /// In a party, the same fields for each player.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<TraceLine>,
}

#[derive(Clone, Serialize)]
struct TracedHit {
    mob: u32,
    damage: u32,
    crit: bool,
}

impl TraceLine {
    fn after_tick(simulation: &mut Simulation, has_entered_map: bool) -> Self {
        let world = simulation.world_mut();
        let mut bodies = world.query_filtered::<(&PlayerId, &Body), With<Player>>();
        let bodies = Vec::from_iter(by_id(bodies.iter(world)).into_iter().map(|(id, body)| (id, *body)));
        let mut players =
            Vec::from_iter(bodies.iter().map(|(id, body)| Self::of(*id, body, simulation, has_entered_map)));
        if players.len() == 1 { players.remove(0) } else { Self { players: players.clone(), ..players.remove(0) } }
    }

    fn of(id: PlayerId, body: &Body, simulation: &Simulation, has_entered_map: bool) -> Self {
        let source = &simulation.level().source;
        let events = || simulation.messages::<CombatEvent>();
        let hurt = events().find_map(|event| match *event {
            CombatEvent::Hurt { who, damage, .. } if who == id => Some(damage),
            _ => None,
        });
        Self {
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
            events: body.events.names().chain(hurt.map(|_| "hurt")).collect(),
            map: has_entered_map.then(|| simulation.level().name()),
            map_id: (has_entered_map && source.game().is_some()).then(|| source.label()),
            kills: events()
                .filter_map(|event| if let CombatEvent::Defeated(kind) = event { Some(kind.clone()) } else { None })
                .collect(),
            hurt,
            flags: None,
            players: Vec::new(),
            hits: simulation
                .hits()
                .map(|hit| TracedHit { mob: hit.mob, damage: hit.damage, crit: hit.critical })
                .collect(),
        }
    }
}

/// A page that holds `script.txt` opens no window, and downloads that script's trace. Tests compare it with a desktop's.
pub(super) fn run_in(page: &dyn Page) -> Option<CommandResult> {
    let script = Some(PathBuf::from("script.txt")).filter(|path| page.stamp(path).is_some())?;
    let mut trace = Vec::new();
    let ran = run(SimArgs { script: Some(script), ..SimArgs::default() }, &mut trace);
    page.write("trace.jsonl".as_ref(), &trace);
    Some(ran)
}

pub(super) fn run(args: SimArgs, out: &mut dyn Write) -> CommandResult {
    let script_name = args.script.as_deref().unwrap_or("--keys".as_ref());
    let mut script = match &args.script {
        Some(path) => Script::load(path)?,
        None => args.keys.unwrap_or_default().parse().map_err(|error: Error| error.in_file(script_name))?,
    };
    let (project, change) = project_of(args.map.as_deref(), &mut script, script_name)?;
    change.into_iter().for_each(|change| print_message(format_args!("warning: {change}")));
    let mut flags = args.flags.in_project(project.as_ref(), &script);
    (flags.force, flags.players) = (args.force, args.players);
    let inputs = [&args.map, &args.script].into_iter().filter_map(Option::as_deref);
    flags.check_outputs(&[(OutputKind::Log, &args.log)], inputs.chain(script.map_files()))?;
    let mut start = flags.start(args.map.as_deref(), &mut script, false)?;
    start.at = args.at.or(start.at);
    start.with_mobs |= args.with_mobs;
    start.check_mobs()?;
    let hands = script.steps.iter().map(|step| step.keys.used().len()).max().unwrap_or(0);
    if hands > start.players && !script.edits().any(|edit| matches!(edit, Edit::Players(_) | Edit::Join(_))) {
        return Err(Error::new(format!("has keys for {hands} players: pass --players {hands}"))
            .in_file(script_name)
            .into());
    }
    args.log.iter().try_for_each(|path| keep_out_of(start.game.as_ref(), path))?;
    let mut simulation = Simulation::new(start);
    let Some(path) = &args.log else {
        return play(&mut simulation, &script, script_name, |_, line| Ok(write_json(out, line)?));
    };

    // The log is finished even if the reader of the trace leaves, and saved even if the run fails.
    let (mut log, mut writer, mut written) = (String::new(), LogWriter::default(), Ok(()));
    let stop = stop_flag();
    let played = play(&mut simulation, &script, script_name, |simulation, line| {
        log.extend(simulation.messages::<AttackRecord>().map(|record| writer.line(record) + "\n"));
        if written.is_ok() {
            written = write_json(out, line);
        }
        if stop.load(Ordering::Relaxed) {
            return Err(Error::new(format!("interrupted; the log ends at tick {}", line.tick)).in_file(path).into());
        }
        Ok(())
    });
    if played.is_ok() || !log.is_empty() {
        write_atomically(path, log.as_bytes()).map_err(|error| rescue(error, ".jsonl", log.as_bytes()))?;
    }
    played.and(written.map_err(Into::into))
}

fn play(
    simulation: &mut Simulation,
    script: &Script,
    script_name: &Path,
    mut after_tick: impl FnMut(&Simulation, &TraceLine) -> CommandResult,
) -> CommandResult {
    let mut source = simulation.level().source.clone();
    let (mut said, mut has_passed) = (Missing::default(), true);
    let mut flags = Vec::new();
    for (edits, keys) in script.ticks() {
        simulation.edit(edits).map_err(|error| error.in_file(script_name))?;
        if let Some(warning) = Edit::check_map(edits, simulation.level()) {
            print_message(format_args!("warning: {warning}"));
        }
        if let Some(note) = said.news(simulation.game().map.as_deref()) {
            print_message(format_args!("note: {note}"));
        }
        if let Err(error) = simulation.tick_players(&keys.0) {
            let is_fault = !leads_past_the_maps_at_hand(simulation);
            let severity = if is_fault { "error" } else { "warning" };
            print_message(format_args!("{severity}: tick {}: {error}", simulation.ticks()));
            has_passed &= !is_fault;
        }
        let has_entered_map = source != simulation.level().source;
        let mut line = TraceLine::after_tick(simulation, has_entered_map);
        let before = std::mem::replace(&mut flags, simulation.flags());
        line.flags = (before != flags).then(|| flags.clone());
        after_tick(simulation, &line)?;
        source.clone_from(&simulation.level().source);
    }
    if let Some(elsewhere) = script.check_end(simulation.player().position()) {
        return Err(Error::new(elsewhere).in_file(script_name).into());
    }
    // Directives after the last step change no line, but a wrong one is still an error.
    simulation.edit(script.trailing_edits())?;
    passed_if(has_passed)
}

/// Whether the portal that failed only names a map that is not there, outside a project. A lone export has many such.
fn leads_past_the_maps_at_hand(simulation: &Simulation) -> bool {
    let level = simulation.level();
    let name = level.geometry.exit_entered(simulation.player()).and_then(|portal| portal.to_map.as_deref());
    let (file, game) = (level.source.path(), simulation.game().game.as_ref());
    file.is_none_or(|file| matches!(Project::around(file), Ok(None)))
        && name.is_some_and(|name| {
            level.source.neighbour(name, game).is_err() && file.is_none_or(|file| find_beside(file, name).is_ok())
        })
}
