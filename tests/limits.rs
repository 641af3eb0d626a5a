//! The limits on files and options, at each and just past it. Those on a scenario's values are in
//! src/scenario/tests/limits.rs.

mod common;

use common::Desk;

const FIGHT: &str = "range = 'short'\nadversaries = 'Wampa'\n";
const ROSTER: &str = "Name,Soak,Wounds,Talents\n";

/// The command that `prepare` gives works for `most`, and for one more is refused with `cause`.
#[track_caller]
fn assert_limit(most: usize, cause: &str, prepare: impl Fn(&Desk, usize) -> String) {
    let desk = Desk::new();
    desk.run(&prepare(&desk, most));
    let said = desk.exits(2, &prepare(&desk, most + 1)).err;
    assert!(said.contains(cause), "{said}");
}

#[track_caller]
fn assert_import_limit(most: usize, cause: &str, text: impl Fn(usize) -> String) {
    assert_limit(most, cause, |desk, n| {
        desk.write("file.txt", &text(n));
        "import file.txt".into()
    });
}

fn repeat(times: usize, item: impl Fn(usize) -> String) -> String {
    (0..times).map(item).collect()
}

#[test]
fn options_stop_at_their_limits() {
    assert_limit(256, "256", |_, n| format!("run duel.toml --fights 1 --threads {n}"));
    assert_limit(100, "limit of 100 dice", |_, n| format!("odds {n}w"));
    assert_limit(1_000_000_000_000, "from 1 to 1000000000000", |_, n| {
        format!("run duel.toml --precision 0.4 --fights {n}")
    });
    let most = u64::MAX;
    Desk::new().run(&format!("replay duel.toml --seed {most} --fight {most}"));
}

#[test]
fn references_stop_at_their_limits() {
    assert_limit(8, "only 8 deep", |desk, depth| {
        for n in 0..depth {
            desk.write(&format!("{n}.toml"), &format!("{FIGHT}party = '{}.toml'", n + 1));
        }
        desk.write(&format!("{depth}.toml"), "party = 'starting'");
        "check 0.toml".into()
    });
    assert_limit(32, "the limit is 32", |desk, n| {
        let libraries = "'duel.toml',".repeat(n);
        desk.write("a.toml", &format!("{FIGHT}party = 'starting'\nlibrary = [{libraries}]"));
        "check a.toml".into()
    });
    assert_limit(20_000, "more than 20000 files", |desk, n| {
        std::fs::create_dir_all(desk.path("art")).unwrap();
        (0..n).for_each(|n| desk.write(&format!("art/{n}.png"), ""));
        "check duel.toml --library art".into()
    });
}

#[test]
fn records_stop_at_their_limits() {
    assert_import_limit(10_000, "10000 records", |n| format!("{ROSTER}{}", "A,1,2\n".repeat(n)));
    assert_import_limit((8 << 10) - 2, "8 KiB", |n| format!("{ROSTER}{},1,2", "A".repeat(n)));
    assert_import_limit(500, "more than 500", |n| {
        format!("{ROSTER}A,1,2,\"{}\"", "Quick Draw,".repeat(n))
    });
    let figures =
        "Brawn 2 Agility 2 Intellect 2 Cunning 2 Willpower 2 Presence 2 Soak 3 Wounds 5\n";
    // A heading counts as 64 bytes, and the last line's end as one.
    assert_import_limit((32 << 10) - figures.len() - 65, "32 KiB", |n| {
        format!("Thug [Rival]\n{figures}Notes: {}", "a".repeat(n))
    });
}

#[test]
fn files_stop_at_their_limits() {
    let ship = |attributes: &str, more: &str| {
        let ship = include_str!("../src/import/tests/fixtures/ship.xml");
        ship.replacen("<Name>", &format!("<Art{attributes}>{more}</Art><Name>"), 1)
    };
    assert_import_limit(20, "20 namespaces", |n| {
        ship(&repeat(n, |n| format!(" xmlns:a{n}='b'")), "")
    });
    assert_import_limit(98, "100 levels", |n| ship("", &("<a>".repeat(n) + &"</a>".repeat(n))));
    let tags = ship("", "").matches('<').count();
    assert_import_limit(2_000_000 - tags, "2000000 tags", |n| {
        ship("", &format!("<!--{}-->", "<!".repeat(n - 1)))
    });
    for (opening, part) in [("[{}", ",0"), (ROSTER, ","), ("", "a\n"), ("", "a ")] {
        let desk = Desk::new();
        desk.write("file.txt", &format!("{opening}{}", part.repeat(2_000_001)));
        assert!(desk.exits(2, "import file.txt").err.contains("limit of 2000000"), "{part}");
    }
}

/// Tests are built with overflow checks.
#[test]
fn the_largest_values_overflow_nothing() {
    let desk = Desk::new();
    let hordes = |name: &str, keys: &str| {
        format!(
            "{{ name = '{name}', kind = 'minion', size = 100, wounds = 1000, agility = 10, {keys} }}"
        )
    };
    let qualities = "Auto-fire, Linked 20, Accurate 20, Pierce 200, Vicious 200, Burn 200";
    let gun = "name = 'Gun', skill = 'Gunnery', range = 'extreme', damage = 200, crit = 1";
    let armed = format!(
        "count = 63, soak = 100, skills = ['Gunnery'], talents = ['Lethal Blows 20'], \
         weapons = [{{ {gun}, qualities = '{qualities}' }}]"
    );
    let (party, foes) = (hordes("Us", &armed), hordes("Them", "soak = 0"));
    let day = format!("[[encounters]]\nadversaries = [{foes}]\n").repeat(12);
    desk.write("day.toml", &format!("range = 'short'\nmax_rounds = 200\nparty = [{party}]\n{day}"));
    desk.run("run day.toml --fights 2 --out day");
    assert!(desk.run("replay day.toml").out.contains("Encounter 12"));
    let rows = desk.rows("day/combatants.csv");
    let foes: Vec<_> = rows.iter().filter(|row| row.text("name") == "Them").collect();
    assert_eq!(foes.len(), 12);
    assert!(foes.iter().all(|row| row.number("mean_wounds") >= 100_000.0));
}
