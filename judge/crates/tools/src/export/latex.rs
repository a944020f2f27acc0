//! A Markdown statement as LaTeX, which is all that the legacy Kattis format takes.

use std::collections::HashMap;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// Formulas in Markdown are written for KaTeX, which knows these beyond LaTeX.
const MATH_COMMANDS: [(&str, &str); 6] = [
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\N", r"\mathbb{N}"),
    (r"\R", r"\mathbb{R}"),
    (r"\Z", r"\mathbb{Z}"),
    (r"\infin", r"\infty"),
];

/// `pictures` has the file for each address that LaTeX can show. A heading that opens the text is its title, which
/// `\problemname` replaces.
pub fn from_markdown(markdown: &str, pictures: &HashMap<String, String>) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let mut events = Parser::new_ext(markdown, options).peekable();
    let is_title = |event: &Event| {
        matches!(
            event,
            Event::Start(Tag::Heading {
                level: HeadingLevel::H1,
                ..
            })
        )
    };
    if events.next_if(is_title).is_some() {
        events.find(|event| matches!(event, Event::End(TagEnd::Heading(_))));
    }

    let mut latex = String::new();
    let mut is_first_cell = false;
    while let Some(event) = events.next() {
        latex += &match event {
            Event::Start(Tag::CodeBlock(_)) => {
                let mut code = String::new();
                while let Some(Event::Text(text)) = events.next() {
                    code += &text.replace(r"\end{verbatim}", r"\end {verbatim}");
                }
                format!(
                    "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n\n",
                    code.trim_end()
                )
            }
            Event::Start(Tag::Image { dest_url, .. }) => match pictures.get(&*dest_url) {
                Some(file) => {
                    events.find(|event| *event == Event::End(TagEnd::Image));
                    format!("\\includegraphics[width=0.6\\textwidth]{{{file}}}")
                }
                None => String::new(),
            },
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                is_first_cell = true;
                String::new()
            }
            Event::Start(Tag::TableCell) if std::mem::take(&mut is_first_cell) => "{}".into(),
            Event::Start(tag) => opening(&tag),
            Event::End(tag) => closing(tag).into(),
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => escaped(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(formula) => format!("${}$", math(&formula)),
            Event::DisplayMath(formula) => format!("\\[{}\\]", math(&formula)),
            Event::HardBreak => "\\newline\n".into(),
            _ => "\n".into(),
        };
    }
    latex
}

fn opening(tag: &Tag) -> String {
    match tag {
        Tag::Heading {
            level: HeadingLevel::H1 | HeadingLevel::H2,
            ..
        } => r"\section*{",
        Tag::Heading { .. } => r"\subsection*{",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::List(None) => "\\begin{itemize}\n",
        // The braces keep a bracket that follows from being taken for a label.
        Tag::Item => r"\item{} ",
        Tag::Emphasis => r"\emph{",
        Tag::Strong => r"\textbf{",
        Tag::TableCell => " & ",
        Tag::Table(columns) => {
            return format!(
                "\\begin{{tabular}}{{|{}}}\n\\hline\n",
                "l|".repeat(columns.len())
            );
        }
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::TableHead | TagEnd::TableRow => " \\\\ \\hline\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

fn math(formula: &str) -> String {
    let mut rest = formula.trim();
    let mut latex = String::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\\' => {
                let letters = rest[1..]
                    .bytes()
                    .take_while(u8::is_ascii_alphabetic)
                    .count();
                1 + letters.max(rest[1..].chars().next().map_or(0, char::len_utf8))
            }
            _ => first.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        let known = MATH_COMMANDS.iter().find(|(name, _)| *name == piece);
        latex += match piece {
            "%" => r"\%",
            "#" => r"\#",
            _ => known.map_or(piece, |(_, meaning)| meaning),
        };
    }
    latex
}

pub fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for letter in text.chars() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', letter]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            _ if letter.is_control() => latex.push(' '),
            _ => latex.push(letter),
        }
    }
    latex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_and_formulas_are_kept() {
        for (markdown, latex) in [
            ("# Title\n50% of a_b & #1", r"50\% of a\_b \& \#1"),
            (r"$a_i \lt 10^9 \ltimes 5%$", r"$a_i < 10^9 \ltimes 5\%$"),
            (
                "## Input\n`a^b`",
                "\\section*{Input}\n\n\\texttt{a\\textasciicircum{}b}",
            ),
            (
                "- [1, 2]",
                "\\begin{itemize}\n\\item{} [1, 2]\n\\end{itemize}",
            ),
            (
                "```\n1 % 2\n```",
                "\\begin{verbatim}\n1 % 2\n\\end{verbatim}",
            ),
            ("![a map](gone.svg)", "a map"),
            (
                "|a|b|\n|-|-|",
                "\\begin{tabular}{|l|l|}\n\\hline\n{}a & b \\\\ \\hline\n\\end{tabular}",
            ),
        ] {
            assert_eq!(from_markdown(markdown, &HashMap::new()).trim(), latex);
        }
    }
}
