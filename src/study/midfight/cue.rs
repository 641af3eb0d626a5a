//! The signs, plain to see at the table, that a fight is going too badly or too well.

use std::cmp::Ordering;

use super::Course;
use crate::dice::Seeded;
use crate::game::{Field, Fight, Id, Set, Setup};
use crate::model::Scenario;
use crate::players::Tactician;
use crate::rules::{Kind, RangeBand, Side};
use crate::stats::Estimate;

/// For the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Going {
    Badly,
    Well,
}

/// A fight is going too well if it is half won by the first round by which this share of them are.
const EARLY: f64 = 0.1;

type Watched<'p> = Fight<'p, Tactician<'p>, Seeded, ()>;

/// A fight between two turns.
pub struct Stopped {
    pub number: u64,
    pub saved: Scenario,
    /// By their places in the encounter.
    pub standing: Set,
    pub awaited: Set,
}

/// What counts as a heavy loss for one side.
enum Loss {
    /// It has one body to lose, a person or a vehicle: half of that one's threshold.
    HalfOf(Id),
    AnyOf(Set),
    /// Half of those in these groups, squadrons and vehicles.
    HalfAmong(Vec<Id>),
}

pub struct Lookout<'a> {
    course: &'a Course<'a>,
    setup: &'a Setup,
    party: Loss,
    adversaries: Loss,
    fights: u64,
    /// A fight that is half won by the end of this round is going too well.
    early: u8,
}

impl<'a> Lookout<'a> {
    pub fn new(course: &'a Course<'a>, fights: u64) -> Self {
        let setup = &course.plan.game.setups[course.encounter];
        let bodies = |those: Set| {
            let mut bodies: Vec<Id> = those.into_iter().map(|id| setup.body(id)).collect();
            bodies.sort_unstable();
            bodies.dedup();
            match bodies[..] {
                [only] if setup.stats(only).size == 1 => Loss::HalfOf(only),
                _ => Loss::HalfAmong(bodies),
            }
        };
        let pcs = setup.sides[Side::Party].such_that(|id| setup.sheets[id].kind == Kind::Pc);
        let party = match bodies(if pcs.is_empty() { setup.sides[Side::Party] } else { pcs }) {
            _ if setup.goal.protect.len() == 1 => bodies(setup.goal.protect),
            Loss::HalfAmong(_) if !pcs.is_empty() => Loss::AnyOf(pcs),
            loss => loss,
        };
        let adversaries = bodies(setup.sides[Side::Adversaries]);
        let lookout = Self { course, setup, party, adversaries, fights, early: u8::MAX };
        let mut rounds = Vec::new();
        let reached = lookout.each(Going::Well, |_, it| rounds.push(last_round_played(it.field())));
        rounds.sort_unstable();
        let early = rounds.get((reached as f64 * EARLY) as usize).or(rounds.last());
        let first = setup.now.as_ref().map_or(1, |now| now.round);
        Self { early: early.map_or(first, |&early| early.max(first)), ..lookout }
    }

    /// In words: "a PC goes down before 5 of the adversaries are out".
    pub fn cue(&self, going: Going) -> String {
        let ours = self.words(&self.party, "the party");
        let theirs = self.words(&self.adversaries, "the adversaries");
        match (self.is_gap_narrow(going), going) {
            (Some(true), _) => "a pursuer is within short range after the first round".into(),
            (Some(false), _) => "every pursuer is at extreme range after the first round".into(),
            (None, Going::Badly) if self.expects_more() => ours,
            (None, Going::Badly) => format!("{ours} before {theirs}"),
            (None, Going::Well) => {
                format!("{theirs} by the end of round {}, before {ours}", self.early)
            }
        }
    }

    /// In a chase, whether it is a narrow gap that means `going` so, or else a wide one.
    fn is_gap_narrow(&self, going: Going) -> Option<bool> {
        self.setup.goal.quarry.map(|quarry| (going == Going::Badly) == (quarry == Side::Party))
    }

    /// With reinforcements on their way, the adversaries' losses say little of who is winning.
    fn expects_more(&self) -> bool {
        let pending = self.course.plan.game.starts[self.course.encounter].scene.board.pending;
        let awaited = pending & self.setup.sides[Side::Adversaries];
        self.setup.latecomers.iter().any(|it| awaited.has(it.0))
    }

    fn words(&self, loss: &Loss, side: &str) -> String {
        match *loss {
            Loss::HalfOf(id) => {
                let what = if self.setup.stats(id).is_vehicle { "hull trauma" } else { "wounds" };
                format!("{} has {} {what}", self.setup.name(id), self.half_threshold(id))
            }
            Loss::AnyOf(_) => "a PC goes down".into(),
            Loss::HalfAmong(ref bodies) => match self.half_of(bodies) {
                1 => format!("one of {side} is out"),
                half => format!("{half} of {side} are out"),
            },
        }
    }

    fn half_threshold(&self, id: Id) -> i32 {
        (self.setup.stats(id).threshold + 1) / 2
    }

    fn half_of(&self, bodies: &[Id]) -> u32 {
        bodies.iter().map(|&id| u32::from(self.setup.stats(id).size)).sum::<u32>().div_ceil(2)
    }

    /// `at_start` were in the fight, or still to come, when it was first looked at.
    fn has_suffered(&self, loss: &Loss, field: &Field, at_start: Set) -> bool {
        let left = field.board.standing | field.board.pending;
        match loss {
            Loss::HalfOf(id) => field.damage_taken(*id) >= self.half_threshold(*id),
            Loss::AnyOf(those) => !((*those & at_start) - left).is_empty(),
            Loss::HalfAmong(bodies) => {
                let out = |&id: &Id| {
                    let stats = field.stats(id);
                    let manned = if stats.is_vehicle { stats.company } else { Set::of(id) };
                    u32::from(stats.size - if manned.meets(left) { field.members(id) } else { 0 })
                };
                bodies.iter().map(out).sum::<u32>() >= self.half_of(bodies)
            }
        }
    }

    /// Whether the cue has come, or nothing while it still may.
    fn has_come(&self, going: Going, field: &Field, at_start: Set) -> Option<bool> {
        if let Some(is_narrow) = self.is_gap_narrow(going) {
            let gap = nearest(field).filter(|_| field.board.round > 1)?;
            let holds = if is_narrow { gap <= RangeBand::Short } else { gap == RangeBand::Extreme };
            return holds.then_some(true);
        }
        let [ours, theirs] =
            [&self.party, &self.adversaries].map(|loss| self.has_suffered(loss, field, at_start));
        match going {
            Going::Badly if theirs && !self.expects_more() => Some(false),
            Going::Badly => ours.then_some(true),
            Going::Well if ours || last_round_played(field) > self.early => Some(false),
            Going::Well => theirs.then_some(true),
        }
    }

    /// How often the cue comes up, and the first of the fights in which it does: `most` of them.
    pub fn watch(&self, going: Going, most: usize) -> (Estimate, Vec<Stopped>) {
        let (mut times, mut stopped) = (0, Vec::new());
        let reached = self.each(going, |number, fight| {
            let (standing, awaited) = (fight.field().board.standing, fight.field().board.pending);
            let stop =
                || Stopped { number, saved: fight.save(self.course.scenario), standing, awaited };
            times += 1;
            stopped.extend((stopped.len() < most).then(stop));
        });
        (Estimate::chance(times, reached), stopped)
    }

    /// Shows `found` each fight at its cue, and gives how many reached the encounter.
    fn each(&self, going: Going, mut found: impl FnMut(u64, &Watched)) -> u64 {
        let Course { plan, encounter, seed, .. } = *self.course;
        let (mut fight, mut reached) = (Box::new(plan.fight(Seeded::new(seed, 0), ())), 0);
        for number in 0..self.fights {
            fight.roller = Seeded::new(seed, number);
            fight.start();
            let mut at_start = None;
            while let Some(next) = fight.advance_in_day().continue_value() {
                let field = fight.field();
                let has_come = match field.encounter.cmp(&encounter) {
                    Ordering::Less => None,
                    Ordering::Equal => {
                        let present = field.board.standing | field.board.pending;
                        self.has_come(going, field, *at_start.get_or_insert(present))
                    }
                    Ordering::Greater => Some(false),
                };
                if has_come == Some(true) {
                    found(number, &fight);
                }
                if has_come.is_some() {
                    break;
                }
                fight.play_one_turn(next);
            }
            reached += u64::from(at_start.is_some());
        }
        reached
    }
}

/// A fight is looked at before a turn, which may be the first of a new round.
fn last_round_played(field: &Field) -> u8 {
    field.board.round - u8::from(field.board.acted_this_round.is_empty())
}

/// The band between the nearest two of opposite sides.
fn nearest(field: &Field) -> Option<RangeBand> {
    let [party, adversaries] = Side::BOTH.map(|side| field.standing(side));
    let pairs = party.into_iter().flat_map(|a| adversaries.into_iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| field.band(a, b)).min()
}
