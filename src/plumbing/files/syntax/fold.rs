//! Breaks the long lines that an edit has made. Only white space and a last comma are added.

use std::collections::HashSet;
use std::ops::Range;

use ron2::ast::Expr;

use super::splices::indent_at;
use super::{Source, inner, members, parse};
use crate::plumbing::error::Result;

const WIDTH: usize = 140;
/// Each opens up or wraps one level.
const PASSES: usize = 12;

struct Folder<'t> {
    text: &'t str,
    typed: &'t HashSet<&'t str>,
    /// Each is a line break with an indent, in place of some spaces, and what goes before it.
    breaks: Vec<(Range<usize>, &'static str, String)>,
}

impl Source {
    /// Lines that are also in `typed` are the author's, and stay as they are.
    pub fn fold_new_lines(&mut self, typed: &str) -> Result<()> {
        let (newline, typed) = (if typed.contains("\r\n") { "\r\n" } else { "\n" }, typed.lines().collect());
        for _ in 0..PASSES {
            let mut folder = Folder { text: &self.0, typed: &typed, breaks: Vec::new() };
            folder.visit(&parse(&self.0)?);
            let mut breaks = folder.breaks;
            if breaks.is_empty() {
                break;
            }
            breaks.sort_by_key(|(place, ..)| place.start);
            for (place, comma, indent) in breaks.into_iter().rev() {
                self.0.replace_range(place, &format!("{comma}{newline}{indent}"));
            }
        }
        Ok(())
    }
}

impl Folder<'_> {
    /// The line around `offset`, if it is to be broken.
    fn long_line(&self, offset: usize) -> Option<Range<usize>> {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next()?;
        (line.len() > WIDTH && !self.typed.contains(line)).then_some(start..start + line.len())
    }

    fn break_before(&mut self, offset: usize, comma: &'static str, indent: String) {
        self.breaks.push((self.text[..offset].trim_end_matches(' ').len()..offset, comma, indent));
    }

    fn visit(&mut self, value: &Expr) {
        let (all, span) = (members(value), inner(value).span());
        let (Some(first), Some(last)) = (all.first(), all.last()) else { return };
        if !self.text[span.start_offset..span.end_offset].contains('\n') {
            let has_parts = all.len() > 1 || !members(first.value).is_empty();
            if self.long_line(first.start).is_some_and(|line| has_parts && span.end_offset - line.start > WIDTH) {
                let indent = indent_at(self.text, first.start).to_owned();
                self.break_before(first.start, "", format!("{indent}    "));
                self.break_before(span.end_offset - 1, if last.comma.is_some() { "" } else { "," }, indent);
            }
            return;
        }
        let mut last_break = 0;
        for member in &all {
            let indent = indent_at(self.text, member.start);
            if let Some(line) = self.long_line(member.start) {
                let begins = last_break.max(line.start + indent.len());
                if member.start > begins && indent.len() + member.end().min(line.end) - begins > WIDTH {
                    self.break_before(member.start, "", indent.to_owned());
                    last_break = member.start;
                }
                // What has just been moved is looked at in the next pass.
                if last_break > line.start {
                    continue;
                }
            }
            self.visit(member.value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_long_line_is_broken_and_a_typed_one_stays() {
        let (words, typed) = ("w".repeat(60), format!("    typed: [{}],", "1, ".repeat(60)));
        let talk = format!("(says: \"{words}\", reply: \"{words}\", more: \"{words}\")");
        let before =
            format!("(\n{typed}\n    npcs: [\n        (name: \"a\", talks: [{talk}], at: (1, 2)), // Kept\n    ],\n)");
        let mut source = Source(before.clone());
        source.fold_new_lines(&typed).unwrap();
        let long = Vec::from_iter(source.0.lines().filter(|line| line.len() > WIDTH));
        assert!(long == [&typed] && source.0.contains("// Kept"), "{}", source.0);
        assert_eq!(ron::from_str::<ron::Value>(&source.0), ron::from_str::<ron::Value>(&before));
    }
}
