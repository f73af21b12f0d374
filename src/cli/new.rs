//! `samara new`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use crate::error::shell_word;
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(args: NewArgs, out: &mut dyn Write) -> CommandResult {
    Project::create(&args.folder)?;
    let folder = shell_word(&args.folder);
    Ok(write!(
        out,
        "Made {folder}, a small game with two linked maps. Next:\n\n  samara {folder}\n      plays it\n  samara {folder} --studio edit\n      opens the editor, where Ctrl+S saves\n  samara check {folder}\n      checks every map and portal\n"
    )?)
}
