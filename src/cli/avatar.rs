//! `samara avatar`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use crate::data::art::{DollPicture, marked_png};
use crate::data::catalog::Catalog;
use crate::data::game_files::Wardrobe;
use crate::play::sim::output::{AVATAR_MARK, OutputKind, Overwrite, check_outputs};
use crate::plumbing::console::print_message;
use crate::plumbing::error::{Error, printable};
use crate::plumbing::files::write_atomically;

#[derive(clap::Args)]
pub(super) struct AvatarArgs {
    /// A folder of the game's own data, with Character in it
    folder: PathBuf,
    /// The ids of the body (2000 + the skin), face, hair and equipment
    #[arg(long, value_name = "ID,...", value_delimiter = ',', value_parser = |id: &str| id.trim().parse::<u32>())]
    wear: Vec<u32>,
    /// As in stand1/0. Without it, every stance is written as one sheet, with a description beside it
    #[arg(long, value_name = "STANCE/FRAME", value_parser = parse_pose)]
    pose: Option<(String, usize)>,
    /// The picture to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
    /// Overwrite a file that is not an earlier output of the same kind
    #[arg(long)]
    force: bool,
}

fn parse_pose(text: &str) -> Result<(String, usize), &'static str> {
    let (stance, frame) = text.split_once('/').unwrap_or((text, "0"));
    Ok((stance.trim().to_owned(), frame.trim().parse().map_err(|_| "expected a stance and a frame, as in stand1/0")?))
}

pub(super) fn run(args: AvatarArgs, out: &mut dyn Write) -> CommandResult {
    let (wardrobe, description) = (Wardrobe::open(&args.folder)?, args.out.with_extension("ron"));
    let outputs = [(OutputKind::Avatar, &*args.out), (OutputKind::Avatar, &description)];
    let outputs = &outputs[..if args.pose.is_some() { 1 } else { 2 }];
    check_outputs(outputs, &[], &Catalog::default(), Overwrite::IfForced(args.force))?;
    super::options::keep_out_of(Some(wardrobe.files()), &args.out)?;
    let in_folder = |error: Error| error.in_file(&args.folder);
    let doll = wardrobe.dress(&args.wear).map_err(in_folder)?;
    let (painted, text) = match &args.pose {
        Some((stance, frame)) => DollPicture::pose(&doll, stance, *frame).map(|it| (it, None)),
        None => DollPicture::sheet(&doll).map(|(it, text)| (it, Some(text))),
    }
    .map_err(in_folder)?;
    painted.faults.iter().for_each(|fault| print_message(format_args!("warning: a part is left out: {fault}")));
    let (size, origin) = (painted.picture.dimensions(), painted.origin);
    write_atomically(&args.out, &marked_png(&painted.picture.into(), AVATAR_MARK)?)?;
    text.iter().try_for_each(|text| write_atomically(&description, text.as_bytes()))?;
    let path = printable(args.out.display());
    Ok(writeln!(out, "Wrote {path}: {} × {}, with the feet at ({}, {})", size.0, size.1, origin.x, origin.y)?)
}
