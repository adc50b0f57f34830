//! The SQLite file. Each game is committed as it ends, so a killed run loses only those under way.

use super::TournamentError;
use super::ledger::Ledger;
use super::plan::Plan;
use crate::Summary;
use rusqlite::{Connection, ErrorCode, OpenFlags, params};
use sandtable_engine::{Digest, Forfeit, Outcome, Side, printable};
use serde::Serialize;
use std::cell::OnceCell;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Marks the file as ours: the letters `Sand`.
const APPLICATION: i32 = 0x5361_6e64;
/// The version of the format that this build writes, and the newest that it reads.
const FORMAT: i32 = 1;
const LARGEST_MOVES: u64 = 256 << 20;

const SCHEMA: &str = "
CREATE TABLE tournament (plan TEXT NOT NULL, shard INTEGER NOT NULL, shards INTEGER NOT NULL);
CREATE TABLE scenarios (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE agents (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE games (
    game INTEGER PRIMARY KEY, pair INTEGER NOT NULL, seed TEXT NOT NULL,
    scenario INTEGER NOT NULL, first INTEGER NOT NULL, second INTEGER NOT NULL,
    score REAL NOT NULL, first_points INTEGER NOT NULL, second_points INTEGER NOT NULL,
    steps INTEGER NOT NULL, digest TEXT NOT NULL, forfeit TEXT, moves BLOB NOT NULL
);";

/// Writes a game's moves as compressed JSON, which a later version can still read.
#[derive(Default)]
pub(super) struct Packer {
    text: Vec<u8>,
    compressor: zstd::bulk::Compressor<'static>,
}

impl Packer {
    pub(super) fn pack(&mut self, moves: &impl Serialize) -> Result<Vec<u8>, TournamentError> {
        self.text.clear();
        let packed =
            serde_json::to_writer(&mut self.text, moves).map_err(Into::into).and_then(|()| {
                self.compressor.set_compression_level(1)?;
                self.compressor.compress(&self.text)
            });
        packed.map_err(|error| TournamentError::Storage(format!("cannot pack a game: {error}")))
    }
}

pub(super) struct Store {
    connection: Connection,
    path: PathBuf,
    pub(super) plan: Plan,
    pub(super) shard: [u32; 2],
}

pub(super) fn is_sqlite(path: &Path) -> bool {
    let mut start = [0; 16];
    let read = || File::open(path)?.read_exact(&mut start);
    path.is_file() && { read }().is_ok() && start == *b"SQLite format 3\0"
}

fn damaged(path: &Path, why: impl std::fmt::Display) -> TournamentError {
    TournamentError::Invalid(format!("{} is damaged: {why}", path.display()))
}

fn unwritable(path: &Path, error: rusqlite::Error) -> TournamentError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(path, error),
        _ => TournamentError::Storage(format!("cannot write {}: {error}", path.display())),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // A leading `./` keeps a name such as `:memory:` from meaning anything else.
    let connection = Connection::open_with_flags(
        Path::new(".").join(path),
        flags | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(Duration::from_secs(30))?;
    Ok(connection)
}

/// Connects to a database that exists, even in a folder that cannot be written.
///
/// A run that was killed leaves it in need of a log, and of an index to that, which SQLite cannot
/// make there. Then no run is using it, so it is safe to read without locks.
fn connect_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let probe = |connection: Connection| {
        connection.query_row("PRAGMA schema_version", [], |_| Ok(())).map(|()| connection)
    };
    let usual = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(probe);
    let code = usual.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
    let (Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly), Ok(mut file)) =
        (code, path.canonicalize().map(PathBuf::into_os_string))
    else {
        return usual;
    };
    let escaped: String =
        file.as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    file.push("-wal");
    let how = match Path::new(&file).metadata().is_ok_and(|log| log.len() > 0) {
        true if cfg!(windows) => "vfs=win32-none",
        true => "vfs=unix-none",
        false => "immutable=1",
    };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?{how}"), flags)?;
    // This keeps the log's index in memory.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    probe(connection)
}

impl Store {
    pub(super) fn open(path: &Path) -> Result<Self, TournamentError> {
        let foreign =
            || TournamentError::Invalid(format!("{} is not a result database", path.display()));
        let readable = |file: Metadata| file.is_file().then(|| File::open(path)).transpose();
        path.metadata().and_then(readable).map_err(|error| {
            TournamentError::Invalid(format!("cannot read {}: {error}", path.display()))
        })?;
        if !is_sqlite(path) {
            return Err(foreign());
        }
        let connection = connect_to_read(path).map_err(|error| damaged(path, error))?;
        let mark = |name| {
            connection
                .pragma_query_value(None, name, |row| row.get::<_, i32>(0))
                .map_err(|error| damaged(path, error))
        };
        match (mark("application_id")?, mark("user_version")?) {
            (APPLICATION, FORMAT) => {}
            (APPLICATION, format) => {
                return Err(TournamentError::Invalid(format!(
                    "{} is a result database of format {format}; this version of Sandtable reads format {FORMAT}",
                    path.display()
                )));
            }
            _ => return Err(foreign()),
        }
        let head = connection.query_row("SELECT plan, shard, shards FROM tournament", [], |row| {
            Ok((row.get::<_, String>(0)?, [row.get(1)?, row.get(2)?]))
        });
        let (plan, shard) = head.map_err(|error| damaged(path, error))?;
        let plan: Plan = serde_json::from_str(&plan).map_err(|error| damaged(path, error))?;
        plan.check(shard).map_err(|error| damaged(path, error))?;
        Ok(Self { connection, path: path.into(), plan, shard })
    }

    /// The database of this tournament, made if there is none. Any other file is left as it is.
    pub(super) fn for_plan(
        path: &Path,
        plan: &Plan,
        shard: [u32; 2],
    ) -> Result<Self, TournamentError> {
        // A kill while it is being made may leave a database with no tables.
        let may_be_new =
            is_sqlite(path) || !path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
        let store = match Self::open(path) {
            Err(_) if may_be_new => {
                Self::create(path, plan, shard).map_err(|error| unwritable(path, error))?;
                Self::open(path)?
            }
            opened => opened?,
        };
        if let Some(what) =
            store.plan.difference(plan).or((store.shard != shard).then_some("another shard"))
        {
            return Err(TournamentError::Invalid(format!(
                "{} holds a different tournament, with {what}; name another file",
                path.display()
            )));
        }
        Ok(store)
    }

    /// Refuses players other than those of its games. With no games yet, it takes on the new ones.
    pub(super) fn admit_players(&mut self, plan: &Plan) -> Result<(), TournamentError> {
        let Some(change) = self.plan.changed_player(plan) else { return Ok(()) };
        let count = "SELECT EXISTS (SELECT 1 FROM games)";
        let has_games = self.connection.query_row(count, [], |row| row.get(0));
        if has_games.map_err(|error| damaged(&self.path, error))? {
            let why = format!("{} holds the games of other players: {change}", self.path.display());
            return Err(TournamentError::ChangedPlayer(why));
        }
        self.plan.clone_from(plan);
        let text = serde_json::to_string(plan).unwrap_or_default();
        let updated = self.connection.execute("UPDATE tournament SET plan = ?", [text]);
        updated.map(drop).map_err(|error| unwritable(&self.path, error))
    }

    /// Gets ready to be added to.
    pub(super) fn begin(&self) -> Result<(), TournamentError> {
        // With a log, a commit is one write and no wait for the disk. A power cut may lose the last
        // games, but cannot damage the file.
        let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000;";
        self.connection.execute_batch(settings).map_err(|error| unwritable(&self.path, error))
    }

    /// Does nothing to a database that has any table.
    fn create(path: &Path, plan: &Plan, [shard, shards]: [u32; 2]) -> rusqlite::Result<()> {
        let mut connection =
            connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        let new = connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        if new.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get::<_, i64>(0))? > 0
        {
            return Ok(());
        }
        new.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
        ))?;
        let text = serde_json::to_string(plan).unwrap_or_default();
        new.execute("INSERT INTO tournament VALUES (?, ?, ?)", params![text, shard, shards])?;
        for (id, ground) in plan.scenarios.iter().enumerate() {
            new.execute("INSERT INTO scenarios VALUES (?, ?)", params![id, ground.name])?;
        }
        for (id, name) in plan.agents.iter().enumerate() {
            new.execute("INSERT INTO agents VALUES (?, ?)", params![id, name])?;
        }
        new.commit()
    }

    /// Makes it one file again, which can be copied or read from a folder that cannot be written.
    /// If another program has it open, the last to close it does that.
    pub(super) fn close(self) -> Result<(), TournamentError> {
        let _ = self.connection.busy_timeout(Duration::ZERO);
        let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
        self.connection.close().map_err(|(_, error)| unwritable(&self.path, error))
    }

    /// Says whether the game was new.
    pub(super) fn add(
        &mut self,
        number: u64,
        game: &Summary,
        moves: &[u8],
    ) -> Result<bool, TournamentError> {
        let (fixture, Outcome { points, .. }) = (self.plan.fixture(number), game.outcome);
        let row = params![
            number,
            fixture.round,
            fixture.seed.to_string(),
            fixture.scenario,
            fixture.agents[0],
            fixture.agents[1],
            game.outcome.score(Side::First),
            points[0],
            points[1],
            game.steps,
            game.digest.to_string(),
            game.forfeit.as_ref().map(|forfeit| &forfeit.reason),
            moves,
        ];
        let insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let added =
            self.connection.prepare_cached(insert).and_then(|mut insert| insert.execute(row));
        added.map(|rows| rows > 0).map_err(|error| unwritable(&self.path, error))
    }

    /// Does `work` as one transaction.
    pub(super) fn at_once(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), TournamentError>,
    ) -> Result<(), TournamentError> {
        self.connection.execute_batch("BEGIN").map_err(|error| unwritable(&self.path, error))?;
        work(self)?;
        self.connection.execute_batch("COMMIT").map_err(|error| unwritable(&self.path, error))
    }

    /// Hands over each game in this range of numbers, in order, with its packed moves if they are wanted.
    pub(super) fn each<E: From<TournamentError>>(
        &self,
        numbers: std::ops::RangeInclusive<u64>,
        with_moves: bool,
        mut take: impl FnMut(u64, Summary, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let fault = |error: rusqlite::Error| damaged(&self.path, error);
        let query = format!(
            "SELECT game, score, first_points, second_points, steps, digest, forfeit, {} FROM games WHERE game BETWEEN ? AND ? ORDER BY game",
            if with_moves { "moves" } else { "x''" }
        );
        let mut query = self.connection.prepare(&query).map_err(fault)?;
        let range = [*numbers.start(), *numbers.end()].map(|number| number.min(i64::MAX as u64));
        let mut rows = query.query(range).map_err(fault)?;
        let defiable = vec![OnceCell::new(); self.plan.scenarios.len()];
        while let Some(row) = rows.next().map_err(fault)? {
            let columns: (u64, f64, i32, i32, usize, String, Option<String>, Vec<u8>) =
                row.try_into().map_err(fault)?;
            let (number, score, first, second, steps, digest, forfeit, moves) = columns;
            let loser = if score == 0.0 { Side::First } else { Side::Second };
            let forfeit = forfeit.map(|reason| Forfeit::new(loser, printable(&reason)));
            let mut outcome = if forfeit.is_some() {
                Outcome::forfeited_by(loser)
            } else {
                Outcome::on_points([first, second])
            };

            let planned = self.plan.place_of(number, self.shard).is_some();
            let can_defy = || {
                let at = self.plan.fixture(number).scenario;
                *defiable[at].get_or_init(|| self.plan.scenarios[at].can_defy_the_points())
            };
            if planned && score != 0.5 && outcome.score(Side::First) != score && can_defy() {
                outcome.winner = Some(!loser);
            }
            let sound = outcome.score(Side::First) == score && planned;
            let digest = Digest::try_from(digest).ok().filter(|_| sound);
            let digest = digest
                .ok_or_else(|| damaged(&self.path, format!("game {number} is impossible")))?;
            take(number, Summary::new(outcome, steps, digest, forfeit), &moves)?;
        }
        Ok(())
    }

    pub(super) fn tally(&self, ledger: &mut Ledger) -> Result<(), TournamentError> {
        self.each(0..=u64::MAX, false, |number, game, _| {
            self.plan
                .place_of(number, self.shard)
                .into_iter()
                .zip([game])
                .for_each(|(place, game)| ledger.add(place, game));
            Ok(())
        })
    }

    pub(super) fn unpack<T: serde::de::DeserializeOwned>(
        &self,
        moves: &[u8],
    ) -> Result<T, TournamentError> {
        let text = zstd::stream::Decoder::new(moves).map_err(|error| damaged(&self.path, error))?;
        serde_json::from_reader(std::io::BufReader::new(text.take(LARGEST_MOVES)))
            .map_err(|error| damaged(&self.path, error))
    }
}
