//! Every attack packet of the run so far, ready to save for `samara verify`.

use std::collections::VecDeque;
use std::path::Path;

use bevy::prelude::*;

use super::Ticked;
use crate::play::combat::log::LogWriter;
use crate::play::sim::timeline::Timeline;
use crate::plumbing::error::Result;
use crate::plumbing::files::{SpooledText, rescue, write_atomically};

#[derive(Resource, Default)]
pub(crate) struct PacketLog {
    writer: LogWriter,
    lines: SpooledText,
    /// The tick and place of each line that a rewind could still undo.
    recent: VecDeque<(u64, u64)>,
}

impl PacketLog {
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let text = self.lines.text()?;
        write_atomically(path, text.as_bytes()).map_err(|error| rescue(error, ".jsonl", text.as_bytes()))
    }
}

pub(super) fn log_packets(mut ticks: MessageReader<Ticked>, mut log: ResMut<PacketLog>, timeline: Res<Timeline>) {
    let PacketLog { writer, lines, recent } = &mut *log;
    for Ticked { tick, attacks, .. } in ticks.read() {
        // A tick that is played again undoes the attacks that lay ahead.
        while let Some((_, place)) = recent.pop_back_if(|(sent, _)| *sent >= *tick) {
            lines.truncate(place);
            *writer = LogWriter::default();
        }
        for record in attacks {
            recent.push_back((*tick, lines.length()));
            lines.append(&(writer.line(record) + "\n"));
        }
    }
    while recent.pop_front_if(|(sent, _)| *sent < timeline.span().0).is_some() {}
}
