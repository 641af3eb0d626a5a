//! Lists that are typed as one piece of text.

use std::ops::Range;

/// Each character with its place and the number of brackets around it; a bracket is outside itself.
pub fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let mut depth = 0_usize;
    text.char_indices().map(move |(at, c)| {
        depth = depth.saturating_sub(matches!(c, ')' | ']').into());
        let here = depth;
        depth += usize::from(matches!(c, '(' | '['));
        (at, c, here)
    })
}

/// Where the pieces are between `marks` that stand outside brackets: trimmed, and none empty.
pub fn spans(text: &str, marks: &[char]) -> Vec<Range<usize>> {
    let ends = depths(text).filter(|&(_, c, depth)| depth == 0 && marks.contains(&c));
    let mut start = 0;
    let pieces =
        ends.map(|(at, c, _)| (at, c.len_utf8())).chain([(text.len(), 0)]).map(|(at, mark)| {
            let piece = &text[std::mem::replace(&mut start, at + mark)..at];
            let first = at - piece.trim_start().len();
            first..first + piece.trim().len()
        });
    pieces.filter(|span| !span.is_empty()).collect()
}
