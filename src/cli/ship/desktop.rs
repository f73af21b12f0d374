//! A game for a desktop is Samara's program under the game's name, with the pack beside it.

use std::path::{Path, PathBuf};

use quick_xml::escape::escape;

use super::{Files, Game};
use crate::data::project::shipped::{Download, LICENCES, PACK, STUDIO_MARK, System};
use crate::plumbing::error::Result;
use crate::plumbing::files::portable_name;

/// `dist/samara.ico` has these bytes as the resolution of each of its bitmaps, so that they can be found in a program.
const ICON_MARK: &[u8] = b"SamaraIc";
const BITMAP_HEADER: usize = 40;
/// Where in that header the width and the resolution are.
const WIDTH_AT: usize = 4;
const MARK_AT: usize = 24;

/// Also gives the program's path.
pub(super) fn files(game: Game, system: System, download: &Download) -> Result<(Files, PathBuf)> {
    let (name, mut bytes) = (portable_name(&game.name), download.program(system)?);
    let folder = Path::new(&name);
    let mut files = Files::from_iter(download.read(LICENCES).ok().map(|text| (folder.join(LICENCES), text)));
    let (program, beside) = match system {
        System::Macos => {
            let contents = folder.join(format!("{name}.app/Contents"));
            files.push((contents.join("Info.plist"), property_list(&game.name, &name).into()));
            files.push((contents.join("Resources/icon.icns"), apple_icon(&game.icon_as_png(256))));
            (contents.join("MacOS").join(&name), contents.join("Resources"))
        }
        System::Windows => {
            paint_icons(&mut bytes, &game);
            (folder.join(format!("{name}.exe")), folder.to_owned())
        }
        _ => (folder.join(&name), folder.to_owned()),
    };
    let about_studio = "While this file is here, T opens the studio.\n";
    files.extend(game.has_studio.then(|| (beside.join(STUDIO_MARK), about_studio.into())));
    files.extend([(program.clone(), bytes), (beside.join(PACK), game.pack)]);
    Ok((files, program))
}

/// Windows takes a program's icon from inside it. Ours is plain bitmaps, so another fits in the same place.
fn paint_icons(program: &mut [u8], game: &Game) {
    let marks = program.windows(ICON_MARK.len()).enumerate().filter(|(_, bytes)| *bytes == ICON_MARK);
    for start in Vec::from_iter(marks.filter_map(|(place, _)| place.checked_sub(MARK_AT))) {
        let Some((header, rest)) = program[start..].split_first_chunk_mut::<BITMAP_HEADER>() else { continue };
        // This very constant is in the program too, with no header around it.
        if header.starts_with(&[BITMAP_HEADER as u8, 0, 0, 0]) {
            let icon = game.icon(header[WIDTH_AT].max(1).into());
            let pixels = icon.rows().rev().flatten().flat_map(|it| [it[2], it[1], it[0], it[3]]);
            rest.iter_mut().zip(pixels).for_each(|(old, new)| *old = new);
        }
    }
}

fn apple_icon(png: &[u8]) -> Vec<u8> {
    let block = |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    block(b"icns", &block(b"ic08", png))
}

fn property_list(name: &str, program: &str) -> String {
    let fields = [("Name", name), ("Executable", program), ("IconFile", "icon"), ("PackageType", "APPL")];
    let field = |(key, text)| format!("<key>CFBundle{key}</key><string>{}</string>\n", escape(text));
    let fields = String::from_iter(fields.map(field));
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{fields}</dict></plist>\n")
}
