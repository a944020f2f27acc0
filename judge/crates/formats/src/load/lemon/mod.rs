//! LemonLime's contests: a `.cdf` file that describes all problems, beside a folder `data`.

mod rules;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Error, MIB, Problem, Result, message, text, *};
use judge_os::files;
use serde::Deserialize;

use super::cases::CaseList;
use super::markup::Value;
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, listing, plain_file_name};

/// It holds every contestant's results too.
const LARGEST_FILE: u64 = 256 * MIB;
const DATA: &str = "data";

#[derive(Deserialize)]
struct Contest {
    tasks: Vec<TaskKeys>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TaskKeys {
    problem_title: String,
    source_file_name: String,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u32,
    comparison_mode: u32,
    diff_arguments: String,
    real_precision: Option<u8>,
    special_judge: String,
    interactor: String,
    interactor_name: String,
    grader: String,
    answer_file_extension: String,
    compiler_configuration: Value,
    test_cases: Vec<SubtaskKeys>,
}

/// What LemonLime calls a test case may have several inputs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubtaskKeys {
    full_score: f64,
    /// In milliseconds and MiB.
    time_limit: f64,
    memory_limit: f64,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

/// One problem of a contest.
pub struct NamedTask {
    /// The real path of the `.cdf`.
    pub file: PathBuf,
    name: String,
    keys: TaskKeys,
}

/// Other programs use the extension too, but not beside a folder `data`.
pub fn contest_files(folder: &Path) -> Vec<PathBuf> {
    if !folder.join(DATA).is_dir() {
        return Vec::new();
    }
    let mut paths = files::list(folder).unwrap_or_default();
    paths.retain(|path| is_contest_file(path));
    paths
}

fn is_contest_file(path: &Path) -> bool {
    files::extension(path) == "cdf" && path.is_file()
}

/// Takes the `.cdf` or its folder.
fn contest_file(path: &Path) -> Result<Option<PathBuf>> {
    if is_contest_file(path) {
        return Ok(Some(path.to_owned()));
    }
    let mut paths = contest_files(path);
    if paths.len() > 1 {
        let files = listing(paths.iter());
        return Err(Error::bad_file(
            path,
            message!("ForeignError-SeveralContests", files),
        ));
    }
    Ok(paths.pop())
}

/// Each is called as its contestants' files are.
fn tasks(file: &Path) -> Result<Vec<NamedTask>> {
    let bytes = files::read_limited(file, LARGEST_FILE)?;
    let content = text::decode(&bytes).unwrap_or_default();
    let contest: Contest = serde_json::from_str(&content).map_err(|error| {
        let said = text::printable(error.to_string());
        Error::bad_file(file, message!("ForeignError-NotLemons", said))
    })?;

    let mut tasks: Vec<NamedTask> = Vec::new();
    for (keys, number) in contest.tasks.into_iter().zip(1..) {
        let wanted = [&keys.source_file_name, &keys.problem_title];
        let valid = wanted
            .into_iter()
            .find_map(|name| plain_file_name(name).ok());
        let mut name = valid.unwrap_or_else(|| number.to_string());
        while tasks.iter().any(|task| task.name == name) {
            name = format!("{name}-{number}");
        }
        let file = files::with_real_folder(file);
        tasks.push(NamedTask { file, name, keys });
    }
    Ok(tasks)
}

/// None, if the path is no contest with problems.
pub fn task_names(path: &Path) -> Result<Option<Vec<String>>> {
    let Some(file) = contest_file(path)? else {
        return Ok(None);
    };
    let names: Vec<String> = tasks(&file)?.into_iter().map(|task| task.name).collect();
    Ok(Some(names).filter(|names| !names.is_empty()))
}

/// The problem that `CONTEST/NAME` means, or `CONTEST/data/FOLDER` if only its inputs lie there.
pub fn task_at(path: &Path) -> Option<NamedTask> {
    let tasks_of = |contest: &Path| tasks(&contest_file(contest).ok()??).ok();
    if let Some(tasks) = tasks_of(files::parent(path)) {
        return tasks.into_iter().find(|task| path.ends_with(&task.name));
    }

    let real = files::resolve(path).ok()?;
    let data = real.parent().filter(|data| data.ends_with(DATA))?;
    let mut tasks = tasks_of(data.parent()?)?;
    tasks.retain(|task| common_folder(&task.keys) == Some(files::file_name(&real).as_str()));
    tasks.pop().filter(|_| tasks.is_empty())
}

/// The folder of the contest, if the path means one of its problems.
pub fn contest_of_task(path: &Path) -> Option<PathBuf> {
    Some(files::parent(&task_at(path)?.file).to_owned())
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let file = contest_file(&package.root)?.unwrap_or_default();
    read_file(&file, package)
}

/// For a contest that is to be one problem, as one in a zip is.
pub fn read_file(file: &Path, package: &Package) -> Result<Problem> {
    let tasks = tasks(file)?;
    if let [only] = &tasks[..] {
        return only.read_in(&package.within(&only.data_folder()));
    }
    let paths: Vec<PathBuf> = tasks.iter().map(NamedTask::path).collect();
    let folders = listing(paths.iter());
    if package.is_unpacked && !tasks.is_empty() {
        let error = message!("LoadError-SeveralProblemsInArchive", folders);
        return Err(Error::bad_file(&package.root, error));
    }
    Err(Error::bad_file(
        file,
        message!("ForeignError-NameOneTask", tasks = folders),
    ))
}

impl NamedTask {
    pub fn data_folder(&self) -> PathBuf {
        self.file.with_file_name(DATA)
    }

    fn path(&self) -> PathBuf {
        self.file.with_file_name(&self.name)
    }

    /// Only the files that it names are looked at, so another problem's flaw does not stop it.
    pub fn read(&self, trusted: bool) -> Result<Problem> {
        let mut contest = Package::unlisted(files::parent(&self.file));
        if trusted {
            contest.trust();
        }
        self.read_in(&contest.within(&self.data_folder()))
    }

    fn read_in(&self, package: &Package) -> Result<Problem> {
        let file = SettingsFile {
            package,
            path: &self.file,
        };
        let mut problem = rules::problem(file, &self.keys)?;
        problem.origin = self.path();
        add_subtasks(file, &self.keys, &mut problem)?;
        Ok(problem)
    }
}

/// `2` and this, listed among the inputs, means that the second test case is needed.
const NEED_MARK: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

impl SubtaskKeys {
    fn inputs(&self) -> impl Iterator<Item = &String> {
        self.input_files
            .iter()
            .filter(|name| !name.ends_with(NEED_MARK))
    }

    fn needs(&self) -> impl Iterator<Item = &str> {
        self.input_files
            .iter()
            .filter_map(|name| name.strip_suffix(NEED_MARK))
    }
}

/// The folder below `data` that holds all the inputs.
fn common_folder(keys: &TaskKeys) -> Option<&str> {
    let inputs = keys.test_cases.iter().flat_map(SubtaskKeys::inputs);
    let mut folders = inputs.map(|name| name.split_once(['/', '\\']).map(|(folder, _)| folder));
    let first = folders.next()??;
    folders.all(|folder| folder == Some(first)).then_some(first)
}

fn add_subtasks(file: SettingsFile, keys: &TaskKeys, problem: &mut Problem) -> Result<()> {
    let mut list = CaseList::default();
    let mut positions_of: Vec<BTreeSet<usize>> = Vec::new();
    let mut groups = Vec::new();
    for (subtask, number) in keys.test_cases.iter().zip(1..) {
        if subtask.output_files.is_empty() || subtask.inputs().count() != subtask.output_files.len()
        {
            return Err(file.error(message!("ForeignError-UnevenFiles", subtask = number)));
        }
        let rules = rules_of(file, subtask, &problem.rules)?;
        let mut positions = BTreeSet::new();
        for (input, answer) in subtask.inputs().zip(&subtask.output_files) {
            positions.insert(list.add(case(file, keys, [input, answer], &rules)?));
        }

        let mut requires: Vec<String> = subtask.needs().map(String::from).collect();
        // With partial scores, it earns no greater share than any that it needs.
        if !problem.rules.compares() {
            for needed in std::mem::take(&mut requires) {
                let index = needed
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                match index.and_then(|index| positions_of.get(index)) {
                    Some(earlier) => positions.extend(earlier),
                    None => requires.push(needed),
                }
            }
        }
        let listed = Vec::from_iter(positions.iter().copied());
        groups.push(Group {
            requires,
            rounds_down: true,
            ..Group::subtask(
                number.to_string(),
                subtask.full_score,
                Aggregate::Min,
                &listed,
            )
        });
        positions_of.push(positions);
    }

    // Test cases of one input each would only repeat the list of cases.
    if groups
        .iter()
        .all(|group| group.members.len() == 1 && group.requires.is_empty())
    {
        let members = groups.into_iter().flat_map(|group| group.members).collect();
        list.finish(
            Some(Group {
                members,
                ..Group::default()
            }),
            problem,
        );
    } else {
        list.finish(Some(Group::sum_of(groups)), problem);
    }
    if let Some(limits) = problem.cases.first().map(|case| case.rules.limits) {
        Arc::make_mut(&mut problem.rules).limits = limits;
    }
    Ok(())
}

fn rules_of(file: SettingsFile, subtask: &SubtaskKeys, common: &Rules) -> Result<Rules> {
    let error = |fault| file.error(fault);
    let mut rules = common.clone();
    rules.limits.time = parse_time(&format!("{}ms", subtask.time_limit)).map_err(error)?;
    rules.limits.memory = parse_size(&subtask.memory_limit.to_string()).map_err(error)?;
    rules.worth = Some(subtask.full_score);
    Ok(rules)
}

fn case(
    file: SettingsFile,
    keys: &TaskKeys,
    [input, answer]: [&String; 2],
    rules: &Rules,
) -> Result<Case> {
    let (input, answer) = (file.existing_file(input)?, file.place(answer)?);
    let mut rules = rules.clone();
    rules.output_name = Some(format!(
        "{}.{}",
        files::stem(&input),
        keys.answer_file_extension
    ));

    let name = file.package.name_of(&input.with_extension(""));
    let name = match name.split_once('/') {
        Some((_, below)) if common_folder(keys).is_some() => below.to_owned(),
        _ => name,
    };
    Ok(Case::of_files(name, input, answer, Arc::new(rules)))
}
