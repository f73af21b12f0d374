//! The game's own numbers for Samara's skills, and how each is acted out.
//!
//! The data does not say what a skill does. So a skill keeps its shape, its formula and its status, and only takes
//! the numbers for them, by its id.

use std::sync::Arc;

use super::animation::number;
use super::{GameFiles, Place, lock};
use crate::data::formats::Node;
use crate::mechanics::damage::{Formula, Shape, Skill};
use crate::plumbing::constants::Curve;
use crate::plumbing::error::Result;

const MAX_LEVELS: u32 = 255;
const MAX_EFFECTS: usize = 4;

#[derive(Debug, PartialEq)]
pub(crate) struct GameSkill {
    /// The stances that it may be acted out in. With none, it is the weapon's.
    pub actions: Vec<String>,
    /// The animations that play on its user, and whether each is behind.
    pub effects: Vec<(String, bool)>,
}

/// Where its `icon`, its `ball` and its `hit` are.
pub(crate) fn skill_path(id: u32) -> String {
    format!("Skill/{:03}.img/skill/{id:07}", id / 10_000)
}

/// The fields of a level that may hold the number which [`Skill::curves_mut`] calls `name`. The first that is there counts.
fn fields_for(name: &str, skill: &Skill) -> &'static [&'static str] {
    match name {
        "percent" if skill.formula == Some(Formula::Magic) => &["mad"],
        "percent" if skill.formula == Some(Formula::Heal) => &["hp"],
        "percent" if matches!(skill.shape, Shape::Blast { .. }) => &["x"],
        "percent" | "critical damage" => &["damage"],
        "MP" => &["mpCon"],
        "HP" => &["hpCon"],
        "mastery" => &["mastery"],
        "seconds" => &["time"],
        "chance" | "status chance" | "knockback chance" | "critical chance" => &["prop"],
        "reach" => &["range", "rb.x"],
        "reach up" => &["rb.y"],
        "attack" => &["pad"],
        "magic" => &["mad"],
        "pdd" => &["pdd"],
        "mdd" => &["mdd"],
        "accuracy" => &["acc", "x"],
        "avoid" => &["eva"],
        "speed" => &["speed"],
        "jump" => &["jump"],
        "attack_speed" | "mp_shield" | "reflect" | "max_hp" | "hp_per_level" | "mp_per_level" => &["x"],
        "drain" | "kills below" => &["x"],
        "max_mp" | "kill chance" => &["y"],
        "lowers attack" => &["-x"],
        "lowers defence" => &["-y"],
        _ => &[],
    }
}

fn value(level: &Node, field: &str) -> Option<f64> {
    match field {
        "rb.x" => level.vector("rb").map(|corner| corner.0),
        "rb.y" => level.vector("rb").map(|corner| corner.1),
        _ if let Some(field) = field.strip_prefix('-') => number(level, field).map(f64::abs),
        _ => number(level, field),
    }
}

/// With a point for each level. None if no level has any of `fields`.
fn curve(levels: &[Place], fields: &[&str], usual: f64) -> Option<Curve> {
    let field = fields.iter().find(|field| levels.iter().any(|level| value(level, field).is_some()))?;
    Some(Curve((1..).zip(levels).map(|(number, level)| (number, value(level, field).unwrap_or(usual))).collect()))
}

impl GameFiles {
    /// `skill` with the data's numbers, if the data has it.
    pub fn numbers_for(&self, skill: &Skill) -> Result<Option<Arc<Skill>>> {
        let Some(&id) = skill.ids.first() else { return Ok(None) };
        let mut known = lock(&self.0.skills);
        let earlier = known.entry(id).or_default();
        if let Some((_, found)) = earlier.iter().find(|(asked, _)| asked == skill) {
            return found.clone();
        }
        let found = self.read_numbers(id, skill).map(|it| it.map(Arc::new));
        earlier.push((skill.clone(), found.clone()));
        found
    }

    fn read_numbers(&self, id: u32, usual: &Skill) -> Result<Option<Skill>> {
        let Some(own) = self.optional(&skill_path(id))? else { return Ok(None) };
        let Some(folder) = self.child(&own, "level").transpose()? else {
            return Err(own.fault("has formulas in place of levels, which Samara does not read"));
        };
        let levels = (1..=MAX_LEVELS).map_while(|level| self.child(&folder, &level.to_string()));
        let levels = levels.collect::<Result<Vec<_>>>()?;
        let top = levels.last().ok_or_else(|| own.fault("has no levels"))?;
        let mut skill = Skill { max_level: levels.len() as u32, ..usual.clone() };
        for (name, old) in skill.curves_mut() {
            curve(&levels, fields_for(name, usual), 0.0).into_iter().for_each(|new| *old = new);
        }
        if usual.deals_damage() {
            skill.hits = curve(&levels, &["attackCount", "bulletCount"], 1.0).unwrap_or(skill.hits);
            skill.targets = number(top, "mobCount").map_or(skill.targets, |count| count as u32);
        }
        let ammo = number(top, "bulletConsume").or(number(top, "bulletCount")).filter(|_| usual.cost.ammo > 0);
        skill.cost.ammo = ammo.map_or(skill.cost.ammo, |count| count as u32);
        if let (Shape::Blast { x, y, .. }, Some(corner)) = (&mut skill.shape, top.vector("rb")) {
            (*x, *y) = (corner.0, corner.1);
        }
        skill.fault().map_or(Ok(Some(skill)), |fault| Err(own.fault(format!("has numbers that do not fit: {fault}"))))
    }

    /// None if the data lacks it.
    pub fn skill_art(&self, id: u32) -> Option<Arc<GameSkill>> {
        let read = || {
            let own = self.find(&skill_path(id)).ok()?;
            let named = own.child("action").into_iter().flat_map(|it| [it].into_iter().chain(&it.children));
            let effects = own.children.iter().filter(|child| child.name.starts_with("effect")).take(MAX_EFFECTS);
            let effect = |it: &Node| (format!("{}/{}", own.path(), it.name), number(it, "z").is_some_and(|z| z < 0.0));
            let actions = named.filter_map(|it| Some(it.value.as_ref()?.to_string())).collect();
            Some(Arc::new(GameSkill { actions, effects: effects.map(effect).collect() }))
        };
        lock(&self.0.skill_art).entry(id).or_insert_with(read).clone()
    }
}
