//! Why a TOML, YAML or XML file cannot be read.

use super::{Quoted, Suggestion, Trouble, facts};

facts! {
    pub enum MarkupError {
        Toml { line: usize, trouble: Box<Trouble>, remedy: Option<MarkupRemedy>, excerpt: String },
        Yaml { line: Option<u64>, fault: ParserFault, remedy: Option<MarkupRemedy> },
        XmlTooDeep { limit: usize },
        /// `said` is the parser's text.
        NotXml { said: String },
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
