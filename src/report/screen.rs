//! Text laid out for a terminal. Whatever is put on a screen loses its control characters.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::printable::one_line;
use super::table::Table;

/// The columns that prose is wrapped to.
pub const WIDTH: usize = 80;

/// How a piece of text stands out. Nothing is told by tone alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Warning,
}

/// Lines of text.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    styled: String,
}

impl Screen {
    pub fn new() -> Self {
        Self::default()
    }

    /// One line, in pieces, as long as it may be.
    pub fn pieces(&mut self, pieces: &[(Tone, &str)]) -> &mut Self {
        for &(tone, text) in pieces {
            let text = one_line(text);
            self.styled += &match tone {
                Tone::Plain => text,
                Tone::Strong => format!("\x1b[1m{text}\x1b[0m"),
                Tone::Faint => format!("\x1b[2m{text}\x1b[0m"),
                Tone::Warning => format!("\x1b[33m{text}\x1b[0m"),
            };
        }
        self.styled.push('\n');
        self
    }

    /// One line, as long as it may be.
    pub fn line(&mut self, text: &str) -> &mut Self {
        self.pieces(&[(Tone::Plain, text)])
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.pieces(&[(Tone::Strong, text)])
    }

    /// An empty line, unless the screen is empty or already ends in one.
    pub fn gap(&mut self) -> &mut Self {
        if !self.styled.is_empty() && !self.styled.ends_with("\n\n") {
            self.styled.push('\n');
        }
        self
    }

    /// Prose, wrapped.
    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.labelled(Tone::Plain, "", text)
    }

    /// Prose wrapped beside a label, which brings its own trailing space.
    pub fn labelled(&mut self, tone: Tone, label: &str, text: &str) -> &mut Self {
        let indent = " ".repeat(label.width());
        let room = WIDTH.saturating_sub(indent.len()).max(WIDTH / 2);
        // A path or a name is not broken, so that it can be copied.
        let whole =
            Options::new(room).break_words(false).word_splitter(WordSplitter::NoHyphenation);
        let text = one_line(text);
        for (n, line) in
            textwrap::wrap(text.trim(), whole).iter().filter(|it| !it.is_empty()).enumerate()
        {
            let is_labelled = n == 0 && !label.is_empty();
            let start = if is_labelled { (tone, label) } else { (Tone::Plain, indent.as_str()) };
            self.pieces(&[start, (Tone::Plain, line)]);
        }
        self
    }

    pub fn table(&mut self, table: &Table) -> &mut Self {
        for (is_header, line) in table.lines() {
            self.pieces(&[(if is_header { Tone::Faint } else { Tone::Plain }, &line)]);
        }
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.styled += &other.styled;
        self
    }

    /// The text, with ANSI codes for its tones.
    pub fn styled(&self) -> &str {
        &self.styled
    }

    /// The text alone.
    pub fn plain(&self) -> String {
        let mut pieces = self.styled.split('\x1b');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| text + piece.split_once('m').map_or("", |(_, rest)| rest))
    }
}

/// A bar `share` of `width` columns long, to the nearest eighth. Any share above zero shows.
pub fn bar(share: f64, width: usize) -> String {
    const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    let eighths = eighths.max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + ENDS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_command_the_terminal() {
        let mut screen = Screen::new();
        screen.heading("Vos\x1b[2J\u{9b}1m\u{202e}\nnext");
        assert_eq!(screen.plain(), "Vos\u{fffd}[2J\u{fffd}1m\u{fffd} next\n");
        assert_eq!(screen.styled().matches('\x1b').count(), 2);
    }

    #[test]
    fn prose_wraps_under_its_label() {
        let text = Screen::new().labelled(Tone::Warning, "Note: ", &"word ".repeat(16)).plain();
        assert_eq!(text, format!("Note: {}word\n      word\n", "word ".repeat(14)));
    }
}
