//! Splits a run between machines, in the same way on each.

use std::str::FromStr;

use judge_model::{Error, Message, Result, ShardOfRun, message, text};

use super::{Entry, Session, fingerprint};

const MOST_SHARDS: usize = 100_000;

/// Shard `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Partition {
    index: usize,
    count: usize,
}

impl FromStr for Partition {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let number = |part: &str| {
            part.trim()
                .parse()
                .map_err(|_| message!("EngineError-NotAPartition"))
        };
        let (index, count) = text
            .split_once('/')
            .ok_or(message!("EngineError-NotAPartition"))?;
        let (index, count) = (number(index)?, number(count)?);
        if index == 0 || index > count || count > MOST_SHARDS {
            return Err(message!("EngineError-NotAPartition"));
        }
        Ok(Self { index, count })
    }
}

impl Partition {
    /// Keeps this shard's part of the entries.
    pub fn apply(self, session: &Session, entries: &mut Vec<Entry>) -> Result<ShardOfRun> {
        let is_split = |entry: &&Entry| entry.student.is_none() && entry.problem.scorer.is_some();
        if let Some(entry) = entries.iter().find(is_split) {
            return Err(Error::bad_file(
                &entry.problem.root,
                message!("TaskError-ScorerNeedsAllCases"),
            ));
        }
        let shard = ShardOfRun {
            index: self.index,
            count: self.count,
            fingerprint: fingerprint::of_run(session, entries)?,
            results: entries.len(),
        };
        for (position, entry) in entries.iter_mut().enumerate() {
            entry.position = Some(position);
        }
        self.deal(entries);
        entries.sort_by_key(|entry| entry.position);
        Ok(shard)
    }

    /// Cases are dealt out in turn. A class is dealt out by whole submissions, problem by problem,
    /// so that each is compiled once. Entries with nothing to run come last.
    fn deal(self, entries: &mut Vec<Entry>) {
        entries.sort_by(|a, b| {
            let idle_last = a.order.is_empty().cmp(&b.order.is_empty());
            idle_last.then_with(|| text::natural_order(&a.problem.name, &b.problem.name))
        });

        let mut turn = 0;
        let mut next_is_ours = || {
            turn = turn % self.count + 1;
            turn == self.index
        };
        entries.retain_mut(|entry| {
            if entry.student.is_some() || entry.order.is_empty() {
                return next_is_ours();
            }
            entry.order.retain(|_| next_is_ours());
            !entry.order.is_empty()
        });
    }
}
