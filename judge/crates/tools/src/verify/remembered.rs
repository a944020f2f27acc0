//! Keeps what was found of each case between runs, under a hash of all that it depends on.

use std::collections::HashMap;

use judge_engine::engine::{Identity, Reuse, Session};
use judge_engine::verdicts::Toolbox;
use judge_engine::workspace::{Cache, MemoKey};
use judge_model::{Problem, ProgramRef, Role};
use judge_os::digest::Digest;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What the problem's programs in one role found.
pub struct Remembered<T> {
    key: MemoKey<HashMap<String, T>>,
    /// Without it, nothing is reused or stored.
    identity: Option<Identity>,
    keys: Vec<String>,
    by_key: HashMap<String, T>,
    has_changed: bool,
}

impl<T: Serialize + DeserializeOwned> Remembered<T> {
    pub fn open(
        session: &Session,
        problem: &Problem,
        tools: &Toolbox,
        role: Role,
        reuse: Reuse,
    ) -> Self {
        let programs = problem
            .programs(&[role])
            .into_iter()
            .map(|(_, program)| program);
        let built: Vec<&ProgramRef> = programs
            .filter(|program| tools.built(program).is_some())
            .collect();
        let identity = session.identity_with(problem, tools, &built);

        let mut keys = Vec::new();
        let case_keys = identity.iter().flat_map(|identity| &identity.case_keys);
        for (case, key) in problem.cases.iter().zip(case_keys) {
            let mut digest = Digest::default();
            digest.add(key).add_value(&case.rules.validator_args);
            for bounds in problem.bounds_of(case) {
                digest.add_value(&bounds.validator_args);
            }
            keys.push(digest.finish());
        }

        let key = MemoKey::<HashMap<String, T>>::new(
            Digest::default().add_value((&problem.origin, role)),
            "verified",
        );
        let mut by_key = HashMap::new();
        if reuse == Reuse::Always
            && let Some(mut stored) = session.builder.cache.recall(&key)
        {
            by_key.extend(keys.iter().filter_map(|key| stored.remove_entry(key)));
        }
        Self {
            key,
            identity,
            keys,
            by_key,
            has_changed: reuse == Reuse::Fresh,
        }
    }

    pub fn get(&self, position: usize) -> Option<&T> {
        self.by_key.get(self.keys.get(position)?)
    }

    pub fn set(&mut self, position: usize, found: T) {
        if let Some(key) = self.keys.get(position) {
            self.has_changed |= self.by_key.insert(key.clone(), found).is_none();
        }
    }

    pub fn save(&self, cache: &Cache) {
        if self.has_changed && self.identity.as_ref().is_some_and(Identity::still_holds) {
            cache.remember(&self.key, &self.by_key);
        }
    }
}
