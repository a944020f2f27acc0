//! A scratch folder with the programs to measure, and the means to run them there.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Result;
use crate::timing::{Race, race, time};

pub struct Bench {
    /// The checkout.
    pub root: PathBuf,
    scratch: tempfile::TempDir,
    allowed_cpus: Vec<String>,
}

/// The value of a line like `VmHWM: 1234 kB` in a process's status file.
pub fn status_field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()
}

/// The kernel lists them like `0-3,8`.
fn allowed_cpus() -> Result<Vec<String>> {
    let status = fs::read_to_string("/proc/self/status")?;
    let list = status_field(&status, "Cpus_allowed_list:").unwrap_or("0");
    let mut cpus = Vec::new();
    for range in list.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        for cpu in first.parse::<u32>()?..=last.parse()? {
            cpus.push(cpu.to_string());
        }
    }
    Ok(cpus)
}

impl Bench {
    /// Builds every program, and pins this process to one CPU.
    pub fn prepare() -> Result<Self> {
        let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let bench = Self {
            root: crate_folder.join("../..").canonicalize()?,
            scratch: tempfile::tempdir()?,
            allowed_cpus: allowed_cpus()?,
        };
        bench.build_workspace()?;
        bench.build_baselines(&crate_folder.join("programs"))?;
        bench.pin(1)?;
        Ok(bench)
    }

    fn build_workspace(&self) -> Result<()> {
        let mut script = Command::new(self.root.join("run.sh"));
        time(script.stdout(Stdio::null()), 0)?;
        let benchmark = env::current_exe()?;
        let judge = benchmark.with_file_name("../quick/judge");
        symlink(judge, self.path("judge"))?;
        for name in ["tromino", "prime-grid"] {
            symlink(benchmark.with_file_name(name), self.path(name))?;
        }
        Ok(())
    }

    fn build_baselines(&self, sources: &Path) -> Result<()> {
        for name in [
            "floor",
            "sum",
            "prime_textbook",
            "tromino_textbook",
            "ask",
            "reply",
            "scan_all",
            "read_all",
        ] {
            let source = format!("{name}.c");
            fs::copy(sources.join(&source), self.path(&source))?;
            self.time(&format!("cc -O2 -o {name} {source}"))?;
        }
        Ok(())
    }

    pub fn cpu_count(&self) -> usize {
        self.allowed_cpus.len()
    }

    /// Pins this process, and so all that it starts, to `count` CPUs.
    pub fn pin(&self, count: usize) -> Result<()> {
        let cpus = self.allowed_cpus[self.cpu_count() - count..].join(",");
        self.time(&format!("taskset -cp {cpus} {}", std::process::id()))?;
        Ok(())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().ok_or("a file needs a folder")?)?;
        Ok(fs::write(path, content)?)
    }

    pub fn clear_cache(&self) {
        // There is none before the first run.
        let _ = fs::remove_dir_all(self.path("cache"));
    }

    /// Both sides get the same small environment. Cargo's `LD_LIBRARY_PATH` would slow every start
    /// of a baseline.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap_or_default();
        let mut command = if program.starts_with("./") {
            Command::new(self.path(program))
        } else {
            Command::new(program)
        };
        command
            .args(words)
            .current_dir(self.scratch.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .env_clear()
            .env("JUDGE_CACHE", self.path("cache"));
        for name in ["PATH", "HOME"] {
            if let Some(value) = env::var_os(name) {
                command.env(name, value);
            }
        }
        command
    }

    /// The seconds that a command takes. It must succeed.
    pub fn time(&self, line: &str) -> Result<f64> {
        time(&mut self.command(line), 0)
    }

    /// The peak memory of a command's largest process.
    pub fn peak_mib(&self, line: &str, exit_code: i32, input: Stdio) -> Result<f64> {
        let mut command = self.command(&format!("time -qf%M -o peak {line}"));
        time(command.stdin(input), exit_code)?;
        let kib: f64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(kib / 1024.0)
    }

    /// Races `oj test` against the `baseline` command, if `oj` is installed.
    pub fn race_oj(&self, arguments: &str, baseline: &str) -> Result<Option<Race>> {
        let time_quietly = |line: &str| time(self.command(line).stderr(Stdio::null()), 0);
        if time_quietly("oj --version").is_err() {
            return Ok(None);
        }
        let oj = format!("oj test {arguments}");
        let result = race(3, || time_quietly(&oj), || self.time(baseline))?;
        Ok(Some(result))
    }
}
