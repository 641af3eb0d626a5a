//! The rules under scripted dice. Each test says how the dice fall, and fails if any are left over.

mod bench;
