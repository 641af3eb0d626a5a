//! Bytes to text, however the file was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Problem;

/// The largest file that is read, in bytes.
pub const FILE_LIMIT: usize = 32 << 20;

/// How much of a file is looked at to tell what kind it is.
const SAMPLE: usize = 4096;

/// How files that are often mistaken for text begin, with what they are and what to do.
const NOT_TEXT: [(&[u8], &str, &str); 5] = [
    (b"PK\x03\x04", "a workbook, document or zip archive", "save it as CSV or text, or unpack it"),
    (b"\xD0\xCF\x11\xE0", "a workbook or document", "save it as CSV or text"),
    (b"%PDF-", "a PDF", "copy the stat block out of it and paste that"),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"\xFF\xFE\0\0", "UTF-32", "save it as UTF-8"),
];

/// Refuses a file of `bytes` bytes if it is past [`FILE_LIMIT`].
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes <= FILE_LIMIT as u64 {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {} MiB", FILE_LIMIT >> 20);
    Err(Problem::new(message).help("split it into smaller files"))
}

/// Reads UTF-8, UTF-16 or Windows-1252. The text has no byte-order mark and its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    check_size(bytes.len() as u64)?;
    if let Some((_, what, help)) = NOT_TEXT.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(Problem::new(format!("the file is {what}, which is not read")).help(*help));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let mut text = if encoding == UTF_8 {
        utf8_or_windows(&bytes[mark..])
    } else {
        encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
    };
    if text.contains('\0') {
        return Err(Problem::new("the file is not text").help("save it as plain text, in UTF-8"));
    }
    // Joining files leaves marks in the middle too.
    if text.contains('\u{FEFF}') {
        text = text.replace('\u{FEFF}', "");
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

/// Mostly Latin text in UTF-16 has a zero in every other byte.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let mostly_zero = |at: usize| {
        let zeros = pairs.clone().filter(|pair| pair[at] == 0 && pair[1 - at] != 0);
        zeros.count() * 2 > pairs.len()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// Each stray byte is read by itself, since one pasted apostrophe may sit in a UTF-8 file.
fn utf8_or_windows(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "name = \"Nobody’s café\"\nsoak = 3\n";

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = format!("\u{FEFF}{TEXT}");
        let saved = [
            marked.clone().into_bytes(),
            TEXT.replace('\n', "\r\n").into_bytes(),
            TEXT.replace('\n', "\r").into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            b"name = \"Nobody\x92s caf\xE9\"\nsoak = 3\n".to_vec(),
            b"name = \"Nobody\x92s caf\xC3\xA9\"\nsoak = 3\n".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        assert!(decode(b"PK\x03\x04rest").unwrap_err().message.contains("workbook"));
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\r").unwrap_err().message.contains("not text"));
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }

    #[test]
    fn the_size_limit_is_inclusive() {
        assert!(check_size(FILE_LIMIT as u64).is_ok());
        assert!(decode(&vec![b' '; FILE_LIMIT + 1]).unwrap_err().message.contains("32 MiB"));
    }
}
