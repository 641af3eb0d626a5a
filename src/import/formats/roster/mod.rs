//! A roster kept in a spreadsheet and saved as CSV: a row for each character, vehicle or weapon.

mod columns;
mod sheet;

use super::FormatReader;
use super::stat_block::{self, Label, unread};
use crate::import::clean::skills;
use crate::import::draft::{
    CharacterDraft, DefenceBasis, Draft, QualityDraft, SkillDraft, TalentDraft, VehicleDraft,
    WeaponDraft,
};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::record::{Format, NoteKind};
use crate::import::source::Source;
use crate::import::tables::Tables;
use crate::import::{RECORD_LIMIT, prose};
use crate::model::{Arc, limits};
use crate::rules::Characteristic;
use crate::text::{Word, fold};
use columns::RosterColumn;
use sheet::{Roster, RosterRow};

pub const READER: FormatReader = FormatReader { format: Format::Roster, recognises, learn, drafts };

/// A roster to fill in, with a few rows as examples.
pub const TEMPLATE: &str = include_str!("template.csv");

/// The most text in one row, in bytes.
const ROW_LIMIT: usize = 8 << 10;

/// A characteristic that a roster leaves blank, as in a scenario.
const USUAL_CHARACTERISTIC: i32 = 2;

/// What stands in the gear for an Armour column.
const ARMOUR: &str = "armour";

fn recognises(source: &Source) -> bool {
    Roster::first_header(source.text()).is_some() && !stat_block::holds_sheet(source.text())
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    let mut sheets = Roster::all(source.text());
    sheets.retain(Roster::is_weapon_table);
    for (sheet, row) in
        sheets.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row)))
    {
        tables.add_weapon(
            Format::Roster,
            sheet.cell(row, RosterColumn::Key),
            listed_weapon(sheet, row),
        );
    }
    !sheets.is_empty()
}

/// A row of a weapon table. What is left out of it is said wherever the weapon is used.
fn listed_weapon(sheet: &Roster, row: &RosterRow) -> WeaponDraft {
    let mut weapon = WeaponDraft::named(sheet.cell(row, RosterColumn::Name));
    for (column, heading, cell) in sheet.cells(row) {
        match column {
            Some(RosterColumn::Name | RosterColumn::Kind | RosterColumn::Harmless) => {}
            Some(RosterColumn::Notes) => stat_block::add_qualities(&mut weapon, cell, false),
            Some(column) if column.is_of_weapon() => set_part(&mut weapon, column, heading, cell),
            _ => not_known(heading, cell, &mut weapon.log),
        }
    }
    weapon.log.faults.extend(fault(sheet, row));
    if weapon.crit == Stated::Missing {
        weapon.crit = Stated::Dash;
    }
    weapon
}

/// A number under a heading is likely to be a figure, and words to be a note.
fn not_known(heading: &str, cell: &str, log: &mut Log) {
    let column = format!("the column \"{}\"", prose::shorten(heading));
    if Stated::parse(cell).or_zero() != 0 && !fold(heading).is_empty() || unread::could_matter(cell)
    {
        log.unresolved(&column, "it is not known");
    } else {
        log.dropped(format!("{column}, which is not known"));
    }
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    let sheets = Roster::all(source.text());
    let rosters = sheets.iter().filter(|sheet| !sheet.is_weapon_table());
    rosters.flat_map(records).take(RECORD_LIMIT + 1).collect()
}

fn records(sheet: &Roster) -> Vec<Draft> {
    // A row with no name and no figures goes on with the lists of the one above.
    let goes_on = |_: &RosterRow, row: &RosterRow| {
        sheet.cells(row).all(|(column, ..)| column.is_none_or(RosterColumn::may_repeat))
    };
    // A lone cell is a caption or a footnote.
    let is_caption = |rows: &&[RosterRow]| {
        rows.len() == 1 && rows[0].cells.iter().filter(|cell| !cell.is_empty()).count() == 1
    };
    let mut drafts = Vec::new();
    let mut captions = Log::default();
    let titles: Vec<_> = sheet.titles.iter().map(|row| (row.line, row.cells.join(" "))).collect();
    let titles = titles.iter().map(|(line, text)| (*line, text.as_str()));
    unread::outside(titles.filter(|(_, text)| unread::could_matter(text)), &mut captions);
    for rows in sheet.rows.chunk_by(goes_on) {
        if drafts.len() > RECORD_LIMIT {
            break;
        }
        if is_caption(&rows) {
            let text = prose::shorten(&rows[0].cells.concat());
            captions.dropped(format!(
                "line {}, \"{text}\", which has one cell and is taken for a caption",
                rows[0].line
            ));
        } else {
            drafts.push(draft(sheet, rows, std::mem::take(&mut captions)).at(rows[0].line));
        }
    }
    if let Some(last) = drafts.last_mut() {
        last.log.append(captions);
    }
    drafts
}

fn draft(sheet: &Roster, rows: &[RosterRow], mut log: Log) -> Draft {
    let name = sheet.cell(&rows[0], RosterColumn::Name);
    if let Some(why) = rows.iter().find_map(|row| fault(sheet, row)) {
        return Draft::unreadable(name, why);
    }
    let mut character =
        CharacterDraft { defence_basis: DefenceBasis::ArmourUnknown, ..CharacterDraft::default() };
    for row in rows {
        read_row(sheet, row, &mut character, &mut log);
    }
    if name.is_empty() {
        return Draft::unreadable(format!("line {}", rows[0].line), "the row has no name");
    }
    let tags = sheet.cell(&rows[0], RosterColumn::Tags).split([',', ';', '\n']).map(String::from);
    if !sheet.cell(&rows[0], RosterColumn::Figure(Label::Hull)).is_empty() {
        return Draft::new(name, vehicle(sheet, &rows[0], character, &mut log), log).tagged(tags);
    }
    let is_of_vehicle = |column| {
        matches!(
            column,
            RosterColumn::Zone(_)
                | RosterColumn::Figure(Label::Speed | Label::Handling | Label::SystemStrain)
        )
    };
    out_of_place(sheet, &rows[0], is_of_vehicle, "a row with no Hull is no vehicle", &mut log);
    if let Some(armour @ 1..) =
        Stated::parse(sheet.cell(&rows[0], RosterColumn::Figure(Label::Armour))).value()
    {
        log.harmless(NoteKind::Guessed, format!("its armour of {armour} is already in its soak"));
    }
    let blank = Characteristic::ALL
        .iter()
        .zip(&mut character.characteristics)
        .filter(|(_, c)| c.is_blank());
    let blank = blank.map(|(which, figure)| {
        *figure = Stated::Number(USUAL_CHARACTERISTIC);
        which.name()
    });
    let blank: Vec<_> = blank.collect();
    if !blank.is_empty() {
        log.guessed(format!(
            "{USUAL_CHARACTERISTIC} for each characteristic left blank: {}",
            blank.join(", ")
        ));
    }
    Draft::new(name, character, log).tagged(tags)
}

/// Says which of a row's cells are of no use to what the row is.
fn out_of_place(
    sheet: &Roster,
    row: &RosterRow,
    is_unused: impl Fn(RosterColumn) -> bool,
    why: &str,
    log: &mut Log,
) {
    let unused = sheet.cells(row).filter(|&(column, _, cell)| {
        column.is_some_and(&is_unused) && cell != "0" && !prose::is_none(cell)
    });
    let headings: Vec<&str> = unused.map(|(_, heading, _)| heading).collect();
    if !headings.is_empty() {
        log.dropped(format!("its {}, since {why}", headings.join(", ")));
    }
}

/// Why a row's cells cannot be trusted to be what their columns say.
fn fault(sheet: &Roster, row: &RosterRow) -> Option<String> {
    if row.cells.iter().skip(sheet.columns.len()).any(|cell| !cell.is_empty()) {
        return Some(
            "the row has more cells than the header; put quotes round a cell that holds a list"
                .into(),
        );
    }
    if row.cells.iter().map(String::len).sum::<usize>() > ROW_LIMIT {
        return Some(format!(
            "a row may hold {} KiB at most; is a closing quote missing?",
            ROW_LIMIT >> 10
        ));
    }
    let single: Vec<_> =
        sheet.cells(row).filter(|(column, ..)| column.is_some_and(|c| !c.may_repeat())).collect();
    single.iter().find_map(|&(column, heading, cell)| {
        let (_, other, _) = single.iter().find(|other| other.0 == column && other.2 != cell)?;
        Some(format!("the columns \"{heading}\" and \"{other}\" mean the same and disagree"))
    })
}

fn read_row(sheet: &Roster, row: &RosterRow, character: &mut CharacterDraft, log: &mut Log) {
    // Each column of weapons with the columns about it, which for the first may stand to its left.
    let mut groups = vec![(0..0, Vec::new())];
    let mut is_first = true;
    for ((&column, heading), cell) in sheet.columns.iter().zip(&sheet.headings).zip(&row.cells) {
        let named_so_far = character.weapons.len();
        if column == Some(RosterColumn::Weapons) && !std::mem::take(&mut is_first) {
            groups.push((0..0, Vec::new()));
        }
        let Some((weapons, parts)) = groups.last_mut().filter(|_| !cell.is_empty()) else {
            continue;
        };
        match column {
            Some(column) if column.is_of_weapon() => parts.push((column, heading, cell)),
            Some(RosterColumn::Notes) => cell
                .lines()
                .filter(|it| unread::could_matter(it))
                .for_each(|it| unread::within(&[(row.line, it)], log)),
            Some(column) => read_cell(character, column, heading, cell, log),
            None => not_known(heading, cell, log),
        }
        if character.weapons.len() > named_so_far
            && (column == Some(RosterColumn::Weapons) || is_first)
        {
            *weapons = named_so_far..character.weapons.len();
        }
    }
    for (weapons, parts) in
        groups.into_iter().filter(|(_, parts)| parts.iter().any(|it| !prose::is_none(it.2)))
    {
        if weapons.is_empty() {
            character.weapons.push(WeaponDraft::default());
        }
        let index = if weapons.is_empty() { character.weapons.len() } else { weapons.end } - 1;
        let weapon = &mut character.weapons[index];
        if weapons.len() > 1 {
            log.guessed(format!(
                "the row's weapon figures are for {}, the last that it names",
                weapon.name
            ));
        }
        parts
            .into_iter()
            .for_each(|(column, heading, cell)| set_part(weapon, column, heading, cell));
    }
}

/// The rank or rating in a column that is named after a talent or quality, as "Dodge 2".
fn ranked(heading: &str, cell: &str) -> Option<String> {
    match stat_block::tick(cell) {
        Some(has) => has.then(|| heading.into()),
        None => (cell != "0" && !prose::is_none(cell)).then(|| format!("{heading} {cell}")),
    }
}

fn read_cell(
    character: &mut CharacterDraft,
    column: RosterColumn,
    heading: &str,
    cell: &str,
    log: &mut Log,
) {
    let figure = || Stated::parse(cell);
    let text = prose::straighten(cell);
    match column {
        RosterColumn::Kind => character.kind = cell.into(),
        RosterColumn::Species => character.species = cell.into(),
        RosterColumn::Size => character.size = figure(),
        RosterColumn::Count => character.count = figure(),
        RosterColumn::Figure(label) => read_figure(character, label, cell, log),
        RosterColumn::Skills => character.skills.extend(stat_block::skills(&text, log)),
        RosterColumn::Skill(_) => {
            // The heading may name a characteristic too.
            let name = if skills::exact(heading).is_some() {
                heading
            } else {
                heading.split(['(', '[']).next().unwrap_or(heading)
            };
            character.skills.push(SkillDraft::new(name, stat_block::skill_rank(cell)));
        }
        RosterColumn::Talent => {
            character.talents.extend(ranked(heading, cell).map(TalentDraft::new))
        }
        RosterColumn::Talents => {
            text.lines().for_each(|line| character.talents.extend(stat_block::talents(line, log)))
        }
        RosterColumn::Ranks(name) => {
            let rank = log.optional(name, &figure(), 0..=i32::MAX);
            character.talents.extend(rank.map(|rank| TalentDraft::ranked(name, Some(rank))));
        }
        RosterColumn::Supply(name) => {
            let count = log.optional(name, &figure(), 0..=limits::SUPPLIES);
            character.carry(name, &Stated::Number(count.unwrap_or(0).into()));
        }
        RosterColumn::Gear | RosterColumn::Weapons => {
            text.lines().for_each(|line| {
                stat_block::equipment(line, column == RosterColumn::Weapons, character, log)
            });
        }
        RosterColumn::Name
        | RosterColumn::Tags
        | RosterColumn::Zone(_)
        | RosterColumn::Notes
        | RosterColumn::Harmless => {}
        RosterColumn::Weapon(_) | RosterColumn::Quality | RosterColumn::Key => {}
    }
}

fn read_figure(character: &mut CharacterDraft, label: Label, cell: &str, log: &mut Log) {
    let figure = Stated::parse(cell);
    let pair = || stat_block::defence_pair(cell);
    match label {
        Label::Characteristic(which) => character.characteristics[which as usize] = figure,
        Label::Soak => character.soak = figure,
        Label::Wounds => character.wounds = figure,
        Label::Strain => character.strain = figure,
        Label::Thresholds if figure.value().is_some() => character.wounds = figure,
        Label::Thresholds => [character.wounds, character.strain] = pair(),
        Label::Defence => [character.melee_defence, character.ranged_defence] = pair(),
        Label::DefenceReversed => [character.ranged_defence, character.melee_defence] = pair(),
        Label::MeleeDefence => character.melee_defence = figure,
        Label::RangedDefence => character.ranged_defence = figure,
        Label::Silhouette => character.silhouette = figure,
        Label::CurrentWounds => stat_block::starts_unhurt(Label::Wounds, &figure, log),
        Label::CurrentStrain => stat_block::starts_unhurt(Label::Strain, &figure, log),
        // A number is a vehicle's armour, or a part of a person's soak.
        Label::Armour if figure.is_blank() => {}
        Label::Armour if figure.value().is_some() => character.gear.push(ARMOUR.into()),
        Label::Armour => {
            character.gear.push(format!("{ARMOUR} ({cell})"));
            stat_block::equipment(cell, false, character, log);
        }
        Label::Speed | Label::Handling | Label::Hull | Label::SystemStrain => {}
    }
}

fn set_part(weapon: &mut WeaponDraft, column: RosterColumn, heading: &str, cell: &str) {
    match column {
        RosterColumn::Weapon(part) => part.set(weapon, cell),
        RosterColumn::Quality => {
            weapon.qualities.extend(ranked(heading, cell).map(|it| QualityDraft::new(it, None)))
        }
        _ => {}
    }
}

fn vehicle(
    sheet: &Roster,
    row: &RosterRow,
    mut read: CharacterDraft,
    log: &mut Log,
) -> VehicleDraft {
    read.gear.retain(|it| it != ARMOUR);
    stat_block::not_of_a_vehicle(&read, log);
    let is_of_person = |column| {
        matches!(
            column,
            RosterColumn::Species
                | RosterColumn::Size
                | RosterColumn::Count
                | RosterColumn::Figure(
                    Label::Characteristic(_) | Label::Soak | Label::Wounds | Label::Thresholds
                )
        )
    };
    out_of_place(sheet, row, is_of_person, "a row with a Hull is one vehicle", log);
    let figure = |label| Stated::parse(sheet.cell(row, RosterColumn::Figure(label)));
    let strain = if sheet.has(RosterColumn::Figure(Label::SystemStrain)) {
        Label::SystemStrain
    } else {
        Label::Strain
    };
    let has_zone = |zone| !sheet.cell(row, RosterColumn::Zone(zone)).is_empty();
    let is_spare = |column| match column {
        RosterColumn::Figure(Label::Strain) => strain != Label::Strain,
        RosterColumn::Figure(Label::Defence | Label::DefenceReversed) => {
            has_zone(Arc::Fore) || has_zone(Arc::Aft)
        }
        RosterColumn::Figure(Label::MeleeDefence) => has_zone(Arc::Fore),
        RosterColumn::Figure(Label::RangedDefence) => has_zone(Arc::Aft),
        _ => false,
    };
    out_of_place(sheet, row, is_spare, "a vehicle's own column gives that", log);
    let shared = [read.melee_defence, read.ranged_defence];
    VehicleDraft {
        silhouette: read.silhouette,
        speed: figure(Label::Speed),
        handling: figure(Label::Handling),
        armour: figure(Label::Armour),
        hull: figure(Label::Hull),
        system_strain: figure(strain),
        // One Defence column gives fore, then aft.
        defence: std::array::from_fn(|zone| {
            match sheet.cell(row, RosterColumn::Zone(Arc::ALL[zone])) {
                "" => shared.get(zone).cloned().unwrap_or_default(),
                cell => Stated::parse(cell),
            }
        }),
        weapons: read.weapons,
        starship: None,
        class: if crate::text::same(&read.kind, "vehicle") { String::new() } else { read.kind },
    }
}
