//! What comes with the program. The profiles beside this file are written as scenarios write
//! them, so `scenario::stock` reads them.

pub mod weapons;
