//! The rules, with their pictures.

use std::collections::HashSet;

use outwit_registry::prelude::*;

use crate::word::{Colours, LONGEST, Word, alphabet};

/// Grey, yellow and green.
const MARKS: [(char, u32); 3] = [('-', 0x787c7e), ('Y', 0xc9b458), ('G', 0x5c9a57)];
const KEYS: &str = "qwertyuiopasdfghjkl zxcvbnm";

params! {
    pub(crate) struct Lists {
        /// The words that may be hidden, all as long, and of up to 8 letters. With none, 230
        /// everyday ones.
        secrets: Vec<String> = Vec::new(),
        /// More words that may be guessed.
        guesses: Vec<String> = Vec::new(),
    }
}

pub(crate) struct Wordle {
    alphabet: Vec<char>,
    length: usize,
    /// All that may be guessed. The first so many are the `secrets`.
    words: Vec<Word>,
    secrets: usize,
    known: HashSet<Word>,
}

impl Wordle {
    pub(crate) fn new(Lists { secrets, guesses }: &Lists) -> Result<Self, Stop> {
        let everyday = [include_str!("words.txt").to_owned()];
        let secrets = if secrets.is_empty() { &everyday[..] } else { secrets };
        let [secrets, guesses] = [secrets, guesses].map(|list| {
            let words = list.iter().flat_map(|item| item.split([',', ' ', '\t', '\r', '\n']));
            Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase))
        });
        let length = secrets.first().map_or(0, |word| word.chars().count());
        if !(1..=LONGEST).contains(&length) {
            return Err(Stop::bad_param("secrets", format!("a word has 1 to {LONGEST} letters")));
        }
        let (alphabet, known) = (alphabet(secrets.iter().chain(&guesses))?, HashSet::new());
        let mut rules = Self { alphabet, length, words: Vec::new(), secrets: 0, known };
        rules.add("secrets", &secrets)?;
        rules.secrets = rules.words.len();
        rules.add("guesses", &guesses).map(|()| rules)
    }

    fn add(&mut self, list: &'static str, words: &[String]) -> Result<(), Stop> {
        for text in words {
            let word = self.word(text).map_err(|why| Stop::bad_param(list, why))?;
            self.words.extend(self.known.insert(word).then_some(word));
        }
        Ok(())
    }

    fn word(&self, text: &str) -> Result<Word, String> {
        let letters = text.chars().map(|letter| self.alphabet.binary_search(&letter).ok());
        match letters.collect::<Option<Vec<_>>>() {
            Some(letters) if letters.len() == self.length => Ok(Word::new(&letters)),
            Some(_) => Err(format!("`{text}` does not have {} letters", self.length)),
            None => Err(format!("`{text}` is not in the lists")),
        }
    }

    fn tiles(&self, word: Word, colours: Colours) -> Scene {
        let tile = |(letter, colour): (usize, usize)| {
            Cell::tile(self.alphabet[letter].to_uppercase()).paint(MARKS[colour].1).dark(true)
        };
        let text = [self.show_secret(&word), self.show_answer(&colours)];
        Scene::rows([word.letters().zip(colours.each(self.length)).map(tile)])
            .printed_as(Scene::rows(text.iter().map(|row| row.chars().map(Cell::text))))
    }
}

impl Deduction for Wordle {
    type Secret = Word;
    type Question = Word;
    type Answer = Colours;

    fn secrets(&self) -> impl Iterator<Item = Word> {
        self.words[..self.secrets].iter().copied()
    }

    fn questions(&self) -> impl Iterator<Item = Word> {
        self.words.iter().copied()
    }

    #[inline(always)]
    fn answer(&self, secret: &Word, guess: &Word) -> Colours {
        secret.marks(*guess, self.length)
    }

    fn winning_question(&self, secret: &Word) -> Option<Word> {
        Some(*secret)
    }

    fn check_question(&self, guess: &Word) -> Result<(), String> {
        if self.known.contains(guess) {
            return Ok(());
        }
        let likeness = |word: &&Word| self.answer(word, guess).each(self.length).sum::<usize>();
        let nearest = self.words.iter().rev().max_by_key(likeness).unwrap_or(guess);
        Err(format!("it is not in the lists, but {} is", self.show_question(nearest)))
    }

    fn show_secret(&self, word: &Word) -> String {
        word.letters().map(|letter| self.alphabet[letter]).collect()
    }

    fn show_question(&self, guess: &Word) -> String {
        self.show_secret(guess)
    }

    fn show_answer(&self, colours: &Colours) -> String {
        colours.each(self.length).map(|colour| MARKS[colour].0).collect()
    }

    fn parse_question(&self, text: &str) -> Result<Word, Stop> {
        self.word(&text.trim().to_lowercase()).map_err(Stop::bad_input)
    }

    fn parse_answer(&self, text: &str) -> Option<Colours> {
        Colours::read(text, self.length)
    }

    fn scene(&self) -> Option<Scene> {
        let key = |letter: char| match self.alphabet.binary_search(&letter) {
            Ok(number) => Cell::tile(letter.to_uppercase()).means(number),
            Err(_) => Cell::new(Shape::Hole),
        };
        let is_latin = self.alphabet.iter().all(char::is_ascii_lowercase);
        let keys = if is_latin { KEYS.chars().collect() } else { self.alphabet.clone() };
        let guess = |letters: &[usize]| Some(Say::<_, Word>::Question(Word::new(letters)));
        let scene = Scene::grid(10, keys.into_iter().map(key)).unprinted();
        Some(scene.gesture(Gesture::Spell(self.length as u32)).combine(guess))
    }

    fn answer_scene(&self, guess: &Word, colours: &Colours) -> Option<Scene> {
        Some(self.tiles(*guess, *colours))
    }

    fn secret_scene(&self, word: &Word) -> Option<Scene> {
        Some(self.tiles(*word, self.answer(word, word)).unprinted())
    }
}
