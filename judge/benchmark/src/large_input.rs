//! Judging one input of 100 MB, which the program gets as a sealed copy.

use std::fs::File;

use crate::Result;
use crate::bench::Bench;
use crate::table::{Row, Table, Target};
use crate::timing::{race, time};

pub fn measure(bench: &Bench, table: &mut Table) -> Result<()> {
    bench.write("numbers.c", include_str!("../programs/numbers.c"))?;
    bench.time("cc -O2 -o numbers numbers.c")?;
    bench.write("input/1.out", "")?;
    let input = File::create(bench.path("input/1.in"))?;
    time(bench.command("./numbers 1 10100000").stdout(input), 0)?;
    bench.time("sync")?;

    for (work, program, target) in [
        (
            "One 100 MB input, read by `scanf`",
            "scan_all",
            Target::AtMost(1.3),
        ),
        (
            "The same, read in blocks and not parsed",
            "read_all",
            Target::None,
        ),
    ] {
        let judge = format!("./judge input --time-limit 10s --sandbox -- ./{program}");
        let floor = format!("./floor ./{program} input/1.in");
        let result = race(7, || bench.time(&judge), || bench.time(&floor))?;
        table.print(Row::times_as_long(work, "`floor.c`", &result), target);
    }
    Ok(())
}
