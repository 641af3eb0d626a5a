//! The figures that a sheet shows, which Foundry works out on loading and need not have stored.

use std::collections::HashMap;

use super::item::{Holder, Item};
use super::{Version, body, modifiers, option};
use crate::import::draft::{CharacterDraft, DefenceBasis};
use crate::import::figure::{Stated, sum};
use crate::import::log::Log;
use crate::import::mods::{self, Adjustment, Attachment, Mod, Modifiable, Stat};
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::rules::Characteristic::{Brawn, Willpower};

/// The first version of the system in which Active Effects, and not modifiers, make the totals.
const EFFECTS_FROM: Version = [1, 907, 0];

/// What armour gives, in the order of [`mods::armour`].
const PROTECTION: [Stat; 3] = [Stat::Soak, Stat::MeleeDefence, Stat::RangedDefence];

type Sums = HashMap<Stat, i32>;

/// How a sheet's totals were come by.
#[derive(Default)]
pub struct SheetTotals {
    pub by_effects: bool,
    /// What the file has for each figure that was changed.
    stored: Vec<(Stat, Stated)>,
    /// The actor's own modifiers, which take the place of its stored figures.
    own: Sums,
    /// What items' modifiers add, and the species' share of that.
    added: Sums,
    species: Sums,
    /// What the effects and modifiers do besides changing figures.
    pub others: Vec<Attachment>,
}

impl SheetTotals {
    /// Applies the modifiers or the effects of `items`, the first of which is the actor itself.
    pub fn apply(
        sheet: &mut impl Modifiable,
        items: &[Item],
        holder: &Holder,
        log: &mut Log,
    ) -> Self {
        let any_effects = || items.iter().any(|item| !item.effects.is_empty());
        let by_effects = holder.version.map_or_else(any_effects, |saved| saved >= EFFECTS_FROM);
        let mut totals = Self { by_effects, ..Self::default() };
        if by_effects {
            body(items[0].node).get("attributes").harmless();
            items.iter().for_each(|item| note_unapplied(item, log));
            let live = items.iter().flat_map(|item| item.effects.iter().map(move |it| (item, it)));
            let mut live: Vec<_> = live.filter(|(_, effect)| effect.on).collect();
            live.sort_by_key(|(_, effect)| effect.order);
            live.into_iter().for_each(|(item, effect)| totals.make(sheet, &effect.does, item));
        } else {
            totals.apply_own(sheet, &items[0]);
            items.iter().for_each(|item| totals.apply_modifiers(sheet, item));
        }
        totals
    }

    /// Changes a figure, or keeps what is no such change for later.
    fn make(&mut self, sheet: &mut impl Modifiable, does: &Mod, from: &Item) {
        match *does {
            Mod::Figure(stat, change, by) if self.change(sheet, stat, change, by) => {}
            _ => self.others.push(Attachment::new(from.name(), vec![does.clone()])),
        }
    }

    fn change(
        &mut self,
        sheet: &mut impl Modifiable,
        stat: Stat,
        change: Adjustment,
        by: i32,
    ) -> bool {
        if self.stored.iter().all(|&(changed, _)| changed != stat) {
            self.stored.extend(sheet.figure(stat).map(|figure| (stat, figure.clone())));
        }
        sheet.change(stat, change, by)
    }

    /// An actor's entries go by their keys; the sheet may have saved any name in them.
    fn apply_own(&mut self, sheet: &mut impl Modifiable, actor: &Item) {
        let mut more = Vec::new();
        for (key, entry) in body(actor.node).get("attributes").fields() {
            let stats = modifiers::stats(key);
            if stats.is_empty() {
                more.extend(modifiers::one(key, entry, 1));
                continue;
            }
            ["mod", "modtype"].iter().for_each(|field| entry.get(field).harmless());
            for (stat, value) in modifiers::values(stats, entry.get("value")) {
                self.own.insert(stat, value);
                if !self.change(sheet, stat, Adjustment::Set, value) {
                    entry.harmless();
                }
            }
        }
        more.iter().for_each(|modifier| self.add(sheet, &modifier.does, actor));
    }

    fn apply_modifiers(&mut self, sheet: &mut impl Modifiable, item: &Item) {
        item.node.get("effects").harmless();
        for modifier in &item.on_sheet {
            if item.is(&["weapon"]) && !item.is_equipped() {
                modifier.entry.harmless();
            } else {
                self.add(sheet, &modifier.does, item);
            }
        }
    }

    fn add(&mut self, sheet: &mut impl Modifiable, does: &Mod, from: &Item) {
        if let Mod::Figure(stat, _, by) = *does {
            let species = from.is(&["species"]).then_some(&mut self.species);
            for sums in [&mut self.added].into_iter().chain(species) {
                sums.insert(stat, sum([sums.get(&stat).copied().unwrap_or(0), by]));
            }
        }
        self.make(sheet, does, from);
    }

    /// The figure before anything changed it.
    fn stored(&self, sheet: &mut impl Modifiable, stat: Stat) -> i32 {
        let kept =
            self.stored.iter().find(|&&(changed, _)| changed == stat).map(|(_, it)| it.or_zero());
        kept.unwrap_or_else(|| sheet.figure(stat).map_or(0, |figure| figure.or_zero()))
    }

    /// The actor's own share of a figure.
    fn base(&self, sheet: &mut impl Modifiable, stat: Stat) -> i32 {
        self.own.get(&stat).copied().unwrap_or_else(|| self.stored(sheet, stat))
    }

    /// Adds what only a person has: armour, and the characteristics in soak and thresholds.
    pub fn finish(&mut self, person: &mut CharacterDraft, items: &mut [Item], log: &mut Log) {
        let worn = items.iter_mut().filter(|item| item.is(&["armour"]) && item.is_equipped());
        let mut worn: Vec<_> = worn.map(|suit| (protection(suit), &*suit)).collect();
        worn.sort_by_key(|&(figures, _)| figures);
        if worn.len() > 1 {
            let which =
                if self.by_effects { "all count, as on the sheet" } else { "the best counts" };
            let all: Vec<_> = worn
                .iter()
                .map(|([soak, ..], it)| format!("{} (soak {soak})", it.name()))
                .collect();
            log.guessed(format!("it wears {}, and {which}", all.join(" and ")));
        }
        let armour = worn.last().map_or([0; 3], |&(figures, _)| figures);
        if self.by_effects {
            worn.last()
                .into_iter()
                .for_each(|(figures, suit)| self.make_up(person, suit, *figures, log));
        } else {
            self.add_characteristics(person, armour[0], items[0].node);
            for (stat, given) in Stat::DEFENCE.into_iter().zip(&armour[1..]) {
                // A stored figure may hold the armour already.
                let held = if self.own.contains_key(&stat) { 0 } else { self.stored(person, stat) };
                self.change(person, stat, Adjustment::Add, (given - held).max(0));
            }
        }
        let known = [0, 1].map(|side| {
            let stat = Stat::DEFENCE[side];
            let total = person.figure(stat).map_or(0, |figure| figure.or_zero());
            (total - self.base(person, stat)).max(armour[side + 1])
        });
        if known != [0, 0] || armour[0] > 0 {
            person.defence_basis = DefenceBasis::Accounted(known);
        }
    }

    fn add_characteristics(&mut self, person: &mut CharacterDraft, armour: i32, actor: SourceNode) {
        for (stat, from) in [(Stat::Wounds, Brawn), (Stat::Strain, Willpower)] {
            let from = Stat::Characteristic(from);
            if self.base(person, stat) == 0 && self.added.get(&stat).is_some_and(|&more| more > 0) {
                let at_creation =
                    sum([self.base(person, from), self.species.get(&from).copied().unwrap_or(0)]);
                self.change(person, stat, Adjustment::Add, at_creation);
            }
        }
        let (stored, brawn) = (self.stored(person, Stat::Soak), person.characteristic(Brawn));
        let entries =
            [&self.own, &self.added].map(|sums| sums.get(&Stat::Soak).copied().unwrap_or(0));
        let added = sum(entries.into_iter().chain([armour]));
        // With nothing to work from but Brawn, the stored figure is the one that someone typed.
        let typed =
            added == 0 && stored > 0 && brawn == self.stored(person, Stat::Characteristic(Brawn));
        let automatic = option(actor, "enableAutoSoakCalculation").flag() != Some(false);
        let soak = if automatic && !typed { sum([brawn, added]) } else { stored };
        self.change(person, Stat::Soak, Adjustment::Set, soak);
    }

    /// Adds what worn armour gives and its effects lack, as when the system failed to make them.
    fn make_up(
        &mut self,
        person: &mut CharacterDraft,
        suit: &Item,
        figures: [i32; 3],
        log: &mut Log,
    ) {
        for (stat, given) in PROTECTION.into_iter().zip(figures) {
            let amount = |does: &Mod| match *does {
                Mod::Figure(changed, _, by) if changed == stat => by,
                _ => 0,
            };
            let stored = sum(suit.effects.iter().map(|it| amount(&it.does)));
            let live = sum(suit.effects.iter().filter(|it| it.on).map(|it| amount(&it.does)));
            let wanted = sum(suit.on_sheet.iter().map(|it| amount(&it.does)).chain([given]));
            let least = given + if stat == Stat::Soak { person.characteristic(Brawn) } else { 0 };
            let now = person.figure(stat).map_or(0, |figure| figure.or_zero());
            // A total that someone typed may hold the armour already.
            let more = (given - stored).min(least - now).max(0);
            let name = suit.name();
            if more > 0 {
                self.change(person, stat, Adjustment::Add, more);
                log.corrected(format!(
                    "{name} gives {stat} {given}, of which the sheet lacks {more}; that is added"
                ));
            } else if live != wanted {
                log.guessed(format!(
                    "{name} gives {stat} {wanted}, and its effects {live}; the total is the sheet's"
                ));
            }
        }
    }

    /// Says where a total is not the figure that the file stores.
    pub fn compare(&self, sheet: &mut impl Modifiable, log: &mut Log) {
        for (stat, stored) in &self.stored {
            let total = sheet.figure(*stat).and_then(|figure| figure.value());
            let Some((stored, total)) = stored.value().zip(total).filter(|(a, b)| a != b) else {
                continue;
            };
            let text = format!(
                "{stat} is {total}, worked out as the sheet does; the file stores {stored}"
            );
            // With effects, what is stored is the figure that they start from, and is no total.
            if self.by_effects || stored == 0 {
                log.harmless(NoteKind::Corrected, text);
            } else {
                log.corrected(text);
            }
        }
    }
}

fn protection(suit: &mut Item) -> [i32; 3] {
    let fields = body(suit.node);
    let [soak, defence] =
        ["soak", "defence"].map(|it| fields.get(it).get("value").figure().or_zero());
    // What the sheet last showed is compared in the actor's totals.
    [
        fields.at("soak.adjusted"),
        fields.at("defence.adjusted"),
        fields.get("quantity"),
        suit.node.get("name"),
    ]
    .into_iter()
    .for_each(SourceNode::harmless);
    mods::armour(soak, defence, &mut suit.attachments)
}

/// With effects, a modifier reaches the sheet only by the effect that the system makes from it.
fn note_unapplied(item: &Item, log: &mut Log) {
    let changed: std::collections::HashSet<_> =
        item.effects.iter().map(|it| it.does.stat()).collect();
    let in_use = !item.is(&super::item::WEAPONS[..1]) || item.is_equipped();
    for modifier in &item.on_sheet {
        if changed.contains(&modifier.does.stat())
            || !in_use
            || matches!(modifier.does, Mod::Harmless(_))
        {
            modifier.entry.harmless();
        } else {
            log.unresolved(
                &item.name(),
                format!("its modifier of {} has no effect on the sheet", modifier.does),
            );
        }
    }
}
