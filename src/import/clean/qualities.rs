//! Weapon qualities and their ratings.

use std::sync::LazyLock;

use super::spelling::{self, Spellings};
use crate::import::draft::QualityDraft;
use crate::import::figure::sum;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::model::{Ranked, limits};
use crate::rules::Quality;
use crate::rules::spelling::meant_quality;
use crate::text::{Word, fold, same};

/// No printed weapon has more than this of a quality that is not measured in damage or rounds fired.
const HIGHEST_PRINTED: u8 = 10;
/// Nor is more than this kept, which is the most that a scenario allows of some of them.
const HIGHEST_KEPT: u8 = 20;

static SPELLINGS: LazyLock<Spellings<Quality>> =
    LazyLock::new(|| Spellings::new(Quality::spellings()));

/// The quality that `written` names exactly, with or without a rating or a remark.
pub fn exact(written: &str) -> Option<Quality> {
    SPELLINGS.exact(&spelling::split_rank(without_remark(written).0).0)
}

/// "Accurate 1 (adds a Boost die)" in its two parts. A bracket may also be a rating, or part of a name.
fn without_remark(written: &str) -> (&str, &str) {
    let is_quality = |text: &str| SPELLINGS.exact(&spelling::split_rank(text).0).is_some();
    match prose::bracket(written) {
        Some((head, remark, "" | ".")) if is_quality(head) && !is_quality(written) => {
            (head, remark)
        }
        _ => (written, ""),
    }
}

/// One entry for each quality, in the source's order. What is not known keeps its name.
pub fn clean(drafts: &[QualityDraft], weapon: &str, log: &mut Log) -> Vec<Ranked> {
    let mut totals: Vec<(String, Option<i32>)> = Vec::new();
    let listed = drafts.iter().filter(|draft| !prose::is_none(&draft.name));
    let read: Vec<_> = listed.flat_map(|draft| all(draft, weapon, log)).collect();
    for (name, rating) in read {
        match totals.iter_mut().find(|(other, _)| same(other, &name)) {
            // Its spelling goes with its rating, since "Crit -" does not read back with a number.
            Some(total) => *total = (name, rating.map(|more| sum([total.1.unwrap_or(1), more]))),
            None => totals.push((name, rating)),
        }
    }
    totals.retain(|(name, rating)| !fold(name).is_empty() && rating.is_none_or(|n| n > 0));
    if totals.len() > limits::TALENTS {
        log.faults.push(format!("{weapon} has more than {} qualities", limits::TALENTS));
    }
    totals.into_iter().map(|(name, rating)| within_limit(name, rating, weapon, log)).collect()
}

/// Usually one quality, but a field may hold several.
fn all(draft: &QualityDraft, weapon: &str, log: &mut Log) -> Vec<(String, Option<i32>)> {
    let written = prose::straighten(&draft.name);
    let entries = Ranked::split(&written);
    let rating = draft.rating.filter(|_| entries.len() == 1);
    let read = entries.into_iter().map(|entry| one(entry, rating, weapon, log));
    read.flat_map(|(name, rating)| spelling::as_read_back(name, rating)).collect()
}

fn one(written: &str, rating: Option<i32>, weapon: &str, log: &mut Log) -> (String, Option<i32>) {
    let (written, remark) = without_remark(written);
    if prose::is_conditional(remark) {
        log.unresolved(
            &format!("{weapon}'s {written} ({remark})"),
            "it is played without the condition",
        );
    } else if !prose::is_none(remark) {
        log.harmless(
            NoteKind::Dropped,
            format!("{weapon}: the remark on {written}, \"{}\"", prose::shorten(remark)),
        );
    }
    let (name, in_name) = spelling::split_rank(written);
    let rating = in_name.or(rating);
    let Some(quality) = SPELLINGS.read(&name, log) else {
        let name = super::name(&name);
        spelling::suggest(&name, meant_quality(&name).map(Quality::name), log);
        return (name, rating);
    };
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
    let Some(rating) = rating else { return spelling::unranked(&name) };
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
