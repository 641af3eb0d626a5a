//! Where one stat block or sheet ends and the next begins.

use super::details::Detail;
use super::headings::Heading;
use super::labels::{self, Label};
use super::lines::{self, Content, TextLine};
use super::name;
use super::typed::LineStyle;
use crate::import::prose;

/// What a heading counts for against a block's limit.
const HEADING_BYTES: usize = 64;

/// How many lines of a sheet may stand above its first figure or list.
const HEAD_LINES: usize = 100;

#[derive(Debug, Default)]
pub struct Block {
    pub line: usize,
    pub name: String,
    pub kind: String,
    /// The lines of labels and numbers.
    pub figures: Vec<String>,
    /// Its other lines.
    pub body: Vec<TextLine>,
    /// Lines above or below it that belong to no block.
    pub outside: Vec<TextLine>,
    labels: Vec<Label>,
    lists: Vec<Heading>,
    section: Option<Heading>,
    /// How much of the body is certainly its own, and not the start of the next block.
    settled: usize,
}

impl Block {
    pub fn bytes(&self) -> usize {
        let body = self.body.iter().map(|line| match &line.content {
            Content::Text(text) | Content::Detail(_, text) => text.len() + 1,
            Content::Row(row) => row.cells.iter().map(|cell| cell.len() + 1).sum(),
            Content::Heading(_) | Content::Title { .. } => HEADING_BYTES,
        });
        self.figures.iter().map(|line| line.len() + 1).chain(body).sum()
    }

    /// What a vehicle's block says that it is.
    pub fn class(&self) -> String {
        let mut lines = self.body.iter().filter_map(TextLine::text);
        lines.find(|line| prose::mentions(line, &["type/"])).unwrap_or_default().into()
    }

    /// Whether it has reached its lists.
    fn has_lists(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn lists_kit(&self) -> bool {
        self.lists.iter().any(|heading| heading.is_kit())
    }

    /// Whether it has both figures and lists, which a roster's text never has.
    pub fn is_whole(&self) -> bool {
        let is_own = |it: &Label| {
            matches!(it, Label::Wounds | Label::Thresholds | Label::Hull | Label::Characteristic(_))
        };
        self.has_lists() && self.labels.iter().any(is_own) && self.labels.len() >= 3
    }

    /// A read-me may have a line that looks like a title, a figure or a heading, but not several.
    fn is_stat_block(&self) -> bool {
        let lists = self.lists.len();
        let weapon =
            || self.body.iter().filter_map(TextLine::text).any(|l| prose::mentions(l, &["damage"]));
        let skills = self.lists.iter().any(|heading| heading.is_skills());
        let tagged = !self.kind.is_empty() && (!self.name.is_empty() || lists > 0);
        tagged || self.labels.len() >= 2 || (lists >= 2 && skills) || (lists == 1 && weapon())
    }

    fn push(&mut self, line: TextLine) {
        let follows_heading = matches!(self.body.last(), Some(TextLine { content: Content::Heading(it), .. }) if it.is_list());
        let is_own = match line.content {
            Content::Heading(heading) => {
                self.section = Some(heading);
                if heading.is_list() && !self.lists.contains(&heading) {
                    self.lists.push(heading);
                }
                heading.is_list()
            }
            Content::Row(_) => true,
            // A list's first line is its own.
            Content::Text(_) => follows_heading,
            Content::Detail(Detail::Name, _) => {
                self.line > 0 && self.name.is_empty() && !self.has_lists()
            }
            _ => false,
        };
        if let (Content::Detail(Detail::Name, name), true) = (&line.content, is_own) {
            self.name = name.clone();
        }
        self.body.push(line);
        if is_own {
            self.settled = self.body.len();
        }
    }

    /// Takes from the end of this block the lines that open the next: its name, and what follows that.
    fn take_head(&mut self) -> Vec<TextLine> {
        let first = self.settled.max(self.body.len().saturating_sub(HEAD_LINES));
        let lines = &self.body[first..];
        let is_list = self.section.is_some_and(Heading::is_list);
        let lone =
            lines.len().checked_sub(1).filter(|&last| !is_list && lines[last].text().is_some());
        let start = name::start(lines, self.line == 0).or(lone);
        start.map_or_else(Vec::new, |start| self.body.split_off(first + start))
    }

    /// A block that opens with `head`, whose name is a detail or else its first line.
    fn opened(mut head: Vec<TextLine>, line: usize) -> Self {
        let mut block = Self { line, ..Self::default() };
        let is_labelled =
            head.iter().any(|it| matches!(it.content, Content::Detail(Detail::Name, _)));
        if let Some(first) = head.first().filter(|it| !is_labelled && it.text().is_some()).cloned()
        {
            let (name, more) = name::parts(first.text().unwrap_or_default());
            block.name = name;
            head.splice(..1, more.into_iter().map(|content| TextLine { content, ..first.clone() }));
        }
        for line in head {
            match line.text().and_then(name::subtitle) {
                Some(details) => details
                    .into_iter()
                    .for_each(|content| block.push(TextLine { content, ..line.clone() })),
                None => block.push(line),
            }
        }
        block.settled = block.body.len();
        block
    }
}

struct Splitter {
    done: Vec<Block>,
    block: Block,
}

pub fn split(text: &str) -> Vec<Block> {
    let lines = lines::read(text);
    let mut splitter = Splitter { done: Vec::new(), block: Block::default() };
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let run = lines[at..].iter().take_while(|line| line.figures().is_some()).count();
        match &line.content {
            Content::Title { name, kind } => splitter.title(name, kind, line),
            Content::Heading(heading) => splitter.heading(*heading, line),
            _ if run > 0 => splitter.figures(&lines[at..at + run]),
            _ => splitter.block.push(line.clone()),
        }
        at += run.max(1);
    }
    splitter.done.push(splitter.block);
    without_strays(splitter.done)
}

/// The true blocks, with the lines of any other given to its neighbour to account for.
fn without_strays(all: Vec<Block>) -> Vec<Block> {
    let (mut blocks, mut strays) = (Vec::<Block>::new(), Vec::new());
    for mut block in all {
        if block.is_stat_block() {
            block.outside = std::mem::take(&mut strays);
            blocks.push(block);
        } else {
            let text = |text| TextLine {
                number: block.line,
                style: LineStyle::Plain,
                content: Content::Text(text),
            };
            strays.extend(block.figures.into_iter().map(text).chain(block.body));
        }
    }
    if let Some(last) = blocks.last_mut() {
        last.outside.extend(strays);
    }
    blocks
}

impl Splitter {
    fn begin(&mut self, head: Option<Vec<TextLine>>, line: usize) {
        let next = Block::opened(head.unwrap_or_else(|| self.block.take_head()), line);
        self.done.push(std::mem::replace(&mut self.block, next));
    }

    fn is_begun(&self) -> bool {
        self.block.line > 0
    }

    fn title(&mut self, name: &str, kind: &str, line: &TextLine) {
        // A kind by itself may also come after its block's figures.
        let own = name.is_empty()
            && self.is_begun()
            && self.block.kind.is_empty()
            && !self.block.has_lists();
        if !own {
            let name = prose::after_word(name, &["name"])
                .and_then(|it| it.strip_prefix(':'))
                .unwrap_or(name);
            let head = vec![TextLine { content: Content::Text(name.into()), ..line.clone() }];
            self.begin(Some(head).filter(|_| !name.is_empty()), line.number);
        }
        self.block.kind = kind.into();
    }

    fn heading(&mut self, heading: Heading, line: &TextLine) {
        let skills = [Heading::Skills, Heading::GroupSkills];
        let again =
            skills.contains(&heading) && skills.iter().any(|it| self.block.lists.contains(it));
        if again || (!self.is_begun() && heading.is_list()) {
            self.begin(None, line.number);
        }
        self.block.push(line.clone());
    }

    fn figures(&mut self, run: &[TextLine]) {
        let texts = || run.iter().filter_map(TextLine::text);
        let labels: Vec<Label> = texts().flat_map(labels::in_line).collect();
        let (block, known) = (&self.block, &self.block.labels);
        let is_in_list = block.section.is_some_and(Heading::is_list);
        let repeated =
            labels.iter().any(|label| known.contains(label) && *label != Label::Silhouette);
        // Among the lists, "Silhouette 3" is an ability and "defense" the end of a wrapped line.
        let lacked = labels.len() == 1
            && labels[0].is_own_line()
            && !repeated
            && texts().take(1).all(|it| !it.starts_with(char::is_lowercase));
        let stray = labels.len() < 2 && is_in_list && !lacked;
        let is_armours = labels.iter().all(|it| it.is_of_armour())
            && (block.section == Some(Heading::Armour) || is_in_list && repeated);
        let are_first_numbers = self.is_begun() && block.figures.is_empty() && !is_in_list;
        if if labels.is_empty() { !are_first_numbers } else { stray || is_armours } {
            return run.iter().for_each(|line| self.block.push(line.clone()));
        }
        let other_sort = !known.is_empty()
            && labels::is_vehicle(known) != labels::is_vehicle(&labels)
            && block.has_lists();
        if repeated || other_sort || !self.is_begun() {
            self.begin(None, run[0].number);
        }
        self.block.figures.extend(texts().map(str::to_owned));
        self.block.settled = self.block.body.len();
        self.block.labels.extend(labels);
        self.block.labels.sort();
        self.block.labels.dedup();
    }
}
