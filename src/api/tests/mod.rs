mod forms;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};

use super::Api;
use crate::model::Scenario;
use crate::report::run::{Simulation, files};
use crate::scenario::examples;

const FIGHT: &str = "# Mine\nname = 'Bay'\nrange = 'short'\nparty = 'starting'\n\n\
                     [[adversaries]]\nname = 'Lt. Guards'\nfrom = 'Stormtrooper'\nsize = 4 # a lot\n";

fn answer(request: &Json) -> Json {
    serde_json::from_str(&Api::default().answer(request.to_string().as_bytes(), &())).unwrap()
}

fn ask(request: Json) -> Json {
    let mut answer = answer(&request);
    assert_eq!(answer["problems"], Json::Null, "{request}");
    answer["ok"].take()
}

fn work(source: &str) -> Json {
    json!({ "source": source, "seed": "3", "fights": 900 })
}

fn edited(source: &str, change: Json) -> String {
    let answer = ask(json!({ "edit": { "source": source, "change": change } }));
    answer["source"].as_str().unwrap().into()
}

fn added(source: &str, side: &str, listing: &Json) -> String {
    let place = json!({ "encounter": 0 });
    edited(source, json!({ "add": { "place": place, "side": side, "tables": listing["tables"] } }))
}

fn dropped(files: &[(&str, &str)]) -> Json {
    let upload = |(name, text): &(_, _)| json!({ "name": name, "base64": STANDARD.encode(text) });
    ask(json!({ "import": { "files": files.iter().map(upload).collect::<Json>() } }))
}

#[test]
fn ranges_merged_in_any_order_give_the_files_of_one_run() {
    let play = |(from, to)| ask(json!({ "play": { "work": work(FIGHT), "from": from, "to": to } }));
    let tallies = [(700, 900), (0, 1), (1, 700)].map(|range| play(range)["tally"].take());
    let odds = ask(json!({ "odds": { "work": work(FIGHT), "tallies": tallies } }));
    let given = ask(json!({ "files": { "work": work(FIGHT), "tally": odds["tally"] } }));
    let scenario = Scenario::from_toml(FIGHT).unwrap();
    let whole = Simulation::new().seed(3).fights(900).run(&scenario).unwrap();
    for (place, (name, text)) in files::csvs(&[whole]).into_iter().enumerate() {
        assert_eq!(given[place], json!({ "name": name, "text": text }));
    }
}

#[test]
fn everything_in_the_catalogue_can_be_added() {
    let reference = ask(json!({ "reference": {} }));
    let before = Scenario::from_toml(FIGHT).unwrap();
    let size = |it: &Scenario| it.encounters[0].adversaries.len() + it.vehicles.len();
    for listing in reference["catalogue"].as_array().unwrap() {
        let source = added(FIGHT, "adversaries", listing);
        let after = Scenario::from_toml(&source).unwrap_or_else(|error| panic!("{error}"));
        assert!(size(&after) > size(&before) && after.unmodelled().is_empty(), "{source}");
    }
    assert_eq!(reference["keys"]["weapon"]["count"]["minimum"], 1);
}

#[test]
fn every_example_has_forms_and_no_faults() {
    for example in examples() {
        let reading = ask(json!({ "read": { "source": example.standalone() } }));
        assert_eq!(reading["problems"], json!([]), "{}", example.name);
        let first = &reading["outline"]["encounters"][0];
        assert!(first["values"]["range"].is_string(), "{}", example.name);
        assert!(first["adversaries"][0]["values"]["soak"].is_number(), "{}", example.name);
    }
}

#[test]
fn an_unfinished_encounter_keeps_its_forms_and_cannot_be_played() {
    let source = edited(FIGHT, json!({ "remove": { "place": { "adversary": [0, 0] } } }));
    let reading = ask(json!({ "read": { "source": source } }));
    assert_eq!(reading["outline"]["party"].as_array().unwrap().len(), 4);
    let refused = answer(&json!({ "play": { "work": work(&source), "from": 0, "to": 1 } }));
    assert_eq!(refused["problems"], reading["problems"]);
    assert!(refused["problems"][0]["message"].is_string());
}

const CREW: &str = "[[party]]\nname = 'Ace'\nsoak = 3\nwounds = 12\nstrain = 12\n";

#[test]
fn a_dropped_scenario_keeps_its_comments_or_takes_in_its_files() {
    assert_eq!(dropped(&[("pasted text", FIGHT)])["scenarios"][0]["source"], FIGHT);
    let referring = FIGHT.replace("'starting'", "'parties/crew.toml'");
    let haul = dropped(&[("bay.toml", &referring), ("crew.toml", CREW)]);
    let whole = Scenario::from_toml(haul["scenarios"][0]["source"].as_str().unwrap()).unwrap();
    assert_eq!(whole.party[0].profile.name, "Ace");
}

#[test]
fn a_downloaded_scenario_comes_back_as_it_was_even_with_a_side_empty() {
    let work = work("name = 'Half'\nrange = 'long'\nparty = 'starting'\n");
    let file = ask(json!({ "scenario_file": { "work": work } }));
    assert_eq!(dropped(&[("half.toml", file.as_str().unwrap())])["scenarios"], json!([work]));
}

#[test]
fn a_file_with_nothing_of_ours_is_refused_by_name() {
    for text in ["", "[package]\nname = 'x'\n", "name = 'x'", "not = = TOML"] {
        let contents = dropped(&[("other.toml", text)]);
        assert_eq!((&contents["scenarios"], &contents["listings"]), (&json!([]), &json!([])));
        assert_eq!(contents["problems"][0]["file"], "other.toml", "{text}");
    }
}

#[test]
fn a_profile_added_twice_gets_a_name_of_its_own() {
    let ace = &dropped(&[("crew.toml", CREW)])["listings"][0];
    let twice = Scenario::from_toml(&added(&added(FIGHT, "party", ace), "party", ace)).unwrap();
    let names: Vec<_> = twice.party[4..].iter().map(|entry| &entry.profile.name).collect();
    assert_eq!(names, ["Ace", "Ace B"]);
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    let no_fights = json!({ "odds": { "work": work(FIGHT), "tallies": [] } });
    let no_tally = json!({ "files": { "work": work(FIGHT), "tally": "{" } });
    for request in [json!(null), json!({ "dance": {} }), no_fights, no_tally] {
        assert!(answer(&request)["problems"][0]["message"].is_string(), "{request}");
    }
}

#[test]
fn a_talent_is_removed_with_all_its_tables_and_the_others_keep_their_comments() {
    let table = |name: &str| format!("[[talents]]\nname = '{name}'\ngives = {{ soak = 1 }}\n");
    let kept = format!("# Mine\n{}", table("Hide"));
    let source = [table("Scales"), kept.clone(), table("scales")].concat();
    let left = ask(json!({ "remove_talent": { "source": source, "name": "Scales" } }));
    assert_eq!(left["source"], kept);
}
