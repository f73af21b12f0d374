//! Who lives in one of the game's maps: its NPCs, with their words and their wares, and how soon its mobs come back.

use bevy::math::DVec2;

use super::animation::{is_set, number};
use super::items::{ARROWS, RED_POTION, is_ammo};
use super::names::{Name, one_line};
use super::scenery::{SceneryReader, TOP_LAYER, point};
use crate::data::adventure::Effect;
use crate::data::formats::Node;

/// A picture this small marks a place for a script, and is not meant to be seen.
const UNSEEN_SIDE: f64 = 8.0;
const MAX_LINES: usize = 4;
const MAX_LETTERS: usize = 140;
const MAX_WARES: usize = 10;
/// Only these ids can be potions or food.
const TO_DRINK: std::ops::Range<u32> = RED_POTION..2_030_000;

#[derive(Debug, PartialEq)]
pub(crate) struct Npc {
    pub id: u32,
    pub at: DVec2,
    pub faces_right: bool,
    pub layer: i32,
    /// None if it is not shown.
    pub name: Option<Name>,
    /// The image that has its animations, if they have pixels.
    pub art: Option<String>,
    pub is_seen: bool,
    /// How far above its feet its picture ends.
    pub height: f64,
    /// What it says to itself.
    pub lines: Vec<String>,
    /// Those of its wares that Samara has a use for. Only a server's copy of the data has any.
    pub sells: Vec<u32>,
}

impl SceneryReader<'_> {
    pub fn add_life(&mut self, folder: &Node) {
        for node in folder.entries() {
            match (node.text("type"), node.whole("id")) {
                (Some("m"), Ok(Some(id))) => self.add_mob(id, node),
                (Some("n"), Ok(Some(id))) if !is_set(node, "hide") => self.add_npc(id, node),
                // Later versions sort life into categories.
                (None, _) => self.add_life(node),
                _ => {}
            }
        }
    }

    fn add_mob(&mut self, id: u32, node: &Node) {
        self.or_note(self.game.mob(id).and_then(|mob| mob.fault.clone().map_or(Ok(()), Err)));
        let seconds = number(node, "mobTime").filter(|seconds| *seconds != 0.0);
        let ms = seconds.map(|seconds| if seconds < 0.0 { f64::INFINITY } else { 1000.0 * seconds });
        self.map.respawns.extend(ms.map(|ms| (feet(node).into(), ms)));
    }

    fn add_npc(&mut self, id: u32, node: &Node) {
        let own = self.or_note(self.game.find(&format!("Npc/{id:07}.img")));
        let image = own.as_ref().and_then(|own| self.or_note(self.game.lender("Npc", own))).map(|lender| lender.path());
        let facts = image.as_ref().and_then(|image| self.art(&format!("{image}/stand")));
        let (nothing, footholds) = (Node::default(), &self.map.original.footholds);
        let info = own.as_deref().unwrap_or(&nothing).folder("info");
        let foothold =
            node.whole("fh").ok().flatten().and_then(|id| footholds.binary_search_by_key(&id, |it| it.id).ok());
        self.map.npcs.push(Npc {
            id,
            at: feet(node),
            faces_right: is_set(node, "f"),
            layer: foothold.map_or(TOP_LAYER, |place| footholds[place].layer.min(TOP_LAYER as u32) as i32),
            name: self.game.npc_name(id).filter(|_| !is_set(info, "hideName")).cloned(),
            art: image.filter(|_| facts.as_ref().is_some_and(|facts| facts.has_pixels)),
            height: facts.as_ref().map_or(0.0, |facts| -facts.bounds.min.y),
            is_seen: facts.is_none_or(|facts| facts.bounds.size().min_element() > UNSEEN_SIDE),
            lines: self.lines(id, info.folder("speak")),
            sells: self.wares(info.folder("shop")),
        });
    }

    /// `keys` names them among the NPC's texts.
    fn lines(&self, id: u32, keys: &Node) -> Vec<String> {
        let texts = (!keys.children.is_empty()).then(|| self.game.find(&format!("String/Npc.img/{id}")).ok());
        let Some(texts) = texts.flatten() else { return Vec::new() };
        let lines = keys.children.iter().filter_map(|key| texts.text(key.value.as_deref()?));
        lines.take(MAX_LINES).map(|line| one_line(line, MAX_LETTERS)).collect()
    }

    fn wares(&self, shop: &Node) -> Vec<u32> {
        let ids = || shop.children.iter().filter_map(Node::index);
        let restores =
            |id: &u32| TO_DRINK.contains(id) && self.game.item(*id).is_some_and(|it| it.effect != Effect::Goods);
        let ammo = ids().any(is_ammo).then_some(ARROWS);
        ammo.into_iter().chain(ids().filter(restores)).take(MAX_WARES).collect()
    }
}

fn feet(node: &Node) -> DVec2 {
    point(node, "x", if node.child("cy").is_some() { "cy" } else { "y" }).vector()
}
