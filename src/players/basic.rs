//! `basic` tactics: no judgement at all, so that a fight has an exact answer.

use crate::game::{Choice, Decision, Field, Id, Mode, Player, Step, Style, Trigger};

#[derive(Clone, Copy)]
pub struct Basic;

impl Player for Basic {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose(&mut self, field: &Field, decision: Decision, _: impl FnMut() -> u32) -> Choice {
        match decision {
            Decision::Slot { waiting: among, .. }
            | Decision::Recipient { among, .. }
            | Decision::PowerTarget { among, .. }
            | Decision::Redirect { among, .. } => among.first().map_or(Choice::Pass, Choice::Who),
            Decision::Turn { who } if field.board.turn.action => {
                attack(field, who).map_or(Choice::Pass, Choice::Step)
            }
            Decision::Criticals { attack, strike, victim, .. } => {
                let is_enemy = field.stats(victim).side != attack.sheet.side;
                Choice::Criticals(attack.unspent.times(strike.crit) * i16::from(is_enemy))
            }
            Decision::Talent { trigger: Trigger::Step, .. } => Choice::Use(0),
            Decision::Reaction { effect, least, .. } if effect.when.is_step() => Choice::Use(least),
            Decision::PassHit { blow, .. } if blow.amount > 0 => Choice::Accept,
            Decision::Injury { .. } => field.options(decision)[0],
            _ => Choice::Pass,
        }
    }
}

/// The first listed enemy who stands, and the first listed weapon that reaches it.
#[inline(never)]
fn attack(field: &Field, id: Id) -> Option<Step> {
    let sheet = field.sheet(id);
    let target = (field.targets(sheet) - field.barred(id)).first()?;
    let listed = |mode: &&Mode| {
        mode.style == Style::Plain && field.stats(mode.owner).weapons[mode.weapon].listed
    };
    let usable = |mode: &&Mode| field.is_ready(id, mode) && field.reaches(id, target, mode);
    let mode = sheet.modes.iter().filter(listed).find(usable)?;
    Some(Step::Attack { target, mode: mode.place, mounts: 1 })
}
