//! Edits RON as its author typed it: each change is a splice, so comments and layout stay.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, parse_document};
use ron2::error::Span;

use crate::error::{Error, Result, quoted};

/// The text of a RON file.
pub(crate) struct Source(pub String);

/// A struct's field, or a map's entry.
struct Member<'a> {
    key: &'a str,
    start: usize,
    value: &'a Expr<'a>,
    comma: Option<Span>,
}

fn members<'a>(container: &'a Expr<'a>) -> Vec<Member<'a>> {
    let fields = match container {
        Expr::Option(option) => return option.value.as_ref().map(|some| members(&some.expr)).unwrap_or_default(),
        Expr::Map(map) => {
            let member = |entry: &'a ron2::ast::MapEntry<'a>| Member {
                key: if let Expr::String(key) = &entry.key { key.value.trim() } else { "" },
                start: entry.key.span().start_offset,
                value: &entry.value,
                comma: entry.comma,
            };
            return map.entries.iter().map(member).collect();
        }
        Expr::AnonStruct(body) => &body.fields[..],
        Expr::Struct(ron2::ast::StructExpr { body: Some(StructBody::Fields(body)), .. }) => &body.fields[..],
        _ => &[],
    };
    let member = |field: &'a ron2::ast::StructField<'a>| Member {
        key: &field.name.name,
        start: field.name.span.start_offset,
        value: &field.value,
        comma: field.comma,
    };
    fields.iter().map(member).collect()
}

fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

impl Source {
    /// Gives `value`, which is RON, to the field or entry that `path` leads to. One that is missing is added last.
    pub fn set(&mut self, path: &[&str], value: &str) -> Result<()> {
        for (place, text) in self.splices(path, value)? {
            self.0.replace_range(place, &text);
        }
        Ok(())
    }

    /// Whether there is a field or entry at `path`.
    pub fn has(&self, path: &[&str]) -> bool {
        let document = parse_document(&self.0);
        let root = document.as_ref().ok().and_then(|document| document.value.as_ref());
        root.and_then(|root| find(root, path)).is_some()
    }

    /// The last in the text comes first, so that none moves another.
    fn splices(&self, path: &[&str], value: &str) -> Result<Vec<(Range<usize>, String)>> {
        let document =
            parse_document(&self.0).map_err(|cause| Error::new(format!("cannot be edited in place: {cause}")))?;
        let (key, parents) = path.split_last().unwrap_or((&"", &[]));
        let container = document.value.as_ref().and_then(|root| find(root, parents));
        let container = container.ok_or_else(|| Error::new(format!("has no place for {}", quoted(key))))?;
        let members = members(container);
        let newline = if self.0.contains("\r\n") { "\r\n" } else { "\n" };
        let indented = |value: &str, indent: &str| value.replace('\n', &format!("{newline}{indent}"));
        if let Some(member) = members.iter().find(|member| member.key == *key) {
            return Ok(vec![(range(member.value.span()), indented(value, self.indent_at(member.start)))]);
        }

        let key = if matches!(container, Expr::Map(_)) { format!("{key:?}") } else { (*key).to_owned() };
        let close = container.span().end_offset - 1;
        let last_line = self.line_start(close);
        let addition = if self.0[last_line..close].trim().is_empty() {
            let on_own_line =
                members.last().filter(|member| self.0[self.line_start(member.start)..member.start].trim().is_empty());
            let indent = on_own_line
                .map_or(format!("{}    ", self.indent_at(close)), |member| self.indent_at(member.start).to_owned());
            (last_line..last_line, format!("{indent}{key}: {},{newline}", indented(value, &indent)))
        } else {
            let gap = if members.is_empty() { "" } else { " " };
            (close..close, format!("{gap}{key}: {}", indented(value, self.indent_at(close))))
        };
        let without_comma = members.last().filter(|last| last.comma.is_none()).map(|last| last.value.span().end_offset);
        Ok(std::iter::once(addition).chain(without_comma.map(|end| (end..end, ",".to_owned()))).collect())
    }

    fn line_start(&self, offset: usize) -> usize {
        self.0[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = &self.0[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start().len()]
    }
}

fn find<'a>(root: &'a Expr<'a>, path: &[&str]) -> Option<&'a Expr<'a>> {
    path.iter().try_fold(root, |container, key| {
        members(container).into_iter().find(|member| member.key == *key).map(|member| member.value)
    })
}
