//! A player's sheet: as text, or a known character that the input lays out as docs/pasting.md allows.

use super::choices::Choices;
use super::{count, import, is_placed, show};
use crate::import::{Described, File, read};
use crate::model::{Damage, Profile, Ranked, Weapon};
use crate::rules::{Characteristic, RangeBand, Skill};
use crate::text::{Word, capitalised};

const NAMES: [&str; 5] = ["Ressa Tolm", "Odo", "K-3PX", "Will Marr", "Jo'ren Val-Dé"];
const WEAPONS: [&str; 5] = ["Rivet gun", "Boot spike", "Old Faithful", "DX-9 thumper", "Zapper"];
/// Each with whether it has a rank.
const TALENTS: [(&str, bool); 7] = [
    ("Dodge", true),
    ("Quick Draw", false),
    ("Side Step", true),
    ("True Aim", true),
    ("Jump Up", false),
    ("Lethal Blows", true),
    ("Point Blank", true),
];
const QUALITIES: [(&str, bool); 5] = [
    ("Pierce", true),
    ("Stun Setting", false),
    ("Vicious", true),
    ("Auto-fire", false),
    ("Blast", true),
];

pub fn check(input: &[u8]) {
    if !input.starts_with(b"\0") {
        _ = count("texts", read(&[File::new("sheet", input)]).records.first().ok_or(()));
        return import::any(input);
    }
    let mut choices = Choices::of(input);
    let meant = character(&mut choices);
    let text = Writer(choices).sheet(&meant);
    show(|| &text);
    let import = read(&[File::new("sheet", text.as_bytes())]);
    import.failures.iter().for_each(|failure| is_placed(failure.problem.clone()));
    let found: Vec<_> = import.records.iter().map(|it| essence(&it.subject)).collect();
    let meant = [essence(&Described::Character(meant))];
    if count("layouts", if found == meant { Ok(()) } else { Err(()) }).is_ok() {
        return;
    }
    let warns = import.records.iter().any(|record| {
        record.notes.iter().any(|note| !note.harmless) || !record.unmodelled().is_empty()
    });
    if !warns && import.failures.is_empty() {
        assert!(!found.is_empty(), "a lost sheet\n{text}");
        let differs = found[0].iter().zip(&meant[0]).find(|(found, meant)| found != meant);
        let (found, meant) = differs.expect("one sheet is read as several");
        panic!("{} misread in silence\n{} for {}\n{text}", found.0, found.1, meant.1);
    }
}

/// What a fight goes by, part by part.
fn essence(subject: &Described) -> Vec<(&'static str, String)> {
    let Described::Character(it) = subject else { return vec![("kind", "vehicle".into())] };
    let weapon = |it: &Weapon, brawn| {
        let Weapon { name, skill, crit, range, count, .. } = it;
        let qualities = listed(&it.qualities);
        format!("{name} {skill} {} {crit:?} {range} x{count} {qualities}", it.damage.base(brawn))
    };
    let weapons: Vec<_> = it.weapons.iter().map(|one| weapon(one, it.characteristics[0])).collect();
    vec![
        ("name", it.name.clone()),
        ("kind", it.kind.to_string()),
        ("characteristics", format!("{:?}", it.characteristics)),
        ("thresholds", format!("{} {} {:?}", it.soak, it.wounds, it.strain)),
        ("defence", format!("{} {}", it.melee_defense, it.ranged_defense)),
        ("skills", format!("{:?}", it.skills)),
        ("talents", listed(&it.talents)),
        ("weapons", listed(&weapons)),
        ("stimpacks", it.stimpacks.to_string()),
    ]
}

fn listed(all: &[impl ToString]) -> String {
    all.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn character(choices: &mut Choices) -> Profile {
    let characteristics = [(); 6].map(|()| 1 + choices.below(5) as u8);
    let [skills, talents, weapons] = [5, 4, 3].map(|most| 1 + choices.below(most));
    let (skills, weapons) =
        (choices.some(skills, &Skill::ALL[..28]), choices.some(weapons, &WEAPONS));
    Profile {
        name: choices.pick(&NAMES).to_string(),
        characteristics,
        soak: characteristics[0] + choices.below(3) as u8,
        wounds: 9 + choices.below(12) as u16,
        strain: Some(9 + choices.below(12) as u16),
        melee_defense: choices.below(3) as u8,
        ranged_defense: choices.below(3) as u8,
        stimpacks: 1 + choices.below(5) as u8,
        skills: skills.into_iter().map(|it| (it, 1 + choices.below(5) as u8)).collect(),
        talents: ranked(choices, talents, &TALENTS),
        weapons: weapons.into_iter().map(|name| weapon(choices, name)).collect(),
        ..Profile::default()
    }
}

fn ranked(choices: &mut Choices, count: usize, from: &[(&str, bool)]) -> Vec<Ranked> {
    let picked = choices.some(count, from).into_iter();
    let rank = |(name, has_rank): (&str, bool)| Ranked {
        name: name.into(),
        rank: has_rank.then(|| 1 + choices.below(3) as u8),
    };
    picked.map(rank).collect()
}

fn weapon(choices: &mut Choices, name: &str) -> Weapon {
    let (skill, qualities) = (*choices.pick(&Skill::ALL[..6]), choices.below(3));
    let (damage, range) = match skill {
        Skill::Brawl | Skill::Melee => {
            (Damage::PlusBrawn(1 + choices.below(3) as u8), RangeBand::Engaged)
        }
        _ if skill.is_melee() => (Damage::Final(6 + choices.below(5) as u8), RangeBand::Engaged),
        _ => (Damage::Final(4 + choices.below(9) as u8), *choices.pick(&RangeBand::ALL[1..])),
    };
    Weapon {
        name: name.into(),
        skill,
        characteristic: None,
        damage,
        crit: Some(1 + choices.below(5) as u8),
        range,
        qualities: ranked(choices, qualities, &QUALITIES),
        count: 1,
        arcs: Vec::new(),
        damaged: None,
    }
}

struct Writer<'a>(Choices<'a>);

impl Writer<'_> {
    /// One of the `ways`, which bars part, with `value` for its `@`.
    fn one_of(&mut self, ways: &str, value: impl ToString) -> String {
        self.0.pick(&ways.split('|').collect::<Vec<_>>()).replace('@', &value.to_string())
    }

    fn sheet(&mut self, it: &Profile) -> String {
        let mut parts = vec![
            self.one_of("@|# @|Name: @|Character Name: @|**@**", &it.name),
            self.one_of("Career: @|Species: Rodian\nCareer: @|Career: @\tXP: 40", "Smuggler"),
            self.characteristics(it),
            self.thresholds(it),
        ];
        let sections = [
            (self.one_of("Skills", ""), self.skills(it)),
            (self.one_of("Talents|Talents and Special Abilities", ""), self.talents(it)),
            (self.one_of("Weapons", ""), self.weapons(it)),
            (self.one_of("Gear|Equipment|Personal Gear", ""), self.gear(it)),
        ];
        let style = *self.0.pick(&["@", "## @", "@:", "**@**"]);
        for (heading, body) in self.0.some(sections.len(), &sections) {
            let heading = if self.0.one_in(4) { heading.to_uppercase() } else { heading };
            parts.push(format!("{}\n{body}", style.replace('@', &heading)));
        }
        parts.join(*self.0.pick(&["\n", "\n\n"]))
    }

    fn characteristics(&mut self, it: &Profile) -> String {
        let short = self.0.one_in(3).then_some(["Br", "Ag", "Int", "Cun", "Will", "Pr"]);
        let label = |at: usize| {
            short.map_or(capitalised(Characteristic::ALL[at].name()), |all| all[at].into())
        };
        let figures: Vec<_> =
            (0..6).map(|at| (label(at), it.characteristics[at].to_string())).collect();
        self.figures(&figures)
    }

    fn thresholds(&mut self, it: &Profile) -> String {
        let (melee, ranged) = (it.melee_defense, it.ranged_defense);
        let mut figures = vec![
            (self.one_of("Soak|Soak Value", ""), it.soak.to_string()),
            (self.one_of("Wounds|WT|Wound Threshold", ""), self.one_of("@|@|0/@", it.wounds)),
            (self.one_of("Strain|ST|Strain Threshold", ""), it.strain.unwrap_or(0).to_string()),
        ];
        match self.0.below(3) {
            0 => figures.push((self.one_of("Defense|M/R Def", ""), format!("{melee}/{ranged}"))),
            1 => figures.push(("Defence (R/M)".into(), format!("{ranged}/{melee}"))),
            _ => figures.extend([
                (self.one_of("Melee Defense|Melee Def", ""), melee.to_string()),
                (self.one_of("Ranged Defence|Ranged Def", ""), ranged.to_string()),
            ]),
        }
        let figures = self.0.some(figures.len(), &figures);
        self.figures(&figures)
    }

    /// Labels beside, above or below their numbers.
    fn figures(&mut self, figures: &[(String, String)]) -> String {
        let (labels, numbers): (Vec<_>, Vec<_>) = figures.iter().cloned().unzip();
        match self.0.below(6) {
            0 => self.rows(vec![labels, numbers]),
            1 => format!("{}\n{}", labels.join(" "), numbers.join(" ")),
            2 => format!("{}\n{}", numbers.join(" "), labels.join(" ")),
            _ => {
                let within = *self.0.pick(&[" ", ": ", "\t", "\n"]);
                let pairs =
                    figures.iter().map(|(label, number)| format!("{label}{within}{number}"));
                let marks = if within == "\n" { &["\n"][..] } else { &[" ", ", ", " | ", "\n"] };
                pairs.collect::<Vec<_>>().join(*self.0.pick(marks))
            }
        }
    }

    fn skills(&mut self, it: &Profile) -> String {
        if self.0.one_in(2) {
            let rows = it.skills.iter().map(|(skill, rank)| [skill.to_string(), rank.to_string()]);
            return self.table(["Skill", "Rank|Ranks"], rows.collect());
        }
        let way = self.one_of(" #|: #| (#)| x#| dots", "");
        let skill = |(skill, &rank): (&Skill, &u8)| {
            let dots = "●".repeat(rank.into()) + &"○".repeat(5 - usize::from(rank));
            format!("{skill}{}", way.replace('#', &rank.to_string()).replace("dots", &dots))
        };
        self.list(it.skills.iter().map(skill).collect())
    }

    fn talents(&mut self, it: &Profile) -> String {
        let rank = |it: &Ranked| it.rank.map(|rank| rank.to_string());
        if self.0.one_in(2) {
            let about = self.one_of("|Helps in a tight spot|Once a round, 1 more", "");
            let row = |it: &Ranked| [it.name.clone(), rank(it).unwrap_or_default(), about.clone()];
            let rows = it.talents.iter().map(row).collect();
            return self.table(["Talent|Name", "Rank", "Description|Effect"], rows);
        }
        let way = self.one_of(" #| (#)| x#", "");
        let talent = |it: &Ranked| {
            it.name.clone() + &rank(it).map(|rank| way.replace('#', &rank)).unwrap_or_default()
        };
        self.list(it.talents.iter().map(talent).collect())
    }

    fn weapons(&mut self, it: &Profile) -> String {
        let row = |it: &Weapon| {
            let damage = match it.damage {
                Damage::Final(damage) => damage.to_string(),
                Damage::PlusBrawn(bonus) => self.one_of("+@|Brawn+@", bonus),
            };
            let (crit, range) = (it.crit.unwrap_or(0).to_string(), capitalised(it.range.name()));
            [it.name.clone(), it.skill.to_string(), damage, crit, range, listed(&it.qualities)]
        };
        let rows: Vec<_> = it.weapons.iter().map(row).collect();
        let way = self.0.below(6);
        let line = |[name, skill, damage, crit, range, special]: &[String; 6]| {
            let more =
                |lead| if special.is_empty() { String::new() } else { format!("{lead}{special}") };
            match way {
                0 => format!(
                    "{name} ({skill}; Damage {damage}; Critical {crit}; Range [{range}]{})",
                    more("; ")
                ),
                1 => format!(
                    "{name} - {skill} - Damage {damage} - Crit {crit} - {range}{}",
                    more(" - ")
                ),
                _ => format!(
                    "{name}\nSkill: {skill}\nDamage: {damage}\nRange: {range}\nCrit: {crit}{}",
                    more("\nSpecial: ")
                ),
            }
        };
        if way < 3 {
            return rows.iter().map(line).collect::<Vec<_>>().join("\n");
        }
        let header = ["Name|Weapon", "Skill", "Damage|Dmg", "Crit", "Range", "Special|Qualities"];
        self.table(header, rows)
    }

    fn gear(&mut self, it: &Profile) -> String {
        if self.0.one_in(2) {
            let rows = [["Comlink", "1"], ["Stimpack", &it.stimpacks.to_string()]];
            let rows = rows.map(|row| row.map(String::from)).to_vec();
            return self.table(["Item", "Qty|Quantity"], rows);
        }
        let stimpacks = self.one_of("Stimpack x@|@ stimpacks|Stimpacks (@)", it.stimpacks);
        let items = self.0.some(2, &["Comlink".into(), stimpacks]);
        self.list(items)
    }

    fn list(&mut self, items: Vec<String>) -> String {
        let (lead, mark) =
            *self.0.pick(&[("", ", "), ("", "; "), ("", "\n"), ("- ", "\n- "), ("• ", "\n• ")]);
        lead.to_owned() + &items.join(mark)
    }

    /// With its columns in any order.
    fn table<const N: usize>(&mut self, header: [&str; N], rows: Vec<[String; N]>) -> String {
        let order = self.0.some(N, &Vec::from_iter(0..N));
        let all = [header.map(|ways| self.one_of(ways, ""))].into_iter().chain(rows);
        self.rows(all.map(|row| order.iter().map(|&at| row[at].clone()).collect()).collect())
    }

    fn rows(&mut self, mut rows: Vec<Vec<String>>) -> String {
        let marks = [("", "\t"), ("", " | "), ("|", "|"), ("", ","), ("", ";"), ("", " ")];
        let (edge, mark) = *self.0.pick(&marks);
        if edge == "|" {
            rows.insert(1, vec!["---".into(); rows[0].len()]);
        }
        let cell = |it: &String| {
            if mark == "," && it.contains(',') { format!("\"{it}\"") } else { it.clone() }
        };
        let row = |cells: &Vec<String>| {
            format!("{edge}{}{edge}", cells.iter().map(cell).collect::<Vec<_>>().join(mark))
        };
        rows.iter().map(row).collect::<Vec<_>>().join("\n")
    }
}
