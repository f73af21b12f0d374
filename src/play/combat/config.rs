//! The constants that a fight runs under.

use bevy::prelude::*;

use crate::data::game_files::GameLayer;
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::{Skills, Stats};
use crate::mechanics::physics::Movement;
use crate::plumbing::constants::{Described, Sections, Shared};
use crate::plumbing::error::Result;

/// The combat constants, the skills, the mob kinds, and the stats that an archer starts with.
///
/// Change this resource, or replace it, to retune the fight from the next tick on. A starting value that changes is
/// also given to every archer, whose other stats stay its own. One can be made `from` a whole [`Tuning`].
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Clone, Default)]
pub struct CombatConfig {
    pub(crate) rules: Shared<Rules>,
    /// The world's gravity and tick, for bodies that are not players.
    pub(crate) movement: Movement,
    /// What the game's own data has added to `rules`, and what they are without it.
    #[reflect(ignore, clone)]
    layer: Option<(GameLayer, Shared<Rules>)>,
}

impl Default for CombatConfig {
    fn default() -> Self {
        (&Tuning::default()).into()
    }
}

impl From<&Tuning> for CombatConfig {
    fn from(tuning: &Tuning) -> Self {
        let mut movement = tuning.movement.clone();
        // Mobs and loot take no portals, and the Speed stat is the player's.
        movement.use_portals = false;
        movement.speed_stat = 100.0;
        movement.jump_cut = 1.0;
        Self { rules: Shared::new(tuning.rules.clone()), movement: movement.into(), layer: None }
    }
}

impl CombatConfig {
    /// Sets a class's stat, or a `levels`, `dummy` or `combat` constant from text, as in `set("archer.dex", "500")`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.under_layer(|config| config.rules.make_mut().set_text(key, value))
    }

    /// Replaces or adds the classes, skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.under_layer(|config| config.rules.make_mut().add_data(text))
    }

    pub(crate) fn layer(&self) -> Option<&GameLayer> {
        self.layer.as_ref().map(|(layer, _)| layer)
    }

    /// Puts `layer` in place of any other.
    pub(crate) fn lay(&mut self, layer: GameLayer) {
        let own = self.layer.take().map_or_else(|| self.rules.clone(), |(_, own)| own);
        // Equal rules in another place would have to be compared in every tick.
        self.rules = Some(Shared::new(layer.over(&own))).filter(|new| *new != self.rules).unwrap_or(self.rules.clone());
        self.layer = Some((layer, own));
    }

    /// Makes a change as if the game's own data had added nothing, and then adds that again.
    pub(crate) fn under_layer<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let Some((layer, own)) = self.layer.take() else { return change(self) };
        self.rules = own;
        let result = change(self);
        self.lay(layer);
        result
    }
}

/// The rules whose starting values the archers last followed.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct StartingValues(pub Shared<Rules>);

impl StartingValues {
    /// Gives one archer what `new` has changed.
    pub fn hand_on(&self, new: &Rules, stats: &mut Stats, skills: &mut Skills) {
        let [before, after] = [&*self.0, new].map(|rules| rules.stats_of(rules.catalog.class(skills.class())));
        stats.follow(before, after);
        skills.follow(&self.0.levels, &new.levels);
    }
}

pub(super) fn follow(
    config: Res<CombatConfig>,
    mut last: ResMut<StartingValues>,
    mut archers: Query<(&mut Stats, &mut Skills)>,
) {
    if last.0 != config.rules {
        archers.iter_mut().for_each(|(mut stats, mut skills)| last.hand_on(&config.rules, &mut stats, &mut skills));
        last.0 = config.rules.clone();
    }
}
