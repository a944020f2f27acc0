//! What a problem's files may hold that cannot be read or judged.

use std::path::PathBuf;

use super::*;

facts! {
    /// What is wrong with a problem, but leaves it able to judge.
    pub enum Flaw {
        AnswerWithoutInput { answer: PathBuf },
        /// A part that judging does not need cannot be read.
        Error(Error),
    }

    /// What a format offers and this judge cannot do.
    pub enum Feature {
        MultiPass,
        ProblemType { name: String },
        CheckerProtocol { name: String },
        CphInteractive,
        CphChecker,
        CompeteInteractive,
        CompeteSuiteType { name: String },
        CompeteExtendType { name: String },
        HustojTpj,
        KattisVersion { version: String },
        KattisStaticValidator,
        KattisMinimising,
        KattisDraftScoring,
        PolygonPointsPolicy { name: String },
        Setting { setting: String },
        OwnJudgingProgram { name: String },
        Communication,
    }

    #[derive(Copy)]
    pub enum MarkupRemedy {
        /// The line has punctuation that a Chinese input method types.
        UseAsciiPunctuation,
        KeepYamlSmall { depth: usize, values: usize },
    }

    /// What a parser refused.
    pub enum ParserFault {
        UnknownKey { typed: String, suggestion: Suggestion },
        UnknownValue { typed: String, suggestion: Suggestion },
        /// Any other fault, in the parser's words.
        Quoted(Quoted),
    }
}
