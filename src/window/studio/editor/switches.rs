//! The tools for switches, gates and bridges, and the fields by which any part sets or reads flags.

use bevy::math::DVec2;
use bevy_egui::egui::{self, DragValue, TextEdit, Ui};

use super::editable::{Editable, Gesture, Inspection, Label, PlacingTool, standing};
use super::snapping::Snap;
use super::state::Editor;
use super::widgets::{choice, optional, row, time};
use crate::data::map::object::{ObjectList, corners};
use crate::data::map::{Condition, Map, Part, Switch, SwitchKind};
use crate::mechanics::physics::{Corners, Motion};
use crate::plumbing::name_list::NameList;
use crate::window::view::ArtBounds;

const GATE: DVec2 = DVec2::new(20.0, 160.0);
const CRATE: f64 = 48.0;

fn place(map: &mut Map, gesture: &Gesture, kind: SwitchKind) -> Option<Part> {
    map.switches.add_object(Switch::new(gesture.feet(), kind)).map(Part::Switch)
}

fn place_gate(map: &mut Map, gesture: &Gesture) -> Option<Part> {
    let (min, max) = gesture.corners();
    let foot = if gesture.to.is_some() {
        gesture.snapper.feet(max.with_x(gesture.ends().0.x))
    } else {
        gesture.feet().vector()
    };
    let (min, max) = standing(foot, GATE.x, if gesture.to.is_some() { (foot.y - min.y).max(GATE.x) } else { GATE.y });
    let condition = Condition { unless: map.new_flag("gate"), ..Condition::default() };
    map.draw_line(&corners(min, max), true).inspect(|&gate| map.set_condition(&[gate], condition))
}

fn place_bridge(map: &mut Map, gesture: &Gesture) -> Option<Part> {
    let ((start, end), when) = (gesture.ends(), map.new_flag("bridge"));
    let condition = Condition { when, ..Condition::default() };
    map.draw_line(&[start, end.with_y(start.y)], false).inspect(|&bridge| map.set_condition(&[bridge], condition))
}

fn place_crate(map: &mut Map, gesture: &Gesture) -> Option<Part> {
    let (min, max) =
        gesture.to.map_or(Some(standing(gesture.feet().vector(), CRATE, CRATE)), |_| gesture.rectangle())?;
    let (flag, look) = (map.new_flag("crate"), (max.y - min.y > 1.5 * CRATE).then(|| "CrackedWall".into()));
    let solid = map.draw_line(&corners(min, max), true)?;
    map.set_condition(&[solid], Condition { unless: flag, ..Condition::default() });
    let target = Switch { flag, look, ..Switch::new(max.with_x(min.x.midpoint(max.x)).into(), SwitchKind::Target) };
    map.switches.add_object(target).map(Part::Switch)
}

impl Editable for Switch {
    fn tools() -> &'static [PlacingTool] {
        &[
            PlacingTool {
                name: "Lever",
                hint: "Click to place a lever, then join it to something with Wire.",
                snap: Snap::Feet,
                place: |map, it| place(map, it, SwitchKind::Lever),
            },
            PlacingTool {
                name: "Plate",
                hint: "Click to place a plate, which is on while someone stands on it.",
                snap: Snap::Feet,
                place: |map, it| place(map, it, SwitchKind::Plate),
            },
            PlacingTool {
                name: "Key",
                hint: "Click to place a key. Wire it to a portal, and that is a locked door.",
                snap: Snap::Feet,
                place: |map, it| place(map, it, SwitchKind::Key),
            },
            PlacingTool {
                name: "Target",
                hint: "Click to place a target, which any attack sets off.",
                snap: Snap::Feet,
                place: |map, it| {
                    map.switches
                        .add_object(Self { look: Some("Bullseye".into()), ..Self::new(it.feet(), SwitchKind::Target) })
                        .map(Part::Switch)
                },
            },
            PlacingTool {
                name: "Crate",
                hint: "Click for a solid crate that attacks break, or drag a cracked wall.",
                snap: Snap::Feet,
                place: place_crate,
            },
            PlacingTool {
                name: "Gate",
                hint: "Click a floor for a gate, or drag from its top to its foot. Wire opens it.",
                snap: Snap::Feet,
                place: place_gate,
            },
            PlacingTool {
                name: "Bridge",
                hint: "Drag a floor that is away until something wired to it is on.",
                snap: Snap::Corners,
                place: place_bridge,
            },
        ]
    }

    fn inspect(&mut self, ui: &mut Ui, _: Inspection) {
        row(ui, "Kind", |ui| choice(ui, "switch", &mut self.kind, &SwitchKind::ALL));
        optional(ui, "Goes off after", &mut self.for_ms, 4000.0, |ui, ms| time(ui, "", ms, 1.0..=600_000.0));
        if self.kind != SwitchKind::Target {
            (self.hp, self.drops) = (1, NameList::default());
            self.look.take_if(|look| ["Crate", "CrackedWall", "Bullseye"].into_iter().any(|it| *look == it.into()));
            return;
        }
        row(ui, "Look", |ui| {
            for (name, look) in
                [("Crate", None), ("Wall", Some("CrackedWall".into())), ("Bullseye", Some("Bullseye".into()))]
            {
                ui.selectable_value(&mut self.look, look, name);
            }
            ui.add(DragValue::new(&mut self.hp).range(1..=u32::MAX).suffix(" HP").update_while_editing(false));
        });
        names(ui, "Drops", "coins, hp-potion, or an item", &mut self.drops);
    }

    fn bounds(&self, _: usize, _: &ArtBounds) -> Corners {
        standing(self.at.vector(), 44.0, if self.kind == SwitchKind::Plate { 20.0 } else { 46.0 })
    }

    fn label(&self, _: usize) -> Label {
        Label::Text(if self.flag.is_empty() { "no wire".to_owned() } else { self.flag.join(", ") })
    }

    fn title(&self) -> Option<&'static str> {
        Some(["Lever", "Plate", "Key", "Target"][self.kind as usize])
    }
}

/// Names with commas between them. They change when the field is left, so that no half-typed flag is ever made.
fn names(ui: &mut Ui, label: &str, hint: &str, list: &mut NameList) {
    row(ui, label, |ui| {
        let id = egui::Id::new(("names", label));
        let mut text = ui
            .data(|data| data.get_temp(id))
            .filter(|(of, _): &(NameList, String)| of == list)
            .map_or_else(|| list.join(", "), |it| it.1);
        let field = ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(f32::INFINITY));
        if field.lost_focus() {
            *list = NameList::parse(&text).unwrap_or(*list);
        }
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, (*list, text)));
        } else {
            ui.data_mut(|data| data.remove::<(NameList, String)>(id));
        }
    });
}

impl Editor {
    pub(super) fn inspect_flags(&self, ui: &mut Ui, map: &mut Map) {
        let Some(part) = self.single() else { return };
        let (old, motion) = (map.condition(part), self.outline.path(&self.selection).map(|(motion, _)| motion));
        let old_set = map.object(part).and_then(|object| object.flags_set());
        let is_wired = old.is_some_and(|it| it != Condition::default()) || motion.is_some_and(|it| !it.when.is_empty());
        let is_wired = is_wired || old_set.is_some_and(|it| !it.is_empty());
        let Some(mut condition) = old else { return };
        egui::CollapsingHeader::new("Wires").id_salt(is_wired).default_open(is_wired).show(ui, |ui| {
            if let Some(mut flags) = old_set {
                names(ui, "Sets", "a flag's name", &mut flags);
                map.object_mut(part).into_iter().for_each(|object| object.set_flags(flags));
            }
            names(ui, "Only when", "flags that must be on", &mut condition.when);
            names(ui, "Unless", "flags that must be off", &mut condition.unless);
            if Some(condition) != old {
                map.set_condition(&[part], condition);
            }
            if let Some(mut edited @ Motion { .. }) = motion {
                names(ui, "Moves when", "always", &mut edited.when);
                (Some(edited) != motion).then(|| map.set_motion(&[part], Some(edited)));
            }
        });
    }
}
