//! The mirror match in which a gift can come into play. No row here names a gift: each says what a
//! word of the vocabulary needs.

use toml::{Table, Value};

use crate::gift::Gift;

const SIDES: [&str; 2] = ["party", "adversaries"];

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
    system_strain = 12";

const GUN: &str = "name = 'Arm'
    skill = 'Gunnery'
    damage = 6
    crit = 3
    range = 'close'
    qualities = ['Linked 1']";

const ABOARD: &str = "mounted aboard piloting in-small-craft vehicle-hit vehicle-strained \
    vehicle-lost opponent-vehicle enemy-vehicles allied-vehicles faster slower handling smaller \
    lower_shields system_strain stop collide shake_pursuit share_advantage speed shields \
    vehicle_defense vehicle_guard tricky_target repair_hull repair_systems master_pilot \
    master_driver all_terrain full_throttle fire_control brilliant_evasion massive";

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
        "only=ranged|ranged_defense|ranged_guard|ward|concealed|clear_sight",
        "skill = 'Ranged (Light)', damage = 7, range = 'medium'",
    ),
];

/// Words that need a melee.
const CLOSE: &str = "melee when=engaged only=engaged against=engaged at-engaged outnumbered \
    leaving-owner disengage engage swift flight aquatic melee-weapon-ready melee_guard \
    melee_defense riposte sweep moves moving hobble immobilise held force_leap force_push prone";

/// Words that need someone within arm's reach, and those that say it is an enemy.
const TOUCHING: &str = "within=engaged near=engaged ally-engaged human_shield";
const HOSTILE: &str = "who=enemies who=living-enemies whose=enemies";

/// Words that help or hinder a Force power, and so need one to be used.
const ABOUT_POWERS: &str = "force-check force_rating force_dice light_pips dark_pips own_pips \
    use_power fewer_points suppress end_powers resists_powers";

/// Words that need critical injuries.
const ABOUT_INJURIES: &str = "critical crit_rating injuring injured durable";

const SKILLS: &str = "Astrogation|Athletics|Charm|Coercion|Computers|Cool|Coordination|Deception|\
    Discipline|Leadership|Mechanics|Medicine|Negotiation|Perception|Piloting (Planetary)|\
    Piloting (Space)|Resilience|Skulduggery|Stealth|Streetwise|Survival|Vigilance|\
    Knowledge (Education)|Knowledge (Lore)|Knowledge (Warfare)|Knowledge (Xenology)";

const CHARACTERISTICS: [&str; 6] =
    ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];

/// What words need of the setting. In each of these tables, a later row overrides an earlier.
const OF_THE_SETTING: &[(&str, &str)] = &[
    ("within-short enemies living-enemies allies thrown blast unarmed", "range = 'short'"),
    ("long-or-more", "range = 'long'"),
    ("engage force_leap", "range = 'medium'\nenvironment.terrain = 'difficult'"),
    ("reach gives.range", "range = 'extreme'"),
    ("ignore_environment remove_setback concealed clear_sight", "environment.concealment = 2"),
    ("swift flight", "environment.terrain = 'difficult'"),
    ("aquatic", "environment.water = 'swimming'"),
    ("underwater", "environment.water = 'underwater'"),
    ("sealed trance", "environment.air = 'suffocating'"),
    ("fireproof", "environment.fire = 1"),
    ("soft_fall", "environment.ledge = 'short'"),
    ("Cool ranks=Vigilance", "initiative = 'cool'"),
];

/// What they need of everyone.
const OF_EVERYONE: &[(&str, &str)] = &[
    ("ignore_defense lower_defense", "defense = 2"),
    (
        "injured criticals fortitude nerve focus heal_critical",
        "start.injuries = ['Agonizing Wound']",
    ),
    ("force|force-user|commit|force rating", "talents.Attuned = 3"),
    ("force.improves", "talents.Attuned = 4"),
    (ABOUT_POWERS, "talents.Attuned = 2\ntalents.'Force Power: Wrack' = 1"),
    ("dark_pips", "talents.Fallen = 1"),
    ("only=fear afraid confidence", "talents.Dread = 1"),
    ("poison", "talents.Poison = 1"),
    ("flying", "talents.Flyer = 1"),
    ("droid repair_patch repairable", "repair_patches = 2"),
    ("droid repair_patch", "talents.Droid = 1"),
    ("surgeon healing patient", "medical_kit = 'medpac'\nskills.Medicine = 3\nstimpacks = 0"),
    ("two-weapons", "two_weapons = ['Arm', 'Arm']\nagility = 5"),
    ("quick_draw", "start.weapons = [{ name = 'Arm', in_hand = false }]"),
    ("heal_strain soothe drain_strain", "start.strain = 5"),
];

/// What they need of every weapon.
const OF_WEAPONS: &[(&str, &str)] = &[
    ("auto-fire auto-fire-blast-or-guided", "Auto-fire"),
    ("blast Blast wider_blast spare_allies", "Blast 6"),
    ("only=prone against=prone jump_up soft_fall Knockdown", "Knockdown"),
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

/// What they need of a fight between ships.
const OF_SPACE: &[(&str, &str)] = &[
    ("faster slower full_throttle moving", "range = 'long'"),
    (
        "all_terrain|handling|Piloting (Space)|Piloting (Planetary)",
        "range = 'long'\nenvironment.hazard = 2",
    ),
];

/// What they need of every ship.
const OF_SHIPS: &[(&str, &str)] = &[
    ("all_terrain|master_driver|Piloting (Planetary)", "planetary = true"),
    ("shields lower_shields shake_pursuit share_advantage", "defense = { fore = 2, aft = 0 }"),
    ("ignore_massive", "massive = 2"),
    ("repair_systems", "start_system_strain = 6"),
];

/// What they need of its gun.
const OF_GUNS: &[(&str, &str)] = &[
    ("cost.advantage", "qualities = []"),
    ("massive ignore_massive vehicle-lost", "crit = 2\nqualities = ['Vicious 10']"),
    ("auto-fire-blast-or-guided", "qualities = ['Auto-fire']"),
];

/// Who else they need on each side.
const COMPANY: &[(&str, &str)] = &[
    (
        "minion minions minion-or-rival npc",
        "kind = 'minion'\nsize = 3\nagility = 3\nsoak = 3\nwounds = 5\n\
         skills = ['Ranged (Heavy)']\nweapons = ['Blaster carbine']",
    ),
    (
        "beast",
        "kind = 'rival'\nbrawn = 4\nintellect = 1\nsoak = 4\nwounds = 14\ntalents.Animal = 1\n\
         weapons = [{ name = 'Bite', skill = 'Brawl', damage = 7, range = 'engaged' }]",
    ),
];

/// Talents of the match's own. A built-in one might be the gift, which would then change its rank.
const PROPS: &[&str] = &[
    "name = 'Poison'\nwhen = 'hitting'\nwho = 'living-opponent'\n\
     resist = { skill = 'Resilience', difficulty = 3 }\ngives = { wounds = 4 }",
    "name = 'Dread'\nwhen = 'arriving'\nwho = 'enemies'\nwithin = 'extreme'\ngives.fear = 3",
    "name = 'Attuned'\ngives.force_rating = 'rank'",
    "name = 'Fallen'\ngives.dark_side = true",
    "name = 'Animal'\ngives.beast = true",
    "name = 'Force Power: Wrack'\nwhen = 'action'\ncost.force = 1\nwho = 'enemies'\nwithin = 'long'\ncount = 1\n\
     gives = { wounds = 3, every_threat = 1 }\nforce = { resisted = true, repeats = true }",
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

    /// Whether it lets a power reach further.
    fn extends_reach(&self) -> bool {
        let has = |word| self.own_words.contains(word);
        has("force.improves") && (has("further") || has("within"))
    }

    fn needs_melee(&self) -> bool {
        self.says(CLOSE) || (self.says(TOUCHING) && self.says(HOSTILE) && !self.extends_reach())
    }

    /// The skills that it names, those of its own tables first.
    fn skills(&self) -> Vec<&'static str> {
        let mut skills: Vec<_> = SKILLS.split('|').filter(|&it| self.words.contains(it)).collect();
        skills.sort_by_key(|it| !self.own_words.contains(&format!("skills={it}")));
        skills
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

/// An action seldom beats a good attack, so the last of each side has none to give up.
fn is_harmless(gift: &Gift, nth: usize) -> bool {
    nth == 2 && (gift.says("action") || gift.says(ABOUT_POWERS)) && !gift.says("weapon damage|")
}

/// The `nth` of a side, on foot.
fn arm(gift: &Gift, nth: usize, person: &mut Table) {
    if gift.says("unarmed") {
        return merge(person, "brawn = 5");
    }
    let called_for = WEAPONS.iter().find(|(words, _)| gift.says(&format!("{words}|")));
    let usual = &WEAPONS[if gift.needs_melee() { 2 } else { nth }];
    // A lightsaber that turns shots aside needs both in the fight.
    let deflects = gift.says("lightsaber-ready") && gift.says("only=ranged");
    let chosen = if deflects { &WEAPONS[[3, 0, 3][nth]] } else { called_for.unwrap_or(usual) };
    let (mut weapon, mut qualities) = (chosen.1, gift.rows(OF_WEAPONS));
    if gift.says("only=thrown") {
        weapon = "skill = 'Ranged (Light)', damage = 8, range = 'short', count = 9";
        qualities.push("Limited Ammo 1");
    }
    let mut weapon = table(&format!("name = 'Arm'\n{}", weapon.replace(", ", "\n")));
    weapon.insert("qualities".into(), qualities.into());
    // A critical injury would take the symbols that the gift is bought with.
    if gift.says(ABOUT_INJURIES) || !gift.says("cost.triumph cost.advantage") {
        merge(&mut weapon, "crit = 3");
    }
    if is_harmless(gift, nth) {
        merge(&mut weapon, "damage = 1");
    }
    let raised = CHARACTERISTICS.into_iter().find(|it| gift.says(&format!("characteristic={it}")));
    if let Some(name) = raised.filter(|_| gift.says("raise")) {
        merge(&mut weapon, &format!("characteristic = '{name}'"));
    }
    push(person, "weapons", weapon);
}

fn person(gift: &Gift, nth: usize) -> Table {
    let (mut person, skills) = (table(PERSON), gift.skills());
    for name in CHARACTERISTICS.into_iter().filter(|&it| gift.says(it)) {
        merge(&mut person, &format!("{name} = 5"));
    }
    if is_harmless(gift, nth) && !gift.says("brawn Brawl Athletics") {
        merge(&mut person, "brawn = 1\nskills.Brawl = 0");
    }
    gift.rows(OF_EVERYONE).into_iter().for_each(|text| merge(&mut person, text));
    if gift.says("user=dark") && !gift.says("user=light") {
        merge(&mut person, "talents.Fallen = 1");
    }
    let ranks = if is_harmless(gift, nth) { 5 } else { 3 };
    skills.iter().for_each(|skill| merge(&mut person, &format!("skills.{skill:?} = {ranks}")));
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
    for (name, rank) in &gift.needs {
        merge(&mut person, &format!("talents.{name:?} = {rank}"));
    }
    if gift.says(ABOARD) {
        let flying = "skills.'Piloting (Space)' = 2\nskills.'Piloting (Planetary)' = 2";
        merge(&mut person, &format!("{flying}\nskills.Mechanics = 2"));
    } else {
        arm(gift, nth, &mut person);
    }
    person
}

/// The `nth` of a side's two. The first has a pilot and a gunner, and the second a pilot alone.
fn ship(gift: &Gift, nth: usize) -> Table {
    let (mut ship, mut gun) = (table(SHIP), table(GUN));
    gift.rows(OF_SHIPS).into_iter().for_each(|text| merge(&mut ship, text));
    gift.rows(OF_GUNS).into_iter().for_each(|text| merge(&mut gun, text));
    // Size tells only where it differs by two.
    if gift.says("smaller tricky_target fire_control") {
        merge(&mut ship, ["silhouette = 4", "silhouette = 2"][nth]);
    }
    // A pilot gives up no shot for an action.
    if nth == 0 || !gift.says("action full_throttle") {
        push(&mut ship, "weapons", gun);
    }
    ship
}

/// A fight has few checks but attacks. So that dice on one of `skill` can tell, everyone makes it
/// each turn, and hurts an enemy by passing.
fn exercise(gift: &Gift, skill: &str) -> [Table; 2] {
    let against = if gift.says("at-owner") { "opposed = 'Discipline'" } else { "difficulty = 2" };
    let check = format!("check = {{ skill = {skill:?}, {against} }}");
    let harm = "who = 'enemies'\nwithin = 'extreme'\ncount = 1\ngives.wounds = '2 + advantage'";
    let hindrance = "when = 'checking'\ngives = { setback = 2, difficulty_upgrade = 1 }";
    [format!("when = 'turn-start'\n{check}\n{harm}"), hindrance.into()]
        .map(|text| table(&format!("name = 'Exercise'\n{text}")))
}

/// Where everyone on foot begins.
fn place(gift: &Gift, top: &mut Table) {
    let (touches, is_hostile) = (gift.says(TOUCHING), gift.says(HOSTILE));
    if gift.extends_reach() {
        // Just out of the power's own reach.
        merge(top, if touches { "range = 'short'" } else { "range = 'medium'" });
    } else if touches && gift.needs_melee() && (gift.says("action") || !is_hostile) {
        merge(top, "range = 'engaged'");
    } else if touches && !is_hostile {
        let together = SIDES.map(|side| [0, 1, 2].map(|nth| format!("{side} {nth}")));
        merge(top, &format!("now = {{ round = 1, engaged = {together:?} }}"));
    }
}

pub fn mirror(gift: &Gift) -> String {
    let (mut top, is_aboard) = (table(SETTING), gift.says(ABOARD));
    let is_exercised = gift.says("checking rolling rolled") && gift.says("skills") && !is_aboard;
    let exercised = gift.skills().first().copied().filter(|_| is_exercised);
    gift.rows(OF_THE_SETTING).into_iter().for_each(|text| merge(&mut top, text));
    if is_aboard {
        merge(&mut top, "scale = 'planetary'\nrange = 'short'");
        gift.rows(OF_SPACE).into_iter().for_each(|text| merge(&mut top, text));
    } else {
        place(gift, &mut top);
    }
    PROPS.iter().for_each(|text| push(&mut top, "talents", table(text)));
    let exercises = exercised.into_iter().flat_map(|skill| exercise(gift, skill));
    exercises.for_each(|it| push(&mut top, "talents", it));
    for side in SIDES {
        for nth in 0..3 {
            let mut person = person(gift, nth);
            merge(&mut person, &format!("name = '{side} {nth}'"));
            merge(&mut person, if side == "party" { "kind = 'pc'" } else { "" });
            merge(&mut person, exercised.map_or("", |_| "talents.Exercise = 1"));
            if is_aboard {
                merge(&mut person, &format!("aboard = '{side} ship {}'", nth / 2));
            }
            push(&mut top, side, person);
        }
        if is_aboard {
            for nth in 0..2 {
                let mut ship = ship(gift, nth);
                merge(&mut ship, &format!("name = '{side} ship {nth}'"));
                push(&mut top, "vehicles", ship);
            }
            continue;
        }
        for (nth, text) in gift.rows(COMPANY).into_iter().enumerate() {
            let mut company = table(&format!("name = '{side} company {nth}'\n{text}"));
            merge(&mut company, if gift.says("droid") { "talents.Droid = 1" } else { "" });
            merge(&mut company, exercised.map_or("", |_| "talents.Exercise = 1"));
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

/// Gives the party `gift`.
pub fn change(gift: &Gift) -> String {
    let each = |nth| match gift.is_quality {
        true => format!("party {nth}.Arm.{}={}", gift.name, gift.rank),
        false => format!("party {nth}.talents.{}={}", gift.name, gift.rank),
    };
    [0, 1, 2].map(each).join("; ")
}
