//! What the brackets after a talent's name choose, as in "Jury Rigged (Blaster rifle: Auto-fire)".

use super::Definition;
use crate::text::same;

/// The choices that are written in a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WrittenChoice<'a> {
    pub option: Option<&'a str>,
    /// Whatever is not an option: a weapon's name, if it is right.
    pub rest: Option<&'a str>,
}

/// Whether the talent of these `tables` has something to choose, other than a skill.
pub fn has_choice(tables: &[&Definition]) -> bool {
    tables.iter().any(|table| table.one_weapon || table.option.is_some())
}

/// Each way to read `name` as a talent and what is in its brackets, the longest talent first.
pub fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let openings = name.rmatch_indices(['(', ':']).take(8);
    openings.map(|(at, mark)| {
        let inside = name[at + 1..].trim();
        (&name[..at], if mark == "(" { inside.strip_suffix(')').unwrap_or(inside) } else { inside })
    })
}

impl<'a> WrittenChoice<'a> {
    /// Reads what is `inside` the brackets of the talent of these `tables`.
    pub fn read(inside: &'a str, tables: &[&Definition]) -> Self {
        let is_option =
            |text: &str| tables.iter().flat_map(|it| &it.option).any(|it| same(it, text));
        let pair = inside.rsplit_once([':', ',']).map(|(a, b)| (a.trim(), b.trim()));
        match pair {
            _ if is_option(inside) => Self { option: Some(inside), rest: None },
            Some((rest, option)) | Some((option, rest)) if is_option(option) => {
                Self { option: Some(option), rest: Some(rest) }
            }
            _ => Self { option: None, rest: Some(inside) },
        }
    }

    /// Whether `table` is one that its owner has.
    pub fn keeps(self, table: &Definition) -> bool {
        table.option.as_ref().zip(self.option).is_none_or(|(its, chosen)| same(its, chosen))
    }
}
