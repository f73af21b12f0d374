//! The dressing room: finds the game's own hair, faces and equipment by name, and puts them on the first player.

use std::num::NonZero;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Query, Real, Res, ResMut, Time, With};
use bevy_egui::egui::{self, Align2, Color32, Key, Modifiers, Rect, RichText, Sense, TextureHandle, Ui, vec2};
use lru::LruCache;

use crate::data::art::{DollPicture, LookName};
use crate::data::game_files::items::weapon_of;
use crate::data::game_files::{Bonus, GameFiles, TYPE, Wardrobe, outfit_with};
use crate::mechanics::damage::{Skills, Stats, Weapon};
use crate::play::combat::CombatConfig;
use crate::play::level::Lead;
use crate::play::progression::Progress;
use crate::play::sim::Edit;
use crate::plumbing::error::{Error, Result};
use crate::window::controls::Settings;
use crate::window::session::Request;
use crate::window::view::Art;
use crate::window::view::hud::style::{CREAM, GOLD, RED, font};

const ROW_HEIGHT: f32 = 44.0;
const LIST: egui::Vec2 = vec2(400.0, 352.0);
const MIRROR: egui::Vec2 = vec2(230.0, 190.0);
const KEPT_ICONS: NonZero<usize> = NonZero::new(200).unwrap();
/// Each is a title, and the types of id that it holds.
const SHELVES: [(&str, std::ops::RangeInclusive<u32>); 13] = [
    ("All", 0..=u32::MAX),
    ("Skin", 0..=0),
    ("Face", 2..=2),
    ("Hair", 3..=3),
    ("Hat", 100..=100),
    ("Accessory", 101..=103),
    ("Top", 104..=105),
    ("Bottom", 106..=106),
    ("Shoes", 107..=107),
    ("Gloves", 108..=108),
    ("Shield", 109..=109),
    ("Cape", 110..=110),
    ("Weapon", 130..=170),
];

pub(super) struct DressingRoom {
    wardrobe: Wardrobe,
    /// All that the class can wear, each with its name.
    things: Vec<(u32, String)>,
    shelf: usize,
    search: String,
    /// The places of those that match, and a place among those.
    found: Vec<usize>,
    cursor: usize,
    icons: LruCache<u32, Option<TextureHandle>>,
    refusal: Option<String>,
}

/// Who is being dressed.
#[derive(SystemParam)]
pub(super) struct Model<'w, 's> {
    hero: Query<'w, 's, (&'static Progress, &'static Stats, &'static Skills), With<Lead>>,
    config: Res<'w, CombatConfig>,
    art: ResMut<'w, Art>,
    time: Res<'w, Time<Real>>,
}

fn name_of(id: u32, game: &GameFiles) -> String {
    game.item_name(id)
        .map_or_else(|| if id < TYPE { format!("Skin {}", id % 1000) } else { id.to_string() }, str::to_owned)
}

impl DressingRoom {
    pub fn new(game: Option<&GameFiles>, model: &Model) -> Result<Self> {
        let wardrobe = Wardrobe::of(game.ok_or_else(|| Error::new("the dressing room needs the game's own data"))?)?;
        let class = model.config.rules.catalog.class(model.hero.iter().next().map_or("", |(.., it)| it.class()));
        let usable =
            wardrobe.ids().into_iter().filter(|id| weapon_of(*id).is_none_or(|it| class.weapons.contains(&it)));
        let things = Vec::from_iter(usable.map(|id| (id, name_of(id, wardrobe.files()))));
        let (found, icons) = ((0..things.len()).collect(), LruCache::new(KEPT_ICONS));
        Ok(Self { wardrobe, things, shelf: 0, search: String::new(), found, cursor: 0, icons, refusal: None })
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut Model, settings: &mut Settings, commands: &mut Commands) {
        let Some((progress, stats, skills)) = model.hero.iter().next() else { return };
        let worn = outfit_with(&progress.outfit, stats.weapon);
        let look = model.art.look(LookName::doll(self.wardrobe.files(), worn.clone()));
        ui.label(RichText::new("Dressing room").font(font(24.0)).color(GOLD));
        let chosen = ui.horizontal_top(|ui| {
            let removed = ui.vertical(|ui| {
                let (mirror, _) = ui.allocate_exact_size(MIRROR, Sense::hover());
                ui.painter().rect_filled(mirror, 8.0, Color32::from_rgb(168, 204, 224));
                if let Some(look) = look {
                    let frame = look.at_rest().looped(model.time.elapsed_secs_f64());
                    let corner =
                        mirror.center_bottom() - vec2(0.0, 20.0) - 2.0 * egui::Vec2::from(frame.origin.to_array());
                    let room = Rect::from_min_size(corner, 2.0 * egui::Vec2::from(frame.rect.size().to_array()));
                    look.paint(&ui.painter_at(mirror), frame, room, Color32::WHITE);
                }
                self.worn_list(ui, &worn, progress, stats.level)
            });
            removed.inner.or(ui.vertical(|ui| self.shelves(ui, &worn, stats.level)).inner)
        });
        if let Some(id) = chosen.inner {
            let outfit = self.change(&worn, id, stats.weapon);
            self.refusal = outfit.as_ref().err().map(Error::to_string);
            if let Ok(outfit) = outfit {
                settings.outfits.insert(skills.class().to_owned(), outfit.clone());
                commands.queue(Request::Party(Edit::Wear(outfit), None));
            }
        }
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Done").clicked() {
                ui.close();
            }
            match &self.refusal {
                Some(refusal) => ui.colored_label(RED, refusal),
                None => ui.weak("Click a thing, or press Enter, to put it on or take it off."),
            }
        });
    }

    /// Puts `id` on, or takes it off if it is worn.
    fn change(&self, worn: &[u32], id: u32, weapon: Weapon) -> Result<Vec<u32>> {
        let is_needed = id / TYPE < 100 || weapon_of(id).is_some();
        let (present, others): (Vec<u32>, Vec<u32>) = worn.iter().partition(|own| **own == id);
        let others = Vec::from_iter(others.into_iter().filter(|it| self.wardrobe.files().equipment(*it).is_some()));
        let outfit = if present.is_empty() || is_needed { self.wardrobe.put_on(&others, id)? } else { others };
        let is_armed = |ids: &[u32]| ids.iter().any(|id| weapon_of(*id).is_some());
        if !is_armed(&outfit) && worn.last().is_some_and(|it| self.wardrobe.files().equipment(*it).is_some()) {
            return Err(Error::new(format!("A {} needs both hands", weapon.title())));
        }
        self.wardrobe.dress(&outfit)?;
        Ok(outfit)
    }

    /// Gives what is to be taken off.
    fn worn_list(&self, ui: &mut Ui, worn: &[u32], progress: &Progress, level: u32) -> Option<u32> {
        ui.set_width(MIRROR.x);
        let mut removed = None;
        egui::ScrollArea::vertical().id_salt("worn").max_height(170.0).auto_shrink(false).show(ui, |ui| {
            for &id in worn.iter().filter(|id| *id / TYPE >= 100) {
                let row = egui::Button::selectable(false, name_of(id, self.wardrobe.files())).truncate();
                let row = row.right_text(RichText::new(if weapon_of(id).is_some() { "" } else { "take off" }).weak());
                removed = removed.or(ui.add_sized([ui.available_width(), 20.0], row).clicked().then_some(id));
            }
        });
        ui.colored_label(GOLD, Bonus::describe(|bonus| progress.bonus(bonus, level)));
        removed
    }

    /// Gives what has been chosen.
    fn shelves(&mut self, ui: &mut Ui, worn: &[u32], level: u32) -> Option<u32> {
        ui.set_width(LIST.x);
        let shelf = self.shelf;
        ui.horizontal_wrapped(|ui| {
            (0..).zip(SHELVES).for_each(|(place, (title, _))| _ = ui.selectable_value(&mut self.shelf, place, title));
        });
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = egui::TextEdit::singleline(&mut self.search).hint_text("Type part of a name, or an id");
        let field = ui.add(field.desired_width(f32::INFINITY));
        if !field.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            field.request_focus();
        }
        let is_new = field.changed() || shelf != self.shelf;
        if is_new {
            let search = self.search.to_lowercase();
            let matches = |&place: &usize| {
                let (id, name) = &self.things[place];
                let text = format!("{name} {id}").to_lowercase();
                SHELVES[self.shelf].1.contains(&(id / TYPE))
                    && search.split_whitespace().all(|word| text.contains(word))
            };
            (self.found, self.cursor) = ((0..self.things.len()).filter(matches).collect(), 0);
        }
        self.cursor = (self.cursor + down).saturating_sub(up).min(self.found.len().saturating_sub(1));
        let mut chosen = self.found.get(self.cursor).filter(|_| enter > 0).map(|place| self.things[*place].0);
        let mut list = egui::ScrollArea::vertical().min_scrolled_height(LIST.y).max_height(LIST.y).auto_shrink(false);
        if up + down > 0 || is_new {
            let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
            list = list.vertical_scroll_offset((self.cursor as f32 - 3.0).max(0.0) * pitch);
        }
        list.show_rows(ui, ROW_HEIGHT, self.found.len(), |ui, rows| {
            for row in rows {
                let id = self.things[self.found[row]].0;
                if self.row(ui, row, worn.contains(&id), level).clicked() {
                    (self.cursor, chosen) = (row, Some(id));
                }
            }
        });
        chosen
    }

    fn row(&mut self, ui: &mut Ui, row: usize, is_worn: bool, level: u32) -> egui::Response {
        let (id, name) = &self.things[self.found[row]];
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], egui::Button::selectable(row == self.cursor, ""));
        button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
        let (rect, painter) = (button.rect, ui.painter().with_clip_rect(button.rect));
        let icon = self.icons.get_or_insert(*id, || {
            let picture = DollPicture::icon(&self.wardrobe, *id).ok()?.picture;
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let pixels = Some(size).filter(|it| it.iter().all(|side| *side <= 512));
            Some(ui.ctx().load_texture(
                "icon",
                egui::ColorImage::from_rgba_unmultiplied(pixels?, &picture),
                egui::TextureOptions::LINEAR,
            ))
        });
        if let Some(icon) = icon {
            let size = icon.size_vec2() * ((ROW_HEIGHT - 2.0) / icon.size_vec2().max_elem()).min(1.0);
            let corner = (rect.left_center() + vec2(26.0, 0.0) - size / 2.0).round();
            egui::Image::new(icon).paint_at(ui, Rect::from_min_size(corner, size));
        }
        let own = self.wardrobe.files().equipment(*id);
        let gives = own.as_ref().map(|it| Bonus::describe(|bonus| it.gives(bonus))).unwrap_or_default();
        let (detail, color) = match own.map_or(0, |it| it.level) {
            needed if needed > level && !gives.is_empty() => {
                (format!("Only a look until level {needed}: {gives}"), GOLD)
            }
            _ => (gives, CREAM),
        };
        let left = rect.left_center() + vec2(54.0, 0.0);
        painter.text(
            left - vec2(0.0, if detail.is_empty() { 0.0 } else { 8.0 }),
            Align2::LEFT_CENTER,
            name,
            font(15.0),
            CREAM,
        );
        painter.text(left + vec2(0.0, 10.0), Align2::LEFT_CENTER, detail, font(12.0), color.gamma_multiply(0.85));
        let (note, color) = if is_worn { ("worn".to_owned(), GOLD) } else { (id.to_string(), Color32::GRAY) };
        painter.text(rect.right_center() - vec2(14.0, 8.0), Align2::RIGHT_CENTER, note, font(12.0), color);
        button
    }
}
