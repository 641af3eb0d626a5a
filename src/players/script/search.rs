//! The search for a script: every weapon, from every sensible range, with every use of the
//! manoeuvres that are left over.

use crate::players::force::pips::attack_worth;
use arrayvec::ArrayVec;

use super::situation::{STRAIN_WORTH, Situation};
use super::step::is_move;
use super::step::{Candidate, ScriptStep};
use crate::dice::Dice;
use crate::game::{Effect, Harm, Mode, Modifiers, RANGED, Sheet, Stats, Style, for_size};
use crate::players::habits::Habits;
use crate::players::talents::worth_paying;
use crate::players::view::Known;
use crate::players::worth::{AttackEstimate, exposure};
use crate::rules::range::widening;
use crate::rules::talent::{AttackGain, DiceGain, Fact, Trait, When};
use crate::rules::{Quality, RangeBand, Scale, Status};

/// How much the next turn counts against this one, and all later turns together.
const NEXT_TURN: f32 = 0.6;
const LATER_TURNS: f32 = NEXT_TURN / (1.0 - NEXT_TURN);
/// An attack worth less than this, even aimed.
const HOPELESS: f32 = 0.3;
/// An order to keep a range outweighs any attack, for each manoeuvre that it is missed by.
const DISOBEDIENCE: f32 = 1000.0;

/// A way to fight is not settled for if it is worth less than this share of its best weapon's, which
/// counts for this much less with each move that it is away. Then any other comes first.
const ENOUGH: f32 = 0.7;
const EACH_MOVE: f32 = 0.93;
const SETTLING: f32 = 100.0;
/// What an attack counts for with no ranks, to someone who is trained with another weapon. Its
/// talents, and those that defend it, tend to go with its training.
const UNTRAINED: f32 = 0.75;

/// How a kind of player weighs things, in wounds dealt.
struct Weights {
    /// A wound expected each round from now on.
    danger: f32,
    strain: f32,
    /// The bother of each move.
    moving: f32,
    /// The moves that it expects the enemy to make before shooting.
    foresight: u8,
    /// Strain dealt, against wounds.
    stunning: f32,
}

const TYPICAL: Weights =
    Weights { danger: 1.8, strain: 0.6, moving: 0.6, foresight: 0, stunning: 1.0 };
const RUTHLESS: Weights =
    Weights { danger: 0.9, strain: 0.15, moving: 0.05, foresight: 1, stunning: 1.1 };

/// What must be done before an attack, in order. No plan looks further ahead than this.
type Steps = ArrayVec<ScriptStep, 48>;

struct Search<'p> {
    estimate: AttackEstimate<'p>,
    at: Situation,
    weights: Weights,
    /// The distance that it is ordered to keep.
    ordered: Option<u8>,
    /// The worth of later turns with its best weapon, from as far off as that works.
    standard: f32,
    /// Whether it gives up no attack to get to that distance.
    fights_on_the_way: bool,
    best: (f32, Candidate),
}

#[cold]
pub(super) fn best(known: Known, sheet: &Sheet, target: &Stats, at: Situation) -> Candidate {
    let bystanders = (!at.target.crowded).then_some(at.target.closer.bystanders());
    let idle = Candidate {
        steps: [ScriptStep::NONE; 2],
        mode: 0,
        attacks: false,
        worth: 0.0,
        is_soaked: false,
    };
    let mut search = Search {
        estimate: AttackEstimate {
            known,
            attacker: sheet,
            target,
            members: at.target.members.max(1),
            bystanders,
        },
        at,
        weights: if known.habits(sheet.id).orders.is_ruthless() { RUTHLESS } else { TYPICAL },
        ordered: known.habits(sheet.id).orders.range.map(distance_of),
        standard: 0.0,
        fights_on_the_way: false,
        best: (f32::MIN, idle),
    };
    search.weights.danger *= match known.habits(sheet.id).orders.bold {
        Some(true) => 0.3,
        Some(false) => 2.0,
        None => 1.0,
    };
    if !sheet.tracks_strain() {
        // A rival pays for strain in wounds.
        search.weights.strain = 1.6;
    }
    let usable = |mode: &Mode| {
        mode.weapons & at.unusable == 0
            && known.habits(sheet.id).orders.unused_modes.unbounded_shr(mode.place as u32) & 1 == 0
            && !(at.maimed && mode.two_handed)
            && !(at.target.crowded && mode.thrown && mode.strike.qualities.has(Quality::Blast))
            && (mode.style != Style::Stun
                || known.habits(sheet.id).orders.stuns.unwrap_or(at.target.closer.stun_pays()))
    };
    // A brawler throws its blade, or strikes from afar, only when it cannot come to blows.
    let is_last_resort =
        |mode: &Mode| mode.style == Style::Form && !mode.melee && known.habits(sheet.id).brawler;
    let modes = || sheet.modes.iter().enumerate().filter(|(_, mode)| usable(mode));
    if search.ordered.is_none() {
        let offers = modes().filter(|it| !it.1.thrown && !is_last_resort(it.1));
        search.standard =
            offers.map(|(_, mode)| search.with_least_walking(mode)).fold(0.0, f32::max);
    }
    let first_choices = || modes().filter(|it| !is_last_resort(it.1));
    let for_the_way = search.modes_for_the_way(first_choices());
    search.fights_on_the_way = !for_the_way.is_empty();
    first_choices()
        .filter(|(place, _)| for_the_way.is_empty() || for_the_way.contains(place))
        .for_each(|(place, mode)| search.try_mode(place, mode));
    if !search.best.1.attacks {
        modes()
            .filter(|it| is_last_resort(it.1))
            .for_each(|(place, mode)| search.try_mode(place, mode));
    }
    if let Some(goal) = search.ordered {
        let steps = search.walk(goal, false);
        let score = if search.fights_on_the_way { f32::MIN / 2.0 } else { -0.8 * DISOBEDIENCE };
        search.offer(score, Candidate { steps: search.start_on(&steps), ..idle });
    }
    search.best.1
}

fn distance_of(band: RangeBand) -> u8 {
    if band == RangeBand::Engaged { 0 } else { 1 + Scale::Personal.gap(band) }
}

fn band_at(distance: u8) -> RangeBand {
    distance.checked_sub(1).map_or(RangeBand::Engaged, |gap| Scale::Personal.band(gap))
}

impl<'p> Search<'p> {
    fn sheet(&self) -> &'p Sheet {
        self.estimate.attacker
    }

    fn habits(&self) -> &'p Habits {
        self.estimate.known.habits(self.sheet().id)
    }

    fn offer(&mut self, score: f32, script: Candidate) {
        if score > self.best.0 {
            self.best = (score, script);
        }
    }

    /// The talents that a manoeuvre can ready for an attack in `mode` from `goal`.
    fn readiable(&self, mode: &Mode, goal: u8) -> impl Iterator<Item = (usize, &'p Effect)> {
        let (facts, skill, willing) = (mode.facts(band_at(goal)), mode.skill, self.at.would_strain);
        let pays = willing && self.sheet().tracks_strain();
        self.sheet().effects(When::Attacking).iter().enumerate().take(128).filter(
            move |(_, effect)| {
                effect.manoeuvre
                    && effect.works_with(skill)
                    && facts.cover(effect.needs)
                    && (pays || effect.strain.max(effect.strain_up_to) == 0)
            },
        )
    }

    /// Whether attacking in `mode` from the distance `goal` is worth a thought.
    fn is_sensible(&self, mode: &Mode, goal: u8) -> bool {
        let (from, band) = (self.at.target.distance, band_at(goal));
        let reach = || {
            let further = self
                .readiable(mode, goal)
                .map(|(_, effect)| effect.modifiers(effect.strain_up_to).count(AttackGain::Reach));
            (mode.reach as u8)
                .saturating_add(further.max().unwrap_or(0))
                .saturating_add(mode.at[band as usize].count(AttackGain::Reach))
        };
        let stays_pinned = goal == 0 || (goal == from && self.at.pinned);
        let at_band_edge = goal == distance_of(band);
        let backs_off = goal == 1
            || self.ordered.is_some_and(|ordered| goal <= ordered)
            || (self.habits().orders.is_ruthless() && goal == 2);
        // A marksman waits for its weapon to be ready.
        let waits = self.at.has_fired_slowly && self.at.unusable != 0 && !self.habits().brawler;
        let stays_back = self.habits().orders.holds_ground || waits;
        (goal == from || (at_band_edge && (goal < from || backs_off)))
            && !(stays_back && goal < from)
            && (goal == from || !self.estimate.known.is_chase())
            && !(stays_pinned && mode.engaged.is_none())
            && (goal > 0
                || from == 0
                || mode.reach == RangeBand::Engaged
                || self.ordered == Some(0))
            && (band <= mode.reach || band as u8 <= reach())
    }

    /// The manoeuvres that get it to `goal`, and on its feet if it must be.
    fn walk(&self, goal: u8, must_stand: bool) -> Steps {
        let (at, sheet) = (&self.at, self.sheet());
        let mut moves = 0;
        let mut distance = at.target.distance;
        if at.pinned && goal != distance && distance > 0 {
            moves += 1;
        }
        while distance < goal {
            let step = distance.checked_sub(1).map_or(1, widening);
            (moves, distance) = (moves + step, distance + step);
        }
        let (step, done) = if goal < at.target.distance {
            // What was put toward one step is no help with the next.
            (ScriptStep::CLOSE, at.stride.min(sheet.movement.manoeuvres as i8 - 1))
        } else {
            (ScriptStep::WITHDRAW, -at.stride)
        };
        let moves = (moves + at.target.distance.saturating_sub(goal)) * sheet.movement.manoeuvres;
        let moves = moves.saturating_sub(done.max(0) as u8).max(moves.min(1));
        let stands = at.posture.contains(Status::Prone)
            && (moves > 0 || must_stand)
            && !sheet.traits.has(Trait::JumpUp);
        stands
            .then_some(ScriptStep::STAND)
            .into_iter()
            .chain(std::iter::repeat_n(step, moves.into()))
            .collect()
    }

    /// All that must be done before an attack in `mode` from `goal`.
    fn steps(&self, mode: &Mode, goal: u8) -> Steps {
        let mut steps = self.walk(goal, mode.melee);
        let moves = !steps.is_empty();
        let missing = (0..32).filter(|weapon| (mode.hands & !self.at.held) >> weapon & 1 == 1);
        steps.extend(
            missing
                .skip(
                    usize::from(self.sheet().traits[Trait::QuickDraw])
                        * usize::from(self.at.dropped == 0),
                )
                .map(|weapon| ScriptStep(ScriptStep::DRAW + weapon)),
        );
        let (weapon, done) = self.at.prepared;
        let done = if usize::from(weapon) == mode.weapon && !moves { done } else { 0 };
        let to_do = mode.strike.qualities[Quality::Prepare].min(20).saturating_sub(done);
        steps.extend(std::iter::repeat_n(ScriptStep::PREPARE, to_do.into()));
        steps
    }

    /// How many of `steps` the terrain and its own bulk let it take this turn.
    fn possible(&self, steps: &[ScriptStep]) -> usize {
        let mut moves = usize::from(self.at.moves > 0);
        let most_moves = if self.sheet().traits.has(Trait::Ponderous) { 1 } else { 2 };
        let allowed = steps.iter().take_while(|step| {
            moves += usize::from(is_move(step));
            moves <= most_moves || !is_move(step)
        });
        allowed.count().min(self.at.left.into())
    }

    /// The first of `steps`, for a turn with no attack.
    fn start_on(&self, steps: &[ScriptStep]) -> [ScriptStep; 2] {
        let climbs = steps.iter().any(is_move) && self.sheet().movement.climbs;
        let paid = self.at.free
            + u8::from(self.at.action && !climbs)
            + u8::from(self.at.would_strain && self.at.free == 0);
        let taken = self.possible(steps).min(paid.into());
        std::array::from_fn(|place| if place < taken { steps[place] } else { ScriptStep::NONE })
    }

    /// The worth of an attack in `mode` from `goal` with `modifiers` added.
    fn attack(&self, mode: &Mode, goal: u8, added: &Modifiers) -> f32 {
        let (at, sheet, band) = (&self.at, self.sheet(), band_at(goal));
        let mut modifiers = mode.at[band as usize];
        modifiers += added;
        // A talent that is only for a pair of weapons is a reason to use them.
        let is_for_it = |it: &&Effect| {
            it.chosen
                && !it.manoeuvre
                && it.needs.has(Fact::TwoWeapons)
                && it.works_with(mode.skill)
                && mode.facts(band).cover(it.needs)
        };
        for effect in
            sheet.effects(When::Attacking).iter().filter(is_for_it).filter(|_| at.would_strain)
        {
            modifiers += effect.modifiers(0);
        }
        if band as u8 > (mode.reach as u8).saturating_add(modifiers.count(AttackGain::Reach)) {
            return f32::MIN;
        }
        let guard = at.target.guard[usize::from(mode.melee)];
        let mut dice =
            Dice::skill(sheet.characteristics[mode.characteristic as usize], mode.ranks(at.ranks))
                + guard
                + for_size(modifiers.dice, mode, sheet.silhouette, self.estimate.target.silhouette);
        let mut estimate = self.estimate;
        if !mode.melee {
            let pinned = goal == 0 || (at.pinned && goal == at.target.distance);
            dice += Dice::difficulty(mode.engaged.unwrap_or(0) * u8::from(pinned))
                + Dice::difficulty_upgrades(at.target.crowded.into());
            estimate.bystanders = estimate.bystanders.filter(|_| goal > 0);
        }
        let pool = mode.eased(dice, &modifiers, band, guard.setbacks()).pool();
        let track = match self.habits().orders.stuns {
            _ if mode.strike.harm == Harm::Wounds || !estimate.target.tracks_strain() => 1.0,
            Some(true) => 2.0 * STRAIN_WORTH[usize::from(at.target.closer.strained())],
            _ => self.weights.stunning * STRAIN_WORTH[usize::from(at.target.closer.strained())],
        };
        let is_trained = |it: &Mode| it.ranks(at.ranks) >= 2 && sheet.weapons[it.weapon].listed;
        let is_amiss = mode.ranks(at.ranks) == 0
            && !mode.thrown
            && mode.power.is_none()
            && sheet.modes.iter().any(is_trained);
        track
            * if is_amiss { UNTRAINED } else { 1.0 }
            * attack_worth(sheet, mode, band, estimate.worth(mode, &modifiers, pool))
    }

    /// What it costs to be at `goal` from now on, in cover or lying down.
    fn danger(&self, goal: u8, covered: bool, prone: bool) -> f32 {
        let (known, sheet) = (self.estimate.known, self.sheet());
        let worn = if known.rules.cover_stacks == crate::rules::switches::YesNo::Yes {
            0
        } else {
            sheet.provided[RANGED]
        };
        let setback =
            known.environment.cover.saturating_sub(worn) * u8::from(covered) + u8::from(prone);
        let gap = goal.saturating_sub(1 + self.weights.foresight);
        self.weights.danger * exposure(known, sheet, gap, setback)
    }

    /// The worth of the turns after this one, spent attacking from `goal`.
    fn later(&self, mode: &Mode, goal: u8) -> f32 {
        let aimed = Modifiers::of(Dice::boost(1));
        let lasting = |other: &&Mode| {
            !other.thrown && other.weapons & self.at.unusable == 0 && other.style != Style::Stun
        };
        // A talent that takes the aim's place is no reason to fight from somewhere else.
        let reaching = |other: &Mode| self.attack(other, goal, &aimed).max(0.0);
        let rate = |other: &Mode| {
            reaching(other) / f32::from(1 + other.strike.qualities[Quality::SlowFiring].min(20))
        };
        // After a grenade, or a blow with an empty hand, it goes back to what it holds.
        let in_hand = |other: &&Mode| other.hands & !self.at.held == 0;
        let own = if mode.thrown { 0.5 * rate(mode) } else { rate(mode) };
        let kept = mode.thrown || mode.hands == 0;
        LATER_TURNS
            * self
                .sheet()
                .modes
                .iter()
                .filter(|_| kept)
                .filter(lasting)
                .filter(in_hand)
                .map(rate)
                .fold(own, f32::max)
    }

    /// What later turns in `mode` are worth from the nearest place to here where it can be used.
    fn with_least_walking(&self, mode: &Mode) -> f32 {
        let goal = (0..=self.at.target.distance).rfind(|&goal| self.is_sensible(mode, goal));
        let walked =
            |goal: u8| (goal..self.at.target.distance).fold(1.0, |left, _| left * EACH_MOVE);
        goal.map_or(0.0, |goal| self.later(mode, goal) * walked(goal))
    }

    fn try_mode(&mut self, place: usize, mode: &Mode) {
        for goal in 0..=7 {
            if self.is_sensible(mode, goal) {
                self.try_from(place, mode, goal);
            }
        }
    }

    fn try_from(&mut self, place: usize, mode: &Mode, goal: u8) {
        let (at, steps) = (self.at, self.steps(mode, goal));
        let moves = steps.iter().filter(|step| is_move(step)).count();
        let climbs = moves > 0 && self.sheet().movement.climbs;
        let astray = self.ordered.map_or(0, |ordered| ordered.abs_diff(goal));
        let bother = self.weights.moving * moves as f32 + DISOBEDIENCE * f32::from(astray);
        let later = self.later(mode, goal);
        // No one advances for an attack that will not hurt.
        if goal < at.target.distance && later < LATER_TURNS * HOPELESS && self.ordered.is_none() {
            return;
        }
        // Nor does anyone hang back with a weapon far worse than another that it has.
        let is_settling = goal > 0 && !mode.thrown && later < ENOUGH * self.standard;
        let bother = bother + if is_settling { SETTLING } else { 0.0 };
        let budget = usize::from(at.left.min(at.free + u8::from(at.would_strain)));
        let script = Candidate {
            steps: [ScriptStep::NONE; 2],
            mode: place as u8,
            attacks: true,
            worth: 0.0,
            is_soaked: self.estimate.is_soaked(mode, band_at(goal)),
        };
        if at.action && !climbs && steps.len() <= budget.min(self.possible(&steps)) {
            if let Some(step) = self.part_of_the_way(mode).filter(|_| steps.is_empty()) {
                let base = later - bother + 0.5 * DISOBEDIENCE;
                self.try_attacking(script, mode, goal, &[step], base);
            }
            return self.try_attacking(script, mode, goal, &steps, later - bother);
        }
        let first = self.start_on(&steps);
        let taken = first.iter().filter(|&&step| step != ScriptStep::NONE).count();
        let turns_lost = (steps.len() - taken).saturating_sub(1).div_ceil(2);
        let later = (0..turns_lost).fold(later, |later, _| later * NEXT_TURN);
        let covered = moves == 0 && at.posture.contains(Status::InCover);
        let idling = match self.ordered {
            Some(_) if self.fights_on_the_way => 10.0 * DISOBEDIENCE,
            Some(_) => 0.7 * DISOBEDIENCE,
            None => 0.0,
        };
        // Whoever has only this way to fight sets out however far it is.
        let score = later
            - self.danger(goal, covered, false)
            - bother.min(later * 0.5 + DISOBEDIENCE * f32::from(astray))
            - idling
            - if is_settling { SETTLING } else { 0.0 };
        self.offer(score, Candidate { steps: first, attacks: false, worth: 0.2 * later, ..script });
    }

    /// The places of those `modes` that are good at the ordered range, if it is elsewhere and one of
    /// them works from here too. To give whole turns to an enemy who also moves is never to attack.
    fn modes_for_the_way<'m>(&self, modes: impl Iterator<Item = (usize, &'m Mode)>) -> Vec<usize> {
        let (here, escapes) = (self.at.target.distance, self.habits().orders.escapes);
        let Some(there) = self.ordered.filter(|&there| there != here && !escapes) else {
            return Vec::new();
        };
        let mut good: Vec<_> =
            modes.filter(|it| !it.1.thrown).map(|it| (it, self.later(it.1, there))).collect();
        let best = good.iter().map(|it| it.1).fold(0.0, f32::max);
        good.retain(|it| it.1 >= (ENOUGH * best).max(LATER_TURNS * HOPELESS));
        let works_here = good.iter().any(|((_, mode), _)| band_at(here) <= mode.reach);
        good.into_iter().filter(|_| works_here).map(|((place, _), _)| place).collect()
    }

    /// A move toward the ordered range that leaves it able to attack in `mode` as from here.
    fn part_of_the_way(&self, mode: &Mode) -> Option<ScriptStep> {
        let (at, there) = (&self.at, self.ordered.filter(|_| self.fights_on_the_way)?);
        let moves = self
            .walk(if there > at.target.distance { at.target.distance + 1 } else { there }, false);
        let is_free = at.free > 0
            && !(at.pinned || self.sheet().movement.climbs)
            && !mode.strike.qualities.has(Quality::Prepare);
        let step = *moves.first().filter(|step| is_move(step))?;
        (is_free && moves.len() > 1 && self.possible(&moves) > 0).then_some(step)
    }

    /// Tries each use of the manoeuvres that `needed` leaves over.
    fn try_attacking(
        &mut self,
        script: Candidate,
        mode: &Mode,
        goal: u8,
        needed: &[ScriptStep],
        base: f32,
    ) {
        let at = self.at;
        let stays = !needed.iter().any(is_move);
        let was_covered = stays && at.posture.contains(Status::InCover);
        let was_prone = stays && at.posture.contains(Status::Prone) && !mode.melee;
        let apart = goal > 0 && !(stays && at.pinned);
        let mut extras: ArrayVec<ScriptStep, 12> =
            [ScriptStep::NONE, ScriptStep::AIM].into_iter().collect();
        extras.extend(
            (apart && !was_covered && self.estimate.known.has_cover_for(self.sheet()))
                .then_some(ScriptStep::COVER),
        );
        extras.extend(
            (apart && !was_prone && self.habits().orders.is_ruthless() && self.can_lie_down())
                .then_some(ScriptStep::PRONE),
        );
        extras.extend(
            self.readiable(mode, goal)
                .take(8)
                .map(|(place, _)| ScriptStep(ScriptStep::READY_TALENT + place as u8)),
        );
        // An ordinary player buys a second manoeuvre only to make the attack at all.
        let lavish = at.would_strain && self.habits().orders.is_ruthless();
        let budget = usize::from(at.left.min(at.free + u8::from(lavish))).max(needed.len());
        let options = |place: usize| {
            if place < needed.len() {
                &needed[place..=place]
            } else if place < budget {
                &extras[..]
            } else {
                &extras[..1]
            }
        };
        for &first in options(0) {
            for &second in options(1) {
                // Aim comes last, since any other manoeuvre spoils it.
                let out_of_order = second != ScriptStep::NONE
                    && (first == ScriptStep::NONE
                        || (first == ScriptStep::AIM) != (second == first) && needed.len() < 2);
                if out_of_order {
                    continue;
                }
                let steps = [first, second];
                let (modifiers, strain) = self.benefit(steps);
                let worth = self.attack(mode, goal, &modifiers);
                let overreaches = modifiers[AttackGain::Reach] > 0 && band_at(goal) > mode.reach;
                let danger = self.danger(
                    if overreaches { distance_of(mode.reach) } else { goal },
                    was_covered || steps.contains(&ScriptStep::COVER),
                    was_prone || steps.contains(&ScriptStep::PRONE),
                );
                let spent =
                    if mode.strike.qualities.has(Quality::LimitedAmmo) { 0.1 * worth } else { 0.0 };
                let score = base + worth - spent - danger - self.weights.strain * f32::from(strain);
                if worth >= 0.0 {
                    self.offer(score, Candidate { steps, worth, ..script });
                }
            }
        }
    }

    /// Not in a chase, nor with an enemy who would close in.
    fn can_lie_down(&self) -> bool {
        let known = self.estimate.known;
        let mut foes = known.sides[self.sheet().side.other()].into_iter();
        !known.is_chase() && !foes.any(|foe| known.habits(foe).brawler)
    }

    /// What `steps` add to the attack, and the strain that they cost.
    fn benefit(&self, steps: [ScriptStep; 2]) -> (Modifiers, u8) {
        let taken = steps.iter().filter(|&&step| step != ScriptStep::NONE).count() as u8;
        let (mut modifiers, mut strain, mut aims) =
            (Modifiers::default(), 2 * u8::from(taken > self.at.free), self.at.aims);
        for step in steps {
            match step {
                ScriptStep::NONE => {}
                ScriptStep::AIM => aims = (aims + 1).min(2),
                ScriptStep(code @ ScriptStep::READY_TALENT..) => {
                    let effect = &self.sheet().effects(When::Attacking)
                        [usize::from(code - ScriptStep::READY_TALENT)];
                    let paid = worth_paying(effect, self.at.target.guard.map(Dice::setbacks));
                    modifiers += effect.modifiers(paid);
                    (strain, aims) = (strain.saturating_add(effect.strain).saturating_add(paid), 0);
                }
                _ => aims = 0,
            }
        }
        modifiers.give(DiceGain::Boost, aims.into());
        (modifiers, strain)
    }
}
