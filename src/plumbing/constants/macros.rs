//! The macros that declare constants and their choices.

/// Declares a struct of constants. Each reads `name: type = default, "unit", min..=max;`, where
/// flags and choices have no unit or range. The doc comment is what the designer reads.
macro_rules! constants {
    (
        $(#[$meta:meta])*
        pub struct $name:ident in $section:literal {
            $($group:literal {
                $(
                    $(#[doc = $description:literal])+
                    $field:ident: $type:ty = $default:expr $(, $unit:literal, $range:expr)?;
                )+
            })+
        }
    ) => {
        #[derive(bevy::reflect::Reflect, Clone, Debug, PartialEq)]
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name {
            $($($(#[doc = $description])+ pub $field: $type,)+)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($field: $default,)+)+ }
            }
        }

        impl $crate::plumbing::constants::Described for $name {
            fn describe(&self) -> Vec<$crate::plumbing::constants::Constant> {
                vec![$($($crate::plumbing::constants::Constant {
                    key: concat!($section, ".", stringify!($field)).to_owned(),
                    group: $group.to_owned(),
                    unit: concat!($($unit)?),
                    description: concat!($($description),+).trim().to_owned(),
                    kind: <$type as $crate::plumbing::constants::Scalar>::KIND $(.within::<$type>($range))?,
                },)+)+]
            }

            fn value(&self, name: &str) -> Option<$crate::plumbing::constants::Value> {
                match name {
                    $($(stringify!($field) => Some($crate::plumbing::constants::Scalar::to_value(self.$field)),)+)+
                    _ => None,
                }
            }

            fn store(&mut self, name: &str, value: $crate::plumbing::constants::Value) {
                match name {
                    $($(stringify!($field) => $crate::plumbing::constants::Scalar::assign(&mut self.$field, value),)+)+
                    _ => {}
                }
            }
        }
    };
}

/// Declares an enum that a constant can hold.
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident,)+ }) => {
        $(#[$meta])*
        #[derive(bevy::reflect::Reflect, Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $crate::plumbing::constants::Scalar for $name {
            const KIND: $crate::plumbing::constants::Kind = $crate::plumbing::constants::Kind::Choice(&[$(stringify!($variant)),+]);

            fn to_value(self) -> $crate::plumbing::constants::Value {
                $crate::plumbing::constants::Value::Choice(match self {
                    $(Self::$variant => stringify!($variant),)+
                })
            }

            fn assign(&mut self, value: $crate::plumbing::constants::Value) {
                match value {
                    $($crate::plumbing::constants::Value::Choice(stringify!($variant)) => *self = Self::$variant,)+
                    _ => {}
                }
            }
        }
    };
}

pub(crate) use {choices, constants};
