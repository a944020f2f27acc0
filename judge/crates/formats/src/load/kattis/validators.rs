//! Finds a package's input and output validators.

use std::path::{Path, PathBuf};

use judge_model::{
    Error, Flaw, Problem, ProgramRef, Result, TestKind, Validator, ValidatorTest, Warning, message,
};
use judge_os::{files, sys};

use super::Metadata;
use super::data::{CaseScoring, Reader};
use super::settings::Settings;
use crate::load::settings_file::SettingsFile;

/// The extensions of the languages that the format knows.
const SOURCES: &str = "ada adb apl bash c c++ cbl cc cob cpp cr cs ctd cxx d dart erl ex f90 fs go hs java \
    jl js kt lisp lua m ml nim pas php pl py py2 py3 r rb rkt rs scala sh swift ts vb viva zig";
const OF_INPUT: [&str; 2] = ["input_validators", "input_format_validators"];

pub fn of_input(root: &Path) -> Result<Vec<Validator>> {
    let mut validators = Vec::new();
    for folder in OF_INPUT {
        for program in programs_in(&root.join(folder))? {
            let is_ctd =
                matches!(&program, ProgramRef::Path(path) if files::extension(path) == "ctd");
            let accepts: &[i32] = if is_ctd { &[0, 42] } else { &[42] };
            validators.push(Validator { program, accepts });
        }
    }
    Ok(validators)
}

/// A legacy package uses its own only if it asks for custom validation.
pub fn of_output(root: &Path, metadata: &Metadata, legacy: bool) -> Result<Vec<ProgramRef>> {
    let mut programs = programs_in(&root.join("output_validators"))?;
    let single = root.join("output_validator");
    if single.is_dir() {
        programs = vec![ProgramRef::Path(program_folder(single)?)];
    }

    let is_custom = metadata.validation.has("custom");
    if is_custom && programs.is_empty() {
        return Err(Error::bad_file(
            root,
            message!("KattisError-NoOutputValidator"),
        ));
    }
    if legacy && !is_custom {
        return Ok(Vec::new());
    }
    Ok(programs)
}

/// The folder is the program, though packages of the 2023 draft keep one more folder inside it.
fn program_folder(folder: PathBuf) -> Result<PathBuf> {
    match &files::list(&folder)?[..] {
        [only] if only.is_dir() => Ok(only.clone()),
        _ => Ok(folder),
    }
}

pub fn grader(metadata_file: SettingsFile) -> Result<ProgramRef> {
    let mut programs = programs_in(&metadata_file.package.root.join("graders"))?;
    match programs.pop() {
        Some(only) if programs.is_empty() => Ok(only),
        _ => Err(metadata_file.error(message!("KattisError-NotOneGrader"))),
    }
}

/// Warns of the files that lie among the validators and are none.
pub fn strays(root: &Path) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    for folder in OF_INPUT.into_iter().chain(["output_validators"]) {
        for path in Entries::of(&root.join(folder))?.strays {
            warnings.push(message!("PackageWarning-NoProgram", path).into());
        }
    }
    Ok(warnings)
}

fn programs_in(folder: &Path) -> Result<Vec<ProgramRef>> {
    let programs = Entries::of(folder)?.programs;
    Ok(programs.into_iter().map(ProgramRef::Path).collect())
}

struct Entries {
    programs: Vec<PathBuf>,
    strays: Vec<PathBuf>,
}

impl Entries {
    fn of(folder: &Path) -> Result<Self> {
        const NOT_PROGRAMS: [&str; 4] = ["h", "hpp", "md", "txt"];
        let mut paths = files::list_if_present(folder)?;
        paths.retain(|path| {
            !files::file_name(path).starts_with('-')
                && !NOT_PROGRAMS.contains(&&*files::extension(path))
        });
        let (mut programs, mut strays): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_program(path));
        // If nothing else is there, it may be in a language that a judge.toml defines.
        if programs.is_empty() {
            programs.append(&mut strays);
        }
        Ok(Self { programs, strays })
    }
}

fn is_program(path: &Path) -> bool {
    let extension = files::extension(path);
    let is_leftover = ["template", "bak", "orig", "old", "disabled"].contains(&&*extension);
    let is_source = SOURCES.split_whitespace().any(|known| known == extension);
    !is_leftover && (path.is_dir() || is_source || sys::is_executable(path))
}

/// The 2023 draft has the names in the plural.
const FOLDERS: [(&str, TestKind); 6] = [
    ("invalid_input", TestKind::InvalidInput),
    ("invalid_inputs", TestKind::InvalidInput),
    ("invalid_output", TestKind::InvalidOutput),
    ("invalid_outputs", TestKind::InvalidOutput),
    ("valid_output", TestKind::ValidOutput),
    ("valid_outputs", TestKind::ValidOutput),
];

/// Judging needs none of them, so a fault in them is only a flaw.
pub(super) fn read_validator_tests(reader: &mut Reader, above: &Settings, problem: &mut Problem) {
    for (name, kind) in FOLDERS {
        match read_folder(reader, name, kind, above) {
            Ok(tests) => problem.validator_tests.extend(tests),
            Err(error) => problem.flaws.push(Flaw::Error(error)),
        }
    }
}

fn read_folder(
    reader: &mut Reader,
    name: &str,
    kind: TestKind,
    above: &Settings,
) -> Result<Vec<ValidatorTest>> {
    let path = reader.scanner.data.join(name);
    if !path.is_dir() {
        return Ok(Vec::new());
    }
    let folder = reader.scanner.scan(&path, above)?;

    let mut tests = Vec::new();
    for stored in folder.cases() {
        tests.push(ValidatorTest {
            kind,
            output: stored.input.with_extension("out"),
            case: reader.case(stored, CaseScoring::UNSCORED)?,
        });
    }
    Ok(tests)
}
