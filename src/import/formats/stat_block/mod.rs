//! Stat blocks as plain text, from a web page, a book's PDF or a game master's notes.

mod blocks;
mod equipment;
mod figures;
mod labels;
mod lines;
mod lists;

pub use equipment::{equipment, weapon};
pub use figures::defence_pair;
pub use labels::Label;
pub use lists::{skills, talents};

use super::{Reader, no_tables};
use crate::import::draft::{CharacterDraft, Draft, VehicleDraft};
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::Format;
use crate::import::source::Source;
use crate::import::tables::Tables;
use blocks::Block;
use figures::Figures;
use lines::Heading;

pub const READER: Reader =
    Reader { format: Format::StatBlock, recognises, learn: no_tables, drafts };

/// The most text that one stat block may hold, in bytes.
const BLOCK_LIMIT: usize = 32 << 10;

fn recognises(source: &Source) -> bool {
    !blocks::split(source.text()).is_empty()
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
    let mut character = CharacterDraft { kind: block.kind.clone(), ..CharacterDraft::default() };
    for (heading, lines) in &block.sections {
        if *heading == Heading::GroupSkills && character.kind.is_empty() {
            character.kind = "minion".into();
        }
        for entry in lines::unwrap(lines, &mut log) {
            add(&mut character, *heading, &entry, &mut log);
        }
    }
    if figures.is_vehicle() {
        for rule in &character.talents {
            log.unresolved(&rule.name, "a vehicle's special rules are not played");
        }
        let vehicle = VehicleDraft {
            weapons: character.weapons,
            class: block.class(),
            ..figures.vehicle(&mut log)
        };
        return Draft::new(&block.name, vehicle, log);
    }
    figures.fill(&mut character, &mut log);
    if character.weapons.is_empty()
        && !block.has(Heading::Equipment)
        && !block.has(Heading::Weapons)
    {
        log.guessed("it lists no equipment, so it is unarmed");
    }
    Draft::new(&block.name, character, log)
}

fn add(character: &mut CharacterDraft, heading: Heading, entry: &str, log: &mut Log) {
    match heading {
        Heading::Skills | Heading::GroupSkills => {
            return character.skills.extend(skills(entry, log));
        }
        Heading::Equipment => return equipment(entry, false, character),
        Heading::Weapons => return equipment(entry, true, character),
        Heading::Talents => character.talents.extend(talents(entry, log)),
        Heading::ForcePowers => {
            character.talents.extend(talents(entry, log).into_iter().map(lists::as_force_power))
        }
        Heading::Spells if !prose::is_none(entry) => {
            log.unresolved("Spells", "magic is not played")
        }
        Heading::Spells | Heading::Other => {}
    }
    // An attack with its numbers, such as a Force power's, is a weapon under any heading.
    character.weapons.extend(equipment::with_numbers(entry));
}
