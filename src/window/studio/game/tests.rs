//! The Game tab as a designer uses it, on a new game in a folder of its own.

use std::fs;
use std::path::PathBuf;

use bevy::math::DVec2;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::data::art::tests::{png, put};
use crate::data::catalog::Catalog;
use crate::data::map::Map;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::play::level::Level;
use crate::play::sim::Start;
use crate::testing::assert_has;
use crate::window::session::tests::launch;
use crate::window::session::{SessionPlugin, TuningDocument};
use crate::window::studio::StudioPlugin;
use crate::window::studio::tests::{dialogs, wait_for};
use crate::window::view::MapView;
use crate::window::view::dialogs::FileAction;
use crate::window::view::tests::{Panel, click, open_with, wait_for_text};

pub(super) struct Studio {
    pub panel: Panel,
    folder: tempfile::TempDir,
}

impl Studio {
    /// `change` has the text of the data file first.
    pub fn new(change: impl FnOnce(String) -> String) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::create_game(folder.path(), None, Catalog::built_in().class("warrior")).unwrap();
        let data = project.data.clone().unwrap();
        fs::write(&data, change(fs::read_to_string(&data).unwrap())).unwrap();
        let level = Level::open(project.first_map().unwrap()).unwrap();
        let start = Start { tuning: Tuning::of_project(&project).unwrap(), ..Start::new(level) };
        let session = SessionPlugin {
            tuning_file: Some(project.tuning.clone()),
            data_file: Some(data),
            project: Some(project),
            ..launch(start, "")
        };
        Self { panel: open_with(session, |app| _ = app.add_plugins(StudioPlugin { open_at: Some(Tab::Game) })), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn data(&self) -> Catalog {
        Catalog::clone(&self.panel.state().world().resource::<TuningDocument>().tuning.rules.catalog)
    }

    pub fn saved_data(&self) -> Catalog {
        Catalog::clone(&Tuning::of_project(&Project::at(self.folder.path()).unwrap().unwrap()).unwrap().rules.catalog)
    }

    fn saved_exits(&self, map: &str) -> Vec<String> {
        let map = Map::from_ron(&self.text(&format!("maps/{map}.ron"))).unwrap();
        map.portals.into_iter().filter_map(|portal| portal.to_map).collect()
    }

    pub fn click(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| click(&mut self.panel, label));
    }

    /// The first with this label is the page's own button.
    pub fn page(&mut self, name: &str) {
        self.panel.get_all_by_label(name).min_by_key(|node| node.rect().top() as i32).unwrap().click();
        self.panel.run_steps(3);
    }

    pub fn save(&mut self) {
        self.panel.key_press_modifiers(Modifiers::COMMAND, Key::S);
        self.panel.run_steps(3);
    }

    /// Into the field that has the focus, in place of what it holds.
    pub fn enter(&mut self, text: &str) {
        self.panel.run_steps(2);
        self.panel.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.panel.event(Event::Text(text.to_owned()));
        self.panel.step();
        self.panel.key_press(Key::Enter);
        self.panel.run_steps(4);
    }

    fn rename(&mut self, old: &str, new: &str) {
        let mut fields = self.panel.get_all_by_role(Role::TextInput);
        fields.find(|field| field.value().as_deref() == Some(old)).unwrap().focus();
        drop(fields);
        self.enter(new);
    }

    fn add_map(&mut self, name: &str) {
        self.click(&["New map"]);
        self.enter(name);
    }

    fn card(&self, name: &str) -> egui::Rect {
        self.panel.get_by_role_and_label(Role::Button, name).rect()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.panel.event(Event::PointerMoved(pos));
            self.panel.run_steps(2);
            self.panel.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: default(),
            });
            self.panel.run_steps(if pressed { 1 } else { 4 });
        }
    }

    fn join(&mut self, from: &str, to: &str) {
        self.drag(self.card(from).right_top(), self.card(to).center());
    }
}

#[test]
fn a_new_game_passes_the_check_and_looking_at_it_changes_nothing() {
    let mut studio = Studio::new(|text| text);
    for (_, page) in PAGES {
        studio.page(page);
    }
    wait_for(&mut studio.panel, "No problems");
    assert!(studio.panel.get_by_label("Undo").accesskit_node().is_disabled());
}

#[test]
fn a_map_is_added_linked_and_cut_off_again() {
    let mut studio = Studio::new(|text| text);
    studio.add_map("The Beach");
    wait_for_text(&mut studio.panel, "no way here");
    studio.join("home", "the-beach");
    studio.save();
    assert_eq!([studio.saved_exits("home"), studio.saved_exits("the-beach")], [["the-beach"], ["home"]]);
    wait_for(&mut studio.panel, "No problems");

    let wire = studio.card("home").center().lerp(studio.card("the-beach").center(), 0.5);
    studio.drag(wire, wire + egui::vec2(0.0, 200.0));
    studio.save();
    assert_eq!(studio.saved_exits("home").len() + studio.saved_exits("the-beach").len(), 0);
}

#[test]
fn portals_people_and_the_project_follow_a_renamed_map_and_undo_brings_a_deleted_one_back() {
    let mut studio = Studio::new(|text| text);
    studio.add_map("beach");
    studio.join("home", "beach");
    studio.panel.get_by_role_and_label(Role::Button, "home").click();
    studio.panel.run_steps(3);
    studio.rename("home", "Town");
    assert_eq!((studio.path("maps/home.ron").exists(), studio.saved_exits("beach")), (false, vec!["town".to_owned()]));
    assert_has(studio.text("samara.ron") + &studio.text("data.ron"), &["first_map: \"town\"", "map: \"town\""]);

    let before = ["town", "beach"].map(|map| studio.text(&format!("maps/{map}.ron")));
    studio.click(&["beach", "Delete"]);
    assert_eq!((studio.saved_exits("town").len(), studio.path("deleted/beach.deleted-1.ron").exists()), (0, true));
    studio.click(&["Undo"]);
    assert_eq!(["town", "beach"].map(|map| studio.text(&format!("maps/{map}.ron"))), before);
}

#[test]
fn quests_and_maps_follow_a_renamed_mob() {
    let mut studio = Studio::new(|text| text);
    studio.page("Mobs");
    studio.rename("weed", "Sea Kale");
    studio.save();
    assert_has(studio.text("data.ron"), &["name: \"sea-kale\"", "Defeat(\"sea-kale\", 3)"]);
    assert_eq!(studio.text("maps/home.ron").matches("kind: \"sea-kale\"").count(), 2);
    wait_for(&mut studio.panel, "No problems");
}

#[test]
fn a_problem_follows_the_edits_and_leads_to_its_place() {
    let mut studio = Studio::new(|text| text);
    studio.page("People");
    studio.click(&["Delete"]);
    wait_for_text(&mut studio.panel, "unknown NPC `gardener`");
    studio.panel.get_all_by_label_contains("unknown NPC").next().unwrap().click_accesskit();
    studio.panel.run_steps(3);
    assert_eq!(studio.panel.state().world().resource::<GameView>().page, Page::Quests);
    studio.click(&["Undo"]);
    wait_for(&mut studio.panel, "No problems");
}

#[test]
fn quests_are_wired_but_never_into_a_circle() {
    let mut studio = Studio::new(|text| text);
    studio.page("Quests");
    for name in ["second", "third"] {
        studio.click(&["New quest"]);
        studio.enter(name);
    }
    studio.join("weeding", "third");
    studio.join("third", "weeding");
    let after =
        Vec::from_iter(studio.data().adventure.unwrap().quests.into_iter().map(|it| it.after.unwrap().join(" ")));
    assert_eq!(after, ["", "weeding", "second weeding"]);
}

#[test]
fn a_new_skill_has_a_key_and_one_that_it_takes_is_given_back() {
    let mut studio = Studio::new(|text| text);
    studio.page("Skills");
    studio.click(&["New"]);
    studio.enter("Wave Cut");
    studio.click(&["Let the hero learn it"]);
    let keys = |studio: &Studio| ["wave-cut", "power-strike"].map(|name| studio.data().skill(name).unwrap().key);
    assert_eq!((keys(&studio), &*studio.data().skill("wave-cut").unwrap().title), ([Some(8), Some(1)], "Wave cut"));
    for expected in [[None, Some(1)], [Some(1), None], [None, Some(1)]] {
        studio.panel.get_by_role_and_label(Role::CheckBox, "Key").click();
        studio.panel.run_steps(3);
        studio.save();
        assert!(keys(&studio) == expected && studio.saved_data() == studio.data());
        assert!(!studio.text("data.ron").contains("name: \"power-strike\""));
    }
    wait_for_text(&mut studio.panel, "it has no `key`");
}

#[test]
fn an_npc_is_placed_named_and_dragged_in_the_map() {
    let mut studio = Studio::new(|text| text);
    studio.panel.state_mut().world_mut().resource_mut::<MapView>().put_corner_at(DVec2::new(-300.0, -500.0));
    studio.click(&["Edit", "NPC"]);
    studio.drag(Pos2::new(600.0, 490.0), Pos2::new(600.0, 490.0));
    studio.enter("Guard");
    let place = |studio: &Studio| studio.data().adventure.unwrap().npc("guard").map(|npc| npc.at.vector());
    assert_eq!(place(&studio), Some(DVec2::new(300.0, 0.0)));
    studio.drag(Pos2::new(600.0, 470.0), Pos2::new(800.0, 470.0));
    assert_eq!(place(&studio), Some(DVec2::new(500.0, 0.0)));
}

#[test]
fn an_edit_here_and_one_outside_both_stay() {
    let mut studio = Studio::new(|text| text);
    studio.page("Items");
    studio.click(&["New"]);
    studio.enter("shell");
    fs::write(studio.path("data.ron"), studio.text("data.ron").replace("hp: 20,", "hp: 123, // Tough\n")).unwrap();
    studio.panel.run_steps(30);
    studio.save();
    assert_has(studio.text("data.ron"), &["hp: 123, // Tough", "name: \"shell\""]);
    assert_eq!(studio.saved_data(), studio.data());
}

#[test]
fn a_sheet_is_cut_and_added_and_replaces_nothing() {
    let (mut studio, outside) = (Studio::new(|text| text), tempfile::tempdir().unwrap());
    let is_inside = |at: u32| (5..35).contains(&(at % 40));
    let sheet = png(120, 80, |x, y| [255, 0, 0, if is_inside(x) && is_inside(y) { 255 } else { 0 }]);
    put(outside.path(), "Big Crab.png", sheet);
    for expected in ["Added ./art/characters/big-crab.png", "already exists"] {
        dialogs(&mut studio.panel).pick(FileAction::AddPictures, &outside.path().join("art/Big Crab.png"));
        wait_for(&mut studio.panel, "Add it");
        studio.click(&["Add it"]);
        wait_for_text(&mut studio.panel, expected);
    }
    assert_has(studio.text("art/characters/big-crab.ron"), &["frame: (40, 40)", "\"walk\": (row: 1)"]);

    let present =
        |studio: &Studio| ["png", "ron"].map(|it| studio.path(&format!("art/characters/big-crab.{it}")).exists());
    studio.click(&["Leave it out"]);
    wait_for(&mut studio.panel, "Delete");
    studio.click(&["Delete"]);
    assert_eq!((present(&studio), studio.path("deleted/big-crab.deleted-1.png").exists()), ([false; 2], true));
    studio.click(&["Undo"]);
    assert_eq!(present(&studio), [true; 2]);
}

#[test]
fn a_game_and_a_mob_can_be_named_in_any_alphabet() {
    let mut studio = Studio::new(|text| text);
    let name = |studio: &Studio| Project::at(studio.folder.path()).unwrap().unwrap().name;
    let old = name(&studio);
    studio.page("Hero and story");
    studio.rename(&old, "달빛 \"정원\"");
    assert_eq!(name(&studio), "달빛 \"정원\"");
    studio.click(&["Undo"]);
    assert_eq!(name(&studio), old);

    studio.page("Mobs");
    studio.click(&["New"]);
    studio.enter("슬라임");
    assert_eq!(studio.data().mob_kind("new-mob").title, "슬라임");
}

#[test]
fn the_menu_closes_the_studio_and_opens_it_again() {
    let mut studio = Studio::new(|text| text);
    for (choice, is_open) in [("Close the studio", false), ("Studio and editor", true)] {
        studio.panel.state_mut().world_mut().resource_mut::<NextState<AppState>>().set(AppState::Menu);
        wait_for(&mut studio.panel, choice);
        studio.click(&[choice]);
        assert_eq!(studio.panel.state().world().resource::<StudioSwitch>().is_open, is_open);
    }
}
