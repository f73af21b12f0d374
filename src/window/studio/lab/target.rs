//! Chooses whom the odds are worked out against: the dummy, any kind of mob, or any of the game's.

use std::collections::HashSet;

use bevy_egui::egui::{self, ComboBox, PopupCloseBehavior, Ui};

use crate::data::catalog::MobKind;
use crate::data::game_files::GameFiles;
use crate::data::map::Map;
use crate::data::tuning::Rules;
use crate::plumbing::names::key;

/// A longer list is found by typing.
const LISTED: usize = 14;

#[derive(Default)]
pub(super) struct PracticeTarget {
    /// The name of a kind. None is the dummy.
    pub chosen: Option<String>,
    search: String,
}

/// Where mobs come from.
#[derive(Clone, Copy)]
pub(super) struct Mobs<'a> {
    pub rules: &'a Rules,
    pub game: Option<&'a GameFiles>,
    pub map: &'a Map,
}

impl Mobs<'_> {
    /// A numbered mob that nothing gives stats for has its stand-in's, as in play.
    fn kind(self, name: &str) -> Option<MobKind> {
        let numbered = || {
            let id = name.parse().ok()?;
            let own = self.game.and_then(|game| game.mob(id).ok());
            Some(own.map_or_else(|| self.rules.catalog.mob_kind(name).clone(), |mob| mob.kind.clone()))
        };
        self.rules.catalog.listed_kind(name).cloned().or_else(numbered)
    }

    fn title(self, name: &str) -> String {
        let known = self.game.and_then(|game| game.mob_name(name.parse().ok()?));
        known.map_or_else(|| name.to_owned(), |known| known.name.clone())
    }

    /// Those of this map first.
    fn names(self) -> Vec<String> {
        let listed = self.rules.catalog.mobs.iter().filter(|kind| !kind.training).map(|kind| kind.name.clone());
        let of_game = self.game.into_iter().flat_map(GameFiles::mob_ids).map(|id| id.to_string());
        let here: HashSet<String> = self.map.mobs.iter().map(|mob| self.rules.catalog.mob_name(&mob.kind)).collect();
        let mut names: Vec<String> = listed.chain(of_game).collect();
        names.sort_by_key(|name| !here.contains(name));
        names
    }
}

impl PracticeTarget {
    pub fn kind(&self, mobs: Mobs) -> Option<MobKind> {
        mobs.kind(self.chosen.as_ref()?)
    }

    /// The id of the chosen mob, if its kind only stands in for it.
    pub fn stood_in_for(&self, mobs: Mobs) -> Option<&String> {
        let kind = self.kind(mobs)?;
        self.chosen.as_ref().filter(|name| mobs.rules.catalog.mob_name(name) != kind.name)
    }

    pub fn show(&mut self, ui: &mut Ui, mobs: Mobs) {
        let title = self.chosen.as_ref().map_or("the dummy".to_owned(), |name| mobs.title(name));
        let list =
            ComboBox::from_id_salt("target").height(420.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        list.selected_text(title).truncate().show_ui(ui, |ui| {
            ui.set_min_width(200.0);
            let names = mobs.names();
            if names.len() > LISTED {
                ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Type part of a name")).request_focus();
            }
            let search = key(&self.search);
            let found = names.into_iter().filter(|name| key(&format!("{} {name}", mobs.title(name))).contains(&search));
            let labelled = found.take(LISTED).filter_map(|name| {
                Some((format!("{}, level {}", mobs.title(&name), mobs.kind(&name)?.level), Some(name)))
            });
            for (label, name) in [("the dummy".to_owned(), None)].into_iter().chain(labelled) {
                if ui.selectable_value(&mut self.chosen, name, label).clicked() {
                    self.search.clear();
                    ui.close();
                }
            }
        });
    }
}
