//! Which mobs an attack finds.

use bevy::math::DVec2;

use crate::damage::{Area, CombatTuning, Hitbox, Role, Skill, TargetStats};
use crate::physics::Body;

/// A living mob, as an attack sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub id: u32,
    pub hitbox: Hitbox,
    pub stats: TargetStats,
    pub hp_percent: f64,
}

/// The box in which an attack with this role finds its first mob.
pub(crate) fn reach(role: Role, body: &Body, combat: &CombatTuning) -> Hitbox {
    let (far, heights) = match role {
        Role::Bonk | Role::MortalBlow => (combat.point_blank, [combat.swing_above, 0.0]),
        Role::Swing => (combat.swing_far, [combat.swing_above, combat.swing_below]),
        _ => (combat.arrow_range, [combat.arrow_height + combat.arrow_aim, combat.arrow_aim - combat.arrow_height]),
    };
    Hitbox::ahead(body.position(), body.facing(), [0.0, far], heights)
}

/// The mobs that `skill` hits, in the order that it hits them.
pub(super) fn find(skill: &Skill, body: &Body, mobs: &[Target], combat: &CombatTuning) -> Vec<Target> {
    let within = |area: Hitbox, origin: DVec2| {
        let mut found: Vec<Target> = mobs.iter().filter(|mob| mob.hitbox.touches(area)).copied().collect();
        let gap = |mob: &Target| (mob.hitbox.centre().x - origin.x).abs();
        found.sort_by(|a, b| gap(a).total_cmp(&gap(b)).then(a.id.cmp(&b.id)));
        found
    };
    let feet = body.position();
    let mut found = match skill.area {
        Area::Rain { x, y } => within(Hitbox::around(feet, DVec2::new(x, y)), feet),
        _ => within(reach(skill.role, body, combat), feet),
    };
    if let (Area::Blast { x, y, .. }, Some(&first)) = (skill.area, found.first()) {
        let centre = first.hitbox.centre();
        found.truncate(1);
        found.extend(
            within(Hitbox::around(centre, DVec2::new(x, y)), centre).into_iter().filter(|mob| mob.id != first.id),
        );
    }
    found.truncate(skill.mobs as usize);
    found
}
