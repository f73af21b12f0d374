//! A map's flags, with all that sets them and all that depends on them.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use super::{Bits, Condition, Scope, Test, each};
use crate::data::map::{Map, MapFoothold, Part, SwitchKind};
use crate::mechanics::physics::{Corners, Motion, Scenery, swept};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::name_list::NameList;
use crate::plumbing::names;

/// Of flags, of causes, and of the lists of flags that motions wait for.
const LIMIT: usize = Bits::BITS as usize;
/// The width and height of a target that is not in a box of its own.
const TARGET_SIZE: f64 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CauseKind {
    Switch(SwitchKind),
    /// The mobs with the same flags and the same condition.
    Mobs,
    /// Only a search has these two: a boss's phase, and an answer in a talk.
    Phase,
    Talk,
}

/// Something that turns flags on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cause {
    pub kind: CauseKind,
    pub at: DVec2,
    /// The box that an attack must hit.
    pub bounds: Corners,
    pub sets: Bits,
    pub test: Test,
    pub for_ms: Option<f64>,
    /// The places of its mobs in the map's list.
    pub mobs: Vec<usize>,
}

/// A part that comes and goes, or stops and starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dependent {
    pub part: Part,
    /// Around all that it ever covers.
    pub bounds: Corners,
    pub test: Test,
    /// The flags that its motion waits for.
    pub runs: Bits,
    /// A line's footholds.
    pub footholds: Vec<MapFoothold>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wiring {
    /// As each is first spelt.
    pub names: Vec<String>,
    places: BTreeMap<String, usize>,
    /// The map's switches, in their order, and then the rest.
    pub causes: Vec<Cause>,
    pub(super) plates_and_keys: Bits,
    pub dependents: Vec<Dependent>,
    /// Each different set of flags that a motion waits for.
    pub runs: Vec<Bits>,
    /// The map's scenery in the map's order, and a test for each foothold, ladder, portal and hazard of it.
    pub(super) scenery: Scenery,
    pub(super) tests: [Vec<Test>; 4],
    is_past_limit: bool,
}

pub(in crate::data::map) fn check_limits(map: &Map) -> Result<()> {
    let wiring = Wiring::new(map);
    let mut set = map.objects().filter_map(|(.., object)| object.flags_set()).flat_map(NameList::names);
    if let Some(name) = set.find(|name| Scope::is_of_story(name)) {
        return Err(Error::new(format!("only the adventure sets {}: give a `flag` another name", quoted(name))));
    } else if wiring.is_past_limit {
        return Err(Error::new(format!(
            "has more than {LIMIT} flags, or more than {LIMIT} switches and groups of mobs"
        )));
    }
    Ok(())
}

fn around(points: impl IntoIterator<Item = DVec2>) -> Corners {
    points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

impl Dependent {
    pub fn reads(&self) -> Bits {
        self.test.reads() | self.runs
    }

    pub fn is_closed(&self) -> bool {
        self.footholds.len() > 2 && self.footholds.first().map(|it| it.from) == self.footholds.last().map(|it| it.to)
    }

    /// As in "the gate at (300, 0)".
    pub fn describe(&self) -> String {
        let is_open_floor = !self.is_closed() && self.footholds.iter().any(|it| it.from.0 < it.to.0);
        let word = match self.part {
            _ if self.runs != 0 && !matches!(self.part, Part::Hazard(_)) => "lift".to_owned(),
            Part::Line(_) => if is_open_floor { "bridge" } else { "gate" }.to_owned(),
            part => format!("{part:?}").split('(').take(1).collect::<String>().to_lowercase(),
        };
        format!("the {word} at ({}, {})", self.bounds.0.x, self.bounds.1.y)
    }
}

impl Cause {
    pub fn is(&self, kind: SwitchKind) -> bool {
        self.kind == CauseKind::Switch(kind)
    }

    /// Whether it goes off again by itself.
    pub fn is_passing(&self) -> bool {
        self.for_ms.is_some() || self.is(SwitchKind::Plate)
    }

    /// Whether the search takes it as done from where it is within reach, since it plays no fights and no talks.
    pub fn is_assumed(&self) -> bool {
        self.is(SwitchKind::Target) || !matches!(self.kind, CauseKind::Switch(_))
    }

    /// As in "the lever at (-250, 0)".
    pub fn describe(&self) -> String {
        let word = match self.kind {
            CauseKind::Switch(kind) => kind.word(),
            CauseKind::Mobs | CauseKind::Phase => "fight",
            CauseKind::Talk => "talk",
        };
        format!("the {word} at ({}, {})", self.at.x, self.at.y)
    }
}

impl Wiring {
    pub fn new(map: &Map) -> Self {
        let mut wiring = Self::default();
        let is_plain = |condition: Condition, motion: Option<Motion>| {
            condition == Condition::default() && motion.is_none_or(|it| it.when.is_empty())
        };
        let has_flags = !map.switches.is_empty()
            || map.mobs.iter().any(|mob| !mob.flag.is_empty())
            || map.runs.iter().any(|it| !is_plain(Condition { when: it.when, unless: it.unless }, it.motion))
            || map.footholds.iter().any(|it| !is_plain(it.condition(), it.motion))
            || map.objects().any(|(.., it)| !is_plain(it.condition().unwrap_or_default(), it.motion().flatten()));
        if has_flags {
            wiring.add_causes(map);
            wiring.add_dependents(map);
            wiring.scenery = map.scenery();
        }
        wiring
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.causes.is_empty()
    }

    fn add_causes(&mut self, map: &Map) {
        for switch in &map.switches {
            let condition = Condition { when: switch.when, unless: switch.unless };
            let added = self.add_cause(CauseKind::Switch(switch.kind), switch.at.vector(), switch.flag, condition);
            added.into_iter().for_each(|cause| cause.for_ms = switch.for_ms);
        }
        self.plates_and_keys = self.causes_where(|it| it.is(SwitchKind::Plate) || it.is(SwitchKind::Key));
        let mut groups = BTreeMap::new();
        for (index, mob) in map.mobs.iter().enumerate().filter(|(_, mob)| !mob.flag.is_empty()) {
            let condition = Condition { when: mob.when, unless: mob.unless };
            let group = *groups.entry((mob.flag, condition)).or_insert_with(|| {
                let place = self.causes.len();
                self.add_cause(CauseKind::Mobs, mob.at.vector(), mob.flag, condition).map(|_| place)
            });
            group.into_iter().for_each(|place| self.causes[place].mobs.push(index));
        }
    }

    /// None if there is no room for another.
    pub fn add_cause(
        &mut self,
        kind: CauseKind,
        at: DVec2,
        flags: NameList,
        condition: Condition,
    ) -> Option<&mut Cause> {
        if self.causes.len() >= LIMIT {
            self.is_past_limit = true;
            return None;
        }
        let (sets, test) = (self.add_names(flags), self.add_test(condition));
        let bounds = (at - DVec2::new(TARGET_SIZE / 2.0, TARGET_SIZE), at + DVec2::X * TARGET_SIZE / 2.0);
        self.causes.push(Cause { kind, at, bounds, sets, test, for_ms: None, mobs: Vec::new() });
        self.causes.last_mut()
    }

    fn add_names(&mut self, list: NameList) -> Bits {
        for name in list.iter() {
            if self.bit(name) == 0 && self.names.len() < LIMIT {
                self.places.insert(names::key(name), self.names.len());
                self.names.push(name.clone());
            }
            self.is_past_limit |= self.bit(name) == 0;
        }
        self.bits(list)
    }

    fn add_test(&mut self, Condition { when, unless }: Condition) -> Test {
        Test { when: self.add_names(when), unless: self.add_names(unless) }
    }

    fn add_dependent(&mut self, part: Part, condition: Condition, motion: Option<Motion>, bounds: Corners) -> Test {
        let (test, runs) = (self.add_test(condition), motion.map_or(0, |motion| self.add_names(motion.when)));
        if runs != 0 && !self.runs.contains(&runs) {
            self.is_past_limit |= self.runs.len() >= LIMIT;
            self.runs.extend((!self.is_past_limit).then_some(runs));
        }
        if test.reads() | runs != 0 {
            self.dependents.push(Dependent { part, bounds: swept(bounds, motion), test, runs, footholds: Vec::new() });
        }
        test
    }

    fn add_dependents(&mut self, map: &Map) {
        let is_same_line = |a: &MapFoothold, b: &MapFoothold| {
            a.next == b.id && a.to == b.from && (a.condition(), a.motion) == (b.condition(), b.motion)
        };
        for line in map.segments().chunk_by(is_same_line) {
            let (count, bounds) =
                (self.dependents.len(), around(line.iter().flat_map(|it| [it.from.vector(), it.to.vector()])));
            let test = self.add_dependent(Part::Line(line[0].id), line[0].condition(), line[0].motion, bounds);
            self.tests[0].extend(line.iter().map(|_| test));
            self.dependents.get_mut(count).into_iter().for_each(|dependent| dependent.footholds = line.to_vec());
        }
        for (part, _, object) in map.objects() {
            let Some(condition) = object.condition() else { continue };
            let bounds = around(object.feet().map_or_else(|| object.grips(), |feet| vec![feet]));
            let test = self.add_dependent(part, condition, object.motion().flatten(), bounds);
            match part {
                Part::Ladder(_) => self.tests[1].push(test),
                Part::Portal(_) => self.tests[2].push(test),
                Part::Hazard(_) => self.tests[3].push(test),
                _ => {}
            }
        }
        for cause in 0..self.causes.len() {
            self.causes[cause].bounds = self.box_of(cause).map_or(self.causes[cause].bounds, |it| it.bounds);
        }
    }

    /// The solid box that a target stands in and takes with it, which makes it a crate or a cracked wall.
    pub fn box_of(&self, cause: usize) -> Option<&Dependent> {
        let Cause { at, sets, .. } = *Some(&self.causes[cause]).filter(|it| it.is(SwitchKind::Target))?;
        self.dependents.iter().find(|it| {
            it.is_closed() && it.test.unless & sets != 0 && at.clamp(it.bounds.0, it.bounds.1).distance(at) <= 1.0
        })
    }

    /// 0 if the map has no such flag.
    pub fn bit(&self, name: &str) -> Bits {
        if self.places.is_empty() { 0 } else { self.places.get(&names::key(name)).map_or(0, |place| 1 << place) }
    }

    pub fn bits(&self, list: NameList) -> Bits {
        list.iter().fold(0, |bits, name| bits | self.bit(name))
    }

    pub fn named(&self, flags: Bits) -> impl Iterator<Item = &String> {
        each(flags).filter_map(|place| self.names.get(place))
    }

    /// As in "`left` and `right`".
    pub fn list(&self, flags: Bits) -> String {
        Vec::from_iter(self.named(flags).map(|name| quoted(name))).join(" and ")
    }

    /// The flags that anything in the map depends on.
    pub fn read(&self) -> Bits {
        self.dependents.iter().fold(0, |bits, it| bits | it.reads())
    }

    /// The flags that any of these causes set.
    pub fn set_by(&self, causes: Bits) -> Bits {
        each(causes).map_while(|place| self.causes.get(place)).fold(0, |bits, it| bits | it.sets)
    }

    pub fn flags_where(&self, is_wanted: impl Fn(&str) -> bool) -> Bits {
        self.names.iter().enumerate().fold(0, |bits, (place, name)| bits | Bits::from(is_wanted(name)) << place)
    }

    #[inline]
    pub fn causes_where(&self, is_wanted: impl Fn(&Cause) -> bool) -> Bits {
        self.causes.iter().enumerate().fold(0, |bits, (place, it)| bits | Bits::from(is_wanted(it)) << place)
    }
}
