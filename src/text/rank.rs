//! The number that goes with a name, in the ways that people write it.

/// What may stand before a number, and after it, to say that it is a rank or a count.
const BEFORE: [&str; 6] = ["ranks", "rank", "x", "×", "*", "+"];
const AFTER: [&str; 4] = ["ranks", "rank", "x", "×"];

const NUMERALS: [&str; 6] = ["I", "II", "III", "IV", "V", "VI"];

/// The most bytes in a number with its words.
const LONGEST: usize = 16;

/// The number in text that holds nothing else: "2", "x2", "rank 2", "2 ranks", "(2)".
pub fn alone(text: &str) -> Option<u16> {
    let text = text.trim();
    let text =
        text.strip_prefix(['(', '[']).and_then(|it| it.strip_suffix([')', ']'])).unwrap_or(text);
    let (before, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (digits, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let among = |word: &str, words: &[&str]| {
        word.is_empty() || words.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    let marked = among(before.trim_matches([' ', ':']), &BEFORE) && among(after.trim(), &AFTER);
    digits.parse().ok().filter(|_| marked)
}

/// Each way to read `text` as a name and the number after it, the longest name first. There may be
/// several, since "Pull Rank 2" could be Pull.
pub fn after_name(text: &str) -> impl Iterator<Item = (&str, u16)> {
    let text = text.trim();
    let tail = text.char_indices().rev().take_while(move |&(at, _)| text.len() - at <= LONGEST);
    tail.filter_map(move |(at, first)| {
        let (name, number) = text.split_at(at);
        let apart = name.ends_with([' ', ':', '=']) || matches!(first, '(' | '[' | '×');
        let closed = name.matches(['(', '[']).count() <= name.matches([')', ']']).count();
        let name = name.trim_end_matches([' ', ':', '=', ',', '-', '–', '—']);
        (apart && closed && !name.is_empty()).then_some((name, alone(number)?))
    })
}

/// A name and the Roman numeral after it: "Dodge II".
pub fn numeral(text: &str) -> Option<(&str, u16)> {
    let (name, last) = text.trim().rsplit_once(' ')?;
    (1..)
        .zip(NUMERALS)
        .find(|(_, it)| it.eq_ignore_ascii_case(last))
        .map(|(number, _)| (name, number))
}

/// A name and the number before it: "2x Dodge", "2 ranks of Dodge".
pub fn before_name(text: &str) -> Option<(&str, u16)> {
    let text = text.trim();
    let spaces = text.match_indices(' ').take(2).map(|(at, _)| text.split_at(at));
    let (name, number) =
        spaces.filter_map(|(number, name)| Some((name.trim(), alone(number)?))).last()?;
    Some((["of ", "in "].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name), number))
}
