//! A roster kept in a spreadsheet and saved as CSV: a row for each character, vehicle or weapon.

mod columns;
mod sheet;

use super::Reader;
use super::stat_block::{self, Label};
use crate::import::draft::{
    CharacterDraft, DefenceBasis, Draft, QualityDraft, SkillDraft, TalentDraft, VehicleDraft,
    WeaponDraft,
};
use crate::import::figure::Figure;
use crate::import::log::Log;
use crate::import::record::Format;
use crate::import::source::Source;
use crate::import::tables::Tables;
use crate::import::{RECORD_LIMIT, prose};
use crate::model::{Arc, limits};
use crate::rules::Characteristic;
use crate::text::Word;
use columns::{Column, Part};
use sheet::{Row, Sheet};

pub const READER: Reader = Reader { format: Format::Roster, recognises, learn, drafts };

/// A roster to fill in, with a few rows as examples.
pub const TEMPLATE: &str = include_str!("template.csv");

/// The most text in one row, in bytes.
const ROW_LIMIT: usize = 8 << 10;

/// A characteristic that a roster leaves blank, as in a scenario.
const USUAL_CHARACTERISTIC: i32 = 2;

fn recognises(source: &Source) -> bool {
    Sheet::find(source.text()).is_some()
}

fn learn(source: &Source, tables: &mut Tables) -> bool {
    let Some(sheet) = Sheet::find(source.text()).filter(Sheet::is_weapon_table) else {
        return false;
    };
    for row in &sheet.rows {
        let mut weapon = WeaponDraft::named(sheet.cell(row, Column::Name));
        for (column, _, cell) in sheet.cells(row) {
            if let Some(Column::Weapon(part)) = column {
                set_part(&mut weapon, part, cell);
            }
        }
        if weapon.crit == Figure::Missing {
            weapon.crit = Figure::Dash;
        }
        tables.add_weapon(Format::Roster, sheet.cell(row, Column::Weapon(Part::Key)), weapon);
    }
    true
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    let Some(sheet) = Sheet::find(source.text()).filter(|sheet| !sheet.is_weapon_table()) else {
        return Vec::new();
    };
    // A row with no name and no figures goes on with the lists of the one above.
    let goes_on = |_: &Row, row: &Row| {
        sheet.cells(row).all(|(column, ..)| column.is_none_or(Column::may_repeat))
    };
    // A lone cell is a caption or a footnote.
    let is_caption = |rows: &&[Row]| {
        rows.len() == 1 && rows[0].cells.iter().filter(|cell| !cell.is_empty()).count() == 1
    };
    let mut drafts = Vec::new();
    let mut captions = Log::default();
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
            drafts.push(draft(&sheet, rows, std::mem::take(&mut captions)).at(rows[0].line));
        }
    }
    if let Some(last) = drafts.last_mut() {
        last.log.append(captions);
    }
    drafts
}

fn draft(sheet: &Sheet, rows: &[Row], mut log: Log) -> Draft {
    let name = sheet.cell(&rows[0], Column::Name);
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
    if !sheet.cell(&rows[0], Column::Figure(Label::Hull)).is_empty() {
        return Draft::new(name, vehicle(sheet, &rows[0], character), log);
    }
    let blank = Characteristic::ALL
        .iter()
        .zip(&mut character.characteristics)
        .filter(|(_, c)| c.is_blank());
    let blank = blank.map(|(which, figure)| {
        *figure = Figure::Number(USUAL_CHARACTERISTIC);
        which.name()
    });
    let blank: Vec<_> = blank.collect();
    if !blank.is_empty() {
        log.guessed(format!(
            "{USUAL_CHARACTERISTIC} for each characteristic left blank: {}",
            blank.join(", ")
        ));
    }
    Draft::new(name, character, log)
}

/// Why a row's cells cannot be trusted to be what their columns say.
fn fault(sheet: &Sheet, row: &Row) -> Option<String> {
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

fn read_row(sheet: &Sheet, row: &Row, character: &mut CharacterDraft, log: &mut Log) {
    let first_weapon = character.weapons.len();
    let mut parts = Vec::new();
    for (column, heading, cell) in sheet.cells(row) {
        match column {
            Some(Column::Weapon(part)) => parts.push((character.weapons.len(), part, cell)),
            Some(column) => read_cell(character, column, cell, log),
            None => log
                .dropped(format!("the column \"{}\", which is not known", prose::shorten(heading))),
        }
    }
    for (named_so_far, part, cell) in parts {
        // The weapon to the left, or with none there the row's first.
        let index = named_so_far.saturating_sub(1).max(first_weapon);
        if index == character.weapons.len() {
            character.weapons.push(WeaponDraft::default());
        }
        set_part(&mut character.weapons[index], part, cell);
    }
}

fn read_cell(character: &mut CharacterDraft, column: Column, cell: &str, log: &mut Log) {
    let figure = || Figure::parse(cell);
    let text = prose::straighten(cell);
    match column {
        Column::Kind => character.kind = cell.into(),
        Column::Species => character.species = cell.into(),
        Column::Size => character.size = figure(),
        Column::Count => character.count = figure(),
        Column::Figure(label) => read_figure(character, label, cell),
        Column::Skills => character.skills.extend(stat_block::skills(&text, log)),
        Column::Skill(skill) => {
            let ticked = ["x", "y", "yes", "true", "✓"].contains(&cell.to_lowercase().as_str());
            let unticked =
                figure().is_blank() || ["n", "no", "false"].contains(&cell.to_lowercase().as_str());
            let rank = if ticked {
                Figure::Missing
            } else if unticked {
                Figure::Number(0)
            } else {
                figure()
            };
            character.skills.push(SkillDraft::new(skill.name(), rank));
        }
        Column::Talents => {
            text.lines().for_each(|line| character.talents.extend(stat_block::talents(line, log)))
        }
        Column::Ranks(name) => {
            let rank = log.optional(name, &figure(), 0..=i32::MAX);
            character.talents.extend(rank.map(|rank| TalentDraft::ranked(name, Some(rank))));
        }
        Column::Supply(name) => {
            let count = log.optional(name, &figure(), 0..=limits::SUPPLIES);
            character.carry(name, &Figure::Number(count.unwrap_or(0).into()));
        }
        Column::Gear | Column::Weapons => {
            text.lines()
                .for_each(|line| stat_block::equipment(line, column == Column::Weapons, character));
        }
        Column::Name | Column::Zone(_) | Column::Weapon(_) => {}
    }
}

fn read_figure(character: &mut CharacterDraft, label: Label, cell: &str) {
    let figure = Figure::parse(cell);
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
        Label::Armour => character.gear.push(format!("armour ({cell})")),
        Label::Speed | Label::Handling | Label::Hull | Label::SystemStrain => {}
    }
}

fn set_part(weapon: &mut WeaponDraft, part: Part, cell: &str) {
    match part {
        Part::Skill => weapon.skill = cell.into(),
        Part::Damage => weapon.damage = Figure::parse(cell),
        Part::Crit => weapon.crit = Figure::parse(cell),
        Part::Range => weapon.range = cell.into(),
        Part::Qualities => {
            let listed = prose::split_outside(cell, &[',', ';', '\n']).into_iter();
            weapon.qualities.extend(listed.map(|quality| QualityDraft::new(quality, None)));
        }
        Part::Key => {}
    }
}

fn vehicle(sheet: &Sheet, row: &Row, read: CharacterDraft) -> VehicleDraft {
    let figure = |label| Figure::parse(sheet.cell(row, Column::Figure(label)));
    let strain = if sheet.has(Column::Figure(Label::SystemStrain)) {
        Label::SystemStrain
    } else {
        Label::Strain
    };
    let shared = [read.melee_defence, read.ranged_defence];
    VehicleDraft {
        silhouette: read.silhouette,
        speed: figure(Label::Speed),
        handling: figure(Label::Handling),
        armour: figure(Label::Armour),
        hull: figure(Label::Hull),
        system_strain: figure(strain),
        // One Defence column gives fore, then aft.
        defence: std::array::from_fn(|zone| match sheet.cell(row, Column::Zone(Arc::ALL[zone])) {
            "" => shared.get(zone).cloned().unwrap_or_default(),
            cell => Figure::parse(cell),
        }),
        weapons: read.weapons,
        starship: None,
        class: if crate::text::same(&read.kind, "vehicle") { String::new() } else { read.kind },
    }
}
