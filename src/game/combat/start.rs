//! The start of an encounter, and those who come to it late.

use crate::dice::Roller;
use crate::game::event::Event;
use crate::game::field::Field;
use crate::game::fight::Fight;
use crate::game::observer::Observer;
use crate::game::player::Player;
use crate::game::record::LeftStanding;
use crate::game::set::{Id, Set};
use crate::game::setup::sheet::Sheet;
use crate::game::setup::vehicle::VehicleSheet;
use crate::game::setup::{ArrivesOn, Setup};
use crate::game::state::combatant::Combatant;
use crate::game::state::line::HOME;
use crate::game::state::vehicle::VehicleState;
use crate::game::state::weapon::WeaponState;
use crate::game::state::{Board, Counter, Scene, State};
use crate::hint::rarely;
use crate::rules::minion::group_ranks;
use crate::rules::talent::When;
use crate::rules::{Critical, Quality, RangeBand, Scale, Side};

fn fresh_combatant(sheet: &Sheet, setup: &Setup) -> Combatant {
    // A grenade has to be taken out, unless it is what the profile leads with.
    let out = sheet
        .weapons
        .iter()
        .enumerate()
        .filter(|(place, weapon)| weapon.is_held() && (*place == 0 || !weapon.is_thrown()));
    Combatant {
        held: out.fold(0, |bits, (place, _)| bits | 1 << place) & !sheet.broken_weapons(),
        unusable: sheet.broken_weapons(),
        needs_extra_dice: setup.stats(sheet.body).weapons.iter().any(|weapon| weapon.damaged > 0),
        bearable: sheet.bearable(sheet.size),
        soak: sheet.soak.into(),
        characteristics: sheet.characteristics,
        size: sheet.size,
        alive: sheet.size,
        ranks: group_ranks(sheet.size, &setup.rules),
        stimpacks: sheet.stimpacks,
        repair_patches: sheet.repair_patches,

        reloads: sheet.reloads,
        ..Combatant::default()
    }
}

fn fresh_vehicle(sheet: &VehicleSheet) -> VehicleState {
    VehicleState {
        armour: sheet.soak.into(),
        unusable: sheet.broken_weapons(),
        size: sheet.size,
        ships: sheet.size,
        speed: sheet.top_speed,
        top_speed: sheet.top_speed,
        handling: sheet.handling,
        defense: sheet.defense,
        airless_from: u8::MAX,
        ..VehicleState::default()
    }
}

impl Setup {
    /// `owner`'s weapon at that place, as its sheet has it.
    pub fn fresh_weapon(&self, owner: Id, at: usize) -> WeaponState {
        let (owner, weapon) = (self.stats(owner), &self.stats(owner).weapons[at]);
        let ammo = u16::from(weapon.rating(Quality::LimitedAmmo));
        let fresh = WeaponState { damage: weapon.damaged, ..WeaponState::default() };
        match owner.is_vehicle {
            // Every mount has its load, and there is no reloading in flight.
            true => {
                WeaponState { ammo: ammo * u16::from(weapon.count), mounts: weapon.count, ..fresh }
            }
            false => WeaponState { ammo, spares: weapon.count - 1, mounts: 1, ..fresh },
        }
    }
}

impl<'p> Field<'p> {
    /// `setup` with everyone fresh, and no one yet on the field.
    pub fn lay_out(setup: &'p Setup) -> Self {
        let scene = Scene {
            board: Board { pending: (0..setup.people).collect(), ..Board::default() },
            weapons: setup
                .all_stats()
                .flat_map(|it| (0..it.weapons.len()).map(|at| setup.fresh_weapon(it.id, at)))
                .collect(),
            counters: vec![Counter::default(); setup.counters],
            ..Scene::default()
        };
        let combatants = setup.sheets.iter().map(|sheet| fresh_combatant(sheet, setup)).collect();
        let vehicles = setup.vehicles.iter().map(fresh_vehicle).collect();
        let mut field = Self::new(setup, &State { combatants, vehicles, scene });
        for id in 0..setup.people {
            field.commit_beforehand(id);
            field.refresh(id);
            field.board.line.put(id, 0);
        }
        field
    }

    /// The band at which `id` starts from the other side.
    pub fn starting_range(&self, id: Id) -> RangeBand {
        self.sheet(id)
            .company
            .into_iter()
            .find_map(|member| self.sheet(member).start.range)
            .unwrap_or(self.setup.range)
    }

    /// Puts everyone in `present` at their starting places.
    pub fn deploy(&mut self, present: Set) {
        let (setup, scale) = (self.setup, self.setup.scale);
        let front = HOME + scale.gap(setup.range);
        for id in present {
            let gap = scale.gap(self.starting_range(id));
            self.put(id, if self.sheet(id).side == Side::Party { front - gap } else { HOME + gap });
        }
        let engaged = present.such_that(|id| {
            scale == Scale::Personal && self.starting_range(id) == RangeBand::Engaged
        });
        for id in engaged {
            let foes = present & setup.sides[self.sheet(id).side.other()];
            let Some(foe) = self.nearest(id, foes.preferring(engaged)).first() else { continue };
            // With the encounter itself engaged, all join one engagement.
            let hub = engaged.first().filter(|_| setup.range == RangeBand::Engaged).unwrap_or(foe);
            if hub != id && self[id].engaged.is_empty() {
                self.put(id, self[hub].place);
                self.engage(id, hub);
            }
        }
    }
}

impl<'p, P: Player, R: Roller, O: Observer<'p>> Fight<'p, P, R, O> {
    /// Brings what the board says of `id` into line with the wounds it starts with.
    pub(in crate::game) fn note_starting_state(&mut self, id: Id) {
        self.field.note_healing(id);
        self.field.refresh(id);
        self.field.note_upkeep(id);
        if self.field.sheet(id).pooled {
            self.recount(id);
        }
    }

    /// Begins the day, as far as its first turn.
    #[inline]
    pub fn start(&mut self) {
        self.field.restore(&self.game.setups[0], &self.game.starts[0]);
        self.open_day();
        if rarely(self.field.setup.now.is_some()) {
            return self.resume();
        }
        self.begin();
        self.start_round();
    }

    /// Takes up an encounter that is under way, rolling what the scenario leaves open.
    #[cold]
    fn resume(&mut self) {
        let (setup, board) = (self.field.setup, self.field.board);
        self.standing.clear();
        self.standing.resize(usize::from(board.round) - 1, LeftStanding { heads: board.heads });
        if setup.uses_destiny {
            self.see(Event::Destiny(board.destiny));
        }
        for (id, sheet) in setup.sheets.iter().enumerate() {
            for injury in [Critical::HorrificInjury, Critical::GruesomeInjury] {
                if sheet.start.injuries.contains(&injury) && !sheet.start.gives_loss_from(injury) {
                    self.lose_characteristic(id, injury == Critical::GruesomeInjury);
                }
            }
        }
        if self.field.slots.order.is_empty() {
            self.roll_initiative_in_hindsight();
        } else {
            self.order_slots();
        }
        self.see(Event::Round(board.round));
    }

    #[inline]
    pub(in crate::game) fn open_day(&mut self) {
        self.player.begin(&self.field);
        self.see(Event::Encounter(0));
        self.field.board.destiny = self.first_destiny(self.game.destiny);
        if self.field.setup.has_events && self.field.setup.now.is_none() {
            self.carry_old_injuries(self.field.setup.sides[Side::Party]);
        }
    }

    fn carry_old_injuries(&mut self, those: Set) {
        for id in those {
            let start = &self.field.sheet(id).start;
            for &injury in &start.injuries {
                self.field[id].injuries.all.add(injury.severity());
                if start.gives_loss_from(injury) {
                    self.field[id].put_in_force(injury);
                } else if injury.outlasts_encounter(self.field.setup.ruleset)
                    || injury == Critical::GruesomeInjury
                {
                    self.suffer(id, injury);
                }
            }
        }
    }

    /// All that comes before the first round.
    #[inline]
    pub(in crate::game) fn begin(&mut self) {
        let (setup, present) = (self.field.setup, self.field.board.standing);
        self.standing.clear();
        if setup.uses_destiny {
            self.see(Event::Destiny(self.field.board.destiny));
        }
        if setup.has_events {
            self.carry_old_injuries(setup.sides[Side::Adversaries]);
            present.into_iter().for_each(|id| self.react_to(When::Starting, id, None));
        }
        self.roll_initiative();
        if setup.has_events {
            present.into_iter().for_each(|id| self.on_entering(id));
        }
    }

    /// What entering the fight does to `id`, and to those who see it.
    pub(in crate::game) fn on_entering(&mut self, id: Id) {
        let setup = self.field.setup;
        if let Some(fear) = setup.fear.filter(|_| setup.sides[Side::Party].has(id)) {
            self.fear(id, fear.difficulty, fear.upgrades);
        }
        if self.field.sheet(id).has_moment(When::Arriving) {
            self.trigger(id, When::Arriving, None);
        }
        for foe in self.field.foes_engaged(id) {
            self.trigger(id, When::Engaged, Some(foe));
        }
    }

    pub(in crate::game) fn arrive(&mut self, id: Id) {
        let (setup, sheet) = (self.field.setup, self.field.sheet(id));
        let range = self.field.starting_range(id);
        let shipmate = (sheet.body != id)
            .then(|| (setup.vehicle(sheet.body).company & self.field.board.standing).first())
            .flatten();
        // A quarry keeps together.
        let keeps_up = setup.is_quarry(id) && sheet.start.range.is_none();
        let shipmate = shipmate.or(self.field.friends(sheet).when(keeps_up).first());
        let foes = setup.sides[sheet.side.other()] - self.field.board.pending;
        // Range is taken from the enemy's rear, not from someone who has charged.
        let rearward = if sheet.side == Side::Party { 1.0 } else { -1.0 };
        let rear = foes
            .preferring(self.field.board.standing)
            .best(|foe| rearward * f32::from(self.field[foe].place));
        match (shipmate, rear) {
            (Some(shipmate), _) => self.field.put(id, self.field[shipmate].place),
            (None, Some(foe)) => {
                self.field.put(id, self.field[foe].place);
                self.field.set_gap(id, foe, setup.scale.gap(range));
                let is_close = range == RangeBand::Engaged && setup.scale == Scale::Personal;
                if is_close && self.field.is_present(foe) {
                    self.field.engage(id, foe);
                }
            }
            (None, None) => {}
        }
        self.enter(id);
        if self.field.squad_led_by(id).is_some() {
            self.field.note_squad(id);
        }
        // An old wound's last round is its first in the fight.
        self.field[id].injuries.last_round = self.field.board.round;
        self.see(Event::Arrives { who: id });
        self.add_slot(id);
        self.on_entering(id);
    }

    #[inline(never)]
    pub(in crate::game) fn bring_in_latecomers(&mut self) {
        let setup = self.field.setup;

        let Board { round: now, standing, pending, .. } = self.field.board;
        for &(id, arrives_on) in setup.latecomers.iter().filter(|&&(id, _)| pending.has(id)) {
            let due = match arrives_on {
                ArrivesOn::Round(round) => now >= round,
                ArrivesOn::Fallen(those) => !those.meets(standing | pending),
            };
            if due {
                self.arrive(id);
            }
        }
    }

    /// Puts `id` on the field.
    pub(in crate::game) fn enter(&mut self, id: Id) {
        let (sheet, alive) = (self.field.sheet(id), self.field[id].alive);
        let stands_for = self.field.sheet(id).company.first().unwrap_or(id);
        let board = &mut self.field.board;
        board.pending -= Set::of(id);
        board.standing |= Set::of(id);
        board.targetable |= Set::of(stands_for);
        board.heads[sheet.side] += u16::from(alive);
        if sheet.body != id {
            self.field.note_crew(sheet.body);
        }
    }
}
