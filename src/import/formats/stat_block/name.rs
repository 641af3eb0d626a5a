//! Finding a character's name among the lines above its figures.

use super::details::Detail;
use super::headings::Heading;
use super::lines::{Content, TextLine};
use super::typed::{LineStyle, is_name};
use crate::text::fold;

/// How far above a block's figures, or above a sheet's details, its name is looked for, in lines.
const REACH: usize = 12;

/// The species and careers of the core books, folded, by which a line under a name is told from one.
const SPECIES: [&str; 32] = [
    "aqualish",
    "bothan",
    "cerean",
    "chiss",
    "clone",
    "corellian",
    "droid",
    "duros",
    "ewok",
    "gand",
    "gran",
    "human",
    "hutt",
    "ithorian",
    "jawa",
    "keldor",
    "mandalorian",
    "mirialan",
    "moncalamari",
    "nautolan",
    "nikto",
    "quarren",
    "rodian",
    "sullustan",
    "togruta",
    "toydarian",
    "trandoshan",
    "twilek",
    "weequay",
    "wookiee",
    "xexto",
    "zabrak",
];
const CAREERS: [&str; 20] = [
    "ace",
    "bountyhunter",
    "colonist",
    "commander",
    "consular",
    "diplomat",
    "engineer",
    "explorer",
    "guardian",
    "hiredgun",
    "jedi",
    "mystic",
    "seeker",
    "sentinel",
    "smuggler",
    "soldier",
    "spy",
    "technician",
    "warrior",
    "clonesoldier",
];

/// The first of `names` that is one or two of the words in `text`.
fn among(text: &str, names: &[&str]) -> Option<String> {
    let words: Vec<&str> = text.split([' ', '/', ',', '|', '(', ')']).collect();
    let mut runs = words.windows(1).chain(words.windows(2)).map(|run| run.join(" "));
    runs.find(|run| names.contains(&fold(run).as_str()))
}

/// The details in "Rodian Smuggler (Pilot)", if it has both a species and a career.
pub fn subtitle(text: &str) -> Option<[Content; 2]> {
    let (species, career) = (among(text, &SPECIES)?, among(text, &CAREERS)?);
    let details =
        [Content::Detail(Detail::Species, species), Content::Detail(Detail::OfPlayer, career)];
    is_name(text).then_some(details)
}

/// "Ila Venn | Rodian | Female" as the name, and what else it says.
pub fn parts(line: &str) -> (String, Vec<Content>) {
    let mut parts = line.split('|').map(str::trim).filter(|part| !part.is_empty());
    let name = parts.next().unwrap_or("").into();
    let content = |part: &str| match fold(part).as_str() {
        species if SPECIES.contains(&species) => {
            vec![Content::Detail(Detail::Species, part.into())]
        }
        "male" | "female" => Vec::new(),
        _ => subtitle(part).map_or_else(|| vec![Content::Text(part.into())], Vec::from),
    };
    (name, parts.flat_map(content).collect())
}

fn could_be_name(line: &TextLine) -> bool {
    line.text().is_some_and(|text| {
        is_name(text) && !text.contains(':') && line.style != LineStyle::Bulleted
    })
}

fn is_marked(line: &TextLine) -> bool {
    matches!(line.style, LineStyle::Heading(_)) && could_be_name(line)
}

/// Where in `lines` the block that follows them starts, which is at its name if it has one. They
/// are the end of an earlier block, or with `is_first` the start of the text.
pub fn start(lines: &[TextLine], is_first: bool) -> Option<usize> {
    let is_detail = |line: &TextLine| matches!(line.content, Content::Detail(..));
    if let Some(at) =
        lines.iter().rposition(|it| matches!(it.content, Content::Detail(Detail::Name, _)))
    {
        let above = lines[..at].iter().rev().take_while(|it| is_detail(it) || is_marked(it));
        return Some(at - above.count());
    }
    let opens_sheet = |line: &TextLine| match line.content {
        Content::Detail(detail, _) => is_first || detail.opens_sheet(),
        Content::Heading(Heading::Story) => is_first,
        Content::Heading(_) => true,
        _ => false,
    };
    let is_set_apart = matches!(lines, [.., above, last] if could_be_name(last) && (!is_first || is_marked(last) || last.number > above.number + 1));
    let sheet = lines.iter().position(opens_sheet).filter(|_| !is_set_apart);
    let Some(end) = sheet else { return nearest(lines, false) };
    nearest(&lines[..end], true)
        .or_else(|| nearest(lines, false).filter(|_| lines.last().is_some_and(could_be_name)))
        .or(sheet)
}

/// The last of `lines` that reads as a name. On a player's sheet a heading is preferred.
fn nearest(lines: &[TextLine], is_sheet: bool) -> Option<usize> {
    let first = lines.len().saturating_sub(REACH);
    // Further up, a line that opens in lower case is the end of a wrapped sentence.
    let is_start = |at: usize| {
        at + 1 == lines.len()
            || lines[at].text().is_some_and(|it| !it.starts_with(char::is_lowercase))
    };
    let mut names =
        (first..lines.len()).rev().filter(|&at| is_start(at) && could_be_name(&lines[at]));
    let last = names.next()?;
    let is_subtitle =
        lines[last].style == LineStyle::Italic || lines[last].text().and_then(subtitle).is_some();
    let is_above = |&at: &usize| match is_marked(&lines[at]) {
        true => {
            is_subtitle
                || is_sheet && !is_marked(&lines[last]) && lines[at..last].iter().all(could_be_name)
        }
        false => is_subtitle && lines[at].number + 1 == lines[last].number,
    };
    Some(names.find(is_above).unwrap_or(last))
}
