//! Answers the game's questions from a log's entries, and says what to do once they run out.

use super::log::{Chosen, LogEntry, NamedRuling, Source};
use super::prompt::{Question, option};
use crate::diagnostic::Problem;
use crate::dice::{Dice, Pips, Roller, Seeded, Symbols};
use crate::game::{Choice, Decision, Event, Field, Id, Ruling, Setup, State, Trigger};
use crate::rules::talent::When;
use crate::story::offers;

/// What is done with a question that the entries do not answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// The first is taken down, and the rest of the passage is thrown away.
    Ask,
    /// The tactics and the page's dice answer, and that is written down.
    Record,
    /// The same with nothing written, after the answers that were given when it was last asked.
    Rehearse,
}

#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Choice(Choice),
    Ruling(Ruling),
    Symbols(Symbols),
    Die(u8),
    Pips(Pips),
}

/// The question that is open, and how things stood as it was asked.
pub struct Open {
    pub question: Question,
    /// How many events came before it.
    pub events: usize,
}

pub struct Answers<'p> {
    entries: &'p [LogEntry],
    /// How many of them have been used.
    pub used: usize,
    /// Those after that which have answered a question in passing.
    used_in_passing: Vec<usize>,
    pub beyond: Beyond,
    /// Whether the entries have run out, and the tactics have taken over.
    pub is_live: bool,
    pub dice: Seeded,
    /// Every answer before that, and in a rehearsal how many of them have been given again.
    given: Vec<Answer>,
    repeated: usize,
    pub recorded: Vec<LogEntry>,
    pub events: Vec<Event<'p>>,
    /// As it was at the last decision.
    pub state: Option<State>,
    /// What could have been chosen in passing since the last question.
    pub in_passing: Vec<(String, LogEntry)>,
    pub open: Option<Open>,
    /// Why the entry at `used` does not fit.
    pub fault: Option<Problem>,
}

/// Whether a table mostly lets `decision` go by. Such a one is not asked: it is offered beside the
/// next question.
fn is_in_passing(decision: Decision) -> bool {
    use Decision::*;
    match decision {
        Upgrade { .. } | UpgradeDifficulty { .. } | InPlaceOfDamage { .. } => true,
        Talent { trigger, .. } => matches!(trigger, Trigger::Attacking(_) | Trigger::Attacked(_)),
        Reaction { effect, .. } => matches!(effect.when, When::Attacking | When::Attacked),
        _ => false,
    }
}

/// The place in the roster of the one called `name`: a person before a vehicle.
pub fn called(setup: &Setup, name: &str) -> Result<Id, Problem> {
    let found = setup.roster.iter().position(|member| member.name == name);
    found.ok_or_else(|| Problem::new(format!("no one in the fight is called \"{name}\"")))
}

impl NamedRuling {
    /// The same by places, if it can be made.
    pub fn resolve(&self, field: &Field) -> Result<Ruling, Problem> {
        let place =
            |name: &Option<String>| name.as_ref().map_or(Ok(0), |it| called(field.setup, it));
        let mut on = place(&self.on)?;
        if self.is_on_vehicle {
            let mut vehicles = field.setup.vehicle_ids();
            on = vehicles.find(|&id| field.setup.name(id) == field.setup.name(on)).unwrap_or(on);
        }
        let ruling = Ruling { on, other: place(&self.from)?, what: self.what };
        let refusal = |why| Problem::new(format!("{}: {why}", field.setup.name(on)));
        field.obstacle_to(ruling).map_or(Ok(ruling), |why| Err(refusal(why)))
    }
}

impl Chosen {
    fn resolve(&self, field: &Field, decision: Decision, options: &[Choice]) -> Option<Choice> {
        let is_asked = self.who == field.setup.name(decision.who())
            && self.asked == offers::question(field, decision).0;
        let named = |&&choice: &&Choice| offers::offer(field, decision, choice).name == self.name;
        options.iter().filter(|choice| is_asked && named(choice)).nth(self.nth).copied()
    }
}

impl<'p> Answers<'p> {
    pub fn new(entries: &'p [LogEntry], beyond: Beyond, dice: Seeded) -> Self {
        Self {
            entries,
            used: 0,
            used_in_passing: Vec::new(),
            beyond,
            is_live: false,
            dice,
            given: Vec::new(),
            repeated: 0,
            recorded: Vec::new(),
            events: Vec::new(),
            state: None,
            in_passing: Vec::new(),
            open: None,
            fault: None,
        }
    }

    /// Makes ready to give the same answers again, and then to play on with `dice`.
    pub fn rehearse(&mut self, dice: Seeded) {
        (self.beyond, self.dice, self.repeated, self.is_live) = (Beyond::Rehearse, dice, 0, false);
        self.open = None;
    }

    /// Whether what is played from here on is thrown away.
    pub fn has_stopped(&self) -> bool {
        self.open.is_some() || self.fault.is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.is_live && self.beyond == Beyond::Record
    }

    fn repeat(&mut self) -> Option<Answer> {
        self.repeated += 1;
        self.given.get(self.repeated - 1).copied()
    }

    fn give(&mut self, answer: Answer) -> Option<Answer> {
        self.given.push(answer);
        Some(answer)
    }

    /// The entries from here that answer questions in passing.
    fn stretch(&self) -> std::ops::Range<usize> {
        let is_passing = |entry: &&LogEntry| matches!(entry, LogEntry::Choice(it) if it.in_passing);
        self.used..self.used + self.entries[self.used..].iter().take_while(is_passing).count()
    }

    /// Goes past those, whether or not they were used.
    pub fn close_stretch(&mut self) {
        self.used = self.stretch().end;
    }

    /// The answer to a question that must have one, which `read` takes from its entry.
    fn answer(
        &mut self,
        read: impl FnOnce(&LogEntry) -> Result<Answer, Problem>,
        question: impl FnOnce() -> Question,
    ) -> Option<Answer> {
        if self.beyond == Beyond::Rehearse {
            return self.repeat();
        }
        if self.has_stopped() || self.is_live {
            return None;
        }
        self.close_stretch();
        match self.entries.get(self.used).map(read) {
            Some(Ok(answer)) => {
                self.used += 1;
                self.in_passing.clear();
                return self.give(answer);
            }
            Some(Err(problem)) => self.fault = Some(problem),
            None if self.beyond == Beyond::Record => self.is_live = true,
            None => self.open = Some(Open { question: question(), events: self.events.len() }),
        }
        None
    }

    /// A choice, or on a turn a ruling. Without one, the tactics choose unless it has stopped.
    pub fn decide(&mut self, field: &Field, decision: Decision) -> Option<Answer> {
        if self.beyond == Beyond::Rehearse {
            return self.repeat();
        }
        if self.has_stopped() || self.is_live {
            return None;
        }
        let options = field.options(decision);
        let is_last = self.stretch().end == self.entries.len();
        if is_last {
            self.state = Some(field.state());
        }
        if let [only] = options[..] {
            return self.give(Answer::Choice(only));
        }
        if is_in_passing(decision) {
            return self.decide_in_passing(field, decision, &options, is_last);
        }
        let read = |entry: &LogEntry| {
            let answer = match entry {
                LogEntry::Choice(chosen) => {
                    chosen.resolve(field, decision, &options).map(Answer::Choice)
                }
                LogEntry::Ruling(ruling) if matches!(decision, Decision::Turn { .. }) => {
                    Some(Answer::Ruling(ruling.resolve(field)?))
                }
                _ => None,
            };
            answer.ok_or_else(|| misfit(&offers::question(field, decision).1))
        };
        self.answer(read, || Question::choice(field, decision, &options))
    }

    fn decide_in_passing(
        &mut self,
        field: &Field,
        decision: Decision,
        options: &[Choice],
        is_last: bool,
    ) -> Option<Answer> {
        let stretch = self.stretch();
        if stretch.is_empty() && is_last && self.beyond == Beyond::Record {
            self.is_live = true;
            return None;
        }
        for at in stretch.filter(|at| !self.used_in_passing.contains(at)).collect::<Vec<_>>() {
            if let LogEntry::Choice(chosen) = &self.entries[at]
                && let Some(choice) = chosen.resolve(field, decision, options)
            {
                self.used_in_passing.push(at);
                return self.give(Answer::Choice(choice));
            }
        }
        if is_last {
            let offered =
                options[1..].iter().filter(|&&it| !crate::story::offers::is_idle(decision, it));
            self.in_passing.extend(offered.map(|&it| entry_for(field, decision, options, it)));
        }
        self.give(Answer::Choice(options[0]))
    }

    /// Writes down a choice that the tactics have made, unless it goes without saying.
    pub fn record(&mut self, field: &Field, decision: Decision, choice: Choice) {
        let options = field.options(decision);
        let is_talent = matches!(decision, Decision::Talent { .. } | Decision::Reaction { .. });
        // A talent may be offered twice, and so its being declined is written too.
        let is_let_by = choice == Choice::Pass && is_in_passing(decision) && !is_talent;
        match (decision, choice) {
            (Decision::Slot { .. }, Choice::Who(id)) => {
                self.recorded.push(LogEntry::Claim(field.setup.name(id).into()))
            }
            _ if options.len() == 1 || is_let_by => {}
            _ => self.recorded.push(entry_for(field, decision, &options, choice).1),
        }
    }

    /// Keeps a roll of the page's dice, if that is wanted.
    fn note(&mut self, entry: impl FnOnce() -> LogEntry) {
        if self.is_recording() {
            self.recorded.push(entry());
        }
    }

    pub fn roll(&mut self, dice: Dice) -> Symbols {
        let pool = dice.pool();
        let read =
            |entry: &LogEntry| entry.symbols().map(Answer::Symbols).ok_or_else(|| misfit("A roll"));
        if let Some(Answer::Symbols(symbols)) = self.answer(read, || Question::Roll(pool)) {
            return symbols;
        }
        let symbols = self.dice.roll(dice);
        self.note(|| LogEntry::roll(symbols, pool.to_string(), Source::Page));
        symbols
    }

    pub fn die(&mut self, sides: u8) -> u8 {
        let read = |entry: &LogEntry| match *entry {
            LogEntry::Die { value, .. } if (1..=sides).contains(&value) => Ok(Answer::Die(value)),
            _ => Err(misfit(&format!("A roll from 1 to {sides}"))),
        };
        if let Some(Answer::Die(value)) = self.answer(read, || Question::Die(sides)) {
            return value;
        }
        let value = self.dice.die(sides);
        self.note(|| LogEntry::Die { sides, value, by: Source::Page });
        value
    }

    pub fn force(&mut self, dice: u8) -> Pips {
        if dice == 0 {
            return Pips::default();
        }
        let wanted = || misfit(&format!("A roll of {dice} Force, with two pips a die at most"));
        let read = |entry: &LogEntry| entry.pips(dice).map(Answer::Pips).ok_or_else(wanted);
        if let Some(Answer::Pips(pips)) = self.answer(read, || Question::Force(dice)) {
            return pips;
        }
        let pips @ Pips { light, dark } = self.dice.force(dice);
        self.note(|| LogEntry::Force { light, dark, by: Source::Page });
        pips
    }
}

fn misfit(question: &str) -> Problem {
    Problem::new(format!("that does not answer what is asked: \"{question}\""))
}

/// The label of `choice`, and the entry that makes it.
pub fn entry_for(
    field: &Field,
    decision: Decision,
    options: &[Choice],
    choice: Choice,
) -> (String, LogEntry) {
    let (label, mut chosen) = option(field, decision, options, choice);
    chosen.in_passing = is_in_passing(decision);
    (label, LogEntry::Choice(chosen))
}
