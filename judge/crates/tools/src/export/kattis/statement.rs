//! The package's statement. DOMjudge looks only at the top of the zip, and shows no Markdown or LaTeX.

use std::collections::HashMap;

use judge_model::Result;
use judge_os::files;

use crate::export::statement::Statement;
use crate::export::{Writer, latex, plain_name};

/// Returns its language.
pub fn add(writer: &mut Writer) -> Result<&'static str> {
    let statement = writer.statement()?;
    if let Some(statement) = &statement {
        match statement.kind {
            "pdf" => writer.draft.add_copy("problem.pdf", &statement.path),
            _ => writer.draft.add_text("problem.txt", &statement.text),
        }
    }
    let language = statement.as_ref().map_or("en", |it| it.language);
    if writer.is_legacy() {
        let mut text = statement.map_or(String::new(), |it| add_for_latex(writer, &it));
        if !text.contains(r"\problemname") {
            text = format!(
                "\\problemname{{{}}}\n\n{text}",
                latex::escaped(writer.title())
            );
        }
        writer
            .draft
            .add_text(format!("problem_statement/problem.{language}.tex"), text);
    } else if let Some(statement) = statement {
        let draft = &mut writer.draft;
        let name = format!("statement/problem.{language}.{}", statement.kind);
        match statement.kind {
            "pdf" => draft.add_copy(&name, &statement.path),
            _ => draft.add_text(name, &statement.text),
        }
        for (name, path) in statement.pictures() {
            draft.add_copy(&format!("statement/{name}"), &path);
        }
    }
    Ok(language)
}

/// Adds the files that the statement needs, and returns its text.
fn add_for_latex(writer: &mut Writer, statement: &Statement) -> String {
    let draft = &mut writer.draft;
    if statement.kind == "pdf" {
        draft.add_copy("attachments/statement.pdf", &statement.path);
        return "\\texttt{statement.pdf}\n".into();
    }
    if statement.kind == "tex" {
        for (name, path) in statement.pictures() {
            draft.add_copy(&format!("problem_statement/{name}"), &path);
        }
        let (_, body) = statement
            .text
            .split_once(r"\begin{document}")
            .unwrap_or(("", &statement.text));
        return body.replace(r"\end{document}", "");
    }

    let mut shown = HashMap::new();
    for ((name, path), number) in statement.pictures().into_iter().zip(1..) {
        let extension = files::extension(&path);
        if extension == "svg" {
            draft.add_copy(&format!("attachments/{}", plain_name(&name)), &path);
            continue;
        }
        let file = format!("picture{number}.{extension}");
        draft.add_copy(&format!("problem_statement/{file}"), &path);
        shown.insert(format!("./{name}"), file.clone());
        shown.insert(name, file);
    }
    latex::from_markdown(&statement.text, &shown)
}
