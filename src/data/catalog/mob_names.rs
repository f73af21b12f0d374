//! Which kind of mob a name means, wherever it was typed.

use super::{BUILT_IN, Catalog, MobKind};
use crate::plumbing::error::Result;
use crate::plumbing::names;

/// The game's mobs go by number, and so do those of an export.
fn id_of(name: &str) -> Option<u32> {
    name.parse().ok()
}

impl Catalog {
    pub fn listed_kind(&self, name: &str) -> Option<&MobKind> {
        // The tick asks this many times for each mob, so the usual cases make no list.
        let exact = self.mobs.iter().find(|kind| kind.name == name);
        exact.or_else(|| match id_of(name) {
            Some(id) => self.mobs.iter().find(|kind| id_of(&kind.name) == Some(id)),
            None => match names::matching(name, self.mobs_by_name())[..] {
                [(_, kind)] => Some(kind),
                _ => None,
            },
        })
    }

    fn mobs_by_name(&self) -> impl Iterator<Item = (&str, &MobKind)> + Clone {
        self.mobs.iter().map(|kind| (&*kind.name, kind))
    }

    /// The one spelling of a mob's name that the rules compare.
    pub fn mob_name(&self, typed: &str) -> String {
        let listed = self.listed_kind(typed).map(|kind| kind.name.clone());
        listed.or_else(|| Some(id_of(typed)?.to_string())).unwrap_or_else(|| typed.to_owned())
    }

    /// Refuses the first name that is neither one kind's nor a number.
    pub fn check_mobs<'a>(&self, kinds: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let mut doubtful = kinds.into_iter().filter(|name| id_of(name).is_none() && self.listed_kind(name).is_none());
        doubtful.try_for_each(|name| names::find("mob", name, self.mobs_by_name()).map(drop))
    }

    /// The kind with this name, or the stand-in for a numbered mob. [`Self::check_mobs`] keeps other names out.
    pub fn mob_kind(&self, name: &str) -> &MobKind {
        self.listed_kind(name).unwrap_or_else(|| self.stand_in(name))
    }

    /// One of the built-in kinds, as the designer has it unless that is a boss or a dummy.
    fn stand_in(&self, id: &str) -> &MobKind {
        // Ids of the same length and first digit are mobs of about the same level.
        let rank = id.bytes().next().filter(|_| id.len() >= 7).map_or(0, |digit| digit.saturating_sub(b'0') / 2);
        let variety = id.bytes().map(usize::from).sum::<usize>() % 2;
        let wild = BUILT_IN.mobs.iter().filter(|kind| !kind.training);
        let usual = wild.take(usize::from(rank) + variety + 1).last().expect("some mobs are built in");
        self.listed_kind(&usual.name).filter(|own| !own.boss && !own.training).unwrap_or(usual)
    }
}
