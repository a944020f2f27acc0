//! The directives at the top of a C or C++ source, which can be compiled ahead of the rest.

use super::directives::Directive;
use super::{Syntax, scan};

/// Others may leave a state that a precompiled header does not keep.
const PRAGMAS: [&str; 6] = [
    "GCC optimize",
    "G++ optimize",
    "GCC target",
    "GCC diagnostic ignored",
    "comment",
    "warning",
];

pub struct Line<'a> {
    pub directive: Directive<'a>,
    /// From 1.
    pub number: usize,
    /// The offset after it.
    pub end: usize,
    /// No `#if` is open after it.
    pub is_outermost: bool,
}

/// Up to the last `#include`, with the end of any `#if` around that.
pub fn of(source: &str) -> Vec<Line<'_>> {
    let (mut lines, mut depth, mut end) = (Vec::new(), 0, 0);
    let (mut complete, mut has_new_include) = (0, false);
    while let Some(first) = scan(&source[end..], Syntax::C).find(|token| token.is_code())
        && let Some(directive) = Directive::at_start_of(&source[end + first.start..])
    {
        let start = end + first.start;
        let passed = &source[end..start + directive.written.len()];
        depth += match &*directive.name {
            _ if may_be_read_otherwise(passed) => break,
            "if" | "ifdef" | "ifndef" | "elif" if depends_on_its_place(&directive.argument) => {
                break;
            }
            "if" | "ifdef" | "ifndef" => 1,
            "endif" if depth > 0 => -1,
            "elif" | "else" if depth > 0 => 0,
            "include" if directive.argument.starts_with(['<', '"']) => 0,
            "define" | "undef" => 0,
            "pragma" if PRAGMAS.iter().any(|it| directive.argument.starts_with(it)) => 0,
            _ => break,
        };
        end = start + directive.written.len();
        has_new_include |= directive.name == "include";
        lines.push(Line {
            number: source[..start].matches('\n').count() + 1,
            is_outermost: depth == 0,
            directive,
            end,
        });
        if depth == 0 && std::mem::take(&mut has_new_include) {
            complete = lines.len();
        }
    }
    lines.truncate(complete);
    lines
}

/// Compilers and standards disagree on what ends or joins lines, and so on where a comment ends.
fn may_be_read_otherwise(text: &str) -> bool {
    let has_lone_return = text
        .trim_end_matches('\r')
        .replace("\r\n", "")
        .contains('\r');
    has_lone_return
        || text
            .lines()
            .any(|line| ["\\", "??/"].iter().any(|it| line.trim_end().ends_with(it)))
}

fn depends_on_its_place(condition: &str) -> bool {
    [
        "__has_include",
        "__LINE__",
        "__COUNTER__",
        "__INCLUDE_LEVEL__",
    ]
    .iter()
    .any(|it| condition.contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(source: &str) -> Vec<usize> {
        Vec::from_iter(of(source).iter().map(|line| line.number))
    }

    #[test]
    fn it_ends_with_the_last_include_that_only_directives_precede() {
        assert_eq!(
            numbers("// 题目\r\n/* a\n * b **/\n#include<a>\r\n#define b\n"),
            [4]
        );
        assert_eq!(
            numbers("#define a\n#if a\n#include <a>\n#endif\nint x;\n#include <b>"),
            [1, 2, 3, 4]
        );
        assert_eq!(
            numbers("#include <a>\n#if a\n#include <b>\nint x;\n#endif"),
            [1]
        );
    }

    #[test]
    fn what_a_header_cannot_hold_ends_it() {
        for above in [
            "#pragma pack(1)\n",
            "#if __has_include(\"b.h\")\n#endif\n",
            "// ",
            "// a \\\n",
            "// a ??/ \r\n",
            "// a\r#define b\n",
            "/* a */ #if 0 /* b */\n",
            "/* a *\\\n/ #define b /* */\n",
        ] {
            assert_eq!(numbers(&format!("{above}#include<a.h>")), [0; 0], "{above}");
        }
    }
}
