//! The local server behind the browser table. It owns the rules; the page draws what it is sent.

mod guard;
mod routes;

use crate::failure::Failure;
use crate::machine::MACHINE;
use crate::output::Output;
use guard::Guard;
use sandtable_engine::Scenario;
use sandtable_lobby::Lobby;
use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

const USUAL_PORT: u16 = 1879;
/// This many ports after the usual one are tried, so that a restarted server is found again.
const SPARE_PORTS: u16 = 20;
/// The most requests that are worked on at once.
const WORKERS: usize = 8;

#[derive(Clone, clap::Args)]
#[group(id = "serving")]
#[command(next_help_heading = "In the browser")]
pub(crate) struct Args {
    /// Listen on this port; 0 takes any that is free [default: 1879, or the next that is free]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// Print the link, and open no browser
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Serve a tablet on the home network too. The link then carries a token
    #[arg(long)]
    pub(crate) lan: bool,
    /// Keep games and results here [default: sandtable/games in your data folder]
    #[arg(long, value_name = "FOLDER", env = "SANDTABLE_GAMES_FOLDER")]
    pub(crate) games: Option<PathBuf>,
}

/// A port that has been taken, with nobody answering on it yet.
pub(crate) struct Server {
    listener: TcpListener,
    args: Args,
}

impl Args {
    /// `given` is the scenario that was named on the command line.
    pub(crate) fn lobby(&self, given: Option<Scenario>) -> Result<Lobby, Failure> {
        let usual = || Some(dirs::data_dir()?.join("sandtable").join("games"));
        let none =
            || Failure::Failed("there is no data folder for saves: name one with --games".into());
        Ok(Lobby::new(MACHINE, self.games.clone().or_else(usual).ok_or_else(none)?, given))
    }

    pub(crate) fn listen(&self) -> Result<Server, Failure> {
        let address = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let bind = |port| TcpListener::bind((address, port));
        let listener = match self.port {
            Some(port) => bind(port).map_err(|error| {
                Failure::Failed(match error.kind() {
                    ErrorKind::AddrInUse => {
                        format!("port {port} is in use: name another with --port, or leave it out")
                    }
                    _ => format!("cannot listen on port {port}: {error}"),
                })
            })?,
            None => (USUAL_PORT..USUAL_PORT + SPARE_PORTS)
                .find_map(|port| bind(port).ok())
                .map_or_else(|| bind(0), Ok)?,
        };
        Ok(Server { listener, args: self.clone() })
    }
}

impl Server {
    /// Serves until the program is stopped. `page` is the part of the link after its `#`.
    pub(crate) fn run(self, lobby: Lobby, page: &str, out: &mut Output) -> Result<(), Failure> {
        let guard = Guard::new(self.listener.local_addr()?.port(), self.args.lan)?;
        let links = guard.links(page);
        out.line(format_args!("Sandtable is at {}", links[0]))?;
        links[1..].iter().try_for_each(|link| out.line(format_args!("On your network: {link}")))?;
        let mut log = std::io::stderr();
        let _ = writeln!(
            log,
            "Games are saved as you go, in {}. Ctrl-C stops the server.",
            lobby.folder().display()
        );
        if !self.args.no_open && open::that_detached(&links[0]).is_err() {
            let _ = writeln!(log, "No browser could be opened: open the link yourself.");
        }
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            .build()?;
        let routes = routes::all(Arc::new(lobby), Arc::new(guard));
        Ok(runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })?)
    }
}
