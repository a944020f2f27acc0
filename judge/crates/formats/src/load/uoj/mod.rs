//! The data of UOJ and the judges that descend from it, described by `problem.conf`.

mod conf;
mod scoring;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use conf::Conf;
use judge_model::message;
use judge_model::*;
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
