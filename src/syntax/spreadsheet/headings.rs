//! What the name of a column means.

use std::collections::HashMap;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

use crate::syntax::ColumnUse::{self, *};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Of several columns for one use, that with the lowest rank is read.
    Sole(ColumnUse, usize),
    /// With its number, if it has one. That of `A` is 1.
    Option(Option<usize>),
    WrongAnswer,
    /// `Answer 1`. It is an option beside a column of answers.
    Numbered(usize),
    /// `A` alone.
    Lettered(usize),
}

pub(super) struct Heading {
    pub meaning: Meaning,
    /// `Correct answer(s)`, as a quiz tool writes it over places.
    pub has_places: bool,
    /// `Answer index` or `Answer (0-3)`, whose places may be counted from 0.
    pub is_an_index: bool,
}

/// Each use's words in the order of their ranks. Those that are not English are model-made.
#[rustfmt::skip]
const SOLE: &[(ColumnUse, &[&str])] = &[
    (Question, &[
        "question text",
        "question, text",
        "texto de la pregunta, fragetext, teks pertanyaan, teks soal, texte de la question",
        "pregunta, frage, fragen, pertanyaan, soal, प्रश्न, सवाल, enunciado, énoncé",
        "texto, texte, teks, पाठ, term, término, begriff, begriffe, istilah, terme, शब्द, front, prompt, q",
    ]),
    (Answer, &[
        "answer",
        "correct answer, right answer, correct option, correct choice, answer key, answer text, respuesta correcta, \
         opción correcta, richtige antwort, richtige antworten, korrekte antwort, jawaban benar, jawaban yang benar, \
         kunci jawaban, सही उत्तर, सही जवाब, bonne réponse, réponse correcte",
        "respuesta, antwort, antworten, jawaban, उत्तर, जवाब, réponse",
        "definition, definición, definiciones, definitionen, definisi, परिभाषा, solution, solución, soluciones, lösung, \
         lösungen, correct, correcta, back",
    ]),
    (Copies, &["copies", "copias, kopien, exemplare, salinan, प्रतियाँ, exemplaires"]),
    (Value, &["value", "valor, valores, wert, werte, nilai, मान, valeur"]),
    (Action, &["action", "acción, acciones, aktion, aktionen, aksi, क्रिया"]),
    (Picture, &[
        "picture",
        "image, photo, imagen, imágenes, foto, bild, bilder, gambar, चित्र, तस्वीर, emoji",
        "image link, image url, image file",
    ]),
];
const OPTION: &str = "option, choice, answer option, answer choice, opción, opciones, alternativa, optionen, \
    auswahl, antwortmöglichkeit, pilihan, opsi, विकल्प, choix, proposition";
const WRONG_ANSWER: &str = "incorrect answer, wrong answer, incorrect, wrong, distractor, respuesta incorrecta, incorrecta, \
    falsche antwort, falsche antworten, jawaban salah, गलत उत्तर, ग़लत उत्तर, गलत जवाब, mauvaise réponse, réponse incorrecte";

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let ranked = SOLE.iter().flat_map(|&(purpose, lists)| {
        (0..).zip(lists).map(move |(rank, list)| (*list, Meaning::Sole(purpose, 2 * rank)))
    });
    let lists = ranked.chain([(OPTION, Meaning::Option(None)), (WRONG_ANSWER, Meaning::WrongAnswer)]);
    lists.flat_map(|(list, meaning)| list.split(',').map(move |name| (key(&words(name)), meaning))).collect()
});

/// In lower case and without accents. A number is a word of its own.
fn words(name: &str) -> Vec<String> {
    let mut plain: String = name.nfkd().filter(|sign| !('\u{300}'..='\u{36F}').contains(sign)).collect();
    if let Some(at) = plain.find(|sign: char| sign.is_ascii_digit()) {
        plain.insert(at, ' ');
    }
    plain.to_snake_case().split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

fn key(words: &[String]) -> String {
    words.iter().map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word)).collect()
}

/// Whether one of a field's words is a name for this use, as in `Model answer`.
pub(super) fn mentions(field: &str, purpose: ColumnUse) -> bool {
    let is_a_name = |word| matches!(MEANINGS.get(&key(word)), Some(&Meaning::Sole(its, _)) if its == purpose);
    field.len() < 40 && words(field).chunks(1).any(is_a_name)
}

impl Heading {
    pub fn of(field: &str) -> Option<Heading> {
        // Only the end of a name can be long: a remark may say how to fill the column in.
        let field = &field[..field.floor_char_boundary(200)];
        let remark = ["(", "[", " - ", " – ", " — ", "\n"].iter().filter_map(|mark| field.find(mark)).min();
        let name = &field[..remark.filter(|&at| at > 0).unwrap_or(field.len())];
        let mut words = words(name);
        let qualifier = words.pop_if(|last| ["index", "idx", "number", "letter"].contains(&&**last));
        let number = words.last().and_then(|last| match last.as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
            _ => last.parse::<usize>().ok(),
        });
        let meaning = match MEANINGS.get(&key(&words)) {
            Some(&Meaning::Sole(Answer, rank)) if qualifier.is_some() => Meaning::Sole(Answer, rank + 1),
            _ if qualifier.is_some() => return None,
            Some(&Meaning::Sole(purpose, rank)) => Meaning::Sole(purpose, rank + usize::from(remark.is_some())),
            Some(&meaning) => meaning,
            None => match (number?, &words[..words.len() - 1]) {
                (number @ ..=10, []) if words[0].parse::<usize>().is_err() => Meaning::Lettered(number),
                (number, series) => match *MEANINGS.get(&key(series))? {
                    Meaning::Sole(Answer, _) => Meaning::Numbered(number),
                    Meaning::Sole(..) => return None,
                    Meaning::Option(_) => Meaning::Option(Some(number)),
                    meaning => meaning,
                },
            },
        };
        let whole = field.to_lowercase();
        let has_places = key(&words) == "correctanswer" && whole.replace(' ', "").contains("answer(s)");
        let says_zero = whole.split(|sign: char| !sign.is_alphanumeric()).any(|word| ["0", "zero"].contains(&word));
        Some(Heading {
            meaning,
            has_places,
            is_an_index: says_zero || whole.contains("index") || whole.contains("idx"),
        })
    }
}
