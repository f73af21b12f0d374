//! The state of a map's switches, and the rules that change it.

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::{Bits, CauseKind, Wiring, each};
use crate::data::map::SwitchKind;
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Keys, MovementTuning};

/// How near a player's feet must be.
const LEVER_REACH: DVec2 = DVec2::new(30.0, 30.0);
const PLATE_REACH: f64 = 20.0;
/// From a key to the corners of the box that feet take it in. Feet below it mean a head beside it.
const KEY_REACH: (DVec2, DVec2) = (DVec2::new(-24.0, -36.0), DVec2::new(24.0, 44.0));

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    /// The causes that are on: levers pulled, plates pressed, keys taken, targets broken and mobs beaten.
    pub set: Bits,
    /// Flags that are on for no cause of this map.
    pub held: Bits,
    /// All the flags that are on.
    pub on: Bits,
    /// Causes that will go off, each with the ms that it has left.
    pub timers: SmallVec<[(usize, f64); 2]>,
    /// For each of [`Wiring::runs`]: while it waits, the ms that it has run, and while it runs, the ms that it has waited.
    pub clocks: SmallVec<[f64; 2]>,
}

impl Board {
    pub fn ms_left(&self, cause: usize) -> Option<f64> {
        self.timers.iter().find(|(own, _)| *own == cause).map(|(_, ms)| *ms)
    }
}

impl super::Cause {
    /// The box that a player's feet must be in, to set it off without an attack.
    pub fn reach(&self) -> (DVec2, DVec2) {
        let reach = if self.is(SwitchKind::Lever) { LEVER_REACH } else { DVec2::splat(PLATE_REACH) };
        let (before, after) = if self.is(SwitchKind::Key) { KEY_REACH } else { (-reach, reach) };
        (self.at + before, self.at + after)
    }

    #[inline]
    fn is_at(&self, body: &Body) -> bool {
        let (min, max) = self.reach();
        body.position.cmpge(min).all() && body.position.cmple(max).all()
    }
}

impl Wiring {
    /// As the map is entered, with these causes on.
    pub fn board(&self, set: Bits, held: Bits) -> Board {
        let mut board = Board { set, held, clocks: self.runs.iter().map(|_| 0.0).collect(), ..Board::default() };
        self.settle(&mut board, 0.0);
        board
    }

    /// Works out which flags are on. Motions stop and start at `clock_ms`.
    pub fn settle(&self, board: &mut Board, clock_ms: f64) {
        let fights = self.causes_where(|cause| cause.kind == CauseKind::Mobs);
        let of_fights = self.set_by(fights) & !self.set_by(fights & !board.set);
        let before = std::mem::replace(&mut board.on, board.held | self.set_by(board.set & !fights) | of_fights);
        for (&flags, ms) in self.runs.iter().zip(&mut board.clocks) {
            if (before & flags == flags) != (board.on & flags == flags) {
                *ms = if ms.is_nan() { 0.0 } else { clock_ms - *ms };
            }
        }
    }

    /// The nearest lever that `body` stands at.
    #[inline]
    pub fn lever_at(&self, board: &Board, body: &Body) -> Option<usize> {
        body.floor()?;
        let near = self.causes_where(|it| it.is(SwitchKind::Lever) && it.is_at(body) && it.test.holds(board.on));
        let gap = |cause: usize| (self.causes[cause].at.x - body.position.x).abs();
        each(near).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }

    /// Call before a body's step with `keys`. Gives the lever that it pulls, unless a door or a ladder is as near.
    #[inline]
    pub fn pull(
        &self,
        board: &Board,
        body: &mut Body,
        keys: Keys,
        (geometry, tuning): (&Geometry, &MovementTuning),
    ) -> Bits {
        if !keys.up() || body.keys.up() || body.is_locked() || body.knocked_out {
            return 0;
        }
        let is_nearest = |lever: &usize| body.is_nearest_for_up(self.causes[*lever].at.x, geometry, tuning);
        let Some(lever) = self.lever_at(board, body).filter(is_nearest) else { return 0 };
        body.up_used = true;
        1 << lever
    }

    /// Call after that step. Gives the plates that it stands on and the keys that it takes.
    #[inline]
    pub fn touch(&self, board: &Board, body: &mut Body, pulled: Bits) -> Bits {
        let is_touched = |&place: &usize| {
            let cause = &self.causes[place];
            let is_ready =
                if cause.is(SwitchKind::Plate) { body.floor().is_some() } else { board.set >> place & 1 == 0 };
            cause.is_at(body) && is_ready && cause.test.holds(board.on)
        };
        let touched = each(self.plates_and_keys).filter(is_touched).fold(0, |bits, cause| bits | 1 << cause);
        if pulled | (touched & !board.set) != 0 {
            body.record(BodyEvent::Switch);
        }
        touched
    }

    /// Ends a tick of `tick_ms` in which these levers were pulled, and these other causes were set off.
    pub fn advance(&self, board: &mut Board, pulled: Bits, set_off: Bits, tick_ms: f64, clock_ms: f64) {
        let before = board.set;
        board.timers.iter_mut().for_each(|(_, ms)| *ms -= tick_ms);
        let running = board.timers.iter().filter(|(_, ms)| *ms > 0.0).fold(0, |bits, (cause, _)| bits | 1 << cause);
        board.set &= running | !self.causes_where(|cause| cause.is_passing());
        self.turn(board, pulled & board.set, (pulled & !board.set) | set_off);
        if board.set != before {
            self.settle(board, clock_ms);
        }
    }

    /// Turns some causes off, and some on with a full timer. Call [`Self::settle`] afterwards.
    pub fn turn(&self, board: &mut Board, off: Bits, on: Bits) {
        board.set = board.set & !off | on;
        let kept = board.set & !on;
        board.timers.retain(|(cause, _)| kept >> *cause & 1 == 1);
        board.timers.extend(each(on).filter_map(|cause| Some((cause, self.causes[cause].for_ms?))));
    }
}
