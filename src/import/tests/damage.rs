//! Files that are saved oddly, damaged or hostile.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::import::source::NESTING_LIMIT;

fn subjects(bytes: impl Into<Vec<u8>>) -> Vec<Described> {
    let import = read(&[File::new("file0", bytes)]);
    assert_eq!(import.failures, []);
    import.records.into_iter().map(|record| record.subject).collect()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for text in EVERY_FORMAT {
        let clean = subjects(text);
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(subjects(utf16.collect::<Vec<_>>()), clean);
        assert_eq!(subjects(encoding_rs::WINDOWS_1252.encode(text).0), clean);
        assert_eq!(subjects(format!("\u{FEFF}\n{}", text.replace('\n', "\r\n"))), clean);
    }
    let edited = [
        GENESYS.replacen('{', "{ /* mine */", 1),
        GENESYS.replace("2}]}]", "2,},]}]"),
        GENESYS.replace("rival", "ｒｉｖａｌ"),
        format!("// Saved on Friday\n```json\n{GENESYS}```\n"),
    ];
    for text in edited {
        assert_eq!(subjects(text), subjects(GENESYS));
    }
}

#[test]
fn letter_case_changes_only_names() {
    let folded = |text: &str| format!("{:?}", subjects(text)).to_lowercase();
    for text in EVERY_FORMAT.map(|text| text.replace("&amp;", "").replace("&quot;", "")) {
        assert_eq!(folded(&text.to_lowercase()), folded(&text));
        let upper = text
            .to_uppercase()
            .replace("<?XML VERSION", "<?xml version")
            .replace("ENCODING", "encoding");
        let upper =
            upper.replace(": TRUE", ": true").replace(": FALSE", ": false").replace("NULL", "null");
        assert_eq!(folded(&upper), folded(&text));
    }
}

#[test]
fn one_bad_record_does_not_lose_the_rest() {
    let import = import(&[&ADVERSARIES.replace(r#""wounds": 5"#, r#""wounds": "many""#)]);
    assert_eq!((import.records.len(), import.failures.len()), (2, 1));
    assert_eq!(records(&[&ADVERSARIES.replace("}\n]", "},\n]")]).len(), 3);
}

#[test]
fn json_that_is_damaged_is_refused_with_its_line() {
    let line =
        ADVERSARIES.lines().position(|line| line.contains(r#""wounds": 5"#)).map(|at| at + 1);
    for damage in [r#""wounds" 5"#, "“wounds”: 5"] {
        let [failure] =
            import(&[&ADVERSARIES.replace(r#""wounds": 5"#, damage)]).failures.try_into().unwrap();
        assert_eq!(failure.problem.line, line, "{damage}");
    }
    assert!(failure(&ADVERSARIES[..ADVERSARIES.len() - 40]).contains("ends too soon"));
}

#[test]
fn nesting_is_refused_past_its_limit() {
    let json = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let xml = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    for nest in [&json as &dyn Fn(usize) -> String, &xml] {
        assert!(!failure(&nest(NESTING_LIMIT)).contains("nests"));
        assert!(failure(&nest(NESTING_LIMIT + 1)).contains("nests deeper"));
        assert!(failure(&nest(100_000)).contains("nests deeper"));
    }
    // Closing tags in comments hide the depth from a quick count.
    assert!(
        failure(&("<a><!--</a>-->".repeat(100_000) + &"</a>".repeat(100_000)))
            .contains("nests deeper")
    );
}

#[test]
fn xml_entities_are_refused() {
    let entities = r#"<!DOCTYPE Character [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>"#;
    assert!(
        failure(&format!("{entities}<Character><Name>&b;</Name></Character>")).contains("DOCTYPE")
    );
}

#[test]
fn what_is_in_no_format_says_so() {
    for text in ["", "[]", "{\"a\": 1, \"b\": 2}", "<svg/>", "<html>", "Notes: bring dice.\nSoak 4"]
    {
        let import = import(&[text]);
        assert!(import.records.is_empty() && import.failures[0].unrecognised, "{text}");
    }
}

#[test]
fn names_cannot_command_a_terminal() {
    assert_eq!(only(&[&rival(r#""name": "\u001b[31mA\u0007\nB\u202e\u2067""#)]).name(), "A B");
}

/// What a mutation puts in: the marks of every syntax, and numbers at the edges.
const PIECES: [&str; 26] = [
    "\t",
    "|",
    "",
    "\"",
    ",",
    ";",
    ":",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    "\n",
    "-",
    "+",
    "é",
    "İ",
    "0",
    "255",
    "99999999999",
    "null",
    " x2",
    "Damage ",
    " ",
];

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    /// Nothing panics, no file is lost without a word, and a scenario accepts what is kept.
    #[test]
    fn any_damage_gives_records_or_a_failure(
        text in proptest::sample::select([&EVERY_FORMAT[..], &sheets::LAYOUTS].concat()),
        edits in proptest::collection::vec((any::<prop::sample::Index>(), 0..4_usize, proptest::sample::select(&PIECES[..])), 0..6),
        cut in proptest::option::weighted(0.3, any::<prop::sample::Index>()),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        crate::fuzz::import::any(&bytes);
    }
}
