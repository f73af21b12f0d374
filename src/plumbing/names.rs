//! The one rule for finding a map, a mob, a picture or a file by the name that someone typed.
//!
//! An exact name wins. Otherwise letter case, spaces, `_`, `-` and the way that accents are encoded do not count,
//! since Windows, macOS and people all vary them. A name that then fits several things is an error.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use crate::plumbing::error::{Error, Result, quoted, unknown};

/// What all spellings of one name have in common.
pub(crate) fn key(name: &str) -> String {
    let (mut key, mut is_after_gap) = (String::with_capacity(name.len()), false);
    let add = |c: char| {
        if c.is_whitespace() || c == '_' || c == '-' {
            is_after_gap = true;
            return;
        }
        // `1-11` and `11-1` are different levels.
        if std::mem::take(&mut is_after_gap) && c.is_ascii_digit() && key.ends_with(|last: char| last.is_ascii_digit())
        {
            key.push('-');
        }
        key.push(c);
    };
    if name.is_ascii() {
        name.chars().map(|c| c.to_ascii_lowercase()).for_each(add);
    } else {
        name.nfd().default_case_fold().nfc().for_each(add);
    }
    key
}

/// The candidates that `name` could mean: those with exactly that name, or else those with another spelling of it.
pub(crate) fn matching<T, S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = (S, T)>) -> Vec<(S, T)> {
    let mut found = Vec::from_iter(candidates);
    if found.iter().any(|(own, _)| own.as_ref() == name) {
        found.retain(|(own, _)| own.as_ref() == name);
    } else {
        let wanted = key(name);
        found.retain(|(own, _)| key(own.as_ref()) == wanted);
    }
    found
}

/// The one candidate that `name` means. `thing` is a word for the error, such as "map".
pub(crate) fn find<T, S: AsRef<str>>(
    thing: &str,
    name: &str,
    candidates: impl IntoIterator<Item = (S, T)> + Clone,
) -> Result<T> {
    let mut found = matching(name, candidates.clone());
    match found.len() {
        0 => Err(unknown(thing, name, candidates.into_iter().map(|(own, _)| own))),
        1 => Ok(found.remove(0).1),
        _ => Err(ambiguous(thing, name, found.iter().map(|(own, _)| own))),
    }
}

pub(crate) fn ambiguous(thing: &str, name: &str, meanings: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    let meanings: Vec<String> = meanings.into_iter().take(4).map(|it| quoted(it.as_ref())).collect();
    Error::new(format!("the {thing} {} could be {}: rename one of them", quoted(name), meanings.join(" or ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(name: &str, known: &[&'static str]) -> Result<&'static str> {
        find("map", name, known.iter().map(|it| (*it, *it)))
    }

    #[test]
    fn case_gaps_and_the_encoding_of_accents_do_not_count() {
        let known = ["frost-pass", "for\u{ea}t", "cliffs.v2", "cliffs", "Stra\u{df}e"];
        assert_eq!(found("Frost Pass ", &known), Ok("frost-pass"));
        assert_eq!(found("FORE\u{302}T", &known), Ok("for\u{ea}t"));
        assert_eq!(found("Cliffs.V2", &known), Ok("cliffs.v2"));
        assert_eq!(found("STRASSE", &known), Ok("Stra\u{df}e"));
    }

    #[test]
    fn an_exact_name_wins_and_any_other_tie_is_an_error() {
        assert_eq!(found("Cave", &["cave", "Cave"]), Ok("Cave"));
        let tie = found("CAVE", &["cave", "Cave"]).unwrap_err().to_string();
        assert!(tie.contains("could be `cave` or `Cave`"), "{tie}");
    }

    #[test]
    fn a_near_name_is_only_suggested() {
        assert!(found("foret", &["for\u{ea}t"]).unwrap_err().to_string().contains("did you mean `for\u{ea}t`"));
        assert!(found("1-11", &["11-1"]).is_err());
        assert_eq!(found("1_11", &["11-1", "1-11"]), Ok("1-11"));
    }
}
