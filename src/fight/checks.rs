//! Skill checks other than attacks, Destiny Points, the Force die and fear.

use super::Fight;
use super::event::{Cause, Condition, Event, Observer, Occasion};
use crate::dice::{Dice, Roller, Symbols};
use crate::field::Status;
use crate::plan::{Edge, Effect, Facts, Id};
use crate::rules::talent::{Gain, When};
use crate::rules::{Side, Skill};
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// Rolls `skill` with `dice` for the occasion.
    pub(super) fn check(
        &mut self,
        id: Id,
        occasion: Occasion,
        skill: Skill,
        dice: Dice,
    ) -> Symbols {
        self.check_with(id, occasion, skill, dice, 0)
    }

    /// The same, with `downgrades` of the difficulty.
    pub(super) fn check_with(
        &mut self,
        id: Id,
        occasion: Occasion,
        skill: Skill,
        dice: Dice,
        downgrades: u8,
    ) -> Symbols {
        let sheet = self.field.sheet(id);
        let (mut edge, mut reroll) = (Edge::of(dice.capped()), None);
        let at_initiative =
            if occasion == Occasion::Initiative { sheet.effects(When::Initiative) } else { &[] };
        for effect in sheet.effects(When::Checking).iter().chain(at_initiative) {
            let usable =
                effect.works_with(skill) && self.field.allows(id, effect, Facts::default());
            match usable.then(|| tactics::talents::strain_to_pay(&self.field, id, effect)).flatten()
            {
                Some(_) if effect.gives(Gain::Reroll).is_some() => reroll = Some(effect),
                Some(paid) => {
                    self.pay(id, effect, paid);
                    edge += effect.edge(paid);
                }
                None => {}
            }
        }
        let dice =
            (self.field.check_dice(id, skill) + edge.dice).easier(edge.count(Gain::Difficulty));
        let dice =
            self.field.after_removals(id, dice.without_setback(edge.count(Gain::RemoveSetback)));
        let pool = dice.pool().downgrade_difficulty(downgrades);
        self.use_up_dice(id, sheet.side);
        let automatic = Symbols {
            success: edge[Gain::Success],
            advantage: edge[Gain::Advantage],
            ..Symbols::default()
        };
        let rolled = self.roller.roll(pool.into()) + automatic;
        self.see(Event::Check { who: id, occasion, skill, pool, rolled });
        let reroll = reroll.filter(|_| !rolled.passed());
        reroll.map_or(rolled, |effect| self.reroll(id, effect, pool.into(), automatic))
    }

    /// Uses `effect` to roll a failed check again.
    #[cold]
    pub(super) fn reroll(
        &mut self,
        id: Id,
        effect: &'p Effect,
        dice: Dice,
        automatic: Symbols,
    ) -> Symbols {
        self.pay(id, effect, 0);
        let rolled = self.roller.roll(dice) + automatic;
        self.see(Event::Reroll { who: id, rolled });
        rolled
    }

    /// Whatever was waiting for `id`'s next check has gone into one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn use_up_dice(&mut self, id: Id, side: Side) {
        (self.field[id].next, self.field[id].aims) = (Dice::NONE, 0);
        self.field.board.passed[side] = Dice::NONE;
    }

    /// One of `side`'s Destiny Points goes over to the other side, if it has one.
    #[inline]
    pub(super) fn flip_destiny(&mut self, side: Side, who: Id) {
        let board = &mut self.field.board;
        if board.destiny[side] > 0 {
            board.destiny[side] -= 1;
            board.destiny[side.other()] = board.destiny[side.other()].saturating_add(1);
            board.destiny_spent[side] = board.round;
            self.see(Event::DestinySpent { side, who, pool: self.field.board.destiny });
        }
    }

    /// Rolls for `points` Force points. Gives the dark pips used, or `None` if there were too few.
    pub(super) fn channel(&mut self, id: Id, points: u8) -> Option<u8> {
        let sheet = self.field.sheet(id);
        let (pips, dark) = (self.roller.force(sheet.force_dice), sheet.traits.has(Gain::DarkSide));
        let (own, other) = if dark { (pips.dark, pips.light) } else { (pips.light, pips.dark) };
        let short = points.saturating_sub(own);
        let crosses = short <= other && tactics::talents::uses_other_side(&self.field, id, short);
        let enough = short == 0 || crosses;
        self.see(Event::Force { who: id, dice: sheet.force_dice, pips, enough });
        if short > 0 && crosses {
            self.flip_destiny(sheet.side, id);
            self.strain(id, short.into(), Cause::Choice);
        }
        enough.then_some(if dark { own } else { short })
    }

    pub(super) fn fear(&mut self, id: Id, difficulty: u8, upgrades: u8) {
        let sheet = self.field.sheet(id);
        let difficulty = difficulty.saturating_sub(sheet.traits[Gain::Confidence]).min(Dice::MOST);
        if difficulty == 0
            || self.field[id].status.has(Status::FEARLESS)
            || !self.field.board.standing.has(id)
        {
            return;
        }
        let dice = Dice::difficulty(difficulty) + Dice::difficulty_upgrades(upgrades);
        let rolled = self.check(id, Occasion::Fear, Skill::Discipline, dice);
        if rolled.triumph > 0 {
            self.field[id].status.clear(Status::AFRAID | Status::TERRIFIED);
            self.field[id].status.set(Status::FEARLESS);
        }
        for (holds, status, what) in [
            (!rolled.passed(), Status::AFRAID, Condition::Afraid),
            (rolled.despair > 0, Status::TERRIFIED, Condition::Terrified),
        ] {
            if holds && rolled.triumph == 0 {
                self.field[id].status.set(status);
                self.see(Event::Condition { who: id, what, turns: 0 });
            }
        }
        self.field.refresh(id);
        match rolled.advantage {
            ..=-3 => self.afflict(id, Condition::Staggered, 1),
            threat @ ..0 => self.strain(id, (-threat).into(), Cause::Fear),
            0 => {}
            advantage => {
                let allies = self.field.friends(sheet) - crate::plan::Set::of(id);
                let heartened = std::iter::once(id).chain(allies).take(advantage as usize);
                heartened.for_each(|one| self.add_to_next(one, Dice::boost(1)));
            }
        }
    }
}
