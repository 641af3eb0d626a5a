//! A library ranked by danger, reported.

use super::{Study, draws, figures, listing};
use crate::report::caveats::Caveats;
use crate::report::number::{counted, list};
use crate::report::screen::Screen;
use crate::report::sheet::CsvRow;
use crate::stats::{Difficulty, Figure};
use crate::story::objective;
use crate::study::rank::{CREW, Foe, Numbers, is_between_ships};
use crate::study::{Basis, Rank, Variant};
use crate::text::Word;

/// The most profiles left out that the screen names.
const MOST_NAMED: usize = 5;

impl Foe {
    /// Its name, with the numbers that were fielded, and a star if it makes its verdict provisional.
    pub fn label(&self) -> String {
        let numbers = match self.numbers() {
            Numbers { size: 1, count: 1 } => String::new(),
            Numbers { size: 1, count: all } | Numbers { size: all, count: 1 } => format!(" ×{all}"),
            Numbers { size, count } => format!(" {count}×{size}"),
        };
        format!("{}{numbers}{}", self.name, if self.is_provisional() { " *" } else { "" })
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
        let mut remarks = vec![format!("Each starts at {} range.", first.range.word(first.scale))];
        remarks.extend(objective(first));
        if is_between_ships(&self.basis.scenario) {
            remarks.push(format!(
                "The crews are stock {CREW}s in groups of {}: a squadron of starfighters, or on a \
                 larger ship a group at the helm and one at each weapon.",
                self.numbers.size,
            ));
        }
        let starred = self.foes.iter().filter(|foe| foe.is_provisional()).count();
        if starred > 0 {
            remarks.push(format!(
                "* Provisional: has talents or weapons that could matter and are not played ({}). \
                 The CSV file names them.",
                counted(starred as u64, "profile"),
            ));
        }
        remarks
    }

    fn warnings(&self) -> Vec<String> {
        let named =
            self.left_out.iter().take(MOST_NAMED).map(|cause| format!("Left out: {cause}."));
        let more = self.left_out.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!("The JSON file names {more} more left out."));
        draws(&self.variants()).into_iter().chain(named).chain(more).collect()
    }

    /// A profile's notes are in its own row.
    fn caveats(&self) -> Caveats {
        let mut caveats = Caveats::default();
        caveats.add_omissions(self.foes.iter().flat_map(Foe::omissions));
        caveats.add_notes(self.basis.scenario.all_notes());
        caveats
    }

    fn rows(&self) -> impl IntoIterator<Item = CsvRow> {
        let row = |(place, foe): (usize, &Foe)| {
            let Numbers { size, count } = foe.numbers();
            let kind = foe.vehicle().map_or(foe.entry().profile.kind.name(), |_| "vehicle");
            let row = CsvRow::new().with("rank", place).with("profile", &foe.name);
            let row = row.with("kind", kind).with("size", size);
            let row = row.with("count", count).and(figures(&foe.variant, &self.basis));
            row.with("source", &foe.source).with("notes", &foe.notes)
        };
        (1..).zip(&self.foes).map(row)
    }

    fn fields(&self) -> impl serde::Serialize {
        let standing = |(row, foe): (CsvRow, &Foe)| {
            row.with("provisional", foe.variant.scenario.is_provisional())
        };
        let profiles: Vec<CsvRow> = self.rows().into_iter().zip(&self.foes).map(standing).collect();
        CsvRow::new().with("profiles", profiles).with("left_out", &self.left_out)
    }
}
