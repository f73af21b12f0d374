//! Turns a Tiled map's objects into a map, mending the usual slips of the mouse.

use bevy::math::DVec2;

use super::node::Node;
use super::{Conversion, WarningKind};
use crate::error::{Error, Result, unknown};
use crate::files::ron;
use crate::map::limits::FOOTHOLDS;
use crate::map::{Decor, MapLadder, MapPortal, MobSpawn, Point, Pool, PortalKind, Px, Run, Sign, ViewBounds};

/// A wall this near to upright was meant to be upright, if it is at least `WALL_HEIGHT` tall.
const WALL_SLIP: f64 = 1.5;
const WALL_HEIGHT: f64 = 8.0;

pub(super) fn convert(root: &Node, out: &mut Conversion) -> Result<()> {
    let settings = properties(root);
    if let Some(name) = settings.text("name") {
        out.map.name = name.to_owned();
    }
    if let Some(theme) = settings.text("theme") {
        out.map.theme = named("theme", theme, &["Meadow", "Forest", "Snow"])?;
    }
    out.map.friction =
        settings.px("friction")?.map(|Px(friction)| friction).filter(|friction| *friction > 0.0).unwrap_or(1.0);
    for (name, flag) in
        [("underwater", &mut out.map.underwater), ("no_jump", &mut out.map.no_jump), ("no_drop", &mut out.map.no_drop)]
    {
        *flag = settings.flag(name)?.unwrap_or(false);
    }
    add_layers(root, DVec2::ZERO, out)
}

/// One of a RON enum's variants, typed in any case.
fn named<T: serde::de::DeserializeOwned>(thing: &str, word: &str, names: &[&str]) -> Result<T> {
    let name = names.iter().find(|name| name.eq_ignore_ascii_case(&word.replace(['_', ' '], "")));
    ron::parse(name.ok_or_else(|| unknown(thing, word, names))?)
}

/// An element's custom properties, as a node with one child for each.
fn properties<'a>(node: &Node<'a>) -> Node<'a> {
    let entry = |property: &Node<'a>| {
        Some(Node {
            name: property.child("name")?.value.clone()?,
            value: property.child("value")?.value.clone(),
            children: Vec::new(),
        })
    };
    Node {
        name: "properties".into(),
        value: None,
        children: node.folder("properties").children.iter().filter_map(entry).collect(),
    }
}

fn pair(node: &Node, x: &str, y: &str) -> Result<DVec2> {
    Ok(DVec2::new(node.px(x)?.unwrap_or_default().0, node.px(y)?.unwrap_or_default().0))
}

fn add_layers(parent: &Node, offset: DVec2, out: &mut Conversion) -> Result<()> {
    for child in parent.children.iter().filter(|child| child.value.is_none()) {
        match &*child.name {
            "group" | "objectgroup" => add_layers(child, offset + pair(child, "offsetx", "offsety")?, out)?,
            "layer" | "imagelayer" => out.warn(WarningKind::TiledPictures, child.text("name").unwrap_or_default()),
            "object" => {
                let label = format!("object {}", child.text("id").unwrap_or("?"));
                add_object(child, offset, &label, out).map_err(|error| Error::new(format!("{label}: {error}")))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// An object's outline in map coordinates: its line's points, or its rectangle's corners.
fn outline(object: &Node, offset: DVec2) -> Result<Vec<Point>> {
    let origin = offset + pair(object, "x", "y")?;
    let size = pair(object, "width", "height")?;
    let local: Vec<DVec2> = match object.child("polyline").or(object.child("polygon")) {
        Some(line) => {
            let point =
                |text: &str| text.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)));
            let points: Option<Vec<DVec2>> =
                line.text("points").unwrap_or_default().split_whitespace().take(FOOTHOLDS + 1).map(point).collect();
            points
                .filter(|points| !points.is_empty())
                .ok_or_else(|| Error::new("its `points` are not pairs like 0,0 10,5"))?
        }
        None => {
            // A tile object hangs from its bottom left corner.
            let top = if object.child("gid").is_some() { -size.y } else { 0.0 };
            [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * size + DVec2::Y * top).to_vec()
        }
    };
    let turn = DVec2::from_angle(object.number("rotation")?.unwrap_or(0.0).to_radians());
    // Rounding keeps a wall upright after a quarter turn.
    let tidy = |number: f64| Px::new((number * 1000.0).round() / 1000.0).map(|Px(number)| number).map_err(Error::new);
    local
        .into_iter()
        .map(|point| origin + turn.rotate(point))
        .map(|point| Ok(Point(tidy(point.x)?, tidy(point.y)?)))
        .collect()
}

fn add_object(object: &Node, offset: DVec2, label: &str, out: &mut Conversion) -> Result<()> {
    let points = outline(object, offset)?;
    let settings = properties(object);
    let min = points.iter().map(|point| point.vector()).fold(DVec2::MAX, DVec2::min);
    let max = points.iter().map(|point| point.vector()).fold(DVec2::MIN, DVec2::max);
    let feet = Point(min.x.midpoint(max.x), max.y);
    let name = object.text("name").unwrap_or_default();
    let class = object.text("type").or(object.text("class")).unwrap_or_default().to_lowercase();
    let is_line = object.child("polyline").or(object.child("polygon")).is_some();
    let text = |key: &str| settings.text(key).map(str::to_owned);
    let map = &mut out.map;
    match class.as_str() {
        "spawn" => map.spawns.push(feet),
        "goal" => map.goal = Some(feet),
        "water" => map.water.push(Pool { from: Point(min.x, min.y), to: Point(max.x, max.y) }),
        "view" => {
            map.view = ViewBounds {
                left: Some(Px(min.x)),
                top: Some(Px(min.y)),
                right: Some(Px(max.x)),
                bottom: Some(Px(max.y)),
            }
        }
        "sign" => map.signs.push(Sign { at: feet, text: text("text").unwrap_or_else(|| name.to_owned()) }),
        "ladder" | "rope" => {
            let top_exit = settings.flag("top_exit")?.unwrap_or(true);
            map.ladders.push(MapLadder { x: feet.0, top: min.y, bottom: max.y, rope: class == "rope", top_exit });
        }
        "mob" => {
            let patrol = (min.x < max.x).then_some(Point(min.x, max.x));
            map.mobs.push(MobSpawn { kind: text("kind").unwrap_or_else(|| name.to_owned()), at: feet, patrol });
        }
        "decor" => {
            let kinds =
                ["Tree", "SmallTree", "House", "SmallHouse", "Bush", "Flowers", "Rock", "Fence", "Lamp", "Tuft"];
            let kind = named("decoration", settings.text("kind").unwrap_or(name), &kinds)?;
            map.decor.push(Decor { kind, at: feet, flip: settings.flag("flip")?.unwrap_or(false) });
        }
        "portal" | "spring" => {
            let kind = match settings.text("kind") {
                Some(kind) => named("portal kind", kind, &["Door", "Hidden", "Touch", "Spring", "Marker"])?,
                None if class == "spring" => PortalKind::Spring,
                None => PortalKind::Door,
            };
            let push = pair(&settings, "impulse_x", "impulse_y")?;
            let impulse = (push != DVec2::ZERO).then_some(Point(push.x, push.y));
            let width = Px::new(max.x - min.x).ok().filter(|_| min.x < max.x);
            map.portals.push(MapPortal {
                name: name.to_owned(),
                at: feet,
                kind,
                to_map: text("to_map"),
                to_portal: text("to_portal"),
                width,
                height: None,
                impulse,
            });
        }
        _ if is_line || matches!(class.as_str(), "foothold" | "floor" | "solid") => {
            let (Px(force), no_drop) =
                (settings.px("force")?.unwrap_or_default(), settings.flag("no_drop")?.unwrap_or(false));
            let mut run = Run {
                id: None,
                points,
                closed: object.child("polyline").is_none(),
                group: settings.whole("group")?,
                force,
                no_drop,
            };
            let is_meant = matches!(class.as_str(), "ceiling" | "wall" | "room");
            if !is_meant && !matches!(class.as_str(), "" | "foothold" | "floor" | "solid") {
                out.warn(WarningKind::TiledClass, format!("{label}, `{class}`"));
            }
            mend(&mut run, is_meant, label, out);
            out.map.runs.push(run);
        }
        _ => out.warn(WarningKind::TiledObject, label),
    }
    Ok(())
}

fn mend(run: &mut Run, direction_is_meant: bool, label: &str, out: &mut Conversion) {
    let points = &mut run.points;
    let count = points.len();
    for index in 0..count - usize::from(!run.closed) {
        let (from, to) = (points[index], points[(index + 1) % count]);
        if from.0 != to.0 && (from.0 - to.0).abs() <= WALL_SLIP && (from.1 - to.1).abs() >= WALL_HEIGHT {
            // The closing wall moves its start, since its end already begins the first segment.
            if index + 1 == count {
                points[index].0 = to.0
            } else {
                points[index + 1].0 = from.0
            }
            out.warn(WarningKind::LeaningWall, label);
        }
    }
    // With y down, a solid shape is drawn clockwise, which makes its area positive.
    let area =
        || (0..count).map(|index| points[index].vector().perp_dot(points[(index + 1) % count].vector())).sum::<f64>();
    let is_loop = run.closed || points[0] == points[count - 1];
    if !direction_is_meant
        && if is_loop {
            area() < 0.0
        } else {
            points[count - 1].0 < points[0].0 && points.is_sorted_by(|a, b| a.0 >= b.0)
        }
    {
        points.reverse();
        out.warn(WarningKind::BackwardFloor, label);
    }
}
