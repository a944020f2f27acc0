//! Turns what the program prints into events.

use std::cell::RefCell;

use judge_engine::excerpts;
use judge_model::text::Pieces;
use judge_model::{Event, Events, Program, Stream};
use judge_run::compare::Bytes;
use judge_run::run::Output;

pub struct Echo<'a> {
    events: &'a Events,
    program: &'a Program,
    stdout: RefCell<Pieces>,
    stderr: RefCell<Pieces>,
}

impl<'a> Echo<'a> {
    pub fn new(events: &'a Events, program: &'a Program) -> Self {
        Self {
            events,
            program,
            stdout: RefCell::default(),
            stderr: RefCell::default(),
        }
    }

    /// No event ends within a character.
    pub fn show(&self, stream: Stream, piece: &[u8]) {
        let bytes = match stream {
            Stream::Stdout => self.stdout.borrow_mut().whole_characters(piece),
            Stream::Stderr => {
                self.with_real_names(self.stderr.borrow_mut().whole_characters(piece))
            }
        };
        self.send(stream, bytes);
    }

    /// For a problem whose output goes to a named file.
    pub fn show_file(&self, written: &Output) {
        // The verdict stands, even if the file cannot be read again.
        let _ = written.for_chunks(0..written.size(), &mut |chunk| {
            self.show(Stream::Stdout, chunk);
            Ok(())
        });
    }

    pub fn finish(self) {
        self.send(Stream::Stdout, self.stdout.borrow_mut().rest());
        self.send(Stream::Stderr, self.stderr.borrow_mut().rest());
    }

    fn with_real_names(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Ok(text) = str::from_utf8(&bytes) else {
            return bytes;
        };
        let lines = text.split_inclusive('\n');
        let renamed = lines.map(|line| excerpts::with_real_names(line, self.program));
        renamed.collect::<String>().into()
    }

    fn send(&self, stream: Stream, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.events.send(Event::Printed { stream, bytes });
        }
    }
}
