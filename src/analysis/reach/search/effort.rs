//! The order of the search's work: each effort is only made when all those before it have found nothing new.

use super::targets::{Target, TargetKind};
use super::{NodeId, Search, SearchNode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effort {
    /// The plainest flights, from places some way apart, to what lies near.
    Broad,
    /// The same, to what lies far below.
    Deep,
    /// The same, at each moment of whatever moves or blinks nearby.
    Timed,
    /// Every flight from every place.
    Close,
    /// Flights that would go too far, if no wall or ceiling were in their way.
    Glancing,
    /// Timed flights to floors that were reached, but perhaps only just before a hazard came.
    Again,
    /// The plainest flights at each tick, from the ends of floors and from whatever moves.
    Instant,
    /// The plainest flights from whatever moves, in each way that other periods ever line up with its own.
    Aligned,
}

impl Effort {
    pub const ALL: [Self; 8] =
        [Self::Broad, Self::Deep, Self::Timed, Self::Close, Self::Glancing, Self::Again, Self::Instant, Self::Aligned];

    /// How far below its start a flight is aimed.
    pub fn depth(self) -> f64 {
        match self {
            Self::Broad => 160.0,
            Self::Deep => 4000.0,
            Self::Timed | Self::Again | Self::Instant | Self::Aligned => 320.0,
            Self::Close | Self::Glancing => 640.0,
        }
    }

    /// Whether it tries every flight from every step, and not the plainest from some.
    pub fn is_close(self) -> bool {
        matches!(self, Self::Close | Self::Glancing)
    }

    pub fn waits(self) -> bool {
        matches!(self, Self::Timed | Self::Again | Self::Instant | Self::Aligned)
    }

    fn is_made_from(self, node: &SearchNode) -> bool {
        match self {
            Self::Broad => node.is_takeoff,
            Self::Timed | Self::Again => node.is_takeoff || node.is_gate,
            Self::Instant => node.at_edge || (node.is_timed && node.is_takeoff),
            Self::Aligned => node.is_timed && node.is_takeoff,
            // A timed place comes once for each moment, so only the ends of its floor get more.
            _ if node.is_timed => node.at_edge,
            Self::Deep => node.is_takeoff,
            Self::Close | Self::Glancing => true,
        }
    }
}

impl Search<'_> {
    /// Whether nothing at all of it has been reached, as opposed to one more piece of a floor.
    fn is_missing(&self, target: &Target) -> bool {
        match target.kind {
            TargetKind::Floor(slot) => !target.is_reached && self.first[slot as usize].is_none(),
            TargetKind::Ladder | TargetKind::Entrance | TargetKind::Spring => !target.is_reached,
        }
    }

    pub(super) fn has_missing(&self) -> bool {
        self.targets.all.iter().any(|target| self.is_missing(target))
    }

    pub(super) fn is_wanted(&self, target: &Target, effort: Effort) -> bool {
        match effort {
            // Where a spring is entered decides where it throws, so one way in is not enough.
            Effort::Broad | Effort::Close if target.kind == TargetKind::Spring => true,
            Effort::Broad | Effort::Timed | Effort::Aligned => !target.is_reached,
            // A hazard cuts a floor in two, and the jump over it may be an exact one.
            Effort::Deep | Effort::Close if self.runner.geometry.hazards.is_some() => !target.is_reached,
            Effort::Again => target.landings_wanted > 0,
            Effort::Deep | Effort::Close | Effort::Glancing | Effort::Instant => self.is_missing(target),
        }
    }

    /// Gives each place that has not had it this effort. It stops early at anything new, to which less effort comes first.
    pub(super) async fn make(&mut self, effort: Effort) -> bool {
        if (effort.waits() && !self.runner.geometry.is_timed()) || (effort != Effort::Broad && !self.has_missing()) {
            return false;
        }
        let mut aim = self.aims[effort as usize].take().unwrap_or_else(|| self.aim(effort));
        let known = self.nodes.len();
        let is_broad = effort == Effort::Broad;
        while (is_broad || (self.nodes.len() == known && !aim.targets.is_empty())) && !self.must_stop() {
            let count = self.nodes.len() as NodeId;
            aim.waiting.extend(std::mem::replace(&mut aim.queued, count)..count);
            // Oldest first gives short routes. But waiting is dear, and the way on is likeliest from the newest.
            let Some(id) = (if effort.waits() { aim.waiting.pop_back() } else { aim.waiting.pop_front() }) else {
                break;
            };
            let floors = self.floors_reached;
            if effort.is_made_from(&self.nodes[id as usize]) {
                self.leap_from(id, effort, &aim);
            }
            // A wait is broken off at a new floor, and begun again if anything is still wanted then.
            if effort.waits() && self.floors_reached > floors {
                aim.waiting.push_back(id);
            }
            self.explore_arrivals().await;
        }
        self.aims[effort as usize] = Some(aim);
        self.nodes.len() > known
    }
}
