//! What a ruling can ask of a fight.

use super::bench::Bench;
use crate::game::Event;
use crate::game::Id;
use crate::game::state::history::Mark;
use crate::rules::talent::Ongoing;
use crate::rules::{Skill, Status};
use crate::text::Word;

fn yes_no(holds: bool) -> String {
    if holds { "yes" } else { "no" }.into()
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "none".into() } else { items.join(" ") }
}

impl Bench {
    /// A fact about someone, about the fight, or a list of what the latest deed brought about.
    pub fn read(&self, words: &[&str]) -> String {
        let (board, last) = (&self.field.board, || self.last.expect("an attack"));
        match words {
            // Advantage and Triumphs, or Threat and Despairs, that the latest attack has left.
            ["luck"] => format!("{} {}", last().unspent.advantage, last().unspent.triumph),
            ["trouble"] => format!("{} {}", last().unspent.threat, last().unspent.despair),
            ["destiny"] => format!("{} {}", board.destiny.0[0], board.destiny.0[1]),
            ["outcome"] => self
                .ended
                .or(self.field.outcome())
                .map_or("open".into(), |outcome| format!("{outcome:?}")),
            ["ending"] => {
                let quarry = self.field.setup.goal.quarry.expect("a chase");
                let outcome = self.ended.or(self.field.outcome());
                let ending = outcome.and_then(|outcome| self.field.chase_ending(quarry, outcome));
                ending.map_or("open".into(), |ending| ending.to_string())
            }
            ["action"] => yes_no(board.turn.action),
            // How many stand on each side, with minions counted singly.
            ["heads"] => format!("{} {}", board.heads.0[0], board.heads.0[1]),
            // Each handful of dice that the latest deed rolled.
            ["handfuls"] => listed(self.roller.pools.iter().map(ToString::to_string)),
            // What stood to be added to an injury's roll when a talent was last offered.
            ["stakes"] => self.player.injury_bonus.to_string(),
            // Those that are free, and those that can be had at all.
            ["manoeuvres"] => format!("{} {}", board.turn.free, board.turn.left),
            // Net successes, Advantage, Triumphs and Despairs of the latest roll, as it ended.
            ["result"] => listed(
                self.observer
                    .iter()
                    .rev()
                    .find_map(|event| match *event {
                        Event::Attack { rolled, .. }
                        | Event::Check { rolled, .. }
                        | Event::Reroll { rolled, .. }
                        | Event::Result { rolled, .. } => Some(rolled),
                        _ => None,
                    })
                    .into_iter()
                    .flat_map(|it| [it.success, it.advantage, it.triumph, it.despair])
                    .map(|it| it.to_string()),
            ),
            [kind] => listed(self.observer.iter().filter_map(|event| self.told(kind, event))),
            [who, what @ ..] => self.fact(self.id(who), what),
            [] => panic!("nothing is read"),
        }
    }

    fn told(&self, kind: &str, event: &Event) -> Option<String> {
        Some(match (kind, *event) {
            ("pool", Event::Attack { pool, .. } | Event::Check { pool, .. }) => pool.to_string(),
            ("skill", Event::Check { skill, .. }) => skill.name().into(),
            ("order", Event::Slot { owner: who }) | ("turns", Event::Turn { who }) => {
                self.name(who).into()
            }
            ("target", Event::Attack { target, .. }) => self.name(target).into(),
            ("weapon", Event::Attack { mode, .. }) => {
                self.field.stats(mode.owner).weapons[mode.weapon].name.clone()
            }
            ("end", Event::End { outcome, rounds }) => format!("{outcome:?} {rounds}"),
            ("bought", Event::Bought { what, .. }) => format!("{what:?}"),
            ("mishap", Event::Mishap { what, .. }) => format!("{what:?}"),
            ("made", Event::Manoeuvre { what, .. }) => format!("{what:?}"),
            ("end" | "bought" | "mishap" | "made", _) => return None,
            ("thrown", Event::Force { dice, .. }) => dice.to_string(),
            ("thrown", _) => return None,
            ("dealt", Event::Hit { dealt, .. }) => dealt.to_string(),
            ("crit", Event::Injury { roll, bonus, .. }) => (i32::from(roll) + bonus).to_string(),
            ("injury", Event::Injury { injury, .. }) => format!("{injury:?}"),
            ("paid", Event::Manoeuvre { paid, .. }) => paid.name().into(),
            ("talent", Event::Talent { who, .. }) => self.name(who).into(),
            ("pool" | "skill" | "order" | "turns" | "target" | "weapon", _) => return None,
            ("dealt" | "crit" | "injury" | "paid" | "talent", _) => return None,
            _ => panic!("{kind} is no reading"),
        })
    }

    fn fact(&self, id: Id, words: &[&str]) -> String {
        if self.field.is_vehicle(id) {
            return self.vehicle_fact(id, words);
        }
        let (field, combatant) = (&self.field, &self.field[id]);
        match words {
            ["wounds"] => combatant.wounds.to_string(),
            ["strain"] => combatant.strain.to_string(),
            ["alive"] => combatant.alive.to_string(),
            ["crits"] => combatant.injuries.all.count.to_string(),
            ["soak"] => combatant.soak.to_string(),
            ["damage"] => combatant.damage_dealt.to_string(),
            ["stimpacks"] => combatant.stimpacks.to_string(),
            ["characteristics"] => listed(combatant.characteristics.iter().map(u8::to_string)),
            // Melee, then ranged, as on a sheet.
            ["defence"] => format!("{} {}", combatant.defense[1], combatant.defense[0]),
            // Its minions in position, and their formation.
            ["squad"] => field.squad_led_by(id).map_or("none".into(), |squad| {
                let formation = combatant.squad.formation.map_or("loose", Word::name);
                format!("{} {formation}", field.in_position(squad))
            }),
            ["force"] => field.force_dice(id).to_string(),
            ["barred"] => listed(field.barred(id).into_iter().map(|foe| self.name(foe).into())),
            ["has", what] => field.ongoing(id, Ongoing::parse(what).expect(what)).to_string(),
            ["staggered"] => combatant.staggered.to_string(),
            ["immobilised"] => combatant.immobilised.to_string(),
            ["disoriented"] => combatant.disoriented.to_string(),
            ["burning"] => combatant.burning.to_string(),
            ["prone"] => yes_no(combatant.status.contains(Status::Prone)),
            ["distracted"] => yes_no(combatant.status.contains(Status::Distracted)),
            ["targetable"] => yes_no(field.board.targetable.has(id)),
            ["dying"] => yes_no(combatant.injuries.are_mortal()),
            ["state"] => self.state(id).into(),
            ["range", other] => field.band(id, self.id(other)).name().into(),
            // The pool of an attack in which nothing is chosen, or of a Simple check.
            ["at", target, how @ ..] => field
                .dice(&field.declare(id, self.id(target), self.mode(id, how)))
                .pool()
                .to_string(),
            ["check", skill] => {
                let dice = field.check_dice(id, Skill::parse(skill).expect(skill));
                field.after_removals(id, dice).pool().to_string()
            }
            ["reaching", target, how @ ..] => {
                yes_no(field.reaches(id, self.id(target), self.mode(id, how)))
            }
            ["ready", how @ ..] => yes_no(field.is_ready(id, self.mode(id, how))),
            ["holding", weapon] => {
                yes_no(combatant.held >> self.mode(id, &[weapon]).weapon & 1 == 1)
            }
            _ => panic!("{words:?} is no fact"),
        }
    }

    fn vehicle_fact(&self, id: Id, words: &[&str]) -> String {
        let vehicle = self.field.vehicle(id);
        match words {
            ["wounds"] => vehicle.hull_trauma.to_string(),
            ["strain"] => vehicle.system_strain.to_string(),
            ["alive"] => vehicle.ships.to_string(),
            ["crits"] => vehicle.criticals.all.count.to_string(),
            ["soak"] => vehicle.armour.to_string(),
            _ => panic!("{words:?} is no fact about a vehicle"),
        }
    }

    fn state(&self, id: Id) -> &'static str {
        let (board, marks) = (&self.field.board, self.field[id].marks);
        match () {
            _ if marks.contains(Mark::Dead) => "dead",
            _ if marks.contains(Mark::Gone) => "gone",
            _ if board.pending.has(id) => "away",
            _ if board.standing.has(id) => "up",
            _ => "down",
        }
    }
}
