use super::*;

fn binomial(n: u64, p: f64) -> impl Iterator<Item = (u64, f64)> {
    (0..=n).scan(n as f64 * (1.0 - p).ln(), move |log, x| {
        let chance = log.exp();
        *log += ((n - x) as f64 / (x + 1) as f64 * p / (1.0 - p)).ln();
        Some((x, chance))
    })
}

fn moments(values: &[(u32, u64)]) -> Moments {
    let mut moments = Moments::default();
    values.iter().for_each(|&(value, times)| moments.add_many(value, times));
    moments
}

#[test]
fn a_chance_has_wilsons_interval() {
    // Newcombe (1998), table II.
    for (times, fights, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)] {
        let estimate = Estimate::chance(times, fights);
        assert!((estimate.low - low).abs() < 5e-5 && (estimate.high - high).abs() < 5e-5);
    }
    assert_eq!(Estimate::chance(20, 20).high, 1.0);
    assert_eq!(Estimate::chance(0, 20).low, 0.0);
}

#[test]
fn intervals_cover_rare_and_common_events_alike() {
    let n = 2000;
    for expected in [0.05, 0.17, 0.5, 1.0, 2.0, 3.0, 5.0, 20.0, 1000.0, 1995.0, 1999.8] {
        let p = expected / n as f64;
        let coverage = |estimate: &dyn Fn(u64) -> Estimate| -> f64 {
            binomial(n, p).filter(|&(x, _)| estimate(x).covers(p)).map(|(_, chance)| chance).sum()
        };
        assert!(coverage(&|x| Estimate::chance(x, n)) > 0.93, "chance {p}");
        assert!(coverage(&|x| Estimate::mean(&moments(&[(1, x), (0, n - x)]))) > 0.93, "mean {p}");
    }
}

#[test]
fn a_common_count_has_the_usual_interval() {
    let estimate = Estimate::mean(&moments(&[(2, 500_000), (6, 500_000)]));
    assert_eq!(estimate.value, 4.0);
    assert!((estimate.margin() - 1.96 * 2.0 / 1000.0).abs() < 1e-5);
}

#[test]
fn the_quantiles_match_a_librarys() {
    assert!((Z - distrs::Normal::ppf(0.975, 0.0, 1.0)).abs() < 1e-12);
    for count in (2..200).chain([1000, 1_000_000]) {
        let exact = distrs::StudentsT::ppf(0.975, count as f64 - 1.0);
        assert!((student(count) - exact).abs() < 2e-3, "{count}");
    }
}

#[test]
fn the_largest_counts_overflow_nothing() {
    let half = crate::sim::MOST_FIGHTS / 2;
    let moments = moments(&[(u32::MAX, half), (u32::MAX - 2, half)]);
    assert_eq!(moments.mean(), f64::from(u32::MAX - 1));
    assert!((moments.variance() - 1.0).abs() < 1e-9);
}
