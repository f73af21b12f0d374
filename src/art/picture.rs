//! Decodes a picture, within limits.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::math::UVec2;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use crate::error::{Error, Result};
use crate::platform::PAGE;

/// Every graphics card of the last ten years takes a texture this wide and high.
pub(super) const MAX_SIDE: u32 = 8192;
const MAX_PIXELS: u64 = 4096 * 4096;
/// Of all the pictures that are in use at once.
const BUDGET_PIXELS: u64 = 16 * MAX_PIXELS;

/// Counts the pixels that are loaded.
#[derive(Clone, Default)]
pub(super) struct Budget(Arc<AtomicU64>);

/// Pixels that count against a budget until this is dropped.
pub(super) struct Lease(Budget, u64);

impl Budget {
    /// Room for one picture, if it is within the limits.
    pub fn lease(&self, UVec2 { x: width, y: height }: UVec2) -> Result<Lease> {
        let pixels = u64::from(width) * u64::from(height);
        if width.max(height) > MAX_SIDE || !(1..=MAX_PIXELS).contains(&pixels) {
            return Err(Error::new(format!(
                "is {width} by {height}: the limit is {MAX_SIDE} pixels a side, and as many in all as 4096 by 4096"
            )));
        }
        let (before, lease) = (self.0.fetch_add(pixels, Ordering::Relaxed), Lease(self.clone(), pixels));
        if before + pixels > BUDGET_PIXELS {
            return Err(Error::new(format!("would take the pictures in use past the limit of {BUDGET_PIXELS} pixels")));
        }
        Ok(lease)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.0.fetch_sub(self.1, Ordering::Relaxed);
    }
}

fn damaged(cause: ImageError) -> Error {
    Error::new(format!("is a damaged picture: {cause}"))
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)
        }
        _ if bytes.is_empty() => Err(Error::new("is empty")),
        _ => Err(Error::new("is not a PNG or JPEG picture: export it as PNG")),
    }
}

/// Reads only the header.
pub(super) fn size(bytes: &[u8]) -> Result<UVec2> {
    Ok(decoder(bytes)?.dimensions().into())
}

pub(super) fn decode(bytes: &[u8], budget: &Budget) -> Result<(RgbaImage, Lease)> {
    let mut decoder = decoder(bytes)?;
    let (lease, orientation) = (budget.lease(decoder.dimensions().into())?, decoder.orientation().map_err(damaged)?);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let mut picture = picture.into_rgba8();
    if PAGE.is_some() {
        bleed(&mut picture);
    }
    Ok((picture, lease))
}

/// Spreads colour into the clear texels at an edge, so that filtering draws no fringe. The built-in art is made that
/// way, but loses it when it is cut down to a palette for a page.
fn bleed(picture: &mut RgbaImage) {
    let width = picture.width() as usize;
    let texels = picture.as_chunks_mut::<4>().0;
    for step in [width, 1] {
        for place in step..texels.len() {
            match (texels[place - step], texels[place]) {
                ([.., 0], [r, g, b, 1..=255]) => texels[place - step] = [r, g, b, 0],
                ([r, g, b, 1..=255], [.., 0]) => texels[place] = [r, g, b, 0],
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bleeding_colours_the_clear_neighbours_and_leaves_them_clear() {
        let mut picture = RgbaImage::new(3, 3);
        picture[(1, 1)].0 = [9, 8, 7, 200];
        bleed(&mut picture);
        let (edge, none) = ([9, 8, 7, 0], [0; 4]);
        assert_eq!(picture.as_chunks().0, [none, edge, none, edge, [9, 8, 7, 200], edge, none, edge, none]);
    }
}
