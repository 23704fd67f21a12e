//! One try at a roll. If a reply is lacking, the attempt says which, and what has happened up to there.

use super::record::Recorder;
use super::{CardsLeft, Chance, Choice, DiceOrCards, Event, Question, Table, Throw};
use crate::engine::{Halt, Offer, Pile, Query, Responder, Seat};
use crate::error::Error;
use crate::fault;
use crate::ir::{Dice, DiceId, Rules};
use crate::script::{Pick, Script};

/// Putting a choice, a deck or an answer into words is work that the engine does not count, so a roll has a limit.
const MOST_OFFERED_BYTES: usize = 256 << 20;

/// Makes a choice, or leaves it to the `Chance`.
type Chooser<'a> = &'a mut dyn FnMut(&Choice) -> Option<i64>;

pub(crate) struct Attempt {
    /// What the roll waits for; `None` if it was played.
    pub need: Option<Need>,
    /// While it waits, no piece has really moved, and the `Move` that sums the roll up says so. Before the roll's
    /// throw there is no `Move`.
    pub events: Vec<Event>,
    /// What the roll was given, from which it can be played again.
    pub replies: Script,
}

pub(crate) enum Need {
    /// A player, and their dice.
    Throw(String, Dice),
    /// A player, and the deck that they draw from.
    Card(String, CardsLeft),
    Answer(Question),
    Choice(Choice),
}

impl Need {
    /// What is to be thrown or drawn, if anything is.
    pub fn throw(&self) -> Option<Throw<'_>> {
        match self {
            Need::Throw(player, dice) => Some(Throw { player, source: DiceOrCards::Dice(dice) }),
            Need::Card(player, left) => Some(Throw { player, source: DiceOrCards::Cards(left) }),
            Need::Answer(_) | Need::Choice(_) => None,
        }
    }
}

impl Attempt {
    /// The faces of the roll's own throw, or the value of its card; none if it is still to come.
    pub fn dice(&self) -> &[u32] {
        match self.events.first().map(|event| &event.kind) {
            Some(super::EventKind::Move { dice, .. } | super::EventKind::Cancel { dice, .. }) => dice,
            _ => &[],
        }
    }
}

impl Table {
    /// `None` if the game is over. Unless the roll is played, the table and `chance` are as they were.
    pub(crate) fn attempt(&mut self, chance: &mut dyn Chance) -> Result<Option<Attempt>, Error> {
        self.attempt_choosing(chance, &mut |_| None)
    }

    /// Each choice is put to `choose` first.
    pub(super) fn attempt_choosing(
        &mut self,
        chance: &mut dyn Chance,
        choose: Chooser,
    ) -> Result<Option<Attempt>, Error> {
        if self.ending.is_some() {
            return Ok(None);
        }
        let (rules, is_thrown) = (self.rules().clone(), self.extra_move().is_none());
        let mut recorder = Recorder::new(&rules, &self.names, &self.engine, self.reasons.clone());
        let (names, replies, need) = (&self.names, Script::default(), Ok(None));
        let mut responder = ChanceResponder { rules: &rules, names, chance, choose, replies, offered_bytes: 0, need };
        let result = self.engine.roll(&mut responder, &mut recorder);
        let ChanceResponder { replies, need, .. } = responder;
        if result.is_ok() {
            chance.commit()
        } else {
            chance.rewind()
        }
        let events = match result {
            Err(Halt::Fault(found)) => {
                self.until_fault = recorder.into_events_so_far(self.engine.state());
                return Err(fault::error(&rules, &found, None));
            }
            Err(Halt::Lacking) => recorder.into_events_so_far(self.engine.state()),
            Ok(rolled) => {
                recorder.ranks.iter().for_each(|&(seat, rank)| self.ranks[seat.index()] = Some(rank));
                self.reasons = std::mem::take(&mut recorder.reasons);
                self.rolls += u64::from(is_thrown);
                self.turns_ended += u64::from(rolled.turns);
                (self.mid_turn, self.ending) = (rolled.turns == 0, rolled.ending);
                recorder.into_events(self.engine.state(), self.ending)
            }
        };
        Ok(Some(Attempt { need: need?, events, replies }))
    }
}

/// Puts the engine's queries to a `Chance` in a player's words, and checks and writes down the replies.
struct ChanceResponder<'a> {
    rules: &'a Rules,
    names: &'a [String],
    chance: &'a mut dyn Chance,
    choose: Chooser<'a>,
    replies: Script,
    offered_bytes: usize,
    need: Result<Option<Need>, Error>,
}

impl ChanceResponder<'_> {
    fn throw_or_draw(&mut self, seat: Seat, source: DiceOrCards) -> Option<Vec<u32>> {
        let throw = Throw { player: &self.names[seat.index()], source };
        self.need = match (self.chance.throw(&throw), source) {
            (None, DiceOrCards::Dice(dice)) => Ok(Some(Need::Throw(throw.player.into(), dice.clone()))),
            (None, DiceOrCards::Cards(left)) => Ok(Some(Need::Card(throw.player.into(), left.clone()))),
            (Some(given), _) if let Some(objection) = throw.objection_to(&given) => Err(Error::Script(objection)),
            (Some(given), _) => {
                self.replies.add_throw(&given);
                return Some(given);
            }
        };
        None
    }

    /// Counts what is put to a player, and refuses the roll once that is too much.
    fn offer(&mut self, bytes: usize) -> Option<()> {
        self.offered_bytes += bytes;
        if self.offered_bytes <= MOST_OFFERED_BYTES {
            return Some(());
        }
        let limit = MOST_OFFERED_BYTES >> 20;
        let why = format!("one roll puts more than {limit} MiB of options, cards and answers to its players");
        self.need = Err(Error::TooLarge(why));
        None
    }
}

impl Responder for ChanceResponder<'_> {
    fn throw(&mut self, seat: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        self.throw_or_draw(seat, DiceOrCards::Dice(dice)).map(|given| faces.copy_from_slice(&given))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        self.offer(pile.deck.cards.len() + pile.deck.name.len() + pile.deck.title.as_ref().map_or(0, String::len))?;
        self.throw_or_draw(pile.seat, DiceOrCards::Cards(&CardsLeft::of(pile))).map(|place| place[0] as usize - 1)
    }

    fn answer(&mut self, asked: Query) -> Option<bool> {
        let question = Question::new(self.rules, &self.names[asked.seat.index()], asked);
        let texts = question.right_answers.iter().chain(&question.options);
        self.offer(texts.map(|text| size_of_val(text) + text.len()).sum())?;
        self.need = match self.chance.reply(&question).map(|answer| question.verdict(answer)) {
            Some(Ok(yes)) => {
                self.replies.add_answer(yes);
                return Some(yes);
            }
            Some(Err(objection)) => Err(Error::Script(objection)),
            None => Ok(Some(Need::Answer(question))),
        };
        None
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        // The replies are lent, since a copy for each choice would make a long roll quadratic.
        let choice = Choice::new(self.rules, self.names, offer, std::mem::take(&mut self.replies));
        let options = choice.options.iter().map(|option| size_of_val(option) + option.text.len());
        self.offer(choice.question.len() + options.sum::<usize>())?;
        self.need = match (self.choose)(&choice).map(Pick::Number).or_else(|| self.chance.choose(&choice)) {
            Some(pick) if let Some(index) = choice.find(&pick) => {
                self.replies = choice.replies;
                self.replies.add_choice(offer.choice(index));
                return Some(index);
            }
            Some(pick) => Err(Error::Script(choice.objection_to(&pick))),
            None => {
                self.replies = choice.replies.clone();
                Ok(Some(Need::Choice(choice)))
            }
        };
        None
    }
}
