//! The runs over the map: their paths, and a marker wherever something happened.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::ecolor::HsvaGamma;
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{INCIDENTS, OpenRun, Runs, clock};
use crate::analysis::playtest::{Incident, Mark};
use crate::play::level::Level;
use crate::plumbing::files::file_name;
use crate::window::studio::Tab;
use crate::window::studio::overlay::{MAX_BOXES, MAX_SHAPES, MapPainter};
use crate::window::studio::pointer::Hovered;
use crate::window::view::hud::style::{INK, font, note};

/// Marks of one kind within a square this many points wide share a marker.
const CELL: f64 = 44.0;
const RADIUS: f32 = 9.0;
const LISTED: usize = 6;
/// The side of the square that a pin's head takes.
const HEAD: f32 = 26.0;

/// The first colour that none of `used` has. Each is far round the wheel from the last, and they vary in strength.
pub(super) fn unused_color(used: &[Color32]) -> Color32 {
    let color = |number: usize| {
        let (h, s) = ((0.53 + 0.382 * number as f32).fract(), [0.7, 0.35, 1.0][number / 5 % 3]);
        Color32::from(HsvaGamma { h, s, v: 1.0, a: 1.0 })
    };
    (0..1000).map(color).find(|color| !used.contains(color)).unwrap_or(Color32::WHITE)
}

pub(in crate::window::studio) fn draw(
    painter: MapPainter,
    (runs, level, tab, hovered): (Res<Runs>, Res<Level>, Res<Tab>, Res<Hovered>),
) {
    let stays = Vec::from_iter(runs.stays_in(&level).filter(|_| matches!(*tab, Tab::Level | Tab::Edit)));
    let scale = painter.map_view.points_per_pixel();
    let mut markers: BTreeMap<_, Vec<(&OpenRun, &Mark)>> = BTreeMap::new();
    for (number, &(run, stay)) in stays.iter().enumerate() {
        // Each at a height of its own, since all walk on the same floors.
        let lift = DVec2::Y * (6.0 + 3.0 * (number % 8) as f64);
        let in_sight = stay.path.iter().filter(|piece| painter.sees(piece.min, piece.max));
        for piece in in_sight.take(MAX_SHAPES / 4 / stays.len()) {
            painter.path(&Vec::from_iter(piece.points.iter().map(|point| point - lift)), 2.5, run.color);
        }
        for mark in stay.marks.iter().filter(|mark| painter.sees(mark.at, mark.at)) {
            let cell = (mark.at * scale / CELL).floor().as_i64vec2();
            markers.entry((mark.incident, cell.x, cell.y)).or_default().push((run, mark));
        }
    }
    let (screen, view) = (&painter.screen.painter(), &painter.map_view);
    let mut heads = Heads::within(screen.clip_rect());
    let markers = Vec::from_iter(markers.iter().rev().take(MAX_BOXES).rev().map(|(&(incident, ..), marks)| {
        let foot = view.to_screen(marks.iter().map(|(_, mark)| mark.at).sum::<DVec2>() / marks.len() as f64);
        let size = words(incident, marks.len())
            .map_or(Vec2::splat(HEAD), |text| screen.layout_no_wrap(text, font(14.0), INK).size() + vec2(20.0, 12.0));
        let head = heads.place(foot, size);
        // All the pins come before the heads, and so cross none.
        screen.line_segment([foot, head.center()], Stroke::new(1.5, INK));
        (head, incident, marks)
    }));
    markers.iter().for_each(|(head, incident, marks)| draw_head(screen, head.center(), *incident, marks.len()));
    let pointer = hovered.0.map(|point| view.to_screen(point));
    if let Some(&(head, incident, marks)) =
        markers.iter().find(|(head, ..)| pointer.is_some_and(|at| head.contains(at)))
    {
        let at = view.to_map(head.center());
        let (_, label, color) = INCIDENTS[incident as usize];
        let line =
            |(run, mark): &(&OpenRun, &Mark)| format!("{}: {label} at {}", file_name(&run.file), clock(mark.seconds));
        let more = (marks.len() > LISTED).then(|| format!("and {} more", marks.len() - LISTED));
        painter.note(at, Vec::from_iter(marks.iter().take(LISTED).map(line).chain(more)).join("\n"), color);
    }
}

/// Gives each marker's head a place of its own, so that none hides another.
struct Heads {
    view: Rect,
    /// Steps from a head's usual place, the best first: near, and above rather than beside or below.
    steps: Vec<Vec2>,
    taken: Vec<Rect>,
}

impl Heads {
    fn within(view: Rect) -> Self {
        let side = || (-6..=6).map(|step| step as f32 * (HEAD + 1.0));
        let mut steps = Vec::from_iter(side().flat_map(|x| side().map(move |y| vec2(x, y))));
        steps.sort_by_key(|step| (2.0 * step.x.abs() + step.y.abs() + 2.0 * step.y.max(0.0)) as u32);
        Self { view, steps, taken: Vec::new() }
    }

    fn place(&mut self, foot: Pos2, size: Vec2) -> Rect {
        let usual = Align2::CENTER_BOTTOM.anchor_size(foot - vec2(0.0, 2.0), size);
        let is_free = |head: &Rect| {
            self.view.shrink(4.0).contains_rect(*head) && !self.taken.iter().any(|other| other.intersects(*head))
        };
        let head = self.steps.iter().map(|step| usual.translate(*step)).find(is_free).unwrap_or(usual);
        self.taken.push(head);
        head
    }
}

/// How a run ended is written out.
fn words(incident: Incident, count: usize) -> Option<String> {
    matches!(incident, Incident::GaveUp | Incident::Finished)
        .then(|| format!("{count} {}", INCIDENTS[incident as usize].1))
}

/// Its shape tells the kind as well as its colour does.
fn draw_head(painter: &Painter, centre: Pos2, incident: Incident, count: usize) {
    let (rim, (.., color)) = (Stroke::new(1.5, INK), INCIDENTS[incident as usize]);
    if let Some(text) = words(incident, count) {
        note(painter, centre, Align2::CENTER_CENTER, text, color);
        return;
    }
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| centre + RADIUS * vec2(x, y)).collect(), color, rim)
    };
    match incident {
        Incident::Fell => _ = painter.add(polygon(&[(-1.3, -0.8), (1.3, -0.8), (0.0, 1.4)])),
        Incident::KnockedOut => _ = painter.add(polygon(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)])),
        _ => _ = painter.circle(centre, RADIUS, color, rim),
    }
    painter.text(centre, Align2::CENTER_CENTER, count, FontId::proportional(11.0), Color32::BLACK);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::session::{Notices, RunFiles};
    use crate::window::studio::plots::tests::{text_shapes, village};
    use crate::window::view::MapView;
    use crate::window::view::tests::texts;

    #[test]
    fn no_two_runs_share_a_colour_even_after_one_is_opened_again() {
        let mut used = Vec::new();
        for count in 0..super::super::MAX_RUNS {
            if count == 3 {
                used.remove(0);
            }
            let color = unused_color(&used);
            assert!(!used.contains(&color) && color != Color32::WHITE, "{count}");
            used.push(color);
        }
    }

    #[test]
    fn the_markers_of_runs_that_end_side_by_side_are_apart() {
        let (folder, mut panel) = (tempfile::tempdir().unwrap(), village(Tab::Level));
        // They are in three cells, which are narrower than their words.
        for x in [430, 450, 490] {
            let file = folder.path().join(format!("{x}.txt"));
            std::fs::write(&file, format!("@version 1\n@map village\n@at {x},-20\n30")).unwrap();
            panel.state_mut().world_mut().resource_mut::<RunFiles>().0.push(file);
        }
        panel.state_mut().world_mut().resource_mut::<MapView>().put_corner_at(DVec2::new(0.0, -400.0));
        while !texts(&panel).contains(&"3 came".to_owned()) {
            panel.step();
            assert!(panel.state().world().resource::<Notices>().errors.is_empty());
        }
        let words = text_shapes(&panel).filter(|text| text.galley.text() == "1 gave up");
        let rects = Vec::from_iter(words.map(|text| text.visual_bounding_rect()));
        assert_eq!(rects.len(), 3);
        assert!([(0, 1), (0, 2), (1, 2)].iter().all(|&(a, b)| !rects[a].intersects(rects[b])), "{rects:?}");
    }
}
