//! What `--tag` asks for.

use std::collections::BTreeMap;

use super::theme::says;
use crate::diagnostic::Problem;
use crate::text::{fold, nearest};

/// The most tags that a message lists.
const LISTED: usize = 15;

/// The tags of a library that one typed word stands for.
pub struct WantedTag(Vec<String>);

/// "Hoth" of "location:Hoth".
fn value(tag: &str) -> &str {
    tag.split_once(':').map_or(tag, |(_, value)| value.trim())
}

impl WantedTag {
    /// A tag by its whole name or by what follows its colon; a plural will do. Failing that, every
    /// tag that has the word in it. `all` has each tag as often as it is used.
    pub fn find(typed: &str, all: &[&String]) -> Result<Self, Problem> {
        let mut uses = BTreeMap::new();
        all.iter().for_each(|tag| *uses.entry(tag.as_str()).or_insert(0_usize) += 1);
        let stem = |ending| typed.strip_suffix(ending);
        let singular = stem("ies").map(|stem| format!("{stem}y")).or(stem("s").map(String::from));
        let forms = || [Some(typed), singular.as_deref()].into_iter().flatten();
        let is = |tag: &str, form: &str| [tag, value(tag)].map(fold).contains(&fold(form));
        for test in [&is as &dyn Fn(&str, &str) -> bool, &says] {
            let found = uses.keys().filter(|tag| forms().any(|form| test(tag, form)));
            let found: Vec<String> = found.map(|&tag| tag.into()).collect();
            if !found.is_empty() {
                return Ok(Self(found));
            }
        }
        let mut commonest: Vec<&str> = uses.keys().copied().collect();
        commonest.sort_by_key(|tag| (tag.contains(':'), std::cmp::Reverse(uses[tag])));
        let help = match nearest(typed, commonest.iter().map(|tag| value(tag))) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None if all.is_empty() => {
                "none of them has `tags`: add some, or leave out --tag".into()
            }
            None => {
                format!("the commonest are: {}", commonest[..LISTED.min(uses.len())].join(", "))
            }
        };
        Err(Problem::new(format!("no profile has the tag \"{typed}\"")).help(help))
    }

    pub fn is_among(&self, tags: &[String]) -> bool {
        tags.iter().any(|tag| self.0.contains(tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(typed: &str) -> Result<Vec<String>, Option<String>> {
        let tags = ["bounty hunter", "role:hunter", "imperial army", "imperial navy", "mercenary"];
        let tags = tags.map(String::from);
        let found = WantedTag::find(typed, &tags.iter().collect::<Vec<_>>());
        found.map(|it| it.0).map_err(|problem| problem.help)
    }

    #[test]
    fn a_whole_tag_comes_before_a_word_in_one() {
        assert_eq!(find("Bounty-Hunters").unwrap(), ["bounty hunter"]);
        assert_eq!(find("hunter").unwrap(), ["role:hunter"]);
        assert_eq!(find("mercenaries").unwrap(), ["mercenary"]);
        assert_eq!(find("imperials").unwrap(), ["imperial army", "imperial navy"]);
        assert_eq!(find("mercenery").unwrap_err().unwrap(), "did you mean \"mercenary\"?");
        assert!(find("").is_err() && find("arm").is_err());
    }
}
