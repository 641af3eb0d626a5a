//! How everyone stands, worked out from the events so far.

use serde::Serialize;

use super::some;
use crate::game::Event;
use crate::game::event::Exit;
use crate::game::{Game, Id, Mark, Setup, State};
use crate::rules::Side;

/// One member of the roster at one moment. A vehicle's wounds are hull trauma.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MemberTotals {
    pub wounds: i32,
    pub strain: i32,
    /// Critical injuries or hits that are not healed.
    pub criticals: u8,
    /// Those left of a group or a squadron; 1 for anyone else.
    pub members: u8,
    /// How it left the fight, if it has.
    pub out: Option<Exit>,
    /// Whether it has yet to arrive.
    pub awaited: bool,
}

/// How one with these `marks` and `members` has left the fight, in the words for its kind.
fn exit(marks: enumset::EnumSet<Mark>, members: u8, [dead, down]: [Exit; 2]) -> Option<Exit> {
    match () {
        _ if marks.contains(Mark::Dead) => Some(dead),
        _ if marks.contains(Mark::Gone) => Some(Exit::Fled),
        _ => (members == 0).then_some(down),
    }
}

pub struct RunningTotals<'p> {
    pub setup: &'p Setup,
    pub states: Vec<MemberTotals>,
}

impl<'p> RunningTotals<'p> {
    /// As the encounter at that place starts.
    pub fn new(game: &'p Game, encounter: usize) -> Self {
        Self::at(&game.setups[encounter], &game.starts[encounter])
    }

    /// As things stand at `start`.
    pub fn at(setup: &'p Setup, start: &State) -> Self {
        let pending = start.scene.board.pending;
        let led = setup.squads.iter().filter(|it| !pending.has(it.leader)).map(|it| it.minions);
        let pending = pending - led.collect();
        let combatants =
            start.combatants.iter().zip(&setup.sheets).map(|(it, sheet)| MemberTotals {
                wounds: it.wounds,
                strain: it.strain,
                // Before a fight, named injuries are added as it opens.
                criticals: it.injuries.all.count.saturating_add(
                    sheet.start.injuries.len() as u8 * u8::from(start.scene.board.round == 0),
                ),
                members: if sheet.pooled { it.alive } else { 1 },
                out: exit(it.marks, it.alive, [Exit::Dead, Exit::Down]),
                awaited: pending.has(sheet.id),
            });
        let vehicles = start.vehicles.iter().zip(&setup.vehicles).map(|(it, sheet)| MemberTotals {
            wounds: it.hull_trauma,
            strain: it.system_strain,
            criticals: it.criticals.all.count,
            members: if sheet.pooled { it.ships } else { 1 },
            out: exit(it.marks, it.ships, [Exit::Destroyed, Exit::Adrift]),
            awaited: (sheet.company - pending).is_empty(),
        });
        Self { setup, states: combatants.chain(vehicles).collect() }
    }

    /// The board of the day's next encounter.
    pub fn carried_to(&self, game: &'p Game, encounter: usize) -> Self {
        let (setup, mut next) = (&game.setups[encounter], Self::new(game, encounter));
        for id in setup.sides[Side::Party] {
            let (body, was) = (setup.body(id), self.setup.body(id));
            let vehicle = (body != id && was != id).then_some((body, was));
            for (id, was) in std::iter::once((id, id)).chain(vehicle) {
                let old = self.states[was];
                let lasts = |how: &Exit| !matches!(how, Exit::Stranded | Exit::Fled | Exit::Outrun);
                next.states[id] = MemberTotals {
                    out: old.out.filter(lasts),
                    awaited: next.states[id].awaited,
                    ..old
                };
            }
        }
        next
    }

    pub fn see(&mut self, event: &Event) {
        let states = &mut self.states;
        match *event {
            Event::Wounds { who, total, .. } => states[who].wounds = total,
            Event::Strain { who, total, .. } => states[who].strain = total,
            Event::Heals { who, wounds, strain } => {
                states[who].wounds -= wounds;
                states[who].strain -= strain;
            }
            Event::Members { who, alive } => {
                // A squadron's pilots go with their ships.
                let stats = self.setup.stats(who);
                let pilots = stats.company.when(stats.is_vehicle);
                pilots.into_iter().chain([who]).for_each(|id| states[id].members = alive);
            }
            Event::Injury { who, .. } | Event::CriticalHit { vehicle: who, .. } => {
                states[who].criticals = states[who].criticals.saturating_add(1);
            }
            Event::Mended { who, .. } => {
                states[who].criticals = states[who].criticals.saturating_sub(1);
            }
            Event::Leaves { who, how } => states[who].out = Some(how),
            Event::Rises { who } => states[who].out = None,
            Event::Arrives { who } => {
                for id in self.setup.squad_of(who).map(|it| it.minions).into_iter().chain([who]) {
                    states[id].awaited = false;
                    states[self.setup.body(id)].awaited = false;
                }
            }
            _ => {}
        }
    }

    /// "4 wounds", or "4 hull trauma".
    pub fn wounds(&self, id: Id, amount: i32) -> String {
        match self.setup.stats(id).is_vehicle {
            true => format!("{amount} hull trauma"),
            false => some(amount, "wound"),
        }
    }

    /// "2 strain", or "2 system strain".
    pub fn strain(&self, id: Id, amount: i32) -> String {
        format!("{amount} {}strain", if self.setup.stats(id).is_vehicle { "system " } else { "" })
    }

    /// "9 of 12": `id`'s wounds against its threshold.
    pub fn wound_track(&self, id: Id) -> String {
        format!("{} of {}", self.states[id].wounds, self.setup.roster[id].wound_threshold)
    }

    pub fn strain_track(&self, id: Id) -> String {
        let sheet = self.setup.stats(id);
        let each = sheet.strain_threshold.max(0);
        format!("{} of {}", self.states[id].strain, each * i32::from(sheet.size))
    }

    /// All that is amiss with `id`, in a few words.
    pub fn condition(&self, id: Id) -> String {
        let (state, sheet) = (self.states[id], self.setup.stats(id));
        let (wounds, strain, critical) = match sheet.is_vehicle {
            true => ("hull trauma", "system strain", "critical hit"),
            false => ("wounds", "strain", "critical"),
        };
        let thinned = sheet.pooled && state.members < sheet.size && state.out.is_none();
        let parts = [
            state.out.map(|how| how.to_string()),
            state.awaited.then(|| "never arrived".into()),
            thinned.then(|| format!("{} of {} left", state.members, sheet.size)),
            (state.wounds > 0).then(|| format!("{wounds} {}", self.wound_track(id))),
            (state.strain > 0).then(|| format!("{strain} {}", self.strain_track(id))),
            (state.criticals > 0).then(|| some(state.criticals, critical)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
