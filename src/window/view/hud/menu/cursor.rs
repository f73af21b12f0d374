//! Moving about the menu's two columns with the game's own keys or a gamepad.

use bevy_egui::egui::{Response, StrokeKind, Ui};

use crate::mechanics::physics::Keys;
use crate::window::view::hud::style::GOLD;

#[derive(bevy::prelude::Resource, Clone, Copy, Default)]
pub(in crate::window::view::hud) struct MenuCursor {
    column: usize,
    row: usize,
    /// How many items each column has drawn this frame.
    drawn: [usize; 2],
    pressed: Keys,
    has_moved: bool,
}

impl MenuCursor {
    /// Starts a frame. Up and Down wrap; Left and Right change column, unless an item used them.
    pub fn next_frame(self, pressed: Keys) -> Self {
        let rows = self.drawn[self.column].max(1);
        let (column, row) = match self.pressed {
            keys if keys.up() => (self.column, (self.row + rows - 1) % rows),
            keys if keys.down() => (self.column, (self.row + 1) % rows),
            keys if keys.horizontal() != 0.0 => (1 - self.column, 0),
            _ => (self.column, self.row),
        };
        Self { column, row, drawn: [0; 2], pressed, has_moved: (column, row) != (self.column, self.row) }
    }

    /// Counts the next item of `column`, and outlines it if the cursor is on it.
    fn is_on(&mut self, ui: &Ui, column: usize, item: &Response) -> bool {
        let is_on = (column, self.drawn[column]) == (self.column, self.row);
        self.drawn[column] += 1;
        if is_on {
            ui.painter().rect_stroke(item.rect, 6, (2.0, GOLD), StrokeKind::Middle);
            if self.has_moved {
                item.scroll_to_me(None);
            }
        }
        is_on
    }

    /// Whether Jump was pressed on this item.
    pub fn chooses(&mut self, ui: &Ui, column: usize, item: &Response) -> bool {
        self.is_on(ui, column, item) && self.pressed.has(Keys::JUMP)
    }

    /// -1 or 1 if Left or Right was pressed on this item, and otherwise 0.
    pub fn nudges(&mut self, ui: &Ui, column: usize, item: &Response) -> f32 {
        if !self.is_on(ui, column, item) {
            return 0.0;
        }
        let direction = self.pressed.horizontal();
        self.pressed = self.pressed.without(Keys::LEFT | Keys::RIGHT);
        direction as f32
    }
}
