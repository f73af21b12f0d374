//! A picture on its way into a project: what it is to be, how it is cut, and the files that this makes.

use std::path::{Path, PathBuf};

use bevy::math::UVec2;
use image::RgbaImage;

use super::picture::{self, Budget};
use crate::data::catalog::name_from;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::FORMAT_VERSION;
use crate::plumbing::files::{MEGABYTE, as_stored, exists, is_same_file, read_bytes, stem, write_atomically};

/// In each direction.
pub(crate) const MAX_CELLS: u32 = 32;
/// What a character's rows are taken for, from the top.
pub(crate) const ANIMATIONS: [&str; 12] =
    ["stand", "walk", "hurt", "attack", "die", "jump", "fall", "climb", "prone", "swing", "shoot", "cast"];

/// What a picture can be, with its path under `art/`, in which `#` is its name.
pub(crate) const USES: [(&str, &str); 10] = [
    ("Character", "characters/#"),
    ("Item", "props/items/#"),
    ("Skill icon", "props/skills/#"),
    ("Mob's missile", "props/shots/#"),
    ("Skill effect", "props/spells/#"),
    ("Decoration", "decor/#"),
    ("Picture", "pictures/#"),
    ("Theme's ground", "themes/#/fill"),
    ("Theme's floor", "themes/#/top"),
    ("Theme's sky", "themes/#/sky"),
];

pub(crate) struct NewArt {
    source: PathBuf,
    bytes: Vec<u8>,
    pub picture: RgbaImage,
    /// Its place in [`USES`].
    pub purpose: usize,
    pub name: String,
    /// Its columns and rows.
    pub grid: UVec2,
    /// For a character, the animation in each row.
    pub rows: Vec<&'static str>,
    pub ms: u32,
    pub faces_left: bool,
}

/// The most equal strips that it can be cut into without cutting through anything, and with something in each.
fn strips(is_clear: &[bool]) -> u32 {
    let fits = |count: &u32| {
        let strips = is_clear.chunks(is_clear.len() / *count as usize);
        let is_cut_cleanly = strips.clone().zip(strips.clone().skip(1)).all(|(a, b)| a[a.len() - 1] || b[0]);
        is_cut_cleanly && strips.clone().all(|strip| strip.contains(&false))
    };
    (2..=MAX_CELLS)
        .rev()
        .filter(|count| is_clear.len().is_multiple_of(*count as usize) && is_clear.len() >= 8 * *count as usize)
        .find(fits)
        .unwrap_or(1)
}

impl NewArt {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path, 64 * MEGABYTE)?;
        let (picture, _) = picture::decode(&bytes, &Budget::default()).map_err(|error| error.in_file(path))?;
        let (mut columns, mut rows) = (vec![true; picture.width() as usize], vec![true; picture.height() as usize]);
        for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 16) {
            (columns[x as usize], rows[y as usize]) = (false, false);
        }
        let (grid, rows) = (
            UVec2::new(strips(&columns), strips(&rows)),
            ANIMATIONS.into_iter().cycle().take(MAX_CELLS as usize).collect(),
        );
        let is_icon = picture.width() == picture.height() && grid == UVec2::ONE;
        Ok(Self {
            source: path.to_owned(),
            name: name_from(&stem(path)),
            bytes,
            picture,
            purpose: is_icon.into(),
            grid,
            rows,
            ms: 150,
            faces_left: false,
        })
    }

    pub fn is_character(&self) -> bool {
        self.purpose == 0
    }

    /// A theme's pictures are drawn whole.
    pub fn can_be_cut(&self) -> bool {
        USES[self.purpose].1.ends_with('#')
    }

    /// None if it is one frame, which needs none.
    fn description(&self) -> Option<String> {
        let frame = UVec2::from(self.picture.dimensions()) / self.grid;
        let rows = (0..self.grid.y)
            .zip(&self.rows)
            .filter(|(row, name)| self.is_character() && !self.rows[..*row as usize].contains(name));
        let rows = String::from_iter(rows.map(|(row, name)| format!("        \"{name}\": (row: {row}),\n")));
        let animations = if rows.is_empty() { rows } else { format!("    animations: {{\n{rows}    }},\n") };
        let facing = if self.faces_left && self.is_character() { "    faces_left: true,\n" } else { "" };
        let text = format!(
            "(\n    version: {FORMAT_VERSION},\n    frame: ({}, {}),\n    ms: {},\n{facing}{animations})\n",
            frame.x, frame.y, self.ms
        );
        (self.can_be_cut() && (self.grid != UVec2::ONE || !facing.is_empty())).then_some(text)
    }

    /// Copies it into the project's art, and gives its path there. It replaces nothing.
    pub fn add_to(&self, project: &Path) -> Result<PathBuf> {
        let name = Some(name_from(&self.name)).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| Error::new("a picture's name needs some of the letters a to z, or digits"))?;
        let ending = if self.bytes.starts_with(b"\x89PNG") { "png" } else { "jpg" };
        let path =
            as_stored(&project.join("art").join(USES[self.purpose].1.replace('#', &name)).with_extension(ending));
        let taken = ["png", "jpg", "ron", "json"].map(|ending| as_stored(&path.with_extension(ending)));
        if let Some(taken) = taken.iter().find(|it| exists(it) && !is_same_file(it, &self.source)) {
            return Err(Error::new("already exists: give this picture another name").in_file(taken));
        }
        self.description()
            .into_iter()
            .try_for_each(|text| write_atomically(&path.with_extension("ron"), text.as_bytes()))?;
        let theme = as_stored(&path.with_file_name("theme.ron"));
        if USES[self.purpose].1.ends_with("/top") && !exists(&theme) {
            write_atomically(&theme, format!("// The meadow's grassy edges would not go with this floor.\n(version: {FORMAT_VERSION}, without: [Cap, Under, Side])\n").as_bytes())?;
        }
        write_atomically(&path, &self.bytes).map(|()| path)
    }
}
