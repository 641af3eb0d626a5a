//! The built-in player, who plays each combatant by the tactics that the scenario gives it.
//!
//! `typical` and `ruthless` share their reasoning and differ in their habits.

use super::basic::Basic;
use super::briefing::Briefing;
use super::crew::helm::spare_helm;
use super::force;
use super::intent::{Intent, carry_out};
use super::view::Briefed;
use super::view::view;
use super::view::{OpenBriefing, View};
use super::{
    advantage, chase, crew, destiny, gifts, on_foot, reactions, spare, squads, talent_steps,
    talents, targets, threat,
};
use crate::game::{
    Choice, Decision, Effect, Field, Id, Manoeuvre, OpenTurn, Paid, Player, Set, Step, Trigger,
};

#[derive(Clone)]
pub struct Tactician<'p> {
    /// One for each encounter.
    briefings: &'p [Briefing],
    open: OpenBriefing<'p>,
}

impl<'p> Tactician<'p> {
    pub fn new(briefings: &'p [Briefing]) -> Self {
        Self { briefings, open: OpenBriefing::new(&briefings[0]) }
    }

    /// Plays by `briefing` until told otherwise, or until an encounter begins.
    pub fn play_by(&mut self, briefing: &'p Briefing) {
        self.open.turn_to(briefing);
    }
}

impl Player for Tactician<'_> {
    #[inline]
    fn begin(&mut self, field: &Field) {
        self.open.turn_to(&self.briefings[field.encounter]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play_turn(turn: &mut impl OpenTurn<Self>) {
        play_by_tactics(turn);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose(
        &mut self,
        field: &Field,
        decision: Decision,
        tiebreak: impl FnMut() -> u32,
    ) -> Choice {
        use Decision::*;
        // No point is kept for those who play `basic`, so Destiny needs no check of that.
        let is_destiny = matches!(decision, Upgrade { .. } | UpgradeDifficulty { .. });
        if !is_destiny && self.open.is_basic(decision) {
            return Basic.choose(field, decision, tiebreak);
        }
        let seen = View { field, open: &self.open };
        let accept = |wanted| if wanted { Choice::Accept } else { Choice::Pass };
        let given = |what| Choice::Step(Step::Manoeuvre(what, Paid::Granted));
        match decision {
            Slot { owner, waiting } => Choice::Who(targets::fills_slot(seen, owner, waiting)),
            OpeningSpeed { who } => {
                let top = field.top_speed(field.sheet(who).body);
                Choice::Speed(chase::best_speed(seen, who, top, None).0)
            }
            // Its turns are played whole.
            Turn { .. } => Choice::Pass,
            FreeManoeuvre { who } => spare::spare_manoeuvre(seen, who)
                .filter(|&what| field.allows_manoeuvre(who, what))
                .map_or(Choice::Pass, given),
            FreePilotManoeuvre { attack } => {
                let what = spare_helm(seen, attack.by, attack.target).map(Manoeuvre::Pilot);
                what.filter(|&what| field.allows_manoeuvre(attack.by, what))
                    .map_or(Choice::Pass, given)
            }
            FreeAttack { who } => targets::free_attack(seen, who, tiebreak)
                .map_or(Choice::Pass, |(target, mode)| {
                    Choice::Step(Step::Attack { target, mode: mode.place, mounts: 1 })
                }),
            Talent { who, effect, trigger } => {
                strain_for(seen, who, effect, trigger).map_or(Choice::Pass, Choice::Use)
            }
            Reaction { who, effect, context, least, most } => {
                reactions::choose(seen, who, effect, context, (least, most))
            }
            FreeMove { who } => spare::spare_move(seen, who).map_or(Choice::Pass, given),
            Injury { victim, severity, .. } => {
                Choice::Injury(reactions::injury(seen, victim, severity))
            }
            Recipient { who, effect, usage, among } => {
                reactions::recipient(seen, who, effect, usage, among)
                    .map_or(Choice::Pass, Choice::Who)
            }
            PassHit { who, blow } => accept(squads::passes_hit(seen, who, blow)),
            FollowOrder { who, attacks } => accept(gifts::obeys(seen, who, attacks)),
            PowerTarget { who, power, among } => force::powers::aim(seen, who, power, among)
                .map_or(Choice::Pass, |(target, _)| Choice::Who(target)),
            ForcePoints { roll } => match roll.attack {
                Some(attack) => force::attacks::spend(seen, roll, attack),
                None => force::powers::spend(seen, roll),
            }
            .map_or(Choice::Pass, Choice::Spend),
            FurtherTarget { among, .. } => {
                force::attacks::further_target(seen, among).map_or(Choice::Pass, Choice::Who)
            }
            FreePower { who } => force::steps::free_power(seen, who)
                .map_or(Choice::Pass, |(step, _)| Choice::Step(step)),
            Upgrade { attack } => accept(destiny::upgrades(seen, attack)),
            UpgradeDifficulty { attack } => accept(destiny::upgrades_difficulty(seen, attack)),
            InPlaceOfDamage { attack } => {
                advantage::instead_of_damage(seen, attack).map_or(Choice::Pass, Choice::Buy)
            }
            Concentrate { .. } | AttackAgain { .. } => Choice::Accept,
            Criticals { attack, strike, victim, wounds } => {
                Choice::Criticals(advantage::criticals(seen, attack, strike, victim, wounds))
            }
            Advantage { attack } => {
                advantage::purchase(seen, attack).map_or(Choice::Pass, Choice::Buy)
            }
            Threat { attack } => {
                threat::mishap(seen, attack, tiebreak).map_or(Choice::Pass, Choice::Inflict)
            }
            Redirect { attack, among } => {
                among.preferring(Set::of(attack.by)).first().map_or(Choice::Pass, Choice::Who)
            }
        }
    }
}

/// The strain that `id` pays for `effect`, or `None` if it lets the moment pass.
#[inline]
fn strain_for(field: View, id: Id, effect: &Effect, trigger: Trigger) -> Option<u8> {
    match trigger {
        Trigger::Step => Some(talents::for_step(field, id, effect)),
        Trigger::Force(roll) => force::powers::helps(field, roll, effect).then_some(0),
        Trigger::Attacking(attack) if effect.power.is_some() => {
            force::attacks::adds_dice(field, attack, effect)
        }
        Trigger::Attacking(attack) => talents::attacking(field, attack, effect),
        Trigger::Attacked(attack) => talents::attacked(field, attack, effect),
        Trigger::Hitting { attack, wounds } if wounds > field.wounds_left(attack.body) => None,
        Trigger::Hitting { attack, .. }
            if effect.gives.iter().any(|&(gain, _)| gain.goes_to_recipients()) =>
        {
            talent_steps::when_triggered(field, id, effect, Some(attack.target))
        }
        Trigger::Hitting { attack, .. } => talents::hitting(field, attack, effect),
        Trigger::Struck { damage, wounds } => talents::struck(field, id, effect, damage, wounds),
        Trigger::Check => talents::strain_to_pay(field, id, effect),
        Trigger::Missed => Some(0),
        Trigger::Moment { opponent } => talent_steps::when_triggered(field, id, effect, opponent),
    }
}

impl<'p> AsRef<OpenBriefing<'p>> for Tactician<'p> {
    #[inline]
    fn as_ref(&self) -> &OpenBriefing<'p> {
        &self.open
    }
}

/// Plays a turn by the combatant's tactics, for any player that holds a [`Tactician`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play_by_tactics<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) {
    let id = turn.who();
    if view(turn).open.is_set_in_advance(id) && !play_set_steps(turn) {
        return;
    }
    if turn.field().setup.crew.has(id) { crew::turn::play(turn) } else { on_foot::play(turn) }
}

/// Takes what is still allowed of an opening, or plays a `basic` turn. Tells whether the turn goes on.
#[inline(never)]
fn play_set_steps<'p, P: Briefed<'p>>(turn: &mut impl OpenTurn<P>) -> bool {
    let id = turn.who();
    let orders = &P::as_ref(turn.parts().1).briefing.habits[id].orders;
    if orders.is_basic() {
        turn.play_step_by_step();
        return false;
    }
    for &step in &orders.opening {
        if turn.field().allows_step(id, step) && !carry_out(turn, Intent::Step(step)) {
            return false;
        }
    }
    !orders.stops
}
