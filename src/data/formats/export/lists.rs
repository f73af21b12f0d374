//! Brings the original's ladders, portals, mobs and water up to the map's.
//!
//! These have no ids, so each of the map's is matched to the likeliest of the original's, whose other fields it keeps.

use std::collections::{HashMap, HashSet, VecDeque};

use super::element::{Element, Fields, Leaf};
use crate::data::formats::node::Node;
use crate::data::formats::wz::{self, NO_MAP};
use crate::data::map::{Map, MapFoothold, MapLadder, MapPortal, MobSpawn, Pool, Spawn};
use crate::mechanics::physics::PortalKind;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::number::{Point, Px};

/// One kind of thing, as the format has it.
struct ExportedList<'a, T> {
    /// The folders that hold it. A new one goes into the first.
    folders: &'a [&'a str],
    first_number: u32,
    /// Whether a node of the original is one of these.
    is_one: fn(&Node) -> bool,
    /// Ways to tell that two are the same one, surest first.
    likenesses: &'a [fn(&T) -> String],
    fields: &'a dyn Fn(&T) -> Fields,
    /// What a new one also needs.
    extras: Fields,
    /// The import reorders its numbers, so if any changes, all are written.
    is_written_whole: bool,
}

fn ints<const N: usize>(numbers: [(&'static str, f64); N]) -> Fields {
    numbers.into_iter().map(|(name, number)| (name, Leaf::int(number))).collect()
}

fn has(node: &Node, keys: &[&str]) -> bool {
    keys.iter().all(|key| node.text(key).is_some())
}

fn is_spawn(node: &Node) -> bool {
    has(node, &["x", "y"]) && matches!(node.whole("pt"), Ok(None | Some(0)))
}

fn same(it: &impl std::fmt::Debug) -> String {
    format!("{it:?}")
}

pub(super) fn write(root: &mut Element, map: &Map, old: &Map, warnings: &mut Vec<String>) -> Result<()> {
    let ladders: ExportedList<MapLadder> = ExportedList {
        folders: &["ladderRope"],
        first_number: 1,
        is_one: |node| has(node, &["x", "y1", "y2"]),
        likenesses: &[same, |it| same(&it.x), |it| same(&it.rope)],
        fields: &|it| {
            ints([("l", (!it.rope).into()), ("uf", it.top_exit.into()), ("x", it.x), ("y1", it.top), ("y2", it.bottom)])
        },
        extras: ints([("page", 0.0)]),
        is_written_whole: true,
    };
    ladders.write(root, &old.ladders, &map.ladders)?;

    let water: ExportedList<Pool> = ExportedList {
        folders: &["swimArea", "rapidStream"],
        first_number: 0,
        is_one: |node| has(node, &["x1", "y1", "x2", "y2"]),
        likenesses: &[same, |_| String::new()],
        fields: &|it| ints([("x1", it.from.0), ("y1", it.from.1), ("x2", it.to.0), ("y2", it.to.1)]),
        extras: Vec::new(),
        is_written_whole: false,
    };
    water.write(root, &old.water, &map.water)?;
    write_portals(root, map, old, warnings)?;
    write_mobs(root, map, old, warnings)
}

fn write_portals(root: &mut Element, map: &Map, old: &Map, warnings: &mut Vec<String>) -> Result<()> {
    let own_id: Option<u32> = wz::file_name(&root.name).parse().ok();
    let target = |it: &MapPortal| match &it.to_map {
        Some(name) => name.parse().ok(),
        None if it.to_portal.is_some() => own_id,
        None => Some(NO_MAP),
    };
    for portal in map.portals.iter().filter(|portal| target(portal).is_none()) {
        let name = portal.to_map.as_deref().unwrap_or(root.name.trim_end_matches(".img"));
        warnings.push(format!(
            "portal {} will lead nowhere: the format knows maps by number, and {} is not a number",
            quoted(&portal.name),
            quoted(name)
        ));
    }
    let fields = |it: &MapPortal| {
        let code = match it.kind {
            PortalKind::Door => 2,
            PortalKind::Hidden | PortalKind::Marker => 1,
            PortalKind::Touch => 3,
            PortalKind::Spring => 12 + u32::from(it.impulse.is_some()),
        };
        let leads = !matches!(it.kind, PortalKind::Spring | PortalKind::Marker);
        let to_map = target(it).filter(|_| leads).unwrap_or(NO_MAP);
        let to_portal = it.to_portal.as_deref().filter(|_| to_map != NO_MAP).unwrap_or_default();
        let mut fields = vec![("pn", Leaf::text(&it.name))];
        fields.extend(ints([("pt", code.into()), ("x", it.at.0), ("y", it.at.1), ("tm", to_map.into())]));
        fields.push(("tn", Leaf::text(to_portal)));
        fields.extend(
            [("hRange", it.width), ("vRange", it.height)]
                .into_iter()
                .filter_map(|(name, size)| size.map(|Px(size)| (name, Leaf::int(size)))),
        );
        fields.extend(
            it.impulse.into_iter().flat_map(|Point(x, y)| ints([("horizontalImpact", x), ("verticalImpact", -y)])),
        );
        fields
    };
    let portals: ExportedList<MapPortal> = ExportedList {
        folders: &["portal"],
        first_number: 0,
        is_one: |node| has(node, &["x", "y"]) && (!is_spawn(node) || !matches!(node.text("pn"), None | Some("sp"))),
        likenesses: &[same, |it| same(&(&it.name, it.at)), |it| same(&it.name), |it| same(&it.at)],
        fields: &fields,
        extras: Vec::new(),
        is_written_whole: false,
    };
    // Their order says which is the start, so they are matched in order.
    let spawns: ExportedList<Spawn> = ExportedList {
        folders: &["portal"],
        first_number: 0,
        is_one: is_spawn,
        likenesses: &[|_| String::new()],
        fields: &|Spawn(at)| ints([("x", at.0), ("y", at.1)]),
        extras: vec![("pn", Leaf::text("sp")), ("pt", Leaf::int(0)), ("tm", Leaf::int(NO_MAP)), ("tn", Leaf::text(""))],
        is_written_whole: false,
    };
    spawns.write(root, &old.spawns, &map.spawns)?;
    portals.write(root, &old.portals, &map.portals)
}

fn floor_below(segments: &[MapFoothold], Point(x, y): Point) -> Option<&MapFoothold> {
    let floors = segments
        .iter()
        .filter_map(|floor| Some((floor, floor.height_at(x)?)))
        .filter(|(_, height)| *height >= y - 10.0);
    floors.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(floor, _)| floor)
}

fn write_mobs(root: &mut Element, map: &Map, old: &Map, warnings: &mut Vec<String>) -> Result<()> {
    let lines = map.lines();
    let is_known = |mob: &&MobSpawn| mob.kind.parse::<u32>().is_ok() || old.mobs.iter().any(|old| old.kind == mob.kind);
    let unknown: std::collections::BTreeSet<&str> =
        map.mobs.iter().filter(|mob| !is_known(mob)).map(|mob| mob.kind.as_str()).collect();
    warnings.extend(
        unknown.into_iter().map(|kind| {
            format!("mobs of the kind {} are left out, since the format knows mobs by number", quoted(kind))
        }),
    );
    let fields = |it: &MobSpawn| {
        let floor = floor_below(&lines.segments, it.at).map_or(0, |floor| floor.id);
        let whole_platform = || {
            lines
                .points(&lines.of(&[floor]))
                .iter()
                .fold(Point(it.at.0, it.at.0), |Point(left, right), point| Point(left.min(point.x), right.max(point.x)))
        };
        let Point(left, right) = it.patrol.unwrap_or_else(whole_platform);
        let mut fields = vec![("id", Leaf::text(format!("{:0>7}", it.kind)))];
        fields.extend(ints([
            ("x", it.at.0),
            ("y", it.at.1),
            ("fh", floor.into()),
            ("cy", it.at.1),
            ("rx0", left),
            ("rx1", right),
        ]));
        fields
    };
    let mobs: ExportedList<MobSpawn> = ExportedList {
        folders: &["life"],
        first_number: 0,
        is_one: |node| node.text("type") == Some("m") && has(node, &["x"]) && (has(node, &["cy"]) || has(node, &["y"])),
        likenesses: &[same, |it| same(&it.at), |it| same(&it.kind)],
        fields: &fields,
        extras: [vec![("type", Leaf::text("m"))], ints([("mobTime", 0.0), ("f", 0.0), ("hide", 0.0)])].concat(),
        is_written_whole: false,
    };
    mobs.write(root, &old.mobs, &map.mobs.iter().filter(is_known).cloned().collect::<Vec<_>>())?;

    // A server looks up the foothold of each mob and NPC, so none may name one that was deleted.
    let kept: HashSet<u32> = lines.segments.iter().map(|segment| segment.id).collect();
    let deleted: HashSet<u32> =
        old.footholds.iter().map(|foothold| foothold.id).filter(|id| !kept.contains(id)).collect();
    for life in root
        .children
        .iter_mut()
        .filter(|folder| folder.name == "life")
        .flat_map(|folder| &mut folder.children)
        .filter(|life| !life.is_removed)
    {
        let node = life.node();
        if let (Some(id), Some(at)) = (node.whole("fh")?.filter(|id| deleted.contains(id)), node.point("x", "cy")?) {
            let floor = floor_below(&lines.segments, at).map_or(0, |floor| floor.id);
            warnings.push(format!(
                "the mob or NPC at ({}, {}) stood on foothold {id}, which is gone; it now names {floor}",
                at.0, at.1
            ));
            life.update(&Vec::new(), &ints([("fh", floor.into())]));
        }
    }
    Ok(())
}

impl<T: PartialEq> ExportedList<'_, T> {
    fn write(&self, root: &mut Element, old: &[T], new: &[T]) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let places = self.places(root);
        if places.len() != old.len() {
            return Err(Error::new(format!("its `{}` is laid out in a way that cannot be changed", self.folders[0])));
        }
        let mut is_kept = vec![false; old.len()];
        for (new, matched) in new.iter().zip(self.matches(old, new)) {
            let Some(index) = matched else {
                root.folder(self.folders[0])
                    .add_numbered(self.first_number)
                    .update(&Vec::new(), &[self.extras.clone(), (self.fields)(new)].concat());
                continue;
            };
            is_kept[index] = true;
            if old[index] != *new {
                let (folder, place) = places[index];
                let before = if self.is_written_whole { Vec::new() } else { (self.fields)(&old[index]) };
                root.folder(folder).children[place].update(&before, &(self.fields)(new));
            }
        }
        for ((folder, place), _) in places.into_iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            root.folder(folder).children[place].is_removed = true;
        }
        Ok(())
    }

    /// The folder and the place in it of each of the original's, in the order that the import reads them.
    fn places(&self, root: &Element) -> Vec<(&str, usize)> {
        let mut all = Vec::new();
        for &name in self.folders {
            let children = root.child(name).map_or(&[][..], |folder| &folder.children);
            let mut places: Vec<usize> =
                (0..children.len()).filter(|&place| (self.is_one)(&children[place].node())).collect();
            places
                .sort_by_key(|&place| (children[place].name.trim().parse().unwrap_or(u32::MAX), &children[place].name));
            all.extend(places.into_iter().map(|place| (name, place)));
        }
        all
    }

    /// For each of `new`, the one of `old` that it is, if any.
    fn matches(&self, old: &[T], new: &[T]) -> Vec<Option<usize>> {
        let mut matches = vec![None; new.len()];
        for likeness in self.likenesses {
            let taken: HashSet<usize> = matches.iter().flatten().copied().collect();
            let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
            (0..old.len())
                .filter(|index| !taken.contains(index))
                .for_each(|index| free.entry(likeness(&old[index])).or_default().push_back(index));
            for (matched, new) in matches.iter_mut().zip(new).filter(|(matched, _)| matched.is_none()) {
                *matched = free.get_mut(&likeness(new)).and_then(VecDeque::pop_front);
            }
        }
        matches
    }
}
