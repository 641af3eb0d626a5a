//! The sheet that a game master runs a fight from: a page for each encounter.

mod card;
mod outlook;
mod state;
mod talents;

pub use card::{Attack, Card, Labelled, Track};
pub use outlook::Outlook;

use serde::Serialize;

use self::card::Cards;
use super::caveats::Caveats;
use super::number::counted;
use super::run::Report;
use super::screen::{Screen, Tone};
use super::sheet::CsvRow;
use super::{json, provenance};
use crate::dice::Pool;
use crate::game::{Field, Id, Pools, Set, Setup};
use crate::model::{Air, Encounter, Initiative, Scenario, Terrain, Water};
use crate::plan::Plan;
use crate::rules::{Side, Skill};
use crate::sim::{self, Cancelled, Watch};
use crate::story::objective;
use crate::study::Sampling;
use crate::study::midfight::Course;
use crate::text::capitalised;

const DEFAULT_FIGHTS: u64 = 100_000;

pub struct FightSheet {
    pub report: Report,
    pub pages: Vec<Page>,
}

#[derive(Serialize)]
pub struct Page {
    pub title: String,
    /// The range, the ground and the objective, a sentence each.
    pub scene: Vec<String>,
    pub slots: Slots,
    pub adversaries: Vec<Card>,
    #[serde(flatten)]
    pub outlook: Outlook,
}

#[derive(Serialize)]
pub struct Slots {
    /// Those there are at the start, and those that latecomers add.
    pub party: usize,
    pub adversaries: usize,
    pub later: usize,
    /// The sides in order, where that is not left to the dice.
    pub order: Vec<Side>,
    /// What the party rolls for them.
    pub party_skill: Option<Skill>,
    /// What each kind of adversary does.
    pub rolls: Vec<(String, Skill, Pool)>,
}

impl FightSheet {
    pub fn play(
        scenario: &Scenario,
        Sampling { seed, fights }: Sampling,
        watch: &dyn Watch,
    ) -> Result<Self, Cancelled> {
        let (plan, fights) = (Plan::new(scenario), fights.unwrap_or(DEFAULT_FIGHTS));
        watch.expect(fights);
        let report =
            Report::new(scenario, &plan, seed, &sim::tally(&plan, seed, 0..fights, watch)?);
        let page = |(at, encounter): (usize, &Encounter)| {
            let (played, setup) = (&report.encounters[at], &plan.game.setups[at]);
            let course =
                Course { scenario, plan: &plan, encounter: at, summary: &played.summary, seed };
            let pools = Pools::new(&plan.game, at);
            let start = Field::new(setup, &plan.game.starts[at]);
            Ok(Page {
                title: match report.is_day() {
                    true => format!("{}: {}", scenario.name, played.name),
                    false => scenario.name.clone(),
                },
                scene: scene(encounter, setup),
                slots: slots(&start, &pools),
                adversaries: Cards::new(scenario, encounter, &start, &pools).all(),
                outlook: Outlook::new(played, (setup, &pools), course.changes(fights, watch)?),
            })
        };
        let pages = scenario.encounters.iter().enumerate().map(page).collect::<Result<_, _>>()?;
        Ok(Self { report, pages })
    }

    pub fn caveats(&self) -> Caveats {
        Caveats::of(&self.report.scenario)
    }

    /// What the figures rest on.
    pub fn method(&self) -> String {
        let Report { scenario, seed, .. } = &self.report;
        let rules = provenance::changed_rules(scenario).into_iter();
        let rules: String = rules.map(|(name, value)| format!(", {name} = {value}")).collect();
        let fights = counted(self.report.fights(), self.report.unit());
        format!("{fights}, seed {seed}, {}{rules}.", provenance::tactics(scenario))
    }

    /// What `--json` prints.
    pub fn document(&self) -> String {
        let Report { scenario, seed, .. } = &self.report;
        let about = provenance::program()
            .and(provenance::standing(&self.caveats()))
            .with("warnings", self.report.warnings())
            .with("scenario", &scenario.name)
            .with("seed", seed)
            .with("fights", self.report.fights())
            .and(provenance::assumptions(scenario))
            .and(provenance::inputs(scenario));
        json::document(&CsvRow::new().with("pages", &self.pages).with("sheet", about))
    }

    /// What each page ends with.
    pub fn screen(&self) -> Screen {
        let (mut screen, caveats) = (Screen::new(), self.caveats());
        for Page { title, outlook, .. } in &self.pages {
            let verdict = outlook.verdict.map_or("never reached".into(), |it| it.to_string());
            caveats.first_line(&mut screen, &format!("{title}: "), &verdict);
            screen.paragraph(&outlook.odds);
            for advice in &outlook.advice {
                screen.labelled(Tone::Strong, &format!("{}: ", advice.heading), &advice.text);
            }
            screen.gap();
        }
        for warning in self.report.warnings() {
            screen.labelled(Tone::Warning, "Warning: ", &warning);
        }
        caveats.show(&mut screen);
        screen.paragraph(&self.method());
        screen
    }
}

fn scene(encounter: &Encounter, setup: &Setup) -> Vec<String> {
    let ground = &setup.environment;
    let start = match &setup.now {
        Some(now) => {
            format!("Under way in round {}; the pools are those of the unhurt.", now.round)
        }
        None => format!("Starts at {} range.", encounter.range.word(encounter.scale)),
    };
    let is_on_foot = setup.crew.len() < setup.people;
    let ledge = ground.ledge.map_or("", |band| band.word(encounter.scale));
    let (fear, upgrades) = encounter.fear.map_or((0, 0), |it| (it.difficulty, it.upgrades));
    let upgraded = if upgrades > 0 { format!(", upgraded {upgrades}") } else { String::new() };
    let facts = [
        (ground.cover > 0 && is_on_foot, format!("cover gives defence {}", ground.cover)),
        (ground.concealment > 0, format!("concealment {}", ground.concealment)),
        (ground.terrain != Terrain::Open, format!("{} terrain", ground.terrain)),
        (ground.water != Water::None, format!("water: {}", ground.water)),
        (ground.air != Air::Breathable, format!("air: {}", ground.air)),
        (ground.gravity != 0, format!("gravity {:+}", ground.gravity)),
        (ground.fire > 0, format!("fire: {} a round", counted(ground.fire.into(), "wound"))),
        (ground.ledge.is_some(), format!("a ledge, with a {ledge} fall")),
        (ground.hazard.is_some(), format!("a hazard of {} Setback", ground.hazard.unwrap_or(0))),
        (encounter.fear.is_some(), format!("a fear check of difficulty {fear}{upgraded}")),
    ];
    let facts = facts.into_iter().filter(|it| it.0).map(|(_, fact)| capitalised(&fact) + ".");
    [start].into_iter().chain(facts).chain(objective(encounter)).collect()
}

fn slots(start: &Field, pools: &Pools) -> Slots {
    let setup = start.setup;
    let formed = setup.squads.iter().filter(|it| !setup.sheets[it.leader].start.squad.ended);
    let led: Set = formed.map(|squad| squad.minions).collect();
    let late = start.board.pending - led;
    let at_start = |side| (setup.sides[side] - led - late).len();
    let [party, adversaries] = Side::BOTH.map(at_start);
    let sides =
        |first: Side| [first, first.other()].map(|side| vec![side; at_start(side)]).concat();
    let given = start.slots.order.iter().map(|slot| setup.sheets[slot.owner()].side);
    let order = match setup.initiative {
        _ if !start.slots.order.is_empty() => given.collect(),
        Initiative::PartyFirst => sides(Side::Party),
        Initiative::AdversariesFirst => sides(Side::Adversaries),
        _ => Vec::new(),
    };
    let roll = |id: Id| pools.initiative((id, setup.sheets[id].size));
    let mut rolls: Vec<(String, Skill, Pool)> = Vec::new();
    for id in (setup.sides[Side::Adversaries] - led).when(order.is_empty()) {
        match (roll(id), rolls.last_mut()) {
            (Some(own), Some(last)) if own == (last.1, last.2) => {
                last.0 += &format!(", {}", setup.name(id));
            }
            (own, _) => rolls.extend(own.map(|(skill, pool)| (setup.name(id).into(), skill, pool))),
        }
    }
    let party_skill = roll(0).map(|(skill, _)| skill).filter(|_| order.is_empty());
    let later = late.len();
    Slots { party, adversaries, later, order, party_skill, rolls }
}
