//! `samara export`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use super::options::{game_for, keep_out_of};
use crate::data::project::Project;
use crate::play::level::MapSource;
use crate::play::sim::export::save_export;
use crate::play::sim::output::Overwrite;
use crate::plumbing::console::print_message;
use crate::plumbing::error::printable;

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    /// A RON file, an export, or a built-in map's name
    map: PathBuf,
    /// The HaRepacker XML that the map came from. All that Samara does not model is kept from it
    #[arg(long, value_name = "ORIGINAL")]
    over: Option<PathBuf>,
    /// A folder of the game's own data. MAP may then be an id or a name
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
    /// The file to write, such as 100000000.img.xml
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Overwrite a file that is not an earlier export
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: ExportArgs, out: &mut dyn Write) -> CommandResult {
    let game = game_for(&args.map, args.game)?;
    let level = MapSource::named(&args.map, game.as_ref())?.load()?;
    keep_out_of(level.source.game().or(game.as_ref()), &args.out)?;
    for warning in save_export(&level, args.over.as_deref(), &args.out, Overwrite::IfForced(args.force))? {
        print_message(format_args!("warning: {}: {warning}", level.source.label()));
    }
    if Project::at(&args.map)?.is_some() {
        print_message(format_args!("note: only the project's first map was exported: {}", level.source.label()));
    }
    Ok(writeln!(out, "exported to {}", printable(args.out.display()))?)
}
