//! What a front end may show of a game, and the game as a scenario.

use outwit_engine::best_effort::Shortfall;
use outwit_input::{Result, to_ron};
use outwit_kit::counted;
use outwit_proof::Written;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Outcome, Puzzle, Scene, Stop};

use super::replay::{Due, Game, Opponent, Standing};
use crate::SCENARIO_VERSION;
use crate::adversary::WrittenAdversary;
use crate::story::{Detail, Step, Story};
use crate::words::capitalised;

impl Standing {
    /// The game that stands so.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &AnyPuzzle {
        &self.game.instance.rules
    }

    fn is_player(&self) -> bool {
        matches!(self.game.opponent, Opponent::Adversary(_))
    }

    /// What the person is called, with their mark if the sides have marks.
    pub fn seat(&self) -> String {
        let instance = &self.game.instance;
        let name = instance.sides()[usize::from(!self.is_player())];
        match instance.kind().mark(instance).filter(|mark| self.is_player() && *mark != name) {
            Some(mark) => format!("{name} ({mark})"),
            None => name.into(),
        }
    }

    /// How the opponent's latest choices fell short of perfect play, if they did.
    pub fn caveat(&self) -> Option<&'static str> {
        self.shortfall.map(|shortfall| match shortfall {
            Shortfall::RandomStart => {
                "The hardest start is out of reach at this size, so this is a random one."
            }
            Shortfall::Searched => {
                "Perfect play is out of reach at this size, so your opponent takes the best that a \
                 short search finds."
            }
            Shortfall::Random => {
                "The worst opponent is out of reach at this size, so yours plays at random."
            }
        })
    }

    /// Whether the rest of the game depends on the seed, and not only on the record.
    pub fn uses_seed(&self) -> bool {
        !self.is_player() || self.game.instance.kind().uses_seed(self)
    }

    /// Whether the adversary leaves any of its choices to the seed.
    pub(crate) fn has_random_opponent(&self) -> bool {
        let Opponent::Adversary(spec) = &self.game.opponent else { return true };
        let is_worst = matches!(spec.name_in_play(&self.game.instance.entry), Ok(Some("worst")));
        !is_worst || self.shortfall == Some(Shortfall::Random)
    }

    /// Whether the adversary has any say.
    pub fn has_opponent(&self) -> bool {
        self.game.instance.kind().has_opponent(&self.game.instance)
    }

    /// The picture after this move and before the reply, where the kind shows one.
    pub fn preview(&self, mv: &str) -> Result<Option<Scene>> {
        self.game.instance.kind().preview(self, mv)
    }

    /// How the game has ended for the person.
    pub fn outcome(&self) -> Option<Outcome> {
        let Due::Over(outcome, _) = self.turn else { return None };
        Some(if self.is_player() { outcome } else { outcome.reversed() })
    }

    /// What the person is asked for: `start`, `move` or `reply`.
    pub fn wanted(&self) -> Option<&'static str> {
        match self.turn {
            Due::Start => Some("start"),
            Due::Move => Some("move"),
            Due::Reply(_) => Some("reply"),
            Due::Over(..) => None,
        }
    }

    /// Whether the person may see the true state and the replies.
    pub fn is_open(&self) -> bool {
        self.rules().shows_all() || !self.is_player() || self.outcome().is_some()
    }

    /// The start, where the player sees it and there was a choice of it.
    pub fn shown_start(&self) -> Option<Datum> {
        let instance = &self.game.instance;
        (instance.shows_all() && instance.needs_start()).then(|| self.referee.play().start.clone())
    }

    /// The position, where the person sees all of it and is to move.
    pub(crate) fn shown_position(&self) -> Option<Datum> {
        let is_shown = self.rules().shows_all() && matches!(self.turn, Due::Move);
        is_shown.then(|| self.referee.state().clone())
    }

    /// The length of the play so far.
    pub fn length(&self) -> u64 {
        self.referee.length()
    }

    /// The start and the rounds so far, with nothing in them that the person may not see.
    pub fn steps(&self) -> Vec<Step> {
        let (rules, play) = (self.rules(), self.referee.play());
        let mut steps = Story::new(&self.game.instance, play, None, Detail::Pictures).steps;
        if !self.is_open() {
            let views: Vec<_> = play.positions(rules).map(|(_, view)| view).collect();
            for step in &mut steps {
                let mv = step.round.checked_sub(1).map(|round| &play.rounds[round].0);
                let seen = mv.and_then(|mv| rules.seen_scene(mv, &views[step.round]));
                (step.reply, step.state, step.frames) =
                    (String::new(), String::new(), Vec::from_iter(seen));
            }
        }
        if matches!(self.turn, Due::Start) { Vec::new() } else { steps }
    }

    /// What the person sees now, as text and perhaps as a picture.
    pub fn sight(&self) -> (String, Option<Scene>) {
        let (rules, state, view) = (self.rules(), self.referee.state(), self.referee.view());
        match &self.turn {
            Due::Start => (String::new(), None),
            Due::Move => {
                let whole = || rules.scene(state).filter(|_| rules.shows_all());
                (rules.show_view(view), rules.view_scene(view).or_else(whole))
            }
            Due::Reply(mv) => {
                let reply = rules.replies(state, mv).next();
                let first =
                    reply.and_then(|reply| rules.frames(state, mv, &reply).into_iter().next());
                // The first frame of a round shows the move, and not yet the reply.
                let asked = first.filter(|_| !rules.show_move(mv).is_empty());
                (rules.show_state(state), asked.or_else(|| rules.scene(state)))
            }
            Due::Over(..) => (rules.show_state(state), rules.scene(state)),
        }
    }

    /// The strategy's move that waits for the person's reply.
    pub fn pending_move(&self) -> Option<String> {
        let Due::Reply(mv) = &self.turn else { return None };
        Some(self.rules().show_move(mv)).filter(|text| !text.is_empty())
    }

    /// The first of the person's legal choices.
    pub fn options(&self, most: usize) -> Vec<String> {
        let (rules, state, view) = (self.rules(), self.referee.state(), self.referee.view());
        match &self.turn {
            Due::Start => rules.starts().take(most).map(|it| rules.show_state(&it)).collect(),
            Due::Move => rules.moves(view).take(most).map(|it| rules.show_move(&it)).collect(),
            Due::Reply(mv) => {
                rules.replies(state, mv).take(most).map(|it| rules.show_reply(&it)).collect()
            }
            Due::Over(..) => Vec::new(),
        }
    }

    /// How the game stands, in a sentence.
    pub fn sentence(&self) -> String {
        let length = counted(self.length(), self.game.instance.entry.words.unit);
        let why = match &self.turn {
            Due::Over(_, Some(why)) => {
                format!(" {} fails: {why}.", capitalised(self.game.instance.sides()[0]))
            }
            _ => String::new(),
        };
        match self.outcome() {
            Some(_) if let Some(ending) = self.game.instance.kind().ending(self) => ending + &why,
            Some(Outcome::Win) => format!("You win, after {length}.{why}"),
            Some(Outcome::Loss) => format!("You lose, after {length}."),
            Some(Outcome::Draw) => format!("It is a draw, after {length}."),
            None if self.length() == 0 => "It is your turn.".into(),
            None => format!("{} so far.", capitalised(&length)),
        }
    }

    /// The game as a scenario that plays it again.
    pub fn scenario(&self) -> String {
        let (instance, rules, play) = (&self.game.instance, self.rules(), self.referee.play());
        let spoken =
            |texts: Vec<String>| texts.into_iter().filter(|text| !text.is_empty()).collect();
        let (mut moves, replies): (Vec<_>, _) =
            play.rounds.iter().map(|(mv, it)| (rules.show_move(mv), rules.show_reply(it))).unzip();
        if let Due::Over(_, Some(Stop::Illegal(mv, _))) = &self.turn {
            moves.push(mv.clone());
        }
        let start = instance.needs_start().then(|| rules.show_state(&play.start));
        let expect = match self.turn {
            Due::Over(outcome, None) => {
                format!("    expect: (outcome: {outcome:?}, length: {}),\n", self.length())
            }
            _ => String::new(),
        };
        format!(
            "Scenario(\n    version: {},\n    about: \"A saved game.\",\n{}    ask: Trace(\n        strategy: {},\n        adversary: {},\n    ),\n{expect})\n",
            SCENARIO_VERSION,
            instance.ron_fields(start.as_deref()),
            to_ron(&Written::Sequence(spoken(moves))),
            to_ron(&WrittenAdversary::Script(spoken(replies))),
        )
    }
}
