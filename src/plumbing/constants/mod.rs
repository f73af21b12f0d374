//! Described constants: each has a name, a unit, a range and a line on what the player feels.
//!
//! A constant is declared once, with [`constants!`], beside the rules that use it. The panel,
//! `--set`, validation and the reference page all work from that. This module knows no constant.

mod curve;
mod macros;
mod shared;
mod value;

pub(crate) use curve::{Curve, is_amount};
pub(crate) use macros::{choices, constants};
pub(crate) use shared::Shared;
pub(crate) use value::{Kind, Scalar, Value};

use crate::plumbing::error::{Result, unknown};

/// The description of one constant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Constant {
    /// As `--set` takes it: `movement.gravity`.
    pub key: String,
    pub group: String,
    pub unit: &'static str,
    pub description: String,
    pub kind: Kind,
}

/// A struct whose fields can be listed, read and set by name.
pub(crate) trait Described {
    fn describe(&self) -> Vec<Constant>;
    fn value(&self, name: &str) -> Option<Value>;
    /// Stores a value that the constant's [`Kind`] has accepted.
    fn store(&mut self, name: &str, value: Value);

    /// Makes the same changes as turned `old` into `new`, and leaves its other values alone.
    fn follow(&mut self, old: &Self, new: &Self)
    where
        Self: Sized,
    {
        for Constant { key, .. } in new.describe() {
            let name = key.rsplit('.').next().unwrap_or_default();
            new.value(name).filter(|&it| old.value(name) != Some(it)).into_iter().for_each(|it| self.store(name, it));
        }
    }
}

/// Several described structs, each under a name, which makes keys like `movement.gravity`.
pub(crate) trait Sections {
    fn constants(&self) -> Vec<Constant>;
    fn get(&self, key: &str) -> Option<Value>;
    /// Stores a value that the constant's [`Kind`] has accepted.
    fn put(&mut self, key: &str, value: Value);

    /// Checks and stores what a user typed.
    fn set_text(&mut self, key: &str, text: &str) -> Result<()> {
        let (constants, key) = (self.constants(), key.trim());
        let constant = constants.iter().find(|constant| constant.key == key);
        let constant = constant.ok_or_else(|| unknown("key", key, constants.iter().map(|constant| &constant.key)))?;
        self.put(key, constant.kind.parse(key, text)?);
        Ok(())
    }

    /// The keys whose values are not those of `base`, with their values here.
    fn changes_from(&self, base: &Self) -> Vec<(String, Value)> {
        let changed =
            |key: String| self.get(&key).filter(|&value| base.get(&key) != Some(value)).map(|value| (key, value));
        self.constants().into_iter().filter_map(|constant| changed(constant.key)).collect()
    }
}
