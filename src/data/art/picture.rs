//! Decodes a picture, within limits.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::math::UVec2;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage, imageops};

use crate::plumbing::error::{Error, Result};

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
    Ok((picture.into_rgba8(), lease))
}

/// Gives each clear texel beside a painted one that one's colour. Clear texels are often black, and smoothing would
/// mix that into the edge. A picture may repeat, so its far sides are neighbours too.
pub(super) fn bleed(picture: &mut RgbaImage) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let texels = picture.as_chunks_mut::<4>().0;
    let mut has_colour: Vec<bool> = texels.iter().map(|texel| texel[3] > 0).collect();
    // Down and then across, which also reaches the corners.
    for (step, span) in [(width, width * height), (1, width)] {
        let had_colour = has_colour.clone();
        for start in (0..texels.len()).step_by(span) {
            // The far sides come first, for a true neighbour to overrule.
            let around = (start..start + step).map(|place| (place + span - step, place));
            let along = (start + step..start + span).map(|place| (place - step, place));
            around.chain(along).filter(|&(a, b)| had_colour[a] != had_colour[b]).for_each(|(a, b)| {
                let (from, to) = if had_colour[a] { (a, b) } else { (b, a) };
                let [red, green, blue, _] = texels[from];
                (texels[to], has_colour[to]) = ([red, green, blue, 0], true);
            });
        }
    }
}

/// A smaller copy. Each texel's colour counts by its alpha, so that clear ones do not darken an edge.
pub(super) fn shrunk(picture: &RgbaImage, size: UVec2) -> RgbaImage {
    let scale = |mut picture: RgbaImage, by: fn(u32, u32) -> u32| {
        for [colour @ .., alpha] in picture.as_chunks_mut::<4>().0.iter_mut().filter(|texel| texel[3] < 255) {
            *colour = colour.map(|channel| by(channel.into(), (*alpha).into()).min(255) as u8);
        }
        picture
    };
    let weighted = scale(picture.clone(), |channel, alpha| (channel * alpha + 127) / 255);
    scale(imageops::thumbnail(&weighted, size.x, size.y), |channel, alpha| channel * 255 / alpha.max(1))
}

/// A PNG file, with a text field by which it can be told from any other.
pub(crate) fn marked_png(picture: &image::DynamicImage, (field, text): (&str, &str)) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(if picture.color().has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_compression(png::Compression::Fast);
    let encode = || {
        encoder.add_text_chunk(field.to_owned(), text.to_owned())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture.as_bytes()).and_then(|()| writer.finish())
    };
    encode().map_err(|cause| Error::new(format!("cannot be encoded: {cause}")))?;
    Ok(bytes)
}
