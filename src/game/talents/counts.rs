//! What a talent's amounts count as it is used.

use super::context::Context;
use super::effect::{Effect, Usage};
use crate::dice::Symbols;
use crate::game::field::Field;
use crate::game::set::Id;
use crate::rules::talent::{Count, Fact, When};
use crate::rules::{Characteristic, Side};
use crate::text::Word;

impl Usage {
    /// Counts the symbols of a check.
    pub fn note_roll(&mut self, rolled: Symbols) {
        (self.successes, self.advantage, self.triumph) =
            (rolled.success, rolled.advantage.max(0), rolled.triumph > 0);
        self.counts[Count::Triumphs as usize] = rolled.triumph;
        self.counts[Count::Despairs as usize] = rolled.despair;
        self.counts[Count::HalfSuccesses as usize] = (rolled.success.max(0) + 1) / 2;
    }

    /// Advantage and Triumph go to the first that a talent works on.
    pub fn spend_symbols(&mut self) {
        (self.advantage, self.triumph) = (0, false);
        self.counts[Count::Triumphs as usize] = 0;
    }
}

impl Field<'_> {
    /// What the amounts of `owner`'s `effect` count in `context`, before any check of its own.
    pub fn usage(&self, owner: Id, effect: &Effect, context: &Context, paid: u8) -> Usage {
        let subject = (context.subject != owner).then_some(context.subject);
        let mut usage = Usage { paid, subject, ..Usage::default() };
        let sums =
            effect.gives.iter().map(|it| &it.1).chain(&effect.count).chain(&effect.scope.up_to);
        for sum in sums.filter(|sum| !sum.counts_nothing()) {
            for &count in Count::ALL.iter().filter(|&&it| sum.counted[it as usize] != 0) {
                usage.counts[count as usize] = self.count(count, owner, effect, context);
            }
        }
        if matches!(effect.when, When::Rolled | When::Hitting | When::AfterAttack) {
            usage.note_roll(Symbols { success: context.rolled.success.max(0), ..context.rolled });
            usage.threat = (-context.rolled.advantage).max(0);
        }
        usage
    }

    #[inline(never)]
    fn count(&self, count: Count, owner: Id, effect: &Effect, context: &Context) -> i16 {
        let (id, sheet) = (context.subject, self.sheet(context.subject));
        let vehicle = (sheet.body != id).then_some(sheet.body);
        let wounds = context.wounds.clamp(0, 1000) as i16;
        match count {
            // These come from a roll.
            Count::Triumphs | Count::Despairs | Count::HalfSuccesses => 0,
            Count::Mark => {
                let marked = match context.opponent {
                    _ if effect.needs.has(Fact::OwnerMarked) => owner,
                    Some(opponent) if effect.scope.against.has(Fact::Marked) => opponent,
                    _ => id,
                };
                self.mark(marked, owner, effect).into()
            }
            Count::Moves => {
                i16::from(self.board.turn.moves) * i16::from(Id::from(self.board.turn.who) == id)
            }
            Count::EngagedEnemies => self.heads(self.foes_engaged(id)),
            Count::EngagedAllies => self.heads(self[id].engaged & self.friends(sheet)),
            Count::Criticals => self[id].injuries.all.count.into(),
            Count::Soak => self[id].soak,
            Count::LightPoints => self.board.destiny[Side::Party].into(),
            Count::DarkPoints => self.board.destiny[Side::Adversaries].into(),
            Count::OpponentBrawn => {
                let person = context.opponent.filter(|&it| self.sheet(it).body == it);
                person
                    .map_or(0, |it| self[it].characteristics[Characteristic::Brawn as usize].into())
            }
            Count::Wounds => wounds,
            Count::HalfWounds => wounds / 2,
            Count::WeaponDamage => {
                let own = context.mode.filter(|_| id == owner && effect.when != When::Attacked);
                let last = own
                    .filter(|it| it.owner == owner)
                    .map(|it| it.second.map_or(it.strike, |it| it.1));
                let held = || Some(self.sheet(owner).weapons[self.weapon_in_hand(owner)?].strike);
                last.or_else(held).map_or(0, |strike| strike.damage)
            }
            Count::AttackDamage => context.mode.map_or(0, |mode| mode.strike.damage),
            Count::Speed => vehicle.map_or(0, |it| self.vehicle(it).speed.into()),
            Count::Shields => vehicle.map_or(0, |it| self.best_defense(it).into()),
        }
    }
}
