//! A combat check, step by step.

use super::Fight;
use super::event::{Event, Observer};
use crate::dice::{Dice, Roller, Symbols};
use crate::field::{Attack, Lasting, Purse};
use crate::hint::{either, rarely};
use crate::plan::{Id, Mode, Set, Sheet};
use crate::rules::talent::{Gain, When};
use crate::rules::vehicle::gunnery_difficulty;
use crate::rules::{Quality, Ruleset};
use crate::tactics;

impl<'p, R: Roller, O: Observer<'p>> Fight<'p, R, O> {
    /// `by` attacks `target`, with `mounts` weapons together in a barrage.
    #[inline(never)]
    pub(super) fn attack(&mut self, by: Id, target: Id, mode: &'p Mode, mounts: u8) {
        let mut attack = self.field.take_aim(by, target, mode);
        attack.barrage = mounts;
        if self.field.is_in_melee(by, target) {
            self.trade_openings(by, target, mode);
        }
        let sheet = attack.sheet;
        if rarely(self.field.has_handicaps(by)) {
            self.field.add_handicaps(&mut attack);
        }
        if rarely(!sheet.effects(When::Attacking).is_empty()) {
            self.declare_own_talents(&mut attack);
        }
        if rarely(!self.field.sheet(target).effects(When::Attacked).is_empty()) {
            self.declare_defensive_talents(&mut attack);
        }
        let wishers = tactics::destiny::wishers(&self.field, &attack);
        if rarely(!wishers.is_empty()) {
            self.declare_destiny(&mut attack, wishers);
        }
        attack.dice = self.field.dice(&attack);

        self.use_up_dice(by, sheet.side);
        self.wield(by, mode, mounts);
        self.note_shot(sheet, target);
        self.resolve(&mut attack, false);
        if rarely(attack.overpowered) {
            self.press_the_attack(&mut attack);
        }
    }

    #[inline(never)]
    fn declare_own_talents(&mut self, attack: &mut Attack<'p>) {
        let (by, turn) = (attack.by, self.field.board.turn);
        for (place, effect) in (1..).zip(attack.sheet.effects(When::Attacking)) {
            if effect.manoeuvre {
                let primed = turn
                    .primed
                    .iter()
                    .find(|&&(primed, _)| usize::from(primed) == place && Id::from(turn.who) == by);
                primed.into_iter().for_each(|&(_, paid)| attack.edge += effect.edge(paid));
            } else if !effect.works_with(attack.mode.skill)
                || !self.field.allows(by, effect, self.field.facts(attack))
            {
                continue;
            } else if effect.edge(0)[Gain::Reroll] > 0 {
                attack.reroll = Some(effect);
            } else if let Some(paid) = tactics::talents::attacking(&self.field, attack, effect) {
                self.pay(by, effect, paid);
                attack.edge += effect.edge(paid);
            }
        }
    }

    #[inline(never)]
    fn declare_defensive_talents(&mut self, attack: &mut Attack<'p>) {
        // No one dodges for a whole vehicle.
        let target = attack.target;
        let effects = if attack.body == target {
            self.field.sheet(target).effects(When::Attacked)
        } else {
            &[]
        };
        for effect in effects {
            let usable = effect.works_with(attack.mode.skill)
                && self.field.allows(target, effect, self.field.facts(attack));
            if let Some(paid) =
                usable.then(|| tactics::talents::attacked(&self.field, attack, effect)).flatten()
            {
                self.pay(target, effect, paid);
                attack.edge += effect.edge(paid);
            }
        }
    }

    /// Both sides decide before either point turns over.
    #[inline(never)]
    fn declare_destiny(&mut self, attack: &mut Attack, wishers: Set) {
        let (side, points) = (attack.sheet.side, self.field.board.destiny);
        if wishers.has(attack.by)
            && points[side] > 0
            && tactics::destiny::upgrade_pays(&self.field, attack)
        {
            attack.dice += Dice::upgrades(1);
            self.flip_destiny(side, attack.by);
        }
        if wishers.has(attack.target) && points[side.other()] > 0 {
            attack.dice += Dice::difficulty_upgrades(1);
            self.flip_destiny(side.other(), attack.target);
        }
    }

    /// Keeps track of who has had a share of the fire.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_shot(&mut self, sheet: &Sheet, target: Id) {
        let foes = self.field.targets(sheet);
        let shot_at = self.field.board.shot_at | Set::of(target);
        self.field.board.shot_at = either((foes - shot_at).is_empty(), shot_at - foes, shot_at);
    }

    /// Rolls `attack`'s pool and does what the dice say.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resolve(&mut self, attack: &mut Attack<'p>, again: bool) {
        let (by, mode, dice) = (attack.by, attack.mode, attack.dice);
        let automatic = Symbols {
            success: attack.edge[Gain::Success],
            advantage: attack.edge[Gain::Advantage] + i16::from(self.field[by].edge),
            ..Symbols::default()
        };
        let mut rolled = self.roller.roll(dice) + automatic;
        self.field[by].attacks += 1;
        self.see(Event::Attack {
            who: by,
            target: attack.body,
            mode,
            band: attack.band,
            pool: dice.pool(),
            rolled,
            again,
        });
        if let Some(effect) = attack.reroll.filter(|_| !rolled.passed()) {
            rolled = self.reroll(by, effect, dice, automatic);
        }
        attack.rolled = rolled;
        attack.luck = Purse { common: rolled.advantage.max(0), rare: rolled.triumph };
        attack.trouble = Purse { common: (-rolled.advantage).max(0), rare: rolled.despair };
        let powered =
            !rarely(mode.force_points > 0) || self.channel(by, mode.force_points).is_some();
        if rolled.passed() && powered {
            match self.stray_victim(attack) {
                None => self.land_first_hit(attack),
                Some(victim) => self.land_stray(attack, victim),
            }
        }
        if !attack.luck.is_empty() && !attack.sheet.orders.is_basic() {
            self.spend_luck(attack);
        }
        if !attack.trouble.is_empty() && !self.field.sheet(attack.target).orders.is_basic() {
            self.spend_trouble(attack);
        }
    }

    #[inline(never)]
    fn resolve_again(&mut self, attack: &mut Attack<'p>) {
        self.resolve(attack, true);
    }

    /// Who takes a ranged hit in the target's place: a friend in its melee, or its human shield.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stray_victim(&mut self, attack: &mut Attack) -> Option<Id> {
        if rarely(attack.trouble.rare > 0 && attack.risky) {
            attack.trouble.rare -= 1;
            let friends = self.field[attack.target].engaged
                & (self.field.friends(attack.sheet) - Set::of(attack.by));
            return (!friends.is_empty()).then(|| friends.pick(self.roller.whim()));
        }
        let shielded = self.field.is_under(attack.target, Lasting::Gain(Gain::HumanShield))
            && !attack.mode.melee;
        shielded.then(|| self.field.human_shield(attack.target)).flatten()
    }

    /// Overpowered: the same pool again, for as long as it goes on happening.
    #[cold]
    fn press_the_attack(&mut self, last: &mut Attack<'p>) {
        let (by, target, mode) = (last.by, last.target, last.mode);
        while last.overpowered
            && !last.sheet.orders.is_basic()
            && self.field.board.standing.has(by)
            && self.field.board.exposed.has(target)
            && self.field.is_ready(by, mode)
        {
            *last =
                Attack { dice: last.dice, edge: last.edge, ..self.field.declare(by, target, mode) };
            self.wield(by, mode, 0);
            self.trade_openings(by, target, mode);
            self.resolve_again(last);
        }
    }

    /// Guided weapons that missed come round again, on their own dice.
    pub(super) fn guide_missiles(&mut self) {
        let due = self.guided.len();
        for place in 0..due {
            let (by, target, mode) = self.guided[place];
            if !self.field.board.exposed.has(target) {
                continue;
            }
            let mut attack = self.field.declare(by, target, mode);
            let (body, field) = (attack.body, &self.field);
            let genesys = field.stage.ruleset == Ruleset::Genesys;
            let guard = if body == target {
                field[body].guard[0]
            } else {
                field.craft_guard(body, field.zone_hit(by, body), false)
            };
            let dice = Dice::skill(mode.strike.qualities[Quality::Guided], 0)
                + Dice::difficulty(if genesys {
                    2
                } else {
                    gunnery_difficulty(0, field.profile(body))
                })
                + Dice::difficulty_upgrades(field.lasting(body, Lasting::Spoofing))
                + guard;
            (attack.dice, attack.edge, attack.unmanned) = (dice, Default::default(), true);
            self.resolve_again(&mut attack);
        }
        self.guided.drain(..due);
    }
}
