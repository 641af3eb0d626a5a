//! The changes that `[set]` and `--set` have made.

use crate::rules::Side;

/// One change to the entries of one side. It is made again to those who replace them.
#[derive(Clone, Debug)]
pub struct SideSetting {
    pub side: Side,
    pub steps: Vec<String>,
    pub value: serde_json::Value,
    /// It could not be made to those who are now on the side.
    pub lapsed: bool,
}

/// In the order they were made.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub of_entries: Vec<SideSetting>,
    /// The steps of every one, of an entry or not.
    pub paths: Vec<Vec<String>>,
}

/// Two scenarios with the same values are the same fight, however each came by them.
impl PartialEq for Settings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
