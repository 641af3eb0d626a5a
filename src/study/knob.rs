//! A scenario value and the values to try for it, as `--vary` takes them.

use std::collections::BTreeSet;

use super::setting::{PathValue, pieces};
use super::{MOST_VARIANTS, Variant};
use crate::diagnostic::{Error, Problem};
use crate::model::{Initiative, Scenario, Tactics, Targeting};
use crate::rules::{RangeBand, Scale, Switches};
use crate::scenario::NoFiles;
use crate::text::{Word, fold, same};

const FORMS: &str = "write 1..6, 10..30:5 for steps of five, short..long, or a list such as 2,4,8";

/// One PATH and its values, in order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Knob {
    pub path: String,
    pub values: Vec<String>,
}

impl Knob {
    pub fn new(path: String, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { path, values: values.into_iter().map(|value| value.to_string()).collect() }
    }

    /// Reads `PATH=1..6`, `PATH=a,b`, `PATH=1..3,8` or `PATH=all`.
    pub fn parse(typed: &str) -> Result<Self, Problem> {
        let at_flag = |problem: Problem| problem.at(&format!("--vary {typed}"), None);
        let setting = PathValue::parse(typed).ok().filter(|setting| !setting.value.is_empty());
        let PathValue { path, value } = setting.ok_or_else(|| {
            at_flag(Problem::new("a PATH and its values are needed, as in Troopers.size=1..6"))
        })?;
        let values = every_word(&path).filter(|_| same(&value, "all"));
        let values = values.map_or_else(|| listed(&value), Ok).map_err(at_flag)?;
        Ok(Self { path, values })
    }

    /// Reads several, with every fault.
    pub fn parse_each(typed: &[String]) -> Result<Vec<Self>, Error> {
        let knobs: Vec<_> = typed.iter().map(|typed| Self::parse(typed)).collect();
        Error::unless_empty(knobs.iter().filter_map(|knob| knob.clone().err()).collect())?;
        Ok(knobs.into_iter().flatten().collect())
    }

    pub(super) fn setting(&self, place: usize) -> PathValue {
        PathValue::new(&self.path, &self.values[place])
    }

    /// The place of the value that `scenario` has already, if it is among them.
    pub(super) fn present(&self, scenario: &Scenario) -> Option<usize> {
        let changes_nothing = |&place: &usize| {
            let variant = Variant::new(scenario, vec![self.setting(place)], &NoFiles);
            variant.is_ok_and(|variant| *variant.scenario == *scenario)
        };
        (0..self.values.len()).find(changes_nothing)
    }
}

/// Every choice of a setting that is one of a few words.
fn every_word(path: &str) -> Option<Vec<String>> {
    fn names<W: Word>() -> Vec<&'static str> {
        W::ALL.iter().map(|word| word.name()).collect()
    }
    let steps: Vec<String> = pieces(path, '.').into_iter().map(fold).collect();
    let words = match steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rules", name] => Switches::all().into_iter().find(|it| same(it.name, name))?.choices,
        ["tactics", ..] | [.., "tactics"] => names::<Tactics>(),
        [.., "initiative"] => names::<Initiative>(),
        [.., "target"] => names::<Targeting>(),
        _ => return None,
    };
    (!words.is_empty()).then(|| words.into_iter().map(String::from).collect())
}

fn listed(text: &str) -> Result<Vec<String>, Problem> {
    let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
    for item in pieces(text, ',').into_iter().map(str::trim) {
        if item.is_empty() {
            return Err(Problem::new("a value is missing beside a comma").help(FORMS));
        }
        for value in expand(item)? {
            if !seen.insert(value.to_lowercase()) {
                return Err(Problem::new(format!("{value} is there twice")));
            }
            values.push(value);
        }
        if values.len() > MOST_VARIANTS {
            return Err(too_many(&format!("there are over {MOST_VARIANTS} values")));
        }
    }
    Ok(values)
}

/// The values of a range, both ends included, or else the item itself.
fn expand(item: &str) -> Result<Vec<String>, Problem> {
    let digits = |text: &str| !text.is_empty() && text.trim().bytes().all(|b| b.is_ascii_digit());
    let dashed = item.split_once(['-', '–']).filter(|(from, to)| digits(from) && digits(to));
    let dotted = ["..=", "...", "..", "…"].into_iter().find_map(|dots| item.split_once(dots));
    let Some((from, rest)) = dotted.or(dashed).filter(|_| !item.contains(['"', '[', '{'])) else {
        return Ok(vec![item.into()]);
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let unreadable = || Problem::new(format!("\"{item}\" is not a range")).help(FORMS);
    let step = step.trim().parse().ok().filter(|&step| step > 0).ok_or_else(unreadable)?;
    let (from, to) = (from.trim(), to.trim());
    if let (Ok(first), Ok(last)) = (from.parse(), to.parse()) {
        // A written plus adds Brawn to damage, so it must reach every value or none.
        let plus = if from.starts_with('+') { "+" } else { "" };
        if first >= 0 && from.starts_with('+') != to.starts_with('+') {
            return Err(unreadable().help("write a plus at both ends, or at neither"));
        }
        return Ok(steps(first, last, step)?.map(|value| format!("{plus}{value}")).collect());
    }
    let (first, last) = RangeBand::parse(from).zip(RangeBand::parse(to)).ok_or_else(unreadable)?;
    let is_close = same(from, "close") || same(to, "close");
    let scale = if is_close { Scale::Planetary } else { Scale::Personal };
    let bands = steps(first as i32, last as i32, step)?;
    Ok(bands.map(|band| RangeBand::ALL[band as usize].word(scale).into()).collect())
}

/// Upward or downward.
fn steps(first: i32, last: i32, step: u32) -> Result<impl Iterator<Item = i64>, Problem> {
    let count = i64::from(first.abs_diff(last) / step) + 1;
    if count > MOST_VARIANTS as i64 {
        return Err(too_many(&format!("{first}..{last} has {count} values")));
    }
    let step = if last < first { -i64::from(step) } else { i64::from(step) };
    Ok((0..count).map(move |n| i64::from(first) + n * step))
}

fn too_many(cause: &str) -> Problem {
    Problem::new(format!("{cause}, and a study may have {MOST_VARIANTS} variants at most"))
        .help("vary fewer things, narrow a range, or take steps, as in 10..30:5")
}

/// Every combination of the knobs' values, by their places, with the last knob turning fastest.
pub(super) fn grid(knobs: &[Knob]) -> Result<Vec<Vec<usize>>, Problem> {
    let mut seen = BTreeSet::new();
    let steps = |knob: &Knob| pieces(&knob.path, '.').into_iter().map(fold).collect::<Vec<_>>();
    if let Some(knob) = knobs.iter().find(|knob| !seen.insert(steps(knob))) {
        return Err(Problem::new(format!("{} is varied twice", knob.path))
            .help("give all its values at once, as in 1..3,6"));
    }
    let sizes = knobs.iter().map(|knob| knob.values.len());
    if sizes.clone().fold(1, usize::saturating_mul) > MOST_VARIANTS {
        let sizes: Vec<String> = sizes.map(|size| size.to_string()).collect();
        return Err(too_many(&format!("the grid is {}", sizes.join(" x "))));
    }
    Ok(sizes.fold(vec![Vec::new()], |rows, size| {
        let longer = |row| (0..size).map(move |place| [row, &[place][..]].concat());
        rows.iter().map(Vec::as_slice).flat_map(longer).collect()
    }))
}

/// The settings of one row of the [`grid`].
pub(super) fn settings(knobs: &[Knob], places: &[usize]) -> Vec<PathValue> {
    knobs.iter().zip(places).map(|(knob, &place)| knob.setting(place)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn values(typed: &str) -> String {
        Knob::parse(typed).unwrap().values.join(" | ")
    }

    #[test]
    fn ranges_include_both_ends_however_they_are_written() {
        for typed in ["1..3", "1..=3", "1...3", "1…3", "1-3", " 1 .. 3 ", "1, 2, 3", "1..2,3"] {
            assert_eq!(values(&format!("Troopers.size={typed}")), "1 | 2 | 3", "{typed}");
        }
        assert_eq!(values("a=10..21:5"), "10 | 15 | 20");
        assert_eq!(values("a=1..-1"), "1 | 0 | -1");
        assert_eq!(values("a=-1..+1"), "-1 | 0 | 1");
        assert_eq!(values("Ax.damage=+1..+3"), "+1 | +2 | +3");
        assert_eq!(values("range=Long..short"), "long | medium | short");
        assert_eq!(values("range=close..short"), "close | short");
    }

    #[test]
    fn quotes_and_brackets_hold_their_contents_together() {
        let knob = Knob::parse(r#""Lt. = Vos".talents=["A","B"],[],"x..y, z""#).unwrap();
        assert_eq!(knob.path, r#""Lt. = Vos".talents"#);
        assert_eq!(knob.values, [r#"["A","B"]"#, "[]", r#""x..y, z""#]);
        assert_eq!(values("initiative=party-first,cool"), "party-first | cool");
        assert_eq!(values("rules.minion_falls=all"), "exceed | reach");
    }

    #[test]
    fn a_slip_is_named() {
        let cases = [
            ("size", "a PATH and its values"),
            ("size=", "a PATH and its values"),
            ("size=1,,2", "missing"),
            ("size=1..", "not a range"),
            ("size=1..5:0", "not a range"),
            ("size=+1..3", "not a range"),
            ("size=1..3,2", "twice"),
            ("size=1..2000000000", "10000 variants at most"),
        ];
        for (typed, cause) in cases {
            assert!(Knob::parse(typed).unwrap_err().message.contains(cause), "{typed}");
        }
    }

    #[test]
    fn the_last_knob_turns_fastest_and_a_grid_has_a_limit() {
        let knob = |path: &str, size| Knob::new(path.into(), 0..size);
        let rows = grid(&[knob("a", 2), knob("b", 3)]).unwrap();
        assert_eq!(rows, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]);
        assert_eq!(grid(&[knob("a", 100), knob("b", 100)]).unwrap().len(), MOST_VARIANTS);
        assert!(grid(&[knob("a", 100), knob("b", 101)]).unwrap_err().message.contains("100 x 101"));
        assert!(grid(&[knob("A.soak", 2), knob("a.Soak", 2)]).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 2000, ..Default::default() })]

        #[test]
        fn any_text_gives_values_or_a_message(
            typed in r#"(a=)?([-+0-9]{1,11}|\.\.|[.:,=;"\[\]{} …–é]|long|all){0,7}|\PC{0,12}"#
        ) {
            match Knob::parse(&typed) {
                Ok(knob) => prop_assert!((1..=MOST_VARIANTS).contains(&knob.values.len())),
                Err(problem) => prop_assert!(!problem.message.is_empty()),
            }
            if let Ok(settings) = PathValue::parse_all(&typed) {
                prop_assert!(!settings.is_empty() && settings.len() <= typed.matches('=').count());
            }
        }

        #[test]
        fn a_range_holds_what_counting_gives(from in -50..50, length in 0..50, step in 1_usize..9) {
            let to = from + length;
            let counted = Knob::new("a".into(), (from..=to).step_by(step));
            prop_assert_eq!(Knob::parse(&format!("a={from}..{to}:{step}")).unwrap(), counted);
        }
    }
}
