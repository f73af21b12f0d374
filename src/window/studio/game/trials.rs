//! Buttons that leave the Game tab to play from somewhere, with a hero who fits.

use bevy::math::DVec2;
use bevy_egui::egui::{Button, Ui};

use super::Bench;
use crate::data::adventure::Npc;
use crate::data::catalog::MobKind;
use crate::play::level::Level;
use crate::play::progression::Hero;
use crate::play::sim::Edit;
use crate::play::sim::start::map_edit;
use crate::plumbing::fields::Names;
use crate::window::session::Request;
use crate::window::studio::Tab;

/// How far from a mob a fight starts.
const STANDOFF: f64 = 260.0;

fn home_of<'a>(npc: &Npc, bench: &'a Bench) -> Option<&'a Level> {
    bench.maps.levels.iter().find(|level| npc.is_in(&level.source.name()))
}

fn play(level: &Level, hero: Option<Hero>, more: impl IntoIterator<Item = Edit>, bench: &mut Bench) {
    let first = hero.map(|hero| Edit::Progress(Some(hero.into()))).into_iter().chain(map_edit(&level.source));
    let edits = Vec::from_iter(first.chain([Edit::Mobs(true)]).chain(more));
    bench.commands.queue(Request::Trial(edits));
    bench.map_view.follow_player();
    *bench.tab = Tab::Combat;
}

pub(super) fn visit_button(ui: &mut Ui, kind: Names, name: &str, bench: &mut Bench) {
    let npc =
        bench.tuning().rules.catalog.adventure.as_ref().and_then(|it| it.npc(name)).filter(|_| kind == Names::Npc);
    if let Some((source, at)) = npc.and_then(|npc| Some((home_of(npc, bench)?.source.clone(), npc.at.vector())))
        && ui.button(format!("Show in {}", source.name())).on_hover_text("There you can drag the NPC").clicked()
    {
        bench.visit(&source, Some(at));
    }
}

pub(super) fn quest_button(ui: &mut Ui, name: &str, bench: &mut Bench) {
    let rules = bench.tuning().rules.clone();
    let giver = rules.adventure().and_then(|it| it.npc(&it.quest(name)?.from));
    let place = giver.and_then(|npc| Some((home_of(npc, bench)?.clone(), npc.at.vector())));
    let button = ui.add_enabled(place.is_some(), Button::new("Play from here"));
    let button = button.on_hover_text("With all that comes before it done, and a hero of its level");
    if let Some((level, at)) =
        place.filter(|_| button.on_disabled_hover_text("It needs an NPC who stands in a map").clicked())
    {
        let hero = Hero::ready_for(name, &rules).map(|mut hero| {
            hero.progress.followed = Some(name.to_owned());
            hero
        });
        let beside = level.geometry.at_rest().floor_near(at - DVec2::X * 50.0, 1.0, 1.0).map(|_| at - DVec2::X * 50.0);
        play(&level, hero, [Edit::At(beside.unwrap_or(at))], bench);
    }
}

pub(super) fn fight_buttons(ui: &mut Ui, kind: &MobKind, bench: &mut Bench) {
    let (rules, levels) = (bench.tuning().rules.clone(), bench.maps.levels.clone());
    let spawn_in =
        |level: &Level| level.map.mobs.iter().find(|mob| rules.catalog.mob_name(&mob.kind) == kind.name).cloned();
    let Some((level, spawn)) = levels.iter().find_map(|level| Some((level, spawn_in(level)?))) else {
        ui.weak("It is in no map yet. The Edit tab's Mob tool places it.");
        return;
    };
    let phases = (2..).zip(&kind.phases).map(|(number, phase)| (format!("from phase {number}"), phase.below * 0.999));
    ui.horizontal_wrapped(|ui| {
        for (_, percent) in
            [("Fight it".to_owned(), 100.0)].into_iter().chain(phases).filter(|(text, _)| ui.button(text).clicked())
        {
            let (at, floors) = (spawn.at.vector(), level.geometry.at_rest());
            let floor = floors.floor_below(at - DVec2::Y * 20.0);
            let beside = |gap: f64| Some(floors.foothold(floors.floor_along(floor?, at.x + gap)?).point_at(at.x + gap));
            let place = [-1.0, 1.0, -0.5, 0.5].into_iter().find_map(|side| beside(side * STANDOFF)).unwrap_or(at);
            let flags = spawn.when.iter().map(|flag| Edit::Flag(flag.clone(), true));
            let top = rules.adventure().map_or(kind.level, |adventure| adventure.growth.max_level);
            let more = flags.chain([Edit::At(place), Edit::Hp(kind.name.clone(), percent)]);
            play(level, Hero::of_level(kind.level.clamp(1, top.max(1)), &rules), more, bench);
        }
    });
}
