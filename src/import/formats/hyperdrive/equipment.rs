//! Weapons, armour and gear. The program saves an item's figures as its attachments leave them, and
//! copies their qualities into its own list with a `FromAttachment` mark.

use crate::import::clean::gear;
use crate::import::draft::{CharacterDraft, WeaponDraft};
use crate::import::figure::{Stated, sum};
use crate::import::formats::oggdude::{self, items};
use crate::import::log::Log;
use crate::import::mods::{self, Adjustment, Attachment, Mod, Stat, Totals};
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::import::tables::Tables;
use crate::rules::Characteristic::Brawn;
use crate::rules::RangeBand;
use crate::text::Word;

pub fn weapon(item: SourceNode, tables: &Tables) -> WeaponDraft {
    let mut weapon = oggdude::weapon(item, tables);
    if let Some(range) = item.get("Range").word::<RangeBand>() {
        weapon.range = range.name().into();
        item.get("RangeValue").harmless();
    }
    let mut attachments = attachments(item, tables);
    let on_figures =
        |it: &mut Mod| matches!(it.stat(), Some(Stat::Damage | Stat::Crit | Stat::Range));
    let changes: Vec<Mod> = attachments
        .iter_mut()
        .flat_map(|it| it.mods.extract_if(.., on_figures).collect::<Vec<_>>())
        .collect();
    if !changes.is_empty() {
        settle_figures(&mut weapon, tables.weapon_keyed(&item.get("Key").text()), changes);
    }
    mods::fit(&mut weapon, attachments);
    weapon
}

/// Applies attachments' `changes` if the saved figures lack them, which the `stock` weapon shows.
fn settle_figures(weapon: &mut WeaponDraft, stock: Option<WeaponDraft>, changes: Vec<Mod>) {
    let figures = |it: &WeaponDraft| {
        let range = RangeBand::parse(&it.range).map_or("none", Word::name);
        format!("damage {}, crit {} and range {range}", it.damage.or_zero(), it.crit.or_zero())
    };
    let sets_damage =
        changes.iter().any(|it| matches!(it, Mod::Figure(Stat::Damage, Adjustment::Set, _)));
    let listed = changes.iter().map(Mod::to_string).collect::<Vec<_>>().join(", ");
    let changes = vec![Attachment::new(&weapon.name, changes)];
    let (name, saved) = (weapon.name.clone(), figures(weapon));
    match stock {
        _ if sets_damage && weapon.damage.is_blank() => mods::fit(weapon, changes),
        Some(stock) if figures(&stock) == saved => mods::fit(weapon, changes),
        Some(mut ours) => {
            mods::fit(&mut ours, changes);
            if figures(&ours) != saved {
                let ours = figures(&ours);
                weapon.log.guessed(format!(
                    "{name} keeps its saved {saved}; its attachments give {ours}"
                ));
            }
        }
        None => weapon.log.guessed(format!(
            "{name}: its saved figures are taken to hold its attachments' {listed}"
        )),
    }
}

/// An item's attachments, without what is already copied into its own qualities.
fn attachments(item: SourceNode, tables: &Tables) -> Vec<Attachment> {
    let from_attachment = |it: &SourceNode| it.get("FromAttachment").is_true();
    let copied = item.list("Qualities", "Quality").filter(from_attachment).take(100);
    let copied: Vec<String> =
        copied.map(|it| it.get("Key").text()).filter(|key| !key.is_empty()).collect();
    let one = |saved: SourceNode| {
        let mut attachment = items::armed(saved, &saved.name(), tables);
        let base = saved.list("BaseMods", "Mod").map(|entry| (entry, entry.get("Count").number()));
        let added = saved.list("AddedMods", "Mod");
        let added = added.filter_map(|entry| Some((entry, Some(installed(item, saved, entry)?))));
        for (entry, count) in base.chain(added) {
            if copied.contains(&entry.get("Key").text()) && !entry.has("WeaponModifierIndex") {
                entry.harmless();
            } else {
                items::add(
                    &mut attachment,
                    entry,
                    items::counted(entry, count, tables),
                    SourceNode::default(),
                );
            }
        }
        attachment
    };
    item.get("Attachments").items().map(one).collect()
}

/// How many of a mod that is on offer were installed, if any.
fn installed(item: SourceNode, attachment: SourceNode, entry: SourceNode) -> Option<i32> {
    let parts = [item.get("inventoryID"), attachment.get("Key"), entry.get("Key")];
    let state = item.get("ModStates").get(&parts.map(|it| it.text_or("undefined")).join("-"));
    let tries = (0..).zip(state.get("installed").items());
    let count =
        tries.filter(|&(at, it)| it.is_true() & !state.get("failed").nth(at).is_true()).count();
    // The count on offer only shows which way the mod goes.
    let offered = entry.get("Count");
    offered.harmless();
    if count == 0 {
        entry.harmless();
        state.harmless();
    }
    (count > 0).then(|| if offered.figure().or_zero() < 0 { -(count as i32) } else { count as i32 })
}

pub fn put_on(character: &mut CharacterDraft, save: SourceNode, tables: &Tables, log: &mut Log) {
    let all = |item: SourceNode| {
        let mut all = vec![items::built_in(item, &item.name(), tables)];
        all.extend(attachments(item, tables));
        all
    };
    let (mut carried, mut soaks) = (Vec::new(), Vec::new());
    for suit in save.get("Armor").items() {
        if suit.get("Equipped").flag() == Some(false) || suit.get("Quantity").number() == Some(0) {
            log.harmless(NoteKind::Dropped, format!("{}, which is not worn", suit.name()));
            suit.harmless();
            continue;
        }
        ["Name", "Quantity"].iter().for_each(|field| suit.get(field).harmless());
        soaks.push(suit.get("Soak").figure().or_zero());
        compare_defence(character, suit, log);
        carried.extend(all(suit));
    }
    for thing in save.get("Gear").items() {
        let name = thing.name();
        let count = gear::quantity(&name, thing.get("Quantity"));
        character.carry(&name, &count);
        if count == Stated::Number(0) || gear::is_played(&name) {
            thing.harmless();
        } else {
            carried.extend(all(thing));
        }
    }
    compare_soak(character, soaks.into_iter().max().unwrap_or(0), log);
    mods::equip(character, carried, Totals::Stored, log);
}

fn compare_soak(character: &CharacterDraft, armour: i32, log: &mut Log) {
    let ranks = |name| {
        let listed = character.talents.iter().filter(|talent| talent.is(name));
        sum(listed.map(|talent| prose::trailing_number(&talent.name).1.unwrap_or(1)))
    };
    let master = if armour > 0 { ranks("Armor Master").min(1) } else { 0 };
    let ours = sum([character.characteristic(Brawn), armour, master, ranks("Enduring")]);
    if let Some(saved) = character.soak.value().filter(|&saved| saved != ours) {
        log.guessed(format!(
            "soak is kept at the saved {saved}; Brawn, armour and talents make {ours}"
        ));
    }
}

fn compare_defence(character: &CharacterDraft, suit: SourceNode, log: &mut Log) {
    let given = suit.get("Defense").figure().or_zero();
    let [melee, ranged] =
        [&character.melee_defence, &character.ranged_defence].map(Stated::or_zero);
    if given > melee.min(ranged) {
        log.guessed(format!(
            "defence is kept at the saved {melee}/{ranged}; {} gives {given}",
            suit.name()
        ));
    } else {
        suit.get("Defense").harmless();
    }
}
