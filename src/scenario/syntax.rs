//! TOML as it comes out of a word processor, and what to say when it is not TOML at all.

use std::borrow::Cow;

use toml::de::DeTable;

use super::node::Source;
use crate::diagnostic::Problem;

const DOUBLE: [char; 4] = ['"', '“', '”', '„'];
const SINGLE: [char; 3] = ['\'', '‘', '’'];
/// After these, a parser has usually lost its way.
const MOST_ERRORS: usize = 5;

/// `text` with its curly quotes, hard spaces, dashes and capital booleans put right, if it needs it.
pub fn mended(text: &str) -> Cow<'_, str> {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut mended, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let (token, length) = token(first, rest);
        mended.push_str(&token);
        rest = &rest[length..];
    }
    mended.into()
}

/// The mended form of what `text` starts with, and its length in `text`.
fn token(first: char, text: &str) -> (Cow<'_, str>, usize) {
    let until = |end: fn(char) -> bool| text.find(end).unwrap_or(text.len());
    let kept = |length| (text[..length].into(), length);
    if let Some(fence) = ["\"\"\"", "'''"].into_iter().find(|fence| text.starts_with(fence)) {
        return kept(text[3..].find(fence).map_or(text.len(), |end| end + 6));
    }
    match first {
        // The fence around a scenario copied from a forum or a chat.
        '`' if text.starts_with("```") => ("".into(), until(|c| c == '\n')),
        '#' => kept(until(|c| c == '\n')),
        '\u{a0}' | '\u{202f}' => (" ".into(), first.len_utf8()),
        '\u{200b}' | '\u{feff}' => ("".into(), first.len_utf8()),
        '−' | '–' => ("-".into(), first.len_utf8()),
        _ if DOUBLE.contains(&first) => string(first, text, &DOUBLE),
        _ if SINGLE.contains(&first) => string(first, text, &SINGLE),
        _ if first.is_ascii_alphabetic() => {
            let length = until(|c| !c.is_ascii_alphanumeric());
            let boolean = |word: &&str| word.eq_ignore_ascii_case(&text[..length]);
            (["true", "false"].into_iter().find(boolean).unwrap_or(&text[..length]).into(), length)
        }
        _ => kept(first.len_utf8()),
    }
}

/// A string that opens with `first`. A quote closes it only where a string could end, which
/// leaves an apostrophe or a quoted nickname inside alone.
fn string<'a>(first: char, text: &'a str, quotes: &[char]) -> (Cow<'a, str>, usize) {
    let (start, straight) = (first.len_utf8(), quotes[0]);
    let mut escaped = false;
    let line = text[start..].char_indices().take_while(|&(_, c)| c != '\n');
    let mut curly_end = None;
    for (at, c) in line.map(|(at, c)| (start + at, c)) {
        if quotes.contains(&c) && !escaped {
            let end = at + c.len_utf8();
            let next = text[end..].chars().find(|c| *c == '\n' || !c.is_whitespace());
            let could_end = next.is_none_or(|next| "\n,]}=#.".contains(next));
            if c == straight || could_end && first != straight {
                return (format!("{straight}{}{straight}", &text[start..at]).into(), end);
            }
            curly_end = curly_end.or(could_end.then_some((at, end)));
        }
        escaped = c == '\\' && straight == '"' && !escaped;
    }
    match curly_end {
        Some((at, end)) => (format!("{straight}{}{straight}", &text[start..at]).into(), end),
        None => {
            let end = text.find('\n').unwrap_or(text.len());
            (text[..end].into(), end)
        }
    }
}

/// The parser's complaints, one to a line.
pub fn problems(source: &Source, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    for error in errors.iter().take(10 * MOST_ERRORS) {
        let span = error.span().unwrap_or_default();
        let problem = explained(error.message()).quoting(&source.name, &source.text, span);
        if problems.iter().all(|earlier| earlier.line != problem.line) {
            problems.push(problem);
        }
    }
    problems.sort_by_key(|problem| problem.line);
    problems.truncate(MOST_ERRORS);
    problems
}

fn explained(message: &str) -> Problem {
    let advice = [
        ("must be quoted", "give a value, and put words in quotes, as in range = \"medium\""),
        ("duplicate key", "give each key once, and start each entry with its own [[...]] line"),
        ("escape", "write a path with / between its folders"),
        (
            "unquoted key",
            "put a key with spaces or brackets in quotes, as in \"Ranged (Light)\" = 2",
        ),
        ("key with no value", "write key = value, and start a comment with #"),
        ("recurs", "lists and tables may be nested 80 deep"),
    ];
    let mut problem = Problem::new(format!("this is not valid TOML: {message}"));
    problem.help = advice.iter().find(|(sign, _)| message.contains(sign)).map(|it| it.1.into());
    problem
}
