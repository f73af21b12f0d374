//! The tools, and what each adds to the map.

use bevy::math::DVec2;

use super::Editor;
use super::living::usual_motion;
use super::snapping::Snapper;
use crate::map::edit::{Part, push};
use crate::map::{Decor, Map, MapHazard, MapLadder, MapPortal, MobSpawn, Picture, Point, Pool, PortalKind, Px, Sign};

/// A click, with no drag, makes a shape of this size.
const USUAL_SIZE: DVec2 = DVec2::new(120.0, 60.0);
const SPIKES: DVec2 = DVec2::new(48.0, 20.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Select,
    Line,
    Platform,
    Mover,
    Box,
    Ladder,
    Rope,
    Portal,
    Spring,
    Spawn,
    Goal,
    Mob,
    Sign,
    Water,
    Hazard,
    Checkpoint,
    Decor,
    Picture,
    Tiles,
    Archer,
}

impl Tool {
    /// In the order of the palette, each with how it is used.
    pub const ALL: [(Self, &str); 20] = [
        (
            Self::Select,
            "Click or drag a box to select, and Shift adds. Drag to move. Double-click a line to add a point.",
        ),
        (
            Self::Line,
            "Click each corner of a line of floors and walls. Click the last again to end it, or the first to close it.",
        ),
        (Self::Platform, "Drag a platform, which can be jumped through from below."),
        (Self::Mover, "Drag a platform that goes to and fro, then drag the round handle to the far end of its path."),
        (Self::Box, "Drag a box, which is solid from every side."),
        (Self::Ladder, "Click between two floors to join them, or drag from top to bottom."),
        (Self::Rope, "Click between two floors to join them, or drag from top to bottom."),
        (Self::Portal, "Click to place a portal, then choose where it leads."),
        (Self::Spring, "Click to place a spring, which throws whoever touches it."),
        (Self::Spawn, "Click where play starts."),
        (Self::Goal, "Click where a timed climb ends."),
        (Self::Mob, "Click to place a mob, or drag along the stretch that it patrols."),
        (Self::Sign, "Click to place a sign, then type its words."),
        (Self::Water, "Drag a pool to swim in."),
        (Self::Hazard, "Click a floor for spikes, or drag a rectangle that hurts. It can then move or blink."),
        (Self::Checkpoint, "Click to place a checkpoint. Whoever has passed it returns there after a fall."),
        (Self::Decor, "Click to place decoration."),
        (Self::Picture, "Click to place one of the project's pictures. With parallax and repeat, it is a background."),
        (Self::Tiles, "Drag to paint tiles. They are scenery: nothing stands on them."),
        (Self::Archer, "Click to drop the archer there. A right-click does it with any tool."),
    ];
}

impl Editor {
    /// Adds what the tool makes of a drag from `from` to `to`, or of a click at `from`.
    pub(super) fn place(&self, map: &mut Map, from: DVec2, to: Option<DVec2>, snapper: &Snapper) -> Option<Part> {
        let start = snapper.point(from);
        let end = to.map_or(start + USUAL_SIZE, |to| snapper.point(to));
        let (min, max) = (start.min(end), start.max(end));
        let at = Point::from(snapper.feet(to.unwrap_or(from)));
        Some(match self.tool {
            Tool::Platform => map.draw_line(&[start, end.with_y(start.y)], false)?,
            Tool::Mover => {
                let platform = map.draw_line(&[start, end.with_y(start.y)], false)?;
                map.set_motion(&[platform], Some(usual_motion()));
                platform
            }
            Tool::Hazard => {
                let spikes =
                    || (at.vector() - SPIKES * DVec2::new(0.5, 1.0), at.vector() + SPIKES * DVec2::new(0.5, 0.0));
                // A drag along a floor lays spikes on it.
                let (min, max) =
                    to.map_or_else(spikes, |_| (min.with_y(if min.y < max.y { min.y } else { max.y - SPIKES.y }), max));
                let hazard = MapHazard::between(min.into(), max.into());
                push(&mut map.hazards, Some(hazard).filter(|_| min.x < max.x)?, Part::Hazard)
            }
            Tool::Checkpoint => push(&mut map.checkpoints, at, Part::Checkpoint),
            Tool::Box | Tool::Water if min.cmpeq(max).any() => return None,
            Tool::Box => map.draw_line(&[min, min.with_x(max.x), max, max.with_x(min.x)], true)?,
            Tool::Water => push(&mut map.water, Pool { from: min.into(), to: max.into() }, Part::Water),
            Tool::Ladder | Tool::Rope => {
                let dragged = |to: DVec2| {
                    [(from.y.min(to.y), 0), (from.y.max(to.y), 1)]
                        .map(|(y, end)| snapper.ladder_end(start.with_y(y), end))
                };
                let [top, bottom] = to.map_or_else(|| snapper.ladder_through(from.with_x(start.x)), dragged);
                let ladder = Some(MapLadder {
                    x: start.x,
                    top,
                    bottom,
                    rope: self.tool == Tool::Rope,
                    top_exit: true,
                    motion: None,
                })
                .filter(|_| top < bottom)?;
                push(&mut map.ladders, ladder, Part::Ladder)
            }
            Tool::Portal => {
                let portal = MapPortal { name: map.free_portal_name("portal"), at, ..MapPortal::default() };
                push(&mut map.portals, portal, Part::Portal)
            }
            Tool::Spring => {
                let spring = MapPortal {
                    at,
                    kind: PortalKind::Spring,
                    width: Some(Px(40.0)),
                    height: Some(Px(20.0)),
                    impulse: Some(Point(0.0, -1000.0)),
                    ..MapPortal::default()
                };
                push(&mut map.portals, spring, Part::Portal)
            }
            Tool::Spawn => {
                // Play starts at the first, and that is what a new one is wanted for.
                map.spawns.splice(..map.spawns.len().min(1), [at]);
                Part::Spawn(0)
            }
            Tool::Goal => {
                map.goal = Some(at);
                Part::Goal
            }
            Tool::Mob => {
                let patrol = to.map(|_| Point(min.x, max.x)).filter(|_| min.x < max.x);
                let at = patrol.map_or(at, |_| snapper.feet(from.with_x(min.x.midpoint(max.x))).into());
                push(&mut map.mobs, MobSpawn { kind: self.mob.clone(), at, patrol }, Part::Mob)
            }
            Tool::Sign => push(&mut map.signs, Sign { at, text: String::new() }, Part::Sign),
            Tool::Decor => push(&mut map.decor, Decor { kind: self.decor.clone(), at, flip: false }, Part::Decor),
            Tool::Picture if !self.picture.is_empty() => {
                push(&mut map.pictures, Picture::new(self.picture.clone(), at), Part::Picture)
            }
            Tool::Picture | Tool::Select | Tool::Line | Tool::Tiles | Tool::Archer => return None,
        })
    }
}
