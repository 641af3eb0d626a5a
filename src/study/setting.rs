//! One change to a scenario, as `--set` takes it.

use std::fmt;

use crate::diagnostic::Problem;
use crate::scenario::split_assignment;
pub(super) use crate::scenario::written_path as path;

/// `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct PathValue {
    pub path: String,
    pub value: String,
}

impl PathValue {
    pub fn new(path: impl Into<String>, value: impl ToString) -> Self {
        Self { path: path.into(), value: value.to_string() }
    }

    pub fn parse(typed: &str) -> Result<Self, Problem> {
        split_assignment(typed).map(|(path, value)| Self::new(path, value))
    }

    /// Whether it gives a whole entry or vehicle, or any other table.
    pub fn is_table(&self) -> bool {
        self.value.starts_with('{')
    }

    /// Reads settings that go together: `Kessa.soak=4; Kessa.ranged_defense=1`.
    pub fn parse_all(typed: &str) -> Result<Vec<Self>, Problem> {
        let typed = typed.trim().trim_end_matches(';');
        pieces(typed, ';').into_iter().map(Self::parse).collect()
    }
}

impl fmt::Display for PathValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

/// The settings as one phrase.
pub fn phrase(settings: &[PathValue]) -> String {
    settings.iter().map(PathValue::to_string).collect::<Vec<_>>().join("; ")
}

/// Cuts `text` at each `separator` outside double quotes and brackets. There is always one piece.
pub(super) fn pieces(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quoted) = (0_usize, false);
    let separates = |c| {
        match c {
            '"' => quoted = !quoted,
            '[' | '{' | '(' if !quoted => depth += 1,
            ']' | '}' | ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && depth == 0 && !quoted
    };
    text.split(separates).collect()
}
