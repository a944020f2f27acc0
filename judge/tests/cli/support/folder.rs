//! A scratch folder to judge in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{HAS_SANDBOX, JUDGE, Ran, Running, eventually, system};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(
            tempfile::Builder::new()
                .prefix("judge-test-")
                .tempdir()
                .unwrap(),
        );
        for name in ["work", "tmp"] {
            fs::create_dir(folder.outer(name)).unwrap();
        }
        folder
    }

    /// Holds the problem `sum`, whose cases 1 to 3 add two numbers.
    pub fn with_sum() -> Self {
        let folder = Self::new();
        folder.sum_cases("sum");
        folder
    }

    pub fn sum_cases(&self, problem: &str) -> &Self {
        let cases = [
            ("1", "1 2\n", "3\n"),
            ("2", "2 2\n", "4\n"),
            ("3", "10 -4\n", "6\n"),
        ];
        for (name, input, answer) in cases {
            self.case(&format!("{problem}/{name}"), input, answer);
        }
        self
    }

    /// Beside the working folder: `tmp` and `cache`.
    pub fn outer(&self, name: &str) -> PathBuf {
        system::real_path(self.0.path()).join(name)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.outer("work").join(name)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.file(&format!("{name}.in"), input)
            .file(&format!("{name}.out"), answer)
    }

    /// A shell script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        system::write_script(self, name, body);
        self
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        system::link(target.as_ref(), &self.path(name));
        self
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name))
            .or_else(|_| fs::remove_dir_all(self.path(name)))
            .unwrap();
        self
    }

    /// Builds an executable outside the judge.
    pub fn compile(&self, name: &str, source: &str) -> &Self {
        self.file(&format!("{name}.c"), source).tool(
            "gcc",
            &["-O1", "-w", "-pthread", "-o", name, &format!("{name}.c")],
        );
        self
    }

    pub fn zip(&self, name: &str, entries: &[(&str, &str)]) -> &Self {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (path, content) in entries {
            let options = zip::write::SimpleFileOptions::default();
            match content.strip_prefix("-> ") {
                Some(target) => zip.add_symlink(*path, target, options).unwrap(),
                None => {
                    zip.start_file(*path, options).unwrap();
                    zip.write_all(content.as_bytes()).unwrap();
                }
            }
        }
        self.file(name, zip.finish().unwrap().into_inner())
    }

    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> Ran {
        Ran::of(self.command(program).args(arguments)).exits(0)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    pub fn entries(&self, name: &str) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(self.path(name))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        for name in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CARGO_TARGET_DIR",
            "JUDGE_WORKSPACE",
            "CLICOLOR_FORCE",
            "NO_COLOR",
            "JUDGE_LOCALE",
            "LANGUAGE",
            // They name folders that others change, which would outdate cached results.
            "LD_LIBRARY_PATH",
            "PYTHONPATH",
            "CLASSPATH",
            "NODE_PATH",
        ] {
            command.env_remove(name);
        }
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"LC_") {
                command.env_remove(name);
            }
        }
        for name in system::TEMPORARY_FOLDER_VARIABLES {
            command.env(name, self.outer("tmp"));
        }
        command
            // Tests write their own settings and checkers. Those of `trust.rs` take this away.
            .env("JUDGE_TRUST", "1")
            .env("LANG", "C.UTF-8")
            .env("JUDGE_CACHE", self.outer("cache"))
            .env("XDG_CONFIG_HOME", self.outer("config"));
        command
            .env("JUDGE_INVOKED_AS", "judge")
            .current_dir(self.path(""))
            .stdin(Stdio::null());
        command
    }

    /// Runs commands in namespaces of their own. Not every machine allows that, so a test may skip even in CI.
    #[cfg(unix)]
    pub fn unshared(
        &self,
        flags: &'static [&str],
        probe: &[&str],
    ) -> Option<impl Fn(&[&str]) -> Ran + use<'_>> {
        let run = move |command: &[&str]| {
            Ran::of(
                self.command("unshare")
                    .arg("--map-root-user")
                    .args(flags)
                    .args(command),
            )
        };
        let works = super::has(&["unshare"]) && run(probe).code == Some(0);
        if !works {
            super::say_skipped(&format!("`unshare {}` does not work here", flags.join(" ")));
        }
        works.then_some(run)
    }

    /// The judge with arguments as a shell would split them.
    pub fn judge(&self, arguments: &str) -> Command {
        let mut command = self.command(JUDGE);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// On a system without a sandbox, it adds `--no-sandbox` when the judge asks for that.
    pub fn run(&self, arguments: &str) -> Ran {
        let ran = Ran::of(&mut self.judge(arguments));
        let is_refused = ran.code == Some(2) && ran.stderr.contains("--no-sandbox");
        if HAS_SANDBOX || !is_refused || arguments.contains("sandbox") {
            return ran;
        }
        match arguments.split_once(" -- ") {
            Some((flags, command)) => self.run(&format!("{flags} --no-sandbox -- {command}")),
            None => self.run(&format!("{arguments} --no-sandbox")),
        }
    }

    /// [`Folder::run`] with `--suggest`. On a busy machine the search runs out of time, and is then made again.
    pub fn suggest(&self, arguments: &str) -> Ran {
        let run = || self.run(&format!("{arguments} --suggest"));
        let in_time = (0..3)
            .map(|_| run())
            .find(|ran| !ran.text().contains("in the time allowed"));
        in_time.unwrap_or_else(run)
    }

    /// [`Folder::run`] with `--format json`.
    pub fn json(&self, arguments: &str) -> Ran {
        match arguments.split_once(" -- ") {
            Some((flags, command)) => self.run(&format!("{flags} --format json -- {command}")),
            None => self.run(&format!("{arguments} --format json")),
        }
    }

    /// Starts the judge, with all that it prints going to the file `log`.
    pub fn start(&self, arguments: &str) -> Running {
        let log = fs::File::create(self.outer("log")).unwrap();
        Running(
            system::set_apart(&mut self.judge(arguments))
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        )
    }

    pub fn log(&self) -> String {
        self.read("../log")
    }

    #[track_caller]
    pub fn await_log(&self, words: &str, times: usize) {
        eventually(&format!("`{words}` is printed {times} times"), || {
            self.log().matches(words).count() >= times
        });
    }

    /// The processes whose command line names this folder.
    pub fn processes(&self) -> Vec<(i32, String)> {
        let mark = self.0.path().file_name().unwrap().to_str().unwrap();
        let mut processes = system::processes();
        processes.retain(|(_, command)| command.contains(mark));
        processes
    }

    #[track_caller]
    pub fn assert_nothing_left(&self) {
        assert_eq!((self.processes(), self.entries("../tmp")), (vec![], vec![]));
    }
}
