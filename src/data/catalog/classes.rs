//! Finding classes, and checking the names by which classes, skills and heroes point at each other.

use super::Catalog;
use crate::data::adventure::title_of;
use crate::mechanics::damage::{Class, FIRST_CLASS, Trigger};
use crate::plumbing::error::{Error, Result, unknown};
use crate::plumbing::names;

impl Class {
    pub fn title(&self) -> String {
        title_of(&self.name, &self.title)
    }
}

impl Catalog {
    /// The one with this name. With none such, it is the one that the adventure is written for, or else the first.
    pub fn class(&self, name: &str) -> &Class {
        let named = |name: &str| self.classes.iter().find(|class| class.name == name);
        let usual = || named(&self.adventure.as_ref()?.class).or(self.classes.first());
        named(name).or_else(usual).or(self.classes.first()).expect("there are built-in classes")
    }

    /// Those that a player can choose: all, or in an adventure those that it has a hero for.
    pub fn playable(&self) -> Vec<&Class> {
        let Some(adventure) = &self.adventure else { return self.classes.iter().collect() };
        let others = adventure.heroes.iter().map(|hero| self.class(&hero.class));
        [self.class("")].into_iter().chain(others).collect()
    }

    /// The class that a user means by `name`, if it can be played.
    pub fn find_class(&self, name: &str) -> Result<&Class> {
        let class = names::find("class", name, self.classes.iter().map(|class| (&class.name, class)))?;
        let playable = Vec::from_iter(self.playable().into_iter().map(|class| &*class.name));
        if playable.contains(&&*class.name) {
            return Ok(class);
        }
        Err(Error::new(format!(
            "the adventure has no {} among its `heroes`, only: {}",
            class.name,
            playable.join(", ")
        )))
    }

    /// The first entry that names a class or a skill that is not there, and the error.
    pub(super) fn loose_name(&self) -> Option<(String, Error)> {
        // A file's own entries are also kept apart, without the built-in ones that they name.
        if self.classes.iter().all(|class| class.name != FIRST_CLASS) || self.skill("attack").is_none() {
            return None;
        }
        let in_field = |field: &str, error: Error| Error::new(format!("in `{field}`, {error}"));
        let class = |field: &str, name: &String| {
            let known = || self.classes.iter().map(|class| &class.name);
            known().all(|own| own != name).then(|| in_field(field, unknown("class", name, known())))
        };
        let skill = |field: &str, name: &String| {
            self.skill(name)
                .is_none()
                .then(|| in_field(field, unknown("skill", name, self.skills.iter().map(|it| &it.name))))
        };
        let of_skills = self.skills.iter().filter_map(|it| {
            let after = if let Trigger::After { skills, .. } = &it.trigger { &skills[..] } else { &[] };
            let fault = class("class", &it.class)
                .or_else(|| it.needs.iter().find_map(|(name, _)| skill("needs", name)))
                .or_else(|| after.iter().find_map(|name| skill("trigger", name)));
            Some((it.name.clone(), fault?))
        });
        let of_classes = self
            .classes
            .iter()
            .filter_map(|it| Some((it.name.clone(), it.borrows.iter().find_map(|(name, _)| skill("borrows", name))?)));
        let heroes = self.adventure.iter().flat_map(|it| it.heroes.iter().map(|hero| &hero.class).chain([&it.class]));
        let of_heroes =
            heroes.filter(|name| !name.is_empty()).filter_map(|name| Some((name.clone(), class("class", name)?)));
        of_skills.chain(of_classes).chain(of_heroes).next()
    }
}
