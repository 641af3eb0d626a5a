//! report.html, from every command that writes one.

mod common;

use common::Desk;

/// Every name is markup, were it not escaped.
const MARKED_UP: &str = r#"
name = "<script>Bay"
description = "<script>"
range = "short"
[[party]]
name = "<script>Ace"
agility = 4
soak = 4
wounds = 12
strain = 12
talents = ["<script>Knack"]
weapons = [{ name = "<script>Gun", from = "Blaster pistol" }]
[[adversaries]]
name = "<script>Guards"
from = "Stormtrooper"
size = 2
"#;

#[test]
fn each_command_draws_its_own_picture_and_names_stay_text() {
    let desk = Desk::new();
    desk.write("bay.toml", MARKED_UP);
    let size = "--vary <script>Guards.size=1..3";
    let pictures = [
        ("run bay.toml", "class=\"spread\""),
        ("run bay.toml duel.toml", "At a glance"),
        (&format!("sweep bay.toml {size}"), "class=\"band\""),
        (&format!("sweep bay.toml {size} --vary range=short,long"), "class=\"heat\""),
        ("sweep bay.toml --vary range=short,long", "ranked"),
        ("groups bay.toml --total 3", "2+1"),
        ("compare bay.toml duel.toml", "Side by side"),
        (&format!("tune bay.toml {size} --target party_win=0.5 --tolerance 0.5"), "Aiming for"),
        ("matters bay.toml", "How each change moves"),
        ("rank bay.toml --library duel.toml", "The most dangerous first"),
    ];
    for (place, (command, picture)) in pictures.into_iter().enumerate() {
        desk.run(&format!("{command} --fights 40 --out {place}"));
        let report = desk.read(&format!("{place}/report.html"));
        assert!(report.contains(picture), "{command}");
        assert!(report.contains("leave out &lt;script&gt;Knack"), "{command}");
        for stray in ["<script", "NaN", "http:", "https:"] {
            assert!(!report.contains(stray), "{command}: {stray}");
        }
    }
}

#[test]
fn a_run_leads_with_the_verdict_of_its_summary_and_tells_its_fights() {
    let desk = Desk::new();
    desk.run("run squads.toml --fights 300 --out o");
    let (report, summary) = (desk.read("o/report.html"), &desk.rows("o/summary.csv")[0]);
    let parts = [
        format!("<b>{}</b>", summary.text("difficulty")),
        format!("wins {:.1}%", summary.number("party_win") * 100.0),
        "How many still stand".into(),
        format!("Number {} of seed 1", summary.text("typical_fight")),
        format!("Number {} of seed 1", summary.text("worst_fight")),
        "300 fights, seed 1".into(),
    ];
    parts.iter().fold(report.as_str(), |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} is missing or out of order")).1
    });
}
