//! Carries the difference between two values into a text that says the first in its author's own way.

use std::collections::{HashMap, VecDeque};

use ron2::ast::Expr;

use super::splices::{Splices, indent_at};
use super::{Member, Source, inner, members, parse};
use crate::plumbing::error::Result;

impl Source {
    /// This text reads as the value that serde writes as `old`. Gives one that reads as `new`.
    pub fn rewritten(typed: &str, old: &str, new: &str) -> Result<String> {
        let mut rewriter = Rewriter { splices: Splices::new(typed), old, new };
        rewriter.value(&parse(typed)?, Some(&parse(old)?), &parse(new)?);
        Ok(rewriter.splices.apply())
    }
}

struct Rewriter<'t> {
    splices: Splices<'t>,
    old: &'t str,
    new: &'t str,
}

fn text_of<'t>(text: &'t str, value: &Expr) -> &'t str {
    &text[value.span().start_offset..value.span().end_offset]
}

fn field<'m, 'a>(fields: &'m [Member<'a>], key: &str) -> Option<&'m Member<'a>> {
    fields.iter().find(|field| field.key == key)
}

/// The places of the items that are the same in both lists, in order.
fn common(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let mut places: HashMap<&str, VecDeque<usize>> = HashMap::new();
    (head..old.len() - tail).for_each(|place| places.entry(old[place]).or_default().push_back(place));
    let mut pairs: Vec<(usize, usize)> = (0..head).map(|place| (place, place)).collect();
    for (place, item) in new.iter().enumerate().take(new.len() - tail).skip(head) {
        let is_onward = |candidate: &usize| pairs.last().is_none_or(|(last, _)| candidate > last);
        let found = places.get_mut(item).and_then(|queue| std::iter::from_fn(|| queue.pop_front()).find(is_onward));
        pairs.extend(found.map(|found| (found, place)));
    }
    pairs.extend((0..tail).rev().map(|back| (old.len() - 1 - back, new.len() - 1 - back)));
    pairs
}

/// How many bytes two texts have in common at their starts and their ends.
fn shared_ends(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a == b;
    a.bytes().zip(b.bytes()).take_while(is_same).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count()
}

impl Rewriter<'_> {
    /// A new value's text, without the indent of the place that it comes from.
    fn copy(&self, value: &Expr) -> String {
        text_of(self.new, value).replace(&format!("\n{}", indent_at(self.new, value.span().start_offset)), "\n")
    }

    /// `old` is missing where serde left out a default.
    fn value(&mut self, typed: &Expr, old: Option<&Expr>, new: &Expr) {
        if old.is_some_and(|old| text_of(self.old, old) == text_of(self.new, new)) {
            return;
        }
        let typed = inner(typed);
        let [written, before, after] = [members(typed), old.map(members).unwrap_or_default(), members(new)];
        let is_struct = |members: &[Member]| members.first().is_some_and(|member| !member.key.is_empty());
        let variant = |value: &Expr| if let Expr::Struct(it) = value { Some(it.name.name.to_string()) } else { None };
        match new {
            // A typed struct may have its type's name, which serde leaves out. Only a variant's counts.
            _ if matches!(new, Expr::Map(_)) || (variant(new).is_some() && variant(new) != variant(typed)) => {
                self.splices.replace(typed, &self.copy(new))
            }
            Expr::Seq(_) if matches!(typed, Expr::Seq(_)) && written.len() == before.len() => {
                self.list(typed, &written, &before, &after)
            }
            Expr::Tuple(_) if written.len() == after.len() && before.len() == after.len() => {
                self.list(typed, &written, &before, &after)
            }
            _ if is_struct(&after)
                && (is_struct(&written) || matches!(typed, Expr::Unit(_) | Expr::AnonStruct(_) | Expr::Struct(_))) =>
            {
                self.fields(typed, &written, &before, &after)
            }
            _ => self.splices.replace(typed, &self.copy(new)),
        }
    }

    fn fields(&mut self, container: &Expr, typed: &[Member], old: &[Member], new: &[Member]) {
        let mut after = None;
        let mut added = Vec::new();
        for wanted in new {
            let before = field(old, wanted.key).map(|field| field.value);
            if let Some(written) = field(typed, wanted.key) {
                self.splices.insert(container, after, &std::mem::take(&mut added), true);
                self.value(written.value, before, wanted.value);
                after = Some(written);
            } else if before.is_none_or(|before| text_of(self.old, before) != text_of(self.new, wanted.value)) {
                added.push(format!("{}: {}", wanted.key, self.copy(wanted.value)));
            }
        }
        self.splices.insert(container, after, &added, true);
        let gone =
            typed.iter().filter(|written| field(old, written.key).is_some() && field(new, written.key).is_none());
        // A list of several lines is only emptied, since there may be comments in it.
        let (lists, others): (Vec<&Member>, Vec<&Member>) = gone.partition(|written| {
            matches!(written.value, Expr::Seq(_)) && written.value.span().start.line != written.value.span().end.line
        });
        self.splices.remove(others);
        lists.into_iter().for_each(|list| self.splices.remove(&members(list.value)));
    }

    fn list(&mut self, container: &Expr, typed: &[Member], old: &[Member], new: &[Member]) {
        let old_texts: Vec<&str> = old.iter().map(|item| text_of(self.old, item.value)).collect();
        let new_texts: Vec<&str> = new.iter().map(|item| text_of(self.new, item.value)).collect();
        // In a list of the same length, each item is taken to be the one that was in its place.
        let same = if old.len() == new.len() { Vec::new() } else { common(&old_texts, &new_texts) };
        let one_a_line = new.first().is_some_and(|item| !matches!(item.value, Expr::Tuple(_) | Expr::Number(_)));
        let (mut from_old, mut from_new) = (0, 0);
        for (to_old, to_new) in same.into_iter().chain([(old.len(), new.len())]) {
            // Between items that are the same, some are changed, and the surplus comes before them or after.
            let changed = (to_old - from_old).min(to_new - from_new);
            let likeness = |(old, new): (usize, usize)| {
                (0..changed).map(|step| shared_ends(old_texts[old + step], new_texts[new + step])).sum::<usize>()
            };
            let (early, late) = ((from_old, from_new), (to_old - changed, to_new - changed));
            let (at_old, at_new) = if likeness(late) > likeness(early) { late } else { early };
            for step in 0..changed {
                self.value(typed[at_old + step].value, Some(old[at_old + step].value), new[at_new + step].value);
            }
            for (gone, come) in
                [(from_old..at_old, from_new..at_new), (at_old + changed..to_old, at_new + changed..to_new)]
            {
                let added: Vec<String> = new[come].iter().map(|item| self.copy(item.value)).collect();
                self.splices.insert(container, gone.start.checked_sub(1).map(|last| &typed[last]), &added, one_a_line);
                self.splices.remove(&typed[gone]);
            }
            (from_old, from_new) = (to_old + 1, to_new + 1);
        }
    }
}
