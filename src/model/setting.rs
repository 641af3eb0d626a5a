//! The changes that `[set]` and `--set` have made to entries.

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
pub struct SideSettings(pub Vec<SideSetting>);

/// Two scenarios with the same values are the same fight, however each came by them.
impl PartialEq for SideSettings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
