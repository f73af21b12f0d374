//! Paints the game's own character: one pose, or a sheet with a row for each stance.

use std::collections::HashMap;

use bevy::math::{IRect, IVec2, UVec2};
use image::{RgbaImage, imageops};

use super::game::decode;
use super::picture::{Budget, Lease};
use crate::data::formats::Node;
use crate::data::game_files::items::item_path;
use crate::data::game_files::{Doll, DollPart, Face, Place, Pose, Wardrobe};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, FORMAT_VERSION};

/// These play forward and then backward.
pub(super) const ZIGZAG: [&str; 3] = ["stand1", "stand2", "alert"];
/// The parts of a head begin above this y.
const NECK: i32 = -36;

pub(crate) struct DollPicture {
    pub picture: RgbaImage,
    /// Where the feet are, in its first frame.
    pub origin: IVec2,
    /// Why parts were left out.
    pub faults: Vec<Error>,
}

fn bounds(rows: &[Vec<Vec<DollPart>>]) -> IRect {
    let size =
        |part: &DollPart| part.pixels.canvas.as_ref().map_or(UVec2::ZERO, |it| it.size).min(UVec2::splat(1 << 16));
    let parts = rows.iter().flatten().flatten();
    let boxes = parts.map(|part| IRect::from_corners(part.corner, part.corner + size(part).as_ivec2()));
    boxes.reduce(|all, own| all.union(own)).unwrap_or_default()
}

fn cell_of(rows: &[Vec<Vec<DollPart>>]) -> UVec2 {
    bounds(rows).size().as_uvec2().max(UVec2::ONE)
}

/// Puts parts together. It decodes each only once.
pub(super) struct Painter<'a> {
    budget: &'a Budget,
    decoded: HashMap<*const Node<'static>, (Place, Option<(RgbaImage, Lease)>)>,
    pub faults: Vec<Error>,
    pub has_met_pixels: bool,
}

impl<'a> Painter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, decoded: HashMap::new(), faults: Vec::new(), has_met_pixels: false }
    }

    fn decode(&mut self, pixels: &Place) -> Option<&RgbaImage> {
        self.has_met_pixels |= pixels.canvas.as_ref().is_some_and(|it| it.has_pixels());
        let note = |fault: Error| self.faults.extend(self.faults.iter().all(|it| *it != fault).then_some(fault));
        // The place is kept, so that no other node can come to have its address.
        let entry = self.decoded.entry(std::ptr::from_ref(&**pixels));
        let (_, known) = entry.or_insert_with(|| (pixels.clone(), decode(pixels, self.budget).map_err(note).ok()));
        known.as_ref().map(|(picture, _)| picture)
    }

    /// Each pose in a cell of its own. Also gives where the feet are in a cell.
    pub fn paint(&mut self, rows: &[Vec<Vec<DollPart>>]) -> Result<(RgbaImage, IVec2, Lease)> {
        let (all, cell) = (bounds(rows), cell_of(rows));
        let cells = UVec2::new(rows.iter().map(Vec::len).max().unwrap_or(1) as u32, rows.len() as u32);
        let size = cell.saturating_mul(cells);
        let (lease, mut picture) = (self.budget.lease(size)?, RgbaImage::new(size.x, size.y));
        for (row, poses) in (0..).zip(rows) {
            for (column, part) in (0..).zip(poses).flat_map(|(column, parts)| parts.iter().map(move |it| (column, it)))
            {
                let at = IVec2::new(column, row) * cell.as_ivec2() + part.corner - all.min;
                if let Some(own) = self.decode(&part.pixels) {
                    imageops::overlay(&mut picture, own, at.x.into(), at.y.into());
                }
            }
        }
        Ok((picture, -all.min, lease))
    }
}

impl DollPicture {
    fn of(rows: &[Vec<Vec<DollPart>>]) -> Result<Self> {
        let budget = Budget::default();
        let mut painter = Painter::new(&budget);
        let (picture, origin, _) = painter.paint(rows)?;
        if picture.pixels().all(|pixel| pixel[3] == 0) {
            return Err(painter.faults.into_iter().next().unwrap_or_else(|| Error::new("there is nothing to draw")));
        }
        Ok(Self { picture, origin, faults: painter.faults })
    }

    /// It is as large as the box around its parts.
    pub fn pose(doll: &Doll, stance: &str, frame: usize) -> Result<Self> {
        Self::of(&[vec![doll.pose(stance, frame)?]])
    }

    /// What stands for one thing in a list: its icon, or else a head that wears it.
    pub fn icon(wardrobe: &Wardrobe, id: u32) -> Result<Self> {
        let (doll, game) = (wardrobe.dress(&[id])?, wardrobe.files());
        let icon = item_path(id).and_then(|path| game.clip(&game.find(&format!("{path}/info/icon")).ok()?).ok());
        let own = icon.map(|it| {
            vec![DollPart { layer: String::new(), corner: IVec2::ZERO, pixels: it.frames[0].pixels.clone() }]
        });
        let head = || doll.pose("stand1", 0).map(|all| all.into_iter().filter(|it| it.corner.y < NECK).collect());
        Self::of(&[vec![own.map_or_else(head, Ok)?]])
    }

    /// With its description.
    pub fn sheet(doll: &Doll) -> Result<(Self, String)> {
        let stances = doll.stances();
        let row = |poses: &[Pose]| Vec::from_iter(poses.iter().map(|pose| doll.parts(pose, Face::Plain)));
        let rows = Vec::from_iter(stances.iter().map(|stance| row(&stance.poses)));
        let (painted, cell) = (Self::of(&rows)?, cell_of(&rows));
        let animations = String::from_iter(stances.iter().enumerate().map(|(row, stance)| {
            let (name, frames) = (ron::write(&stance.name, 0), stance.poses.len());
            let ms = (stance.poses.iter().map(|pose| pose.ms).sum::<f64>() / frames as f64).round();
            let zigzag = if ZIGZAG.contains(&&*stance.name) { ", zigzag: true" } else { "" };
            format!("        {name}: (row: {row}, frames: {frames}, ms: {ms}{zigzag}),\n")
        }));
        let (frame, origin) = (<(u32, u32)>::from(cell), <(i32, i32)>::from(painted.origin));
        let fields = format!(
            "    frame: {frame:?},\n    origin: {origin:?},\n    scale: 1,\n    pixel_art: true,\n    faces_left: true,"
        );
        let text = format!(
            "{}\n(\n    version: {FORMAT_VERSION},\n{fields}\n    animations: {{\n{animations}    }},\n)\n",
            Self::HEADING
        );
        Ok((painted, text))
    }

    /// The first line of a sheet's description.
    pub const HEADING: &str = "// Made by `samara avatar`, from the game's own art.";
}
