//! A name with its rank, as people write it.

/// A talent or quality by name, with its rank if one was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub name: String,
    pub rank: Option<u8>,
}

impl Ranked {
    /// Reads "Adversary 2" or "Auto-fire". A rank above 255 is held there, for the limit to refuse.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[name.len()..];
        let name = name.trim_end_matches([' ', ':']);
        if digits.is_empty() || name.is_empty() {
            return Self { name: text.into(), rank: None };
        }
        Self { name: name.into(), rank: Some(digits.parse().unwrap_or(u8::MAX)) }
    }

    /// The rank in play: 1 where none was written.
    pub fn ranks(&self) -> u8 {
        self.rank.unwrap_or(1)
    }
}

impl std::fmt::Display for Ranked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.rank {
            Some(rank) => write!(f, "{} {rank}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
