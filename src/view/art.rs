//! The embedded pictures, decoded when first used.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{CompressedImageFormats, ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ImageType};
use bevy::prelude::*;
use include_dir::{Dir, include_dir};

use crate::map::Theme;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// All but the backgrounds are drawn at this many texels to a pixel.
pub(super) const TEXELS: f32 = 2.0;

pub(super) fn embedded(path: &str) -> &'static [u8] {
    ASSETS.get_file(path).unwrap_or_else(|| panic!("assets/{path} is embedded")).contents()
}

pub(super) fn decode(name: &str, sampler: ImageSampler) -> Image {
    let (bytes, png) = (embedded(&format!("{name}.png")), ImageType::Format(ImageFormat::Png));
    Image::from_buffer(bytes, png, CompressedImageFormats::NONE, true, sampler, RenderAssetUsages::default())
        .expect("embedded pictures are valid")
}

pub(super) fn themed(theme: Theme, name: &str) -> String {
    format!("themes/{}/{name}", format!("{theme:?}").to_lowercase())
}

/// Which ways a picture repeats.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Repeat {
    No,
    Across,
    Down,
    Both,
}

#[derive(Resource, Default)]
pub(super) struct Art(HashMap<String, (Handle<Image>, Vec2)>);

#[derive(SystemParam)]
pub(super) struct Pictures<'w> {
    art: ResMut<'w, Art>,
    images: ResMut<'w, Assets<Image>>,
}

impl Pictures<'_> {
    /// The picture and its size in pixels. Each is always asked for with the same `repeat`.
    pub fn get(&mut self, name: &str, repeat: Repeat) -> (Handle<Image>, Vec2) {
        if let Some(known) = self.art.0.get(name) {
            return known.clone();
        }
        let mode = |way: Repeat| {
            if repeat == way || repeat == Repeat::Both {
                ImageAddressMode::Repeat
            } else {
                ImageAddressMode::ClampToEdge
            }
        };
        let sampler = ImageSamplerDescriptor {
            address_mode_u: mode(Repeat::Across),
            address_mode_v: mode(Repeat::Down),
            ..ImageSamplerDescriptor::linear()
        };
        let image = decode(name, ImageSampler::Descriptor(sampler));
        let size = image.size_f32() / TEXELS;
        let picture = (self.images.add(image), size);
        self.art.0.insert(name.to_owned(), picture.clone());
        picture
    }

    /// The first row of texels that is not empty, and the first from which the picture is opaque.
    pub fn cover(&mut self, name: &str, repeat: Repeat) -> (f64, f64) {
        let handle = self.get(name, repeat).0;
        let Some((image, texels)) = self.images.get(&handle).and_then(|image| Some((image, image.data.as_ref()?)))
        else {
            return (0.0, f64::MAX);
        };
        let rows = || texels.chunks(4 * image.width() as usize).map(|row| row.iter().skip(3).step_by(4));
        let empty = rows().take_while(|alphas| alphas.clone().all(|&alpha| alpha == 0)).count();
        let opaque = rows().rev().take_while(|alphas| alphas.clone().all(|&alpha| alpha >= 254)).count();
        (empty as f64, f64::from(image.height()) - opaque as f64)
    }

    pub fn sprite(&mut self, name: &str) -> Sprite {
        let (image, size) = self.get(name, Repeat::No);
        Sprite { image, custom_size: Some(size), ..default() }
    }

    /// One cell of a sheet.
    pub fn cell(&mut self, sheet: Sheet, column: u32, row: u32) -> Sprite {
        Sprite { rect: Some(sheet.rect(column, row)), custom_size: Some(sheet.cell), ..self.sprite(sheet.name) }
    }
}

/// A grid of frames, with one animation in each row.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub name: &'static str,
    pub cell: Vec2,
    /// The point of a cell that is put at the entity's place, from its top left.
    pub origin: Vec2,
}

impl Sheet {
    pub const fn new(name: &'static str, cell: [f32; 2], origin: [f32; 2]) -> Self {
        Self { name, cell: Vec2::from_array(cell), origin: Vec2::from_array(origin) }
    }

    pub fn rect(self, column: u32, row: u32) -> Rect {
        let corner = UVec2::new(column, row).as_vec2() * self.cell * TEXELS;
        Rect::from_corners(corner, corner + self.cell * TEXELS)
    }

    pub fn anchor(self) -> bevy::sprite::Anchor {
        bevy::sprite::Anchor((self.origin / self.cell - 0.5) * Vec2::new(1.0, -1.0))
    }
}
