//! What helps a reader with a case, beside its verdict and the reason for that.
//!
//! Each `Quoted` is a sentence from a stored report.

use super::*;

facts! {
    /// A likely cause of a failure, for which there is evidence.
    pub enum Hint {
        /// These four are for a student, who cannot loosen the comparison.
        CheckWhitespace,
        CheckLetterCase,
        CheckDecimals,
        CheckOrder,
        OnlyLineEndsDiffer,
        OnlyCrlfDiffers { is_in_output: bool },
        OnlyWhitespaceDiffers,
        OnlyLetterCaseDiffers,
        /// The tolerance is as it would be typed.
        OnlyRoundingDiffers { tolerance: String },
        OnlyOrderDiffers,
        OnlyEncodingDiffers { expected: TextEncoding, actual: TextEncoding },

        InputHasCrlf,
        InputHasMark { mark: ByteOrderMark, has_crlf: bool },
        InputFileUnread { name: String },
        FlushInDialogue,
        TightMemoryLimit { limit: HardLimit },
        Refused(Refusal),
        /// Why the visualizer drew no picture.
        NoPicture(Error),
        Quoted(Quoted),
    }

    #[derive(Copy)]
    pub enum TextEncoding {
        Utf8,
        Utf8WithMark,
        Utf16,
        Gbk,
    }

    #[derive(Copy)]
    pub enum ByteOrderMark {
        Utf8,
        Utf16,
    }

    /// What is worth knowing although it did not change the verdict.
    pub enum Note {
        WhitespaceForgiven,
        WroteToStderr { bytes: u64, first_line: String },
        Quoted(Quoted),
    }

    /// What one side of an interaction said.
    pub enum InteractionLine {
        Solution { text: String },
        Interactor { text: String },
        Quoted(Quoted),
    }
}
