//! Weapon qualities and their ratings.

use std::sync::LazyLock;

use super::spelling::Spellings;
use crate::import::draft::QualityDraft;
use crate::import::figure::sum;
use crate::import::log::Log;
use crate::import::prose;
use crate::model::{Ranked, limits};
use crate::rules::Quality;
use crate::text::{Word, fold, same};

/// No printed weapon has more than this of a quality that is not measured in damage or rounds fired.
const HIGHEST_PRINTED: u8 = 10;
/// Nor is more than this kept, which is the most that a scenario allows of some of them.
const HIGHEST_KEPT: u8 = 20;

static SPELLINGS: LazyLock<Spellings<Quality>> = LazyLock::new(|| {
    Spellings::of_words(&[
        ("Stun Damage (Droid Only)", Quality::Ion),
        ("Stun Damage (Droids Only)", Quality::Ion),
        ("Stun Damage Droid", Quality::Ion),
        ("Limited Ammunition", Quality::LimitedAmmo),
        ("Slow Fire", Quality::SlowFiring),
    ])
});

/// The quality that `written` names exactly, with or without a rating.
pub fn exact(written: &str) -> Option<Quality> {
    SPELLINGS.exact(SPELLINGS.split_number(written).0)
}

/// One entry for each quality, in the source's order. What is not known keeps its name.
pub fn clean(drafts: &[QualityDraft], weapon: &str, log: &mut Log) -> Vec<Ranked> {
    let mut totals: Vec<(String, Option<i32>)> = Vec::new();
    for draft in drafts.iter().filter(|draft| !prose::is_none(&draft.name)) {
        let (name, rating) = one(draft, weapon, log);
        match totals.iter_mut().find(|(other, _)| same(other, &name)) {
            Some((_, total)) => *total = rating.map(|more| sum([total.unwrap_or(1), more])),
            None => totals.push((name, rating)),
        }
    }
    totals.retain(|(name, rating)| !fold(name).is_empty() && rating.is_none_or(|n| n > 0));
    if totals.len() > limits::TALENTS {
        log.faults.push(format!("{weapon} has more than {} qualities", limits::TALENTS));
    }
    totals.into_iter().map(|(name, rating)| within_limit(name, rating, weapon, log)).collect()
}

fn one(draft: &QualityDraft, weapon: &str, log: &mut Log) -> (String, Option<i32>) {
    let written = prose::straighten(&draft.name);
    let (name, in_name) = SPELLINGS.split_number(&written);
    let rating = in_name.or(draft.rating);
    let Some(quality) = SPELLINGS.read(name, log) else { return (super::name(name), rating) };
    match (quality, rating) {
        (Quality::Stun, None) => {
            log.guessed(format!("{weapon}: Stun has no rating, so it is read as Stun Setting"));
            (Quality::StunSetting.name().into(), None)
        }
        (_, None) if quality.is_rated() => {
            log.guessed(format!("{weapon}: {quality} has no rating, so it is given 1"));
            (quality.name().into(), Some(1))
        }
        _ => (quality.name().into(), rating.filter(|_| quality.is_rated())),
    }
}

fn within_limit(name: String, rating: Option<i32>, weapon: &str, log: &mut Log) -> Ranked {
    let Some(rating) = rating else { return super::talents::unranked(&name) };
    let may_be_high = [Quality::Blast, Quality::LimitedAmmo].iter().any(|q| q.name() == name);
    let limit = if may_be_high { limits::QUALITY_RATING } else { HIGHEST_KEPT };
    let rank = rating.min(limit.into()) as u8;
    if i32::from(rank) != rating {
        log.corrected(format!("{weapon}: {name} {rating} looks misread, and is held at {rank}"));
    } else if rank > HIGHEST_PRINTED && !may_be_high {
        log.guessed(format!("{weapon}: {name} {rank} is kept, though it looks misread"));
    }
    Ranked { name, rank: Some(rank) }
}
