//! Keeps docs/talents.md true: its lists are written from the data, and its vocabulary is checked.
//!
//! After changing a talent, run `UPDATE_DOCS=1 cargo test --lib talent::page`.

use std::fmt::Write;

use super::builtin::{NO_EFFECT, chapters};
use super::{Definition, Fact, Gain, Uses, When, Who, unplayed};
use crate::model::Scenario;
use crate::text::Word;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/talents.md");
const MARK: &str = "<!-- What follows is written from src/rules/talent by its tests. -->\n";

fn lists() -> String {
    let mut text = String::from("\n## Played\n");
    for chapter in chapters() {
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
    for (heading, groups) in [("No effect in a fight", NO_EFFECT), (unplayed, unplayed::LISTS)] {
        write!(text, "\n## {heading}\n").unwrap();
        for group in groups.split("# ").skip(1) {
            let lines: Vec<_> = group.lines().filter(|line| !line.is_empty()).collect();
            write!(text, "\n**{}.** {}\n", lines[0], lines[1..].join(", ")).unwrap();
        }
    }
    text
}

/// The part of the page that is not generated, and the part that is.
fn page() -> (String, String) {
    let page = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    let (manual, lists) = page.split_once(MARK).expect("the mark");
    (manual.into(), lists.into())
}

#[test]
fn the_page_is_true() {
    let (manual, listed) = page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PATH, format!("{manual}{MARK}{}", lists())).unwrap();
    } else {
        assert!(listed == lists(), "docs/talents.md is out of date; run this with UPDATE_DOCS=1");
    }

    fn words<W: Word>() -> Vec<&'static str> {
        W::ALL.iter().map(|word| word.name()).collect()
    }
    let vocabulary =
        [words::<When>(), words::<Fact>(), words::<Who>(), words::<Uses>(), words::<Gain>()];
    for word in vocabulary.concat() {
        assert!(manual.contains(&format!("`{word}`")), "the page does not explain {word}");
    }

    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let scenario = Scenario::from_toml(&examples.collect::<String>()).unwrap();
    assert_eq!(scenario.talents.len(), manual.matches("[[talents]]\n").count());
}
