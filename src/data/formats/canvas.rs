//! A picture in the game's tree. Its pixels stay where they are until it is drawn.

use std::borrow::Cow;
use std::ops::Range;

use base64::Engine;
use bevy::math::UVec2;
use flate2::{Decompress, FlushDecompress};
use image::RgbaImage;
use wzlib_rs::{WzKey, WzPngFormat, decode_pixels};

use super::node::Node;
use crate::plumbing::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    pub size: UVec2,
    pub pixels: Pixels,
}

#[derive(Clone, Debug)]
pub(crate) enum Pixels {
    /// Most dumps leave them out.
    Absent,
    /// Of a PNG file.
    Base64(String),
    Packed(Packed),
}

/// Compressed pixels in a binary image.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    /// Counted from the start of the image.
    pub place: Range<u64>,
    pub(super) format: u32,
    /// Each pixel that is stored stands for a square whose side is 2 to the power of this.
    pub(super) scale: u32,
    /// It chooses the image's key stream.
    pub(super) iv: [u8; 4],
}

impl Canvas {
    /// Makes a canvas of a node whose size and pixels a dump has written as its fields.
    pub(super) fn take_from_dump(node: &mut Node) {
        let side = |names: [&str; 2]| names.iter().find_map(|name| node.whole(name).ok().flatten()).unwrap_or(0);
        let size = UVec2::new(side(["width", "_width"]), side(["height", "_height"]));
        let field = node.children.extract_if(.., |child| matches!(&*child.name, "basedata" | "_image")).last();
        let text = field.and_then(|field| field.value).or(node.value.take()).filter(|text| !text.is_empty());
        let pixels = text.map_or(Pixels::Absent, |text| Pixels::Base64(text.into_owned()));
        node.canvas = Some(Box::new(Self { size, pixels }));
    }

    pub fn has_pixels(&self) -> bool {
        !matches!(self.pixels, Pixels::Absent)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + if let Pixels::Base64(text) = &self.pixels { text.len() } else { 0 }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("is a damaged picture: {cause}"))
}

pub(crate) fn png_from_base64(text: &str) -> Result<Vec<u8>> {
    // It may be a data URL, or be broken into lines.
    let digits: String = text.rsplit(',').next().unwrap_or_default().split_whitespace().collect();
    base64::prelude::BASE64_STANDARD.decode(digits).map_err(damaged)
}

fn inflate(bytes: &[u8], format: u32, size: UVec2) -> Result<RgbaImage> {
    let format = WzPngFormat::from_combined(format);
    let length = match format {
        WzPngFormat::Unknown(id) => return Err(Error::new(format!("has pixels of the unknown format {id}"))),
        WzPngFormat::Dxt3Grayscale => WzPngFormat::Dxt3.raw_data_size(size.x, size.y),
        format => format.raw_data_size(size.x, size.y),
    };
    // The game's streams have no end marker, so they end when the picture is full.
    let (mut raw, mut stream) = (vec![0; length], Decompress::new(true));
    stream.decompress(bytes, &mut raw, FlushDecompress::None).map_err(damaged)?;
    if stream.total_out() < length as u64 {
        return Err(damaged("it has too few pixels for its size"));
    }
    let texels = decode_pixels(&raw, size.x, size.y, format).map_err(damaged)?;
    RgbaImage::from_raw(size.x, size.y, texels).ok_or_else(|| damaged("its size does not suit its format"))
}

impl Packed {
    /// `bytes` are those at its place. The caller has checked `size` against its limits.
    pub fn decode(&self, bytes: &[u8], size: UVec2) -> Result<RgbaImage> {
        let bytes = self.unmasked(bytes)?;
        // Some editors write the format's high byte where the scale belongs. Their pictures have all their pixels.
        let whole = inflate(&bytes, self.format.wrapping_add(self.scale << 8), size);
        if whole.is_ok() || !(1..16).contains(&self.scale) {
            return whole;
        }
        let stored = inflate(&bytes, self.format, size.map(|side| side.div_ceil(1 << self.scale)))?;
        Ok(RgbaImage::from_fn(size.x, size.y, |x, y| stored[(x >> self.scale, y >> self.scale)]))
    }

    /// What does not start as zlib does is a series of blocks, each a length and that many masked bytes.
    fn unmasked<'a>(&self, mut bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        if matches!(bytes, [0x78, 0x01 | 0x5E | 0x9C | 0xDA, ..]) {
            return Ok(bytes.into());
        }
        let (mut plain, mut key) = (Vec::new(), WzKey::new(self.iv));
        while let Some((length, rest)) = bytes.split_first_chunk() {
            let split = rest.split_at_checked(u32::from_le_bytes(*length) as usize);
            let (block, rest) = split.ok_or_else(|| damaged("a block of it runs past its end"))?;
            plain.extend(block.iter().zip(key.get_slice(0, block.len())).map(|(byte, mask)| byte ^ mask));
            bytes = rest;
        }
        Ok(plain.into())
    }
}
