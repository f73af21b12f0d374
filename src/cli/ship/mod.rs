//! `samara pack --for`: puts a pack together with a system's download, so that a friend needs nothing else.

mod desktop;
mod site;

use std::path::{Path, PathBuf};

use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};

use crate::data::project::shipped::{Download, System};
use crate::plumbing::error::Result;

/// Each by its path in the zip file.
pub(super) type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) struct Game {
    pub name: String,
    /// That of its folder or its pack.
    pub file_name: String,
    pub pack: Vec<u8>,
    pub icon: RgbaImage,
    pub has_studio: bool,
}

impl Game {
    /// Also gives which of the files is a program.
    pub fn files(self, system: System, download: &Download) -> Result<(Files, Option<PathBuf>)> {
        match system {
            System::Web => Ok((site::files(self, download)?, None)),
            _ => desktop::files(self, system, download).map(|(files, program)| (files, Some(program))),
        }
    }

    fn icon(&self, side: u32) -> RgbaImage {
        // Small pixel art stays sharp.
        let filter = if self.icon.width() < side / 2 { FilterType::Nearest } else { FilterType::CatmullRom };
        imageops::resize(&self.icon, side, side, filter)
    }

    fn icon_as_png(&self, side: u32) -> Vec<u8> {
        let mut png = std::io::Cursor::new(Vec::new());
        self.icon(side).write_to(&mut png, ImageFormat::Png).expect("memory can be written to");
        png.into_inner()
    }
}

/// What to do with the zip file at `path`.
pub(super) fn advice(system: System, path: &Path) -> String {
    let path = crate::plumbing::error::shell_word(path);
    match system {
        System::Web => format!("Upload {path} to itch.io, or unzip it on any web host"),
        _ => format!("Send {path} to a friend, who unzips it and double-clicks the game"),
    }
}
