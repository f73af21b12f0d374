//! Sliders for one kind of mob and one skill. They change the tuning's data, and Save puts that in its file.

use std::sync::Arc;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Button, ComboBox, RichText, Slider, SliderClamping, Ui, WidgetInfo, WidgetType};

use crate::data::catalog::{Catalog, MobKind};
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::Class;
use crate::plumbing::constants::Curve;
use crate::plumbing::error::Result;
use crate::window::view::hud::style::GOLD;

/// A value that is not as it was saved is marked, and can be reset.
fn slider<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, saved: N, [least, most]: [f64; 2]) {
    let is_changed = *value != saved;
    ui.horizontal(|ui| {
        let reset = ui.add_visible(is_changed, Button::new("⟲").small());
        reset.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_changed, format!("Reset {label}")));
        if reset.on_hover_text(format!("Reset to {}, as it was saved", saved.to_f64())).clicked() {
            *value = saved;
        }
        ui.spacing_mut().slider_width = 130.0;
        let slider = Slider::new(value, N::from_f64(least)..=N::from_f64(most)).logarithmic(most > 1000.0);
        let text = if is_changed { RichText::new(label).color(GOLD) } else { RichText::new(label) };
        let slider = slider.smallest_positive(1.0).max_decimals(0).clamping(SliderClamping::Edits);
        ui.add(slider.update_while_editing(false).text(text));
    });
}

/// One path checks every edit, so the panel allows just what a file does.
fn put(tuning: &mut Tuning, change: impl FnOnce(&mut Catalog)) -> Result<()> {
    let mut entries = Catalog::default();
    change(&mut entries);
    tuning.add_entries(&entries)
}

/// `saved` is the same kind under `saved_rules`. A mob of the game's own has an entry for as long as it is changed.
pub(super) fn mob(
    ui: &mut Ui,
    before: &MobKind,
    saved: &MobKind,
    saved_rules: &Rules,
    tuning: &mut Tuning,
) -> Result<()> {
    let (mut kind, mut exp) = (before.clone(), before.exp());
    slider(ui, "HP", &mut kind.hp, saved.hp, [1.0, 1e6]);
    slider(ui, "EXP", &mut exp, saved.exp(), [0.0, 1e5]);
    slider(ui, "coins", &mut kind.coins, saved.coins, [0.0, 1e5]);
    slider(ui, "level", &mut kind.level, saved.level, [1.0, 200.0]);
    slider(ui, "attack, of a touch", &mut kind.attack, saved.attack, [0.0, 800.0]);
    slider(ui, "defence", &mut kind.pdd, saved.pdd, [0.0, 1000.0]);
    slider(ui, "magic defence", &mut kind.mdd, saved.mdd, [0.0, 1000.0]);
    slider(ui, "avoid", &mut kind.avoid, saved.avoid, [0.0, 100.0]);
    slider(ui, "damage to flinch", &mut kind.pushed, saved.pushed, [0.0, 1e5]);
    slider(ui, "speed, px/s", &mut kind.speed, saved.speed, [0.0, 300.0]);
    slider(ui, "sight, px", &mut kind.sight, saved.sight, [0.0, 1000.0]);
    slider(ui, "respawn, ms", &mut kind.respawn_ms, saved.respawn_ms, [0.0, 6e5]);
    for (place, attack) in kind.attacks.iter_mut().enumerate() {
        let saved = saved.attacks.get(place).unwrap_or(&before.attacks[place]);
        ui.weak(format!("{:?}", attack.kind));
        slider(ui, "damage", &mut attack.damage, saved.damage, [0.0, 1e4]);
        slider(ui, "wind-up, ms", &mut attack.windup_ms, saved.windup_ms, [0.0, 1e4]);
        slider(ui, "rest, ms", &mut attack.rest_ms, saved.rest_ms, [0.0, 6e4]);
    }
    if kind == *before && exp == before.exp() {
        return Ok(());
    }
    // With no `exp` of its own, a kind's would follow its HP. Each slider changes only what it names.
    kind.exp = saved.exp;
    if kind.exp() != exp {
        kind.exp = Some(exp);
    }
    if kind == *saved && saved_rules.catalog.listed_kind(&kind.name).is_none() {
        Arc::make_mut(&mut tuning.rules.catalog).mobs.retain(|listed| listed.name != kind.name);
        return Ok(());
    }
    put(tuning, |entries| entries.mobs.push(kind))
}

pub(super) fn skill(
    ui: &mut Ui,
    chosen: &mut Option<String>,
    class: &Class,
    saved: &Rules,
    tuning: &mut Tuning,
) -> Result<()> {
    let data = Arc::clone(&tuning.rules.catalog);
    let levelled = || data.levelled().filter(|skill| class.knows(skill));
    let Some(before) = levelled().find(|skill| Some(&skill.name) == chosen.as_ref()).or(levelled().next()) else {
        return Ok(());
    };
    ComboBox::from_id_salt("skill").selected_text(before.title()).show_ui(ui, |ui| {
        levelled().for_each(|skill| _ = ui.selectable_value(chosen, Some(skill.name.clone()), skill.title()));
    });
    let mut skill = before.clone();
    let mut saved = saved.catalog.skill(&skill.name).unwrap_or(before).clone();
    let (saved_hits, saved_targets, saved_curves) = (saved.hits_at_level(1), saved.targets, saved.curves_mut());
    for (name, curve) in skill.curves_mut() {
        let saved_points = saved_curves.iter().filter(|(own, _)| *own == name).flat_map(|(_, curve)| &curve.0);
        let most = if ["percent", "reach", "seconds", "critical damage"].contains(&name) { 1000.0 } else { 100.0 };
        for (level, value) in curve.0.iter_mut().take(8) {
            let saved = saved_points.clone().find(|(own, _)| own == level).map_or(*value, |(_, saved)| *saved);
            slider(
                ui,
                &format!("{name} at level {level}"),
                value,
                saved,
                [if saved < 0.0 { -most } else { 0.0 }, most],
            );
        }
    }
    if skill.deals_damage() {
        let mut hits = before.hits_at_level(1);
        if before.hits.0.len() == 1 {
            slider(ui, "hits", &mut hits, saved_hits, [1.0, 15.0]);
        }
        slider(ui, "targets", &mut skill.targets, saved_targets, [1.0, 15.0]);
        if hits != before.hits_at_level(1) {
            skill.hits = Curve::flat(hits.into());
            // A shot that costs an arrow for each hit goes on doing so.
            skill.cost.ammo = if before.cost.ammo == before.hits_at_level(1) { hits } else { before.cost.ammo };
        }
    }
    if skill == *before { Ok(()) } else { put(tuning, |entries| entries.skills.push(skill)) }
}
