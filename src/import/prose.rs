//! Small operations on text that people wrote.

use crate::diagnostic::is_unprintable;
pub use crate::text::list::depths;
use crate::text::{fold, list, rank};

/// Characters of a source's text that are quoted in a note or kept in a name.
const QUOTED: usize = 80;

const ENTITIES: [(&str, &str); 10] = [
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#039;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&rsquo;", "’"),
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

const NUMBER_WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// One line with single spaces, and nothing that a terminal would obey or that cannot be seen.
pub fn tidy(text: &str) -> String {
    let mut pieces = text.split("\u{1B}[");
    let uncoloured = pieces.next().into_iter().chain(pieces.map(|piece| {
        piece
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
            .unwrap_or(piece)
    }));
    let unseen = |c: &char| {
        matches!(c, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}')
            || is_unprintable(*c) && !c.is_control()
    };
    let text: String = uncoloured.flat_map(str::chars).filter(|c| !unseen(c)).map(narrow).collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The usual form of the wide letters and digits that East Asian keyboards type.
fn narrow(c: char) -> char {
    let usual = u32::from(c).checked_sub(0xFEE0).and_then(char::from_u32);
    usual.filter(char::is_ascii_alphanumeric).unwrap_or(c)
}

/// Typographers' quotes, dashes and ligatures as a keyboard has them.
pub fn straighten(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let plain = text.chars().map(|c| match c {
        '‘' | '’' | 'ʼ' | '´' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='―' | '−' => '-',
        _ => c,
    });
    plain.collect::<String>().replace('ﬁ', "fi").replace('ﬂ', "fl").replace('ﬀ', "ff")
}

/// Undoes the escaping of text that a web page stored.
pub fn unescape(text: &str) -> String {
    if !text.contains('&') {
        return text.into();
    }
    ENTITIES.iter().fold(text.into(), |text: String, (entity, plain)| text.replace(entity, plain))
}

/// The words of a piece of HTML.
pub fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for (tag, after) in pieces.map(|piece| piece.split_once('>').unwrap_or(("", piece))) {
        let ends_entry = ["br", "/p", "/li", "/div"].iter().any(|end| tag.starts_with(end));
        text.push_str(if ends_entry { "," } else { "" });
        text.push_str(after);
    }
    unescape(&text)
}

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}...", text[..end].trim_end()),
        None => text.into(),
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a list says that it is empty.
pub fn is_none(text: &str) -> bool {
    ["", "none", "na", "nil"].contains(&fold(text).as_str())
}

/// Whether `text` has any of `words`, which are in lower case.
pub fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase();
    words.iter().any(|word| text.contains(word))
}

/// What follows `start`, in any letter case.
pub fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.get(..start.len())?.eq_ignore_ascii_case(start).then(|| &text[start.len()..])
}

/// What follows the first of `words` that opens `text` and is not part of a longer word.
pub fn after_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let whole = |rest: &&str| !rest.starts_with(char::is_alphabetic);
    words.iter().find_map(|word| after(text, word).filter(whole)).map(str::trim_start)
}

/// Where the first of `marks` stands outside brackets.
pub fn find_outside(text: &str, marks: &[char]) -> Option<usize> {
    depths(text).find(|&(_, c, depth)| depth == 0 && marks.contains(&c)).map(|(at, ..)| at)
}

/// The pieces between `marks` that stand outside brackets, trimmed, without the empty ones.
pub fn split_outside<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    list::spans(text, marks).into_iter().map(|span| &text[span]).collect()
}

/// What stands before the first bracket, inside it and after it. An unclosed one runs to the end.
pub fn bracket(text: &str) -> Option<(&str, &str, &str)> {
    let open = text.find(['(', '['])?;
    let (inside, rest) = match find_outside(&text[open..], &[')', ']']) {
        Some(length) => (&text[open + 1..open + length], &text[open + length + 1..]),
        None => (&text[open + 1..], ""),
    };
    Some((text[..open].trim(), inside.trim(), rest.trim()))
}

/// A name without the number after it, and that number: "Pierce 2", "Dodge (2)", "Stimpack x2".
pub fn trailing_number(text: &str) -> (&str, Option<i32>) {
    let text = text.trim().trim_end_matches('.');
    rank::after_name(text).last().map_or((text, None), |(name, number)| (name, Some(number.into())))
}

/// How many of a thing its name says there are, and the name without that.
pub fn quantity(text: &str) -> (Option<i32>, &str) {
    let text = text.trim();
    let (first, rest) = text.split_once(' ').unwrap_or(("", text));
    let in_words = (1..).zip(NUMBER_WORDS).find(|(_, word)| word.eq_ignore_ascii_case(first));
    let digits = first.trim_end_matches(['x', '×']);
    // "773 Firepuncher" and "12 Defender" are one weapon each: a count comes before a plural.
    let plural = rest.split('(').next().is_some_and(|name| name.trim().ends_with(['s', 'S']));
    let counts = |&number: &u8| number <= 60 && (plural || number == 1 || digits != first);
    let leading = in_words.map(|(number, _)| number).or_else(|| digits.parse().ok().filter(counts));
    if let Some(number) = leading {
        return (Some(number.into()), rest);
    }
    match trailing_number(text) {
        (name, Some(number)) if text[name.len()..].contains(['x', 'X', '×', '(']) => {
            (Some(number), name)
        }
        _ => (None, text),
    }
}

/// Whether a remark limits what it is said of.
pub fn is_conditional(remark: &str) -> bool {
    const CONDITIONS: [&str; 8] =
        ["only", "against", "vs", "if", "when", "unless", "while", "with"];
    remark
        .split(|c: char| !c.is_alphabetic())
        .any(|word| CONDITIONS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}
