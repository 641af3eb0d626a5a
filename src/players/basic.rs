//! `basic` tactics: no judgement at all, so that a fight has an exact answer.

use crate::game::{Field, Id, Mode, Style};

/// The first listed enemy who stands, and the first listed weapon that reaches it.
#[inline]
pub fn attack<'p>(field: &Field<'p>, id: Id) -> Option<(Id, &'p Mode)> {
    let sheet = field.sheet(id);
    let target = field.targets(sheet).first()?;
    let listed = |mode: &&Mode| {
        mode.style == Style::Plain && field.stats(mode.owner).weapons[mode.weapon].listed
    };
    let usable = |mode: &&Mode| field.is_ready(id, mode) && field.reaches(id, target, mode);
    Some((target, sheet.modes.iter().filter(listed).find(usable)?))
}
