//! The data of UOJ and the judges that descend from it, described by `problem.conf`.

mod scoring;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use judge_model::{Error, Limits, MIB, Result, message, parse_size, parse_time, *};
use judge_os::files;

use super::cases::CaseList;
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, stock};

pub const FILE: &str = "problem.conf";

const DEFAULT_LIMITS: Limits = Limits {
    stack: None,
    time: Duration::from_secs(1),
    memory: 256 * MIB,
    output: 64 * MIB,
};

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join(FILE);
    let conf = Conf::read(SettingsFile {
        package,
        path: &path,
    })?;
    if !conf.is_on("use_builtin_judger") {
        let name = "judger".into();
        return Err(conf.file.unsupported(Feature::OwnJudgingProgram { name }));
    }
    if conf.text("token").is_some() {
        let setting = "token".into();
        return Err(conf.file.unsupported(Feature::Setting { setting }));
    }

    let mut problem = Problem {
        format: Format::Uoj,
        root: package.root.clone(),
        rules: Arc::new(rules(&conf)?),
        output_only: conf.is_on("submit_answer"),
        includes: vec![package.root.join("require")],
        reference: package.first_of(&["std.cpp"]).map(ProgramRef::Path),
        ..Problem::default()
    };
    if let Some(path) = package.first_of(&["val.cpp"]) {
        let program = ProgramRef::Path(path);
        problem.validators.push(Validator {
            program,
            accepts: &[0],
        });
    }
    for key in conf.unknown_keys() {
        problem
            .warnings
            .push(message!("LoadWarning-UnknownKey", file = FILE, key).into());
    }
    for name in ["chk.cpp", "interactor.cpp", "val.cpp"] {
        problem
            .assembly_mut()
            .standards
            .insert(package.root.join(name), "c++14".into());
    }
    add_grader(&conf, &mut problem)?;
    add_cases(&conf, &mut problem)?;
    Ok(problem)
}

fn rules(conf: &Conf) -> Result<Rules> {
    let mut rules = Rules {
        limits: conf.limits("", 0, DEFAULT_LIMITS)?,
        ..Rules::default()
    };
    let judge = |name: &str, prefix: &str| {
        let program = ProgramRef::Path(conf.file.existing_file(name)?);
        Ok::<_, Error>(Checker {
            limits: conf.limits(prefix, 0, Limits::TOOL)?,
            ..Checker::new(program, Protocol::Worded(Dialect::Uoj))
        })
    };

    if conf.is_on("interaction_mode") {
        rules.task = Task::Interactive(judge("interactor.cpp", "interactor_")?);
        return Ok(rules);
    }
    match conf.text("use_builtin_checker") {
        None => rules.checkers.push(judge("chk.cpp", "checker_")?),
        Some("bcmp") => rules.comparison = super::with_layout(Layout::Exact, Comparison::default()),
        Some(name) => match stock::comparison(name) {
            Some(stock) => rules.comparison = stock,
            None => return Err(conf.bad_value("use_builtin_checker", name)),
        },
    }
    Ok(rules)
}

/// UOJ builds a solution among the files of `require`.
fn add_grader(conf: &Conf, problem: &mut Problem) -> Result<()> {
    let mut paths = files::list_if_present(&problem.root.join("require"))?;
    paths.retain(|path| path.is_file());
    let is_implementer = |path: &PathBuf| files::stem(path) == "implementer";

    let mut grader = Grader::of(GraderKind::Accompanies, &paths);
    if conf.is_on("with_implementer") {
        if !paths.iter().any(is_implementer) {
            return Err(conf.file.error(message!(
                "PackageError-NamesMissing",
                name = "require/implementer.cpp"
            )));
        }
        grader.kind = GraderKind::Calls;
        grader.solution_stem = conf
            .text("answer_unit_name")
            .and_then(|name| super::plain_file_name(name).ok());
    }
    if !paths.is_empty() {
        problem.assembly_mut().graders.push(grader);
    }
    Ok(())
}

fn add_cases(conf: &Conf, problem: &mut Problem) -> Result<()> {
    let count = conf.count("n_tests")?.unwrap_or(10);
    let extra_count = match problem.output_only {
        true => 0,
        false => conf.count("n_ex_tests")?.unwrap_or(0),
    };

    // UOJ numbers its extra tests from -1 down.
    let numbers = (1..=count as i64).chain((1..=extra_count as i64).map(|number| -number));
    let mut cases = Vec::new();
    for number in numbers {
        cases.push(case(conf, number, &problem.rules)?);
    }
    let whole = scoring::whole(conf, &mut cases, count)?;

    let mut list = CaseList::default();
    for case in cases {
        list.add(case);
    }
    list.finish(Some(whole), problem);
    Ok(())
}

fn case(conf: &Conf, number: i64, common: &Rules) -> Result<Case> {
    let file_name = |side: &str| {
        let extra = if number < 0 { "ex_" } else { "" };
        let prefix = conf.text(&format!("{side}_pre")).unwrap_or(side);
        let suffix = conf.text(&format!("{side}_suf")).unwrap_or("txt");
        format!("{extra}{prefix}{}.{suffix}", number.abs())
    };
    let input = conf.file.existing_file(&file_name("input"))?;
    let answer = conf.file.place(&file_name("output"))?;
    // The samples are the first extra tests.
    let sample_count = conf.count("n_sample_tests")?.unwrap_or(0) as i64;
    let rules = Rules {
        limits: conf.limits("", number, common.limits)?,
        ..common.clone()
    };
    Ok(Case {
        name: conf.file.package.name_of(&input.with_extension("")),
        is_sample: number < 0 && number.abs() <= sample_count,
        input: Input::Stored(input),
        has_answer: answer.is_file(),
        answer,
        rules: Arc::new(rules),
    })
}

/// The keys that we apply, and those that change no verdict. Each may end in a number.
const KNOWN: &str = "use_builtin_judger use_builtin_checker n_tests n_ex_tests n_sample_tests n_subtasks \
    score_type subtask_used_time_type \
    input_pre input_suf output_pre output_suf time_limit memory_limit output_limit point_score \
    subtask_end subtask_score subtask_type subtask_dependence submit_answer with_implementer \
    interaction_mode checker_time_limit checker_memory_limit checker_output_limit \
    interactor_time_limit interactor_memory_limit interactor_output_limit validator_time_limit \
    validator_memory_limit validator_output_limit standard_time_limit standard_memory_limit \
    judger_time_limit judger_memory_limit validate_input_before_test answer_unit_name \
    check_existence_only_in_sample_test show_in show_out show_res";

pub struct Conf<'a> {
    pub file: SettingsFile<'a>,
    values: BTreeMap<String, String>,
}

impl<'a> Conf<'a> {
    pub fn read(file: SettingsFile<'a>) -> Result<Self> {
        let mut values = BTreeMap::new();
        for (text, line) in files::read_text(file.path, MIB)?.lines().zip(1..) {
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                [first, ..] if first.starts_with('#') => {}
                [key, value] => drop(values.insert(key.to_owned(), value.to_owned())),
                _ => return Err(file.error(message!("ForeignError-BadLine", line))),
            }
        }
        Ok(Self { file, values })
    }

    pub fn unknown_keys(&self) -> impl Iterator<Item = &String> {
        self.values.keys().filter(|key| {
            let unnumbered =
                key.trim_end_matches(|end: char| end.is_ascii_digit() || "_-".contains(end));
            !KNOWN.split_whitespace().any(|known| known == unnumbered)
        })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.text(key) == Some("on")
    }

    /// `KEY_3` if there is one, and otherwise `KEY`.
    pub fn text_for(&self, key: &str, number: i64) -> Option<&str> {
        self.text(&format!("{key}_{number}")).or(self.text(key))
    }

    pub fn count(&self, key: &str) -> Result<Option<usize>> {
        self.parsed(key, self.text(key))
    }

    pub fn count_for(&self, key: &str, number: usize) -> Result<Option<usize>> {
        self.parsed(key, self.text_for(key, number as i64))
    }

    /// `score_type` is `int`, or else such as `real-2`.
    pub fn has_whole_points(&self) -> Result<bool> {
        match self.text("score_type") {
            None | Some("int") => Ok(true),
            Some(other) if other.starts_with("real-") => Ok(false),
            Some(other) => Err(self.bad_value("score_type", other)),
        }
    }

    pub fn score_for(&self, key: &str, number: usize, usual: usize) -> Result<f64> {
        let Some(typed) = self.text_for(key, number as i64) else {
            return Ok(usual as f64);
        };
        match typed.parse::<f64>() {
            Ok(score) if self.has_whole_points()? => Ok(score.round()),
            Ok(score) => Ok(score),
            Err(_) => Err(self.bad_value(key, typed)),
        }
    }

    fn parsed(&self, key: &str, typed: Option<&str>) -> Result<Option<usize>> {
        let parse = |typed: &str| match typed.parse::<u32>() {
            Ok(count) => Ok(count as usize),
            Err(_) => Err(self.bad_value(key, typed)),
        };
        typed.map(parse).transpose()
    }

    pub fn bad_value(&self, key: &str, typed: &str) -> Error {
        self.file
            .error(message!("ForeignError-BadValue", key, typed))
    }

    /// `prefix` is such as `checker_`. Times are in seconds, and sizes in MiB.
    pub fn limits(&self, prefix: &str, number: i64, mut limits: Limits) -> Result<Limits> {
        let stated = |key: &str| self.text_for(&format!("{prefix}{key}"), number);
        let error = |fault| self.file.error(fault);
        if let Some(time) = stated("time_limit") {
            limits.time = parse_time(time).map_err(error)?;
        }
        if let Some(memory) = stated("memory_limit") {
            limits.memory = parse_size(memory).map_err(error)?;
        }
        if let Some(output) = stated("output_limit") {
            limits.output = parse_size(output).map_err(error)?;
        }
        Ok(limits)
    }
}
