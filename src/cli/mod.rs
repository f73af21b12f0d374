//! The `samara` command.

mod check;
mod damage;
mod import;
mod measure;
mod options;
mod play;
mod reach;
mod route;
mod sim;
mod verify;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Error;

/// A foothold platformer in the classic style, and a studio for tuning how it feels.
#[derive(Parser)]
#[command(name = "samara", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Open the game (the default)
    Play(play::Args),
    /// Run the game with no window, and print one JSON line for each tick
    Sim(sim::Args),
    /// Convert exported maps, or whole folders of them, to RON
    Import(import::Args),
    /// Report a map's errors and warnings
    Check(check::Args),
    /// Attack training dummies, and print the damage
    Damage(damage::Args),
    /// Recompute a log of attack packets, as a server would
    Verify(verify::Args),
    /// Print what the tuning does: jump height, air time and more
    Measure(measure::Args),
    /// List the floors that can and cannot be reached from the spawn
    Reach(reach::Args),
    /// Print a script that ends standing on a floor
    Route(route::Args),
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    /// A check failed, and the command has already said how.
    #[error("")]
    Reported,
}

type Outcome = Result<(), Failure>;

fn passed_if(passed: bool) -> Outcome {
    if passed { Ok(()) } else { Err(Failure::Reported) }
}

/// Unlike `eprintln!`, this cannot panic on a closed pipe.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A flag that Ctrl-C or a request to terminate sets, so that a command can end tidily. A second
/// signal ends the process at once.
pub(crate) fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // If this fails, the signal only keeps its usual effect.
        let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    flag
}

fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Flags before a command make clap read the command as a map to play, so this says what to do.
fn parse() -> Cli {
    let parsed = Cli::try_parse();
    let misread = |word: &String| match &parsed {
        Ok(cli) => cli.play.map.as_ref().is_some_and(|map| map.as_os_str() == word.as_str() && !map.exists()),
        Err(error) => matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict),
    };
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    if words.next().is_some_and(|first| first.starts_with("--"))
        && let Some(command) = words.find(|word| Command::has_subcommand(word) && misread(word))
    {
        let advice = format!("flags go after the command, as in `samara {command} --flag`");
        Cli::command().error(ErrorKind::ArgumentConflict, advice).exit();
    }
    parsed.unwrap_or_else(|error| error.exit())
}

/// Runs the command line. The exit code is 1 for bad input or a failed check, and 2 for wrong usage.
pub fn run() -> ExitCode {
    let cli = parse();
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::run(args),
        Command::Sim(args) => sim::run(args, out),
        Command::Import(args) => import::run(args, out),
        Command::Check(args) => check::run(args, out),
        Command::Damage(args) => damage::run(args, out),
        Command::Verify(args) => verify::run(args, out),
        Command::Measure(args) => measure::run(args, out),
        Command::Reach(args) => reach::run(args, out),
        Command::Route(args) => route::run(args, out),
    };
    let flushed = out.flush();
    match outcome.and(flushed.map_err(Failure::from)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Reported) => {}
        Err(failure) => say(format_args!("error: {failure}")),
    }
    ExitCode::FAILURE
}
