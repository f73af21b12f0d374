//! Random edits, made with the forms' own widgets.

use std::collections::HashSet;

use bevy_egui::egui::accesskit::Role;
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};

use super::tests::Studio;
use crate::testing::assert_has;

const PAGES: [&str; 7] = ["Quests", "People", "Mobs", "Items", "Skills", "Classes", "Hero and story"];
const TEXTS: [&str; 5] = ["Old Pincer", "a \"b\" \\ // c", "/* 한글 é", "(1, [2]),", "x"];
const NUMBERS: [&str; 6] = ["0", "1", "7", "2.5", "-3", "99999"];
/// These lead away from the form.
const NOT_EDITS: [&str; 5] = ["Play from here", "Fight it", "from phase", "Show in", "Delete"];
const ROLES: [Role; 6] =
    [Role::Button, Role::CheckBox, Role::ComboBox, Role::SpinButton, Role::TextInput, Role::MultilineTextInput];
const SEEDS: u64 = 7;
const STEPS: usize = 40;

fn widgets(studio: &Studio) -> Vec<Node<'_>> {
    studio.panel.query_all_by(|node| ROLES.contains(&node.role()) && !node.is_disabled()).collect()
}

/// Uses one widget of the page. If that opens a list, it picks from the list.
fn use_a_widget(studio: &mut Studio, page: &str, random: &mut fastrand::Rng) {
    let (all, tab) = (widgets(studio), studio.panel.get_by_label("Game").rect());
    let side = studio.panel.get_by_label("File").rect().left();
    let is_of_form = |node: &&Node| {
        let (label, rect) = (node.accesskit_node().label().unwrap_or_default(), node.rect());
        let is_beside = page == "Quests" && rect.left() >= side && rect.top() > tab.bottom();
        let is_under = page != "Quests" && rect.left() < side - 20.0 && rect.top() > 40.0;
        let is_listed = page != "Hero and story" && rect.right() < 205.0 && label != "New";
        (is_beside || (is_under && !is_listed)) && !NOT_EDITS.iter().any(|it| label.starts_with(it))
    };
    let widget = random.choice(Vec::from_iter(all.iter().filter(is_of_form))).unwrap();
    let (role, known) =
        (widget.accesskit_node().role(), HashSet::<_>::from_iter(all.iter().map(|it| it.accesskit_node().id())));
    if matches!(role, Role::Button | Role::CheckBox | Role::ComboBox) {
        widget.click_accesskit();
    } else {
        widget.focus();
        studio.enter(random.choice(if role == Role::SpinButton { &NUMBERS[..] } else { &TEXTS }).unwrap());
    }
    studio.panel.run_steps(3);
    if role == Role::ComboBox {
        let is_new =
            |it: &Node| it.accesskit_node().role() == Role::Button && !known.contains(&it.accesskit_node().id());
        random.choice(Vec::from_iter(widgets(studio).into_iter().filter(is_new))).inspect(|it| it.click_accesskit());
        studio.panel.run_steps(2);
    }
    bevy_egui::egui::Popup::close_all(&studio.panel.ctx);
    studio.panel.ctx.memory_mut(|memory| memory.stop_text_input());
    studio.panel.run_steps(2);
    if studio.panel.query_by_label("Take it back").is_some() && random.bool() {
        studio.click(&["Take it back"]);
    }
}

#[test]
fn each_edit_saves_loads_equal_keeps_the_comments_and_undoes_to_the_same_bytes() {
    let mut edits = 0;
    for seed in 0..SEEDS {
        let mut comments = Vec::new();
        let mut studio = Studio::new(|text| {
            let lines = text.lines().enumerate().map(|(place, line)| {
                comments.push(format!("// Line {place}."));
                format!("{line} {}\n", comments[place])
            });
            lines.collect()
        });
        let (original, mut random) = (studio.text("data.ron"), fastrand::Rng::with_seed(seed));
        // A comment goes with the part that it is in, and an edit may remove any part but these.
        let lasting = ["name: ", "mobs: [", "npcs: [", "adventure: (", "version: "];
        let kept = original.lines().zip(&comments).filter(|(line, _)| lasting.iter().any(|it| line.contains(it)));
        let kept = Vec::from_iter(kept.map(|(_, comment)| &**comment));
        for step in 0..STEPS {
            let (page, before) = (PAGES[(seed as usize + step / 20) % PAGES.len()], studio.data());
            studio.page(page);
            use_a_widget(&mut studio, page, &mut random);
            if studio.data() != before {
                edits += 1;
                studio.save();
                assert!(studio.saved_data() == studio.data(), "seed {seed}, step {step}: {}", studio.text("data.ron"));
                assert_has(studio.text("data.ron"), &kept);
            }
        }
        while !studio.panel.get_by_label("Undo").accesskit_node().is_disabled() {
            studio.click(&["Undo"]);
        }
        studio.save();
        assert_eq!(studio.text("data.ron"), original, "seed {seed}");
    }
    assert!(edits > SEEDS as usize * STEPS / 3, "only {edits} edits were made");
}
