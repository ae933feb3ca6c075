//! What each symbol costs.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::symbol_rules::{SymbolRules, is_own_cost};
use crate::error::{Error, Problem, Setting};
use crate::grid::{Costs, Terrain, ones, vector_level};
use crate::maze::spelling;
use crate::maze::table::{Meaning, Symbol, Table};
use crate::read::options::{Legend, Options};

/// What `symbol` means where each number is its own cost. `None` if it is no number.
pub(super) fn meaning_of_value(
    grid: &Table,
    symbol: &Symbol,
    options: &Options,
) -> Result<Option<Meaning>, Error> {
    match spelling::number(&symbol.text) {
        _ if symbol.text == Table::OTHER_NUMBER => Ok(Some(Meaning::Road)),
        Some(0.0) if !matches!(options.legend, Legend::Road(_)) => {
            let what = "0 could be a wall, or road that costs nothing".into();
            let wall = Setting::Wall([options.legend.listed(), &["0".into()]].concat().join(","));
            let error = grid
                .error(what)
                .at(symbol.first)
                .fix("if 0 is wall", [wall]);
            Err(error.fix("if it is free", [Setting::FreeZero]))
        }
        number => Ok(number.map(|it| {
            if is_own_cost(it) {
                Meaning::Road
            } else {
                Meaning::Wall
            }
        })),
    }
}

/// The cost of each cell of `grid`, whose symbols have their meanings. `numbers` has the costs of
/// the cells that hold [`Table::OTHER_NUMBER`], if any do.
pub(super) fn terrain(
    grid: &Table,
    numbers: Option<Costs>,
    named: &SymbolRules,
) -> Result<Terrain, Error> {
    let (mut costs, most) = (
        numbers.unwrap_or_else(Costs::new),
        Costs::most(grid.shape()),
    );
    costs.grow(grid.shape());
    let cost_of = |symbol: &Symbol| {
        let own = spelling::number(&symbol.text).filter(|it| named.has_values && is_own_cost(*it));
        named.cost(&symbol.text).or(own).unwrap_or(1.0)
    };
    // A wall has a cost too, in case it is named as an end.
    let symbols: Vec<&Symbol> = grid
        .symbols()
        .filter(|it| it.text != Table::OTHER_NUMBER)
        .collect();
    let each: Vec<f64> = symbols
        .iter()
        .map(|it| {
            if it.meaning == Meaning::Wall {
                1.0
            } else {
                cost_of(it)
            }
        })
        .collect();
    each.iter().for_each(|&cost| costs.admit(cost));
    match &mut costs {
        Costs::Bytes(bytes) => {
            let runs = bytes.as_chunks_mut::<64>().0;
            dispatch!(vector_level(), simd => grid.scan_symbols(&symbols, #[inline(always)] |which, first, words| {
                let cost = u8x64::splat(simd, each[which] as u8);
                for (run, &word) in runs[first..].iter_mut().zip(words) {
                    mask8x64::from_bitmask(simd, word).select(cost, u8x64::load_array_ref(simd, run)).store_array(run);
                }
            }));
        }
        Costs::Floats(floats) => {
            grid.scan_symbols(&symbols, |which, first, words| {
                ones(words.iter().copied()).for_each(|bit| floats[64 * first + bit] = each[which])
            });
            if floats.iter().any(|&cost| cost > most) {
                return Err(Problem::TooDear(most).into());
            }
        }
    }
    Ok(costs.into())
}
