//! What the player can ask for, and the keys and buttons that ask for it by default.

use bevy::prelude::*;

use serde::{Deserialize, Serialize};

use crate::mechanics::physics::Keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Attack,
    Skill(u8),
    Menu,
    Studio,
    Overlay,
    Hints,
    Mute,
    Pause,
    StepBack,
    StepForward,
    GameArt,
    Teleport,
    HpPotion,
    MpPotion,
    Character,
    Bag,
    Quests,
}

/// What asks for one action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Binding {
    pub key: Option<KeyCode>,
    pub button: Option<GamepadButton>,
}

impl Action {
    pub const OF_ADVENTURE: [Self; 5] = [Self::HpPotion, Self::MpPotion, Self::Character, Self::Bag, Self::Quests];

    pub fn all() -> impl Iterator<Item = Self> {
        let moves = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Jump, Self::Attack, Self::Teleport];
        let tools = [
            Self::Menu,
            Self::Studio,
            Self::Overlay,
            Self::Hints,
            Self::Mute,
            Self::Pause,
            Self::StepBack,
            Self::StepForward,
            // Last, since settings from before it may give its key to another action, and the first with a key has it.
            Self::GameArt,
        ];
        moves.into_iter().chain((1..=9).map(Self::Skill)).chain(Self::OF_ADVENTURE).chain(tools)
    }

    /// Those that settings of version 1 lack, and so may have given the key of to another.
    pub fn is_new(self) -> bool {
        matches!(self, Self::GameArt | Self::Teleport) || Self::OF_ADVENTURE.contains(&self)
    }

    /// What it means to the simulation, which is nothing for the window's own actions.
    pub fn keys(self) -> Keys {
        match self {
            Self::Left => Keys::LEFT,
            Self::Right => Keys::RIGHT,
            Self::Up => Keys::UP,
            Self::Down => Keys::DOWN,
            Self::Jump => Keys::JUMP,
            Self::Attack => Keys::ATTACK,
            Self::Teleport => Keys::TELEPORT,
            Self::HpPotion => Keys::HP_POTION,
            Self::MpPotion => Keys::MP_POTION,
            Self::Character => Keys::CHARACTER,
            Self::Bag => Keys::BAG,
            Self::Quests => Keys::QUESTS,
            Self::Skill(number) => Keys::skill(number),
            _ => Keys::NONE,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Skill(number) => format!("Skill {number}"),
            Self::StepBack => "Step back".to_owned(),
            Self::StepForward => "Step forward".to_owned(),
            Self::GameArt => "Switch art".to_owned(),
            Self::HpPotion => "HP potion".to_owned(),
            Self::MpPotion => "MP potion".to_owned(),
            other => format!("{other:?}"),
        }
    }

    /// No Alt, Ctrl or function keys: with the arrows, desktops take those for themselves.
    pub fn default_binding(self) -> Binding {
        use {GamepadButton as Pad, KeyCode as Key};
        let (key, button) = match self {
            Self::Left => (Key::ArrowLeft, Some(Pad::DPadLeft)),
            Self::Right => (Key::ArrowRight, Some(Pad::DPadRight)),
            Self::Up => (Key::ArrowUp, Some(Pad::DPadUp)),
            Self::Down => (Key::ArrowDown, Some(Pad::DPadDown)),
            Self::Jump => (Key::Space, Some(Pad::South)),
            Self::Attack => (Key::KeyX, Some(Pad::West)),
            Self::Skill(1) => (Key::Digit1, Some(Pad::East)),
            Self::Skill(2) => (Key::Digit2, Some(Pad::North)),
            Self::Skill(3) => (Key::Digit3, Some(Pad::RightTrigger)),
            Self::Skill(4) => (Key::Digit4, Some(Pad::LeftTrigger)),
            Self::Skill(5) => (Key::Digit5, Some(Pad::RightTrigger2)),
            Self::Skill(6) => (Key::Digit6, Some(Pad::LeftTrigger2)),
            Self::Skill(7) => (Key::Digit7, Some(Pad::RightThumb)),
            Self::Skill(8) => (Key::Digit8, Some(Pad::LeftThumb)),
            Self::Skill(_) => (Key::Digit9, Some(Pad::Select)),
            Self::Menu => (Key::Escape, Some(Pad::Start)),
            Self::Studio => (Key::KeyT, None),
            Self::Overlay => (Key::KeyO, None),
            Self::Hints => (Key::KeyH, None),
            Self::Mute => (Key::KeyM, None),
            Self::Pause => (Key::KeyP, None),
            Self::StepBack => (Key::Comma, None),
            Self::StepForward => (Key::Period, None),
            Self::Teleport => (Key::KeyB, None),
            Self::HpPotion => (Key::KeyA, None),
            Self::MpPotion => (Key::KeyS, None),
            Self::Character => (Key::KeyC, None),
            Self::Bag => (Key::KeyV, None),
            Self::Quests => (Key::KeyE, None),
            Self::GameArt => (Key::KeyG, None),
        };
        Binding { key: Some(key), button }
    }
}

impl Binding {
    /// Whether they share a key or a button.
    pub fn overlaps(self, other: Self) -> bool {
        (self.key.is_some() && self.key == other.key) || (self.button.is_some() && self.button == other.button)
    }
}
