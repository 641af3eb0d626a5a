//! Accounting for every field of a record: it is read, or known to be harmless, or reported.
//!
//! A reader works through [`SourceNode`]s that mark what it reads. Whatever it leaves, and its format's
//! list does not name, is reported, so a field that a program gains later is never lost in silence.

mod harmless;

pub use harmless::{FOUNDRY, HYPERDRIVE, Harmless, OGGDUDE, SITES};

use serde_json::Value;

use super::draft::Draft;
use super::log::Log;
use super::prose;
use super::source::{Marks, SourceNode, Treatment};

/// Fields that are named for one record. The rest are counted.
const NAMED: usize = 20;

#[cfg(test)]
thread_local! {
    /// The values that were passed over whole and why, for the test that changes each field.
    pub static PASSED: std::cell::RefCell<std::collections::HashMap<*const Value, Treatment>> =
        Default::default();
}

/// What `read` makes of a character or vehicle, with the fields that it left in the log.
pub fn record(
    record: SourceNode,
    harmless: &Harmless,
    read: impl FnOnce(SourceNode) -> Draft,
) -> Draft {
    let (mut draft, left) = watch(record, "", harmless, read);
    draft.log.append(left);
    draft
}

/// What `read` makes of a table's entry, and a log of the fields that it left.
pub fn entry<T>(
    entry: SourceNode,
    harmless: &Harmless,
    read: impl FnOnce(SourceNode) -> T,
) -> (T, Log) {
    watch(entry, &entry.name(), harmless, read)
}

fn watch<T>(
    record: SourceNode,
    owner: &str,
    harmless: &Harmless,
    read: impl FnOnce(SourceNode) -> T,
) -> (T, Log) {
    let marks = Marks::default();
    let made = read(record.marking(&marks));
    let mut sweep = FieldAudit { harmless, marks, path: Vec::new(), left: 0, log: Log::default() };
    if let Some(value) = record.value() {
        sweep.visit(value, owner);
    }
    if sweep.left > NAMED {
        sweep.log.unresolved("Other fields", format!("{} more are not read", sweep.left - NAMED));
    }
    (made, sweep.log)
}

struct FieldAudit<'a> {
    harmless: &'a Harmless,
    marks: Marks,
    path: Vec<&'a str>,
    left: usize,
    log: Log,
}

impl<'a> FieldAudit<'a> {
    /// `owner` is the name of the nearest thing that holds `value`.
    fn visit(&mut self, value: &'a Value, owner: &str) {
        match (self.marks.of(value), value) {
            (Some(why @ (Treatment::Harmless | Treatment::Reported)), _) => pass(value, why),
            (_, Value::Array(members)) => members.iter().for_each(|it| self.visit(it, owner)),
            (_, Value::Object(fields)) => {
                let name = SourceNode::new(value).get("name").value().and_then(Value::as_str);
                let owner = name.filter(|_| !self.path.is_empty()).unwrap_or(owner);
                for (key, field) in fields {
                    self.path.push(key);
                    if self.harmless.covers(&self.path) {
                        pass(field, Treatment::Harmless);
                    } else {
                        self.visit(field, owner);
                    }
                    self.path.pop();
                }
            }
            (Some(Treatment::Read), _) => {}
            (None, _) => self.report(value, owner),
        }
    }

    fn report(&mut self, value: &Value, owner: &str) {
        let node = SourceNode::new(value);
        let written = node.text_or(&value.to_string());
        if !node.exists() || *value == "" || written == "0" {
            return;
        }
        self.left += 1;
        if self.left > NAMED {
            return;
        }
        let steps = self.path.iter().filter(|step| !["system", "data"].contains(step));
        let steps: Vec<String> = steps.map(|step| prose::shorten(step)).collect();
        let field = format!("Field {}", steps[steps.len().saturating_sub(3)..].join("."));
        let place =
            if owner.is_empty() { String::new() } else { format!(" on {}", prose::shorten(owner)) };
        let why = format!("\"{}\"{place} is not read", prose::shorten(&written));
        // Most flags that are off change nothing, and programs write a great many of them.
        if node.flag() == Some(false) {
            self.log.dropped(format!("{field}: {why}"));
        } else {
            self.log.unresolved(&field, why);
        }
    }
}

fn pass(_value: &Value, _why: Treatment) {
    #[cfg(test)]
    PASSED.with_borrow_mut(|passed| passed.insert(_value, _why));
}
