//! An encounter with the options it is run under, and the link that carries them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Problem;
use crate::report::number::count;
use crate::scenario::MAX_SCENARIO_BYTES;
use crate::sim::DEFAULT_SEED;

/// The most fights that the page plays for one encounter.
const MOST_FIGHTS: u64 = 100_000_000;
/// Enough to put every chance within a third of a point, and little enough for a tablet.
const USUAL_FIGHTS: u64 = 100_000;
/// Begins the first line of a downloaded scenario that was not run as usual. It is a comment to the
/// command line, whose flags follow.
const OPTIONS: &str = "# Run with --seed ";
/// The format of links. Those of every earlier format must still open.
const LINK_FORMAT: &str = "e1";
/// The longest link, in characters: browsers take no more than a megabyte or two.
const LINK_LENGTH: usize = 500_000;
/// The scenario, and the line before it.
const UNPACKED_BYTES: usize = MAX_SCENARIO_BYTES + 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    /// The scenario, as TOML that refers to no other file.
    pub source: String,
    /// In digits, since a script's numbers cannot hold every seed.
    pub seed: String,
    pub fights: u64,
}

impl Work {
    /// With the usual seed and number of fights.
    pub fn new(source: String) -> Self {
        Self { source, seed: DEFAULT_SEED.to_string(), fights: USUAL_FIGHTS }
    }

    /// The scenario as a file, which keeps the seed and the number of fights.
    pub fn to_file(&self) -> String {
        let Self { source, seed, fights } = self;
        match *self == Self::new(source.clone()) {
            true => source.clone(),
            false => format!("{OPTIONS}{seed} --fights {fights}\n{source}"),
        }
    }

    pub fn from_file(text: &str) -> Self {
        let with_options = text.strip_prefix(OPTIONS).and_then(|rest| {
            let (options, source) = rest.split_once('\n')?;
            let (seed, fights) = options.trim().split_once(" --fights ")?;
            Some(Self { source: source.into(), seed: seed.into(), fights: fights.parse().ok()? })
        });
        with_options.filter(Self::is_within_limits).unwrap_or_else(|| Self::new(text.into()))
    }

    pub fn is_within_limits(&self) -> bool {
        self.check().is_ok()
    }

    pub fn seed(&self) -> Result<u64, Problem> {
        let wanted = || format!("the seed must be a whole number from 0 to {}", u64::MAX);
        self.seed.parse().map_err(|_| Problem::new(wanted()))
    }

    fn check(&self) -> Result<(), Problem> {
        self.seed()?;
        if !(1..=MOST_FIGHTS).contains(&self.fights) {
            let most = count(MOST_FIGHTS);
            return Err(Problem::new(format!("the page plays from 1 to {most} fights")));
        }
        if self.source.len() > MAX_SCENARIO_BYTES {
            return Err(too_large());
        }
        Ok(())
    }

    /// What follows the `#` of a link: the format, a dot, and the rest packed with a checksum.
    pub fn to_link(&self) -> Result<String, Problem> {
        self.check()?;
        let text = format!("{} {}\n{}", self.seed()?, self.fights, self.source);
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9));
        let link = format!("{LINK_FORMAT}.{packed}");
        if link.len() > LINK_LENGTH { Err(too_large()) } else { Ok(link) }
    }

    /// Reads a link. One that was wrapped over lines, or ends a sentence, is read too.
    pub fn from_link(link: &str) -> Result<Self, Problem> {
        if link.len() > LINK_LENGTH {
            return Err(too_large());
        }
        let (format, packed) = link.split_once('.').ok_or_else(damaged)?;
        if format != LINK_FORMAT {
            return Err(Problem::new("this link is from a later version of Long Odds")
                .help("open it in a newer copy of the page"));
        }
        let packed: String = packed.replace("%20", " ").split_whitespace().collect();
        let packed = packed.trim_end_matches(['.', ',', ';', '!', ')', '>', '"']);
        let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
        let bytes =
            decompress_to_vec_zlib_with_limit(&packed, UNPACKED_BYTES).map_err(|error| {
                if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() }
            })?;
        let work = std::str::from_utf8(&bytes).ok().and_then(Self::parse).ok_or_else(damaged)?;
        work.check().map(|()| work)
    }

    fn parse(text: &str) -> Option<Self> {
        let (options, source) = text.split_once('\n')?;
        let (seed, fights) = options.split_once(' ')?;
        Some(Self { source: source.into(), seed: seed.into(), fights: fights.parse().ok()? })
    }
}

fn damaged() -> Problem {
    Problem::new("this link is damaged or cut short").help("ask for the whole of it again")
}

fn too_large() -> Problem {
    Problem::new("this encounter is too large for a link").help("send its TOML file instead")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn packed(text: &[u8]) -> String {
        format!("e1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text, 1)))
    }

    fn refusal(link: &str) -> String {
        Work::from_link(link).unwrap_err().message
    }

    /// Packed by Python's zlib, so that the format does not rest on this code alone.
    #[test]
    fn a_link_of_the_first_format_opens() {
        let link = "e1.eJwzVzA1MDDgykvMTVWwVVByTkw7vFKJCwA9uQYJ";
        let work = Work { source: "name = \"Café\"\n".into(), seed: "7".into(), fights: 5000 };
        assert_eq!(Work::from_link(link).as_ref(), Ok(&work));
        assert_eq!(Work::from_link(&format!("{}\r\n {}).", &link[..9], &link[9..])), Ok(work));
    }

    #[test]
    fn a_link_past_a_limit_is_refused() {
        let of_size = |size| packed(&[&b"1 1\n"[..], &vec![b' '; size]].concat());
        assert!(Work::from_link(&of_size(MAX_SCENARIO_BYTES)).is_ok());
        for size in [MAX_SCENARIO_BYTES + 1, 8 * MAX_SCENARIO_BYTES] {
            assert!(refusal(&of_size(size)).contains("too large"));
        }
        assert!(refusal(&"e".repeat(LINK_LENGTH + 1)).contains("too large"));
        assert!(refusal(&packed(b"1 100000001\n")).contains("100,000,000 fights"));
        assert!(refusal(&packed(b"1 0\n")).contains("from 1"));
        assert!(refusal(&packed(b"18446744073709551616 1\n")).contains("seed"));
        assert!(refusal("e2.AAAA").contains("later version"));
    }

    fn works() -> impl Strategy<Value = Work> {
        let work = |(source, seed, fights): (String, u64, u64)| Work {
            source,
            seed: seed.to_string(),
            fights,
        };
        ("(?s).{0,200}", any::<u64>(), 1..=MOST_FIGHTS).prop_map(work)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_link_gives_back_its_encounter(work in works()) {
            prop_assert_eq!(Work::from_link(&work.to_link().unwrap()), Ok(work));
        }

        #[test]
        fn a_harmed_link_never_gives_another_encounter(
            work in works(),
            place in any::<prop::sample::Index>(),
            stray in "(?s).{0,2}",
        ) {
            let link = work.to_link().unwrap();
            let (before, after) = link.split_at(place.index(link.len()));
            prop_assert!(Work::from_link(before).is_err());
            if let Ok(read) = Work::from_link(&format!("{before}{stray}{}", &after[1..])) {
                prop_assert_eq!(read, work);
            }
        }

        #[test]
        fn no_bytes_make_reading_panic(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
            let raw = format!("e1.{}", URL_SAFE_NO_PAD.encode([&[0x78, 0x9c], &bytes[..]].concat()));
            for link in [raw, packed(&bytes), String::from_utf8_lossy(&bytes).into()] {
                prop_assert!(Work::from_link(&link).is_err());
            }
        }
    }
}
