//! What makes a definition unplayable. Whatever is let through does what it says.

use super::{
    Amount, AttackGain, CheckGain, Cost, Count, Definition, DiceGain, Fact, Gain, Impact,
    InjuryGain, Protection, Subject, Term, Uses, WeaponGain, When, Who, Whose,
};
use crate::rules::{Quality, Skill};

/// Pairs of facts that never hold together.
const AT_ODDS: [[Fact; 2]; 14] = [
    [Fact::Melee, Fact::Ranged],
    [Fact::Melee, Fact::Mounted],
    [Fact::Melee, Fact::Far],
    [Fact::Personal, Fact::Mounted],
    [Fact::AutoFire, Fact::TwoWeapons],
    [Fact::Near, Fact::Far],
    [Fact::Injured, Fact::Uninjured],
    [Fact::Blade, Fact::NoBlade],
    [Fact::Saber, Fact::NoBlade],
    [Fact::Thrown, Fact::NotThrown],
    [Fact::Blast, Fact::Pinpoint],
    [Fact::Passed, Fact::Failed],
    [Fact::Droid, Fact::Living],
    [Fact::WithinMedium, Fact::Far],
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
        let (when, of_the_force) = (self.when, super::force::faults::faults(self));
        if super::force::faults::stands_apart(self) {
            return of_the_force;
        }
        let misfits = self.gives.keys().filter(|gain| !gain.fits(when));
        let mut faults: Vec<String> =
            misfits.map(|gain| format!("`{gain}` cannot be given when \"{when}\"")).collect();
        let negative = self.gives.iter().filter(|&(&gain, n)| n.is_negative() && !self.signs(gain));
        faults.extend(negative.map(|(gain, _)| format!("`{gain}` cannot be negative here")));
        let at_odds = AT_ODDS.iter().filter(|pair| {
            [&self.only, &self.against, &self.among]
                .iter()
                .any(|facts| pair.iter().all(|it| facts.contains(it)))
        });
        faults.extend(at_odds.map(|[a, b]| format!("\"{a}\" and \"{b}\" never hold together")));
        let rules = (self.moment_rules().into_iter())
            .chain(self.fact_rules())
            .chain(self.sharing_rules())
            .chain(self.weapon_rules())
            .chain(self.check_rules())
            .chain(self.cost_rules())
            .chain(self.attack_rules())
            .chain(self.skill_rules())
            .chain(self.recipient_rules())
            .chain(self.amount_rules());
        faults.extend(rules.filter(|&(wrong, _)| wrong).map(|(_, why)| why.to_string()));
        faults.extend(of_the_force);
        faults
    }

    fn has(&self, gain: impl Into<Gain>) -> bool {
        self.gives.contains_key(&gain.into())
    }

    fn in_attack(&self) -> bool {
        self.when.has_an_attack()
    }

    fn on_a_roll(&self) -> bool {
        self.when.is_before_a_roll()
    }

    fn counts(&self, wanted: Term) -> bool {
        self.terms_in_use().any(|term| *term == wanted)
    }

    fn asks(&self, test: impl Fn(Fact) -> bool) -> bool {
        self.only.iter().chain(&self.unless).any(|&fact| test(fact))
    }

    /// Whether `gain` can be taken away as well as given.
    fn signs(&self, gain: Gain) -> bool {
        match gain {
            Gain::Check(CheckGain::Difficulty | CheckGain::Success)
            | Gain::Attack(AttackGain::Damage | AttackGain::Critical)
            | Gain::Weapon(WeaponGain::BaseDamage | WeaponGain::CritRating)
            | Gain::Injury(InjuryGain::Lessen) => true,
            Gain::Dice(DiceGain::Advantage) => self.on_a_roll() || self.when == When::Rolled,
            _ => false,
        }
    }

    /// What it gives to those that it works on.
    fn given(&self) -> Vec<Gain> {
        self.gives.keys().copied().filter(|gain| gain.is_given_away(self.when)).collect()
    }

    fn moment_rules(&self) -> [Rule; 6] {
        let (when, cost, passive) = (self.when, &self.cost, self.when == When::Always);
        let limited =
            self.per.is_some() || *cost != Cost { commit: cost.commit, ..Cost::default() };
        let is_defence = |gain: &Gain| {
            matches!(gain, Gain::Protection(Protection::MeleeDefense | Protection::RangedDefense))
        };
        [
            (
                self.gives.is_empty()
                    && self.force.spend.is_empty()
                    && self.option.is_none()
                    && self.includes.is_none()
                    && self.characteristic.is_none()
                    && self.qualities.is_empty()
                    && self.cheaper.is_empty(),
                "it gives nothing; add `gives`, such as `gives = { damage = 1 }`",
            ),
            (
                passive
                    && (limited
                        || self.optional
                        || !(self.unless.is_empty() && self.against.is_empty())
                        || !(self.only.is_empty() || self.changes_weapons())),
                "a talent that works always has no `cost`, `per` or `only`; say `when` it works",
            ),
            (
                (passive || self.on_a_roll())
                    && ((self.who != Who::Owner && self.given().is_empty())
                        || self.check.is_some()
                        || cost.force > 0),
                "`who`, `check` and a Force cost do not apply at that moment",
            ),
            (
                matches!(when, When::Rolled | When::VehicleStrained) && self.check.is_some(),
                "a `check` cannot be made in the middle of another",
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

    fn fact_rules(&self) -> [Rule; 10] {
        use When::*;
        let when = self.when;
        let of_attack =
            |fact: Fact| matches!(fact.subject(), Subject::WeaponAndRange | Subject::Attack);
        let has_landed = matches!(when, Hitting | AfterAttack | Damaged | Injuring);
        let of_others = || self.against.iter().chain(&self.among);
        [
            (
                !self.in_attack() && when != Always && self.asks(of_attack),
                "`only` describes an attack, and there is none at that moment",
            ),
            (
                self.in_attack() && !has_landed && self.asks(|fact| fact == Fact::Wounding),
                "\"wounding\" is known only once the attack has hit",
            ),
            (
                self.in_attack()
                    && !matches!(when, Struck | VehicleHit | Damaged)
                    && self.asks(|fact| fact == Fact::FirstHit),
                "\"first-hit\" is for when it is hit",
            ),
            (
                !when.has_a_roll()
                    && when != Always
                    && self.asks(|fact| fact.subject() == Subject::Roll && fact != Fact::DarkPips),
                "`only` describes a roll, and there is none at that moment",
            ),
            (
                when != AfterPower && self.asks(|fact| fact == Fact::DarkPips),
                "`dark-pips` is known only when \"after-power\"",
            ),
            (
                self.on_a_roll() && self.asks(Fact::is_a_result),
                "the dice have not yet fallen; use `when = \"rolled\"`",
            ),
            (
                self.only.iter().any(|fact| self.unless.contains(fact)),
                "`only` and `unless` name the same thing",
            ),
            (
                of_others().any(|fact| fact.subject() != Subject::Owner),
                "`against` and `among` describe someone, and not an attack or a roll",
            ),
            (
                !self.against.is_empty() && when != Always && !when.has_an_opponent(),
                "there is no one for `against` to describe at that moment; use `among`",
            ),
            (
                !self.among.is_empty() && self.given().is_empty(),
                "it gives nothing that `among` could apply to",
            ),
        ]
    }

    /// For a talent that works at the moments of others.
    fn sharing_rules(&self) -> [Rule; 7] {
        let (when, shared) = (self.when, self.whose != Whose::Owner);
        let with_enemy = |fact| matches!(fact, Fact::AtOwner | Fact::LeavingOwner);
        [
            (
                shared && (when == When::Always || when.is_step()),
                "`whose` needs a moment that comes to others, such as \"attacking\"",
            ),
            (!shared && self.near.is_some(), "`near` needs `whose`"),
            (
                self.whose != Whose::Enemies && self.asks(with_enemy),
                "\"at-owner\" and \"leaving-owner\" need `whose = \"enemies\"`",
            ),
            (
                when != When::Moving && self.asks(|fact| fact == Fact::LeavingOwner),
                "\"leaving-owner\" is for `when = \"moving\"`",
            ),
            (
                self.who == Who::Patient && when != When::Healing,
                "there is a \"patient\" only when \"healing\"",
            ),
            (
                self.has(Protection::Untargetable) && (shared || self.who != Who::Owner),
                "only its owner can be `untargetable`",
            ),
            (self.shares_uses && self.per.is_none(), "`shares_uses` needs `per`"),
        ]
    }

    fn weapon_rules(&self) -> [Rule; 4] {
        use Quality::*;
        let is_own_attack = matches!(
            self.when,
            When::Attacking | When::Hitting | When::AfterAttack | When::Injuring
        );
        let is_active = |it: &Quality| {
            matches!(
                it,
                AutoFire
                    | Blast
                    | Burn
                    | Concussive
                    | Disorient
                    | Ensnare
                    | Guided
                    | Knockdown
                    | Linked
                    | Stun
            )
        };
        [
            (
                self.when != When::Always
                    && !(self.qualities.is_empty() && self.cheaper.is_empty()),
                "`qualities` and `cheaper` work always",
            ),
            (
                self.one_weapon
                    && !(self.changes_weapons() || (self.whose == Whose::Owner && is_own_attack)),
                "`one_weapon` is for a change to weapons, or for its owner's own attacks",
            ),
            (
                !self.cheaper.iter().all(is_active),
                "`cheaper` is for qualities that cost 2 Advantage or more",
            ),
            (
                self.changes_weapons() && !self.only.iter().all(|fact| fact.describes_a_weapon()),
                "a change to weapons can depend only on the kind of weapon",
            ),
        ]
    }

    fn check_rules(&self) -> [Rule; 3] {
        let mut checks = self.check.iter().chain(&self.resist);
        let opposed = self.check.as_ref().is_some_and(|check| check.opposed.is_some());
        let count = || self.count.iter().flat_map(Amount::terms);
        [
            (
                checks.any(|check| check.difficulty.is_some() == check.opposed.is_some()),
                "a check needs either a `difficulty` or the skill that it is `opposed` by",
            ),
            (opposed && !self.who.is_hostile(), "an opposed check needs `who` to name an enemy"),
            (
                opposed && count().any(|term| matches!(term, Term::Successes | Term::Advantage)),
                "an opposed check is rolled for each one picked, so `count` cannot come from it",
            ),
        ]
    }

    fn cost_rules(&self) -> [Rule; 13] {
        let (when, cost) = (self.when, &self.cost);
        let symbols = cost.advantage.max(cost.triumph) > 0;
        let chosen_strain = cost.strain_up_to.is_some();
        let has_fallen = matches!(when, When::Rolled | When::AfterAttack);
        let repeatable = [
            cost.strain,
            cost.advantage,
            cost.triumph,
            cost.threat,
            cost.despair,
            cost.wounds,
            cost.system_strain,
            cost.boost,
        ];
        [
            (
                cost.threat.max(cost.despair) > 0 && !has_fallen,
                "Threat and Despair can be spent only when \"rolled\" or \"after-attack\"",
            ),
            (
                cost.threat.min(cost.despair) > 0 || (symbols && cost.threat.max(cost.despair) > 0),
                "give a cost in one kind of symbol; a Despair can pay for `threat`",
            ),
            (
                cost.boost > 0 && !when.is_before_own_roll(),
                "Boost dice can be given up only before a roll",
            ),
            (
                cost.up_to.is_some() && (chosen_strain || repeatable == [0; 8]),
                "`up_to` needs a fixed cost to repeat, such as `strain = 1`",
            ),
            (
                cost.up_to.is_some() && !self.counts(Term::Paid),
                "`up_to` buys nothing unless an amount counts \"paid\"",
            ),
            (
                cost.manoeuvre && when != When::Attacking,
                "only an \"attacking\" talent can cost a manoeuvre; use `when = \"manoeuvre\"`",
            ),
            (
                symbols && when != When::Hitting && !has_fallen,
                "only a \"hitting\", \"rolled\" or \"after-attack\" talent can cost Advantage or Triumph",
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
                    && when != When::Rolled
                    && (self.gives.len() > 1
                        || cost.manoeuvre
                        || chosen_strain
                        || !self.is_plain()),
                "`reroll` needs a plain table to itself here; use `when = \"rolled\"`",
            ),
        ]
    }

    /// A turn is planned before the attack is made, from the weapon and the range alone.
    fn attack_rules(&self) -> [Rule; 3] {
        let readied = self.cost.manoeuvre;
        let foreseen = self.only.iter().all(|&fact| fact.subject() == Subject::WeaponAndRange)
            && self.is_plain_throughout();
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
        let (when, skills) = (self.when, &self.skills);
        let form = self.characteristic.is_some() && !self.has(Impact::Raise);
        let has_a_skill = self.in_attack() || when.has_a_roll() || when == When::Healing;
        let none_is = |fact, melee: bool| {
            self.only.contains(&fact)
                && !skills.is_empty()
                && skills.iter().all(|skill| skill.is_melee() != melee)
        };
        [
            (
                !skills.is_empty() && !has_a_skill && !form && !self.changes_weapons(),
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
        let all = |harmful| !given.is_empty() && given.iter().all(|g| g.harms() == Some(harmful));
        let lingers = |gain: &Gain| gain.lingers();
        // At an enemy's moment, "self" is that enemy.
        let hostile = match who {
            Who::Owner => self.whose == Whose::Enemies,
            _ => who.is_hostile() && !(who.is_opponent() && self.whose == Whose::Enemies),
        };
        let is_price =
            given.len() < self.gives.len() && !who.is_hostile() && !self.is_plain_throughout();
        let picks = self.within.is_some() || self.further.is_some() || self.count.is_some();
        let aims = who != Who::Owner || self.resist.is_some();
        let is_escape = when == When::Action && who == Who::Owner && self.has(Impact::Leave);
        // What cannot be helped may be a weakness, such as burning up a little every turn.
        let weakness =
            !self.is_chosen() && !matches!(when, When::Hitting | When::Arriving | When::Engaged);
        [
            (
                who.is_opponent() && !when.has_an_opponent(),
                "there is no \"opponent\" at that moment; use \"enemies\"",
            ),
            (
                picks && who.is_one(),
                "`within`, `further` and `count` pick among others; say `who` they are",
            ),
            (
                aims && self.force.spend.is_empty()
                    && given.is_empty()
                    && !self.on_a_roll()
                    && when != When::Always,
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
                all(true) && !hostile && !weakness && !is_price && !is_escape,
                "it would only harm its own side; set `who` to \"opponent\" or \"enemies\"",
            ),
            (
                all(false) && hostile && self.is_chosen(),
                "it would only help the enemy, and so never be used",
            ),
        ]
    }

    fn amount_rules(&self) -> [Rule; 8] {
        use When::*;
        let counts = |wanted: Term| self.counts(wanted);
        let any_of = |wanted: &[Count]| wanted.iter().any(|&count| counts(Term::Count(count)));
        let has_fallen = matches!(self.when, Rolled | Hitting | AfterAttack);
        let spans = |amount: &Amount| amount.terms().any(|term| matches!(term, Term::Span(_)));
        let named_spans = self.amounts().filter(|it| spans(it)).count();
        let varies = |term: &Term| {
            matches!(
                term,
                Term::Paid | Term::Successes | Term::Advantage | Term::Threat | Term::Count(_)
            )
        };
        let resisted = self.count.iter().flat_map(Amount::terms).any(|term| *term == Term::Threat);
        [
            (
                named_spans > self.lasts.iter().filter_map(Amount::span).count(),
                "\"round\", \"next turn\" and \"encounter\" stand alone, in `lasts`",
            ),
            (
                any_of(&[Count::Wounds, Count::HalfWounds])
                    && !matches!(
                        self.when,
                        Hitting | AfterAttack | Struck | Damaged | VehicleHit | VehicleStrained
                    ),
                "\"wounds\" counts what a hit does, and there is none at that moment",
            ),
            (
                (any_of(&[Count::AttackDamage]) && !self.in_attack())
                    || (any_of(&[Count::OpponentBrawn]) && !self.when.has_an_opponent()),
                "there is no attack or opponent to count at that moment",
            ),
            (
                any_of(&[Count::Triumphs, Count::Despairs, Count::HalfSuccesses])
                    && self.check.is_none()
                    && !has_fallen,
                "\"triumphs\", \"despairs\" and \"half successes\" need a `check` to come from",
            ),
            (
                counts(Term::Paid)
                    && self.cost.up_to.is_none()
                    && self.cost.strain_up_to.is_none()
                    && self.cost.force == 0,
                "\"paid\" needs `strain_up_to` or `force` in the cost",
            ),
            (
                (counts(Term::Successes) || counts(Term::Advantage))
                    && self.check.is_none()
                    && self.force.opposed.is_none()
                    && !matches!(self.when, Rolled | AfterAttack),
                "\"successes\" and \"advantage\" need a `check` to come from",
            ),
            (
                resisted
                    || (counts(Term::Threat)
                        && self.resist.is_none()
                        && !matches!(self.when, Rolled | AfterAttack)),
                "\"threat\" needs a `resist` check to come from, and belongs in `gives`",
            ),
            (
                self.settled_amounts().flat_map(Amount::terms).any(varies),
                "only `gives` and `count` can use what varies, such as \"paid\" or \"successes\"",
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
            ("gives.held = 1", "cannot be given"),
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
            ("when = 'action'; gives.boost = 1; only = ['passed']", "describes a roll"),
            ("when = 'rolling'; gives.boost = 1; only = ['passed']", "not yet fallen"),
            ("when = 'rolled'; gives.success = 1; only = ['fear']; unless = ['fear']", "the same"),
            ("when = 'attacking'; gives.boost = 1; against = ['melee']", "describe someone"),
            ("when = 'attacking'; gives.boost = 1; against = ['droid', 'living']", "never hold"),
            ("when = 'action'; gives.boost = 1; against = ['droid']", "use `among`"),
            ("when = 'attacking'; gives.boost = 1; among = ['droid']", "`among` could"),
            ("when = 'attacking'; gives.boost = 1; only = ['first-hit']", "when it is hit"),
            ("when = 'action'; gives.boost = 1; whose = 'allies'", "comes to others"),
            ("when = 'attacking'; gives.boost = 1; near = 'short'", "needs `whose`"),
            ("when = 'attacking'; gives.boost = 1; only = ['at-owner']", "whose = "),
            ("when = 'action'; gives.heal_wounds = 1; who = 'patient'", "only when"),
            ("when = 'action'; gives.untargetable = 1; who = 'allies'", "only its owner"),
            ("when = 'action'; gives.boost = 1; shares_uses = true", "needs `per`"),
            ("when = 'attacking'; qualities.Sunder = 1", "work always"),
            ("gives.soak = 1; one_weapon = true", "own attacks"),
            ("cheaper = ['Pierce']", "2 Advantage"),
            ("gives.range = 1; only = ['prone']", "kind of weapon"),
            ("when = 'action'; gives.boost = 1; check.skill = 'Cool'", "either a"),
            (
                "when = 'action'; gives.boost = 1; check = { skill = 'Cool', opposed = 'Cool' }",
                "name an enemy",
            ),
            ("when = 'attacking'; gives.boost = 1; cost.threat = 1", "only when"),
            ("when = 'action'; gives.soak = 1; cost.boost = 1", "before a roll"),
            ("when = 'action'; gives.soak = 'paid'; cost.up_to = 2", "to repeat"),
            ("when = 'action'; gives.soak = 1; cost = { strain = 1, up_to = 2 }", "buys nothing"),
            ("when = 'action'; gives.soak = 'encounter'", "stand alone"),
            ("when = 'action'; gives.soak = 'wounds'", "what a hit does"),
            ("when = 'action'; gives.soak = 'triumphs'", "need a `check`"),
            ("when = 'after-attack'; gives.stagger = 1; optional = true", "own side"),
        ] {
            let text = format!("name = 'Mine'\n{}", keys.replace("; ", "\n"));
            let faults = toml::from_str::<Definition>(&text).expect(keys).faults();
            assert!(faults.len() == 1 && faults[0].contains(why), "{keys}: {faults:?}");
        }
    }
}
