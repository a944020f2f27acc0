//! Builds one failing program in other ways, and runs it again on its case.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use judge_model::{
    Case, Cause, Limits, MIB, Mistake, Program, ProgramRef, Result, Rules, Task, Verdict, text,
};
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::{self, Ending};
use judge_run::compare::Bytes;
use judge_run::run::{WorkFolder, Worker};
use serde::{Deserialize, Serialize};

use super::own_files::{OwnFiles, Place};
use super::{Diagnosis, Suspect, probe};
use crate::build::{Builder, Language, Profile};
use crate::edits::Editable;
use crate::engine::{self, Identity};
use crate::verdicts::{self, Audience, Job, Toolbox};
use crate::workspace::MemoKey;

/// How much of an output or a log is read.
const MOST_READ: u64 = 16 * MIB;

pub struct Inquiry<'a> {
    pub builder: &'a Builder,
    pub worker: &'a mut Worker,
    pub suspect: &'a Suspect,
    pub case: &'a Case,
    pub tools: &'a Toolbox,
    pub language: &'a Language,
    /// The build that was judged.
    pub judged: Arc<Program>,
    /// The build without checks, which is the judged one except under `--debug`.
    pub plain: Arc<Program>,
    pub files: OwnFiles,
    /// The source, if experiments can edit it.
    pub source: Option<Arc<Editable>>,
    /// Those of the plain build.
    pub limits: Limits,
    /// The keys of the further builds that were asked for.
    pub builds: Vec<(Profile, String)>,
    /// Nothing has gone wrong that may go right the next time.
    pub is_lasting: bool,
    plain_replay: Option<Arc<Replay>>,
}

/// What one more run showed.
pub struct Replay {
    pub verdict: Verdict,
    pub ending: Option<Ending>,
    pub cpu: Duration,
    pub output: Vec<u8>,
    pub used_stdout: bool,
    pub stderr: String,
    /// The files that it left in its folder, but for those that it was given.
    pub written: Vec<String>,
    pub left_input_unread: bool,
    pub probe_log: String,
}

impl Replay {
    /// Whether it ran to its end. With nothing to compare with, that is SKIP.
    pub fn has_ended(&self) -> bool {
        let verdicts = [Verdict::Accepted, Verdict::WrongAnswer, Verdict::Skipped];
        verdicts.contains(&self.verdict)
    }
}

impl<'a> Inquiry<'a> {
    /// None, if the program no longer builds, or we know nothing of its language.
    pub fn open(
        builder: &'a Builder,
        worker: &'a mut Worker,
        suspect: &'a Suspect,
        case: &'a Case,
        tools: &'a Toolbox,
    ) -> Result<Option<Self>> {
        let request = &suspect.request;
        let Ok(judged) = builder.prepare_with(worker, request)? else {
            return Ok(None);
        };
        let Some(language) = builder.language_of(request, &judged) else {
            return Ok(None);
        };
        let mut plain = judged.clone();
        if judged.has_checks
            && let Ok(built) = builder.prepare_with(worker, &request.in_profile(Profile::Plain))?
        {
            plain = built;
        }
        let job = Job {
            problem: &suspect.problem,
            case,
            program: &plain,
            tools,
        };
        Ok(Some(Self {
            limits: job.limits(),
            files: OwnFiles::of(builder, request, &judged),
            source: Editable::of(&builder.settings, request).map(Arc::new),
            builder,
            worker,
            suspect,
            case,
            tools,
            language,
            judged,
            plain,
            builds: Vec::new(),
            is_lasting: true,
            plain_replay: None,
        }))
    }

    /// The longest that any one run may take.
    pub fn patience(&self) -> Duration {
        let limit = self.limits.time;
        let wanted = (limit * 4).max(Duration::from_secs(3));
        wanted.min(limit + Duration::from_secs(6))
    }

    pub fn build(&mut self, profile: Profile) -> Result<Option<Arc<Program>>> {
        let request = self.suspect.request.in_profile(profile);
        match self.builder.prepare_with(self.worker, &request)? {
            Ok(program) => {
                self.builds.push((profile, program.key.clone()));
                Ok(Some(program))
            }
            Err(_) => {
                self.is_lasting = false;
                Ok(None)
            }
        }
    }

    /// None, if this text in the place of the source does not compile.
    pub fn build_edited(&mut self, text: &str, profile: Profile) -> Result<Option<Arc<Program>>> {
        let request = self.suspect.request.with_text(text).in_profile(profile);
        Ok(self.builder.prepare_with(self.worker, &request)?.ok())
    }

    /// An edit may take more time and memory than the program, so it gets some room.
    pub fn replay_edited(&mut self, text: &str) -> Result<Option<Replay>> {
        let limits = Limits {
            time: self.patience(),
            ..self.limits.with_room_for_checks()
        };
        let program = self.build_edited(text, Profile::Plain)?;
        program.map(|it| self.replay(&it, limits)).transpose()
    }

    /// The plain build's run, as it was judged.
    pub fn plain_replay(&mut self) -> Result<Arc<Replay>> {
        if let Some(replay) = &self.plain_replay {
            return Ok(replay.clone());
        }
        let plain = self.plain.clone();
        let replay = Arc::new(self.replay(&plain, self.limits)?);
        Ok(self.plain_replay.insert(replay).clone())
    }

    pub fn replay(&mut self, program: &Program, limits: Limits) -> Result<Replay> {
        self.replay_as(program, limits, self.case.rules.task.clone())
    }

    pub fn replay_as(&mut self, program: &Program, limits: Limits, task: Task) -> Result<Replay> {
        let mut case = self.case.clone();
        Arc::make_mut(&mut case.rules).task = task;
        self.replay_case(program, &case, limits)
    }

    /// `limits` hold as they are, whatever the language and the build.
    pub fn replay_case(
        &mut self,
        program: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<Replay> {
        let mut program = Program {
            language: None,
            time_factor: None,
            has_checks: false,
            is_observed: true,
            ..program.clone()
        };
        program.env.push(("RUST_BACKTRACE".into(), "1".into()));
        let rules = Rules {
            limits,
            one_output_limit: false,
            ..Rules::clone(&case.rules)
        };
        let case = Case {
            rules: Arc::new(rules),
            ..case.clone()
        };
        let job = Job {
            problem: &self.suspect.problem,
            case: &case,
            program: &program,
            tools: self.tools,
        };

        let judged = verdicts::judge_case(self.worker, &job, Audience::default())?;
        let (result, evidence) = (judged.result, judged.evidence);
        self.is_lasting &= result.verdict != Verdict::JudgeError
            && !verdicts::checks_did_not_start(&evidence.stderr);
        let folder = self.worker.work_folder(WorkFolder::Solution)?;
        let output = evidence.output.map(|output| output.slice(0..MOST_READ));
        Ok(Replay {
            verdict: result.verdict,
            ending: evidence.ending,
            cpu: Duration::from_secs_f64(result.cpu_ms / 1000.0),
            output: output.and_then(Result::ok).unwrap_or_default(),
            used_stdout: evidence.stdout_size > 0,
            stderr: String::from_utf8_lossy(&evidence.stderr.kept()).into_owned(),
            written: written_in(&folder, &case.rules),
            left_input_unread: evidence.input_file_unread,
            probe_log: read_left_file(&folder.join(probe::LOG)),
        })
    }

    /// The start of the expected output.
    pub fn expected(&self) -> String {
        let head = files::head(&self.case.answer, MIB);
        text::decode(&head)
            .unwrap_or_else(|| String::from_utf8_lossy(&head).into())
            .replace("\r\n", "\n")
    }

    /// The line of the main source with this index.
    pub fn main_place(&self, index: usize) -> Option<Place> {
        let ProgramRef::Path(path) = &self.suspect.request.program else {
            return None;
        };
        self.files.place_of(&text::shown(path), index)
    }

    /// A cause whose line may not be known.
    pub fn cause(&self, place: Option<Place>, mistake: Mistake) -> Cause {
        match place {
            Some(place) => self.files.cause_at(place, mistake),
            None => Cause {
                mistake,
                file: self.suspect.label.clone(),
                line: None,
                text: None,
                sighting: None,
            },
        }
    }
}

fn written_in(folder: &Path, rules: &Rules) -> Vec<String> {
    let mut names = Vec::new();
    for path in files::list(folder).unwrap_or_default() {
        let name = text::name_of(path.file_name().unwrap_or_default());
        let extras = rules.extra_files.as_ref();
        let was_given = rules.task.input_file() == Some(&name)
            || extras.is_some_and(|extras| extras.join(&name).exists());
        if !was_given && name != probe::LOG && path.is_file() {
            names.push(name);
        }
    }
    names
}

/// The program may have put anything in its place.
fn read_left_file(path: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok((file, _)) = sys::open_untrusted(path) {
        let _ = file.take(MOST_READ).read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// What the further builds depend on is known only to the builder, so it is asked again.
    builds: Vec<(Profile, String)>,
    diagnosis: Diagnosis,
}

pub struct Remembered<'a> {
    /// Absent where a dependency is not known.
    place: Option<(MemoKey<Record>, &'a Identity)>,
}

impl<'a> Remembered<'a> {
    pub fn of(inquiry: &Inquiry, identity: Option<&'a Identity>, verdict: Verdict) -> Self {
        let (Some(identity), false) = (identity, inquiry.judged.has_unknown_dependencies) else {
            return Self { place: None };
        };
        let language = inquiry.language;
        let mut digest = Digest::default();
        digest.add_value((&identity.case_keys, verdict, &inquiry.suspect.label));
        digest.add_value((&language.checked, &language.sampled, &language.sampler));
        engine::add_program(&mut digest, &inquiry.judged);
        engine::add_program(&mut digest, &inquiry.plain);
        inquiry.files.add_to(&mut digest);
        for case in inquiry
            .suspect
            .passed
            .iter()
            .chain(&inquiry.suspect.also_failed)
        {
            digest.add_file(case.input.path()).add_file(&case.answer);
        }
        for case in inquiry
            .suspect
            .problem
            .cases
            .iter()
            .take(super::fixed_text::MOST_ANSWERS_READ)
        {
            digest.add_stamp(&case.answer);
        }
        let place = Some((MemoKey::new(&digest, "cause"), identity));
        Self { place }
    }

    pub fn recall(&self, inquiry: &mut Inquiry) -> Result<Option<Diagnosis>> {
        let place = self.place.as_ref();
        let Some(record) = place.and_then(|(key, _)| inquiry.builder.cache.recall(key)) else {
            return Ok(None);
        };
        for (profile, key) in &record.builds {
            if inquiry.build(*profile)?.is_none_or(|now| now.key != *key) {
                inquiry.builds.clear();
                return Ok(None);
            }
        }
        Ok(Some(record.diagnosis))
    }

    pub fn keep(&self, inquiry: &Inquiry, diagnosis: &Diagnosis) {
        let record = Record {
            builds: inquiry.builds.clone(),
            diagnosis: diagnosis.clone(),
        };
        if let Some((key, identity)) = &self.place
            && inquiry.is_lasting
            && !inquiry.worker.cancel.is_set()
            && identity.still_holds()
        {
            inquiry.builder.cache.remember(key, &record);
        }
    }
}
