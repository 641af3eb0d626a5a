//! Words for where a weapon points and what state it is in.

use crate::text::words;

words! {
    /// A defence zone, and the fire arc on that side.
    #[derive(Default)]
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Arc {
        #[default] Fore = "fore" | "forward" | "front",
        Aft = "aft" | "rear",
        Port = "port",
        Starboard = "starboard",
    }
}

words! {
    /// How badly an item is damaged, from least to worst.
    pub enum ItemDamage {
        Minor = "minor",
        Moderate = "moderate",
        Major = "major",
    }
}
