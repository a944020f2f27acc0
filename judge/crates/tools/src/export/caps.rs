//! The most that Hydro and Luogu take, as they are set up by default.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use judge_model::{Action, Case, Error, ExportTarget, IoContext, MIB, Problem, Result, message};

use super::Writer;

const HYDRO_CASES: usize = 100;
const HYDRO_SECONDS: u64 = 60;
const HYDRO_MEMORY_MIB: u64 = 512;
const HYDRO_OUTPUT_MIB: u64 = 32;
const LUOGU_ZIPPED_MB: u64 = 50;
const LUOGU_UNPACKED_MB: u64 = 100;
const MB: u64 = 1_000_000;

/// `listed` has a case once for each of its subtasks.
pub(super) fn check_for_hydro(writer: &Writer, listed: &[&Case]) -> Result<()> {
    let target = writer.target;
    let time: Duration = listed.iter().map(|case| case.rules.limits.time).sum();
    let mib = writer.widest_limits().memory.div_ceil(MIB);
    let is_too_large = |case: &&&Case| {
        let size = case.answer.metadata().map_or(0, |file| file.len());
        size > HYDRO_OUTPUT_MIB * MIB && !case.rules.task.is_interactive()
    };
    let error = if listed.len() > HYDRO_CASES {
        message!(
            "ExportError-TooManyCases",
            target,
            count = listed.len(),
            most = HYDRO_CASES
        )
    } else if time > Duration::from_secs(HYDRO_SECONDS) {
        message!(
            "ExportError-TooMuchTime",
            target,
            seconds = time.as_secs_f64().ceil() as u64,
            most = HYDRO_SECONDS
        )
    } else if mib > HYDRO_MEMORY_MIB {
        message!(
            "ExportError-TooMuchMemory",
            target,
            mib,
            most = HYDRO_MEMORY_MIB
        )
    } else if let Some(case) = listed.iter().find(is_too_large) {
        message!(
            "ExportError-OutputTooLarge",
            target,
            case = case.name,
            most = HYDRO_OUTPUT_MIB
        )
    } else {
        return Ok(());
    };
    Err(writer.refusal(error))
}

pub fn check_size(problem: &Problem, target: ExportTarget, zip: &Path) -> Result<()> {
    if target != ExportTarget::Luogu {
        return Ok(());
    }
    let (zipped, unpacked) = sizes(zip).during(Action::Read, zip)?;
    for (is_zipped, size, most) in [
        (false, unpacked, LUOGU_UNPACKED_MB),
        (true, zipped, LUOGU_ZIPPED_MB),
    ] {
        let megabytes = size.div_ceil(MB);
        if megabytes > most {
            let error = message!(
                "ExportError-DataTooLarge",
                target,
                is_zipped,
                megabytes,
                most
            );
            return Err(Error::bad_file(&problem.origin, error));
        }
    }
    Ok(())
}

fn sizes(zip: &Path) -> io::Result<(u64, u64)> {
    let file = File::open(zip)?;
    let zipped = file.metadata()?.len();
    let unpacked = zip::ZipArchive::new(file)?.decompressed_size();
    Ok((zipped, unpacked.unwrap_or_default() as u64))
}
