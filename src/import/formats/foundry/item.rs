//! What an item does: its modifiers, qualities, attachments and effects.

use super::effects::{self, ActiveEffect};
use super::modifiers::{self, Modifier};
use super::{Version, body, is_type, key};
use crate::import::clean::gear;
use crate::import::figure::sum;
use crate::import::formats::oggdude::items;
use crate::import::log::Log;
use crate::import::mods::{self, Adjustment, Attachment, Mod, Rating, Stat};
use crate::import::prose;
use crate::import::record::NoteKind;
use crate::import::source::SourceNode;
use crate::import::tables::{Part, Tables};
use crate::rules::Quality;
use crate::text::fold;

pub const TALENTS: [&str; 5] =
    ["talent", "ability", "signatureability", "specialization", "forcepower"];

pub const WEAPONS: [&str; 2] = ["weapon", "shipweapon"];

/// From this version an effect needs its item equipped, and counts once for each rank of a talent.
const STRICT_EFFECTS_FROM: Version = [2, 0, 4];

const EQUIPMENT: [&str; 3] = ["weapon", "armour", "gear"];
const OF_A_PERSON: [&str; 2] = ["species", "career"];
const OF_A_VEHICLE: [&str; 2] = ["shipweapon", "shipattachment"];
/// Stories, buildings, and parts that are not fitted to anything.
const IDLE: [&str; 6] = [
    "background",
    "obligation",
    "motivation",
    "homesteadupgrade",
    "itemattachment",
    "itemmodifier",
];

/// The actor that has an item.
pub struct Holder<'a> {
    pub version: Option<Version>,
    pub is_vehicle: bool,
    pub tables: &'a Tables,
}

pub struct Item<'a> {
    pub node: SourceNode<'a>,
    pub version: Option<Version>,
    /// What it does of itself, then its attachments.
    pub attachments: Vec<Attachment>,
    /// A weapon's own modifiers to its damage, which may repeat its damage field.
    pub damage: Vec<Modifier<'a>>,
    /// Its modifiers to the actor's sheet.
    pub on_sheet: Vec<Modifier<'a>>,
    pub effects: Vec<ActiveEffect<'a>>,
}

impl<'a> Item<'a> {
    /// An actor's item, unless it takes no part in a fight.
    pub fn held(node: SourceNode<'a>, holder: &Holder, log: &mut Log) -> Option<Self> {
        let name = node.name();
        let is_cargo = holder.is_vehicle && is_type(node, &["armour", "gear"]);
        let known = [&EQUIPMENT[..], &OF_A_PERSON, &OF_A_VEHICLE, &TALENTS].concat();
        if is_type(node, &["criticalinjury", "criticaldamage"]) {
            let what = if holder.is_vehicle { "hit" } else { "injury" };
            log.dropped(format!("its critical {what}, {name}; it starts unhurt"));
            node.reported();
        } else if is_cargo || is_type(node, &IDLE) {
            node.harmless();
        } else if body(node).get("stowed").is_true() {
            log.harmless(NoteKind::Dropped, format!("{name}, which is stowed"));
            node.harmless();
        } else if is_type(node, &known) {
            return Some(Self::new(node, holder, log));
        } else {
            log.unresolved(
                &name,
                format!(
                    "an item of type \"{}\" is not read",
                    prose::shorten(&node.get("type").text())
                ),
            );
            node.reported();
        }
        None
    }

    pub fn new(node: SourceNode<'a>, holder: &Holder, log: &mut Log) -> Self {
        let mut item = Self::blank(node, holder);
        item.effects = effects::listed(node, true, log);
        let fields = body(node);
        if fields.get("status").is("None") {
            fields.get("status").harmless();
        }
        if is_type(node, &["armour"]) && !item.is_equipped() {
            log.harmless(NoteKind::Dropped, format!("{}, which is not worn", node.name()));
            fields.harmless();
        } else if item.is_used_up_or_played() {
            ["attributes", "itemmodifier"].iter().for_each(|it| fields.get(it).harmless());
        } else if is_type(node, &["shipattachment"]) {
            item.attach(node, "it", holder, log);
        } else {
            item.add_own(holder, log);
        }
        item.settle_effects(holder, log);
        item
    }

    /// The mods and attachments that a vehicle has of itself.
    pub fn of_actor(actor: SourceNode<'a>, holder: &Holder, log: &mut Log) -> Self {
        let mut item = Self::blank(actor, holder);
        item.effects = effects::listed(actor, false, log);
        item.add_listed(Attachment::new(actor.name(), Vec::new()), holder, log);
        item
    }

    fn blank(node: SourceNode<'a>, holder: &Holder) -> Self {
        let version = super::version(node).or(holder.version);
        let (attachments, damage, on_sheet, effects) = Default::default();
        Self { node, version, attachments, damage, on_sheet, effects }
    }

    /// Its name, or for the actor itself what its effects are known by.
    pub fn name(&self) -> String {
        if body(self.node).has("stats") { "Effects".into() } else { self.node.name() }
    }

    pub fn is(&self, types: &[&str]) -> bool {
        is_type(self.node, types)
    }

    pub fn is_equipped(&self) -> bool {
        body(self.node).at("equippable.equipped").is_true()
    }

    fn is_used_up_or_played(&self) -> bool {
        let none_left = body(self.node).at("quantity.value").number() == Some(0);
        self.is(&["gear"]) && (none_left || gear::is_played(&self.node.name()))
    }

    fn add_own(&mut self, holder: &Holder, log: &mut Log) {
        let (fields, mut own) = (body(self.node), Attachment::new(self.node.name(), Vec::new()));
        let times = match self.is(&["gear"]) {
            true => fields.at("quantity.value").number().unwrap_or(1),
            false => talent_ranks(self.node),
        };
        let mut listed = modifiers::listed(fields, times);
        listed.extend(learned(self.node).flat_map(|node| modifiers::listed(node, 1)));
        if self.is(&WEAPONS) {
            let is_damage = |it: &mut Modifier| {
                matches!(it.does, Mod::Figure(Stat::Damage, Adjustment::Add, _))
            };
            self.damage = listed.extract_if(.., is_damage).collect();
        }
        own.mods = self.sort(listed);
        self.add_listed(own, holder, log);
    }

    fn add_listed(&mut self, mut own: Attachment, holder: &Holder, log: &mut Log) {
        let (fields, host) = (body(self.node), self.node.name());
        let is_lightsaber = fields.at("skill.value").is("Lightsaber");
        for modifier in fields.get("itemmodifier").items() {
            // The sheet applies an item's own qualities whatever this says.
            body(modifier).get("active").harmless();
            let mut mods = self.modifier(modifier, holder);
            if is_lightsaber && !key(modifier).is_empty() {
                mods.iter_mut().for_each(items::of_hilt);
            }
            // On a mount, a quality that is listed again is the mount's own rating.
            if let [Mod::Quality(_, rating)] = &mut mods[..]
                && let (Rating::Add(own), true) = (*rating, self.is(&["shipweapon"]))
                && own > 0
                && !fold(&modifier.name()).starts_with("add")
            {
                *rating = Rating::Set(own);
            }
            own.mods.append(&mut mods);
        }
        self.attachments.push(Attachment { built_in: true, ..own });
        fields.get("itemattachment").items().for_each(|it| self.attach(it, &host, holder, log));
    }

    /// Keeps the modifiers that are for the sheet, and returns what the others do.
    fn sort(&mut self, listed: Vec<Modifier<'a>>) -> Vec<Mod> {
        let (on_sheet, own): (Vec<_>, Vec<_>) = listed.into_iter().partition(|it| it.on_sheet);
        self.on_sheet.extend(on_sheet);
        own.into_iter().map(|it| it.does).collect()
    }

    /// What a quality or a mod does.
    fn modifier(&mut self, modifier: SourceNode<'a>, holder: &Holder) -> Vec<Mod> {
        let (fields, name, key) = (body(modifier), modifier.name(), key(modifier));
        let rank = fields.get("rank").number().filter(|&rank| rank != 0);
        let known = |rank| mods::named(&name, &key, rank, holder.tables);
        if let Some(mods) = known(rank) {
            // Its modifiers are how the sheet does what the engine does by its name or key.
            fields.get("attributes").harmless();
            modifier.get("effects").harmless();
            if !key.is_empty() {
                modifier.get("name").harmless();
            }
            if Some(&mods) == known(Some(rank.unwrap_or(1) + 1)).as_ref() {
                fields.get("rank").harmless();
            }
            return mods;
        }
        if fields.get("attributes").fields().next().is_some() {
            // The item that holds it has the copies that take effect.
            ["name", "effects"].iter().for_each(|it| modifier.get(it).harmless());
            return self.sort(modifiers::listed(fields, rank.unwrap_or(1)));
        }
        // A mod that is only words has them for its description, or for its name.
        if fold(&name).starts_with("uniquemod") {
            fields.get("rank").harmless();
            return vec![Mod::Words(prose::without_tags(&fields.get("description").text()))];
        }
        vec![Mod::Other(mods::bare_name(&name).into(), rank.filter(|&rank| rank > 1))]
    }

    fn attach(&mut self, node: SourceNode<'a>, host: &str, holder: &Holder, log: &mut Log) {
        let (fields, name, key) = (body(node), node.name(), key(node));
        let from_table = items::listed(&key, holder.tables, log);
        let description = fields.get("description").text();
        let has_modifiers = fields.get("attributes").fields().next().is_some();
        let mut attachment = from_table.clone().unwrap_or_default();
        attachment.name = name.clone();
        let mut base = std::mem::take(&mut attachment.mods);
        let lines = base_mods(&description);
        if from_table.is_none() {
            base =
                lines.iter().flatten().flat_map(|it| mods::described(it, holder.tables)).collect();
        }
        let before = self.on_sheet.len();
        let typed = self.sort(modifiers::listed(fields, 1));
        let mut any_installed = false;
        for modifier in fields.get("itemmodifier").items() {
            if body(modifier).get("active").is_true() && !body(modifier).get("broken").is_true() {
                let offers = holder.tables.part(Part::Attachment, &key);
                let weapon = items::weapon_of(offers, &super::key(modifier));
                let mods = self.modifier(modifier, holder);
                attachment.add(mods, weapon.and_then(|place| place.try_into().ok()));
                any_installed = true;
            } else {
                modifier.harmless();
            }
        }
        // The sheet does not apply the base mods that it describes, so some players add them again.
        let again = typed.iter().chain(self.on_sheet[before..].iter().map(|it| &it.does));
        let again: std::collections::HashSet<_> = again.filter_map(Mod::stat).collect();
        base.retain(|one| one.stat().is_none_or(|stat| !again.contains(&stat)));
        if base.len() > 1 && base.len() <= 100 && base.iter().all(|it| attachment.mods.contains(it))
        {
            log.guessed(format!("{name} lists its base mods twice, and they count once"));
            base.clear();
        }
        attachment.mods.splice(..0, base.into_iter().chain(typed));
        let has_effects = is_type(node, &["shipattachment"]) && !self.effects.is_empty();
        let is_stored = from_table.is_some() || lines.is_some() || has_modifiers || has_effects;
        let is_all_mods = any_installed && description.is_empty();
        if !is_stored && !is_all_mods {
            log.unresolved(&name, format!("an attachment on {host} whose effect is not stored"));
        }
        if !is_type(node, &["shipattachment"]) {
            node.get("effects").harmless();
        }
        [node.get("name"), fields.get("equippable"), fields.get("quantity")]
            .into_iter()
            .for_each(SourceNode::harmless);
        self.attachments.push(attachment);
    }

    /// Leaves the modifiers and effects that reach the sheet and that the engine does not play itself.
    fn settle_effects(&mut self, holder: &Holder, log: &mut Log) {
        let strict = holder.version >= Some(STRICT_EFFECTS_FROM);
        let equipped = body(self.node).at("equippable.equipped");
        let is_cargo = holder.is_vehicle && self.is(&["weapon"]);
        let put_away = strict && self.is(&EQUIPMENT) && equipped.flag() == Some(false);
        if !self.is(&["armour"]) {
            equipped.harmless();
        }
        let all_mods = || self.attachments.iter().flat_map(|it| &it.mods);
        let guards = all_mods()
            .any(|it| matches!(it, Mod::Quality(Quality::Defensive | Quality::Deflection, _)));
        let (guards, is_talent) = (guards && self.is(&WEAPONS), self.is(&TALENTS));
        let keep = |does: &Mod, entry: SourceNode| {
            let played = match does.stat() {
                Some(stat) => guards && Stat::DEFENCE.contains(&stat),
                None => {
                    is_talent
                        && !matches!(does, Mod::Unplayed(text) if text.starts_with("its effect"))
                }
            };
            if played || is_cargo {
                entry.harmless();
            }
            !(played || is_cargo)
        };
        self.on_sheet.retain(|it| keep(&it.does, it.entry));
        self.effects.retain(|it| keep(&it.does, it.entry));
        let ranks = talent_ranks(self.node);
        for effect in &mut self.effects {
            effect.on &= !put_away;
            match &mut effect.does {
                _ if !effect.on => effect.entry.harmless(),
                Mod::Figure(_, Adjustment::Add, by) if strict => {
                    *by = sum([by.saturating_mul(ranks)])
                }
                Mod::Figure(stat, Adjustment::Add, by) if ranks > 1 => log.guessed(format!(
                    "{} {ranks} adds {by} to {stat} once, as on the sheet, and not for each rank",
                    self.node.name()
                )),
                _ => {}
            }
        }
    }
}

/// The lines under "Base Mods", where the data importer writes what an attachment does.
fn base_mods(description: &str) -> Option<Vec<String>> {
    let at = description.to_ascii_lowercase().rfind("base mod")?;
    let (_, rest) = description[at..].split_once(['>', ':'])?;
    let rest = rest.split("<h3").next().unwrap_or(rest);
    let ends: &[&str] =
        if rest.contains("</div>") { &["</div>"] } else { &["</li>", "</p>", "<br>", "<br />"] };
    let rest = ends.iter().fold(rest.to_owned(), |text, end| text.replace(end, "\n"));
    let lines =
        rest.lines().map(|line| prose::without_tags(line).trim_matches([' ', ',']).to_owned());
    Some(lines.filter(|line| !line.is_empty()).collect())
}

/// How many times a talent item was bought; 1 for any other item.
pub fn talent_ranks(item: SourceNode) -> i32 {
    body(item).at("ranks.current").number().unwrap_or(1).max(1)
}

/// The nodes that are learned in an item's tree.
pub fn learned(item: SourceNode) -> impl Iterator<Item = SourceNode> {
    let nodes =
        ["talents", "upgrades"].into_iter().flat_map(move |it| body(item).get(it).members());
    nodes.filter(|node| {
        let learned = node.get("islearned").is_true();
        if !learned {
            node.harmless();
        }
        learned
    })
}
