//! Joining the upgrades that a profile lists to its powers, and finding what it can commit dice to.

use std::collections::BTreeMap;

use super::sheet::{Commitment, CommitmentKind, ForceSheet, Held, Power, Test};
use super::ways::{Tree, Upgrade};
use crate::game::talents::effect::{Effect, Sum};
use crate::model::TalentCount;
use crate::rules::talent::builtin::key;
use crate::rules::talent::force::names::is_power;
use crate::rules::talent::{Alignment, Amount, Definition, Gain, Ongoing, Trait, When};
use crate::rules::{Characteristic, Skill};

/// The most powers, and commitments, of one combatant. Their places are bytes.
const MOST: usize = u8::MAX as usize;
/// Room for the points that talents and allies add to a roll.
const EXTRA_POINTS: u8 = 4;

/// One `[[talents]]` table, as one profile has it.
pub struct TakenTable<'a> {
    pub definition: &'a Definition,
    pub rank: u8,
    pub effect: Effect,
    pub sum: Box<dyn Fn(&Amount) -> Sum + 'a>,
}

/// What the table settles about a Force user before the fight.
pub struct ForceDice {
    pub rating: u8,
    /// Whether it has a power that is worth keeping dice for.
    pub are_rolled: bool,
}

/// Who has the tables.
pub struct User<'a> {
    pub rating: u8,
    /// The characteristics that its weapons use, the first weapon's first.
    pub attacks_with: &'a [Characteristic],
    /// What the scenario says that it has committed.
    pub listed: &'a [TalentCount],
}

/// Whether whoever has `table` has a Force rating, though a stat block may leave that out.
pub fn needs_a_rating(table: &Definition) -> bool {
    table.cost.force > 0
        || table.cost.commit
        || table.force.spend.iter().any(|spend| spend.points > 0)
        || is_power(table)
}

impl TakenTable<'_> {
    fn small(&self, amount: Option<&Amount>) -> u8 {
        amount.map_or(0, |amount| (self.sum)(amount).fixed.clamp(0, 200) as u8)
    }

    fn sums(&self, gives: &BTreeMap<Gain, Amount>) -> Vec<(Gain, Sum)> {
        let sums = gives.iter().map(|(&gain, amount)| (gain, (self.sum)(amount)));
        sums.filter(|&(_, sum)| sum != Sum::default()).collect()
    }

    fn upgrade(&self, sustained_by: Option<u8>) -> Upgrade {
        let Definition { name, cost, force, .. } = self.definition;
        let (count, ranks) = (
            self.effect.count.unwrap_or_default(),
            if force.per_rank { self.rank.into() } else { 1 },
        );
        Upgrade {
            name: name.clone(),
            points: cost.force,
            advantage: cost.advantage,
            triumph: cost.triumph,
            repeats: force.repeats,
            pips: force.pips,
            sustained_by,
            who: self.definition.who,
            within: self.definition.within,
            further: self.small(self.definition.further.as_ref()),
            count: Sum { fixed: count.fixed.saturating_mul(ranks), ..count },
            for_the_first: false,
            lasts: self.effect.lasts.unwrap_or(0),
            times: self.small(self.definition.times.as_ref()),
            gives: self.effect.gives.clone(),
            per_point: self.sums(&force.per_point),
        }
    }

    fn spends(&self) -> impl Iterator<Item = Upgrade> {
        self.definition.force.spend.iter().map(|spend| Upgrade {
            points: spend.points,
            advantage: spend.advantage,
            triumph: spend.triumph,
            repeats: !spend.once,
            for_the_first: spend.first,
            who: spend.who,
            further: spend.further,
            count: Sum { fixed: spend.count.into(), ..Sum::default() },
            lasts: spend.lasts,
            gives: self.sums(&spend.gives),
            ..Upgrade::default()
        })
    }

    fn improves(&self, other: &Definition) -> bool {
        self.definition.when == other.when
            && self.definition.force.improves.iter().any(|name| key(name) == key(&other.name))
    }

    fn commitment(&self, kind: CommitmentKind, gives: &[(Gain, Sum)]) -> Commitment {
        let force = &self.definition.force;
        let least = force.commits.unwrap_or(1);
        Commitment {
            name: self.definition.name.clone(),
            kind,
            least,
            most: self.small(force.commits_up_to.as_ref()).min(20).max(least),
            at_start: 0,
            gives: gives.iter().map(|&(gain, sum)| (gain, sum.fixed)).collect(),
        }
    }
}

impl ForceSheet {
    /// The Force in `tables`, and the effects that are left for the rest of the sheet, each with
    /// its table. `commits` says how many dice are committed before the fight.
    pub fn of<'a>(
        tables: Vec<TakenTable<'a>>,
        user: User,
        commits: impl FnOnce(ForceDice) -> u8,
    ) -> (Self, Vec<(&'a Definition, Effect)>) {
        let is_dark = tables.iter().any(|it| it.effect.gives(Trait::DarkSide).is_some());
        let side = if is_dark { Alignment::Dark } else { Alignment::Light };
        let own =
            tables.into_iter().filter(|it| it.definition.force.user.is_none_or(|it| it == side));
        let (upgrades, tables): (Vec<_>, Vec<_>) =
            own.partition(|table| table.definition.force.is_upgrade());
        let mut sheet = Self { rating: user.rating, is_dark, ..Self::default() };
        let mut effects = Vec::new();
        for table in &tables {
            let mut effect = table.effect.clone();
            name_what_is_enhanced(&mut effect, user.attacks_with);
            let mut bought: Vec<Upgrade> = table.spends().collect();
            for upgrade in upgrades.iter().filter(|it| it.improves(table.definition)) {
                let sustained_by = upgrade.definition.cost.commit.then(|| {
                    sheet.add_commitment(upgrade.commitment(CommitmentKind::Sustaining, &[]))
                });
                match upgrade.upgrade(sustained_by) {
                    it if it.is_free() && it.pips.is_none() && it.per_point.is_empty() => {
                        it.fold_into(&mut effect)
                    }
                    it => bought.push(it),
                }
            }
            let Definition { cost, force, .. } = table.definition;
            effect.is_plain |= effect.when == When::ForceCheck;
            if cost.force > 0 || force.is_rolled_for() || !bought.is_empty() {
                sheet.add_power(table, &mut effect, &bought);
            }
            if force.attack.is_none() {
                let copies = sheet.commit_to(table, effect);
                effects.extend(copies.into_iter().map(|effect| (table.definition, effect)));
            }
        }
        let are_rolled = sheet.powers.iter().any(Power::is_worth_dice);
        sheet.commit_beforehand(commits(ForceDice { rating: user.rating, are_rolled }), &user);
        effects.retain_mut(|(_, effect)| sheet.hold(effect));
        (sheet, effects)
    }

    /// The dice that `list` gives each commitment. Those of one name are matched in order.
    pub fn listed(&self, list: &[TalentCount]) -> impl Iterator<Item = u8> {
        self.commitments.iter().enumerate().map(|(at, commitment)| {
            let nth = self.commitments[..at].iter().filter(|it| it.name == commitment.name).count();
            let mut own = list.iter().filter(|it| key(&it.talent) == key(&commitment.name));
            own.nth(nth).map_or(0, |it| it.count)
        })
    }

    /// Gives the powers the marks that their effects have been linked to.
    pub fn share_marks(&mut self, effects: &[Effect]) {
        for (place, family) in effects.iter().filter_map(|it| Some((it.power?, it.scope.family))) {
            let ways = self.powers[usize::from(place)].ways.iter_mut();
            ways.for_each(|way| way.effect.scope.family = family);
        }
    }

    fn add_commitment(&mut self, commitment: Commitment) -> u8 {
        self.commitments.extend((self.commitments.len() < MOST).then_some(commitment));
        (self.commitments.len() - 1) as u8
    }

    fn add_power(&mut self, table: &TakenTable, effect: &mut Effect, upgrades: &[Upgrade]) {
        let Definition { cost, force, .. } = table.definition;
        let tree = Tree {
            effect,
            points: cost.force,
            repeats: force.repeats,
            pips: force.pips,
            per_point: &table.sums(&force.per_point),
            upgrades,
        };
        let ways = tree.ways(2 * self.rating + EXTRA_POINTS);
        for way in &ways {
            if let Some(commitment) = way.sustained_by.map(|at| &mut self.commitments[at as usize])
            {
                let gains = way.effect.gives.iter().map(|&(gain, sum)| (gain, sum.fixed));
                commitment.gives.extend(gains);
                commitment.gives.sort();
                commitment.gives.dedup_by_key(|&mut (gain, _)| gain);
            }
        }
        let discipline = force.resisted.then_some([Skill::Discipline; 2]);
        let by_anyone = force.opposed.is_some();
        let reach = ways.iter().map(|way| way.effect.within).max().unwrap_or(effect.within);
        let power = Power {
            effect: Effect { within: reach, is_plain: false, ..effect.clone() },
            ways,
            is_power: is_power(table.definition),
            test: (force.opposed.or(discipline)).map(|[skill, against]| Test {
                skill,
                against,
                by_anyone,
            }),
            attack: force.attack.clone(),
            damage: table.small(force.attack.as_ref().and_then(|it| it.damage.as_ref())),
        };
        self.powers.extend((self.powers.len() < MOST).then_some(power));
        // These have paths of their own, whatever they ask and give.
        effect.is_plain |= effect.when.is_step() || effect.when.is_before_own_roll();
        effect.power = Some((self.powers.len() - 1) as u8);
    }

    /// `effect` once for each die that can be committed to it, or just once.
    fn commit_to(&mut self, table: &TakenTable, effect: Effect) -> Vec<Effect> {
        if !table.definition.cost.commit {
            return vec![effect];
        }
        let kind = match table.definition.force.upkeep {
            _ if effect.gives.iter().any(|it| matches!(it.0, Gain::Trait(_))) => {
                CommitmentKind::Settled
            }
            0 => CommitmentKind::Action,
            strain => CommitmentKind::Manoeuvre(strain),
        };
        let commitment = table.commitment(kind, &effect.gives);
        let dice = commitment.least..=commitment.most;
        let place = self.add_commitment(commitment);
        dice.map(|dice| Effect { commitment: Some((place, dice)), ..effect.clone() }).collect()
    }

    /// Commits up to `dice` in the order that the talents are listed: first what takes a set number.
    fn commit_beforehand(&mut self, dice: u8, user: &User) {
        let mut left = dice.min(self.rating);
        let is_idle = |&(gain, _): &(Gain, i16)| {
            gain == Ongoing::RaiseAgility.into()
                && !user.attacks_with.contains(&Characteristic::Agility)
        };
        let mut open: Vec<_> = self.commitments.iter_mut().collect();
        open.retain(|it| matches!(it.kind, CommitmentKind::Action | CommitmentKind::Settled));
        open.sort_by_key(|it| it.most > it.least);
        for commitment in open {
            if left >= commitment.least && !commitment.gives.iter().all(is_idle) {
                commitment.at_start = left.min(commitment.most);
                left -= commitment.at_start;
            }
        }
        // The rest of that list is a part of the fight's state, and is loaded with it.
        let listed =
            self.listed(user.listed).filter(|_| !user.listed.is_empty()).collect::<Vec<_>>();
        for (commitment, dice) in self.commitments.iter_mut().zip(listed) {
            if commitment.kind == CommitmentKind::Settled {
                commitment.at_start = dice;
            }
        }
    }

    /// Takes from `effect` what it gives all the time and is no trait. Tells whether it is in play.
    fn hold(&mut self, effect: &mut Effect) -> bool {
        let settled =
            effect.commitment.map(|(place, dice)| (&self.commitments[place as usize], dice));
        if let Some((commitment, dice)) = settled.filter(|it| it.0.kind == CommitmentKind::Settled)
        {
            if commitment.at_start < dice {
                return false;
            }
            effect.commitment = None;
        }
        let (commitment, always) = (effect.commitment, effect.when == When::Always);
        let changes = |&mut (gain, _): &mut (Gain, Sum)| {
            always && (commitment.is_some() || matches!(gain, Gain::Ongoing(_)))
        };
        let held = |(gain, sum): (Gain, Sum)| Held {
            gain,
            amount: sum.fixed.clamp(0, 200) as u8,
            commitment,
        };
        self.held.extend(effect.gives.extract_if(.., changes).map(held));
        true
    }
}

/// `enhance` is for Agility if its first weapon uses that, and else for Brawn.
fn name_what_is_enhanced(effect: &mut Effect, attacks_with: &[Characteristic]) {
    let agile = attacks_with.first() == Some(&Characteristic::Agility);
    for (gain, _) in effect.gives.iter_mut().filter(|it| it.0 == Trait::Enhance.into()) {
        *gain = if agile { Ongoing::RaiseAgility } else { Ongoing::RaiseBrawn }.into();
    }
}
