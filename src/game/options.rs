//! What is legal at each decision. Each rule's own conditions stand beside its effect.

use super::attack::Attack;
use super::choice::{
    Action, Choice, CrewAction, Manoeuvre, Mishap, Paid, PilotManoeuvre, Purchase, SquadMishap,
    SquadPurchase, Step,
};
use super::decision::{Decision, Trigger};
use super::field::Field;
use super::set::{Id, Set};
use super::setup::mode::Mode;
use super::state::line::MOST_GAP;
use crate::model::Arc;
use crate::rules;
use crate::rules::Critical;
use crate::rules::talent::When;
use crate::text::Word;

impl Field<'_> {
    pub fn is_legal(&self, decision: Decision, choice: Choice) -> bool {
        use Decision::*;
        let passes = choice == Choice::Pass;
        match decision {
            Slot { waiting: among, .. } | Redirect { among, .. } => is_one_of(choice, among),
            Recipient { effect, among, .. } => {
                is_one_of(choice, among) || (passes && effect.chosen)
            }
            OpeningSpeed { who } => {
                let speeds = 1..=self.top_speed(self.sheet(who).body);
                passes || matches!(choice, Choice::Speed(speed) if speeds.contains(&speed))
            }
            Turn { who, .. } => {
                passes || matches!(choice, Choice::Step(step) if self.allows_step(who, step))
            }
            FreeManoeuvre { who } => {
                passes
                    || given_manoeuvre(choice)
                        .is_some_and(|what| self.allows_free_manoeuvre(who, what))
            }
            FreeMove { who } => {
                let moves = |what| {
                    matches!(
                        what,
                        Manoeuvre::Close(_) | Manoeuvre::Withdraw(_) | Manoeuvre::TakeCover
                    )
                };
                passes
                    || given_manoeuvre(choice)
                        .is_some_and(|what| moves(what) && self.allows_manoeuvre(who, what))
            }
            Reaction { effect, least, most, .. } => {
                (passes && !effect.when.is_step())
                    || matches!(choice, Choice::Use(paid) if (least..=most).contains(&paid))
            }
            Injury { severity, .. } => {
                matches!(choice, Choice::Injury(it) if it.severity() == severity)
            }
            FreePilotManoeuvre { attack } => {
                let allowed = |what| {
                    matches!(what, Manoeuvre::Pilot(_)) && self.allows_manoeuvre(attack.by, what)
                };
                passes || given_manoeuvre(choice).is_some_and(allowed)
            }
            FreeAttack { who } => {
                passes
                    || matches!(choice, Choice::Step(Step::Attack { target, mode, mounts: 1 }) if self.allows_free_attack(who, target, mode))
            }
            Talent { effect, trigger, .. } => {
                (passes && !matches!(trigger, Trigger::Step))
                    || matches!(choice, Choice::Use(paid) if paid <= effect.strain_up_to)
            }
            PowerTarget { among, .. } => is_one_of(choice, among),
            FurtherTarget { among, .. } => passes || is_one_of(choice, among),
            ForcePoints { roll } => {
                passes || matches!(choice, Choice::Spend(way) if self.allows_way(roll, way.into()))
            }
            FreePower { who } => {
                passes || matches!(choice, Choice::Step(step) if self.allows_power(who, step))
            }
            FollowOrder { .. } | PassHit { .. } | Concentrate { .. } | AttackAgain { .. } => {
                passes || choice == Choice::Accept
            }
            Upgrade { .. } | UpgradeDifficulty { .. } => {
                passes
                    || (choice == Choice::Accept
                        && self.board.destiny[self.sheet(decision.who()).side] > 0)
            }
            InPlaceOfDamage { attack } => {
                passes
                    || matches!(choice, Choice::Buy(what @ (Purchase::Disable | Purchase::Destroy)) if self.allows_purchase(attack, what))
            }
            Criticals { attack, strike, .. } => {
                matches!(choice, Choice::Criticals(times) if (0..=attack.unspent.times(strike.crit)).contains(&times))
            }
            Advantage { attack } => {
                passes || matches!(choice, Choice::Buy(what) if self.allows_purchase(attack, what))
            }
            Threat { attack } => {
                passes
                    || matches!(choice, Choice::Inflict(what) if self.allows_mishap(attack, what))
            }
        }
    }

    /// Every legal choice. There is always one, and the first is to do least.
    pub fn options(&self, decision: Decision) -> Vec<Choice> {
        use Decision::*;
        let given = |what| Choice::Step(Step::Manoeuvre(what, Paid::Granted));
        let (who, mut all) = (decision.who(), vec![Choice::Pass]);
        match decision {
            Slot { waiting: among, .. } | Redirect { among, .. } | Recipient { among, .. } => {
                all.extend(among.into_iter().map(Choice::Who))
            }
            PowerTarget { among, .. } | FurtherTarget { among, .. } => {
                all.extend(among.into_iter().map(Choice::Who))
            }
            ForcePoints { roll } => {
                all.extend((0..roll.power.ways.len() as u16).map(Choice::Spend))
            }
            OpeningSpeed { .. } => {
                all.extend((1..=self.top_speed(self.sheet(who).body)).map(Choice::Speed))
            }
            Turn { .. } | FreePower { .. } => {
                all.extend(self.conceivable_steps(who).map(Choice::Step))
            }
            FreeManoeuvre { .. } | FreeMove { .. } | FreePilotManoeuvre { .. } => {
                all.extend(self.conceivable_manoeuvres(who).into_iter().map(given))
            }
            Reaction { least, most, .. } => all.extend((least..=most).map(Choice::Use)),
            Injury { .. } => all.extend(Critical::ALL.iter().copied().map(Choice::Injury)),
            FreeAttack { .. } => all.extend(self.conceivable_attacks(who).map(Choice::Step)),
            Talent { effect, .. } => all.extend((0..=effect.strain_up_to).map(Choice::Use)),
            FollowOrder { .. }
            | PassHit { .. }
            | Upgrade { .. }
            | UpgradeDifficulty { .. }
            | Concentrate { .. }
            | AttackAgain { .. } => all.push(Choice::Accept),
            Criticals { attack, strike, .. } => {
                all.extend((0..=attack.unspent.times(strike.crit)).map(Choice::Criticals))
            }
            InPlaceOfDamage { attack, .. } | Advantage { attack } => {
                all.extend(self.conceivable_purchases(attack).map(Choice::Buy))
            }
            Threat { attack } => all.extend(conceivable_mishaps(attack).map(Choice::Inflict)),
        }
        all.retain(|&choice| self.is_legal(decision, choice));
        all
    }

    /// The steps that `who` could begin an unhindered turn with.
    pub fn first_steps(&self, who: Id) -> Vec<Step> {
        let mut field = self.clone();
        field.board.turn = super::state::Turn {
            who: who as u8,
            action: true,
            free: 1,
            left: 2,
            ..Default::default()
        };
        field.conceivable_steps(who).filter(|&step| field.allows_step(who, step)).collect()
    }

    fn conceivable_steps(&self, who: Id) -> impl Iterator<Item = Step> {
        let sheet = self.sheet(who);
        let paying =
            |what| [Paid::Free, Paid::Strain, Paid::Action].map(|paid| Step::Manoeuvre(what, paid));
        (self.conceivable_attacks(who))
            .chain(self.conceivable_manoeuvres(who).into_iter().flat_map(paying))
            .chain(self.conceivable_actions(who).into_iter().map(Step::Action))
            .chain((0..sheet.effects(When::Incidental).len()).map(Step::Incidental))
            .chain((0..sheet.force.commitments.len() as u8).map(Step::Release))
            .chain(self.targets(sheet).into_iter().map(Step::Target))
            .chain(Arc::ALL.iter().copied().map(Step::Face))
            .chain([Step::JumpUp, Step::RegainControl, Step::EndSquad, Step::Flee, Step::Surrender])
    }

    fn conceivable_attacks(&self, who: Id) -> impl Iterator<Item = Step> {
        let sheet = self.sheet(who);
        self.targets(sheet).into_iter().flat_map(move |target| {
            sheet.modes.iter().flat_map(move |mode| {
                (1..=self.most_mounts(mode)).map(move |mounts| Step::Attack {
                    target,
                    mode: mode.place,
                    mounts,
                })
            })
        })
    }

    fn conceivable_manoeuvres(&self, who: Id) -> Vec<Manoeuvre> {
        use Manoeuvre::*;
        let sheet = self.sheet(who);
        let mut all =
            vec![Aim, TakeCover, GuardedStance, DropProne, Stand, ReadyStimpack, MasterPilot];
        all.extend(rules::Formation::ALL.iter().copied().map(Formation).chain([FormSquad]));
        for other in 0..self.setup.people {
            all.extend([Assist(other), Close(other), Withdraw(other), Stimpack(other)]);
        }
        for weapon in 0..sheet.weapons.len() {
            let mut ways: Vec<u32> = sheet.modes.iter().map(Mode::kept_in_hand).collect();
            ways.sort_unstable();
            ways.dedup();
            all.extend(ways.into_iter().map(|with| Draw { weapon, with }).chain([Prepare(weapon)]));
        }
        all.extend((0..sheet.effects(When::Attacking).len()).map(ReadyTalent));
        all.extend(self.conceivable_commitments(who).map(|(place, dice)| Commit { place, dice }));
        all.extend((0..sheet.effects(When::Manoeuvre).len()).map(Talent));
        if sheet.body != who {
            use PilotManoeuvre::*;
            all.extend([Accelerate, Decelerate, PunchIt, Evade, StayOnTarget].map(Pilot));
            for &from in Arc::ALL {
                all.extend(Arc::ALL.iter().map(|&to| AngleDeflectors { from, to }));
            }
            for other in self.targets(sheet) {
                all.extend((0..=MOST_GAP).map(|gap| Pilot(Fly(other, gap))));
            }
        }
        all
    }

    fn conceivable_actions(&self, who: Id) -> Vec<Action> {
        use Action::*;
        let sheet = self.sheet(who);
        let mut all = vec![Douse, BreakFree, LoseThem];
        all.extend(sheet.allies.into_iter().flat_map(|ally| [Treat(ally), Operate(ally)]));
        all.extend(self.conceivable_commitments(who).map(|(place, dice)| Commit { place, dice }));
        all.extend((0..sheet.effects(When::Action).len()).map(Talent));
        if sheet.body != who {
            use CrewAction::*;
            all.extend(
                [FullThrottle, BreakTractor, RepairSystems, RepairHull, RepairCritical].map(Crew),
            );
            all.extend(
                [ManualRepairs, Copilot, PlotCourse, BoostShields, FireDiscipline].map(Crew),
            );
            all.extend([FireControl, SpoofMissiles].map(Crew));
            all.extend((0..self.stats(sheet.body).weapons.len()).map(BlanketBarrage).map(Crew));
            for foe in self.setup.vehicle_ids() {
                all.extend(
                    [GainAdvantage(foe), BrilliantEvasion(foe), SliceSystems(foe)].map(Crew),
                );
            }
        }
        all
    }

    fn conceivable_purchases(&self, attack: &Attack) -> impl Iterator<Item = Purchase> {
        use Purchase::*;
        let on_someone = |one| [Hit(one), Ignite(one), Boost(one), Upgrade(one)];
        [SecondWeapon, RecoverStrain, BoostNextAlly, Setback, Manoeuvre, Expose, IgnoreEnvironment]
            .into_iter()
            .chain([Defend(false), Defend(true), Disarm, Hinder, Disable, Destroy, Unsettle])
            .chain([PilotManoeuvre, Barrage])
            .chain(
                [SquadPurchase::Attack, SquadPurchase::Separate, SquadPurchase::Remove].map(Squad),
            )
            .chain(rules::Formation::ALL.iter().map(|&it| Squad(SquadPurchase::Formation(it))))
            .chain(rules::Quality::ALL.iter().copied().map(Quality))
            .chain((0..attack.sheet.effects(When::Hitting).len()).map(Talent))
            .chain((0..self.setup.people).flat_map(on_someone))
    }
}

fn conceivable_mishaps(attack: &Attack) -> impl Iterator<Item = Mishap> {
    use Mishap::*;
    [Strain, LoseFooting, OpponentManoeuvres, BoostTarget, Setback, Prone, OutOfAmmo, Upgrade]
        .into_iter()
        .chain([DamageWeapon, Riposte, OverTheLedge, ShieldFails, Detonate, LoseSpeed, LastSlot])
        .chain([Collision, Flak])
        .chain([SquadMishap::Separated, SquadMishap::LeaderExposed, SquadMishap::Ends].map(Squad))
        .chain([SquadMishap::FormationBreaks, SquadMishap::Collision].map(Squad))
        .chain(attack.struck.into_iter().map(BurnAlly))
}

fn is_one_of(choice: Choice, among: Set) -> bool {
    among.into_iter().any(|one| choice == Choice::Who(one))
}

fn given_manoeuvre(choice: Choice) -> Option<Manoeuvre> {
    match choice {
        Choice::Step(Step::Manoeuvre(what, Paid::Granted)) => Some(what),
        _ => None,
    }
}
