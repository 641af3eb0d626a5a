//! Studies on real fights. tests/studies.rs has the commands.

use std::sync::atomic::{AtomicU64, Ordering};

use super::tune::Wish;
use super::*;
use crate::scenario::{NoFiles, examples};
use crate::sim::{Cancelled, Watch};
use crate::text::Word;

/// In the order of expected.csv, which has their exact figures.
const EXACT: [&str; 3] = [
    include_str!("../../tests/exact/brawl.toml"),
    include_str!("../../tests/exact/duel.toml"),
    include_str!("../../tests/exact/squads.toml"),
];
const SEEDS: u64 = 300;

fn exact(place: usize) -> Scenario {
    Scenario::from_toml(EXACT[place]).unwrap()
}

fn truth(place: usize) -> Vec<(Measure, f64)> {
    let mut lines = include_str!("../../tests/exact/expected.csv").lines();
    let cells = lines.next().unwrap().split(',').zip(lines.nth(place).unwrap().split(','));
    let figure =
        |(name, value): (&str, &str)| Some((Figure::parse(name)?.into(), value.parse().ok()?));
    cells.filter_map(figure).collect()
}

fn contrast(a: &Scenario, b: &Variant, measures: &[Measure], seed: u64, fights: u64) -> Contrast {
    let (label, others) = (String::new(), vec![(String::new(), b.clone())]);
    let setup = CompareSetup { label, scenario: a.clone(), others, measures: measures.into() };
    setup.play(Sampling { seed, fights: Some(fights) }, &()).unwrap().others.remove(0)
}

fn changed(scenario: &Scenario, settings: &str) -> Variant {
    Variant::new(scenario, PathValue::parse_all(settings).unwrap(), &NoFiles).unwrap()
}

/// The range allows for the luck of 300 seeds, in the worst of some twenty figures.
#[track_caller]
fn assert_covers(contrasts: &[Contrast], measure: &Measure, truth: f64) -> f64 {
    let covering = contrasts.iter().filter(|it| it.difference(measure).change.covers(truth));
    let share = covering.count() as f64 / contrasts.len() as f64;
    assert!((0.89..=0.995).contains(&share), "{measure} is covered {share} of the time");
    share
}

#[test]
fn paired_intervals_cover_the_exact_difference_nineteen_times_in_twenty() {
    let mut shares = Vec::new();
    for (a, b) in [(0, 1), (1, 2), (2, 0)] {
        let (base, other) = (exact(a), Variant::of(exact(b)));
        let contrasts: Vec<_> =
            (0..SEEDS).map(|seed| contrast(&base, &other, &[], seed, 150)).collect();
        for ((measure, from), (_, to)) in truth(a).into_iter().zip(truth(b)) {
            // Neither the duel nor the squads are drawn, so there is nothing to miss.
            if from.max(to) > 0.001 {
                shares.push(assert_covers(&contrasts, &measure, to - from));
            }
        }
    }
    let overall = shares.iter().sum::<f64>() / shares.len() as f64;
    println!("{} figures, covered {overall:.4} of the time", shares.len());
    assert!(shares.len() == 20 && (0.935..=0.965).contains(&overall));
}

#[test]
fn they_cover_a_small_change_too_and_are_narrower_for_the_pairing() {
    let base = exact(1);
    let other = changed(&base, "Gunslinger.soak=5");
    let measures = ["party_win", "Troopers.lost"].map(|it| Measure::parse(it, &base).unwrap());
    let contrasts: Vec<_> =
        (0..SEEDS).map(|seed| contrast(&base, &other, &measures, seed, 600)).collect();
    for measure in &measures {
        // The mean of all seeds is seventeen times nearer the truth than any one of them.
        let changes = contrasts.iter().map(|it| it.difference(measure).change.value);
        assert_covers(&contrasts, measure, changes.sum::<f64>() / SEEDS as f64);
        let Difference { a, change, .. } = contrasts[0].difference(measure);
        assert!(change.margin() < a.margin());
    }
}

#[test]
fn a_combatants_measure_agrees_with_the_figure_that_it_must_equal() {
    let base = exact(1);
    let measures =
        ["gunslinger.down", "Troopers.down"].map(|it| Measure::parse(it, &base).unwrap());
    let contrast = contrast(&base, &changed(&base, "Gunslinger.wounds=20"), &measures, 1, 2000);
    for (measure, figure) in measures.iter().zip([Figure::AnyPcDown, Figure::PartyWin]) {
        let own = Difference { measure: figure.into(), ..contrast.difference(measure).clone() };
        assert_eq!(&own, contrast.difference(&figure.into()));
        assert_eq!(own.evidence, Evidence::Real);
    }
}

#[test]
fn the_counts_of_copies_add_up() {
    let base = changed(&exact(1), "Troopers.count=2").scenario.as_ref().clone();
    let typed =
        ["Troopers.attacks", "Troopers 1.attacks", "Troopers 2.attacks", "Gunslinger.attacks"];
    let measures = typed.map(|it| Measure::parse(it, &base).unwrap());
    let played = contrast(&base, &Variant::of(base.clone()), &measures, 1, 512).variant;
    let [both, first, second, own] = measures.map(|measure| played.estimate(&measure).value);
    assert!(first > 0.0 && second > 0.0 && both == first + second);
    assert_eq!(both + own, played.summary.estimate(Figure::MeanAttacks).value);
}

#[test]
fn every_usual_change_and_offer_fits_every_bundled_scenario() {
    let mut files = crate::scenario::MemoryFiles::default();
    files.insert("parties/crew.toml", include_str!("../../scenarios/parties/crew.toml"));
    for example in examples() {
        let scenario = Scenario::load(example.name, example.text.as_bytes(), &files).unwrap();
        let mut trials: Vec<_> =
            matters::changes::usual(&scenario).into_iter().map(|it| it.settings).collect();
        let aspects = tune::offers::Offers::new(&scenario, None).aspects;
        assert!(trials.len() > 10 && aspects.len() > 1, "{}", example.name);
        for aspect in aspects {
            let ends = [aspect.changes.first(), aspect.changes.last()];
            trials.extend(ends.into_iter().flatten().map(|change| change.settings.clone()));
        }
        for settings in trials {
            // Taking someone away may leave a side empty, or an order without its subject.
            let removes = settings.iter().any(|it| it.path.ends_with("count") && it.value == "0");
            if let Err(error) = Variant::new(&scenario, settings, &NoFiles) {
                assert!(removes, "{}: {error}", example.name);
            }
        }
    }
}

/// Counts fights, and stops after so many.
struct Meter {
    expected: AtomicU64,
    played: AtomicU64,
    most: u64,
}

impl Watch for Meter {
    fn expect(&self, fights: u64) {
        self.expected.fetch_add(fights, Ordering::Relaxed);
    }

    fn played(&self, fights: u64) {
        self.played.fetch_add(fights, Ordering::Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.played.load(Ordering::Relaxed) >= self.most
    }
}

#[test]
fn a_study_announces_just_the_fights_that_it_plays_and_can_be_stopped() {
    let sampling = Sampling { seed: 1, fights: Some(500) };
    let knobs = || vec![Knob::parse("Troopers.size=1..9").unwrap()];
    let hard = || Wish::Target(Target::Difficulty(crate::stats::Difficulty::Hard));
    type Play<'a> = &'a dyn Fn(&dyn Watch) -> Result<(), Error>;
    let tune = |knobs, watch: &dyn Watch| {
        TuneSetup::new(exact(1), knobs, hard(), 0.05, &NoFiles)?.play(sampling, watch).map(drop)
    };
    let studies: [Play; 5] = [
        &|it| SweepSetup::new(exact(1), knobs(), vec![], &NoFiles)?.play(sampling, it).map(drop),
        &|it| Ok(GroupsSetup::new(exact(1), None, Some(6), true)?.play(sampling, it).map(drop)?),
        &|it| {
            let setup = MattersSetup::new(exact(1), None, &[], vec![], &NoFiles)?;
            Ok(setup.play(sampling, it).map(drop)?)
        },
        &|it| tune(knobs(), it),
        &|it| tune(Vec::new(), it),
    ];
    for study in studies {
        let meter = |most| Meter { expected: 0.into(), played: 0.into(), most };
        let whole = meter(u64::MAX);
        assert_eq!((study(&whole), study(&meter(1))), (Ok(()), Err(Cancelled.into())));
        assert_eq!(whole.expected.into_inner(), whole.played.into_inner());
    }
}

#[test]
fn a_sweep_keeps_the_premises_of_each_variant_and_only_one_scenario() {
    let knobs = ["rules.autofire=all", "Troopers.size=1..9"].map(|it| Knob::parse(it).unwrap());
    let setup = SweepSetup::new(exact(1), knobs.into(), vec![], &NoFiles).unwrap();
    let sweep = setup.play(Sampling { seed: 1, fights: Some(2) }, &()).unwrap();
    assert_eq!(std::sync::Arc::strong_count(&sweep.variants[0].scenario), sweep.variants.len());
    for variant in &sweep.variants {
        let whole = Variant::new(&exact(1), variant.settings.clone(), &NoFiles).unwrap();
        assert_eq!(variant.premises(), whole.premises());
    }
}
