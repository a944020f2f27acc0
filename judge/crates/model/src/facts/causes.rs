//! Why a program failed, as far as there is evidence.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::*;

/// A mistake, and where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub mistake: Mistake,
    /// The user's own name for it.
    pub file: String,
    pub line: Option<u32>,
    /// That line, escaped and clipped.
    pub text: Option<String>,
    /// It comes from the run, so it may give away the input.
    pub sighting: Option<Sighting>,
}

/// The first wrong one of several tests in one input. Its lines are escaped and clipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailingTest {
    /// From 1.
    pub index: usize,
    pub count: usize,
    pub input: Vec<String>,
    pub expected: Vec<String>,
    pub output: Vec<String>,
    pub passes_alone: bool,
}

/// A change of one line with which a program passes every case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub file: String,
    pub line: u32,
    pub before: String,
    pub after: String,
    pub cases: usize,
}

facts! {
    /// Its texts are from the source, never from the input or from what the program printed.
    pub enum Mistake {
        IntOverflow { expression: Option<String> },
        LongOverflow { expression: Option<String> },
        RustOverflow,
        RustUnderflow,
        CastOverflow,
        BadShift,
        IndexOutOfRange,
        /// The case passes once the array that is declared on this line is larger.
        ArrayTooSmall { name: String, line: usize },
        MissingKey,
        EmptyContainer,
        BadIterator,
        Dangling,
        NullPointer,
        BadAddress,
        BadFree,
        DivisionByZero,
        BadOrdering,
        BadArraySize,
        MissingReturn,
        Unset { name: Option<String> },
        WrongFormat { format: String, argument: String },
        MissingArgument { format: String },
        MissingAmpersand { format: String },
        /// One of those three, for a reader who may not learn which call ran.
        SomeWrongFormat,
        WindowsFormat,
        AssertionFailed,
        EndOfInput,
        NotANumber,
        Uncaught,
        Undefined,

        EndlessRecursion { function: Option<String> },
        DeepRecursion { function: Option<String>, stack: Size },
        RecursionLimit { function: Option<String> },
        LargeLocal,
        Allocation { size: Size },
        ImpossibleAllocation,
        Growth { size: Size },
        OutOfMemory,
        StaticArrays { name: Option<String>, size: Size },

        Slow { need: TimeNeed },
        SlowLine { need: TimeNeed, percent: u32 },
        SlowIo { need: TimeNeed, percent: u32, habit: SlowHabit },
        /// For a reader who may not learn what was measured.
        SlowByHabit { habit: SlowHabit },

        /// It uses files where the problem has streams, or files of other names.
        WrongFiles { input: Option<FileMistake>, output: Option<FileMistake> },
        DebugOutput,
        /// A fixed text where the expected output has a similar one.
        Misspelt,
        WrongSeparator,
        NumberFormat { decimals: Option<usize> },
        PrintsNothing,
        ReadFails,
        ReadsLineBreak,
        MissesEndOfInput,
        WindowsInput,
        AssignmentInCondition,
        StraySemicolon,
        AccumulatesInInt,
        IntegerDivision,
        NegativeRemainder,
        InexactPower,
        Narrowing,
        NarrowingInJava,
        VoidMain,
        GoesOnPrinting,
        ReachesNoPrint,
        PrintsInvisible,
        InputLeftUnread,
        CommaInCondition,
        ChainedComparison,
        BitsBindLoosely,
        ComparesAddresses,
        MissingBraces,
        StartingValue,
        ImpreciseFloat,

        WideCharacter { found: char, wanted: char },
        InvisibleSpace,
        SwallowedByComment,
        MissingHeader { name: String, header: String },
        MissingNamespace { name: String },
        NameClash { name: String },
        Undeclared { name: String },
        MissingSemicolon,
        BadIndentation,
        OlderStandard { standard: String, construct: Option<OldConstruct> },

        /// From a stored report.
        Stored { kind: String, message: String },
    }

    pub enum TimeNeed {
        Right { time: Duration },
        /// With more time it ends, but is not accepted.
        Wrong { time: Duration },
        /// It ends, and there is nothing to compare with.
        Ends { time: Duration },
        MoreThan { time: Duration },
        /// For a reader who may not learn what was measured.
        OverLimit,
    }

    #[derive(Copy)]
    pub enum SlowHabit {
        Flushing,
        TiedInput,
        SynchronisedInput,
        UnbufferedRust,
    }

    /// A name is absent where the source does not spell it out, and so the input may have given it.
    pub enum FileMistake {
        ReadsFile { name: Option<String> },
        WritesFile { name: Option<String> },
        ReadsOther { name: Option<String>, wanted: String },
        WritesOther { name: Option<String>, wanted: String },
        ReadsStdin { wanted: String },
        WritesStdout { wanted: String },
    }

    #[derive(Copy)]
    pub enum OldConstruct {
        Gets,
        ReadingIntoPointer,
    }

    /// What a run showed of a mistake.
    pub enum Sighting {
        Index { index: String, size: String },
        /// From a runtime, or the operands of an operation.
        Words { words: String },
        Files { names: Vec<String> },
    }

    /// Why no change is suggested.
    #[derive(Copy)]
    pub enum NoFix {
        NotAsked,
        NotFound,
        OutOfTime,
        NeedsMoreCases,
        FailsStressTest,
        Unsupported,
    }
}

impl Cause {
    /// Whether the language leaves open what the program then does, and it need not crash.
    pub fn is_undefined(&self) -> bool {
        use Mistake::*;
        let extension = self.file.rsplit('.').next().unwrap_or_default();
        let is_c_or_cpp = extension.starts_with(['c', 'C', 'h']) && extension != "cjs";
        is_c_or_cpp
            && matches!(
                self.mistake,
                IntOverflow { .. }
                    | LongOverflow { .. }
                    | CastOverflow
                    | BadShift
                    | IndexOutOfRange
                    | ArrayTooSmall { .. }
                    | EmptyContainer
                    | BadIterator
                    | Dangling
                    | BadOrdering
                    | MissingReturn
                    | Unset { .. }
                    | WrongFormat { .. }
                    | MissingArgument { .. }
                    | Undefined
            )
    }
}

impl Mistake {
    /// Its name in JSON, which scripts rely on.
    pub fn kind(&self) -> &str {
        match self {
            Self::IntOverflow { .. } | Self::LongOverflow { .. } => "signed-overflow",
            Self::RustOverflow | Self::RustUnderflow | Self::CastOverflow => "overflow",
            Self::BadShift => "bad-shift",
            Self::IndexOutOfRange | Self::ArrayTooSmall { .. } => "index-out-of-range",
            Self::MissingKey => "missing-key",
            Self::EmptyContainer => "empty-container",
            Self::BadIterator => "bad-iterator",
            Self::Dangling => "dangling-reference",
            Self::NullPointer => "null-pointer",
            Self::BadAddress | Self::BadFree => "bad-pointer",
            Self::DivisionByZero => "division-by-zero",
            Self::BadOrdering => "bad-ordering",
            Self::BadArraySize => "bad-array-size",
            Self::MissingReturn => "missing-return",
            Self::Unset { .. } => "unset-variable",
            Self::WrongFormat { .. }
            | Self::MissingArgument { .. }
            | Self::MissingAmpersand { .. }
            | Self::SomeWrongFormat
            | Self::WindowsFormat => "wrong-format",
            Self::AssertionFailed => "assertion",
            Self::EndOfInput | Self::NotANumber => "misread-input",
            Self::Uncaught => "exception",
            Self::Undefined => "undefined-behaviour",
            Self::EndlessRecursion { .. } => "endless-recursion",
            Self::DeepRecursion { .. } | Self::RecursionLimit { .. } => "deep-recursion",
            Self::LargeLocal
            | Self::Allocation { .. }
            | Self::ImpossibleAllocation
            | Self::Growth { .. }
            | Self::OutOfMemory => "large-allocation",
            Self::StaticArrays { .. } => "static-arrays",
            Self::Slow { .. } | Self::SlowLine { .. } => "slow",
            Self::SlowIo { .. } | Self::SlowByHabit { .. } => "slow-io",
            Self::WrongFiles { .. } => "wrong-file",
            Self::DebugOutput => "debug-output",
            Self::Misspelt => "misspelt-output",
            Self::WrongSeparator => "wrong-separator",
            Self::NumberFormat { .. } => "number-format",
            Self::PrintsNothing | Self::ReachesNoPrint => "no-output",
            Self::ReadFails | Self::ReadsLineBreak | Self::WindowsInput => "misread-input",
            Self::MissesEndOfInput => "missed-end-of-input",
            Self::AssignmentInCondition => "assignment-in-condition",
            Self::StraySemicolon => "stray-semicolon",
            Self::AccumulatesInInt
            | Self::Narrowing
            | Self::NarrowingInJava
            | Self::ImpreciseFloat => "narrowing",
            Self::IntegerDivision => "integer-division",
            Self::NegativeRemainder => "negative-remainder",
            Self::InexactPower => "inexact-power",
            Self::VoidMain => "void-main",
            Self::GoesOnPrinting | Self::PrintsInvisible => "extra-output",
            Self::InputLeftUnread => "unread-input",
            Self::CommaInCondition
            | Self::ChainedComparison
            | Self::BitsBindLoosely
            | Self::ComparesAddresses => "misleading-condition",
            Self::MissingBraces => "missing-braces",
            Self::StartingValue => "starting-value",
            Self::WideCharacter { .. } | Self::InvisibleSpace => "stray-character",
            Self::SwallowedByComment => "swallowed-code",
            Self::MissingHeader { .. } | Self::MissingNamespace { .. } => "missing-header",
            Self::NameClash { .. } => "name-clash",
            Self::Undeclared { .. } => "undeclared-name",
            Self::MissingSemicolon | Self::BadIndentation => "syntax",
            Self::OlderStandard { .. } => "older-standard",
            Self::Stored { kind, .. } => kind,
        }
    }
}
