//! Hydro's subtasks: those that the settings list, or else those that the cases' names imply.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Message, message, text, *};
use judge_os::files;

use super::rules::limits;
use super::{Config, ListedCase, Subtask};
use crate::load::cases::CaseList;
use crate::load::markup::{Value, scalar, stated_scalar};
use crate::load::package::Package;
use crate::load::plain_file_name;
use crate::load::settings_file::SettingsFile;
use crate::load::subtasks::{FULL_SCORE, Shares, share_out};

/// Replaces the cases that were paired by name with those of the subtasks.
pub fn add(file: SettingsFile, config: Config, problem: &mut Problem) -> Result<()> {
    let output_pattern = config.filename.clone().filter(|name| !name.is_empty());
    let subtasks = subtasks_of(config, file.package, &problem.cases);
    let stated: Vec<Option<f64>> = subtasks
        .iter()
        .map(|subtask| stated(subtask.score))
        .collect();
    let scores = share_out(&stated, FULL_SCORE, Shares::WholePoints);

    let mut reader = Reader {
        file,
        rules: problem.rules.clone(),
        paired_names: BTreeMap::new(),
        list: CaseList::default(),
        takes_outputs: problem.output_only,
        output_pattern,
    };
    for case in problem.cases.drain(..) {
        reader
            .paired_names
            .insert(case.input.path().to_owned(), case.name);
    }

    let mut groups = Vec::new();
    for (index, subtask) in subtasks.iter().enumerate() {
        let name = match stated_scalar(&subtask.id) {
            Some(id) => text::printable(id),
            None => (index + 1).to_string(),
        };
        if subtask.cases.is_empty() {
            let warning = message!("PackageWarning-EmptySubtask", subtask = name);
            problem.warnings.push(warning.into());
        } else {
            groups.push(reader.group(subtask, name, scores[index])?);
        }
    }
    drop_unknown_needs(&mut groups, problem);
    // A lone subtask is the whole problem, and is not shown beside it.
    if let [only] = &mut groups[..] {
        only.name.clear();
    }

    reader.list.finish(Some(Group::sum_of(groups)), problem);
    note_unused_files(reader.paired_names.into_keys(), problem);
    Ok(())
}

/// To Hydro, a subtask that does not exist has not failed.
fn drop_unknown_needs(groups: &mut [Group], problem: &mut Problem) {
    let names: HashSet<String> = groups.iter().map(|group| group.name.clone()).collect();
    for group in groups {
        for needed in group.requires.extract_if(.., |name| !names.contains(name)) {
            let warning = message!("PackageWarning-UnknownNeed", subtask = group.name, needed);
            problem.warnings.push(warning.into());
        }
    }
}

/// Hydro takes a score of 0 to mean that none is given.
fn stated(score: Option<f64>) -> Option<f64> {
    score.filter(|score| *score != 0.0)
}

fn subtasks_of(config: Config, package: &Package, paired: &[Case]) -> Vec<Subtask> {
    if !config.cases.is_empty() {
        return vec![Subtask {
            kind: Some("sum".into()),
            cases: config.cases,
            ..Subtask::default()
        }];
    }
    let mut subtasks = config.subtasks;
    if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
        // Where Hydro would find no case at all, the folder is judged all the same.
        let has_numbered = paired.iter().any(is_numbered);
        for case in paired
            .iter()
            .filter(|case| is_numbered(case) || !has_numbered)
        {
            add_by_name(package, case, &mut subtasks);
        }
        subtasks.sort_by_key(|subtask| subtask.id.as_u64());
    }
    subtasks
}

/// Hydro finds only names such as `a3` and `3-large`.
fn is_numbered(case: &Case) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let rest = case.name.trim_start_matches(is_digit);
    case.name.ends_with(is_digit) || (rest != case.name && rest.starts_with(['-', '_']))
}

/// Cases whose names give no subtask form subtask 1, which adds up.
fn add_by_name(package: &Package, case: &Case, subtasks: &mut Vec<Subtask>) {
    let listed = ListedCase {
        input: Some(package.name_of(case.input.path())),
        output: Some(package.name_of(&case.answer)),
        id: case_number(&case.name).into(),
        ..ListedCase::default()
    };
    let number = subtask_number(&case.name);
    let id = Value::from(number.unwrap_or(1));
    let has_id = |subtask: &&mut Subtask| scalar(&subtask.id) == scalar(&id);
    if let Some(subtask) = subtasks.iter_mut().find(has_id) {
        subtask.cases.push(listed);
        return;
    }

    let kind = if number.is_some() { "min" } else { "sum" };
    subtasks.push(Subtask {
        id,
        kind: Some(kind.into()),
        cases: vec![listed],
        ..Subtask::default()
    });
}

/// The number at the end of a name, or else that at its start.
fn case_number(case: &str) -> Option<u64> {
    let mut numbers = case.split(|character: char| !character.is_ascii_digit());
    let last = numbers.clone().next_back()?.parse().ok();
    last.or(numbers.next()?.parse().ok())
}

/// `2-3` and `a2_3` are case 3 of subtask 2.
fn subtask_number(case: &str) -> Option<u64> {
    let is_digit = |character: char| character.is_ascii_digit();
    if !case.ends_with(is_digit) {
        return None;
    }
    let before = case.trim_end_matches(is_digit).strip_suffix(['-', '_'])?;
    let prefix = before.trim_end_matches(is_digit);
    before[prefix.len()..].parse().ok()
}

/// An expected output that a subtask lists is no orphan, and an input that none lists gets a warning.
fn note_unused_files(paired_inputs: impl Iterator<Item = PathBuf>, problem: &mut Problem) {
    let mut used: HashSet<&Path> = HashSet::new();
    for case in &problem.cases {
        used.extend([case.input.path(), case.answer.as_path()]);
    }
    problem
        .orphans
        .retain(|orphan| !used.contains(orphan.as_path()));
    for input in paired_inputs {
        if !used.contains(input.as_path()) {
            problem
                .warnings
                .push(message!("LoadWarning-InNoSubtask", input).into());
        }
    }
}

struct Reader<'a> {
    file: SettingsFile<'a>,
    rules: Arc<Rules>,
    /// The name that pairing gave the case of each input.
    paired_names: BTreeMap<PathBuf, String>,
    list: CaseList,
    takes_outputs: bool,
    /// The name of each output that is handed in, with `#` for the case's number.
    output_pattern: Option<String>,
}

impl Reader<'_> {
    fn group(&mut self, subtask: &Subtask, name: String, score: f64) -> Result<Group> {
        let aggregate = aggregate(subtask, &name).map_err(|error| self.file.error(error))?;
        let limits = limits(self.file, &subtask.time, &subtask.memory, self.rules.limits)?;
        let worths = worths(subtask, aggregate, score);

        let mut members = Vec::new();
        for ((listed, worth), place) in subtask.cases.iter().zip(worths).zip(1..) {
            let mut case = self.case(listed, &name, limits, worth)?;
            self.number(&mut case, listed.id.as_u64().unwrap_or(place));
            members.push(Member::case(self.list.add(case), worth));
        }
        Ok(Group {
            name,
            members,
            aggregate,
            requires: subtask.needs.0.clone(),
            ..Group::default()
        })
    }

    /// Tells the checker, and names the output that is handed in.
    fn number(&self, case: &mut Case, number: u64) {
        let rules = Arc::make_mut(&mut case.rules);
        for judge in rules.checkers.iter_mut().chain(rules.task.interactor_mut()) {
            judge
                .env
                .push(("HYDRO_TESTCASE".into(), number.to_string()));
        }
        if self.takes_outputs {
            rules.output_name = match &self.output_pattern {
                Some(pattern) => Some(pattern.replace('#', &number.to_string())),
                None => name_held_by(case.input.path()),
            };
        }
    }

    fn case(&self, listed: &ListedCase, subtask: &str, base: Limits, worth: f64) -> Result<Case> {
        let Some(input) = &listed.input else {
            return Err(self
                .file
                .error(message!("HydroError-CaseWithoutInput", subtask)));
        };
        let input = self.file.existing_file(input)?;
        let answer = match listed.output.as_deref() {
            None | Some("/dev/null") => None,
            Some(name) => Some(self.file.place(name)?),
        };
        let rules = Rules {
            limits: limits(self.file, &listed.time, &listed.memory, base)?,
            worth: Some(worth),
            answer_optional: answer.is_none(),
            ..Rules::clone(&self.rules)
        };

        let name = match self.paired_names.get(&input) {
            Some(name) => name.clone(),
            None => self.file.package.name_of(&input.with_extension("")),
        };
        Ok(Case {
            name,
            is_sample: false,
            has_answer: answer.as_ref().is_some_and(|answer| answer.is_file()),
            answer: answer.unwrap_or_else(|| input.with_extension("out")),
            input: Input::Stored(input),
            rules: Arc::new(rules),
        })
    }
}

/// Without a pattern, an input holds the name of its output.
fn name_held_by(input: &Path) -> Option<String> {
    let text = files::read_text(input, 256).ok()?;
    plain_file_name(text.trim())
        .ok()
        .filter(|name| name.contains('.'))
}

fn aggregate(subtask: &Subtask, name: &str) -> Result<Aggregate, Message> {
    match subtask.kind.as_deref().unwrap_or("min") {
        "min" => Ok(Aggregate::Min),
        "max" => Ok(Aggregate::Max),
        "sum" => Ok(Aggregate::Sum),
        other => Err(message!(
            "HydroError-UnknownSubtaskType",
            subtask = name,
            typed = other
        )),
    }
}

/// Cases that add up share the subtask's score. Otherwise each is worth all of it.
fn worths(subtask: &Subtask, aggregate: Aggregate, score: f64) -> Vec<f64> {
    let own: Vec<Option<f64>> = subtask
        .cases
        .iter()
        .map(|case| stated(case.score))
        .collect();
    if aggregate == Aggregate::Sum {
        return share_out(&own, score, Shares::WholePoints);
    }
    own.into_iter().map(|own| own.unwrap_or(score)).collect()
}
