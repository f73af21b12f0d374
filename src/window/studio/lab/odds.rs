//! What to expect of one attack against one target, beside what has been rolled so far.

use bevy_egui::egui::{self, Ui};
use egui_plot::{Bar, BarChart, Legend, Plot};

use super::Lab;
use super::target::{Mobs, PracticeTarget};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{AttackTotals, CRand32, DummyAttack, Seed, SentPacket, Skill};
use crate::window::studio::plots::round_marks;
use crate::window::view::hud::style::{BLUE, GOLD};

/// Rates from this many attacks are good to about one percentage point.
pub(super) const SAMPLES: usize = 4000;
const BINS: usize = 32;

#[derive(Default)]
pub(super) struct Odds {
    /// Without one, it follows the latest attack.
    pub attack: Option<String>,
    pub target: PracticeTarget,
    from_afar: bool,
    sample: Option<Rolls>,
}

/// Many rolls of one attack.
struct Rolls {
    /// The rules, the attack's name, and whether it is from afar.
    inputs: (Rules, String, bool),
    summary: Vec<(&'static str, String)>,
    /// What each arrow dealt to the first dummy.
    damages: Vec<u32>,
}

impl Odds {
    pub fn practice<'a>(&self, rules: &'a Rules, skill: &'a Skill) -> DummyAttack<'a> {
        rules.practice(skill, 1, if self.from_afar { rules.combat.arrow_range } else { 100.0 })
    }
}

fn sample(odds: &Odds, inputs: (Rules, String, bool)) -> Option<Rolls> {
    let (rules, attack, _) = &inputs;
    let practice = odds.practice(rules, rules.catalog.attack(attack).ok()?);
    // A stream of its own: looking at the odds must not move the game's.
    let mut rng = CRand32::new(Seed::default());
    let mut tally = AttackTotals::default();
    let mut damages = Vec::new();
    for _ in 0..SAMPLES {
        let packets: Vec<SentPacket> = practice.attack(&mut rng).collect();
        damages.extend(packets[0].outcome.hits().map(|hit| hit.damage));
        tally.add(packets);
    }
    let summary = tally.summary(&practice).into_iter().filter(|(label, _)| *label != "Rolled").collect();
    Some(Rolls { inputs, summary, damages })
}

pub(super) fn show(ui: &mut Ui, lab: &mut Lab, mobs: Mobs) {
    let attack = lab.attack(mobs.rules);
    let Lab { log, odds, .. } = lab;
    let (mut aimed, target) = (mobs.rules.clone(), odds.target.kind(mobs));
    target.iter().for_each(|kind| aimed.aim_at(kind));
    let rules = &aimed;
    let records = || log.iter().map(|logged| &logged.record);
    ui.horizontal(|ui| {
        egui::ComboBox::from_id_salt("attack").selected_text(&attack).show_ui(ui, |ui| {
            ui.selectable_value(&mut odds.attack, None, "the latest attack");
            for skill in rules.attacker().attacks() {
                ui.selectable_value(&mut odds.attack, Some(skill.name.clone()), &skill.name);
            }
        });
        ui.label("at");
        odds.target.show(ui, mobs);
        ui.selectable_value(&mut odds.from_afar, false, "near");
        ui.selectable_value(&mut odds.from_afar, true, "far");
    });
    target.iter().for_each(|kind| _ = ui.weak(rules.describe_target(kind)));
    if let Some((kind, id)) = target.as_ref().zip(odds.target.stood_in_for(mobs)) {
        ui.colored_label(GOLD, format!("These are the stats of {}, a stand-in for mob {id}", kind.title()));
    }
    let inputs = (rules.clone(), attack.clone(), odds.from_afar);
    if odds.sample.as_ref().is_none_or(|sample| sample.inputs != inputs) {
        odds.sample = sample(odds, inputs);
    }
    let Some(sample) = &odds.sample else { return };
    // Only rolls made under the same odds belong beside them.
    let formula = rules.catalog.attack(&attack).ok().map(|skill| rules.practice(skill, 1, 0.0).calculation());
    let rolled = records()
        .filter(|record| record.attack == attack)
        .filter_map(|record| record.outcome.mobs.first().map(|rolls| (record, rolls)));
    let alike = rolled.filter(|(record, rolls)| {
        Some(rolls.calculation) == formula
            || (rolls.calculation.target == rules.dummy.target() && record.rules() == *mobs.rules)
    });
    histogram(ui, &sample.damages, &alike.flat_map(|(_, rolls)| &rolls.hits).map(|hit| hit.damage).collect::<Vec<_>>());
    egui::Grid::new("odds").striped(true).min_row_height(14.0).min_col_width(150.0).show(ui, |ui| {
        for (label, value) in &sample.summary {
            ui.label(*label);
            ui.label(value);
            ui.end_row();
        }
    });
}

fn histogram(ui: &mut Ui, expected: &[u32], rolled: &[u32]) {
    let all = || expected.iter().chain(rolled).map(|&damage| f64::from(damage));
    let least = all().fold(f64::MAX, f64::min);
    let width = (all().fold(0.0, f64::max) + 1.0 - least) / BINS as f64;
    let bars = |damages: &[u32], thickness: f64| {
        let mut shares = [0.0; BINS];
        for &damage in damages {
            shares[((f64::from(damage) - least) / width) as usize] += 100.0 / damages.len() as f64;
        }
        (0..)
            .zip(shares)
            .map(|(bin, share)| Bar::new(least + (f64::from(bin) + 0.5) * width, share).width(width * thickness))
            .collect()
    };
    let plot = Plot::new("histogram")
        .height(80.0)
        .legend(Legend::default().background_alpha(0.5))
        .show_axes([true, false])
        .show_grid([true, false])
        .x_grid_spacer(round_marks(7.0))
        .custom_x_axes(vec![egui_plot::AxisHints::new_x().label_spacing(20.0..=30.0)]);
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).show(ui, |plot| {
        plot.bar_chart(BarChart::new("expected", bars(expected, 1.0)).color(BLUE));
        plot.bar_chart(BarChart::new(format!("{} rolled", rolled.len()), bars(rolled, 0.4)).color(GOLD));
    });
}
