//! The scenarios that come with the program.

/// A scenario for a newcomer to edit.
pub const STARTER: &str = include_str!("starter.toml");

/// The line by which bundled scenarios share a party, and the file that it names.
const CREW: (&str, &str) =
    ("party = \"parties/crew.toml\"\n", include_str!("../../scenarios/parties/crew.toml"));

/// A bundled scenario.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Its file's name, without ".toml".
    pub name: &'static str,
    /// Its file's text, which may refer to a party file.
    pub text: &'static str,
}

impl Example {
    /// The text with its party written in, so that it needs no other file.
    pub fn standalone(&self) -> String {
        let (text, (line, crew)) = (self.text.replace("\r\n", "\n"), CREW);
        match (text.split_once(line), crew.find("[[party]]")) {
            (Some((before, after)), Some(start)) => format!("{before}{after}\n{}", &crew[start..]),
            _ => text,
        }
    }
}

macro_rules! bundled {
    ($($name:literal),+ $(,)?) => {
        &[$(Example { name: $name, text: include_str!(concat!("../../scenarios/", $name, ".toml")) }),+]
    };
}

/// The bundled scenarios, simplest first.
pub fn examples() -> &'static [Example] {
    bundled![
        "docking-bay",
        "cantina-brawl",
        "lone-droids",
        "non-fighters",
        "lone-nemesis",
        "squad",
        "inquisitor",
        "lightsaber-duel",
        "rancor-pit",
        "ambush",
        "hold-out",
        "tank",
        "burning-refinery",
        "cave-horror",
        "prison-break",
        "genesys-bridge",
        "dogfight",
        "freighter-escape",
        "capital-run",
        "walker",
        "foot-chase",
        "asteroid-chase",
        "street-to-orbit",
    ]
}

/// The bundled scenario called `name`.
pub fn example(name: &str) -> Option<&'static Example> {
    examples().iter().find(|example| crate::text::same(example.name, name))
}
