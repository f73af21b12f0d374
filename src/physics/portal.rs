//! Portals and springs: the component, and the rule that fires them.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::geometry::Geometry;
use super::timers::TicksSince;
use super::{Body, BodyEvent, MovementTuning, PortalKind};

/// A portal or a spring.
///
/// The physics carries out springs, and portals within the map. One that leads to another map only
/// raises [`BodyEvent::Portal`], which the [`level`](crate::level) plugin acts on.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Portal {
    /// Each needs its own. A map numbers its portals from 0.
    pub id: u32,
    /// What other portals call it.
    pub name: String,
    /// Where it stands.
    pub position: DVec2,
    /// How it is entered.
    pub kind: PortalKind,
    /// The map that it leads to. Without one, `to_portal` is in this map.
    pub to_map: Option<String>,
    /// The portal that it leads to. If none has this name, it leads to the spawn.
    pub to_portal: Option<String>,
    /// The width of the box that fires it, in place of the tuning's.
    pub width: Option<f64>,
    /// The height of that box.
    pub height: Option<f64>,
    /// A spring's own velocity, in place of the tuning's. Up is negative.
    pub impulse: Option<DVec2>,
}

impl Portal {
    /// A portal with no name, which leads nowhere yet.
    pub fn new(id: u32, position: DVec2, kind: PortalKind) -> Self {
        Self {
            id,
            name: String::new(),
            position,
            kind,
            to_map: None,
            to_portal: None,
            width: None,
            height: None,
            impulse: None,
        }
    }
}

/// A [`Portal`] with its target looked up, ready for the rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trigger {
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

/// One trigger for each portal, in the same order.
pub(super) fn triggers(portals: &[Portal], spawn: DVec2) -> Vec<Trigger> {
    // Reversed, so that the first of a repeated name wins.
    let named = portals.iter().rev().filter(|portal| !portal.name.is_empty());
    let positions: BTreeMap<&str, DVec2> = named.map(|portal| (portal.name.as_str(), portal.position)).collect();
    let trigger = |portal: &Portal| Trigger {
        id: portal.id,
        at: portal.position,
        on_touch: matches!(portal.kind, PortalKind::Touch | PortalKind::Spring),
        reach: [portal.width, portal.height].map(|size| size.map(|size| size.abs() / 2.0)),
        effect: match (portal.kind, &portal.to_map, portal.to_portal.as_deref()) {
            (PortalKind::Spring, ..) => portal.impulse.map_or(TriggerEffect::Spring, TriggerEffect::Launch),
            (PortalKind::Marker, ..) | (_, None, None) => TriggerEffect::Nothing,
            (_, Some(_), _) => TriggerEffect::Exit,
            (_, None, Some(name)) => TriggerEffect::Teleport(positions.get(name).copied().unwrap_or(spawn)),
        },
    };
    portals.iter().map(trigger).collect()
}

impl Trigger {
    /// Half the size of the box that fires it.
    pub fn half_size(&self, tuning: &MovementTuning) -> DVec2 {
        let usual =
            if self.on_touch { [tuning.touch_reach; 2] } else { [tuning.portal_reach_x, tuning.portal_reach_y] };
        DVec2::new(self.reach[0].unwrap_or(usual[0]), self.reach[1].unwrap_or(usual[1]))
    }

    pub fn covers(&self, point: DVec2, tuning: &MovementTuning) -> bool {
        (point - self.at).abs().cmple(self.half_size(tuning)).all()
    }
}

#[inline(always)]
pub(super) fn enter_portal(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    let entering = body.keys.up() && !body.up_used;
    let triggers = if entering { &geometry.triggers } else { &geometry.touch_triggers };
    if !triggers.is_empty() && tuning.use_portals && body.since.portal.ms(tuning) >= tuning.portal_cooldown_ms {
        fire_nearest(body, triggers, tuning);
    }
}

#[inline(never)]
fn fire_nearest(body: &mut Body, triggers: &[Trigger], tuning: &MovementTuning) {
    let gap = |trigger: &Trigger| trigger.at.distance_squared(body.position);
    let live = triggers
        .iter()
        .filter(|trigger| trigger.covers(body.position, tuning) && trigger.effect != TriggerEffect::Nothing);
    let Some(trigger) = live.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return };
    match trigger.effect {
        TriggerEffect::Teleport(target) => body.arrive(target, tuning),
        TriggerEffect::Launch(impulse) => body.knock(impulse),
        TriggerEffect::Spring => {
            let vx = tuning.spring_speed_x * body.facing() + tuning.spring_steer * body.keys.horizontal();
            body.knock(DVec2::new(vx, -tuning.spring_speed));
        }
        TriggerEffect::Exit | TriggerEffect::Nothing => {}
    }
    body.trigger = trigger.id;
    body.since.portal = TicksSince::NOW;
    body.up_used |= body.keys.up();
    body.record(BodyEvent::Portal);
}

impl Body {
    /// Comes out of the portal at `portal`.
    pub(crate) fn arrive(&mut self, portal: DVec2, tuning: &MovementTuning) {
        self.teleport(portal - DVec2::Y * tuning.portal_lift);
    }
}

impl Geometry {
    /// The portal or spring that `body` set off in the last tick.
    pub fn portal_entered(&self, body: &Body) -> Option<&Portal> {
        if !body.did(BodyEvent::Portal) {
            return None;
        }
        self.scenery.portals.iter().find(|portal| portal.id == body.trigger)
    }

    /// The same, if it leads to another map.
    pub fn exit_entered(&self, body: &Body) -> Option<&Portal> {
        self.portal_entered(body).filter(|portal| portal.kind != PortalKind::Spring && portal.to_map.is_some())
    }
}
