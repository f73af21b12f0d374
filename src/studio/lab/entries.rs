//! Sliders for one kind of mob and one skill. They change the tuning's data, and Save puts that in its file.

use std::sync::Arc;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{ComboBox, Slider, SliderClamping, Ui};

use crate::damage::{GameData, MobKind, Skill};
use crate::error::Result;
use crate::sim::Tuning;

fn slider<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, [least, most]: [f64; 2]) {
    ui.spacing_mut().slider_width = 130.0;
    let slider = Slider::new(value, N::from_f64(least)..=N::from_f64(most)).logarithmic(most > 1000.0);
    ui.add(
        slider
            .smallest_positive(1.0)
            .max_decimals(0)
            .clamping(SliderClamping::Edits)
            .update_while_editing(false)
            .text(label),
    );
}

/// One path checks every edit, so the panel allows just what a file does.
fn put(tuning: &mut Tuning, change: impl FnOnce(&mut GameData)) -> Result<()> {
    let mut entries = GameData::default();
    change(&mut entries);
    tuning.add_entries(&entries)
}

/// A mob of the game's own gets an entry of its own once it is changed.
pub(super) fn mob(ui: &mut Ui, before: &MobKind, tuning: &mut Tuning) -> Result<()> {
    let (mut kind, mut exp) = (before.clone(), before.exp());
    slider(ui, "HP", &mut kind.hp, [1.0, 1e6]);
    slider(ui, "EXP", &mut exp, [0.0, 1e5]);
    slider(ui, "coins", &mut kind.coins, [0.0, 1e5]);
    slider(ui, "level", &mut kind.level, [1.0, 200.0]);
    slider(ui, "attack, of a touch", &mut kind.attack, [0.0, 800.0]);
    slider(ui, "defence", &mut kind.pdd, [0.0, 1000.0]);
    slider(ui, "magic defence", &mut kind.mdd, [0.0, 1000.0]);
    slider(ui, "avoid", &mut kind.avoid, [0.0, 100.0]);
    slider(ui, "damage to flinch", &mut kind.pushed, [0.0, 1e5]);
    slider(ui, "speed, px/s", &mut kind.speed, [0.0, 300.0]);
    slider(ui, "sight, px", &mut kind.sight, [0.0, 1000.0]);
    slider(ui, "respawn, ms", &mut kind.respawn_ms, [0.0, 6e5]);
    for attack in &mut kind.attacks {
        ui.weak(format!("{:?}", attack.kind));
        slider(ui, "damage", &mut attack.damage, [0.0, 1e4]);
        slider(ui, "wind-up, ms", &mut attack.windup_ms, [0.0, 1e4]);
        slider(ui, "rest, ms", &mut attack.rest_ms, [0.0, 6e4]);
    }
    kind.exp = if exp == before.exp() { before.exp } else { Some(exp) };
    if kind == *before { Ok(()) } else { put(tuning, |entries| entries.mobs.push(kind)) }
}

pub(super) fn skill(ui: &mut Ui, chosen: &mut Option<String>, tuning: &mut Tuning) -> Result<()> {
    let data = Arc::clone(&tuning.rules.book.data);
    let levelled = || data.skills.iter().filter(|skill| !skill.ids.is_empty());
    let Some(before) = levelled().find(|skill| Some(&skill.name) == chosen.as_ref()).or(levelled().next()) else {
        return Ok(());
    };
    ComboBox::from_id_salt("skill").selected_text(before.title()).show_ui(ui, |ui| {
        levelled().for_each(|skill| _ = ui.selectable_value(chosen, Some(skill.name.clone()), skill.title()));
    });
    let mut skill = before.clone();
    let Skill { percent, mp, chance, seconds, arrows, mobs, role, .. } = &mut skill;
    for (name, curve, most) in
        [("percent", percent, 1000.0), ("MP", mp, 100.0), ("chance", chance, 100.0), ("seconds", seconds, 600.0)]
    {
        for (level, value) in curve.0.iter_mut().take(8) {
            slider(ui, &format!("{name} at level {level}"), value, [0.0, most]);
        }
    }
    if !role.is_buff() {
        slider(ui, "arrows", arrows, [1.0, 15.0]);
        slider(ui, "mobs", mobs, [1.0, 15.0]);
    }
    if skill == *before { Ok(()) } else { put(tuning, |entries| entries.skills.push(skill)) }
}
