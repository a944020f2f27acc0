//! The students' pages and the teacher's.

use super::{PRODUCT, SUM, two_problems};
use crate::support::*;

const SECRETS: [&str; 3] = ["918273", "564738", "1483011"];
const OVERFLOWS: &str = "#include <stdio.h>\nint main(void) {\n    int a, b;\n    scanf(\"%d %d\", &a, &b);\n    \
    printf(\"%d\\n\", a * b % 1000 == 242 ? 33 : a * b);\n}\n";

fn with_secret() -> Option<Folder> {
    let folder = two_problems()?;
    folder
        .case("p/sample/1", "11 22\n", "33\n")
        .case("p/secret/1", "918273 564738\n", "1483011\n");
    Some(folder)
}

/// What a browser would show of it.
fn text_of(page: &str) -> String {
    let body = page.split_once("<body").expect("it is a page").1;
    let text = regex::Regex::new("<[^>]*>").unwrap().replace_all(body, "");
    text.replace("&#x2f;", "/")
        .replace("&#x27;", "'")
        .replace("&quot;", "\"")
}

#[track_caller]
fn assert_shows(page: &str, parts: &[&str]) {
    let text = text_of(page);
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn no_secret_reaches_a_page_by_any_way() {
    let Some(folder) = with_secret() else { return };
    let only_on_secret = |code: &str| {
        format!(
            "import sys\nline = input()\na = int(line.split()[0])\nif a == 11: print(33)\nelse: {code}\n"
        )
    };
    let programs = [
        ("echo", "print(input())".to_owned()),
        ("stderr", only_on_secret("sys.exit(line)")),
        (
            "chatty",
            only_on_secret("print(line, file=sys.stderr); print(sum(map(int, line.split())))"),
        ),
        ("raises", only_on_secret("raise ValueError(line)")),
        ("key", only_on_secret("print({}[a])")),
        ("opens", only_on_secret("open('/' + line, 'w')")),
        ("writes", only_on_secret("open(str(a), 'w').write(line)")),
        ("code", only_on_secret("sys.exit(a % 200)")),
    ];
    for (student, source) in &programs {
        folder.file(
            &format!("class/{student}/p.py"),
            format!("# by {student}!\n{source}"),
        );
    }
    let quotes_all = "import sys\ntexts = [open(path).read() for path in sys.argv[1:4]]\n\
        print(texts, file=sys.stderr)\nsys.exit(texts[1] != texts[2])\n";

    for settings in ["", "checker = \"check.py\""] {
        folder
            .file("p/check.py", quotes_all)
            .file("p/problem.toml", settings);
        folder
            .run("grade class p --feedback pages --html all.html")
            .exits(0)
            .says("feedback: 8 pages in pages");
        assert!(
            SECRETS
                .iter()
                .all(|secret| folder.read("all.html").contains(secret))
        );
        assert!(folder.read("all.html").contains("exit code 73"));
        for (student, _) in &programs {
            let page = folder.read(&format!("pages/{student}.html"));
            for secret in SECRETS.into_iter().chain(["code 73"]) {
                assert!(!page.contains(secret), "{secret} in:\n{}", text_of(&page));
            }
            assert_shows(&page, &[&format!("# by {student}!"), "secret/1"]);
            assert_eq!(page.matches("# by").count(), 1);
        }
        assert_shows(&folder.read("pages/echo.html"), &["sample/1", "11 22"]);
    }
}

#[test]
fn a_cause_spells_out_no_secret() {
    let Some(folder) = two_problems() else { return };
    let start = "import sys\na, b = map(int, input().split())\nif a == 1: print(3); sys.exit()\n";
    let forges = "exec(compile('\\n' * (a + b - 1) + '[][0]', __file__, 'exec'))\n";
    let numbers: String = (0..1000).map(|number| format!("n{number} ")).collect();
    let recurs =
        "exec(compile('\\n' * 3 + f'def n{a + b}(): n{a + b}()\\nn{a + b}()', __file__, 'exec'))";
    let programs = [
        ("beyond", forges.to_owned()),
        ("blank", format!("{forges}{}pass\n", "\n".repeat(1000))),
        (
            "long",
            (4..1000)
                .map(|line| format!("if a + b == {line}: [][0]\n"))
                .collect(),
        ),
        ("function", format!("{recurs}\n# {numbers}\n")),
        (
            "file",
            format!("open(f'n{{a + b}}', 'w').write('1')\n# {numbers}\n"),
        ),
        ("honest", "print([][a])\n".to_owned()),
    ];
    folder
        .case("p/样例/1", "1 2\n", "3\n")
        .case("p/sampled-big", "500 277\n", "777\n");
    for (student, rest) in &programs {
        folder.file(&format!("class/{student}/p.py"), format!("{start}{rest}"));
    }
    folder.run("grade class p --feedback pages").exits(0);
    for (student, _) in &programs {
        let page = folder.read(&format!("pages/{student}.html"));
        let told = text_of(page.split_once("<ol class=\"source\">").unwrap().0);
        assert!(!told.contains("777") && !told.contains("277"), "{told}");
        assert!(!page.contains("<mark>if a + b"));
    }
    assert_shows(&folder.read("pages/honest.html"), &["line 4:"]);
    assert_shows(&folder.read("pages/long.html"), &["Cause", "index"]);

    // What a sample shows is no secret.
    folder.case("p/样例/2", "7 9\n", "16\n");
    folder.run("grade class p --feedback pages").exits(0);
    assert_shows(&folder.read("pages/long.html"), &["line 16:", "7 9"]);
}

#[test]
fn a_page_marks_the_line_in_either_language() {
    let (Some(folder), true) = (with_secret(), has(&["gcc"])) else {
        return;
    };
    folder.files(
        "class",
        &[("ada/p.c", OVERFLOWS), ("bo/p.c", "#error <script>\n")],
    );
    folder.run("grade class p --feedback pages").exits(0);
    let page = folder.read("pages/ada.html");
    assert_shows(
        &page,
        &[
            "ada · 50/100",
            "line 5:",
            "overflows int",
            "1 case: the output is wrong",
        ],
    );
    assert!(page.contains("<mark>    printf(") && !page.contains(SECRETS[0]));
    let page = folder.read("pages/bo.html");
    assert_shows(&page, &["does not compile", "#error &lt;script&gt;"]);
    assert!(!page.contains("<script"));

    folder
        .run("grade class p --feedback pages --locale zh")
        .exits(0);
    assert_shows(&folder.read("pages/ada.html"), &["第 5 行", "输出不正确"]);
}

#[test]
fn a_slip_is_told_with_the_score_that_it_cost() {
    let Some(folder) = two_problems() else { return };
    let with_files =
        format!("import sys\nsys.stdin = open('sum.in')\nsys.stdout = open('sum.out', 'w')\n{SUM}");
    let files = [
        ("ada/sum.py", SUM),
        ("bo/sum.py.py", SUM),
        ("cy/sum.py.txt", PRODUCT),
        ("di/sum.py", &with_files),
        ("ed/smu.py", "print(0)"),
    ];
    folder.files("class", &files);
    let rows = ["ada: 100", "bo: 0", "cy: 0", "di: 0", "ed: 0"];
    let ran = folder.marks("class sum --feedback pages", &rows);
    ran.says("minor mistake: bo, sum: would score 100 with the right file name")
        .omits("minor mistake: ed");
    let page = |student: &str| folder.read(&format!("pages/{student}.html"));
    assert_shows(
        &page("bo"),
        &[
            "bo · 0/100",
            "would have scored 100/100 with the right file name",
            "print(a + b)",
        ],
    );
    assert_shows(&page("cy"), &["would have scored 50/100"]);
    assert_shows(
        &page("di"),
        &[
            "di · 0/100",
            "would have scored 100/100 with its input and output",
        ],
    );
    folder.marks("class sum", &rows).says("\"reused\":4");
}

#[test]
fn pages_replace_only_pages() {
    let Some(folder) = two_problems() else { return };
    folder
        .files("class", &[("ada/sum.py", SUM), ("bo/sum.py", SUM)])
        .file("pages/bo.html", "mine");
    let grade = |flags: &str| folder.run(&format!("grade class sum --feedback {flags}"));
    grade("pages")
        .exits(2)
        .says("bo.html: the judge did not write this file");
    grade("pages/bo.html")
        .exits(2)
        .says("give --feedback a folder");
    grade("class/pages")
        .exits(2)
        .says("lies among the students' files");
    grade("out --html out/ada.html")
        .exits(2)
        .says("would both write");
    grade("pages --student ada --no-sandbox")
        .exits(0)
        .says("without the sandbox");
    assert_eq!(
        (folder.read("pages/bo.html"), folder.entries("pages").len()),
        ("mine".into(), 2)
    );
}

#[test]
fn the_teachers_page_opens_with_what_to_teach() {
    let Some(folder) = two_problems() else { return };
    let files = [
        ("ada/sum.py", SUM),
        ("bo/sum.py", PRODUCT),
        ("cy/sum.py", "print(1 // 0)"),
        ("di/sum.py", "print(2 // 0)"),
        ("ed/.keep", ""),
    ];
    folder
        .files("class", &files)
        .run("grade class sum --html marks.html")
        .exits(0);
    let page = folder.read("marks.html");
    let opening = page.split_once("<h2 id=\"top\">").unwrap().0;
    let parts = [
        "4 of 5 judged · mean 37.5 · median 25",
        "full score1\n≥ 750\n≥ 501\n≥ 250\n&lt; 250\n02\nnot judged1",
        "13/4\n22/4",
        "2division by zerocy di",
        "1wrong answer, cause not knownbo",
    ];
    assert_shows(opening, &parts);
}

#[test]
fn a_new_counterexample_stands_in_for_a_secret_case() {
    let Some(folder) = with_secret() else { return };
    let wrong_when_large = "a, b = map(int, input().split())\nprint(a + b if a < 12 else -1)\n";
    let knows_the_secret = "a, b = map(int, input().split())\nprint(a + b + (a == 918273))\n";
    folder
        .case("p/secret/2", "5 7\n", "12\n")
        .file("p/ref.py", format!("# the reference\n{SUM}"))
        .file("p/problem.toml", "reference = \"ref.py\"")
        .files("class", &[("ada/p.py", wrong_when_large)]);
    folder.run("grade class p --feedback pages").exits(0);
    let page = text_of(&folder.read("pages/ada.html"));
    let example =
        regex::Regex::new(r"A small new input.*\n.*expected (\d+), got -1\nInput(\d+) (\d+)");
    let found = example.unwrap().captures(&page).expect(&page);
    let [sum, a, b] = found
        .extract()
        .1
        .map(|number| number.parse::<u64>().unwrap());
    assert!(a >= 12 && a + b == sum, "{page}");
    assert!(!SECRETS.iter().any(|secret| page.contains(secret)) && !page.contains("the reference"));

    // A generator may well make a secret value again.
    folder
        .file("p/gen.py", "print(918273, 4)")
        .file(
            "p/problem.toml",
            "reference = \"ref.py\"\ngenerator = \"gen.py\"",
        )
        .file("class/ada/p.py", knows_the_secret);
    folder.run("grade class p --feedback pages").exits(0);
    assert!(!folder.read("pages/ada.html").contains("A small new input"));
}
