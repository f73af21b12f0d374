//! Turns the game's own tree, which five dialects carry, into a map.

use super::node::Node;
use super::{Conversion, WarningKind, looks};
use crate::data::map::{Map, MapFoothold, MapLadder, MapPortal, MobSpawn, Pool, Spawn, ViewBounds};
use crate::mechanics::physics::PortalKind;
use crate::plumbing::error::Result;
use crate::plumbing::number::{Point, Px};

/// The target map of a portal that leads nowhere.
pub(super) const NO_MAP: u32 = 999_999_999;
pub(super) const NO_JUMP_BIT: u32 = 1;
pub(super) const NO_DROP_BIT: u32 = 1 << 17;

pub(super) fn is_map(root: &Node) -> bool {
    let has = |name: &str| root.child(name).is_some();
    // Mobs and NPCs have links too. Their ids have seven digits where a map's have nine, and a mob has stats.
    let info = root.folder("info");
    let is_character = |link: &str| {
        [link, root.name.trim_end_matches(".img")].iter().all(|id| id.len() == 7 && id.parse::<u32>().is_ok())
            || ["maxHP", "level"].iter().any(|key| info.child(key).is_some())
    };
    let is_stub = info.text("link").is_some_and(|link| !is_character(link));
    // A picture's `foothold` is a list of points, where a map's has layers of groups of footholds.
    let has_groups = root
        .folder("foothold")
        .children
        .iter()
        .flat_map(|layer| &layer.children)
        .any(|group| !group.children.is_empty());
    let has_map_info = has("info")
        && (has("portal") || has("ladderRope") || (has("foothold") && root.folder("foothold").children.is_empty()));
    has_groups || has_map_info || is_stub
}

/// The map that a stub takes its geometry from.
pub(crate) fn link(root: &Node) -> Option<String> {
    let has_geometry = root.folder("foothold").children.iter().any(|layer| !layer.children.is_empty());
    root.folder("info").text("link").filter(|_| !has_geometry).map(file_name)
}

/// A map's file is its id padded to nine digits.
pub(super) fn file_name(id: &str) -> String {
    let id = id.trim_end_matches(".img");
    id.parse::<u32>().map_or_else(|_| id.to_owned(), |number| format!("{number:09}"))
}

/// The conditions in `info`. A stub's own are laid over those of its target.
#[derive(Clone, Debug, Default)]
pub(super) struct Info {
    name: Option<String>,
    view: ViewBounds,
    friction: Option<f64>,
    underwater: Option<bool>,
    limits: Option<u32>,
}

impl Info {
    pub fn read(root: &Node) -> Result<Self> {
        let info = root.folder("info");
        let swim = info.flag("swim")?;
        // Such a map is only flown by those who have the skill, and is walked by everyone else.
        let needs_skill = info.flag("needSkillForFly")?.unwrap_or(false);
        let fly = info.flag("fly")?.map(|fly| fly && !needs_skill);
        Ok(Self {
            name: info.text("mapName").map(str::to_owned),
            view: ViewBounds {
                left: info.px("VRLeft")?,
                top: info.px("VRTop")?,
                right: info.px("VRRight")?,
                bottom: info.px("VRBottom")?,
            },
            // A float saved by some exporters reads 0.20000000298.
            friction: info
                .px("fs")?
                .map(|Px(friction)| (friction * 1e6).round() / 1e6)
                .filter(|friction| *friction > 0.0),
            underwater: swim.max(fly),
            limits: info.number("fieldLimit")?.map(|bits| bits as i64 as u32),
        })
    }

    pub fn apply(&self, map: &mut Map) {
        if self.view != ViewBounds::default() {
            map.view = self.view;
        }
        if let Some(name) = &self.name {
            map.name.clone_from(name);
        }
        map.friction = self.friction.unwrap_or(map.friction);
        map.underwater = self.underwater.unwrap_or(map.underwater);
        if let Some(bits) = self.limits {
            map.no_jump = bits & NO_JUMP_BIT != 0;
            map.no_drop = bits & NO_DROP_BIT != 0;
        }
    }
}

pub(super) fn convert(root: &Node, out: &mut Conversion) -> Result<()> {
    out.map.game_id = out.map.id_in_game();
    Info::read(root)?.apply(&mut out.map);
    for layer in root.folder("foothold").entries() {
        for group in layer.entries() {
            for node in group.entries() {
                add_foothold(node, node.index(), layer.index().unwrap_or(0), group.index(), out)?;
            }
        }
    }
    for node in root.folder("ladderRope").entries() {
        add_ladder(node, node.flag("l")?, node.flag("uf")?.unwrap_or(true), out)?;
    }
    for node in root.folder("portal").entries() {
        add_portal(node, ["pn", "pt", "tm", "tn"], out)?;
    }
    add_life(root.folder("life"), out)?;
    for node in ["swimArea", "rapidStream"].into_iter().flat_map(|name| root.folder(name).entries()) {
        out.map.water.extend(node.point("x1", "y1")?.zip(node.point("x2", "y2")?).map(|(from, to)| Pool { from, to }));
    }
    out.map.theme = looks::theme(root, &out.map).into();
    looks::add_tiles(root, out)
}

pub(super) fn add_foothold(
    node: &Node,
    id: Option<u32>,
    layer: u32,
    group: Option<u32>,
    out: &mut Conversion,
) -> Result<()> {
    let (Some(id), Some(from), Some(to)) = (id, node.point("x1", "y1")?, node.point("x2", "y2")?) else {
        out.warn(WarningKind::EmptyFoothold, &node.name);
        return Ok(());
    };
    let (prev, next) = (node.whole("prev")?.unwrap_or(0), node.whole("next")?.unwrap_or(0));
    let (Px(force), no_drop) = (node.px("force")?.unwrap_or_default(), node.flag("forbidFallDown")?.unwrap_or(false));
    let [when, unless] = Default::default();
    out.map.footholds.push(MapFoothold {
        id,
        from,
        to,
        prev,
        next,
        layer,
        group,
        force,
        no_drop,
        motion: None,
        when,
        unless,
    });
    Ok(())
}

pub(super) fn add_ladder(node: &Node, is_ladder: Option<bool>, top_exit: bool, out: &mut Conversion) -> Result<()> {
    let (Some(Px(x)), Some(Point(y1, y2))) = (node.px("x")?, node.point("y1", "y2")?) else {
        out.warn(WarningKind::NoPosition, format!("ladder {}", node.name));
        return Ok(());
    };
    if y1 >= y2 {
        out.warn(
            if y1 > y2 { WarningKind::UpsideDownLadder } else { WarningKind::EmptyLadder },
            format!("({x}, {y1})"),
        );
    }
    out.map.ladders.push(MapLadder { top_exit, ..MapLadder::new(x, y1.min(y2), y1.max(y2), is_ladder == Some(false)) });
    Ok(())
}

/// `keys` names the fields for the portal's name, type, target map and target portal.
pub(super) fn add_portal(node: &Node, keys: [&str; 4], out: &mut Conversion) -> Result<()> {
    let Some(at) = node.point("x", "y")? else {
        out.warn(WarningKind::NoPosition, format!("portal {}", node.name));
        return Ok(());
    };
    let name = node.text(keys[0]).unwrap_or_default();
    let code = node.whole(keys[1])?.unwrap_or(0);
    let kind = match code {
        2 | 4 => PortalKind::Door,
        1 | 5 | 10 => PortalKind::Hidden,
        3 => PortalKind::Touch,
        12 | 13 => PortalKind::Spring,
        _ => PortalKind::Marker,
    };
    if code == 0 {
        out.map.spawns.push(Spawn(at));
    }
    let range = |key: &str| Ok(node.px(key)?.filter(|Px(size)| *size > 0.0));
    let mut portal = MapPortal {
        name: name.to_owned(),
        at,
        kind,
        width: range("hRange")?,
        height: range("vRange")?,
        ..MapPortal::default()
    };
    let impacts = [node.px("horizontalImpact")?, node.px("verticalImpact")?];
    // One whose strength is not given throws as a plain spring does.
    if code == 13 && impacts != [None, None] {
        let [sideways, upward] = impacts.map(Option::unwrap_or_default);
        portal.impulse = Some(Point(sideways.0, 0.0 - upward.0));
    }
    let leads = !matches!(kind, PortalKind::Spring | PortalKind::Marker);
    if let Some(target) = node.whole(keys[2])?.filter(|&target| leads && target != NO_MAP) {
        portal.to_map = Some(file_name(&target.to_string()));
        portal.to_portal = node.text(keys[3]).map(str::to_owned);
    }
    // Spawns are all called `sp`, and a target that is not found leads to one anyway.
    if code != 0 || !matches!(name, "sp" | "") {
        out.map.portals.push(portal);
    }
    Ok(())
}

fn add_life(folder: &Node, out: &mut Conversion) -> Result<()> {
    for node in folder.entries() {
        match node.text("type") {
            Some("m") => add_mob(node, ["rx0", "rx1"], out)?,
            Some(_) => {}
            // Later versions sort life into categories.
            None => add_life(node, out)?,
        }
    }
    Ok(())
}

pub(super) fn add_mob(node: &Node, [left, right]: [&str; 2], out: &mut Conversion) -> Result<()> {
    let Some(at) = node.point("x", "cy")?.or(node.point("x", "y")?) else {
        out.warn(WarningKind::NoPosition, format!("mob {}", node.name));
        return Ok(());
    };
    // Exporters differ on padding the id with zeros.
    let id = node.text("id").unwrap_or("0");
    let kind = id.parse::<u32>().map_or_else(|_| id.to_owned(), |number| number.to_string());
    let patrol = node.point(left, right)?.filter(|Point(left, right)| left != right);
    out.map.mobs.push(MobSpawn::new(kind, at, patrol));
    Ok(())
}
