//! TOML as it comes out of a word processor, and what to say when it is not TOML at all.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use toml::de::DeTable;

use crate::diagnostic::Problem;

/// A file's name and text.
#[derive(Debug)]
pub struct NamedText {
    pub name: String,
    pub text: String,
}

/// After these, a parser has usually lost its way.
const MOST_ERRORS: usize = 5;

/// What a word processor or a chat spoils. No TOML parser takes any of it.
static SPOILT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = [
        // Strings and comments that are right as they are.
        r#"(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*"#,
        // A curly quote closes a string only where one could end, so an apostrophe or a nickname does not.
        r#"(?:["“”„](?<double>(?:[^"\\\n]|\\.)*?)["“”„]|['‘’](?<single>[^'\n]*?)['‘’])\xA0*(?<after>\s*[,\]}=.]|[ \t\r]*(?:\n|#.*|$))"#,
        r#"["“”„'‘’].*"#,
        r"(?<unseen>```.*|[\u200B\uFEFF])|(?<space>[\xA0\u202F])|(?<minus>[−–])|\b(?<flag>(?i:true|false))\b",
    ];
    Regex::new(&pattern.join("|")).expect("a test uses the pattern")
});

/// `text` with its curly quotes, hard spaces, dashes and capital booleans put right, if it needs it.
pub fn mended(text: &str) -> Cow<'_, str> {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    SPOILT.replace_all(text, |found: &Captures<'_>| {
        let part = |name| found.name(name).map(|it| it.as_str());
        let quoted = |name, quote| Some(format!("{quote}{}{quote}{}", part(name)?, part("after")?));
        let replaced = [("unseen", ""), ("space", " "), ("minus", "-")]
            .into_iter()
            .find(|it| part(it.0).is_some());
        (quoted("double", '"').or(quoted("single", '\'')))
            .or(replaced.map(|(_, plain)| plain.into()))
            .or(part("flag").map(str::to_lowercase))
            .unwrap_or_else(|| found[0].into())
    })
}

/// The parser's complaints, one to a line.
pub fn problems(source: &NamedText, errors: &[toml::de::Error]) -> Vec<Problem> {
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
