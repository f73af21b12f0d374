//! What the editor has in hand: the tool, the selection and the drag under way.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui;

use super::editable::Chosen;
use super::picking::MapOutline;
use super::snapping::{Snapper, Snapping};
use super::tools::Tool;
use crate::analysis::reach::JumpLimit;
use crate::data::map::edit::Brush;
use crate::data::map::{Map, Part};
use crate::mechanics::physics::Geometry;
use crate::play::level::{Level, MapSource};
use crate::window::session::{MapDocument, MapDocuments};
use crate::window::studio::Tab;
use crate::window::view::{MapView, StudioSwitch};

#[derive(Resource)]
pub(in crate::window::studio) struct Editor {
    pub(super) tool: Tool,
    pub(super) snapping: Snapping,
    pub(super) chosen: Chosen,
    pub(super) brush: Brush,
    pub(super) selection: Vec<Part>,
    /// The point of a selected line that was last taken hold of.
    pub(super) point: Option<usize>,
    /// The points of the line that is being drawn.
    pub(super) line: Vec<DVec2>,
    pub(super) drag: Option<Drag>,
    /// What is selected has just been placed, and the inspector has yet to show it.
    pub(super) has_placed: bool,
    pub(super) clipboard: Map,
    pub(super) outline: MapOutline,
    pub(super) source: MapSource,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            snapping: default(),
            chosen: Chosen { mob: String::new(), decor: "Tree".into(), picture: String::new() },
            brush: Brush::Theme(Some('#')),
            selection: Vec::new(),
            point: None,
            line: Vec::new(),
            drag: None,
            has_placed: false,
            clipboard: default(),
            outline: MapOutline::new(default()),
            source: MapSource::Text,
        }
    }
}

pub(super) struct Drag {
    pub from: DVec2,
    /// None while it is still a click.
    pub to: Option<DVec2>,
    pub kind: DragKind,
    pub before: MapOutline,
    pub geometry: Arc<Geometry>,
}

pub(super) enum DragKind {
    Select {
        adds: bool,
    },
    Move {
        limit: Option<Box<JumpLimit>>,
        is_at_limit: bool,
    },
    Grip(Part, usize),
    /// The far end of the selection's path.
    Path,
    Place,
    Paint,
    /// From this cause.
    Wire(Part),
}

pub(in crate::window::studio) fn is_editing(studio: Res<StudioSwitch>, tab: Res<Tab>) -> bool {
    studio.is_open && *tab == Tab::Edit
}

impl Editor {
    /// The document of the map that the player is in, with the editor brought up to date with it.
    pub(super) fn open<'a>(&mut self, maps: &'a mut MapDocuments, level: &Level) -> &'a mut MapDocument {
        let document = maps.of(level);
        if self.source != document.level.source {
            self.source = document.level.source.clone();
            self.drag = None;
            self.line.clear();
            self.select(Vec::new());
        }
        self.follow(document);
        document
    }

    /// Gives whether a line was being drawn.
    pub fn take_back_corner(&mut self) -> bool {
        self.line.pop().is_some()
    }

    /// An undo or an outside edit may have taken away what was selected.
    pub(super) fn follow(&mut self, document: &MapDocument) {
        if !Arc::ptr_eq(&self.outline.map, document.map()) {
            let old = std::mem::replace(&mut self.outline, MapOutline::new(document.map().clone()));
            self.outline.art = old.art;
            self.outline.clock_ms = old.clock_ms;
        }
        self.selection.retain(|&part| self.outline.has(part));
    }

    pub(super) fn select(&mut self, parts: Vec<Part>) {
        self.selection = parts;
        self.point = None;
    }

    /// The one part that is selected, if there is just one.
    pub(super) fn single(&self) -> Option<Part> {
        if let [part] = self.selection[..] { Some(part) } else { None }
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.line.clear();
        if tool != Tool::Select {
            self.select(Vec::new());
        }
    }

    /// The selected point if there is one, and otherwise all that is selected.
    pub(super) fn delete(&mut self, map: &mut Map) {
        match self.selected_point() {
            Some((id, point)) => {
                let before = self.outline.segments(&[id]).map(|segment| segment.id).collect::<Vec<_>>();
                map.edit_lines(&[id], |lines, chosen| lines.delete_point(chosen, point));
                // The line may have gone by the id of the foothold that has been deleted.
                let kept = map.segments().into_iter().find(|segment| before.contains(&segment.id));
                self.select(kept.map(|segment| Part::Line(segment.id)).into_iter().collect());
            }
            None => map.delete(&std::mem::take(&mut self.selection)),
        }
    }

    pub(super) fn selected_point(&self) -> Option<(u32, DVec2)> {
        let Some(part @ Part::Line(id)) = self.single() else { return None };
        Some((id, *self.outline.grips(part).get(self.point?)?))
    }

    /// Adds a copy of `copied` that is moved by `offset`, and selects it.
    pub(super) fn paste(&mut self, map: &mut Map, mut copied: Map, offset: DVec2) {
        let parts = MapOutline::new(Arc::new(copied.clone())).parts();
        copied.translate(&parts, offset);
        self.tool = Tool::Select;
        self.select(map.paste(&copied));
    }

    pub(super) fn duplicate(&mut self, map: &mut Map) {
        let copied = map.copy(&self.selection);
        let is_standing = self.selection.iter().all(|&part| map.feet(part).is_some());
        self.paste(map, copied, DVec2::new(40.0, if is_standing { 0.0 } else { -40.0 }));
    }

    pub(super) fn finish_line(&mut self, map: &mut Map, closed: bool) {
        let drawn = map.draw_line(&std::mem::take(&mut self.line), closed);
        self.select(drawn.into_iter().collect());
    }

    /// Snaps to the points in sight, but for those of the lines with these ids.
    pub(super) fn snapper<'a>(
        &self,
        outline: &MapOutline,
        except: &[u32],
        geometry: &'a Geometry,
        view: &MapView,
        modifiers: egui::Modifiers,
    ) -> Snapper<'a> {
        let mut targets = outline.snap_targets(view.sight(0.0), except);
        targets.extend(&self.line);
        Snapper {
            snapping: Some(self.snapping).filter(|_| !modifiers.command && !modifiers.alt),
            targets,
            geometry,
            point_size: view.points_per_pixel().recip(),
        }
    }

    /// Cuts the foothold at `index` where it is nearest to `point`, and selects the new point.
    pub(super) fn insert_point(&mut self, map: &mut Map, index: usize, point: DVec2) {
        let segment = &self.outline.lines.segments[index];
        let (id, from, to) = (segment.id, segment.from.vector(), segment.to.vector());
        let point = (from + (point - from).project_onto(to - from)).clamp(from.min(to), from.max(to)).round();
        if point.is_finite() && point != from && point != to {
            map.edit_lines(&[id], |lines, _| lines.insert_point(index, point));
            self.select(vec![Part::Line(id)]);
            self.point = map.grips(Part::Line(id)).iter().position(|grip| *grip == point);
        }
    }

    /// Puts the map back as it was before the drag. False if there was none.
    pub(super) fn cancel_drag(&mut self, document: &mut MapDocument) -> bool {
        self.drag.take().map(|drag| document.set(Map::clone(&drag.before.map))).is_some()
    }
}
