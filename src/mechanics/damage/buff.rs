//! What a skill does for its user, and the sum of all that is in force.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{Attacker, Stats, Trigger};
use crate::plumbing::constants::Curve;
use crate::plumbing::files::ron::is_default;

/// Each row is a field of [`Buff`], its [`Boost`], and how a player is told of it.
macro_rules! boosts {
    ($($field:ident, $boost:ident, $words:literal;)*) => {
        /// It holds for `seconds`, or for good if its skill is passive.
        #[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Buff {
            #[serde(skip_serializing_if = "is_default")]
            pub seconds: Curve,
            $(#[doc = $words] #[serde(skip_serializing_if = "is_default")] pub $field: Option<Curve>,)*
            #[serde(skip_serializing_if = "is_default")]
            pub free_ammo: bool,
            /// Mobs cannot hurt the hero, until an attack key ends it.
            #[serde(skip_serializing_if = "is_default")]
            pub hidden: bool,
            #[serde(skip_serializing_if = "is_default")]
            pub critical: Option<Critical>,
            /// Every player gets it.
            #[serde(skip_serializing_if = "is_default")]
            pub party: bool,
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Boost { $($boost,)* }

        const COUNT: usize = [$(Boost::$boost,)*].len();

        impl Boost {
            /// With `#` where the amount goes, and `+` where its sign does.
            fn words(self) -> &'static str {
                match self { $(Self::$boost => $words,)* }
            }
        }

        impl Buff {
            pub fn curves(&self) -> impl Iterator<Item = (Boost, &Curve)> {
                [$((Boost::$boost, &self.$field),)*].into_iter().filter_map(|(boost, curve)| Some((boost, curve.as_ref()?)))
            }

            /// All its numbers, by name.
            pub fn curves_mut(&mut self) -> Vec<(&'static str, &mut Curve)> {
                let mut curves = vec![("seconds", &mut self.seconds)];
                $(curves.extend(self.$field.as_mut().map(|curve| (stringify!($field), curve)));)*
                if let Some(Critical { chance, damage }) = &mut self.critical {
                    curves.extend([("critical chance", chance), ("critical damage", damage)]);
                }
                curves
            }
        }
    };
}

boosts! {
    attack, Attack, "Attack +#";
    magic, Magic, "Magic +#";
    pdd, Pdd, "Defence +#";
    mdd, Mdd, "Magic defence +#";
    accuracy, Accuracy, "Accuracy +#";
    avoid, Avoid, "Avoid +#";
    mastery, Mastery, "Mastery +#";
    max_hp, MaxHp, "Full HP +#%";
    max_mp, MaxMp, "Full MP +#%";
    hp_per_level, HpPerLevel, "+# HP a level";
    mp_per_level, MpPerLevel, "+# MP a level";
    speed, Speed, "Speed +#";
    jump, Jump, "Jump +#";
    reach, Reach, "Reach +# px";
    attack_speed, AttackSpeed, "Weapon delay +#";
    attack_time, AttackTime, "Attacks take #% as long";
    mp_shield, MpShield, "MP takes #% of each hit";
    reflect, Reflect, "#% of a touch goes back to the mob";
}

/// In percent.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Critical {
    pub chance: Curve,
    pub damage: Curve,
}

impl Buff {
    /// Whether it changes all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        other.curves().all(|(boost, _)| self.curves().any(|(own, _)| own == boost))
            && (self.free_ammo, self.hidden) == (other.free_ammo, other.hidden)
    }

    /// What it does at this level, for a player.
    pub fn describe(&self, level: u32) -> String {
        let amounts = self.curves().map(|(boost, curve)| {
            let amount = curve.at(level);
            boost.words().replace("+#", &format!("{amount:+}")).replace('#', &amount.to_string())
        });
        let rules = [
            self.free_ammo.then(|| "Shots use nothing up".to_owned()),
            self.hidden.then(|| "Mobs cannot touch you".to_owned()),
            self.critical
                .as_ref()
                .map(|it| format!("A {}% chance of {}% damage", it.chance.at(level), it.damage.at(level))),
        ];
        Vec::from_iter(rules.into_iter().flatten().chain(amounts)).join(". ")
    }
}

/// The sum of some buffs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Boosts {
    amounts: [f64; COUNT],
    pub free_ammo: bool,
    pub hidden: bool,
}

impl FromIterator<(Boost, f64)> for Boosts {
    fn from_iter<I: IntoIterator<Item = (Boost, f64)>>(amounts: I) -> Self {
        let mut sum = Self::NONE;
        amounts.into_iter().for_each(|(boost, amount)| sum.amounts[boost as usize] += amount);
        sum
    }
}

impl Boosts {
    pub const NONE: Self = Self { amounts: [0.0; COUNT], free_ammo: false, hidden: false };

    /// For `AttackTime`, how far it is from 100.
    pub fn of(&self, boost: Boost) -> f64 {
        self.amounts[boost as usize]
    }

    /// Those of the passive skills that `attacker` has learned, and that go with its weapon.
    pub fn passive(attacker: Attacker) -> Self {
        let mut sum = Self::NONE;
        for skill in attacker.skills.iter().filter(|it| it.trigger == Trigger::Passive && attacker.can_use(it)) {
            skill.buff.iter().for_each(|buff| sum.add(&Self::timed([(buff, attacker.level(skill))])));
        }
        sum
    }

    /// Those of buffs at their levels, oldest first. Each stat holds only the newest.
    pub fn timed<'a>(buffs: impl IntoIterator<Item = (&'a Buff, u32)>) -> Self {
        let mut newest = Self::NONE;
        for (buff, level) in buffs {
            for (boost, curve) in buff.curves() {
                newest.amounts[boost as usize] = curve.at(level) - if boost == Boost::AttackTime { 100.0 } else { 0.0 };
            }
            newest.free_ammo |= buff.free_ammo;
            newest.hidden |= buff.hidden;
        }
        newest
    }

    /// The timed ones, and what passive skills give that is not in a hero's [`Stats`] already.
    pub fn in_play(attacker: Attacker, timed: &Self) -> Self {
        let mut sum = Self::passive(attacker);
        sum.amounts[..Boost::Speed as usize].fill(0.0);
        sum.add(timed);
        sum
    }

    pub fn add(&mut self, other: &Self) {
        self.amounts.iter_mut().zip(other.amounts).for_each(|(sum, amount)| *sum += amount);
        self.free_ammo |= other.free_ammo;
        self.hidden |= other.hidden;
    }

    /// `stats`, with these added.
    pub fn raise(&self, stats: &Stats) -> Stats {
        let plus = |stat: u32, boost: Boost| (f64::from(stat) + self.of(boost)).clamp(0.0, 32_767.0) as u32;
        let grown = |full: u32, boost: Boost| (f64::from(full) * (100.0 + self.of(boost)) / 100.0).min(1e6) as u32;
        Stats {
            weapon_attack: plus(stats.weapon_attack, Boost::Attack),
            magic_attack: plus(stats.magic_attack, Boost::Magic),
            pdd: plus(stats.pdd, Boost::Pdd),
            mdd: plus(stats.mdd, Boost::Mdd),
            accuracy: plus(stats.accuracy, Boost::Accuracy),
            avoid: plus(stats.avoid, Boost::Avoid),
            mastery: plus(stats.mastery, Boost::Mastery).min(20),
            hp: grown(stats.hp, Boost::MaxHp).max(1),
            mp: grown(stats.mp, Boost::MaxMp),
            ..stats.clone()
        }
    }
}
