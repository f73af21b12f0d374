use super::*;
use crate::mechanics::damage::{Formula, Shape};
use crate::testing::assert_has;

const OLD_SKILLS: &str = include_str!("../../../tests/released/v2/skills.ron");

fn skills(text: &str) -> Result<Vec<Skill>> {
    Catalog::default().with_text(text).map(|catalog| catalog.skills)
}

#[test]
fn the_skills_of_version_2_migrate_to_those_that_are_built_in_now() {
    let migrated = skills(OLD_SKILLS).unwrap();
    assert_eq!((migrated.len(), &migrated[..]), (13, &Catalog::built_in().skills[..13]));
    let old = skills(include_str!("../../../tests/released/v2/last-lantern.ron")).unwrap();
    let new = skills(include_str!("../../../assets/adventure/data.ron")).unwrap();
    // The last is a placeholder, which now spells its chance of 0 out.
    assert_eq!((old.len(), &old[..7]), (8, &new[..7]));
}

#[test]
fn a_migrated_text_means_the_same_and_keeps_its_comments() {
    let text = migrate_text(OLD_SKILLS.to_owned()).unwrap();
    assert_eq!(skills(&text).unwrap(), skills(OLD_SKILLS).unwrap());
    assert_has(&text, &["// `percent` is the spell attack.", "// Some sources give", "percent: [(1, 141), (20, 260)]"]);
    assert!(!["role:", "arrows:", "area:", "kill_below:"].iter().any(|old| text.contains(old)), "{text}");
    assert_eq!(migrate_text(text.clone()).unwrap(), text);
}

#[test]
fn an_entry_with_no_fields_of_either_version_is_the_shot_that_it_always_was() {
    let skill = skills(r#"(skills: [(name: "dart", ids: [9], percent: 150)])"#).unwrap().remove(0);
    assert_eq!((skill.shape, skill.formula, skill.cost.ammo), (Shape::Missile, Some(Formula::Standard), 1));
    assert_eq!(skill.percent.at(9), 150.0);
}

#[test]
fn a_skill_that_cannot_work_is_refused_by_name() {
    for (fields, cause) in [
        ("arrows: 2, shape: Missile, formula: Standard", "`arrows` is `hits`"),
        ("hits: 2", "one of a `formula`, a `buff`"),
        ("formula: Standard", "both a `formula` and a `shape`"),
        ("trigger: Passive, shape: Melee, formula: Swing", "cannot be `Passive`"),
        ("buff: (critical: (chance: 5, damage: 200))", "must be `Passive`"),
        ("buff: (free_ammo: true), status: Knockback(chance: 5)", "only an attack"),
        ("shape: Missile, formula: Magic, cost: (mp: -1)", "a curve needs"),
    ] {
        let error = skills(&format!(r#"(skills: [(name: "dart", ids: [9], {fields})])"#)).unwrap_err();
        assert_has(error, &["dart", cause]);
    }
    assert_has(skills(r#"(skills: [(name: "dart", shap: Melee)])"#).unwrap_err(), &["did you mean `shape`"]);
}
