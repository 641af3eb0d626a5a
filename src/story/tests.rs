//! Stories against the records of the same fights.
