//! What a problem's programs gave, for searches that try the same inputs on one solution after another.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_model::Draw;
use judge_os::digest::Digest;

/// Past this, the programs are run again.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// What the generator prints.
    Input(Draw),
    /// It has an empty reply, if the validators accept the input.
    Validity(&'a [u8]),
    /// What the reference prints.
    Answer(&'a [u8]),
}

/// By default it keeps nothing.
#[derive(Default)]
pub struct Recall(Option<Mutex<Replies>>);

#[derive(Default)]
struct Replies {
    by_question: HashMap<String, Vec<u8>>,
    bytes: usize,
}

impl Question<'_> {
    fn key(self) -> String {
        let digest = &mut Digest::default();
        match self {
            Self::Input(draw) => digest.add("input").add_value(draw),
            Self::Validity(input) => digest.add("validity").add(input),
            Self::Answer(input) => digest.add("answer").add(input),
        }
        .finish()
    }
}

impl Recall {
    /// For one problem and one set of its programs.
    pub fn keeping() -> Self {
        Self(Some(Mutex::default()))
    }

    pub fn get(&self, question: Question) -> Option<Vec<u8>> {
        self.replies()?.by_question.get(&question.key()).cloned()
    }

    /// The reply is fetched only if there is room for its `size`.
    pub fn keep(&self, question: Question, size: usize, reply: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some(mut replies) = self.replies().filter(|it| it.bytes + size <= MOST_BYTES)
            && let Some(reply) = reply()
            && replies.by_question.insert(question.key(), reply).is_none()
        {
            replies.bytes += size;
        }
    }

    /// Each reply, if there is one. `ask` is given the indices of the questions that are new.
    pub fn get_or_ask(
        &self,
        questions: &[Question],
        ask: impl FnOnce(&[usize]) -> Vec<Option<Vec<u8>>>,
    ) -> Vec<Option<Vec<u8>>> {
        let mut replies = Vec::from_iter(questions.iter().map(|it| self.get(*it)));
        let new = Vec::from_iter((0..replies.len()).filter(|it| replies[*it].is_none()));
        if !new.is_empty() {
            for (&index, reply) in new.iter().zip(ask(&new)) {
                let size = reply.as_ref().map_or(0, Vec::len);
                self.keep(questions[index], size, || reply.clone());
                replies[index] = reply;
            }
        }
        replies
    }

    fn replies(&self) -> Option<MutexGuard<'_, Replies>> {
        Some(
            self.0
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }
}
