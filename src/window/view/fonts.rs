//! Finds a font for any letter that the built-in ones lack, such as Korean or Vietnamese. A desktop looks among the
//! system's. A page cannot, so its site has some.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;

use bevy::prelude::{Local, Res};
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontFamily, LayerId, Shape};
use skrifa::{FontRef, MetadataProvider};

use super::{Art, Screen};
use crate::plumbing::files::{BUILT_IN, built_in_bytes, fetched};
use crate::plumbing::platform::PAGE;

/// A font with Chinese in it takes 20 MB.
const MAX_FONTS: usize = 8;

/// Those that `web/engine.py` adds, each with the letters that it is fetched for. Japanese comes before Chinese, since kana show
/// which forms of the shared letters are meant.
const SITE_FONTS: [(&str, &[RangeInclusive<char>]); 5] = [
    ("korean.otf", &['\u{3130}'..='\u{318f}', '\u{ac00}'..='\u{d7a3}']),
    ("japanese.otf", &['\u{3040}'..='\u{30ff}', '\u{ff66}'..='\u{ff9f}']),
    (
        "chinese.otf",
        &['\u{3000}'..='\u{303f}', '\u{3100}'..='\u{312f}', '\u{4e00}'..='\u{9fff}', '\u{ff01}'..='\u{ff65}'],
    ),
    ("emoji.ttf", &['\u{2190}'..='\u{2bff}', '\u{1f000}'..='\u{1faff}']),
    ("icons.ttf", &['\u{2190}'..='\u{2bff}', '\u{1f000}'..='\u{1faff}']),
];

#[derive(Default)]
pub(super) struct FontSearch {
    /// The letters that have been looked for, found or not.
    seen: HashSet<char>,
    /// Listed when the first letter is missed, so that most runs never pay for it.
    system: Option<fontdb::Database>,
    added: Vec<String>,
    /// Letters whose font is on its way from the site.
    waiting: Vec<char>,
}

/// Looks at all that was painted, so that no label or dialog has to ask. A font is in use from the next frame.
pub(super) fn add_missing(screen: Res<Screen>, mut search: Local<FontSearch>) {
    let has_arrived = PAGE.is_some_and(|page| !page.is_fetching());
    let mut missing = if has_arrived { std::mem::take(&mut search.waiting) } else { Vec::new() };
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

/// A page starts without the panels' font, and fetches it once the first map shows.
pub(super) fn add_plain(screen: Res<Screen>, art: Res<Art>, mut is_added: Local<bool>) {
    let Some(font) = (PAGE.is_some() && !art.is_holding_back() && !*is_added).then(|| site_font("plain.ttf")).flatten()
    else {
        return;
    };
    let families = screen.ctx.fonts(|fonts| fonts.families()).into_iter().map(|family| {
        let is_games = matches!(family, FontFamily::Name(_));
        InsertFontFamily { family, priority: if is_games { FontPriority::Lowest } else { FontPriority::Highest } }
    });
    screen.ctx.add_font(FontInsert::new("plain", font, families.collect()));
    *is_added = true;
}

/// None until it has arrived.
fn site_font(file: &str) -> Option<FontData> {
    let bytes = fetched(built_in_bytes(&Path::new(BUILT_IN).join("fonts").join(file))?.into())?;
    Some(FontData::from_owned(bytes.into_owned()))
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
        while !missing.is_empty() && self.added.len() < MAX_FONTS {
            let found = if PAGE.is_some() { self.of_site(&missing) } else { self.best_for(&missing) };
            let Some((name, font)) = found else { return };
            missing = lacking(&missing, &font.font, font.index);
            let families = definitions
                .families
                .keys()
                .map(|family| InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(&name, font, families.collect()));
            self.added.push(name);
        }
    }

    fn of_site(&mut self, letters: &[char]) -> Option<(String, FontData)> {
        let (name, _) = SITE_FONTS.into_iter().find(|(name, ranges)| {
            self.added.iter().all(|added| added != name)
                && ranges.iter().any(|range| letters.iter().any(|letter| range.contains(letter)))
        })?;
        let font = site_font(name);
        self.waiting.extend(letters.iter().filter(|_| font.is_none()));
        Some((name.to_owned(), font?))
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
