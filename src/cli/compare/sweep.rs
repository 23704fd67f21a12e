//! `--vary`: the values of one constant.

use super::Variant;
use crate::Game;
use crate::cli::replay::VARIED;
use crate::cli::{Failure, Result};
use crate::diagnostic::{closest, join, quoted};
use crate::game::front_ends::Estimate;
use crate::ir::name_key;
use crate::render::{self, Trend};
use crate::source::Source;

const MOST_VALUES: usize = 1000;

#[derive(Clone)]
pub(super) struct Sweep {
    pub name: String,
    pub values: Vec<i64>,
}

impl Sweep {
    pub fn parse(text: &str) -> std::result::Result<Sweep, String> {
        const FORM: &str = "give a constant and its values, as in n=2..12 or n=4,6,8";
        let (name, list) = text.split_once('=').ok_or(FORM)?;
        let number = |text: &str| {
            text.trim().parse::<i64>().map_err(|_| format!("{} is not a whole number; {FORM}", quoted(text.trim())))
        };
        let mut values = vec![];
        for item in list.split(',') {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            let (first, last) = (number(first)?, number(last)?);
            if first > last {
                return Err(format!("{first}..{last} has no values; did you mean {last}..{first}?"));
            }
            values.extend((first..=last).take(MOST_VALUES + 1));
            if values.len() > MOST_VALUES {
                return Err("there can be at most 1,000 values".into());
            }
        }
        Ok(Sweep { name: name.trim().into(), values })
    }

    /// The game with each value, and its name.
    pub fn games(&self, file: &str, game: &Game) -> Result<Vec<(String, Game)>> {
        let names = || game.rules.constants.iter().map(|constant| constant.name.as_str());
        let Some(name) = names().find(|name| name_key(name) == name_key(&self.name)) else {
            let help = match closest(&self.name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if names().next().is_none() => {
                    format!("write `let {} = {}`, and use that name for the number", self.name, self.values[0])
                }
                None => format!("it has {}", join(names().take(20).map(quoted), "and")),
            };
            return Err(Failure::usage(format!("{file} has no constant {}; {help}", quoted(&self.name))));
        };
        let variant = |value| {
            Ok((format!("{name} = {value}"), game.overlaid(Source::new(VARIED, format!("let {name} = {value}")))?))
        };
        self.values.iter().map(variant).collect()
    }

    pub fn plot(&self, title: &str, variants: &[Variant]) -> String {
        let trend = |name: &str, figure: &dyn Fn(&Variant) -> Option<Estimate>| {
            let point = |variant: &Variant| (variant.value.unwrap_or(0), figure(variant).map(|figure| figure.value));
            let errors = variants.iter().map(|variant| figure(variant)?.error).collect();
            Trend { name: name.into(), points: variants.iter().map(point).collect(), errors }
        };
        let mut trends = vec![trend("Mean minutes", &|variant| variant.time())];
        if variants[0].win.len() > 1 {
            trends.push(trend("Best less worst seat, in %", &|variant| Some(variant.gap().times(100.0))));
        }
        render::trends(title, &self.name, &trends)
    }
}
