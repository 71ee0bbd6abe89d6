//! `play`: a game in the terminal, a line at a time, so that it works over a pipe too.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;

use outwit_query::{
    AdversarySpec, Error, Game, Opponent, Result, Standing, Status, capitalised, draw,
};
use outwit_registry::{Outcome, Stop};
use outwit_system::write_atomically;

use crate::args::commands::PlayArgs;
use crate::session::Session;
use crate::suggest;
use crate::terminal::{Tone, brief, paint, say};

const HELP: &str = "Type a choice, or one of: moves, hint, undo, restart, save FILE, help, quit.";
const OPTIONS_ALWAYS_SHOWN: usize = 12;
const OPTIONS_ON_REQUEST: usize = 200;
const HINT_ROWS: usize = 10;

struct Table<'a> {
    session: &'a Session,
    standing: Arc<Standing>,
    optimum: Option<String>,
    /// The last thing that was said of the opponent's limits.
    caveat: Option<&'static str>,
}

pub(super) fn play(args: PlayArgs, session: &Session) -> Result<Status> {
    if session.json {
        return Err(Error::input("`play` has no JSON form").help("`hint` and `trace` have"));
    }
    let mut setup = args.puzzle.setup(&session.registry)?;
    let standing = session.run(move |job| {
        let (strategy, seed) = (args.strategy.given()?, args.puzzle.seed.unwrap_or(0));
        if let Some(strategy) = &strategy {
            setup.side = setup.side.or(strategy.side(&setup.entry)?);
        }
        let opponent = strategy.map_or(
            Opponent::Adversary(AdversarySpec::argument(&args.adversary)?),
            Opponent::Strategy,
        );
        Game::new(setup.build()?, opponent, seed, args.think.patience()).stand(job)
    })?;
    let mut table = Table { session, standing: Arc::new(standing), optimum: None, caveat: None };
    table.greet()?;
    while let Some(line) = table.prompt()? {
        match table.obey(line.trim()) {
            Ok(true) => {}
            Ok(false) => break,
            Err(error)
                if *error.stop() == Stop::Closed || error.status() == Status::Interrupted =>
            {
                return Err(error);
            }
            Err(error) => say(paint(Tone::Bad, &format!("{}.", capitalised(&brief(&error)))))?,
        }
    }
    Ok(Status::Answered)
}

impl Table<'_> {
    fn greet(&mut self) -> Result<()> {
        let (instance, seat) = (&self.standing.game().instance, self.standing.seat());
        say(format!("{}\n\nYou are {seat}. {HELP}", textwrap::fill(instance.entry.about, 100)))?;
        self.find_optimum();
        self.show(0)
    }

    /// The optimum is a nicety, which the game can do without.
    fn find_optimum(&mut self) {
        let standing = self.standing.clone();
        self.optimum = self.session.run(move |job| standing.optimum(job)).ok().flatten();
    }

    /// Prints the rounds from this one on, and then where the game stands.
    fn show(&mut self, from_round: usize) -> Result<()> {
        if let Some(caveat) = self.standing.caveat().filter(|&it| self.caveat != Some(it)) {
            self.caveat = Some(caveat);
            say(caveat)?;
        }
        let (standing, sides) = (&self.standing, self.standing.game().instance.sides());
        let steps = standing.steps();
        let reveals = standing.outcome().is_some() && !standing.game().instance.shows_all();
        if reveals {
            say("\nThis is what happened.")?;
        }
        let mut is_drawn = false;
        for step in steps.iter().filter(|step| reveals || step.round >= from_round.max(1)) {
            is_drawn = step.is_drawn_in_text();
            say(match standing.is_open() || is_drawn {
                true => format!("\n{}", step.text(sides)),
                false => format!("\n{}", step.heading(sides)),
            })?;
        }
        let pending =
            standing.pending_move().map(|mv| format!("\n{} plays {mv}.", capitalised(sides[0])));
        match standing.sight() {
            _ if is_drawn && pending.is_none() => {}
            (_, Some(scene)) if scene.is_printed => {
                say(format!("{}\n{}", pending.unwrap_or_default(), draw(&scene)))?
            }
            (text, _) => say(format!("{}\n{text}", pending.unwrap_or_default()))?,
        }
        let optimum = self.optimum.as_ref().map(|optimum| format!(" {}.", capitalised(optimum)));
        let tone = match standing.outcome() {
            Some(Outcome::Win) => Tone::Good,
            Some(Outcome::Loss) => Tone::Bad,
            _ => Tone::Strong,
        };
        say(format!("\n{}{}", paint(tone, &standing.sentence()), optimum.unwrap_or_default()))?;
        self.list_options(OPTIONS_ALWAYS_SHOWN)
    }

    fn list_options(&self, most: usize) -> Result<()> {
        let mut options = self.standing.options(most + 1);
        if options.len() > most {
            options[most] = "…".into();
        }
        match self.standing.wanted() {
            Some(_) => say(format!("Choices: {}", options.join(", "))),
            None => say("You may undo, restart, save FILE or quit."),
        }
    }

    /// The next line, or `None` at the end of the input.
    fn prompt(&self) -> Result<Option<String>> {
        const LONGEST_LINE: u64 = 1 << 20;
        let mut stdout = io::stdout();
        let _ = write!(stdout, "{}> ", self.standing.wanted().unwrap_or_default())
            .and_then(|()| stdout.flush());
        let mut line = Vec::new();
        let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned();
        if !io::stdin().is_terminal() || line.is_empty() {
            say(line.trim())?;
        }
        Ok(read.is_ok_and(|bytes| bytes > 0).then_some(line))
    }

    /// Does what a line says, and returns whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let mut choices = self.standing.game().choices.clone();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let is_choice =
            self.standing.options(OPTIONS_ON_REQUEST).iter().any(|option| option == line);
        match (word.to_lowercase().as_str(), rest.trim()) {
            _ if is_choice => self.go_to([choices, vec![line.into()]].concat())?,
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(false),
            ("help" | "?", "") => say(HELP)?,
            ("moves", "") => self.list_options(OPTIONS_ON_REQUEST)?,
            ("hint", "") => {
                let standing = self.standing.clone();
                say(self.session.run(move |job| standing.hint(job))?.text(HINT_ROWS))?;
            }
            ("undo", "") => {
                choices.pop().ok_or_else(|| Error::input("there is nothing to undo"))?;
                self.go_to(choices)?;
            }
            ("restart", "") => self.go_to(Vec::new())?,
            ("save", "") => return Err(Error::input("name a file, as in `save game.ron`")),
            ("save", path) => self.save(Path::new(path))?,
            _ => self.go_to([choices, vec![line.into()]].concat())?,
        }
        Ok(true)
    }

    fn go_to(&mut self, choices: Vec<String>) -> Result<()> {
        let is_onward = choices.len() > self.standing.game().choices.len();
        let next_round = self.standing.steps().last().map_or(0, |step| step.round + 1);
        let picks_start = self.standing.wanted() == Some("start");
        let game = Game { choices, ..self.standing.game().clone() };
        self.standing = Arc::new(self.session.run(move |job| game.stand(job))?);
        if picks_start {
            self.find_optimum();
        }
        self.show(if is_onward { next_round } else { usize::MAX })
    }

    fn save(&self, path: &Path) -> Result<()> {
        if path.exists() {
            return Err(Error::input(format!(
                "the file {} exists already; choose another name",
                path.display()
            )));
        }
        write_atomically(path, |file| file.write_all(self.standing.scenario().as_bytes()))?;
        say(format!("Saved. `{}` plays it again.", suggest::about_file("run", path)))
    }
}
