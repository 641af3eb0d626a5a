//! `sheet`, as a user runs it. src/web/test/sheet.test.js prints it.

mod common;

use common::{Desk, source};
use serde_json::{Value, json};

fn sheet(desk: &Desk, options: &str) -> Value {
    desk.run(&format!("sheet {options} --out o --json")).json()["pages"].clone()
}

/// The first page for duel.toml, where three troopers of Agility 3 have rifles.
fn duel(options: &str) -> Value {
    sheet(&Desk::new(), &format!("duel.toml --fights 20 {options}"))[0].clone()
}

/// Each pool after its label, in the letters that `odds` takes.
fn pools(labelled: &Value) -> String {
    let dice = ["proficiency", "ability", "boost", "challenge", "difficulty", "setback"];
    let one = |it: &Value| {
        let count = |die: &str| it["pool"][die].as_u64().unwrap() as usize;
        let letters = dice.iter().zip(["y", "g", "b", "r", "p", "k"]);
        let letters: String = letters.map(|(die, letter)| letter.repeat(count(die))).collect();
        format!("{} {letters}", it["label"].as_str().unwrap()).trim().to_owned()
    };
    labelled.as_array().unwrap().iter().map(one).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_group_has_a_pool_at_each_size_and_the_wounds_at_which_each_member_falls() {
    let troopers = &duel("--set Troopers.split=8+2")["adversaries"][0];
    // A rank for each member after the first, and five at most.
    let rifle = &troopers["attacks"][0];
    assert_eq!(pools(&rifle["pools"]), "6–8 yyygg, 5 yyyg, 4 yyy, 3 yyg, 2 ygg, 1 ggg");
    // A heavy weapon is two harder to fire when engaged.
    assert_eq!(pools(&rifle["difficulties"]), "engaged ppp, short p, medium pp, long ppp");
    assert_eq!(troopers["tracks"][1]["falls_at"], json!([6, 11]));
    let by_house_rule = &duel("--set rules.minion_falls=reach")["adversaries"][0]["tracks"][0];
    assert_eq!(by_house_rule["falls_at"], json!([5, 10, 15]));
}

#[test]
fn the_dice_count_the_ground_and_the_weapon_but_not_the_defence_of_one_target() {
    let changes = "--set environment.concealment=1 --set Gunslinger.ranged_defense=2 \
                   --set Troopers.Rifle.Accurate=1 --set Troopers.Rifle.Auto-fire=1 \
                   --set Troopers.Rifle.range=short --set Troopers.size=1";
    let page = duel(changes);
    let [plain, auto_fire] = [0, 1].map(|at| &page["adversaries"][0]["attacks"][at]);
    assert_eq!(pools(&plain["pools"]), "gggb");
    assert_eq!(pools(&plain["difficulties"]), "engaged pppk, short pk");
    assert_eq!(pools(&auto_fire["difficulties"]), "engaged ppppk, short ppk");
    assert_eq!(page["at_risk"][0]["ranged_defense"], 2);
    // A target two sizes smaller is one harder to hit.
    let large =
        &duel("--set Troopers.silhouette=3 --set Troopers.Rifle.range=short")["adversaries"];
    assert_eq!(pools(&large[0]["attacks"][0]["difficulties"]), "engaged pppp, short pp");
}

#[test]
fn a_vehicles_guns_go_with_its_gunners_and_their_difficulty_by_silhouette() {
    let desk = Desk::new();
    desk.run("new a.toml --example walker");
    let cards = &sheet(&desk, "a.toml --set Gunner.agility=2 --fights 20")[0]["adversaries"];
    assert_eq!(cards[0]["tracks"][0], json!({"label": "Hull trauma", "falls_at": [6], "taken": 0}));
    assert_eq!((&cards[1]["name"], &cards[1]["attacks"]), (&json!("Driver"), &json!([])));
    // Silhouette 3 at silhouette 1 is Hard, and the forest conceals.
    let cannon = &cards[2]["attacks"][0];
    assert_eq!([pools(&cannon["pools"]), pools(&cannon["difficulties"])], ["gg", "at people pppk"]);
}

#[test]
fn each_talent_has_a_line_and_one_that_is_not_played_says_so() {
    let desk = Desk::new();
    desk.run("new a.toml --example cave-horror");
    let talents = &sheet(
        &desk,
        "a.toml --set Horror.talents=['Adversary1','Acidblood','Whistling','ImprovedParry'] --fights 20",
    )[0]["adversaries"][0]["talents"];
    let line = |name: &str| {
        let mut all = talents.as_array().unwrap().iter();
        all.find(|it| it[0].as_str().unwrap().starts_with(name)).unwrap()[1].as_str().unwrap()
    };
    assert!(line("Adversary").contains("Upgrades the difficulty"));
    assert!(line("Acid").contains("wounds 1 + rank"), "{talents}");
    assert!(line("Parry").contains("off a melee hit"), "{talents}");
    assert!(line("Whistling").starts_with("Not played"));
    assert!(desk.read("o/sheet.html").contains("Provisional"));
}

#[test]
fn a_squad_has_no_slot_and_latecomers_get_theirs_later() {
    let desk = Desk::new();
    for (example, expected) in [("squad", [4, 1, 0]), ("hold-out", [5, 2, 3])] {
        desk.run(&format!("new {example}.toml --example {example}"));
        let slots = &sheet(&desk, &format!("{example}.toml --fights 20"))[0]["slots"];
        assert_eq!(["party", "adversaries", "later"].map(|key| slots[key].clone()), expected);
    }
    let order = &duel("--set initiative=adversaries-first")["slots"]["order"];
    assert_eq!(*order, json!(["adversaries", "party"]));
}

#[test]
fn the_odds_from_a_cue_that_holds_at_the_start_are_those_of_the_whole_fight() {
    let options = "duel.toml --set Gunslinger.wounds=30 --set Gunslinger.start.wounds=15";
    let desk = Desk::new();
    let page = &sheet(&desk, &format!("{options} --set Troopers.split=2+1 --fights 20000"))[0];
    let badly = &page["mid_fight"][0];
    assert_eq!(badly["comes_up"]["value"], 1.0);
    let [value, low, high] =
        ["value", "low", "high"].map(|key| badly["left_alone"][key].as_f64().unwrap());
    assert!((value - page["party_loss"].as_f64().unwrap()).abs() < high - low, "{page}");
}

#[test]
fn the_change_for_a_bad_fight_helps_the_party_and_that_for_a_good_one_does_not() {
    let desk = Desk::new();
    desk.run("new a.toml --example docking-bay");
    let advice = &sheet(&desk, "a.toml --set Troopers.count=3 --fights 250")[0]["mid_fight"][0];
    let end = |advice: &Value, which: &str, end: &str| advice[which][end].as_f64().unwrap();
    assert!(end(advice, "changed", "high") < end(advice, "left_alone", "low"), "{advice}");
    let advice = &sheet(&desk, "a.toml --set Troopers.size=2 --fights 250")[0]["mid_fight"][1];
    assert!(end(advice, "changed", "low") > end(advice, "left_alone", "high"), "{advice}");
}

#[test]
fn every_bundled_scenario_has_a_page_for_each_encounter() {
    let desk = Desk::new();
    let files = std::fs::read_dir(source("scenarios")).unwrap().map(|it| it.unwrap().path());
    for file in files.filter(|file| file.is_file()) {
        common::finish(0, desk.command("sheet --fights 30 --out o").arg(&file));
        let encounters = std::fs::read_to_string(&file).unwrap().matches("[[encounters]]").count();
        let page = desk.read("o/sheet.html");
        assert_eq!(page.matches("<article>").count(), encounters.max(1), "{file:?}");
        assert!(page.contains("class=\"card\"") && page.contains("class=\"track\""), "{file:?}");
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads_and_names_stay_text() {
    let desk = Desk::new();
    let options = "duel.toml --set Troopers.name=<b>&Co --set name=<script> --fights 300";
    let [one, seven] = [1, 7].map(|threads| {
        desk.run(&format!("sheet {options} --threads {threads} --out o"));
        desk.read("o/sheet.html")
    });
    assert!(one == seven && one.contains("&lt;b&gt;&amp;Co"));
    assert!(!one.contains("<b>&Co") && !one.contains("<script"));
}

#[test]
fn a_card_says_how_each_copy_starts_and_leaves_out_a_broken_weapon() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        r#"
        range = "short"
        party = "starting"
        [now]
        round = 3
        slots = ["Boss", "Smuggler", "Medic", "Wave", "Soldier", "Bruiser", "Troopers 1", "Troopers 2"]
        [[adversaries]]
        name = "Troopers"
        from = "Stormtrooper"
        size = 4
        count = 2
        starts = [{ wounds = 6, in_cover = true }, { fled = true }]
        [[adversaries]]
        name = "Wave"
        from = "Pirate"
        arrives = 2
        [[adversaries]]
        name = "Boss"
        from = "Pirate captain"
        stimpacks = 3
        start = { stimpacks = 1, weapons = [{ name = "Heavy blaster rifle", destroyed = true }] }
        "#,
    );
    let page = &sheet(&desk, "a.toml --fights 50")[0];
    let [troopers, wave, boss] = [0, 1, 2].map(|at| &page["adversaries"][at]);
    let of_troopers = [
        "Troopers 1: Starts in cover.",
        "Troopers 1: Has 3 of 4 left.",
        "Troopers 2: Is out of the fight.",
    ];
    assert_eq!((&troopers["notes"], &wave["notes"]), (&json!(of_troopers), &json!([])));
    assert_eq!(boss["notes"], json!(["Has 1 stimpack left.", "Cannot use Heavy blaster rifle."]));
    assert!(!boss["attacks"].to_string().contains("rifle"), "{boss}");
    let slots = &page["slots"];
    assert_eq!((&slots["adversaries"], &slots["later"]), (&json!(4), &json!(0)));
    assert_eq!((&slots["order"][0], &slots["order"][1]), (&json!("adversaries"), &json!("party")));
    let cues = page["mid_fight"].to_string();
    assert!(!cues.contains("round 1,") && !cues.contains("round 2,"), "{cues}");
}

#[test]
fn a_damaged_vehicle_has_its_present_figures_and_shields() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        r#"
        scale = "planetary"
        range = "close"
        now.round = 2
        party = [{ from = "Seasoned Smuggler", aboard = "Ship" }]
        adversaries = [{ name = "Boss", from = "Pirate captain", aboard = "Foe" }]
        [[vehicles]]
        name = "Ship"
        from = "YT-1300"
        start.defense = { fore = 0, aft = 0 }
        [[vehicles]]
        name = "Foe"
        from = "YT-1300"
        start = { armor = 0, top_speed = 1, speed = 1 }
        "#,
    );
    let cards = &sheet(&desk, "a.toml --fights 20")[0]["adversaries"];
    assert_eq!(cards[0]["notes"], json!(["Now has top speed 1 and armour 0."]));
    assert_eq!(pools(&cards[1]["attacks"][0]["difficulties"]), "at Ship pp");
}
