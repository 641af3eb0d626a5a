//! Share links, and what the page does with the scenario in one.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::json;

use super::{ask, is_explained};
use crate::api::Work;

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    // Few changes get past a checksum, so the input is also tried as what a sound link holds.
    let sound = miniz_oxide::deflate::compress_to_vec_zlib(input, 0);
    let packed = [input, &sound].map(|bytes| format!("e1.{}", URL_SAFE_NO_PAD.encode(bytes)));
    for link in [&*text, &packed[0], &packed[1]] {
        Work::from_link(link).map_or_else(is_explained, |work| open(&work));
    }
}

fn open(work: &Work) {
    let again = Work::from_link(&work.to_link().unwrap()).unwrap();
    assert_eq!((again.seed(), again.fights), (work.seed(), work.fights));
    assert_eq!(again.source, work.source);
    let Some((party, is_sound)) = party_in(&work.source) else { return };
    let change = json!({ "add": { "place": { "encounter": 0 }, "side": "party", "tables": {
        "party": [{ "name": "Newcomer", "soak": 1, "wounds": 9, "strain": 9 }],
    } } });
    let edited = ask(json!({ "edit": { "source": work.source, "change": change } }));
    if let Some(source) = edited["source"].as_str() {
        let (grown, _) = party_in(source).unwrap_or_else(|| panic!("no longer TOML\n{source}"));
        assert!(!is_sound || grown == party + 1, "adding one to the party\n{source}");
    }
}

/// The size of the party as the forms show it, and whether the scenario is without fault.
fn party_in(source: &str) -> Option<(usize, bool)> {
    let read = ask(json!({ "read": { "source": source } }));
    Some((read["outline"]["party"].as_array()?.len(), read["problems"] == json!([])))
}
