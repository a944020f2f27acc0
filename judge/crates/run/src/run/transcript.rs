//! The last lines of an interaction.

use std::collections::VecDeque;

const KEPT_LINES: usize = 8;
const KEPT_LINE_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

pub struct SpokenLine {
    pub speaker: Speaker,
    /// Its start, and its line break if it has one.
    pub bytes: Vec<u8>,
}

impl SpokenLine {
    fn is_continued_by(&self, speaker: Speaker) -> bool {
        self.speaker == speaker && !self.bytes.ends_with(b"\n")
    }

    fn extend(&mut self, piece: &[u8]) {
        let text = piece.strip_suffix(b"\n").unwrap_or(piece);
        let room = KEPT_LINE_BYTES.saturating_sub(self.bytes.len());
        self.bytes.extend(text.iter().take(room));
        if piece.ends_with(b"\n") {
            self.bytes.push(b'\n');
        }
    }
}

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<SpokenLine>,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some(line) if line.is_continued_by(speaker) => line.extend(piece),
                _ => self.begin_line(speaker, piece),
            }
        }
    }

    fn begin_line(&mut self, speaker: Speaker, piece: &[u8]) {
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        let bytes = Vec::new();
        let mut line = SpokenLine { speaker, bytes };
        line.extend(piece);
        self.lines.push_back(line);
    }

    pub fn into_lines(self) -> Vec<SpokenLine> {
        self.lines.into()
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Solution};
    use super::*;

    #[test]
    fn a_line_ends_at_its_break_or_when_the_other_speaks() {
        let mut transcript = Transcript::default();
        transcript.record(Solution, b"? 1");
        transcript.record(Solution, b" 2\n? 3");
        transcript.record(Interactor, b"no\n");

        let lines = transcript.into_lines();
        let speakers: Vec<Speaker> = lines.iter().map(|line| line.speaker).collect();
        let texts: Vec<&[u8]> = lines.iter().map(|line| &line.bytes[..]).collect();
        assert_eq!(speakers, [Solution, Solution, Interactor]);
        assert_eq!(texts, ["? 1 2\n", "? 3", "no\n"].map(str::as_bytes));
    }

    #[test]
    fn only_the_starts_of_the_last_lines_are_kept() {
        let mut transcript = Transcript::default();
        for number in 0..100 {
            transcript.record(Solution, format!("{number:x<1000}\n").as_bytes());
        }

        let lines = transcript.into_lines();
        assert_eq!(lines.len(), KEPT_LINES);
        assert_eq!(lines[0].bytes, format!("{:x<256}\n", 92).as_bytes());
    }
}
