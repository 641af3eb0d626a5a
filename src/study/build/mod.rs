//! From a party and a difficulty to lineups that have that verdict.
//!
//! Casts of one theme are drawn from a library, in rounds. Each is played in a few sizes until one
//! meets the target. The best that are unlike each other are then confirmed on fresh fights.

mod band;
mod cast;
mod choice;
mod fielding;
mod found;
mod lineup;
mod names;
mod numbers;
mod pool;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod theme;
mod unit;
mod wanted;

pub use fielding::Part;
pub use lineup::{Lineup, Style};
pub use numbers::Limits;

use std::sync::Arc;

use super::measure::name_advice;
use super::{Basis, MOST_VARIANTS, Sampling, rank};
use crate::diagnostic::{Error, Problem};
use crate::model::{Recovery, Scenario};
use crate::scenario::{Shelf, Sourced, stock};
use crate::sim::{Cancelled, Watch};
use crate::stats::Difficulty;
use crate::text::{Word, same};
use band::{Band, Standing};
use cast::Casting;
use choice::Chooser;
use found::{Effort, Found, cause};
use pool::Pool;
use search::Search;

pub const USUAL_LINEUPS: usize = 3;
pub const MOST_LINEUPS: usize = 10;
/// No cast has more places than this.
const MOST_PINS: usize = 3;
/// A party that none of so many casts can be fielded against is at fault itself.
const CASTS_CHECKED: usize = 48;

/// The fights that confirm a lineup unless told otherwise, and the fewest that can. Asking for
/// fewer than that hurries the search.
const CONFIRMING_FIGHTS: u64 = 20_000;
pub const FEWEST_CONFIRMING_FIGHTS: u64 = 2_000;
/// Lineups that may fail to be confirmed, for each that is wanted.
const FAILURES: usize = 4;

/// What a game master asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub target: Difficulty,
    /// Each of which every profile that is drawn must have.
    pub tags: Vec<String>,
    /// The names of profiles or vehicles that every lineup must have.
    pub with: Vec<String>,
    pub lineups: usize,
}

/// Reads a difficulty that lineups can be built for.
pub fn target(typed: &str) -> Result<Difficulty, Problem> {
    let words = || Difficulty::ALL.iter().copied().filter(|&word| word != Difficulty::Stalemate);
    words().find(|word| same(word.name(), typed)).ok_or_else(|| {
        let words: Vec<String> = words().map(|word| word.name().to_lowercase()).collect();
        let problem = Problem::new(format!("\"{typed}\" is not a difficulty to build for"));
        problem.help(name_advice(typed, &words))
    })
}

/// Where the target lay among all the lineups that were tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    AllEasier,
    AllHarder,
    Between,
}

/// Lineups, found and confirmed.
#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    /// Its scenario has the party and the setting, and no adversaries.
    pub basis: Basis,
    pub request: Request,
    /// The best first. There are fewer than were asked for if no more were found.
    pub lineups: Vec<Lineup>,
    /// If there are none, the nearest that was tried.
    pub nearest: Option<Lineup>,
    pub limits: Limits,
    pub reach: Reach,
    /// The casts that were tried, and the fights that took.
    pub casts: usize,
    pub search_fights: u64,
    /// The party's scenario was a day, of which this has the first encounter's setting.
    pub is_cut_down: bool,
    pub has_stock_crews: bool,
    /// What could not be read or fielded, each with the cause.
    pub left_out: Vec<String>,
}

pub struct BuildSetup {
    stage: Scenario,
    pool: Pool,
    request: Request,
    is_cut_down: bool,
    left_out: Vec<String>,
}

impl BuildSetup {
    /// Keeps the scenario's party, rules, tactics and first encounter's setting. Without a
    /// `library` it draws from the catalogue.
    pub fn new(
        scenario: Scenario,
        library: Option<Shelf>,
        mut request: Request,
    ) -> Result<Self, Error> {
        let library = library.unwrap_or_else(|| Shelf {
            vehicles: stock::vehicles().vehicles.clone(),
            ..stock::adversaries().clone()
        });
        within_limits(&library, &mut request)?;
        let own = own_adversaries(&scenario);
        let (is_cut_down, mut stage) = (scenario.encounters.len() > 1, rank::stage(scenario)?);
        stage.encounters[0].recovery = Recovery::default();
        let pool = Pool::new(&stage, &library, &own, &request)?;
        let failures = library.failures.into_iter().filter(|failure| !failure.unrecognised);
        let left_out = failures.map(|failure| cause(&failure.problem)).collect();
        let setup = Self { stage, pool, request, is_cut_down, left_out };
        setup.can_field()?;
        Ok(setup)
    }

    fn party(&self) -> usize {
        self.stage.party.iter().map(|entry| entry.copies().len()).sum()
    }

    /// Refuses a party or pins that no cast can be fielded with.
    fn can_field(&self) -> Result<(), Error> {
        let mut fault = None;
        for cast in Casting::new(&self.pool, 0, self.request.target).next(CASTS_CHECKED) {
            let fewest = &numbers::steps(&cast, Limits::against(self.party()))[0];
            match Lineup::new(&self.stage, &self.pool, &cast, fewest) {
                Ok(_) => return Ok(()),
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        Err(fault.unwrap_or_else(|| {
            let problem = Problem::new("no lineup has a place for all that --with names");
            problem.help("it can have one kind of minion, and two or three others").into()
        }))
    }

    pub fn play(mut self, sampling: Sampling, watch: &dyn Watch) -> Result<Build, Cancelled> {
        let (seed, party, wanted) = (sampling.seed, self.party(), self.request.lineups);
        let fights = sampling.fights.unwrap_or(CONFIRMING_FIGHTS).max(FEWEST_CONFIRMING_FIGHTS);
        let (pool, limits) = (&self.pool, Limits::against(party));
        let band = Band::sought(self.request.target);
        let search = Search { stage: &self.stage, pool, limits, band, seed, watch };
        let chooser = Chooser { pool, band, party: party as u16 };
        watch.expect(fights.saturating_mul(wanted as u64));
        let is_hurried = sampling.fights.is_some_and(|asked| asked < fights);
        let effort = Effort::new(&self.stage, is_hurried);
        let (found, mut lineups) = choose(&search, &chooser, effort, wanted, fights)?;
        let nearest = found.nearest.filter(|_| lineups.is_empty());
        let nearest = nearest.map(|it| it.replayed(seed, 0..fights, watch)).transpose()?;
        lineups.iter_mut().for_each(|lineup| describe(lineup, self.request.target));
        self.left_out.extend(found.faults);
        let Self { stage, request, is_cut_down, left_out, pool } = self;
        Ok(Build {
            basis: Basis { scenario: stage, seed, fights },
            request,
            lineups,
            nearest,
            limits,
            reach: match (found.was_too_easy, found.was_too_hard) {
                (true, false) => Reach::AllEasier,
                (false, true) => Reach::AllHarder,
                _ => Reach::Between,
            },
            casts: found.casts,
            search_fights: found.fights,
            is_cut_down,
            has_stock_crews: pool.has_stock_crews,
            left_out,
        })
    }
}

fn within_limits(library: &Shelf, request: &mut Request) -> Result<(), Problem> {
    let count = library.entries.len() + library.vehicles.len();
    let mut with: Vec<String> = Vec::new();
    for name in request.with.drain(..) {
        with.extend((!with.iter().any(|it| same(it, &name))).then_some(name));
    }
    request.with = with;
    if count > MOST_VARIANTS {
        let cause = format!("there are {count} profiles, and the limit is {MOST_VARIANTS}");
        Err(Problem::new(cause).help("build from one folder or file at a time"))
    } else if request.with.len() > MOST_PINS {
        Err(Problem::new(format!("--with can name {MOST_PINS} profiles at most")))
    } else if !(1..=MOST_LINEUPS).contains(&request.lineups) {
        Err(Problem::new(format!("ask for 1 to {MOST_LINEUPS} lineups")))
    } else {
        Ok(())
    }
}

/// The adversaries that the party's scenario came with, and their vehicles.
fn own_adversaries(scenario: &Scenario) -> Shelf {
    fn sourced<T: Clone>(it: &T, name: &str, scenario: &Scenario) -> Sourced<T> {
        let mut item = Sourced::new(it.clone(), &scenario.name);
        item.notes = scenario.reading_notes();
        item.notes.retain(|note| note.about.as_deref() == Some(name));
        item.talents.clone_from(&scenario.talents);
        item
    }
    let entries = scenario.encounters.iter().flat_map(|encounter| &encounter.adversaries);
    Shelf {
        entries: entries.map(|it| sourced(it, &it.profile.name, scenario)).collect(),
        vehicles: scenario.vehicles.iter().map(|it| sourced(it, &it.name, scenario)).collect(),
        ..Shelf::default()
    }
}

/// Plays the best offers on the `fights` of a run, and keeps those that are surely in the band.
/// When one is not, the search goes on.
fn choose(
    search: &Search,
    chooser: &Chooser,
    effort: Effort,
    wanted: usize,
    fights: u64,
) -> Result<(Found, Vec<Lineup>), Cancelled> {
    let mut casting = Casting::new(search.pool, search.seed, search.band.target);
    let (mut found, mut lineups, mut failures) = (Found::default(), Vec::new(), 0);
    while lineups.len() < wanted && failures < FAILURES * wanted {
        let is_enough =
            |offers: &[Lineup], most| chooser.has_enough(offers, &lineups, wanted, most);
        found.extend(search, &mut casting, effort, is_enough)?;
        let [left, chosen] = [&found.offers, &lineups].map(|all| all.iter().collect::<Vec<_>>());
        let Some((at, _)) = chooser.next(&left, &chosen) else { break };
        let lineup = found.offers.remove(at).replayed(search.seed, 0..fights, search.watch)?;
        let standing = search.band.required().sure_standing(&lineup.variant.summary);
        if standing == Some(Standing::Inside) {
            lineups.push(lineup);
        } else {
            failures += 1;
            search.watch.expect(fights);
        }
    }
    Ok((found, lineups))
}

/// Names a lineup's scenario after its shape and its leader.
fn describe(lineup: &mut Lineup, target: Difficulty) {
    let leader: String = lineup.parts[0].name.chars().take(100).collect();
    let scenario = Arc::make_mut(&mut lineup.variant.scenario);
    scenario.description = format!("Built to be {target} for this party");
    scenario.name = format!("{leader} ({})", lineup.shape);
}
