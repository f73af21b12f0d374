//! Says why something cannot be reached, and why a trap is one, in the terms of the map.

use super::{AreaSet, Play, Proof, Trap};
use crate::analysis::reach::SearchProgress;
use crate::data::map::SwitchKind;
use crate::data::map::flags::{Bits, each};
use crate::mechanics::physics::Keys;

/// Each costs a proof.
const MAX_GUESSES: usize = 12;

impl Proof {
    /// The same, if these flags were always on.
    async fn with_held(&self, flags: Bits, progress: &SearchProgress) -> Self {
        let (puzzle, mut board) = (self.puzzle(), self.start.board.clone());
        board.held |= flags;
        puzzle.wiring.settle(&mut board, 0.0);
        Self::new(puzzle, puzzle.play(board, self.start.body), &self.by.tuning, progress).await
    }

    /// With every flag on that no play turns on.
    pub async fn with_all_open(&self, progress: &SearchProgress) -> Self {
        self.with_held(self.puzzle().wiring.read() & !self.ever_on(), progress).await
    }

    /// As few flags as it can find that would open the way to `areas` if they stayed on, with the proof of that.
    pub async fn lacking(&self, areas: &AreaSet, progress: &SearchProgress) -> Option<(Bits, Self)> {
        let read = self.puzzle().wiring.read() & !self.start.board.held;
        let passing = self.puzzle().wiring.set_by(self.puzzle().wiring.causes_where(|cause| cause.is_passing()));
        // A flag that can be turned on and left on is seldom what is missing.
        let mut flags = read & (!self.ever_on() | passing);
        let mut proof = self.with_held(flags, progress).await;
        for place in each(flags).take(MAX_GUESSES) {
            let is_enough = proof.reaches(areas);
            let fewer = if is_enough { flags & !(1 << place) } else { 1 << place };
            let other = self.with_held(fewer, progress).await;
            if fewer != 0 && other.reaches(areas) {
                (flags, proof) = (fewer, other);
            }
        }
        (flags != 0 && proof.reaches(areas)).then_some((flags, proof))
    }

    /// None if no flag is to blame.
    pub async fn why_not(&self, areas: &AreaSet, progress: &SearchProgress) -> Option<String> {
        let (flags, opened) = self.lacking(areas, progress).await?;
        let wiring = &self.puzzle().wiring;
        let is_met = |proof: &Self, cause: usize| {
            let mut prey = proof.by.areas.prey(cause).peekable();
            if prey.peek().is_some() {
                prey.all(|it| proof.graph.reached.has(it))
            } else {
                proof.graph.reached.has(proof.by.areas.cause(cause))
            }
        };
        let reason = |place: usize| {
            let (flag, causes) = (wiring.list(1 << place), wiring.causes_where(|it| it.sets >> place & 1 == 1));
            let part = wiring
                .dependents
                .iter()
                .find(|it| it.reads() >> place & 1 == 1)
                .map(|it| it.describe())
                .unwrap_or_default();
            let cause = each(causes).max_by_key(|&cause| {
                (is_met(self, cause) == wiring.causes[cause].is_passing(), is_met(&opened, cause))
            });
            let Some((cause, own)) = cause.map(|cause| (cause, &wiring.causes[cause])) else {
                return format!("{part} needs {flag}, which nothing here turns on");
            };
            let what = own.describe();
            match own.for_ms {
                _ if !is_met(self, cause) && is_met(&opened, cause) => {
                    format!("{what} is behind its own door: it opens {part}, with {flag}")
                }
                _ if !is_met(self, cause) => format!("{part} needs {flag}, and {what} is out of reach"),
                Some(ms) => format!("{what} keeps {flag} on for {} s, which is too short for {part}", ms / 1000.0),
                None if own.is(SwitchKind::Plate) => {
                    format!("{part} needs someone to stay on {what}, so one player cannot pass")
                }
                None => format!("{part} needs {flag}, and {what} is not enough to turn it on"),
            }
        };
        Some(Vec::from_iter(each(flags).map(reason)).join("; "))
    }

    /// What would have to be different, if one switch would do.
    pub fn why_stuck(&self, trap: &Trap) -> Option<String> {
        let (wiring, (state, area)) = (&self.puzzle().wiring, self.graph.parts(trap.node));
        let bits = self.graph.states[state].bits;
        let helps =
            |cause: &usize| self.graph.find(bits ^ 1 << cause, area).is_some_and(|node| self.can_finish[node as usize]);
        let cause = (0..wiring.causes.len()).find(helps)?;
        let (what, flags) = (wiring.causes[cause].describe(), wiring.list(wiring.causes[cause].sets));
        Some(match bits >> cause & 1 {
            0 => format!("{what} has been left behind, and {flags} is off"),
            _ => format!("{what} has turned {flags} on, and that cannot be undone"),
        })
    }
}

impl super::Puzzle {
    /// The plates whose flags go on and off in tick after tick, while a player only stands on them.
    pub fn flickering(&self, tuning: &crate::analysis::reach::ReachTuning) -> Bits {
        let flickers = |&cause: &usize| {
            let own = &self.wiring.causes[cause];
            let board = self
                .wiring
                .board(0, own.test.when & !self.wiring.set_by(self.wiring.causes_where(|it| it.is_passing())));
            let geometry = self.geometry_on(&board);
            let mut play =
                Play { body: crate::mechanics::physics::Body::placed(own.at, 0.0, &geometry), board, geometry };
            let changes = (0..40).filter(|_| {
                let before = play.board.on;
                self.step(&mut play, Keys::NONE, tuning);
                play.board.on != before
            });
            changes.count() > 10
        };
        each(self.wiring.causes_where(|cause| cause.is(SwitchKind::Plate)))
            .filter(flickers)
            .map(|cause| 1 << cause)
            .sum()
    }
}
