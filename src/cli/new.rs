//! `longodds new`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::flags::{JsonFlag, quoted};
use super::{ExitStatus, console};
use crate::diagnostic::{Error, Problem};
use crate::model::Scenario;
use crate::report::screen::Screen;
use crate::report::table::Table;
use crate::scenario::{STARTER, example, examples};
use crate::text::nearest;

/// Start a scenario: a commented one to edit, or a copy of a bundled example
#[derive(clap::Args)]
#[command(after_help = "Examples:
  longodds new ambush.toml
  longodds new --list
  longodds new --example dogfight")]
pub struct Args {
    /// The file to create; one that exists is never overwritten [default: scenario.toml]
    file: Option<PathBuf>,
    /// Start from this bundled example
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// List the bundled examples
    #[arg(long, conflicts_with_all = ["file", "example"])]
    list: bool,
    #[command(flatten)]
    format: JsonFlag,
}

pub fn run(args: Args) -> Result<ExitStatus, Error> {
    if args.list {
        return list(args.format.json).map(|()| ExitStatus::Done);
    }
    let example = args.example.as_deref().map(find).transpose()?;
    let mut path = args.file.unwrap_or_else(|| example.map_or("scenario", |it| it.name).into());
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension("toml");
    }
    let file = path.to_string_lossy();
    let text = example.map_or_else(|| starter(&path), |example| example.standalone());
    create(&path, &text).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Problem::new(format!("{file} already exists")).help("give another name")
        }
        _ => Problem::new(format!("cannot create {file}: {cause}")),
    })?;
    let typed = quoted(&file);
    match args.format.json {
        true => console::json(&json!({ "file": file })),
        false => console::print(&format!("Created {file}. Edit it, then: longodds run {typed}")),
    }?;
    Ok(ExitStatus::Done)
}

fn find(name: &str) -> Result<&'static crate::scenario::Example, Problem> {
    example(name.strip_suffix(".toml").unwrap_or(name)).ok_or_else(|| {
        let near = nearest(name, examples().iter().map(|example| example.name));
        let help = near
            .map_or("`longodds new --list` names them".into(), |it| format!("did you mean {it}?"));
        Problem::new(format!("there is no example called \"{name}\"")).help(help)
    })
}

/// The starter, named after its file, since results are matched by name.
fn starter(path: &Path) -> String {
    let name = toml_edit::Value::from(&*path.file_stem().unwrap_or_default().to_string_lossy());
    STARTER.replace("\"My encounter\"", &name.to_string())
}

pub(super) fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}

fn list(as_json: bool) -> Result<(), Error> {
    let (mut table, mut rows) = (Table::default().left("").left(""), Vec::new());
    for example in examples() {
        let description = Scenario::from_toml(&example.standalone())?.description;
        table.row([example.name, &description]);
        rows.push(json!({ "name": example.name, "description": description }));
    }
    if as_json { console::json(&rows) } else { console::show(Screen::new().table(&table)) }
}
