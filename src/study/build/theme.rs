//! What a profile's tags say of whom it would fight beside.

use crate::text::fold;

/// Factions that never share a lineup, each with the words that a tag names it by.
const FACTIONS: [&[&str]; 8] = [
    &["empire", "imperial", "stormtrooper", "inquisitor", "inquisitorius"],
    &["underworld"],
    &["separatist"],
    &["first order"],
    &["rebel", "rebellion"],
    &["resistance"],
    &["republic", "clone"],
    &["jedi"],
];
const UNDERWORLD: u8 = 1 << 1;
/// The last four, on whose side the players usually are.
const HEROES: u8 = 0b1111_0000;

/// Tags that say where a profile was printed, by what comes before their colon.
const FILING: [&str; 3] = ["book", "source", "character"];
const BEASTS: [&str; 5] = ["creature", "beast", "animal", "monster", "ridingbeast"];
/// Plain tags that say what someone does and not for whom, as `role:` does.
#[rustfmt::skip]
const ROLES: [&str; 15] = [
    "military", "security", "forcesensitive", "galacticoddity", "pilot", "crew", "leader", "guard",
    "soldier", "assassin", "spy", "bodyguard", "gladiator", "remote", "droid",
];
/// Roles of those who seldom start a fight.
#[rustfmt::skip]
const BYSTANDERS: [&str; 16] = [
    "civilian", "senator", "nobility", "medic", "engineer", "mechanic", "slicer", "merchant",
    "entertainer", "gambler", "infochant", "mentor", "astromech", "protocoldroid",
    "spaceportpersonnel", "ridingbeast",
];
/// Species that serve every side.
const EVERYWHERE: [&str; 2] = ["droid", "human"];

/// A profile's tags, sorted by what they mean. All but `groups` are folded.
#[derive(Clone, Debug, Default)]
pub struct Theme {
    /// Whom it serves: each folded, and as written.
    groups: Vec<(String, String)>,
    /// A bit for each of the [`FACTIONS`].
    factions: u8,
    places: Vec<String>,
    species: Vec<String>,
    settings: Vec<String>,
    adventures: Vec<String>,
    roles: Vec<String>,
    /// Its places and species, as written.
    homes: Vec<String>,
    /// The longer words of its name.
    words: Vec<String>,
    pub is_beast: bool,
    /// Its file or folder, which is all there is to go by if it has no tags.
    origin: String,
}

impl Theme {
    pub fn new(name: &str, tags: &[String], origin: &str) -> Self {
        let words = words(name).into_iter().filter(|word| word.len() > 2).collect();
        let mut theme = Self { words, origin: origin.into(), ..Self::default() };
        tags.iter().for_each(|tag| theme.add(tag));
        theme
    }

    fn add(&mut self, tag: &str) {
        let (kind, written) = tag.split_once(':').unwrap_or(("", tag));
        let (kind, value) = (fold(kind), fold(written));
        let is_among = |list: &[&str]| list.contains(&value.as_str());
        self.is_beast |= is_among(&BEASTS) && (kind.is_empty() || kind == "role");
        let is_everywhere = is_among(&EVERYWHERE);
        let list = match kind.as_str() {
            "location" | "place" => &mut self.places,
            "species" if is_everywhere => &mut self.roles,
            "species" => &mut self.species,
            "setting" => &mut self.settings,
            "adventure" => &mut self.adventures,
            "role" => &mut self.roles,
            // GenesysRef's marks of a book and of a challenge rating.
            _ if value == "official" || kind.ends_with("cr") => return,
            kind if FILING.contains(&kind) => return,
            _ if is_among(&ROLES) || is_among(&BYSTANDERS) || is_among(&BEASTS) => &mut self.roles,
            _ => {
                let named = (0..).zip(FACTIONS).filter(|it| it.1.iter().any(|it| says(tag, it)));
                self.factions |= named.fold(0, |bits, (place, _)| bits | 1 << place);
                return self.groups.push((value, written.trim().into()));
            }
        };
        list.push(value);
        if ["location", "place", "species"].contains(&kind.as_str()) && !is_everywhere {
            self.homes.push(written.trim().into());
        }
    }

    /// In a vehicle, where someone would be met on foot does not matter.
    pub fn forget_places(&mut self) {
        self.places.retain(|_| self.groups.is_empty());
    }

    /// Whether its tags say nothing of who it is.
    pub fn is_untagged(&self) -> bool {
        let lists = [&self.places, &self.species, &self.adventures, &self.roles];
        self.groups.is_empty() && lists.iter().all(|list| list.is_empty())
    }

    pub fn has_role(&self, roles: &[&str]) -> bool {
        self.roles.iter().any(|role| roles.contains(&role.as_str()))
    }

    pub fn is_bystander(&self) -> bool {
        self.has_role(&BYSTANDERS) && !self.has_role(&["security", "military", "bodyguard"])
    }

    pub fn is_heroic(&self) -> bool {
        self.factions & HEROES != 0
    }

    /// Whether it serves no government, and so might fly anything.
    pub fn is_independent(&self) -> bool {
        self.factions & !UNDERWORLD == 0
    }

    /// Criminals fight each other, so theirs does not count.
    pub fn shares_a_faction(&self, other: &Self) -> bool {
        self.factions & other.factions & !UNDERWORLD != 0
    }

    pub fn shares_a_group(&self, other: &Self) -> bool {
        self.groups.iter().any(|it| other.has_group(&it.0))
    }

    /// Whether they are of two outfits that no government joins, as pirates and a street gang are.
    pub fn is_of_another_outfit(&self, other: &Self) -> bool {
        let has_more = |a: &Self, b: &Self| a.groups.iter().any(|it| !b.has_group(&it.0));
        !self.shares_a_faction(other) && has_more(self, other) && has_more(other, self)
    }

    fn has_group(&self, folded: &str) -> bool {
        self.groups.iter().any(|it| it.0 == folded)
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        shared(&self.words, &other.words) > 0
    }

    /// Whether nothing says that the two are never in one place.
    pub fn could_meet(&self, other: &Self) -> bool {
        agree(&self.places, &other.places) && agree(&self.settings, &other.settings)
    }

    /// Whether the two belong in one lineup.
    pub fn goes_with(&self, other: &Self) -> bool {
        let factions = [self.factions, other.factions];
        let are_opposed = !factions.contains(&0) && factions[0] & factions[1] == 0;
        if are_opposed || !self.could_meet(other) {
            return false;
        }
        let are_kin = shared(&self.species, &other.species) > 0;
        if !self.groups.is_empty() || !other.groups.is_empty() {
            self.shares_a_group(other)
        } else if self.is_beast || other.is_beast {
            self.is_beast == other.is_beast && are_kin
        } else if self.is_untagged() && other.is_untagged() {
            self.origin == other.origin
        } else {
            let are_neighbours = shared(&self.places, &other.places) > 0;
            are_kin || are_neighbours && agree(&self.species, &other.species)
        }
    }

    /// How much the two have in common.
    pub fn likeness(&self, other: &Self) -> usize {
        self.groups.iter().filter(|it| other.has_group(&it.0)).count()
            + shared(&self.species, &other.species)
            + shared(&self.adventures, &other.adventures).min(1)
            + shared(&self.words, &other.words).min(1)
    }

    /// The groups that all of `themes` belong to, or else their places and species.
    pub fn common(themes: &[&Self]) -> Vec<String> {
        let Some(first) = themes.first() else { return Vec::new() };
        let groups = first.groups.iter().filter(|it| themes.iter().all(|all| all.has_group(&it.0)));
        let beasts = themes.iter().all(|it| it.is_beast).then(|| BEASTS[0].to_owned());
        let common: Vec<String> = beasts.into_iter().chain(groups.map(|it| it.1.clone())).collect();
        let homes = first.homes.iter().filter(|it| themes.iter().all(|all| all.homes.contains(it)));
        if common.is_empty() { homes.cloned().collect() } else { common }
    }
}

fn shared(a: &[String], b: &[String]) -> usize {
    a.iter().filter(|it| b.contains(it)).count()
}

/// Whether two lists share something, or either is silent.
fn agree(a: &[String], b: &[String]) -> bool {
    a.is_empty() || b.is_empty() || shared(a, b) > 0
}

/// The words of `text`, folded.
pub fn words(text: &str) -> Vec<String> {
    let pieces = text.split(|c: char| c.is_whitespace() || "-:/,()".contains(c));
    pieces.map(fold).filter(|word| !word.is_empty()).collect()
}

/// Whether `phrase` stands in `text` as whole words.
pub fn says(text: &str, phrase: &str) -> bool {
    let phrase = words(phrase);
    !phrase.is_empty() && words(text).windows(phrase.len()).any(|run| run == phrase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn theme(tags: &str) -> Theme {
        Theme::new("", &tags.split_terminator(',').map(String::from).collect::<Vec<_>>(), "file")
    }

    #[test]
    fn who_belongs_in_one_lineup() {
        let cases = [
            ("empire,stormtrooper", "empire,imperial navy", true),
            ("empire,location:Hoth", "creature,location:Hoth", false),
            ("empire,location:Hoth", "empire,location:Tatooine", false),
            ("empire,location:Hoth", "empire", true),
            ("empire,location:Tatooine", "species:Tusken,location:Tatooine", false),
            ("empire,darkside", "separatist,darkside", false),
            ("republic,military", "military", false),
            ("jedi,force sensitive", "sith,force sensitive", false),
            ("underworld,bounty hunter", "Bounty Hunter", true),
            ("faction:Black Sun", "black sun", true),
            ("book:eote,species:Droid", "book:eote,species:Droid", false),
            ("creature,location:Hoth", "creature,location:Hoth", false),
            ("creature,species:Rancor", "creature,species:Rancor", true),
            ("creature,hutt cartel", "hutt cartel", true),
            ("location:Naboo,security", "location:Naboo", true),
            ("location:Dac,species:Quarren", "location:Dac,species:Karkarodon", false),
            ("", "source:Mine", true),
            ("", "empire", false),
            ("Official,Combat CR:2,setting:Fantasy", "Official,Combat CR:2,setting:Modern", false),
        ];
        for (a, b, expected) in cases {
            let (first, second) = (theme(a), theme(b));
            let found = [first.goes_with(&second), second.goes_with(&first)];
            assert_eq!(found, [expected; 2], "{a} with {b}");
        }
    }

    #[test]
    fn those_without_tags_go_by_their_file() {
        assert!(!Theme::new("", &[], "one.csv").goes_with(&Theme::new("", &[], "two.csv")));
    }
}
