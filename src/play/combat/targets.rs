//! Which mobs an attack finds.

use bevy::math::DVec2;

use super::Mob;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Attacker, Boost, CombatTuning, Formula, Hitbox, Only, Shape, Skill, TargetStats};
use crate::mechanics::physics::Body;
use crate::mechanics::physics::sweep::Sweep;

/// A living mob, as an attack sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub id: u32,
    pub hitbox: Hitbox,
    pub stats: TargetStats,
    pub hp_percent: f64,
    pub is_breakable: bool,
}

impl Target {
    pub fn of(mob: &Mob, body: &Body, rules: &Rules) -> Self {
        let mut stats = rules.target(mob.kind(rules));
        stats.pdd = stats.pdd.saturating_sub(mob.ailments.lowered.pdd);
        Self {
            id: mob.id(),
            hitbox: mob.hitbox(body, rules),
            stats,
            hp_percent: 100.0 * mob.hp_share(rules),
            is_breakable: false,
        }
    }
}

/// The walls that stop an archer's attacks: those that are solid for the archer, unless the tuning says none.
#[derive(Clone, Copy)]
pub(crate) struct Cover<'a>(Option<Sweep<'a>>);

impl<'a> Cover<'a> {
    pub fn new(walls: Sweep<'a>, combat: &CombatTuning) -> Self {
        Self(combat.walls_stop_arrows.then_some(walls))
    }

    /// A mob whose head shows over a low wall can be hit.
    pub fn hides(self, mob: &Target, from: DVec2) -> bool {
        let centre = mob.hitbox.centre();
        self.0.is_some_and(|walls| {
            // A crate's own walls do not hide it.
            if mob.is_breakable {
                return walls.is_walled_off(from, from.clamp(mob.hitbox.min - 1.0, mob.hitbox.max + 1.0));
            }
            [centre, centre.with_y(mob.hitbox.min.y)].into_iter().all(|to| walls.is_walled_off(from, to))
        })
    }

    /// Where an arrow that is aimed at `to` ends.
    pub fn end_of_flight(self, from: DVec2, to: DVec2) -> DVec2 {
        self.0.and_then(|walls| walls.first_wall(from, to)).map_or(to, |share| from.lerp(to, share))
    }
}

/// Where arrows leave from.
pub(crate) fn bow(body: &Body, combat: &CombatTuning) -> DVec2 {
    body.position() - DVec2::Y * combat.arrow_height
}

/// How far ahead `skill` finds a mob, unless it is a blow.
pub(crate) fn range(skill: &Skill, attacker: Attacker) -> f64 {
    let throwing =
        attacker.weapon().and_then(|kind| kind.throws).filter(|_| !skill.formula.is_some_and(Formula::is_spell));
    let usual = throwing.map_or(attacker.combat.arrow_range, |it| it.reach);
    skill.reach.as_ref().map_or(usual, |reach| reach.at(attacker.level(skill))) + attacker.boosts.of(Boost::Reach)
}

/// The box in which `skill` finds its first mob.
pub(crate) fn reach(skill: &Skill, is_stab: bool, body: &Body, attacker: Attacker) -> Hitbox {
    let combat = attacker.combat;
    let or_own = |usual: f64| skill.reach.as_ref().map_or(usual, |reach| reach.at(attacker.level(skill)));
    let (ahead, heights) = match attacker.weapon().map(|kind| kind.blow(is_stab)) {
        _ if skill.is_point_blank() || skill.formula == Some(Formula::Bonk) => {
            ([0.0, or_own(combat.point_blank)], [combat.swing_above, 0.0])
        }
        _ if !skill.is_blow() => (
            [0.0, range(skill, attacker)],
            [combat.arrow_height + combat.arrow_aim, combat.arrow_aim - combat.arrow_height],
        ),
        Some(blow) => ([blow.ahead.0, or_own(blow.ahead.1)], [-blow.y.0, blow.y.1]),
        None => ([0.0, or_own(combat.swing_far)], [combat.swing_above, combat.swing_below]),
    };
    Hitbox::ahead(body.position(), body.facing(), ahead, heights)
}

/// The mobs that `skill` hits, in the order that it hits them.
pub(crate) fn find(
    skill: &Skill,
    is_stab: bool,
    body: &Body,
    mobs: &[Target],
    cover: Cover,
    attacker: Attacker,
) -> Vec<Target> {
    // No skill breaks anything through a wall, or no puzzle could rely on one.
    let is_open_to_it = |mob: &&Target| {
        skill.only.is_none_or(|Only::Undead| mob.stats.undead)
            && !(mob.is_breakable && cover.hides(mob, bow(body, attacker.combat)))
    };
    let within = |area: Hitbox, origin: DVec2, cover: Cover| {
        let mut found: Vec<Target> = mobs
            .iter()
            .filter(is_open_to_it)
            .filter(|mob| mob.hitbox.touches(area) && !cover.hides(mob, origin))
            .copied()
            .collect();
        let gap = |mob: &Target| (mob.hitbox.centre().x - origin.x).abs();
        found.sort_by(|a, b| gap(a).total_cmp(&gap(b)).then(a.id.cmp(&b.id)));
        found
    };
    let (feet, level) = (body.position(), attacker.level(skill));
    let mut found = match &skill.shape {
        Shape::Around { x, y } => within(Hitbox::around(feet, DVec2::new(x.at(level), y.at(level))), feet, Cover(None)),
        Shape::Strike => within(reach(skill, is_stab, body, attacker), feet, Cover(None)),
        _ => within(reach(skill, is_stab, body, attacker), bow(body, attacker.combat), cover),
    };
    if let (&Shape::Blast { x, y, .. }, Some(&first)) = (&skill.shape, found.first()) {
        let centre = first.hitbox.centre();
        found.truncate(1);
        found.extend(
            within(Hitbox::around(centre, DVec2::new(x, y)), centre, cover)
                .into_iter()
                .filter(|mob| mob.id != first.id),
        );
    }
    found.truncate(skill.targets as usize);
    found
}
