//! Plots of the player's position and velocity, one point a tick, tied to the timeline.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{AxisHints, Corner, GridInput, GridMark, Legend, Line, Plot, Points, VLine};

use super::prediction::Prediction;
use crate::mechanics::physics::Body;
use crate::play::sim::timeline::Timeline;
use crate::window::view::hud::style::{BLUE, GOLD, GREEN};

const HEIGHT: f32 = 112.0;
/// egui fades labels that are closer than this, in points. `round_marks` keeps them apart already.
pub(super) const UNFADED: RangeInclusive<f32> = 0.0..=1.0;
const TICK_LABEL_WIDTH: f32 = 56.0;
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
            let tick_marks = f64::from(ui.available_width() / TICK_LABEL_WIDTH).max(1.0);
            let plot = Plot::new(series[0].0)
                .height(HEIGHT)
                .legend(Legend::default().position(Corner::LeftTop).background_alpha(0.9))
                .link_cursor("ticks", [true, false]);
            let plot = plot
                .allow_drag(false)
                .allow_zoom(false)
                .allow_scroll(false)
                .allow_boxed_zoom(false)
                .allow_axis_zoom_drag(false)
                .x_grid_spacer(round_marks(tick_marks))
                .custom_x_axes(vec![AxisHints::new_x().label_spacing(UNFADED)])
                .y_grid_spacer(round_marks(5.0))
                .custom_y_axes(vec![AxisHints::new_y().label_spacing(UNFADED).min_thickness(30.0)]);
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

#[cfg(test)]
pub(super) mod tests {
    use bevy_egui::egui::epaint::TextShape;
    use bevy_egui::egui::{Shape, vec2};

    use crate::play::sim::{Level, Start};
    use crate::window::session::tests::{launch, run_to};
    use crate::window::studio::{StudioPlugin, Tab};
    use crate::window::view::tests::{Panel, click, open_with, texts};

    pub fn village(tab: Tab) -> Panel {
        let start = Start::new(Level::open("village").unwrap());
        open_with(launch(start, "40 R; 1 J; 9999"), |app| _ = app.add_plugins(StudioPlugin { open_at: Some(tab) }))
    }

    pub fn text_shapes(panel: &Panel) -> impl Iterator<Item = &TextShape> {
        panel.output().shapes.iter().filter_map(|it| if let Shape::Text(text) = &it.shape { Some(text) } else { None })
    }

    #[test]
    fn the_plots_have_unfaded_labels_of_time_at_any_width() {
        let mut panel = village(Tab::Compare);
        run_to(panel.state_mut(), 290);
        click(&mut panel, "Plots");
        for width in [995.0, 1100.0, 1280.0, 1600.0] {
            panel.set_size(vec2(width, 720.0)).run_steps(3);
            let is_label = |text: &&TextShape| text.pos.x < width - 372.0 && text.pos.y > 690.0;
            let labels =
                Vec::from_iter(text_shapes(&panel).filter(is_label).filter(|text| text.galley.text() == "200"));
            assert_eq!(labels.len(), 3, "at {width}");
            assert!(labels.iter().all(|text| text.fallback_color.is_opaque()), "at {width}");
        }
    }

    #[test]
    fn every_tab_outlives_a_window_that_is_narrower_than_the_panel() {
        let mut panel = village(Tab::Tune);
        click(&mut panel, "Plots");
        for tab in [Tab::Tune, Tab::Compare, Tab::Level, Tab::Edit, Tab::Combat] {
            panel.state_mut().insert_resource(tab);
            for (width, height) in
                [(400.0, 225.0), (249.0, 140.0), (1.0, 1.0), (40.0, 900.0), (900.0, 20.0), (1280.0, 720.0)]
            {
                panel.set_size(vec2(width, height)).run_steps(2);
            }
            assert!(texts(&panel).contains(&"Plots".to_owned()), "{tab:?}");
        }
    }
}
