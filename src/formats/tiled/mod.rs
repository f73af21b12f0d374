//! Turns a map drawn in Tiled into one of Samara's.
//!
//! `source` hands the files to the `tiled` crate. Each object and each placed tile then becomes a `Shape`,
//! which `parts` adds to the map by its class, and `ground` merges the solid ones into outlines. `pictures` keeps its art.

mod ground;
mod living;
mod parts;
mod pictures;
mod scale;
mod shape;
mod source;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use bevy::math::DVec2;
use tiled::{Layer, LayerType, Orientation, PropertyValue};

use super::node::Node;
use super::{Conversion, WarningKind};
use crate::error::{Error, Result, quoted};
use crate::files::folder_of;
use crate::map::Px;
use ground::Ground;
use shape::{Shape, exact};

/// A layer is only scenery if a word of its name or class starts with one of these.
const SCENERY_WORDS: [&str; 7] = ["back", "bg", "deco", "foreground", "fg", "parallax", "sky"];

const FRONT_WORDS: [&str; 3] = ["foreground", "fg", "front"];

/// A layer, with what it takes from the groups around it.
#[derive(Clone)]
struct LayerContext {
    name: String,
    offset: DVec2,
    /// The class of anything in it that has none.
    class: String,
    is_scenery: bool,
    /// It is drawn in front of the player.
    is_front: bool,
    parallax: DVec2,
    /// Nothing, if it is hidden.
    opacity: f64,
}

impl Default for LayerContext {
    fn default() -> Self {
        Self {
            name: String::new(),
            offset: DVec2::ZERO,
            class: String::new(),
            is_scenery: false,
            is_front: false,
            parallax: DVec2::ONE,
            opacity: 1.0,
        }
    }
}

/// The map so far.
struct Builder<'a> {
    out: &'a mut Conversion,
    ground: Ground,
    /// For properties that point to an object.
    object_names: HashMap<u32, String>,
}

/// `text` is what `path` holds. Tilesets and templates are found from there.
pub(super) fn convert(text: &str, path: &Path, out: &mut Conversion) -> Result<()> {
    let map = source::load(text, path)?;
    if map.orientation != Orientation::Orthogonal {
        return Err(Error::new(format!(
            "is {}, and only orthogonal maps can be played from the side",
            map.orientation
        )));
    }
    let mut layers = Vec::new();
    map.layers().for_each(|layer| flatten(layer, &LayerContext::default(), &mut layers));
    let tile_layers: Vec<_> =
        layers.iter().filter_map(|(layer, context)| Some((layer.as_tile_layer()?, context.clone()))).collect();
    let object_layers: Vec<_> =
        layers.iter().filter_map(|(layer, context)| Some((layer.as_object_layer()?, context))).collect();
    let objects = object_layers.iter().flat_map(|(layer, _)| layer.objects());
    let object_names = objects.map(|object| (object.id(), object.name.clone())).collect();
    let mut builder = Builder { out, ground: Ground::default(), object_names };
    builder.read_settings(&map)?;
    for (layer, context) in &object_layers {
        for object in layer.objects() {
            let label = format!("object {}", object.id());
            let tile = object.get_tile().and_then(|placed| placed.get_tile());
            let shapes = Shape::of_object(&object, tile.as_ref(), context);
            shapes
                .iter()
                .try_for_each(|shape| builder.add(shape, &label))
                .map_err(|error| Error::new(format!("{label}: {error}")))?;
        }
    }
    let has_drawn_floors = !builder.out.map.runs.is_empty();
    tiles::add_layers(&tile_layers, has_drawn_floors, &mut builder)?;
    let settings = builder.settings(&[&map.properties]);
    let (chosen, scale) = (settings.flag("hide_ground")?, settings.px("pixel_scale")?);
    builder.ground.finish(&mut out.map, has_drawn_floors);
    pictures::add(&map, &layers, folder_of(path), chosen, out);
    match scale {
        Some(Px(by)) if (0.1..=16.0).contains(&by) => scale::enlarge(&mut out.map, by),
        Some(_) => return Err(Error::new("its `pixel_scale` must be from 0.1 to 16")),
        None => {}
    }
    out.map.check_limits()?;
    if !out.map.has_floor() {
        return Err(Error::new(
            "has no floor: draw a polyline from left to right, give a rectangle or a tile the class `solid`, or paint a tile layer that is not named as a background",
        ));
    }
    Ok(())
}

fn flatten<'map>(layer: Layer<'map>, parent: &LayerContext, all: &mut Vec<(Layer<'map>, LayerContext)>) {
    let name = layer.name.to_lowercase();
    let class = layer.user_type.trim().to_lowercase();
    let says = |text: &str, starts: &[&str]| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    let class_by_name = match layer.layer_type() {
        LayerType::Objects(_) => says(&name, &["collision", "solid"]).then_some("solid"),
        LayerType::Tiles(_) => {
            ["ladder", "rope", "water"].into_iter().find(|class| name.trim_end_matches('s') == *class)
        }
        _ => None,
    };
    let own_class = Some(class.as_str()).filter(|class| parts::LAYER_CLASSES.contains(class));
    let scrolls_apart = layer.parallax_x != 1.0 || layer.parallax_y != 1.0;
    let context = LayerContext {
        name: layer.name.clone(),
        offset: parent.offset + exact(layer.offset_x, layer.offset_y),
        class: own_class.or(class_by_name).unwrap_or(&parent.class).to_owned(),
        is_scenery: own_class.is_none()
            && (parent.is_scenery || scrolls_apart || says(&name, &SCENERY_WORDS) || says(&class, &SCENERY_WORDS)),
        is_front: parent.is_front || says(&name, &FRONT_WORDS) || says(&class, &FRONT_WORDS),
        parallax: parent.parallax * exact(layer.parallax_x, layer.parallax_y),
        opacity: if layer.visible { parent.opacity * exact(layer.opacity, 0.0).x } else { 0.0 },
    };
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|inner| flatten(inner, &context, all)),
        _ => all.push((layer, context)),
    }
}

impl Builder<'_> {
    fn read_settings(&mut self, source: &tiled::Map) -> Result<()> {
        let settings = self.settings(&[&source.properties]);
        let map = &mut self.out.map;
        if let Some(name) = settings.text("name") {
            map.name = name.to_owned();
        }
        if let Some(theme) = settings.text("theme") {
            map.theme = parts::art_name("theme", theme)?;
        }
        map.music = settings.text("music").map(str::to_owned);
        map.friction =
            settings.px("friction")?.map(|Px(friction)| friction).filter(|friction| *friction > 0.0).unwrap_or(1.0);
        for (name, flag) in
            [("underwater", &mut map.underwater), ("no_jump", &mut map.no_jump), ("no_drop", &mut map.no_drop)]
        {
            *flag = settings.flag(name)?.unwrap_or(false);
        }
        Ok(())
    }

    /// Custom properties, as a node with one child for each. The first list to have a name decides it.
    fn settings(&self, lists: &[&tiled::Properties]) -> Node<'static> {
        let child = |(name, value): (&String, &PropertyValue)| {
            let text = match value {
                PropertyValue::StringValue(text) => text.clone(),
                PropertyValue::ObjectValue(id) => self.object_names.get(id)?.clone(),
                _ => return None,
            };
            Some(Node::leaf(name.clone(), text))
        };
        Node {
            name: "properties".into(),
            children: lists.iter().copied().flatten().filter_map(child).collect(),
            ..Node::default()
        }
    }

    fn note_layer(&mut self, kind: WarningKind, layer: &LayerContext) {
        self.out.warn(kind, quoted(&layer.name));
    }
}
