//! After any sequence of edits, a warm cache gives the results of an empty one.

use std::fs;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::fresh_results::{edit_keeping_date, set_date};
use crate::support::*;
use crate::workspace::with_problems;

/// A file whose text has one digit, written `@`, which shows in every result that depends on it.
#[derive(Clone, Copy, Debug)]
struct Slot {
    name: &'static str,
    text: &'static str,
    /// It starts out missing, and hides another file while it exists.
    is_shadow: bool,
}

const fn slot(name: &'static str, text: &'static str) -> Slot {
    Slot {
        name,
        text,
        is_shadow: false,
    }
}

const fn shadow(name: &'static str, text: &'static str) -> Slot {
    Slot {
        is_shadow: true,
        ..slot(name, text)
    }
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Save,
    SaveKeepingSizeAndDate,
    MoveOlderFileOver,
    TurnIntoLink,
    /// Changes the date alone, or removes a shadow.
    TouchOrRemove,
}

/// The edit that is hardest to notice stands twice, so that it is drawn more often.
const EDITS: [Edit; 6] = [
    Edit::Save,
    Edit::SaveKeepingSizeAndDate,
    Edit::SaveKeepingSizeAndDate,
    Edit::MoveOlderFileOver,
    Edit::TurnIntoLink,
    Edit::TouchOrRemove,
];

#[derive(Clone, Copy, Debug)]
struct Step {
    slot: Slot,
    edit: Edit,
    /// There are few, so that earlier states come back.
    digit: u8,
}

impl Step {
    fn apply(self, folder: &Folder, number: usize) {
        let (name, path) = (self.slot.name, folder.path(self.slot.name));
        let text = self.slot.text.replace('@', &self.digit.to_string());
        // The sandbox lets no link lead a compiler out of its folder.
        let spare =
            path.with_file_name(format!(".{number}-{}", path.file_name().unwrap().display()));
        let spare = spare.display().to_string();
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);

        match self.edit {
            Edit::TouchOrRemove if path.exists() && self.slot.is_shadow => _ = folder.remove(name),
            Edit::TouchOrRemove if path.exists() => set_date(folder, name, long_ago),
            Edit::Save | Edit::TouchOrRemove => _ = folder.file(name, text),
            Edit::SaveKeepingSizeAndDate => edit_keeping_date(folder, name, text),
            Edit::MoveOlderFileOver => {
                set_date(folder.file(&spare, text), &spare, long_ago);
                fs::rename(folder.path(&spare), path).unwrap();
            }
            Edit::TurnIntoLink => {
                set_date(folder.file(&spare, text), &spare, long_ago);
                let _ = fs::remove_file(path);
                folder.link(name, folder.path(&spare));
            }
        }
    }
}

/// In each pass, every slot is edited once, in a random order. The seed is fixed.
fn random_steps(slots: &[Slot], passes: usize) -> Vec<Step> {
    let pass: Vec<_> = slots.iter().copied().map(any_step_on).collect();
    let pass = pass.prop_shuffle();
    let mut random = TestRunner::deterministic();
    let mut steps = Vec::new();
    for _ in 0..passes {
        steps.extend(pass.new_tree(&mut random).unwrap().current());
    }
    steps
}

fn any_step_on(slot: Slot) -> impl Strategy<Value = Step> {
    let edits = prop::sample::select(&EDITS[..]);
    (edits, 1..4u8).prop_map(move |(edit, digit)| Step { slot, edit, digit })
}

/// Each program's verdict, then each of its cases' verdicts and messages.
fn results(ran: Ran) -> Vec<String> {
    let mut lines = Vec::new();
    for outcome in ran.report()["results"].as_array().unwrap() {
        lines.push(outcome["verdict"].to_string());
        for case in outcome["cases"].as_array().unwrap() {
            lines.push(format!("{} {}", case["verdict"], case["message"]));
        }
    }
    lines
}

fn results_with_empty_cache(folder: &Folder, command: &str, step: usize) -> Vec<String> {
    let empty = folder.outer(&format!("cold-{step}"));
    let mut judge = folder.judge(&format!("{command} --format json"));
    judge
        .env("JUDGE_CACHE", empty.join("cache"))
        .env("CARGO_TARGET_DIR", empty.join("target"));
    results(Ran::of(&mut judge))
}

fn assert_warm_equals_cold(folder: &Folder, slots: &[Slot], passes: usize, commands: &[&str]) {
    for slot in slots.iter().filter(|slot| !slot.is_shadow) {
        folder.file(slot.name, slot.text.replace('@', "0"));
    }
    for command in commands {
        let first = results(folder.json(command));
        assert!(
            first[0].contains("AC") || first[0].contains("WA"),
            "{first:?}"
        );
    }

    let steps = random_steps(slots, passes);
    let mut seen = std::collections::HashSet::new();
    for (number, step) in steps.iter().enumerate() {
        step.apply(folder, number);
        for command in commands {
            let warm = results(folder.json(command));
            let cold = results_with_empty_cache(folder, command, number);
            assert_eq!(warm, cold, "`{command}` after {:#?}", &steps[..=number]);
            seen.insert(cold);
        }
    }
    assert!(
        seen.len() > steps.len() / 3,
        "the edits had too little effect"
    );
}

const MAIN_C: &str = "#include \"local.h\"\n#include \"a.h\"\n#include <.hidden/b.h>\n#include <linked/c.h>\n\
    int printf(const char *, ...), getchar(void);\n\
    int main(void) { printf(\"%d%d%d%d%d%d%c\", @, LOCAL, A, B, C, SETTING, getchar()); }";

const C_SLOTS: [Slot; 14] = [
    slot("mine/p.c", MAIN_C),
    shadow("mine/a.h", "#define A 7@"),
    shadow("mine/local.h", "#define LOCAL 7@"),
    shadow("first/a.h", "#define A 8@"),
    slot("second/a.h", "#define A @"),
    slot("second/local.h", "#define LOCAL @"),
    slot("second/.hidden/b.h", "#define B @"),
    slot("first/library/c.h", "#define C @"),
    slot(
        "judge.toml",
        "include = ['first', 'second']\n[language.c]\n\
         compile = ['gcc', '-DSETTING=@', '{includes}', '-o', 'main', '{sources}']\nrun = ['{dir}/main']",
    ),
    slot("cases/p/1.in", "@"),
    slot("cases/p/1.out", "@"),
    slot("cases/p/.modules/rule.sh", "rule=@"),
    slot("table", "@"),
    slot(
        "cases/p/problem.toml",
        "checker = { program = 'check', args = ['../../table', 'v@'] }",
    ),
];

#[test]
fn c_programs_and_a_checker() {
    if can_sandbox(&["gcc"]) {
        let folder = Folder::new();
        // It accepts about half of what it can see, and tells all of it.
        let checker = "here=${0%/*}; . $here/.modules/rule.sh; seen=$(cat $2 $3 $here/$4)$rule${5#v}\n\
                       echo $seen >&2; exit $(( $(echo $seen | cksum | cut -d ' ' -f 1) % 2 ))";
        folder
            .script("cases/p/check", checker)
            .file("first/other.h", "")
            .file("class/a/p.c", MAIN_C.replace('@', "0"))
            .link("second/linked", "../first/library");
        let commands = ["grade class", "p --source mine/p.c"];
        assert_warm_equals_cold(&folder, &C_SLOTS, 2, &commands);
    }
}

#[test]
fn the_users_own_c_source() {
    if can_sandbox(&["gcc"]) {
        let folder = Folder::new();
        let slots = [
            slot(
                "mine/p.c",
                "#include \"../lib/a.h\"\n#include \"sub/b.h\"\nint printf(const char *, ...);\nint main(void) { printf(\"%d%d%d%d\", @, A, B, C); }",
            ),
            slot("lib/a.h", "#include \"c.h\"\n#define A @"),
            slot("far/sub/b.h", "#define B @"),
            slot("far/c.h", "#define C @"),
            shadow("mine/sub/b.h", "#define B 7@"),
            shadow("lib/c.h", "#define C 7@"),
        ];
        folder.case("p/1", "", "x").file("mine/sub/other.h", "");
        assert_warm_equals_cold(&folder, &slots, 3, &["p mine/p.c --flag=-Ifar"]);
    }
}

/// What a setter's commands leave in the problem's folder and in its export, and what a class then scores.
fn products(folder: &Folder, commands: &[&str]) -> Vec<String> {
    let mut lines = Vec::new();
    for command in commands {
        let ran = folder.json(command);
        lines.push(format!("{command}: {:?}", ran.code));
        if command.starts_with("grade") && ran.code == Some(0) {
            lines.extend(results(ran));
        }
    }
    for name in ["p/hand.out", "p/secret/g-1.in", "p/secret/g-1.out"] {
        lines.push(folder.read(name));
    }
    if let Ok(file) = fs::File::open(folder.path("p.zip")) {
        let mut zip = zip::ZipArchive::new(file).unwrap();
        for index in 0..zip.len() {
            let entry = zip.by_index(index).unwrap();
            lines.push(format!("{:?} {}", entry.enclosed_name(), entry.crc32()));
        }
        folder.remove("p.zip");
    }
    lines
}

#[test]
fn generate_answer_export_and_grade() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let slots = [
        slot(
            "p/gen.c",
            "#include \"lib/step.h\"\nint printf(const char *, ...);\nint main(int n, char **v) { printf(\"%s@%d\\n\", v[1], STEP); }",
        ),
        slot("p/lib/step.h", "#define STEP @"),
        slot(
            "p/ref.c",
            "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + @); }",
        ),
        slot("p/hand.in", "5@\n"),
        slot(
            "p/problem.toml",
            "reference = 'ref.c'\n[[generate]]\nname = 'secret/g'\nrun = 'gen.c {index}@'\ncount = 2",
        ),
        slot(
            "class/s/p.c",
            "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + @); }",
        ),
    ];
    let (reading, writing) = (
        ["grade class p", "export p --to hydro --out p.zip"],
        ["generate p", "answer p"],
    );
    let fill = |folder: &Folder| {
        for slot in slots {
            folder.file(slot.name, slot.text.replace('@', "0"));
        }
    };
    let warm = Folder::new();
    fill(&warm);
    assert_eq!(
        products(&warm, &writing)[..2],
        ["generate p: Some(0)", "answer p: Some(0)"]
    );

    for (number, step) in random_steps(&slots, 1).into_iter().enumerate() {
        step.apply(&warm, number);
        // The cold one has neither a cache nor any file that was made before.
        let cold = Folder::new();
        for slot in slots {
            cold.file(slot.name, warm.read(slot.name));
        }
        let written = products(&cold, &writing);
        let (stale, fresh) = (products(&warm, &reading), products(&cold, &reading));
        let of_commands = |lines: &[String]| {
            Vec::from_iter(lines.iter().filter(|line| !line.ends_with('\n')).cloned())
        };
        assert_eq!(of_commands(&stale), of_commands(&fresh), "{step:?}");
        assert_eq!(products(&warm, &writing), written, "{step:?}");
    }
}

#[test]
fn a_cargo_crate() {
    let folder = with_problems(&["p"]);
    let slots = [
        slot(
            "solutions/p/src/main.rs",
            "mod part; fn main() { print!(\"@{}{}\", part::N, include_str!(\"../data.txt\")) }",
        ),
        slot("solutions/p/src/part.rs", "pub const N: u8 = @;"),
        slot("solutions/p/data.txt", "@"),
    ];
    assert_warm_equals_cold(&folder, &slots, 3, &["p"]);
}
