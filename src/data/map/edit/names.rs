//! Keeps a map's names pointing at things that have been renamed.

use crate::data::map::{Condition, Map};
use crate::plumbing::fields::{About, Names, change_names};
use crate::plumbing::name_list::NameList;

impl Map {
    /// Lets `change` have each name of a mob, an item, a map or a flag that it depends on.
    pub fn change_names(&mut self, change: &mut dyn FnMut(Names, &mut String)) {
        self.mobs.iter_mut().for_each(|mob| change(Names::Mob, &mut mob.kind));
        self.portals.iter_mut().flat_map(|portal| &mut portal.to_map).for_each(|map| change(Names::Map, map));
        let mut of_list =
            |kind, list: &mut NameList| change_names(list, About { names: Some(kind), ..About::default() }, change);
        self.switches.iter_mut().for_each(|switch| of_list(Names::Item, &mut switch.drops));
        let of_runs = self.runs.iter_mut().map(|it| (&mut it.when, &mut it.unless, &mut it.motion));
        for (when, unless, motion) in
            of_runs.chain(self.footholds.iter_mut().map(|it| (&mut it.when, &mut it.unless, &mut it.motion)))
        {
            [when, unless]
                .into_iter()
                .chain(motion.as_mut().map(|it| &mut it.when))
                .for_each(|it| of_list(Names::Flag, it));
        }
        for part in Vec::from_iter(self.objects().map(|(part, ..)| part)) {
            if let Some(Condition { mut when, mut unless }) =
                self.condition(part).filter(|it| *it != Condition::default())
            {
                [&mut when, &mut unless].into_iter().for_each(|list| of_list(Names::Flag, list));
                self.set_condition(&[part], Condition { when, unless });
            }
            if let Some(mut motion) = self.motion_of_object(part).filter(|it| !it.when.is_empty()) {
                of_list(Names::Flag, &mut motion.when);
                self.set_motion(&[part], Some(motion));
            }
        }
    }
}
