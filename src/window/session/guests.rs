//! Who steers each player but the first.

use bevy::prelude::*;

use super::Latch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    /// The right-hand half of it.
    Keyboard,
    Pad(Entity),
}

pub(crate) struct Seat {
    pub device: Device,
    pub latch: Latch,
}

#[derive(Resource, Default)]
pub(crate) struct Guests {
    /// That of the second player, and so on. A player with none stands still, until someone takes it.
    pub seats: Vec<Seat>,
    /// One who is choosing a class, and the place of the class that is shown.
    pub joining: Option<(Device, usize)>,
}

impl Guests {
    pub fn has(&self, device: Device) -> bool {
        self.seats.iter().any(|seat| seat.device == device) || self.joining.is_some_and(|(own, _)| own == device)
    }

    pub fn seat(&mut self, device: Device) {
        self.seats.push(Seat { device, latch: Latch::default() });
    }
}
