//! What a newcomer is told to type works, and the manual's links lead somewhere.

mod common;

use std::fs;

use common::{Desk, source};

/// Runs a line as a shell would split it, with few fights. A target may be missed in so few.
#[track_caller]
fn type_in(desk: &Desk, line: &str) {
    let mut words: Vec<&str> = Vec::new();
    for (place, piece) in line.split('"').enumerate() {
        if place % 2 == 1 { words.push(piece) } else { words.extend(piece.split_whitespace()) }
    }
    let plays = desk.run(&format!("help {}", words[1])).out.contains("--fights");
    let mut command = desk.command("");
    command.args(&words[1..]).args(plays.then_some(["--fights", "40"]).into_iter().flatten());
    let output = command.output().unwrap();
    let most = i32::from(words[1] == "tune");
    let is_done = output.status.code().is_some_and(|status| status <= most);
    assert!(is_done && !output.stdout.is_empty(), "{line}\n{output:?}");
}

#[test]
fn getting_started_works_from_top_to_bottom() {
    let (desk, page) =
        (Desk::new(), fs::read_to_string(source("docs/getting-started.md")).unwrap());
    let lines: Vec<&str> = page.lines().filter(|line| line.starts_with("longodds ")).collect();
    assert!(lines.len() > 10);
    lines.into_iter().for_each(|line| type_in(&desk, line));
}

#[test]
fn the_examples_in_help_work_on_a_new_scenario() {
    let desk = Desk::new();
    desk.run("new ambush.toml");
    for command in
        ["run", "replay", "sweep", "groups", "compare", "tune", "matters", "matchups", "sheet"]
    {
        let help = desk.run(&format!("help {command}")).out;
        let start = format!("  longodds {command} ambush.toml");
        let examples: Vec<&str> = help.lines().filter(|line| line.starts_with(&start)).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.into_iter().for_each(|line| type_in(&desk, line));
    }
}

/// The anchor that a Markdown heading gets.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

#[test]
fn every_link_between_pages_leads_to_a_heading() {
    let docs = fs::read_dir(source("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "CHANGELOG.md"].map(source));
    let mut links = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ if file.ends_with(".md") => page.parent().unwrap().join(file),
                _ => continue,
            };
            let text = fs::read_to_string(target).unwrap_or_default();
            let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(headings.any(|it| place.is_empty() || it == place), "{page:?}: {link}");
            links += 1;
        }
    }
    assert!(links > 40);
}
