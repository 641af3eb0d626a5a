//! Sorting a sheet's effects, and noting on each sheet whose talents its moments set off.

use super::effect::Effect;
use crate::game::set::Id;
use crate::game::setup::Setup;
use crate::game::setup::sheet::Sheet;
use crate::rules::talent::builtin::family;
use crate::rules::talent::{
    Fact, Gain, Impact, InjuryGain, MarkGain, Protection, Trait, When, Whose,
};

/// Gives `effects` their families, and drops the marks that nothing asks for.
pub fn link_marks(effects: &mut Vec<Effect>) {
    let mut read: Vec<String> = Vec::new();
    for effect in effects.iter().filter(|effect| effect.reads_marks()) {
        let family = family(&effect.name);
        if !read.contains(&family) && read.len() < u8::MAX.into() {
            read.push(family);
        }
    }
    for effect in effects.iter_mut() {
        match read.iter().position(|it| *it == family(&effect.name)) {
            Some(place) => effect.scope.family = place as u8,
            None => effect.gives.retain(|(gain, _)| !matches!(gain, Gain::Mark(_))),
        }
        effect.is_plain &= (effect.power.is_some()
            && (effect.when.is_step() || effect.when.is_before_own_roll()))
            || effect.when == When::ForceCheck
            || effect.gives.iter().all(|(gain, _)| gain.is_plain(effect.when));
    }
    effects.retain(|effect| !effect.gives.is_empty() || effect.power.is_some());
}

impl Sheet {
    /// Its effects that ask about marks.
    pub fn mark_readers(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.effects.iter().flatten().chain(&self.reactions).filter(|it| it.reads_marks())
    }

    /// Keeps `effect` with those that are used in the same way.
    pub fn keep(&mut self, mut effect: Effect) {
        if effect.gives(Protection::Untargetable).is_some() {
            self.reacts_at |= When::Attacking;
        }
        if effect.is_plain || effect.when.is_step() {
            self.moments |= effect.when;
            return self.effects[effect.when as usize].push(effect);
        }
        // Symbols are spent after the damage, unless they are spent on it.
        let on_the_weapon = effect.gives.iter().any(|(gain, _)| matches!(gain, Gain::Weapon(_)));
        if effect.when == When::Hitting
            && effect.advantage.max(effect.triumph) > 0
            && !on_the_weapon
        {
            (effect.when, effect.needs) =
                (When::AfterAttack, effect.needs.with(Fact::Passed, true));
        }
        self.reactions.push(effect);
    }
}

/// What must come early or late among the talents of one moment.
fn precedence(effect: &Effect) -> i8 {
    let clears_up = matches!(effect.gives[..], [(Gain::Mark(MarkGain::Unmark), _)]);
    match () {
        _ if effect.gives(Impact::TakeHit).is_some() => -1,
        _ if effect.gives(InjuryGain::ShrugOff).is_some() => 1,
        _ if clears_up && matches!(effect.when, When::Rolled | When::AfterAttack) => 1,
        // Of two ways to pick an injury, the graver is offered first.
        _ => effect.gives(InjuryGain::PickInjury).map_or(0, |it| -(it.fixed.clamp(0, 4) as i8)),
    }
}

impl Setup {
    /// Lists on each sheet the talents, its own and others', that its moments set off.
    pub(in crate::game) fn link_reactions(&mut self) {
        for id in 0..self.people {
            let mut set_off: Vec<(Id, usize)> = Vec::new();
            for (owner, sheet) in self.sheets.iter().enumerate() {
                let is_friend = sheet.side == self.sheets[id].side;
                let applies = |&(_, effect): &(usize, &Effect)| match effect.scope.whose {
                    Whose::Owner => owner == id,
                    Whose::Allies => is_friend && owner != id,
                    Whose::Friends => is_friend,
                    Whose::Enemies => !is_friend,
                };
                set_off.extend(
                    sheet.reactions.iter().enumerate().filter(applies).map(|(at, _)| (owner, at)),
                );
            }
            let effect = |&(owner, at): &(Id, usize)| &self.sheets[owner].reactions[at];
            // Like tables of several owners stand together, so that only one of them works.
            set_off.sort_by_key(|it| {
                (precedence(effect(it)), &effect(it).name, effect(it).scope.table)
            });
            let reacts_at = self.sheets[id].reacts_at
                | set_off.iter().map(|it| effect(it).when).collect::<enumset::EnumSet<_>>();
            let sheet = &mut self.sheets[id];
            (sheet.set_off, sheet.reacts_at, sheet.moments) =
                (set_off, reacts_at, sheet.moments | reacts_at);
            let alters = !reacts_at.is_disjoint(When::Attacking | When::Hitting);
            sheet.modes.iter_mut().for_each(|mode| mode.has_hitting_talents |= alters);
            if let Some(vehicle) = sheet.body.checked_sub(self.people) {
                let massive = &mut self.vehicles[vehicle].massive;
                *massive = massive.saturating_add(sheet.traits[Trait::Massive]);
                self.vehicles[vehicle].has_reactions |= !reacts_at
                    .is_disjoint(When::VehicleHit | When::VehicleStrained | When::VehicleLost);
            }
        }
    }
}
