//! How a chase is played: the odds of winning it at each speed, and what comes before shooting.

use std::ops::RangeInclusive;

use super::crew::hazards::{piloting_dice, toll};
use super::intent::Intent;
use super::view::View;
use crate::dice::Dice;
use crate::dice::outlook::Outlook;
use crate::game::{Action, Id, Manoeuvre};
use crate::rules::chase::bands_moved;
use crate::rules::{RangeBand, Skill, Status};

/// The gaps that a chase goes on at, from the nearest band to Extreme.
const GAPS: usize = RangeBand::Extreme as usize + 1;
/// The rounds that are looked ahead; a chase still open then counts as even.
const ROUNDS_AHEAD: u8 = 10;
/// The chance of winning that each manoeuvre spent on speed must add.
const MANOEUVRE: f32 = 0.004;
/// The chance of passing from which Lose Them is better than a shot.
const WORTH_HIDING: f32 = 0.2;

/// One of the two in a chase check.
struct Runner {
    speed: u8,
    outlook: Outlook,
    /// The chance that the check itself puts it out.
    risk: f32,
}

impl Runner {
    fn new(field: View, id: Id, speed: u8) -> Self {
        let (dice, risk) = match field.setup.crew.has(id) {
            true if speed == 0 => (Dice::NONE, 0.0),
            true => (piloting_dice(field, id, speed), toll(field, id, speed).min(0.9)),
            false => (field.skill_dice(id, Skill::Athletics) + field.obstacle_dice(id), 0.0),
        };
        Self { speed, outlook: Outlook::of((dice + field.following_dice(id)).pool()), risk }
    }

    /// The chance that it wins the check. Advantage settles half of the ties its way.
    fn beats(&self, other: &Self) -> f32 {
        let theirs = &other.outlook.successes;
        self.outlook.over_successes(|successes| {
            let (fewer, rest) = theirs.split_at(successes as usize);
            fewer.iter().sum::<f32>() + 0.5 * rest[0]
        })
    }
}

/// The chance that `quarry` gets away from `pursuer`, if both keep their speeds.
fn escape(quarry: &Runner, pursuer: &Runner, gap: RangeBand) -> f32 {
    let (widens, closes) = (quarry.beats(pursuer), pursuer.beats(quarry));
    let wider = usize::from(bands_moved(quarry.speed, pursuer.speed));
    let nearer = usize::from(bands_moved(pursuer.speed, quarry.speed));
    let round_before = |later: [f32; GAPS], _| {
        std::array::from_fn(|gap| {
            let goes_on = widens * later.get(gap + wider).unwrap_or(&1.0)
                + closes * if gap > nearer { later[gap - nearer] } else { 0.0 }
                + (1.0 - widens - closes) * later[gap];
            (1.0 - quarry.risk) * (pursuer.risk + (1.0 - pursuer.risk) * goes_on)
        })
    };
    (0..ROUNDS_AHEAD).fold([0.5; GAPS], round_before)[gap as usize]
}

/// The chance that the pilot `id` wins the chase at `speed`: against the quarry, or against the
/// nearest pursuer at whichever speed suits that one best.
fn odds(field: View, id: Id, speed: u8) -> f32 {
    let is_quarry = field.setup.is_quarry(id);
    let rival = match is_quarry {
        true => (field.nearest(id, field.runners(field.sheet(id).side.other())))
            .best(|one| field.chase_speed(one).into()),
        false => field.pacesetter(),
    };
    let Some(rival) = rival else { return 1.0 - toll(field, id, speed) };
    let (own, gap) = (Runner::new(field, id, speed), field.band(id, rival));
    let at = |speed| Runner::new(field, rival, speed);
    match () {
        _ if !is_quarry => 1.0 - escape(&at(field.chase_speed(rival)), &own, gap),
        _ if !field.setup.crew.has(rival) => escape(&own, &at(0), gap),
        _ => speeds(field, field.top_speed(field.sheet(rival).body))
            .map(|speed| escape(&own, &at(speed), gap))
            .fold(1.0, f32::min),
    }
}

/// The speeds up to `top` that are worth a thought. In the open, speed costs nothing.
fn speeds(field: View, top: u8) -> RangeInclusive<u8> {
    field.setup.environment.hazard.map_or(top, |_| top.min(1))..=top
}

/// The best speed up to `top` for the pilot `id`, and its odds at that. Each step away from
/// `from` takes a manoeuvre.
pub fn best_speed(field: View, id: Id, top: u8, from: Option<u8>) -> (u8, f32) {
    let steps = |speed: u8| from.map_or(0.0, |from| from.abs_diff(speed).into());
    let rated = speeds(field, top).map(|it| (it, odds(field, id, it) - MANOEUVRE * steps(it)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((top, 0.0))
}

/// What a `change` in top speed adds to the odds of the vehicle that `id` is aboard.
pub fn worth_of_speed(field: View, id: Id, change: i8) -> f32 {
    let vehicle = field.sheet(id).body;
    let Some(pilot) = field.pilot(vehicle) else { return 0.0 };
    let at = |top| best_speed(field, pilot, top, None).1;
    let top = field.top_speed(vehicle);
    at(top.saturating_add_signed(change)) - at(top)
}

/// What `id` does before it thinks of shooting: gets back on its feet, or tries to lose them.
pub fn order(field: View, id: Id) -> Option<Intent> {
    if !field.setup.is_chase() {
        return None;
    }
    if field[id].status.contains(Status::Prone) && field.board.turn.left > 0 {
        return Some(Intent::Rush(Manoeuvre::Stand));
    }
    let is_likely = || {
        let dice = field.skill_dice(id, Skill::Stealth) + Dice::difficulty(3);
        Outlook::of(dice.pool()).pass() >= WORTH_HIDING
    };
    (field.board.turn.action && field.allows_losing_them(id) && is_likely())
        .then_some(Intent::Action(Action::LoseThem))
}
