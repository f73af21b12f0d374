//! What the tuning does, as numbers that can be edited backward into constants.

use bevy::prelude::World;
use bevy_egui::egui::{self, DragValue, Ui};

use crate::analysis::Measure;
use crate::game::{Desk, Notices};
use crate::physics::MovementTuning;

/// The outcomes of a tuning, measured again only when it changes.
pub(super) fn measured(ui: &Ui, slot: &str, tuning: &MovementTuning) -> [Option<f64>; 6] {
    let id = egui::Id::new(("outcomes", slot));
    let known =
        ui.data(|data| data.get_temp::<(MovementTuning, [Option<f64>; 6])>(id)).filter(|(old, _)| old == tuning);
    known.map(|(_, values)| values).unwrap_or_else(|| {
        let values = Measure::ALL.map(|measure| measure.of(tuning));
        ui.data_mut(|data| data.insert_temp(id, (tuning.clone(), values)));
        values
    })
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let values = measured(ui, "current", &world.resource::<Desk>().tuning.movement);
    egui::Grid::new("outcomes").spacing([6.0, 3.0]).show(ui, |ui| {
        for (index, (measure, value)) in Measure::ALL.into_iter().zip(values).enumerate() {
            let (_, name, unit) = measure.names();
            let label = ui.label(name).on_hover_text(format!(
                "Measured by playing it. Drag or type a value, and {} to give it.",
                solved_for(measure)
            ));
            let mut wanted = value.unwrap_or_default();
            let shown = move |number: f64, _| {
                if value.is_some() { format!("{}", (number * 10.0).round() / 10.0) } else { "over a minute".to_owned() }
            };
            let field = DragValue::new(&mut wanted)
                .speed(if unit == "ms" { 3.0 } else { 0.5 })
                .suffix(format!(" {unit}"))
                .custom_formatter(shown)
                .update_while_editing(false);
            // The field shows tenths, so a smaller change is only its own rounding.
            if ui.add(field).labelled_by(label.id).changed()
                && wanted.is_finite()
                && (wanted - value.unwrap_or_default()).abs() > 0.051
            {
                solve(measure, wanted.max(0.0), world);
            }
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

fn solved_for(measure: Measure) -> &'static str {
    match measure {
        Measure::JumpHeight | Measure::AirTime => "jump_speed and gravity are solved",
        Measure::JumpDistance => "jump_speed_x (or walk_speed, with a Boost take-off) is solved",
        Measure::TimeToFullSpeed => "walk_accel is solved",
        Measure::StopDistance => "walk_brake is solved",
        Measure::LadderJumpDistance => "ladder_jump_factor is solved",
    }
}

fn solve(measure: Measure, wanted: f64, world: &mut World) {
    let (mut desk, (_, name, unit)) = (world.resource_mut::<Desk>(), measure.names());
    measure.solve(wanted, &mut desk.tuning.movement);
    let slack = if unit == "ms" { desk.tuning.movement.tick_ms } else { 0.5 };
    if let Some(nearest) = measure.of(&desk.tuning.movement).filter(|got| (got - wanted).abs() > slack) {
        world
            .resource_mut::<Notices>()
            .say(format!("{name}: the nearest that the constants allow is {nearest:.1} {unit}"));
    }
}
