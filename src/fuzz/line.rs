//! What is typed on a command line: pools, names with ranks, `--vary` and `--set`.

use std::sync::LazyLock;

use super::scenario::reads_back;
use super::{engine, is_explained, is_placed};
use crate::dice::Pool;
use crate::model::{Ranked, Scenario};
use crate::scenario::{NoFiles, edit};
use crate::study::{Knob, MOST_VARIANTS, PathValue};

/// Small, with one of everything that a path can lead to.
const DAY: &str = r#"name = "Day"
range = "short"
max_rounds = 4
vehicles = [{ name = "Ship", from = "X-wing" }]

[[party]]
name = "Al"
soak = 3
wounds = 12
strain = 12
talents = ["Dodge 1"]
weapons = [{ name = "Gun", skill = "Gunnery", damage = 7, range = "long", qualities = ["Ion"] }]

[[encounters]]
name = "One"
adversaries = [{ name = "Mob", from = "Stormtrooper", size = 2 }]

[[encounters]]
name = "Two"
adversaries = [{ name = "Lt. Vos", kind = "rival", soak = 1, wounds = 5, aboard = "Ship" }]
"#;

static BEFORE: LazyLock<Scenario> = LazyLock::new(|| Scenario::from_toml(DAY).unwrap());

pub fn check(input: &[u8]) {
    let typed = String::from_utf8_lossy(input);
    let typed = typed.trim_end_matches('\n');
    match Pool::parse(typed) {
        Ok(pool) => assert_eq!(Pool::parse(&pool.to_string()), Ok(pool)),
        Err(problem) => is_explained(problem),
    }
    let ranked = Ranked::parse(typed);
    assert_eq!(Ranked::parse(&ranked.to_string()), ranked);
    match Knob::parse(typed) {
        Ok(knob) => assert!((1..=MOST_VARIANTS).contains(&knob.values.len())),
        Err(problem) => is_placed(problem),
    }
    PathValue::parse_all(typed).map_or_else(is_explained, |settings| set(&settings));
}

fn set(settings: &[PathValue]) {
    let changes: Vec<_> = settings.iter().map(|it| (&it.path, &it.value)).collect();
    let mut after = BEFORE.clone();
    if let Err(error) = after.set_all(changes.iter().copied()) {
        assert_eq!(after, *BEFORE, "a refused change leaves a trace");
        return is_placed(error);
    }
    _ = after.get(&settings[0].path).map_err(is_placed);
    if after == *BEFORE {
        return;
    }
    reads_back(&after, &after.to_toml());
    match edit::set("day.toml", DAY, &changes, &NoFiles) {
        Ok(text) => reads_back(&after, &text),
        Err(error) => is_placed(error),
    }
    engine::fights(&after);
}
