//! Gives a problem the files that its own programs make now, from its folder or else from the cache.
//!
//! A file that the user wrote or edited always counts. One that was generated counts only while it
//! would be generated again.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use judge_engine::engine::Session;
use judge_engine::verdicts::{ToolChoice, Toolbox};
use judge_engine::workspace::Cache;
use judge_model::{
    Action, Case, Error, Event, Input, IoContext, Listing, Problem, Result, Role, Stage, ToolError,
    Trouble, Warning, message, text,
};

use super::ledger::{Ledger, Origin, hash_of};
use super::maker::{Made, MadeFile, Maker, Order, failures, place_in};
use super::store::MOST_NAMED;

const MAKERS: &[Role] = &[Role::Generator, Role::Validator, Role::Reference];

/// Where the files of a case that was made are.
struct Supplied {
    input: PathBuf,
    answer: Option<PathBuf>,
}

/// Points each case at current files, and fails if one cannot be made.
pub fn supply(session: &mut Session, problem: &mut Problem) -> Result<()> {
    match supply_what_can_be(session, problem)?.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Leaves out the cases that cannot be made, and returns why. The problem gains warnings of its stored files.
pub fn supply_what_can_be(session: &mut Session, problem: &mut Problem) -> Result<Vec<Error>> {
    // Another judge's package may hold gigabytes that its own tools made.
    let compares = problem.format.is_own();
    supply_comparing(session, problem, compares)
}

/// [`supply_what_can_be`], which holds the stored inputs of any format against their generators.
pub fn supply_to_verify(session: &mut Session, problem: &mut Problem) -> Result<Vec<Error>> {
    supply_comparing(session, problem, true)
}

fn supply_comparing(
    session: &mut Session,
    problem: &mut Problem,
    compares: bool,
) -> Result<Vec<Error>> {
    let ledger = Ledger::read(&problem.root)?;
    let (followed, compared) = orders(problem, &ledger, compares);
    let folder = session.builder.cache.generated();
    let mut supplier = Supplier {
        ledger: &ledger,
        folder: &folder,
        supplied: HashMap::new(),
        outdated: Vec::new(),
        differing: Vec::new(),
        unchecked: Vec::new(),
    };
    let mut errors = Vec::new();
    if !followed.is_empty() || !compared.is_empty() {
        errors = supplier.make(session, problem, &followed, &compared)?;
    }
    let warnings = supplier.warnings(problem);

    let mut supplied = supplier.supplied;
    problem.warnings.extend(warnings);
    if !errors.is_empty() {
        problem.retain_cases(|case| !matches!(supplied.get(&case.name), Some(None)));
    }
    for case in &mut problem.cases {
        let Some(Some(Supplied { input, answer })) = supplied.remove(&case.name) else {
            continue;
        };
        case.input = Input::Stored(input);
        if let Some(answer) = answer {
            case.answer = answer;
            case.has_answer = true;
        }
    }
    Ok(errors)
}

/// What is made to be judged by, and what is made only to be compared with the user's files.
fn orders<'a>(
    problem: &'a Problem,
    ledger: &Ledger,
    compares: bool,
) -> (Vec<Order<'a>>, Vec<Order<'a>>) {
    let (mut followed, mut compared) = (Vec::new(), Vec::new());
    for order in Order::all_of(problem, ledger) {
        let case = order.case;
        // A stored expected output may belong to an earlier input, so a new input gets a new one.
        if !case.input.path().exists() {
            followed.push(order);
            continue;
        }
        let keeps_answer = case.has_answer
            && (!order.wants_answer || ledger.origin(&case.answer) != Origin::Generated);
        let follows_input = || ledger.origin(case.input.path()) == Origin::Generated;
        let wanted = Order {
            generator: order.generator.filter(|_| !keeps_answer && follows_input()),
            wants_answer: order.wants_answer && !keeps_answer,
            ..order
        };
        if wanted.generator.is_some() || wanted.wants_answer {
            followed.push(wanted);
        }
        if compares && order.generator.is_some() && wanted.generator.is_none() {
            let wants_answer = order.wants_answer && keeps_answer && problem.format.is_own();
            compared.push(Order {
                wants_answer,
                ..order
            });
        }
    }
    (followed, compared)
}

struct Supplier<'a> {
    ledger: &'a Ledger,
    folder: &'a Path,
    /// By the case's name. None, for one that could not be made.
    supplied: HashMap<String, Option<Supplied>>,
    /// Stored files whose place new ones have taken.
    outdated: Vec<String>,
    /// Stored files that count although they differ.
    differing: Vec<String>,
    /// Cases whose stored files count because the programs cannot run here, with why not.
    unchecked: Vec<(String, Error)>,
}

impl Supplier<'_> {
    /// Returns why some of the `followed` could not be made.
    fn make(
        &mut self,
        session: &mut Session,
        problem: &Problem,
        followed: &[Order],
        compared: &[Order],
    ) -> Result<Vec<Error>> {
        let all = [followed, compared].concat();
        let tools = match toolbox(session, problem, &choice_for(&all)) {
            Err(refusal @ Error::Usage { .. }) if followed.iter().all(is_stored) => {
                let names = followed.iter().map(|order| order.case.name.clone());
                self.unchecked = names.map(|name| (name, refusal.clone())).collect();
                return Ok(Vec::new());
            }
            tools => tools?,
        };
        let maker = Maker::new(session, problem, &tools, self.folder)?;
        let mut results = maker.make_all(session, &all)?;

        for (order, made) in compared.iter().zip(results.split_off(followed.len())) {
            // The user's files need no generator that works.
            if let Ok(made) = made {
                let (_, differing) = self.keep_case(order.case, made)?;
                self.differing.extend(differing.into_iter().next());
            }
        }
        let (mut failed, mut causes) = (Vec::new(), Vec::new());
        for (order, made) in followed.iter().zip(results) {
            let name = order.case.name.clone();
            match made.and_then(|made| self.fitting_stored_answer(order, made)) {
                Ok(made) => {
                    let (supplied, outdated) = self.keep_case(order.case, made)?;
                    self.outdated.extend(outdated);
                    self.supplied.insert(name, Some(supplied));
                }
                Err(cause) if cannot_run_here(&cause) && is_stored(order) => {
                    self.unchecked.push((name, cause));
                }
                Err(cause) => {
                    self.supplied.insert(name, None);
                    failed.push(*order);
                    causes.push(Err(cause));
                }
            }
        }
        Ok(failures(&failed, &causes))
    }

    /// Without a reference, a stored expected output fits only the input that was written beside it.
    fn fitting_stored_answer(&self, order: &Order, made: Made) -> Result<Made> {
        let (case, keeps_answer) = (order.case, order.case.has_answer && !order.wants_answer);
        if keeps_answer
            && self
                .ledger
                .lists_otherwise(case.input.path(), &made.input.hash)
        {
            return Err(Error::judge(message!(
                "MakingError-AnswerOfOtherInput",
                answer = case.answer
            )));
        }
        Ok(made)
    }

    /// Returns the stored files that differ too.
    fn keep_case(&self, case: &Case, made: Made) -> Result<(Supplied, Vec<String>)> {
        let mut differing = Vec::new();
        let mut keep = |file: MadeFile, stored: &Path, extension: &str| {
            let kept = keep(file, stored, self.folder, extension)?;
            if kept != stored && stored.exists() {
                differing.push(text::shown(stored));
            }
            Ok::<_, Error>(kept)
        };
        let input = keep(made.input, case.input.path(), "in")?;
        let answer = made.answer.map(|file| keep(file, &case.answer, "out"));
        let answer = answer.transpose()?;
        Ok((Supplied { input, answer }, differing))
    }

    fn warnings(&self, problem: &Problem) -> Vec<Warning> {
        let listed = |names: &[String]| (!names.is_empty()).then(|| Listing::of(names, MOST_NAMED));
        let mut warnings = Vec::new();
        let differing = listed(&self.differing);
        warnings.extend(differing.map(|files| message!("SettingWarning-DiffersFromRecipe", files)));
        let leftovers = listed(&leftover_inputs(problem, self.ledger));
        warnings.extend(leftovers.map(|files| message!("SettingWarning-Leftovers", files)));
        if let Some((_, cause)) = self.unchecked.first() {
            let names = Vec::from_iter(self.unchecked.iter().map(|(name, _)| name.clone()));
            warnings.push(message!(
                "SettingWarning-MayBeOutdated",
                cases = Listing::of(&names, MOST_NAMED),
                cause
            ));
        }
        let outdated = listed(&self.outdated).map(|files| Warning::Outdated { files });
        outdated
            .into_iter()
            .chain(warnings.into_iter().map(Warning::Other))
            .collect()
    }
}

fn is_stored(order: &Order) -> bool {
    order.case.input.path().exists() && (order.case.has_answer || !order.wants_answer)
}

fn cannot_run_here(error: &Error) -> bool {
    let Error::Judge { trouble } = error else {
        return false;
    };
    matches!(&**trouble, Trouble::Tool(ToolError::CannotBeBuilt { cause, .. }) if cause.is_unsupported())
}

/// Generated inputs that are still judged, although no generator command makes them any more.
fn leftover_inputs(problem: &Problem, ledger: &Ledger) -> Vec<String> {
    let promised: HashSet<&String> = problem.recipes.iter().map(|one| &one.case).collect();
    let mut inputs = Vec::new();
    for case in &problem.cases {
        let input = case.input.path();
        if ledger.lists(input)
            && !promised.contains(&case.name)
            && ledger.origin(input) == Origin::Generated
        {
            inputs.push(text::shown(input));
        }
    }
    inputs
}

fn choice_for(orders: &[Order]) -> ToolChoice {
    if orders.iter().any(|order| order.has_recipe) {
        ToolChoice::of(MAKERS)
    } else {
        ToolChoice::of(&[Role::Reference])
    }
}

/// Builds what [`supply`] will need for all these problems, which makes it one call of Cargo.
pub fn build_ahead(session: &mut Session, problems: &[Problem]) -> Result<()> {
    let mut requests = Vec::new();
    for problem in problems {
        let mut orders = Order::all_of(problem, &Ledger::read(&problem.root)?);
        orders.retain(|order| !is_stored(order));
        if !orders.is_empty() {
            requests.extend(choice_for(&orders).requests(&session.builder, problem));
        }
    }
    if !requests.is_empty() {
        session.events.send(Event::stage(Stage::Building));
        let requests = Vec::from_iter(&requests);
        session.builder.prepare(&mut session.pool, &requests)?;
    }
    Ok(())
}

/// For a command that works only on stored inputs.
pub fn leave_out_unmade(problem: &mut Problem) {
    let promised: HashSet<String> = problem.recipes.iter().map(|one| one.case.clone()).collect();
    problem.retain_cases(|case| !promised.contains(&case.name) || case.input.path().exists());
}

/// Builds a problem's programs. A validator in a language that is missing here is done without.
pub(super) fn toolbox(
    session: &mut Session,
    problem: &Problem,
    choice: &ToolChoice,
) -> Result<Toolbox> {
    session.events.send(Event::stage(Stage::Building));
    let mut tools = session.toolbox(problem, choice)?;
    let validators = problem.validators.iter();
    let mut unbuilt = validators.filter_map(|validator| tools.why_unbuilt(&validator.program));
    if unbuilt.all(|cause| cause.is_unsupported()) {
        tools.drop_unbuilt_validators();
    }
    Ok(tools)
}

/// Returns the file's lasting path, which is `stored` if that has the same content.
fn keep(file: MadeFile, stored: &Path, folder: &Path, extension: &str) -> Result<PathBuf> {
    let place = place_in(folder, &file.hash, extension);
    Cache::mark_used(&place);
    if !file.is_draft() {
        return Ok(file.path);
    }
    if hash_of(stored) == file.hash {
        return Ok(stored.to_owned());
    }
    // Another judge may be reading an equal file, which Windows would not let us replace.
    if hash_of(&place) != file.hash {
        fs::rename(&file.path, &place).during(Action::Write, &place)?;
    }
    Ok(place)
}
