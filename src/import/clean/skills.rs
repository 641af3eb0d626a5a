//! Skills and their ranks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::spelling::Spellings;
use crate::import::draft::SkillDraft;
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::limits;
use crate::rules::{Characteristic, Kind, Skill};
use crate::text::{Word, same};

static SPELLINGS: LazyLock<Spellings<Skill>> = LazyLock::new(|| {
    use Skill::*;
    Spellings::of_words(&[
        ("Negotiate", Negotiation),
        ("Coerce", Coercion),
        ("Deceit", Deception),
        ("Lightsabre", Lightsaber),
        ("Light Ranged", RangedLight),
        ("Heavy Ranged", RangedHeavy),
        ("Pilot (Space)", PilotingSpace),
        ("Pilot (Planetary)", PilotingPlanetary),
        ("Pilot (Planet)", PilotingPlanetary),
        ("Piloting (Planet)", PilotingPlanetary),
        ("Hacking", Hacking),
        ("Sysops", Sysops),
    ])
});

/// The skill that `written` names exactly, with any characteristic in brackets after it.
pub fn exact(written: &str) -> Option<(Skill, Option<Characteristic>)> {
    SPELLINGS.exact(written).map(|skill| (skill, None)).or_else(|| {
        let (name, characteristic) = split(written);
        Some((SPELLINGS.exact(name)?, characteristic))
    })
}

/// As [`exact`], correcting a slip.
pub fn read(written: &str, log: &mut Log) -> Option<(Skill, Option<Characteristic>)> {
    let (name, characteristic) = split(written);
    Some((SPELLINGS.read(name, log)?, characteristic))
}

/// "Lightsaber (Willpower)" in its two parts.
fn split(written: &str) -> (&str, Option<Characteristic>) {
    let Some(at) = written.rfind(['(', '[', ':']) else { return (written, None) };
    // Most brackets hold "Light" or "Space", and this test is quicker than a lookup.
    let inside = written[at + 1..].trim_start().to_lowercase();
    let likely = ["br", "ag", "in", "cu", "wi", "pr"].iter().any(|start| inside.starts_with(start));
    match likely.then(|| Characteristic::parse(&inside)).flatten() {
        Some(characteristic) => (&written[..at], Some(characteristic)),
        None => (written, None),
    }
}

/// The first combat skill that a piece of prose names.
pub fn mentioned(text: &str) -> Option<Skill> {
    use Skill::*;
    let text = crate::text::fold(text);
    let combat = [RangedHeavy, RangedLight, Gunnery, Lightsaber, Brawl, Melee].into_iter();
    let places =
        combat.filter_map(|skill| Some((text.find(&crate::text::fold(skill.name()))?, skill)));
    places.min().map(|(_, skill)| skill)
}

/// Whether `skill` is one of those that weapons are used with.
pub fn attacks(skill: Skill) -> bool {
    use Skill::*;
    skill.is_melee() || matches!(skill, RangedLight | RangedHeavy | Ranged | Gunnery)
}

/// Whether a fight may call for a check of `skill`: to attack, act first, resist, mend or fly.
pub fn is_rolled_in_fights(skill: Skill) -> bool {
    use Skill::*;
    attacks(skill)
        || matches!(skill, Cool | Vigilance | Discipline | Resilience | Athletics | Coordination)
        || matches!(skill, Medicine | Mechanics | Leadership | Coercion)
        || matches!(skill, Piloting | PilotingPlanetary | PilotingSpace | Driving | Operating)
}

#[derive(Default)]
pub struct Skills {
    pub ranks: BTreeMap<Skill, u8>,
    /// Skills that are not rolled with their usual characteristic.
    pub rolled_with: BTreeMap<Skill, Characteristic>,
}

pub fn clean(drafts: &[SkillDraft], kind: Kind, log: &mut Log) -> Skills {
    let mut skills = Skills::default();
    for draft in drafts.iter().filter(|draft| !prose::is_none(&draft.name)) {
        let untrained = draft.rank == Stated::Number(0);
        if same(&draft.name, "Knowledge (All)") {
            let fields = Skill::ALL.iter().filter(|skill| skill.name().starts_with("Knowledge ("));
            fields.for_each(|&skill| skills.train(skill, &draft.rank, kind, log));
        } else if let Some((skill, bracketed)) = read(&draft.name, log) {
            let other = bracketed.or(draft.characteristic).filter(|&c| c != skill.characteristic());
            skills.rolled_with.extend(other.map(|characteristic| (skill, characteristic)));
            skills.train(skill, &draft.rank, kind, log);
        } else if !untrained {
            let rank = draft.rank.value().map(|rank| format!(" (rank {rank})")).unwrap_or_default();
            log.dropped(format!("\"{}\" is not a known skill{rank}", prose::shorten(&draft.name)));
        }
    }
    skills
}

impl Skills {
    fn train(&mut self, skill: Skill, rank: &Stated, kind: Kind, log: &mut Log) {
        let given = log.optional(skill.name(), rank, 0..=limits::SKILL_RANK);
        let rank = match (given, kind) {
            (Some(0), _) => return,
            (None, _) if *rank == Stated::Dash && kind != Kind::Minion => return,
            (Some(2..), Kind::Minion) => {
                log.harmless(
                    NoteKind::Dropped,
                    "skill ranks, since a minion's come from the size of its group",
                );
                1
            }
            (_, Kind::Minion) => 1,
            (Some(rank), _) => rank,
            (None, _) => {
                log.guessed(format!("{skill} has no rank, so it is given 1"));
                1
            }
        };
        let best = self.ranks.entry(skill).or_default();
        *best = rank.max(*best);
    }
}
