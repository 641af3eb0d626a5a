//! Bytes to text, however the file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::Problem;

/// The largest file that is read, in bytes.
pub const FILE_LIMIT: usize = 32 << 20;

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
    let mut text = encoding(bytes).decode(bytes).0.into_owned();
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

/// The encoding of a file that has no byte-order mark to say.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // The detector knows no UTF-16.
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        // It would say the same, only slowly.
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A Western domain, so that a file with only an accent or two is Windows-1252.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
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
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn windows_1252_is_not_taken_for_another_encoding() {
        let signs = "’“”–—…•×°±½£€é\u{a0}".chars().chain('À'..='ÿ');
        let places = signs.flat_map(|c| {
            [format!("Ka{c}a"), format!("{c}sa"), format!("Padm{c}"), format!("2 {c} 3")]
        });
        let names =
            ["Padmé", "Dormé’s “café”", "Kéßa", "Zoë Müller", "Señor Ñu", "Søren Åberg", "Þórður"];
        let is_misread = |name: &String| {
            let text = format!("name = \"{name}\"\nsoak = 3\n");
            decode(&encoding_rs::WINDOWS_1252.encode(&text).0).as_ref() != Ok(&text)
        };
        let misread: Vec<String> =
            places.chain(names.map(String::from)).filter(is_misread).collect();
        assert_eq!(misread, [""; 0]);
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
