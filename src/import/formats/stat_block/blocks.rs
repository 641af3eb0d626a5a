//! Where one stat block ends and the next begins.

use super::labels::{self, Label};
use super::lines::{self, Heading, Line};
use crate::import::prose;

/// What a heading counts for against a block's limit.
const HEADING_BYTES: usize = 64;

/// How far above a block's figures its name is looked for, in lines.
const NAME_REACH: usize = 12;

#[derive(Debug, Default)]
pub struct Block {
    pub line: usize,
    pub name: String,
    pub kind: String,
    /// The lines of labels and numbers.
    pub figures: Vec<String>,
    pub sections: Vec<(Heading, Vec<String>)>,
    labels: Vec<Label>,
}

impl Block {
    pub fn bytes(&self) -> usize {
        let listed = self.sections.iter().flat_map(|(_, lines)| lines);
        self.figures.iter().chain(listed).map(|line| line.len() + 1).sum::<usize>()
            + self.sections.len() * HEADING_BYTES
    }

    /// What a vehicle's block says that it is.
    pub fn class(&self) -> String {
        let mut lines = self.sections.iter().flat_map(|(_, lines)| lines);
        lines.find(|line| prose::mentions(line, &["type/"])).cloned().unwrap_or_default()
    }

    /// Whether it has reached its lists.
    fn has_lists(&self) -> bool {
        self.sections.iter().any(|(heading, _)| *heading != Heading::Other)
    }

    pub fn has(&self, wanted: Heading) -> bool {
        self.sections.iter().any(|(heading, _)| *heading == wanted)
    }

    /// A read-me may have a line that looks like a title, a figure or a heading, but not several.
    fn is_stat_block(&self) -> bool {
        let lists = self.sections.iter().filter(|(heading, _)| *heading != Heading::Other).count();
        let weapon =
            || self.sections.iter().flat_map(|(_, l)| l).any(|l| prose::mentions(l, &["damage"]));
        let skills = self.has(Heading::Skills) || self.has(Heading::GroupSkills);
        let tagged = !self.kind.is_empty() && (!self.name.is_empty() || lists > 0);
        tagged || self.labels.len() >= 2 || (lists >= 2 && skills) || (lists == 1 && weapon())
    }

    /// The lines that the next text belongs with.
    fn open_section(&mut self) -> &mut Vec<String> {
        if self.sections.is_empty() {
            self.sections.push((Heading::Other, Vec::new()));
        }
        let last = self.sections.len() - 1;
        &mut self.sections[last].1
    }

    /// Takes the name of the block that follows from the end of this one, with any prose after it.
    fn take_name(&mut self) -> String {
        let Some((heading, lines)) = self.sections.last_mut() else { return String::new() };
        // A list's first line is its own.
        let first =
            usize::from(*heading != Heading::Other).max(lines.len().saturating_sub(NAME_REACH));
        // Further up, a line that opens in lower case is the end of a wrapped sentence.
        let is_start =
            |at: usize| at + 1 == lines.len() || !lines[at].starts_with(char::is_lowercase);
        let nearest =
            (first..lines.len()).rev().find(|&at| is_start(at) && could_be_name(&lines[at]));
        let lone = (*heading == Heading::Other).then(|| lines.len().checked_sub(1)).flatten();
        let Some(at) = nearest.or(lone) else { return String::new() };
        lines.drain(at..).next().unwrap_or_default()
    }
}

fn could_be_name(line: &str) -> bool {
    let labelled = line.contains(':') && prose::after_word(line, &["name"]).is_none();
    let caption =
        ["characteristics", "attributes", "stats"].contains(&line.to_lowercase().as_str());
    lines::is_name(line) && !labelled && !caption
}

/// "Ila Venn | Human | Female" and "Name: Ila Venn" are both Ila Venn.
fn bare_name(line: &str) -> String {
    let line =
        prose::after_word(line, &["name"]).and_then(|rest| rest.strip_prefix(':')).unwrap_or(line);
    line.split('|').map(str::trim).find(|part| !part.is_empty()).unwrap_or("").into()
}

struct Splitter {
    done: Vec<Block>,
    block: Block,
}

pub fn split(text: &str) -> Vec<Block> {
    let lines = lines::read(text);
    let mut splitter = Splitter { done: Vec::new(), block: Block::default() };
    let mut at = 0;
    while let Some((number, line)) = lines.get(at) {
        let run = figure_run(&lines[at..]);
        match line {
            Line::Title { name, kind } => splitter.title(name, kind, *number),
            Line::Heading(heading) => splitter.heading(*heading, *number),
            Line::Text(text) if run.is_empty() => splitter.block.open_section().push(text.clone()),
            Line::Text(_) => splitter.figures(&run, *number),
        }
        at += run.len().max(1);
    }
    splitter.done.push(splitter.block);
    splitter.done.retain(Block::is_stat_block);
    splitter.done
}

/// The lines at the start of `lines` that hold only labels and numbers.
fn figure_run(lines: &[(usize, Line)]) -> Vec<&str> {
    let texts = lines.iter().map_while(|(_, line)| match line {
        Line::Text(text) if labels::is_figures(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

impl Splitter {
    fn begin(&mut self, name: Option<&str>, line: usize) {
        let name = name.map_or_else(|| self.block.take_name(), Into::into);
        let next = Block { name: bare_name(&name), line, ..Block::default() };
        self.done.push(std::mem::replace(&mut self.block, next));
    }

    fn is_begun(&self) -> bool {
        self.block.line > 0
    }

    fn title(&mut self, name: &str, kind: &str, line: usize) {
        // A kind by itself may also come after its block's figures.
        let own = name.is_empty()
            && self.is_begun()
            && self.block.kind.is_empty()
            && !self.block.has_lists();
        if !own {
            self.begin(Some(name).filter(|name| !name.is_empty()), line);
        }
        self.block.kind = kind.into();
    }

    fn heading(&mut self, heading: Heading, line: usize) {
        let skills = [Heading::Skills, Heading::GroupSkills];
        let again = skills.contains(&heading) && skills.iter().any(|&list| self.block.has(list));
        if again || (!self.is_begun() && heading != Heading::Other) {
            self.begin(None, line);
        }
        // Past the limit the block is refused, and a longer list would only be slow to search.
        if self.block.sections.len() <= super::BLOCK_LIMIT / HEADING_BYTES {
            self.block.sections.push((heading, Vec::new()));
        }
    }

    fn figures(&mut self, run: &[&str], line: usize) {
        let labels: Vec<Label> = run.iter().flat_map(|text| labels::in_line(text)).collect();
        // Among the lists, "Silhouette 3" is an ability and "defense" the end of a wrapped line.
        let stray = labels.len() < 2 && self.block.has_lists();
        let lacked =
            labels.len() == 1 && labels[0].is_own_line() && !self.block.labels.contains(&labels[0]);
        if labels.is_empty()
            && self.block.figures.is_empty()
            && !self.block.has_lists()
            && self.is_begun()
        {
            return self.block.figures.extend(run.iter().map(|&text| text.to_owned()));
        }
        if labels.is_empty() || (stray && !(lacked && run[0].starts_with(char::is_uppercase))) {
            return self.block.open_section().extend(run.iter().map(|&text| text.to_owned()));
        }
        let known = &self.block.labels;
        let repeated =
            labels.iter().any(|label| known.contains(label) && *label != Label::Silhouette);
        let other_sort = !known.is_empty()
            && labels::is_vehicle(known) != labels::is_vehicle(&labels)
            && self.block.has_lists();
        if repeated || other_sort || !self.is_begun() {
            self.begin(None, line);
        }
        self.block.figures.extend(run.iter().map(|&text| text.to_owned()));
        self.block.labels.extend(labels);
        self.block.labels.sort();
        self.block.labels.dedup();
    }
}
