//! What a C++ contestant waits for: a build after each edit, and a class of such programs.

use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::Result;
use crate::bench::Bench;
use crate::table::{Row, Table, Target};
use crate::timing::race;
use crate::tiny_cases::SumCases;

const PLAIN: &str = include_str!("../programs/sum.cpp");
const WITH_CONTAINERS: &str = include_str!("../programs/contest.cpp");
pub const TEMPLATE: &str = "#pragma GCC optimize(\"O3,unroll-loops\")\n#pragma GCC target(\"avx2,popcnt\")\n\
    #ifdef LOCAL\n#include \"debug.h\"\n#else\n#define debug(...)\n#endif\n#include <bits/stdc++.h>\n";
const PREAMBLES: [(&str, &str); 3] = [
    (
        TEMPLATE,
        "The same with pragmas, `#ifdef LOCAL` and `#define` above the include",
    ),
    (
        "#include <bits/extc++.h>\n",
        "The same with `bits/extc++.h`",
    ),
    (
        "#include <algorithm>\n#include <iostream>\n#include <map>\n#include <vector>\n",
        "The same with four standard headers",
    ),
];
pub const COMPILE: &str = "g++ -O2 -o bare";
const STUDENTS: usize = 100;

/// No two are alike, so the build cache saves nothing.
fn version(program: &str, number: usize) -> String {
    format!("{program}int version = {number};\n")
}

pub fn edit_to_verdict(bench: &Bench, table: &mut Table) -> Result<()> {
    SumCases::write(bench, "edit/test", 3)?;
    let mut edits = 0;
    let mut edit_and_judge = |program: &str| {
        edits += 1;
        bench.write("edit/main.cpp", version(program, edits))?;
        bench.time("./judge edit/main.cpp")
    };
    let compile = || bench.time(&format!("{COMPILE} edit/main.cpp"));

    let first_verdict = || {
        bench.clear_cache();
        let seconds = edit_and_judge(PLAIN)?;
        wait_for_headers(bench, 1)?;
        Ok(seconds)
    };
    let result = race(3, first_verdict, compile)?;
    let work = "The first verdict on a `bits/stdc++.h` program";
    table.print(Row::times_as_long(work, "`g++ -O2`", &result), Target::None);

    for (program, work) in [
        (PLAIN, "From an edit of it to the verdict on 3 samples"),
        (WITH_CONTAINERS, "The same with `vector`, `sort` and `map`"),
    ] {
        let result = race(9, || edit_and_judge(program), compile)?;
        let row = Row::times_as_fast(work, "`g++ -O2`", &result);
        table.print(row, Target::AtLeast(3.0));
    }

    for (above, work) in PREAMBLES {
        let program = WITH_CONTAINERS.replace("#include <bits/stdc++.h>\n", above);
        bench.clear_cache();
        edit_and_judge(&program)?;
        wait_for_headers(bench, 1)?;
        let result = race(5, || edit_and_judge(&program), compile)?;
        table.print(
            Row::times_as_fast(work, "`g++ -O2`", &result),
            Target::AtLeast(3.0),
        );
    }
    Ok(())
}

/// The judge makes it in the background, where it would slow the baseline.
pub fn wait_for_headers(bench: &Bench, count: usize) -> Result<()> {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(120) {
        let entries = fs::read_dir(bench.path("cache/builds"))?.flatten();
        if entries
            .filter(|it| it.path().extension() == Some("pch".as_ref()))
            .count()
            >= count
        {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(100));
    }
    Err("the judge made no precompiled header".into())
}

pub fn class(bench: &Bench, table: &mut Table) -> Result<()> {
    let cases = SumCases::write(bench, "total", 20)?;
    let source = |student: usize| format!("cpp-class/{student}/total.cpp");
    for student in 0..STUDENTS {
        bench.write(&source(student), version(WITH_CONTAINERS, student))?;
    }

    let with_judge = || {
        bench.clear_cache();
        bench.time("./judge grade cpp-class total -j 1")
    };
    let without_judge = || {
        let mut seconds = 0.0;
        for student in 0..STUDENTS {
            seconds += bench.time(&format!("{COMPILE} {}", source(student)))?;
            seconds += bench.time(&cases.floor_command("./bare"))?;
        }
        Ok(seconds)
    };
    // One round is a hundred builds already.
    let result = race(1, with_judge, without_judge)?;
    let work = "`judge grade`: 100 such programs, 20 cases, from an empty cache";
    let row = Row::times_as_fast(work, "`g++ -O2` and `floor.c`", &result);
    table.print(row, Target::AtLeast(3.0));
    Ok(())
}
