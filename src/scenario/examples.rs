//! The scenarios that come with the program.

/// A bundled scenario.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// Its file's name, without ".toml".
    pub name: &'static str,
    pub text: &'static str,
}

/// The bundled scenarios, simplest first.
pub fn examples() -> &'static [Example] {
    &[]
}

/// The bundled scenario called `name`.
pub fn example(name: &str) -> Option<&'static Example> {
    examples().iter().find(|example| crate::text::same(example.name, name))
}
