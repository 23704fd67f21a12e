//! `snl serve`.

use std::path::PathBuf;

use super::{Failure, Result};

/// Open the studio in a browser, and offer the HTTP API
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl serve
  snl serve house-rules.snl
  snl serve --port 0 --data games")]
pub(super) struct Serve {
    /// The rules that the studio opens with; the file is read once, and never written
    #[arg(value_name = "RULES")]
    path: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7650)]
    port: u16,
    /// Keep games in this folder, so that they outlive the server
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Serve {
    #[cfg(feature = "web")]
    pub fn run(self) -> Result {
        use std::io::ErrorKind;
        use std::net::{Ipv4Addr, TcpListener};

        use super::{input, output};
        use crate::web::{Library, Server};

        let library = match &self.path {
            Some(path) => Library::serving(input::ExtraRules::default().input(path)?, path),
            None => Library::default(),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            let why = if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
            Failure::usage(format!("cannot listen on port {}: {why}; `--port 0` picks a free one", self.port))
        })?;
        let mut server = Server::new(library);
        if let Some(folder) = &self.data {
            let notes = server
                .keep_games_in(folder)
                .map_err(|error| Failure::usage(format!("cannot keep games in {}: {error}", folder.display())))?;
            notes.iter().for_each(output::note);
        }
        let cannot_serve = |error| Failure::usage(format!("cannot serve: {error}"));
        output::print(format_args!("http://{}\n", listener.local_addr().map_err(cannot_serve)?))?;
        output::note("open this address in a browser; Ctrl-C stops the server");
        server.run(listener).map_err(cannot_serve)
    }

    #[cfg(not(feature = "web"))]
    pub fn run(self) -> Result {
        Err(Failure::left_out("the studio and HTTP API", "web"))
    }
}
