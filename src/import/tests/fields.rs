//! Each field of a record is changed in turn, and a new one is added to each of its parts. The change
//! must show in the profile, or be reported, or be to something that is known to be harmless.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::*;
use crate::import::audit::PASSED;
use crate::import::record::{Format, NoteKind};
use crate::import::source::{Source, SourceNode, Treatment};
use crate::import::tables::Tables;
use crate::import::{Opened, ROSTER_TEMPLATE, open};
use crate::text::same;

/// A field with the same path and value is changed in no more than this many places.
const REPEATS: usize = 3;

/// A person and a vehicle, with the columns that the template lacks.
const ROSTER: &str = "\
    Name,Kind,Species,Silhouette,Soak,Wounds,Strain,Defence,Melee,Adversary,Force Rating,Dodge,\
    Repair Patches,Reloads,Gear,Weapon,Skill,Damage,Crit,Range,Qualities,Pierce,Mood,\
    Speed,Handling,Armour,Hull,System Strain,Fore,Aft,Port,Starboard\n\
    Brakka,Nemesis,Wookiee,1,5,18,12,1/0,2,1,1,1,1,1,Rope,Maul,Melee,Brawn+2,4,Engaged,Knockdown,1,\
    Grim,,,,,,,,,\n\
    Skiff,,,3,,,,,,,,,,,,Gun,Gunnery,5,3,Close,Linked 1,,,3,-1,1,8,6,1,0,0,0\n";

#[derive(Default)]
struct Counts {
    reflected: usize,
    reported: usize,
    harmless: usize,
    silent: Vec<String>,
}

#[derive(Default)]
struct Survey {
    counts: BTreeMap<Format, Counts>,
    seen: HashMap<String, usize>,
}

/// What an import makes of one record.
struct Outcome {
    profiles: Vec<(Described, Option<u16>, Option<u16>)>,
    said: Vec<String>,
    /// The names of what is said to be left out whole.
    dropped: Vec<String>,
    passed: HashMap<*const Value, Treatment>,
}

impl Outcome {
    fn of(opened: &Opened, tables: &Tables) -> Self {
        let mut import = Import::default();
        PASSED.take();
        import.add(&File::new("file", ""), opened, false, tables);
        let notes = || import.records.iter().flat_map(|record| &record.notes);
        let failures = import.failures.iter().map(|failure| failure.problem.message.clone());
        let dropped = notes().filter(|note| note.kind == NoteKind::Dropped);
        let profile = |record: &Reading| {
            let mut subject = record.subject.clone();
            match &mut subject {
                Described::Character(profile) => profile.unresolved.clear(),
                Described::Vehicle(vehicle) => vehicle.unresolved.clear(),
            }
            (subject, record.size, record.count)
        };
        let is_played = |name: &&str| {
            import
                .records
                .iter()
                .flat_map(Reading::weapons)
                .any(|it| it.starts_with(&format!("{name}:")))
        };
        Self {
            profiles: import.records.iter().map(profile).collect(),
            said: notes().map(ToString::to_string).chain(failures).collect(),
            dropped: dropped
                .filter_map(|note| Some(note.text.split_once(": ")?.0))
                .filter(|name| !is_played(name))
                .map(Into::into)
                .collect(),
            passed: PASSED.take(),
        }
    }
}

/// Another value of the same sort.
fn changed(value: &Value) -> Value {
    let text = value.as_str().unwrap_or_default();
    match (value, SourceNode::new(value).number()) {
        (Value::Bool(flag), _) => json!(!flag),
        (_, Some(number)) => json!(number + 1),
        _ if text == "true" || text == "false" => json!(text == "false"),
        _ if value.is_null() || text.is_empty() => json!(3),
        _ => json!("Zorp"),
    }
}

/// A JSON pointer to each value, with an object's after those of all that it holds.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(members) => {
            (0..).zip(members).for_each(|(n, it)| pointers(it, format!("{at}/{n}"), all))
        }
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, it)| pointers(it, format!("{at}/{}", key.replace('/', "~1")), all)),
        _ => {}
    }
    all.extend((!value.is_array()).then_some(at));
}

fn root(opened: &mut Opened) -> &mut Value {
    match &mut opened.source {
        Source::Json(records) => &mut records[0],
        Source::Xml(_, content) => content,
        Source::Text(_) => unreachable!("text has no fields"),
    }
}

impl Survey {
    fn files(&mut self, files: &[File]) {
        let opened: Vec<_> =
            files.iter().filter_map(|file| Some((file, open(file).ok()?))).collect();
        let mut tables = Tables::default();
        let mut is_table = |it: &Opened| (it.reader.learn)(&it.source, &mut tables);
        let opened: Vec<_> = opened.into_iter().filter(|(_, it)| !is_table(it)).collect();
        for (file, Opened { reader, source, .. }) in opened {
            let one = |source| Opened { reader, source, damaged: Vec::new() };
            match source {
                Source::Text(text) if reader.format == Format::Roster => self.roster(&text),
                Source::Text(_) => {}
                Source::Json(books) if reader.format == Format::GenesysRef => {
                    for list in ["adversary", "vehicle"] {
                        for record in SourceNode::new(&books[0]).get(list).items() {
                            let book = Source::Json(vec![json!({ list: [record.to_value()] })]);
                            self.record(&file.name, one(book), &format!("/{list}/0"), &tables);
                        }
                    }
                }
                Source::Json(records) => {
                    records.into_iter().for_each(|it| {
                        self.record(&file.name, one(Source::Json(vec![it])), "", &tables)
                    });
                }
                xml => self.record(&file.name, one(xml), "", &tables),
            }
        }
    }

    fn record(&mut self, file: &str, mut opened: Opened, top: &str, tables: &Tables) {
        let (before, format) = (Outcome::of(&opened, tables), opened.reader.format);
        let mut all = Vec::new();
        pointers(root(&mut opened).pointer(top).unwrap(), top.into(), &mut all);
        for pointer in all.into_iter().filter(|_| !before.profiles.is_empty()) {
            let value = root(&mut opened).pointer_mut(&pointer).unwrap();
            let shown = if value.is_object() { "a new field".into() } else { value.to_string() };
            let path = pointer.replace(|c: char| c.is_ascii_digit(), "");
            let seen = self.seen.entry(format!("{format}{path}{shown}")).or_default();
            *seen += 1;
            if *seen > REPEATS {
                continue;
            }
            let old = match value.as_object_mut() {
                Some(fields) => fields.insert("novelty".into(), json!(3)),
                None => Some(std::mem::replace(value, changed(value))),
            };
            let after = Outcome::of(&opened, tables);
            let value = root(&mut opened).pointer_mut(&pointer).unwrap();
            let inserted = value.get("novelty").map(std::ptr::from_ref);
            match old {
                Some(old) => *value = old,
                None => drop(value.as_object_mut().unwrap().remove("novelty")),
            }
            let ends = pointer.match_indices('/').map(|(at, _)| at).chain([pointer.len()]);
            let record = &*root(&mut opened);
            let holders: Vec<&Value> =
                ends.map(|end| record.pointer(&pointer[..end]).unwrap()).collect();
            let addresses = holders.iter().map(|&it| std::ptr::from_ref(it)).chain(inserted);
            let passed =
                addresses.filter_map(|it| before.passed.get(&it).or(after.passed.get(&it))).next();
            let is_dropped = |it: &&Value| {
                let keyed = tables.weapon_keyed(&SourceNode::new(it).get("Key").text());
                let name = keyed.map_or_else(|| SourceNode::new(it).name(), |weapon| weapon.name);
                before.dropped.iter().any(|dropped| same(dropped, &name))
            };
            let passed = passed
                .copied()
                .or(holders[1..].iter().any(is_dropped).then_some(Treatment::Reported));
            self.count(format, &before, &after, passed, format!("{file}: {pointer}: {shown}"));
        }
    }

    fn roster(&mut self, text: &str) {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        let outcome = |rows: [&[String]; 2]| {
            let mut writer = csv::Writer::from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(*row).unwrap());
            Outcome::of(
                &open(&File::new("", writer.into_inner().unwrap())).unwrap(),
                &Tables::default(),
            )
        };
        for row in &rows[1..] {
            let (before, mut header) = (outcome([&rows[0], row]), rows[0].clone());
            assert_eq!(before.profiles.len(), 1, "{:?}", before.said);
            header.push("Novelty".into());
            for (column, heading) in header.iter().enumerate() {
                let mut cells = [&row[..], &[String::new()]].concat();
                cells[column] = SourceNode::new(&changed(&json!(cells[column]))).text();
                let after = outcome([&header, &cells]);
                let named = before.said.iter().any(|note| note.contains(&format!("\"{heading}\"")));
                let passed = named.then_some(Treatment::Reported);
                self.count(
                    Format::Roster,
                    &before,
                    &after,
                    passed,
                    format!("{}: {heading}", row[0]),
                );
            }
        }
    }

    fn count(
        &mut self,
        format: Format,
        before: &Outcome,
        after: &Outcome,
        passed: Option<Treatment>,
        what: String,
    ) {
        let counts = self.counts.entry(format).or_default();
        match passed {
            _ if !after.profiles.is_empty() && after.profiles != before.profiles => {
                counts.reflected += 1
            }
            _ if after.said != before.said => counts.reported += 1,
            Some(Treatment::Harmless) => counts.harmless += 1,
            Some(_) => counts.reported += 1,
            None => counts.silent.push(what),
        }
    }

    fn finish(self, formats: usize) {
        for (format, Counts { reflected, reported, harmless, silent }) in &self.counts {
            let silent = silent.len();
            println!(
                "{format}: {reflected} reflected, {reported} reported, {harmless} harmless, {silent} silent"
            );
        }
        let silent: Vec<_> = self.counts.values().flat_map(|counts| &counts.silent).collect();
        assert!(silent.is_empty(), "{silent:#?}");
        assert_eq!(self.counts.values().filter(|counts| counts.reflected > 0).count(), formats);
    }
}

#[test]
fn no_change_to_a_fixture_is_lost() {
    let own =
        [ADVERSARIES, CHARACTER, FOUNDRY, GENESYS, HYPERDRIVE, SHIP, WEAPONS, ROSTER_TEMPLATE];
    let own = own.into_iter().chain([ROSTER]).chain(TABLES).map(|text| File::new("fixture", text));
    let mut survey = Survey::default();
    survey.files(
        &own.chain(cases::CASES.map(|(name, text)| File::new(name, text))).collect::<Vec<_>>(),
    );
    survey.finish(6);
}

fn files_under(folder: &Path) -> Vec<File> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| {
        File::new(path.file_name().unwrap().to_string_lossy(), std::fs::read(path).unwrap())
    };
    paths
        .iter()
        .flat_map(|path| if path.is_dir() { files_under(path) } else { vec![read(path)] })
        .collect()
}

#[test]
#[ignore = "it reads real files, from the folders in $REAL_FILES"]
fn no_change_to_a_real_record_is_lost() {
    let folders = std::env::var_os("REAL_FILES").expect("REAL_FILES lists the folders");
    let files = std::env::split_paths(&folders).flat_map(|folder| files_under(&folder));
    let mut survey = Survey::default();
    survey.files(&files.filter(|file| !file.name.ends_with(".tsv")).collect::<Vec<_>>());
    survey.finish(5);
}

#[test]
fn a_field_that_is_not_known_makes_a_result_provisional() {
    let foundry = foundry_pc("2.0.3", json!([pistol(json!({"heat": 2}))]), json!([])).to_string();
    let cases = [
        (foundry, "Field items.heat", "\"2\" on Pistol is not read"),
        (
            hyperdrive_pc(json!({"Modifiers": {"Dice": {"Brawl": 1}}})),
            "Field Modifiers.Dice.Brawl",
            "\"1\"",
        ),
        (oggdude_pc("<Luck>Great</Luck>"), "Field Luck", "\"Great\""),
        (
            rival(r#""derived": {"soak": 3, "wounds": 9, "shield": 2}"#),
            "Field derived.shield",
            "\"2\"",
        ),
    ];
    for (text, name, why) in cases {
        let it = only(&[&text]);
        assert_eq!(it.unmodelled(), [name]);
        it.says(why);
    }
    assert!(!only(&[&rival(r#""tags": ["x"], "luck": 0, "motto": """#)]).warns());
}
