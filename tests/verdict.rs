//! A verdict says when it leaves out something that could change the fight, and only then.

mod common;

use common::{Desk, source};
use longodds::Scenario;
use serde_json::json;

const WIZARD: &str = r#"
name = "Tower"
ruleset = "genesys"
range = "medium"
party = "starting"

[[adversaries]]
name = "Morwen"
kind = "nemesis"
soak = 2
wounds = 12
strain = 16
skills = { Arcana = 4 }
weapons = [{ name = "Staff", skill = "Melee", damage = "+1", range = "engaged" }]

[[adversaries]]
name = "Guards"
from = "Stormtrooper"
size = 2
"#;

const OGRE: &str = r#"
range = "engaged"
ruleset = "genesys"
tactics = "basic"
party = "starting"

[[adversaries]]
name = "Ogre"
kind = "nemesis"
soak = 7
wounds = 20
strain = 12
skills = { "Melee (Heavy)" = 2 }
talents = ["Regeneration 3"]
weapons = [{ name = "Cudgel", skill = "Melee (Heavy)", damage = 10, range = "engaged" }]
"#;

/// Kessa against a stormtrooper, with more keys for the top of the file and for each of them.
fn duel(top: &str, kessa: &str, foe: &str) -> Scenario {
    let text = format!(
        "range = 'short'\n{top}\n[[party]]\nname = 'Kessa'\nsoak = 3\nwounds = 12\nstrain = 12\n\
         {kessa}\n[[adversaries]]\nname = 'Foe'\nfrom = 'Stormtrooper'\n{foe}"
    );
    Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap()
}

#[test]
fn check_says_that_all_is_played_only_where_no_note_could_matter() {
    let desk = Desk::new();
    for (talents, is_all_played) in [("'Force Power: Move'", false), ("'Move: Hurl'", true)] {
        let scenario = duel("", &format!("talents = ['Force Rating 2', {talents}]"), "");
        desk.write("a.toml", &scenario.to_toml());
        let said = desk.run("check a.toml").words();
        assert_eq!(said.contains("Everything in it is played"), is_all_played, "{said}");
        assert_eq!(said.contains("only the basic power"), !is_all_played, "{said}");
    }
}

#[test]
fn the_first_line_says_whose_it_is_and_which_way_it_leans() {
    let desk = Desk::new();
    desk.write("a.toml", WIZARD);
    let run = desk.run("run a.toml --fights 200 --out out");
    let doubt = "provisional: probably harder (Morwen not fully played)";
    assert!(first_line(&run.out).starts_with("Tower: ") && first_line(&run.out).ends_with(doubt));
    assert!(run.out.contains("Not played: Arcana spells (Morwen)."), "{}", run.out);
    assert!(desk.read("out/report.html").contains("<b>Provisional: </b>probably harder (Morwen"));
    assert!(desk.read("out/run.json").contains("\"provisional\": true"));
    let check = desk.run("check a.toml --json").json();
    assert_eq!((&check["provisional"], &check["leans"]), (&json!(true), &json!("harder")));
    assert_eq!(
        check["not_played"],
        json!([{ "owner": "Morwen", "name": "Arcana spells", "favours": "adversaries", "meant": null }])
    );
    assert!(first_line(&desk.run("run duel.toml a.toml --fights 10").out).contains("provisional"));

    for (changes, leans) in [
        ("--set Morwen.count=0", json!(null)),
        ("--set Morwen.count=0 --set Guards.talents=['Lumbering']", json!("easier")),
        ("--set Morwen.count=0 --set party.talents=['Gloat']", json!("easier")),
        ("--set party.talents=['Gloat']", json!("either")),
    ] {
        let check = desk.run(&format!("check a.toml --json {changes}")).json();
        assert_eq!((&check["provisional"], &check["leans"]), (&json!(!leans.is_null()), &leans));
        let run = desk.run(&format!("run a.toml --fights 10 {changes}")).out;
        assert_eq!(run.contains("provisional"), !leans.is_null(), "{run}");
    }
}

#[test]
fn a_better_way_to_escape_matters_only_to_one_who_would_flee() {
    let desk = Desk::new();
    let hero = "{ from = 'Starting Medic', unresolved = ['Upgrades to Narrow Escape'] }";
    desk.write("a.toml", &format!("range = 'short'\nparty = [{hero}]\nadversaries = ['Wampa']"));
    for (orders, is_provisional) in [("", false), ("--set play.party.flee_at_wounds=50%", true)] {
        let check = desk.run(&format!("check a.toml --json {orders}")).json();
        assert_eq!(check["provisional"], is_provisional, "{orders}");
    }
}

#[test]
fn every_study_says_so() {
    let desk = Desk::new();
    desk.write("a.toml", WIZARD);
    desk.write("foes.toml", WIZARD);
    for study in [
        "sweep a.toml --set Morwen.count=0 --vary Morwen.count=0,1",
        "groups a.toml --minions Guards --total 2",
        "compare duel.toml a.toml",
        "tune a.toml --target party_win=1 --tolerance 1 --vary Guards.size=1,2",
        "matters a.toml",
        "rank starting --library foes.toml",
    ] {
        let name = study.split(' ').next().unwrap();
        let printed = desk.run(&format!("{study} --fights 10 --out {name}")).out;
        assert!(first_line(&printed).contains("provisional: probably harder (Morwen"), "{printed}");
        assert!(desk.read(&format!("{name}/report.html")).contains("<b>Provisional: </b>"));
        let json: serde_json::Value =
            serde_json::from_str(&desk.read(&format!("{name}/{name}.json"))).unwrap();
        assert_eq!(json["study"]["provisional"], true, "{study}");
        if name == "sweep" {
            assert_eq!([0, 1].map(|at| json["variants"][at]["provisional"] == true), [false, true]);
        }
    }
    assert!(!desk.run("rank starting --fights 10").out.contains("rovisional"));
}

#[test]
fn what_cannot_matter_in_this_fight_does_not_raise_it() {
    let ship = "vehicles = [{ name = 'Skiff', silhouette = 2, speed = 2, armor = 1, hull = 6, system_strain = 6 }]";
    let odd_ship = ship.replace("hull", "unresolved = ['Cloak'], hull");
    let aboard = "aboard = 'Skiff'";
    let weapon = |skill: &str, quality: &str| {
        format!(
            "weapons = [{{ name = 'Arm', skill = '{skill}', damage = 6, range = 'engaged', qualities = ['{quality}'] }}]"
        )
    };
    let (sticky, saber) = (weapon("Melee", "Sticky"), weapon("Lightsaber", "Sunder"));
    let with_rule = format!("{saber}\nunresolved = [\"Arm's special rule\"]");
    let check = |kessa: &str, idle: [&str; 3], telling: [&str; 3]| {
        for ([top, more, foe], is_provisional) in [(idle, false), (telling, true)] {
            let scenario = duel(top, &format!("{kessa}\n{more}"), foe);
            assert!(!scenario.unmodelled().is_empty(), "{kessa}");
            assert_eq!(scenario.is_provisional(), is_provisional, "{kessa} {top} {more} {foe}");
        }
    };
    let plain = [""; 3];
    let ally = "[[party]]\nname = 'Wampa'";
    for (talent, telling) in [
        ("Spur (Improved)", [ship, aboard, ""]),
        ("Grenadier", ["", &weapon("Melee", "Blast 4"), ""]),
        ("Twin Bond", ["", ally, ""]),
        ("Negate Force Powers", ["", "", "talents = ['Force Power: Bind']"]),
        ("Twisted Words", ["", "", "talents = ['Scathing Tirade']"]),
        ("Construct", ["", "", "talents = ['Venomous']"]),
        ("Eyeless Sight", ["environment.concealment = 1", "", ""]),
        ("Impossible Fall", ["environment.terrain = 'difficult'", "", ""]),
    ] {
        check(&format!("talents = ['{talent}']"), plain, telling);
    }
    for kessa in [&sticky, &with_rule, "talents = ['Cunning Snare']"] {
        check(kessa, [ship, aboard, ""], [ship, "", ""]);
    }
    check("", [&odd_ship, "", ""], [&odd_ship, aboard, ""]);
    let extra = format!("{ally}\ntalents = ['Gloat']");
    check(&extra, ["", "count = 0", ""], plain);
    check(&extra, ["max_rounds = 3", "arrives = 4", ""], ["max_rounds = 3", "arrives = 3", ""]);

    let day = |encounters: usize| {
        let top =
            "range = 'short'\nparty = [{ from = 'Wampa', talents = ['Desperate Recovery'] }]\n";
        let fights = "[[encounters]]\nadversaries = ['Stormtrooper']\n".repeat(encounters);
        Scenario::from_toml(&format!("{top}{fights}")).unwrap().is_provisional()
    };
    assert_eq!([1, 2].map(day), [false, true]);
}

#[test]
fn a_namesake_is_played_by_the_rule_of_its_own_game() {
    let desk = Desk::new();
    desk.write("a.toml", OGRE);
    let rounds = |changes: &str| {
        let run = desk.run(&format!("run a.toml --fights 2000 --json {changes}")).json();
        run["scenarios"][0]["mean_rounds"].as_f64().unwrap()
    };
    // The same rule in the user's own words gives the same fights.
    let own = "\n[[talents]]\nname = 'Knitting'\nwhen = 'turn-start'\ngives = { heal_wounds = 3 }";
    let healing = rounds("");
    assert!(healing > rounds("--set Ogre.talents=[]"));
    let star_wars = "--set ruleset=star-wars";
    assert_eq!(rounds(star_wars), rounds(&format!("{star_wars} --set Ogre.talents=[]")));
    let check = desk.run(&format!("check a.toml {star_wars}")).words();
    assert!(check.contains("write \"Regeneration (Genesys)\" for the other rule"), "{check}");
    desk.write("a.toml", &(OGRE.replace("Regeneration 3", "Knitting") + own));
    assert_eq!(rounds(""), healing);

    let genesys = "ruleset = 'genesys'";
    let ready = "talents = ['Ready for Anything']";
    assert_eq!(duel(genesys, ready, "").unmodelled(), ["Ready for Anything (Genesys)"]);
    let slow = "talents = ['Quick Draw']\nweapons = [{ name = 'Musket', skill = 'Ranged', \
                damage = 8, range = 'long', qualities = ['Prepare 2'] }]";
    assert_eq!(duel(genesys, slow, "").unmodelled(), ["Quick Draw's shorter Prepare"]);
    assert!(!duel("", ready, "").is_provisional() && !duel("", slow, "").is_provisional());
}

#[test]
fn five_imported_pcs_fit_a_screen_and_check_has_the_rest() {
    let desk = Desk::new();
    std::fs::copy(source("tests/verdict/crew.csv"), desk.path("crew.csv")).unwrap();
    desk.write(
        "a.toml",
        "range = 'medium'\nparty = 'crew.csv'\n\
         adversaries = [{ name = 'Stormtrooper', size = 4, count = 3 }, 'Wampa']",
    );
    let run = desk.run("run a.toml --fights 2000");
    assert!(run.out.lines().count() + run.err.lines().count() <= 45, "{}", run.out);
    assert!(
        first_line(&run.out).contains("provisional: probably easier (Ilsa, Brukk and 3 others")
    );
    for idle in ["omlink", "Assault Drop"] {
        assert!(!run.out.contains(idle), "{}", run.out);
    }
    assert!(run.words().contains("Note: Ilsa: guessed: \"stimpacks\" means 2"), "{}", run.out);
    assert!(run.out.contains("`longodds check` has"));

    let check = desk.run("check a.toml").words();
    let ilsa = "Ilsa Not played: Cunning Snare, Incite Distraction, Overcharge, Resist Disarm Note: guessed: \
                \"stimpacks\" means 2 Cannot matter here: Assault Drop (not played; needs its owner \
                aboard a vehicle) Also: dropped: other gear (comlink, datapad) Brukk";
    assert!(check.contains(ilsa), "{check}");

    // Written out whole, its notes keep their weight.
    desk.write("b.toml", &desk.run("check a.toml --resolved").out);
    assert_eq!(desk.run("check b.toml").words(), check);
}

#[test]
fn a_misspelling_is_asked_about_and_not_listed_as_a_talent_that_is_not_played() {
    let desk = Desk::new();
    desk.write("a.toml", &OGRE.replace("Regeneration 3", "Dogde 1, Mystery Knack"));
    let run = desk.run("run a.toml --fights 20 --out out").out;
    assert!(first_line(&run).contains("provisional"), "{run}");
    for shown in [run, desk.run("check a.toml").out] {
        assert!(shown.contains("Not played: Mystery Knack"), "{shown}");
        assert!(shown.contains("\"Dogde\" is not known; did you mean \"Dodge\"?"), "{shown}");
        assert!(shown.lines().all(|line| !line.contains("Not played") || !line.contains("Dogde")));
    }
    assert_eq!(desk.run("check a.toml --json").json()["not_played"][0]["meant"], "Dodge");
}

#[test]
fn ranks_in_a_skill_of_nearly_the_right_name_get_a_note() {
    let notes = |skill: &str| {
        let kessa = format!("weapons = ['Blaster rifle']\nskills = {{ '{skill}' = 3 }}");
        duel("", &kessa, "").notes()
    };
    let note = "Kessa: it rolls Ranged (Heavy) untrained, since Ranged is another skill";
    assert_eq!(notes("Ranged"), [note]);
    assert_eq!(notes("Ranged (Heavy)"), [""; 0]);
}
