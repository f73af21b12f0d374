//! The end of a tick: portals, springs, and recovery from a fall out of the map.

use bevy::math::DVec2;

use super::body::Since;
use super::geometry::Geometry;
use super::scenery::{Effect, Trigger};
use super::{Body, BodyEvent, MovementTuning};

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
    let entering = body.keys.up() & !body.up_spent;
    let triggers = if entering { &geometry.scenery.triggers } else { &geometry.touch_triggers };
    if !triggers.is_empty() && tuning.use_portals && body.since.portal.ms(tuning) >= tuning.portal_cooldown_ms {
        fire_nearest(body, triggers, tuning);
    }
}

#[inline(never)]
fn fire_nearest(body: &mut Body, triggers: &[Trigger], tuning: &MovementTuning) {
    let gap = |trigger: &Trigger| trigger.at.distance_squared(body.position);
    let live =
        triggers.iter().filter(|trigger| trigger.covers(body.position, tuning) && trigger.effect != Effect::Nothing);
    let Some(trigger) = live.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return };
    match trigger.effect {
        Effect::Teleport(target) => body.arrive(target, tuning),
        Effect::Launch(impulse) => body.knock(impulse),
        Effect::Spring => {
            let vx = tuning.spring_speed_x * body.facing() + tuning.spring_steer * body.keys.horizontal();
            body.knock(DVec2::new(vx, -tuning.spring_speed));
        }
        Effect::Exit | Effect::Nothing => {}
    }
    (body.trigger, body.since.portal) = (trigger.id, Since::NOW);
    body.up_spent |= body.keys.up();
    body.note(BodyEvent::Portal);
}

impl Body {
    /// Comes out of the portal at `portal`.
    pub(crate) fn arrive(&mut self, portal: DVec2, tuning: &MovementTuning) {
        self.teleport(portal - DVec2::Y * tuning.portal_lift);
    }
}

#[inline(always)]
pub(super) fn recover(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.position.y > geometry.max.y + tuning.fall_margin {
        body.respawn(geometry, tuning);
        body.note(BodyEvent::Respawn);
    }
}
