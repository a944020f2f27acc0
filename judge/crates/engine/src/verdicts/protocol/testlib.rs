//! testlib's protocol: an exit code, and a message whose first words repeat it.

use judge_model::{CheckerFault, PointScale};
use judge_run::compare::number;
use judge_run::run::Tail;

use super::Decision;

pub const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const WRONG_FORMAT: i32 = 2;
const FAIL: i32 = 3;
/// Output is left after the answer.
const DIRT: i32 = 4;
pub const POINTS: i32 = 7;
const UNEXPECTED_END: i32 = 8;
/// A build for TESTSYS adds this to the code of `_pc(N)`.
const PARTIAL_CODE_OFFSET: u32 = 50;

const SAYS_POINTS: &str = "points ";
const SAYS_PARTIAL: &str = "partially correct (";
const SAYS_WRONG: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];

/// Debug output may stand before and after the verdict, and may quote the solution. So every line
/// that reads as a verdict is heard, and the least favourable one counts.
pub fn decide(
    code: i32,
    message: &str,
    stderr: &Tail,
    scale: PointScale,
    worth: Option<f64>,
) -> Result<Decision, CheckerFault> {
    let lines = || message.trim().lines().map(str::trim);
    let after = |start| lines().filter_map(move |line| line.strip_prefix(start));
    let says_wrong = lines().any(is_rejection);
    let says_fail = after("FAIL").any(|rest| !rest.starts_with(char::is_alphanumeric));

    // `_pc(N)` exits with N, which collides with every other code, so the words decide.
    let is_first = message.trim().starts_with(SAYS_PARTIAL);
    let partial = after(SAYS_PARTIAL).filter(|rest| is_first || is_code_of(code, rest));
    // N is whole, so it cannot be a fraction.
    let whole_scale = match scale {
        PointScale::Fraction => PointScale::Percent,
        other => other,
    };
    if !says_wrong && let Some(decision) = lowest_credit(partial, whole_scale, worth) {
        return decision;
    }

    match code {
        POINTS => {
            // Debug output may lack its last line break.
            let within_line = lines().filter_map(|line| Some(line.rsplit_once(SAYS_POINTS)?.1));
            lowest_credit(after(SAYS_POINTS), scale, worth)
                .or_else(|| lowest_credit(within_line, scale, worth))
                .unwrap_or(Err(CheckerFault::NoPoints))
        }
        OK | FAIL if says_fail => Err(CheckerFault::SaysProblemIsFaulty),
        // A checker may rely on the words alone, and a rejection must never pass.
        OK if says_wrong => Decision::rejected_unless_crashed(stderr),
        OK => Ok(Decision::ACCEPTED),
        WRONG_ANSWER | WRONG_FORMAT | UNEXPECTED_END => Decision::rejected_unless_crashed(stderr),
        DIRT if says_wrong => Decision::rejected_unless_crashed(stderr),
        FAIL => Err(CheckerFault::CodeForFaultyProblem),
        _ => Err(CheckerFault::UnknownCode { code }),
    }
}

pub fn is_rejection(line: &str) -> bool {
    SAYS_WRONG.iter().any(|words| line.starts_with(words))
}

/// `rest` starts with the N of `_pc(N)`.
fn is_code_of(code: i32, rest: &str) -> bool {
    let Ok(points) = first_word(rest).parse::<u16>().map(u32::from) else {
        return false;
    };
    let fits = |exit: u32| [exit, exit % 256].contains(&code.cast_unsigned());
    fits(points) || fits(points + PARTIAL_CODE_OFFSET)
}

/// Each text starts with a number of points, unless it is debug output.
fn lowest_credit<'a>(
    texts: impl Iterator<Item = &'a str>,
    scale: PointScale,
    worth: Option<f64>,
) -> Option<Result<Decision, CheckerFault>> {
    let numbers = texts.filter_map(|text| number(first_word(text).as_bytes()));
    Some(partial_credit(numbers.reduce(f64::min)?, scale, worth))
}

fn first_word(text: &str) -> &str {
    let mut words = text.split(|end: char| end.is_whitespace() || end == ')');
    words.next().unwrap_or_default()
}

/// A message from its verdict on, without the debug output before that.
pub fn from_verdict_on(message: &[u8]) -> &[u8] {
    let others = [SAYS_POINTS, SAYS_PARTIAL, "ok ", "FAIL "];
    let after_breaks = memchr::memchr_iter(b'\n', message).map(|end| &message[end + 1..]);
    let mut rests = [message].into_iter().chain(after_breaks);
    let is_verdict = |rest: &&[u8]| {
        let mut starts = SAYS_WRONG.iter().chain(&others);
        starts.any(|start| rest.starts_with(start.as_bytes()))
    };
    rests.find(is_verdict).unwrap_or(message)
}

/// A message without the first words that only repeat its verdict.
pub fn without_verdict(words: &str) -> &str {
    for prefix in ["wrong answer ", "ok "] {
        if let Some(rest) = words.strip_prefix(prefix) {
            return rest;
        }
    }
    words
}

fn partial_credit(
    points: f64,
    scale: PointScale,
    worth: Option<f64>,
) -> Result<Decision, CheckerFault> {
    if points < 0.0 {
        return Err(CheckerFault::NoPoints);
    }
    let worth = worth.filter(|&worth| worth > 0.0);
    let fraction = match scale {
        PointScale::Fraction => points,
        PointScale::Percent => points / 100.0,
        PointScale::Points => points / worth.ok_or(CheckerFault::PointsForWorthlessCase)?,
    };
    if fraction > 1.0 + 1e-9 {
        let points = points.to_string();
        return Err(CheckerFault::TooManyPoints { points });
    }
    Ok(Decision::share(fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decided(code: i32, words: &str, scale: PointScale) -> Result<Decision, CheckerFault> {
        decide(code, words, &Tail::default(), scale, Some(10.0))
    }

    #[test]
    fn points_are_read_on_the_formats_scale() {
        for (words, scale, fraction) in [
            ("points 0.25 close", PointScale::Fraction, 0.25),
            ("partially correct (25)", PointScale::Fraction, 0.25),
            ("points 25", PointScale::Percent, 0.25),
            ("points 2.5", PointScale::Points, 0.25),
        ] {
            let expected = Ok(Decision::share(fraction));
            assert_eq!(decided(POINTS, words, scale), expected, "{words}");
        }
    }

    #[test]
    fn debug_output_neither_hides_a_verdict_nor_improves_it() {
        for (code, message, expected) in [
            (POINTS, "read 1\npoints 0.5 half\nbye", Decision::share(0.5)),
            (
                POINTS,
                "points read: 3\r\npoints 0.5\r\n",
                Decision::share(0.5),
            ),
            (POINTS, "n=3 points 0.5", Decision::share(0.5)),
            (POINTS, "points 0.5 got\npoints 1", Decision::share(0.5)),
            (25, "read 1\npartially correct (25)", Decision::share(0.25)),
            (OK, "read 1\npartially correct (0)", Decision::share(0.0)),
            (OK, "read 1\nwrong answer", Decision::REJECTED),
            (OK, "FAILURES: 0\nok", Decision::ACCEPTED),
            (DIRT, "read 1\nwrong output format", Decision::REJECTED),
            (
                WRONG_ANSWER,
                "got\npartially correct (100)",
                Decision::REJECTED,
            ),
            (
                WRONG_ANSWER,
                "partially correct (100)\nwrong answer",
                Decision::REJECTED,
            ),
        ] {
            assert_eq!(
                decided(code, message, PointScale::Fraction),
                Ok(expected),
                "{message}"
            );
        }
    }

    #[test]
    fn a_doubtful_end_is_the_checkers_fault() {
        for (code, words, fault) in [
            (OK, "FAIL bad answer", CheckerFault::SaysProblemIsFaulty),
            (OK, "read 1\nFAIL", CheckerFault::SaysProblemIsFaulty),
            (FAIL, "", CheckerFault::CodeForFaultyProblem),
            (DIRT, "", CheckerFault::UnknownCode { code: DIRT }),
            (POINTS, "1", CheckerFault::NoPoints),
            (POINTS, "points -1", CheckerFault::NoPoints),
            (POINTS, "points nan", CheckerFault::NoPoints),
        ] {
            assert_eq!(decided(code, words, PointScale::Fraction), Err(fault));
        }
    }
}
