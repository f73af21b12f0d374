//! The World page: each map as a card, and the portals between them as wires.

use std::collections::{BTreeSet, HashMap, VecDeque};

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Button, Color32, ComboBox, Key, Rect, TextEdit, Ui, vec2};

use super::board::{Act, Board, Graph, Wire, write};
use super::cards::paint_map;
use super::form::row;
use super::problems::Problems;
use super::rates::{self, Rates, level_of};
use super::{Bench, MainArea, under_bar};
use crate::analysis::Place;
use crate::data::adventure::title_of;
use crate::data::map::{ArtName, Map};
use crate::play::level::Level;
use crate::plumbing::error::printable;
use crate::plumbing::fields::Names;
use crate::plumbing::names;
use crate::window::studio::side_panel::TabArea;
use crate::window::view::dialogs::Dialogs;
use crate::window::view::hud::style::{CREAM, GOLD, GREEN, RED};

const CARD: egui::Vec2 = vec2(168.0, 128.0);
const CUT_OFF: Color32 = Color32::from_rgb(200, 130, 255);
const HELP: &str = "Drag from a card's + to another to link them. Double-click a card to edit it.";

#[derive(Default)]
pub(super) struct WorldPage {
    /// The revision of the maps that the graph is of.
    revision: u64,
    graph: Graph,
    /// How many portals from the first map each is.
    depths: Vec<Option<usize>>,
    board: Board,
    rates: Rates,
    new_name: String,
    new_theme: Option<ArtName>,
}

impl WorldPage {
    fn lay_out(&mut self, levels: &[Level], first: Option<usize>) {
        let names = Vec::from_iter(levels.iter().map(|level| level.source.name()));
        let places =
            HashMap::<_, _>::from_iter(names.iter().enumerate().map(|(place, name)| (names::key(name), place)));
        let find = |typed: &String| {
            let by_rule = || names.iter().position(|own| crate::data::adventure::is_same_map(typed, own));
            places.get(&names::key(typed)).copied().or_else(by_rule)
        };
        let exits = |(from, level): (usize, &Level)| {
            Vec::from_iter(level.map.portals.iter().filter_map(|it| Some((from, find(it.to_map.as_ref()?)?))))
        };
        let links = BTreeSet::from_iter(levels.iter().enumerate().flat_map(exits).filter(|(from, to)| from != to));
        self.depths = vec![None; levels.len()];
        let mut frontier = VecDeque::from_iter(first.map(|first| (first, 0)));
        while let Some((map, depth)) = frontier.pop_front() {
            if self.depths[map].is_none() {
                self.depths[map] = Some(depth);
                frontier.extend(links.range((map, 0)..(map + 1, 0)).map(|&(_, to)| (to, depth + 1)));
            }
        }
        let depths = Vec::from_iter(self.depths.iter().map(|depth| depth.unwrap_or(usize::MAX)));
        let wires = links.iter().map(|&(from, to)| Wire { from, to, is_both_ways: links.contains(&(to, from)) });
        let wires =
            wires.filter(|it| !it.is_both_ways || (depths[it.from], it.from) < (depths[it.to], it.to)).collect();
        self.graph = Graph::new(names, wires, &depths, CARD);
    }

    fn new_map_bar(&mut self, ui: &mut Ui, bench: &mut Bench) {
        if !bench.view.is_adding_map {
            bench.view.is_adding_map = ui.button("New map").clicked();
            ui.weak(HELP);
            return;
        }
        let field = ui.add(
            TextEdit::singleline(&mut self.new_name)
                .hint_text("The new map's name")
                .char_limit(60)
                .desired_width(180.0),
        );
        if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() && !egui::Popup::is_any_open(ui.ctx())
        {
            field.request_focus();
        }
        let theme = self.new_theme.get_or_insert_with(|| bench.documents.level.map.theme.clone());
        theme_list(ui, theme, bench);
        if ui.button("Add").clicked() || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
            let added = bench.add_map(&self.new_name, &Map::new_text(&title_of(self.new_name.trim(), ""), theme));
            bench.view.is_adding_map = added.is_err();
            bench.tell(added.map(|()| self.new_name.clear()));
        } else if ui.button("Cancel").clicked() {
            bench.view.is_adding_map = false;
        }
    }
}

fn theme_list(ui: &mut Ui, theme: &mut ArtName, bench: &Bench) {
    ComboBox::from_id_salt("theme").selected_text(&**theme).show_ui(ui, |ui| {
        bench.art.folder().themes().into_iter().for_each(|it| _ = ui.selectable_value(theme, it.clone(), &*it));
    });
}

pub(super) fn show(
    (mut main, mut side, mut dialogs): (ResMut<MainArea>, ResMut<TabArea>, ResMut<Dialogs>),
    (mut bench, problems): (Bench, Res<Problems>),
    mut page: Local<WorldPage>,
) {
    if bench.project.current.is_none() {
        under_bar(&mut main, |ui| {
            ui.label("A world is the maps of a project, and none is open.");
            ui.button("New game…").clicked().then(|| dialogs.new_game());
        });
        return;
    }
    let (levels, first, tuning) = (bench.maps.levels.clone(), bench.maps.first, bench.tuning().clone());
    if std::mem::replace(&mut page.revision, bench.maps.revision) != page.revision {
        page.lay_out(&levels, first);
    }
    let here = bench.documents.level.source.name();
    let place_of = |name: &String| page.graph.names.iter().position(|own| own == name);
    let chosen = bench.view.chosen.get(&Names::Map).and_then(place_of).or_else(|| place_of(&here));
    let should_reveal = std::mem::take(&mut bench.view.should_reveal);
    let Some(mut ui) = under_bar(&mut main, |ui| page.new_map_bar(ui, &mut bench)) else { return };
    let mut counts = HashMap::<_, usize>::new();
    for problem in problems.found.iter() {
        if let Place::Map(source, _) = &problem.place {
            *counts.entry(source.path()).or_default() += 1;
        }
    }
    let WorldPage { graph, depths, board, rates, .. } = &mut *page;
    rates.follow(&tuning);
    let game = bench.documents.game.game.clone();
    let act = board.show(&mut ui, graph, (chosen, should_reveal), |painter, rect, place, zoom| {
        let (level, picture) = (&levels[place], Rect::from_min_size(rect.min, rect.size() - vec2(0.0, 38.0 * zoom)));
        painter.rect_filled(rect, 3.0, Color32::from_rgb(52, 46, 56));
        paint_map(painter, picture, level, &mut bench.art);
        let count = counts.get(&level.source.path());
        let tag = match count {
            _ if depths[place].is_none() => Some(("no way here".to_owned(), CUT_OFF)),
            Some(count) => Some((format!("{count} to mend"), RED)),
            None => (first == Some(place)).then(|| ("first map".to_owned(), GREEN)),
        };
        if let Some((text, color)) = tag {
            painter.rect_filled(Rect::from_min_size(rect.min, vec2(76.0, 17.0) * zoom), 0.0, color);
            write(painter, rect.min + vec2(5.0, 1.0) * zoom, text, 12.0 * zoom, Color32::BLACK);
        }
        if zoom < 0.4 {
            return;
        }
        let corner = picture.left_bottom() + vec2(6.0, 3.0) * zoom;
        write(painter, corner, printable(level.name()), 14.0 * zoom, CREAM);
        let figures = level_of(&level.map, &tuning).map_or("no mobs".to_owned(), |own| {
            let rate = rates
                .of(level, own, game.as_ref())
                .map(|it| format!(", {:.0} EXP an hour", (it.mean / 10.0).round() * 10.0));
            format!("Level {own}{}", rate.unwrap_or_default())
        });
        write(painter, corner + vec2(0.0, 18.0 * zoom), figures, 11.0 * zoom, GOLD);
    });
    match act {
        Some(Act::Choose(place)) => _ = bench.view.chosen.insert(Names::Map, graph.names[place].clone()),
        Some(Act::Open(place)) => bench.visit(&levels[place].source, None),
        Some(Act::Join(from, to)) => bench.link(&levels[from], &levels[to], None),
        Some(Act::Move(wire, to)) => bench.move_link(&levels[wire.from], &levels[wire.to], to.map(|to| &levels[to])),
        None => {}
    }
    if let Some(place) = chosen {
        let rate = level_of(&levels[place].map, &tuning)
            .and_then(|own| Some((own, rates.of(&levels[place], own, game.as_ref())?.range?)));
        side.show_scrolled("map", |ui| inspect(ui, &levels[place], first == Some(place), rate, &mut bench));
    }
}

fn inspect(ui: &mut Ui, level: &Level, is_first: bool, rate: Option<(u32, (f64, f64))>, bench: &mut Bench) {
    let (name, mut title, mut theme) = (level.source.name(), level.map.name.clone(), level.map.theme.clone());
    let mut typed = None;
    row(ui, "Name", "That of its file, which portals, people and quests call it by.", |ui| {
        typed = bench.name_field(ui, &name)
    });
    row(ui, "Title", "What the player sees.", |ui| {
        _ = ui.add(TextEdit::singleline(&mut title).hint_text(&name).desired_width(200.0))
    });
    row(ui, "Theme", "", |ui| theme_list(ui, &mut theme, bench));
    if (&title, &theme) != (&level.map.name, &level.map.theme) {
        bench.documents.maps.of(level).edit(|map| (map.name, map.theme) = (title, theme));
    }
    ui.add_space(4.0);
    let mut done = typed.map_or(Ok(()), |typed| bench.rename_map(level, &typed, is_first));
    ui.horizontal(|ui| {
        ui.button("Edit it").clicked().then(|| bench.visit(&level.source, None));
        ui.button("Duplicate").clicked().then(|| done = bench.duplicate_map(level));
        ui.add_enabled(!is_first, Button::new("Start here")).clicked().then(|| done = bench.make_first(level));
        let delete = ui
            .add_enabled(!is_first, Button::new("Delete"))
            .on_disabled_hover_text("First let the game start in another map");
        delete.clicked().then(|| done = bench.delete_map(level));
    });
    bench.tell(done);
    if let Some((own, (low, high))) = rate {
        let (seeds, minutes) = (rates::SEEDS, rates::MINUTES);
        let rate = if high - low < 1.0 { format!("{low:.0}") } else { format!("{low:.0} to {high:.0}") };
        ui.weak(format!(
            "A level {own} hero gets {rate} EXP an hour here. The bot hunted {seeds} times, for {minutes} minutes."
        ));
    }
    let catalog = bench.tuning().rules.catalog.clone();
    let npcs =
        catalog.adventure.iter().flat_map(|it| &it.npcs).filter(|npc| npc.is_in(&name)).map(|npc| npc.name.clone());
    let mobs = level.map.mobs.iter().map(|mob| catalog.mob_name(&mob.kind));
    for (label, kind, names) in
        [("People", Names::Npc, BTreeSet::from_iter(npcs)), ("Mobs", Names::Mob, mobs.collect())]
    {
        let links = |ui: &mut Ui| {
            names.iter().take(20).filter(|name| ui.link(*name).clicked()).for_each(|name| bench.view.go_to(kind, name))
        };
        (!names.is_empty()).then(|| row(ui, label, "", |ui| _ = ui.horizontal_wrapped(links)));
    }
}
