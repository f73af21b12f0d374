//! Names each thing that the game's data lacks only once, however many maps use it.

use std::collections::HashSet;

use super::GameMap;

const LISTED: usize = 4;

#[derive(Default)]
pub(crate) struct Missing {
    said: HashSet<String>,
    last_map: Option<u32>,
}

impl Missing {
    /// What `map` lacks that has not been named before.
    pub fn news(&mut self, map: Option<&GameMap>) -> Option<String> {
        let map = map.filter(|map| self.last_map.replace(map.id) != Some(map.id))?;
        let new: Vec<&str> = map.missing.iter().filter(|it| self.said.insert((*it).clone())).map(|it| &**it).collect();
        let more =
            (new.len() > LISTED).then(|| format!("; and {} more, which `samara check` lists", new.len() - LISTED));
        (!new.is_empty())
            .then(|| format!("left out: {}{}", new[..new.len().min(LISTED)].join("; "), more.unwrap_or_default()))
    }
}
