//! How many changes of a source `--suggest` tries in the time that its builds would take.

use crate::Result;
use crate::bench::Bench;
use crate::contest::{COMPILE, wait_for_headers};
use crate::table::{Row, Table, Target};
use crate::timing::{self, race};

const PROGRAM: &str = include_str!("../programs/statistics.cpp");

pub fn measure(bench: &Bench, table: &mut Table) -> Result<()> {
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
        let events = std::fs::File::create(bench.path("events"))?;
        let seconds = timing::time(bench.command(search).stdout(events), 1)?;
        let events = std::fs::read_to_string(bench.path("events"))?;
        Ok(seconds * 200.0 / events.matches(r#""event":"step""#).count() as f64)
    };
    let result = race(3, per_200, || bench.time(&format!("{COMPILE} edits/a.cpp")))?;
    let work = "`--suggest`: 200 changes of a 60-line C++ program";
    table.print(
        Row::times_as_long(work, "`g++ -O2`", &result),
        Target::AtMost(10.0),
    );
    Ok(())
}
