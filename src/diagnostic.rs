//! What is wrong with an input, where, and what to do about it.

/// One fault in an input.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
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
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn at(self, file: &str, line: Option<usize>) -> Self {
        Self { file: Some(file.into()), line, ..self }
    }
}

/// Every fault that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

impl Error {
    /// The faults, in the order they were met.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|problem| writeln!(f, "error: {}", problem.message))
    }
}

impl std::error::Error for Error {}
