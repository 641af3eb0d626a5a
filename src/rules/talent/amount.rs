//! How much a talent gives: a number, or a sum such as "2 + rank".

use serde::{Deserialize, Serialize};

use super::vocabulary::{Count, Span};
use crate::rules::{Characteristic, Skill};
use crate::text::{Word, fold};

/// What a part of a sum counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    One,
    Rank,
    /// The ranks of another talent.
    RankOf(String),
    /// The strain chosen under `strain_up_to`, or the dark pips used as Force points.
    Paid,
    /// Net successes of the talent's own check.
    Successes,
    /// Net Advantage of that check; it goes to the first one that the talent works on.
    Advantage,
    /// Net Threat of the check that failed to resist it.
    Threat,
    Characteristic(Characteristic),
    /// Half a characteristic, rounded up.
    Half(Characteristic),
    Skill(Skill),
    /// Ranks in the skill that the talent is taken for.
    OwnSkill,
    ForceRating,
    Count(Count),
    /// Stands alone, for how long something lasts.
    Span(Span),
}

/// A sum of terms, each with its factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    text: String,
    pub terms: Vec<(i16, Term)>,
}

/// The largest number in an amount.
const MOST: i16 = 200;
const MOST_TERMS: usize = 8;

impl Term {
    fn parse(text: &str) -> Option<Self> {
        let folded = fold(text);
        let half = folded.strip_prefix("half").and_then(Characteristic::parse).map(Self::Half);
        let of = folded
            .strip_prefix("rankof")
            .map(|name| Self::RankOf(text.trim().strip_prefix("rank of ").unwrap_or(name).into()));
        match &*folded {
            "rank" | "ranks" => Some(Self::Rank),
            "paid" => Some(Self::Paid),
            "successes" => Some(Self::Successes),
            "advantage" => Some(Self::Advantage),
            "threat" => Some(Self::Threat),
            "skill" => Some(Self::OwnSkill),
            "forcerating" => Some(Self::ForceRating),
            _ => half
                .or(of)
                .or_else(|| Count::parse(text).map(Self::Count))
                .or_else(|| Span::parse(text).map(Self::Span))
                .or_else(|| Characteristic::parse(text).map(Self::Characteristic))
                .or_else(|| Skill::parse(text).map(Self::Skill)),
        }
    }
}

impl Amount {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().map(|(_, term)| term)
    }

    /// The span that it names, if it is one.
    pub fn span(&self) -> Option<Span> {
        if let [(1, Term::Span(span))] = self.terms[..] { Some(span) } else { None }
    }

    /// Whether it takes something away and adds nothing.
    pub fn is_negative(&self) -> bool {
        self.terms.iter().map(|&(factor, _)| factor).max().is_some_and(|most| most < 0)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let wrong = |part: &str| {
            format!(
                "\"{part}\" is not an amount; add up numbers to {MOST}, rank, paid, successes, \
                 advantage, threat, a characteristic or a skill, as in \"2 + rank\" or \"10 * rank\""
            )
        };
        let number = |part: &str| part.trim().parse().ok().filter(|n| (0..=MOST).contains(n));
        let signed = text.replace('-', "+-");
        let parts = signed.trim_start().trim_start_matches('+').split('+');
        let terms = parts.map(|part| {
            let part = part.trim();
            let (sign, size) = part.strip_prefix('-').map_or((1, part), |size| (-1, size));
            let term = match size.split_once('*') {
                Some((factor, term)) => number(factor).zip(Term::parse(term)),
                None => number(size).map(|n| (n, Term::One)).or(Term::parse(size).map(|t| (1, t))),
            };
            term.map(|(factor, term)| (sign * factor, term)).ok_or_else(|| wrong(part))
        });
        let terms: Vec<_> = terms.collect::<Result<_, _>>()?;
        if terms.len() > MOST_TERMS {
            return Err(format!("an amount may add up at most {MOST_TERMS} parts"));
        }
        Ok(Self { text: text.trim().into(), terms })
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Amount {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.text.parse::<i64>() {
            Ok(number) if number.to_string() == self.text => to.serialize_i64(number),
            _ => to.serialize_str(&self.text),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl serde::de::Visitor<'_> for Visitor {
            type Value = Amount;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a whole number, or a sum such as \"2 + rank\"")
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Amount, E> {
                Amount::parse(text).map_err(E::custom)
            }

            fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Amount, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Amount, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_bool<E: serde::de::Error>(self, yes: bool) -> Result<Amount, E> {
                self.visit_i64(yes.into())
            }
        }

        from.deserialize_any(Visitor)
    }
}
