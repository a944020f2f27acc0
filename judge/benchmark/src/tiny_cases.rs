//! The judge against the bare cost of starting the same tiny programs.

use std::process::Stdio;

use std::process::Command;

use crate::Result;
use crate::bench::Bench;
use crate::table::{Row, Table, Target};
use crate::timing::{median, race};

/// A folder of cases for `sum.c`.
pub struct SumCases {
    folder: String,
    inputs: Vec<String>,
}

impl SumCases {
    pub fn write(bench: &Bench, folder: &str, count: usize) -> Result<Self> {
        let mut inputs = Vec::new();
        for case in 0..count {
            let input = format!("{folder}/{case}.in");
            bench.write(&input, format!("{case} 7\n"))?;
            bench.write(&format!("{folder}/{case}.out"), format!("{}\n", case + 7))?;
            inputs.push(input);
        }
        let folder = folder.to_owned();
        Ok(Self { folder, inputs })
    }

    /// The command that has `floor.c` judge `program` on them.
    pub fn floor_command(&self, program: &str) -> String {
        format!("./floor {program} {}", self.inputs.join(" "))
    }

    fn judge_command(&self, jobs: usize) -> String {
        format!("./judge {} --sandbox -j {jobs} -- ./sum", self.folder)
    }
}

pub fn a_thousand(bench: &Bench, table: &mut Table) -> Result<()> {
    let cases = SumCases::write(bench, "tiny", 1000)?;
    let judge = cases.judge_command(1);
    let floor = cases.floor_command("./sum");

    let result = race(15, || bench.time(&judge), || bench.time(&floor))?;
    let work = "1,000 tiny cases, limits and sandbox on, `-j 1`";
    let row = Row::times_as_long(work, "`floor.c`", &result);
    table.print(row, Target::AtMost(1.3));

    if bench.cpu_count() >= 2 {
        let time_on = |cpus| {
            bench.pin(cpus)?;
            bench.time(&cases.judge_command(cpus))
        };
        // One CPU goes last, which is how the later rows must be pinned.
        let result = race(15, || time_on(2), || time_on(1))?;
        let row = Row::times_as_fast("The same on two CPUs, `-j 2`", "one CPU", &result);
        table.print(row, Target::AtLeast(1.7));
    }

    if let Some(result) = bench.race_oj("-c ./sum -d tiny", &floor)? {
        let row = Row::times_as_long("The same by `oj test`, on one CPU", "`floor.c`", &result);
        table.print(row, Target::None);
    }
    Ok(())
}

pub fn many_thousands(bench: &Bench, table: &mut Table) -> Result<()> {
    let judge_thousand = SumCases::write(bench, "tiny", 1000)?.judge_command(1);
    let thousand_mib = bench.peak_mib(&judge_thousand, 0, Stdio::null())?;

    for (thousands, rounds) in [(10, 5), (100, 3)] {
        let count = 1000 * thousands;
        let judge = SumCases::write(bench, &count.to_string(), count)?.judge_command(1);
        // This first run also updates the files' access times, which the timed ones should not pay for.
        let mib = bench.peak_mib(&judge, 0, Stdio::null())?;
        bench.time("sync")?;

        let result = race(
            rounds,
            || Ok(bench.time(&judge)? / thousands as f64),
            || median_time(bench, &judge_thousand, thousands / 10 + 3),
        )?;
        let work = format!("{thousands},000 tiny cases: time per thousand");
        let row = Row::times_as_long(&work, "at 1,000", &result);
        table.print(row, Target::AtMost(1.15));

        let row = Row {
            work: &format!("{thousands},000 tiny cases: more memory per case"),
            measured: format!("{mib:.1} MiB"),
            baseline: format!("at 1,000, {thousand_mib:.1} MiB"),
            result: (mib - thousand_mib) * 1024.0 / (count - 1000) as f64,
            unit: "KiB",
        };
        table.print(row, Target::AtMost(1.0));
    }
    Ok(())
}

fn median_time(bench: &Bench, line: &str, runs: usize) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        times.push(bench.time(line)?);
    }
    Ok(median(times))
}

pub fn stress(bench: &Bench, table: &mut Table) -> Result<()> {
    let floor = SumCases::write(bench, "tiny", 1000)?.floor_command("./sum");
    bench.write("search/problem.toml", "")?;
    let search = "./judge stress search -j 1 --runs 1000 \
                  --generator sum.c --validator sum.c --reference sum.c --source sum.c";
    // The first run compiles the programs.
    bench.time(search)?;

    let four_floors = || (0..4).map(|_| bench.time(&floor)).sum();
    let result = race(7, || bench.time(search), four_floors)?;
    let work = "`judge stress`: 1,000 runs of four sandboxed programs";
    let row = Row::times_as_long(work, "4,000 starts by `floor.c`", &result);
    table.print(row, Target::AtMost(1.5));

    bench.write("shaped/1.in", "3 4\n")?;
    bench.write("sum.cpp", include_str!("../programs/sum.cpp"))?;
    bench.time("g++ -O2 -o sum-cpp sum.cpp")?;
    let python = Command::new("python3")
        .args(["-c", "import sys; print(end=sys.executable)"])
        .output()?
        .stdout;
    let python = String::from_utf8(python)?;
    bench.write(
        "sum.py",
        format!("#!{python}\nprint(sum(map(int, input().split())))\n"),
    )?;
    bench.time("chmod +x sum.py")?;
    let few = SumCases::write(bench, "few", 100)?;
    for (language, source, started, target) in [
        ("C++", "sum.cpp", "./sum-cpp", 1.5),
        ("Python", "sum.py", "./sum.py", 5.0),
    ] {
        let search = format!(
            "./judge stress shaped -j 1 --runs 1000 --reference {source} --source {source}"
        );
        bench.time(&search)?;
        if language == "C++" {
            crate::contest::wait_for_headers(bench, 1)?;
        }
        let starts = || Ok(20.0 * bench.time(&few.floor_command(started))?);
        let result = race(5, || bench.time(&search), starts)?;
        let work = format!(
            "`judge stress`: 1,000 runs of two sandboxed {language} programs, from a sample"
        );
        let row = Row::times_as_fast(&work, "20 times 100 starts by `floor.c`", &result);
        table.print(row, Target::AtLeast(target));
    }
    Ok(())
}
