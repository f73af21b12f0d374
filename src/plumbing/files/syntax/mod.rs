//! Edits RON as its author typed it: each change is a splice, so comments and layout stay.

#[cfg(feature = "window")]
mod fold;
mod rewrite;
mod splices;

use ron2::ast::{Expr, StructBody, parse_document};

use crate::plumbing::error::{Error, Result, quoted};
use splices::Splices;

/// The text of a RON file.
pub(crate) struct Source(pub String);

/// A struct's field, a map's entry, or an item of a list or tuple.
struct Member<'a> {
    /// Empty for an item.
    key: &'a str,
    start: usize,
    value: &'a Expr<'a>,
    /// Where its comma ends, if it has one.
    comma: Option<usize>,
}

impl Member<'_> {
    fn end(&self) -> usize {
        self.comma.unwrap_or(self.value.span().end_offset)
    }
}

fn parse(text: &str) -> Result<Expr<'_>> {
    let document = parse_document(text).map_err(|cause| Error::new(format!("cannot be edited in place: {cause}")))?;
    document.value.ok_or_else(|| Error::new("is empty"))
}

/// What is inside `Some(...)`, or else `value` itself.
fn inner<'a>(value: &'a Expr<'a>) -> &'a Expr<'a> {
    match value {
        Expr::Option(option) => option.value.as_ref().map_or(value, |some| &some.expr),
        _ => value,
    }
}

fn members<'a>(container: &'a Expr<'a>) -> Vec<Member<'a>> {
    let member = |key: &'a str, start: &ron2::error::Span, value: &'a Expr<'a>, comma: Option<ron2::error::Span>| {
        Member { key, start: start.start_offset, value, comma: comma.map(|comma| comma.end_offset) }
    };
    let fields = |fields: &'a [ron2::ast::StructField<'a>]| {
        fields.iter().map(|field| member(&field.name.name, &field.name.span, &field.value, field.comma)).collect()
    };
    let elements = |items: &'a [ron2::ast::TupleElement<'a>]| {
        items.iter().map(|item| member("", item.expr.span(), &item.expr, item.comma)).collect()
    };
    let key_of = |key: &'a Expr<'a>| if let Expr::String(key) = key { key.value.trim() } else { "" };
    match inner(container) {
        Expr::Map(map) => map
            .entries
            .iter()
            .map(|entry| member(key_of(&entry.key), entry.key.span(), &entry.value, entry.comma))
            .collect(),
        Expr::Seq(list) => list.items.iter().map(|item| member("", item.expr.span(), &item.expr, item.comma)).collect(),
        Expr::Tuple(tuple) => elements(&tuple.elements),
        Expr::AnonStruct(body) => fields(&body.fields),
        Expr::Struct(named) => match &named.body {
            Some(StructBody::Fields(body)) => fields(&body.fields),
            Some(StructBody::Tuple(body)) => elements(&body.elements),
            None => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn find<'a>(root: &'a Expr<'a>, path: &[&str]) -> Option<&'a Expr<'a>> {
    path.iter().try_fold(root, |container, key| {
        members(container).into_iter().find(|member| member.key == *key).map(|member| member.value)
    })
}

impl Source {
    /// Gives `value`, which is RON, to the field or entry that `path` leads to. One that is missing is added last.
    pub fn set(&mut self, path: &[&str], value: &str) -> Result<()> {
        let root = parse(&self.0)?;
        let (key, parents) = path.split_last().unwrap_or((&"", &[]));
        let container =
            inner(find(&root, parents).ok_or_else(|| Error::new(format!("has no place for {}", quoted(key))))?);
        let members = members(container);
        let mut splices = Splices::new(&self.0);
        match members.iter().find(|member| member.key == *key) {
            Some(member) => splices.replace(member.value, value),
            None if matches!(container, Expr::Map(_)) => {
                splices.insert(container, members.last(), &[format!("{key:?}: {value}")], true)
            }
            None => splices.insert(container, members.last(), &[format!("{key}: {value}")], true),
        }
        self.0 = splices.apply();
        Ok(())
    }

    /// Gives the text of each item of the list in `field` to `change`, which may give another in its place.
    pub fn change_items(&mut self, field: &str, mut change: impl FnMut(&str) -> Result<Option<String>>) -> Result<()> {
        let root = parse(&self.0)?;
        let mut text = self.0.clone();
        for item in find(&root, &[field]).map(members).unwrap_or_default().iter().rev() {
            let place = item.value.span().start_offset..item.value.span().end_offset;
            if let Some(changed) = change(&self.0[place.clone()])? {
                text.replace_range(place, &changed);
            }
        }
        self.0 = text;
        Ok(())
    }

    /// Whether there is a field or entry at `path`.
    pub fn has(&self, path: &[&str]) -> bool {
        parse(&self.0).is_ok_and(|root| find(&root, path).is_some())
    }
}
