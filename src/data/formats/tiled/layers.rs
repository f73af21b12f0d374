//! What a layer is for, by its name, its class and the groups around it.

use bevy::math::DVec2;
use tiled::{Layer, LayerType};

use super::parts::LAYER_CLASSES;
use super::shape::exact;

/// A layer is only scenery if a word of its name or class starts with one of these.
const SCENERY_WORDS: [&str; 7] = ["back", "bg", "deco", "foreground", "fg", "parallax", "sky"];
const FRONT_WORDS: [&str; 3] = ["foreground", "fg", "front"];
const COLLISION_WORDS: [&str; 2] = ["collision", "collide"];
/// A layer with such a name is hidden because it is not meant to be seen, and is no draft.
const UNSEEN_WORDS: [&str; 6] = ["solid", "wall", "block", "physics", "hitbox", "foothold"];

/// A layer, with what it takes from the groups around it.
#[derive(Clone)]
pub(super) struct LayerContext {
    pub name: String,
    pub offset: DVec2,
    /// The class of anything in it that has none.
    pub class: String,
    pub is_scenery: bool,
    /// It is named as the map's collision layer.
    pub is_collision: bool,
    /// Its name or class says that it is played.
    has_purpose: bool,
    is_hidden: bool,
    /// It is drawn in front of the player.
    pub is_front: bool,
    pub parallax: DVec2,
    /// Nothing, if it is hidden.
    pub opacity: f64,
}

impl LayerContext {
    /// It is hidden, and nothing says whether it is meant to be played.
    pub fn may_be_draft(&self) -> bool {
        self.is_hidden && !self.has_purpose && !self.is_scenery
    }
}

/// All but the groups, from the back.
pub(super) fn of(map: &tiled::Map) -> Vec<(Layer<'_>, LayerContext)> {
    let root = LayerContext {
        name: String::new(),
        offset: DVec2::ZERO,
        class: String::new(),
        is_scenery: false,
        is_collision: false,
        has_purpose: false,
        is_hidden: false,
        is_front: false,
        parallax: DVec2::ONE,
        opacity: 1.0,
    };
    let mut all = Vec::new();
    map.layers().for_each(|layer| flatten(layer, &root, &mut all));
    all
}

fn flatten<'map>(layer: Layer<'map>, parent: &LayerContext, all: &mut Vec<(Layer<'map>, LayerContext)>) {
    let name = layer.name.to_lowercase();
    let class = layer.user_type.trim().to_lowercase();
    let words = || name.split(|c: char| !c.is_alphabetic()).chain(class.split(|c: char| !c.is_alphabetic()));
    let says = |starts: &[&str]| words().any(|word| starts.iter().any(|start| word.starts_with(start)));
    // As in "no collision".
    let is_denied =
        words().any(|word| matches!(word, "no" | "non" | "not")) && (says(&COLLISION_WORDS) || says(&["solid"]));
    let is_collision = says(&COLLISION_WORDS) && !is_denied;
    let class_by_name = match layer.layer_type() {
        _ if is_collision => Some("solid"),
        LayerType::Objects(_) => (says(&["solid"]) && !is_denied).then_some("solid"),
        LayerType::Tiles(_) => {
            ["ladder", "rope", "water"].into_iter().find(|class| name.trim_end_matches('s') == *class)
        }
        _ => None,
    };
    let own_class = Some(class.as_str()).filter(|class| LAYER_CLASSES.contains(class));
    let scrolls_apart = layer.parallax_x != 1.0 || layer.parallax_y != 1.0;
    let context = LayerContext {
        name: layer.name.clone(),
        offset: parent.offset + exact(layer.offset_x, layer.offset_y),
        class: own_class.or(class_by_name).unwrap_or(&parent.class).to_owned(),
        is_scenery: own_class.is_none() && (parent.is_scenery || scrolls_apart || is_denied || says(&SCENERY_WORDS)),
        is_collision: parent.is_collision || is_collision,
        has_purpose: parent.has_purpose || own_class.or(class_by_name).is_some() || says(&UNSEEN_WORDS),
        is_hidden: parent.is_hidden || !layer.visible || layer.opacity == 0.0,
        is_front: parent.is_front || says(&FRONT_WORDS),
        parallax: parent.parallax * exact(layer.parallax_x, layer.parallax_y),
        opacity: if layer.visible { parent.opacity * exact(layer.opacity, 0.0).x } else { 0.0 },
    };
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|inner| flatten(inner, &context, all)),
        _ => all.push((layer, context)),
    }
}
