//! The rule that fires portals and springs.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use super::geometry::Geometry;
use super::grid::{Grid, ItemShape};
use super::timers::TicksSince;
use super::{Body, BodyEvent, Keys, MovementTuning, Portal, PortalKind};

/// The grid's boxes reach this far where a portal gives no size. Only a tuning that reaches farther needs a wider look.
const USUAL_REACH: f64 = 50.0;

/// A [`Portal`] with its target looked up, ready for the rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PortalTrigger {
    pub id: u32,
    pub at: DVec2,
    pub on_touch: bool,
    /// Half the width and height of the box that fires it, where the tuning's do not apply.
    reach: [Option<f64>; 2],
    pub effect: TriggerEffect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TriggerEffect {
    /// It only counts toward the map's height.
    Nothing,
    Teleport(DVec2),
    /// To another map, which is not the physics' business.
    Exit,
    Spring,
    Launch(DVec2),
}

#[derive(Debug)]
pub(crate) struct Triggers {
    /// One for each of the portals, in their order.
    pub all: Vec<PortalTrigger>,
    grid: Grid,
    /// Whether any must be looked at even when Up is not held.
    any_on_touch: bool,
}

impl Triggers {
    pub(super) fn new(portals: &[Portal], spawn: DVec2) -> Self {
        // Reversed, so that the first of a repeated name wins.
        let named = portals.iter().rev().filter(|portal| !portal.name.is_empty());
        let positions: BTreeMap<&str, DVec2> = named.map(|portal| (portal.name.as_str(), portal.position)).collect();
        let trigger = |portal: &Portal| PortalTrigger {
            id: portal.id,
            at: portal.position,
            on_touch: matches!(portal.kind, PortalKind::Touch | PortalKind::Spring),
            reach: [portal.width, portal.height].map(|size| size.map(|size| (size.abs() / 2.0).min(1e12))),
            effect: match (portal.kind, &portal.to_map, portal.to_portal.as_deref()) {
                _ if !portal.presence.is_there() => TriggerEffect::Nothing,
                (PortalKind::Spring, ..) => portal.impulse.map_or(TriggerEffect::Spring, TriggerEffect::Launch),
                (PortalKind::Marker, ..) | (_, None, None) => TriggerEffect::Nothing,
                (_, Some(_), _) => TriggerEffect::Exit,
                (_, None, Some(name)) => TriggerEffect::Teleport(positions.get(name).copied().unwrap_or(spawn)),
            },
        };
        let all: Vec<PortalTrigger> = portals.iter().map(trigger).collect();
        let own_box = |trigger: &PortalTrigger| {
            let reach = DVec2::from(trigger.reach.map(|reach| reach.unwrap_or(USUAL_REACH)));
            (trigger.at - reach, trigger.at + reach)
        };
        Self {
            grid: Grid::new(ItemShape::Box, all.iter().map(own_box)),
            any_on_touch: all.iter().any(|trigger| trigger.on_touch && trigger.effect != TriggerEffect::Nothing),
            all,
        }
    }

    /// Visits each that does something and may be within `margin` of the move from `a` to `b`.
    fn near(
        &self,
        (a, b): (DVec2, DVec2),
        margin: f64,
        tuning: &MovementTuning,
        mut visit: impl FnMut(&PortalTrigger),
    ) {
        let reach = extra_reach(tuning) + margin;
        self.grid.near(a.min(b) - reach, a.max(b) + reach, |index| {
            let trigger = &self.all[index as usize];
            if trigger.effect != TriggerEffect::Nothing {
                visit(trigger);
            }
        });
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.all.binary_search_by_key(&id, |trigger| trigger.id).ok()
    }
}

#[inline(always)]
fn extra_reach(tuning: &MovementTuning) -> f64 {
    tuning.portal_reach_x.max(tuning.portal_reach_y).max(tuning.touch_reach).max(USUAL_REACH) - USUAL_REACH
}

impl PortalTrigger {
    /// Half the size of the box that fires it.
    pub fn half_size(&self, tuning: &MovementTuning) -> DVec2 {
        let usual =
            if self.on_touch { [tuning.touch_reach; 2] } else { [tuning.portal_reach_x, tuning.portal_reach_y] };
        DVec2::new(self.reach[0].unwrap_or(usual[0]), self.reach[1].unwrap_or(usual[1]))
    }

    fn covers(&self, point: DVec2, tuning: &MovementTuning) -> bool {
        (point - self.at).abs().cmple(self.half_size(tuning)).all()
    }

    /// Whether a move ends in its box, or goes in and out again.
    fn is_met(&self, from: DVec2, to: DVec2, tuning: &MovementTuning) -> bool {
        let (half, half_move, offset) = (self.half_size(tuning), (to - from) / 2.0, from.midpoint(to) - self.at);
        // A line misses a box only if x, y or the line's own normal separates them.
        let crosses = || {
            offset.abs().cmple(half + half_move.abs()).all()
                && half_move.perp_dot(offset).abs() <= half.dot(half_move.perp().abs())
        };
        self.covers(to, tuning) || (!self.covers(from, tuning) && crosses())
    }

    /// A body arrives a little above a portal, so the way down into a low box counts as inside it.
    fn holds_arrival(&self, point: DVec2, tuning: &MovementTuning) -> bool {
        let under = point.with_y(self.at.y.max(point.y).min(point.y + tuning.portal_lift));
        self.covers(under, tuning)
    }
}

#[inline(always)]
pub(super) fn enter_portal(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    let opens_doors = body.keys.up() && !body.up_used && body.since.door.ms(tuning) >= tuning.portal_cooldown_ms;
    let (triggers, from, to) = (&geometry.triggers, body.previous, body.position);
    if (opens_doors || triggers.any_on_touch) && tuning.use_portals {
        body.touched
            .tick(|id| triggers.index_of(id).is_some_and(|index| triggers.all[index].holds_arrival(to, tuning)));
        if !triggers.grid.is_clear(from.min(to) - extra_reach(tuning), from.max(to) + extra_reach(tuning)) {
            fire_nearest(body, opens_doors, geometry, tuning);
        }
    }
}

#[inline(never)]
fn fire_nearest(body: &mut Body, opens_doors: bool, geometry: &Geometry, tuning: &MovementTuning) {
    let (triggers, from, to) = (&geometry.triggers, body.previous, body.position);
    let mut nearest: Option<PortalTrigger> = None;
    triggers.near((from, to), 0.0, tuning, |trigger| {
        let rank = |trigger: &PortalTrigger| (trigger.at.distance_squared(to), trigger.id);
        let is_ready = if trigger.on_touch { body.touched.is_ready(trigger.id, tuning) } else { opens_doors };
        if is_ready && trigger.is_met(from, to, tuning) && nearest.is_none_or(|other| rank(trigger) < rank(&other)) {
            nearest = Some(*trigger);
        }
    });
    let Some(trigger) = nearest.filter(|_| !body.knocked_out) else { return };
    if trigger.on_touch {
        body.touched.note_fired(trigger.id);
    } else {
        body.since.door = TicksSince::NOW;
    }
    match trigger.effect {
        TriggerEffect::Launch(impulse) => body.knock(impulse),
        TriggerEffect::Spring => {
            let vx = tuning.spring_speed_x * body.facing() + tuning.spring_steer * body.keys.horizontal();
            body.knock(DVec2::new(vx, -tuning.spring_speed));
        }
        TriggerEffect::Teleport(target) => {
            body.up_used |= body.keys.up();
            body.arrive(target, geometry, tuning);
        }
        TriggerEffect::Exit | TriggerEffect::Nothing => body.up_used |= body.keys.up(),
    }
    body.trigger = trigger.id;
    body.record(BodyEvent::Portal);
}

impl Body {
    /// Whether something at `x` is nearer than any door or ladder that Up would take it to, and so gets that key.
    pub(crate) fn is_nearest_for_up(&self, x: f64, geometry: &Geometry, tuning: &MovementTuning) -> bool {
        // A fresh body has no cooldown to hide what Up would do.
        let mut trial = Self::placed(self.position, self.clock_ms, geometry);
        trial.step(Keys::UP, geometry, tuning);
        let door = geometry.portal_entered(&trial).map(|door| door.position.x);
        let ladder = trial.did(BodyEvent::Grab).then_some(trial.position.x);
        door.into_iter().chain(ladder).all(|other| (x - self.position.x).abs() < (other - self.position.x).abs())
    }

    /// Comes out of the portal at `portal`.
    pub(crate) fn arrive(&mut self, portal: DVec2, geometry: &Geometry, tuning: &MovementTuning) {
        self.teleport(portal - DVec2::Y * tuning.portal_lift);
        self.wait_to_leave_triggers(geometry, tuning);
    }

    /// Keeps the touch portals and springs that it is in from firing until it has left them.
    pub(crate) fn wait_to_leave_triggers(&mut self, geometry: &Geometry, tuning: &MovementTuning) {
        let at = self.position;
        geometry.triggers.near((at, at), tuning.portal_lift, tuning, |trigger| {
            if trigger.on_touch && trigger.holds_arrival(at, tuning) {
                self.touched.note_arrived_in(trigger.id);
            }
        });
    }
}

impl Geometry {
    /// The portal or spring that `body` set off in the last tick.
    pub fn portal_entered(&self, body: &Body) -> Option<&Portal> {
        if !body.did(BodyEvent::Portal) {
            return None;
        }
        self.triggers.index_of(body.trigger).map(|index| &self.scenery.portals[index])
    }

    /// The same, if it leads to another map.
    pub fn exit_entered(&self, body: &Body) -> Option<&Portal> {
        self.portal_entered(body).filter(|portal| portal.is_exit())
    }
}
