//! The mirror match in which a gift can come into play. No row here names a gift: each says what a
//! word of the vocabulary needs.

use toml::{Table, Value};

use crate::gift::Gift;

const SETTING: &str = "range = 'medium'\nmax_rounds = 30";

/// Each side has three of these. Any skill that a definition names is added, at 3.
const PERSON: &str = "kind = 'nemesis'
    brawn = 3
    agility = 3
    intellect = 3
    cunning = 3
    willpower = 3
    presence = 3
    soak = 4
    wounds = 16
    strain = 14
    stimpacks = 1
    skills = { Brawl = 2, Melee = 2, Lightsaber = 2, 'Ranged (Light)' = 2, 'Ranged (Heavy)' = 2, \
    Gunnery = 2, Discipline = 1 }";

const SHIP: &str = "silhouette = 3
    speed = 4
    armor = 3
    hull = 16
    system_strain = 12
    weapons = [{ name = 'Arm', skill = 'Gunnery', damage = 6, crit = 3, range = 'close', \
    qualities = ['Linked 1'] }]";

const ABOARD: &str = "mounted aboard piloting in-small-craft vehicle-hit vehicle-strained \
    opponent-vehicle enemy-vehicles allied-vehicles faster slower handling smaller lower_shields \
    system_strain stop collide shake_pursuit share_advantage speed shields vehicle_defense \
    vehicle_guard tricky_target repair_hull repair_systems master_pilot master_driver all_terrain \
    full_throttle fire_control brilliant_evasion";

/// Weapons, each after the words that call for it. With none, a side has the first three.
const WEAPONS: [(&str, &str); 7] = [
    ("Ranged (Light)|two-weapons", "skill = 'Ranged (Light)', damage = 7, range = 'medium'"),
    (
        "Ranged (Heavy)|auto-fire|long-or-more|burly",
        "skill = 'Ranged (Heavy)', damage = 8, range = 'long'",
    ),
    ("Melee", "skill = 'Melee', damage = '+4', range = 'engaged'"),
    ("Lightsaber|lightsaber-ready", "skill = 'Lightsaber', damage = 8, range = 'engaged'"),
    ("Brawl", "skill = 'Brawl', damage = '+4', range = 'engaged'"),
    ("Gunnery", "skill = 'Gunnery', damage = 8, range = 'long'"),
    (
        "ranged|ranged_defense|ranged_guard",
        "skill = 'Ranged (Light)', damage = 7, range = 'medium'",
    ),
];

/// Words that need a melee.
const CLOSE: &str = "melee engaged at-engaged outnumbered leaving-owner disengage engage swift \
    flight aquatic melee-weapon-ready melee_guard melee_defense riposte sweep moves moving hobble";

const SKILLS: &str = "Astrogation|Athletics|Charm|Coercion|Computers|Cool|Coordination|Deception|\
    Discipline|Leadership|Mechanics|Medicine|Negotiation|Perception|Piloting (Planetary)|\
    Piloting (Space)|Resilience|Skulduggery|Stealth|Streetwise|Survival|Vigilance|\
    Knowledge (Education)|Knowledge (Lore)|Knowledge (Warfare)|Knowledge (Xenology)";

const CHARACTERISTICS: [&str; 6] =
    ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];

/// What words need of the setting.
const OF_THE_SETTING: [(&str, &str); 13] = [
    ("within-short enemies living-enemies allies thrown blast unarmed", "range = 'short'"),
    ("long-or-more", "range = 'long'"),
    ("engage", "range = 'medium'"),
    ("reach range", "range = 'extreme'"),
    ("ignore_environment remove_setback concealed", "environment.concealment = 2"),
    ("swift flight", "environment.terrain = 'difficult'"),
    ("aquatic", "environment.water = 'swimming'"),
    ("underwater", "environment.water = 'underwater'"),
    ("sealed trance", "environment.air = 'suffocating'"),
    ("fireproof", "environment.fire = 1"),
    ("soft_fall", "environment.ledge = 'short'"),
    ("all_terrain", "environment.hazard = 2"),
    ("Cool", "initiative = 'cool'"),
];

/// What they need of everyone.
const OF_EVERYONE: [(&str, &str); 9] = [
    ("ignore_defense lower_defense", "defense = 2"),
    (
        "injured criticals fortitude nerve focus heal_critical",
        "start.injuries = ['Agonizing Wound']",
    ),
    ("force|force-user|commit|force-check|force_rating|force rating", "talents.Attuned = 1"),
    ("fear afraid confidence", "talents.Dread = 1"),
    ("poison", "talents.Poison = 1"),
    ("flying", "talents.Flyer = 1"),
    ("droid repair_patch", "talents.Droid = 1\nrepair_patches = 2"),
    ("surgeon healing patient", "medical_kit = 'medpac'\nskills.Medicine = 3\nstimpacks = 0"),
    ("two-weapons", "two_weapons = ['Arm', 'Arm']"),
];

/// What they need of every weapon.
const OF_WEAPONS: [(&str, &str); 12] = [
    ("auto-fire auto-fire-blast-or-guided", "Auto-fire"),
    ("blast Blast wider_blast spare_allies", "Blast 6"),
    ("prone jump_up soft_fall Knockdown", "Knockdown"),
    ("disoriented shake_off Disorient", "Disorient 3"),
    ("staggered shake_off", "Concussive 1"),
    ("immobilised", "Ensnare 3"),
    ("improvised", "Improvised"),
    ("for-strain resolve strain_guard heal_strain past-strain-threshold", "Stun Damage"),
    ("cortosis", "Pierce 3"),
    ("burly", "Cumbersome 5"),
    ("damage_weapon", "Sunder"),
    ("spare_clip reload", "Power Hungry"),
];

/// Who else they need on each side.
const COMPANY: [(&str, &str); 2] = [
    (
        "minion minions minion-or-rival npc",
        "kind = 'minion'\nsize = 3\nagility = 3\nsoak = 3\nwounds = 5\n\
         skills = ['Ranged (Heavy)']\nweapons = ['Blaster carbine']",
    ),
    (
        "beast",
        "kind = 'rival'\nbrawn = 4\nintellect = 1\nsoak = 4\nwounds = 14\n\
         weapons = [{ name = 'Bite', skill = 'Brawl', damage = 7, range = 'engaged' }]",
    ),
];

/// Talents of the match's own. A built-in one might be the gift, which would then change its rank.
const PROPS: [&str; 3] = [
    "name = 'Poison'\nwhen = 'hitting'\nwho = 'living-opponent'\n\
     resist = { skill = 'Resilience', difficulty = 3 }\ngives = { wounds = 4 }",
    "name = 'Dread'\nwhen = 'arriving'\nwho = 'enemies'\nwithin = 'extreme'\ngives.fear = 3",
    "name = 'Attuned'\ngives.force_rating = 3",
];

/// What tells only in a second encounter.
const LATER: &str = "breather recovery bacta regeneration";

impl Gift {
    /// Whether its definition has any of `words`, which spaces or else bars separate.
    fn says(&self, words: &str) -> bool {
        words.split(if words.contains('|') { '|' } else { ' ' }).any(|it| self.words.contains(it))
    }

    fn rows<'a>(&self, table: &'a [(&str, &'a str)]) -> Vec<&'a str> {
        table.iter().filter(|(words, _)| self.says(words)).map(|row| row.1).collect()
    }
}

fn merge(into: &mut Table, text: &str) {
    for (key, value) in text.parse::<Table>().expect(text) {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => old.extend(new),
            (_, value) => _ = into.insert(key, value),
        }
    }
}

fn table(text: &str) -> Table {
    text.parse().expect(text)
}

fn push(into: &mut Table, key: &str, item: Table) {
    let list = into.entry(key).or_insert(Value::Array(Vec::new()));
    list.as_array_mut().unwrap().push(item.into());
}

/// The `nth` of a side, on foot.
fn arm(gift: &Gift, nth: usize, person: &mut Table) {
    let called_for = WEAPONS.iter().find(|(words, _)| gift.says(&format!("{words}|")));
    let usual = &WEAPONS[if gift.says(CLOSE) { 2 } else { nth }];
    let mut qualities = gift.rows(&OF_WEAPONS);
    let mut weapon = called_for.unwrap_or(usual).1.to_owned();
    if gift.says("thrown") {
        weapon = "skill = 'Ranged (Light)', damage = 8, range = 'short', count = 9".into();
        qualities.push("Limited Ammo 1");
    }
    // An action seldom beats a good attack, so the last of each side has none to give up.
    if nth == 2 && gift.says("action") && !gift.says("weapon damage|") {
        let range = if gift.says(CLOSE) { "engaged" } else { "medium" };
        let skill = if gift.says(CLOSE) { "Melee" } else { "Ranged (Light)" };
        weapon = format!("skill = '{skill}', damage = 1, range = '{range}'");
    }
    if gift.says("unarmed") {
        return merge(person, "brawn = 5");
    }
    let weapon = format!("name = 'Arm', crit = 3, {weapon}, qualities = {qualities:?}");
    merge(person, &format!("weapons = [{{ {weapon} }}]"));
}

fn person(gift: &Gift, nth: usize, skills: &[&str]) -> Table {
    let mut person = table(PERSON);
    for name in CHARACTERISTICS.into_iter().filter(|&it| gift.says(it)) {
        merge(&mut person, &format!("{name} = 5"));
    }
    gift.rows(&OF_EVERYONE).into_iter().for_each(|text| merge(&mut person, text));
    skills.iter().for_each(|skill| merge(&mut person, &format!("skills.{skill:?} = 3")));
    if gift.says("unskilled") {
        person.remove("skills");
    }
    if nth == 0 && gift.says("less-skilled") {
        merge(
            &mut person,
            "skills.'Ranged (Light)' = 5\nskills.'Ranged (Heavy)' = 5\nskills.Melee = 5",
        );
    }
    // A gain in ranks is for someone who lacks them.
    if gift.says("ranks") && !gift.says("initiative") {
        let ranks = person.get_mut("skills").and_then(Value::as_table_mut);
        ranks.into_iter().zip(skills.first()).for_each(|(ranks, first)| _ = ranks.remove(*first));
    }
    gift.needs.iter().for_each(|name| merge(&mut person, &format!("talents.{name:?} = 2")));
    if gift.says(ABOARD) {
        merge(&mut person, "skills.'Piloting (Space)' = 2\nskills.Mechanics = 2");
    } else {
        arm(gift, nth, &mut person);
    }
    person
}

/// A fight has few checks but attacks. So that dice on one of `skill` can tell, everyone makes it
/// each turn, and hurts an enemy by passing.
fn exercise(skill: &str) -> [Table; 2] {
    let check = format!("check = {{ skill = {skill:?}, difficulty = 2 }}");
    let harm = "who = 'enemies'\nwithin = 'extreme'\ncount = 1\ngives.wounds = '2 + advantage'";
    let hindrance = "when = 'checking'\ngives = { setback = 2, difficulty_upgrade = 1 }";
    [format!("when = 'turn-start'\n{check}\n{harm}"), hindrance.into()]
        .map(|text| table(&format!("name = 'Exercise'\n{text}")))
}

pub fn mirror(gift: &Gift) -> String {
    let mut top = table(SETTING);
    let skills: Vec<_> = SKILLS.split('|').filter(|&it| gift.words.contains(it)).collect();
    let exercised = skills.first().filter(|_| gift.says("checking rolling rolled"));
    let exercised = exercised.filter(|_| gift.says("skills") && !gift.says(ABOARD));
    gift.rows(&OF_THE_SETTING).into_iter().for_each(|text| merge(&mut top, text));
    if gift.says("ally-engaged human_shield") || (gift.says("engaged") && gift.says("allies")) {
        merge(&mut top, "range = 'engaged'");
    }
    PROPS.into_iter().for_each(|text| push(&mut top, "talents", table(text)));
    exercised.into_iter().flat_map(|it| exercise(it)).for_each(|it| push(&mut top, "talents", it));
    for side in ["party", "adversaries"] {
        for nth in 0..3 {
            let mut person = person(gift, nth, &skills);
            merge(&mut person, &format!("name = '{side} {nth}'"));
            merge(&mut person, if side == "party" { "kind = 'pc'" } else { "" });
            merge(&mut person, exercised.map_or("", |_| "talents.Exercise = 1"));
            if gift.says(ABOARD) {
                // The first ship has a pilot and a gunner, and the second a pilot alone.
                merge(&mut person, &format!("aboard = '{side} ship {}'", nth / 2));
            }
            push(&mut top, side, person);
        }
        if gift.says(ABOARD) {
            merge(&mut top, "scale = 'planetary'\nrange = 'short'");
            for nth in 0..2 {
                let mut ship = table(&format!("name = '{side} ship {nth}'\n{SHIP}"));
                if nth == 1 && gift.says("action") {
                    ship.remove("weapons");
                }
                push(&mut top, "vehicles", ship);
            }
            continue;
        }
        for (nth, text) in gift.rows(&COMPANY).into_iter().enumerate() {
            let mut company = table(&format!("name = '{side} company {nth}'\n{text}"));
            merge(&mut company, if gift.says("droid") { "talents.Droid = 1" } else { "" });
            push(&mut top, side, company);
        }
    }
    if gift.says(LATER) {
        in_two_encounters(&mut top);
    }
    top.to_string()
}

/// The party meets two of its doubles, rests, and meets two more.
fn in_two_encounters(top: &mut Table) {
    let doubles = top.remove("adversaries").unwrap();
    for pair in doubles.as_array().unwrap().windows(2).take(2) {
        let mut encounter = table("recovery = { bacta_hours = 2, first_aid = false }");
        for double in pair {
            let mut double = double.as_table().unwrap().clone();
            let met = top.get("encounters").and_then(Value::as_array).map_or(0, Vec::len);
            let name = format!("{} of {met}", double["name"].as_str().unwrap());
            double.insert("name".into(), name.into());
            push(&mut encounter, "adversaries", double);
        }
        push(top, "encounters", encounter);
    }
}

/// Gives the party `gift`, at rank 2.
pub fn change(gift: &Gift) -> String {
    let each = |nth| match gift.is_quality {
        true => format!("party {nth}.Arm.{}=2", gift.name),
        false => format!("party {nth}.talents.{}=2", gift.name),
    };
    [0, 1, 2].map(each).join("; ")
}
