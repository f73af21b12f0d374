//! The boxes that break, which the game calls reactors. Each becomes a target among the map's switches.

use super::animation::{is_set, number};
use super::scenery::{TOP_LAYER, point};
use super::{GameDrop, GameFiles};
use crate::data::formats::Node;
use crate::data::map::{Switch, SwitchKind};
use crate::mechanics::damage::Hitbox;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

/// It leaves room for a designer's own switches.
const MAX_BOXES: usize = 64;
const MAX_BLOWS: usize = 16;
/// For older data, which keeps a box's states elsewhere.
const USUAL_BLOWS: u32 = 4;
const LONGEST_WAIT_MS: f64 = 600_000.0;

#[derive(Debug, PartialEq)]
pub(crate) struct GameBox {
    pub at: Point,
    pub flip: bool,
    pub layer: i32,
    /// How it looks after each number of blows. The last stands for any more.
    pub art: Vec<String>,
    /// That of its resting picture, if it has one.
    pub hitbox: Option<Hitbox>,
    pub sound: String,
    /// None if the data has no table for it.
    pub drops: Option<Vec<GameDrop>>,
    blows: u32,
    returns_ms: Option<f64>,
}

impl GameBox {
    pub(super) fn switch(&self) -> Switch {
        let drops = NameList::new(["coins"]).unwrap_or_default();
        Switch { for_ms: self.returns_ms, hp: self.blows, drops, ..Switch::new(self.at, SwitchKind::Target) }
    }
}

impl GameFiles {
    /// Those of the map whose tree is `root`. One that only a script can place or set off is left out.
    pub(super) fn boxes(&self, root: &Node) -> Vec<GameBox> {
        let mut boxes = Vec::<GameBox>::new();
        for entry in root.folder("reactor").entries().into_iter().take(4 * MAX_BOXES) {
            let found =
                if entry.child("id").is_some() { self.box_of_kind(entry) } else { self.box_of_object(entry, root) };
            boxes.extend(found.filter(|it| it.at != Point::default() && boxes.iter().all(|other| other.at != it.at)));
        }
        boxes.truncate(MAX_BOXES);
        boxes
    }

    fn box_of_kind(&self, entry: &Node) -> Option<GameBox> {
        let id = entry.whole("id").ok()??;
        let kind = self.lender("Reactor", &self.find(&format!("Reactor/{id:07}.img")).ok()?).ok()?;
        let after_a_blow = |state: &u32| {
            let events = kind.folder(&state.to_string()).folder("event").entries();
            let blow = events.into_iter().find(|event| number(event, "type").is_some_and(|it| it <= 2.0));
            blow?.whole("state").ok()?
        };
        let mut states = Vec::from_iter(std::iter::successors(Some(0), after_a_blow).take(MAX_BLOWS));
        let is_the_end = |state: &u32| kind.folder(&state.to_string()).child("event").is_none();
        states.pop().filter(|last| !states.is_empty() && is_the_end(last))?;
        Some(GameBox {
            art: states.iter().map(|state| format!("{}/{state}", kind.path())).collect(),
            sound: format!("Sound/Reactor.img/{id}/0/Hit"),
            blows: states.len() as u32,
            ..placed(entry, TOP_LAYER)
        })
    }

    /// Older data points at one of the map's objects.
    fn box_of_object(&self, entry: &Node, root: &Node) -> Option<GameBox> {
        let layer = number(entry, "pageIdx")?.clamp(0.0, TOP_LAYER.into()) as i32;
        let object = root.folder(&layer.to_string()).folder("obj").child(entry.text("pieceIdx")?)?;
        let [set, region, group, name] = ["oS", "l0", "l1", "l2"].map(|field| object.text(field).unwrap_or("0"));
        Some(GameBox {
            art: vec![format!("Map/Obj/{set}.img/{region}/{group}/{name}")],
            sound: format!("Sound/Reactor.img/{set}/{region}/{group}/{name}/0/Hit"),
            drops: self.drops(&format!("Server/ReactorReward.img/{name}"), 1).ok().flatten(),
            ..placed(object, layer)
        })
    }
}

fn placed(node: &Node, layer: i32) -> GameBox {
    let seconds = number(node, "reactorTime").filter(|seconds| *seconds >= 1.0);
    GameBox {
        at: point(node, "x", "y"),
        flip: is_set(node, "f"),
        layer,
        art: Vec::new(),
        hitbox: None,
        sound: String::new(),
        drops: None,
        blows: USUAL_BLOWS,
        returns_ms: seconds.map(|seconds| (1000.0 * seconds).min(LONGEST_WAIT_MS)),
    }
}
