//! `samara new`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use crate::data::catalog::Catalog;
use crate::data::project::{ADVENTURE, Project, STARTER};
use crate::plumbing::error::shell_word;

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy the built-in adventure, with its quests, shops and maps
    #[arg(long)]
    adventure: bool,
    /// Make a game with one NPC, one quest and one mob, for a hero of this class
    #[arg(long, value_name = "NAME", conflicts_with = "adventure")]
    class: Option<String>,
}

pub(super) fn run(args: NewArgs, out: &mut dyn Write) -> CommandResult {
    let what = match &args.class {
        Some(class) => Project::create_game(&args.folder, None, Catalog::built_in().find_class(class)?)
            .map(|_| "a game with one quest"),
        None if args.adventure => Project::copy_built_in(ADVENTURE, &args.folder).map(|_| "a copy of the adventure"),
        None => Project::copy_built_in(STARTER, &args.folder).map(|_| "a small game with two linked maps"),
    }?;
    let folder = shell_word(&args.folder);
    let more = format!(
        "  samara {folder} --studio game\n      opens its world, people and quests\n  samara hunt {folder}\n      lets a bot play it through\n"
    );
    let more = if args.adventure || args.class.is_some() { &more } else { "" };
    Ok(write!(
        out,
        "Made {folder}, {what}. Next:\n\n  samara {folder}\n      plays it\n  samara {folder} --studio edit\n      opens the editor, where Ctrl+S saves\n  samara check {folder}\n      checks every map and portal\n{more}"
    )?)
}
