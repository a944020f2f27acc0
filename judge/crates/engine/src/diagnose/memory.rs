//! What takes the memory: recursion, the heap, or global arrays.

use judge_model::{Cause, Limits, MIB, Mistake, Result, Size};

use super::inquiry::{Inquiry, Replay};
use super::probe::{self, Frame, Occasion, Sample, Subject};
use super::{checked, traceback};
use crate::build;
use crate::lexing::{self, Syntax};

/// A call that is on the stack this often is recursive.
const LEAST_REPEATS: usize = 8;
/// No program means to ask for this much.
const IMPOSSIBLE_BYTES: u64 = 1 << 47;

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let (replay, samples) = observe(inquiry)?;
    if let Some(cause) = recursion(inquiry, &replay, &samples) {
        return Ok(Some(cause));
    }
    if let Some(cause) = traceback::read(&inquiry.files, &replay.stderr) {
        return Ok(Some(cause));
    }

    let static_size = build::static_size(&inquiry.plain).unwrap_or(0);
    let heap = heaviest_allocation(inquiry, &samples);
    match heap {
        // A size that was never set, or a loop that ran off, is the deeper cause.
        Some((cause, bytes)) if bytes >= static_size.min(inquiry.limits.memory / 2) => {
            let mut earlier = None;
            if !replay.has_ended() {
                earlier = checked::find_early(inquiry, inquiry.limits.time)?;
            }
            Ok(earlier.or(Some(cause)))
        }
        _ if static_size > inquiry.limits.memory / 2 => static_arrays(inquiry, static_size),
        _ => Ok(None),
    }
}

/// For a crash that a checked run has shown to be the stack's end.
pub fn of_stack_overflow(inquiry: &mut Inquiry, checked: &Replay) -> Result<Option<Cause>> {
    let (replay, samples) = observe(inquiry)?;
    if let Some(cause) = recursion(inquiry, &replay, &samples) {
        return Ok(Some(cause));
    }
    let frames = checked.stderr.lines().filter(|it| it.starts_with("    #"));
    let places: Vec<_> = frames.filter_map(|it| inquiry.files.place_in(it)).collect();
    let Some((place, count)) = probe::heaviest(places.iter().map(|&place| (place, 1))) else {
        return Ok(None);
    };
    Ok(Some(if count >= LEAST_REPEATS as u64 {
        inquiry.cause(Some(place), Mistake::EndlessRecursion { function: None })
    } else {
        inquiry.cause(Some(places[0]), Mistake::LargeLocal)
    }))
}

/// With more memory, so that a recursion which ends can be told from one that does not.
fn observe(inquiry: &mut Inquiry) -> Result<(Replay, Vec<Sample>)> {
    let memory = inquiry.limits.memory;
    let limits = Limits {
        time: inquiry.patience(),
        memory: memory + memory.max(256 * MIB),
        ..inquiry.limits
    };
    probe::sample(inquiry, Subject::Memory, limits)
}

fn recursion(inquiry: &Inquiry, replay: &Replay, samples: &[Sample]) -> Option<Cause> {
    let depth = |sample: &Sample| match sample.occasion {
        Occasion::Tick { stack_bytes } => stack_bytes,
        _ => 0,
    };
    // Of equals this takes the last, and an interpreter's samples are all equal.
    let deepest = samples.iter().max_by_key(|sample| depth(sample))?;
    let is_interpreted = !inquiry.language.sampler.is_empty();
    let is_deep = if is_interpreted {
        deepest.frames.len() >= 90
    } else {
        depth(deepest) >= inquiry.limits.memory / 2
            || replay.stderr.contains("overflowed its stack")
    };
    let Frame { place, function } = most_repeated(&deepest.frames).filter(|_| is_deep)?;
    let mistake = if replay.has_ended() {
        let stack = Size(depth(deepest) / MIB * MIB);
        Mistake::DeepRecursion { function, stack }
    } else {
        Mistake::EndlessRecursion { function }
    };
    Some(inquiry.cause(Some(place), mistake))
}

/// Where GCC splits a function, its heading is on the stack as often as the call. The call comes later.
fn most_repeated(frames: &[Frame]) -> Option<Frame> {
    let repeats = |frame: &Frame| frames.iter().filter(|it| it.place == frame.place).count();
    let most = frames.iter().map(repeats).max()?;
    if most < LEAST_REPEATS {
        return None;
    }
    let frequent = frames.iter().filter(|frame| repeats(frame) * 4 > most * 3);
    frequent.max_by_key(|frame| frame.place).cloned()
}

/// The line that takes most of the heap, and how much that is.
fn heaviest_allocation(inquiry: &Inquiry, samples: &[Sample]) -> Option<(Cause, u64)> {
    let (mut largest, mut growths) = (None, Vec::new());
    for sample in samples {
        let Some(frame) = sample.frames.first() else {
            continue;
        };
        match sample.occasion {
            Occasion::Allocation { bytes } => largest = largest.max(Some((bytes, frame.place))),
            Occasion::Growth { bytes } => growths.push((frame.place, bytes)),
            Occasion::Tick { .. } => {}
        }
    }

    let single = largest.map_or(0, |(bytes, _)| bytes);
    let (place, bytes, mistake) = match (probe::heaviest(growths), largest) {
        (Some((place, bytes)), _) if bytes > single => {
            let size = Size(bytes / MIB * MIB);
            (place, bytes, Mistake::Growth { size })
        }
        (_, Some((bytes @ IMPOSSIBLE_BYTES.., place))) => {
            (place, bytes, Mistake::ImpossibleAllocation)
        }
        (_, Some((bytes, place))) => (place, bytes, Mistake::Allocation { size: Size(bytes) }),
        _ => return None,
    };
    let is_telling = bytes >= inquiry.limits.memory / 8;
    is_telling.then(|| (inquiry.cause(Some(place), mistake), bytes))
}

fn static_arrays(inquiry: &mut Inquiry, total: u64) -> Result<Option<Cause>> {
    let executable = inquiry.plain.argv[0].clone();
    let listed = probe::inspect(inquiry, "nm", "-SC --size-sort", executable.as_ref(), "")?;
    // The last line is the largest symbol's address, size, kind and name.
    let largest: Vec<&str> = listed.lines().last().unwrap_or("").splitn(4, ' ').collect();
    let (mut name, mut size, mut place) = (None, Size(total), None);
    if let [_, bytes, _, qualified] = largest[..]
        && let Ok(bytes) = u64::from_str_radix(bytes, 16)
        && let Some(plain) = qualified
            .rsplit(':')
            .next()
            .and_then(|it| it.split('.').next())
        && inquiry.files.mention(plain)
    {
        place = inquiry.files.find(|line| declares_array(line, plain));
        (name, size) = (Some(plain.to_owned()), Size(bytes));
    }
    Ok(Some(
        inquiry.cause(place, Mistake::StaticArrays { name, size }),
    ))
}

/// The first mention of a name before `[` is its declaration.
fn declares_array(line: &str, name: &str) -> bool {
    line.contains(name)
        && lexing::tokens(line, Syntax::C)
            .windows(2)
            .any(|pair| pair[0].text == name && pair[1].text == "[")
}
