//! Sets a line of text for usvg, as runs that each have one font, one script and one direction.
//!
//! usvg 0.47 sets a whole line by the rules of one script and from left to right, and may find no font for a mixed
//! one. It also gives a syllable the width of its widest glyph, so the next is drawn on top of it. usvg 0.51 adds up
//! the widths: drop `shifts` when krilla-svg moves to that.

use resvg::usvg::fontdb::ID;
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_width::UnicodeWidthChar;

use crate::render::fonts::Fonts;
use crate::render::svg::{TextLine, escape, vector};

struct TextRun {
    text: String,
    font: ID,
    /// `Common` until it has a letter.
    script: Script,
    is_right_to_left: bool,
}

/// In sizes of the font.
#[derive(Default)]
struct RunWidth {
    width: f64,
    /// How far each character must move on from where usvg puts it.
    shifts: Vec<f64>,
}

/// The line's `<text>` elements. Each names its font by its place in `used`.
pub(super) fn elements(line: &TextLine, fonts: &mut Fonts, used: &mut Vec<ID>) -> String {
    if line.text.is_ascii() && !line.font.is_right_to_left {
        return line.plain();
    }
    let runs = runs(line, fonts);
    let measures: Vec<RunWidth> = runs.iter().map(|run| measure(run, fonts).unwrap_or_default()).collect();
    let width: f64 = measures.iter().map(|measure| measure.width).sum();
    let size = size_to_fit(line, width);
    let mut left = line.at.x - line.font.before_anchor(width * size);
    let element = |(run, RunWidth { width, shifts }): (TextRun, RunWidth)| {
        let place = used.iter().position(|&font| font == run.font).unwrap_or_else(|| {
            used.push(run.font);
            used.len() - 1
        });
        let shifts: Vec<String> = shifts.iter().map(|shift| format!("{:.2}", shift * size)).collect();
        let attributes = format!(r#" font-family="font-{place}" xml:space="preserve" dx="{}""#, shifts.join(" "));
        let placed = TextLine { font: line.font.sized(size), at: vector(left, line.at.y), text: String::new() };
        left += width * size;
        // The marks keep what has no direction of its own in this run's.
        let mark = if run.is_right_to_left { "\u{200F}" } else { "" };
        placed.element(&attributes, &format!("{mark}{}{mark}", escape(&run.text)))
    };
    runs.into_iter().zip(measures).map(element).collect()
}

/// The layout went by an estimate, so a wider font is made smaller. `width` is in sizes of the font.
pub(super) fn size_to_fit(line: &TextLine, width: f64) -> f64 {
    line.font.size.min((1.03 * line.font.width(&line.text) + 0.4 * line.font.size) / width)
}

/// From left to right.
fn runs(line: &TextLine, fonts: &mut Fonts) -> Vec<TextRun> {
    let text = crate::source::printable(&line.text);
    let order =
        ParagraphBidiInfo::new(&text, Some(if line.font.is_right_to_left { Level::rtl() } else { Level::ltr() }));
    let (levels, stretches) = order.visual_runs(0..text.len());
    let mut all = vec![];
    for stretch in stretches {
        let (is_right_to_left, mut runs) = (levels[stretch.start].is_rtl(), Vec::<TextRun>::new());
        for character in text[stretch].chars().filter(|&character| !matches!(character, '\u{200E}' | '\u{200F}')) {
            let script =
                Some(character.script()).filter(|&script| script != Script::Inherited).unwrap_or(Script::Common);
            let is_alike =
                |run: &TextRun| script == Script::Common || run.script == Script::Common || run.script == script;
            // Accents and joiners stay with their letter; spaces and punctuation with their script, if its font has them.
            let clings = |run: &&TextRun| {
                let is_attached = character.width() == Some(0)
                    || matches!(character, '\u{1F3FB}'..='\u{1F3FF}')
                    || run.text.ends_with('\u{200D}');
                let is_at_home =
                    run.script != Script::Common && !fonts.is_built_in(run.font) && !character.is_ascii_graphic();
                let is_invisible = matches!(character, '\u{200B}'..='\u{200D}' | '\u{FE00}'..='\u{FE0F}');
                is_invisible || is_alike(run) && (is_attached || is_at_home) && fonts.has(run.font, character)
            };
            let font = runs
                .last()
                .filter(clings)
                .map(|run| run.font)
                .unwrap_or_else(|| fonts.choose(character, line.font.bold));
            match runs.last_mut().filter(|run| run.font == font && is_alike(run)) {
                Some(run) => {
                    run.text.push(character);
                    run.script = if script == Script::Common { run.script } else { script };
                }
                None => runs.push(TextRun { text: character.into(), font, script, is_right_to_left }),
            }
        }
        if is_right_to_left {
            runs.reverse();
        }
        all.append(&mut runs);
    }
    all
}

fn measure(run: &TextRun, fonts: &Fonts) -> Option<RunWidth> {
    fonts.database.with_face_data(run.font, |font, index| {
        let (face, mut buffer) = (rustybuzz::Face::from_slice(font, index)?, UnicodeBuffer::new());
        buffer.push_str(&run.text);
        buffer.set_direction(if run.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        let (shaped, em) = (rustybuzz::shape(&face, &[], buffer), f64::from(face.units_per_em()));
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs: Vec<(u32, f64)> = glyphs.map(|(glyph, at)| (glyph.cluster, f64::from(at.x_advance) / em)).collect();
        // By the byte at which a cluster begins. A right-to-left run is not shifted: its clusters have one wide glyph.
        let (mut by_byte, mut lost) = (vec![0.0; run.text.len()], 0.0);
        for cluster in glyphs.chunk_by(|a, b| a.0 == b.0).filter(|_| !run.is_right_to_left) {
            let widths = cluster.iter().map(|glyph| glyph.1);
            by_byte[cluster[0].0 as usize] =
                std::mem::replace(&mut lost, widths.clone().sum::<f64>() - widths.fold(0.0, f64::max));
        }
        let shifts = run.text.char_indices().map(|(byte, _)| by_byte[byte]).collect();
        Some(RunWidth { width: glyphs.iter().map(|glyph| glyph.1).sum(), shifts })
    })?
}

#[cfg(test)]
mod tests {
    use resvg::usvg::{Group, Node};

    use super::super::parse;
    use super::*;
    use crate::render::svg::{Drawing, Font, Ink, document};

    /// From the left, the text of each glyph as usvg draws it, and where it begins.
    fn set(font: Font, text: &str) -> Vec<(String, f32)> {
        fn glyphs(group: &Group) -> Vec<(String, f32)> {
            let within = |node: &Node| match node {
                Node::Group(group) => glyphs(group),
                Node::Text(text) => {
                    let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    glyphs.map(|glyph| (glyph.text.replace('\u{200F}', ""), glyph.transform().tx)).collect()
                }
                _ => vec![],
            };
            group.children().iter().flat_map(within).collect()
        }
        let mut drawing = Drawing::default();
        font.for_paragraph(text).write(&mut drawing, vector(0.0, 9.0), text);
        let mut fonts = Fonts::new(|_| {}, Ink::Colour);
        let tree = parse(&document("", 1.0, 1.0, 1.0, &drawing), &Default::default(), &mut fonts, None).unwrap();
        let mut glyphs = glyphs(tree.root());
        glyphs.sort_by(|a, b| a.1.total_cmp(&b.1));
        glyphs
    }

    fn order(font: Font, text: &str) -> String {
        set(font, text).into_iter().map(|glyph| glyph.0).collect()
    }

    #[test]
    fn right_to_left_text_has_its_emoji_and_punctuation_on_the_left() {
        assert_eq!(order(Font::new(20.0).bold(), "אב גד! 😀"), "😀 !דג בא");
        assert_eq!(order(Font::new(20.0), "On 5, “אב!”: go"), "On 5, “!בא”: go");
        assert_eq!(order(Font::new(20.0), "אב 12 ג?"), "?ג 12 בא");
    }

    #[test]
    fn no_run_is_drawn_on_another() {
        let glyphs = set(Font::new(100.0).bold().centred(), "סולמות ונחשים 😀");
        let letters: Vec<f32> = glyphs.iter().filter(|glyph| !glyph.0.is_empty()).map(|glyph| glyph.1).collect();
        assert!(letters.windows(2).all(|pair| pair[1] - pair[0] > 20.0), "{glyphs:?}");
        assert!((letters[0] + letters[letters.len() - 1]).abs() < 100.0, "it is centred");
    }

    #[test]
    fn a_cluster_gets_the_width_of_all_its_glyphs() {
        // The Lao vowel AM is set as two glyphs, which share a cluster with their consonant.
        let [once, twice] = ["ກກ", "ກຳກ"].map(|text| set(Font::new(100.0), text).last().unwrap().1);
        assert!(twice > once + 30.0, "{once} {twice}");
    }
}
