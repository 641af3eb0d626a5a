//! Rulings written as a referee would say them, so that a rule's test is one line:
//!
//! `Hero v Foe; Hero.Gun.Pierce=1; Hero attacks Foe: ss; Foe wounds is 7`
//!
//! Statements end at `;` or a line's end. First may come a cast (see [`stock`]; `Hero v Foe` if
//! none) and changes to the scenario as `--set` takes them. Each of the rest is a deed (see
//! [`Bench::carry_out`]) with its dice after a colon, or a reading (see [`Bench::read`]) with its
//! value after `is`. With `cannot`, as in `Hero cannot buy setback`, the rules must refuse.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bench::{Bench, stock};
use crate::dice::Dice;
use crate::game::Id;
use crate::game::event::{Cause, Occasion};
use crate::game::{Action, Manoeuvre, Mishap, Paid, Purchase, SquadMishap, SquadPurchase, Step};
use crate::game::{Effect, Event};
use crate::game::{Outcome, Record};
use crate::rules::talent::When;
use crate::rules::{Formation, Moment, Quality, Skill};
use crate::text::{Word, fold};

/// Plays every ruling in `rulings/TOPIC.txt`, and names all that fail. A ruling is a line and the
/// indented lines after it. `#` begins a heading, and a `given` line is put before each ruling up to
/// the next heading. The file is read as the test runs, so that changing it needs no build.
pub(super) fn hold(topic: &str) {
    hold_by(topic, play);
}

/// The same, with another way to `play` one.
pub(super) fn hold_by(topic: &str, play: fn(&str)) {
    let path = format!("{}/src/game/tests/rulings/{topic}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).expect(&path).replace("\n ", ";");
    let (mut given, mut played, mut failed) = ("", 0, Vec::new());
    for line in text.lines().filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            given = "";
        } else if let Some(common) = line.strip_prefix("given ") {
            given = common;
        } else {
            played += 1;
            let play = AssertUnwindSafe(|| play(&format!("{given}; {line}")));
            if let Err(cause) = catch_unwind(play) {
                failed.push(format!(
                    "{line}\n    {}",
                    cause.downcast_ref().unwrap_or(&String::new())
                ));
            }
        }
    }
    assert!(played > 0 && failed.is_empty(), "these do not hold:\n{}", failed.join("\n"));
}

fn statements(script: &str) -> impl Iterator<Item = &str> {
    script.split([';', '\n']).map(str::trim).filter(|statement| !statement.is_empty())
}

/// Sets up and plays `script`. Its changes and its cast count wherever they stand.
fn play(script: &str) {
    let (changes, rest): (Vec<_>, Vec<_>) = statements(script).partition(|one| one.contains('='));
    let (casts, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(|one| one.contains(" v "));
    Bench::changed(&stock(casts.last().unwrap_or(&"Hero v Foe")), &changes)
        .play_out(&rest.join(";"));
}

impl Bench {
    /// Plays deeds and checks readings. Each deed forgets the events before it.
    pub fn play_out(&mut self, script: &str) -> &mut Self {
        for statement in statements(script) {
            if let Some((reading, expected)) = statement.split_once(" is ") {
                let words: Vec<_> = reading.split_whitespace().collect();
                let found = self.read(&words);
                assert!(found == expected, "{reading} is {found}, not {expected}");
                continue;
            }
            let (deed, dice) = statement.split_once(':').unwrap_or((statement, ""));
            self.dice(dice).observer.clear();
            let mut words: Vec<_> = deed.split_whitespace().collect();
            let refused = words.get(1) == Some(&"cannot");
            let verb = refused.then(|| format!("{}s", words[2]));
            if let Some(verb) = &verb {
                words.splice(1..3, [verb.as_str()]);
            }
            assert!(self.carry_out(&words) != refused, "it is not so that {statement}");
        }
        self
    }

    /// Does a deed, and tells whether the rules allowed it.
    fn carry_out(&mut self, words: &[&str]) -> bool {
        match words {
            ["initiative"] => {
                self.open_first();
                self.begin();
            }
            // From now on everyone takes each talent that is offered, paying up to so much for it.
            ["willing"] => self.player.willing = Some(u8::MAX),
            ["willing", most] => self.player.willing = most.parse().ok(),
            ["sustaining"] => self.player.sustains = true,
            ["unwilling"] => self.player.willing = None,
            ["round"] => self.ended = self.play_round(),
            ["fight"] => {
                self.open_first();
                let mut record = Record::blank(self.field.setup);
                self.begin();
                self.start_round();
                let outcome = self.play_encounter();
                self.close(outcome, &mut record);
                self.ended = Some(outcome);
            }
            // Only the checks that open a round of a chase.
            ["chase"] => {
                let quarry = self.field.setup.goal.quarry.expect("a chase");
                self.open_chase_round(quarry);
            }
            ["breather"] => self.recover(),
            // As far as the first turn, or where the scenario has the fight under way.
            ["start"] => self.start(),
            // Recovers, and opens the day's second encounter.
            ["onward"] => {
                self.recover();
                self.open_next();
            }
            [who, verb, rest @ ..] => return self.deed(self.id(who), verb, rest),
            _ => panic!("{words:?} is no deed"),
        }
        true
    }

    fn open_first(&mut self) {
        self.field.board.round = 0;
        self.open_day();
    }

    fn play_round(&mut self) -> Option<Outcome> {
        self.start_round();
        while self.field.outcome().is_none()
            && let Some(next) = self.next_turn()
        {
            self.play_turn(next);
        }
        self.field.outcome().or_else(|| self.end_round())
    }

    fn deed(&mut self, id: Id, verb: &str, rest: &[&str]) -> bool {
        let number = |word: &str| word.parse::<i32>().expect(word);
        match (verb, rest) {
            // Only the start of a turn, for the test to go on with; or all of it, by its tactics.
            ("begins", []) => self.start_turn(id),
            ("plays", []) => self.take_turn(id),
            ("attacks", [target, how @ ..]) => self.attack(id, self.id(target), self.mode(id, how)),
            ("buys", _) => return self.buy(self.purchase(rest)),
            ("suffers", _) => return self.suffer_mishap(self.mishap(rest)),
            // A manoeuvre: for nothing; free or else for strain; free or else for the action.
            ("makes", _) => {
                let what = self.manoeuvre_named(id, rest);
                let is_move = matches!(what, Manoeuvre::Close(_) | Manoeuvre::Withdraw(_));
                return (!is_move || self.field.allows_manoeuvre(id, what))
                    && self.perform(id, what);
            }
            ("pays" | "trades", _) => {
                let what = self.manoeuvre_named(id, rest);
                let ways = [Paid::Free, Paid::Action, Paid::Strain].into_iter();
                let mut ways = ways.filter(|&paid| verb == "trades" || paid != Paid::Action);
                let paid =
                    ways.find(|&paid| self.field.allows_step(id, Step::Manoeuvre(what, paid)));
                return paid.is_some_and(|paid| self.manoeuvre(id, what, paid));
            }
            ("acts", _) => {
                let what = self.action(rest);
                self.take_step(id, Step::Action(what));
            }
            ("takes", ["step", "flee"]) => return self.field.allows_step(id, Step::Flee),
            // Whether it could take that action now, as its turn stands.
            ("chooses", _) => return self.field.allows_step(id, Step::Action(self.action(rest))),
            ("takes", ["step", what @ ..]) => {
                return self.field.allows_action(id, self.action(what));
            }
            ("uses", [place]) => {
                let step = Step::Incidental(number(place) as usize);
                return self.field.allows_step(id, step) && self.take_step(id, step);
            }
            // A step by the end of its talent's name, which the rules must allow.
            ("invokes", [name]) => {
                let is_it = |effect: &Effect| fold(&effect.name).ends_with(&fold(name));
                let effects = self.field.sheet(id).effects.iter().flatten();
                let mut named = effects.filter(|it| it.when.is_step() && is_it(it));
                let Some(effect) = named.find(|it| self.field.allows_effect(id, it)) else {
                    return false;
                };
                self.use_talent(id, effect);
            }
            ("commits", [place, dice]) => {
                let (place, dice) = (number(place) as u8, number(dice) as u8);
                let steps = [
                    Step::Action(Action::Commit { place, dice }),
                    Step::Manoeuvre(Manoeuvre::Commit { place, dice }, Paid::Free),
                ];
                let step = steps.into_iter().find(|&step| self.field.allows_step(id, step));
                return step.is_some_and(|step| self.take_step(id, step));
            }
            ("releases", [place]) => {
                let step = Step::Release(number(place) as u8);
                return self.field.allows_step(id, step) && self.take_step(id, step);
            }
            ("dismisses", []) => return self.take_step(id, Step::EndSquad),
            ("quits", []) => {
                let surrenders = self.plan.briefings[0].habits[id].orders.surrender;
                self.take_step(id, if surrenders { Step::Surrender } else { Step::Flee });
            }
            ("takes", [amount, "wounds"]) => self.wound(id, number(amount), Cause::Fire),
            ("takes", [amount, "strain"]) => self.strain(id, number(amount), Cause::Stun),
            ("heals", [wounds, strain]) => self.heal(id, number(wounds), number(strain)),
            // On the critical table.
            ("rolls", [bonus]) => _ = self.roll_injury(id, number(bonus), false, false),
            // Its `result` has what Force dice add.
            ("checks", [skill]) => {
                let rolled =
                    self.check(id, Occasion::Action, Skill::parse(skill).expect(skill), Dice::NONE);
                self.observer.push(Event::Reroll { who: id, rolled });
            }
            ("checks", [skill, difficulty]) => {
                let (skill, dice) =
                    (Skill::parse(skill).expect(skill), Dice::difficulty(number(difficulty) as u8));
                self.check(id, Occasion::Action, skill, dice);
            }
            // All of a turn's beginning and end, with nothing done between.
            ("idles", []) => {
                self.start_turn(id);
                self.field.tick(Moment::TurnStart, Some(id));
                self.deed(id, "ends", &[]);
            }
            ("ends", []) => {
                self.react_to(When::TurnEnd, id, None);
                self.field.tick(Moment::TurnEnd, Some(id));
            }
            ("fears", [difficulty]) => self.fear(id, number(difficulty) as u8, 0),
            _ => panic!("{verb} {rest:?} is no deed"),
        }
        true
    }

    fn manoeuvre_named(&self, id: Id, words: &[&str]) -> Manoeuvre {
        match words {
            ["aim"] => Manoeuvre::Aim,
            ["cover"] => Manoeuvre::TakeCover,
            ["squad"] => Manoeuvre::FormSquad,
            ["formation", which] => Manoeuvre::Formation(Formation::parse(which).expect(which)),
            ["stance"] => Manoeuvre::GuardedStance,
            ["assist", ally] => Manoeuvre::Assist(self.id(ally)),
            ["prone"] => Manoeuvre::DropProne,
            ["stand"] => Manoeuvre::Stand,
            ["close", other] => Manoeuvre::Close(self.id(other)),
            ["withdraw", other] => Manoeuvre::Withdraw(self.id(other)),
            ["draw", weapon] => {
                let mode = self.mode(id, &[weapon]);
                Manoeuvre::Draw { weapon: mode.weapon, with: mode.kept_in_hand() }
            }
            ["prepare", weapon] => Manoeuvre::Prepare(self.mode(id, &[weapon]).weapon),
            ["ready-stimpack"] => Manoeuvre::ReadyStimpack,
            ["stimpack", patient] => Manoeuvre::Stimpack(self.id(patient)),
            ["prime", place] => Manoeuvre::ReadyTalent(place.parse().expect(place)),
            ["talent", place] => Manoeuvre::Talent(place.parse().expect(place)),
            _ => panic!("{words:?} is no manoeuvre"),
        }
    }

    fn action(&self, words: &[&str]) -> Action {
        match words {
            ["treat", patient] => Action::Treat(self.id(patient)),
            ["operate", patient] => Action::Operate(self.id(patient)),
            ["lose-them"] => Action::LoseThem,
            ["douse"] => Action::Douse,
            ["break-free"] => Action::BreakFree,
            ["talent", place] => Action::Talent(place.parse().expect(place)),
            _ => panic!("{words:?} is no action"),
        }
    }

    fn purchase(&self, words: &[&str]) -> Purchase {
        match words {
            ["hit", victim] => Purchase::Hit(self.id(victim)),
            ["formation", which] => {
                Purchase::Squad(SquadPurchase::Formation(Formation::parse(which).expect(which)))
            }
            ["volley"] => Purchase::Squad(SquadPurchase::Attack),
            ["separation"] => Purchase::Squad(SquadPurchase::Separate),
            ["removal"] => Purchase::Squad(SquadPurchase::Remove),
            ["second"] => Purchase::SecondWeapon,
            ["ignite", victim] => Purchase::Ignite(self.id(victim)),
            ["talent", place] => Purchase::Talent(place.parse().expect(place)),
            ["strain"] => Purchase::RecoverStrain,
            ["boost"] => Purchase::BoostNextAlly,
            ["boost", ally] => Purchase::Boost(self.id(ally)),
            ["setback"] => Purchase::Setback,
            ["manoeuvre"] => Purchase::Manoeuvre,
            ["expose"] => Purchase::Expose,
            ["ignore-environment"] => Purchase::IgnoreEnvironment,
            ["defence", kind] => Purchase::Defend(*kind == "melee"),
            ["disarm"] => Purchase::Disarm,
            ["hinder"] => Purchase::Hinder,
            ["upgrade", ally] => Purchase::Upgrade(self.id(ally)),
            [quality] => Purchase::Quality(Quality::parse(quality).expect(quality)),
            _ => panic!("{words:?} is no purchase"),
        }
    }

    fn mishap(&self, words: &[&str]) -> Mishap {
        match words {
            ["strain"] => Mishap::Strain,
            ["separation"] => Mishap::Squad(SquadMishap::Separated),
            ["exposure"] => Mishap::Squad(SquadMishap::LeaderExposed),
            ["disorder"] => Mishap::Squad(SquadMishap::FormationBreaks),
            ["wingmen"] => Mishap::Squad(SquadMishap::Collision),
            ["disbanding"] => Mishap::Squad(SquadMishap::Ends),
            ["footing"] => Mishap::LoseFooting,
            ["manoeuvre"] => Mishap::OpponentManoeuvres,
            ["boost"] => Mishap::BoostTarget,
            ["setback"] => Mishap::Setback,
            ["prone"] => Mishap::Prone,
            ["empty"] => Mishap::OutOfAmmo,
            ["upgrade"] => Mishap::Upgrade,
            ["damage"] => Mishap::DamageWeapon,
            ["riposte"] => Mishap::Riposte,
            ["ledge"] => Mishap::OverTheLedge,
            ["shield"] => Mishap::ShieldFails,
            ["detonation"] => Mishap::Detonate,
            ["burn", ally] => Mishap::BurnAlly(self.id(ally)),
            _ => panic!("{words:?} is no mishap"),
        }
    }
}
