//! The Quests page: each quest as a card, with a wire from each that it comes after.

use std::collections::HashMap;

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Color32, Rect, vec2};

use super::board::{Act, Board, Graph, Wire, write};
use super::pickers::paint_icon;
use super::problems::Problems;
use super::{Bench, MainArea, trials, under_bar};
use crate::analysis::Place;
use crate::data::adventure::Adventure;
use crate::plumbing::fields::Names;
use crate::window::studio::side_panel::TabArea;
use crate::window::view::hud::style::{CREAM, GOLD, RED};

const CARD: egui::Vec2 = vec2(168.0, 64.0);
const OF_STORY: Color32 = Color32::from_rgb(84, 62, 40);
const ASIDE: Color32 = Color32::from_rgb(40, 66, 72);
const HELP: &str = "Drag from a quest's + to one that comes after it.";

/// With whether some wait for each other, and so are never offered.
fn graph(adventure: &Adventure) -> (Graph, bool) {
    let places = HashMap::<_, _>::from_iter(adventure.quests.iter().enumerate().map(|(place, it)| (&it.name, place)));
    let (mut wires, mut next) = (Vec::new(), vec![Vec::new(); places.len()]);
    let mut waits = vec![0; places.len()];
    for (to, (_, before)) in adventure.quest_graph().enumerate() {
        for &from in before.iter().filter_map(|name| places.get(name)) {
            wires.push(Wire { from, to, is_both_ways: false });
            next[from].push(to);
            waits[to] += 1;
        }
    }
    let (mut depths, mut ready) = (vec![0; waits.len()], Vec::from_iter((0..waits.len()).filter(|&it| waits[it] == 0)));
    while let Some(from) = ready.pop() {
        for &to in &next[from] {
            (depths[to], waits[to]) = (depths[to].max(depths[from] + 1), waits[to] - 1);
            ready.extend((waits[to] == 0).then_some(to));
        }
    }
    let names = adventure.quests.iter().map(|quest| quest.name.clone()).collect();
    (Graph::new(names, wires, &depths, CARD), waits.iter().any(|count| *count > 0))
}

/// Takes away one wire and adds another, unless that would close a circle.
fn rewire(cut: Option<Wire>, joined: Option<(usize, usize)>, bench: &mut Bench) {
    let Some(old) = &bench.draft.catalog.adventure else { return };
    let (mut new, changes) = (
        old.clone(),
        cut.map(|it| (it.from, it.to, false)).into_iter().chain(joined.map(|(from, to)| (from, to, true))),
    );
    for (from, to, is_joined) in changes {
        let name = &old.quests[from].name;
        let others = new.quest_graph().nth(to).into_iter().flat_map(|(_, before)| before).filter(|it| *it != name);
        new.quests[to].after = Some(others.chain(is_joined.then_some(name)).cloned().collect());
    }
    if graph(&new).1 && !graph(old).1 {
        return bench.documents.notices.toast("Those quests would wait for each other");
    }
    bench.draft.catalog.adventure = Some(new);
    bench.keep();
}

pub(super) fn show(
    (mut main, mut side): (ResMut<MainArea>, ResMut<TabArea>),
    (mut bench, problems): (Bench, Res<Problems>),
    mut board: Local<Board>,
) {
    let bar = |ui: &mut egui::Ui| {
        let before = bench.chosen(Names::Quest);
        if ui.button("New quest").on_hover_text("It comes after the one that is chosen").clicked()
            && bench.add(Names::Quest, None).is_some()
        {
            let new = bench.draft.catalog.adventure.as_mut().and_then(|it| it.quests.last_mut());
            new.into_iter().for_each(|quest| quest.after = Some(before.iter().cloned().collect()));
            bench.keep();
        }
        ui.weak(HELP);
    };
    let Some(mut ui) = under_bar(&mut main, bar) else { return };
    let (chosen, should_reveal) = (bench.chosen(Names::Quest), std::mem::take(&mut bench.view.should_reveal));
    let Bench { draft, art, .. } = &mut bench;
    let Some((adventure, name)) = draft.catalog.adventure.as_ref().zip(chosen) else { return };
    let (graph, _) = graph(adventure);
    let act = board.show(
        &mut ui,
        &graph,
        (draft.catalog.place_of(Names::Quest, &name), should_reveal),
        |painter, rect, place, zoom| {
            let quest = &adventure.quests[place];
            painter.rect_filled(rect, 3.0, if quest.optional { ASIDE } else { OF_STORY });
            if problems
                .found
                .iter()
                .any(|it| matches!(&it.place, Place::Entry(Names::Quest, own) if *own == quest.name))
            {
                painter.rect_filled(rect.with_min_y(rect.bottom() - 4.0), 0.0, RED);
            }
            if zoom < 0.4 {
                return;
            }
            paint_icon(
                painter,
                Rect::from_min_size(rect.min + vec2(4.0, 10.0) * zoom, vec2(32.0, 44.0) * zoom),
                (Names::Npc, &quest.from),
                &draft.catalog,
                art,
            );
            let corner = rect.min + vec2(40.0, 6.0) * zoom;
            write(painter, corner, quest.title(), 14.0 * zoom, CREAM);
            let need = quest.needs.first().map_or("an errand".to_owned(), |need| need.to_string().replace('`', ""));
            write(
                painter,
                corner + vec2(0.0, 20.0 * zoom),
                need + if quest.needs.len() > 1 { ", …" } else { "" },
                11.0 * zoom,
                Color32::LIGHT_GRAY,
            );
            let tags = [
                (quest.optional, "side quest"),
                (quest.repeats, "repeats"),
                (quest.condition().names().next().is_some(), "flags"),
            ];
            let tags = Vec::from_iter(tags.into_iter().filter(|(is_so, _)| *is_so).map(|(_, tag)| tag));
            write(painter, corner + vec2(0.0, 36.0 * zoom), tags.join(", "), 11.0 * zoom, GOLD);
        },
    );
    match act {
        Some(Act::Choose(place) | Act::Open(place)) => {
            _ = bench.view.chosen.insert(Names::Quest, graph.names[place].clone())
        }
        Some(Act::Join(from, to)) => rewire(None, Some((from, to)), &mut bench),
        Some(Act::Move(wire, to)) => rewire(Some(wire), to.map(|to| (wire.from, to)), &mut bench),
        None => {}
    }
    side.show_scrolled("quest", |ui| {
        trials::quest_button(ui, &name, &mut bench);
        bench.entry(ui, Names::Quest, &name);
    });
}
