//! The player's velocity and CCD pieces, and everyone's boxes.

use bevy::math::DVec2;
use bevy::prelude::{Query, Res, Single, With};
use bevy_egui::egui::Color32;

use super::painter::MAX_BOXES;
use super::{MapPainter, footholds};
use crate::mechanics::damage::{Hitbox, Skills, Stats};
use crate::mechanics::physics::{Body, SpatialIndex};
use crate::play::combat::{Archer, Mob, Traps, targets};
use crate::play::level::Lead;
use crate::window::session::TuningDocument;
use crate::window::view::hud::style::{BLUE, GOLD, GREEN, RED};

/// The velocity's arrow is as long as this much travel.
const ARROW_SECONDS: f64 = 0.15;

pub(super) fn show_motion(painter: MapPainter, player: Single<&Body, With<Lead>>, index: Res<SpatialIndex>) {
    if let Some(slot) = player.floor() {
        footholds::highlight(&painter, slot, GOLD, &index);
    }
    let at = player.position();
    let velocity = player.velocity();
    let pieces = player.substeps();
    let tip = at + velocity * ARROW_SECONDS;
    let barb = velocity.normalize_or_zero() * 6.0;
    painter.path(&[at, tip], 2.0, BLUE);
    painter.path(&[tip - barb + barb.perp() * 0.6, tip, tip - barb - barb.perp() * 0.6], 2.0, BLUE);
    for cut in (0..=pieces.min(200)).filter(|_| pieces > 0) {
        painter.dot(player.interpolated(f64::from(cut) / f64::from(pieces.min(200))), 3.0, RED);
    }
    let state =
        player.foothold().map_or_else(|| format!("{}, {pieces} CCD", player.stance().name()), |id| format!("on {id}"));
    painter.text(
        at - DVec2::Y * 84.0,
        0.0,
        format!("({:.1}, {:.1}) px/s, {state}", velocity.x, velocity.y),
        Color32::WHITE,
    );
}

pub(super) fn show_boxes(
    painter: MapPainter,
    player: Single<(&Body, &Stats, &Skills), With<Lead>>,
    mobs: Query<(&Mob, &Body)>,
    (document, traps, index): (Res<TuningDocument>, Res<Traps>, Res<SpatialIndex>),
) {
    let ((player, stats, skills), rules) = (*player, &document.tuning.rules);
    let (combat, attacker) = (&rules.combat, rules.attacker_with(stats, skills));
    let reach = |name: &str, is_stab: bool| targets::reach(attacker.basic(name), is_stab, player, attacker);
    let mut own = match attacker.weapon() {
        Some(kind) => [
            Some((reach("attack", false), Color32::WHITE, "swing")),
            kind.stab.map(|_| (reach("attack", true), GOLD, "stab")),
            kind.throws.map(|_| (reach("throw", false), BLUE, "throw")),
        ]
        .into_iter()
        .flatten()
        .collect(),
        None => vec![
            (reach("shot", false), BLUE, "arrows"),
            (
                Hitbox::swing(player.position(), player.facing(), combat.final_attack_margin, combat),
                GOLD,
                "Final Attack",
            ),
            (reach("bonk", false), Color32::WHITE, "bonk"),
        ],
    };
    own.push((Archer::hurt_box(player, combat), GREEN, ""));
    let of_mobs = mobs.iter().filter(|(mob, _)| mob.is_alive()).map(|(mob, body)| mob.hitbox(body, rules));
    let hazards = index.scenery.hazards.iter().filter(|hazard| hazard.is_on(player.clock_ms) && traps.allow(hazard));
    let of_hazards = hazards.map(|hazard| hazard.corners_at(player.clock_ms)).map(|(min, max)| Hitbox { min, max });
    let harmful = of_mobs.chain(of_hazards).map(|hitbox| (hitbox, RED, ""));
    for (hitbox, color, name) in
        own.into_iter().chain(harmful.filter(|(hitbox, ..)| painter.sees(hitbox.min, hitbox.max)).take(MAX_BOXES))
    {
        painter.frame(hitbox.min, hitbox.max, color);
        painter.text(hitbox.centre().with_y(hitbox.min.y), -8.0, name, color);
    }
}
