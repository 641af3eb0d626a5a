//! An encounter from its first roll to its end.

use super::event::{Event, Observer};
use super::record::Standing;
use super::{Fight, Outcome, Record};
use crate::dice::Roller;
use crate::field::{Board, Moment, Setup, Status};
use crate::hint::rarely;
use crate::model::Destiny;
use crate::plan::{Cue, Id, Set, Stage};
use crate::rules::talent::When;
use crate::rules::{BySide, Critical, RangeBand, Ruleset, Scale, Side};

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Does all of the start of `stage` that takes no dice.
    pub(super) fn set_up(&mut self, stage: &'p Stage) -> Setup<'p> {
        self.field.lay_out(stage);
        let present = stage
            .latecomers
            .iter()
            .fold(self.field.board.pending, |all, &(late, _)| all - Set::of(late));
        self.field.deploy(present);
        present.into_iter().for_each(|id| self.enter(id));
        for (id, sheet) in stage.sheets.iter().enumerate() {
            let strain = i32::from(sheet.start.strain);
            let as_wounds = if sheet.tracks_strain() { 0 } else { strain };
            let unit = &mut self.field[id];
            (unit.wounds, unit.strain) = (
                (i32::from(sheet.start.wounds) + as_wounds).min(sheet.wound_cap),
                strain - as_wounds,
            );
            (0..sheet.start.criticals).for_each(|_| unit.scars.add(1));
            self.take_stock(id);
        }
        self.field.save()
    }

    /// Brings what the board says of `id` into line with the wounds it starts with.
    pub(super) fn take_stock(&mut self, id: Id) {
        let sheet = self.field.sheet(id);
        if !sheet.is_craft {
            self.field.note_healing(id);
            self.field.refresh(id);
            self.note_trouble(id);
        }
        if sheet.pooled {
            self.recount(id);
        }
    }

    /// Begins the first encounter.
    #[inline]
    pub(super) fn open(&mut self, setup: &Setup<'p>, destiny: Destiny) {
        self.field.restore(setup);
        self.see(Event::Encounter(0));
        self.field.board.destiny = self.first_destiny(destiny);
        if self.field.stage.eventful {
            self.carry_old_injuries(self.field.stage.sides[Side::Party]);
        }
    }

    fn first_destiny(&mut self, destiny: Destiny) -> BySide<u8> {
        let stage = self.field.stage;
        BySide(match destiny {
            _ if stage.all_basic => [0, 0],
            Destiny::Fixed { light, dark } => [light, dark],
            Destiny::Rolled if stage.ruleset == Ruleset::Genesys => [stage.players, 1],
            Destiny::Rolled => {
                let pips = self.roller.force(stage.players);
                [pips.light, pips.dark]
            }
        })
    }

    fn carry_old_injuries(&mut self, those: Set) {
        for id in those {
            for &injury in &self.field.sheet(id).start.injuries {
                self.field[id].scars.add(injury.severity());
                if injury.outlasts_encounter(self.field.stage.ruleset)
                    || injury == Critical::GruesomeInjury
                {
                    self.suffer(id, injury);
                }
            }
        }
    }

    /// Plays the encounter that has been opened.
    #[inline]
    pub(super) fn play(&mut self, record: &mut Record) {
        let stage = self.field.stage;
        self.begin();
        record.standing.clear();
        let outcome = loop {
            let decided = self.play_round();
            record.standing.push(Standing { heads: self.field.board.heads });
            if let Some(outcome) =
                decided.or((self.field.board.round >= stage.max_rounds).then_some(Outcome::Draw))
            {
                break outcome;
            }
        };
        record.close(&self.field, outcome);
        self.see(Event::End { outcome, rounds: record.rounds });
    }

    /// All that comes before the first round.
    #[inline]
    pub(super) fn begin(&mut self) {
        let (stage, present) = (self.field.stage, self.field.board.standing);
        self.guided.clear();
        if !stage.all_basic {
            self.see(Event::Destiny(self.field.board.destiny));
        }
        if stage.eventful {
            self.carry_old_injuries(stage.sides[Side::Adversaries]);
        }
        self.roll_initiative();
        if stage.eventful {
            present.into_iter().for_each(|id| self.first_sight(id));
        }
    }

    /// What entering the fight does to `id`, and to those who see it.
    fn first_sight(&mut self, id: Id) {
        let stage = self.field.stage;
        if let Some(fear) = stage.fear.filter(|_| stage.sides[Side::Party].has(id)) {
            self.fear(id, fear.difficulty, fear.upgrades);
        }
        if !self.field.sheet(id).effects(When::Arriving).is_empty() {
            self.trigger(id, When::Arriving, None);
        }
        for foe in self.field.foes_engaged(id) {
            self.trigger(id, When::Engaged, Some(foe));
        }
    }

    #[inline(never)]
    pub(super) fn play_round(&mut self) -> Option<Outcome> {
        let stage = self.field.stage;
        self.field.board.round += 1;
        self.field.board.acted_this_round = Set::EMPTY;
        self.see(Event::Round(self.field.board.round));
        if stage.eventful {
            self.start_round();
            if let Some(outcome) = self.outcome() {
                return Some(outcome);
            }
        }
        let (at_start, mut ahead) = (self.field.board.standing, u64::MAX);
        while let Some(id) = self.next_to_act(&mut ahead, at_start) {
            self.take_turn(id);
            if let Some(outcome) = self.outcome() {
                return Some(outcome);
            }
        }
        let quiet = self.field.timed.is_empty()
            && self.guided.is_empty()
            && self.field.board.failing.is_empty();
        if quiet && !stage.eventful { None } else { self.end_round() }
    }

    #[inline(never)]
    fn start_round(&mut self) {
        let stage = self.field.stage;
        self.start_vehicles_round();
        let Board { round: now, standing, pending, .. } = self.field.board;
        for &(id, cue) in stage.latecomers.iter().filter(|&&(id, _)| pending.has(id)) {
            let due = match cue {
                Cue::Round(round) => now >= round,
                Cue::Fallen(those) => !those.meets(standing | pending),
            };
            if due {
                self.arrive(id);
            }
        }
    }

    fn arrive(&mut self, id: Id) {
        let (stage, sheet) = (self.field.stage, self.field.sheet(id));
        let range = self.field.starting_range(id);
        let shipmate = (sheet.body != id)
            .then(|| (stage.hull(sheet.body).crew & self.field.board.standing).first())
            .flatten();
        let foes = stage.sides[sheet.side.other()] - self.field.board.pending;
        // Range is taken from the enemy's rear, not from someone who has charged.
        let rearward = if sheet.side == Side::Party { 1.0 } else { -1.0 };
        let rear = foes
            .preferring(self.field.board.standing)
            .best(|foe| rearward * f32::from(self.field[foe].place));
        match (shipmate, rear) {
            (Some(shipmate), _) => self.field.put(id, self.field[shipmate].place),
            (None, Some(foe)) => {
                self.field.put(id, self.field[foe].place);
                self.field.set_gap(id, foe, stage.scale.gap(range));
                if range == RangeBand::Engaged && stage.scale == Scale::Personal {
                    self.field.engage(id, foe);
                }
            }
            (None, None) => {}
        }
        self.enter(id);
        // An old wound's last round is its first in the fight.
        self.field[id].scars.doom = self.field.board.round;
        self.see(Event::Arrives { who: id });
        self.add_slot(id);
        self.first_sight(id);
    }

    #[inline(never)]
    fn end_round(&mut self) -> Option<Outcome> {
        let stage = self.field.stage;
        for id in stage.second_turn {
            if self.field.board.standing.has(id) {
                self.take_second_turn(id);
                if let Some(outcome) = self.outcome() {
                    return Some(outcome);
                }
            }
        }
        self.guide_missiles();
        self.tend_the_fallen();
        self.end_vehicles_round();
        self.field.tick(Moment::RoundEnd, None);
        self.outcome().or_else(|| self.has_outlasted().then_some(Outcome::PartyWin))
    }

    /// Whether the party has held out or got away, as a round ends.
    fn has_outlasted(&self) -> bool {
        let (field, goal) = (&self.field, &self.field.stage.goal);
        let (party, foes) = (field.standing(Side::Party), field.standing(Side::Adversaries));
        let away = |band| {
            party.into_iter().all(|one| foes.into_iter().all(|foe| field.band(one, foe) >= band))
        };
        !party.is_empty()
            && (goal.hold_out.is_some_and(|round| field.board.round >= round)
                || goal.escape.is_some_and(away))
    }

    /// How the fight has ended, if it has. A party that falls with the last adversary loses.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let (stage, board) = (self.field.stage, &self.field.board);
        let fights_on = |side| (board.standing | board.pending).meets(stage.sides[side]);
        let marked = rarely(!(stage.goal.protect | stage.goal.drop).is_empty());
        if !fights_on(Side::Party) || (marked && self.has_failed_to_protect()) {
            Some(Outcome::PartyLoss)
        } else if !fights_on(Side::Adversaries) || (marked && self.has_dropped_quarry()) {
            Some(Outcome::PartyWin)
        } else {
            None
        }
    }

    fn has_failed_to_protect(&self) -> bool {
        self.field
            .stage
            .goal
            .protect
            .into_iter()
            .any(|id| self.field[id].status.has(Status::WENT_DOWN))
    }

    fn has_dropped_quarry(&self) -> bool {
        let (quarry, board) = (self.field.stage.goal.drop, &self.field.board);
        // One who got away has not been dropped.
        let out = |id| {
            !(board.standing | board.pending).has(id) && !self.field[id].status.has(Status::FLEEING)
        };
        !quarry.is_empty() && quarry.into_iter().all(out)
    }
}
