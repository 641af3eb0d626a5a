//! Writes docs/talent-list.md from the data, and checks the vocabulary in docs/talents.md.
//!
//! After changing a talent, run `UPDATE_DOCS=1 cargo test --lib talent::page`.

use std::fmt::Write;

use super::builtin::{NO_EFFECT, chapters, force_chapters};
use super::{Count, Definition, Fact, Gain, Span, Uses, When, Who, Whose, unplayed};
use crate::model::Scenario;
use crate::text::Word;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/talents.md");
const LIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/talent-list.md");
const HEAD: &str = "# List of talents

Every built-in name, and what is made of it. [Talents](talents.md) says how they are used, and how to define your own.

<!-- This page is written from src/rules/talent by its tests. -->
";

fn lists() -> String {
    let mut text = format!("{HEAD}\n## Played\n");
    for chapter in chapters().into_iter().chain(force_chapters()) {
        write!(text, "\n### {}\n\n| Name | As played |\n|---|---|\n", chapter.heading).unwrap();
        for effects in chapter.talents.chunk_by(|a, b| a.name == b.name) {
            let Definition { name, also, note, .. } = &effects[0];
            assert!(!note.is_empty(), "{name} needs a note");
            let also =
                if also.is_empty() { String::new() } else { format!("; also {}", also.join(", ")) };
            writeln!(text, "| **{name}**{also} | {note} |").unwrap();
        }
    }
    let unplayed = "Not played, and what each needs to matter";
    for (heading, groups) in [
        ("No effect in a fight", NO_EFFECT),
        (unplayed, unplayed::LISTS),
        ("Talents of the official trees that are not played, and why", super::official::REASONS),
    ] {
        write!(text, "\n## {heading}\n").unwrap();
        for group in groups.split("# ").skip(1) {
            let lines: Vec<_> = group.lines().filter(|line| !line.is_empty()).collect();
            write!(text, "\n**{}.** {}\n", lines[0], lines[1..].join(", ")).unwrap();
        }
    }
    text
}

#[test]
fn the_page_is_true() {
    let read = |path| std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let manual = read(MANUAL);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(LIST, lists()).unwrap();
    }
    assert!(
        read(LIST) == lists(),
        "docs/talent-list.md is out of date; run this with UPDATE_DOCS=1"
    );

    fn words<W: Word>() -> Vec<&'static str> {
        W::ALL.iter().map(|word| word.name()).collect()
    }
    let vocabulary = [
        words::<When>(),
        words::<Fact>(),
        words::<Who>(),
        words::<Uses>(),
        words::<Gain>(),
        words::<Whose>(),
        words::<Count>(),
        words::<Span>(),
    ];
    let both = manual.clone() + include_str!("../../../docs/force.md");
    for word in vocabulary.concat() {
        assert!(both.contains(&format!("`{word}`")), "the page does not explain {word}");
    }

    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let scenario = Scenario::from_toml(&examples.collect::<String>()).unwrap();
    assert_eq!(scenario.talents.len(), manual.matches("[[talents]]\n").count());
}
