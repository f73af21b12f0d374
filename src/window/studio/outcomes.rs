//! What the tuning does, as numbers that can be edited backward into constants.

use bevy_egui::egui::{self, DragValue, Ui};

use crate::analysis::{Measure, MeasureNames};
use crate::mechanics::physics::MovementTuning;

type Outcomes = [Option<f64>; Measure::ALL.len()];

/// The outcomes of a tuning, measured again only when it changes.
pub(super) fn measured(ui: &Ui, slot: &str, tuning: &MovementTuning) -> Outcomes {
    let id = egui::Id::new(("outcomes", slot));
    let known = ui.data(|data| data.get_temp::<(MovementTuning, Outcomes)>(id)).filter(|(old, _)| old == tuning);
    known.map(|(_, values)| values).unwrap_or_else(|| {
        let values = Measure::ALL.map(|measure| measure.of(tuning));
        ui.data_mut(|data| data.insert_temp(id, (tuning.clone(), values)));
        values
    })
}

/// Gives a remark if an edit could not be made as asked.
pub(super) fn show(ui: &mut Ui, tuning: &mut MovementTuning) -> Option<String> {
    let values = measured(ui, "current", tuning);
    let mut remark = None;
    egui::Grid::new("outcomes").spacing([6.0, 3.0]).show(ui, |ui| {
        for (index, (measure, value)) in Measure::ALL.into_iter().zip(values).enumerate() {
            let MeasureNames { label: name, unit, .. } = measure.names();
            let label = ui.label(name).on_hover_text(format!(
                "Measured by playing it. Drag or type a value, and {} to give it.",
                solved_for(measure)
            ));
            let mut wanted = value.unwrap_or_default();
            let before = rounded(wanted);
            let is_off = measure.is_off(tuning);
            let shown = move |number: f64, _| match value {
                _ if is_off => "off".to_owned(),
                Some(_) => rounded(number).to_string(),
                None => "endless".to_owned(),
            };
            let field = DragValue::new(&mut wanted)
                .speed(if unit == "ms" { 3.0 } else { 0.5 })
                .suffix(value.filter(|_| !is_off).map(|_| format!(" {unit}")).unwrap_or_default())
                .custom_formatter(shown)
                .update_while_editing(false);
            // Clicking in and out of the field gives back what it shows, which is no edit.
            if ui.add(field).labelled_by(label.id).changed() && wanted.is_finite() && rounded(wanted) != before {
                remark = solve(measure, wanted.max(0.0), tuning);
            }
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    remark
}

/// To tenths, where there is room for them.
fn rounded(number: f64) -> f64 {
    if number < 1000.0 { (number * 10.0).round() / 10.0 } else { number.round() }
}

fn solved_for(measure: Measure) -> &'static str {
    match measure {
        Measure::JumpHeight | Measure::AirTime => "jump_speed and gravity are solved",
        Measure::JumpDistance => "jump_speed_x (or walk_speed, with a Boost take-off) is solved",
        Measure::TimeToFullSpeed => "walk_accel is solved",
        Measure::StopDistance => "walk_brake is solved",
        Measure::LadderJumpDistance => "ladder_jump_factor is solved",
        Measure::ShortHopHeight => "jump_cut is solved",
        Measure::DoubleJumpHeight => "air jumps are turned on and air_jump_speed is solved",
        Measure::FlashJumpDistance => "air jumps are turned on and air_jump_speed_x is solved",
    }
}

fn solve(measure: Measure, wanted: f64, tuning: &mut MovementTuning) -> Option<String> {
    let MeasureNames { label: name, unit, .. } = measure.names();
    let air_time = Measure::AirTime.of(tuning);
    measure.solve(wanted, tuning);
    let slack = if unit == "ms" { tuning.tick_ms } else { 0.5 };
    if let Some(got) = measure.of(tuning).filter(|got| (got - wanted).abs() > slack) {
        Some(format!("{name}: {got:.1} {unit} is as near as it gets with the rest held"))
    } else if measure == Measure::JumpHeight && Measure::AirTime.of(tuning) != air_time {
        Some("No gravity gives that height in the same air time, so only jump_speed changed".to_owned())
    } else {
        None
    }
}
