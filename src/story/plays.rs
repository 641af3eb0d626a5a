//! A way to play a turn or a whole fight, in words that a player could follow.

use super::choices::{action, manoeuvre, weapon_name};
use crate::game::event::Exit;
use crate::game::{Event, Game, Id, Paid, Set, Setup, Style};
use crate::model::Targeting;
use crate::plan::StandingOrder;
use crate::players::Order;
use crate::rules::Side;
use crate::text::Word;

/// What `who` chose to do in the turn that `events` are of, and nothing of how it went.
pub fn turn(setup: &Setup, who: Id, events: &[Event]) -> String {
    let (mut steps, mut has_attacked) = (Vec::new(), false);
    let body = |id: Id| setup.name(setup.body(id));
    let is_own = |id: Id| id == who || id == setup.body(who);
    for event in events {
        steps.push(match *event {
            Event::Manoeuvre { who: by, what, paid } if by == who && paid != Paid::Granted => {
                let phrase = manoeuvre(setup, who, what).phrase();
                if paid == Paid::Strain && !phrase.is_empty() {
                    phrase + " (for strain)"
                } else {
                    phrase
                }
            }
            Event::Action { who: by, what } if by == who => action(setup, who, what).phrase(),
            Event::Attack { who: by, target, mode, .. } if by == who && !has_attacked => {
                has_attacked = true;
                let weapon = weapon_name(setup, mode.owner, mode.weapon);
                let how = match mode.style {
                    Style::AutoFire => " on Auto-fire",
                    Style::TwoWeapons => " and its other weapon",
                    Style::Stun => " set to stun",
                    _ => "",
                };
                format!("attacks {} with {weapon}{how}", body(target))
            }
            Event::Talent { who: by, effect, .. }
                if by == who && (effect.when.is_step() || effect.manoeuvre) =>
            {
                format!("uses {}", effect.name)
            }
            Event::Committed { who: by, to, dice } if by == who => match dice {
                0 => format!("lets go of {to}"),
                _ => format!("commits Force dice to {to}"),
            },
            Event::Flees { who: by } if is_own(by) => "starts to run".into(),
            Event::Leaves { who: by, how: Exit::Surrendered } if is_own(by) => "surrenders".into(),
            _ => continue,
        });
    }
    steps.retain(|step| !step.is_empty());
    let told = match &steps[..] {
        [] => "waits".into(),
        [only] => only.clone(),
        [first @ .., last] => format!("{}, then {last}", first.join(", ")),
    };
    format!("{} {told}", setup.name(who))
}

/// A sentence for each side that has given itself orders.
pub fn strategy(game: &Game, strategy: &[StandingOrder]) -> Vec<String> {
    let of_side = |side: Side| {
        let orders: Vec<_> =
            strategy.iter().filter(|it| it.side == side).map(|it| order(game, it)).collect();
        let whose = if side == Side::Party { "party's" } else { "adversaries'" };
        (!orders.is_empty()).then(|| format!("The {whose} ruthless plan: {}.", orders.join("; ")))
    };
    Side::BOTH.into_iter().filter_map(of_side).collect()
}

fn order(game: &Game, standing: &StandingOrder) -> String {
    let setup = &game.setups[standing.encounter.unwrap_or(0)];
    let names = |those: Set| {
        let mut names: Vec<_> = those.into_iter().map(|id| setup.name(setup.body(id))).collect();
        names.dedup();
        names.join(" and ")
    };
    let first = standing.who.and_then(Set::first).unwrap_or(0);
    let told = match standing.order {
        Order::Typical => "play as an ordinary table does".into(),
        Order::Target(Targeting::Spread) => "spread the attacks".into(),
        Order::Target(Targeting::First) => "take the enemies in the order listed".into(),
        Order::Target(rule) => format!("go for the {rule}"),
        Order::Focus(those) => format!("go for {} first", names(those)),
        Order::Range(band) => format!("fight at {} range", band.word(setup.scale)),
        Order::Spend(spend) => format!("spend symbols on {} first", spend.name()),
        Order::HealAt(share) => format!("heal at {share}% of the wound threshold"),
        Order::Stun(true) => "set to stun where they can".into(),
        Order::Stun(false) => "never set to stun".into(),
        Order::KeepStrain => "spend little strain".into(),
        Order::KeepDestiny => "spend no Destiny Point on upgrades".into(),
        Order::Bold(true) => "take risks".into(),
        Order::Bold(false) => "play safe".into(),
        Order::Early(true) => "act first".into(),
        Order::Early(false) => "act last".into(),
        Order::Prefer(those) => format!("lean toward attacking {}", names(those)),
        Order::Hunt(those) => format!("attack {} whenever in reach", names(those)),
        Order::Finish => "go for whoever would fall soonest".into(),
        Order::StrongestFirst => "give each slot to the strongest".into(),
        Order::Without(weapon) => format!("do without {}", weapon_name(setup, first, weapon)),
        Order::Mode(_) | Order::Opening { .. } => unreachable!("these are for one turn"),
    };
    let told = standing.who.map_or_else(|| told.clone(), |who| format!("{} to {told}", names(who)));
    match standing.encounter.filter(|_| game.setups.len() > 1) {
        Some(at) => format!("{told} in encounter {}", at + 1),
        None => told,
    }
}
