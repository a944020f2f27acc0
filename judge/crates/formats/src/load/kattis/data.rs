//! Makes cases of the files under `data/`.

use std::collections::BTreeMap;
use std::sync::Arc;

use judge_model::{Comparison, Layout, Marks, Message, Tolerance, message, *};
use judge_run::compare::number;

use super::folder::{Folder, Scanner, StoredCase};
use super::settings::Settings;
use super::{Basis, scoring, validators, with_constants};
use crate::load::cases::CaseList;
use crate::load::markup::{Value, Words};
use crate::load::settings_file::SettingsFile;
use crate::load::subtasks::FULL_SCORE;

/// How a case's group has it scored.
#[derive(Clone, Copy)]
pub struct CaseScoring {
    pub score_files: ScoreFiles,
    pub worth: Option<f64>,
}

impl CaseScoring {
    pub const UNSCORED: Self = Self {
        score_files: ScoreFiles::Ignored,
        worth: None,
    };
}

pub(super) struct Reader<'a> {
    pub basis: &'a Basis,
    pub scanner: Scanner,
    list: CaseList,
}

/// Gives the problem its cases, its scoring and the tests of its validators.
pub(super) fn read(
    metadata_file: SettingsFile,
    basis: &Basis,
    problem: &mut Problem,
) -> Result<()> {
    let path = metadata_file.package.root.join("data");
    let mut scanner = Scanner {
        data: path.clone(),
        orphans: Vec::new(),
    };
    let data = scanner.scan(&path, &Settings::of_package(metadata_file.path))?;
    let mut reader = Reader {
        basis,
        scanner,
        list: CaseList::default(),
    };

    // A generated input is judged like a secret case.
    let secret = data.folders().find(|folder| folder.name == "secret");
    let settings = &secret.unwrap_or(&data).settings;
    problem.rules = Arc::new(reader.rules(settings, CaseScoring::UNSCORED)?);

    let whole = if scoring::has_custom_grader(&data) {
        problem.scorer = Some(validators::grader(metadata_file)?);
        scoring::legacy_group(&mut reader, &data)?
    } else if !basis.scoring {
        reader.pass_or_fail(&data)?
    } else if basis.legacy || scoring::is_used_in(&data) {
        scoring::legacy_group(&mut reader, &data)?
    } else {
        scoring::whole_problem(&mut reader, &data)?
    };
    validators::read_validator_tests(&mut reader, &data.settings, problem);
    problem.orphans = reader.scanner.orphans;
    reader.list.finish(Some(whole), problem);
    Ok(())
}

impl Reader<'_> {
    /// The problem earns everything if all its cases pass, and otherwise nothing.
    fn pass_or_fail(&mut self, data: &Folder) -> Result<Group> {
        let scoring = CaseScoring {
            score_files: ScoreFiles::Ignored,
            worth: Some(FULL_SCORE),
        };
        Ok(Group {
            aggregate: Aggregate::Min,
            members: self.add_cases(data, scoring)?,
            ..Group::default()
        })
    }

    /// Adds all the cases below a folder, each with the same worth.
    pub fn add_cases(&mut self, folder: &Folder, scoring: CaseScoring) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        for stored in folder.cases() {
            let number = self.add_case(stored, scoring)?;
            members.push(Member::case(number, scoring.worth.unwrap_or(0.0)));
        }
        Ok(members)
    }

    /// Returns the number by which a group knows the case.
    pub fn add_case(&mut self, stored: StoredCase, scoring: CaseScoring) -> Result<usize> {
        let case = self.case(stored, scoring)?;
        Ok(self.list.add(case))
    }

    pub fn case(&self, stored: StoredCase, scoring: CaseScoring) -> Result<Case> {
        let input = stored.input;
        let own_file = input.with_extension("yaml");
        let has_own_file = !self.basis.legacy && own_file.is_file();
        let settings = Settings::read(has_own_file.then_some(own_file), stored.settings)?;

        let mut rules = self.rules(&settings, scoring)?;
        let extra_files = input.with_extension("files");
        if extra_files.is_dir() {
            rules.extra_files = Some(extra_files);
        }

        let answer = input.with_extension("ans");
        Ok(Case {
            name: self.scanner.name_of(&input.with_extension("")),
            is_sample: input.starts_with(self.scanner.data.join("sample")),
            input: Input::Stored(input.into()),
            has_answer: answer.is_file(),
            answer,
            rules: Arc::new(rules),
        })
    }

    fn rules(&self, settings: &Settings, scoring: CaseScoring) -> Result<Rules> {
        let mut rules = Rules {
            worth: scoring.worth,
            program_args: settings.args.clone().unwrap_or_default().0,
            validator_args: input_validator_args(settings),
            ..self.basis.rules.clone()
        };
        rules.comparison.marks = Marks::Kept;

        let mut args = self.basis.validator_flags.clone();
        args.extend(settings.output_validator_args.clone().unwrap_or_default().0);
        let lists = rules.validator_args.values_mut();
        for word in lists.chain([&mut rules.program_args, &mut args]).flatten() {
            *word = with_constants(word, &self.basis.constants);
        }
        if rules.compares() {
            let comparison = comparison_of_flags(&args, self.basis.legacy);
            rules.comparison = comparison.map_err(|error| settings.error(error))?;
        }
        for validator in rules.checkers.iter_mut().chain(rules.task.interactor_mut()) {
            validator.args = args.clone();
            validator.protocol = Protocol::Kattis(scoring.score_files);
        }
        Ok(rules)
    }
}

/// They are given by validator's name, or once for all, which is the empty name.
fn input_validator_args(settings: &Settings) -> BTreeMap<String, Vec<String>> {
    let mut by_name = BTreeMap::new();
    match settings.input_validator_args.clone().unwrap_or_default() {
        Value::Object(entries) => {
            for (name, args) in entries {
                by_name.insert(name, Words::from(args).0);
            }
        }
        for_all => {
            by_name.insert(String::new(), Words::from(for_all).0);
        }
    }
    by_name
}

/// Legacy packages may repeat a tolerance, and the last one wins.
pub fn comparison_of_flags(flags: &[String], legacy: bool) -> Result<Comparison, Message> {
    let mut comparison = Comparison {
        ignore_case: true,
        marks: Marks::Kept,
        ..Comparison::by(Layout::Tokens)
    };
    let mut absolute = None;
    let mut relative = None;

    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let set = |bound: &mut Option<f64>, value: f64| {
            if bound.is_some() && !legacy {
                return Err(message!("KattisError-RepeatedTolerance", flag));
            }
            *bound = Some(value);
            Ok(())
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_absolute_tolerance" => set(&mut absolute, bound_of(flag, words.next())?)?,
            "float_relative_tolerance" => set(&mut relative, bound_of(flag, words.next())?)?,
            "float_tolerance" => {
                let value = bound_of(flag, words.next())?;
                set(&mut absolute, value)?;
                set(&mut relative, value)?;
            }
            _ => return Err(message!("KattisError-UnknownValidatorFlag", flag)),
        }
    }

    if absolute.is_some() || relative.is_some() {
        comparison.tolerance = Some(Tolerance {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
            relative_to_output: false,
        });
    }
    Ok(comparison)
}

/// Reads the word that follows a tolerance's flag.
fn bound_of(flag: &str, word: Option<&String>) -> Result<f64, Message> {
    match word.and_then(|word| number(word.as_bytes())) {
        Some(bound) if bound >= 0.0 => Ok(bound),
        _ => Err(message!("KattisError-FlagNeedsNumber", flag)),
    }
}
