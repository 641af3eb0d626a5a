//! What is wrong with an input, where, and what to do about it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Characters of a long line that are quoted on each side of the fault.
const CONTEXT: usize = 160;
/// Characters of a message that are printed: it may quote a key that is as long as its file.
const LONGEST: usize = 2000;

/// One fault in an input.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The cause.
    pub message: String,
    /// The file, or the option, that holds it.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: Option<usize>,
    /// What to try.
    pub help: Option<String>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
}

/// The line that holds a fault, and the fault's bytes in it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    span: Range<usize>,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, line: None, help: None, excerpt: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn at(self, file: &str, line: Option<usize>) -> Self {
        Self { file: Some(file.into()), line, excerpt: None, ..self }
    }

    /// Places the fault at the bytes `span` of `text`, and quotes its line.
    pub(crate) fn quoting(self, file: &str, text: &str, span: Range<usize>) -> Self {
        let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let rest = rest.lines().next().unwrap_or_default();
        let rest = &rest[..rest.floor_char_boundary(2 * CONTEXT)];
        let (fault, after) = rest.split_at(rest.floor_char_boundary(span.len()));
        let [before, fault, after] = [before, fault, after].map(printable);
        let span = before.len()..before.len() + fault.len();
        let excerpt = Excerpt { text: format!("{before}{fault}{after}"), span };
        Self { excerpt: Some(Box::new(excerpt)), ..self.at(file, Some(line)) }
    }

    fn render(&self) -> String {
        let message = printable(&self.message);
        let [file, help] = [&self.file, &self.help].map(|text| text.as_deref().map(printable));
        let (Some(excerpt), Some(line)) = (&self.excerpt, self.line) else {
            let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
            let place = file.map(|file| format!("\n --> {file}{line}")).unwrap_or_default();
            let help = help.map(|help| format!("\n  = help: {help}")).unwrap_or_default();
            return format!("error: {message}{place}{help}");
        };
        let fault = AnnotationKind::Primary.span(excerpt.span.clone());
        let snippet = Snippet::source(&excerpt.text).line_start(line).path(file).annotation(fault);
        let group = Level::ERROR.primary_title(message).element(snippet);
        Renderer::plain().render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
    }
}

/// Control characters, and those that reverse the direction of the text after them.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with nothing left in it that a terminal would obey, on one line.
fn printable(text: &str) -> String {
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    let kept = text.chars().take(LONGEST).chain(cut);
    kept.map(|c| if is_unprintable(c) { stand_in(c) } else { c }).collect()
}

/// Every fault that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

impl Error {
    /// The faults, in the order they were met.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    /// Succeeds if there are no `problems`.
    pub(crate) fn unless_empty(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl FromIterator<Problem> for Error {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

/// Each fault starts with "error: ". There is no newline at the end.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::render).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Error {}
