//! Paints the game's own character: one pose, or a sheet with a row for each stance.

use bevy::math::{IRect, IVec2, UVec2};
use image::{RgbaImage, imageops};

use super::game::decode;
use super::picture::Budget;
use crate::data::game_files::{Doll, DollPart};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, FORMAT_VERSION};

/// These play forward and then backward.
const ZIGZAG: [&str; 3] = ["stand1", "stand2", "alert"];

pub(crate) struct DollPicture {
    pub picture: RgbaImage,
    /// Where the feet are, in its first frame.
    pub origin: IVec2,
    /// Why parts were left out.
    pub faults: Vec<Error>,
}

fn bounds<'a>(parts: impl Iterator<Item = &'a DollPart>) -> IRect {
    let size =
        |part: &DollPart| part.pixels.canvas.as_ref().map_or(UVec2::ZERO, |it| it.size).min(UVec2::splat(1 << 16));
    let boxes = parts.map(|part| IRect::from_corners(part.corner, part.corner + size(part).as_ivec2()));
    boxes.reduce(|all, own| all.union(own)).unwrap_or_default()
}

/// Each pose in a cell of its own. Also gives the size of a cell.
fn paint(rows: &[Vec<Vec<DollPart>>]) -> Result<(DollPicture, UVec2)> {
    let (all, budget) = (bounds(rows.iter().flatten().flatten()), Budget::default());
    let cell = all.size().as_uvec2().max(UVec2::ONE);
    let size = cell.saturating_mul(UVec2::new(rows.iter().map(Vec::len).max().unwrap_or(1) as u32, rows.len() as u32));
    let _lease = budget.lease(size)?;
    let mut painted = DollPicture { picture: RgbaImage::new(size.x, size.y), origin: -all.min, faults: Vec::new() };
    for (row, poses) in (0..).zip(rows) {
        for (column, part) in (0..).zip(poses).flat_map(|(column, parts)| parts.iter().map(move |it| (column, it))) {
            let at = IVec2::new(column, row) * cell.as_ivec2() + part.corner - all.min;
            match decode(&part.pixels, &budget) {
                Ok((own, _)) => imageops::overlay(&mut painted.picture, &own, at.x.into(), at.y.into()),
                Err(fault) if painted.faults.iter().all(|it| it.to_string() != fault.to_string()) => {
                    painted.faults.push(fault)
                }
                Err(_) => {}
            }
        }
    }
    if painted.picture.pixels().all(|pixel| pixel[3] == 0) {
        return Err(painted.faults.into_iter().next().unwrap_or_else(|| Error::new("there is nothing to draw")));
    }
    Ok((painted, cell))
}

impl DollPicture {
    /// It is as large as the box around its parts.
    pub fn pose(doll: &Doll, stance: &str, frame: usize) -> Result<Self> {
        paint(&[vec![doll.pose(stance, frame)?]]).map(|(painted, _)| painted)
    }

    /// With its description.
    pub fn sheet(doll: &Doll) -> Result<(Self, String)> {
        let stances = doll.stances();
        let rows =
            stances.iter().map(|stance| (0..stance.frames.len()).map(|it| doll.pose(&stance.name, it)).collect());
        let (painted, cell) = paint(&rows.collect::<Result<Vec<_>>>()?)?;
        let animations = String::from_iter(stances.iter().enumerate().map(|(row, stance)| {
            let (name, frames) = (ron::write(&stance.name, 0), stance.frames.len());
            let ms = (stance.frames.iter().sum::<f64>() / frames as f64).round();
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
