//! What can happen to a body during a tick.

use bevy::reflect::Reflect;

/// Something that happened to a body during a tick.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyEvent {
    /// It jumped from the ground or a ladder.
    Jump,
    /// It began to drop through a floor.
    Drop,
    /// It swam a stroke.
    Stroke,
    /// A wall or ceiling stopped it in the air.
    Bump,
    /// It landed.
    Land,
    /// It grabbed a ladder.
    Grab,
    /// A portal or spring fired.
    Portal,
    /// It returned to the spawn, or to its checkpoint.
    Respawn,
    /// It made a double jump or a flash jump.
    AirJump,
    /// It teleported.
    Teleport,
    /// It lit a checkpoint.
    Checkpoint,
    /// It pulled a lever, took a key or stands on a plate.
    Switch,
}

impl BodyEvent {
    const NAMED: [(Self, &'static str); 12] = [
        (Self::Jump, "jump"),
        (Self::Drop, "drop"),
        (Self::Stroke, "stroke"),
        (Self::Bump, "bump"),
        (Self::Land, "land"),
        (Self::Grab, "grab"),
        (Self::Portal, "portal"),
        (Self::Respawn, "respawn"),
        (Self::AirJump, "air_jump"),
        (Self::Teleport, "teleport"),
        (Self::Checkpoint, "checkpoint"),
        (Self::Switch, "switch"),
    ];
}

/// A set of [`BodyEvent`]s, one bit each.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct BodyEvents(u32);

const _: () = assert!(BodyEvent::NAMED.len() <= u32::BITS as usize);

impl BodyEvents {
    pub fn contains(self, event: BodyEvent) -> bool {
        self.0 & (1 << event as u32) != 0
    }

    pub fn insert(&mut self, event: BodyEvent) {
        self.0 |= 1 << event as u32;
    }

    /// As traces list them.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        BodyEvent::NAMED.into_iter().filter(move |&(event, _)| self.contains(event)).map(|(_, name)| name)
    }
}
