//! What the rows of a sheet's tables say: skills, talents, weapons and gear.

use super::columns::{self, Column, WeaponPart};
use super::headings::Heading;
use super::table::TextRow;
use super::{gear, lists};
use crate::import::draft::{CharacterDraft, SkillDraft, TalentDraft, WeaponDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::rules::Characteristic;
use crate::text::{Word, fold, rank, singular};

/// Reads the rows of one sheet, which may list a weapon once to attack with and again as gear.
pub struct Rows<'a> {
    /// The columns that say yes in some row, each with its table's line.
    ticked: Vec<(usize, Column)>,
    /// Weapons that may repeat an earlier one, each with its row.
    repeats: Vec<(WeaponDraft, &'a TextRow)>,
    /// The line of the first table that gives weapons' skills.
    attacks: Option<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(all: Vec<&'a TextRow>) -> Self {
        let is_attacks = |row: &&&TextRow| {
            row.header.has(Column::Weapon(WeaponPart::Skill))
                && row.header.subject == Heading::Weapons
        };
        let attacks = all.iter().find(is_attacks).map(|row| row.header.line);
        let ticks = all.iter().flat_map(|row| {
            let yes = |&column: &Column| lists::tick(row.cell(column)) == Some(true);
            [Column::Carried, Column::Worn]
                .into_iter()
                .filter(yes)
                .map(|it| (row.header.line, it))
                .collect::<Vec<_>>()
        });
        let ticked = ticks.collect();
        Self { ticked, repeats: Vec::new(), attacks }
    }

    pub fn add(&mut self, row: &'a TextRow, character: &mut CharacterDraft, log: &mut Log) {
        let (name, header) = (row.name(), &row.header);
        let is_overfull = row.cells.iter().skip(header.columns.len()).any(|cell| !cell.is_empty());
        if is_overfull || name.is_empty() {
            let why = if is_overfull { "has more cells than its header" } else { "has no name" };
            return log.unresolved(
                &format!("\"{}\"", row.cells.join(" ").trim()),
                format!("the row {why}"),
            );
        }
        if header.is_guessed {
            let line = header.line;
            log.guessed(format!("which column each cell is in, in the table at line {line}"));
        }
        if self.is_ticked(row, Column::Carried) == Some(false) {
            return log
                .harmless(NoteKind::Dropped, format!("{name}, which it does not have with it"));
        }
        let used: &[Column] = match header.subject {
            Heading::Skills | Heading::GroupSkills | Heading::SomeSkills => {
                character.skills.push(skill(row, character));
                &[Column::Rank, Column::Characteristic, Column::Pool, Column::Notes]
            }
            Heading::Talents | Heading::ForcePowers => {
                character.talents.extend(talents(row, log));
                &[Column::Rank, Column::Count, Column::Notes, Column::Attachments]
            }
            Heading::Weapons => {
                self.weapon(row, character, log);
                &[Column::Count, Column::Notes, Column::Attachments, Column::Pool, Column::Rank]
            }
            Heading::Equipment | Heading::Armour => {
                self.gear(row, character, log);
                &[
                    Column::Count,
                    Column::Soak,
                    Column::Defence,
                    Column::Notes,
                    Column::Attachments,
                    Column::Rank,
                    Column::Weapon(WeaponPart::Qualities),
                ]
            }
            _ => return super::add(character, header.subject, name, log),
        };
        for (column, heading, cell) in row.filled().filter(|it| !prose::is_none(it.2)) {
            let is_harmless = match column {
                Column::Name(_) | Column::Carried | Column::Worn | Column::Activation => true,
                Column::OtherNumber | Column::OtherTick | Column::OtherText => true,
                Column::Weapon(_) if header.subject == Heading::Weapons => true,
                _ => used.contains(&column),
            };
            let heading = prose::shorten(heading);
            match header.subject {
                _ if is_harmless => {}
                Heading::Weapons => {
                    log.unresolved(&format!("{name}: {heading} {cell}"), "that column is not known")
                }
                _ => log.dropped(format!(
                    "the column \"{heading}\" of the table at line {}, which is not known",
                    header.line
                )),
            }
        }
    }

    /// Whether the row is ticked in `column`. Ticks that are pictures are lost in copying, so a
    /// blank says no only beside a row that says yes.
    fn is_ticked(&self, row: &TextRow, column: Column) -> Option<bool> {
        match row.cell(column) {
            "" => self.ticked.contains(&(row.header.line, column)).then_some(false),
            cell => lists::tick(cell),
        }
    }

    fn weapon(&mut self, row: &'a TextRow, character: &mut CharacterDraft, log: &mut Log) {
        let (count, name) = counted(row, log);
        if count == Some(0) {
            return log.harmless(NoteKind::Dropped, format!("{name}, of which it has none"));
        }
        let mut weapon = WeaponDraft {
            count: count.map_or(Stated::Missing, Stated::Number),
            ..WeaponDraft::named(name)
        };
        for (column, _, cell) in row.filled() {
            match column {
                Column::Weapon(part) => part.set(&mut weapon, cell),
                Column::Notes => columns::add_qualities(&mut weapon, cell, false),
                Column::Attachments => {
                    columns::add_qualities(&mut weapon, &format!("Attachments: {cell}"), false)
                }
                _ => {}
            }
        }
        match self.attacks.is_some_and(|line| line != row.header.line)
            && !row.header.columns[0].1.is_empty()
        {
            true => self.repeats.push((weapon, row)),
            false => character.weapons.push(weapon),
        }
    }

    fn gear(&self, row: &TextRow, character: &mut CharacterDraft, log: &mut Log) {
        let (count, name) = counted(row, log);
        let is_armour = row.header.subject == Heading::Armour;
        if count == Some(0) || is_armour && self.is_ticked(row, Column::Worn) == Some(false) {
            return log
                .harmless(NoteKind::Dropped, format!("{name}, which it does not carry or wear"));
        }
        let remarks = row.filled().filter_map(|(column, _, cell)| match column {
            Column::Soak => Some(format!("soak {cell}")),
            Column::Defence => Some(format!("defence {}", cell.replace('/', " "))),
            Column::Notes | Column::Attachments | Column::Weapon(WeaponPart::Qualities) => {
                Some(cell.into())
            }
            _ => None,
        });
        gear::add(name, count, &remarks.collect::<Vec<_>>().join("; "), character, log);
    }

    /// Fills in each weapon from its other listing. What is listed once is a weapon of its own.
    pub fn finish(mut self, character: &mut CharacterDraft, log: &mut Log) {
        let stem = |name: &str| singular(&fold(prose::quantity(name).1));
        let listed = character.weapons.len();
        for (weapon, row) in std::mem::take(&mut self.repeats) {
            let (key, first) = (stem(&weapon.name), &mut character.weapons[..listed]);
            let is_skilled = !weapon.skill.is_empty();
            let exact = first.iter().position(|it| {
                stem(&it.name) == key && (!is_skilled || fold(&it.skill) == fold(&weapon.skill))
            });
            // A list of gear may give the longer name.
            let shorter = || {
                first.iter().position(|it| {
                    !is_skilled && key.starts_with(&stem(&it.name)) && it.damage == weapon.damage
                })
            };
            let is_doubtful =
                row.header.has(Column::Carried) && self.is_ticked(row, Column::Carried).is_none();
            match exact.or_else(shorter) {
                Some(at) => merge(&mut first[at], weapon),
                None if is_doubtful && !is_skilled => log.unresolved(
                    &weapon.name,
                    "it is among the gear and not the attacks, and may not be carried",
                ),
                None => character.weapons.push(weapon),
            }
        }
    }
}

fn merge(first: &mut WeaponDraft, again: WeaponDraft) {
    let figures = [
        ("damage", &mut first.damage, again.damage),
        ("critical rating", &mut first.crit, again.crit),
        ("count", &mut first.count, again.count),
    ];
    for (what, own, other) in figures {
        match (own.value(), other.value()) {
            _ if *own == Stated::Missing => *own = other,
            (Some(kept), Some(other)) if kept != other => first.log.guessed(format!(
                "{}: its {what} is given as both {kept} and {other}; {kept} is used",
                first.name
            )),
            _ => {}
        }
    }
    if first.range.is_empty() {
        first.range = again.range;
    }
    let quality = crate::import::clean::qualities::exact;
    for listed in again.qualities {
        let is_repeat = |own: &str| {
            fold(own) == fold(&listed.name)
                || quality(own).is_some() && quality(own) == quality(&listed.name)
        };
        if !first.qualities.iter().any(|own| is_repeat(&own.name)) {
            first.qualities.push(listed);
        }
    }
    first.rules.extend(again.rules);
    first.log.append(again.log);
}

/// How many the row has, by its name, "(2) Pistol" or "9 Stimpacks", and its count; and the bare name.
fn counted<'a>(row: &'a TextRow, log: &mut Log) -> (Option<i32>, &'a str) {
    let bracketed = rank::before_name(row.name()).filter(|_| row.name().starts_with('('));
    let (in_name, name) = bracketed
        .map_or_else(|| prose::quantity(row.name()), |(name, count)| (Some(count.into()), name));
    let cell = row.cell(Column::Count);
    let in_cell = Stated::parse(cell).value().or(rank::alone(cell).map(i32::from));
    if in_cell.is_none() && !prose::is_none(cell) {
        log.guessed(format!(
            "{name}: its count, \"{}\", is not a number, and is read as 1",
            prose::shorten(cell)
        ));
    }
    // "2 Stimpacks" with a count of 2 is said twice, and with a count of 1 is one lot.
    (in_name.max(in_cell).filter(|_| in_cell != Some(0)).or(in_cell), name)
}

fn skill(row: &TextRow, character: &CharacterDraft) -> SkillDraft {
    let (name, in_name) = prose::trailing_number(row.name());
    let mut skill = SkillDraft::new(name, Stated::Missing);
    skill.characteristic = Characteristic::parse(row.cell(Column::Characteristic));
    skill.rank = match in_name {
        Some(rank) => Stated::Number(rank),
        None if row.header.has(Column::Rank) => lists::skill_rank(row.cell(Column::Rank)),
        None if row.header.has(Column::Pool) => {
            lists::rank_in_pool(row.cell(Column::Pool), &skill, character)
        }
        None => Stated::Missing,
    };
    skill
}

/// The row's talent, and for a Force power its upgrades.
fn talents(row: &TextRow, log: &mut Log) -> Vec<TalentDraft> {
    let name = row.name();
    let cell = [Column::Rank, Column::Count]
        .map(|it| row.cell(it))
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or("");
    let rank = match lists::skill_rank(cell) {
        _ if prose::is_none(cell) || lists::tick(cell).is_some() => None,
        Stated::Unreadable(text) => {
            log.guessed(format!("{name}: its rank, \"{text}\", is not a number, and is read as 1"));
            None
        }
        rank => rank.value().filter(|_| prose::trailing_number(name).1.is_none()),
    };
    let talent = TalentDraft {
        description: row.cell(Column::Notes).into(),
        ..TalentDraft::ranked(name, rank)
    };
    let upgrades = prose::split_outside(row.cell(Column::Attachments), &[',', ';'])
        .into_iter()
        .filter(|it| !prose::is_none(it));
    let all =
        [talent].into_iter().chain(upgrades.map(|it| TalentDraft::new(format!("{name}: {it}"))));
    all.map(
        |it| {
            if row.header.subject == Heading::ForcePowers { lists::as_force_power(it) } else { it }
        },
    )
    .collect()
}
