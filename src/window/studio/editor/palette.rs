//! The art that a tool can place, as pictures to click on.

use std::sync::Arc;

use bevy::math::{Rect, UVec2, Vec2};
use bevy_egui::egui::{
    self, Align2, Color32, ComboBox, DragValue, FontId, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::state::Editor;
use super::widgets::{layer_choice, row};
use crate::data::art::{ArtFolder, Frame, Kind, LookName, TileGrid};
use crate::data::map::edit::Brush;
use crate::data::map::{ArtName, MAX_TILE_SIDE, Tile, Tilemap};
use crate::data::tuning::Tuning;
use crate::play::level::Level;
use crate::plumbing::fields::Names;
use crate::window::view::hud::style::{CREAM, GOLD};
use crate::window::view::{Art, Sprites};

const SWATCH: f32 = 52.0;
const TILE_SWATCH: f32 = 26.0;
const HEIGHT: f32 = 3.5 * SWATCH;
/// A tileset keeps its own layout, unless it is wider than this.
const MAX_COLUMNS: usize = 128;
/// A tileset that does not say how large its tiles are starts with these.
const USUAL_TILE: (u32, u32) = (16, 16);

/// The names to choose from, kept since listing them costs too much for every frame.
#[derive(Default)]
pub(in crate::window::studio) struct Choices {
    listed_for: Option<(Arc<ArtFolder>, ArtName)>,
    pub themes: Vec<ArtName>,
    pub music: Vec<String>,
    decor: Vec<ArtName>,
    pictures: Vec<String>,
    tilesets: Vec<String>,
}

impl Choices {
    pub fn update(&mut self, art: &mut Art, theme: &ArtName) {
        let is_current =
            self.listed_for.as_ref().is_some_and(|(folder, old)| Arc::ptr_eq(folder, art.folder()) && old == theme);
        let Some(loaded) = art.theme(theme).filter(|_| !is_current) else { return };
        let folder = art.folder();
        let is_in = |name: &str, folders: &[&str]| {
            name.split_once('/').is_some_and(|(first, _)| folders.iter().any(|it| it.eq_ignore_ascii_case(first)))
        };
        let own = || folder.own_names(Kind::Picture, "").into_iter();
        *self = Self {
            listed_for: Some((folder.clone(), theme.clone())),
            themes: folder.themes(),
            music: folder.own_names(Kind::Sound, "music/"),
            decor: loaded.decor_kinds(folder),
            pictures: own()
                .filter(|name| !is_in(name, &["themes", "characters", "decor", "props", "tiles", "imported"]))
                .collect(),
            tilesets: own().filter(|name| is_in(name, &["tiles"])).collect(),
        };
    }
}

/// A frame to show, and its name.
type Swatch = (String, Option<(Arc<Sprites>, Frame)>);

/// Gives the one that was clicked. Only those in sight are asked for, and so loaded.
fn swatches(
    ui: &mut Ui,
    (count, side, columns): (usize, f32, Option<usize>),
    chosen: Option<usize>,
    mut swatch: impl FnMut(usize) -> Swatch,
) -> Option<usize> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().interact_size.y = side;
        let columns = columns.unwrap_or(((ui.available_width() - 8.0) / (side + 3.0)) as usize).max(1);
        let area = egui::ScrollArea::both().id_salt("swatches").max_height(HEIGHT).auto_shrink([false, true]);
        area.show_rows(ui, side, count.div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for index in (row * columns..count).take(columns) {
                        if show_swatch(ui, side, swatch(index), chosen == Some(index)) {
                            clicked = Some(index);
                        }
                    }
                });
            }
        });
    });
    clicked
}

fn show_swatch(ui: &mut Ui, side: f32, (name, art): Swatch, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &name));
    ui.painter().rect_filled(rect, 3.0, Color32::from_gray(if response.hovered() { 125 } else { 90 }));
    match art {
        Some((sprites, frame)) => sprites.paint(ui.painter(), &frame, rect.shrink(side / 20.0), Color32::WHITE),
        None => _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, "?", FontId::default(), CREAM),
    }
    if is_chosen {
        ui.painter().rect_stroke(rect, 3.0, Stroke::new(2.0, GOLD), StrokeKind::Inside);
    }
    response.on_hover_text(name).clicked()
}

/// Lets `chosen` be picked from `all`.
fn pick<T: Clone + PartialEq + ToString>(
    ui: &mut Ui,
    chosen: &mut T,
    all: &[T],
    art: &mut Art,
    name: impl Fn(&T) -> LookName,
) {
    let swatch = |index: usize| {
        (
            all[index].to_string(),
            art.look(name(&all[index])).map(|sprites| {
                let frame = Frame { rect: sprites.painted, ..*sprites.first_frame() };
                (sprites, frame)
            }),
        )
    };
    if let Some(index) = swatches(ui, (all.len(), SWATCH, None), all.iter().position(|it| it == chosen), swatch) {
        *chosen = all[index].clone();
    }
    ui.weak(chosen.to_string());
}

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui, choices: &Choices, art: &mut Art, level: &Level, tuning: &Tuning) {
        match self.tool.name() {
            "Mob" => {
                let kinds: Vec<String> = tuning.rules.catalog.names_own_first(Names::Mob);
                if !kinds.contains(&self.chosen.mob) {
                    self.chosen.mob.clone_from(&kinds[0]);
                }
                pick(ui, &mut self.chosen.mob, &kinds, art, |kind| {
                    LookName::mob(&tuning.rules.catalog.mob_kind(kind).look)
                });
            }
            "Decor" => {
                if let Some(theme) = art.theme(&level.map.theme) {
                    pick(ui, &mut self.chosen.decor, &choices.decor, art, |kind| theme.decor(kind));
                }
            }
            "Picture" if choices.pictures.is_empty() => {
                self.chosen.picture.clear();
                ui.weak("Drop a picture on the window, add it as a Picture, and it shows here.");
            }
            "Picture" => {
                if !choices.pictures.contains(&self.chosen.picture) {
                    self.chosen.picture.clone_from(&choices.pictures[0]);
                }
                pick(ui, &mut self.chosen.picture, &choices.pictures, art, |name| {
                    LookName::picture(name, level.source.folder(), None)
                });
            }
            "Tiles" => {
                self.choose_tileset(ui, choices, art, level);
                match &mut self.brush {
                    Brush::Theme(letter) => row(ui, "Paint", |ui| {
                        for (option, name) in [(Some('#'), "Ground"), (Some('+'), "Back wall"), (None, "Erase")] {
                            ui.selectable_value(letter, option, name);
                        }
                    }),
                    Brush::Own(blank, tile) => own_tiles(ui, blank, tile, art, level),
                }
            }
            _ => {}
        }
    }

    /// The theme's, a layer that the map has, or a new layer from one of the project's tilesets.
    fn choose_tileset(&mut self, ui: &mut Ui, choices: &Choices, art: &mut Art, level: &Level) {
        let current =
            if let Brush::Own(blank, _) = &self.brush { blank.tileset.clone() } else { "the theme's".to_owned() };
        let mut own = None;
        row(ui, "Tileset", |ui| {
            ComboBox::from_id_salt("tileset").selected_text(current).width(220.0).truncate().show_ui(ui, |ui| {
                if ui.button("the theme's").clicked() {
                    self.brush = Brush::Theme(Some('#'));
                }
                for tilemap in &level.map.tilemaps {
                    if ui.button(format!("{}, in layer {}", tilemap.tileset, tilemap.layer)).clicked() {
                        own = Some(Tilemap { rows: Vec::new(), ..tilemap.clone() });
                    }
                }
                for name in &choices.tilesets {
                    let button = ui.button(name);
                    let tileset = ui
                        .is_rect_visible(button.rect)
                        .then(|| art.look(LookName::picture(name, level.source.folder(), None)))
                        .flatten();
                    if button.clicked() {
                        own = Some(blank_tilemap(name, tileset.as_deref()));
                    }
                }
            });
        });
        if let Some(blank) = own {
            self.brush = Brush::Own(blank, Some(Tile::default()));
        }
    }
}

fn blank_tilemap(name: &str, tileset: Option<&Sprites>) -> Tilemap {
    let frame = tileset.filter(|it| it.at_rest().frames.len() > 1).map(|it| it.first_frame().rect.size().as_uvec2());
    let tile = frame.map_or(USUAL_TILE, |size| size.clamp(UVec2::ONE, UVec2::splat(MAX_TILE_SIDE)).into());
    Tilemap {
        scale: tileset.map_or(1.0, |it| (f64::from(it.scale) * 100.0).round() / 100.0),
        ..Tilemap::new(name.to_owned(), tile)
    }
}

fn own_tiles(ui: &mut Ui, blank: &mut Tilemap, chosen: &mut Option<Tile>, art: &mut Art, level: &Level) {
    row(ui, "Tile", |ui| {
        ui.add(DragValue::new(&mut blank.tile.0).range(1..=MAX_TILE_SIDE).prefix("width "));
        ui.add(DragValue::new(&mut blank.tile.1).range(1..=MAX_TILE_SIDE).prefix("height "));
        ui.add(DragValue::new(&mut blank.scale).range(0.01..=100.0).speed(0.05).max_decimals(2).prefix("scale "));
    });
    layer_choice(ui, &mut blank.layer);
    row(ui, "Paint", |ui| {
        ui.selectable_value(chosen, None, "Erase");
        for (is_on, name) in chosen.iter_mut().flat_map(|tile| &mut tile.flips).zip(["Flip across", "Flip down"]) {
            ui.toggle_value(is_on, name);
        }
    });
    let Some(tileset) = art.look(LookName::picture(&blank.tileset, level.source.folder(), blank.color_key)) else {
        return;
    };
    let grid = TileGrid::of(blank);
    let swatch = |index: usize| {
        let rect = |corner: UVec2| Rect::from_corners(corner.as_vec2(), (corner + grid.tile).as_vec2());
        let frame = grid.corner(&tileset, index as u32).map(|corner| Frame {
            zoom: 1.0,
            picture: 0,
            rect: rect(corner),
            origin: Vec2::ZERO,
            ms: 0.0,
        });
        (format!("tile {index}"), frame.map(|frame| (tileset.clone(), frame)))
    };
    let size = grid.columns_and_rows(&tileset);
    let layout =
        (size.element_product() as usize, TILE_SWATCH, Some(size.x as usize).filter(|columns| *columns <= MAX_COLUMNS));
    if let Some(index) = swatches(ui, layout, chosen.map(|tile| tile.index as usize), swatch) {
        *chosen = Some(Tile { index: index as u32, ..chosen.unwrap_or_default() });
    }
}
