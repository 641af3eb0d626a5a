//! Working out the effects of the talents that a profile lists.

use enumset::EnumSet;

use super::effect::{Effect, Scope, Sum, Traits, Usage};
use super::modifiers::{Facts, Modifiers};
use crate::game::force::bought::{ForceDice, TakenTable, User, needs_a_rating};
use crate::game::force::sheet::ForceSheet;
use crate::model::{Profile, TalentCount};
use crate::rules::talent::builtin::{key, with_choice};
use crate::rules::talent::force::names::SHORTHANDS;
use crate::rules::talent::{
    Amount, Check, Definition, RollGain, Span, Subject, Term, Trait, When, lookup,
};
use crate::rules::{Characteristic, Kind, RangeBand, Skill};
use crate::text::{Word, same};

/// A profile's talents, sorted by how they work.
#[derive(Default)]
pub struct Talents {
    pub traits: Traits,
    /// The part of `traits` that the sheet's defence already holds.
    pub on_sheet: Traits,
    pub effects: Vec<Effect>,
    pub weapon_changes: Vec<Effect>,
    /// Skills that may be rolled with another characteristic.
    pub forms: Vec<(Skill, Characteristic)>,
    pub force: ForceSheet,
    /// Set by a Silhouette talent.
    pub silhouette: Option<u8>,
}

/// A talent as one profile has it.
struct Taken<'a> {
    key: String,
    definitions: Vec<&'a Definition>,
    skill: Option<Skill>,
    /// The place of the weapon that it was taken for.
    weapon: Option<usize>,
    rank: u8,
}

/// The profile's played talents: repeats added up, with what they include and without what they replace.
fn taken<'a>(profile: &Profile, own: &'a [Definition]) -> Vec<Taken<'a>> {
    let mut taken: Vec<Taken> = Vec::new();
    let find = |name: &str, rank: Option<u8>| {
        let (definitions, skill) = lookup(name, own)?;
        let rank = rank.or(definitions.iter().find_map(|d| d.rank)).unwrap_or(1);
        let named = with_choice(name, own).and_then(|(_, choice)| choice.rest);
        let weapon =
            named.and_then(|it| profile.weapons.iter().position(|weapon| same(&weapon.name, it)));
        Some(Taken { key: key(&definitions.first()?.name), definitions, skill, weapon, rank })
    };
    for talent in profile.talents.iter().filter_map(|talent| find(&talent.name, talent.rank)) {
        match taken.iter_mut().find(|had| {
            (&had.definitions, had.skill, had.weapon)
                == (&talent.definitions, talent.skill, talent.weapon)
        }) {
            Some(had) => had.rank = had.rank.saturating_add(talent.rank),
            None => taken.push(talent),
        }
    }
    for (gain, names) in SHORTHANDS {
        let gives =
            |talent: &Taken| talent.definitions.iter().any(|d| d.gives.contains_key(&gain.into()));
        let meant =
            names.iter().filter(|_| taken.iter().any(gives)).filter_map(|it| lookup(it, &[]));
        for (definitions, _) in meant.collect::<Vec<_>>() {
            if !taken.iter().any(|had| had.definitions == definitions) {
                taken.push(Taken {
                    key: key(&definitions[0].name),
                    definitions,
                    skill: None,
                    weapon: None,
                    rank: 1,
                });
            }
        }
    }
    let mut at = 0;
    while let Some(talent) = taken.get(at) {
        let names =
            talent.definitions.iter().filter_map(|definition| definition.includes.as_deref());
        for included in names.filter_map(|name| find(name, Some(talent.rank))).collect::<Vec<_>>() {
            match taken.iter_mut().find(|had| had.key == included.key) {
                Some(had) => had.rank = had.rank.max(included.rank),
                None => taken.push(included),
            }
        }
        at += 1;
    }
    let definitions = taken.iter().flat_map(|talent| &talent.definitions);
    let replaced: Vec<String> =
        definitions.filter_map(|d| d.replaces.as_deref().map(key)).collect();
    // No ranks means not having it, but a silhouette of 0 is a size.
    let sizes = |talent: &Taken| {
        talent.definitions.iter().any(|d| d.gives.contains_key(&Trait::Silhouette.into()))
    };
    taken.retain(|talent| talent.rank > 0 || sizes(talent));
    // What is replaced keeps its ranks, for what takes its place to count.
    taken.iter_mut().filter(|it| replaced.contains(&it.key)).for_each(|it| it.definitions.clear());
    taken
}

/// Fills in amounts for one profile.
struct Owner<'a> {
    profile: &'a Profile,
    taken: &'a [Taken<'a>],
    group_ranks: u8,
    force_rating: u8,
}

impl Owner<'_> {
    fn ranks(&self, skill: Skill) -> u8 {
        let listed = self.profile.skills.get(&skill);
        listed.map_or(
            0,
            |&rank| if self.profile.kind == Kind::Minion { self.group_ranks } else { rank },
        )
    }

    /// The ranks listed of a talent that is replaced, or already counted on the sheet.
    fn listed_rank(&self, name: &str, asking: &Taken) -> u8 {
        let is_it = |other: &String| key(other) == key(name);
        let listed = self.profile.talents.iter().filter(|it| is_it(&it.name));
        let ranks = listed.fold(0u8, |ranks, it| ranks.saturating_add(it.rank.unwrap_or(1)));
        let includes = asking.definitions.iter().any(|it| it.includes.as_ref().is_some_and(is_it));
        ranks.max(asking.rank * u8::from(includes))
    }

    /// The skill that a talent was taken for; if it does not say, that of the first weapon.
    fn own_skill(&self, talent: &Taken) -> Option<Skill> {
        talent.skill.or(self.profile.weapons.first().map(|weapon| weapon.skill))
    }

    fn sum(&self, amount: &Amount, talent: &Taken) -> Sum {
        let mut sum = Sum::default();
        for (factor, term) in &amount.terms {
            let (part, count) = match term {
                Term::Paid => (&mut sum.paid, 1),
                Term::Successes => (&mut sum.successes, 1),
                Term::Advantage => (&mut sum.advantage, 1),
                Term::Threat => (&mut sum.threat, 1),
                Term::Count(count) => (&mut sum.counted[*count as usize], 1),
                // As far as the tactics look ahead, an encounter is any large number of rounds.
                Term::Span(span) => {
                    (&mut sum.fixed, if *span == Span::Encounter { 200 } else { 1 })
                }
                Term::One => (&mut sum.fixed, 1),
                Term::Rank => (&mut sum.fixed, talent.rank),
                Term::RankOf(name) => {
                    let other = self.taken.iter().find(|other| other.key == key(name));
                    (
                        &mut sum.fixed,
                        other.map_or_else(|| self.listed_rank(name, talent), |it| it.rank),
                    )
                }
                Term::Characteristic(which) => {
                    (&mut sum.fixed, self.profile.characteristic(*which))
                }
                Term::Half(which) => {
                    (&mut sum.fixed, self.profile.characteristic(*which).div_ceil(2))
                }
                Term::Skill(skill) => (&mut sum.fixed, self.ranks(*skill)),
                Term::OwnSkill => {
                    (&mut sum.fixed, self.own_skill(talent).map_or(0, |s| self.ranks(s)))
                }
                Term::ForceRating => (&mut sum.fixed, self.force_rating),
            };
            *part = part.saturating_add(factor.saturating_mul(count.into())).clamp(-1000, 1000);
        }
        sum
    }

    fn effect(&self, definition: &Definition, talent: &Taken) -> Effect {
        let small = |amount: &Amount| self.sum(amount, talent).fixed.clamp(0, 200) as u8;
        let check = |check: &Check| {
            (check.skill, check.difficulty.as_ref().map_or(0, |it| small(it).clamp(1, 20)))
        };
        let within = definition.within.unwrap_or(RangeBand::Short) as usize
            + usize::from(definition.further.as_ref().map_or(0, small));
        let (cost, when) = (&definition.cost, definition.when);
        let sums = definition.gives.iter().map(|(&gain, n)| (gain, self.sum(n, talent)));
        let gives: Vec<_> = sums
            .filter(|&(gain, sum)| {
                sum != Sum::default()
                    || [Trait::Silhouette.into(), RollGain::Ranks.into()].contains(&gain)
            })
            .collect();
        let strain_up_to = cost.strain_up_to.as_ref().map_or(0, small);
        let modifiers = |paid| {
            let mut modifiers = Modifiers::default();
            gives.iter().for_each(|&(gain, sum)| {
                modifiers.give(gain, sum.of(Usage { paid, ..Usage::default() }))
            });
            modifiers
        };
        let for_one_skill =
            definition.gives.values().flat_map(Amount::terms).any(|term| *term == Term::OwnSkill);
        let skills = match self.own_skill(talent) {
            Some(skill) if for_one_skill => skill.into(),
            _ if definition.skills.is_empty() => EnumSet::all(),
            _ => definition.skills.iter().copied().collect(),
        };
        let table =
            talent.definitions.iter().position(|it| std::ptr::eq(*it, definition)).unwrap_or(0);
        Effect {
            name: definition.name.clone(),
            when,
            counter: 0,
            needs: definition
                .only
                .iter()
                .fold(Facts::default(), |facts, &fact| facts.with(fact, true)),
            asks_about_owner: definition.only.iter().any(|fact| fact.subject() == Subject::Owner),
            skills,
            chosen: definition.is_chosen(),
            strain: cost.strain,
            strain_up_to,
            manoeuvre: cost.manoeuvre,
            destiny: cost.destiny,
            advantage: cost.advantage,
            triumph: cost.triumph,
            power: None,
            commitment: None,
            per: definition.per,
            times: definition.times.as_ref().map_or(1, small),
            check: definition.check.as_ref().map(check),
            resist: definition.resist.as_ref().map(check),
            who: definition.who,
            within: RangeBand::ALL.get(within).copied().unwrap_or(RangeBand::Extreme),
            count: definition.count.as_ref().map(|count| self.sum(count, talent)),
            lasts: definition.lasts.as_ref().map(small),
            by_strain_paid: (0..=strain_up_to).map(modifiers).collect(),
            is_plain: definition.is_plain(),
            scope: Box::new(Scope::of(definition, table, talent.weapon, |amount| {
                self.sum(amount, talent)
            })),
            gives,
        }
    }
}

impl Talents {
    /// Force dice are committed as `listed`, or with no list `commits` says how many are.
    pub fn of(
        profile: &Profile,
        own: &[Definition],
        group_ranks: u8,
        listed: &[TalentCount],
        commits: impl FnOnce(ForceDice) -> u8,
    ) -> Self {
        let taken = taken(profile, own);
        let all =
            || taken.iter().flat_map(|talent| talent.definitions.iter().map(move |&d| (d, talent)));
        let mut owner = Owner { profile, taken: &taken, group_ranks, force_rating: 0 };
        let ratings = all().filter_map(|(d, talent)| {
            Some(owner.sum(d.gives.get(&Trait::ForceRating.into())?, talent))
        });
        let force_rating = ratings.fold(0, |total, sum| (total + sum.fixed).clamp(0, 20)) as u8;
        // Whoever has a power has a rating, though a stat block may leave it out.
        owner.force_rating = force_rating.max(all().any(|(d, _)| needs_a_rating(d)).into());
        let owner = &owner;
        let tables = all().map(|(definition, talent)| TakenTable {
            definition,
            rank: talent.rank,
            effect: owner.effect(definition, talent),
            sum: Box::new(|amount| owner.sum(amount, talent)),
        });
        let mut talents = Self::default();
        for (definition, _) in all().filter(|(d, _)| d.when == When::Always) {
            let forms = definition.skills.iter().map(|&it| Some((it, definition.characteristic?)));
            talents.forms.extend(forms.flatten());
        }
        let attacks_with: Vec<_> = profile
            .weapons
            .iter()
            .map(|it| {
                talents.characteristic(
                    it.skill,
                    it.characteristic.unwrap_or(it.skill.characteristic()),
                    profile,
                )
            })
            .collect();
        let user = User { rating: owner.force_rating, attacks_with: &attacks_with, listed };
        let (force, effects) = ForceSheet::of(tables.collect(), user, commits);
        talents.force = force;
        for (definition, effect) in effects {
            if definition.changes_weapons() {
                talents.weapon_changes.push(effect.clone());
            }
            talents.keep(effect, definition.on_sheet);
        }
        talents
    }

    /// The best that `profile` may use with a weapon of `skill`, which has its `own`.
    pub fn characteristic(
        &self,
        skill: Skill,
        own: Characteristic,
        profile: &Profile,
    ) -> Characteristic {
        let forms = self.forms.iter().filter(|it| it.0 == skill).map(|it| it.1);
        forms.fold(
            own,
            |a, b| if profile.characteristic(b) > profile.characteristic(a) { b } else { a },
        )
    }

    fn keep(&mut self, effect: Effect, on_sheet: bool) {
        if effect.when != When::Always {
            return self
                .effects
                .extend((!effect.gives.is_empty() || effect.power.is_some()).then_some(effect));
        }
        for (gain, sum) in effect.gives {
            self.traits.add(gain, sum.fixed);
            if on_sheet {
                self.on_sheet.add(gain, sum.fixed);
            }
            if gain == Trait::Silhouette.into() {
                self.silhouette = Some(self.traits[Trait::Silhouette]);
            }
        }
    }
}
