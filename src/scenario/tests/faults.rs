//! Bad input: each fault once, with its line and its cause.

use super::*;

/// The text has one fault, on the line that holds `on`, and the report includes `says`.
#[track_caller]
pub fn assert_fault(text: &str, on: &str, says: &str) {
    let error = Scenario::from_toml(text).expect_err(says);
    assert_says(&error, says);
    let [problem] = error.problems() else { panic!("{error}") };
    assert_says(text.lines().nth(problem.line.unwrap() - 1).unwrap(), on);
}

#[test]
fn a_wrong_key_or_value_is_placed_and_explained() {
    let slips = [
        ("brawn = 4", "brawm = 4", "did you mean `brawn`?"),
        ("brawn = 4", "brawn = 2.5", "a whole number from 0 to 10"),
        ("brawn = 4", "brawn = -1", "a whole number from 0 to 10"),
        ("brawn = 4", "brawn = [4]", "not a list"),
        ("brawn = 4", "Soak = 4\nbrawn = 4", ""),
        ("brawn = 4", "max_rounds = 4", "top of the file"),
        ("brawn = 4", "armour = 1", "count armour in `soak`"),
        ("brawn = 4", "size = 3", "only minions have a `size`"),
        ("brawn = 4", "seat = 'pilot'", "no vehicle"),
        ("brawn = 4", "aboard = 'X-wing'", "not among the vehicles"),
        ("brawn = 4", "start.wounds = 13", "it is already over"),
        ("brawn = 4", "start.strain = 13", "it is already over"),
        ("brawn = 4", "start.injuries = ['Dead']", "cannot start the fight dead"),
        ("brawn = 4", "two_weapons = ['Pistol', 'Knive']", "did you mean \"Knife\"?"),
        ("brawn = 4", "play.focus = ['Trooper']", "did you mean \"Troopers\"?"),
        ("brawn = 4", "play.heal_at = 1.5", "a share"),
        ("size = 4", "split = [3, 2]", ""),
        ("size = 4", "start.strain = 1", "takes strain as wounds"),
        ("size = 4", "arrives = { when_falls = 'Troopers 1' }", "waits for its own fall"),
        ("kind = \"minion\"", "kind = 'minnion'", "did you mean \"minion\"?"),
        ("range = \"medium\"", "range = 'meduim'", "did you mean \"medium\"?"),
        ("range = \"medium\"", "range = 'close'", "personal scale"),
        ("range = \"medium\"", "range = medium", "put words in quotes"),
        ("name = \"Test\"", "format = 2", "later version"),
        ("name = \"Test\"", "rules.minion_fall = 'reach'", "did you mean `minion_falls`?"),
        ("name = \"Test\"", "rules.autofire = 'cost_4'", "did you mean \"cost_3\"?"),
        ("name = \"Test\"", "objective.drop = ['Kessa']", "not among the adversaries"),
        ("name = \"Test\"", "objective.hold_out = 21", "raise `max_rounds`"),
        ("name = \"Test\"", "play.party.tactics = 'basic'", "tactics = { party"),
        ("name = \"Test\"", "set.Kesa.soak = 1", "did you mean `Kessa`?"),
        ("name = \"Lt. Vos\"", "name = 'kessa'", "two combatants"),
        ("name = \"Lt. Vos\"", "name = 'Troopers 2'", "two combatants"),
        ("from = \"Imperial officer\"", "from = 'Imperial oficer'", "\"Imperial officer\"?"),
        ("skills = { \"Ranged (Light)\" = 2 }", "skills = { Meele = 2 }", "\"Melee\"?"),
        ("skills = { \"Ranged (Light)\" = 2 }", "skills = ['Melee']", "needs a rank"),
        ("\"Pierce 2\"", "'Pierce'", "needs a rating"),
        ("\"Blaster rifle\"", "'Blaster riffle'", "did you mean \"Blaster rifle\"?"),
        ("\"Blaster rifle\"", "'Light turbolaser'", "not a weapon of personal scale"),
        ("crit = 3", "crit = 0", "from 1 to 20"),
    ];
    for (old, new, says) in slips {
        match says {
            "" => assert_eq!(problems(&with(old, new)).len(), 1, "{new}"),
            _ => assert_fault(&with(old, new), new, says),
        }
    }
}

#[test]
fn what_is_required_is_asked_for() {
    let gaps = [
        ("range = \"medium\"\n", "name", "missing `range`"),
        ("soak = 3", "[[party]]", "missing `soak`"),
        ("wounds = 12", "[[party]]", "missing `wounds`"),
        ("strain = 12", "[[party]]", "missing `strain`"),
        ("name = \"Kessa\"", "[[party]]", "missing `name`"),
        ("kind = \"minion\"", "[[adversaries]]", "missing `kind`"),
        ("damage = 7,", "Pistol", "missing `damage`"),
        (", range = \"engaged\"", "Knife", "missing `range`"),
        ("skill = \"Melee\",", "Knife", "missing `skill`"),
    ];
    for (gone, on, says) in gaps {
        assert_fault(&with(gone, ""), on, says);
    }
    assert_eq!(problems("").len(), 3);
}

#[test]
fn every_fault_is_reported_at_once_in_order() {
    let text = with("brawn = 4", "brawm = 4")
        .replace("crit = 3", "crit = 'x'")
        .replace("size = 4", "size = 0");
    let lines: Vec<_> = problems(&format!("{text}size = 2")).iter().map(|it| it.line).collect();
    assert_eq!(lines, [7, 14, 22, 32].map(Some));
}

#[test]
fn a_report_quotes_its_line_and_holds_nothing_a_terminal_obeys() {
    let report = Scenario::from_toml(&with("brawn = 4", "\"\\u001b[2J\u{202e}\" = 4"))
        .unwrap_err()
        .to_string();
    assert_says(&report, "scenario.toml:7:1");
    assert_says(&report, "7 | \"\\u001b[2J");
    assert!(!report.contains(['\u{1b}', '\u{202e}']), "{report}");
}

#[test]
fn crews_are_checked() {
    let (escape, dogfight) = (bundled("freighter-escape"), bundled("dogfight"));
    assert_fault(
        &escape.replace("\"engineer\"", "'pilot'"),
        "[[party]]",
        "both the pilot of \"Freighter\"",
    );
    assert_fault(&dogfight.replace("aboard = \"X-wing\"", ""), "Red", "on foot at planetary scale");
    assert_fault(
        &dogfight.replace("aboard = \"X-wing\"", "aboard = 'X-wig'"),
        "X-wig",
        "\"X-wing\"?",
    );
    assert_fault(
        &dogfight.replace("\"medium\"", "'engaged'"),
        "engaged",
        "did you mean \"close\"?",
    );
    assert_fault(
        &format!("ruleset = 'genesys'\n{dogfight}"),
        "ruleset",
        "vehicle rules of its own",
    );
    let ship = "from = \"YT-1300\"";
    assert_fault(
        &escape.replace(ship, "from = 'YT-1300'\nstart_speed = 4"),
        "start_speed",
        "above its `speed`",
    );
    assert_fault(
        &escape.replace(ship, "hull = 9"),
        "[[vehicles]]",
        "missing `silhouette`, `speed`",
    );
}

#[test]
fn a_talent_of_ones_own_is_checked_in_place() {
    let horror = bundled("cave-horror");
    assert_fault(&horror.replace("when = \"struck\"", "when = 'struk'"), "struk", "\"struck\"?");
    assert_fault(&horror.replace("within =", "withn ="), "withn", "did you mean `within`?");
    assert_fault(&horror.replace("1 + rank", "1 + rnk"), "rnk", "not an amount");
    assert_fault(&horror.replace("when = \"manoeuvre\"", ""), "[[talents]]", "cannot be given");
    assert_eq!(
        read(
            &horror
                .replace("strain = 2,", "STRAIN = '2',")
                .replace("only = [\"melee\"]", "Only = 'Melee'")
        ),
        read(&horror)
    );
}
