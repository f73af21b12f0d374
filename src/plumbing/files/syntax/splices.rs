//! Changes to a text that follow its layout: its indents, its line ends, and one item a line or several.

use std::ops::Range;

use ron2::ast::Expr;

use super::{Member, members};

const INDENT: &str = "    ";

pub(super) struct Splices<'t> {
    text: &'t str,
    newline: &'static str,
    changes: Vec<(Range<usize>, String)>,
}

/// The blanks before `offset` on its line, if there is nothing else there.
fn blanks_before(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..offset])
}

pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
    &line[..line.len() - line.trim_start().len()]
}

impl<'t> Splices<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, newline: if text.contains("\r\n") { "\r\n" } else { "\n" }, changes: Vec::new() }
    }

    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(place, _)| (place.start, place.end));
        let mut result = String::with_capacity(self.text.len());
        let mut done = 0;
        for (place, text) in &self.changes {
            result += &self.text[done..place.start.max(done)];
            result += text;
            done = place.end.max(done);
        }
        result + &self.text[done..]
    }

    fn indented(&self, value: &str, offset: usize) -> String {
        if value.contains('\n') {
            value.replace('\n', &format!("{}{}", self.newline, indent_at(self.text, offset)))
        } else {
            value.to_owned()
        }
    }

    pub fn replace(&mut self, old: &Expr, value: &str) {
        let span = old.span();
        self.changes.push((span.start_offset..span.end_offset, self.indented(value, span.start_offset)));
    }

    /// Where the next line starts, if only blanks or perhaps a comment follow `offset` on this one.
    fn next_line(&self, offset: usize, past_comment: bool) -> Option<usize> {
        let rest = self.text[offset..].trim_start_matches([' ', '\t', '\r']);
        let ends_line = rest.starts_with('\n') || (past_comment && rest.starts_with("//"));
        ends_line.then(|| rest.find('\n')).flatten().map(|end| self.text.len() - rest.len() + end + 1)
    }

    /// Adds `items` after a member, or else first. With `one_a_line`, each gets a line if the layout has room for one.
    pub fn insert(&mut self, container: &Expr, after: Option<&Member>, items: &[String], one_a_line: bool) {
        if items.is_empty() {
            return;
        }
        let start = container.span().start_offset;
        let open = start + self.text[start..].find(['(', '[', '{']).map_or(0, |bracket| bracket + 1);
        let anchor = after.map_or(open, Member::end);
        let lacks_comma = after.is_some_and(|member| member.comma.is_none());
        let first = if after.is_none() { members(container).first().map(|member| member.start) } else { None };
        let next_line = self.next_line(anchor, true).filter(|_| one_a_line);
        let is_empty_list = one_a_line && after.is_none() && first.is_none() && matches!(container, Expr::Seq(_));
        if next_line.is_none() && !is_empty_list {
            let list = items.iter().map(|item| self.indented(item, anchor)).collect::<Vec<_>>().join(", ");
            let text = match after {
                Some(_) if lacks_comma => format!(", {list}"),
                Some(_) => format!(" {list},"),
                None if first.is_some() => format!("{list}, "),
                None => list,
            };
            return self.changes.push((anchor..anchor, text));
        }
        let outer = indent_at(self.text, start);
        let neighbour =
            after.map(|member| member.start).or(first).filter(|&neighbour| self.text[open..neighbour].contains('\n'));
        let indent =
            neighbour.map_or(format!("{outer}{INDENT}"), |neighbour| indent_at(self.text, neighbour).to_owned());
        let newline = self.newline;
        let lines: String = items
            .iter()
            .map(|item| format!("{indent}{},{newline}", item.replace('\n', &format!("{newline}{indent}"))))
            .collect();
        if lacks_comma {
            self.changes.push((anchor..anchor, ",".to_owned()));
        }
        self.changes.push(match next_line {
            Some(line) => (line..line, lines),
            None => (anchor..anchor, format!("{newline}{lines}{outer}")),
        });
    }

    /// Takes out members, which are in order. Comments between them stay.
    pub fn remove<'a>(&mut self, members: impl IntoIterator<Item = &'a Member<'a>>) {
        let mut places: Vec<Range<usize>> = members.into_iter().map(|member| member.start..member.end()).collect();
        places.dedup_by(|next, place| {
            let joins = self.text[place.end..next.start].trim_matches([' ', '\t']).is_empty();
            place.end = if joins { next.end } else { place.end };
            joins
        });
        for Range { start, end } in places {
            let (before, after) =
                (self.text[..start].trim_end_matches([' ', '\t']), self.text[end..].trim_start_matches([' ', '\t']));
            let is_last = !self.text[..end].ends_with(',');
            let is_added_to = self.changes.iter().rev().take(4).any(|(place, _)| place.end == before.len());
            let place = match (blanks_before(self.text, start), self.next_line(end, false)) {
                (Some(_), Some(next_line)) => before.len()..next_line,
                (None, _) if is_last && before.ends_with(',') && !is_added_to => before.len() - 1..end,
                (None, Some(_)) => before.len()..end,
                _ => start..self.text.len() - after.len(),
            };
            self.changes.push((place, String::new()));
        }
    }
}
