//! A fight that a test drives by hand.

use std::ops::{Deref, DerefMut};

use crate::dice::scripted::Scripted;
use crate::game::OpenTurn;
use crate::game::attack::Row;
use crate::game::event::SquadNews;
use crate::game::{Attack, Choice, Decision, Field, Mishap, Player, Purchase};
use crate::game::{Event, Fight, Outcome};
use crate::game::{Id, Mode, Set};
use crate::model::{Destiny, Scenario};
use crate::plan::Plan;
use crate::players::{OpenBriefing, Tactician, play_by_tactics};
use crate::rules::BySide;
use crate::text::{Word, fold};

/// A fight in its first round, before any turn, with no initiative rolled. It has Destiny Points
/// only if the scenario fixes them.
pub(super) struct Bench {
    pub plan: &'static Plan,
    fight: Box<Fight<'static, Prompted, Scripted, Vec<Event<'static>>>>,
    /// The latest attack, with the symbols that it left unspent.
    pub last: Option<Attack<'static>>,
    /// How the latest round ended the fight, if it did.
    pub ended: Option<Outcome>,
}

/// The scenario's tactics, but for one choice that a ruling makes, at the first decision it fits.
pub(super) struct Prompted {
    tactics: Tactician<'static>,
    pub prompt: Option<Choice>,
    /// If set, every talent that is offered is taken, and paid for up to this much.
    pub willing: Option<u8>,
    /// Whether dice are committed to keep up every power that can be.
    pub sustains: bool,
    /// The bonus to the injury in hand, as the latest offer of a reaction showed it.
    pub injury_bonus: i32,
}

impl AsRef<OpenBriefing<'static>> for Prompted {
    fn as_ref(&self) -> &OpenBriefing<'static> {
        self.tactics.as_ref()
    }
}

impl Player for Prompted {
    fn play_turn(turn: &mut impl OpenTurn<Self>) {
        play_by_tactics(turn);
    }

    fn begin(&mut self, field: &Field) {
        self.tactics.begin(field);
    }

    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: impl FnMut() -> u32,
    ) -> Choice {
        if let Decision::Reaction { context, .. } = decision {
            self.injury_bonus = context.injury.1;
        }
        match (self.willing, decision) {
            (Some(limit), Decision::Talent { effect, .. }) => {
                return Choice::Use(effect.strain_up_to.min(limit));
            }
            (Some(limit), Decision::Reaction { least, most, .. }) => {
                return Choice::Use(limit.clamp(least, most));
            }
            (Some(_), Decision::Recipient { among, .. }) => {
                return among.first().map_or(Choice::Pass, Choice::Who);
            }
            (_, Decision::ForcePoints { roll }) if self.sustains => {
                let kept = roll.power.ways.iter().position(|way| way.sustained_by.is_some());
                return kept.map_or(Choice::Pass, |place| Choice::Spend(place as u16));
            }
            _ => {}
        }
        let prompt = self.prompt.take_if(|&mut choice| field.is_legal(decision, choice));
        prompt.unwrap_or_else(|| self.tactics.choose(field, decision, tiebreak))
    }
}

/// One of the stock cast. `Troopers` are three stormtroopers with rifles. Any other name is a PC or
/// a nemesis with 2 in everything and no skills, whose weapons cannot buy a critical injury.
fn stock_entry(side: &str, name: &str) -> String {
    let kind = if side == "party" { "pc" } else { "nemesis" };
    let profile = match name {
        "Troopers" => r#"kind = "minion"
            size = 3
            agility = 3
            soak = 5
            wounds = 5
            skills = ["Ranged (Heavy)"]
            weapons = [{ name = "Rifle", skill = "Ranged (Heavy)", damage = 9, range = "long" }]"#
            .into(),
        _ => format!(
            r#"kind = "{}"
            soak = 2
            wounds = 12
            {}
            weapons = [
                {{ name = "Gun", skill = "Ranged (Light)", damage = 6, range = "extreme" }},
                {{ name = "Blade", skill = "Melee", damage = "+1", range = "engaged" }},
            ]"#,
            if name == "Rival" { "rival" } else { kind },
            if name == "Rival" { "" } else { "strain = 12" },
        ),
    };
    format!("[[{side}]]\nname = \"{name}\"\n{profile}\n")
}

/// A scenario of the stock cast, such as `Hero Ally v Foe Rival Troopers`: at Short range, the
/// party first, under `basic` tactics so that nothing is chosen unless the test does it.
/// `Hero v Foe then Rival` is a day.
pub(super) fn stock(cast: &str) -> String {
    let (party, adversaries) = cast.split_once(" v ").expect("two sides");
    let entries = |side, names: &str| -> String {
        names.split_whitespace().map(|name| stock_entry(side, name)).collect()
    };
    let encounter = |names| format!("[[encounters]]\n{}", entries("encounters.adversaries", names));
    let adversaries = match adversaries.split_once(" then ") {
        Some((first, second)) => encounter(first) + &encounter(second),
        None => entries("adversaries", adversaries),
    };
    let top = "range = 'short'\ninitiative = 'party-first'\ntactics = 'basic'\ndestiny = 'none'\n";
    format!("{top}{}{adversaries}", entries("party", party))
}

/// `toml` with each `PATH=VALUE` of `changes`.
pub(super) fn scenario(toml: &str, changes: &[&str]) -> Scenario {
    let mut scenario = Scenario::from_toml(toml).unwrap_or_else(|error| panic!("{error}"));
    for (path, value) in changes.iter().map(|change| change.split_once('=').expect(change)) {
        scenario.set(path.trim(), value.trim()).unwrap_or_else(|error| panic!("{error}"));
    }
    scenario
}

impl Bench {
    pub fn changed(toml: &str, changes: &[&str]) -> Self {
        let plan: &'static Plan = Box::leak(Box::new(Plan::plain(&scenario(toml, changes))));
        let player = Prompted {
            tactics: Tactician::new(&plan.briefings),
            prompt: None,
            willing: None,
            sustains: false,
            injury_bonus: 0,
        };
        let mut fight = Box::new(Fight::new(&plan.game, player, Scripted::default(), Vec::new()));

        fight.field.board.round = 1;
        fight.field.board.destiny = match plan.game.destiny {
            Destiny::Fixed { light, dark } => BySide([light, dark]),
            _ => BySide([0, 0]),
        };
        fight.observer.clear();
        Self { plan, fight, last: None, ended: None }
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        self.field.setup.roster.iter().position(|member| fold(&member.name) == fold(name))
    }

    pub fn id(&self, name: &str) -> Id {
        self.find(name).unwrap_or_else(|| panic!("no one is called {name}"))
    }

    pub fn name(&self, id: Id) -> &'static str {
        &self.field.setup.roster[id].name
    }

    /// Says how the next dice fall; see [`Scripted`].
    pub fn dice(&mut self, rolls: &str) -> &mut Self {
        self.roller.push(rolls);
        self
    }

    /// The first of `id`'s modes that has each of `words` as its weapon's name or its style.
    pub fn mode(&self, id: Id, words: &[&str]) -> &'static Mode {
        let fits = |mode: &&Mode| {
            let weapon = &self.field.stats(mode.owner).weapons[mode.weapon];
            let power =
                mode.power.map_or("", |at| &self.field.sheet(id).force.power(at).effect.name);
            let names = [&weapon.name, mode.style.name(), power].map(fold);
            words.iter().all(|word| names.contains(&fold(word)))
        };
        let mut modes = self.field.sheet(id).modes.iter();
        modes.find(fits).unwrap_or_else(|| panic!("{} has no {words:?}", self.name(id)))
    }

    /// Makes a whole attack, and keeps it as [`Bench::last`] for [`Bench::buy`] and
    /// [`Bench::suffer_mishap`]. Under `basic` tactics only critical injuries have been bought by then.
    pub fn attack(&mut self, by: Id, target: Id, mode: &'static Mode) {
        let (mut attack, start) = (self.field.declare(by, target, mode), self.observer.len());
        self.fight.attack(by, target, mode, 1);
        for event in &self.fight.observer[start..] {
            match *event {
                Event::Attack { rolled, .. }
                | Event::Reroll { rolled, .. }
                | Event::Result { rolled, .. } => {
                    (attack.rolled, attack.hit) = (rolled, rolled.passed());
                    attack.unspent = rolled.into();
                }
                Event::Hit { victim, damage, reduced, dealt, .. } => {
                    attack.wounds = if attack.struck.is_empty() { dealt } else { attack.wounds };
                    attack.deflected = if reduced > 0 { damage } else { attack.deflected };
                    attack.struck |= Set::of(if victim == attack.body { target } else { victim });
                }
                Event::Squad { what: SquadNews::TakesHit, .. } => attack.spent_on |= Row::HitPassed,
                Event::Bought { what, paid, .. } => attack.note(what, paid),
                Event::Mishap { paid, .. } => attack.unspent.pay(paid),
                _ => {}
            }
        }
        self.last = Some(attack);
    }

    /// Spends the latest attack's Advantage or Triumph, and tells whether the rules allowed it.
    pub fn buy(&mut self, what: Purchase) -> bool {
        let attack = self.last.as_mut().expect("an attack");
        self.fight.field.purchase_cost(attack, what).is_some() && self.fight.buy(attack, what)
    }

    /// Spends the latest attack's Threat or Despair, and tells whether the rules allowed it.
    pub fn suffer_mishap(&mut self, what: Mishap) -> bool {
        let attack = self.last.as_mut().expect("an attack");
        self.fight.field.mishap_cost(attack, what).is_some()
            && self.fight.suffer_mishap(attack, what)
    }
}

impl Deref for Bench {
    type Target = Fight<'static, Prompted, Scripted, Vec<Event<'static>>>;

    fn deref(&self) -> &Self::Target {
        &self.fight
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.fight
    }
}
