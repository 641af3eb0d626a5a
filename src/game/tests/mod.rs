//! The rules under scripted dice. Each test says how the dice fall, and fails if any are left over.
//! Expected values come from the rules, never from what the engine gave.

mod bench;
mod force;
mod manual;
mod matchups;
mod overruling;
mod players;
mod readings;
mod saving;
mod saving_odds;
mod script;
mod talents;

/// A test for each file of `rulings/`.
macro_rules! topics {
    ($($topic:ident)+) => {$(
        #[test]
        fn $topic() {
            script::hold(stringify!($topic));
        }
    )+};
}

topics! { turns attacks qualities spending adversaries injuries healing hazards encounters chases squads }
mod vehicles;
