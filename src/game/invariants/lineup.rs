//! Random scenarios that are valid, and that use as many rules at once as they can.

use crate::dice::Roller;
use crate::model::*;
use crate::rules::Formation;
use crate::rules::talent::builtin::PLAYED;
use crate::rules::*;
use crate::text::Word;

pub struct Lineups<R>(pub R);

impl<R: Roller> Lineups<R> {
    /// From 0 to `most`.
    fn up_to(&mut self, most: u8) -> u8 {
        self.0.die(most + 1) - 1
    }

    /// Mostly up to `usual`, now and then the `limit` itself.
    fn number(&mut self, usual: u8, limit: u8) -> u8 {
        if self.one_in(60) { limit } else { self.up_to(usual) }
    }

    fn one_in(&mut self, times: u8) -> bool {
        self.0.die(times) == 1
    }

    fn any<W: Word>(&mut self) -> W {
        self.pick(W::ALL)
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.0.tiebreak() as usize % from.len()].clone()
    }

    fn maybe<T>(&mut self, times: u8, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(times).then(|| make(self))
    }

    fn several<T>(
        &mut self,
        least: u8,
        most: u8,
        mut make: impl FnMut(&mut Self, u8) -> T,
    ) -> Vec<T> {
        (0..least + self.up_to(most - least)).map(|place| make(self, place)).collect()
    }

    fn weapon(&mut self, place: u8, mounted: bool) -> Weapon {
        let skill = if mounted { Skill::Gunnery } else { self.pick(&Skill::ALL[..6]) };
        let mut qualities = self.several(0, 4, |all, _| {
            let quality: Quality = all.any();
            Ranked {
                name: quality.to_string(),
                rank: quality.is_rated().then(|| 1 + all.number(3, 19)),
            }
        });
        qualities.sort_by_key(|quality| quality.name.clone());
        qualities.dedup_by_key(|quality| quality.name.clone());
        Weapon {
            name: format!("Weapon {place}"),
            skill,
            characteristic: None,
            damage: if skill.is_melee() {
                Damage::PlusBrawn(self.up_to(4))
            } else {
                Damage::Final(self.number(12, limits::DAMAGE))
            },
            crit: (!self.one_in(6)).then(|| 1 + self.up_to(4)),
            range: if skill.is_melee() {
                RangeBand::Engaged
            } else {
                self.pick(&RangeBand::ALL[1..])
            },
            qualities,
            count: 1 + self.number(2, limits::SUPPLIES - 1),
            arcs: self.maybe(3, |all| vec![all.any()]).filter(|_| mounted).unwrap_or_default(),
            damaged: None,
        }
    }

    fn profile(&mut self, name: String) -> Profile {
        let (kind, weapons) =
            (self.any(), self.several(0, 3, |all, place| all.weapon(place, false)));
        let mut talents = self.several(0, 8, |all, _| Ranked {
            name: all.pick(&PLAYED).name,
            rank: Some(1 + all.number(2, 19)),
        });
        talents.sort_by_key(|talent| talent.name.clone());
        talents.dedup_by_key(|talent| talent.name.clone());
        let pair = weapons
            .first()
            .zip(weapons.last())
            .filter(|(a, b)| a.skill.is_melee() == b.skill.is_melee());
        Profile {
            tags: Vec::new(),
            strain_track: false,
            name,
            kind,
            characteristics: std::array::from_fn(|_| self.number(5, limits::CHARACTERISTIC)),
            soak: self.number(6, limits::SOAK),
            wounds: if self.one_in(60) { limits::THRESHOLD } else { 2 + u16::from(self.up_to(16)) },
            strain: matches!(kind, Kind::Pc | Kind::Nemesis).then(|| 2 + u16::from(self.up_to(14))),
            melee_defense: self.number(2, limits::DEFENSE),
            ranged_defense: self.number(2, limits::DEFENSE),
            silhouette: self.maybe(5, |all| all.number(4, limits::SILHOUETTE)).unwrap_or(1),
            stimpacks: self.number(2, limits::SUPPLIES),
            repair_patches: self.up_to(1),
            reloads: self.up_to(1),
            medical_kit: self.any(),
            skills: self
                .several(0, 12, |all, _| {
                    (all.pick(&Skill::ALL[..28]), all.number(4, limits::SKILL_RANK))
                })
                .into_iter()
                .collect(),
            talents,
            two_weapons: pair
                .filter(|_| self.one_in(4))
                .map(|(a, b)| [a.name.clone(), b.name.clone()]),
            weapons,
            unresolved: Vec::new(),
        }
    }

    fn play(&mut self) -> Play {
        Play {
            tactics: self.maybe(6, Self::any),
            target: self.maybe(4, Self::any),
            spend: self.maybe(3, |all| all.several(1, 3, |all, _| all.any())).unwrap_or_default(),
            range: self.maybe(8, Self::any),
            heal_at: self.maybe(6, |all| 1 + all.up_to(99)),
            flee_at_wounds: self.maybe(8, |all| 1 + all.up_to(99)),
            flee_at_losses: self.maybe(8, |all| 1 + all.up_to(99)),
            surrender: self.maybe(3, |_| true),
            ..Play::default()
        }
    }

    fn side(&mut self, name: &str, vehicles: &[Vehicle], all_aboard: bool) -> Vec<Entry> {
        let mut entries = self.several(1, 4, |all, place| {
            let mut entry = Entry::new(all.profile(format!("{name}{place}")));
            if entry.profile.kind == Kind::Minion {
                entry.size = 1 + u16::from(all.number(5, limits::GROUP_SIZE as u8 - 1));
            }
            entry.count = 1 + u16::from(all.one_in(4));
            entry.start.criticals[0] =
                all.maybe(6, |all| all.number(6, limits::OLD_CRITICALS)).unwrap_or(0);
            entry.start.injuries.extend(
                all.maybe(8, |all| all.pick(&Critical::ALL[..28]))
                    .filter(|_| entry.profile.kind != Kind::Minion),
            );
            entry.start.range = all.maybe(5, Self::any);
            entry.arrives = all
                .maybe(6, |all| Arrival::Round(2 + all.up_to(3)))
                .filter(|_| place > 0)
                .unwrap_or(Arrival::AtStart);
            entry.second_turn = all.one_in(10);
            entry.play = all.play();
            if !vehicles.is_empty() && (all_aboard || all.one_in(3)) {
                entry.aboard = Some(all.pick(vehicles).name);
                entry.seat = all.maybe(3, |all| all.pick(&Seat::ALL[1..]));
            }
            entry
        });
        self.add_squad(&mut entries, name, all_aboard);
        entries
    }

    /// Now and then the last entry leads minions of its own.
    fn add_squad(&mut self, entries: &mut Vec<Entry>, side: &str, flies: bool) {
        let mut minions = Entry::new(self.profile(format!("{side} squad")));
        let can_lead =
            |it: &&mut Entry| it.profile.kind != Kind::Minion && it.aboard.is_some() == flies;
        if let Some(leader) = entries.last_mut().filter(can_lead).filter(|_| self.one_in(3)) {
            (minions.profile.kind, minions.profile.strain) = (Kind::Minion, None);
            minions.size = 1 + u16::from(self.up_to(5));
            minions.aboard = flies.then(|| format!("{side} wing"));
            leader.leads = Some(minions.profile.name.clone());
            leader.formation =
                self.maybe(2, Self::any).filter(|it: &Formation| it.is_for_craft() == flies);
            entries.push(minions);
        }
    }

    fn vehicle(&mut self, name: String) -> Vehicle {
        let silhouette = 2 + self.number(4, limits::SILHOUETTE - 2);
        Vehicle {
            name,
            silhouette,
            speed: self.number(6, limits::SPEED),
            handling: self.up_to(6) as i8 - 3,
            armor: self.number(4, limits::SOAK),
            hull: 4 + u16::from(self.up_to(25)),
            system_strain: 3 + u16::from(self.up_to(12)),
            defense: std::array::from_fn(|zone| {
                self.number(2, limits::DEFENSE) * u8::from(zone < 2 || silhouette > 4)
            }),
            weapons: self.several(0, 3, |all, place| all.weapon(place, true)),
            planetary: self.one_in(4),
            massive: u8::from(silhouette > 5),
            ..Vehicle::default()
        }
    }

    fn environment(&mut self) -> Environment {
        let calm = Environment::default();
        Environment {
            objects: 2,
            concealment: self.up_to(2),
            cover: self.up_to(2),
            terrain: self.maybe(4, Self::any).unwrap_or(calm.terrain),
            water: self.maybe(6, Self::any).unwrap_or(calm.water),
            air: self.maybe(6, Self::any).unwrap_or(calm.air),
            gravity: self.up_to(2) as i8 - 1,
            fire: self.maybe(8, |all| all.up_to(3)).unwrap_or(0),
            soft_ground: self.one_in(2),
            ledge: self.maybe(5, |all| all.pick(&RangeBand::ALL[1..])),
            hazard: self.maybe(4, |all| all.up_to(3)),
        }
    }

    pub fn scenario(&mut self) -> Scenario {
        let (in_space, mixed) = (self.one_in(4), self.one_in(6));
        let mut fleet =
            |name: &str| self.several(1, 2, |all, place| all.vehicle(format!("{name}{place}")));
        let fleets =
            if in_space || mixed { [fleet("Ship"), fleet("Raider")] } else { Default::default() };
        let mut rules = Switches::default();
        for switch in Switches::all().into_iter().filter(|switch| !switch.choices.is_empty()) {
            self.maybe(5, |all| rules.set(switch.name, all.pick(&switch.choices)).unwrap());
        }
        let most_encounters = if self.one_in(3) { 3 } else { 1 };
        let encounters = self.several(1, most_encounters, |all, place| {
            let ashore = in_space && most_encounters > 1 && all.one_in(3);
            let in_space = in_space && !ashore;
            Encounter {
                name: format!("Scene{place}"),
                scale: if in_space { Scale::Planetary } else { Scale::Personal },
                range: all.any(),
                initiative: all.any(),
                max_rounds: 1 + all.number(14, limits::ROUNDS - 1),
                environment: all.environment(),
                objective: Objective {
                    hold_out: all.maybe(6, |all| 1 + all.up_to(4)),
                    escape: all.maybe(10, |all| all.pick(&RangeBand::ALL[2..])),
                    ..Objective::default()
                },
                chase: all.maybe(5, |all| Chase { quarry: all.any() }),
                aboard: ByMember(Vec::from_iter(
                    (ashore || (mixed && !in_space && all.one_in(3)))
                        .then(|| ("party".into(), None)),
                )),
                seats: ByMember(Vec::new()),
                fear: all
                    .maybe(6, |all| Fear { difficulty: 1 + all.up_to(4), upgrades: all.up_to(3) }),
                adversaries: all.side("Foe", &fleets[1], in_space),
                recovery: Recovery {
                    nights: all.up_to(8),
                    bacta_hours: all.up_to(50),
                    ..Recovery::default()
                },
            }
        });
        let wing = |side| Vehicle { silhouette: 3, ..self.vehicle(format!("{side} wing")) };
        let wings = ["Hero", "Foe"].map(wing).into_iter().filter(|_| in_space);
        let wings = wings.map(|it| Vehicle { defense: [it.defense[0], it.defense[1], 0, 0], ..it });
        let vehicles = fleets.concat().into_iter().chain(wings).collect();
        Scenario {
            ruleset: if in_space || mixed { Ruleset::StarWars } else { self.any() },
            rules,
            tactics: BySide([self.any(), self.any()]),
            party: self.side("Hero", &fleets[0], in_space),
            vehicles,
            encounters,
            ..Scenario::default()
        }
    }
}
