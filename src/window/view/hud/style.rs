//! The HUD's font, colours and pictures.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::{Query, Res, ResMut, Resource};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Align2, Color32, Context, FontFamily, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2,
};

use crate::data::art::built_in;
use crate::data::game_files::skill_path;
use crate::mechanics::damage::{Skill, SkillIcon, Skills};
use crate::play::combat::CombatConfig;
use crate::play::progression::Icon;
use crate::window::view::{Art, GameArt, Sprites};

pub(crate) const INK: Color32 = Color32::from_rgb(58, 36, 24);
pub(crate) const CREAM: Color32 = Color32::from_rgb(255, 246, 224);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 208, 90);
pub(crate) const RED: Color32 = Color32::from_rgb(255, 104, 96);
pub(crate) const GREEN: Color32 = Color32::from_rgb(120, 230, 130);
pub(crate) const BLUE: Color32 = Color32::from_rgb(110, 190, 255);
const PLATE: Color32 = Color32::from_rgba_premultiplied(40, 29, 33, 240);

const FAMILY: &str = "game";

/// Takes effect from the next pass.
pub(crate) fn install(ctx: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert(FAMILY.to_owned(), egui::FontData::from_static(built_in("fonts/game.ttf")).into());
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.families.insert(FontFamily::Name(FAMILY.into()), [vec![FAMILY.to_owned()], fallbacks].concat());
    // In a page the others arrive later, and until then this one does for all.
    fonts.families.values_mut().filter(|family| family.is_empty()).for_each(|family| family.push(FAMILY.to_owned()));
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(34, 30, 36);
        visuals.window_fill = Color32::from_rgb(40, 35, 42);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(225);
        visuals.selection.bg_fill = Color32::from_rgb(36, 118, 122);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
    });
}

pub(crate) fn font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(FAMILY.into()))
}

/// Text with a dark rim, which reads on any background.
pub(crate) fn outlined(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: impl ToString,
    size: f32,
    color: Color32,
) -> Rect {
    let galley = painter.layout_no_wrap(text.to_string(), font(size), Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    let rim = (size / 14.0).clamp(1.0, 2.0);
    let ink = INK.gamma_multiply(f32::from(color.a()) / 255.0);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 1.5)] {
        painter.galley(rect.min + vec2(x, y) * rim, galley.clone(), ink);
    }
    painter.galley(rect.min, galley, color);
    rect
}

pub(super) fn plate(painter: &Painter, rect: Rect) {
    painter.rect(rect, 10.0, PLATE, Stroke::new(1.5, CREAM.gamma_multiply(0.55)), StrokeKind::Inside);
}

/// A small box of wrapped text. Gives its rectangle.
pub(crate) fn note(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString, color: Color32) -> Rect {
    let galley =
        painter.layout(text.to_string(), font(14.0), color, (painter.clip_rect().width() - 60.0).clamp(60.0, 460.0));
    let rect = kept_inside(anchor.anchor_size(at, galley.size() + vec2(18.0, 10.0)), painter.clip_rect());
    painter.rect_filled(rect, 8.0, PLATE);
    painter.galley(rect.min + vec2(9.0, 5.0), galley, color);
    rect
}

pub(super) fn kept_inside(rect: Rect, bounds: Rect) -> Rect {
    let corner = rect.min.min(bounds.max - rect.size() - vec2(4.0, 4.0)).max(bounds.min + vec2(4.0, 4.0));
    Rect::from_min_size(corner, rect.size())
}

#[derive(Resource, Default)]
pub(in crate::window::view) struct Icons {
    pub loot: Option<Arc<Sprites>>,
    pub skills: Option<Arc<Sprites>>,
    pub named_skills: Option<Arc<Sprites>>,
    /// These two are only loaded for an adventure.
    pub items: Option<Arc<Sprites>>,
    pub marks: Option<Arc<Sprites>>,
    /// The game's own, by the id of an item or of a skill.
    of_items: HashMap<u32, Arc<Sprites>>,
    of_skills: HashMap<u32, Arc<Sprites>>,
}

impl Icons {
    pub fn paint(&self, painter: &Painter, icon: &Icon, room: Rect, tint: Color32) {
        let of_game = match icon {
            Icon::Item(_, id) => id.and_then(|id| self.of_items.get(&id)),
            Icon::Skill(_, id) => self.of_skills.get(id),
        };
        match (icon, &self.items, &self.skills) {
            _ if let Some(own) = of_game => {
                let size = room.size().min(own.first_frame().rect.size().to_array().into());
                own.paint(painter, own.first_frame(), Rect::from_center_size(room.center(), size).round_ui(), tint)
            }
            (Icon::Item(name, _), Some(items), _) => items.paint(painter, items.animation(name).frame(0), room, tint),
            (&Icon::Skill(SkillIcon::Place(place), _), _, Some(skills)) => {
                skills.paint(painter, skills.at_rest().frame(place.into()), room, tint)
            }
            (Icon::Skill(SkillIcon::Named(name), _), ..) if let Some(named) = &self.named_skills => {
                named.paint(painter, named.animation(name).frame(0), room, tint)
            }
            _ => {}
        }
    }
}

pub(in crate::window::view) fn load_icons(
    (mut icons, mut art): (ResMut<Icons>, ResMut<Art>),
    (config, game_art, heroes): (Res<CombatConfig>, Res<GameArt>, Query<&Skills>),
) {
    let (rules, is_shown) = (&config.rules, game_art.is_shown());
    let [items, marks] = ["items", "marks"].map(|name| rules.adventure().and_then(|_| art.prop_if_prepared(name)));
    let listed = rules.adventure().filter(|_| is_shown).into_iter().flat_map(|it| &it.items);
    let of_item = |id: u32| Some((id, game_art.of_item(id, "info/icon", &mut art)?));
    let of_items = listed.filter_map(|item| item.name.parse().ok()).filter_map(of_item).collect();
    let is_known = |skill: &&Skill| is_shown && heroes.iter().any(|it| rules.catalog.class(it.class()).knows(skill));
    let of_skill =
        |skill: &Skill| Some((skill.id(), game_art.look(&mut art, &format!("{}/icon", skill_path(skill.id())))?));
    let of_skills = rules.catalog.levelled().filter(is_known).filter_map(of_skill).collect();
    let [loot, skills, named_skills] = ["loot", "icons", "skills"].map(|name| art.prop_if_prepared(name));
    *icons = Icons { loot, skills, named_skills, items, marks, of_items, of_skills };
}
