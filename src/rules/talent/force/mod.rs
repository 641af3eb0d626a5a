//! The part of the vocabulary that is the Force's own.

pub mod faults;
pub mod names;
pub mod rules;
pub mod words;
