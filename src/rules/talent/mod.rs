//! Talents, abilities and Force powers, as data.

/// One effect of a talent that a scenario defines.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Definition {
    pub name: String,
}

/// What the engine makes of a talent's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Played,
    /// Known to do nothing in a fight, or already counted in a sheet's numbers.
    NoEffect,
    Unmodelled,
}

/// What the engine makes of `name`, given the scenario's own definitions.
pub fn standing(name: &str, own: &[Definition]) -> Standing {
    let defined = own.iter().any(|talent| crate::text::same(&talent.name, name));
    if defined { Standing::Played } else { Standing::Unmodelled }
}

/// The built-in names, played or not.
pub fn names() -> Vec<&'static str> {
    Vec::new()
}
