//! Names as people type them: any case, spacing or punctuation, and either side of the Atlantic.

/// The form in which two names are compared.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for letter in name.chars().filter(|c| c.is_alphanumeric()) {
        match letter.is_ascii() {
            true => folded.push(letter.to_ascii_lowercase()),
            false => folded.extend(letter.to_lowercase()),
        }
    }
    [("defence", "defense"), ("armour", "armor"), ("manoeuvre", "maneuver")].into_iter().fold(
        folded,
        |name, (british, american)| {
            if name.contains(british) { name.replace(british, american) } else { name }
        },
    )
}

/// A folded name without the ending of a plural, if it has one.
pub fn singular(folded: &str) -> String {
    match folded.strip_suffix("knives") {
        Some(kind) => format!("{kind}knife"),
        None => folded.strip_suffix('s').unwrap_or(folded).into(),
    }
}

/// Whether two spellings are one name.
pub fn same(a: &str, b: &str) -> bool {
    let initial = |name: &str| name.chars().find(|c| c.is_alphanumeric())?.to_lowercase().next();
    // A name of punctuation alone folds to nothing, and is only itself.
    a == b || initial(a).is_some_and(|first| initial(b) == Some(first)) && fold(a) == fold(b)
}

/// The candidate that `typed` is most likely a slip for, if any is near enough.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(100).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, &fold(candidate)), candidate))
        .filter(|&(likeness, _)| likeness >= 0.8)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// One of a closed set of the game's words.
pub trait Word: Copy + 'static {
    /// Every word of the set, in order.
    const ALL: &'static [Self];

    /// The spelling that is written out.
    fn name(self) -> &'static str;

    /// Other spellings that are read.
    fn aliases(self) -> &'static [&'static str];

    /// Reads any accepted spelling.
    fn parse(typed: &str) -> Option<Self> {
        let words = || Self::ALL.iter().copied();
        words().find(|word| word.name() == typed).or_else(|| {
            let is = |name: &str| same(name, typed);
            words().find(|word| is(word.name()) || word.aliases().iter().any(|name| is(name)))
        })
    }

    /// What to tell someone whose `typed` is not in the set.
    fn advice(typed: &str) -> String {
        let names = || Self::ALL.iter().map(|word| word.name());
        match nearest(typed, names()) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => format!("use one of: {}", names().collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Declares an enum of words, with its [`Word`], `Display` and serde forms.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $set:ident {
        $($(#[$word_meta:meta])* $word:ident = $name:literal $(| $alias:literal)*),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        pub enum $set { $($(#[$word_meta])* $word),+ }

        impl $crate::text::Word for $set {
            const ALL: &'static [Self] = &[$(Self::$word),+];

            fn name(self) -> &'static str {
                match self { $(Self::$word => $name),+ }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$word => &[$($alias),*]),+ }
            }
        }

        impl std::fmt::Display for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::Word::name(*self))
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str($crate::text::Word::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::text::words::deserialize(from)
            }
        }
    };
}
pub(crate) use words;

/// Reads a word for serde.
pub fn deserialize<'de, W: Word, D: serde::Deserializer<'de>>(from: D) -> Result<W, D::Error> {
    let typed: String = serde::Deserialize::deserialize(from)?;
    W::parse(&typed).ok_or_else(|| {
        serde::de::Error::custom(format!("\"{typed}\" is not known here; {}", W::advice(&typed)))
    })
}
