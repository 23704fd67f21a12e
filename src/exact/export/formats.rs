//! Writes a chain as CSV, as a Matrix Market matrix or as a graph for Graphviz.

use std::io::{self, BufWriter, Write};

use super::{MarkovChain, Place, Step, words};

/// How a [`MarkovChain`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainFormat {
    /// A row for each step: `from,to,chance,turns,from_state,to_state`. The start is 0, and an ending has no row.
    Csv,
    /// The chances as a coordinate matrix. The start is 1, and an ending leads to itself.
    MatrixMarket,
    /// A graph for Graphviz, of up to 2,000 states.
    Dot,
}

impl ChainFormat {
    pub(super) fn most_states(self) -> Option<usize> {
        (self == ChainFormat::Dot).then_some(2000)
    }
}

impl MarkovChain<'_> {
    /// Writes it step by step, through a buffer.
    ///
    /// # Errors
    /// If `out` fails, or the monitor stops it.
    pub fn write(&mut self, out: impl Write) -> io::Result<()> {
        let (mut out, states) = (BufWriter::with_capacity(1 << 16, out), self.states());
        match self.format {
            ChainFormat::Csv => writeln!(out, "from,to,chance,turns,from_state,to_state"),
            ChainFormat::MatrixMarket => {
                writeln!(out, "%%MatrixMarket matrix coordinate real general\n{states} {states} {}", self.entries)
            }
            ChainFormat::Dot => writeln!(out, "digraph chain {{\n  node [shape=box];"),
        }?;
        for from in 0..states {
            let steps = self.steps_from(from).map_err(io::Error::other)?;
            match self.format {
                ChainFormat::Csv => self.rows(from, &steps, &mut out),
                ChainFormat::MatrixMarket => entries(from, &steps, &mut out),
                ChainFormat::Dot => self.node(from, &steps, &mut out),
            }?;
        }
        if self.format == ChainFormat::Dot {
            writeln!(out, "}}")?;
        }
        out.flush()
    }

    fn in_words(&mut self, number: usize) -> String {
        match &self.places[number] {
            Place::End(ending, winners) => words::ending(*ending, winners),
            &Place::State(id) => words::state(&self.walk.engine().rules().clone(), self.walk.state(id)),
        }
    }

    fn rows(&mut self, from: usize, steps: &[Step<u32>], out: &mut impl Write) -> io::Result<()> {
        let before = self.in_words(from);
        steps.iter().try_for_each(|&Step { to, turns, chance }| {
            writeln!(out, "{from},{to},{chance:?},{turns},\"{before}\",\"{}\"", self.in_words(to as usize))
        })
    }

    fn node(&mut self, from: usize, steps: &[Step<u32>], out: &mut impl Write) -> io::Result<()> {
        let (label, frames) = (self.in_words(from).replace("; ", "\\n"), 1 + usize::from(steps.is_empty()));
        writeln!(out, "  {from} [label=\"{label}\", peripheries={frames}];")?;
        chances(steps).try_for_each(|(to, chance)| {
            let rounded = if chance < 0.001 { format!("{chance:.1e}") } else { format!("{chance:.3}") };
            writeln!(out, "  {from} -> {to} [label=\"{rounded}\"];")
        })
    }
}

fn entries(from: usize, steps: &[Step<u32>], out: &mut impl Write) -> io::Result<()> {
    let mut entries = chances(steps).chain(steps.is_empty().then_some((from as u32, 1.0)));
    entries.try_for_each(|(to, chance)| writeln!(out, "{} {} {chance:?}", from + 1, to + 1))
}

/// Of each state that the steps lead to, in however many turns.
fn chances(steps: &[Step<u32>]) -> impl Iterator<Item = (u32, f64)> {
    steps.chunk_by(|a, b| a.to == b.to).map(|alike| (alike[0].to, alike.iter().map(|step| step.chance).sum()))
}
