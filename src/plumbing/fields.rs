//! Goes through the fields of plain data by reflection, so that one form can edit any type and one rename can follow any use.
//!
//! A field's doc comment is what the designer reads. The marks here say what else a form must know of it.

use bevy::reflect::attributes::CustomAttributes;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant, VariantInfo};
use bevy::reflect::list::DynamicList;
use bevy::reflect::std_traits::ReflectDefault;
use bevy::reflect::structs::DynamicStruct;
use bevy::reflect::tuple::DynamicTuple;
use bevy::reflect::{NamedField, PartialReflect, Reflect, ReflectMut, TypeInfo, TypeRegistry, UnnamedField};

use super::constants::Curve;
use super::name_list::NameList;

/// Marks a field whose texts, however deep in it, are names of this kind of thing.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Names {
    Class,
    Skill,
    Mob,
    Item,
    Npc,
    Quest,
    Map,
    Flag,
    /// The animations of this prop.
    Art(&'static str),
}

/// Marks a text that may run to several lines.
#[derive(Reflect)]
pub(crate) struct Prose;

/// Marks a field that a form shows at first. If a type has any, its other fields are folded away.
#[derive(Reflect)]
pub(crate) struct Main;

/// Marks a field that is edited in some other way than by its type's form.
#[derive(Reflect)]
pub(crate) struct Apart;

#[derive(Clone, Copy, Default)]
pub(crate) struct About {
    /// Empty for an item of a list or a tuple.
    pub name: &'static str,
    pub docs: &'static str,
    pub names: Option<Names>,
    pub is_prose: bool,
    pub is_main: bool,
    pub is_apart: bool,
}

impl About {
    /// For what is inside it.
    pub fn inner(self) -> Self {
        Self { names: self.names, is_prose: self.is_prose, ..Self::default() }
    }

    fn of(self, name: &'static str, docs: Option<&'static str>, marks: &CustomAttributes) -> Self {
        Self {
            name,
            docs: docs.unwrap_or_default().trim(),
            names: marks.get().copied().or(self.names),
            is_prose: self.is_prose || marks.contains::<Prose>(),
            is_main: marks.contains::<Main>(),
            is_apart: marks.contains::<Apart>(),
        }
    }

    /// Of each field or item of `value`, which this is about.
    pub fn parts(self, value: &dyn PartialReflect) -> Vec<Self> {
        let named = |it: &NamedField| self.of(it.name(), it.docs(), it.custom_attributes());
        let unnamed = |it: &UnnamedField| self.of("", it.docs(), it.custom_attributes());
        match value.get_represented_type_info() {
            Some(TypeInfo::Struct(info)) => info.iter().map(named).collect(),
            Some(TypeInfo::TupleStruct(info)) => info.iter().map(unnamed).collect(),
            Some(TypeInfo::Tuple(info)) => info.iter().map(unnamed).collect(),
            Some(TypeInfo::Enum(info)) => {
                match value.reflect_ref().as_enum().ok().and_then(|it| info.variant_at(it.variant_index())) {
                    Some(VariantInfo::Struct(variant)) => variant.iter().map(named).collect(),
                    Some(VariantInfo::Tuple(variant)) => variant.iter().map(unnamed).collect(),
                    _ => Vec::new(),
                }
            }
            _ => vec![self.inner(); value.reflect_ref().as_list().map_or(0, |list| list.len())],
        }
    }
}

/// The field or item at this place among [`About::parts`].
pub(crate) fn part_mut(value: &mut dyn PartialReflect, place: usize) -> Option<&mut dyn PartialReflect> {
    match value.reflect_mut() {
        ReflectMut::Struct(it) => it.field_at_mut(place),
        ReflectMut::TupleStruct(it) => it.field_mut(place),
        ReflectMut::Tuple(it) => it.field_mut(place),
        ReflectMut::Enum(it) => it.field_at_mut(place),
        ReflectMut::List(it) => it.get_mut(place),
        _ => None,
    }
}

/// A table of names, which forms and renames treat as a list of pairs.
pub(crate) type Pairs = std::collections::BTreeMap<String, String>;

/// Lets `change` have each name in `value`.
pub(crate) fn change_names(value: &mut dyn PartialReflect, about: About, change: &mut dyn FnMut(Names, &mut String)) {
    if let Some(text) = value.try_downcast_mut::<String>() {
        about.names.into_iter().for_each(|kind| change(kind, text));
    } else if let Some(list) = value.try_downcast_mut::<NameList>() {
        let mut names = list.to_vec();
        change_names(&mut names, about, change);
        *list = NameList::new(names).unwrap_or(*list);
    } else if let Some(table) = value.try_downcast_mut::<Pairs>() {
        let mut pairs = Vec::from_iter(std::mem::take(table));
        change_names(&mut pairs, about, change);
        table.extend(pairs);
    } else {
        for (place, about) in about.parts(value).into_iter().enumerate() {
            part_mut(value, place).into_iter().for_each(|part| change_names(part, about, change));
        }
    }
}

/// What a new item or a newly chosen variant starts as. Numbers start at 1, since none of anything is seldom meant.
pub(crate) fn blank(info: Option<&TypeInfo>, types: &TypeRegistry) -> Box<dyn PartialReflect> {
    let ones: [&dyn PartialReflect; 5] = [&1_u8, &1_u16, &1_u32, &1.0_f64, &Curve::flat(1.0)];
    let is_it = |one: &&dyn PartialReflect| one.get_represented_type_info().map(TypeInfo::ty) == info.map(TypeInfo::ty);
    let usual = || Some(types.get_type_data::<ReflectDefault>(info?.type_id())?.default().into_partial_reflect());
    ones.into_iter().find(is_it).map(PartialReflect::to_dynamic).or_else(usual).unwrap_or_else(|| match info {
        Some(TypeInfo::Struct(info)) => Box::new(blank_struct(info.iter(), types)),
        Some(TypeInfo::Tuple(info)) => Box::new(blank_tuple(info.iter(), types)),
        Some(TypeInfo::Enum(info)) if let Some(first) = info.variant_at(0) => Box::new(blank_variant(first, types)),
        _ => Box::new(DynamicList::default()),
    })
}

pub(crate) fn blank_variant(variant: &VariantInfo, types: &TypeRegistry) -> DynamicEnum {
    let fields = match variant {
        VariantInfo::Struct(info) => DynamicVariant::Struct(blank_struct(info.iter(), types)),
        VariantInfo::Tuple(info) => DynamicVariant::Tuple(blank_tuple(info.iter(), types)),
        VariantInfo::Unit(_) => DynamicVariant::Unit,
    };
    DynamicEnum::new(variant.name(), fields)
}

fn blank_struct<'a>(fields: impl Iterator<Item = &'a NamedField>, types: &TypeRegistry) -> DynamicStruct {
    fields.map(|field| (field.name(), blank(field.type_info(), types))).collect()
}

fn blank_tuple<'a>(fields: impl Iterator<Item = &'a UnnamedField>, types: &TypeRegistry) -> DynamicTuple {
    fields.map(|field| blank(field.type_info(), types)).collect()
}
