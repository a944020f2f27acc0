//! Our own format: a folder of cases, with or without `problem.toml`.

mod intent;
mod recipes;
mod settings;
mod subtasks;

use std::path::Path;
use std::sync::Arc;

use judge_model::{
    Error, Format, Grader, GraderKind, Problem, ProgramRef, Result, Rules, Shape, Size, Validator,
    message, text, *,
};
use judge_os::files;
use judge_shape as shape;
use toml::Spanned;

use super::package::Package;
use super::subtasks::FULL_SCORE;
use super::{Loader, claims, pairing, stock};
use crate::toml_file::{self, Source};
pub use settings::parse_layout;
use settings::{NameOrTable, ProtocolName, Settings};

pub const FILE: &str = "problem.toml";

/// Settings in a file that we would not read must not be lost in silence.
pub fn refuse_misnamed(folder: &Path) -> Result<()> {
    for name in [
        "Problem.toml",
        "problem.TOML",
        "PROBLEM.TOML",
        "problem.toml.txt",
    ] {
        let path = folder.join(name);
        if path.is_file() {
            return Err(Error::bad_file(&path, message!("NativeError-Misnamed")));
        }
    }
    Ok(())
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join(FILE);
    if path.exists() {
        return read_with_settings(package, &path);
    }
    let mut problem = pairing::problem(package, Format::FolderOfCases, Rules::default())?;
    problem.submissions = claims::submissions(&package.root, false)?;
    Ok(problem)
}

fn read_with_settings(package: &Package, path: &Path) -> Result<Problem> {
    if path
        .metadata()
        .is_ok_and(|file| file.len() > toml_file::LARGEST)
    {
        let limit = Size(toml_file::LARGEST);
        return Err(Error::bad_file(
            path,
            message!("NativeError-TooLarge", limit),
        ));
    }
    let (settings, source) = toml_file::read::<Settings>(path)?;
    let reader = Reader { package, source };
    let validator = reader.optional_program(&settings.validator)?;
    let reference = reader.optional_program(&settings.reference)?;
    let visualizer = reader.optional_program(&settings.visualizer)?;

    let rules = read_rules(&reader, &settings)?;
    let mut problem = pairing::problem(package, Format::ProblemToml, rules)?;
    add_inputs(&reader, &settings, &mut problem)?;
    problem.reference = reference;
    problem.visualizer = visualizer;
    if let Some(program) = validator {
        // testlib's code for a valid input, and Kattis's.
        let accepts = &[0, 42];
        problem.validators.push(Validator { program, accepts });
    }
    problem.submissions = claims::submissions(&package.root, false)?;
    recipes::add(&reader, &settings.generate, &mut problem)?;
    add_task(&reader, &settings, &mut problem)?;
    subtasks::add(&reader.source, &settings.subtask, &mut problem)?;
    intent::add(&reader, &settings, &mut problem)?;
    Ok(problem)
}

/// Finds the programs that `problem.toml` names.
struct Reader<'a> {
    package: &'a Package,
    source: Source<'a>,
}

impl Reader<'_> {
    fn optional_program(&self, name: &Option<Spanned<String>>) -> Result<Option<ProgramRef>> {
        let Some(name) = name else {
            return Ok(None);
        };
        self.program(name.get_ref(), name.span().start).map(Some)
    }

    /// A file if there is one, and otherwise a workspace binary. The name stands at `offset`.
    fn program(&self, name: &str, offset: usize) -> Result<ProgramRef> {
        if name.is_empty() {
            return Err(self
                .source
                .error_at(offset, message!("NativeError-NoProgramName")));
        }
        let path = if self.package.is_unpacked {
            self.package.place(name, self.source.path)?
        } else {
            self.package.root.join(name)
        };

        // A compiler looks for headers beside the link, not beside what it leads to.
        if path.is_file() {
            return Ok(ProgramRef::Path(files::with_real_folder(&path)));
        }
        if path.exists() {
            return Ok(ProgramRef::Path(files::resolve(&path)?));
        }
        if name.contains(['.', '/']) {
            return Err(self
                .source
                .error_at(offset, message!("NativeError-NoSuchProgram", path)));
        }
        Ok(ProgramRef::Binary(name.to_owned()))
    }
}

fn add_inputs(reader: &Reader, settings: &Settings, problem: &mut Problem) -> Result<()> {
    problem.constraints = settings.constraints.clone();
    if let Some(notation) = &settings.shape {
        problem.shape = Some(Arc::new(read_shape(reader, notation)?));
    }
    if let Some(call) = &settings.generator {
        let is_file = reader.package.root.join(call.get_ref()).exists();
        let (name, args) = text::program_and_arguments(call.get_ref(), is_file);
        problem.generator = Some(reader.program(&name, call.span().start)?);
        problem.generator_args = args;
    }
    Ok(())
}

fn read_shape(reader: &Reader, notation: &Spanned<String>) -> Result<Shape> {
    shape::parse(notation.get_ref()).map_err(|misread| {
        let offset = reader.source.line_within(notation.span(), misread.line);
        reader.source.error_at(offset, misread.fault)
    })
}

fn read_rules(reader: &Reader, settings: &Settings) -> Result<Rules> {
    let stated = StatedLimits {
        time: settings.time_limit,
        memory: settings.memory_limit,
        output: settings.output_limit,
        stack: settings.stack_limit,
    };
    let mut rules = Rules {
        limits: stated.over(Limits::default()),
        comparison: comparison(reader, settings)?,
        task: task(reader, settings)?,
        answer_optional: true,
        worth: Some(FULL_SCORE),
        ..Rules::default()
    };

    if let Some(entry) = &settings.checker {
        let NameOrTable(table) = entry.get_ref();
        let is_own_file = reader.package.root.join(&table.program).exists();
        match stock::comparison(&table.program) {
            Some(stock) if !is_own_file && !rules.task.is_interactive() => rules.comparison = stock,
            _ => rules.checkers.push(checker(reader, entry)?),
        }
    }
    Ok(rules)
}

/// `exact` forgives nothing, not even a byte-order mark.
pub fn with_layout(layout: Layout, comparison: Comparison) -> Comparison {
    let marks = if layout == Layout::Exact {
        Marks::Kept
    } else {
        Marks::Expected
    };
    Comparison {
        layout,
        marks,
        blanks_only: false,
        last_lines: Default::default(),
        ..comparison
    }
}

fn comparison(reader: &Reader, settings: &Settings) -> Result<Comparison> {
    let forgiven = Comparison {
        tolerance: settings.tolerance,
        ignore_case: settings.ignore_case,
        ..Comparison::default()
    };
    let comparison = with_layout(settings.compare.unwrap_or_default(), forgiven);
    comparison
        .check()
        .map_err(|fault| Error::bad_file(reader.source.path, fault))?;
    Ok(comparison)
}

fn task(reader: &Reader, settings: &Settings) -> Result<Task> {
    let Some(entry) = &settings.interactor else {
        return Ok(Task::Batch {
            input_file: settings.input_file.clone(),
            output_file: settings.output_file.clone(),
        });
    };
    let NameOrTable(table) = entry.get_ref();
    let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
    if uses_files || table.protocol == ProtocolName::Hustoj {
        let error = message!("NativeError-InteractorOffStreams");
        return Err(reader.source.error_at(entry.span().start, error));
    }
    Ok(Task::Interactive(checker(reader, entry)?))
}

fn checker(reader: &Reader, entry: &Spanned<NameOrTable>) -> Result<Checker> {
    let NameOrTable(table) = entry.get_ref();
    let protocol = match table.protocol {
        ProtocolName::Testlib => Protocol::Testlib(PointScale::Fraction),
        ProtocolName::Kattis => Protocol::Kattis(ScoreFiles::Strict),
        ProtocolName::Hustoj => Protocol::Hustoj,
    };
    let stated = StatedLimits {
        stack: None,
        time: table.time_limit,
        memory: table.memory_limit,
        output: None,
    };
    Ok(Checker {
        args: table.args.clone(),
        limits: stated.over(Limits::TOOL),
        ..Checker::new(
            reader.program(&table.program, entry.span().start)?,
            protocol,
        )
    })
}

fn add_task(reader: &Reader, settings: &Settings, problem: &mut Problem) -> Result<()> {
    problem.output_only = settings.output_only;
    if let Some(stated) = &settings.passes {
        let passes = super::task::passes(Some(*stated.get_ref()));
        let passes = passes.map_err(|error| reader.source.error_at(stated.span().start, error))?;
        problem.edit_rules(|rules| rules.passes = passes);
    }

    let mut paths = Vec::new();
    for name in &settings.grader {
        let path = reader
            .package
            .place_or_own(name.get_ref(), reader.source.path)?;
        if !path.is_file() {
            let error = message!("TaskError-GraderIsNoFile", path);
            return Err(reader.source.error_at(name.span().start, error));
        }
        paths.push(path);
    }
    if !paths.is_empty() {
        let grader = Grader::of(GraderKind::Calls, &paths);
        problem.assembly_mut().graders.push(grader);
    }
    Ok(())
}
