//! Chooses whom the odds are worked out against: the dummy, any kind of mob, or any of the game's.

use bevy_egui::egui::{self, ComboBox, PopupCloseBehavior, Ui};

use crate::damage::{MobKind, Rules};
use crate::game::Game;
use crate::map::Map;

/// A longer list is found by typing.
const LISTED: usize = 14;

#[derive(Default)]
pub(super) struct Target {
    /// The name of a kind. None is the dummy.
    pub chosen: Option<String>,
    search: String,
}

/// Where mobs come from.
#[derive(Clone, Copy)]
pub(super) struct Mobs<'a> {
    pub rules: &'a Rules,
    pub game: Option<&'a Game>,
    pub map: &'a Map,
}

impl Mobs<'_> {
    fn kind(self, name: &str) -> Option<MobKind> {
        let in_game = || Some(self.game?.mob(name.parse().ok()?).ok()?.kind.clone());
        self.rules.listed_kind(name).cloned().or_else(in_game)
    }

    fn title(self, name: &str) -> String {
        let known = self.game.and_then(|game| game.mob_name(name.parse().ok()?));
        known.map_or_else(|| name.to_owned(), |known| known.name.clone())
    }

    /// Those of this map first.
    fn names(self) -> Vec<String> {
        let listed = self.rules.book.data.mobs.iter().filter(|kind| !kind.training).map(|kind| kind.name.clone());
        let of_game = self.game.into_iter().flat_map(Game::mob_ids).map(|id| id.to_string());
        let here: std::collections::HashSet<&String> = self.map.mobs.iter().map(|mob| &mob.kind).collect();
        let mut names: Vec<String> = listed.chain(of_game).collect();
        names.sort_by_key(|name| !here.contains(name));
        names
    }
}

impl Target {
    pub fn kind(&self, mobs: Mobs) -> Option<MobKind> {
        mobs.kind(self.chosen.as_ref()?)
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
            let search = self.search.trim().to_lowercase();
            let found = names
                .into_iter()
                .filter(|name| format!("{} {name}", mobs.title(name)).to_lowercase().contains(&search));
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
