//! How many changes of a source `--suggest` and `harden` try in the time that their builds would take.

use crate::Result;
use crate::bench::Bench;
use crate::contest::{COMPILE, wait_for_headers};
use crate::table::{Row, Table, Target};
use crate::timing::{self, race};

const PROGRAM: &str = include_str!("../programs/statistics.cpp");

const SHAPE: &str = "shape = '''\nn:1..50\na[n]:-9..9\n'''";

pub fn measure(bench: &Bench, table: &mut Table) -> Result<()> {
    suggest(bench, table)?;
    harden(bench, table)
}

/// The cases are many and varied, as a finished problem's are.
fn harden(bench: &Bench, table: &mut Table) -> Result<()> {
    bench.write("hard/problem.toml", SHAPE)?;
    for case in 1..=20_i64 {
        let value = |at: i64| ((at * at * 7 + case * (at + 11)) % 19 - 9).to_string();
        let values = Vec::from_iter((0..case).map(value)).join(" ");
        bench.write(&format!("hard/{case}.in"), format!("{case}\n{values}\n"))?;
    }
    bench.write("hard.cpp", PROGRAM)?;
    bench.time("./judge answer hard --source hard.cpp")?;

    let mut version = 0;
    let per_200 = || {
        version += 1;
        bench.write("hard.cpp", format!("{PROGRAM}int version = {version};\n"))?;
        let search = "./judge harden hard --source hard.cpp --seed 1 --budget 300s --format events";
        seconds_per_200_steps(bench, search)
    };
    let result = race(3, per_200, || bench.time(&format!("{COMPILE} hard.cpp")))?;
    let work = "`harden`: 200 mutants of it on 20 cases, with the searches for those that pass";
    table.print(
        Row::times_as_long(work, "`g++ -O2`", &result),
        Target::AtMost(10.0),
    );
    Ok(())
}

fn seconds_per_200_steps(bench: &Bench, search: &str) -> Result<f64> {
    let events = std::fs::File::create(bench.path("events"))?;
    let seconds = timing::time(bench.command(search).stdout(events), 1)?;
    let events = std::fs::read_to_string(bench.path("events"))?;
    Ok(seconds * 200.0 / events.matches(r#""event":"step""#).count() as f64)
}

fn suggest(bench: &Bench, table: &mut Table) -> Result<()> {
    bench.write("edits/test/1.in", "6\n3 -1 4 1 5 4\n")?;
    bench.write("edits/test/1.out", "no change prints this\n")?;
    bench.write("edits/a.cpp", PROGRAM)?;
    let search = "./judge edits/a.cpp --suggest --no-diagnose --format events -v";
    bench.clear_cache();
    timing::time(&mut bench.command("./judge edits/a.cpp --no-diagnose"), 1)?;
    wait_for_headers(bench, 1)?;

    let mut version = 0;
    let per_200 = || {
        version += 1;
        bench.write(
            "edits/a.cpp",
            format!("{PROGRAM}int version = {version};\n"),
        )?;
        seconds_per_200_steps(bench, search)
    };
    let result = race(3, per_200, || bench.time(&format!("{COMPILE} edits/a.cpp")))?;
    let work = "`--suggest`: 200 changes of a 60-line C++ program";
    table.print(
        Row::times_as_long(work, "`g++ -O2`", &result),
        Target::AtMost(10.0),
    );
    Ok(())
}
