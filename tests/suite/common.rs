//! Runs the `snl` binary in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_snl");

/// A path inside the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A folder that holds these rules as `game.snl`.
    pub fn with_game(rules: &str) -> Folder {
        let folder = Folder::new();
        folder.write("game.snl", rules);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.0.path()).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        command.env_remove("CI");
        command
    }

    #[track_caller]
    pub fn snl(&self, arguments: &[&str]) -> Run {
        self.snl_with_input(arguments, "")
    }

    #[track_caller]
    pub fn snl_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(arguments), input)
    }

    /// With 400 MB, and as few threads on every machine, since each has a stack.
    #[track_caller]
    pub fn snl_in_little_memory(&self, arguments: &[&str]) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -d 400000; exec "$0" "$@""#, BINARY]).args(arguments).current_dir(self.0.path());
        shell.env("NO_COLOR", "1").env("RAYON_NUM_THREADS", "2");
        Run::of(shell, "")
    }
}

impl Run {
    /// Fails the test if snl crashes.
    #[track_caller]
    fn of(mut command: Command, input: impl AsRef<[u8]>) -> Run {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that does not read its input closes the pipe.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!((0..=2).contains(&run.status), "{command:?} crashed: {}", run.stderr);
        run
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// The standard error of a run that must have failed with this status.
    #[track_caller]
    pub fn fails(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self.stderr
    }

    /// The last line of standard output.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.stdout.lines().last().unwrap_or_default())
            .unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }
}

/// Runs a line as a shell would.
#[track_caller]
pub fn run(folder: &Folder, line: &str) -> Run {
    let words = line.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    folder.snl(&words.collect::<Vec<_>>())
}
