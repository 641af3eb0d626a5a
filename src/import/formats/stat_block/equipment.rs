//! Weapons and gear, as they are written in a line of text.

use super::columns::Column;
use super::lists::mend_one;
use super::{gear, labels};
use crate::catalogue::weapons;
use crate::import::clean::{qualities, skills};
use crate::import::draft::{CharacterDraft, QualityDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::model::{Arc, Ranked};
use crate::rules::RangeBand;
use crate::text::{Word, list, rank};

const DAMAGE: [&str; 3] = ["damage", "dam", "dmg"];
const CRIT: [&str; 4] = ["critical rating", "crit rating", "critical", "crit"];
const ARC: [&str; 3] = ["fire arcs", "fire arc", "arc"];

/// How far into a weapon's numbers its damage is looked for, in bytes.
const DAMAGE_REACH: usize = 160;

/// A longer entry among a weapon's qualities is a rule in words.
pub const LONGEST_QUALITY: usize = 4;

/// Adds a line of equipment. With `all_weapons`, a name without numbers is a weapon too.
pub fn equipment(line: &str, all_weapons: bool, character: &mut CharacterDraft, log: &mut Log) {
    let (weapons, others) = sort(line);
    let has_numbers =
        |entry: &str| prose::mentions(entry, &["crit"]) && prose::mentions(entry, &DAMAGE);
    let mut weapons = weapons.into_iter().peekable();
    for (place, entry) in others.into_iter().filter(|(_, entry)| !prose::is_none(entry)) {
        character
            .weapons
            .extend(std::iter::from_fn(|| weapons.next_if(|w| w.0 < place).map(|w| w.1)));
        let named = reference(entry);
        let is_changed = !named.qualities.is_empty()
            && weapons::by_name(prose::quantity(&named.name).1).is_some();
        if all_weapons || has_numbers(entry) || is_changed {
            character.weapons.push(named);
        } else {
            gear::entry(entry, character, log);
        }
    }
    character.weapons.extend(weapons.map(|(_, weapon)| weapon));
}

/// Whether a line is a weapon's or a supply's name and no more, and so no part of the line above.
pub fn is_whole_entry(line: &str) -> bool {
    let name = prose::quantity(line).1;
    let is_supply =
        || name.split(' ').count() <= 3 && prose::mentions(name, &["stimpa", "repair patch"]);
    !line.starts_with(char::is_lowercase)
        && !line.ends_with(['.', ','])
        && (weapons::by_name(name).is_some() || is_supply())
}

/// Whether `entry` ends with a weapon's numbers, of which the next line is no part.
pub fn ends_weapon(entry: &str, line: &str) -> bool {
    let last = entry
        .rsplit([',', ';'])
        .next()
        .unwrap_or(entry)
        .rsplit(" - ")
        .next()
        .unwrap_or(entry)
        .trim();
    let is_whole = qualities::exact(last).is_some()
        || RangeBand::parse(last.rsplit(' ').next().unwrap_or(last)).is_some();
    let next = first_piece(line);
    let goes_on =
        qualities::exact(next).is_some() || qualities::exact(&format!("{last} {next}")).is_some();
    is_whole && !goes_on && line.starts_with(char::is_uppercase) && prose::mentions(entry, &DAMAGE)
}

/// Whether a line gives numbers for the weapon or armour that `entry` names: "Damage: 6".
pub fn goes_on(entry: &str, line: &str) -> bool {
    let opens_with = |labels: &[&str]| {
        prose::after_word(line, labels).is_some_and(|rest| !number(rest).0.is_empty())
    };
    let label = line.split_once(':').map(|(label, _)| Column::headed(label));
    let opens_with_skill =
        || skills::exact(first_piece(line)).is_some() && !prose::mentions(entry, &DAMAGE);
    matches!(label, Some(Column::Weapon(_)))
        || opens_with(&DAMAGE)
        || opens_with(&CRIT)
        || opens_with_skill() && !entry.contains([',', '.'])
        || line.starts_with(char::is_uppercase) && labels::in_line(line).next().is_some()
}

/// The weapons that a line gives numbers for.
pub fn with_numbers(line: &str) -> impl Iterator<Item = WeaponDraft> {
    sort(line)
        .0
        .into_iter()
        .map(|(_, weapon)| weapon)
        .filter(|weapon| weapon.damage.value().is_some() && !weapon.range.is_empty())
}

/// A weapon by name, perhaps with qualities of its own: "Blaster rifle (Accurate 1)".
fn reference(entry: &str) -> WeaponDraft {
    let entry = without_conjunction(entry).trim_end_matches('.');
    match prose::bracket(entry) {
        Some((name, inside, "")) if qualities::exact(first_piece(inside)).is_some() => {
            weapon(name, inside)
        }
        _ => WeaponDraft::named(entry),
    }
}

fn without_conjunction(name: &str) -> &str {
    let name = name.trim_start_matches([' ', '.', ',', ';']);
    prose::after_word(name, &["and", "or"]).unwrap_or(name)
}

type Placed<T> = Vec<(usize, T)>;

/// A line's weapons with numbers, and its other entries, each with its place in the line.
fn sort(line: &str) -> (Placed<WeaponDraft>, Placed<&str>) {
    let (mut weapons, mut others) = (Vec::new(), Vec::new());
    let mut rest = line;
    while !rest.is_empty() {
        let place = line.len() - rest.len();
        let Some((at, mark)) = numbers_begin(rest) else {
            others.extend(things(rest).into_iter().map(|entry| (place, entry)));
            break;
        };
        let bracketed = prose::bracket(&rest[at..]).filter(|_| matches!(mark, '(' | '['));
        let (numbers, after) =
            bracketed.map_or((&rest[at + 1..], ""), |(_, inside, after)| (inside, after));
        let mut before = prose::split_outside(
            &rest[..at],
            if bracketed.is_some() { &[',', ';'] } else { &[';'] },
        );
        let name = before.pop().unwrap_or("");
        let name = prose::split_outside(name, &[':']).pop().unwrap_or(name);
        others.extend(before.into_iter().map(|entry| (place, entry)));
        let mut weapon = weapon(without_conjunction(name), numbers);
        rest = read_after_bracket(&mut weapon, after);
        weapons.push((place, weapon));
    }
    (weapons, others)
}

/// Reads the count or the qualities that stand right after a weapon's bracket, and returns the rest.
/// A bare number there may be a price, and "ammo" is gear.
fn read_after_bracket<'a>(weapon: &mut WeaponDraft, mut rest: &'a str) -> &'a str {
    let mut text = rest.trim_start_matches([' ', ':', '-']);
    loop {
        let (piece, after) = text.split_at(text.find([',', ';', '.']).unwrap_or(text.len()));
        if let Some(count) = rank::alone(piece).filter(|_| piece.contains(['x', 'X', '×'])) {
            weapon.count = Stated::Number(count.into());
            return after;
        } else if qualities::exact(piece).is_none() || !piece.starts_with(char::is_uppercase) {
            return rest;
        }
        read_words(weapon, piece);
        (rest, text) = (after, after.trim_start_matches([' ', ',']));
    }
}

/// The things in a list with no weapon's numbers. "Armour: +1 soak, +1 defence" is one, and
/// "Stimpacks: 3, comlink" is two.
fn things(list: &str) -> Vec<&str> {
    let mut things = Vec::new();
    for span in list::spans(list, &[',', ';']) {
        let piece = &list[span.clone()];
        let remark = prose::find_outside(piece, &[':'])
            .map(|at| &piece[at + 1..])
            .or(piece.split_once(" - ").map(|it| it.1));
        if remark.is_some_and(|remark| gear::count(remark).is_none()) {
            things.push(&list[span.start..]);
            break;
        }
        things.push(piece);
    }
    things
}

fn first_piece(text: &str) -> &str {
    let end = prose::find_outside(text, &[';', ',', ')']).unwrap_or(text.len());
    text[..end].trim()
}

/// The mark between a weapon's name and its numbers: the first that a skill or damage follows.
fn numbers_begin(text: &str) -> Option<(usize, char)> {
    let is_mark = |at: usize, c| {
        matches!(c, '(' | '[' | ':' | ';' | ',') || (c == '-' && text[..at].ends_with(' '))
    };
    let marks =
        prose::depths(text).filter(|&(at, c, depth)| depth == 0 && at > 0 && is_mark(at, c));
    marks.map(|(at, c, _)| (at, c)).find(|&(at, _)| {
        let near = text[at + 1..].trim_start();
        let near = within_bracket(&near[..near.floor_char_boundary(DAMAGE_REACH)]);
        let opens_with_skill = || {
            let first = pieces(&near).into_iter().next().unwrap_or_default();
            let first = prose::after_word(&first, &["skill"]).unwrap_or(&first).to_owned();
            let skill = before_damage(&first).map_or(first.as_str(), |(skill, _)| skill);
            skills::read(skill, &mut Log::default()).is_some()
        };
        prose::mentions(&near, &DAMAGE)
            && (opens_with_damage(&near)
                || prose::after_word(&near, &["range"]).is_some() && prose::mentions(&near, &CRIT)
                || prose::after_word(&near, &ARC).is_some()
                || opens_with_skill())
    })
}

/// The text up to where the bracket that it stands in closes.
fn within_bracket(text: &str) -> String {
    prose::bracket(&format!("({text}")).map_or_else(String::new, |(_, inside, _)| inside.into())
}

/// The parts of a weapon's numbers. A colon parts them too, unless it is a skill's or a label's own.
fn pieces(numbers: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let parted = prose::split_outside(numbers, &[';', ',', ':', '|']).into_iter();
    for piece in parted.flat_map(between_dashes) {
        let labels =
            DAMAGE.iter().chain(&CRIT).chain(&ARC).chain(&["range", "skill", "encumbrance", "hp"]);
        match pieces.last_mut() {
            Some(last)
                if labels.into_iter().any(|label| label.eq_ignore_ascii_case(last))
                    || skills::exact(&format!("{last} {piece}")).is_some() =>
            {
                *last = format!("{last} {piece}");
            }
            _ => pieces.push(piece.into()),
        }
    }
    pieces
}

/// Dashes part a weapon's numbers only if several do: one may be "Crit -" or "Ranged - Light".
fn between_dashes(piece: &str) -> Vec<&str> {
    if piece.matches(" - ").count() > 1 { piece.split(" - ").collect() } else { vec![piece] }
}

/// The figure that opens `text`, and the rest.
fn number(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', ':', '.']);
    let sum = prose::after_word(text, &["brawn", "br"]).unwrap_or(text);
    let digits = sum.trim_start_matches(['+', '-', ' ']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = prose::after_word(rest, &["n/a", "none"]).unwrap_or(rest);
    (text[..text.len() - rest.len()].trim(), rest.trim_start())
}

/// "Ranged (Light); Damage 6; Critical 3; Range (Medium); Stun Setting", in any order.
pub fn weapon(name: &str, numbers: &str) -> WeaponDraft {
    let mut weapon = WeaponDraft::named(name);
    let spaced = prose::straighten(numbers).replace(';', " ;").replace(',', " ,");
    let numbers = mend_one(&spaced).replace("Dam. ", "Dam ").replace("Crit. ", "Crit ");
    for piece in pieces(&numbers) {
        for mut rest in prose::split_outside(&piece, &['.']) {
            while !rest.is_empty() {
                rest = read_one(&mut weapon, rest).trim();
            }
        }
    }
    weapon
}

/// Reads what opens `piece`, and returns the rest, for blocks that have nothing between the parts.
fn read_one<'a>(weapon: &mut WeaponDraft, piece: &'a str) -> &'a str {
    for (labels, figure) in [(&DAMAGE[..], &mut weapon.damage), (&CRIT[..], &mut weapon.crit)] {
        if let Some(rest) = prose::after_word(piece, labels).filter(|_| *figure == Stated::Missing)
        {
            let (written, after) =
                if number(rest).0.is_empty() { (rest, "") } else { number(rest) };
            *figure = Stated::parse(written);
            return after;
        }
    }
    let first_word = piece.split(' ').next().unwrap_or(piece);
    let band = prose::after_word(piece, &["range"]).or(RangeBand::parse(first_word).map(|_| piece));
    if let Some(text) = band.filter(|_| weapon.range.is_empty()) {
        let (range, after) = text.split_once(' ').unwrap_or((text, ""));
        weapon.range = range.into();
        return prose::after_word(after, &["range"]).unwrap_or(after);
    }
    if weapon.skill.is_empty()
        && weapon.damage == Stated::Missing
        && let Some((skill, rest)) = before_damage(piece)
    {
        read_words(weapon, skill);
        return rest;
    }
    read_words(weapon, piece);
    ""
}

/// "Melee Damage 5" in its two parts.
fn before_damage(piece: &str) -> Option<(&str, &str)> {
    let mut parts = piece.match_indices(' ').map(|(at, _)| (&piece[..at], &piece[at + 1..]));
    parts.find(|(_, rest)| opens_with_damage(rest))
}

fn opens_with_damage(text: &str) -> bool {
    prose::after_word(text, &DAMAGE).is_some_and(|rest| !number(rest).0.is_empty())
}

/// A piece with no label: the skill, more fire arcs, a quality or a rule.
fn read_words(weapon: &mut WeaponDraft, piece: &str) {
    let words = prose::after_word(piece, &["qualities", "special", "skill", "and", "or", "&"])
        .unwrap_or(piece);
    let (label, number) = prose::trailing_number(words);
    if words.is_empty() || number.is_some() && Column::headed(label) == Column::OtherNumber {
        return;
    }
    let is_arc = Arc::parse(words.split(' ').next().unwrap_or(words)).is_some();
    let is_quality = Ranked::split(words).into_iter().all(|it| qualities::exact(it).is_some());
    let comes_first = weapon.damage == Stated::Missing && weapon.arcs.is_empty() && !is_quality;
    if let Some(arcs) = prose::after_word(piece, &ARC).or(is_arc.then_some(piece)) {
        weapon.arcs = format!("{} {arcs}", weapon.arcs).trim().into();
    } else if weapon.skill.is_empty() && (comes_first || skills::exact(words).is_some()) {
        weapon.skill = words.into();
    } else if !is_quality
        && (words.split(' ').count() > LONGEST_QUALITY || prose::mentions(words, &["scale"]))
    {
        weapon.rules.push(words.into());
    } else {
        weapon.qualities.push(QualityDraft::new(words, None));
    }
}
