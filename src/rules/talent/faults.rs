//! What makes a definition unplayable. Whatever is let through does what it says.

use super::{
    Amount, AttackGain, CheckGain, Cost, Definition, DiceGain, Fact, Gain, Impact, Protection,
    Subject, Term, Uses, When, Who,
};
use crate::rules::Skill;

/// Pairs of facts that never hold together.
const AT_ODDS: [[Fact; 2]; 9] = [
    [Fact::Melee, Fact::Ranged],
    [Fact::Melee, Fact::Mounted],
    [Fact::Melee, Fact::Far],
    [Fact::Personal, Fact::Mounted],
    [Fact::AutoFire, Fact::TwoWeapons],
    [Fact::Near, Fact::Far],
    [Fact::Injured, Fact::Uninjured],
    [Fact::Blade, Fact::NoBlade],
    [Fact::Saber, Fact::NoBlade],
];

/// Whether something is wrong, and what to say if it is.
type Rule = (bool, &'static str);

fn is_for_attacks(skill: Skill) -> bool {
    use Skill::{Gunnery, Ranged, RangedHeavy, RangedLight};
    skill.is_melee() || matches!(skill, RangedLight | RangedHeavy | Ranged | Gunnery)
}

impl Definition {
    /// Why the engine could not play this as written.
    pub fn faults(&self) -> Vec<String> {
        let when = self.when;
        let misfits = self.gives.keys().filter(|gain| !gain.fits(when));
        let mut faults: Vec<String> =
            misfits.map(|gain| format!("`{gain}` cannot be given when \"{when}\"")).collect();
        let negative = self.gives.iter().filter(|&(&gain, n)| n.is_negative() && !self.signs(gain));
        faults.extend(negative.map(|(gain, _)| format!("`{gain}` cannot be negative here")));
        let at_odds = AT_ODDS.iter().filter(|pair| pair.iter().all(|it| self.only.contains(it)));
        faults.extend(at_odds.map(|[a, b]| format!("\"{a}\" and \"{b}\" never hold together")));
        let rules = (self.moment_rules().into_iter())
            .chain(self.cost_rules())
            .chain(self.attack_rules())
            .chain(self.skill_rules())
            .chain(self.recipient_rules())
            .chain(self.amount_rules());
        faults.extend(rules.filter(|&(wrong, _)| wrong).map(|(_, why)| why.to_string()));
        faults
    }

    fn has(&self, gain: impl Into<Gain>) -> bool {
        self.gives.contains_key(&gain.into())
    }

    fn in_attack(&self) -> bool {
        matches!(self.when, When::Attacking | When::Attacked | When::Hitting | When::Struck)
    }

    fn on_a_roll(&self) -> bool {
        matches!(self.when, When::Attacking | When::Attacked | When::Checking | When::Initiative)
    }

    /// Whether `gain` can be taken away as well as given.
    fn signs(&self, gain: Gain) -> bool {
        match gain {
            Gain::Check(CheckGain::Difficulty | CheckGain::Success)
            | Gain::Attack(AttackGain::Damage | AttackGain::Critical) => true,
            Gain::Dice(DiceGain::Advantage) => self.on_a_roll(),
            _ => false,
        }
    }

    /// What it gives to those that it works on.
    fn given(&self) -> Vec<Gain> {
        let has_recipients = !self.on_a_roll() && self.when != When::Always;
        self.gives
            .keys()
            .copied()
            .filter(|gain| has_recipients && gain.goes_to_recipients())
            .collect()
    }

    fn moment_rules(&self) -> [Rule; 7] {
        let (when, cost, passive) = (self.when, &self.cost, self.when == When::Always);
        let limited =
            self.per.is_some() || *cost != Cost { commit: cost.commit, ..Cost::default() };
        let is_defence = |gain: &Gain| {
            matches!(gain, Gain::Protection(Protection::MeleeDefense | Protection::RangedDefense))
        };
        [
            (
                self.gives.is_empty() && self.includes.is_none() && self.characteristic.is_none(),
                "it gives nothing; add `gives`, such as `gives = { damage = 1 }`",
            ),
            (
                passive && (limited || !self.only.is_empty()),
                "a talent that works always has no `cost`, `per` or `only`; say `when` it works",
            ),
            (
                (passive || self.on_a_roll())
                    && (self.who != Who::Owner || self.check.is_some() || cost.force > 0),
                "`who`, `check` and a Force cost do not apply at that moment",
            ),
            (
                !self.in_attack() && self.only.iter().any(|&fact| fact.subject() != Subject::Owner),
                "`only` describes an attack, and there is none at that moment",
            ),
            (
                self.in_attack() && when != When::Hitting && self.only.contains(&Fact::Wounding),
                "only a \"hitting\" talent can ask for \"wounding\"",
            ),
            (
                when == When::Incidental && !limited,
                "an incidental needs a `cost` or `per`, or it could be used without end",
            ),
            (
                self.on_sheet && !(passive && self.gives.keys().all(is_defence)),
                "`on_sheet` is only for defence that is always there",
            ),
        ]
    }

    fn cost_rules(&self) -> [Rule; 8] {
        let (when, cost) = (self.when, &self.cost);
        let symbols = cost.advantage.max(cost.triumph) > 0;
        let chosen_strain = cost.strain_up_to.is_some();
        [
            (
                cost.manoeuvre && when != When::Attacking,
                "only an \"attacking\" talent can cost a manoeuvre; use `when = \"manoeuvre\"`",
            ),
            (
                symbols && when != When::Hitting,
                "only a \"hitting\" talent can cost Advantage or Triumph",
            ),
            (
                symbols
                    && [AttackGain::Damage, AttackGain::Pierce, AttackGain::Critical]
                        .iter()
                        .any(|&g| self.has(g)),
                "Advantage and Triumph are spent after damage; give `wounds` instead",
            ),
            (
                cost.advantage.min(cost.triumph) > 0,
                "give a cost in `advantage` or in `triumph`, not both; a Triumph can pay either",
            ),
            (
                chosen_strain && (symbols || cost.force > 0),
                "`strain_up_to` cannot go with a cost in Advantage, Triumph or Force points",
            ),
            (
                chosen_strain && !self.terms_in_use().any(|term| *term == Term::Paid),
                "`strain_up_to` buys nothing unless an amount counts \"paid\"",
            ),
            (self.times.is_some() && self.per.is_none(), "`times` needs `per`"),
            (
                self.has(CheckGain::Reroll)
                    && (self.gives.len() > 1 || cost.manoeuvre || chosen_strain),
                "`reroll` needs a table to itself, with no manoeuvre or `strain_up_to` in its cost",
            ),
        ]
    }

    /// A turn is planned before the attack is made, from the weapon and the range alone.
    fn attack_rules(&self) -> [Rule; 3] {
        let readied = self.cost.manoeuvre;
        let foreseen = self.only.iter().all(|&fact| fact.subject() == Subject::WeaponAndRange);
        let rationed = self.cost.destiny || self.per.is_some_and(|per| per != Uses::Round);
        [
            (
                readied && (!foreseen || rationed),
                "a talent that costs a manoeuvre can depend only on the weapon and the range, and \
                 be limited only by strain or `per = \"round\"`; use `when = \"manoeuvre\"`",
            ),
            (
                readied && (self.has(CheckGain::Success) || self.has(Impact::Hobble)),
                "`success` and `hobble` cannot cost a manoeuvre",
            ),
            (
                self.has(AttackGain::Reach) && !(foreseen && (readied || !self.is_chosen())),
                "`reach` must be free or cost a manoeuvre, and depend only on the weapon",
            ),
        ]
    }

    fn skill_rules(&self) -> [Rule; 6] {
        let (when, skills, form) = (self.when, &self.skills, self.characteristic.is_some());
        let none_is = |fact, melee: bool| {
            self.only.contains(&fact)
                && !skills.is_empty()
                && skills.iter().all(|skill| skill.is_melee() != melee)
        };
        [
            (
                !skills.is_empty() && !self.in_attack() && !self.on_a_roll() && !form,
                "`skills` limits a talent to certain checks, and there is none at that moment",
            ),
            (form && skills.is_empty(), "`characteristic` needs the `skills` that it is for"),
            (
                form && (when != When::Always || !skills.iter().all(|&it| is_for_attacks(it))),
                "`characteristic` works always, and only for combat skills",
            ),
            (
                when == When::Checking && skills.iter().any(|&skill| is_for_attacks(skill)),
                "\"checking\" is for checks that are not attacks; use `when = \"attacking\"`",
            ),
            (
                when == When::Initiative
                    && skills.iter().any(|it| !matches!(it, Skill::Cool | Skill::Vigilance)),
                "initiative is rolled only with Cool or Vigilance",
            ),
            (
                none_is(Fact::Melee, true) || none_is(Fact::Ranged, false),
                "none of `skills` makes the kind of attack that `only` asks for",
            ),
        ]
    }

    fn recipient_rules(&self) -> [Rule; 7] {
        let (when, who, given) = (self.when, self.who, self.given());
        let all = |harmful| !given.is_empty() && given.iter().all(|g| g.is_harmful() == harmful);
        let lingers = |gain: &Gain| !matches!(gain, Gain::Impact(_));
        let picks = self.within.is_some() || self.further.is_some() || self.count.is_some();
        let aims = who != Who::Owner || self.resist.is_some();
        // What cannot be helped may be a weakness, such as burning up a little every turn.
        let weakness = matches!(when, When::TurnStart | When::Struck) && !self.is_chosen();
        [
            (
                who.is_opponent() && !self.in_attack() && when != When::Engaged,
                "there is no \"opponent\" at that moment; use \"enemies\"",
            ),
            (
                picks && (who == Who::Owner || who.is_opponent()),
                "`within`, `further` and `count` pick among others; say `who` they are",
            ),
            (
                aims && given.is_empty() && !self.on_a_roll() && when != When::Always,
                "it gives nothing that `who` or `resist` could apply to",
            ),
            (
                self.resist.is_some() && (self.on_a_roll() || when == When::Always),
                "`resist` does not apply at that moment",
            ),
            (
                self.lasts.is_some() && !given.iter().any(lingers),
                "`lasts` is for dice, soak and defences; a condition's amount is its rounds",
            ),
            (
                all(true) && !who.is_hostile() && !weakness,
                "it would only harm its own side; set `who` to \"opponent\" or \"enemies\"",
            ),
            (
                all(false) && who.is_hostile() && self.is_chosen(),
                "it would only help the enemy, and so never be used",
            ),
        ]
    }

    fn amount_rules(&self) -> [Rule; 4] {
        let counts = |wanted: Term| self.terms_in_use().any(|term| *term == wanted);
        let varies = |term: &Term| {
            matches!(term, Term::Paid | Term::Successes | Term::Advantage | Term::Threat)
        };
        let resisted = self.count.iter().flat_map(Amount::terms).any(|term| *term == Term::Threat);
        [
            (
                counts(Term::Paid) && self.cost.strain_up_to.is_none() && self.cost.force == 0,
                "\"paid\" needs `strain_up_to` or `force` in the cost",
            ),
            (
                (counts(Term::Successes) || counts(Term::Advantage)) && self.check.is_none(),
                "\"successes\" and \"advantage\" need a `check` to come from",
            ),
            (
                resisted || (counts(Term::Threat) && self.resist.is_none()),
                "\"threat\" needs a `resist` check to come from, and belongs in `gives`",
            ),
            (
                self.settled_amounts().flat_map(Amount::terms).any(varies),
                "only `gives` and `count` can use \"paid\", \"successes\", \"advantage\" or \"threat\"",
            ),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_do_nothing_is_refused() {
        for (keys, why) in [
            ("when = 'action'", "gives nothing"),
            ("gives.damage = 1", "cannot be given"),
            ("gives.soak = -1", "negative"),
            ("gives.soak = 1; per = 'round'", "works always"),
            ("gives.soak = 1; on_sheet = true", "`on_sheet`"),
            ("gives.soak = 1; skills = ['Melee']", "certain checks"),
            ("gives.soak = 1; resist = { skill = 'Cool', difficulty = 1 }", "`resist` does not"),
            ("characteristic = 'agility'", "needs the `skills`"),
            ("characteristic = 'agility'; skills = ['Medicine']", "combat skills"),
            ("when = 'attacking'; gives.boost = 1; who = 'allies'", "do not apply"),
            ("when = 'attacking'; gives.boost = 1; lasts = 2", "`lasts`"),
            ("when = 'attacking'; gives.boost = 'paid'", "needs `strain_up_to`"),
            ("when = 'attacking'; gives.boost = 1; cost.strain_up_to = 2", "buys nothing"),
            ("when = 'attacking'; gives.boost = 1; cost.advantage = 2", "only a \"hitting\""),
            ("when = 'attacking'; gives.boost = 1; times = 2", "needs `per`"),
            ("when = 'attacking'; gives.boost = 1; only = ['melee', 'ranged']", "never hold"),
            ("when = 'attacking'; gives.boost = 1; only = ['wounding']", "\"wounding\""),
            (
                "when = 'attacking'; gives.boost = 1; only = ['ranged']; skills = ['Brawl']",
                "none of",
            ),
            (
                "when = 'attacking'; gives.boost = 1; only = ['wounded']; cost.manoeuvre = true",
                "depend",
            ),
            ("when = 'attacking'; gives.success = 1; cost.manoeuvre = true", "cannot cost"),
            ("when = 'attacking'; gives = { boost = 1, reroll = 1 }", "to itself"),
            ("when = 'attacking'; gives.reach = 1; cost.strain = 1", "`reach`"),
            ("when = 'checking'; gives.boost = 1; skills = ['Melee']", "not attacks"),
            ("when = 'initiative'; gives.boost = 1; skills = ['Stealth']", "Cool or Vigilance"),
            ("when = 'hitting'; gives.stagger = 1", "own side"),
            ("when = 'hitting'; gives.damage = 1; who = 'opponent'", "could apply to"),
            ("when = 'hitting'; gives.damage = 1; cost.advantage = 2", "after damage"),
            ("when = 'hitting'; gives.damage = 'successes'", "need a `check`"),
            (
                "when = 'hitting'; gives.sweep = 1; cost = { advantage = 2, triumph = 1 }",
                "not both",
            ),
            (
                "when = 'hitting'; gives.boost = 'paid'; cost = { advantage = 2, strain_up_to = 1 }",
                "go with",
            ),
            ("when = 'hitting'; gives.strain = 'threat'; who = 'opponent'", "needs a `resist`"),
            ("when = 'action'; gives.boost = 1; cost.manoeuvre = true", "can cost a manoeuvre"),
            ("when = 'action'; gives.boost = 1; only = ['melee']", "describes an attack"),
            ("when = 'action'; gives.boost = 1; within = 'long'", "say `who`"),
            ("when = 'action'; gives.boost = 1; who = 'enemies'", "help the enemy"),
            ("when = 'action'; gives.boost = 1; lasts = 'successes'", "only `gives` and `count`"),
            ("when = 'action'; gives.wounds = 1; who = 'opponent'", "no \"opponent\""),
            ("when = 'action'; gives.stagger = 1; who = 'enemies'; lasts = 2", "its rounds"),
            ("when = 'incidental'; gives.heal_wounds = 1", "without end"),
        ] {
            let text = format!("name = 'Mine'\n{}", keys.replace("; ", "\n"));
            let faults = toml::from_str::<Definition>(&text).expect(keys).faults();
            assert!(faults.len() == 1 && faults[0].contains(why), "{keys}: {faults:?}");
        }
    }
}
