//! Where a profile's text gives other figures than the built-in rule of the same name.

use crate::import::draft::TalentDraft;
use crate::import::log::Log;
use crate::model::Ranked;
use crate::rules::talent::{
    Amount, AttackGain, Definition, DiceGain, Gain, Impact, Term, Trait, lookup,
};

const DIFFICULTIES: [&str; 5] = ["easy", "average", "hard", "daunting", "formidable"];

/// What a text can put a number to.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Difficulty,
    Wounds,
    Strain,
    Damage,
    Boost,
    Setback,
}

/// Names each talent whose text disagrees with the rule that is played for it.
pub fn compare(drafts: &[TalentDraft], talents: &[Ranked], log: &mut Log) {
    for draft in drafts.iter().filter(|draft| !draft.description.is_empty()) {
        let name = Ranked::parse(&draft.name).name;
        let Some((tables, _)) = lookup(&name, &[]) else { continue };
        // A power's figures come from its upgrades, which are read by themselves.
        let is_power = tables.iter().any(|it| it.name.starts_with(super::powers::FORCE_POWER));
        let is_same = |it: &Ranked| lookup(&it.name, &[]).is_some_and(|(own, _)| own == tables);
        if is_power || !talents.iter().any(is_same) {
            continue;
        }
        for (kind, stated) in stated(&draft.description) {
            let played = played(&tables, kind).filter(|all| !all.contains(&stated));
            if let Some(&played) = played.as_ref().and_then(|all| all.first()) {
                let [stated, played] = [stated, played].map(|number| phrase(kind, number));
                let why = format!("its text says {stated}, and {played} is played");
                log.unresolved(&format!("{name}'s own numbers"), why);
            }
        }
    }
}

fn phrase(kind: Kind, number: i16) -> String {
    match kind {
        Kind::Difficulty => format!("difficulty {number}"),
        Kind::Wounds => format!("wounds {number}"),
        Kind::Strain => format!("strain {number}"),
        Kind::Damage => format!("damage {number}"),
        Kind::Boost => format!("Boost {number}"),
        Kind::Setback => format!("Setback {number}"),
    }
}

/// The first figure of each kind in `text`. Later ones are mostly for rare cases.
fn stated(text: &str) -> Vec<(Kind, i16)> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let before = |noun: &str| {
        let mut pairs = words.windows(2).filter(|pair| pair[1].trim_end_matches('s') == noun);
        pairs.find_map(|pair| pair[0].parse().ok())
    };
    let dice = |symbol: &str| {
        let run = text[text.find(symbol)?..].split(' ').next()?;
        i16::try_from(run.matches(symbol).count()).ok()
    };
    let place = |word: &str| text.find(&format!(":{word}")).or(text.find(&format!("{word} (")));
    let named = (1..).zip(DIFFICULTIES).filter_map(|(level, word)| Some((place(word)?, level)));
    let figures = [
        (Kind::Difficulty, named.min().map(|(_, level)| level)),
        (Kind::Wounds, before("wound")),
        (Kind::Strain, before("strain")),
        (Kind::Damage, before("damage")),
        (Kind::Boost, dice(":boost:")),
        (Kind::Setback, dice(":setback:")),
    ];
    figures.into_iter().filter_map(|(kind, figure)| Some((kind, figure?))).collect()
}

/// The figures of `kind` in a rule; `None` if one depends on its owner, so that none can be compared.
fn played(tables: &[&Definition], kind: Kind) -> Option<Vec<i16>> {
    let gains: &[Gain] = match kind {
        Kind::Difficulty => &[Impact::Fear.into()],
        Kind::Wounds => {
            &[Impact::Wounds.into(), Impact::HealWounds.into(), Trait::Regeneration.into()]
        }
        Kind::Strain => &[Impact::Strain.into(), Impact::HealStrain.into()],
        Kind::Damage => &[AttackGain::Damage.into(), Impact::Hit.into()],
        Kind::Boost => &[DiceGain::Boost.into()],
        Kind::Setback => &[DiceGain::Setback.into()],
    };
    let (mut amounts, mut figures): (Vec<&Amount>, _) = (Vec::new(), Vec::new());
    for table in tables {
        amounts.extend(gains.iter().filter_map(|gain| table.gives.get(gain)));
        if kind == Kind::Difficulty {
            amounts.extend(table.check.iter().chain(&table.resist).flat_map(|it| &it.difficulty));
        } else if kind == Kind::Strain {
            amounts.extend(table.cost.strain_up_to.iter().chain(&table.cost.up_to));
            figures.extend((table.cost.strain > 0).then_some(i16::from(table.cost.strain)));
        }
    }
    for (factor, term) in amounts.into_iter().flat_map(|amount| &amount.terms) {
        match term {
            // "3 + threat" is 3, and 1 for each Threat.
            Term::One | Term::Paid | Term::Successes | Term::Advantage | Term::Threat => {
                figures.push(*factor)
            }
            Term::Count(_) => figures.push(*factor),
            _ => return None,
        }
    }
    Some(figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(name: &str, description: &str) -> Vec<String> {
        let draft = TalentDraft { description: description.into(), ..TalentDraft::new(name) };
        let mut log = Log::default();
        compare(&[draft], &[Ranked::parse(name)], &mut log);
        assert_eq!(log.unresolved.len(), log.notes.len());
        log.notes.into_iter().map(|note| note.text).collect()
    }

    #[test]
    fn other_figures_are_named() {
        assert_eq!(
            notes("Neurotoxin", "A victim passes :hard: Resilience or takes 8 wounds."),
            [
                "Neurotoxin's own numbers: its text says difficulty 3, and difficulty 2 is played",
                "Neurotoxin's own numbers: its text says wounds 8, and wounds 5 is played",
            ]
        );
        assert_eq!(notes("Combat Computer", "Adds :boost::boost::boost: to attacks.").len(), 1);
    }

    #[test]
    fn the_same_figures_are_not_nor_those_that_ranks_give() {
        let same = "Passes :average: Resilience or takes 5 wounds and 1 strain per :threat:.";
        assert_eq!(notes("Neurotoxin", same), [""; 0]);
        assert_eq!(notes("Feral Strength 2", "Deals +2 damage."), [""; 0]);
        assert_eq!(notes("Neurotoxin", "See page 181."), [""; 0]);
    }
}
