//! Brings the original's footholds up to the map's. They are matched by layer, group and id.

use std::collections::{BTreeMap, VecDeque};

use super::element::{Element, Fields, Leaf};
use crate::data::formats::{Conversion, wz};
use crate::data::map::{Map, MapFoothold};
use crate::plumbing::error::Result;

fn fields(it: &MapFoothold) -> Fields {
    let numbers = [
        ("x1", it.from.0),
        ("y1", it.from.1),
        ("x2", it.to.0),
        ("y2", it.to.1),
        ("prev", it.prev.into()),
        ("next", it.next.into()),
    ];
    let optional =
        [("force", it.force), ("forbidFallDown", it.no_drop.into())].into_iter().filter(|(_, number)| *number != 0.0);
    numbers.into_iter().chain(optional).map(|(name, number)| (name, Leaf::int(number))).collect()
}

pub(super) fn write(root: &mut Element, map: &Map, warnings: &mut Vec<String>) -> Result<()> {
    let segments = map.segments();
    // The walls of the lowest group stop everyone, which is the nearest that the format has to no group.
    let lowest = segments.iter().filter_map(|it| Some((it.group?, it.layer))).min().unwrap_or_default();
    let mut wanted: BTreeMap<(u32, u32, u32), VecDeque<&MapFoothold>> = BTreeMap::new();
    for it in &segments {
        let (group, layer) = it.group.map_or(lowest, |group| (group, it.layer));
        wanted.entry((layer, group, it.id)).or_default().push_back(it);
    }
    if map.runs.iter().any(|run| run.closed && run.group.is_none()) {
        warnings.push("in this format a wall stops a walker only if the floor is linked to it, so a box that stands on a floor can be walked through".to_owned());
    }
    let all = root.folder("foothold");
    for layer in &mut all.children {
        let layer_number = layer.name.trim().parse().unwrap_or(0);
        for group in &mut layer.children {
            let group_number = group.name.trim().parse().unwrap_or(lowest.0);
            for element in &mut group.children {
                let mut read = Conversion::default();
                let node = element.node();
                wz::add_foothold(&node, node.index(), layer_number, Some(group_number), &mut read)?;
                let Some(old) = read.map.footholds.pop() else { continue };
                match wanted.get_mut(&(layer_number, group_number, old.id)).and_then(VecDeque::pop_front) {
                    Some(new) => element.update(&fields(&old), &fields(new)),
                    None => element.is_removed = true,
                }
            }
            group.is_removed = !group.children.is_empty() && group.children.iter().all(|element| element.is_removed);
        }
    }
    for ((layer, group, id), mut new) in wanted {
        if let Some(first) = new.pop_front() {
            all.folder(&layer.to_string())
                .folder(&group.to_string())
                .folder(&id.to_string())
                .update(&Vec::new(), &fields(first));
        }
        if !new.is_empty() {
            warnings.push(format!("a group holds each id once, so only the first foothold {id} is written"));
        }
    }
    Ok(())
}
