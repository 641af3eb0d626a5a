//! A number as a file gives it, which may be no number at all.

use super::prose;

/// Far past every limit, and small enough that sums of them cannot overflow.
const HUGE: i32 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stated {
    /// Not given. This is not zero.
    #[default]
    Missing,
    /// Given as "none", like a stun grenade's critical rating.
    Dash,
    Number(i32),
    /// Written with a plus, which on a weapon adds Brawn.
    Plus(i32),
    Unreadable(String),
}

impl Stated {
    /// Reads "3", "3.0", "+1", "Brawn + 1" or "-", with what a spreadsheet puts before them.
    pub fn parse(written: &str) -> Self {
        let text = prose::straighten(&prose::tidy(written))
            .to_lowercase()
            .replace(char::is_whitespace, "");
        let text = text.trim_start_matches(['\'', '=']).trim_matches('"');
        if text.is_empty() {
            return Self::Missing;
        }
        if ["-", "--", "n/a", "na", "none", "null"].contains(&text) {
            return Self::Dash;
        }
        let bonus = match text {
            "brawn" | "br" => Some("0"),
            _ => ["brawn+", "br+", "+"]
                .iter()
                .find_map(|start| text.strip_prefix(start))
                .or_else(|| text.strip_suffix("+brawn")),
        };
        // "4 3" is two numbers, not 43.
        let numbers = written.split_whitespace().filter(|word| word.contains(char::is_numeric));
        match (whole(bonus.unwrap_or(text)).filter(|_| numbers.count() < 2), bonus) {
            (Some(number), Some(_)) => Self::Plus(number),
            (Some(number), None) => Self::Number(number),
            (None, _) => Self::Unreadable(prose::shorten(&prose::tidy(written))),
        }
    }

    pub fn value(&self) -> Option<i32> {
        match *self {
            Self::Number(number) | Self::Plus(number) => Some(number),
            _ => None,
        }
    }

    /// For formats that leave zeros out.
    pub fn or_zero(&self) -> i32 {
        self.value().unwrap_or(0)
    }

    /// Whether there is neither a number nor an attempt at one.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Missing | Self::Dash)
    }

    /// The figure raised by `more`, a blank one counting as zero.
    pub fn add(&mut self, more: i32) {
        match self {
            Self::Number(number) | Self::Plus(number) => *number = sum([*number, more]),
            Self::Missing | Self::Dash => *self = Self::Number(more),
            Self::Unreadable(_) => {}
        }
    }
}

/// Adds numbers from a file without overflow.
pub fn sum(numbers: impl IntoIterator<Item = i32>) -> i32 {
    numbers.into_iter().fold(0, |total, number| total.saturating_add(number).clamp(-HUGE, HUGE))
}

/// A whole number, perhaps with up to two zeros after a decimal mark; three may be thousands.
fn whole(text: &str) -> Option<i32> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    if text.contains("e+") {
        let number =
            text.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        return Some(sign * (number as i32).clamp(0, HUGE));
    }
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let readable = prose::is_digits(digits) && ["", "0", "00"].contains(&decimals);
    readable.then(|| sign * digits.parse().unwrap_or(HUGE).min(HUGE))
}

#[cfg(test)]
mod tests {
    use super::Stated::{self, *};

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let cases = [
            (" 3 ", Number(3)),
            ("3,00", Number(3)),
            ("0", Number(0)),
            ("1.20E+01", Number(12)),
            ("−1", Number(-1)),
            ("'+2", Plus(2)),
            ("Brawn + 0", Plus(0)),
            ("–", Dash),
            ("", Missing),
            ("99999999999999999999", Number(1_000_000)),
        ];
        for (text, figure) in cases {
            assert_eq!(Stated::parse(text), figure, "{text}");
        }
        for text in ["3.5", "4 3", "1,000", "1-Jan", "+"] {
            assert_eq!(Stated::parse(text), Unreadable(text.into()));
        }
    }
}
