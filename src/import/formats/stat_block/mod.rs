//! Stat blocks and player sheets as plain text, from a web page, a PDF or a game master's notes.
//!
//! The text becomes `lines`, each a title, a heading, a detail, a row of a `table` or plain text.
//! These are parted into `blocks`, and every line of a block is then used or accounted for.

mod blocks;
mod columns;
mod details;
mod equipment;
mod figures;
mod gear;
mod headings;
mod labels;
mod lines;
mod lists;
mod name;
mod rows;
mod table;
mod typed;
pub mod unread;
mod wrapping;

pub use columns::{Column as TableColumn, WeaponPart, add_qualities};
pub use details::Detail;
pub use equipment::{equipment, weapon};
pub use figures::{defence_pair, starts_unhurt};
pub use labels::Label;
pub use lists::tick;
pub use lists::{skill_rank, skills, talents};

use super::{FormatReader, no_tables};
use crate::import::draft::{CharacterDraft, Draft, TalentDraft, VehicleDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::{Format, NoteKind};
use crate::import::source::Source;
use crate::import::tables::Tables;
use crate::rules::Kind;
use blocks::Block;
use figures::Figures;
use headings::Heading;
use lines::{Content, TextLine};
use rows::Rows;

pub const READER: FormatReader =
    FormatReader { format: Format::StatBlock, recognises, learn: no_tables, drafts };

/// The most text that one stat block may hold, in bytes.
const BLOCK_LIMIT: usize = 32 << 10;

fn recognises(source: &Source) -> bool {
    // The top of a long text usually tells.
    let text = source.text();
    [top(text, BLOCK_LIMIT / 16), text].iter().any(|text| !blocks::split(text).is_empty())
}

/// The whole lines in the first `bytes` of `text`.
fn top(text: &str, bytes: usize) -> &str {
    let top = &text[..text.floor_char_boundary(bytes)];
    if top.len() == text.len() {
        text
    } else {
        top.rsplit_once('\n').map_or("", |(lines, _)| lines)
    }
}

/// Whether `text` opens with a whole sheet, whose tables are then its own and no roster.
pub fn holds_sheet(text: &str) -> bool {
    blocks::split(top(text, BLOCK_LIMIT)).iter().any(Block::is_whole)
}

fn drafts(source: &Source, _: &Tables) -> Vec<Draft> {
    blocks::split(source.text()).iter().map(|block| draft(block).at(block.line)).collect()
}

fn draft(block: &Block) -> Draft {
    if block.bytes() > BLOCK_LIMIT {
        let why = format!("a stat block may be {} KiB long at most", BLOCK_LIMIT >> 10);
        return Draft::unreadable(&block.name, why);
    }
    let mut log = Log::default();
    let figures = Figures::read(&block.figures, &mut log);
    let kind = typed::kind(&block.kind).map(|kind| kind.to_string()).unwrap_or_default();
    let mut character = CharacterDraft { kind, ..CharacterDraft::default() };
    if !figures.is_vehicle() {
        if let Some(size) = typed::group_size(&block.name, &block.kind) {
            log.guessed(format!("it is a group of {size}, as its title has that number"));
            (character.kind, character.size) = (Kind::Minion.to_string(), Stated::Number(size));
        }
        figures.fill(&mut character, &mut log);
    }
    read_body(block, &mut character, &mut log);
    let outside: Vec<_> =
        block.outside.iter().filter_map(|line| Some((line.number, words(line)?))).collect();
    unread::outside(outside.iter().map(|(number, text)| (*number, text.as_str())), &mut log);
    if figures.is_vehicle() {
        not_of_a_vehicle(&character, &mut log);
        let vehicle = VehicleDraft {
            weapons: character.weapons,
            class: block.class(),
            ..figures.vehicle(&mut log)
        };
        return Draft::new(&block.name, vehicle, log);
    }
    if character.weapons.is_empty() && !block.lists_kit() {
        log.guessed("it lists no equipment, so it is unarmed");
    }
    if character.kind.is_empty() && is_players(block, &character) {
        log.harmless(NoteKind::Guessed, "its kind is pc, since this is a player's sheet");
        character.kind = "pc".into();
    }
    Draft::new(&block.name, character, log)
}

/// What a line says, if it is more than a heading.
fn words(line: &TextLine) -> Option<String> {
    match &line.content {
        Content::Row(row) => {
            Some(row.filled().map(|(_, heading, cell)| format!("{heading} {cell}; ")).collect())
        }
        _ => line.text().map(Into::into),
    }
}

/// Says what a vehicle's record lists that only a person can have.
pub fn not_of_a_vehicle(read: &CharacterDraft, log: &mut Log) {
    for rule in read.talents.iter().filter(|it| !prose::is_none(&it.name)) {
        log.unresolved(&rule.name, "a vehicle's special rules are not played");
    }
    let skills = read.skills.iter().filter(|it| it.rank != Stated::Number(0)).map(|it| &it.name);
    let others: Vec<&str> =
        skills.chain(&read.gear).map(String::as_str).filter(|it| !prose::is_none(it)).collect();
    if !others.is_empty() {
        log.dropped(format!(
            "its skills and gear ({}), which its crew must be given",
            others.join(", ")
        ));
    }
}

fn is_players(block: &Block, character: &CharacterDraft) -> bool {
    let is_sign = |line: &TextLine| {
        matches!(line.content, Content::Detail(Detail::OfPlayer, _) | Content::Row(_))
    };
    character.strain.or_zero() > 0
        && block.body.iter().any(is_sign)
        && !character.talents.iter().any(|talent| talent.is("Adversary"))
}

fn read_body(block: &Block, character: &mut CharacterDraft, log: &mut Log) {
    let all_rows = block
        .body
        .iter()
        .filter_map(|line| if let Content::Row(row) = &line.content { Some(row) } else { None });
    let (mut rows, mut story) = (Rows::new(all_rows.collect()), Vec::new());
    for section in block.body.chunk_by(|_, next| !matches!(next.content, Content::Heading(_))) {
        let heading = if let Content::Heading(heading) = section[0].content {
            heading
        } else {
            Heading::Story
        };
        if heading == Heading::GroupSkills && character.kind.is_empty() {
            character.kind = "minion".into();
        }
        let mut entries = wrapping::entries(section, heading, log).into_iter().peekable();
        // Set aside, so that no line under this heading is taken to describe one of them.
        let earlier = std::mem::take(&mut character.talents);
        for line in section {
            match &line.content {
                Content::Row(row) => rows.add(row, character, log),
                Content::Detail(detail, value) => add_detail(character, *detail, value, log),
                _ => {}
            }
            let Some((lines, entry)) = entries.next_if(|(lines, _)| std::ptr::eq(lines[0], line))
            else {
                continue;
            };
            let weapons = character.weapons.len();
            add(character, heading, &entry, log);
            if !heading.is_list() && character.weapons.len() == weapons {
                story
                    .extend(lines.into_iter().filter_map(|line| Some((line.number, line.text()?))));
            }
        }
        character.talents.splice(..0, earlier);
    }
    rows.finish(character, log);
    unread::within(&story, log);
}

fn add_detail(character: &mut CharacterDraft, detail: Detail, value: &str, log: &mut Log) {
    let mut number = |what| log.optional(what, &Stated::parse(value), 0..=i32::from(u8::MAX));
    match detail {
        Detail::Species => character.species = value.into(),
        Detail::ForceRating => {
            let rating = number("its Force rating");
            character
                .talents
                .extend(rating.map(|it| TalentDraft::ranked("Force Rating", Some(it))));
        }
        Detail::Supply(name) => {
            character.gear.extend(number(name).map(|it| format!("{name} x{it}")))
        }
        Detail::Name | Detail::OfPlayer | Detail::Harmless => {}
    }
}

fn add(character: &mut CharacterDraft, heading: Heading, entry: &str, log: &mut Log) {
    match heading {
        Heading::Skills | Heading::GroupSkills | Heading::SomeSkills => {
            return character.skills.extend(skills(entry, log));
        }
        Heading::Equipment | Heading::Armour => return equipment(entry, false, character, log),
        Heading::Weapons => return equipment(entry, true, character, log),
        Heading::Talents | Heading::ForcePowers => {
            lists::add_talents(&mut character.talents, entry, heading == Heading::ForcePowers, log)
        }
        _ if prose::is_none(entry) => {}
        Heading::Spells => log.unresolved("Spells", "magic is not played"),
        Heading::Injuries => log.dropped(format!(
            "the critical injury \"{}\": it starts unhurt",
            prose::shorten(entry)
        )),
        Heading::Figures | Heading::Story => {}
    }
    // An attack with its numbers, such as a Force power's, is a weapon under any heading.
    character.weapons.extend(equipment::with_numbers(entry));
}
