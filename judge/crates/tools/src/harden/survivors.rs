//! Looks for inputs that tell the mutants which passed the cases from the original.

use std::ops::ControlFlow;
use std::sync::Arc;

use judge_engine::engine::Session;
use judge_engine::forking::Forker;
use judge_engine::verdicts::Toolbox;
use judge_engine::workspace::Cache;
use judge_model::{
    DefeatingInput, Error, ExposedMutant, HardenResult, Program, Result, Verdict, text,
};
use judge_run::run::{Lease, Pool, Worker};

use super::Hardening;
use super::mutants::{Build, Fate, Mutants};
use super::mutations::Mutation;
use crate::stress::{self, Extrapolation, Quota, Recall, Source, Trial};

const FIRST_RUNS: usize = 100;
const FURTHER_RUNS: usize = 1000;
const SHRINKING_TRIES: usize = 450;
const WIDEST_LINE: usize = 160;

/// A valid input, with the original's answer.
#[derive(Clone)]
pub struct Witness {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

struct Survivor {
    /// The index of its mutation.
    mutant: usize,
    program: Arc<Program>,
    build: Build,
    /// A witness that it fails, and how.
    exposure: Option<(usize, Verdict)>,
}

pub struct Survivors<'a> {
    hardening: &'a Hardening<'a>,
    tools: &'a Toolbox,
    mutants: &'a Mutants<'a>,
    mutations: &'a [Mutation],
    cache: Cache,
    forker: Forker,
    /// All are tried on the same inputs.
    recall: Recall,
    /// A generator knows the problem, and a shape favours edges.
    sources: Vec<Source>,
    all: Vec<Survivor>,
    witnesses: Vec<Witness>,
    defeated: usize,
}

impl<'a> Survivors<'a> {
    pub fn new(
        session: &Session,
        hardening: &'a Hardening,
        tools: &'a Toolbox,
        mutants: &'a Mutants,
        mutations: &'a [Mutation],
    ) -> Result<Self> {
        let problem = hardening.problem;
        let mut sources = Vec::new();
        if problem.generator.is_some() {
            tools.generator()?;
            sources.push(Source::Generator(problem.generator_args.clone()));
        }
        let worker = &mut Worker::new(session.cancel.clone());
        match Source::choose(worker, problem, tools, None, Extrapolation::Validated) {
            Ok(source) => sources.push(source),
            Err(Error::Usage { .. }) if !sources.is_empty() => {}
            Err(error) => return Err(error),
        }
        Ok(Self {
            hardening,
            tools,
            mutants,
            mutations,
            recall: Recall::keeping(),
            defeated: 0,
            cache: session.builder.cache.clone(),
            forker: Forker::new(&session.builder, worker),
            sources,
            all: Vec::new(),
            witnesses: Vec::new(),
        })
    }

    pub fn add(&mut self, session: &mut Session, mutant: usize, fate: Fate) {
        self.settle(session, mutant, fate, self.hardening.seed, FIRST_RUNS);
    }

    /// Gives what time is left to those that are still undecided.
    pub fn search_longer(&mut self, session: &mut Session) {
        let seed = self.hardening.seed.wrapping_add(1);
        for survivor in std::mem::take(&mut self.all) {
            if survivor.exposure.is_some() || self.hardening.is_over(session) {
                self.all.push(survivor);
            } else {
                let fate = Fate::Survived(survivor.program, survivor.build);
                self.settle(session, survivor.mutant, fate, seed, FURTHER_RUNS);
            }
        }
    }

    /// Counts a mutant, or searches and keeps it.
    fn settle(&mut self, session: &mut Session, mutant: usize, fate: Fate, seed: u64, runs: usize) {
        let Fate::Survived(program, build) = fate else {
            self.defeated += usize::from(matches!(fate, Fate::Defeated));
            return;
        };
        let mut exposure = self.search(&mut session.pool, &program, seed, runs);
        if build == Build::Shared && exposure.take().is_some() {
            let (mutants, builder) = (self.mutants, &session.builder);
            let alone = |lease: &mut Lease| mutants.fate_alone(builder, lease, mutant);
            if let Some(Ok(fate)) = session.pool.run_one(alone) {
                return self.settle(session, mutant, fate, seed, runs);
            }
        }
        self.all.push(Survivor {
            mutant,
            program,
            build,
            exposure,
        });
    }

    fn trial<'t>(&'t self, solution: &'t Program) -> Trial<'t> {
        Trial {
            problem: self.hardening.problem,
            tools: self.tools,
            solution,
            checked: None,
            label: "mutant",
            cache: &self.cache,
            forker: &self.forker,
            recall: &self.recall,
        }
    }

    /// Trouble with the problem's programs leaves the mutant undecided.
    fn search(
        &mut self,
        pool: &mut Pool,
        program: &Program,
        seed: u64,
        runs: usize,
    ) -> Option<(usize, Verdict)> {
        let mut verdicts = self.verdicts(pool, program).into_iter().enumerate();
        if let Some(known) = verdicts.find_map(|(witness, verdict)| Some((witness, verdict?))) {
            return Some(known);
        }
        let trial = self.trial(program);
        let quota = Quota {
            seed,
            runs,
            deadline: Some(self.hardening.deadline),
        };
        let find = |source: &Source| {
            let mut found = stress::search(pool, &trial, source, quota, || ())
                .found
                .ok()??;
            stress::minimize(pool, &trial, source, &mut found, SHRINKING_TRIES, || ());
            Some(found.failure)
        };
        let failure = self.sources.iter().find_map(find)?;
        let (input, answer) = (failure.input, failure.answer);
        self.witnesses.push(Witness { input, answer });
        Some((self.witnesses.len() - 1, failure.result.verdict))
    }

    /// How a mutant fails each witness, if it does.
    fn verdicts(&self, pool: &mut Pool, program: &Program) -> Vec<Option<Verdict>> {
        let trial = self.trial(program);
        let work =
            |lease: &mut Lease, index: usize| trial.verdict_on(lease, &self.witnesses[index].input);
        let mut verdicts = Vec::new();
        let memory = self.hardening.problem.rules.limits.memory;
        pool.run(self.witnesses.len(), memory, work, |_, verdict| {
            verdicts.push(verdict);
            ControlFlow::Continue(())
        });
        verdicts
    }

    /// Chooses few witnesses that defeat all the exposed, greedily. A mutant that fails only now and then is left out.
    pub fn conclude(&self, session: &mut Session, result: &mut HardenResult) -> Vec<Witness> {
        let mut open = Vec::new();
        for survivor in &self.all {
            let Some((witness, verdict)) = survivor.exposure else {
                continue;
            };
            let mut verdicts = self.verdicts(&mut session.pool, &survivor.program);
            // After Ctrl-C nothing runs again, and what was seen must do.
            if session.cancel.is_set() {
                verdicts = vec![None; self.witnesses.len()];
                verdicts[witness] = Some(verdict);
            }
            open.push((survivor, verdicts));
        }

        let mut chosen = Vec::new();
        loop {
            let defeats =
                |witness: &usize| open.iter().filter(|(_, it)| it[*witness].is_some()).count();
            let best = (0..self.witnesses.len()).rev().max_by_key(defeats);
            let Some(best) = best.filter(|it| defeats(it) > 0) else {
                break;
            };
            for (survivor, verdicts) in open.extract_if(.., |(_, it)| it[best].is_some()) {
                let verdict = verdicts[best].unwrap_or_default();
                result.exposed.push(self.describe(
                    &self.mutations[survivor.mutant],
                    verdict,
                    chosen.len(),
                ));
            }
            result.inputs.push(DefeatingInput {
                input: self
                    .trial(&self.all[0].program)
                    .keep(&self.witnesses[best].input),
                saved: None,
                subtasks: Vec::new(),
            });
            chosen.push(self.witnesses[best].clone());
        }
        result
            .exposed
            .sort_by(|a, b| (a.input, &a.file, a.line).cmp(&(b.input, &b.file, b.line)));
        result.defeated = self.defeated;
        result.undecided = self.all.len() - result.exposed.len();
        chosen
    }

    fn describe(&self, mutation: &Mutation, verdict: Verdict, input: usize) -> ExposedMutant {
        let original = self.hardening.original;
        let index = mutation.edit.line_in(&original.source.text);
        let versions = mutation.edit.changed_line(&original.source.text);
        let [before, after] =
            versions.map(|line| text::clip(&text::visible(line.trim()), WIDEST_LINE));
        let (file, line) = original.place_of(index);
        ExposedMutant {
            change: mutation.change,
            file,
            line,
            before,
            after,
            places: mutation.edit.0.len(),
            verdict,
            input,
        }
    }
}
