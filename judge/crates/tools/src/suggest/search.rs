//! Runs the candidates, and confirms the one that is chosen.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use judge_engine::build::Profile;
use judge_engine::diagnose::Suspect;
use judge_engine::diagnose::leads::Symptom;
use judge_engine::edits::{Copied, Edit, Editable, Switched};
use judge_engine::engine::Session;
use judge_engine::forking::Forker;
use judge_engine::verdicts::ToolChoice;
use judge_model::*;
use judge_os::files;
use judge_os::sys::Cancel;
use judge_run::run::{Lease, Worker};

use super::candidates::{self, Candidate};
use super::cases::{Cases, forked_outputs, output_of};
use super::evidence::{self, Survivor};
use crate::stress;

const MOST_CANDIDATES: usize = 2000;
/// So many may need a build of their own, where most need none.
const MOST_BUILDS: usize = 24;
/// With more that pass, the cases say too little.
const MOST_SURVIVORS: usize = 60;

const EDITS_PER_BATCH: usize = 50;

const TIME: Duration = Duration::from_secs(10);
const TIME_FOR_MEASURING: Duration = Duration::from_secs(2);
const TIME_FOR_WEIGHING: Duration = Duration::from_secs(1);
const TIME_FOR_CONFIRMING: Duration = Duration::from_millis(1500);
/// No build starts in so long before the trying ends, since the confirming one may be slow too.
const TIME_FOR_BUILDING: Duration = Duration::from_secs(3);
const TIME_FOR_STRESS: Duration = Duration::from_secs(3);

pub fn run(
    session: &mut Session,
    suspect: &Suspect,
    source: &Editable,
    (failed, verdict): (&Case, Verdict),
) -> Result<Result<Fix, NoFix>> {
    let problem = &*suspect.problem;
    let has_reference = problem.reference.is_some();
    let end = Instant::now() + TIME - TIME_FOR_STRESS * u32::from(has_reference);
    let mut choice = ToolChoice::of(Role::JUDGES);
    choice.add(Role::Reference, None);
    let tools = &session.toolbox(problem, &choice)?;
    let cases = Cases::starting_with(failed, problem, tools);

    let found = until(&session.cancel, end, |cancel| {
        let mut search = Search {
            session,
            suspect,
            source,
            cases: &cases,
            worker: Worker::new(cancel.clone()),
            end,
        };
        match search.find(verdict) {
            Err(_) | Ok(Err(_)) if cancel.is_set() => Ok(Err(NoFix::OutOfTime)),
            found => found,
        }
    })?;
    session.check_cancel()?;
    let edit = match found? {
        Ok(edit) => edit,
        Err(why) => return Ok(Err(why)),
    };

    let request = suspect.request.with_text(&edit.apply(&source.text));
    if stress::small_counterexample(session, problem, &request)?.is_some() {
        return Ok(Err(NoFix::FailsStressTest));
    }
    let [before, after] = edit.changed_line(&source.text);
    Ok(Ok(Fix {
        file: suspect.label.clone(),
        line: edit.line_in(&source.text) as u32 + 1,
        before,
        after,
        cases: cases.all.len(),
    }))
}

/// Does some work, whose runs and builds are stopped at a deadline.
fn until<T>(outer: &Cancel, deadline: Instant, work: impl FnOnce(&Cancel) -> T) -> Result<T> {
    const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
    let cancel = outer
        .fresh()
        .map_err(|cause| Error::judge(message!("CliError-NoInterruptHandler", cause)))?;
    Ok(std::thread::scope(|scope| {
        scope.spawn(|| {
            while !cancel.is_set() && !outer.is_set() && Instant::now() < deadline {
                cancel.sleep(BETWEEN_LOOKS);
            }
            cancel.cancel();
        });
        let done = work(&cancel);
        cancel.cancel();
        done
    }))
}

struct Search<'a> {
    session: &'a Session,
    suspect: &'a Suspect,
    source: &'a Editable,
    cases: &'a Cases<'a>,
    worker: Worker,
    end: Instant,
}

impl Search<'_> {
    fn find(&mut self, verdict: Verdict) -> Result<Result<Edit, NoFix>> {
        let builder = &self.session.builder;
        let request = self.suspect.request.in_profile(Profile::Plain);
        let Ok(original) = builder.prepare_with(&mut self.worker, &request)? else {
            return Ok(Err(NoFix::Unsupported));
        };
        let candidates = self.candidates(&original, verdict)?;
        let edits = Vec::from_iter(candidates.iter().map(|it| it.edit.clone()));
        self.session
            .events
            .send(Event::stage_of(edits.len(), Stage::Suggesting));

        let (quick, mut evidence) = self.cases.hurried(
            &mut self.worker,
            &original,
            Instant::now() + TIME_FOR_MEASURING,
        )?;
        let (worker, source) = (&mut self.worker, self.source);
        let switched =
            Switched::build(builder, worker, &request, source, &edits, Copied::Statement)?;
        let end_of_weighing = self.end - TIME_FOR_CONFIRMING;
        let end_of_trying = end_of_weighing - TIME_FOR_WEIGHING;
        let mut passing = self.passing(&quick, &switched, edits.len(), end_of_trying)?;
        if passing.is_empty() {
            let is_late = Instant::now() >= end_of_trying;
            return Ok(Err(if is_late {
                NoFix::OutOfTime
            } else {
                NoFix::NotFound
            }));
        }
        if passing.len() > MOST_SURVIVORS {
            return Ok(Err(NoFix::NeedsMoreCases));
        }
        let scratch = files::scratch_folder()?;
        let further = quick.further(scratch.path())?;
        let solved = quick.by_reference(&mut self.worker, &further)?;
        passing.retain(|(_, it)| solved.are_passed_by(&mut self.worker, it).unwrap_or(false));
        if passing.is_empty() {
            return Ok(Err(NoFix::FailsStressTest));
        }
        evidence.cases += solved.all.len();

        let behaviours = self.behaviours(&quick, &further, &passing, end_of_weighing)?;
        let survivor = |((index, _), behaviour): (&(usize, Program), _)| Survivor {
            change: candidates[*index].change,
            behaviour,
        };
        let survivors = Vec::from_iter(passing.iter().zip(behaviours).map(survivor));
        if !evidence::supports_first(&survivors, &evidence) {
            return Ok(Err(NoFix::NeedsMoreCases));
        }

        // Only an ordinary build under the real limits may be quoted as passing.
        let edit = edits[passing[0].0].clone();
        let request = request.with_text(&edit.apply(&self.source.text));
        Ok(match builder.prepare_with(&mut self.worker, &request)? {
            Ok(program) if self.cases.are_passed_by(&mut self.worker, &program)? => Ok(edit),
            _ => Err(NoFix::NotFound),
        })
    }

    fn candidates(&mut self, original: &Program, verdict: Verdict) -> Result<Vec<Candidate>> {
        let failed = &self.cases.all[0];
        let output = output_of(&self.cases.judge(&mut self.worker, original, failed)?);
        let expected = files::head(&failed.answer, MIB);
        let symptom = Symptom {
            verdict,
            expected: &String::from_utf8_lossy(&expected),
            output: &String::from_utf8_lossy(&output),
        };
        let input = files::head(failed.input.path(), 256);
        let mut candidates = candidates::of(&input, self.source, &symptom);
        candidates.truncate(MOST_CANDIDATES);
        Ok(candidates)
    }

    /// Without those that a forked run shows to fail.
    fn sifted(
        &self,
        cases: &Cases,
        switched: &Switched,
        mut edits: Vec<usize>,
        count: usize,
        deadline: Instant,
    ) -> Result<Vec<usize>> {
        let worker = &mut Worker::new(self.worker.cancel.clone());
        let forker = Forker::new(&self.session.builder, worker);
        let Some(shared) = switched
            .shared()
            .and_then(|it| cases.forking(worker, &forker, it, count))
        else {
            return Ok(edits);
        };
        edits.retain(|edit| switched.is_in_shared(*edit));
        let (batches, mut kept) = (Vec::from_iter(edits.chunks(EDITS_PER_BATCH)), Vec::new());
        let mut done = 0;
        let work = |lease: &mut Lease, at: usize| cases.sift(lease.worker, &shared, batches[at]);
        // What is found by then must still be run on all cases.
        until(
            &self.worker.cancel,
            deadline - TIME_FOR_WEIGHING,
            |cancel| {
                self.session
                    .pool
                    .stopped_by(cancel)
                    .run(batches.len(), 0, work, |at, left| {
                        (left.len()..batches[at].len())
                            .for_each(|_| self.session.events.send(Event::Step));
                        kept.extend(left);
                        done += 1;
                        ControlFlow::Continue(())
                    });
            },
        )?;
        Ok([kept, batches[done..].concat()].concat())
    }

    /// The candidates that pass every case, by their indices.
    fn passing(
        &self,
        cases: &Cases,
        switched: &Switched,
        count: usize,
        deadline: Instant,
    ) -> Result<Vec<(usize, Program)>> {
        let (mut slow, order): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|index| switched.needs_build(*index));
        if !order.is_empty() {
            slow.truncate(MOST_BUILDS);
        }
        let mut order = self.sifted(cases, switched, order, count, deadline)?;
        order.extend(slow);

        let (builder, events) = (&self.session.builder, &self.session.events);
        let work = |lease: &mut Lease, at: usize| -> Result<Option<Program>> {
            if switched.needs_build(order[at]) && Instant::now() + TIME_FOR_BUILDING > deadline {
                return Ok(None);
            }
            let Some(program) = switched.program(builder, lease.worker, order[at])? else {
                return Ok(None);
            };
            Ok(cases
                .are_passed_by(lease.worker, &program)?
                .then_some(program))
        };
        let mut passing = Vec::new();
        until(&self.worker.cancel, deadline, |cancel| {
            let mut pool = self.session.pool.stopped_by(cancel);
            pool.run(order.len(), 0, work, |at, found| {
                events.send(Event::Step);
                passing.extend(found.ok().flatten().map(|program| (order[at], program)));
                match passing.len() <= MOST_SURVIVORS {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
        })?;
        passing.sort_by_key(|(index, _)| *index);
        Ok(passing)
    }

    /// What each prints on further inputs, if there are any and the time suffices.
    fn behaviours(
        &self,
        cases: &Cases,
        further: &[Case],
        passing: &[(usize, Program)],
        deadline: Instant,
    ) -> Result<Vec<Option<Vec<Vec<u8>>>>> {
        let mut behaviours = vec![None; passing.len()];
        if passing.len() < 2 {
            return Ok(behaviours);
        }
        let forker = Forker::new(
            &self.session.builder,
            &mut Worker::new(self.worker.cancel.clone()),
        );
        let work = |lease: &mut Lease, at: usize| -> Result<Vec<Vec<u8>>> {
            if let Some(outputs) = forked_outputs(lease.worker, &forker, &passing[at].1, further) {
                return Ok(outputs);
            }
            let output = |case| {
                Ok(output_of(&cases.judge(
                    lease.worker,
                    &passing[at].1,
                    case,
                )?))
            };
            further.iter().map(output).collect()
        };
        until(&self.worker.cancel, deadline, |cancel| {
            let mut pool = self.session.pool.stopped_by(cancel);
            pool.run(passing.len(), 0, work, |at, outputs| {
                behaviours[at] = outputs.ok().filter(|it| !it.is_empty());
                ControlFlow::Continue(())
            });
        })?;
        Ok(behaviours)
    }
}
