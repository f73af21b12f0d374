//! Arrows in flight. Each carries a number that is already rolled, and delivers it on arrival.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::targets::Quarry;
use super::{Cue, Mob, MobHit, Setup};
use crate::damage::{Area, Class, Hit, Role, Sent, Skill};
use crate::physics::Body;

/// Where Arrow Rain's arrows start, from the mob that they fall on.
const RAIN_OFFSET: DVec2 = DVec2::new(-50.0, -220.0);

#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) struct Arrow {
    pub serial: u64,
    pub from: DVec2,
    /// It follows its mob, since the hit is already decided.
    pub to: DVec2,
    pub look: Look,
    /// Ticks since the attack, and at which of them it leaves and arrives.
    pub age: u32,
    pub leaves: u32,
    pub arrives: u32,
    pub payload: Option<Payload>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Payload {
    mob: u32,
    hit: Hit,
    line: u32,
    kills: bool,
    impact: Impact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Arrow {
        glow: Option<(u8, u8, u8)>,
    },
    Bolt,
    /// A blow with the weapon.
    Blow,
    /// The rest of a blast, which only needs to arrive.
    Unseen,
}

impl Look {
    pub(super) fn of(skill: &Skill) -> Self {
        match skill.role {
            Role::Bonk | Role::Swing => Self::Blow,
            Role::Magic => Self::Bolt,
            _ => Self::Arrow { glow: skill.glow },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Impact {
    Spark,
    Explosion,
}

/// How one packet's arrows leave the archer.
pub(super) struct Volley<'a> {
    pub body: &'a Body,
    pub setup: &'a Setup,
    pub targets: &'a [Quarry],
    pub delay_ms: f64,
    pub first_line: u32,
    pub kills: bool,
}

impl Volley<'_> {
    pub fn arrows(&self, sent: &Sent) -> Vec<Arrow> {
        let (combat, skill, facing) = (&self.setup.rules.combat, sent.skill, self.body.facing());
        let bow = self.body.position() - DVec2::Y * combat.arrow_height;
        let bonked = sent.outcome.beats.first().is_some_and(|beat| beat.formula.class == Class::TrueBonk);
        let look = if bonked { Look::Blow } else { Look::of(skill) };
        let sky = |over: DVec2| over + RAIN_OFFSET * DVec2::new(facing, 1.0);
        let flight_ms =
            |from: DVec2, to: DVec2| if look == Look::Blow { 0.0 } else { from.distance(to) * combat.arrow_ms_per_px };
        let arrow = |from: DVec2, to: DVec2, wait_ms: f64| {
            let (leaves_ms, movement) = (self.delay_ms + wait_ms, &self.setup.movement);
            let (leaves, arrives) = (movement.ticks(leaves_ms), movement.ticks(leaves_ms + flight_ms(from, to)));
            Arrow { serial: 0, from, to, look, age: 0, leaves, arrives, payload: None }
        };
        let mut arrows = Vec::new();
        for line in 0..skill.arrows {
            let gap = f64::from(line) * combat.arrow_gap_ms;
            let (mut from, mut wait) = (bow, gap);
            for (index, (mob, beat)) in self.targets.iter().zip(&sent.outcome.beats).enumerate() {
                let to = mob.hitbox.centre();
                let (mut next, impact) = match skill.area {
                    Area::Rain { .. } => (arrow(sky(to), to, gap), Impact::Spark),
                    Area::Blast { .. } if index > 0 => {
                        (Arrow { look: Look::Unseen, ..arrow(to, to, wait) }, Impact::Spark)
                    }
                    Area::Blast { .. } => (arrow(from, to, wait), Impact::Explosion),
                    Area::Pierce { .. } => (arrow(from, to, wait), Impact::Spark),
                    Area::Line => (arrow(bow, to, gap), Impact::Spark),
                };
                // A piercing arrow flies on from each mob, and a blast waits for its arrow.
                (from, wait) = (to, wait + flight_ms(next.from, to));
                let hit = beat.hits[line as usize];
                next.payload =
                    Some(Payload { mob: mob.id, hit, line: self.first_line + line, kills: self.kills, impact });
                arrows.push(next);
            }
            if let Area::Rain { x, .. } = skill.area {
                let spots = [-0.9, 0.5, -0.2, 0.9, -0.55, 0.2].map(|share| self.body.position() + DVec2::X * x * share);
                arrows.extend(
                    (0..).zip(spots).map(|(order, spot)| arrow(sky(spot), spot, gap + f64::from(order) * 30.0)),
                );
            } else if self.targets.is_empty() {
                arrows.push(arrow(bow, bow + DVec2::X * facing * combat.arrow_range, gap));
            }
        }
        arrows
    }
}

pub(super) fn fly(
    mut commands: Commands,
    mut arrows: Query<(Entity, &mut Arrow)>,
    mut mobs: Query<(&mut Mob, &mut Body)>,
    setup: Res<Setup>,
    (mut hits, mut cues): (MessageWriter<MobHit>, MessageWriter<Cue>),
) {
    let mut flying: Vec<_> = arrows.iter_mut().collect();
    flying.sort_by_key(|(_, arrow)| arrow.serial);
    for (entity, mut arrow) in flying {
        if arrow.age == arrow.leaves {
            cues.write(Cue::Loosed(arrow.look));
        }
        let arrived = arrow.age >= arrow.arrives;
        arrow.age += 1;
        if arrived {
            commands.entity(entity).despawn();
        }
        let Some(Payload { mob: id, hit, line, kills, impact }) = arrow.payload else { continue };
        let Some((mut mob, mut body)) = mobs.iter_mut().find(|(mob, _)| mob.id() == id) else { continue };
        let hitbox = mob.hitbox(&body, &setup.rules);
        arrow.to = hitbox.centre();
        if arrived {
            mob.take_hit(hit.damage, kills, &mut body, &setup);
            let position = DVec2::new(arrow.to.x, hitbox.min.y);
            hits.write(MobHit { mob: id, damage: hit.damage, critical: hit.crit, position, line, impact });
            if kills && hit.damage > 0 {
                cues.write(Cue::Announce { at: position, text: "Instant kill!".to_owned() });
            }
        }
    }
}
