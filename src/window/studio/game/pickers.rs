//! The fields that hold names. Each is picked from a list of what there is.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Color32, ComboBox, Key, PopupCloseBehavior, RichText, Sense, TextEdit, Ui, vec2};

use super::form::Form;
use crate::data::art::{Kind, LookName};
use crate::data::catalog::Catalog;
use crate::mechanics::damage::SkillIcon;
use crate::plumbing::fields::{About, Names, change_names};
use crate::plumbing::name_list::NameList;
use crate::plumbing::names::key;
use crate::window::view::Art;
use crate::window::view::hud::style::GOLD;

/// The rest of a longer list is found by typing.
const LISTED: usize = 60;
const SEARCHED_FROM: usize = 10;

/// A small picture of the thing with this name, if it has one.
pub(super) fn paint_icon(
    painter: &egui::Painter,
    room: egui::Rect,
    (kind, name): (Names, &str),
    catalog: &Catalog,
    art: &mut Art,
) -> Option<()> {
    let adventure = catalog.adventure.as_ref();
    let (look, animation, frame) = match kind {
        Names::Art("characters") => (LookName::mob(&name.into()), String::new(), 0),
        Names::Art(sheet) => (LookName::prop(sheet), name.to_owned(), 0),
        Names::Mob => (LookName::mob(&catalog.listed_kind(name)?.look), String::new(), 0),
        Names::Npc => (LookName::mob(&adventure?.npc(name)?.look), String::new(), 0),
        Names::Item => (LookName::prop("items"), adventure?.item(name)?.icon(), 0),
        Names::Class => (LookName::player(catalog.class(name), catalog.class(name).stats.weapon), String::new(), 0),
        Names::Skill => match &catalog.skill(name)?.icon {
            SkillIcon::Place(place) => (LookName::prop("icons"), String::new(), usize::from(*place)),
            SkillIcon::Named(icon) => (LookName::prop("skills"), icon.clone(), 0),
        },
        Names::Quest | Names::Map | Names::Flag => return None,
    };
    let look = art.look(look).filter(|_| !name.is_empty())?;
    let mut frame = *look.animation(&animation).frame(frame);
    frame.rect = if frame == *look.first_frame() { look.painted } else { frame.rect };
    look.paint(painter, &frame, room, Color32::WHITE);
    Some(())
}

/// What it means to pick no name.
fn none_of(kind: Names) -> &'static str {
    if kind == Names::Mob { "every mob" } else { "none" }
}

impl Form<'_> {
    fn choices(&mut self, kind: Names) -> Vec<String> {
        match kind {
            Names::Map => self.levels.iter().map(|level| level.source.name()).collect(),
            Names::Flag => {
                let mut flags = BTreeSet::from_iter(self.levels.iter().flat_map(|level| &level.wiring.names).cloned());
                let mut note = |kind, name: &mut String| flags.extend((kind == Names::Flag).then(|| name.clone()));
                change_names(&mut self.catalog.clone(), About::default(), &mut note);
                let of_quests = self.catalog.names(Names::Quest).map(|name| format!("quest:{name}"));
                let of_story = of_quests.chain(self.catalog.names(Names::Item).map(|name| format!("item:{name}")));
                let of_story = Vec::from_iter(of_story.filter(|flag| !flags.contains(flag)));
                flags.into_iter().chain(of_story).collect()
            }
            Names::Art("characters") => {
                let mut names = self.art.folder().own_names(Kind::Picture, "characters/");
                let built_in = self.art.folder().names(Kind::Picture, "characters/").into_iter();
                names.extend(Vec::from_iter(built_in.filter(|name| !names.contains(name))));
                names
            }
            Names::Art(sheet) => {
                let mut names = Vec::from_iter(
                    self.art.prop(sheet).iter().flat_map(|look| &look.animations).map(|it| it.name.clone()),
                );
                let own = self.art.folder().own_names(Kind::Picture, &format!("props/{sheet}/")).len().min(names.len());
                names.rotate_right(own);
                names
            }
            _ => self.catalog.names_own_first(kind),
        }
    }

    fn icon(&mut self, ui: &mut Ui, kind: Names, name: &str) {
        if !matches!(kind, Names::Quest | Names::Map | Names::Flag) {
            let (room, _) = ui.allocate_exact_size(vec2(20.0, 18.0), Sense::hover());
            ui.is_rect_visible(room)
                .then(|| paint_icon(ui.painter(), room.expand(1.0), (kind, name), self.catalog, self.art));
        }
    }

    /// Gives the name that was picked. With `may_be_none`, that can be empty. Enter takes the first, or for a flag what was typed.
    pub fn pick(&mut self, ui: &mut Ui, kind: Names, present: Option<&str>, may_be_none: bool) -> Option<String> {
        let text = match present.filter(|name| !name.is_empty()) {
            Some(name) => RichText::new(name),
            None if may_be_none => RichText::new(none_of(kind)).weak(),
            None if kind == Names::Class => RichText::new(&self.catalog.class("").name),
            None => RichText::new("choose…").color(GOLD),
        };
        let list =
            ComboBox::from_id_salt("pick").width((ui.available_width() - 84.0).clamp(60.0, 112.0)).selected_text(text);
        ui.horizontal(|ui| {
            let picked = self.list(ui, list, kind, present, may_be_none);
            self.icon(ui, kind, present.unwrap_or_default());
            picked
        })
        .inner
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        list: ComboBox,
        kind: Names,
        present: Option<&str>,
        may_be_none: bool,
    ) -> Option<String> {
        let id = ui.id().with("search");
        let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let shown = list.height(340.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            ui.set_min_width(190.0);
            let (choices, is_flag) = (self.choices(kind), kind == Names::Flag);
            if choices.len() > SEARCHED_FROM || is_flag {
                let hint = if is_flag { "Find a flag, or name a new one" } else { "Type part of a name" };
                ui.add(TextEdit::singleline(&mut search).hint_text(hint).char_limit(80)).request_focus();
            }
            let (wanted, typed) = (key(&search), search.trim().to_owned());
            let mut found = Vec::from_iter(choices.into_iter().filter(|name| key(name).contains(&wanted)));
            found.sort_by_key(|name| key(name) != wanted);
            if is_flag && !wanted.is_empty() && found.first().is_none_or(|first| key(first) != wanted) {
                found.insert(0, typed);
            }
            let mut picked =
                found.first().filter(|_| !wanted.is_empty() && ui.input(|it| it.key_pressed(Key::Enter))).cloned();
            picked = picked
                .or((may_be_none && wanted.is_empty() && ui.selectable_label(false, none_of(kind)).clicked())
                    .then(String::new));
            for name in found.iter().take(LISTED) {
                let line = ui.horizontal(|ui| {
                    self.icon(ui, kind, name);
                    let button =
                        egui::Button::selectable(present.map(key) == Some(key(name)), (name, egui::Atom::grow()));
                    ui.add(button.min_size(vec2(162.0, 0.0))).clicked()
                });
                picked = picked.or(line.inner.then(|| name.clone()));
            }
            found.is_empty().then(|| ui.weak("There is none."));
            picked.inspect(|_| ui.close())
        });
        let is_open = matches!(shown.inner, Some(None));
        ui.data_mut(|data| if is_open { _ = data.insert_temp(id, search) } else { data.remove::<String>(id) });
        shown.inner.flatten().inspect(|_| _ = self.note(true))
    }

    /// A mob may be listed twice, to summon two.
    pub fn names(&mut self, ui: &mut Ui, list: &mut NameList, kind: Names) {
        let mut names = list.to_vec();
        ui.horizontal_wrapped(|ui| {
            names.retain(|name| !self.note(ui.button(format!("{name}  ×")).on_hover_text("Remove").clicked()));
            names.extend(self.list(
                ui,
                ComboBox::from_id_salt("add").width(40.0).selected_text("add"),
                kind,
                None,
                false,
            ));
        });
        if names[..] != list[..] {
            *list = NameList::new(names).unwrap_or(*list);
        }
    }
}
