//! Quests can be finished, or `check` and `hunt` say why not.
