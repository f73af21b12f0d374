//! Adds the objects of each object layer to the map.

use std::collections::HashSet;

use tiled::{Object, ObjectLayer, ObjectShape, PropertyValue};

use super::parts::{is_ground, is_thing};
use super::shape::Shape;
use super::{Builder, LayerContext};
use crate::data::formats::WarningKind;
use crate::plumbing::error::{Error, Result};

/// What the objects of another game's classes point to, by id or by name. Such a line is a path for them to follow.
#[derive(Default)]
struct Paths {
    ids: HashSet<u32>,
    names: HashSet<String>,
}

impl Paths {
    fn of(layers: &[(ObjectLayer, &LayerContext)]) -> Self {
        let mut paths = Self::default();
        for object in layers.iter().flat_map(|(layer, _)| layer.objects()) {
            let class = object.user_type.trim().to_lowercase();
            let is_foreign = !class.is_empty() && !is_thing(&class) && !is_ground(&class);
            for value in object.properties.values().filter(|_| is_foreign) {
                match value {
                    PropertyValue::ObjectValue(id @ 1..) => _ = paths.ids.insert(*id),
                    PropertyValue::StringValue(name) if !name.is_empty() => _ = paths.names.insert(name.clone()),
                    _ => {}
                }
            }
        }
        paths
    }

    fn has(&self, object: &Object) -> bool {
        matches!(object.shape, ObjectShape::Polyline { .. } | ObjectShape::Polygon { .. })
            && object.user_type.is_empty()
            && (self.ids.contains(&object.id()) || self.names.contains(&object.name))
    }
}

pub(super) fn add_layers(layers: &[(ObjectLayer, &LayerContext)], builder: &mut Builder) -> Result<()> {
    let paths = Paths::of(layers);
    for (layer, context) in layers {
        if context.may_be_draft() && layer.objects().len() > 0 {
            builder.note_layer(WarningKind::TiledHiddenObjects, context);
        }
        for object in layer.objects() {
            let label = format!("object {}", object.id());
            if paths.has(&object) {
                builder.out.warn(WarningKind::TiledPath, label);
                continue;
            } else if !object.visible {
                builder.out.warn(WarningKind::TiledHiddenObjects, &label);
            }
            let tile = object.get_tile().and_then(|placed| placed.get_tile());
            Shape::of_object(&object, tile.as_ref(), context)
                .iter()
                .try_for_each(|shape| builder.add(shape, &label))
                .map_err(|error| Error::new(format!("{label}: {error}")))?;
        }
    }
    Ok(())
}
