//! Plots of the player's position and velocity, one point a tick, tied to the timeline.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{Corner, GridInput, GridMark, Legend, Line, Plot, Points, VLine};

use super::prediction::Prediction;
use crate::physics::Body;

use crate::sim::timeline::Timeline;
use crate::view::hud::style::{BLUE, GOLD, GREEN};

const HEIGHT: f32 = 112.0;
/// Dots are only told apart up to this many ticks.
const MAX_DOTS: usize = 320;

type Series = (&'static str, Color32, fn(&Body) -> f64);

/// Up is drawn upward, so y is negated.
const PLOTS: [&[Series]; 3] = [
    &[("x", BLUE, |body| body.position().x)],
    &[("height (-y)", GREEN, |body| -body.position().y)],
    &[("vx", BLUE, |body| body.velocity().x), ("-vy", GREEN, |body| -body.velocity().y)],
];

/// Gives the tick that was clicked or dragged to.
pub(super) fn show(
    ui: &mut Ui,
    ticks: RangeInclusive<u64>,
    now: u64,
    timeline: &Timeline,
    prediction: &Prediction,
) -> Option<u64> {
    let frames: Vec<_> = timeline.frames(*ticks.start(), *ticks.end()).collect();
    let mut sought = None;
    ui.columns(PLOTS.len(), |columns| {
        for (ui, series) in columns.iter_mut().zip(PLOTS) {
            let plot = Plot::new(series[0].0)
                .height(HEIGHT)
                .legend(Legend::default().position(Corner::LeftTop).background_alpha(0.5))
                .link_cursor("ticks", [true, false]);
            let plot = plot
                .allow_drag(false)
                .allow_zoom(false)
                .allow_scroll(false)
                .allow_boxed_zoom(false)
                .allow_axis_zoom_drag(false)
                .y_grid_spacer(round_marks(5.0))
                .custom_y_axes(vec![egui_plot::AxisHints::new_y().label_spacing(9.0..=14.0).min_thickness(30.0)]);
            plot.show(ui, |plot| {
                for &(name, color, value) in series {
                    let mut points: Vec<[f64; 2]> =
                        frames.iter().map(|(tick, frame)| [*tick as f64, value(&frame.body)]).collect();
                    if !prediction.bodies.is_empty() {
                        plot.line(Line::new("", points.clone()).color(color.gamma_multiply(0.35)));
                        // After a rewind, what the keys would now do replaces what they did.
                        points.retain(|&[tick, _]| tick <= prediction.tick as f64);
                        let ahead = (prediction.tick + 1..=*ticks.end()).zip(&prediction.bodies);
                        points.extend(ahead.map(|(tick, body)| [tick as f64, value(body)]));
                    }
                    if points.len() <= MAX_DOTS {
                        plot.points(Points::new(name, points.clone()).color(color).radius(1.2));
                    }
                    plot.line(Line::new(name, points).color(color));
                }
                plot.vline(VLine::new("", now as f64).color(GOLD));
                if plot.response().is_pointer_button_down_on() {
                    sought = plot.pointer_coordinate().map(|point| point.x.round().max(0.0) as u64);
                }
            });
        }
    });
    sought
}

/// Up to `most` marks on an axis, 1, 2, 5, 10, 20 and so on apart.
pub(super) fn round_marks(most: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    egui_plot::uniform_grid_spacer(move |input| {
        let least = ((input.bounds.1 - input.bounds.0) / most).max(1.0);
        let power = 10_f64.powf(least.log10().floor());
        [power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0); 3]
    })
}
