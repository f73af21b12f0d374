//! A look with its pictures on the graphics card: as sprites, as pages of tiles, and for egui.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use bevy::sprite::Anchor;
use bevy_egui::egui;
use image::GenericImageView;

use crate::data::art::{Frame, Look, TileGrid};

/// egui gets a smaller copy of a picture with a longer side than this.
const EGUI_SIDE: u32 = 1024;

#[derive(Deref)]
pub(crate) struct Sprites {
    #[deref]
    look: Look,
    images: Vec<Handle<Image>>,
    pages: Mutex<HashMap<(TileGrid, u32), Handle<Image>>>,
    /// egui needs its colours multiplied by alpha, which Bevy's are not.
    for_egui: Vec<OnceLock<egui::TextureHandle>>,
}

fn image(look: &Look, size: UVec3, texels: Vec<u8>, wraps: [bool; 2], usage: RenderAssetUsages) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
    // Only what is tiled may wrap around, or its far edge would bleed in.
    let [address_mode_u, address_mode_v] =
        wraps.map(|wraps| if wraps { ImageAddressMode::Repeat } else { ImageAddressMode::ClampToEdge });
    let filter = if look.is_pixel_art { ImageSamplerDescriptor::nearest() } else { ImageSamplerDescriptor::linear() };
    let sampler = ImageSampler::Descriptor(ImageSamplerDescriptor { address_mode_u, address_mode_v, ..filter });
    Image { sampler, ..Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, usage) }
}

impl Sprites {
    pub(super) fn new(look: Look, wraps: [bool; 2], server: &AssetServer) -> Self {
        let images = look.pictures.iter().map(|picture| {
            server.add(image(
                &look,
                UVec2::from(picture.dimensions()).extend(1),
                picture.to_vec(),
                wraps,
                RenderAssetUsages::RENDER_WORLD,
            ))
        });
        Self { images: images.collect(), pages: default(), for_egui: vec![OnceLock::new(); look.pictures.len()], look }
    }

    /// The first picture.
    pub fn image(&self) -> Handle<Image> {
        self.images[0].clone()
    }

    /// With its origin at the entity's place, about which it is also flipped.
    pub fn sprite(&self, frame: &Frame, flip_x: bool) -> (Sprite, Anchor) {
        let size = frame.rect.size();
        // A sharp edge that falls exactly between two texels could show the next frame's.
        let rect = if self.is_pixel_art { frame.rect.inflate(-0.01) } else { frame.rect };
        let sprite = Sprite {
            image: self.images[frame.picture].clone(),
            rect: Some(rect),
            custom_size: Some(size * self.scale * frame.zoom),
            flip_x,
            ..default()
        };
        (sprite, Anchor((frame.origin / size - 0.5) * Vec2::new(if flip_x { -1.0 } else { 1.0 }, -1.0)))
    }

    pub fn tinted(&self, frame: &Frame, flip_x: bool, color: Color) -> (Sprite, Anchor) {
        let (sprite, anchor) = self.sprite(frame, flip_x);
        (Sprite { color, ..sprite }, anchor)
    }

    pub fn still(&self) -> (Sprite, Anchor) {
        self.sprite(self.first_frame(), false)
    }

    /// The tiles from `page` times [`TileGrid::PAGE`] on, as the layers of an array, so that none bleeds into the next.
    pub fn page(&self, grid: TileGrid, page: u32, images: &mut Assets<Image>) -> Handle<Image> {
        let mut pages = self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        let make = || {
            let corners = (0..TileGrid::PAGE).map_while(|index| grid.corner(self, page * TileGrid::PAGE + index));
            let tiles: Vec<Vec<u8>> = corners
                .map(|at| self.pictures[0].view(at.x, at.y, grid.tile.x, grid.tile.y).to_image().into_raw())
                .collect();
            // OpenGL takes one layer for a plain picture, and a multiple of six for a cube.
            let layers = tiles.len() as u32 + u32::from(tiles.len() == 1 || tiles.len().is_multiple_of(6));
            let mut texels = tiles.concat();
            texels.resize((4 * grid.tile.element_product() * layers) as usize, 0);
            let texture_view_descriptor =
                Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
            images.add(Image {
                texture_view_descriptor,
                ..image(self, grid.tile.extend(layers), texels, [false; 2], default())
            })
        };
        pages.entry((grid, page)).or_insert_with(make).clone()
    }

    /// Draws a frame as large as fits in `room`.
    pub fn paint(&self, painter: &egui::Painter, frame: &Frame, room: egui::Rect, tint: egui::Color32) {
        let picture = &self.pictures[frame.picture];
        let texture = self.for_egui[frame.picture].get_or_init(|| {
            let size = UVec2::from(picture.dimensions());
            let size = (size / size.max_element().div_ceil(EGUI_SIDE)).max(UVec2::ONE);
            let pixels = egui::ColorImage::from_rgba_unmultiplied(
                [size.x as usize, size.y as usize],
                &self.shrunk(frame.picture, size),
            );
            painter.ctx().load_texture(
                "art",
                pixels,
                if self.is_pixel_art { egui::TextureOptions::NEAREST } else { egui::TextureOptions::LINEAR },
            )
        });
        let (whole, size) =
            (UVec2::from(picture.dimensions()).as_vec2(), egui::Vec2::from(frame.rect.size().to_array()));
        let [min, max] = [frame.rect.min, frame.rect.max].map(|corner| (corner / whole).to_array().into());
        painter.image(
            texture.id(),
            egui::Rect::from_center_size(room.center(), size * (room.size() / size).min_elem()),
            egui::Rect { min, max },
            tint,
        );
    }
}
