//! What finding a failure's cause adds to its verdict.

use crate::Result;
use crate::bench::Bench;
use crate::contest::{COMPILE, TEMPLATE, wait_for_headers};
use crate::table::{Row, Table, Target};
use crate::timing::{self, race};

const OVERFLOWS: &str = include_str!("../programs/overflow.cpp");

pub fn measure(bench: &Bench, table: &mut Table) -> Result<()> {
    bench.write("cause/test/1.in", "2000000000 2000000000\n")?;
    bench.write("cause/test/1.out", "4000000000\n")?;
    let program = OVERFLOWS.replace("#include <bits/stdc++.h>\n", TEMPLATE);
    let mut edits = 0;
    let mut diagnose = || {
        edits += 1;
        bench.write("cause/a.cpp", format!("{program}int version = {edits};\n"))?;
        timing::time(&mut bench.command("./judge cause/a.cpp"), 1)
    };
    bench.clear_cache();
    diagnose()?;
    wait_for_headers(bench, 2)?;

    let result = race(5, diagnose, || {
        bench.time(&format!("{COMPILE} cause/a.cpp"))
    })?;
    let work = "From an edit to the verdict and its cause, an overflow, with that template";
    table.print(
        Row::times_as_long(work, "`g++ -O2`", &result),
        Target::AtMost(1.0),
    );
    Ok(())
}
