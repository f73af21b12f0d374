//! The `samara` command.
//!
//! Each subcommand is one file, with its arguments and a `run` function. `options` has the flags that
//! they share. Results go to standard output, and everything else to standard error.

mod avatar;
mod check;
mod damage;
mod export;
mod hunt;
mod import;
mod maps;
mod measure;
mod new;
mod options;
mod pack;
mod play;
mod range;
mod reach;
mod route;
mod ship;
mod sim;
mod verify;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::plumbing::console::print_message;
use crate::plumbing::error::Error;
use crate::plumbing::platform::{PAGE, join_terminal, show_unheard_error};

/// A foothold platformer in the classic style, and a studio for tuning how it feels.
#[derive(Parser)]
#[command(name = "samara", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommands>,
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Open the game (the default)
    Play(play::PlayArgs),
    /// Make a project: a small game to build on
    New(new::NewArgs),
    /// Put a project in one file, or with --for make it a game for a desktop or the web
    Pack(pack::PackArgs),
    /// Run the game with no window, and print one JSON line for each tick
    Sim(sim::SimArgs),
    /// Convert exported maps, or whole folders of them, to RON
    Import(import::ImportArgs),
    /// Write a map as HaRepacker XML, which a server reads
    Export(export::ExportArgs),
    /// List the maps of the game's own data, or search them
    Maps(maps::MapsArgs),
    /// Draw the game's own character, from the game's own data
    Avatar(avatar::AvatarArgs),
    /// Report the errors and warnings of maps or projects
    Check(check::CheckArgs),
    /// Attack training dummies, and print the damage
    Damage(damage::DamageArgs),
    /// Let a bot hunt in maps, or play an adventure, and print what it gets
    Hunt(hunt::HuntArgs),
    /// Recompute a log of attack packets, as a server would
    Verify(verify::VerifyArgs),
    /// Print what the tuning does: jump height, air time and more
    Measure(measure::MeasureArgs),
    /// List the floors that can and cannot be reached from the spawn
    Reach(reach::ReachArgs),
    /// Print how far a movement constant can go before a floor is lost
    Range(range::RangeArgs),
    /// Print a script that ends standing on a floor
    Route(route::RouteArgs),
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Input(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    /// A check failed, and the command has already said how.
    #[error("")]
    Reported,
}

type CommandResult = Result<(), CommandError>;

fn passed_if(passed: bool) -> CommandResult {
    if passed { Ok(()) } else { Err(CommandError::Reported) }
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
        && let Some(command) = words.find(|word| Subcommands::has_subcommand(word) && misread(word))
    {
        let advice = format!("flags go after the command, as in `samara {command} --flag`");
        Cli::command().error(ErrorKind::ArgumentConflict, advice).exit();
    }
    parsed.unwrap_or_else(|error| error.exit())
}

/// Runs the command line. The exit code is 1 for bad input or a failed check, and 2 for wrong usage.
pub fn run() -> ExitCode {
    if let Some(page) = PAGE {
        sim::run_in(page)
            .unwrap_or_else(|| play::run(play::PlayArgs::of_page(page)))
            .unwrap_or_else(|error| page.fail(&error.to_string()));
        return ExitCode::SUCCESS;
    }
    join_terminal();
    let cli = parse();
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match cli.command.unwrap_or(Subcommands::Play(cli.play)) {
        Subcommands::Play(args) => play::run(args),
        Subcommands::New(args) => new::run(args, out),
        Subcommands::Pack(args) => pack::run(args, out),
        Subcommands::Export(args) => export::run(args, out),
        Subcommands::Sim(args) => sim::run(args, out),
        Subcommands::Import(args) => import::run(args, out),
        Subcommands::Maps(args) => maps::run(args, out),
        Subcommands::Avatar(args) => avatar::run(args, out),
        Subcommands::Check(args) => check::run(args, out),
        Subcommands::Damage(args) => damage::run(args, out),
        Subcommands::Hunt(args) => hunt::run(args, out),
        Subcommands::Verify(args) => verify::run(args, out),
        Subcommands::Measure(args) => measure::run(args, out),
        Subcommands::Reach(args) => reach::run(args, out),
        Subcommands::Range(args) => range::run(args, out),
        Subcommands::Route(args) => route::run(args, out),
    };
    let flushed = out.flush();
    match outcome.and(flushed.map_err(CommandError::from)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(CommandError::Reported) => {}
        Err(failure) => {
            print_message(format_args!("error: {failure}"));
            show_unheard_error(&failure.to_string());
        }
    }
    ExitCode::FAILURE
}
