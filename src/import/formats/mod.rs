//! One reader for each format. To add a format, write its module and list it in [`READERS`].

mod foundry;
mod genesysref;
mod hyperdrive;
pub mod oggdude;
pub mod roster;
mod stat_block;
mod sw_adversaries;

use super::draft::Draft;
use super::prose;
use super::record::Format;
use super::source::Source;
use super::tables::Tables;
use crate::diagnostic::Problem;

pub struct FormatReader {
    pub format: Format,
    pub recognises: fn(&Source) -> bool,
    /// Adds any tables in the file to those that all files share, and says whether it had one.
    pub learn: fn(&Source, &mut Tables) -> bool,
    pub drafts: fn(&Source, &Tables) -> Vec<Draft>,
}

/// In the order they are tried: the loosest shapes last.
static READERS: [FormatReader; 7] = [
    oggdude::READER,
    foundry::READER,
    hyperdrive::READER,
    genesysref::READER,
    sw_adversaries::READER,
    roster::READER,
    stat_block::READER,
];

pub fn recognise(source: &Source) -> Option<&'static FormatReader> {
    READERS.iter().find(|reader| (reader.recognises)(source))
}

/// For a format that has no tables.
fn no_tables(_: &Source, _: &mut Tables) -> bool {
    false
}

/// Why no reader took `source`.
pub fn unknown(source: &Source) -> Problem {
    match source {
        Source::Json(values) if values.is_empty() => Problem::new("the file holds no records"),
        Source::Json(_) => Problem::new("this JSON is in no format that is read")
            .help("sw-adversaries, Foundry VTT (StarWarsFFG), Hyperdrive and GenesysRef files are"),
        Source::Xml(root, _) if root == "html" => Problem::new("this is a web page, which is not read")
            .help("copy the stat block from the page and paste that"),
        Source::Xml(root, _) => {
            Problem::new(format!("XML that opens with <{}> is not read", prose::shorten(root)))
                .help("OggDude's characters, adversaries, vehicles and data sets are")
        }
        Source::Text(text) if text.trim().is_empty() => Problem::new("the file is empty"),
        Source::Text(_) => Problem::new("no stat block or roster was found in this text").help(
            "a stat block has a name, then figures such as \"Brawn 3\" and \"Soak 4\"; a roster has \
             a header row with Name, Soak and Wounds",
        ),
    }
}
