//! The range between combatants, and engagements.

use crate::game::field::Field;
use crate::game::set::{Id, Set};
use crate::game::state::line::{LAST, PLACES};
use crate::hint::either;
use crate::rules::{RangeBand, Scale, Side};

impl Field<'_> {
    #[inline]
    pub fn gap(&self, a: Id, b: Id) -> u8 {
        self[a].place.abs_diff(self[b].place)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn band(&self, a: Id, b: Id) -> RangeBand {
        let apart = self.setup.bands[usize::from(self[a].place.wrapping_sub(self[b].place))];
        either(self[a].engaged.has(b), RangeBand::Engaged, apart)
    }

    /// Everyone within `gap` of `id`, itself and the fallen included.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn around(&self, id: Id, gap: u8) -> Set {
        let (place, gap, line) =
            (usize::from(self[id].place), usize::from(gap), &self.board.line.0);
        line[(place + gap + 1).min(PLACES)] - line[place.saturating_sub(gap).min(PLACES)]
    }

    /// Everyone within a personal `band` of `id`. Between vehicles, that is its own crew.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn within(&self, id: Id, band: RangeBand) -> Set {
        let sheet = self.sheet(id);
        match band {
            _ if sheet.body != id
                && (band == RangeBand::Engaged || self.setup.scale == Scale::Planetary) =>
            {
                self.stats(sheet.body).company
            }
            RangeBand::Engaged => self[id].engaged | Set::of(id),
            RangeBand::Extreme => self.around(id, PLACES as u8),
            _ => self.around(id, Scale::Personal.gap(band)),
        }
    }

    /// Those of `among` who are nearest to `id`.
    #[inline]
    pub fn nearest(&self, id: Id, among: Set) -> Set {
        let rings = (0..PLACES as u8).map(|gap| self.around(id, gap) & among);
        rings.into_iter().find(|ring| !ring.is_empty()).unwrap_or(among)
    }

    /// Whether `id` is someone on the field, standing or fallen.
    pub fn is_present(&self, id: Id) -> bool {
        self.combatant(id).is_some_and(|it| !it.is_dead_or_gone()) && !self.board.pending.has(id)
    }

    /// Whether `ally` is `id` itself, or one of its side whom it can touch.
    pub fn is_beside(&self, id: Id, ally: Id) -> bool {
        self.is_present(ally)
            && (self.within(id, RangeBand::Engaged) & self.sheet(id).allies).has(ally)
    }

    /// Puts `id`, and anyone in its vehicle, `gap` from `other`, on the side where it is now.
    #[inline]
    pub fn set_gap(&mut self, id: Id, other: Id, gap: u8) {
        let (from, anchor) = (i16::from(self[id].place), i16::from(self[other].place));
        let home_is_low = self.sheet(id).side == Side::Party;
        let low = from < anchor || (from == anchor && home_is_low);
        let mut place = if low { anchor - i16::from(gap) } else { anchor + i16::from(gap) };
        if !(0..=LAST).contains(&place) {
            self.slide(LAST / 2 - place);
            place = LAST / 2;
        }
        self.sheet(id).company.into_iter().for_each(|mover| self.put(mover, place as u8));
    }

    /// Moves everyone along when a chase runs off the end. Stragglers are out of range anyway.
    #[cold]
    fn slide(&mut self, shift: i16) {
        for one in 0..self.setup.people {
            self.put(one, (i16::from(self[one].place) + shift).clamp(0, LAST) as u8);
        }
    }

    #[inline]
    pub fn put(&mut self, id: Id, place: u8) {
        let from = std::mem::replace(&mut self[id].place, place);
        for crossed in from.min(place)..from.max(place) {
            self.board.line.0[usize::from(crossed) + 1] ^= Set::of(id);
        }
    }

    /// Brings `id` into `other`'s engagement.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn engage(&mut self, id: Id, other: Id) {
        self.disengage(id);
        let joined = self[other].engaged | Set::of(other);
        joined.into_iter().for_each(|member| self[member].engaged |= Set::of(id));
        self[id].engaged = joined;
        self.board.engaged |= joined | Set::of(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn disengage(&mut self, id: Id) {
        for member in std::mem::take(&mut self[id].engaged) {
            self[member].engaged -= Set::of(id);
            self[member].openings -= Set::of(id);
            let alone = self[member].engaged.is_empty();
            self.board.engaged -= Set::of(member).when(alone);
        }
        self[id].openings = Set::EMPTY;
        self.board.engaged -= Set::of(id);
    }
}
