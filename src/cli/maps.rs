//! `samara maps`

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::options::game_for;
use super::{CommandResult, write_json};
use crate::data::game_files::GameFiles;
use crate::plumbing::console::print_message;
use crate::plumbing::error::quoted;

#[derive(clap::Args)]
pub(super) struct MapsArgs {
    /// A folder of the game's own data, or a project that names one
    source: PathBuf,
    /// List only the maps whose id, name or street holds this
    text: Vec<String>,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ListedMap<'a> {
    id: String,
    name: &'a str,
    street: &'a str,
}

pub(super) fn run(args: MapsArgs, out: &mut dyn Write) -> CommandResult {
    let game = game_for(&args.source, None)?.map_or_else(|| GameFiles::open(&args.source), Ok)?;
    game.first_map()?;
    let text = args.text.join(" ");
    let wanted = text.trim().to_lowercase();
    let listed = game.map_ids().map(|id| {
        let (name, street) = game.map_name(id).map_or(("", ""), |known| (&known.name, &known.detail));
        ListedMap { id: format!("{id:09}"), name, street }
    });
    let is_wanted =
        |map: &ListedMap| [&map.id, map.name, map.street].iter().any(|it| it.to_lowercase().contains(&wanted));
    let found: Vec<ListedMap> = listed.filter(is_wanted).collect();
    game.name_faults().for_each(|fault| print_message(format_args!("warning: the maps have no names: {fault}")));
    if found.is_empty() {
        print_message(format_args!("note: no map's id, name or street holds {}", quoted(&text)));
    }
    for map in found {
        match map {
            _ if args.json => write_json(out, &map)?,
            ListedMap { id, name, street: "" } => writeln!(out, "{}", format!("{id}  {name}").trim_end())?,
            ListedMap { id, name, street } => writeln!(out, "{id}  {name}  ({street})")?,
        }
    }
    Ok(())
}
