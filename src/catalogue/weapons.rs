//! The standard weapons, carried and mounted.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::model::Damage::{Final, PlusBrawn as Plus};
use crate::model::{Damage, Ranked, Weapon};
use crate::rules::RangeBand::{Engaged, Extreme, Long, Medium, Short};
use crate::rules::Skill::{
    Brawl, Gunnery, Lightsaber, Mechanics, Melee, RangedHeavy as Heavy, RangedLight as Light,
};
use crate::rules::{RangeBand, Scale, Skill};
use crate::text::{self, fold, singular};

/// Name and other names, split by `|`; OggDude's key; skill; damage; crit or 0; range; qualities.
struct Row(&'static str, &'static str, Skill, Damage, u8, RangeBand, &'static str);

impl Row {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    fn name(&self) -> &'static str {
        self.names().next().unwrap_or(self.0)
    }

    fn weapon(&self) -> Weapon {
        let &Self(_, _, skill, damage, crit, range, qualities) = self;
        Weapon {
            name: self.name().into(),
            skill,
            characteristic: None,
            damage,
            crit: (crit > 0).then_some(crit),
            range,
            qualities: qualities.split_terminator(',').map(Ranked::parse).collect(),
            count: 1,
            arcs: Vec::new(),
            damaged: None,
        }
    }
}

/// Every row with its scale, personal first.
fn rows() -> impl Iterator<Item = (Scale, &'static Row)> {
    let personal = PERSONAL.iter().map(|row| (Scale::Personal, row));
    personal.chain(MOUNTED.iter().map(|row| (Scale::Planetary, row)))
}

fn row(name: &str) -> Option<(Scale, &'static Row)> {
    static BY_NAME: LazyLock<HashMap<String, (Scale, &Row)>> = LazyLock::new(|| {
        rows().flat_map(|found| found.1.names().map(move |name| (fold(name), found))).collect()
    });
    let name = fold(name);
    BY_NAME.get(&name).or_else(|| BY_NAME.get(&singular(&name))).copied()
}

/// The weapon of this name at either scale, however it is spelt; a plural will do.
pub fn by_name(name: &str) -> Option<Weapon> {
    row(name).map(|(_, row)| row.weapon())
}

/// The scale of the weapon of this name: planetary for one that vehicles mount.
pub fn scale_of(name: &str) -> Option<Scale> {
    row(name).map(|(scale, _)| scale)
}

/// The weapon that OggDude's data sets file under `key`, with its scale.
pub fn by_key(key: &str) -> Option<(Scale, Weapon)> {
    let found = rows().find(|(_, row)| !key.is_empty() && row.1.eq_ignore_ascii_case(key));
    found.map(|(scale, row)| (scale, row.weapon()))
}

/// The weapons of one scale, in the table's order.
pub fn list(scale: Scale) -> impl Iterator<Item = Weapon> {
    rows().filter(move |&(of, _)| of == scale).map(|(_, row)| row.weapon())
}

/// The name that `typed` is most likely a slip for.
pub fn nearest(typed: &str) -> Option<&'static str> {
    text::nearest(typed, rows().map(|(_, row)| row.name()))
}

#[rustfmt::skip]
static PERSONAL: &[Row] = &[
    Row("Holdout blaster|Holdout blaster pistol", "BLASTHOLD", Light, Final(5), 4, Short, "Stun Setting"),
    Row("Military holdout blaster", "MILHOLDBLAST", Light, Final(6), 3, Short, "Stun Setting"),
    Row("TT24 holdout blaster", "BLASTHOLDTT24", Light, Final(6), 3, Medium, "Stun Setting"),
    Row("Light blaster pistol", "BLASTLT", Light, Final(5), 4, Medium, "Stun Setting"),
    Row("Blaster pistol", "BLASTPIS", Light, Final(6), 3, Medium, "Stun Setting"),
    Row("Built-in blaster pistol", "", Light, Final(6), 3, Medium, "Stun Setting"),
    Row("Relby-K23 blaster pistol", "BLASTPISK23", Light, Final(6), 3, Medium, "Pierce 2, Stun Setting"),
    Row("DC-17 blaster pistol|DC-17 hand blaster", "BLASTDC17", Light, Final(7), 3, Medium, "Accurate 1, Stun Setting"),
    Row("Heavy blaster pistol", "BLASTPISHVY", Light, Final(7), 3, Medium, "Stun Setting"),
    Row("Blaster carbine", "BLASTCARB", Heavy, Final(9), 3, Medium, "Stun Setting"),
    Row("E-5 blaster carbine", "BLASTCARBE5", Heavy, Final(9), 3, Medium, "Inaccurate 1, Stun Setting"),
    Row("DC-15A blaster carbine", "BLASTCARBDC15A", Heavy, Final(9), 3, Medium, "Auto-fire, Pierce 1, Stun Setting"),
    Row("DH-17 blaster carbine", "DH17", Heavy, Final(8), 3, Medium, "Auto-fire, Inaccurate 1, Stun Setting"),
    Row("Riot gun", "", Heavy, Final(7), 3, Medium, "Auto-fire, Stun Setting"),
    Row("Blaster rifle", "BLASTRIF", Heavy, Final(9), 3, Long, "Stun Setting"),
    Row("DC-15 blaster rifle", "BLASTRIFDC15", Heavy, Final(10), 3, Long, "Pierce 1, Stun Setting"),
    Row("DC-12u beam rifle", "", Heavy, Final(7), 3, Medium, "Inaccurate 2, Linked 1"),
    Row("Heavy blaster rifle", "BLASTRIFHVY", Heavy, Final(10), 3, Long, "Auto-fire, Cumbersome 3"),
    Row("E-11s sniper rifle|Sniper rifle", "E11SNIPER", Heavy, Final(10), 3, Extreme, "Accurate 1, Cumbersome 3, Pierce 2, Slow-Firing 1"),
    Row("DC-15x sniper rifle", "", Heavy, Final(10), 3, Extreme, "Accurate 1, Cumbersome 3, Pierce 2, Slow-Firing 1"),
    Row("DC-17m blaster (rifle mode)", "", Heavy, Final(9), 3, Long, "Auto-fire, Pierce 1, Stun Setting"),
    Row("DC-17m blaster (sniper mode)", "", Heavy, Final(10), 3, Extreme, "Accurate 1, Pierce 2, Slow-Firing 1"),
    Row("DC-17m blaster (anti-armour mode)", "", Gunnery, Final(10), 2, Short, "Blast 3, Breach 1, Limited Ammo 4, Prepare 1"),
    Row("Light repeating blaster", "BLASTLTREP", Heavy, Final(11), 3, Long, "Auto-fire, Cumbersome 4, Pierce 1"),
    Row("Z-6 rotary cannon|Z-6 rotary blaster cannon", "Z6ROTBLASTCAN", Heavy, Final(12), 4, Long, "Auto-fire, Cumbersome 3, Prepare 1"),
    Row("Heavy repeating blaster|E-Web", "BLASTHVYREP", Gunnery, Final(15), 2, Long, "Auto-fire, Cumbersome 5, Pierce 2, Vicious 1"),
    Row("Bowcaster|Wookiee bowcaster", "BOWCAST", Heavy, Final(10), 3, Medium, "Cumbersome 3, Knockdown"),
    Row("Ion blaster|Ionization blaster", "BLASTION", Light, Final(10), 5, Short, "Disorient 5, Ion"),
    Row("Disruptor pistol", "DISRPIS", Light, Final(10), 2, Short, "Vicious 4"),
    Row("Disruptor rifle", "DISRRIF", Heavy, Final(10), 2, Long, "Cumbersome 2, Vicious 5"),
    Row("Slugthrower pistol", "SLUGPIS", Light, Final(4), 5, Short, ""),
    Row("Slugthrower rifle", "SLUGRIF", Heavy, Final(7), 5, Medium, "Cumbersome 2"),
    Row("Bola|Bola/Net|Bola or net", "BOLA", Light, Final(2), 0, Short, "Ensnare 3, Knockdown, Limited Ammo 1"),
    Row("Net", "", Light, Final(2), 0, Short, "Ensnare 3, Knockdown, Limited Ammo 1"),
    Row("Flame projector|Flamethrower", "FLAME", Heavy, Final(8), 2, Short, "Blast 8, Burn 3"),
    Row("BT X-42 heavy flame projector", "BTX42FLAME", Gunnery, Final(10), 2, Medium, "Blast 6, Burn 4, Vicious 1"),
    Row("Micro-grenade launcher", "", Gunnery, Final(10), 3, Medium, "Blast 8"),
    Row("Missile tube", "MISS", Gunnery, Final(20), 2, Extreme, "Blast 10, Breach 1, Cumbersome 3, Guided 3, Limited Ammo 6, Prepare 1"),
    Row("RPS-6 rocket launcher", "RPS6ROCKET", Gunnery, Final(22), 2, Extreme, "Blast 14, Breach 1, Cumbersome 4, Guided 2, Limited Ammo 7"),
    Row("Frag grenade|Fragmentation grenade", "FRAGGR", Light, Final(8), 4, Short, "Blast 6, Limited Ammo 1"),
    Row("Stun grenade", "STUNGR", Light, Final(8), 0, Short, "Blast 8, Disorient 3, Limited Ammo 1, Stun Damage"),
    Row("Armour-piercing grenade", "APGREN", Light, Final(13), 3, Short, "Blast 4, Limited Ammo 1, Pierce 3"),
    Row("Ion grenade", "IONGREND", Light, Final(10), 5, Short, "Blast 7, Disorient 5, Ion, Limited Ammo 1"),
    Row("Thermal detonator", "THERMDET", Light, Final(20), 2, Short, "Blast 15, Breach 1, Limited Ammo 1, Vicious 4"),
    Row("Anti-personnel mine", "APMINE", Mechanics, Final(12), 3, Engaged, "Blast 4, Limited Ammo 1, Vicious 4"),
    Row("Anti-vehicle mine", "AVMINE", Mechanics, Final(25), 2, Engaged, "Blast 2, Breach 4, Limited Ammo 1"),
    Row("Unarmed|Fists", "UNARMED", Brawl, Plus(0), 5, Engaged, "Disorient 1, Knockdown"),
    Row("Brass knuckles", "BRASS", Brawl, Plus(1), 4, Engaged, "Disorient 3"),
    Row("Shock gloves", "SHOCKGL", Brawl, Plus(0), 5, Engaged, "Stun 3"),
    Row("Cortosis gauntlets|Refined cortosis gauntlets", "REFCORTCAUNT", Brawl, Plus(1), 4, Engaged, "Cortosis"),
    Row("Vibroknucklers", "VIBROKNUK", Brawl, Plus(1), 2, Engaged, "Pierce 1, Vicious 1"),
    Row("Combat knife|Knife", "KNIFE", Melee, Plus(1), 3, Engaged, ""),
    Row("Hidden razor-dagger", "", Melee, Final(2), 2, Engaged, "Pierce 3, Vicious 3"),
    Row("Truncheon", "TRUNCH", Melee, Plus(2), 5, Engaged, "Disorient 2"),
    Row("Stun baton", "STUNBATON", Melee, Plus(2), 6, Engaged, "Disorient 2, Stun Damage"),
    Row("Stun club", "STUNCLUB", Melee, Final(5), 2, Engaged, "Disorient 2"),
    Row("TZ-97 shock baton", "TZ97SHOCKBATON", Melee, Final(5), 4, Engaged, "Concussive 1, Stun Damage"),
    Row("Gaffi stick|Gaderffii", "GAFF", Melee, Plus(2), 3, Engaged, "Defensive 1, Disorient 3"),
    Row("Diiro", "DIIRO", Melee, Plus(1), 3, Engaged, "Defensive 1"),
    Row("Wizard's staff", "", Melee, Final(4), 4, Engaged, "Disorient 2"),
    Row("Force pike", "FORCEP", Melee, Plus(3), 2, Engaged, "Pierce 2, Stun Setting"),
    Row("Electrostaff", "ELECSTAFF", Melee, Plus(4), 3, Engaged, "Cortosis, Cumbersome 3, Linked 1, Stun Setting, Unwieldy 3"),
    Row("Vibroknife|Vibrodagger", "VIBKN", Melee, Plus(1), 2, Engaged, "Pierce 2, Vicious 1"),
    Row("Vibrosword", "VIBSW", Melee, Plus(2), 2, Engaged, "Defensive 1, Pierce 2, Vicious 1"),
    Row("Vibrorapier", "VIBRORAPIER", Melee, Plus(2), 2, Engaged, "Defensive 1, Pierce 5"),
    Row("Vibro-ax|Vibro-axe", "VIBAX", Melee, Plus(3), 2, Engaged, "Pierce 2, Sunder, Vicious 3"),
    Row("Cortosis sword", "CORTSWORD", Melee, Plus(2), 3, Engaged, "Cortosis, Defensive 1"),
    Row("Cortosis staff|Refined cortosis staff", "REFCORTSTAFF", Melee, Plus(3), 5, Engaged, "Cortosis"),
    Row("Cortosis shield", "CORTSHIELD", Melee, Plus(0), 6, Engaged, "Cortosis, Cumbersome 3, Defensive 2, Deflection 2"),
    Row("Riot shield", "RIOTSHIELD", Melee, Plus(0), 6, Engaged, "Cumbersome 3, Defensive 2, Deflection 2, Disorient 1"),
    Row("M3 bulwark blast shield", "M3BLASTSHIELD", Melee, Plus(1), 6, Engaged, "Cumbersome 3, Defensive 2, Deflection 2"),
    Row("Arc welder", "", Melee, Final(3), 0, Engaged, "Stun Damage"),
    Row("Fusion cutter", "FUSCUT", Melee, Final(5), 3, Engaged, "Breach 1, Burn 3, Sunder, Vicious 3"),
    Row("Heavy hydrospanner", "", Melee, Final(5), 4, Engaged, "Inaccurate 1"),
    Row("Small improvised weapon", "", Melee, Plus(1), 5, Engaged, "Improvised"),
    Row("Medium improvised weapon|Improvised weapon", "", Melee, Plus(2), 5, Engaged, "Cumbersome 2, Improvised"),
    Row("Large improvised weapon", "", Melee, Plus(3), 5, Engaged, "Cumbersome 4, Improvised"),
    Row("Ancient sword", "ANCIENTSWORD", Lightsaber, Plus(2), 3, Engaged, "Defensive 1"),
    Row("Lightsaber|Lightsabre", "LTSABER", Lightsaber, Final(10), 1, Engaged, "Breach 1, Sunder, Vicious 2"),
    Row("Basic lightsaber", "LTSABERBASIC", Lightsaber, Final(6), 2, Engaged, "Breach 1, Sunder"),
    Row("Double-bladed lightsaber", "LTSABERDBL", Lightsaber, Final(6), 2, Engaged, "Breach 1, Linked 1, Sunder, Unwieldy 2"),
    Row("Lightsaber pike", "LTSABERPIKE", Lightsaber, Final(6), 2, Engaged, "Breach 1, Cumbersome 3, Defensive 1, Sunder"),
    Row("Shoto", "LTSABERSHOTO", Lightsaber, Final(5), 2, Engaged, "Accurate 1, Breach 1, Sunder"),
    Row("Training lightsaber", "LTSABERTRAIN", Lightsaber, Final(6), 0, Engaged, "Stun Damage"),
    Row("Inquisitor lightsaber", "", Lightsaber, Final(6), 2, Engaged, "Breach 1, Sunder"),
    Row("Inquisitor lightsaber (dual-blade)", "", Lightsaber, Final(6), 2, Engaged, "Breach 1, Linked 1, Sunder, Unwieldy 2"),
    Row("Inquisitor lightsaber (spin)", "", Lightsaber, Final(6), 2, Engaged, "Breach 1, Defensive 1, Deflection 1, Sunder"),
];

/// On the planetary scale, where the nearest band is called Close.
#[rustfmt::skip]
static MOUNTED: &[Row] = &[
    Row("Auto-blaster", "AUTOBLAST", Gunnery, Final(3), 5, Engaged, "Auto-fire"),
    Row("Light blaster cannon|Blaster cannon, light", "BLASTCANLT", Gunnery, Final(4), 4, Engaged, ""),
    Row("Heavy blaster cannon|Blaster cannon, heavy", "BLASTCANHVY", Gunnery, Final(5), 4, Engaged, ""),
    Row("Light laser cannon|Laser cannon, light", "LASERLT", Gunnery, Final(5), 3, Engaged, ""),
    Row("Medium laser cannon|Laser cannon, medium", "LASERMED", Gunnery, Final(6), 3, Engaged, ""),
    Row("Heavy laser cannon|Laser cannon, heavy", "LASERHVY", Gunnery, Final(6), 3, Short, ""),
    Row("Quad laser cannon", "LASERQUAD", Gunnery, Final(5), 3, Engaged, "Accurate 1, Linked 3"),
    Row("Light ion cannon|Ion cannon, light", "IONLT", Gunnery, Final(5), 4, Engaged, "Ion"),
    Row("Medium ion cannon|Ion cannon, medium", "IONMED", Gunnery, Final(6), 4, Short, "Ion"),
    Row("Heavy ion cannon|Ion cannon, heavy", "IONHVY", Gunnery, Final(7), 4, Medium, "Ion, Slow-Firing 1"),
    Row("Concussion missile launcher|Concussion missile", "CML", Gunnery, Final(6), 3, Short, "Blast 4, Breach 4, Guided 3, Limited Ammo 3, Slow-Firing 1"),
    Row("Proton torpedo launcher|Proton torpedo|Proton torpedoes", "PTL", Gunnery, Final(8), 2, Short, "Blast 6, Breach 6, Guided 2, Limited Ammo 3, Slow-Firing 1"),
    Row("Light tractor beam|Tractor beam, light", "TRACTLT", Gunnery, Final(0), 0, Engaged, "Tractor 2"),
    Row("Medium tractor beam|Tractor beam, medium", "TRACTMED", Gunnery, Final(0), 0, Short, "Tractor 4"),
    Row("Heavy tractor beam|Tractor beam, heavy", "TRACTHVY", Gunnery, Final(0), 0, Short, "Tractor 6"),
    Row("Light turbolaser|Turbolaser, light", "TURBOLT", Gunnery, Final(9), 3, Medium, "Breach 2, Slow-Firing 1"),
    Row("Medium turbolaser|Turbolaser, medium", "TURBOMED", Gunnery, Final(10), 3, Long, "Breach 3, Slow-Firing 1"),
    Row("Heavy turbolaser|Turbolaser, heavy", "TURBOHVY", Gunnery, Final(11), 3, Long, "Breach 4, Slow-Firing 2"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Quality;
    use crate::text::Word;

    #[test]
    fn every_name_and_key_finds_its_own_row() {
        for (scale, row) in rows() {
            for name in row.names() {
                assert_eq!((by_name(name), scale_of(name)), (Some(row.weapon()), Some(scale)));
            }
            let keyed = (!row.1.is_empty()).then(|| (scale, row.weapon()));
            assert_eq!(by_key(row.1), keyed);
        }
    }

    #[test]
    fn qualities_are_spelt_and_rated_as_the_rules_have_them() {
        for listed in rows().flat_map(|(_, row)| row.weapon().qualities) {
            let quality = Quality::parse(&listed.name).expect(&listed.name);
            assert_eq!(
                (quality.name(), quality.is_rated()),
                (&*listed.name, listed.rank.is_some())
            );
        }
    }

    #[test]
    fn spelling_is_loose() {
        let name = |typed| by_name(typed).map(|weapon| weapon.name);
        assert_eq!(name("FRAG GRENADES").as_deref(), Some("Frag grenade"));
        assert_eq!(name("armor piercing grenade").as_deref(), Some("Armour-piercing grenade"));
        assert_eq!(name("Laser cannon (medium)").as_deref(), Some("Medium laser cannon"));
        assert_eq!(name("blaster rifel"), None);
        assert_eq!(nearest("blaster rifel"), Some("Blaster rifle"));
    }
}
