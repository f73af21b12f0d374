//! Finds a font of the system's for any letter that the built-in ones lack, such as Korean or Vietnamese.

use std::collections::HashSet;

use bevy::prelude::{Local, Res};
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontFamily, LayerId, Shape};
use skrifa::{FontRef, MetadataProvider};

use super::Screen;

/// A font with Chinese in it takes 20 MB.
const MAX_FONTS: usize = 8;

#[derive(Default)]
pub(super) struct FontSearch {
    /// The letters that have been looked for, found or not.
    seen: HashSet<char>,
    /// Listed when the first letter is missed, so that most runs never pay for it.
    system: Option<fontdb::Database>,
    added: usize,
}

/// Looks at all that was painted, so that no label or dialog has to ask. A font is in use from the next frame.
pub(super) fn add_missing(screen: Res<Screen>, mut search: Local<FontSearch>) {
    let mut missing = Vec::new();
    let layers: Vec<LayerId> = screen.ctx.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
    screen.ctx.graphics(|graphics| {
        for painted in layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &painted.shape {
                missing.extend(
                    text.galley.text().chars().filter(|&letter| !letter.is_ascii() && search.seen.insert(letter)),
                );
            }
        }
    });
    if !missing.is_empty() {
        search.add_fonts_for(missing, &screen.ctx);
    }
}

fn lacking(letters: &[char], font: &[u8], index: u32) -> Vec<char> {
    // A font of bitmaps, as some of emoji are, cannot be drawn.
    let charmap = FontRef::from_index(font, index)
        .ok()
        .filter(|font| font.outline_glyphs().format().is_some())
        .map(|font| font.charmap());
    letters
        .iter()
        .copied()
        .filter(|&letter| charmap.as_ref().is_none_or(|charmap| charmap.map(letter).is_none()))
        .collect()
}

impl FontSearch {
    fn add_fonts_for(&mut self, mut missing: Vec<char>, ctx: &Context) {
        let definitions = ctx.fonts(|fonts| fonts.definitions().clone());
        for font in definitions.families[&FontFamily::Proportional].iter().map(|name| &definitions.font_data[name]) {
            missing = lacking(&missing, &font.font, font.index);
        }
        while !missing.is_empty() && self.added < MAX_FONTS {
            let Some((name, font)) = self.best_for(&missing) else { return };
            missing = lacking(&missing, &font.font, font.index);
            let families = definitions
                .families
                .keys()
                .map(|family| InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(&name, font, families.collect()));
            self.added += 1;
        }
    }

    /// The font that has the most of `letters`, and of those the plainest.
    fn best_for(&mut self, letters: &[char]) -> Option<(String, FontData)> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let ranked = system.faces().filter_map(|face| {
            let lacks = system.with_face_data(face.id, |font, index| lacking(letters, font, index).len())?;
            let name = &face.post_script_name;
            let oddness = (
                face.style != fontdb::Style::Normal,
                face.weight.0.abs_diff(400),
                !name.contains("Sans") || name.contains("Mono"),
            );
            (lacks < letters.len()).then_some((lacks, oddness, name, face.id))
        });
        let (.., name, id) = ranked.min()?;
        system
            .with_face_data(id, |font, index| (name.clone(), FontData { index, ..FontData::from_owned(font.to_vec()) }))
    }
}
