//! The one list of replies to a game's rolls. A person at the terminal adds to it, and a request, a test or a witness
//! brings it whole. A roll that lacks a reply is tried afresh from the same place in the list.

/// How many items of each of a script's lists come before some point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Counts {
    faces: usize,
    answers: usize,
    choices: usize,
}

/// One item of a script's answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Somebody says whether the player was right.
    Verdict(bool),
    /// What the player typed, which the rules judge.
    Typed(String),
    /// What was typed in a game that a browser stored in version 1. It must be judged as it was then.
    #[doc(hidden)]
    TypedEarlier(String),
}

/// One item of a script's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// An option's place as it is written, from 1; the number that is chosen; or the cell of a piece.
    Number(i64),
    /// An option's text as it is shown, in any letter case.
    Text(String),
}

impl Pick {
    pub(crate) fn number(&self) -> Option<i64> {
        if let Pick::Number(number) = *self { Some(number) } else { None }
    }
}

impl From<i64> for Pick {
    fn from(number: i64) -> Pick {
        Pick::Number(number)
    }
}

impl From<&str> for Pick {
    fn from(text: &str) -> Pick {
        Pick::Text(text.into())
    }
}

/// Faces, answers and choices that are fixed in advance. Nothing is random.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    faces: Vec<u32>,
    answers: Vec<bool>,
    /// The answers that are texts, by their index in `answers`, in order. They are false there.
    typed: Vec<(usize, Answer)>,
    choices: Vec<Pick>,
    /// What the finished rolls have used.
    used: Counts,
    /// The same, with what the current roll has taken.
    taken: Counts,
    /// How many faces each throw has, for those that were added as throws.
    throws: Vec<usize>,
}

impl Script {
    /// One face for each die that is thrown, those in expressions included. A draw takes the card's place in its
    /// deck as written, from 1.
    pub fn new(faces: impl IntoIterator<Item = u32>) -> Script {
        Script { faces: faces.into_iter().collect(), ..Script::default() }
    }

    /// Adds answers to `ask`, in order. Each is a verdict: whether the player was right, or said yes.
    #[must_use]
    pub fn with_answers(mut self, answers: impl IntoIterator<Item = bool>) -> Script {
        self.answers.extend(answers);
        self
    }

    /// Adds answers as a player types them, after those so far. [`Question::judge`](crate::Question::judge) marks each.
    #[must_use]
    pub fn with_typed_answers(self, answers: impl IntoIterator<Item = impl Into<String>>) -> Script {
        self.with_any_answers(answers.into_iter().map(|text| Answer::Typed(text.into())))
    }

    pub(crate) fn with_any_answers(mut self, answers: impl IntoIterator<Item = Answer>) -> Script {
        for answer in answers {
            self.answers.push(answer == Answer::Verdict(true));
            if !matches!(answer, Answer::Verdict(_)) {
                self.typed.push((self.answers.len() - 1, answer));
            }
        }
        self
    }

    /// Adds one item for each choice that is put, in order. One with a single open option is not put.
    #[must_use]
    pub fn with_choices(mut self, choices: impl IntoIterator<Item = impl Into<Pick>>) -> Script {
        self.choices.extend(choices.into_iter().map(Into::into));
        self
    }

    /// The faces that no roll has used.
    pub fn faces_left(&self) -> &[u32] {
        &self.faces[self.used.faces..]
    }

    /// The answers that no roll has used. One that is typed has not been judged, and shows as `false`.
    pub fn answers_left(&self) -> &[bool] {
        &self.answers[self.used.answers..]
    }

    /// The same, as people write them.
    pub(crate) fn answers_in_words(&self) -> impl Iterator<Item = &'static str> {
        self.answers_left().iter().map(|&yes| if yes { "yes" } else { "no" })
    }

    /// The choices that no roll has used.
    pub fn choices_left(&self) -> &[Pick] {
        &self.choices[self.used.choices..]
    }

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.faces.clear();
        self.answers.clear();
        self.typed.clear();
        self.choices.clear();
        self.throws.clear();
        (self.used, self.taken) = Default::default();
    }

    pub(crate) fn add_throw(&mut self, faces: &[u32]) {
        self.faces.extend(faces);
        self.throws.push(faces.len());
    }

    pub(crate) fn forget_last_throw(&mut self) {
        self.faces.truncate(self.faces.len() - self.throws.pop().unwrap_or(0));
    }

    /// A draw is a throw that shows the card's place, from 1.
    pub(crate) fn add_draw(&mut self, card: usize) {
        self.add_throw(&[card as u32 + 1]);
    }

    pub(crate) fn add_answer(&mut self, yes: bool) {
        self.answers.push(yes);
    }

    pub(crate) fn add_choice(&mut self, choice: i64) {
        self.choices.push(Pick::Number(choice));
    }

    /// The faces of each throw that was added as one.
    pub(crate) fn throws(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        let mut rest = &self.faces[..];
        self.throws.iter().map(move |&dice| rest.split_off(..dice).expect("each throw's faces were added"))
    }

    /// The choices of a script that was recorded, and so has no texts.
    pub(crate) fn numbers_chosen(&self) -> impl ExactSizeIterator<Item = i64> {
        self.choices_left().iter().map(|pick| pick.number().expect("a choice is recorded as a number"))
    }

    pub(crate) fn take_faces(&mut self, dice: usize) -> Option<&[u32]> {
        self.faces.get(self.taken.faces..self.taken.faces + dice).inspect(|_| self.taken.faces += dice)
    }

    /// From a script that was recorded, and so has only verdicts.
    pub(crate) fn take_answer(&mut self) -> Option<bool> {
        self.answers.get(self.taken.answers).copied().inspect(|_| self.taken.answers += 1)
    }

    pub(crate) fn take_any_answer(&mut self) -> Option<Answer> {
        let typed = self.typed.binary_search_by_key(&self.taken.answers, |&(index, _)| index);
        let verdict = self.take_answer()?;
        Some(typed.map_or(Answer::Verdict(verdict), |found| self.typed[found].1.clone()))
    }

    pub(crate) fn take_choice(&mut self) -> Option<&Pick> {
        self.choices.get(self.taken.choices).inspect(|_| self.taken.choices += 1)
    }

    /// What was taken is used up.
    pub(crate) fn keep_place(&mut self) {
        self.used = self.taken;
    }

    /// What was taken will be given again.
    pub(crate) fn go_back(&mut self) {
        self.taken = self.used;
    }

    /// One script for all these recorded rolls.
    pub(crate) fn joining(rolls: impl IntoIterator<Item = Script>) -> Script {
        rolls.into_iter().fold(Script::default(), |mut whole, roll| {
            roll.throws().for_each(|faces| whole.add_throw(faces));
            whole.choices.extend(roll.choices);
            whole.with_answers(roll.answers)
        })
    }
}
