//! Takes out of an outcome all that could give a secret case away.
//!
//! A program decides what it prints, how it exits and how much memory it asks for, and a checker may
//! quote it. So this lists what stays, and anything new is left out until it is listed.

use std::path::PathBuf;

use judge_model::{
    BadSubmission, CaseResult, Cause, Details, FileMistake, Hint, MIB, Mistake, NoFile, Outcome,
    TimeNeed, UnclearSubmission, Unjudged, Verdict, tells_nothing_of_case,
};
use judge_os::files;

/// `tells_place` is whether the program [`is_short`].
pub fn without_secrets(outcome: Outcome, tells_place: bool) -> Outcome {
    let shown = |case: CaseResult| {
        if case.is_sample && case.verdict != Verdict::JudgeError {
            without_paths(case)
        } else {
            only_the_verdict(case, tells_place)
        }
    };
    Outcome {
        problem: outcome.problem,
        student: outcome.student,
        verdict: outcome.verdict,
        score: outcome.score,
        max_score: outcome.max_score,
        unjudged: outcome.unjudged.filter(|why| is_about_own_file(why)),
        cause: outcome.cause,
        subtasks: outcome.subtasks,
        cases: outcome.cases.into_iter().map(shown).collect(),
        ..Outcome::default()
    }
}

/// A judge error may quote the problem's own programs, and a disputed file may be another student's.
fn is_about_own_file(why: &Unjudged) -> bool {
    match why {
        Unjudged::NoFile(NoFile::Refused(BadSubmission::UnclearSubmission(
            UnclearSubmission::UnclearOwner { .. },
        ))) => false,
        Unjudged::NoFile(_) | Unjudged::Unbuilt(_) => why.verdict() != Verdict::JudgeError,
        _ => false,
    }
}

/// For a case that the student may see, but whose files are the teacher's.
pub fn without_paths(mut case: CaseResult) -> CaseResult {
    if let Some(details) = &mut case.details {
        details.input_path.clear();
        details.saved_output = None;
        details.rerun = None;
        details.picture = None;
        details.fix = None;
        details.hints = details.hints.drain(..).filter_map(for_student).collect();
    }
    case
}

fn only_the_verdict(case: CaseResult, tells_place: bool) -> CaseResult {
    let details = case.details.map(|details| Details {
        hints: details
            .hints
            .into_iter()
            .filter_map(for_student)
            .filter(is_harmless_hint)
            .collect(),
        cause: details.cause.map(|it| without_values(it, tells_place)),
        ..Details::default()
    });
    CaseResult {
        name: case.name,
        is_sample: case.is_sample,
        verdict: case.verdict,
        reason: case.reason.filter(|reason| tells_nothing_of_case(reason)),
        time_limit_ms: case.time_limit_ms,
        memory_limit_kib: case.memory_limit_kib,
        credit: case.credit,
        details: details.map(Box::new),
        ..CaseResult::default()
    }
}

/// Advice to loosen the comparison is for the problem's author.
fn for_student(hint: Hint) -> Option<Hint> {
    Some(match hint {
        Hint::OnlyLineEndsDiffer | Hint::OnlyWhitespaceDiffers | Hint::OnlyCrlfDiffers { .. } => {
            Hint::CheckWhitespace
        }
        Hint::OnlyLetterCaseDiffers => Hint::CheckLetterCase,
        Hint::OnlyRoundingDiffers { .. } => Hint::CheckDecimals,
        Hint::OnlyOrderDiffers => Hint::CheckOrder,
        Hint::NoPicture(_) => return None,
        other => other,
    })
}

fn is_harmless_hint(hint: &Hint) -> bool {
    matches!(
        hint,
        Hint::CheckWhitespace
            | Hint::CheckLetterCase
            | Hint::CheckOrder
            | Hint::OnlyEncodingDiffers { .. }
            | Hint::InputFileUnread { .. }
            | Hint::FlushInDialogue
    )
}

/// A program can fail on whichever of its lines it likes, and in a long one that spells out a number.
/// Among so few, the choice tells no more than the verdicts of three cases do.
const MOST_LINES_TO_CHOOSE_FROM: usize = 64;

/// Whether the place of a mistake in a program with these files may be told.
pub fn is_short(sources: &[PathBuf]) -> bool {
    let mut lines = 0;
    sources.iter().all(|path| {
        let Ok(bytes) = files::read_limited(path, MIB) else {
            return false;
        };
        let text = String::from_utf8_lossy(&bytes);
        lines += text.lines().filter(|line| !line.trim().is_empty()).count();
        lines <= MOST_LINES_TO_CHOOSE_FROM
    })
}

/// Only the kind of mistake, and perhaps its place. The run chose each name, size and time in it.
fn without_values(cause: Cause, tells_place: bool) -> Cause {
    use Mistake::*;
    let mistake = match cause.mistake {
        IntOverflow { .. } => IntOverflow { expression: None },
        LongOverflow { .. } => LongOverflow { expression: None },
        ArrayTooSmall { .. } => IndexOutOfRange,
        Unset { .. } => Unset { name: None },
        WrongFormat { .. } | MissingArgument { .. } | MissingAmpersand { .. } => SomeWrongFormat,
        EndlessRecursion { .. } => EndlessRecursion { function: None },
        DeepRecursion { .. } | RecursionLimit { .. } => RecursionLimit { function: None },
        Allocation { .. } | Growth { .. } => OutOfMemory,
        Slow { .. } | SlowLine { .. } => Slow {
            need: TimeNeed::OverLimit,
        },
        SlowIo { habit, .. } => SlowByHabit { habit },
        WrongFiles { input, output } => WrongFiles {
            input: input.map(without_name),
            output: output.map(without_name),
        },
        Stored { .. } => Uncaught,
        NumberFormat { .. } => NumberFormat { decimals: None },
        // These have no values, or only such as were fixed before the run.
        harmless @ (RustOverflow
        | RustUnderflow
        | CastOverflow
        | BadShift
        | IndexOutOfRange
        | MissingKey
        | EmptyContainer
        | BadIterator
        | Dangling
        | NullPointer
        | BadAddress
        | BadFree
        | DivisionByZero
        | BadOrdering
        | BadArraySize
        | MissingReturn
        | SomeWrongFormat
        | WindowsFormat
        | AssertionFailed
        | EndOfInput
        | NotANumber
        | Uncaught
        | Undefined
        | LargeLocal
        | ImpossibleAllocation
        | OutOfMemory
        | StaticArrays { .. }
        | SlowByHabit { .. }
        | DebugOutput
        | Misspelt
        | WrongSeparator
        | PrintsNothing
        | ReadFails
        | ReadsLineBreak
        | MissesEndOfInput
        | WindowsInput
        | AssignmentInCondition
        | StraySemicolon
        | AccumulatesInInt
        | IntegerDivision
        | NegativeRemainder
        | InexactPower
        | Narrowing
        | NarrowingInJava
        | VoidMain
        | GoesOnPrinting
        | ReachesNoPrint
        | PrintsInvisible
        | InputLeftUnread
        | CommaInCondition
        | ChainedComparison
        | BitsBindLoosely
        | ComparesAddresses
        | MissingBraces
        | StartingValue
        | ImpreciseFloat
        | WideCharacter { .. }
        | InvisibleSpace
        | SwallowedByComment
        | MissingHeader { .. }
        | MissingNamespace { .. }
        | NameClash { .. }
        | Undeclared { .. }
        | MissingSemicolon
        | BadIndentation
        | OlderStandard { .. }) => harmless,
    };
    Cause {
        mistake,
        file: if tells_place {
            cause.file
        } else {
            String::new()
        },
        line: cause.line.filter(|_| tells_place),
        text: cause.text.filter(|_| tells_place),
        sighting: None,
    }
}

fn without_name(mut slip: FileMistake) -> FileMistake {
    match &mut slip {
        FileMistake::ReadsFile { name }
        | FileMistake::WritesFile { name }
        | FileMistake::ReadsOther { name, .. }
        | FileMistake::WritesOther { name, .. } => *name = None,
        FileMistake::ReadsStdin { .. } | FileMistake::WritesStdout { .. } => {}
    }
    slip
}
