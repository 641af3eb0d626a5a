//! A library ranked by danger, reported.

use super::{Study, figures, listing};
use crate::report::number::{counted, list};
use crate::report::screen::Screen;
use crate::report::sheet::Row;
use crate::rules::Kind;
use crate::stats::{Difficulty, Figure};
use crate::study::rank::Foe;
use crate::study::{Basis, Rank, Variant};
use crate::text::Word;

/// The most profiles left out that the screen names.
const MOST_NAMED: usize = 5;

impl Foe {
    /// Its name, with the numbers that were fielded, and a star if some of it is not played.
    pub fn label(&self) -> String {
        let entry = self.entry();
        let numbers = match (entry.profile.kind, entry.count) {
            (Kind::Minion, 1) => format!(" ×{}", entry.size),
            (Kind::Minion, count) => format!(" {count}×{}", entry.size),
            (_, 1) => String::new(),
            (_, count) => format!(" ×{count}"),
        };
        format!("{}{numbers}{}", self.name, if self.unmodelled().is_empty() { "" } else { " *" })
    }
}

impl Study for Rank {
    const NAME: &'static str = "rank";

    fn basis(&self) -> &Basis {
        &self.basis
    }

    fn variants(&self) -> Vec<&Variant> {
        self.foes.iter().map(|foe| &foe.variant).collect()
    }

    fn title(&self) -> String {
        let profiles = counted(self.foes.len() as u64, "profile");
        format!("{}: {profiles} ranked by danger", self.basis.scenario.name)
    }

    fn headline(&self) -> String {
        let how_many = |&word: &Difficulty| {
            let foes =
                self.foes.iter().filter(|it| it.variant.summary.verdict().difficulty == word);
            Some(foes.count()).filter(|&count| count > 0).map(|count| format!("{count} {word}"))
        };
        let counts: Vec<String> = Difficulty::ALL.iter().rev().filter_map(how_many).collect();
        format!("The most dangerous is {}. In all: {}.", self.foes[0].name, list(&counts))
    }

    fn draw(&self, screen: &mut Screen) {
        let cells = |place: usize, foe: &Foe| vec![place.to_string(), foe.label()];
        let rows: Vec<_> =
            (1..).zip(&self.foes).map(|(n, it)| (cells(n, it), &it.variant)).collect();
        let figures = [Figure::AnyPcDown, Figure::PartyLoss];
        listing::draw(screen, &["", "Profile"], &rows, &figures.map(Into::into));
    }

    fn remarks(&self) -> Vec<String> {
        let first = &self.basis.scenario.encounters[0];
        let mut remarks = vec![format!("Each starts at {} range.", first.range)];
        let starred = self.foes.iter().filter(|foe| !foe.unmodelled().is_empty()).count();
        if starred > 0 {
            remarks.push(format!(
                "* Has talents or weapons that are not played ({}); the CSV file names them.",
                counted(starred as u64, "profile"),
            ));
        }
        remarks
    }

    fn warnings(&self) -> Vec<String> {
        let named =
            self.left_out.iter().take(MOST_NAMED).map(|cause| format!("Left out: {cause}."));
        let more = self.left_out.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        named.chain(more.map(|more| format!("The JSON file names {more} more left out."))).collect()
    }

    /// The party's alone: each profile's are in its own row.
    fn unmodelled(&self) -> Vec<String> {
        self.basis.scenario.unmodelled()
    }

    fn rows(&self) -> Vec<Row> {
        let row = |(place, foe): (usize, &Foe)| {
            let entry = foe.entry();
            let row = Row::new().with("rank", place).with("profile", &foe.name);
            let row = row.with("kind", entry.profile.kind).with("size", entry.size);
            let row = row.with("count", entry.count).and(figures(&foe.variant, &self.basis));
            row.with("source", &foe.source).with("notes", &foe.notes)
        };
        (1..).zip(&self.foes).map(row).collect()
    }

    fn fields(&self) -> Row {
        Row::new().with("profiles", self.rows()).with("left_out", &self.left_out)
    }
}
