//! A player of one's own, through the library.

mod common;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use longodds::play::{Choice, Decision, Player};
use longodds::replay::Event;
use longodds::{Figure, Kind, MemoryFiles, RangeBand, Scenario, Side, Simulation};

/// One shot wins it, and there is time for one. The target cannot hurt back.
const ONE_SHOT: &str = r#"
range = "medium"
initiative = "party-first"
max_rounds = 1
destiny = { light = 0, dark = 0 }
party = [{ name = "Kessa", agility = 1, soak = 3, wounds = 12, strain = 12, weapons = [
    { name = "Pistol", skill = "Ranged (Light)", damage = 9, range = "medium" },
] }]
adversaries = [{ name = "Dummy", kind = "minion", size = 1, soak = 0, wounds = 1 }]
"#;

/// Leaves everything to the tactics.
struct Silent;

impl Player for Silent {
    fn plays(&self, _: Side) -> bool {
        true
    }

    fn choose<'d>(&self, _: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
        None
    }
}

/// In its turn, takes the first of these that it can, and else ends the turn.
struct Prefers(&'static [(&'static str, &'static str)]);

impl Player for Prefers {
    fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
        let choices = decision.choices();
        let find = |&(what, how)| choices.iter().find(|it| it.what() == what && it.how() == how);
        self.0.iter().find_map(find).or_else(|| find(&("pass", "")))
    }
}

/// Reads all that it is shown, and lets that pick its choice or none.
struct Erratic;

impl Player for Erratic {
    fn plays(&self, _: Side) -> bool {
        true
    }

    fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
        let (mut seen, state, who) = (DefaultHasher::new(), decision.state(), decision.who());
        (format!("{decision} {decision:?}"), state.round(), state.destiny(who.side()))
            .hash(&mut seen);
        for it in state.combatants() {
            (it.wounds(), it.strain(), it.soak(), it.members(), it.is_standing()).hash(&mut seen);
            (it.conditions(), it.range_to(who), it.aboard().map(|it| it.name())).hash(&mut seen);
        }
        let choices = decision.choices();
        let is_attack = |choice: &&Choice| choice.pool().is_some();
        assert!(
            choices.iter().filter(is_attack).all(|it| it.target().unwrap().side() != who.side())
        );
        choices.get(seen.finish() as usize % (2 * choices.len()))
    }
}

fn bundled() -> Vec<(String, Scenario)> {
    let (mut files, mut names) = (MemoryFiles::default(), Vec::new());
    for folder in ["scenarios", "scenarios/parties"] {
        for path in std::fs::read_dir(common::source(folder)).unwrap().map(|it| it.unwrap().path())
        {
            let name = format!("{folder}/{}", path.file_name().unwrap().display());
            if let Ok(bytes) = std::fs::read(&path) {
                files.insert(&name, bytes.clone());
                names.extend(
                    (folder == "scenarios" && name.ends_with(".toml")).then_some((name, bytes)),
                );
            }
        }
    }
    assert!(names.len() > 20);
    let load = |(name, bytes): (String, Vec<u8>)| {
        let scenario = Scenario::load(&name, &bytes, &files).unwrap();
        (name, scenario)
    };
    names.into_iter().map(load).collect()
}

#[test]
fn a_player_who_says_nothing_plays_the_fights_of_a_run() {
    let simulation = Simulation::new().fights(30);
    for (name, scenario) in bundled() {
        let (own, run) = (simulation.run_with(&scenario, &Silent), simulation.run(&scenario));
        let (own, run) = (own.unwrap(), run.unwrap());
        for figure in [Figure::PartyWin, Figure::MeanAttacks, Figure::MeanPcWounds] {
            assert_eq!(own.estimate(figure), run.estimate(figure), "{name}");
        }
        let told = simulation.replay_with(&scenario, 3, &Silent).unwrap().events();
        assert_eq!(told, simulation.replay(&scenario, 3).events(), "{name}");
    }
}

#[test]
fn any_choices_give_the_same_figures_on_any_number_of_threads() {
    for (name, mut scenario) in bundled() {
        scenario.set("max_rounds", "5").unwrap();
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Simulation::new().fights(3).run_with(&scenario, &Erratic)).unwrap()
        });
        assert_eq!(one, three, "{name}");
    }
}

#[test]
fn its_choices_have_their_exact_odds() {
    let scenario = Scenario::from_toml(ONE_SHOT).unwrap();
    // The Difficulty dice show no failure on 5 faces in 8, one on 2 and two on 1. The Ability die
    // shows one success on 3 faces in 8 and two on 1, and a Boost die one on 2 faces in 6.
    let at_most = [25.0, 45.0, 59.0].map(|ways| ways / 64.0);
    let plain = 3.0 / 8.0 * at_most[0] + 1.0 / 8.0 * at_most[1];
    let one_more = 4.0 / 8.0 * at_most[0] + 3.0 / 8.0 * at_most[1] + 1.0 / 8.0 * at_most[2];
    for (player, chance) in [
        (Prefers(&[]), 0.0),
        (Prefers(&[("attack", "plain")]), plain),
        (Prefers(&[("aim", "free"), ("attack", "plain")]), (4.0 * plain + 2.0 * one_more) / 6.0),
    ] {
        let figures = Simulation::new().precision(0.02).run_with(&scenario, &player).unwrap();
        let wins = figures.estimate(Figure::PartyWin);
        assert!((wins.value - chance).abs() <= 2.0 * wins.margin(), "{wins:?} {chance}");
        assert!(wins.margin() <= 0.02);
    }
}

#[test]
fn it_sees_the_fight_as_it_stands() {
    struct Looks;
    impl Player for Looks {
        fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
            let find = |what, how| {
                decision.choices().iter().find(|it| it.what() == what && it.how() == how)
            };
            let (attack, kessa) = (find("attack", "plain")?, decision.who());
            let dummy = decision.state().combatant("Dummy").unwrap();
            assert_eq!((attack.target(), attack.detail()), (Some(dummy), "Pistol"));
            assert_eq!((decision.asked(), decision.state().round()), ("turn", 1));
            assert_eq!((kessa.name(), kessa.kind(), kessa.soak()), ("Kessa", Some(Kind::Pc), 3));
            assert_eq!((kessa.strain_threshold(), dummy.strain_threshold()), (Some(12), None));
            assert_eq!((kessa.wound_threshold(), kessa.range_to(dummy)), (12, RangeBand::Medium));
            assert_eq!((kessa.wounds_left(), dummy.wounds_left()), (12, 1));
            let aim = find("aim", "free").or(find("aim", "strain"));
            let expected = match aim.map(Choice::how) {
                Some("free") => (0, "gpp", false),
                Some(_) => (0, "gbpp", true),
                None => (2, "gbbpp", true),
            };
            let (pool, is_aiming) = (attack.pool().unwrap(), kessa.conditions() == ["aiming"]);
            assert_eq!((kessa.strain(), &*pool.to_string(), is_aiming), expected);
            aim.or(Some(attack))
        }
    }
    let scenario = Scenario::from_toml(ONE_SHOT).unwrap();
    let events = Simulation::new().replay_with(&scenario, 0, &Looks).unwrap().events();
    let attack = events.iter().find(|event| event.kind() == "attack").unwrap();
    assert_eq!(attack.number("pool.boost"), Some(2));
}

#[test]
fn a_review_finds_what_a_turn_gives_away() {
    let (scenario, simulation) =
        (Scenario::from_toml(ONE_SHOT).unwrap(), Simulation::new().fights(12));
    let odds = |pool: &str| {
        let odds = pool.parse::<longodds::odds::Pool>().unwrap().odds().unwrap();
        odds.chance(|roll| roll.success > 0)
    };
    // The best turn closes to short range and aims, which is better than aiming twice.
    let best = odds("gbp");
    assert!(best > odds("gbbpp"));
    for (player, own, played) in [
        (Prefers(&[]), 0.0, "Kessa waits"),
        (Prefers(&[("attack", "plain")]), odds("gpp"), "Kessa attacks Dummy with Pistol"),
    ] {
        let review = simulation.review_with(&scenario, &player).unwrap();
        let (lost, worst) = (review.lost(Side::Party).unwrap(), &review.blunders()[0]);
        assert!((lost.value - (best - own)).abs() <= 2.0 * lost.margin(), "{lost:?}");
        assert_eq!((review.turns(), review.lost(Side::Adversaries)), (12, None));
        assert!(worst.played == played && worst.better.contains("moves toward"), "{worst:?}");
    }
    let tactics = simulation.review(&scenario).unwrap();
    assert!(tactics.lost(Side::Adversaries).is_some() && tactics.turns() > 12);
    assert!(simulation.precision(0.1).review(&scenario).is_err());
}

#[test]
fn the_dice_that_it_is_shown_are_those_that_are_rolled() {
    /// Readies a talent and attacks, declines all else, and keeps the dice that it was shown.
    #[derive(Default)]
    struct Keeps(Mutex<Vec<Option<String>>>);
    impl Player for Keeps {
        fn plays(&self, _: Side) -> bool {
            true
        }

        fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
            let steps =
                [("talent", "free"), ("attack", "plain"), ("draw", "free"), ("close", "free")];
            let choices = decision.choices();
            let find = |(what, how)| choices.iter().find(|it| it.what() == what && it.how() == how);
            let step = steps.into_iter().find_map(find).filter(|_| decision.asked() == "turn");
            let attack = step.filter(|it| it.what() == "attack");
            self.0.lock().unwrap().extend(attack.map(|it| it.pool().map(|pool| pool.to_string())));
            step.or(choices.first())
        }
    }
    let veterans =
        Scenario::from_toml("range = 'short'\nparty = 'veteran'\nadversaries = ['Rancor']");
    let mut compared = 0;
    for (name, scenario) in bundled().into_iter().chain([("veterans".into(), veterans.unwrap())]) {
        let player = Keeps::default();
        let events = Simulation::new().replay_with(&scenario, 0, &player).unwrap().events();
        let is_chosen = |it: &&Event| it.kind() == "attack" && it.flag("again") == Some(false);
        let attacks: Vec<_> = events.iter().filter(is_chosen).collect();
        let shown = player.0.into_inner().unwrap();
        assert_eq!(shown.len(), attacks.len(), "{name}");
        for (shown, attack) in shown.into_iter().zip(attacks).filter(|it| it.0.is_some()) {
            let kinds = ["proficiency", "ability", "boost", "challenge", "difficulty", "setback"];
            let count = |kind| attack.number(&format!("pool.{kind}")).unwrap() as usize;
            let dice = kinds.into_iter().zip(["y", "g", "b", "r", "p", "k"]);
            let rolled: String = dice.map(|(kind, letter)| letter.repeat(count(kind))).collect();
            assert_eq!(shown, Some(rolled), "{name}: {attack:?}");
            compared += 1;
        }
    }
    assert!(compared > 200);
}

#[test]
fn a_side_is_not_charged_with_the_other_sides_reactions() {
    /// Makes the dummy harder to hit, which the tactics do not spend Destiny on.
    struct Shields(bool);
    impl Player for Shields {
        fn plays(&self, _: Side) -> bool {
            true
        }

        fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
            let is_asked = self.0 && decision.asked() == "upgrade_difficulty";
            is_asked.then(|| decision.choices().iter().find(|it| it.what() == "accept")).flatten()
        }
    }
    let mut scenario = Scenario::from_toml(ONE_SHOT).unwrap();
    scenario.set("destiny.dark", "1").unwrap();
    let [with, without] = [true, false].map(|shields| {
        let figures = Simulation::new().fights(500).run_with(&scenario, &Shields(shields)).unwrap();
        let review = Simulation::new().fights(2).review_with(&scenario, &Shields(shields)).unwrap();
        (figures, review.lost(Side::Party))
    });
    assert!(with.0 != without.0 && with.1 == without.1);
}

#[test]
fn basic_tactics_are_refused_for_its_own_side_alone() {
    let (mut scenario, few) = (Scenario::from_toml(ONE_SHOT).unwrap(), Simulation::new().fights(1));
    scenario.set("Dummy.play.tactics", "basic").unwrap();
    assert!(few.run_with(&scenario, &Prefers(&[])).is_ok());
    assert!(few.run_with(&scenario, &Silent).unwrap_err().to_string().contains("`basic`"));
    assert!(few.replay_with(&scenario, 0, &Silent).is_err());
    assert!(few.review_with(&scenario, &Silent).is_err());
}

#[test]
fn a_squad_stands_with_its_leader() {
    struct Looks(Mutex<u32>);
    impl Player for Looks {
        fn choose<'d>(&self, decision: &'d Decision<'d>) -> Option<&'d Choice<'d>> {
            let [leader, squad] =
                ["Boss", "Guards"].map(|it| decision.state().combatant(it).unwrap());
            if leader.is_standing() && squad.members() > 0 {
                let who = decision.who();
                assert!(squad.is_standing() && who.range_to(squad) == who.range_to(leader));
                *self.0.lock().unwrap() += u32::from(who.range_to(squad) != RangeBand::Medium);
            }
            None
        }
    }
    let mut scenario = Scenario::from_toml(ONE_SHOT).unwrap();
    let adversaries = r#"[
        { name = "Boss", kind = "nemesis", soak = 20, wounds = 9, strain = 20, leads = "Guards" },
        { name = "Guards", kind = "minion", size = 9, soak = 20, wounds = 1 },
    ]"#;
    scenario.set_all([("adversaries", adversaries), ("max_rounds", "3")]).unwrap();
    let player = Looks(0.into());
    Simulation::new().fights(1).run_with(&scenario, &player).unwrap();
    assert!(player.0.into_inner().unwrap() > 0);
}
