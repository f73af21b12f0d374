//! How the working parts of a map are placed, picked and inspected.

use bevy::math::DVec2;
use bevy_egui::egui::{ComboBox, DragValue, TextEdit, Ui};

use super::editable::{Editable, Gesture, Inspection, Label, Picking, PlacingTool, standing};
use super::snapping::Snap;
use super::widgets::{choice, number, optional, phase, row, time};
use crate::data::map::object::ObjectList;
use crate::data::map::{Goal, Map, MapCheckpoint, MapHazard, MapLadder, MapPortal, MobSpawn, Part, Pool, Sign, Spawn};
use crate::mechanics::physics::{Blink, Corners, PortalKind};
use crate::plumbing::number::{PERIOD_MS, Point, Px};
use crate::window::view::ArtBounds;
use crate::window::view::hud::style::RED;

const SPIKES: DVec2 = DVec2::new(48.0, 20.0);
const SPRING_THROW: Point = Point(0.0, -1000.0);

fn place_ladder(map: &mut Map, gesture: &Gesture, rope: bool) -> Option<Part> {
    let (&Gesture { from, to, snapper, .. }, (start, _)) = (gesture, gesture.ends());
    let dragged = |to: DVec2| {
        [(from.y.min(to.y), 0), (from.y.max(to.y), 1)].map(|(y, end)| snapper.ladder_end(start.with_y(y), end))
    };
    let [top, bottom] = to.map_or_else(|| snapper.ladder_through(from.with_x(start.x)), dragged);
    let ladder = (top < bottom).then_some(MapLadder::new(start.x, top, bottom, rope))?;
    map.ladders.add_object(ladder).map(Part::Ladder)
}

impl Editable for MapLadder {
    fn tools() -> &'static [PlacingTool] {
        &[
            PlacingTool {
                name: "Ladder",
                hint: "Click between two floors to join them, or drag from top to bottom.",
                snap: Snap::BetweenFloors,
                place: |map, gesture| place_ladder(map, gesture, false),
            },
            PlacingTool {
                name: "Rope",
                hint: "Click between two floors to join them, or drag from top to bottom.",
                snap: Snap::BetweenFloors,
                place: |map, gesture| place_ladder(map, gesture, true),
            },
        ]
    }

    fn inspect(&mut self, ui: &mut Ui, _: Inspection) {
        row(ui, "Ends", |ui| _ = number(ui, "top ", &mut self.top) | number(ui, "bottom ", &mut self.bottom));
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.rope, "Is a rope");
            ui.checkbox(&mut self.top_exit, "Can be left at the top");
        });
    }

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        let (bottom, height) = (self.top.max(self.bottom), (self.bottom - self.top).abs());
        standing(DVec2::new(self.x, bottom), if self.rope { 16.0 } else { 40.0 }, height)
    }

    fn snap(&self) -> Snap {
        Snap::BetweenFloors
    }

    fn title(&self) -> Option<&'static str> {
        self.rope.then_some("Rope")
    }
}

impl Editable for MapPortal {
    fn tools() -> &'static [PlacingTool] {
        &[
            PlacingTool {
                name: "Portal",
                hint: "Click to place a portal, then choose where it leads.",
                snap: Snap::Feet,
                place: |map, gesture| {
                    let portal = Self { name: map.free_portal_name("portal"), at: gesture.feet(), ..Self::default() };
                    map.portals.add_object(portal).map(Part::Portal)
                },
            },
            PlacingTool {
                name: "Spring",
                hint: "Click to place a spring, which throws whoever touches it.",
                snap: Snap::Feet,
                place: |map, gesture| {
                    let (width, height, impulse) = (Some(Px(40.0)), Some(Px(20.0)), Some(SPRING_THROW));
                    let spring = Self {
                        at: gesture.feet(),
                        kind: PortalKind::Spring,
                        width,
                        height,
                        impulse,
                        ..Self::default()
                    };
                    map.portals.add_object(spring).map(Part::Portal)
                },
            },
        ]
    }

    fn inspect(&mut self, ui: &mut Ui, _: Inspection) {
        row(ui, "Name", |ui| {
            ui.add(TextEdit::singleline(&mut self.name).desired_width(150.0));
            choice(ui, "portal", &mut self.kind, &PortalKind::ALL);
        });
        if self.kind == PortalKind::Spring {
            optional(ui, "Own throw", &mut self.impulse, SPRING_THROW, |ui, Point(x, y)| {
                _ = number(ui, "x ", x) | number(ui, "y ", y)
            });
        }
        ui.horizontal(|ui| {
            for (name, side) in [("Own width", &mut self.width), ("Own height", &mut self.height)] {
                optional(ui, name, side, Px(60.0), |ui, Px(size)| _ = number(ui, "", size));
            }
        });
    }

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        let (width, height) = if self.kind == PortalKind::Spring { (48.0, 36.0) } else { (44.0, 90.0) };
        standing(self.at.vector(), width, height)
    }

    fn label(&self, _: usize) -> Label {
        let target = self.to_map.as_ref().or(self.to_portal.as_ref());
        let text = target.map_or_else(|| self.name.clone(), |target| format!("to {target}"));
        if matches!(self.kind, PortalKind::Door | PortalKind::Spring) { Label::Text(text) } else { Label::Framed(text) }
    }
}

impl Editable for Spawn {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Spawn",
            hint: "Click where play starts.",
            snap: Snap::Feet,
            place: |map, gesture| {
                // Play starts at the first, and that is what a new one is wanted for.
                map.spawns.splice(..map.spawns.len().min(1), [Self(gesture.feet())]);
                Some(Part::Spawn(0))
            },
        }]
    }

    fn inspect(&mut self, _: &mut Ui, _: Inspection) {}

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        standing(self.0.vector(), 30.0, 60.0)
    }

    fn label(&self, index: usize) -> Label {
        Label::Framed(if index == 0 { "start" } else { "spawn" }.to_owned())
    }
}

impl Editable for Goal {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Goal",
            hint: "Click where a timed climb ends.",
            snap: Snap::Feet,
            place: |map, gesture| {
                map.goal = Some(Self(gesture.feet()));
                Some(Part::Goal(0))
            },
        }]
    }

    fn inspect(&mut self, _: &mut Ui, _: Inspection) {}

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        standing(self.0.vector(), 44.0, 90.0)
    }
}

impl Editable for MobSpawn {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Mob",
            hint: "Click to place a mob, or drag along the stretch that it patrols.",
            snap: Snap::Feet,
            place: |map, gesture| {
                let (min, max) = gesture.corners();
                let patrol = gesture.to.map(|_| Point(min.x, max.x)).filter(|_| min.x < max.x);
                let middle = gesture.snapper.feet(gesture.from.with_x(min.x.midpoint(max.x)));
                let at = if patrol.is_some() { middle.into() } else { gesture.feet() };
                map.mobs.add_object(Self::new(gesture.chosen.mob.clone(), at, patrol)).map(Part::Mob)
            },
        }]
    }

    fn inspect(&mut self, ui: &mut Ui, context: Inspection) {
        row(ui, "Kind", |ui| {
            ComboBox::from_id_salt("mob").selected_text(&self.kind).show_ui(ui, |ui| {
                for mob in &context.catalog.mobs {
                    ui.selectable_value(&mut self.kind, mob.name.clone(), format!("{}, level {}", mob.name, mob.level));
                }
            });
        });
        let usual = self.usual_patrol();
        optional(ui, "Patrols", &mut self.patrol, usual, |ui, Point(left, right)| {
            _ = number(ui, "from ", left) | number(ui, "to ", right)
        });
    }

    fn label(&self, _: usize) -> Label {
        Label::Dot
    }
}

impl Editable for Sign {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Sign",
            hint: "Click to place a sign, then type its words.",
            snap: Snap::Feet,
            place: |map, gesture| map.signs.add_object(Self::new(gesture.feet(), String::new())).map(Part::Sign),
        }]
    }

    fn inspect(&mut self, ui: &mut Ui, context: Inspection) {
        let words = TextEdit::multiline(&mut self.text).desired_rows(2).desired_width(f32::INFINITY);
        let field = ui.add(words.hint_text("Its words. {jump} and the like become the key"));
        if context.is_new {
            field.request_focus();
        }
    }

    fn label(&self, _: usize) -> Label {
        Label::Text(self.text.lines().next().unwrap_or("no words").to_owned())
    }
}

impl Editable for Pool {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Water",
            hint: "Drag a pool to swim in.",
            snap: Snap::Corners,
            place: |map, gesture| {
                let (min, max) = gesture.rectangle()?;
                map.water.add_object(Self { from: min.into(), to: max.into() }).map(Part::Water)
            },
        }]
    }

    fn inspect(&mut self, _: &mut Ui, _: Inspection) {}

    fn picking(&self) -> Picking {
        Picking::Last
    }
}

impl Editable for MapHazard {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Hazard",
            hint: "Click a floor for spikes, or drag a rectangle that hurts. It can then move or blink.",
            snap: Snap::Feet,
            place: |map, gesture| {
                let (min, max) = match (gesture.to, gesture.corners()) {
                    (None, _) => standing(gesture.feet().vector(), SPIKES.x, SPIKES.y),
                    // A drag along a floor lays spikes on it.
                    (_, (min, max)) if min.y == max.y => (min.with_y(max.y - SPIKES.y), max),
                    (_, corners) => corners,
                };
                map.hazards
                    .add_object((min.x < max.x).then(|| Self::between(min.into(), max.into()))?)
                    .map(Part::Hazard)
            },
        }]
    }

    fn inspect(&mut self, ui: &mut Ui, _: Inspection) {
        row(ui, "Look", |ui| {
            ["Spikes", "Saw", "Flame"]
                .into_iter()
                .for_each(|look| _ = ui.selectable_value(&mut self.look, look.into(), look));
        });
        row(ui, "Damage", |ui| {
            ui.add(DragValue::new(&mut self.damage).update_while_editing(false));
            ui.checkbox(&mut self.sends_back, "Sends back").on_hover_text("To the last checkpoint, or the spawn");
        });
        optional(ui, "Blinks", &mut self.blink, Blink::new(2400.0, 900.0), |ui, blink| {
            time(ui, "on ", &mut blink.on_ms, 0.0..=blink.period_ms);
            time(ui, "of ", &mut blink.period_ms, PERIOD_MS);
            phase(ui, &mut blink.phase);
        });
    }

    fn label(&self, _: usize) -> Label {
        Label::Frame(RED)
    }
}

impl Editable for MapCheckpoint {
    fn tools() -> &'static [PlacingTool] {
        &[PlacingTool {
            name: "Checkpoint",
            hint: "Click to place a checkpoint. Whoever has passed it returns there after a fall.",
            snap: Snap::Feet,
            place: |map, gesture| map.checkpoints.add_object(Self(gesture.feet())).map(Part::Checkpoint),
        }]
    }

    fn inspect(&mut self, _: &mut Ui, _: Inspection) {}

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        standing(self.0.vector(), 44.0, 90.0)
    }
}
