//! Finds generators that print something else each time.
//!
//! Running every generator command twice would double the cost, so only some of each generator's run again.

use std::ops::ControlFlow;
use std::time::{Duration, SystemTime};

use judge_engine::engine::Session;
use judge_model::{Call, Error, Limits, MIB, ProgramRef, Result, message};
use judge_os::files;
use judge_run::run::Lease;

use super::ledger::hash_of;
use super::maker::{Made, Maker, Order};

/// Beyond one typical case, the repeats may take this part of a generator's time.
const SHARE_FOR_REPEATS: f64 = 0.05;

/// An input that was generated in this run.
#[derive(Clone, Copy)]
struct Sample<'a> {
    call: &'a Call,
    hash: &'a str,
    took: Duration,
}

pub fn erratic_generators<'a>(
    maker: &Maker,
    session: &mut Session,
    orders: &[Order<'a>],
    results: &[Result<Made>],
) -> Result<Vec<&'a ProgramRef>> {
    let mut repeats = Vec::new();
    for samples in by_generator(orders, results) {
        repeats.extend(to_repeat(samples));
    }
    let mut generators: Vec<&ProgramRef> = repeats.iter().map(|one| &one.call.program).collect();
    generators.dedup();
    if generators.into_iter().any(may_read_clock) {
        await_next_second();
    }

    let differing = repeat(maker, session, &repeats)?;
    let caught = Error::judge(message!("MakingError-NotDeterministic"));
    let mut erratic = Vec::new();
    for (order, result) in orders.iter().zip(results) {
        if let Some(Call { program, .. }) = order.generator
            && (differing.contains(&program) || result.as_ref().err() == Some(&caught))
            && !erratic.contains(&program)
        {
            erratic.push(program);
        }
    }
    Ok(erratic)
}

fn by_generator<'a>(orders: &[Order<'a>], results: &'a [Result<Made>]) -> Vec<Vec<Sample<'a>>> {
    let mut groups: Vec<Vec<Sample>> = Vec::new();
    for (order, result) in orders.iter().zip(results) {
        let (Some(call), Ok(Made { input, .. })) = (order.generator, result) else {
            continue;
        };
        let Some(took) = input.took else { continue };
        let hash = &input.hash;
        let sample = Sample { call, hash, took };
        let mut known = groups.iter_mut();
        match known.find(|group| group[0].call.program == call.program) {
            Some(group) => group.push(sample),
            None => groups.push(vec![sample]),
        }
    }
    groups
}

/// The quickest cases may leave nothing to chance, so the median one is always among them.
fn to_repeat(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by_key(|sample| sample.took);
    let total: Duration = samples.iter().map(|sample| sample.took).sum();
    let mut time_left = total.mul_f64(SHARE_FOR_REPEATS);

    let mut chosen = vec![samples.remove(samples.len() / 2)];
    for sample in samples {
        if sample.took > time_left {
            break;
        }
        time_left -= sample.took;
        chosen.push(sample);
    }
    chosen
}

/// Returns the generators that printed something else. A repeat that fails shows nothing.
fn repeat<'a>(
    maker: &Maker,
    session: &mut Session,
    samples: &[Sample<'a>],
) -> Result<Vec<&'a ProgramRef>> {
    let differs = |lease: &mut Lease, index: usize| {
        let Sample { call, hash, .. } = samples[index];
        let path = maker.draft(&format!("{index}.again"));
        let ran = maker.generate(lease.worker, call, &path);
        ran.is_ok() && hash_of(&path) != hash
    };
    let mut differing = Vec::new();
    let keep = |index: usize, differs: bool| {
        if differs {
            differing.push(&samples[index].call.program);
        }
        ControlFlow::Continue(())
    };
    let memory = Limits::TOOL.memory;
    session.pool.run(samples.len(), memory, differs, keep);
    session.check_cancel()?;
    Ok(differing)
}

/// Whether its source seems to ask for the time in whole seconds, as `srand(time(0))` does.
fn may_read_clock(generator: &ProgramRef) -> bool {
    const SIGNS: [&str; 5] = ["time(", "time (", "as_secs", ".Unix()", "currentTimeMillis"];
    let ProgramRef::Path(path) = generator else {
        return false;
    };
    files::walk(path).into_iter().any(|file| {
        let source = files::head(&file, MIB);
        let source = String::from_utf8_lossy(&source);
        SIGNS.iter().any(|sign| source.contains(sign))
    })
}

fn await_next_second() {
    // `time()` reads a clock that lags by a tick.
    const LAG: Duration = Duration::from_millis(20);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let passed = Duration::from_nanos(now.subsec_nanos().into());
    std::thread::sleep(Duration::from_secs(1) - passed + LAG);
}
