//! `snl serve`.

use std::path::PathBuf;

use super::{Failure, Result};

/// Open the studio in a browser, and offer the HTTP API
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl serve
  snl serve house-rules.snl
  snl serve --new quiz.snl
  snl serve --port 0 --data games")]
pub(super) struct Serve {
    /// The rules that the studio opens with, and that Save writes
    #[arg(value_name = "RULES")]
    path: Option<PathBuf>,
    /// If there is no such file yet, begin from the classic game; Save makes the file
    #[arg(long, requires = "path")]
    new: bool,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7650)]
    port: u16,
    /// Keep games in this folder, so that they outlive the server
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// How long a client may stay idle, or take to send a request or to read an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
}

#[cfg(not(feature = "web"))]
impl Serve {
    pub fn run(self) -> Result {
        Err(Failure::left_out("the studio and HTTP API", "web"))
    }
}

#[cfg(feature = "web")]
mod serving {
    use std::io::{ErrorKind, IsTerminal};
    use std::net::{Ipv4Addr, TcpListener};
    use std::path::Path;
    use std::time::Duration;

    use super::{Failure, Result, Serve};
    use crate::cli::{input, output};
    use crate::game::front_ends::Input;
    use crate::source::Source;
    use crate::web::{FIRST_GAME, Library, ServedFile, Server};

    impl Serve {
        pub fn run(self) -> Result {
            let (library, file) = self.path.as_ref().map(|path| self.open(path)).transpose()?.unwrap_or_default();
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
                let why = if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
                Failure::usage(format!("cannot listen on port {}: {why}; `--port 0` picks a free one", self.port))
            })?;
            let cannot_serve = |error| Failure::usage(format!("cannot serve: {error}"));
            let address = format!("http://{}", listener.local_addr().map_err(cannot_serve)?);
            let key_is_for = match (&file, &self.data) {
                (Some(_), _) => Some("save"),
                (None, folder) => folder.as_ref().map(|_| "see the folder's games"),
            };
            let server = Server::new(library, file, Duration::from_secs(self.timeout.into())).map_err(cannot_serve)?;
            let with_key = format!("{address}/#key={}", server.key);
            if let Some(folder) = &self.data {
                let notes = server
                    .keep_games_in(folder)
                    .map_err(|error| Failure::usage(format!("cannot keep games in {}: {error}", folder.display())))?;
                notes.iter().for_each(output::note);
            }
            // A program adds its routes to the address, so it gets one without the key.
            match key_is_for {
                Some(purpose) if !std::io::stdout().is_terminal() => {
                    output::note(format_args!(
                        "to be able to {purpose}, open {with_key} in a browser; Ctrl-C stops the server"
                    ));
                    output::print(format_args!("{address}\n"))?;
                }
                _ => {
                    output::print(format_args!("{}\n", if key_is_for.is_some() { with_key } else { address }))?;
                    output::note("open this address in a browser; Ctrl-C stops the server");
                }
            }
            server.run(listener).map_err(cannot_serve)
        }

        /// Standard input, a built-in game and a board in another format are not files to save rules in.
        fn open(&self, path: &Path) -> Result<(Library, Option<ServedFile>)> {
            let is_new = self.new && path != "-" && !path.exists();
            let input = match is_new {
                true => Input::new(Source::new(path.to_string_lossy(), FIRST_GAME)),
                false => input::ExtraRules::default().input(path).map_err(|failure| match failure {
                    Failure::Message(status, why) if !path.exists() && !why.ends_with('?') && path != "-" => {
                        Failure::Message(status, format!("{why}; `--new` begins it"))
                    }
                    failure => failure,
                })?,
            };
            let can_be_saved = is_new || path != "-" && path.is_file() && !input.is_imported();
            let file = can_be_saved.then(|| ServedFile::new(path, output::write_whole)).transpose();
            let file = file.map_err(|error| Failure::usage(format!("cannot save to {}: {error}", path.display())))?;
            Ok((Library::serving(input.text(), path, can_be_saved), file))
        }
    }
}
