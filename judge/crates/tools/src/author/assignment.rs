//! `judge new --assignment`: a problem with a model solution, and the files that grade a class on it.

use std::path::{Path, PathBuf};

use judge_engine::build::Settings;
use judge_model::{Message, Result, message};
use judge_os::files;

use super::init::RUST;
use super::scaffold::USUAL_SETTINGS;
use super::{names, template};

/// Where the teacher goes on.
pub struct Assignment {
    pub model: PathBuf,
    pub cases: PathBuf,
    pub submissions: PathBuf,
    pub file: PathBuf,
}

/// Replaces nothing. `say` gives the comments in the teacher's language.
pub fn create_assignment(
    root: &Path,
    name: &str,
    language: &str,
    settings: &Settings,
    say: impl Fn(&Message) -> String,
) -> Result<Assignment> {
    names::check(name)?;
    let (cases, own, file) = (
        root.join("cases").join(name),
        root.join(name),
        root.join(format!("{name}.toml")),
    );
    if let Some(taken) = [&cases, &own, &file]
        .into_iter()
        .find(|it| files::is_taken(it))
    {
        return Err(files::already_exists(taken));
    }

    let (main, source) = match language {
        RUST => (
            "main.rs".into(),
            template::MAIN.replace("{{name}}", name).into(),
        ),
        _ => {
            let folder = template::folder(root, settings);
            template::source_file(&folder, name, language, settings)?
                .pop_first()
                .unwrap_or_default()
        }
    };
    let model = match settings.language[language].named_by_class {
        true => files::file_name(&main),
        false => format!("model.{}", files::extension(&main)),
    };
    let comments = [
        message!("Assignment-About", name),
        message!("Assignment-Roster"),
        message!("Assignment-Gradebook"),
        message!("Assignment-Outputs"),
    ];
    let [about, roster, gradebook, outputs] = comments.map(|it| say(&it));
    let text = format!(
        r#"# {about}
title = "{name}"
problems = ["{name}"]
submissions = "{name}/submissions"
adjust = "{name}/adjustments.csv"

# {roster}
# roster = "{name}/roster.xlsx"

# {gradebook}
# gradebook = "{name}/gradebook.csv"
# out = "{name}/upload.csv"

# {outputs}
xlsx = "{name}/scores.xlsx"
html = "{name}/class.html"
feedback = "{name}/pages"
"#
    );
    // The mark makes Excel keep Chinese comments as UTF-8.
    let headings = format!(
        "\u{feff}{}\n",
        say(&message!("Assignment-AdjustmentHeadings"))
    );

    files::write_new(&cases.join(&model), &source)?;
    files::write_new(
        &cases.join("problem.toml"),
        format!("{USUAL_SETTINGS}reference = \"{model}\"\n").as_bytes(),
    )?;
    files::write_new(&own.join("adjustments.csv"), headings.as_bytes())?;
    let submissions = own.join("submissions");
    for folder in [&cases.join("sample"), &cases.join("secret"), &submissions] {
        files::create_folder(folder)?;
    }
    files::write_new(&file, text.as_bytes())?;
    Ok(Assignment {
        model: cases.join(model),
        cases,
        submissions,
        file,
    })
}
