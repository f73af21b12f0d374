//! Turns a map drawn in Tiled into one of Samara's.
//!
//! `source` hands the files to the `tiled` crate, and `layers` says what each layer is for. Each of the `objects` and
//! placed `tiles` then becomes a `Shape`, which `parts` adds to the map by its class, and `ground` merges the solid
//! ones into outlines. `pictures` keeps its art.

mod classes;
mod collision;
mod ground;
mod layers;
mod motion;
mod objects;
mod parts;
mod pictures;
#[cfg(test)]
mod placement_tests;
mod scale;
mod shape;
mod source;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use tiled::{Orientation, PropertyValue};

use super::node::Node;
use super::{Conversion, WarningKind};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::folder_of;
use crate::plumbing::number::Px;
use classes::Classes;
use ground::Ground;
use layers::LayerContext;

/// The map so far.
struct Builder<'a> {
    out: &'a mut Conversion,
    ground: Ground,
    /// For properties that point to an object.
    object_names: HashMap<u32, String>,
    classes: Classes,
}

/// `text` is what `path` holds. Tilesets and templates are found from there.
pub(super) fn convert(text: &str, path: &Path, out: &mut Conversion) -> Result<()> {
    let map = source::load(text, path, &mut out.files)?;
    if map.orientation != Orientation::Orthogonal {
        return Err(Error::new(format!(
            "is {}, and only orthogonal maps can be played from the side",
            map.orientation
        )));
    }
    let classes = classes::around(path, &mut out.files)?;
    let layers = layers::of(&map);
    let tile_layers: Vec<_> =
        layers.iter().filter_map(|(layer, context)| Some((layer.as_tile_layer()?, context))).collect();
    let object_layers: Vec<_> =
        layers.iter().filter_map(|(layer, context)| Some((layer.as_object_layer()?, context))).collect();
    let objects = object_layers.iter().flat_map(|(layer, _)| layer.objects());
    let object_names = objects.map(|object| (object.id(), object.name.clone())).collect();
    let mut builder = Builder { out, ground: Ground::default(), object_names, classes };
    let settings = builder.settings(&[&map.properties], &[&map.user_type]);
    builder.read_settings(&settings)?;
    objects::add_layers(&object_layers, &mut builder)?;
    let has_drawn_floors = builder.out.map.has_floor();
    tiles::add_layers(&tile_layers, has_drawn_floors, &mut builder)?;
    builder.ground.finish(&mut out.map, has_drawn_floors);
    pictures::add(&map, &layers, folder_of(path), settings.flag("hide_ground")?, out);
    match settings.px("pixel_scale")? {
        None | Some(Px(0.0)) => {}
        Some(Px(by)) if (0.1..=16.0).contains(&by) => scale::enlarge(&mut out.map, by),
        Some(_) => return Err(Error::new("its `pixel_scale` must be from 0.1 to 16")),
    }
    out.map.check_limits()?;
    if !out.map.has_floor() {
        let hidden = out.warnings.iter().find(|warning| warning.kind == WarningKind::TiledHiddenTiles);
        return Err(Error::new(match hidden {
            Some(warning) => format!("has no floor: the import {warning}"),
            None => "has no floor: draw a polyline from left to right, give a rectangle or a tile the class `solid`, or paint a tile layer named `collision`".to_owned(),
        }));
    }
    Ok(())
}

impl Builder<'_> {
    fn read_settings(&mut self, settings: &Node) -> Result<()> {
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

    /// Custom properties, as a node with one child for each. The first list to have a name decides it, and the
    /// defaults of `classes` come last.
    fn settings(&self, lists: &[&tiled::Properties], classes: &[&str]) -> Node<'static> {
        let child = |(name, value): (&String, &PropertyValue)| {
            let text = match value {
                PropertyValue::StringValue(text) => text.clone(),
                PropertyValue::ObjectValue(id) => self.object_names.get(id)?.clone(),
                _ => return None,
            };
            Some(Node::leaf(name.clone(), text))
        };
        let defaults = classes.iter().filter_map(|class| self.classes.get(*class));
        Node {
            name: "properties".into(),
            children: lists.iter().copied().chain(defaults).flatten().filter_map(child).collect(),
            ..Node::default()
        }
    }

    fn note_layer(&mut self, kind: WarningKind, layer: &LayerContext) {
        self.out.warn(kind, quoted(&layer.name));
    }
}
