//! The built-in pictures and sounds. They are inside the program, and load through the asset server.

use std::collections::HashMap;
use std::path::Path;

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageLoaderSettings, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use include_dir::{Dir, DirEntry, include_dir};

use crate::map::Theme;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// All but the backgrounds are drawn at this many texels to a pixel.
pub(super) const TEXELS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    register(&ASSETS, app.world().resource());
    app.init_resource::<PictureHandles>();
}

fn register(folder: &'static Dir, registry: &EmbeddedAssetRegistry) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => register(inner, registry),
            DirEntry::File(file) => {
                registry.insert_asset(file.path().to_owned(), &Path::new("samara").join(file.path()), file.contents());
            }
        }
    }
}

/// The asset server's name for a file under `assets/`.
pub(super) fn asset_path(file: &str) -> String {
    format!("embedded://samara/{file}")
}

/// The bytes of a file under `assets/`, for what Bevy has no asset type for.
pub(super) fn embedded(file: &str) -> &'static [u8] {
    ASSETS.get_file(file).unwrap_or_else(|| panic!("assets/{file} is embedded")).contents()
}

/// The files in a folder under `assets/`, each as `folder/name` with no ending.
pub(super) fn names_in(folder: &str) -> impl Iterator<Item = String> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(move |file| Some(format!("{folder}/{}", file.path().file_stem()?.to_str()?)))
}

pub(super) fn theme_folder(theme: Theme) -> String {
    format!("themes/{theme:?}").to_lowercase()
}

pub(super) fn themed(theme: Theme, name: &str) -> String {
    format!("{}/{name}", theme_folder(theme))
}

/// Pictures that are tiled wrap around. The others must not, or their far edge would bleed in.
fn sampler(name: &str) -> ImageSampler {
    use ImageAddressMode::{ClampToEdge, Repeat};
    let (across, down) = match name.rsplit('/').next().unwrap_or_default() {
        "fill" => (Repeat, Repeat),
        "side" | "ladder" | "rope" => (ClampToEdge, Repeat),
        "top" | "under" | "conveyor" | "water" | "sky" | "clouds" | "far" | "mid" | "near" => (Repeat, ClampToEdge),
        _ => (ClampToEdge, ClampToEdge),
    };
    ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: across,
        address_mode_v: down,
        ..ImageSamplerDescriptor::linear()
    })
}

/// Keeps each picture loaded once it has been asked for.
#[derive(Resource, Default)]
pub(super) struct PictureHandles(HashMap<String, Handle<Image>>);

/// Pictures by name, such as `props/sign`.
#[derive(SystemParam)]
pub(super) struct Pictures<'w> {
    handles: ResMut<'w, PictureHandles>,
    server: Res<'w, AssetServer>,
    images: Res<'w, Assets<Image>>,
}

impl Pictures<'_> {
    /// Starts to load the picture, if it has not been asked for before.
    pub fn handle(&mut self, name: &str) -> Handle<Image> {
        if let Some(handle) = self.handles.0.get(name) {
            return handle.clone();
        }
        let sampler = sampler(name);
        let handle = (self.server.load_builder())
            .with_settings(move |settings: &mut ImageLoaderSettings| settings.sampler = sampler.clone())
            .load(asset_path(&format!("{name}.png")));
        self.handles.0.insert(name.to_owned(), handle.clone());
        handle
    }

    /// None until it has loaded.
    pub fn image(&mut self, name: &str) -> Option<&Image> {
        let handle = self.handle(name);
        self.images.get(&handle)
    }

    /// Starts to load every picture in `folder`, and gives how many are still on their way.
    pub fn load_folder(&mut self, folder: &str) -> usize {
        let handles: Vec<Handle<Image>> = names_in(folder).map(|name| self.handle(&name)).collect();
        handles.iter().filter(|handle| self.server.load_state(handle.id()).is_loading()).count()
    }

    /// In the map's pixels. It is zero until the picture has loaded.
    pub fn size(&mut self, name: &str) -> Vec2 {
        self.image(name).map_or(Vec2::ZERO, |image| image.size_f32() / TEXELS)
    }

    pub fn sprite(&mut self, name: &str) -> Sprite {
        Sprite { image: self.handle(name), custom_size: Some(self.size(name)), ..default() }
    }

    /// One cell of a sheet.
    pub fn cell(&mut self, sheet: Sheet, column: u32, row: u32) -> Sprite {
        Sprite {
            image: self.handle(sheet.name),
            rect: Some(sheet.rect(column, row)),
            custom_size: Some(sheet.cell),
            ..default()
        }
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
