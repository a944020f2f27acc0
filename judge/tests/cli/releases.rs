//! What each release wrote and offered must keep working. `tests/releases/freeze.sh` makes the fixtures.

use std::collections::BTreeMap;
use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases");

/// Fields whose values follow the machine, or how a search went. Only their types are promised.
const VARYING: &[&str] = &[
    "fingerprint",
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "saved_output",
    "shrink_tries",
    "notes",
    "hints",
];

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).unwrap();
    listed.map(|entry| entry.unwrap().path()).collect()
}

fn releases() -> Vec<PathBuf> {
    let mut found = entries(Path::new(RELEASES));
    found.retain(|path| path.is_dir());
    assert!(!found.is_empty());
    found
}

fn stored_report(release: &Path, name: &str) -> Value {
    let text = fs::read(release.join(format!("reports/{name}.json"))).unwrap();
    serde_json::from_slice(&text).unwrap()
}

/// Everything in `old` is in `new`, which may have more fields. `varying` ones need only keep their type.
fn assert_holds(new: &Value, old: &Value, varying: &[&str], place: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (key, old) in old {
                let place = format!("{place}.{key}");
                let is_varying = varying.contains(&key.as_str());
                match new.get(key) {
                    Some(new) if is_varying => {
                        assert_eq!(discriminant(new), discriminant(old), "{place}");
                    }
                    Some(new) => assert_holds(new, old, varying, &place),
                    // An empty list is left out.
                    None => assert!(is_varying && old.is_array(), "{place} is gone"),
                }
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "{place}: {new:?}");
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, varying, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

/// A line of `calls.tsv`.
struct Call {
    /// Of the report that it wrote.
    name: String,
    exit_code: i32,
    arguments: String,
}

fn calls(release: &Path) -> Vec<Call> {
    let table = fs::read_to_string(release.join("calls.tsv")).unwrap();
    let mut calls = Vec::new();
    for line in table.lines() {
        let [name, exit_code, arguments] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        calls.push(Call {
            name: name.into(),
            exit_code: exit_code.parse().unwrap(),
            arguments: arguments.into(),
        });
    }
    calls
}

fn copy_of_workspace(release: &Path) -> Option<Folder> {
    let workspace = release.join("workspace");
    if !workspace.is_dir() {
        say_skipped("a published crate cannot hold a workspace");
        return None;
    }
    let folder = Folder::new();
    folder.tool("cp", &["-R", &format!("{}/.", workspace.display()), "."]);
    Some(folder)
}

#[test]
fn released_calls_give_their_exit_codes_and_reports() {
    for release in releases() {
        let Some(folder) = copy_of_workspace(&release) else {
            return;
        };
        for call in calls(&release) {
            if !call.arguments.contains("--no-sandbox") && !can_sandbox(&[]) {
                continue;
            }
            let ran = folder.run(&call.arguments).exits(call.exit_code);
            let stored = stored_report(&release, &call.name);
            assert_holds(&ran.report(), &stored, VARYING, &call.name);
        }
    }
}

#[test]
fn released_events_still_come_in_their_order_with_their_fields() {
    let varying = [VARYING, &["elapsed_ms", "message"]].concat();
    let mut calls = 0;
    for release in releases() {
        // The first release had none.
        if !release.join("events").is_dir() {
            continue;
        }
        let Some(folder) = copy_of_workspace(&release) else {
            return;
        };
        for path in entries(&release.join("events")) {
            let stored = fs::read_to_string(&path).unwrap();
            let (arguments, stored) = stored.split_once('\n').unwrap();
            let ran = folder.run(&format!("{arguments} --no-sandbox --format events"));
            let mut today = events_in(&ran.stdout);
            for old in events_in(stored) {
                let new = today.find(|new| new["event"] == old["event"]);
                let new = new.unwrap_or_else(|| panic!("{old} is gone from:\n{}", ran.stdout));
                assert_holds(&new, &old, &varying, arguments);
            }
            calls += 1;
        }
    }
    assert!(calls > 0);
}

/// Without those that only tell of progress.
fn events_in(lines: &str) -> impl Iterator<Item = Value> {
    let events = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    events.filter(|event: &Value| event["event"] != "step" && event["event"] != "stage")
}

#[test]
fn a_released_lock_still_tells_generated_files_from_edited_ones() {
    let Some(folder) = copy_of_workspace(&Path::new(RELEASES).join("5962905")) else {
        return;
    };
    folder
        .file("cases/total/list.sh", "echo 1; echo $(($1 % 10))")
        .file("cases/total/secret/small/2.in", "1\n7\n");
    folder.run("generate total --no-sandbox").exits(1);
    assert_eq!(folder.read("cases/total/secret/large.in"), "1\n0\n");
    assert_eq!(folder.read("cases/total/secret/small/2.in"), "1\n7\n");
}

#[test]
fn released_reports_open_whole() {
    let folder = Folder::new();
    for release in releases() {
        for name in [
            "crate", "subtasks", "partial", "dialogue", "verify", "grade",
        ] {
            let path = release.join(format!("reports/{name}.json"));
            let ran = folder.json(&format!(
                "merge {path:?} --html {name}.html --junit {name}.xml"
            ));
            assert_holds(&ran.report(), &stored_report(&release, name), &[], name);
        }
    }
}

#[test]
fn released_shards_merge_into_the_whole_run() {
    let folder = Folder::new();
    for release in releases() {
        let shards = |name: &str| {
            let [first, second] =
                [1, 2].map(|part| release.join(format!("reports/{name}-{part}.json")));
            format!("merge {first:?} {second:?}")
        };
        for name in ["subtasks", "grade"] {
            let merged = folder.json(&shards(name)).report();
            assert_holds(&merged, &stored_report(&release, name), VARYING, name);
        }
        let to_sheet = format!("{} --csv marks.csv", shards("grade"));
        folder.run(&to_sheet).exits(0);
        let sheet = fs::read_to_string(release.join("reports/marks.csv")).unwrap();
        let merged = folder.read("marks.csv");
        assert_eq!(merged.lines().count(), sheet.lines().count());
        for (now, then) in merged.lines().zip(sheet.lines()) {
            assert!(now.starts_with(&format!("{then},")), "{now} for {then}");
        }
    }
}

/// Each flag or argument as `--help` spells it, such as `-j, --jobs <N>`, with what is said of it.
fn flags_in(help: &str) -> BTreeMap<String, String> {
    let mut flags: Vec<(String, String)> = Vec::new();
    for line in help.lines().take_while(|line| !line.starts_with("Example")) {
        let text = line.trim();
        let indent = line.len() - line.trim_start().len();
        if (2..=6).contains(&indent) && text.starts_with(['-', '[', '<']) {
            let (flag, said) = text.split_once("  ").unwrap_or((text, ""));
            flags.push((flag.into(), said.trim().into()));
        } else if indent > 0
            && let Some((_, said)) = flags.last_mut()
        {
            *said += &format!(" {text}");
        }
    }
    flags.into_iter().collect()
}

/// What follows a label such as `[default: `.
fn bracketed<'a>(said: &'a str, label: &str) -> Vec<&'a str> {
    match said.split_once(label) {
        Some((_, rest)) => rest.split(']').next().unwrap().split(", ").collect(),
        None => Vec::new(),
    }
}

#[test]
fn released_flags_keep_their_defaults_and_values() {
    let folder = Folder::new();
    let mut pages = Vec::new();
    for release in releases() {
        pages.extend(entries(&release.join("help")));
    }
    for page in pages {
        let command = page.file_stem().unwrap().to_str().unwrap();
        let old = flags_in(&fs::read_to_string(&page).unwrap());
        let new = flags_in(&folder.run(&format!("{command} --help")).exits(0).stdout);
        assert!(old.contains_key("--color <WHEN>"), "{command}: {old:?}");
        for (flag, said) in &old {
            let Some(now) = new.get(flag) else {
                panic!("`{command}` has lost {flag}");
            };
            for label in ["[default: ", "[possible values: "] {
                for value in bracketed(said, label) {
                    let is_kept = bracketed(now, label).contains(&value);
                    assert!(is_kept, "`{command} {flag}` has lost {label}{value}]");
                }
            }
        }
    }
}
