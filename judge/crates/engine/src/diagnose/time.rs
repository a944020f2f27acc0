//! How long a slow program really needs, and where that time goes.

use std::time::Duration;

use judge_model::{Cause, Limits, Mistake, Result, SlowHabit, TimeNeed, Verdict};
use judge_os::sys::{self, Ending};

use super::checked;
use super::inquiry::Inquiry;
use super::own_files::Place;
use super::probe::{self, Sample, Subject};

/// With fewer samples, a share is chance.
const FEWEST_SAMPLES: usize = 20;
const LEAST_PERCENT_OF_LINE: u32 = 20;
const LEAST_PERCENT_OF_HABIT: u32 = 40;
/// A mistake that makes a loop endless usually comes early.
const TIME_FOR_CHECKS: Duration = Duration::from_secs(2);

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let patience = inquiry.patience();
    let limits = Limits {
        time: patience,
        ..inquiry.limits
    };
    let (replay, samples) = probe::sample(inquiry, Subject::Time, limits)?;
    let time = replay.cpu;
    let need = match replay.verdict {
        Verdict::TimeLimit if replay.ending == Some(Ending::Killed(sys::Cause::Wall)) => {
            return Ok(None);
        }
        Verdict::TimeLimit => TimeNeed::MoreThan { time: patience },
        Verdict::MemoryLimit | Verdict::OutputLimit => TimeNeed::MoreThan { time },
        Verdict::Accepted => TimeNeed::Right { time },
        Verdict::Skipped => TimeNeed::Ends { time },
        Verdict::JudgeError => return Ok(None),
        _ => TimeNeed::Wrong { time },
    };
    // It was in time on this run, so there is nothing to explain.
    if time <= inquiry.limits.time {
        inquiry.is_lasting = false;
        return Ok(None);
    }

    if let Some(cause) = slow_io(inquiry, &samples, &need) {
        return Ok(Some(cause));
    }
    if !replay.has_ended()
        && let Some(cause) = checked::find_early(inquiry, TIME_FOR_CHECKS)?
    {
        return Ok(Some(cause));
    }
    if let Some((place, count)) = busiest(samples.iter())
        && let Some(percent @ LEAST_PERCENT_OF_LINE..) = percent(count, &samples)
    {
        let mistake = Mistake::SlowLine { need, percent };
        return Ok(Some(inquiry.cause(Some(place), mistake)));
    }
    Ok(Some(inquiry.cause(None, Mistake::Slow { need })))
}

fn busiest<'a>(samples: impl Iterator<Item = &'a Sample>) -> Option<(Place, u64)> {
    let innermost = samples.filter_map(|sample| sample.frames.first());
    probe::heaviest(innermost.map(|frame| (frame.place, 1)))
}

fn percent(count: u64, samples: &[Sample]) -> Option<u32> {
    (samples.len() >= FEWEST_SAMPLES).then(|| (count * 100 / samples.len() as u64) as u32)
}

fn slow_io(inquiry: &Inquiry, samples: &[Sample], need: &TimeNeed) -> Option<Cause> {
    use SlowHabit::*;
    let with = |habit| samples.iter().filter(move |it| habit_in(it) == Some(habit));
    let habits = [Flushing, TiedInput, SynchronisedInput, UnbufferedRust];
    let habit = habits.into_iter().max_by_key(|&it| with(it).count())?;
    let percent = percent(with(habit).count() as u64, samples)?;
    // An interaction must flush.
    if percent < LEAST_PERCENT_OF_HABIT || inquiry.case.rules.task.is_interactive() {
        return None;
    }
    // Faster output does not help a loop that never ends.
    if matches!(need, TimeNeed::MoreThan { .. }) {
        return None;
    }
    let mistake = Mistake::SlowIo {
        need: need.clone(),
        percent,
        habit,
    };
    let place = busiest(with(habit)).map(|(place, _)| place);
    Some(inquiry.cause(place, mistake))
}

/// The C++ library's names come mangled: `So` is `ostream`, and `Si` is `istream`.
fn habit_in(sample: &Sample) -> Option<SlowHabit> {
    let is_inside = |part: &str| sample.inside.iter().any(|name| name.contains(part));
    let is_reading = is_inside("_ZNSi") || is_inside("_ZStrs") || is_inside("_ZSt7getline");
    if is_inside("_ZNSo5flush") {
        return Some(if is_reading {
            SlowHabit::TiedInput
        } else {
            SlowHabit::Flushing
        });
    }
    if is_reading && (is_inside("stdio_sync_filebuf") || is_inside("getc")) {
        return Some(SlowHabit::SynchronisedInput);
    }
    let is_line_writer = is_inside("LineWriter") || is_inside("std::io::stdio::_print");
    (is_line_writer && !is_inside("flush_buf<std::io::stdio::StdoutLock"))
        .then_some(SlowHabit::UnbufferedRust)
}
