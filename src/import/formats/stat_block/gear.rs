//! What a sheet says beside a piece of gear: how many, what it holds, and what it does.

use super::unread;
use crate::catalogue::weapons;
use crate::import::clean::gear::is_played;
use crate::import::clean::qualities;
use crate::import::draft::{CharacterDraft, QualityDraft, TalentDraft, WeaponDraft};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::Ranked;
use crate::rules::Quality;
use crate::rules::talent::{self, Standing};
use crate::text::{fold, rank};

/// The words of "+1 soak", "M/R Def 1" and "Enc 2": already in the sheet's figures, or of no account.
const FIGURE_WORDS: [&str; 15] = [
    "",
    "soak",
    "defense",
    "def",
    "mdef",
    "rdef",
    "melee",
    "ranged",
    "m",
    "r",
    "and",
    "enc",
    "encumbrance",
    "hp",
    "to",
];

/// The most words in the name of something that another thing holds.
const LONGEST_NAME: usize = 4;

/// Adds an entry in a list of gear: "Stimpacks: 3", "Belt (2 reloads)", "Cloak - +1 soak".
pub fn entry(entry: &str, character: &mut CharacterDraft, log: &mut Log) {
    let dash = entry.find(" - ");
    let Some(at) = entry.find(['(', '[', ':']).into_iter().chain(dash).min().filter(|&at| at > 0)
    else {
        return character.gear.push(entry.into());
    };
    let remark = match prose::bracket(&entry[at..]).filter(|it| it.0.is_empty()) {
        Some((_, inside, after)) => format!("{inside}; {after}"),
        None => entry[at..].trim_start_matches([' ', ':', '-']).to_owned(),
    };
    let name = &entry[..at];
    let (count, name) = prose::quantity(prose::after_word(name, &["and", "or"]).unwrap_or(name));
    add(name, count, &remark, character, log);
}

/// The number in a remark that says no more: "3", "x3" or "3 each".
pub fn count(remark: &str) -> Option<u16> {
    rank::alone(remark.trim_end_matches('.').trim_end_matches(" each"))
}

/// Adds gear called `name`. What its `remark` says is used, or said to be left out.
pub fn add(
    name: &str,
    mut count: Option<i32>,
    remark: &str,
    character: &mut CharacterDraft,
    log: &mut Log,
) {
    let (mut stated, mut words) = (Vec::new(), Vec::new());
    for piece in prose::split_outside(remark, &[',', ';', '.']) {
        let piece = prose::after_word(piece, &["attachments", "qualities"])
            .map_or(piece, |it| it.trim_start_matches([':', ' ']));
        let is_figures = piece
            .split(|c: char| !c.is_alphabetic())
            .all(|word| FIGURE_WORDS.contains(&fold(word).as_str()));
        if let Some(number) = self::count(piece).filter(|_| !piece.starts_with('+')) {
            count = Some(number.into());
        } else if is_figures {
            let defence =
                piece.to_lowercase().replace("def ", "defence ").replace("def:", "defence");
            stated.push(defence);
        } else if prose::mentions(piece, &["as medpa", "as a medpa"]) {
            stated.push(piece.into());
        } else if is_played(name) && weapons::by_name(prose::quantity(piece).1).is_some() {
            character.gear.push(piece.into());
        } else if is_played(name) || prose::is_none(piece) {
        } else if is_played(piece) && piece.split(' ').count() <= LONGEST_NAME {
            character.gear.push(piece.into());
        } else if let Some(talent) = granted(piece) {
            log.harmless(NoteKind::Guessed, format!("it has {talent}, from {name}"));
            character.talents.push(TalentDraft::new(talent));
        } else {
            words.push(piece);
        }
    }
    let words = words.join(", ");
    let quoted = format!("\"{}\"", prose::shorten(&words));
    if unread::could_matter(&words) {
        log.unresolved(&format!("{name}'s special rule"), quoted);
    } else if !words.is_empty() {
        log.harmless(NoteKind::Dropped, format!("{name}'s note: {quoted}"));
    }
    let stated =
        if stated.is_empty() { String::new() } else { format!(" ({})", stated.join(", ")) };
    let count = count.map(|count| format!(" x{count}")).unwrap_or_default();
    character.gear.push(format!("{}{stated}{count}", name.replace([',', ';'], "")));
}

/// The played talent that a piece of a remark names: "Cortosis" on armour, "Quick Draw" on a holster.
fn granted(piece: &str) -> Option<String> {
    if qualities::exact(piece) == Some(Quality::Cortosis) {
        return Some("Cortosis Armor".into());
    }
    let known = Ranked::known(piece).filter(|_| piece.starts_with(char::is_uppercase))?;
    (talent::standing(&known.name, &[]) == Standing::Played).then(|| known.to_string())
}

/// A weapon's figures hold most of what an attachment does, but there is no telling what else it does.
pub fn attachment(weapon: &mut WeaponDraft, attachment: &str) {
    if prose::is_none(attachment) {
        return;
    }
    let name = attachment.split(['(', '[']).next().unwrap_or(attachment).trim();
    if !Quality::is_unmodelled(name) {
        return weapon.qualities.push(QualityDraft::new(name, None));
    }
    let text = format!(
        "{}: its figures are taken to hold all that \"{}\" does",
        weapon.name,
        prose::shorten(attachment)
    );
    weapon.log.guessed(text);
}
