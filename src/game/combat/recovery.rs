//! Between two encounters of a day: recovery.

use crate::dice::{Dice, Roller};
use crate::game::choice::{Action, Manoeuvre, Paid};
use crate::game::event::{Event, Occasion};
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::set::{Id, Set};
use crate::game::state::history::Mark;
use crate::rules::switches::StrainRecovery;
use crate::rules::talent::Trait;
use crate::rules::{Critical, Side, Skill, Status};

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Recovers from the encounter just won, and begins the next, as far as its first turn.
    #[inline(never)]
    pub fn move_on(&mut self) {
        self.recover();
        self.open_next();
        self.begin();
        self.start_round();
    }

    /// Ends all that lasts only for the encounter, and gives those of the party who live.
    pub(in crate::game) fn end_short_effects(&mut self) -> Set {
        let party = self.field.setup.sides[Side::Party];
        let party = party.such_that(|id| !self.field[id].marks.contains(Mark::Dead));
        self.field.lower_characteristics();
        self.field.end_timed(|_| true);
        self.field.board.passed = Default::default();
        party.into_iter().for_each(|id| self.end_short_effects_effects(id));
        party
    }

    /// The pause after an encounter, as its `recovery` has it.
    pub fn recover(&mut self) {
        let (setup, recovery) = (self.field.setup, self.field.setup.recovery);
        self.see(Event::Recovery);
        let party = self.end_short_effects();
        for id in party.such_that(|id| recovery.breather && self.field[id].strain > 0) {
            let rolled = self.check(
                id,
                Occasion::Breather,
                self.field.better_skill(id, [Skill::Discipline, Skill::Cool]),
                Dice::NONE,
            );
            let advantage = rolled.advantage.max(0)
                * i16::from(setup.rules.strain_recovery == StrainRecovery::PlusAdvantage);
            self.heal(
                id,
                0,
                i32::from(rolled.success.max(0) + advantage)
                    + i32::from(self.field.sheet(id).traits[Trait::Recovery]),
            );
        }
        for id in party {
            if recovery.first_aid {
                self.first_aid(id);
            }
            if self.field[id].injuries.has(Critical::TheEndIsNigh) {
                self.die(id);
            }
        }
        if recovery.stimpacks {
            self.use_spare_stimpacks();
        }
        party
            .such_that(|id| !self.field[id].marks.contains(Mark::Dead))
            .into_iter()
            .for_each(|id| self.rest(id));
        self.patch_up_vehicles();
    }

    /// Ends whatever lasts only for the encounter.
    fn end_short_effects_effects(&mut self, id: Id) {
        let (ruleset, combatant) = (self.field.setup.ruleset, &mut self.field[id]);
        let lasting =
            combatant.injuries.in_force.iter().filter(|injury| injury.outlasts_encounter(ruleset));
        combatant.injuries.in_force = lasting.collect();
        (combatant.next, combatant.disoriented, combatant.burning) = (Dice::NONE, 0, 0);
        combatant.status -=
            Status::Afraid | Status::Terrified | Status::Fortitude | Status::Nerve | Status::Focus;
        combatant.marks -= Mark::Gone;
        self.field.refresh(id);
    }

    /// The one of the party best able to treat `patient`.
    fn best_medic(&self, patient: Id) -> Option<Id> {
        let skill = self.field.medical_skill(patient);
        let awake = self.field.setup.sides[Side::Party].such_that(|id| self.field.is_conscious(id));
        awake.best(|medic| {
            let pool = (self.field.skill_dice(medic, skill)
                + self.field.medical_dice(medic, patient, 1))
            .pool();
            f32::from(pool.strength()) - f32::from(5 * pool.difficulty)
        })
    }

    fn first_aid(&mut self, patient: Id) {
        let Some(medic) = self.best_medic(patient).filter(|_| !self.field.sheet(patient).pooled)
        else {
            return;
        };
        // Each injury gets one try: those from earlier encounters have had theirs.
        let (injuries, mut tried) =
            (self.field[patient].injuries, self.field[patient].status.contains(Status::Operated));
        for severity in (1..=4).rev() {
            for _ in
                injuries.all.tried[usize::from(severity) - 1]..injuries.all.of_severity(severity)
            {
                if !std::mem::take(&mut tried) {
                    self.see(Event::Action { who: medic, what: Action::Operate(patient) });
                    self.operate(medic, patient, severity, Occasion::FirstAid);
                }
            }
        }
        let injuries = &mut self.field[patient].injuries;
        injuries.all.tried = [1, 2, 3, 4].map(|severity| injuries.all.of_severity(severity));
        if self.field[patient].wounds > 0
            && !self.field[patient].status.contains(Status::Treated)
            && !self.field[patient].marks.contains(Mark::Dead)
        {
            self.see(Event::Action { who: medic, what: Action::Treat(patient) });
            self.treat(medic, patient, Occasion::FirstAid);
        }
    }

    /// Stimpacks are used while none of their healing is wasted, and to bring the fallen round.
    fn use_spare_stimpacks(&mut self) {
        let party = self.field.setup.sides[Side::Party];
        loop {
            let field = &self.field;
            let giver = |patient| {
                party.best(|giver| field.stimpack_heals(giver, patient) as f32).unwrap_or(patient)
            };
            let patients = party.such_that(|patient| {
                let heals = field.stimpack_heals(giver(patient), patient);
                let wanted = (3..=field[patient].wounds).contains(&heals)
                    || (heals > 0 && field.wounds_to_wake(patient) > 0);
                wanted && !field.sheet(patient).pooled && !field[patient].marks.contains(Mark::Dead)
            });
            let Some(patient) = patients.best(|patient| -field.wounds_left(patient) as f32) else {
                return;
            };
            let (giver, what) = (giver(patient), Manoeuvre::Stimpack(patient));
            self.see(Event::Manoeuvre { who: giver, what, paid: Paid::Granted });
            self.use_stimpack(giver, patient);
        }
    }

    /// Bacta, or an oil bath, and then nights of rest.
    fn rest(&mut self, id: Id) {
        let (recovery, sheet) = (self.field.setup.recovery, self.field.sheet(id));
        let droid = sheet.traits.has(Trait::Droid);
        let carers =
            self.field.setup.sides[Side::Party].such_that(|carer| self.field.is_conscious(carer));
        let care = carers
            .into_iter()
            .map(|carer| self.field.sheet(carer).traits[Trait::Bacta])
            .max()
            .unwrap_or(0);
        let each =
            1 + i32::from(care) * i32::from(!droid) + i32::from(sheet.traits[Trait::Regeneration]);
        let mut hours = recovery.bacta_hours;
        while self.field[id].wounds > 0 {
            let period = if droid {
                1
            } else if self.field.wounds_left(id) < 0 {
                6
            } else {
                2
            };
            let Some(left) = hours.checked_sub(period) else { break };
            hours = left;
            self.heal(id, each, 0);
        }
        if recovery.nights > 0 {
            self.heal(id, each * i32::from(recovery.nights), i32::MAX);
            self.field[id].stimpacks_used = 0;
        }
        let in_bacta = if droid { 0 } else { recovery.bacta_hours / 24 };
        for check in 0..in_bacta + recovery.nights / 7 {
            self.recover_from_injury(id, check >= in_bacta);
        }
    }

    /// A Resilience check against the worst injury. A failed one in natural rest heals a wound.
    fn recover_from_injury(&mut self, id: Id, resting: bool) {
        let Some(severity) = self.field[id].injuries.all.worst() else { return };
        let rolled = self.check(id, Occasion::Rest, Skill::Resilience, Dice::difficulty(severity));
        if rolled.passed() {
            self.mend(id, severity);
        } else if resting {
            self.heal(id, 1, 0);
        }
        if let Some(severity) = self.field[id].injuries.all.worst().filter(|_| rolled.triumph > 0) {
            self.mend(id, severity);
        }
    }
}
