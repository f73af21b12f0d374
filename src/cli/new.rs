//! `samara new`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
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
}

pub(super) fn run(args: NewArgs, out: &mut dyn Write) -> CommandResult {
    let (name, what) = if args.adventure {
        (ADVENTURE, "a copy of the adventure")
    } else {
        (STARTER, "a small game with two linked maps")
    };
    Project::copy_built_in(name, &args.folder)?;
    let folder = shell_word(&args.folder);
    let more =
        format!("  samara hunt {folder}\n      lets a bot play it through, after you change its quests in data.ron\n");
    let more = if args.adventure { &more } else { "" };
    Ok(write!(
        out,
        "Made {folder}, {what}. Next:\n\n  samara {folder}\n      plays it\n  samara {folder} --studio edit\n      opens the editor, where Ctrl+S saves\n  samara check {folder}\n      checks every map and portal\n{more}"
    )?)
}
