//! For the editor: the best jump onto the platform in hand, or why it is out of reach.

use bevy::math::DVec2;
use bevy::prelude::{Local, Res, Resource};
use bevy_egui::egui::Color32;

use super::Reachability;
use super::worker::CachedTask;
use crate::analysis::reach::Advice;
use crate::mechanics::physics::{Slot, SpatialIndex};
use crate::window::studio::overlay::MapPainter;
use crate::window::view::hud::style::{CREAM, GOLD, RED};

/// The ids of the floors of the platforms that the editor has selected and is pointing at.
#[derive(Resource, Default)]
pub(in crate::window::studio) struct AdviceWanted {
    pub selected: Vec<u32>,
    pub hovered: Vec<u32>,
}

/// By the search's number and the floor. It comes with the id of the platform's first floor.
#[derive(Default)]
pub(in crate::window::studio) struct LatestAdvice(CachedTask<(u64, Slot), (u32, Advice)>);

pub(in crate::window::studio) fn draw_advice(
    painter: MapPainter,
    (state, index, wanted): (Res<Reachability>, Res<SpatialIndex>, Res<AdviceWanted>),
    mut latest: Local<LatestAdvice>,
) {
    let Some(result) = state.latest(&index) else { return };
    let slots = |ids: &[u32]| -> Vec<Slot> {
        ids.iter()
            .flat_map(|&id| index.slots_with_id(id))
            .filter(|&slot| result.reach.geometry.foothold(slot).is_floor())
            .collect()
    };
    let hovered = Some(slots(&wanted.hovered))
        .filter(|slots| !slots.is_empty() && slots.iter().all(|&slot| result.reach.verdict(slot) == Some(false)));
    let floors = hovered.unwrap_or_else(|| slots(&wanted.selected));
    let Some(slot) = floors.iter().find(|&&slot| result.reach.reaches(slot)).or(floors.first()).copied() else {
        return;
    };
    let (platform, number) = (index.foothold(floors[0]).id, result.number);
    if let Some((_, advice)) = latest
        .0
        .newest((number, slot), async move { (platform, result.reach.advice(slot)) })
        .filter(|(about, _)| *about == platform)
    {
        let middle = index.foothold(floors[floors.len() / 2]).middle();
        draw(&painter, middle - DVec2::Y * 30.0, advice);
    }
}

/// Its words go over `at`.
pub(super) fn draw(painter: &MapPainter, at: DVec2, advice: &Advice) {
    match advice {
        Advice::Jump(jump, window) => {
            painter.path(&jump.points, 2.5, GOLD);
            painter.path(&window.points, 8.0, GOLD);
            painter.dot(jump.points[0], 4.0, Color32::WHITE);
            painter.note(
                at,
                format!(
                    "Best jump: {:.0} px to take off in, {:.0} px of height to spare",
                    window.pixels,
                    jump.spare_height().floor()
                ),
                GOLD,
            );
        }
        Advice::OutOfReach { cause, miss } => {
            if let Some(miss) = miss {
                painter.path(&miss.points, 2.0, CREAM);
                painter.path(&[miss.gap.0, miss.gap.1], 3.0, RED);
                painter.dot(miss.gap.0, 3.5, RED);
            }
            painter.note(at, format!("Out of reach: {cause}"), CREAM);
        }
        Advice::Reached | Advice::Unknown => {}
    }
}
