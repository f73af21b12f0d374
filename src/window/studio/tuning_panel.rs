//! The Tune tab as a window of its own, for other games.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};

use super::constants::{ConstantFilter, TuningEditor};
use super::side_panel::PANEL_WIDTH;
use super::toolbar::preset_menu;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::PhysicsSchedule;
use crate::play::level::Player;
use crate::play::sim::retune::apply_tuning;
use crate::window::controls::InputFocus;

/// An egui window with a slider for every constant, and the outcomes that solve backward.
///
/// It edits the [`Tuning`] resource. Whenever that changes, from the window or from your code, it is handed
/// to each [`Player`], to the [`CombatConfig`](crate::combat::CombatConfig) and to the fixed timestep. Add it
/// after Bevy's `DefaultPlugins`, and after your own `EguiPlugin` if you have one.
pub struct TuningPanelPlugin {
    tuning: Tuning,
}

impl TuningPanelPlugin {
    /// Starts from `tuning`.
    pub fn new(tuning: &Tuning) -> Self {
        Self { tuning: tuning.clone() }
    }
}

impl Plugin for TuningPanelPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        add_window(app, &self.tuning);
    }
}

/// The part that needs no renderer.
pub(super) fn add_window(app: &mut App, tuning: &Tuning) {
    let is_due = resource_changed::<Tuning>.or_eager(any_match_filter::<Added<Player>>);
    app.insert_resource(tuning.clone())
        .register_type::<(Tuning, Player)>()
        .add_systems(PreUpdate, (apply_tuning, set_timestep).run_if(is_due))
        .add_systems(EguiPrimaryContextPass, show);
}

fn set_timestep(tuning: Res<Tuning>, schedule: Option<Res<PhysicsSchedule>>, mut time: ResMut<Time<Fixed>>) {
    if schedule.is_some_and(|schedule| !schedule.is_per_frame()) {
        // An inspector can put any number in a constant, and Bevy panics at a timestep of zero.
        let timestep = Duration::try_from_secs_f64(tuning.movement.dt()).ok().filter(|timestep| !timestep.is_zero());
        timestep.into_iter().for_each(|timestep| time.set_timestep(timestep));
    }
}

fn show(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut tuning: ResMut<Tuning>,
    focus: Option<ResMut<InputFocus>>,
    mut filter: Local<ConstantFilter>,
    mut last_remark: Local<Option<String>>,
) {
    let ctx = context.get_mut();
    let mut edited = tuning.clone();
    let window = egui::Window::new("Tuning").default_size([PANEL_WIDTH, 480.0]).pivot(egui::Align2::RIGHT_TOP);
    window.default_pos(ctx.content_rect().right_top() + egui::vec2(-8.0, 8.0)).show(ctx, |ui| {
        ui.horizontal(|ui| {
            preset_menu(ui, &mut edited);
            if ui.button("Copy").on_hover_text("Copy the tuning as RON, which Tuning::load reads").clicked() {
                ui.copy_text(edited.to_ron().unwrap_or_else(|error| error.to_string()));
            }
        });
        if let Some(remark) = &*last_remark {
            ui.colored_label(ui.visuals().warn_fg_color, remark);
        }
        let mut editor = TuningEditor::new(&mut edited);
        // Its own id keeps a drag alive when a remark appears above it.
        ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new("tuning editor")), |ui| editor.show(ui, &mut filter));
        let remark = editor.remark;
        if remark.is_some() || edited != *tuning {
            *last_remark = remark;
        }
    });
    tuning.set_if_neq(edited);
    // A digit that is typed into a field is no skill key.
    if let Some(mut focus) = focus {
        focus.typing = ctx.text_edit_focused();
    }
}
