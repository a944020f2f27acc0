//! What there is to tell about the shape of inputs, and about searches that rest on one.

use std::path::PathBuf;

use super::*;

facts! {
    /// What is wrong with a line of the notation.
    pub enum NotationFault {
        Empty,
        TooLarge,
        NotAField { typed: String },
        NotADomain { typed: String },
        NotAFormula { typed: String },
        UnknownName { typed: String, suggestion: Suggestion },
        UnknownWord { typed: String, suggestion: Suggestion },
        MisplacedTrait { typed: String },
        Backwards { typed: String },
        RepeatsNothing,
        StrayIndent,
        AfterOpenRepeat,
        AfterOpenList,
        KindsAlike,
        NoEdges,
    }

    /// Where an input departs from a shape.
    pub enum Misfit {
        At { line: usize, kind: MisfitKind },
    }

    /// A `field` is written in the notation.
    pub enum MisfitKind {
        EndsEarly,
        GoesOn,
        Lacks { field: String },
        Surplus { token: String },
        UnknownKind { token: String },
        Outside { token: String, field: String },
        OverTotal { field: String },
        NotSorted { name: String },
        NotDistinct { name: String },
        NotOnce { letter: char },
        NotThatGraph,
    }

    /// The ends of a field's range that no case reaches.
    pub enum Unreached {
        Low { field: String },
        High { field: String },
        Both { field: String },
    }

    pub enum ShapeError {
        Notation(NotationFault),
        NothingToGoBy { problem: String },
        NoneFits { problem: String },
        NoneFitsToTry { problem: String },
        AllowsNothing,
        NoFormatForConstraints { problem: String },
        TooManyTokens,
        NoFairInput { cause: Box<Error> },
    }

    pub enum ShapeNews {
        Guessed { cases: usize, was_widened: bool, lines: Lines<String> },
        EditingSamples,
        Understood { lines: Lines<String>, unplaced: Option<Lines<String>> },
        Checked { check: ThoroughCheck, finding: CheckFinding },
        Largest { size: Size, is_guessed: bool },
    }

    #[derive(Copy)]
    pub enum ThoroughCheck {
        Cases,
        Sanitizers,
        LargestInputs,
        StressTest,
    }

    pub enum CheckFinding {
        Passed,
        PassedWithin { time: std::time::Duration, memory: Size },
        Failed { verdict: crate::Verdict, case: String },
        /// On an input that may break a constraint which found no place.
        Doubtful { verdict: crate::Verdict, input: PathBuf },
        AfterFailure,
        NoSanitizers,
        NoConstraints,
        NoReference,
    }

    pub enum SearchWarning {
        GeneratorRepeats { different: usize, runs: usize },
        InputsSkipped { count: usize, first: Box<Error> },
        ReferenceTooSlow { size: u64 },
        NoReference,
        Unreached(Unreached),
    }

    pub enum ShapeFinding {
        InputsFit { count: usize },
        InputMisfits { input: PathBuf, misfit: Misfit },
    }
}

wrapped_through!(NotationFault => ShapeError => Trouble);
wrapped_through!(SearchWarning => Warning => Finding);
