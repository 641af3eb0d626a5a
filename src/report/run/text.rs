//! A run as one screen of text.

use super::{
    ChaseResult, CombatantResult, EncounterReport, KEY_FIGURES, Report, endings, stranding,
};
use crate::report::caveats::Caveats;
use crate::report::number::{self, counted, interval, mean, percent};
use crate::report::provenance::{house_rules, tactics, taken_up};
use crate::report::screen::{Screen, Tone, bar};
use crate::report::table::Table;
use crate::rules::Side;
use crate::stats::{Figure, Summary};

const BAR: usize = 20;
/// The most rows of one side that are shown. combatants.csv has them all.
const MOST_ROWS: usize = 8;
/// The share of a PC's hits that must do nothing before it is remarked on.
const OFTEN_SOAKED: f64 = 0.25;

/// Everything about one scenario. `replay` is the command that plays one of its fights again.
pub fn full(screen: &mut Screen, report: &Report, replay: impl Fn(u64) -> String) {
    let (verdict, caveats) = (report.verdict().to_string(), Caveats::of(&report.scenario));
    caveats.first_line(screen, &format!("{}: ", report.scenario.name), &verdict);
    screen.paragraph(&report.sentence());
    report.remarks_on_play().for_each(|remark| _ = screen.paragraph(&remark));
    screen.gap().table(&odds(report)).gap();
    if report.is_day() {
        screen.table(&encounters(report)).gap();
    }
    for encounter in report.encounters.iter().filter(|it| !it.chase.is_empty()) {
        let title = if report.is_day() { &encounter.name } else { "The chase" };
        screen.table(&chase(title, &encounter.chase)).gap();
    }
    for side in Side::BOTH {
        let people =
            report.cast().iter().filter(|one| one.member.side == side && !one.is_vehicle());
        roster(screen, people_table(side), people.collect(), person);
    }
    for encounter in &report.encounters {
        let title = if report.is_day() { &encounter.name } else { "Vehicles" };
        let vehicles = encounter.combatants.iter().filter(|one| one.is_vehicle());
        roster(screen, vehicles_table(title), vehicles.collect(), vehicle);
    }
    screen.labelled(Tone::Plain, "  ", stranding(report.cast()).unwrap_or_default());
    worst_enemies(screen, report);
    soaked_hits(screen, report);
    if !report.pairings.is_empty() {
        screen.gap().table(&pairings(report));
    }
    let unit = report.unit();
    let mut stories = Table::default().left("").left("");
    stories.row([format!("A typical {unit}"), replay(report.typical_fight)]);
    stories.row([format!("The worst {unit}"), replay(report.worst_fight)]);
    screen.gap().table(&stories).gap();
    caveats.show(screen);
    house_rules(screen, &report.scenario);
    screen.paragraph(&format!("{}.", method(report)));
}

/// A line for each of several scenarios.
pub fn overview(screen: &mut Screen, reports: &[Report]) {
    let mut table = with_key_figures(Table::default().left("Scenario"));
    let caveats: Vec<Caveats> = reports.iter().map(|it| Caveats::of(&it.scenario)).collect();
    for (report, caveats) in reports.iter().zip(&caveats) {
        let star = if caveats.lean().is_some() { " *" } else { "" };
        let name = format!("{}{star}", report.scenario.name);
        table.row([name].into_iter().chain(key_figures(&report.summary)));
    }
    if caveats.iter().any(|caveats| caveats.lean().is_some()) {
        screen.pieces(&[(Tone::Warning, "A verdict marked * is provisional; the reasons follow.")]);
    }
    screen.table(&table).gap();
    for (report, caveats) in reports.iter().zip(&caveats) {
        let mut own = Screen::new();
        if !report.pairings.is_empty() {
            own.table(&pairings(report));
        }
        caveats.show(&mut own);
        house_rules(&mut own, &report.scenario);
        if !own.styled().is_empty() {
            caveats.first_line(screen, "", &report.scenario.name);
            screen.append(&own).gap();
        }
    }
    let widest = reports.iter().map(|report| report.summary.widest_margin()).fold(0.0, f64::max);
    let seed = reports.first().map_or(0, |report| report.seed);
    let fights = counted(reports.iter().map(Report::fights).sum(), "fight");
    let margin = percent(widest);
    screen.paragraph(&format!(
        "{fights} in all, seed {seed}. No 95% interval reaches past ±{margin}."
    ));
}

fn odds(report: &Report) -> Table {
    let mut table = Table::default().left("").right("").left("").left("95% interval");
    let rounds = (Figure::MeanRounds, report.estimate(Figure::MeanRounds));
    for (figure, estimate) in endings(&report.summary).chain([rounds]) {
        let write = |value| number::figure(figure, value);
        let bar = if figure.is_chance() { bar(estimate.value, BAR) } else { String::new() };
        table.row([figure.label().into(), write(estimate.value), bar, interval(estimate, write)]);
    }
    table
}

fn chase(title: &str, endings: &[ChaseResult]) -> Table {
    let mut table = Table::default()
        .left(title)
        .right("")
        .left("95% interval")
        .right("Rounds")
        .left("95% interval");
    for ChaseResult { label, chance, rounds, .. } in endings {
        let when = rounds.iter().flat_map(|&it| [mean(it.value), interval(it, mean)]);
        let how = [(*label).into(), percent(chance.value), interval(*chance, percent)];
        table.row(how.into_iter().chain(when));
    }
    table
}

fn with_key_figures(table: Table) -> Table {
    table.left("Verdict").right("Win").right("PC down").right("PC dies").right("Rounds")
}

fn key_figures(summary: &Summary) -> Vec<String> {
    if summary.fights() == 0 {
        return Vec::new();
    }
    let figures = KEY_FIGURES.map(|figure| number::figure(figure, summary.estimate(figure).value));
    [summary.verdict().to_string()].into_iter().chain(figures).collect()
}

fn encounters(report: &Report) -> Table {
    let mut table = with_key_figures(Table::default().left("Encounter").right("Reached"));
    for encounter in &report.encounters {
        let start = [encounter.name.clone(), percent(encounter.reached.value)];
        table.row(start.into_iter().chain(key_figures(&encounter.summary)));
    }
    table
}

fn pairings(report: &Report) -> Table {
    let mut table = with_key_figures(Table::default().left("Party").left("Adversaries"));
    for (tactics, summary) in &report.pairings {
        table.row(tactics.0.map(|side| side.to_string()).into_iter().chain(key_figures(summary)));
    }
    table
}

/// A table of combatants. From a crowd it keeps those most at risk in the party, and otherwise
/// those who deal the most damage.
fn roster(
    screen: &mut Screen,
    mut table: Table,
    mut cast: Vec<&CombatantResult>,
    row: fn(&CombatantResult) -> Vec<String>,
) {
    if cast.is_empty() {
        return;
    }
    let hidden = cast.len().saturating_sub(MOST_ROWS);
    if hidden > 0 {
        let interest = |one: &CombatantResult| match one.member.side {
            Side::Party => (true, one.down.value),
            Side::Adversaries => (false, one.damage_dealt.value),
        };
        cast.sort_by(|a, b| interest(b).partial_cmp(&interest(a)).expect("estimates are numbers"));
    }
    cast.iter().take(MOST_ROWS).for_each(|one| table.row(row(one)));
    screen.table(&table);
    if hidden > 0 {
        screen.pieces(&[(Tone::Faint, &format!("  and {hidden} more, in combatants.csv"))]);
    }
    screen.gap();
}

fn people_table(side: Side) -> Table {
    let titles = match side {
        Side::Party => ["Party", "Down", "Dies", "Wounds", "Criticals", "Damage", "Share"],
        Side::Adversaries => {
            ["Adversaries", "Down", "In round 1", "Before acting", "Gives up", "Damage", "Share"]
        }
    };
    titles[1..].iter().fold(Table::default().left(titles[0]), |table, title| table.right(title))
}

fn person(one: &CombatantResult) -> Vec<String> {
    let fate = match one.member.side {
        Side::Party => [percent(one.dead.value), wounds(one), mean(one.criticals.value)],
        Side::Adversaries => [one.down_in_round_one, one.down_before_acting, one.gave_up]
            .map(|chance| percent(chance.value)),
    };
    let share = one.damage_share.map(|share| percent(share.value)).unwrap_or_default();
    let deeds = [mean(one.damage_dealt.value), share];
    [name(one), percent(one.down.value)].into_iter().chain(fate).chain(deeds).collect()
}

fn vehicles_table(title: &str) -> Table {
    let titles = ["Disabled", "In round 1", "Destroyed", "Hull trauma", "Ships lost"];
    titles.iter().fold(Table::default().left(title), |table, title| table.right(title))
}

fn vehicle(one: &CombatantResult) -> Vec<String> {
    let chances = [one.down, one.down_in_round_one, one.dead].map(|chance| percent(chance.value));
    [name(one)].into_iter().chain(chances).chain([wounds(one), mean(one.lost.value)]).collect()
}

fn name(one: &CombatantResult) -> String {
    match (&one.aboard, one.member.size) {
        (Some(vehicle), _) if one.is_pc() => format!("{} ({vehicle})", one.member.name),
        (_, 1) => one.member.name.clone(),
        (_, size) => format!("{} ×{size}", one.member.name),
    }
}

fn wounds(one: &CombatantResult) -> String {
    format!("{:.1} of {}", one.wounds.value, one.member.wound_threshold)
}

/// In a day, names the adversary who does the most damage in each encounter.
fn worst_enemies(screen: &mut Screen, report: &Report) {
    let worst = |encounter: &EncounterReport| {
        let enemies =
            encounter.combatants.iter().filter(|one| one.member.side == Side::Adversaries);
        let worst = enemies.min_by(|a, b| b.damage_dealt.value.total_cmp(&a.damage_dealt.value))?;
        let share = percent(worst.damage_share?.value);
        Some(format!("{} in {} ({share})", worst.member.name, encounter.name))
    };
    let worst: Vec<String> = report.encounters.iter().filter_map(worst).collect();
    if report.is_day() && !worst.is_empty() {
        let text = format!("The largest share of the enemy's damage: {}.", number::list(&worst));
        screen.labelled(Tone::Plain, "  ", &text);
    }
}

/// Names those whom weapons can hardly hurt.
fn soaked_hits(screen: &mut Screen, report: &Report) {
    let shares = report.cast().iter().filter(|one| one.hits_taken.value > 0.0);
    let shares = shares.map(|one| (one, one.hits_soaked.value / one.hits_taken.value));
    let often = shares.filter(|&(_, share)| share >= OFTEN_SOAKED).take(MOST_ROWS);
    let often =
        often.map(|(one, share)| format!("{} of those on {}", percent(share), one.member.name));
    let often: Vec<String> = often.collect();
    if !often.is_empty() {
        screen.labelled(
            Tone::Plain,
            "  ",
            &format!("Hits that do nothing: {}.", number::list(&often)),
        );
    }
}

fn method(report: &Report) -> String {
    let tactics = tactics(&report.scenario) + &taken_up(&report.scenario);
    format!("{}, seed {}, {tactics}", counted(report.fights(), report.unit()), report.seed)
}
