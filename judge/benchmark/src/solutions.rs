//! The solutions against textbook C.

use std::fs::File;
use std::io::{self, BufReader};
use std::process::Stdio;
use std::time::Instant;

use crate::Result;
use crate::bench::Bench;
use crate::table::{Row, Table, Target};
use crate::timing::{race, time};

/// An input with a large output, and the two programs that print it.
struct Listing {
    work: &'static str,
    ours: &'static str,
    textbook: &'static str,
    input: &'static str,
    min_speedup: f64,
}

const LISTINGS: [Listing; 2] = [
    Listing {
        work: "`tromino`, k = 12",
        ours: "./tromino",
        textbook: "./tromino_textbook",
        input: "12 1234 567",
        min_speedup: 12.0,
    },
    Listing {
        work: "`prime-grid`, listing n = 30",
        ours: "./prime-grid",
        textbook: "./prime_textbook",
        input: "30",
        min_speedup: 40.0,
    },
];

pub fn measure(bench: &Bench, table: &mut Table) -> Result<()> {
    for listing in LISTINGS {
        measure_listing(bench, table, &listing)?;
    }

    let result = race(
        5,
        || time_into_null(bench, "./prime-grid", "256 count"),
        || time_into_null(bench, "./prime_textbook count", "36"),
    )?;
    let row = Row::times_as_long("`prime-grid`, `256 count`", "textbook at n = 36", &result);
    table.print(row, Target::AtMost(0.5));

    let mib = bench.peak_mib("./tromino", 0, input_file(bench, "14 1234 567")?.into())?;
    let row = Row::figure("`tromino`, k = 14: memory", mib, "MiB");
    table.print(row, Target::AtMost(16.0));
    Ok(())
}

fn measure_listing(bench: &Bench, table: &mut Table, listing: &Listing) -> Result<()> {
    let result = race(
        5,
        || time_into_null(bench, listing.ours, listing.input),
        || time_into_null(bench, listing.textbook, listing.input),
    )?;
    let row = Row::times_as_fast(listing.work, "textbook", &result);
    table.print(row, Target::AtLeast(listing.min_speedup));

    let result = race(
        3,
        || time_into_pipe(bench, listing.ours, listing.input),
        || time_into_pipe(bench, listing.textbook, listing.input),
    )?;
    let work = "The same into a pipe, with the reader's time";
    table.print(Row::times_as_fast(work, "textbook", &result), Target::None);
    Ok(())
}

fn input_file(bench: &Bench, input: &str) -> Result<File> {
    bench.write("typed", input)?;
    Ok(File::open(bench.path("typed"))?)
}

fn time_into_null(bench: &Bench, program: &str, input: &str) -> Result<f64> {
    time(bench.command(program).stdin(input_file(bench, input)?), 0)
}

/// The time includes that of reading the output on the same CPU.
fn time_into_pipe(bench: &Bench, program: &str, input: &str) -> Result<f64> {
    let mut command = bench.command(program);
    command.stdin(input_file(bench, input)?);
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let pipe = child.stdout.take().ok_or("there is no pipe")?;
    io::copy(
        &mut BufReader::with_capacity(1 << 16, pipe),
        &mut io::sink(),
    )?;
    if !child.wait()?.success() {
        return Err(format!("{program} failed").into());
    }
    Ok(started.elapsed().as_secs_f64())
}
