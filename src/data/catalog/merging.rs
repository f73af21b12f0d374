//! Carries changes from one catalog to another: from the studio into a file, and from a file into the studio.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Catalog;
use crate::data::adventure::Adventure;
use crate::mechanics::damage::Skill;
use crate::plumbing::error::Result;
use crate::plumbing::files::ron::merged;

fn find<'a, T, K: PartialEq>(list: &'a [T], key: &K, key_of: &impl Fn(&T) -> K) -> Option<&'a T> {
    list.iter().find(|it| key_of(it) == *key)
}

/// Joins two edits of a list, entry by entry and field by field. An entry that one removed and the other changed stays.
fn merged_list<T: Clone + PartialEq + Serialize + DeserializeOwned, K: PartialEq>(
    [base, winner, other]: [&[T]; 3],
    key: impl Fn(&T) -> K,
) -> Result<Vec<T>> {
    if base == winner || base == other {
        return Ok(if base == winner { other } else { winner }.to_vec());
    }
    let mut list = Vec::new();
    for entry in winner {
        match [base, other].map(|it| find(it, &key(entry), &key)) {
            [Some(before), None] if before == entry => {}
            [Some(before), Some(others)] if before != others => list.push(merged(before, entry, others)?),
            _ => list.push(entry.clone()),
        }
    }
    let is_news = |it: &&T| find(winner, &key(it), &key).is_none() && find(base, &key(it), &key) != Some(it);
    list.extend(other.iter().filter(is_news).cloned());
    Ok(list)
}

fn merged_adventure(all @ [base, winner, other]: [&Adventure; 3]) -> Result<Adventure> {
    let [base_rest, winner_rest, other_rest] = [base, winner, other].map(|it| {
        let mut rest = it.clone();
        (rest.items, rest.drops, rest.npcs, rest.quests) = Default::default();
        rest
    });
    let mut joined = merged(&base_rest, &winner_rest, &other_rest)?;
    joined.items = merged_list(all.map(|it| &*it.items), |it| it.name.clone())?;
    joined.drops = merged_list(all.map(|it| &*it.drops), |it| (it.item.clone(), it.mob.clone()))?;
    joined.npcs = merged_list(all.map(|it| &*it.npcs), |it| it.name.clone())?;
    joined.quests = merged_list(all.map(|it| &*it.quests), |it| it.name.clone())?;
    Ok(joined)
}

/// The list of a file, after the game's list has gone from `saved` to `present`.
fn edited_list<T: Clone + PartialEq, K: PartialEq>([file, saved, present]: [&[T]; 3], key: impl Fn(&T) -> K) -> Vec<T> {
    let kept = file.iter().filter_map(|own| {
        let now = find(present, &key(own), &key)?;
        Some(if find(saved, &key(own), &key) == Some(now) { own } else { now }.clone())
    });
    let mut list = Vec::from_iter(kept);
    for (place, now) in present.iter().enumerate().filter(|(_, it)| find(file, &key(it), &key).is_none()) {
        // One that has been renamed keeps its place, and with that its comments.
        let next = || present[place..].iter().find_map(|later| list.iter().position(|it| key(it) == key(later)));
        match find(saved, &key(now), &key) {
            None => list.insert(next().unwrap_or(list.len()), now.clone()),
            Some(before) => list.extend((before != now).then(|| now.clone())),
        }
    }
    list
}

impl Catalog {
    /// Joins two edits of `base`. Where both changed the same field, `winner` has it. The result is yet to be checked.
    pub fn merged(all @ [base, winner, other]: [&Self; 3]) -> Result<Self> {
        let adventure = match all.map(|it| it.adventure.as_ref()) {
            _ if base.adventure == winner.adventure => other.adventure.clone(),
            [Some(base), Some(winner), Some(other)] if base != other => Some(merged_adventure([base, winner, other])?),
            _ => winner.adventure.clone(),
        };
        Ok(Self {
            classes: merged_list(all.map(|it| &*it.classes), |it| it.name.clone())?,
            weapons: merged_list(all.map(|it| &*it.weapons), |it| it.name)?,
            skills: merged_list(all.map(|it| &*it.skills), |it| it.name.clone())?,
            mobs: merged_list(all.map(|it| &*it.mobs), |it| it.name.clone())?,
            adventure,
            ..Self::default()
        })
    }

    /// A built-in skill that has only lost its key to another has not been edited, and gets the key back when that lets go.
    pub fn with_keys_given_back(&self) -> Self {
        let (mut data, built_in) = (self.clone(), Self::built_in());
        for (own, usual) in data.skills.iter_mut().zip(&built_in.skills).filter(|(own, usual)| own.key != usual.key) {
            let is_taken = self.skills.iter().any(|other| (other.key, &other.class) == (usual.key, &usual.class));
            if is_taken && *own == (Skill { key: None, ..usual.clone() }) {
                own.key = usual.key;
            }
        }
        data
    }

    /// These are a file's entries. Gives what it must hold once the game's data has gone from `saved` to `present`.
    pub fn edited(&self, saved: &Self, present: &Self) -> Self {
        let [saved, present] = &[saved, present].map(Self::with_keys_given_back);
        let all = [self, saved, present];
        Self {
            classes: edited_list(all.map(|it| &*it.classes), |it| it.name.clone()),
            weapons: edited_list(all.map(|it| &*it.weapons), |it| it.name),
            skills: edited_list(all.map(|it| &*it.skills), |it| it.name.clone()),
            mobs: edited_list(all.map(|it| &*it.mobs), |it| it.name.clone()),
            adventure: if saved.adventure == present.adventure { self } else { present }.adventure.clone(),
            ..Self::default()
        }
    }
}
