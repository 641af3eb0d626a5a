//! Given to one side of a mirror match, a talent or a quality does not lower that side's odds.
//!
//! Each match is staged from the gift's own definition. This plays some twenty million fights, so
//! `cargo test` leaves it to `scripts/try-talents`, which names a release build in `$LONGODDS`.
//! `$GIFTS` picks some by name, with semicolons between. `$STAGES` names a folder in which to keep
//! their matches.

#[path = "../common/mod.rs"]
mod common;
mod gift;
mod stage;

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use common::{PROGRAM, finish};
use gift::{Gift, Promise};

/// Pairs of fights: a first look, and a longer one at whatever that does not show to help.
const LOOKS: [&str; 2] = ["1000", "12000"];
/// Standard errors. Chance goes this far one way once in 30,000 looks, and there are some 1,500.
const SURE: f64 = 4.0;
/// The check says nothing of a gift that changes no fight. Tactics may rightly leave one unused, but
/// past this share it is the staging that is at fault.
const MOST_IDLE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Finding {
    Helps,
    Hurts,
    TooSlight,
    Idle,
}

/// What `gift` does to the party's odds, and by how many points.
fn look(gift: &Gift, fights: &str) -> (Finding, f64) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mirror.toml");
    std::fs::write(&file, stage::mirror(gift)).unwrap();
    let mut command = Command::new(std::env::var_os("LONGODDS").unwrap_or(PROGRAM.into()));
    command.arg("compare").arg(&file).arg("--out").arg(folder.path());
    command.args(["--json", "--threads=1", "--fights", fights, "--try", &stage::change(gift)]);
    let json = finish(0, &mut command).json();
    let figures = json["scenarios"][1]["against_a"].as_object().unwrap();
    let of = |key: &str| figures["party_win"][key].as_f64().unwrap();
    let (change, error) = (of("difference"), (of("high") - of("low")) / (2.0 * 1.96));
    let finding = match () {
        _ if change > SURE * error => Finding::Helps,
        _ if change < -SURE * error => Finding::Hurts,
        _ if figures.values().any(|it| it["difference"].as_f64().is_some_and(|it| it != 0.0)) => {
            Finding::TooSlight
        }
        _ => Finding::Idle,
    };
    (finding, 100.0 * change)
}

/// Writes the match as a scenario to replay, which begins with the change that gives `gift`.
fn keep(gift: &Gift, folder: &Path) {
    let text = format!("# --set {:?}\n{}", stage::change(gift), stage::mirror(gift));
    let kind = if gift.is_quality { " (quality)" } else { "" };
    std::fs::write(folder.join(format!("{}{kind}.toml", gift.name)), text).unwrap();
}

fn measure(gift: &Gift) -> Finding {
    let first = look(gift, LOOKS[0]);
    let (finding, points) = match first.0 {
        Finding::Helps | Finding::Idle => first,
        Finding::Hurts | Finding::TooSlight => look(gift, LOOKS[1]),
    };
    println!("{}: {finding:?}, {points:+.1} points", gift.name);
    finding
}

#[test]
fn every_gift_helps_or_is_too_slight_to_tell() {
    let picked = std::env::var("GIFTS").ok();
    let is_picked =
        |it: &Gift| picked.as_ref().is_none_or(|all| all.split(';').any(|n| n == it.name));
    let (mixed, gifts): (Vec<_>, Vec<_>) =
        gift::all().into_iter().filter(is_picked).partition(|it| it.promise == Promise::Mixed);
    if let Some(folder) = std::env::var_os("STAGES") {
        gifts.iter().for_each(|gift| keep(gift, folder.as_ref()));
    }
    let (waiting, found) = (Mutex::new(gifts.iter()), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                for gift in std::iter::from_fn(|| waiting.lock().unwrap().next()) {
                    let finding = measure(gift);
                    found.lock().unwrap().push((gift, finding));
                }
            });
        }
    });
    let found = found.into_inner().unwrap();
    let count = |wanted| found.iter().filter(|it| it.1 == wanted).count();
    for finding in [Finding::Helps, Finding::TooSlight, Finding::Idle, Finding::Hurts] {
        println!("{finding:?}: {} of {}", count(finding), found.len());
    }
    let mixed: Vec<_> = mixed.iter().map(|it| &it.name).collect();
    println!("Not measured, since they have a drawback: {mixed:?}");

    let falls_short = |(gift, finding): &&(&Gift, Finding)| {
        *finding == Finding::Hurts || (gift.promise == Promise::Plain && *finding != Finding::Helps)
    };
    let short: Vec<_> = found.iter().filter(falls_short).map(|it| (&it.0.name, it.1)).collect();
    assert!(!found.is_empty() && short.is_empty(), "these fall short: {short:?}");
    let most_idle = MOST_IDLE * found.len() as f64;
    assert!(picked.is_some() || count(Finding::Idle) as f64 <= most_idle, "too many are idle");
}

#[test]
fn a_weakness_is_found_to_hurt() {
    let awkward = gift::all().into_iter().find(|it| it.name == "Awkward").unwrap();
    assert_eq!(awkward.promise, Promise::Mixed);
    assert_eq!(look(&awkward, LOOKS[0]).0, Finding::Hurts);
}
