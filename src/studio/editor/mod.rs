//! The Edit tab: builds the map with the pointer while the game runs.
//!
//! `gestures` and `keys` turn input into the edits of `map::edit`, made on the map's document. `picking` finds
//! what is under the pointer, `snapping` tidies where it points, and `tools` says what each tool makes. `panel`,
//! `palette`, `inspector`, `living` and `drawing` show it all. An edit becomes a step of undo when the hand lets go.

mod drawing;
mod gestures;
mod inspector;
mod keys;
mod living;
mod palette;
mod panel;
mod picking;
mod pictures;
mod portals;
mod snapping;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Tab;
use crate::controls::InputFocus;
use crate::level::{Level, MapSource};
use crate::map::edit::{Brush, Part};
use crate::map::{ArtName, Map};
use crate::session::{MapDocument, MapDocuments};
use crate::view::{ArtBounds, DrawTime, StudioSwitch, UiSystems};
pub(super) use drawing::draw;
use gestures::Drag;
pub(super) use panel::show_tab;
use picking::Outline;
use snapping::Snapping;
use tools::Tool;

#[derive(Resource)]
pub(super) struct Editor {
    tool: Tool,
    snapping: Snapping,
    /// What the tools of these names place.
    mob: String,
    decor: ArtName,
    picture: String,
    brush: Brush,
    selection: Vec<Part>,
    /// The point of a selected line that was last taken hold of.
    point: Option<usize>,
    /// The points of the line that is being drawn.
    line: Vec<DVec2>,
    drag: Option<Drag>,
    /// A sign has just been placed, and what is typed next is its words.
    wants_words: bool,
    clipboard: Map,
    outline: Outline,
    source: MapSource,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            snapping: default(),
            mob: "acornling".to_owned(),
            decor: "Tree".into(),
            picture: String::new(),
            brush: Brush::Theme(Some('#')),
            selection: Vec::new(),
            point: None,
            line: Vec::new(),
            drag: None,
            wants_words: false,
            clipboard: default(),
            outline: Outline::new(default()),
            source: MapSource::Text,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_systems(Update, (keys::handle, claim_keys, note_what_is_drawn).chain())
        .add_systems(
            EguiPrimaryContextPass,
            gestures::follow_pointer.run_if(is_editing).in_set(UiSystems::Pointer).after(super::pointer::interact),
        );
}

pub(super) fn is_editing(studio: Res<StudioSwitch>, tab: Res<Tab>) -> bool {
    studio.is_open && *tab == Tab::Edit
}

fn claim_keys(editor: Res<Editor>, (studio, tab): (Res<StudioSwitch>, Res<Tab>), mut focus: ResMut<InputFocus>) {
    let is_editing = is_editing(studio, tab);
    focus.nudging = is_editing && !editor.selection.is_empty();
    focus.cancelling = focus.nudging || (is_editing && editor.tool != Tool::Select);
}

fn note_what_is_drawn(mut editor: ResMut<Editor>, bounds: Res<ArtBounds>, draw_time: Res<DrawTime>) {
    editor.outline.clock_ms = draw_time.map_ms;
    editor.outline.art = bounds.clone();
}

impl Editor {
    /// The document of the map that the player is in, with the editor brought up to date with it.
    fn open<'a>(&mut self, maps: &'a mut MapDocuments, level: &Level) -> &'a mut MapDocument {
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
    fn follow(&mut self, document: &MapDocument) {
        if !Arc::ptr_eq(&self.outline.map, document.map()) {
            let old = std::mem::replace(&mut self.outline, Outline::new(document.map().clone()));
            self.outline.art = old.art;
            self.outline.clock_ms = old.clock_ms;
        }
        self.selection.retain(|&part| self.outline.has(part));
    }

    fn select(&mut self, parts: Vec<Part>) {
        self.selection = parts;
        self.point = None;
    }

    /// The one part that is selected, if there is just one.
    fn single(&self) -> Option<Part> {
        if let [part] = self.selection[..] { Some(part) } else { None }
    }

    fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.line.clear();
        if tool != Tool::Select {
            self.select(Vec::new());
        }
    }

    /// The selected point if there is one, and otherwise all that is selected.
    fn delete(&mut self, map: &mut Map) {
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

    fn selected_point(&self) -> Option<(u32, DVec2)> {
        let Some(part @ Part::Line(id)) = self.single() else { return None };
        Some((id, *self.outline.grips(part).get(self.point?)?))
    }

    /// Adds a copy of `copied` that is moved by `offset`, and selects it.
    fn paste(&mut self, map: &mut Map, mut copied: Map, offset: DVec2) {
        let parts = Outline::new(Arc::new(copied.clone())).parts();
        copied.translate(&parts, offset);
        self.tool = Tool::Select;
        self.select(map.paste(&copied));
    }

    fn duplicate(&mut self, map: &mut Map) {
        let copied = map.copy(&self.selection);
        let is_standing = self.selection.iter().all(|&part| map.feet(part).is_some());
        self.paste(map, copied, DVec2::new(40.0, if is_standing { 0.0 } else { -40.0 }));
    }

    fn finish_line(&mut self, map: &mut Map, closed: bool) {
        let drawn = map.draw_line(&std::mem::take(&mut self.line), closed);
        self.select(drawn.into_iter().collect());
    }
}
