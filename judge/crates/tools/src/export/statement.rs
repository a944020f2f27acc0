//! A problem's statement, with the pictures that it shows.

use std::path::PathBuf;

use judge_model::{MIB, Result, message};
use judge_os::files;

use super::{Writer, with_slashes};

const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "svg", "pdf"];
const LARGEST: u64 = 16 * MIB;

pub struct Statement {
    pub path: PathBuf,
    /// `md`, `tex` or `pdf`. Plain text counts as Markdown.
    pub kind: &'static str,
    /// Empty for a PDF.
    pub text: String,
    pub language: &'static str,
}

impl Statement {
    /// The pictures below its folder that it names, by those names.
    pub fn pictures(&self) -> Vec<(String, PathBuf)> {
        let folder = files::parent(&self.path);
        let mut pictures = Vec::new();
        for path in files::walk(folder) {
            let name = with_slashes(path.strip_prefix(folder).unwrap_or(&path));
            let Some((stem, extension)) = name.rsplit_once('.') else {
                continue;
            };
            // LaTeX finds the extension by itself.
            let is_named = self.text.contains(&name) || self.text.contains(&format!("{{{stem}}}"));
            if is_named && PICTURE_EXTENSIONS.contains(&extension.to_lowercase().as_str()) {
                pictures.push((name, path));
            }
        }
        pictures
    }
}

impl Writer<'_> {
    /// Warns if there is none that a target could show.
    pub(super) fn statement(&mut self) -> Result<Option<Statement>> {
        let path = self.problem.statement.clone().unwrap_or_default();
        let kind = match files::extension(&path).as_str() {
            "md" | "markdown" | "txt" => "md",
            "tex" => "tex",
            "pdf" => "pdf",
            _ => {
                self.warn(message!("ExportWarning-NoStatement"));
                return Ok(None);
            }
        };
        let mut text = String::new();
        if kind != "pdf" {
            text = files::read_text(&path, LARGEST)?.trim_end().to_owned() + "\n";
        }
        let language = language_of(if kind == "pdf" { self.title() } else { &text });
        Ok(Some(Statement {
            path,
            kind,
            text,
            language,
        }))
    }
}

/// An English text may quote a few Chinese words, and a Chinese one is full of formulas.
fn language_of(text: &str) -> &'static str {
    const MOST_LETTERS_PER_CHINESE: usize = 10;
    let is_chinese = |letter: &char| ('\u{4e00}'..='\u{9fff}').contains(letter);
    let chinese = text.chars().filter(is_chinese).count();
    let latin = text.bytes().filter(u8::is_ascii_alphabetic).count();
    if chinese * MOST_LETTERS_PER_CHINESE > latin {
        "zh"
    } else {
        "en"
    }
}
