//! Turns maplestory.io's JSON, which has a shape of its own, into a map.

use super::node::Node;
use super::{Conversion, WarningKind, wz};
use crate::data::map::{MapFoothold, ViewBounds};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::number::Px;

/// A ladder has a top exit if a floor lies from this far above its top to this far below.
const EXIT_REACH: (f64, f64) = (10.0, 5.0);

pub(super) fn is_map(root: &Node) -> bool {
    root.child("footholds").is_some()
}

/// Other tools' JSON has `footholds` too, with the rest under other names, which would be lost.
fn check_shape(root: &Node) -> Result<()> {
    let has_list = |name: &&str| !root.folder(name).children.is_empty();
    let all_have = |list: &str, keys: &[&str]| {
        root.folder(list).entries().iter().all(|entry| keys.iter().any(|key| entry.child(key).is_some()))
    };
    let difference = if let Some(list) = ["ladders", "ropes", "ladderRope", "portal", "life"].into_iter().find(has_list)
    {
        format!("it has `{list}`, where that has `ladderRopes`, `portals` and `mobs`")
    } else if !all_have("portals", &["portalName", "toMap"]) {
        "its portals have no `portalName` or `toMap`".to_owned()
    } else if !root.folder("footholds").entries().iter().any(|foothold| foothold.child("x1").is_some())
        && has_list(&"footholds")
    {
        "its footholds have no `x1`".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::new(format!("has `footholds`, but is not maplestory.io's JSON or any other known export: {difference}")))
}

pub(super) fn convert(root: &Node, out: &mut Conversion) -> Result<()> {
    check_shape(root)?;
    out.warn(WarningKind::LossyDialect, "");
    out.map.game_id = out.map.id_in_game();
    if let Some(name) = root.text("name") {
        out.map.name = name.to_owned();
    }
    for node in root.folder("footholds").entries() {
        wz::add_foothold(
            node,
            node.whole("id")?.or(node.index()),
            node.whole("layerId")?.unwrap_or(0),
            node.whole("groupId")?,
            out,
        )?;
    }
    for node in root.folder("ladderRopes").entries() {
        wz::add_ladder(node, node.flag("isLadder")?, true, out)?;
    }
    for node in root.folder("portals").entries() {
        wz::add_portal(node, ["portalName", "type", "toMap", "toName"], out)?;
    }
    for node in root.folder("mobs").entries() {
        wz::add_mob(node, ["walkAreaX1", "walkAreaX2"], out)?;
    }
    let bounds = root.folder("vrBounds");
    let axis = |low: &str, high: &str| {
        Ok(match (bounds.px(low)?, bounds.px(high)?) {
            (Some(Px(0.0)), Some(Px(0.0))) => (None, None),
            given => given,
        })
    };
    let ((left, right), (top, bottom)) = (axis("left", "right")?, axis("top", "bottom")?);
    out.map.view = ViewBounds { left, top, right, bottom };
    out.map.underwater = root.flag("isSwim")?.unwrap_or(false);

    out.map.check_limits()?;
    for ladder in &mut out.map.ladders {
        let is_at_top = |floor: &MapFoothold| {
            floor.height_at(ladder.x).is_some_and(|y| (-EXIT_REACH.0..=EXIT_REACH.1).contains(&(y - ladder.top)))
        };
        ladder.top_exit = out.map.footholds.iter().any(is_at_top);
    }
    Ok(())
}
