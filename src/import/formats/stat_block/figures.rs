//! The figures at the head of a stat block, in whatever order they were laid out.

use std::collections::BTreeMap;

use super::labels::{Label, Token, is_vehicle, tokens, without_remarks};
use crate::import::draft::{self, CharacterDraft, VehicleDraft};
use crate::import::figure::Stated;
use crate::import::log::Log;
use crate::import::prose;
use crate::import::record::NoteKind;

/// Melee and ranged defence from "1/0" or "1, 0". One number stands for both.
pub fn defence_pair(text: &str) -> [Stated; 2] {
    let parts = text.split(['/', '|', ',', ' ']).filter(|part| !part.is_empty());
    match &parts.map(Stated::parse).collect::<Vec<_>>()[..] {
        [] => [Stated::Missing, Stated::Missing],
        [both] => [both.clone(), both.clone()],
        [melee, ranged] => [melee.clone(), ranged.clone()],
        _ => [0, 1].map(|_| Stated::Unreadable(prose::shorten(text))),
    }
}

/// Says that the wounds or strain that a sheet has marked are left out.
pub fn starts_unhurt(track: Label, suffered: &Stated, log: &mut Log) {
    if suffered.or_zero() > 0 {
        let track = track.name();
        log.dropped(format!(
            "its current {track} of {}; to keep that, set `start.{track}`",
            suffered.or_zero()
        ));
    }
}

/// Says that labels have no numbers, or numbers no labels.
fn spare(run: &[Token], log: &mut Log) {
    let describe = |token: &Token| match token {
        Token::Label(label) => label.name().to_owned(),
        Token::Numbers(numbers) => numbers
            .iter()
            .filter_map(Stated::value)
            .map(|it| it.to_string())
            .collect::<Vec<_>>()
            .join("/"),
    };
    let words: Vec<String> = run.iter().map(describe).collect();
    log.dropped(format!(
        "\"{}\" among its figures, which lacks a label or a number",
        prose::shorten(&words.join(" "))
    ));
}

/// The numbers that go with each label.
pub struct Figures(BTreeMap<Label, Vec<Stated>>);

impl Figures {
    pub fn read(lines: &[String], log: &mut Log) -> Self {
        let mut tokens: Vec<Token> =
            lines.iter().filter_map(|line| tokens(line)).flatten().collect();
        for remark in lines.iter().flat_map(|line| without_remarks(line).1) {
            let text = format!("the remark \"{}\" on a figure", prose::shorten(remark));
            match prose::is_conditional(remark) {
                true => log.dropped(text),
                false => log.harmless(NoteKind::Dropped, text),
            }
        }
        let is_label = |token: &Token| matches!(token, Token::Label(_));
        let mut figures = Self(BTreeMap::new());
        // The six may stand above their names even after other figures' numbers.
        let is_characteristic =
            |token: &Token| matches!(token, Token::Label(Label::Characteristic(_)));
        let are_above = |&at: &usize| {
            !tokens[at..at + 6].iter().any(is_label)
                && tokens[at + 6..at + 12].iter().all(is_characteristic)
                && tokens.get(at + 12).is_none_or(is_label)
        };
        if let Some(at) = (0..tokens.len().saturating_sub(11)).find(are_above) {
            let six: Vec<Token> = tokens.drain(at..at + 12).collect();
            figures.pair(&six[6..], &six[..6], log);
        }
        let mut runs: Vec<&[Token]> = tokens.chunk_by(|a, b| is_label(a) == is_label(b)).collect();
        // A book prints its characteristics above their names, and the other figures below theirs.
        while let [first, second, ..] = runs[..] {
            let (labels, numbers) =
                if is_label(&first[0]) { (first, second) } else { (second, first) };
            let above = !is_label(&first[0]);
            let captions = labels
                .iter()
                .take_while(|t| matches!(t, Token::Label(Label::Characteristic(_))))
                .count();
            let ends_with_numbers = runs.len() % 2 == 1;
            if above && captions == 0 && ends_with_numbers {
                spare(runs.remove(0), log);
            } else if above && captions < labels.len() && ends_with_numbers {
                figures.pair(&labels[..captions], numbers, log);
                runs.splice(..2, [&labels[captions..]]);
            } else {
                figures.pair(labels, numbers, log);
                runs.drain(..2);
            }
        }
        runs.iter().for_each(|run| spare(run, log));
        figures
    }

    /// Gives a row of labels its row of numbers.
    fn pair(&mut self, labels: &[Token], numbers: &[Token], log: &mut Log) {
        let mut labels: Vec<Label> = labels
            .iter()
            .filter_map(|t| if let Token::Label(l) = t { Some(*l) } else { None })
            .collect();
        let mut numbers: Vec<Vec<Stated>> = numbers
            .iter()
            .filter_map(|t| if let Token::Numbers(n) = t { Some(n.clone()) } else { None })
            .collect();
        // "Wounds" may only head the boxes "Threshold" and "Current".
        let each = numbers.concat();
        while labels.len() > each.len()
            && let Some(at) = labels.windows(2).position(|it| it[1].whole() == Some(it[0]))
        {
            labels.remove(at);
        }
        if labels.len() > numbers.len() && labels.len() == each.len() {
            numbers = each.into_iter().map(|it| vec![it]).collect();
        }
        let is_tally = |numbers: &[Vec<Stated>]| numbers.len() == 1 && numbers[0].len() == 2;
        let were_joined: Vec<bool> = match labels.len() {
            1 => vec![is_tally(&numbers)],
            _ => numbers.iter().map(|it| it.len() == 2).collect(),
        };
        if labels.len() == 1 {
            // A dash after a label may be only punctuation.
            if numbers.len() > 1 && numbers[0] == [Stated::Dash] && !labels[0].takes_several() {
                numbers.remove(0);
            }
            numbers = vec![numbers.concat()];
        } else if let Some(at) = labels.iter().position(|label| label.takes_several())
            && numbers.len() > labels.len()
        {
            let end = at + 1 + numbers.len() - labels.len();
            let joined = numbers[at..end].concat();
            numbers.splice(at..end, [joined]);
        }
        if labels.len() != numbers.len() {
            let names: Vec<_> = labels.iter().take(12).map(|label| label.name()).collect();
            return log.faults.push(format!(
                "{} number(s) stand for {}",
                numbers.len(),
                names.join(", ")
            ));
        }
        for ((label, mut numbers), joined) in labels.into_iter().zip(numbers).zip(were_joined) {
            // "3/14" and "14/3" are both 3 suffered of 14.
            if joined && matches!(label, Label::Wounds | Label::Strain) {
                numbers.sort_by_key(Stated::or_zero);
                let suffered = numbers.remove(0);
                if numbers[0] != suffered {
                    starts_unhurt(label, &suffered, log);
                }
            }
            if self.0.insert(label, numbers.clone()).is_some_and(|earlier| earlier != numbers) {
                log.faults.push(format!(
                    "{} is given twice; is a name missing between two blocks?",
                    label.name()
                ));
            }
        }
    }

    pub fn is_vehicle(&self) -> bool {
        is_vehicle(&self.0.keys().copied().collect::<Vec<_>>())
    }

    fn several(&self, label: Label) -> &[Stated] {
        self.0.get(&label).map_or(&[], Vec::as_slice)
    }

    /// Of two numbers, the first was struck out on the page.
    fn one(&self, label: Label, log: &mut Log) -> Stated {
        let numbers: Vec<_> = self.several(label).iter().filter_map(Stated::value).collect();
        match numbers[..] {
            [old, new] => log.guessed(format!(
                "{} is written as both {old} and {new}; {new} is used",
                label.name()
            )),
            [_, _, _, ..] => log.faults.push(format!("{} has several numbers", label.name())),
            _ => {}
        }
        self.several(label).last().cloned().unwrap_or_default()
    }

    /// The two figures of a label such as "M/R Defense", unless they have labels of their own.
    fn two(&self, both: &[Stated], own: [Label; 2], log: &mut Log) -> [Stated; 2] {
        if both.len() > 2 {
            log.faults.push(format!("{} numbers stand for two figures", both.len()));
        }
        [0, 1].map(|side| match self.one(own[side], log) {
            Stated::Missing => both.get(side).cloned().unwrap_or_default(),
            figure => figure,
        })
    }

    pub fn fill(&self, character: &mut CharacterDraft, log: &mut Log) {
        character.characteristics =
            draft::characteristics(|c| self.one(Label::Characteristic(c), log));
        character.soak = self.one(Label::Soak, log);
        starts_unhurt(Label::Wounds, &self.one(Label::CurrentWounds, log), log);
        starts_unhurt(Label::Strain, &self.one(Label::CurrentStrain, log), log);
        for label in [Label::Armour, Label::Speed, Label::SystemStrain] {
            if self.several(label).iter().any(|it| it.or_zero() != 0) {
                log.dropped(format!("its {} figure, which only a vehicle has", label.name()));
            }
        }
        character.silhouette = self.one(Label::Silhouette, log);
        let thresholds = self.several(Label::Thresholds);
        [character.wounds, character.strain] =
            self.two(thresholds, [Label::Wounds, Label::Strain], log);
        let reversed = self.several(Label::DefenceReversed).iter().rev();
        let mut defence: Vec<Stated> =
            self.several(Label::Defence).iter().chain(reversed).cloned().collect();
        if defence.len() == 1 {
            defence.extend_from_within(..);
        }
        let defence = self.two(&defence, [Label::MeleeDefence, Label::RangedDefence], log);
        if defence == [Stated::Missing, Stated::Missing] {
            log.guessed("it gives no defence, so that is 0");
        }
        [character.melee_defence, character.ranged_defence] = defence;
    }

    pub fn vehicle(&self, log: &mut Log) -> VehicleDraft {
        let defence = match self.several(Label::Defence) {
            [] => Default::default(),
            [all] => [all, all, all, all].map(Clone::clone),
            [fore, aft] => [fore, aft, &Stated::Dash, &Stated::Dash].map(Clone::clone),
            [fore, port, starboard, aft] => [fore, aft, port, starboard].map(Clone::clone),
            _ => {
                log.faults
                    .push("its defence needs two zones or four: fore/port/starboard/aft".into());
                Default::default()
            }
        };
        let strain = if self.0.contains_key(&Label::SystemStrain) {
            Label::SystemStrain
        } else {
            Label::Strain
        };
        VehicleDraft {
            silhouette: self.one(Label::Silhouette, log),
            speed: self.one(Label::Speed, log),
            handling: self.one(Label::Handling, log),
            armour: self.one(Label::Armour, log),
            hull: self.one(Label::Hull, log),
            system_strain: self.one(strain, log),
            defence,
            ..VehicleDraft::default()
        }
    }
}
