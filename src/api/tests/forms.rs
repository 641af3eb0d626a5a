//! The forms' edits: what each leaves of the text, and that none leads where they cannot follow.

use serde_json::{Value as Json, json};

use super::{FIGHT, answer, ask, edited};
use crate::dice::{Roller, Seeded};
use crate::model::Scenario;
use crate::scenario::{example, examples};

fn set(place: Json, keys: &[&str], value: impl Into<Json>) -> Json {
    json!({ "set": { "place": place, "keys": keys, "value": value.into() } })
}

fn foe(at: usize) -> Json {
    json!({ "adversary": [0, at] })
}

fn all(source: &str, changes: &[Json]) -> String {
    changes.iter().fold(source.into(), |source, change| edited(&source, change.clone()))
}

fn read(source: &str) -> Scenario {
    Scenario::from_toml(source).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

fn refusal(source: &str, change: Json) -> String {
    answer(&json!({ "edit": { "source": source, "change": change } }))["problems"][0].to_string()
}

fn bundled(name: &str) -> String {
    example(name).unwrap().standalone()
}

#[test]
fn a_form_changes_one_value_and_leaves_the_rest_of_the_text() {
    assert_eq!(edited(FIGHT, set(foe(0), &["size"], 6)), FIGHT.replace("size = 4", "size = 6"));
}

#[test]
fn a_change_of_kind_takes_along_what_the_new_kind_needs() {
    let source = all(FIGHT, &[set(foe(0), &["kind"], "nemesis"), set(foe(0), &["name"], "Boss")]);
    assert!(!source.contains("[set]"), "{source}");
    let boss = &read(&source).encounters[0].adversaries[0];
    assert_eq!((boss.size, boss.profile.strain, boss.profile.soak), (1, Some(13), 5));
}

#[test]
fn of_two_with_one_name_only_the_one_at_that_place_changes() {
    let twins = format!("{FIGHT}\n[[adversaries]]\nname = 'Lt. Guards'\nfrom = 'Wampa'\n");
    assert_eq!(edited(&twins, json!({ "remove": { "place": foe(1) } })), FIGHT);
    let renamed = read(&edited(&twins, set(foe(1), &["name"], "Beast")));
    let names = renamed.encounters[0].adversaries.iter().map(|it| &it.profile.name);
    assert!(names.eq(["Lt. Guards", "Beast"]));
    assert!(refusal(FIGHT, set(foe(0), &["name"], "medic")).contains("already called"));
}

#[test]
fn references_follow_a_name() {
    let ships =
        read(&edited(&bundled("dogfight"), set(json!({ "vehicle": 0 }), &["name"], "Dart")));
    assert_eq!(ships.get("Red.aboard").unwrap(), "Dart");
    let changes = [set(json!({ "party": 4 }), &["name"], "Hacker"), set(foe(0), &["name"], "Van")];
    let held = read(&all(&bundled("hold-out"), &changes));
    assert_eq!(held.encounters[0].objective.protect, ["Hacker"]);
    assert_eq!(held.get("Sergeant.arrives.when_falls").unwrap(), "Van");
    assert!(held.party.iter().all(|it| it.start.in_cover));
    let pair = [
        set(foe(0), &["two_weapons"], json!(["Blaster rifle", "Blaster rifle"])),
        set(foe(0), &["weapons", "0", "name"], "E-11"),
    ];
    let profile = read(&all(FIGHT, &pair)).encounters[0].adversaries[0].profile.clone();
    assert_eq!(profile.two_weapons.unwrap(), ["E-11", "E-11"]);
}

#[test]
fn what_refers_to_a_card_goes_with_it() {
    let without =
        read(&edited(&bundled("hold-out"), json!({ "remove": { "place": { "party": 4 } } })));
    assert_eq!(without.encounters[0].objective.protect, [""; 0]);
    let alone = read(&edited(&bundled("squad"), json!({ "remove": { "place": foe(1) } })));
    assert_eq!(alone.get("Captain.leads").unwrap(), "none");
}

#[test]
fn a_list_keeps_its_comments_and_its_slips() {
    let list = "weapons = [\n  # old faithful\n  { name = 'Blaster pistol', damge = 9 }, # mine\n  'Vibroknife',\n]\n";
    let source = format!("{FIGHT}{list}");
    let item = |at: Json, to: Json| json!({ "item": { "place": foe(0), "keys": ["weapons"], "at": at, "to": to } });
    let grown = edited(&source, item(Json::Null, json!("Bola")));
    assert_eq!(grown, source.replace("'Vibroknife',\n", "'Vibroknife',\n  \"Bola\",\n"));
    assert_eq!(edited(&grown, item(json!(2), Json::Null)), source);
    assert!(
        refusal(&source, item(Json::Null, json!("Blaster riffle")))
            .contains("did you mean \\\"Blaster rifle")
    );
}

#[test]
fn a_day_is_made_ordered_and_cut_down() {
    let second = json!({ "encounter": 1 });
    let wampa = json!({ "party": [{ "name": "Wampa" }] });
    let day = all(
        &bundled("hold-out"),
        &[
            json!({ "add_encounter": {} }),
            set(second.clone(), &["name"], "Cave"),
            json!({ "add": { "place": second, "side": "adversaries", "tables": wampa } }),
            json!({ "move": { "place": second, "to": 0 } }),
        ],
    );
    assert!(day.contains("# a proper barricade") && day.contains("# in round 3"), "{day}");
    let (before, after) = (read(&bundled("hold-out")), read(&day));
    assert_eq!(
        (&*after.encounters[0].name, after.encounters[0].objective.hold_out),
        ("Cave", None)
    );
    assert_eq!(after.encounters[1].adversaries, before.encounters[0].adversaries);
    assert_eq!(read(&edited(&day, json!({ "remove": { "place": second } }))).encounters.len(), 1);
}

#[test]
fn an_encounter_follows_its_party_and_keeps_how_it_is_fielded() {
    let source = bundled("hold-out");
    let elsewhere = all(
        &source,
        &[
            set(json!({ "party": 4 }), &["name"], "Hacker"),
            set(json!({ "party": 4 }), &["soak"], 7),
            set(json!({ "party": 0 }), &["name"], "New face"),
        ],
    );
    let party = ask(json!({ "party_of": { "source": elsewhere, "members": [4, 0] } }));
    let party = json!({ "source": party["source"], "known": ["Slicer", null], "gone": ["Medic"] });
    let refreshed =
        ask(json!({ "refresh": { "source": source, "party": party, "talents": "", "own": [] } }));
    let after = read(refreshed["source"].as_str().unwrap());
    let names = after.party.iter().map(|it| &it.profile.name);
    assert!(names.eq(["Smuggler", "Soldier", "Bruiser", "Hacker", "New face"]));
    assert_eq!(
        [after.get("Hacker.soak").unwrap(), after.get("Hacker.start.range").unwrap()],
        ["7", "long"]
    );
    assert_eq!(after.encounters[0].objective.protect, ["Hacker"]);
}

#[test]
fn a_new_member_takes_the_place_of_no_ally_who_only_has_its_name() {
    let source = bundled("hold-out");
    let sheet = |name| format!("{{ name = '{name}', soak = 9, wounds = 9, strain = 9 }}");
    let party = format!("party = [{}, {}]", sheet("Slicer"), sheet("Medic"));
    let party = json!({ "source": party, "known": [null, null], "gone": [] });
    let refreshed =
        ask(json!({ "refresh": { "source": source, "party": party, "talents": "", "own": [] } }));
    let (before, after) = (read(&source), read(refreshed["source"].as_str().unwrap()));
    assert_eq!(after.party.len(), before.party.len() + 1);
    assert_eq!(after.get("Slicer B.soak"), before.get("Slicer.soak"));
    assert_eq!(after.encounters[0].objective.protect, ["Slicer B"]);
    assert_eq!([after.get("Slicer.soak").unwrap(), after.get("Medic.soak").unwrap()], ["9", "9"]);
}

#[test]
fn a_talent_of_ones_own_goes_to_whoever_has_it() {
    let talents = "[[talents]]\nname = 'Hide'\ngives = { soak = 2 }\n[[talents]]\nname = 'Unused'\ngives = { soak = 1 }\n";
    let source =
        edited(FIGHT, json!({ "item": { "place": foe(0), "keys": ["talents"], "to": "Hide" } }));
    let refresh = |own: Json| {
        let refreshed =
            ask(json!({ "refresh": { "source": source, "talents": talents, "own": own } }));
        read(refreshed["source"].as_str().unwrap()).talents.len()
    };
    assert_eq!([refresh(json!([])), refresh(json!(["hide"]))], [1, 0]);
}

/// Draws the edits that the forms can ask for.
struct Meddler {
    dice: Seeded,
    reference: Json,
}

impl Meddler {
    fn below(&mut self, count: usize) -> usize {
        self.dice.tiebreak() as usize % count.max(1)
    }

    fn one_of(&mut self, items: &[Json]) -> Json {
        items.get(self.below(items.len())).cloned().unwrap_or_default()
    }

    /// A value for `schema`, with any keys that lead further to it added to `keys`.
    fn value(&mut self, schema: &Json, keys: &mut Vec<String>, names: &[Json]) -> Json {
        let list = |key: &str| schema[key].as_array().cloned();
        // The forms have no controls for the tables of a list, and can only empty it.
        if schema["anyOf"][0]["items"]["properties"].is_object() {
            return json!([]);
        }
        if let Some(forms) = list("anyOf") {
            let form = self.one_of(&forms);
            return self.value(&form, keys, names);
        }
        if let Some(inner) = schema["properties"].as_object() {
            let (key, schema) = inner.iter().nth(self.below(inner.len())).unwrap();
            keys.push(key.clone());
            return self.value(schema, keys, names);
        }
        match (list("enum"), schema["type"].as_str()) {
            (Some(words), _) => self.one_of(&words),
            (_, Some("boolean")) => json!(self.below(2) == 0),
            (_, Some("integer")) => {
                json!(schema["minimum"].as_i64().unwrap_or(0) + self.below(5) as i64)
            }
            (_, Some("array")) => (0..self.below(3))
                .map(|_| self.value(&schema["items"], &mut Vec::new(), names))
                .collect(),
            _ => schema.get("const").cloned().unwrap_or_else(|| self.one_of(names)),
        }
    }

    fn edit(&mut self, outline: &Json) -> Json {
        let all = cards(outline);
        let card = self.one_of(&all);
        let (place, encounter) =
            (&card["place"], self.one_of(outline["encounters"].as_array().unwrap()));
        let mut names: Vec<Json> = all.iter().map(|it| it["name"].clone()).collect();
        names.extend(["Someone", "A. N. Other", "Blaster rifle", "Dodge 2"].map(Json::from));
        let kind = ["encounter", "vehicle"].into_iter().find(|&key| place.get(key).is_some());
        let table = kind.unwrap_or(if place.is_string() { "scenario" } else { "entry" });
        let listed = ["weapons", "talents"][self.below(2)];
        let at = json!(self.below(card["values"][listed].as_array().map_or(0, Vec::len)));
        match self.below(20) {
            0 => json!({ "remove": { "place": place } }),
            1 => json!({ "add_encounter": {} }),
            2 => json!({ "move": { "place": encounter["place"], "to": 0 } }),
            3 | 4 => {
                let listing = self.one_of(&self.reference["catalogue"].as_array().unwrap().clone());
                let side = ["party", "adversaries"][self.below(2)];
                json!({ "add": { "place": encounter["place"], "side": side, "tables": listing["tables"] } })
            }
            5 => json!({ "item": { "place": place, "keys": [listed], "at": at } }),
            6 => {
                json!({ "item": { "place": place, "keys": [listed], "to": self.one_of(&names[all.len()..]) } })
            }
            roll => {
                let (mut keys, mut schema) = (Vec::new(), self.reference["keys"][table].clone());
                if roll < 9 && card["values"]["weapons"].is_array() {
                    (keys, schema) = (
                        vec!["weapons".into(), at.to_string()],
                        self.reference["keys"]["weapon"].clone(),
                    );
                }
                let (shown, wanted) = (
                    schema.as_object_mut().unwrap(),
                    ["name", "kind", "aboard", "scale"][self.below(4)],
                );
                shown.retain(|key, _| {
                    (key == "name" || !keys.is_empty() || card["values"].get(key).is_some())
                        && key != "from"
                });
                shown.retain(|key, _| {
                    !["now", "talents", "notes", "weapons", "starts"].contains(&key.as_str())
                });
                if roll < 13 && shown.contains_key(wanted) {
                    shown.retain(|key, _| key == wanted);
                }
                let value = self.value(&json!({ "properties": schema }), &mut keys, &names);
                json!({ "set": { "place": place, "keys": keys, "value": value } })
            }
        }
    }
}

fn cards(outline: &Json) -> Vec<Json> {
    let list = |of: &Json, key: &str| of[key].as_array().cloned().unwrap_or_default();
    let foes = list(outline, "encounters").into_iter().flat_map(|it| list(&it, "adversaries"));
    let others = ["party", "vehicles", "encounters"].into_iter().flat_map(|key| list(outline, key));
    others.chain(foes).chain([outline.clone()]).collect()
}

#[test]
fn random_edits_are_all_written_and_leave_no_fault_off_the_cards() {
    let mut meddler =
        Meddler { dice: Seeded::new(18, 0), reference: ask(json!({ "reference": {} })) };
    let mut made = 0;
    for example in examples() {
        let mut source = example.standalone();
        let mut reading = ask(json!({ "read": { "source": source } }));
        for _ in 0..50 {
            let change = meddler.edit(&reading["outline"]);
            let answer = answer(&json!({ "edit": { "source": source, "change": change } }));
            let place = format!("{change}\n{source}");
            assert!(!answer["problems"].to_string().contains("cannot write"), "{place}");
            let Some(changed) = answer["ok"]["source"].as_str() else { continue };
            assert!(source.contains("[set]") || !changed.contains("[set]"), "{place}");
            (source, made) = (changed.into(), made + 1);
            reading = ask(json!({ "read": { "source": source } }));
            assert_eq!(reading["misread"], json!([]), "{place}");
            let shown: Vec<Json> =
                cards(&reading["outline"]).into_iter().map(|it| it["faults"].clone()).collect();
            let is_shown = |it: &Json| {
                shown
                    .iter()
                    .flat_map(|all| all.as_array().unwrap())
                    .any(|own| own["message"] == it["message"])
            };
            assert!(reading["problems"].as_array().unwrap().iter().all(is_shown), "{place}");
        }
    }
    assert!(made > 25 * examples().len(), "most edits must be sound ones: {made}");
}
