//! Talents that come with a choice: what a profile chose, or else what would help it most.

use std::borrow::Cow;

use super::{Profile, Ranked, Weapon};
use crate::dice::Dice;
use crate::dice::outlook::Outlook;
use crate::rules::talent::builtin::{family, key, with_choice};
use crate::rules::talent::{Amount, Definition, Gain, Protection, Term, WeaponGain, lookup};
use crate::rules::{Characteristic, Kind, Quality, Skill};
use crate::text::same;

/// The enemy that a choice is weighed against: its soak, and the difficulty of hitting it.
const SOAK: i32 = 4;
const DIFFICULTY: u8 = 2;
/// In wounds: a critical injury, a triggered quality, and a point of ranged and of melee defence.
const CRITICAL: f32 = 4.0;
const QUALITY: f32 = 2.0;
const DEFENCE: [f32; 2] = [0.45, 0.2];
/// How much a weapon counts that is not its owner's best.
const SIDEARM: f32 = 0.2;
/// The built-in talent that is taken for a skill.
const FOR_A_SKILL: &str = "Deadly Accuracy";
/// In place of an option: any that makes a quality cheaper.
const ANY_QUALITY: &str = "quality";

/// A choice that a profile left open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedChoice {
    pub listed: String,
    pub taken: String,
}

impl std::fmt::Display for GuessedChoice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { listed, taken } = self;
        write!(
            f,
            "\"{listed}\" leaves a choice open, so it is played as \"{taken}\", which helps most"
        )
    }
}

/// One way to take a talent.
#[derive(Clone, Copy)]
struct Way<'a> {
    weapon: Option<usize>,
    option: Option<&'a str>,
}

impl Profile {
    /// It with every choice written out in its talents' names, and those that had to be guessed.
    pub(crate) fn with_choices(&self, own: &[Definition]) -> (Cow<'_, Self>, Vec<GuessedChoice>) {
        let is_open =
            |it: &Ranked| with_choice(&it.name, own).is_some() || is_for_a_skill(&it.name, own);
        if !self.talents.iter().any(is_open) {
            return (Cow::Borrowed(self), Vec::new());
        }
        let (mut talents, mut guesses) = (Vec::new(), Vec::new());
        // What is written out goes first, since the rest must do without its items.
        let (bare, written): (Vec<_>, Vec<_>) = self.talents.iter().partition(|it| {
            with_choice(&it.name, own).is_some_and(|(_, choice)| choice == Default::default())
        });
        let mut used = Vec::new();
        for talent in written.into_iter().chain(bare) {
            let mut take =
                |name: String, rank, is_guess: bool| {
                    guesses.extend(is_guess.then(|| GuessedChoice {
                        listed: talent.name.clone(),
                        taken: name.clone(),
                    }));
                    talents.push(Ranked { name, rank });
                };
            if is_for_a_skill(&talent.name, own)
                && let Some((skill, is_guess)) = self.best_skill()
            {
                take(format!("{FOR_A_SKILL} ({skill})"), talent.rank, is_guess);
            } else if with_choice(&talent.name, own).is_some() {
                self.choose(talent, own, &mut used, take);
            } else {
                take(talent.name.clone(), talent.rank, false);
            }
        }
        (Cow::Owned(Self { talents, ..self.clone() }), guesses)
    }

    /// Has `take` take `talent` once for each choice that it stands for. `used` holds each talent
    /// taken so far, with its item.
    fn choose(
        &self,
        talent: &Ranked,
        own: &[Definition],
        used: &mut Vec<(String, Option<usize>)>,
        mut take: impl FnMut(String, Option<u8>, bool),
    ) {
        let Some((tables, choice)) = with_choice(&talent.name, own) else { return };
        let (name, is_bare) = (&tables[0].name, choice == Default::default());
        let for_quality =
            choice.rest.and_then(|it| it.rsplit_once(':')).filter(|it| same(it.1, ANY_QUALITY));
        let named = |text: &str| self.weapons.iter().position(|weapon| same(&weapon.name, text));
        let weapon = for_quality.map(|it| it.0).or(choice.rest).and_then(named);
        // An improved talent goes on the weapon of the plain one.
        let kin = used.iter().find(|it| family(&it.0) == family(name) && it.0 != *name);
        let weapon = weapon.or(kin.and_then(|it| it.1));
        let counts_ranks = tables
            .iter()
            .flat_map(|it| it.gives.values())
            .flat_map(Amount::terms)
            .any(|it| *it == Term::Rank);
        let has_options = tables.iter().any(|it| it.option.is_some());
        let (times, rank) = if counts_ranks || !has_options {
            (talent.ranks().min(1), talent.rank)
        } else {
            (talent.ranks(), None)
        };
        let mut chosen = tables.iter().filter(|it| choice.option.is_some() && choice.keeps(it));
        let is_counted = chosen.next().is_some_and(|it| it.gives.is_empty() && !it.one_weapon);
        // A bare name's ranks count those that are written out beside it.
        let written = used.iter().filter(|it| is_bare && it.0 == *name).count();
        for time in written..times.into() {
            let (option, weapon) =
                if time == 0 || is_counted { (choice.option, weapon) } else { (None, None) };
            let is_open = |way: &Way| {
                let is_wanted = option.is_none_or(|it| way.option.is_some_and(|its| same(its, it)))
                    && weapon.is_none_or(|it| way.weapon == Some(it));
                let is_quality = || tables_of(&tables, way.option).any(|it| !it.cheaper.is_empty());
                let is_free = !used.iter().any(|it| it.0 == *name && it.1 == way.weapon);
                is_wanted
                    && (for_quality.is_none() || is_quality())
                    && (is_free || option.is_some() || weapon.is_some())
            };
            let ways: Vec<Way> = self.ways(&tables).into_iter().filter(is_open).collect();
            let worth = |way: &Way| self.worth_of(&tables, *way, own);
            let Some(best) =
                ways.iter().copied().reduce(|a, b| if worth(&b) > worth(&a) { b } else { a })
            else {
                return;
            };
            let parts: Vec<&str> = best
                .weapon
                .map(|at| &*self.weapons[at].name)
                .into_iter()
                .chain(best.option)
                .collect();
            let is_misread = time == 0 && choice.rest.is_some() && weapon.is_none();
            take(format!("{name} ({})", parts.join(": ")), rank, ways.len() > 1 || is_misread);
            used.push((name.clone(), if is_counted { Some(usize::MAX) } else { best.weapon }));
        }
    }

    fn ways<'a>(&self, tables: &[&'a Definition]) -> Vec<Way<'a>> {
        let mut options: Vec<_> =
            tables.iter().filter_map(|it| it.option.as_deref()).map(Some).collect();
        options.dedup();
        let each = |option: Option<&'a str>| -> Vec<Way<'a>> {
            let on_weapons: Vec<_> = tables_of(tables, option).filter(|it| it.one_weapon).collect();
            let suits = |&at: &usize| {
                let skill = self.weapons[at].skill;
                on_weapons.iter().all(|it| it.skills.is_empty() || it.skills.contains(&skill))
            };
            match on_weapons.is_empty() {
                true => vec![Way { weapon: None, option }],
                false => (0..self.weapons.len())
                    .filter(suits)
                    .map(|at| Way { weapon: Some(at), option })
                    .collect(),
            }
        };
        if options.is_empty() { each(None) } else { options.into_iter().flat_map(each).collect() }
    }

    /// In wounds a round.
    fn worth_of(&self, tables: &[&Definition], way: Way, own: &[Definition]) -> f32 {
        let tables: Vec<_> = tables_of(tables, way.option).collect();
        let total = |gain: Gain| {
            let amounts = tables.iter().filter_map(|it| it.gives.get(&gain));
            amounts.flat_map(|it| &it.terms).map(|&(factor, _)| i32::from(factor)).sum::<i32>()
        };
        let Some(weapon) = way.weapon.map(|at| &self.weapons[at]) else {
            // What works with a skill helps if another of its talents rolls that.
            let all =
                self.talents.iter().filter_map(|it| lookup(&it.name, own)).flat_map(|it| it.0);
            let rolled: Vec<Skill> = all
                .flat_map(|it| &it.check)
                .flat_map(|it| it.or.iter().chain([&it.skill]))
                .copied()
                .collect();
            let is_rolled =
                tables.iter().any(|it| it.skills.iter().any(|skill| rolled.contains(skill)));
            let [ranged, melee] = [Protection::RangedDefense, Protection::MeleeDefense]
                .map(|it| total(it.into()) as f32);
            return DEFENCE[0] * ranged + DEFENCE[1] * melee + f32::from(is_rolled);
        };
        let cheaper: Vec<Quality> = tables.iter().flat_map(|it| it.cheaper.clone()).collect();
        let plain = self.attack_worth(weapon, 0, 0, &[]);
        let changed = self.attack_worth(
            weapon,
            total(WeaponGain::BaseDamage.into()),
            total(WeaponGain::CritRating.into()),
            &cheaper,
        );
        let is_best = self.weapons.iter().all(|other| self.attack_worth(other, 0, 0, &[]) <= plain);
        // Between changes that cannot be weighed, the better weapon wins.
        (changed - plain) * if is_best { 1.0 } else { SIDEARM } + 0.001 * plain
    }

    /// The wounds of one aimed attack with `weapon`, given more `damage`, a change to its `crit`
    /// rating and `cheaper` qualities.
    fn attack_worth(&self, weapon: &Weapon, damage: i32, crit: i32, cheaper: &[Quality]) -> f32 {
        let characteristic =
            self.characteristic(weapon.characteristic.unwrap_or(weapon.skill.characteristic()));
        let pierce = i32::from(weapon.rating(Quality::Pierce))
            + 10 * i32::from(weapon.rating(Quality::Breach));
        let base = i32::from(weapon.damage.base(self.characteristic(Characteristic::Brawn)))
            + damage
            - (SOAK - pierce).max(0);
        let price = |quality| 2 - i32::from(cheaper.contains(&quality));
        let in_style = |auto_fire: bool| {
            let dice = Dice::skill(characteristic, self.skill_ranks(weapon.skill))
                + Dice::boost(1)
                + Dice::difficulty(DIFFICULTY + u8::from(auto_fire));
            let outlook = Outlook::of(dice.pool());
            let first = outlook.over_successes(|successes| (base + successes).max(0) as f32);
            let hit = first / outlook.pass().max(0.01);
            let spend = |advantage: i32| {
                let linked =
                    (advantage / price(Quality::Linked)).min(weapon.rating(Quality::Linked).into());
                let hits = linked.max(i32::from(auto_fire) * advantage / price(Quality::AutoFire));
                let crits = weapon
                    .crit
                    .is_some_and(|rating| advantage >= (i32::from(rating) + crit).max(1));
                let active = [
                    Quality::Blast,
                    Quality::Burn,
                    Quality::Concussive,
                    Quality::Stun,
                    Quality::Ensnare,
                ];
                let triggers =
                    active.into_iter().any(|it| weapon.rating(it) > 0 && advantage >= price(it));
                (hits as f32 * hit)
                    .max(CRITICAL * hit.min(1.0) * f32::from(crits))
                    .max(QUALITY * f32::from(triggers))
            };
            first + outlook.over_advantage(spend)
        };
        // A grenade is gone after one throw.
        let lasts = if weapon.rating(Quality::LimitedAmmo) == 1 { SIDEARM } else { 1.0 };
        lasts * in_style(false).max(in_style(weapon.rating(Quality::AutoFire) > 0))
    }

    /// A minion is taken to be in a group of three.
    fn skill_ranks(&self, skill: Skill) -> u8 {
        self.skills
            .get(&skill)
            .map_or(0, |&ranks| if self.kind == Kind::Minion { 2 } else { ranks })
    }

    /// The skill whose ranks, as damage, make the best attack; and whether there was another.
    fn best_skill(&self) -> Option<(Skill, bool)> {
        let trained = || self.weapons.iter().filter(|it| self.skill_ranks(it.skill) > 0);
        let worth = |it: &Weapon| self.attack_worth(it, self.skill_ranks(it.skill).into(), 0, &[]);
        let best = trained().reduce(|a, b| if worth(b) > worth(a) { b } else { a })?.skill;
        Some((best, trained().any(|it| it.skill != best)))
    }
}

/// A scenario's own talent of that name keeps to its first weapon's skill.
fn is_for_a_skill(name: &str, own: &[Definition]) -> bool {
    key(name) == key(FOR_A_SKILL) && !own.iter().any(|it| key(&it.name) == key(FOR_A_SKILL))
}

fn tables_of<'t, 'a>(
    tables: &'t [&'a Definition],
    option: Option<&'t str>,
) -> impl Iterator<Item = &'a Definition> + 't {
    tables.iter().copied().filter(move |it| it.option.is_none() || it.option.as_deref() == option)
}

#[cfg(test)]
mod tests {
    use crate::model::Scenario;

    /// What a PC with a pistol, a repeater and a knife takes for `talents`, and how many were guesses.
    fn taken(talents: &str) -> (String, usize) {
        let scenario = Scenario::from_toml(&format!(
            r#"range = "short"
            adversaries = ["Stormtrooper"]
            [[party]]
            name = "Hero"
            agility = 4
            soak = 3
            wounds = 12
            strain = 12
            skills = {{ "Ranged (Light)" = 1, "Ranged (Heavy)" = 4 }}
            talents = {talents}
            weapons = [
                {{ name = "Pistol", skill = "Ranged (Light)", damage = 6, range = "medium" }},
                {{ name = "Repeater", skill = "Ranged (Heavy)", damage = 11, range = "long", qualities = ["Auto-fire"] }},
                {{ name = "Knife", skill = "Melee", damage = "+1", crit = 3, range = "engaged" }},
            ]"#
        ))
        .unwrap();
        let (profile, guesses) = scenario.party[0].profile.with_choices(&[]);
        let told = scenario.notes().iter().filter(|it| it.contains("leaves a choice open")).count();
        assert_eq!(told, guesses.len());
        (profile.talents.iter().map(|it| &*it.name).collect::<Vec<_>>().join("; "), told)
    }

    #[test]
    fn an_open_choice_goes_to_what_helps_most_and_is_told() {
        for (talents, names, guesses) in [
            ("['Deadly Accuracy']", "Deadly Accuracy (Ranged (Heavy))", 1),
            ("['Deadly Accuracy (Melee)']", "Deadly Accuracy (Melee)", 0),
            ("['Jury Rigged']", "Jury Rigged (Repeater: Auto-fire)", 1),
            (
                "['Jury Rigged 2']",
                "Jury Rigged (Repeater: Auto-fire); Jury Rigged (ranged defence)",
                2,
            ),
            ("['Jury Rigged (Pistol)']", "Jury Rigged (Pistol: damage)", 1),
            ("['Jury Rigged', 'Jury Rigged (damage: pistol)']", "Jury Rigged (Pistol: damage)", 0),
            ("['Jury Rigged (Rifel: damage)']", "Jury Rigged (Repeater: damage)", 1),
            ("['Jury Rigged (counted) 2']", "Jury Rigged (counted); Jury Rigged (counted)", 0),
            ("['Ichor Blade']", "Ichor Blade (Knife)", 0),
        ] {
            assert_eq!(taken(talents), (names.into(), guesses), "{talents}");
        }
    }
}
