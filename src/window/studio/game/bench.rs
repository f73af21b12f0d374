//! What every page works with. An edit is made on a draft of the data, and kept as soon as a file could hold it.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, TextEdit, Ui};

use super::GameView;
use super::form::{Form, row};
use crate::data::adventure::{Adventure, Drop};
use crate::data::catalog::{Catalog, name_from};
use crate::data::map::Map;
use crate::data::tuning::Tuning;
use crate::play::level::MapSource;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::fields::{About, Names};
use crate::window::session::{Documents, OpenProject, ProjectMaps, Request};
use crate::window::studio::Tab;
use crate::window::view::{Art, MapView};

#[derive(Resource, Default)]
pub(in crate::window::studio) struct Draft {
    /// The data that it was copied from.
    base: Option<Arc<Catalog>>,
    pub catalog: Catalog,
    /// Why it is not being kept.
    pub(super) fault: Option<String>,
}

#[derive(SystemParam)]
pub(in crate::window::studio) struct Bench<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub documents: Documents<'w>,
    pub draft: ResMut<'w, Draft>,
    pub(super) view: ResMut<'w, GameView>,
    pub(super) project: Res<'w, OpenProject>,
    pub(super) maps: ResMut<'w, ProjectMaps>,
    pub(super) art: ResMut<'w, Art>,
    pub(super) tab: ResMut<'w, Tab>,
    pub map_view: ResMut<'w, MapView>,
}

impl Bench<'_, '_> {
    pub(super) fn tuning(&self) -> &Tuning {
        &self.documents.tuning.tuning
    }

    /// Starts the draft afresh if the data has changed in any other way, as by an undo.
    pub fn follow(&mut self) {
        let present = self.tuning().rules.catalog.clone();
        if self.draft.base.as_ref().is_none_or(|base| !Arc::ptr_eq(base, &present)) {
            *self.draft = Draft { catalog: present.with_keys_given_back(), base: Some(present), fault: None };
        }
    }

    /// Call after changing the draft. Gives whether it was kept.
    pub fn keep(&mut self) -> bool {
        self.draft.fault =
            self.documents.tuning.tuning.replace_data(&self.draft.catalog).err().map(|error| error.to_string());
        self.follow();
        self.draft.fault.is_none()
    }

    pub(super) fn tell(&mut self, result: Result<()>) {
        result.unwrap_or_else(|error| self.documents.notices.toast(error.to_string()));
    }

    /// The one of this kind that is chosen, or else the first.
    pub(super) fn chosen(&self, kind: Names) -> Option<String> {
        let chosen = self.view.chosen.get(&kind).filter(|name| self.draft.catalog.place_of(kind, name).is_some());
        chosen.cloned().or_else(|| self.draft.catalog.names_own_first(kind).into_iter().next())
    }

    pub(super) fn begin_adventure(&mut self) {
        let catalog = &mut self.draft.catalog;
        if catalog.adventure.is_none() {
            catalog.adventure = Some(Adventure::empty(self.documents.tuning.tuning.rules.class(), catalog));
            self.documents.notices.toast("The game is now an adventure: its hero starts at level 1, and grows");
        }
    }

    /// A copy of the entry called `like`, or a new one. Call [`Self::keep`] afterwards.
    pub fn add(&mut self, kind: Names, like: Option<&str>) -> Option<String> {
        if matches!(kind, Names::Item | Names::Npc | Names::Quest) {
            self.begin_adventure();
        }
        let name = self.draft.catalog.add(kind, like)?;
        let (level, adventure) = (&self.documents.level, self.draft.catalog.adventure.as_mut());
        if let Some(npc) = adventure.and_then(|it| it.npcs.last_mut()).filter(|_| kind == Names::Npc) {
            if like.is_none() {
                (npc.map, npc.at) = (level.source.name(), level.spawn_point().into());
            }
            npc.at.0 += 90.0;
        }
        self.view.chosen.insert(kind, name.clone());
        (self.view.is_naming, self.view.should_reveal) = (true, true);
        Some(name)
    }

    /// Edits every map of the project that `change` makes a difference to. Gives how many that is.
    pub(super) fn edit_maps(&mut self, change: impl Fn(&mut Map)) -> usize {
        let edited = self.maps.levels.iter().filter(|level| {
            let mut map = Map::clone(self.documents.maps.get(&level.source).map_or(&level.map, |open| open.map()));
            change(&mut map);
            (map != *level.map).then(|| self.documents.maps.of(level).set(map)).is_some()
        });
        edited.count()
    }

    /// Every use follows, in the data and in the maps.
    pub(super) fn rename(&mut self, kind: Names, old: &str, new: &str) -> Result<()> {
        self.check_unused_by_tuning(kind, old)?;
        if let Some(fault) = &self.draft.fault {
            return Err(Error::new(format!("first mend this: {fault}")));
        }
        self.draft.catalog.rename(kind, old, new)?;
        if !self.keep() {
            let fault = std::mem::take(&mut *self.draft).fault;
            self.follow();
            return Err(Error::new(fault.unwrap_or_default()));
        }
        self.edit_maps(|map| map.change_names(&mut |own, name| kind.follow((old, new), own, name)));
        self.view.chosen.insert(kind, new.to_owned());
        Ok(())
    }

    pub fn remove(&mut self, kind: Names, name: &str) {
        if let Err(error) = self.check_unused_by_tuning(kind, name) {
            return self.tell(Err(error));
        }
        let before = self.tuning().rules.catalog.clone();
        self.draft.catalog.remove(kind, name);
        if self.keep() && kind == Names::Mob {
            let count = self.edit_maps(|map| map.mobs.retain(|mob| before.mob_name(&mob.kind) != name));
            (count > 0).then(|| {
                self.documents.notices.toast(format!("{name} is gone from the maps too. Undo brings it back"))
            });
        }
    }

    /// A tuning's file cannot be opened if it has a key of something that is gone.
    fn check_unused_by_tuning(&self, kind: Names, name: &str) -> Result<()> {
        let is_its = |key: &String| match kind {
            Names::Skill => *key == format!("levels.{}", name.replace('-', "_")),
            _ => kind == Names::Class && key.split('.').next() == Some(name),
        };
        let keys = [self.tuning(), self.documents.tuning.saved()]
            .map(|it| crate::plumbing::constants::Sections::changes_from(it, &it.base()));
        let key = keys.into_iter().flatten().map(|(key, _)| key).find(is_its);
        key.map_or(Ok(()), |key| {
            Err(Error::new(format!("the tuning sets {}: first reset that, and save", quoted(&key))))
        })
    }

    /// Goes to the editor, in this map.
    pub(super) fn visit(&mut self, source: &MapSource, at: Option<bevy::math::DVec2>) {
        if self.documents.level.source != *source {
            self.commands.queue(Request::OpenMap(source.clone()));
        }
        *self.tab = Tab::Edit;
        if let Some(at) = at {
            self.commands.queue(Request::place_player(at - bevy::math::DVec2::X * 40.0));
        }
        self.map_view.follow_player();
    }

    /// Gives the new text, once the field is left.
    pub(super) fn name_field(&mut self, ui: &mut Ui, name: &str) -> Option<String> {
        let id = egui::Id::new(("name", name));
        let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
        let is_new = std::mem::take(&mut self.view.is_naming);
        let field = TextEdit::singleline(&mut text).id(id).hint_text(name).char_limit(60).desired_width(150.0);
        let field = ui.add(field).on_hover_text("Every use of it follows");
        if is_new {
            field.request_focus();
            text.clear();
        }
        let is_typing = field.has_focus() || is_new;
        ui.data_mut(|data| if is_typing { _ = data.insert_temp(id, text.clone()) } else { data.remove::<String>(id) });
        Some(text).filter(|text| field.lost_focus() && !text.trim().is_empty() && text != name)
    }

    /// The name, the buttons and the form of one entry.
    pub fn entry(&mut self, ui: &mut Ui, kind: Names, name: &str) {
        let is_built_in = Catalog::built_in().place_of(kind, name).is_some();
        let mut typed = None;
        row(ui, "Name", "What files and other entries call it.", |ui| {
            ui.horizontal(|ui| {
                if is_built_in {
                    ui.label(RichText::new(name).strong());
                } else {
                    typed = self.name_field(ui, name);
                }
                if ui.button("Copy").clicked() && self.add(kind, Some(name)).is_some() {
                    self.keep();
                }
                match is_built_in {
                    true if ui.add(Button::new("Reset")).on_hover_text("To the built-in values").clicked() => {
                        let mut usual = Catalog::clone(&Tuning::new(self.tuning().preset).rules.catalog);
                        self.draft
                            .catalog
                            .entry_mut(kind, name)
                            .zip(usual.entry_mut(kind, name))
                            .map(|(own, usual)| replace(own, usual));
                        self.keep();
                    }
                    false if ui.button("Delete").clicked() => self.remove(kind, name),
                    _ => {}
                }
            });
        });
        let present = self.tuning().rules.catalog.clone();
        let mut form = Form { catalog: &present, levels: &self.maps.levels, art: &mut self.art, has_changed: false };
        let catalog = &mut self.draft.catalog;
        ui.push_id((kind, catalog.place_of(kind, name)), |ui| {
            catalog.entry_mut(kind, name).into_iter().for_each(|entry| form.fields(ui, entry, About::default()));
            if let Some(adventure) = catalog.adventure.as_mut().filter(|_| matches!(kind, Names::Mob | Names::Item)) {
                drops(ui, &mut adventure.drops, kind, name, &mut form);
            }
        });
        if form.has_changed {
            self.keep();
        }
        if let Some(typed) = typed {
            // A name cannot hold such letters, and a title can.
            let is_title = !typed.is_ascii() && self.draft.catalog.give_title(kind, name, typed.trim()) && self.keep();
            let new = name_from(&typed);
            let renamed = if is_title && new.is_empty() { Ok(()) } else { self.rename(kind, name, &new) };
            self.tell(renamed);
        }
    }
}

/// Applying alone would leave a longer list its tail.
fn replace(own: &mut dyn PartialReflect, usual: &mut dyn PartialReflect) -> Option<()> {
    own.try_as_reflect_mut()?.set(usual.reflect_clone().ok()?).ok()
}

/// Those of one mob, or of one item.
fn drops(ui: &mut Ui, all: &mut Vec<Drop>, kind: Names, name: &str, form: &mut Form) {
    let is_mob = kind == Names::Mob;
    row(ui, if is_mob { "Drops" } else { "Dropped by" }, "With no mob chosen, every mob drops it.", |ui| {
        let mut place = 0;
        all.retain_mut(|drop| {
            place += 1;
            if (if is_mob { drop.mob.as_deref() } else { Some(&*drop.item) }) != Some(name) {
                return true;
            }
            let line = |ui: &mut Ui| {
                let (value, names): (&mut dyn PartialReflect, _) =
                    if is_mob { (&mut drop.item, Names::Item) } else { (&mut drop.mob, Names::Mob) };
                form.value(ui, value, About { names: Some(names), ..About::default() });
                form.note(ui.add(egui::DragValue::new(&mut drop.chance).range(0.0..=100.0).suffix("%")).changed());
                !form.note(ui.small_button("×").on_hover_text("Remove").clicked())
            };
            ui.push_id(place, |ui| ui.horizontal(line).inner).inner
        });
        if form.note(ui.small_button("Add a drop").clicked()) {
            let (item, mob) = if is_mob { (String::new(), Some(name.to_owned())) } else { (name.to_owned(), None) };
            all.push(Drop { item, mob, chance: 50.0 });
        }
    });
}
