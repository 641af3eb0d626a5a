//! One fight, blow by blow, with its dice drawn.

use maud::{Markup, html};

use super::chart::{Hue, bar};
use super::{dice, panel};
use crate::game::{Member, Outcome};
use crate::plan::Plan;
use crate::report::number::counted;
use crate::report::run::Report;
use crate::stats::Estimate;
use crate::story::{
    Emphasis, MOST_STEPS, MemberTotals, Story, StoryChapter, StoryRound, StoryTurn,
};

/// A turn, with the titles that come just before it.
struct TitledTurn<'a> {
    chapter: &'a StoryChapter,
    opens_chapter: bool,
    round: Option<&'a str>,
    turn: &'a StoryTurn,
}

fn steps(story: &Story) -> impl Iterator<Item = TitledTurn<'_>> {
    story.chapters.iter().flat_map(|chapter| {
        let turns = chapter.rounds.iter().flat_map(|round| {
            let title = |place| (place == 0).then_some(round.title.as_str());
            round.turns.iter().enumerate().map(move |(place, turn)| (title(place), turn))
        });
        turns.enumerate().map(move |(place, (round, turn))| TitledTurn {
            chapter,
            opens_chapter: place == 0 && !chapter.title.is_empty(),
            round,
            turn,
        })
    })
}

impl TitledTurn<'_> {
    fn draw(&self) -> Markup {
        html! {
            div.step {
                @if self.opens_chapter { h3.part { (self.chapter.title) } }
                @if let Some(round) = self.round { h3 { (round) } }
                (turn(self.turn))
            }
        }
    }
}

fn turn(StoryTurn { actor, side, lines, .. }: &StoryTurn) -> Markup {
    html! {
        div class={ "turn " (side.map_or(Hue::Neutral, Hue::from).class()) } {
            @if !actor.is_empty() { b { (actor) } }
            @for line in lines {
                p.faint[line.weight == Emphasis::Result].grave[line.weight == Emphasis::Grave] {
                    (line.text)
                    @if let Some(roll) = line.roll { (dice::roll(roll.pool, roll.symbols)) }
                }
            }
        }
    }
}

/// Some `rounds` of a fight. One with no title goes on from the one before.
pub fn passage(rounds: &[StoryRound]) -> Markup {
    html! {
        @for round in rounds {
            @if !round.title.is_empty() { h3 { (round.title) } }
            @for one in &round.turns { (turn(one)) }
        }
    }
}

/// The whole story. The web page shows it a step at a time.
pub fn whole(story: &Story) -> Markup {
    html! {
        div.story {
            @for step in steps(story).take(MOST_STEPS) { (step.draw()) }
            @if steps(story).nth(MOST_STEPS).is_some() {
                p.step.note { "It goes on. The command longodds replay tells it to the end." }
            }
        }
    }
}

/// The falls and critical injuries, round by round.
fn turning_points(chapter: &StoryChapter) -> Markup {
    let told = chapter.rounds.iter().filter_map(|round| {
        let lines = round.turns.iter().flat_map(|turn| &turn.lines);
        let grave = lines.filter(|line| line.weight == Emphasis::Grave);
        let grave: Vec<&str> = grave.map(|line| line.text.as_str()).collect();
        (!grave.is_empty()).then(|| (&round.title, grave.join(" ")))
    });
    html! {
        @if !chapter.title.is_empty() { h3.gist { (chapter.title) } }
        dl.facts.gist { @for (round, events) in told { dt { (round) } dd { (events) } } }
    }
}

fn ending(story: &Story) -> String {
    let outcome = match story.outcome {
        Outcome::PartyWin => "The party wins",
        Outcome::PartyLoss => "The party loses",
        Outcome::Draw => "It is a draw",
    };
    format!("{outcome} after {}.", counted(story.rounds.into(), "round"))
}

/// Cuts from a story's turns all that a report does not show. One more than [`whole`] draws is left
/// as it is, for it to see that the story goes on.
fn abridger() -> impl FnMut(&mut StoryTurn) -> bool {
    let mut turns = 0;
    move |turn| {
        (turns, turn.states) = (turns + 1, Vec::new());
        if turns > MOST_STEPS + 1 {
            turn.lines.retain(|line| line.weight == Emphasis::Grave);
            turn.lines.shrink_to_fit();
        }
        !turn.lines.is_empty()
    }
}

/// A typical fight and the worst, for a report.
pub(super) fn both(report: &Report) -> Markup {
    let plan = Plan::plain(&report.scenario).following(report.strategy.clone());
    let one = |title: &str, number| {
        let story = Story::abridged(&report.scenario, &plan, report.seed, number, abridger());
        let body = html! {
            p { (ending(&story)) span.faint { " Number " (number) " of seed " (report.seed) "." } }
            @for chapter in &story.chapters { (turning_points(chapter)) }
            details.tale { summary { "Blow by blow, with the dice" } (dice::key()) (whole(&story)) }
        };
        panel(&format!("{title} {}", report.unit()), body)
    };
    html! { (one("A typical", report.typical_fight)) (one("The worst", report.worst_fight)) }
}

/// How everyone stands after each step of [`whole`]: a table row for each.
pub fn boards(story: &Story, plan: &Plan) -> Vec<Vec<String>> {
    let board = |step: TitledTurn| {
        let members = plan.roster(step.chapter.encounter).iter().zip(&step.turn.states);
        members.map(|(member, state)| standing(member, state).into_string()).collect()
    };
    steps(story).take(MOST_STEPS).map(board).collect()
}

/// The bar fills with wounds, up to the threshold.
fn standing(member: &Member, state: &MemberTotals) -> Markup {
    let threshold = f64::from(member.wound_threshold);
    let wounds = Estimate { value: state.wounds.into(), ..Estimate::default() };
    let remarks = [
        state.out.map(|exit| exit.to_string()),
        state.awaited.then(|| "yet to arrive".into()),
        (member.size > 1 && state.out.is_none())
            .then(|| format!("{} of {} left", state.members, member.size)),
        (state.strain > 0).then(|| format!("{} strain", state.strain)),
        (state.criticals > 0).then(|| counted(state.criticals.into(), "critical")),
    ];
    let remarks: Vec<String> = remarks.into_iter().flatten().collect();
    html! {
        tr.out[state.out.is_some()] {
            th scope="row" { span { (member.name) } small { (remarks.join(", ")) } }
            td.grow { (bar(wounds, threshold, member.side.into())) }
            td title="Wounds, of the threshold" { (state.wounds) span.faint { " / " (threshold) } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Scenario;

    #[test]
    fn an_abridged_story_shows_all_that_the_whole_one_does() {
        let side = |name| {
            format!(
                "[{{ name = '{name}', from = 'Stormtrooper', count = 4, size = 100, wounds = 300 }}]"
            )
        };
        let encounter =
            format!("[[encounters]]\nobjective.hold_out = 50\nadversaries = {}\n", side("Them"));
        let day = format!(
            "range = 'short'\nmax_rounds = 50\nparty = {}\n{}",
            side("Us"),
            encounter.repeat(3)
        );
        let scenario = Scenario::from_toml(&day).unwrap();
        let plan = Plan::new(&scenario);
        let (told, abridged) = (
            Story::new(&scenario, &plan, 1, 0),
            Story::abridged(&scenario, &plan, 1, 0, abridger()),
        );
        let shown = |story: &Story| {
            html! { @for it in &story.chapters { (turning_points(it)) } (whole(story)) }
                .into_string()
        };
        assert_eq!(told.chapters.len(), 3);
        assert!(steps(&abridged).count() < steps(&told).count());
        assert_eq!(shown(&abridged), shown(&told));
    }
}
