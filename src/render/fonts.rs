//! Which font draws each character: the built-in one, or the installed one that looks most like it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use unicode_script::{Script, UnicodeScript};
use unicode_width::UnicodeWidthChar;

use super::svg::Ink;
use crate::diagnostic::{join, quoted};

type AddFonts = fn(&mut Database);

pub(super) struct Fonts {
    pub database: Arc<Database>,
    /// Regular and bold.
    built_in: [ID; 2],
    /// It is called only if those lack a character, so most boards come out the same everywhere.
    add: Option<AddFonts>,
    pub ink: Ink,
    /// By character, and whether it is bold.
    chosen: HashMap<(char, bool), Option<ID>>,
    missing: BTreeSet<char>,
}

impl Fonts {
    pub fn installed(ink: Ink) -> Fonts {
        Fonts::new(Database::load_system_fonts, ink)
    }

    pub fn new(add: AddFonts, ink: Ink) -> Fonts {
        let mut database = Database::new();
        let built_in = [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|font| database.load_font_source(Source::Binary(Arc::new(font)))[0]);
        Fonts {
            database: Arc::new(database),
            built_in,
            add: Some(add),
            ink,
            chosen: HashMap::new(),
            missing: BTreeSet::new(),
        }
    }

    pub fn has(&self, font: ID, character: char) -> bool {
        let has = |font: &[u8], index| rustybuzz::ttf_parser::Face::parse(font, index).ok()?.glyph_index(character);
        self.database.with_face_data(font, has).flatten().is_some()
    }

    pub fn is_built_in(&self, font: ID) -> bool {
        self.built_in.contains(&font)
    }

    /// Whether the built-in font is the one for all of this text.
    pub fn has_built_in(&self, text: &str, bold: bool) -> bool {
        text.chars().all(|character| character.is_ascii() || self.is_best_built_in(character, bold))
    }

    fn is_best_built_in(&self, character: char, bold: bool) -> bool {
        !self.wants_colour(character) && self.has(self.built_in[usize::from(bold)], character)
    }

    fn wants_colour(&self, character: char) -> bool {
        is_emoji(character) && self.ink == Ink::Colour
    }

    /// If none has the character, it is noted, and the built-in font draws a box.
    pub fn choose(&mut self, character: char, bold: bool) -> ID {
        if !self.chosen.contains_key(&(character, bold)) {
            let found = self.find(character, bold);
            self.missing.extend(found.is_none().then_some(character));
            self.chosen.insert((character, bold), found);
        }
        self.chosen[&(character, bold)].unwrap_or(self.built_in[usize::from(bold)])
    }

    fn find(&mut self, character: char, bold: bool) -> Option<ID> {
        if self.is_best_built_in(character, bold) {
            return Some(self.built_in[usize::from(bold)]);
        }
        let wants_colour = self.wants_colour(character);
        self.add.take().into_iter().for_each(|add| add(Arc::make_mut(&mut self.database)));
        let unlikeness = |face: &&FaceInfo| {
            let name = face.families.first().map_or("", |family| &family.0);
            let is_plain = face.style == Style::Normal && face.stretch == Stretch::Normal && !face.monospaced;
            let is_sans = ["Sans", "Gothic", "Arial", "UI"].iter().any(|word| name.contains(word));
            // A font that is named for the script, such as Noto Sans Tamil, sets it best.
            let is_for_it = name.contains(character.script().full_name());
            let weight = face.weight.0.abs_diff(if bold { 700 } else { 400 });
            (
                name.contains("Emoji") != wants_colour,
                !self.is_built_in(face.id),
                !is_plain,
                !is_sans,
                weight,
                !is_for_it,
                name.to_string(),
            )
        };
        let mut faces: Vec<&FaceInfo> = self.database.faces().collect();
        faces.sort_by_cached_key(unlikeness);
        faces.into_iter().map(|face| face.id).find(|&font| self.has(font, character))
    }

    /// For each font that is lacking: what it would have drawn, and how to get it.
    pub fn notes(&self) -> Vec<String> {
        let mut by_font: Vec<(Option<(String, &str)>, String)> = vec![];
        for &character in &self.missing {
            let font = font_for(character);
            match by_font.iter_mut().find(|(known, _)| *known == font) {
                Some((_, characters)) => characters.push(character),
                None => by_font.push((font, character.into())),
            }
        }
        let note = |(font, characters): (Option<(String, &str)>, String)| {
            let cure = font.map_or("install a font that has it".into(), |(name, package)| {
                let places =
                    ["from https://fonts.google.com/noto".into(), format!("as Debian's and Ubuntu's `{package}`")];
                format!("install {name}, which is free {}", join(places, "or"))
            });
            let shown: String = characters.chars().take(12).collect();
            format!("no font on this computer has {}, so boxes show instead; {cure}", quoted(&shown))
        };
        by_font.into_iter().map(note).collect()
    }
}

fn is_emoji(character: char) -> bool {
    let is_half_a_flag = matches!(character, '\u{1F1E6}'..='\u{1F1FF}');
    is_half_a_flag
        || character.width() == Some(2) && matches!(character, '\u{2300}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}')
}

/// The name of a font that has it, and of its package.
fn font_for(character: char) -> Option<(String, &'static str)> {
    use Script::*;
    Some(match character.script() {
        _ if is_emoji(character) => ("Noto Color Emoji".into(), "fonts-noto-color-emoji"),
        Han | Hiragana | Katakana | Hangul | Bopomofo => ("Noto Sans CJK".into(), "fonts-noto-cjk"),
        Unknown => return None,
        Common if character.width() == Some(2) => ("Noto Sans CJK".into(), "fonts-noto-cjk"),
        Common | Inherited if matches!(character, '\u{964}' | '\u{965}') => return font_for('क'),
        Common | Inherited => ("Noto Sans Symbols".into(), "fonts-noto-core"),
        Latin | Greek | Cyrillic => ("Noto Sans".into(), "fonts-noto-core"),
        script => (format!("Noto Sans {}", script.full_name().replace('_', " ")), "fonts-noto-core"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_font_is_named_with_how_to_get_it() {
        let mut fonts = Fonts::new(|_| {}, Ink::Colour);
        "कि।蛇🐍🇵🇪a".chars().for_each(|character| _ = fonts.choose(character, false));
        let [hindi, chinese, emoji] = &fonts.notes()[..] else { panic!("{:?}", fonts.notes()) };
        assert!(
            hindi.contains("`कि।`") && hindi.contains("Noto Sans Devanagari") && hindi.contains("`fonts-noto-core`")
        );
        assert!(chinese.contains("Noto Sans CJK") && emoji.contains("Noto Color Emoji"));
    }

    #[test]
    fn a_fallback_has_the_style_of_the_text() {
        // Of the DejaVu fonts, only those with serifs have this letter.
        let install: AddFonts = |database| {
            let fonts = [
                dejavu::serif::italic(),
                dejavu::serif::bold_italic(),
                dejavu::serif::bold(),
                dejavu::serif::regular(),
            ];
            fonts.into_iter().for_each(|font| database.load_font_data(font.into()));
        };
        let mut fonts = Fonts::new(install, Ink::Colour);
        let names = [false, true].map(|bold| {
            let font = fonts.choose('\u{1D6B}', bold);
            fonts.database.face(font).unwrap().post_script_name.clone()
        });
        assert_eq!(names, ["DejaVuSerif", "DejaVuSerif-Bold"]);
    }
}
