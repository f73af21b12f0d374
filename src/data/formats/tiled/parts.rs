//! Adds a shape to the map as whatever its class names, mending the usual slips of the mouse.

use std::path::Path;

use bevy::math::DVec2;

use super::ground::{Surface, edges, signed_area};
use super::shape::{Form, Shape};
use super::{Builder, motion};
use crate::data::formats::node::Node;
use crate::data::formats::{Conversion, WarningKind};
use crate::data::map::{
    ArtName, Condition, Decor, Goal, MapCheckpoint, MapHazard, MapLadder, MapPortal, MobSpawn, Pool, Run, Sign, Spawn,
    Switch, SwitchKind, ViewBounds,
};
use crate::mechanics::physics::PortalKind;
use crate::plumbing::error::{Error, Result, quoted, unknown};
use crate::plumbing::files::stem;
use crate::plumbing::number::{Point, Px};

/// A wall this near to upright was meant to be upright, if it is at least `WALL_HEIGHT` tall.
const WALL_SLIP: f64 = 1.5;
const WALL_HEIGHT: f64 = 8.0;

/// The classes that a layer hands down to what is in it.
pub(super) const LAYER_CLASSES: [&str; 7] = ["solid", "platform", "ladder", "rope", "water", "mob", "hazard"];

/// Whether `class` names something other than ground.
pub(super) fn is_thing(class: &str) -> bool {
    matches!(class, "spawn" | "goal" | "water" | "view" | "sign" | "ladder" | "rope" | "mob" | "decor" | "portal")
        || matches!(class, "spring" | "hazard" | "checkpoint" | "switch" | "lever" | "plate" | "key" | "target")
}

pub(super) fn is_ground(class: &str) -> bool {
    matches!(class, "foothold" | "floor" | "solid" | "platform")
}

/// One of a RON enum's variants, typed in any case.
fn named<T: Copy + std::fmt::Debug>(thing: &str, word: &str, all: &[T]) -> Result<T> {
    let names = || all.iter().map(|variant| format!("{variant:?}"));
    let place = names().position(|name| name.eq_ignore_ascii_case(&word.replace(['_', ' '], "")));
    place.map(|place| all[place]).ok_or_else(|| unknown(thing, word, names()))
}

pub(super) fn art_name(thing: &str, word: &str) -> Result<ArtName> {
    ArtName::checked(word.trim()).ok_or_else(|| Error::new(format!("{} is no name for a {thing}", quoted(word))))
}

impl Builder<'_> {
    pub(super) fn add(&mut self, shape: &Shape, label: &str) -> Result<()> {
        // Rounding keeps a wall upright after a quarter turn.
        let tidy =
            |number: f64| Px::new((number * 1000.0).round() / 1000.0).map(|Px(number)| number).map_err(Error::new);
        let points = shape
            .points
            .iter()
            .map(|point| Ok(Point(tidy(point.x)?, tidy(point.y)?)))
            .collect::<Result<Vec<Point>>>()?;
        self.ground.count(shape, &points)?;
        let settings = self.settings(&shape.properties, &shape.written_classes);
        if is_thing(&shape.class) {
            self.add_thing(shape, &points, &settings)
        } else if shape.form != Form::Area || is_ground(&shape.class) {
            self.add_ground(shape, points, &settings, label)
        } else {
            // A tile with no class is only a picture.
            if !shape.is_of_tile || !shape.class.is_empty() {
                self.out.warn(WarningKind::TiledObject, label);
            }
            Ok(())
        }
    }

    fn add_thing(&mut self, shape: &Shape, points: &[Point], settings: &Node) -> Result<()> {
        let min = points.iter().map(|point| point.vector()).fold(DVec2::MAX, DVec2::min);
        let max = points.iter().map(|point| point.vector()).fold(DVec2::MIN, DVec2::max);
        let feet = Point(min.x.midpoint(max.x), max.y);
        let name = shape.name.trim();
        let (map, condition) = (&mut self.out.map, motion::condition(settings)?);
        let Condition { when, unless } = condition;
        match &*shape.class {
            class @ ("switch" | "lever" | "plate" | "key" | "target") => {
                let kind = if class == "switch" { settings.text("kind").unwrap_or("lever") } else { class };
                let switch = motion::switch(feet, named("switch kind", kind, &SwitchKind::ALL)?, settings)?;
                map.switches.push(Switch { when, unless, ..switch });
            }
            "spawn" => map.spawns.push(Spawn(feet)),
            "checkpoint" => map.checkpoints.push(MapCheckpoint(feet)),
            "hazard" => {
                map.hazards.push(MapHazard { when, unless, ..motion::hazard(min, max, shape.is_of_tile, settings)? })
            }
            "goal" => map.goal = Some(Goal(feet)),
            "water" if shape.is_of_tile => self.ground.add_water(min, max),
            "water" => map.water.push(Pool { from: Point(min.x, min.y), to: Point(max.x, max.y) }),
            "view" => {
                map.view = ViewBounds {
                    left: Some(Px(min.x)),
                    top: Some(Px(min.y)),
                    right: Some(Px(max.x)),
                    bottom: Some(Px(max.y)),
                }
            }
            "sign" => map.signs.push(Sign {
                at: feet,
                text: settings.text("text").or(shape.text).unwrap_or(name).to_owned(),
                when,
                unless,
            }),
            "ladder" | "rope" => {
                let ladder = MapLadder {
                    x: feet.0,
                    top: min.y,
                    bottom: max.y,
                    rope: shape.class == "rope",
                    top_exit: settings.flag("top_exit")?.unwrap_or(true),
                    motion: motion::motion(settings)?,
                    when,
                    unless,
                };
                if shape.is_of_tile && ladder.motion.is_none() && condition == Condition::default() {
                    self.ground.ladders.push(ladder)
                } else {
                    map.ladders.push(ladder)
                }
            }
            "mob" => {
                // A tile's width is its picture's, and no range to patrol.
                let patrol = (min.x < max.x && !shape.is_of_tile).then_some(Point(min.x, max.x));
                let (kind, flag) = (settings.text("kind").unwrap_or(name).to_owned(), motion::names(settings, "flag")?);
                map.mobs.push(MobSpawn { kind, at: feet, patrol, flag, when, unless });
            }
            "decor" => {
                let kind = art_name("decoration", settings.text("kind").unwrap_or(name))?;
                map.decor.push(Decor { kind, at: feet, flip: settings.flag("flip")?.unwrap_or(false), when, unless });
            }
            _ => {
                let width = Px::new(max.x - min.x).ok().filter(|_| min.x < max.x);
                map.portals.push(MapPortal {
                    name: name.to_owned(),
                    at: feet,
                    width,
                    when,
                    unless,
                    ..portal(&shape.class, settings)?
                });
            }
        }
        Ok(())
    }

    fn add_ground(&mut self, shape: &Shape, points: Vec<Point>, settings: &Node, label: &str) -> Result<()> {
        let class = &*shape.class;
        let surface = Surface {
            force: settings.px("force")?.unwrap_or_default().0,
            no_drop: settings.flag("no_drop")?.unwrap_or(class == "solid" && shape.form != Form::Line),
            group: settings.whole("group")?,
        };
        let mut run = surface.run(points, shape.form != Form::Line);
        let direction_is_meant = matches!(class, "ceiling" | "wall" | "room");
        if !direction_is_meant && !class.is_empty() && !is_ground(class) {
            self.out.warn(WarningKind::TiledClass, format!("{label}, {}", quoted(class)));
        }
        if !shape.is_of_tile {
            straighten(&mut run, shape.form, label, self.out);
        }
        if !direction_is_meant && is_backward(&run) {
            run.points.reverse();
            if !shape.is_of_tile {
                self.out.warn(WarningKind::BackwardFloor, label);
            }
        }
        run.motion = motion::motion(settings)?;
        Condition { when: run.when, unless: run.unless } = motion::condition(settings)?;
        let stands_apart = run.motion.is_some() || !run.when.is_empty() || !run.unless.is_empty();
        match (class, run.closed) {
            // What moves, or comes and goes, merges with nothing that it happens to touch at rest.
            ("platform", true) if stands_apart => {
                let tops = edges(&run.points).filter(|(from, to)| from.0 < to.0);
                let top = |(from, to)| Run { points: vec![from, to], closed: false, ..run.clone() };
                self.out.map.runs.extend(tops.map(top));
            }
            _ if stands_apart => self.out.map.runs.push(run),
            ("platform", true) => self.ground.add_tops(&run),
            (_, true) if shape.is_of_tile => self.ground.add_solid(run, None),
            (_, true) if !direction_is_meant => {
                self.ground.add_solid(run.clone(), Some(self.out.map.runs.len()));
                self.out.map.runs.push(run);
            }
            _ => self.out.map.runs.push(run),
        }
        Ok(())
    }
}

fn portal(class: &str, settings: &Node) -> Result<MapPortal> {
    let kind = match settings.text("kind") {
        Some(kind) => named("portal kind", kind, &PortalKind::ALL)?,
        None if class == "spring" => PortalKind::Spring,
        None => PortalKind::Door,
    };
    let [Px(x), Px(y)] = [settings.px("impulse_x")?, settings.px("impulse_y")?].map(Option::unwrap_or_default);
    Ok(MapPortal {
        kind,
        // Tiled's file picker gives a path, and a map goes by its name alone.
        to_map: settings
            .text("to_map")
            .map(|target| if target.contains('.') { stem(Path::new(target)) } else { target.to_owned() }),
        to_portal: settings.text("to_portal").map(str::to_owned),
        impulse: Some(Point(x, y)).filter(|impulse| *impulse != Point::default()),
        ..MapPortal::default()
    })
}

fn straighten(run: &mut Run, form: Form, label: &str, out: &mut Conversion) {
    let points = &mut run.points;
    let count = points.len();
    // An ellipse's sides lean on purpose.
    if form == Form::Area && count > 4 {
        return;
    }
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
}

/// A loop that is drawn anticlockwise, or a line that only runs to the left.
fn is_backward(Run { points, closed, .. }: &Run) -> bool {
    let (first, last) = (points[0], points[points.len() - 1]);
    if *closed || first == last {
        signed_area(points) < 0.0
    } else {
        last.0 < first.0 && points.is_sorted_by(|a, b| a.0 >= b.0)
    }
}
