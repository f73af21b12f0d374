//! Joins a cause to an effect, making and naming the flag between them.

use crate::data::map::flags::Wiring;
use crate::data::map::{Condition, Map, Part};
use crate::mechanics::physics::Motion;
use crate::plumbing::name_list::NameList;

impl Map {
    /// `word`, or that with a number if the map has such a flag already.
    pub fn new_flag(&self, word: &str) -> NameList {
        let wiring = Wiring::new(self);
        let mut names = std::iter::once(word.to_owned()).chain((2..).map(|number| format!("{word}-{number}")));
        NameList::new(names.find(|name| wiring.bit(name) == 0)).unwrap_or_default()
    }

    /// Makes `cause` do to `effect` what one would expect: open a gate, lay a bridge, start a lift or stop a hazard. With
    /// `is_reversed` it does the opposite. If the two are joined already, it cuts the wire. False if they cannot be joined.
    pub fn wire(&mut self, cause: Part, effect: Part, is_reversed: bool) -> bool {
        let sets = self.object(cause).and_then(|it| it.flags_set()).filter(|_| cause != effect);
        let Some((sets, Condition { mut when, mut unless })) = sets.zip(self.condition(effect)) else { return false };
        let lines = self.lines();
        let own = Vec::from_iter(lines.of(&Part::line_ids(&[effect])).into_iter().map(|index| &lines.segments[index]));
        let mut motion: Option<Motion> = own.first().and_then(|it| it.motion).or(self.motion_of_object(effect));
        let mut runs = motion.map(|motion| motion.when).unwrap_or_default();
        if let Some(joined) = sets.iter().find(|name| [when, unless, runs].iter().any(|list| list.has(name))) {
            let is_one_of_an_arena =
                matches!(cause, Part::Mob(_)) && self.mobs.iter().filter(|mob| mob.flag.has(joined)).count() > 1;
            if is_one_of_an_arena {
                self.object_mut(cause).into_iter().for_each(|mob| mob.set_flags(sets.without(joined)));
            } else {
                [when, unless, runs] = [when, unless, runs].map(|list| list.without(joined));
            }
        } else {
            let is_hazard = matches!(effect, Part::Hazard(_));
            let is_in_the_way = is_hazard || own.iter().any(|it| it.from.0 >= it.to.0);
            let is_lift = motion.is_some() && !is_hazard && !is_reversed;
            let word = match effect {
                _ if is_lift => "lift",
                Part::Line(_) => {
                    if is_in_the_way {
                        "gate"
                    } else {
                        "bridge"
                    }
                }
                Part::Portal(_) => "door",
                Part::Mob(_) => "wave",
                Part::Hazard(_) => "trap",
                Part::Ladder(_) => "ladder",
                _ => "switch",
            };
            // A new gate waits for a flag that nothing sets yet, and that gives way to this one.
            let wiring = Wiring::new(self);
            let is_loose = |name: &&String| !name.contains(':') && wiring.set_by(u128::MAX) & wiring.bit(name) == 0;
            let loose = when.names().iter().chain(unless.names()).find(is_loose);
            let fresh = self.new_flag(word);
            // Mobs that are wired to one thing make one arena, which opens when the last is beaten.
            let of_mobs =
                |name: &&String| matches!(cause, Part::Mob(_)) && self.mobs.iter().any(|mob| mob.flag.has(name));
            let arena = when.names().iter().chain(unless.names()).chain(runs.names()).find(of_mobs);
            let Some(name) = sets.first().or(arena).or(loose).or(fresh.first()) else { return false };
            [when, unless] = [when, unless].map(|list| loose.map_or(list, |loose| list.without(loose)));
            let list = if is_lift {
                &mut runs
            } else if is_in_the_way != is_reversed {
                &mut unless
            } else {
                &mut when
            };
            *list = list.with(name);
            self.object_mut(cause).into_iter().filter(|_| sets.is_empty()).for_each(|it| it.set_flags(sets.with(name)));
        }
        self.set_condition(&[effect], Condition { when, unless });
        if let Some(motion) = motion.as_mut().filter(|motion| motion.when != runs) {
            self.set_motion(&[effect], Some(Motion { when: runs, ..*motion }));
        }
        true
    }
}
