//! The editor's keys: nudge, delete, cancel, and the clipboard.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::editable::box_around;
use super::picking::MapOutline;
use super::state::{Editor, is_editing};
use super::tools::Tool;
use crate::data::map::Map;
use crate::mechanics::physics::Keys;
use crate::play::level::Level;
use crate::window::controls::{Action, Chord, Chords, InputFocus, Settings};
use crate::window::session::{AppState, MapDocuments};
use crate::window::studio::Tab;
use crate::window::studio::pointer::Hovered;
use crate::window::view::{MapView, StudioSwitch};

/// With Shift, an arrow nudges this far.
const LONG_NUDGE: f64 = 10.0;

pub(super) fn handle(
    mut chords: Chords,
    (studio, tab, focus, state): (Res<StudioSwitch>, Res<Tab>, Res<InputFocus>, Res<State<AppState>>),
    (level, hovered, settings): (Res<Level>, Res<Hovered>, Res<Settings>),
    (mut editor, mut maps, mut view): (ResMut<Editor>, ResMut<MapDocuments>, ResMut<MapView>),
) {
    let chords = chords.read_with_repeats();
    if !is_editing(studio, tab) {
        editor.drag = None;
        return;
    }
    for chord in chords.into_iter().filter(|_| !focus.typing && *state != AppState::Menu) {
        let document = editor.open(&mut maps, &level);
        let played = Action::all()
            .find(|&action| settings.binding(action).key == Some(chord.key) && !chord.command)
            .map_or(Keys::NONE, Action::keys);
        if chord.key == KeyCode::Escape {
            if !editor.cancel_drag(document) {
                editor.cancel();
            }
        } else if editor.drag.is_none()
            && !document.edit(|map| editor.obey(&chord, map, hovered.0.unwrap_or(view.focus)))
            && played != Keys::NONE
        {
            // Whoever jumps is playing, and wants the arrows and the camera back.
            editor.select(Vec::new());
            view.pan = None;
        }
    }
}

impl Editor {
    /// One step back toward having nothing in hand.
    fn cancel(&mut self) {
        if self.line.is_empty() {
            self.select(Vec::new());
            self.tool = Tool::Select;
        }
        self.line.clear();
    }

    /// Gives whether the key was the editor's. A paste goes to `pointer`.
    fn obey(&mut self, chord: &Chord, map: &mut Map, pointer: DVec2) -> bool {
        // By what is printed on the key, or on a keyboard for another script by its place.
        let by_place = format!("{:?}", chord.key).strip_prefix("Key").and_then(|name| name.chars().next());
        let command = chord
            .letter
            .filter(char::is_ascii)
            .or(by_place)
            .filter(|_| chord.command && !chord.is_repeat)
            .map(|letter| letter.to_ascii_lowercase());
        let has_selection = !self.selection.is_empty();
        match (chord.key, command) {
            (_, Some('c' | 'x')) if has_selection => {
                self.clipboard = map.copy(&self.selection);
                if command == Some('x') {
                    map.delete(&std::mem::take(&mut self.selection));
                }
            }
            (_, Some('v')) => {
                let copied = MapOutline::new(Arc::new(self.clipboard.clone()));
                let middle = box_around(copied.points(&copied.parts())).map_or(pointer, |(min, max)| min.midpoint(max));
                self.paste(
                    map,
                    self.clipboard.clone(),
                    ((pointer - middle) / self.snapping.grid).round() * self.snapping.grid,
                );
            }
            (_, Some('d')) => self.duplicate(map),
            (_, Some('a')) => self.select(self.outline.parts()),
            (KeyCode::Enter | KeyCode::NumpadEnter, _) if !self.line.is_empty() => self.finish_line(map, false),
            (KeyCode::Delete | KeyCode::Backspace, _) if !self.line.is_empty() => _ = self.line.pop(),
            (KeyCode::Delete | KeyCode::Backspace, _) if has_selection && !chord.is_repeat => self.delete(map),
            (KeyCode::ArrowLeft, _) if has_selection => self.nudge(map, DVec2::NEG_X, chord),
            (KeyCode::ArrowRight, _) if has_selection => self.nudge(map, DVec2::X, chord),
            (KeyCode::ArrowUp, _) if has_selection => self.nudge(map, DVec2::NEG_Y, chord),
            (KeyCode::ArrowDown, _) if has_selection => self.nudge(map, DVec2::Y, chord),
            _ => return false,
        }
        true
    }

    fn nudge(&self, map: &mut Map, direction: DVec2, chord: &Chord) {
        let offset = direction * if chord.shift { LONG_NUDGE } else { 1.0 };
        match self.selected_point() {
            Some((id, point)) => map.edit_lines(&[id], |lines, chosen| lines.move_point(chosen, point, point + offset)),
            None => map.translate(&self.selection, offset),
        }
    }
}
