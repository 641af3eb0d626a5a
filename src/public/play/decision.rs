//! What a player is asked, and what it may answer.

use std::cell::OnceCell;
use std::fmt;

use super::{Combatant, State};
use crate::game::{self, Field, Step};
use crate::public::odds::Pool;
use crate::story::offers::{self, Offer};

/// A point at which someone must choose. It prints as the question.
///
/// Decisions and choices have the names that they have in a fight's log, and keep them.
pub struct Decision<'a> {
    field: &'a Field<'a>,
    decision: game::Decision<'a>,
    /// Listed when they are first wanted, since that takes far longer than the tactics' answer.
    choices: OnceCell<Vec<Choice<'a>>>,
}

impl<'a> Decision<'a> {
    pub(super) fn new(field: &'a Field<'a>, decision: game::Decision<'a>) -> Self {
        Self { field, decision, choices: OnceCell::new() }
    }

    /// What is asked, such as `slot` (who takes it), `turn` (its next step), `advantage` (what to
    /// buy), `threat`, `talent`, `criticals` or `upgrade` (with a Destiny Point).
    pub fn asked(&self) -> &'static str {
        offers::question(self.field, self.decision).0
    }

    /// Whose decision it is. For a slot, that is the first of those who could take it; for Threat,
    /// the target of the attack.
    pub fn who(&self) -> Combatant<'a> {
        Combatant::new(self.field, self.decision.who())
    }

    /// The fight as it stands.
    pub fn state(&self) -> State<'a> {
        State(self.field)
    }

    /// All that the rules allow. There is at least one.
    pub fn choices(&self) -> &[Choice<'a>] {
        let Self { field, decision, .. } = *self;
        self.choices.get_or_init(|| {
            let options = field.options(decision).into_iter();
            let choice = |choice| Choice { field, decision, choice, offer: OnceCell::new() };
            options.filter(|&it| offers::is_offered(decision, it)).map(choice).collect()
        })
    }
}

impl fmt::Display for Decision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&offers::question(self.field, self.decision).1)
    }
}

impl fmt::Debug for Decision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Decision");
        fields.field("asked", &self.asked()).field("who", &self.who());
        fields.field("choices", &self.choices()).finish()
    }
}

/// One legal answer to a decision. It prints as a label for people.
pub struct Choice<'a> {
    field: &'a Field<'a>,
    decision: game::Decision<'a>,
    pub(super) choice: game::Choice,
    offer: OnceCell<Offer>,
}

impl<'a> Choice<'a> {
    fn offer(&self) -> &Offer {
        self.offer.get_or_init(|| offers::offer(self.field, self.decision, self.choice))
    }

    /// What it is, such as `attack`, `aim`, `close`, `stimpack`, `talent`, `pick` (someone),
    /// `accept`, or `pass`, which declines or ends the turn.
    pub fn what(&self) -> &str {
        &self.offer().name.what
    }

    /// Whom it is aimed at or picks. Someone aboard a vehicle is attacked as that vehicle.
    pub fn target(&self) -> Option<Combatant<'a>> {
        let id = match self.choice {
            game::Choice::Who(id) => id,
            game::Choice::Step(Step::Attack { target, .. }) => self.field.setup.body(target),
            _ => return State(self.field).combatant(&self.offer().name.target),
        };
        Some(Combatant::new(self.field, id))
    }

    /// Its weapon, talent, quality or the like; or nothing.
    pub fn detail(&self) -> &str {
        &self.offer().name.detail
    }

    /// What pays for a manoeuvre (`free`, `strain`, `action` or `granted`), the style of an attack
    /// (such as `plain` or `stun`), or how much is paid to `use` a talent; or nothing.
    pub fn how(&self) -> &str {
        &self.offer().name.how
    }

    /// For an attack: its dice, before anyone spends a Destiny Point or chooses to use a talent on
    /// it, and without any symbols that are added to the roll. It is `None` for several mounts fired
    /// together, and where a talent may change the dice in a way that cannot be told beforehand.
    pub fn pool(&self) -> Option<Pool> {
        let game::Choice::Step(Step::Attack { target, mode, mounts: 1 }) = self.choice else {
            return None;
        };
        let who = self.decision.who();
        self.field.foreseen_pool(who, target, &self.field.sheet(who).modes[mode]).map(Pool)
    }
}

impl fmt::Display for Choice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.offer().label)
    }
}

impl fmt::Debug for Choice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Choice");
        fields.field("what", &self.what()).field("target", &self.target());
        fields.field("detail", &self.detail()).field("how", &self.how()).finish()
    }
}
