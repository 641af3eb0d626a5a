//! What `tune` aims at, and how far a variant is from it.

use super::change::Way;
use super::smallest::Fit;
use crate::diagnostic::Problem;
use crate::model::Scenario;
use crate::stats::estimate::Z;
use crate::stats::verdict::STALEMATE;
use crate::stats::{Difficulty, Estimate, Figure, Summary};
use crate::study::{Measure, Variant, danger};
use crate::text::Word;

/// How near a figure must come, unless told otherwise.
pub const DEFAULT_TOLERANCE: f64 = 0.05;

/// Stretches a 95% interval to over three standard errors, so that the search, which looks at
/// many candidates many times, seldom drops the right one.
const CAUTION: f64 = 1.7;
const HALF_A_RUNG: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Figure {
        measure: Measure,
        value: f64,
    },
    /// The search aims at the middle of the rung.
    Difficulty(Difficulty),
    /// The danger of these fights.
    Like(Box<Summary>),
}

impl Target {
    /// Reads `party_win=0.8`, `party_win=80%`, `Vos.down=0.5` or `hard`.
    pub fn parse(typed: &str, scenario: &Scenario) -> Result<Self, Problem> {
        let at_flag = |problem: Problem| problem.at(&format!("--target {typed}"), None);
        match typed.rsplit_once('=') {
            Some((key, word)) if crate::text::same(key, "difficulty") => difficulty(word),
            Some((measure, value)) => Measure::parse(measure, scenario)
                .and_then(|measure| Ok(Self::Figure { value: amount(value, &measure)?, measure })),
            None => difficulty(typed),
        }
        .map_err(at_flag)
    }

    /// The figure that says most about whether the target is met.
    pub fn measure(&self) -> Measure {
        match self {
            Self::Figure { measure, .. } => measure.clone(),
            Self::Difficulty(word) if *word > Difficulty::Hard => Figure::PartyLoss.into(),
            Self::Difficulty(_) => Figure::AnyPcDown.into(),
            Self::Like(other) => deciding_figure(other).into(),
        }
    }

    /// The figure's value, or the danger.
    fn aim(&self) -> f64 {
        match self {
            Self::Figure { value, .. } => *value,
            Self::Difficulty(difficulty) => f64::from(*difficulty as u8) + HALF_A_RUNG,
            Self::Like(other) => danger::danger(other).value,
        }
    }

    /// How far from the aim is near enough.
    fn reach(&self, tolerance: f64) -> f64 {
        if let Self::Figure { .. } = self { tolerance } else { HALF_A_RUNG }
    }

    fn is_under(&self, variant: &Variant) -> bool {
        match self {
            Self::Figure { measure, value } => variant.estimate(measure).value < *value,
            _ => danger::danger(&variant.summary).value < self.aim(),
        }
    }

    /// The ways in which the adversaries may change to bring `variant` nearer.
    pub(super) fn ways(&self, variant: &Variant) -> &'static [Way] {
        let rises_with_danger = match self.measure() {
            _ if variant.summary.verdict().difficulty == Difficulty::Stalemate => None,
            Measure::Figure(Figure::PartyLoss | Figure::AnyPcDown) => Some(true),
            Measure::Figure(Figure::PartyWin) => Some(false),
            _ => None,
        };
        match rises_with_danger.map(|rises| rises == self.is_under(variant)) {
            Some(true) => &[Way::Harder],
            Some(false) => &[Way::Easier],
            None => &[Way::Harder, Way::Easier],
        }
    }

    pub(super) fn fit(&self, variant: &Variant, tolerance: f64) -> Fit {
        if !self.is_met(variant, tolerance) {
            return if self.is_under(variant) { Fit::Under } else { Fit::Over };
        }
        let is_figure_sure = |other: &Summary| {
            let figure = deciding_figure(other);
            off_by(variant.summary.estimate(figure), other.estimate(figure).value).high <= tolerance
        };
        match self {
            _ if self.miss(variant).high > self.reach(tolerance) => Fit::Narrowly,
            Self::Like(other) if !is_figure_sure(other) => Fit::Narrowly,
            _ => Fit::Surely,
        }
    }

    /// Whether `variant` misses by no more than about so many standard `errors`.
    pub(super) fn is_close(&self, variant: &Variant, tolerance: f64, errors: f64) -> bool {
        let miss = self.miss(variant);
        let error = (miss.value - miss.low).max(miss.high - miss.value) / (CAUTION * Z);
        miss.value - errors * error <= self.reach(tolerance)
    }

    /// How far off `variant` is, and at least and at most how far it may truly be.
    pub(super) fn miss(&self, variant: &Variant) -> Estimate {
        let aim = self.aim();
        // A change to the party may keep it from ever reaching the encounter that is tuned.
        if variant.summary.fights() == 0 {
            return Estimate { value: f64::MAX, low: 0.0, high: f64::MAX };
        }
        if let Self::Figure { measure, .. } = self {
            return off_by(variant.estimate(measure), aim);
        }
        let [loss, down, draw] = [Figure::PartyLoss, Figure::AnyPcDown, Figure::Draw]
            .map(|figure| cautious(variant.summary.estimate(figure)));
        let miss = distance(danger::between(loss, down), aim);
        // A stalemate is further off than anything on the ladder.
        let beyond = |draw: f64| if draw >= STALEMATE { danger::MOST } else { 0.0 };
        Estimate {
            value: miss.value + beyond(draw.value),
            low: miss.low + beyond(draw.low),
            high: miss.high + beyond(draw.high),
        }
    }

    pub fn is_met(&self, variant: &Variant, tolerance: f64) -> bool {
        let measure = self.measure();
        // So that 0.75 is within 0.05 of 0.8, as it is on paper.
        let near = |aim: f64| (variant.estimate(&measure).value - aim).abs() <= tolerance + 1e-12;
        match self {
            _ if variant.summary.fights() == 0 => false,
            Self::Figure { value, .. } => near(*value),
            Self::Difficulty(difficulty) => variant.summary.verdict().difficulty == *difficulty,
            Self::Like(other) => {
                let figure = deciding_figure(other);
                near(other.estimate(figure).value) && self.miss(variant).value <= HALF_A_RUNG
            }
        }
    }
}

/// The party's losing, once it is frequent enough to count on the ladder.
fn deciding_figure(summary: &Summary) -> Figure {
    match Difficulty::of(summary.estimate(Figure::PartyLoss).value, 0.0, 0.0) {
        Difficulty::Simple => Figure::AnyPcDown,
        _ => Figure::PartyLoss,
    }
}

fn difficulty(typed: &str) -> Result<Target, Problem> {
    let words = Difficulty::ALL.iter().filter(|&&word| word != Difficulty::Stalemate);
    match Difficulty::parse(typed) {
        Some(difficulty) if difficulty != Difficulty::Stalemate => {
            Ok(Target::Difficulty(difficulty))
        }
        _ => {
            let words: Vec<String> = words.map(|word| word.name().to_lowercase()).collect();
            let advice = crate::study::measure::name_advice(typed, &words);
            Err(Problem::new(format!("\"{typed}\" is not a difficulty to aim at"))
                .help(format!("{advice} (a figure is written party_win=0.8)")))
        }
    }
}

/// Reads 0.8, 0,8 or 80%.
pub fn fraction(typed: &str) -> Option<f64> {
    let (number, whole) = typed.trim().strip_suffix('%').map_or((typed, 1.0), |it| (it, 100.0));
    let number: f64 = number.trim().replace(',', ".").parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number / whole)
}

fn amount(typed: &str, measure: &Measure) -> Result<f64, Problem> {
    let (is_chance, problem) = (measure.is_chance(), format!("{measure} cannot be \"{typed}\""));
    match fraction(typed) {
        Some(value) if is_chance && value <= 1.0 || !is_chance && !typed.contains('%') => Ok(value),
        _ if is_chance => Err(Problem::new(problem).help("give a chance, such as 0.8 or 80%")),
        _ => Err(Problem::new(problem).help("give a number, such as 4 or 2.5")),
    }
}

pub(super) fn off_by(estimate: Estimate, aim: f64) -> Estimate {
    distance(cautious(estimate), aim)
}

fn cautious(Estimate { value, low, high }: Estimate) -> Estimate {
    let low = (value - CAUTION * (value - low)).max(0.0);
    Estimate { value, low, high: value + CAUTION * (high - value) }
}

fn distance(estimate: Estimate, aim: f64) -> Estimate {
    let (below, above) = (aim - estimate.low, estimate.high - aim);
    Estimate {
        value: (estimate.value - aim).abs(),
        low: (-below).max(-above).max(0.0),
        high: below.max(above),
    }
}
