//! A question as the user put it. The command line, scenarios, the page and Python all fill one in.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use outwit_input::{Error, Place, Result, Text, same_name, unknown};
use outwit_kit::read_number;
use outwit_registry::Params;

use crate::adversary::{AdversarySpec, WrittenAdversary};
use crate::instance::Setup;
use crate::kinds;
use crate::pattern::PatternRequest;
use crate::phrase::Word;
use crate::question::flags::{
    ADVERSARY, COMMON, ENGINE, MAX_ROUNDS, OUTCOME_ONLY, SEED, SIDE, START, STRATEGY,
};
use crate::question::{Flag, Question, Takes};
use crate::story::Detail;
use crate::strategy::{RULE, StrategySpec};

/// A flag's value, in the form in which a front end has it.
#[derive(Clone, Debug)]
pub enum Given {
    /// The flag is only switched on.
    On,
    /// As it is typed.
    Typed(Text),
    /// A list of such.
    List(Vec<Text>),
    /// RON in a file.
    Ron(Place),
}

impl Given {
    /// A value as it is typed.
    pub fn typed(value: impl ToString) -> Self {
        Self::Typed(Text::argument(value.to_string()))
    }

    /// The texts that a flag keeps; `None` where RON says that it is not given.
    fn read(self, flag: Flag) -> Result<Option<Vec<Text>>> {
        let at = |place: &Place, value: String| vec![Text { value, place: place.clone() }];
        Ok(match (self, flag.takes) {
            (Self::On, Takes::Nothing) => Some(Vec::new()),
            (Self::List(items), Takes::Texts(_)) => Some(items).filter(|it| !it.is_empty()),
            (Self::Typed(text), Takes::Number) => {
                let number = read_number(&text.value).and_then(|it| u64::try_from(it).ok());
                let wanted =
                    format!("`{}` takes a whole number, as in 1000, 1e6 or 2^20", flag.name);
                let number = number.ok_or_else(|| Error::input(wanted).at(&text.place))?;
                Some(at(&text.place, number.to_string()))
            }
            (Self::Typed(text), Takes::Text(_) | Takes::Texts(_) | Takes::Name) => Some(vec![text]),
            (Self::Ron(place), Takes::Nothing) => {
                place.parse::<Option<bool>>()?.filter(|&is_on| is_on).map(|_| Vec::new())
            }
            (Self::Ron(place), Takes::Number) => {
                place.parse::<Option<u64>>()?.map(|number| at(&place, number.to_string()))
            }
            (Self::Ron(place), Takes::Texts(_)) if place.opens_with("[") => {
                let located = |value: String| Text { place: place.locate(&value), value };
                Some(place.parse::<Vec<String>>()?.into_iter().map(located).collect())
            }
            (Self::Ron(place), _) => {
                place.parse::<Option<String>>()?.map(|value| at(&place.locate(&value), value))
            }
            _ => return Err(Error::input(format!("`{}` cannot take this value", flag.name))),
        })
    }
}

/// A question as the user put it.
#[derive(Clone)]
pub struct Request {
    /// The puzzle.
    pub setup: Setup,
    /// What is asked of it.
    pub question: &'static Question,
    /// The strategy that it is about.
    pub strategy: Option<StrategySpec>,
    /// Whom that plays against, in place of `worst`.
    pub adversary: Option<AdversarySpec>,
    /// How much of the play will be read.
    pub detail: Detail,
    /// The cases, where the question is `pattern`.
    pub(crate) pattern: Option<Arc<PatternRequest>>,
    values: BTreeMap<&'static str, Vec<Text>>,
}

impl Request {
    /// The question with this name, with nothing else fixed.
    pub fn new(setup: Setup, question: &Text) -> Result<Self> {
        let question =
            kinds::question(&setup.entry, question).map_err(|it| it.at(&setup.puzzle.place))?;
        Ok(Self::bare(setup, question))
    }

    pub(crate) fn bare(setup: Setup, question: &'static Question) -> Self {
        let (strategy, adversary, detail, pattern, values) = Default::default();
        Self { setup, question, strategy, adversary, detail, pattern, values }
    }

    /// The same about the same puzzle, with only the flags that the other question has too.
    pub(crate) fn ask_instead(&self, question: &str) -> Result<Self> {
        let mut other = Self {
            question: kinds::question(&self.setup.entry, &Text::argument(question))?,
            ..self.clone()
        };
        let flags = other.question.flags.iter().chain(COMMON);
        other.values.retain(|name, _| flags.clone().any(|flag| flag.name == *name));
        Ok(other)
    }

    /// Gives the flag with this name a value.
    pub fn set(&mut self, name: &Text, given: Given) -> Result<()> {
        let mut all = self.question.flags.iter().chain(COMMON).chain(kinds::flags());
        let Some(&flag) = all.find(|flag| same_name(flag.name, &name.value)) else {
            let known = self.question.flags.iter().chain(COMMON).map(|it| it.name).collect_vec();
            return Err(unknown("option", &name.value, &known).at(&name.place));
        };
        let is_given = match (flag, given) {
            (STRATEGY, Given::Ron(place)) if place.opens_with(RULE) => {
                self.strategy = Some(StrategySpec::rule(&place)?);
                true
            }
            (STRATEGY, Given::Ron(place)) => {
                let written: Option<_> = place.parse()?;
                self.strategy = written.map(|it| StrategySpec::written(&place, it)).transpose()?;
                self.strategy.is_some()
            }
            (ADVERSARY, Given::Ron(place)) => {
                self.adversary = Some(AdversarySpec { written: place.parse()?, place });
                true
            }
            (ADVERSARY, Given::List(replies)) => {
                let replies = replies.into_iter().map(|reply| reply.value).collect_vec();
                let place = Place::argument(replies.join("; "));
                self.adversary =
                    Some(AdversarySpec { written: WrittenAdversary::Script(replies), place });
                true
            }
            (_, given) => {
                given.read(flag)?.map(|texts| self.keep(flag, texts)).transpose()?.is_some()
            }
        };
        if is_given { self.require(flag).map_err(|error| error.at(&name.place)) } else { Ok(()) }
    }

    /// As [`set`](Self::set), for a flag that the program names.
    pub fn with(mut self, flag: Flag, given: Given) -> Result<Self> {
        self.set(&Text::argument(flag.name), given).map(|()| self)
    }

    fn keep(&mut self, flag: Flag, mut texts: Vec<Text>) -> Result<()> {
        match flag {
            START => self.setup.start = texts.pop(),
            ENGINE => self.setup.engine = texts.pop(),
            SIDE => self.setup.side = Some(Setup::side(&texts[0])?),
            STRATEGY => self.strategy = Some(StrategySpec::argument(&texts[0].value)?),
            ADVERSARY => self.adversary = Some(AdversarySpec::argument(&texts[0].value)?),
            _ => drop(self.values.insert(flag.name, texts)),
        }
        Ok(())
    }

    fn require(&self, flag: Flag) -> Result<()> {
        if self.question.takes(flag) {
            return Ok(());
        }
        let takers = kinds::of(&self.setup.entry).questions().iter().filter(|it| it.takes(flag));
        let takers = takers.map(|it| format!("`{}`", it.name)).join(", ");
        let error = Error::input(format!("`{}` takes no `{}`", self.question.name, flag.name));
        Err(error.help(match takers.is_empty() {
            true => format!("no question about `{}` does", self.setup.entry.name),
            false => format!("these do: {takers}"),
        }))
    }

    /// Whether a flag was given.
    pub fn has(&self, flag: Flag) -> bool {
        self.values.contains_key(flag.name)
    }

    /// Each text that a flag was given.
    pub fn texts(&self, flag: Flag) -> &[Text] {
        self.values.get(flag.name).map_or(&[], Vec::as_slice)
    }

    /// A flag's text.
    pub fn text(&self, flag: Flag) -> Option<&Text> {
        self.texts(flag).first()
    }

    /// A flag's number.
    pub fn number(&self, flag: Flag) -> Option<u64> {
        self.text(flag)?.value.parse().ok()
    }

    /// The strategy, for a question that needs one.
    pub(crate) fn required_strategy(&self) -> Result<&StrategySpec> {
        let missing =
            || Error::input("a strategy is needed").help_with_option("name one with", "strategy");
        self.strategy.as_ref().ok_or_else(missing)
    }

    /// The adversary of a question that has one.
    pub fn opponent(&self) -> Option<AdversarySpec> {
        let worst = || AdversarySpec::argument("worst").ok();
        self.adversary.clone().or_else(worst).filter(|_| self.question.takes(ADVERSARY))
    }

    /// The question's own arguments at their defaults, which are given among the parameters.
    pub fn arguments(&self) -> Result<Box<dyn Params>> {
        (self.question.arguments)(self)
    }

    /// Refuses what makes no sense for this puzzle, whatever its parameters.
    pub fn check(&self) -> Result<()> {
        let Setup { entry, puzzle, start, .. } = &self.setup;
        if let Some(start) = start {
            self.require(START).map_err(|error| error.at(&start.place))?;
        }
        if let Some(strategy) = &self.strategy {
            self.require(STRATEGY)
                .and(strategy.name(entry))
                .map_err(|it| it.at(strategy.place()))?;
        }
        self.adversary.iter().try_for_each(|adversary| adversary.name(entry).map(drop))?;
        (self.question.check)(self).map_err(|error| error.at(&puzzle.place))
    }

    /// The words that are the question's own, and so come before those that most questions have.
    pub fn words(&self) -> Vec<Word> {
        let own =
            self.question.flags.iter().filter(|it| ![MAX_ROUNDS, OUTCOME_ONLY, SEED].contains(it));
        let words = own.flat_map(|&flag| match (flag, flag.takes) {
            (STRATEGY, _) => self.strategy.iter().flat_map(StrategySpec::words).collect(),
            (ADVERSARY, _) => self.opponent().iter().map(AdversarySpec::word).collect(),
            (_, Takes::Nothing) => {
                Vec::from_iter(self.has(flag).then_some(Word::Option(flag.name, None)))
            }
            (_, Takes::Name) => {
                self.texts(flag).iter().map(|it| Word::Name(it.value.to_lowercase())).collect()
            }
            _ => self.texts(flag).iter().map(|it| Word::option(flag.name, &it.value)).collect(),
        });
        words.collect()
    }
}
