//! Remarks on how a scenario was read.

/// Something that reading a scenario dropped, guessed or corrected, or that looks like a slip.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// The entry or vehicle that it concerns.
    pub about: Option<String>,
    pub text: String,
    /// It cannot make this fight's figures wrong.
    pub harmless: bool,
}

/// Ends a harmless note in a scenario's `notes`, so that it is still one in a file written out.
const HARMLESS: &str = " [harmless]";

impl Note {
    /// One about no one in particular, which could matter.
    pub fn new(text: String) -> Self {
        Self { about: None, text, harmless: false }
    }

    /// As a scenario's `notes` holds it.
    pub fn stored(&self) -> String {
        format!("{self}{}", if self.harmless { HARMLESS } else { "" })
    }

    /// Reads that form. It is about someone if it starts with a name and a colon.
    pub fn parse(stored: &str, is_name: impl Fn(&str) -> bool) -> Self {
        let whole = stored.strip_suffix(HARMLESS).unwrap_or(stored);
        let mut splits = whole.match_indices(": ").map(|(at, _)| (&whole[..at], &whole[at + 2..]));
        let (about, text) = splits.find(|it| is_name(it.0)).unzip();
        let (about, text) = (about.map(str::to_owned), text.unwrap_or(whole).into());
        Self { about, text, harmless: whole.len() < stored.len() }
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.about {
            Some(about) => write!(f, "{about}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}
