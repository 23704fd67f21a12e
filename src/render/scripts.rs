//! Mends two things that usvg 0.47 gets wrong in scripts such as Devanagari and Tamil, by rewriting the SVG.
//!
//! It sets a whole line by the rules of one script, and may find no font for a mixed one. And it gives a syllable the
//! width of its widest glyph, so the next is drawn on top of it. usvg 0.51 adds up the widths: drop `spaced_out` when
//! krilla-svg moves to that.

use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{Text, TextAnchor, fontdb};

/// Marks a line that has been split, and must be centred again.
const CENTRED: &str = "centred";

/// Rewrites what follows each `<text `; `None` if nothing changes. `texts` are those elements, laid out.
fn rewrite(svg: &str, texts: &[&Text], mend: impl Fn(&Text, &str) -> Option<String>) -> Option<String> {
    let parts: Vec<&str> = svg.split("<text ").collect();
    if parts.len() != texts.len() + 1 {
        return None;
    }
    let mended = texts.iter().zip(&parts[1..]).map(|(text, &rest)| mend(text, rest).unwrap_or_else(|| rest.into()));
    Some(mended.fold(parts[0].to_string(), |svg, rest| svg + "<text " + &rest)).filter(|mended| mended != svg)
}

pub(super) fn glyphs(text: &Text) -> impl Iterator<Item = &PositionedGlyph> {
    text.layouted().iter().flat_map(|span| &span.positioned_glyphs)
}

/// Every font keeps its glyph 0 for the characters that it does not have.
pub(super) fn is_missing(glyph: &PositionedGlyph) -> bool {
    glyph.id.0 == 0
}

/// The SVG with each script in a line set by itself.
pub(super) fn split_by_script(svg: &str, texts: &[&Text]) -> Option<String> {
    rewrite(svg, texts, |text, rest| {
        let (attributes, rest) = rest.split_once('>')?;
        let (content, rest) = rest.split_once("</text>")?;
        let mut scripts = content.chars().filter_map(script);
        let first = scripts.next()?;
        scripts.find(|&other| other != first)?;
        // A span that states its `y` is set apart from the one before, and goes on where that ends.
        let span = format!("<tspan y=\"{}\">", text.chunks().first()?.y()?);
        let (mut spans, mut current) = (span.clone(), None);
        for character in content.chars() {
            if script(character).is_some_and(|script| current.replace(script).is_some_and(|before| before != script)) {
                spans += &format!("</tspan>{span}");
            }
            spans.push(character);
        }
        let attributes = attributes.replace("text-anchor=\"middle\"", &format!("id=\"{CENTRED}\""));
        Some(format!("{attributes}>{spans}</tspan></text>{rest}"))
    })
}

/// A number that characters of one script share; `None` for those that go with whatever is before them.
fn script(character: char) -> Option<u32> {
    match character {
        ' ' | '\u{200C}' | '\u{200D}' | '\u{FE0F}' => None,
        // The embedded font has these.
        ..'\u{0800}' | '\u{2000}'..'\u{2800}' => Some(0),
        // Each script of India has a block of 128.
        '\u{0900}'..'\u{1000}' => Some(u32::from(character) / 128),
        '\u{1F000}'..'\u{20000}' => Some(1),
        _ => Some(2),
    }
}

/// The SVG with room for each syllable.
pub(super) fn spaced_out(svg: &str, texts: &[&Text], fonts: &fontdb::Database) -> Option<String> {
    rewrite(svg, texts, |text, rest| Some(shifts(text, fonts)? + rest))
}

/// The attribute that moves each character to where it belongs.
fn shifts(text: &Text, fonts: &fontdb::Database) -> Option<String> {
    let glyphs: Vec<&PositionedGlyph> = glyphs(text).collect();
    // The last glyph of a cluster carries its text. Right-to-left text comes in another order, and is not spaced.
    let set = glyphs.iter().flat_map(|glyph| glyph.text.chars());
    let is_in_order = set.eq(text.chunks().iter().flat_map(|chunk| chunk.text().chars()));
    let mut shifts = vec![0.0];
    for cluster in glyphs.split_inclusive(|glyph| !glyph.text.is_empty()) {
        shifts.extend(std::iter::repeat_n(0.0, cluster.last()?.text.chars().count()));
        if cluster.len() > 1 && is_in_order {
            let widths: Vec<f32> = cluster.iter().map(|glyph| width(glyph, fonts)).collect::<Option<_>>()?;
            *shifts.last_mut()? = widths.iter().sum::<f32>() - widths.into_iter().fold(0.0, f32::max);
        }
    }
    let total: f32 = shifts.iter().sum();
    shifts[0] = match text.chunks().first()?.anchor() {
        _ if text.id() == CENTRED => -(text.bounding_box().width() + total) / 2.0,
        TextAnchor::Start => 0.0,
        TextAnchor::Middle => -total / 2.0,
        TextAnchor::End => -total,
    };
    let list: Vec<String> = shifts.iter().map(|shift| format!("{shift:.2}")).collect();
    shifts.iter().any(|&shift| shift != 0.0).then(|| format!("dx=\"{}\" ", list.join(" ")))
}

fn width(glyph: &PositionedGlyph, fonts: &fontdb::Database) -> Option<f32> {
    let ems = fonts.with_face_data(glyph.font, |font, face| advance(font, face as usize, glyph.id.0.into()))??;
    Some(ems * glyph.font_size())
}

/// A glyph's width in ems, from an OpenType font or collection.
fn advance(font: &[u8], face: usize, glyph: usize) -> Option<f32> {
    let number = |at: usize, bytes: usize| {
        Some(font.get(at..)?.get(..bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let directory = if font.starts_with(b"ttcf") { number(12 + 4 * face, 4)? } else { 0 };
    let table = |tag: &[u8]| {
        let mut records = (0..number(directory + 4, 2)?).map(|index| directory + 12 + 16 * index);
        number(records.find(|&record| font.get(record..record + 4) == Some(tag))? + 8, 4)
    };
    let (units_per_em, widths) = (number(table(b"head")? + 18, 2)?, number(table(b"hhea")? + 34, 2)?);
    // Glyphs past the end of the list are as wide as the last one in it.
    let units = number(table(b"hmtx")? + 4 * glyph.min(widths.checked_sub(1)?), 2)?;
    Some(units as f32 / units_per_em as f32)
}

#[cfg(test)]
mod tests {
    use resvg::usvg::{Node, Options, Tree};

    use super::*;

    #[test]
    fn a_line_that_mixes_scripts_is_split_and_stays_centred() {
        let mut options = Options::default();
        options.fontdb_mut().load_font_data(dejavu::sans::regular().into());
        let parse = |svg: &str| match &Tree::from_str(svg, &options).unwrap().root().children()[0] {
            Node::Text(text) => text.clone(),
            _ => panic!("no text"),
        };
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><text y="9" font-family="DejaVu Sans" text-anchor="middle">A &amp; कम घर (2)</text></svg>"#;
        let split = split_by_script(svg, &[&parse(svg)]).unwrap();
        assert!(parse(&split).chunks().iter().map(|chunk| chunk.text()).eq(["A & ", "कम घर ", "(2)"]));
        let centred = parse(&spaced_out(&split, &[&parse(&split)], &options.fontdb).unwrap()).bounding_box();
        assert!((centred.left() + centred.right()).abs() < 0.1);
    }

    #[test]
    fn a_cluster_gets_the_width_of_all_its_glyphs() {
        let mut options = Options::default();
        options.fontdb_mut().load_font_data(dejavu::sans::regular().into());
        // The Lao vowel AM is set as two glyphs, which share a cluster with their consonant.
        let svg =
            "<svg xmlns='http://www.w3.org/2000/svg'><text font-family='DejaVu Sans' font-size='100'>ກຳ.</text></svg>";
        let full_stop = |svg: &str| {
            let tree = Tree::from_str(svg, &options).unwrap();
            let Node::Text(text) = &tree.root().children()[0] else { panic!("no text") };
            let glyphs = &text.layouted()[0].positioned_glyphs;
            let gap = glyphs[glyphs.len() - 1].transform().tx - glyphs[glyphs.len() - 2].transform().tx;
            (gap - width(&glyphs[glyphs.len() - 2], tree.fontdb()).unwrap(), spaced_out(svg, &[text], tree.fontdb()))
        };
        let (overlap, mended) = full_stop(svg);
        assert!(overlap < -10.0, "usvg spaces clusters itself now");
        assert!(full_stop(&mended.unwrap()).0.abs() < 0.1);
    }
}
