//! Writes a problem's generated cases into its folder, or compares them with what is there.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use judge_engine::engine::Session;
use judge_engine::verdicts::ToolChoice;
use judge_formats::load;
use judge_model::{
    Action, AnswerResult, Answered, Case, Event, Events, Finding, IoContext, Listing, Message,
    Problem, Result, Role, Stage, Verdict, message, text,
};
use judge_os::files::{self, Existing};
use judge_run::compare::CHUNK;

use super::ledger::{Ledger, Origin, hash_of};
use super::maker::{Made, MadeFile, Maker, Order, failures};
use super::supply::toolbox;

const ROLES: &[Role] = &[
    Role::Generator,
    Role::Validator,
    Role::Reference,
    Role::Checker,
];
const FOR_ANSWERS: &[Role] = &[Role::Reference, Role::Checker];
pub(super) const MOST_NAMED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Write,
    /// Also removes the files that were made by a generator command that is gone.
    WriteAndPrune,
    /// Runs every program, and writes nothing.
    Check,
}

/// Tells of each file. Returns JE if a case could not be made, and WA if a stored one is amiss.
pub fn store(session: &mut Session, problem: &Problem, mode: Mode) -> Result<Verdict> {
    let mut keeper = CaseWriter::new(session, problem, mode)?;
    let mut orders = Order::all_of(problem, &keeper.ledger);
    let origin = |path| keeper.ledger.origin(path);
    // A generated input without a generator command is a leftover.
    orders.retain(
        |Order {
             case, has_recipe, ..
         }| {
            *has_recipe
                || origin(&case.answer) == Origin::Generated
                    && origin(case.input.path()) != Origin::Generated
        },
    );
    let stored = keeper.store_all(session, &orders);
    let stored = stored.and_then(|()| keeper.attend_to_leftovers(&orders));
    keeper.finish(stored)
}

/// [`store`] for only the expected outputs that the reference wrote. Returns their cases' names too.
pub fn refresh_answers(
    session: &mut Session,
    problem: &Problem,
) -> Result<(Verdict, HashSet<String>)> {
    let mut keeper = CaseWriter::new(session, problem, Mode::Write)?;
    let mut orders = Order::all_of(problem, &keeper.ledger);
    orders.retain(|order| {
        order.wants_answer && keeper.ledger.origin(&order.case.answer) == Origin::Generated
    });
    for order in &mut orders {
        (order.generator, order.has_recipe) = (None, false);
    }
    keeper.tells_failures_by_case = true;
    let stored = keeper.store_all(session, &orders);
    let names = orders.iter().map(|order| order.case.name.clone());
    Ok((keeper.finish(stored)?, names.collect()))
}

/// How a stored file stands to what its generator command makes.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Absent,
    Current,
    /// It is as it should be, but it stays the user's.
    Alike,
    /// We wrote it, by an earlier generator command.
    Outdated,
    Edited,
    Foreign,
}

/// A file that was made, and its place in the problem.
struct Placement<'a> {
    case: &'a Case,
    made: &'a MadeFile,
    path: &'a Path,
    state: State,
}

struct CaseWriter<'a> {
    problem: &'a Problem,
    events: Events,
    ledger: Ledger,
    mode: Mode,
    verdict: Verdict,
    /// As `answer` does, whose report has no faults.
    tells_failures_by_case: bool,
}

impl<'a> CaseWriter<'a> {
    fn new(session: &Session, problem: &'a Problem, mode: Mode) -> Result<Self> {
        Ok(Self {
            problem,
            events: session.events.clone(),
            ledger: Ledger::read(&problem.root)?,
            mode,
            verdict: Verdict::Accepted,
            tells_failures_by_case: false,
        })
    }

    fn finish(mut self, stored: Result<()>) -> Result<Verdict> {
        let saved = self.save_ledger();
        stored.and(saved).map(|()| self.verdict)
    }

    fn save_ledger(&mut self) -> Result<()> {
        match self.mode {
            Mode::Check => Ok(()),
            _ => self.ledger.save(),
        }
    }

    fn store_all(&mut self, session: &mut Session, orders: &[Order]) -> Result<()> {
        if orders.is_empty() {
            return Ok(());
        }
        let has_recipes = orders.iter().any(|order| order.has_recipe);
        let roles = if has_recipes { ROLES } else { FOR_ANSWERS };
        let tools = toolbox(session, self.problem, &ToolChoice::of(roles))?;
        let destination = match self.mode {
            Mode::Check => session.builder.cache.generated(),
            _ => self.problem.root.clone(),
        };
        let mut maker = Maker::new(session, self.problem, &tools, &destination)?;
        maker.take_no_chances(self.mode == Mode::Check);
        maker.checks_answers = true;
        let results = maker.make_all(session, orders)?;

        let files = orders
            .iter()
            .map(|order| 1 + usize::from(order.wants_answer));
        self.events
            .send(Event::stage_of(files.sum(), Stage::Generating));
        let mut placements = Vec::new();
        for (order, made) in orders.iter().zip(&results) {
            if let Ok(made) = made {
                placements.extend(self.placements(order, made));
            }
        }
        self.place_all(session, &placements)?;
        self.report_failures(orders, &results);
        if self.problem.format.is_own() {
            self.report_identical_inputs(orders, &results);
        }
        let lacks_answer = |order: &Order| {
            !order.wants_answer && !order.case.has_answer && order.case.rules.needs_answer()
        };
        if orders.iter().any(lacks_answer) {
            self.warn(message!("SettingWarning-NoReference"));
        }
        Ok(())
    }

    fn report_failures(&mut self, orders: &[Order], results: &[Result<Made>]) {
        if results.iter().any(Result::is_err) {
            self.verdict = Verdict::JudgeError;
        }
        if !self.tells_failures_by_case {
            for error in failures(orders, results) {
                self.tell(Finding::Fault(Message::from(error)));
            }
            return;
        }
        for (Order { case, .. }, result) in orders.iter().zip(results) {
            if let Err(error) = result {
                self.tell_of_file(&case.name, &case.answer, Answered::Failed(error.clone()));
            }
        }
    }

    /// A few small cases may agree by chance. If half of a folder's do, their generator ignores its seed.
    fn report_identical_inputs(&mut self, orders: &[Order], results: &[Result<Made>]) {
        let mut by_folder: BTreeMap<&Path, (usize, Vec<String>)> = BTreeMap::new();
        let mut first_with: HashMap<&str, &str> = HashMap::new();
        for (order, result) in orders.iter().zip(results) {
            let (Some(_), Ok(made)) = (order.generator, result) else {
                continue;
            };
            let (name, folder) = (&order.case.name, files::parent(order.case.input.path()));
            let (count, repeats) = by_folder.entry(folder).or_default();
            *count += 1;
            let first = *first_with.entry(&made.input.hash).or_insert(name);
            if first != name {
                repeats.push(format!("{name} = {first}"));
            }
        }
        for (count, repeats) in by_folder.into_values() {
            let cases = Listing::of(&repeats, MOST_NAMED);
            if repeats.len() * 2 >= count {
                self.fault(message!("SettingWarning-IdenticalInputs", cases));
            } else if !repeats.is_empty() {
                self.warn(message!("SettingWarning-IdenticalInputs", cases));
            }
        }
    }

    /// A case's files belong together, so either all are brought up to date or none.
    fn placements<'b>(&mut self, order: &Order<'b>, made: &'b Made) -> Vec<Placement<'b>> {
        let case = order.case;
        let mut placements = Vec::new();
        if order.generator.is_some() {
            placements.push(self.placement(case, &made.input, case.input.path()));
        }
        if let Some(answer) = &made.answer {
            placements.push(self.placement(case, answer, &case.answer));
        }

        if let Some(fault) = self.objection(order, &placements) {
            self.fault(fault);
            placements.clear();
        }
        placements
    }

    fn placement<'b>(&self, case: &'b Case, made: &'b MadeFile, path: &'b Path) -> Placement<'b> {
        let mut state = State::Absent;
        if files::is_taken(path) {
            let hash = if made.path == path {
                made.hash.clone()
            } else {
                hash_of(path)
            };
            state = match (hash == made.hash, self.ledger.lists_as(path, &hash)) {
                (true, true) => State::Current,
                (true, false) => State::Alike,
                (false, true) => State::Outdated,
                (false, false) if self.ledger.lists(path) => State::Edited,
                (false, false) => State::Foreign,
            };
        }
        Placement {
            case,
            made,
            path,
            state,
        }
    }

    fn objection(&self, order: &Order, placements: &[Placement]) -> Option<Message> {
        let keeps_answer = order.case.has_answer && !order.wants_answer;
        for placement in placements {
            let path = placement.path.to_owned();
            match placement.state {
                State::Edited => return Some(message!("SettingFault-Edited", path)),
                State::Foreign => return Some(message!("SettingFault-Foreign", path)),
                State::Outdated if self.mode == Mode::Check => {
                    return Some(message!("SettingFault-Outdated", path));
                }
                State::Outdated | State::Absent
                    if keeps_answer && self.ledger.lists_otherwise(&path, &placement.made.hash) =>
                {
                    return Some(message!(
                        "SettingFault-AnswerWouldBeStale",
                        path,
                        answer = order.case.answer
                    ));
                }
                _ => {}
            }
        }
        None
    }

    fn place_all(&mut self, session: &Session, placements: &[Placement]) -> Result<()> {
        for Placement {
            made, path, state, ..
        } in placements
        {
            if matches!(state, State::Absent | State::Outdated) && self.mode != Mode::Check {
                self.ledger.announce(path, &made.hash);
            }
        }
        self.save_ledger()?;
        for placement in placements {
            session.check_cancel()?;
            self.place(placement)?;
        }
        Ok(())
    }

    fn place(&mut self, placement: &Placement) -> Result<()> {
        let Placement { made, path, .. } = *placement;
        let answered = match placement.state {
            State::Current | State::Alike => Answered::Unchanged,
            // A large case need not be committed.
            _ if self.mode == Mode::Check => return Ok(()),
            State::Absent => Answered::Written,
            _ => Answered::Replaced,
        };
        if answered != Answered::Unchanged {
            put_in_place(made, path)?;
        }
        if placement.state != State::Alike {
            self.ledger.note(path, &made.hash);
        }
        self.tell_of_file(&placement.case.name, path, answered);
        Ok(())
    }

    /// Finds the files that we wrote, and that no generator command makes any more.
    fn attend_to_leftovers(&mut self, orders: &[Order]) -> Result<()> {
        let mut promised: HashSet<&Path> = HashSet::new();
        for order in orders {
            promised.insert(&order.case.answer);
            promised.extend(order.has_recipe.then(|| order.case.input.path()));
        }
        let mut former = self.ledger.paths();
        former.retain(|path| !promised.contains(path.as_path()));

        // A case that was edited is the user's own now, with both its files.
        let mut adopted = HashSet::new();
        for path in &former {
            if self.ledger.origin(path) == Origin::Edited {
                adopted.insert(path.with_extension(""));
            }
        }

        let mut left = Vec::new();
        for path in former {
            let is_ours = load::is_case_file(&path) && !adopted.contains(&path.with_extension(""));
            if !is_ours || !path.exists() {
                self.ledger.forget(&path);
            } else if self.mode == Mode::WriteAndPrune {
                fs::remove_file(&path).during(Action::Clear, &path)?;
                self.ledger.forget(&path);
                self.tell_of_file("", &path, Answered::Removed);
            } else {
                left.push(text::shown(&path));
            }
        }
        if !left.is_empty() {
            self.report_leftovers(Listing::of(&left, MOST_NAMED));
        }
        Ok(())
    }

    fn report_leftovers(&mut self, files: Listing) {
        let warning = message!("SettingWarning-Leftovers", files);
        if self.mode == Mode::Check {
            self.fault(warning);
        } else {
            self.warn(warning);
        }
    }

    fn fault(&mut self, fault: Message) {
        self.tell(Finding::Fault(fault));
        self.verdict = Verdict::of_all([self.verdict, Verdict::WrongAnswer]);
    }

    fn warn(&self, warning: Message) {
        self.tell(Finding::Warning(warning.into()));
    }

    fn tell(&self, finding: Finding) {
        let event = Event::finding(Some(&self.problem.name), finding);
        self.events.send(event);
    }

    fn tell_of_file(&self, case: &str, path: &Path, answered: Answered) {
        self.events.send(Event::Answer(Box::new(AnswerResult {
            problem: self.problem.name.clone(),
            case: case.to_owned(),
            path: path.to_owned(),
            answered,
        })));
    }
}

/// A draft is renamed, unless a link leads to another disk. A file of the cache stays there.
fn put_in_place(made: &MadeFile, path: &Path) -> Result<()> {
    files::create_folder(files::parent(path))?;
    if made.is_draft() && fs::rename(&made.path, path).is_ok() {
        return Ok(());
    }
    let content = File::open(&made.path).during(Action::Read, &made.path)?;
    let mut content = BufReader::with_capacity(CHUNK, content);
    files::write_atomically(path, Existing::ReplaceLink, |copy| {
        io::copy(&mut content, copy).map(drop)
    })
}
