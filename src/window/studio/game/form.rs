//! A form for any plain data, built from its type's own description. No type has a form of its own.

use bevy::reflect::enums::VariantInfo;
use bevy::reflect::{PartialReflect, ReflectRef, TypeInfo};
use bevy_egui::egui::{self, ComboBox, DragValue, RichText, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use super::curves;
use crate::data::adventure::title_of;
use crate::data::catalog::{Catalog, TYPES};
use crate::data::map::ArtName;
use crate::mechanics::damage::{Element, Elements};
use crate::play::level::Level;
use crate::plumbing::constants::Curve;
use crate::plumbing::fields::{About, Names, Pairs, blank, blank_variant, part_mut};
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::COORDINATE;
use crate::window::view::Art;

const LABEL_WIDTH: f32 = 84.0;
const TEXT_WIDTH: f32 = 420.0;
const INITIALS: [&str; 9] = ["hp", "mp", "exp", "pdd", "mdd", "dex", "str", "int", "luk"];

pub(super) struct Form<'a> {
    /// These three have the names that there are to pick from.
    pub catalog: &'a Catalog,
    pub levels: &'a [Level],
    pub art: &'a mut Art,
    pub has_changed: bool,
}

pub(super) fn row(ui: &mut Ui, label: &str, docs: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 18.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add_space(1.0);
            explained(ui.label(label), docs);
        });
        ui.vertical(contents);
    });
}

fn explained(response: egui::Response, docs: &str) -> egui::Response {
    if docs.is_empty() { response } else { response.on_hover_text(docs.replace('\n', "")) }
}

/// `respawn_ms` is `Respawn, ms`.
fn label(field: &str) -> String {
    let words =
        field.split('_').map(|word| if INITIALS.contains(&word) { word.to_uppercase() } else { word.to_owned() });
    title_of(&Vec::from_iter(words).join(" "), "").replace(" ms", ", ms")
}

fn is_option(info: &TypeInfo) -> bool {
    info.type_path_table().ident() == Some("Option")
}

/// What is in a list, or may be in an option.
fn content(info: &TypeInfo) -> Option<&'static TypeInfo> {
    match info {
        TypeInfo::List(list) => list.item_info(),
        TypeInfo::Enum(option) if is_option(info) => {
            option.variant("Some")?.as_tuple_variant().ok()?.field_at(0)?.type_info()
        }
        _ => None,
    }
}

/// Whether it has rows of its own, and so goes under its label and not beside it.
fn has_rows(info: &TypeInfo) -> bool {
    matches!(info, TypeInfo::Struct(_)) || content(info).is_some_and(has_rows)
}

impl Form<'_> {
    pub fn note(&mut self, has_changed: bool) -> bool {
        self.has_changed |= has_changed;
        has_changed
    }

    /// A row for each field. If some are marked as the main ones, the others are folded away.
    pub fn fields(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, about: About) {
        let parts = Vec::from_iter(about.parts(value).into_iter().enumerate().filter(|(_, it)| !it.is_apart));
        let has_main = parts.iter().any(|(_, it)| it.is_main);
        let (first, rest): (Vec<_>, Vec<_>) = parts.into_iter().partition(|(_, it)| it.is_main || !has_main);
        let mut show = |ui: &mut Ui, parts: &[(usize, About)]| {
            for &(place, about) in parts {
                part_mut(value, place)
                    .into_iter()
                    .for_each(|part| _ = ui.push_id(place, |ui| self.field(ui, part, about)));
            }
        };
        ui.spacing_mut().item_spacing.y = 4.0;
        show(ui, &first);
        if !rest.is_empty() {
            let names = Vec::from_iter(rest.iter().take(3).map(|(_, it)| label(it.name).to_lowercase())).join(", ");
            let title = RichText::new(format!("More: {names}{}", if rest.len() > 3 { "…" } else { "" })).weak();
            egui::CollapsingHeader::new(title).id_salt("more").show_unindented(ui, |ui| show(ui, &rest));
        }
    }

    fn field(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, about: About) {
        let (name, Some(info)) = (label(about.name), value.get_represented_type_info()) else { return };
        match info {
            TypeInfo::Struct(_) => {
                let header =
                    egui::CollapsingHeader::new(name).default_open(about.is_main && about.parts(value).len() < 5);
                explained(header.show(ui, |ui| self.fields(ui, value, about.inner())).header_response, about.docs);
            }
            TypeInfo::List(_) if has_rows(info) => {
                row(ui, &name, about.docs, |ui| self.add_button(ui, value, &name));
                self.items(ui, value, about);
            }
            _ if has_rows(info) => {
                row(ui, &name, about.docs, |ui| self.checkbox(ui, value, &name));
                part_mut(value, 0)
                    .into_iter()
                    .for_each(|inner| _ = ui.indent("inner", |ui| self.value(ui, inner, about)));
            }
            _ => row(ui, &name, about.docs, |ui| self.value(ui, value, about)),
        }
    }

    pub fn value(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, about: About) {
        macro_rules! numbers {
            ($($type:ty: $range:expr),*) => {$(
                if let Some(number) = value.try_downcast_mut::<$type>() {
                    let speed = (*number as f64 / 100.0).abs().clamp(0.05, 50.0);
                    let field = DragValue::new(number).speed(speed).range($range).clamp_existing_to_range(false);
                    let field = field.update_while_editing(false).custom_formatter(|it, _| ((it * 1e3).round() / 1e3).to_string());
                    self.note(ui.add(field).changed());
                    return;
                }
            )*};
        }
        numbers!(u8: 0..=255, u16: 0..=65_535, u32: 0..=2_000_000_000, f64: -COORDINATE..=COORDINATE);
        if let Some(is_on) = value.try_downcast_mut::<bool>() {
            let response = ui.checkbox(is_on, "");
            response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *is_on, label(about.name)));
            self.note(response.changed());
        } else if let Some((kind, name)) = about.names.zip(value.try_downcast_mut::<Option<String>>()) {
            self.pick(ui, kind, name.as_deref(), true)
                .into_iter()
                .for_each(|new| *name = Some(new).filter(|it| !it.is_empty()));
        } else if let Some(text) = value.try_downcast_mut::<String>() {
            self.text(ui, text, about);
        } else if let Some(look) = value.try_downcast_mut::<ArtName>() {
            self.pick(ui, Names::Art("characters"), Some(look), false)
                .into_iter()
                .for_each(|new| *look = new.as_str().into());
        } else if let Some(list) = value.try_downcast_mut::<NameList>() {
            self.names(ui, list, about.names.unwrap_or(Names::Flag));
        } else if let Some(curve) = value.try_downcast_mut::<Curve>() {
            self.note(curves::show(ui, curve));
        } else if let Some(elements) = value.try_downcast_mut::<Elements>() {
            self.elements(ui, elements);
        } else if let Some(table) = value.try_downcast_mut::<Pairs>() {
            let mut pairs = Vec::from_iter(std::mem::take(table));
            self.value(ui, &mut pairs, about);
            table.extend(pairs);
        } else {
            self.compound(ui, value, about);
        }
    }

    fn text(&mut self, ui: &mut Ui, text: &mut String, about: About) {
        if let Some(kind) = about.names {
            return self
                .pick(ui, kind, Some(text), matches!(kind, Names::Art(_)))
                .into_iter()
                .for_each(|new| *text = new);
        }
        let field = if about.is_prose { TextEdit::multiline(text).desired_rows(2) } else { TextEdit::singleline(text) };
        let width = (ui.available_width() - 12.0).clamp(40.0, if about.is_prose { TEXT_WIDTH } else { 220.0 });
        self.note(ui.add(field.char_limit(600).desired_width(width)).changed());
    }

    fn compound(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, about: About) {
        match value.get_represented_type_info() {
            Some(TypeInfo::Struct(_)) => self.fields(ui, value, about.inner()),
            Some(TypeInfo::List(_)) => {
                ui.vertical(|ui| {
                    self.items(ui, value, about);
                    self.add_button(ui, value, &label(about.name));
                });
            }
            Some(info @ TypeInfo::Enum(_)) if is_option(info) => {
                ui.horizontal_top(|ui| {
                    self.checkbox(ui, value, &label(about.name));
                    part_mut(value, 0).into_iter().for_each(|inner| self.value(ui, inner, about));
                });
            }
            Some(TypeInfo::Enum(info)) => _ = ui.vertical(|ui| self.variants(ui, value, info.iter().as_slice(), about)),
            _ => _ = ui.horizontal_top(|ui| self.side_by_side(ui, value, about)),
        }
    }

    fn side_by_side(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, about: About) {
        for (place, about) in about.parts(value).into_iter().enumerate() {
            part_mut(value, place).into_iter().for_each(|part| _ = ui.push_id(place, |ui| self.value(ui, part, about)));
        }
    }

    fn variants(&mut self, ui: &mut Ui, value: &mut dyn PartialReflect, variants: &[VariantInfo], about: About) {
        let present =
            |value: &dyn PartialReflect| &variants[value.reflect_ref().as_enum().map_or(0, |it| it.variant_index())];
        ui.horizontal_top(|ui| {
            let old = present(value).name();
            ComboBox::from_id_salt("variant").width(60.0).height(400.0).selected_text(old).show_ui(ui, |ui| {
                for variant in variants {
                    let choice = explained(
                        ui.selectable_label(variant.name() == old, variant.name()),
                        variant.docs().unwrap_or_default().trim(),
                    );
                    if self.note(choice.clicked() && variant.name() != old) {
                        value.apply(&blank_variant(variant, &TYPES));
                    }
                }
            });
            if matches!(present(value), VariantInfo::Tuple(_)) {
                self.side_by_side(ui, value, about.inner());
            }
        });
        if matches!(present(value), VariantInfo::Struct(_)) {
            self.fields(ui, value, about.inner());
        }
    }

    /// Whether an option has a value.
    fn checkbox(&mut self, ui: &mut Ui, option: &mut dyn PartialReflect, name: &str) {
        let Some(TypeInfo::Enum(info)) = option.get_represented_type_info() else { return };
        let mut is_some = part_mut(option, 0).is_some();
        let response = ui.checkbox(&mut is_some, "");
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_some, name));
        if let Some(variant) =
            info.variant(if is_some { "Some" } else { "None" }).filter(|_| self.note(response.changed()))
        {
            option.apply(&blank_variant(variant, &TYPES));
        }
    }

    fn add_button(&mut self, ui: &mut Ui, list: &mut dyn PartialReflect, name: &str) {
        let (button, item) = (ui.small_button("Add"), list.get_represented_type_info().and_then(content));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Add to {name}")));
        if let Some(list) = list.reflect_mut().as_list().ok().filter(|_| self.note(button.clicked())) {
            list.push(blank(item, &TYPES));
        }
    }

    fn items(&mut self, ui: &mut Ui, list: &mut dyn PartialReflect, about: About) {
        let Ok(list) = list.reflect_mut().as_list() else { return };
        let (mut removed, mut raised) = (None, None);
        for place in 0..list.len() {
            let Some(item) = list.get_mut(place) else { continue };
            let mut buttons = |ui: &mut Ui, can_rise: bool| {
                removed = ui.small_button("×").on_hover_text("Remove").clicked().then_some(place).or(removed);
                raised = (can_rise && ui.small_button("Move up").clicked()).then_some(place).or(raised);
            };
            ui.push_id(place, |ui| {
                if matches!(item.reflect_ref(), ReflectRef::Struct(_)) {
                    ui.group(|ui| {
                        ui.set_width(ui.available_width().min(TEXT_WIDTH + LABEL_WIDTH + 20.0));
                        ui.horizontal(|ui| {
                            ui.strong(format!("{}", place + 1));
                            buttons(ui, place > 0);
                        });
                        self.fields(ui, item, about.inner());
                    });
                } else {
                    ui.horizontal_top(|ui| {
                        buttons(ui, false);
                        self.value(ui, item, about.inner());
                    });
                }
            });
        }
        if let Some(place) = removed.or(raised) {
            let item = list.remove(place);
            raised.into_iter().zip([item]).for_each(|(place, item)| list.insert(place - 1, item));
            self.note(true);
        }
    }

    fn elements(&mut self, ui: &mut Ui, elements: &mut Elements) {
        const WAYS: [&str; 4] = ["usual", "none", "half", "more"];
        let all = [Element::Fire, Element::Ice, Element::Lightning, Element::Poison, Element::Holy];
        for (element, way) in all.into_iter().zip(&mut elements.0) {
            ui.horizontal(|ui| {
                (0..).zip(WAYS).for_each(|(own, word)| _ = self.note(ui.selectable_value(way, own, word).changed()));
                ui.weak(format!("{element:?}"));
            });
        }
    }
}
