//! A name with its rank, as people write it.

use crate::rules::{Quality, spelling};
use crate::text::{Word, list, rank, same};

/// After a name that is not known, a higher number in brackets is part of the name.
const HIGHEST_USUAL: u16 = 10;

/// Longer text is no name, and is not searched for one.
const LONGEST: usize = 4000;

/// A talent or quality by name, with its rank if one was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub name: String,
    pub rank: Option<u8>,
}

impl Ranked {
    fn new(name: &str, rank: u16) -> Self {
        let name = name.trim_end_matches(is_before_rank);
        Self { name: name.into(), rank: Some(rank.try_into().unwrap_or(u8::MAX)) }
    }

    /// Reads "Auto-fire", "Adversary 2", "Side Step (2)", "Dodge x2" and the like. A rank above 255
    /// is held there, for the limit to refuse.
    pub fn parse(text: &str) -> Self {
        let plain = Self::plain(text);
        if text.len() > LONGEST || spelling::is_known(&plain.name) {
            return plain;
        }
        let read = Self::known(text).or_else(|| Self::marked(text)).unwrap_or(plain);
        // Read again as it is written out, so that saving it changes nothing.
        let written = read.to_string();
        if written == text.trim() { read } else { Self::parse(&written) }
    }

    /// Reads a name, perhaps with digits after it, as it is written out.
    pub fn plain(text: &str) -> Self {
        let text = text.trim();
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[name.len()..];
        let is_negative = name.ends_with(" -");
        if digits.is_empty() || is_negative || name.trim_end_matches(is_before_rank).is_empty() {
            return Self { name: text.into(), rank: None };
        }
        Self::new(name, digits.parse().unwrap_or(u16::MAX))
    }

    /// A known name, with its rank wherever and however that is written.
    pub fn known(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(['.', ',', ';']);
        let plain = Self::plain(text);
        if text.len() > LONGEST || spelling::is_known(&plain.name) {
            return (text.len() <= LONGEST).then_some(plain);
        }
        let around =
            rank::after_name(text).chain(rank::numeral(text)).chain(rank::before_name(text));
        // "Parry 3 (Improved)"
        let within = text.rfind(['(', '[']).into_iter().flat_map(|at| {
            let (head, bracket) = text.split_at(at);
            rank::after_name(head)
                .map(move |(name, rank)| Self::new(&format!("{name} {bracket}"), rank))
        });
        let readings = around.map(|(name, rank)| Self::new(name, rank));
        readings.chain(within).find(|it| spelling::is_known(&it.name))
    }

    /// Any name, with a number that can only be a rank: "Shriek (2)", "Shriek x2".
    fn marked(text: &str) -> Option<Self> {
        let text = text.trim();
        let is_marked = |&(name, rank): &(&str, u16)| {
            let number = text[name.len()..].trim_start();
            let times = number.strip_prefix(['x', '×']).is_some_and(|it| !it.starts_with(' '));
            rank <= HIGHEST_USUAL && (times || number.starts_with(['(', '[']))
        };
        rank::after_name(text).find(is_marked).map(|(name, rank)| Self::new(name, rank))
    }

    /// Reads one name or several: "Pierce 2, Vicious 1".
    pub fn list(text: &str) -> Vec<Self> {
        let read = Self::split(text).into_iter().map(Self::parse);
        read.flat_map(|it| match it.to_string() {
            written if written == text.trim() => vec![it],
            written => Self::list(&written),
        })
        .collect()
    }

    /// The names in `text`, each with its rank. A name may itself hold a comma, so text is split
    /// only where a rank or a known name shows it to be a list.
    pub fn split(text: &str) -> Vec<&str> {
        if text.len() > LONGEST || Self::known(text).is_some() {
            return vec![text];
        }
        let entries: Vec<&str> = Self::entries(text).into_iter().flat_map(run_together).collect();
        let ranked = |entry: &&str| Self::parse(entry).rank.is_some();
        let is_known = |name: &str| Self::known(name).is_some();
        let is_list = entries.iter().rev().skip(1).any(ranked)
            || entries
                .iter()
                .any(|entry| is_known(entry) || entry.split(['(', '[']).take(1).any(is_known));
        if entries.len() > 1 && is_list { entries } else { vec![text] }
    }

    /// What stands between commas, but for a comma in "Parry, Improved" or "Dodge, 2 ranks".
    pub fn entries(text: &str) -> Vec<&str> {
        let belongs_before = |piece: &str| {
            let tier = rank::after_name(piece).last().map_or(piece, |(name, _)| name);
            rank::alone(piece).is_some() || ["improved", "supreme"].iter().any(|it| same(it, tier))
        };
        let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
        for span in list::spans(text, &[',', ';', '\n', '•']) {
            match spans.last_mut().filter(|_| belongs_before(&text[span.clone()])) {
                Some(last) => last.end = span.end,
                None => spans.push(span),
            }
        }
        spans.into_iter().map(|span| without_conjunction(&text[span])).collect()
    }

    /// The rank in play: 1 where none was written.
    pub fn ranks(&self) -> u8 {
        self.rank.unwrap_or(1)
    }
}

fn is_before_rank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ':' | '=' | '×' | '+' | '*' | ',' | '-' | '–' | '—')
}

fn without_conjunction(text: &str) -> &str {
    let rest = ["and ", "& ", "/ ", "+ "].iter().find_map(|word| text.strip_prefix(word));
    rest.unwrap_or(text).trim_start()
}

/// "Pierce 2 Vicious 1" and "Dodge 1 and Quick Draw" as their names, if every one is known.
fn run_together(entry: &str) -> Vec<&str> {
    const MOST_WORDS: usize = 8;
    let (mut names, mut rest) = (Vec::new(), entry);
    while Ranked::known(rest).is_none() {
        // "Droid Swarm" is one name, and in "Parry and Reflect 3" the rank may be shared.
        let ends_name = |&at: &usize| {
            let is_whole = |it: Ranked| {
                it.rank.is_some()
                    || Quality::parse(&it.name).is_some()
                        && without_conjunction(&rest[at + 1..]) != &rest[at + 1..]
            };
            Ranked::known(&rest[..at]).is_some_and(is_whole)
        };
        let spaces =
            list::depths(rest).filter(|&(_, c, depth)| depth == 0 && matches!(c, ' ' | '/'));
        let spaces = spaces.map(|(at, ..)| at).take(MOST_WORDS);
        let Some(at) = spaces.filter(ends_name).last() else { return vec![entry] };
        names.push(&rest[..at]);
        rest = without_conjunction(&rest[at + 1..]);
    }
    names.push(rest);
    names
}

impl std::fmt::Display for Ranked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.rank {
            Some(rank) => write!(f, "{} {rank}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn read(text: &str) -> Vec<String> {
        let rank = |it: &Ranked| it.rank.map(|rank| format!("={rank}")).unwrap_or_default();
        Ranked::list(text).iter().map(|it| format!("{}{}", it.name, rank(it))).collect()
    }

    #[test]
    fn a_rank_is_read_however_it_is_written() {
        let ways = "Dodge 2|Dodge2|Dodge: 2|Dodge (2)|Dodge(2)|Dodge [2]|Dodge x2|Dodge X2|Dodge x 2|\
            Dodge ×2|Dodge×2|Dodge (x2)|Dodge 2x|2x Dodge|2 × Dodge|Dodge rank 2|Dodge (Rank 2)|\
            Dodge (rank: 2)|Dodge (2 ranks)|Dodge, 2 ranks|2 ranks of Dodge|Dodge II|Dodge - 2|Dodge +2|Dodge 2.";
        for way in ways.split('|') {
            assert_eq!(read(way), ["Dodge=2"], "{way}");
        }
        assert_eq!(read("Parry 3 (Improved)"), ["Parry (Improved)=3"]);
        assert_eq!(read("Ranged (Light) (2)"), ["Ranged (Light)=2"]);
        assert_eq!([read("Shriek (2)"), read("Shriek x2")], [["Shriek=2"], ["Shriek=2"]]);
    }

    #[test]
    fn a_list_is_read_however_it_is_parted() {
        for between in [", ", ",", "; ", "\n", " ", " and ", ", and ", " & ", "/", " / "] {
            let text = format!("Pierce 2{between}Vicious (1)");
            assert_eq!(read(&text), ["Pierce=2", "Vicious=1"], "{text}");
        }
        assert_eq!(read("Sunder and Stun Setting"), ["Sunder", "Stun Setting"]);
        assert_eq!(read("Grit (2), Dodge 1"), ["Grit=2", "Dodge=1"]);
        assert_eq!(read("Shriek 2, Howl"), ["Shriek=2", "Howl"]);
        assert_eq!(read("Dodge 1, Parry, Improved 3"), ["Dodge=1", "Parry, Improved=3"]);
    }

    #[test]
    fn what_only_looks_like_a_rank_or_a_list_stays_in_the_name() {
        for name in [
            "Mark II",
            "Cumbersome -1",
            "Cell (2187)",
            "Order 66.",
            "Faster, Stronger",
            "Droid Swarm",
            "Bite (Jaws, Tusks)",
        ] {
            assert_eq!(read(name), [name]);
        }
        assert_eq!([read("Pull Rank 2"), read("Vortex 2")], [["Pull Rank=2"], ["Vortex=2"]]);
    }

    const WORDS: [&str; 20] = [
        "Dodge", "Parry", "Improved", "Ammo", "Odd", "rank", "x", "×", "II", "2", "30", "(", ")",
        " ", " ", ", ", ".", ":", " and ", "-",
    ];

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_read_is_written_out_so_as_to_read_the_same(
            words in proptest::collection::vec(proptest::sample::select(&WORDS[..]), 1..9),
        ) {
            for ranked in Ranked::list(&words.concat()) {
                prop_assert_eq!(Ranked::list(&ranked.to_string()), [ranked]);
            }
        }
    }
}
