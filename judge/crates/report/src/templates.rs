//! Fills the pages' templates. A page is written piece by piece, so that a large one costs little memory.

use std::io::{self, Write};

use judge_model::text;
use minijinja::{Environment, ErrorKind, Value};

use super::catalogue::Locale;

pub const STYLE: &str = include_str!("page/report.css");
/// For the teacher's page and the students'.
pub const CLASS_STYLE: &str = concat!(
    include_str!("page/report.css"),
    include_str!("page/class.css")
);

macro_rules! with_parts {
    ($($name:literal),*) => {
        [$(($name, concat!(include_str!("page/parts.html"), include_str!(concat!("page/", $name))))),*]
    };
}

/// The extension switches escaping on.
const TEMPLATES: [(&str, &str); 5] = with_parts![
    "report.html",
    "result.html",
    "class.html",
    "row.html",
    "feedback.html"
];

pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new(locale: Locale) -> io::Result<Self> {
        let mut environment = Environment::new();
        environment.add_filter("safe_text", |text: &str| {
            let lines: Vec<String> = text.lines().map(text::printable).collect();
            lines.join("\n")
        });
        environment.add_filter("with_code", |text: &str| {
            let escaped = |part| minijinja::HtmlEscape(&text::printable(part)).to_string();
            let parts = text
                .split('`')
                .map(escaped)
                .zip(["<code>", "</code>"].into_iter().cycle());
            let mut html: String = parts.map(|(part, tag)| part + tag).collect();
            html.truncate(html.strip_suffix("<code>").map_or(html.len(), str::len));
            Value::from_safe_string(html)
        });
        environment.add_function("say", move |name: &str| {
            let words = locale.look_up(&format!("page-{name}"));
            words.ok_or_else(|| minijinja::Error::new(ErrorKind::UndefinedError, name.to_owned()))
        });
        for (name, source) in TEMPLATES {
            environment
                .add_template(name, source)
                .map_err(io::Error::other)?;
        }
        Ok(Self(environment))
    }

    pub fn write(&self, name: &str, values: Value, writer: &mut dyn Write) -> io::Result<()> {
        let rendered = self
            .0
            .get_template(name)
            .and_then(|template| template.render(values));
        writer.write_all(rendered.map_err(io::Error::other)?.as_bytes())
    }
}
