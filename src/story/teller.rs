//! Sorts events into chapters, rounds, turns and lines.

use super::board::RunningTotals;
use super::hits::{Hit, Hits};
use super::sentences::{self, Sentence, remark};
use super::{
    Emphasis, MOST_STEPS, MemberTotals, Roll, StoryChapter, StoryLine, StoryRound, StoryTurn,
    effects, opening,
};
use crate::dice::{Pool, Symbols};
use crate::game::event::{Cause, Occasion};
use crate::game::{Action, Event, Id, Member, Mishap, Purchase, Setup, Spendable, State};
use crate::model::{Encounter, Scenario};
use crate::plan::Plan;
use crate::rules::talent::CheckGain;
use crate::text::capitalised;

/// Tells whether a finished turn stays in the story, and may shorten it.
type Keep<'a> = dyn FnMut(&mut StoryTurn) -> bool + 'a;

/// The events come in `parts`, each cut between turns. A turn is left out unless `keep` holds of it.
pub fn tell<'p>(
    scenario: &Scenario,
    plan: &'p Plan,
    parts: impl Iterator<Item = Vec<Event<'p>>>,
    keep: &mut Keep,
) -> Vec<StoryChapter> {
    let mut events = parts.flat_map(|part| condensed(&part)).peekable();
    let mut board = RunningTotals::new(&plan.game, 0);
    let mut chapters = Vec::new();
    while let Some(first) = events.next() {
        let Event::Encounter(encounter) = &first else { continue };
        let mut title = String::new();
        if plan.encounters() > 1 {
            title =
                format!("Encounter {}: {}", encounter + 1, scenario.encounters[*encounter].name);
        }
        if *encounter > 0 {
            board = board.carried_to(&plan.game, *encounter);
        }
        let mut teller = Teller::new(&mut board);
        teller.keep = Some(keep);
        teller.set_scene(&scenario.encounters[*encounter]);
        while let Some(event) = events.next_if(|it| !matches!(it, Event::Encounter(_))) {
            teller.see(&event);
        }
        chapters.push(StoryChapter { encounter: *encounter, title, rounds: teller.finish() });
    }
    chapters
}

/// Tells `events` that follow on from `state`, and gives how everyone stands after them. Unless they
/// `are_whole`, their last turn is still being taken.
pub fn tell_passage<'p>(
    setup: &'p Setup,
    state: &State,
    events: &[Event<'p>],
    are_whole: bool,
) -> (Vec<StoryRound>, Vec<MemberTotals>) {
    let mut board = RunningTotals::at(setup, state);
    let mut teller = Teller::new(&mut board);
    condensed(events).iter().for_each(|event| teller.see(event));
    teller.actor = teller.actor.filter(|_| are_whole);
    (teller.finish(), board.states)
}

/// The events, with strain that is bought or suffered a point at a time added together.
fn condensed<'p>(events: &[Event<'p>]) -> Vec<Event<'p>> {
    use Event::{Bought, Heals, Strain, Wounds};
    let add = |to: &mut Spendable, more: &Spendable| {
        *to = Spendable {
            advantage: to.advantage + more.advantage,
            triumph: to.triumph + more.triumph,
            threat: to.threat + more.threat,
            despair: to.despair + more.despair,
        };
    };
    let mut kept: Vec<Event> = Vec::new();
    for &event in events {
        kept.push(event);
        let repeated = match &mut kept[..] {
            [
                ..,
                Bought { what: Purchase::RecoverStrain, paid, .. },
                Heals { strain, .. },
                Bought { what: Purchase::RecoverStrain, paid: again, .. },
                Heals { strain: more, .. },
            ] => {
                add(paid, again);
                *strain += *more;
                2
            }
            [
                ..,
                Event::Mishap { what: Mishap::Strain, paid, .. },
                Strain { amount, total, .. } | Wounds { amount, total, .. },
                Event::Mishap { what: Mishap::Strain, paid: again, .. },
                Strain { amount: more, total: now, .. } | Wounds { amount: more, total: now, .. },
            ] => {
                add(paid, again);
                (*amount, *total) = (*amount + *more, *now);
                2
            }
            [.., Heals { who, wounds, strain }, Heals { who: same, wounds: w, strain: s }]
                if who == same =>
            {
                (*wounds, *strain) = (*wounds + *w, *strain + *s);
                1
            }
            _ => 0,
        };
        kept.truncate(kept.len() - repeated);
    }
    kept
}

/// Tells one encounter.
struct Teller<'b, 'p> {
    board: &'b mut RunningTotals<'p>,
    keep: Option<&'b mut Keep<'b>>,
    hits: Hits<'p>,
    rounds: Vec<StoryRound>,
    round: StoryRound,
    turn: StoryTurn,
    turns_told: usize,
    actor: Option<Id>,
    /// The last that was rolled.
    pool: Pool,
    /// The event before.
    last: Event<'p>,
    /// The action that is being taken, and a roll whose outcome is still to be told.
    action: Option<(Id, Action)>,
    untold: Option<Attempt>,
}

/// An attack or a check, as its roll stands.
#[derive(Clone, Copy)]
struct Attempt {
    who: Id,
    is_attack: bool,
    rolled: Symbols,
}

impl<'b, 'p> Teller<'b, 'p> {
    fn new(board: &'b mut RunningTotals<'p>) -> Self {
        Self {
            board,
            keep: None,
            hits: Hits::default(),
            rounds: Vec::new(),
            round: StoryRound { title: String::new(), turns: Vec::new() },
            turn: StoryTurn {
                actor: String::new(),
                side: None,
                lines: Vec::new(),
                states: Vec::new(),
            },
            turns_told: 0,
            actor: None,
            pool: Pool::default(),
            last: Event::Recovery,
            action: None,
            untold: None,
        }
    }

    fn set_scene(&mut self, encounter: &Encounter) {
        let is_under_way = self.board.setup.now.is_some();
        self.round.title = if is_under_way { "As it stands" } else { "Before the fight" }.into();
        let scene = opening::scene(self.board, encounter);
        scene.into_iter().for_each(|text| self.write(Emphasis::Deed, text));
    }

    fn finish(mut self) -> Vec<StoryRound> {
        self.tell_outcome();
        self.begin_round("");
        self.rounds
    }

    /// Says that an attack missed, or what came of a check, once `event` shows that its roll stands.
    fn follow_attempt(&mut self, event: &Event) {
        use Event::*;
        match (*event, &mut self.untold) {
            (Reroll { rolled, .. } | Result { rolled, .. }, Some(attempt)) => {
                attempt.rolled = rolled
            }
            (Talent { .. } | Affects { .. } | DestinySpent { .. } | Force { .. }, _) => {}
            (ForceSpent { way, .. }, Some(attempt)) => {
                attempt.rolled.success += way.modifiers[CheckGain::Success]
            }
            (Strain { cause: Cause::Choice, .. } | Wounds { cause: Cause::Choice, .. }, _) => {}
            _ => self.tell_outcome(),
        }
        match *event {
            Action { who, what } => self.action = Some((who, what)),
            Turn { .. } => self.action = None,
            Attack { who, rolled, .. } => {
                self.untold = Some(Attempt { who, is_attack: true, rolled })
            }
            Check { who, rolled, occasion: Occasion::Action, .. } => {
                self.untold = Some(Attempt { who, is_attack: false, rolled })
            }
            _ => {}
        }
    }

    fn tell_outcome(&mut self) {
        let Some(Attempt { who, is_attack, rolled }) = self.untold.take() else { return };
        let action = self.action.take_if(|(by, _)| *by == who && !is_attack);
        let words = match (rolled.passed(), is_attack) {
            (false, true) => Some("a miss".into()),
            (false, false) => Some("it fails".into()),
            (true, _) => action.and_then(|(_, it)| effects::success(self.board.setup, it, rolled)),
        };
        words.into_iter().for_each(|it| self.write(Emphasis::Result, capitalised(&it) + "."));
    }

    fn see(&mut self, event: &Event<'p>) {
        self.follow_attempt(event);
        match *event {
            Event::Round(number) => self.begin_round(&format!("Round {number}")),
            Event::Recovery => self.begin_round("Afterwards"),
            Event::Turn { who } => self.begin_turn(Some(who)),
            Event::Upkeep { .. } if self.actor.is_some() => self.begin_turn(None),
            Event::Upkeep { .. } => {}
            Event::End { outcome, rounds } => {
                self.begin_round("The end");
                self.write(Emphasis::Grave, opening::verdict(self.board, outcome, rounds));
                let fates = opening::fates(self.board);
                fates.into_iter().for_each(|fate| self.write(Emphasis::Result, fate));
            }
            _ => self.narrate(event),
        }
        self.hits.see(event);
        self.last = *event;
    }

    fn narrate(&mut self, event: &Event<'p>) {
        self.board.see(event);
        let setup = self.board.setup;
        match *event {
            Event::Destiny(pool) => {
                self.write(
                    Emphasis::Deed,
                    format!("Destiny Points: {}.", sentences::destiny(pool)),
                );
            }
            Event::Slot { owner } => self.add_slot(owner),
            Event::Hit { victim, damage, reduced, soak, dealt, harm } => {
                let hit = Hit { victim, damage, reduced, soak: soak.into(), dealt, harm };
                self.say(remark(Emphasis::Result, self.hits.sum(setup, hit)), event);
            }
            _ => sentences::of(self.board, &self.last, event)
                .into_iter()
                .for_each(|it| self.say(it, event)),
        }
        match *event {
            Event::Attack { pool, rolled, .. } | Event::Check { pool, rolled, .. } => {
                self.pool = pool;
                self.attach(Roll { pool, symbols: rolled });
            }
            Event::Reroll { rolled, .. } | Event::Result { rolled, .. } => {
                self.attach(Roll { pool: self.pool, symbols: rolled })
            }
            Event::Arrives { who } => {
                self.write(Emphasis::Result, opening::introduction(self.board, who));
            }
            _ => {}
        }
    }

    fn add_slot(&mut self, owner: Id) {
        let side = self.board.setup.stats(owner).side;
        let slot = if side == crate::rules::Side::Party { "PC" } else { "NPC" };
        match self.turn.lines.last_mut().filter(|_| matches!(self.last, Event::Slot { .. })) {
            Some(line) => line.text.insert_str(line.text.len() - 1, &format!(", {slot}")),
            None => self.write(Emphasis::Deed, format!("Initiative slots: {slot}.")),
        }
    }

    /// Puts a sentence on a line of its own, or after the one that is its cause.
    fn say(&mut self, Sentence { weight, subject, words }: Sentence, event: &Event) {
        let victim = if let Event::Hit { victim, .. } = self.last { Some(victim) } else { None };
        let follows = self.follows(event);
        let implied = victim.filter(|_| follows).or(self.actor);
        let named = subject.filter(|&who| Some(who) != implied || weight == Emphasis::Grave);
        let stop = if words.ends_with([':', '!']) { "" } else { "." };
        let text = match named {
            Some(who) => introduced(&self.board.setup.roster[who], &words) + stop,
            None => format!("{words}{stop}"),
        };
        let opening = if named.is_some() { text.clone() } else { capitalised(&text) };
        match self.turn.lines.last_mut() {
            Some(line) if line.text.ends_with(':') => line.text += &format!(" {text}"),
            Some(line) if follows => line.text += &format!(" {opening}"),
            _ => self.write(weight, opening),
        }
    }

    /// Whether `event` is the direct result of the one before it.
    fn follows(&self, event: &Event) -> bool {
        use Event::*;
        let causes = matches!(
            self.last,
            Hit { .. }
                | Bought { .. }
                | Mishap { .. }
                | Manoeuvre { .. }
                | Talent { .. }
                | Affects { .. }
        );
        let paid_for = matches!((self.last, event), (Strain { .. } | Wounds { .. }, Range { .. }));
        paid_for
            || causes
                && matches!(
                    event,
                    Wounds { .. }
                        | Strain { .. }
                        | Heals { .. }
                        | Condition { .. }
                        | Range { .. }
                        | Speed { .. }
                        | Weapon { .. }
                )
    }

    fn write(&mut self, weight: Emphasis, text: String) {
        self.turn.lines.push(StoryLine { weight, text, roll: None });
    }

    fn attach(&mut self, roll: Roll) {
        self.turn.lines.last_mut().into_iter().for_each(|line| line.roll = Some(roll));
    }

    fn begin_turn(&mut self, actor: Option<Id>) {
        if self.actor.is_some() && self.turn.lines.is_empty() {
            self.write(Emphasis::Deed, "Does nothing.".into());
        }
        let (setup, member) = (self.board.setup, actor.map(|id| &self.board.setup.roster[id]));
        let name = member.map_or_else(String::new, |member| match member.aboard {
            Some(vehicle) => format!("{}, in {}", member.name, setup.name(vehicle)),
            None => member.name.clone(),
        });
        let side = member.map(|member| member.side);
        let next = StoryTurn { actor: name, side, lines: Vec::new(), states: Vec::new() };
        let done = std::mem::replace(&mut self.turn, next);
        if !done.lines.is_empty() {
            self.turns_told += 1;
            let states = if self.turns_told <= MOST_STEPS { &self.board.states[..] } else { &[] };
            let mut done = StoryTurn { states: states.to_vec(), ..done };
            if self.keep.as_mut().is_none_or(|keep| keep(&mut done)) {
                self.round.turns.push(done);
            }
        }
        self.actor = actor;
    }

    fn begin_round(&mut self, title: &str) {
        self.begin_turn(None);
        let next = StoryRound { title: title.into(), turns: Vec::new() };
        let done = std::mem::replace(&mut self.round, next);
        if !done.turns.is_empty() {
            self.rounds.push(done);
        }
    }
}

/// `words` after a name. A group's may be singular or plural, and so stands apart from the verb.
fn introduced(member: &Member, words: &str) -> String {
    if member.size == 1 {
        return format!("{} {words}", member.name);
    }
    let bare = words.strip_prefix("is ").or_else(|| words.strip_prefix("has "));
    format!("{}: {}", member.name, bare.unwrap_or(words))
}
