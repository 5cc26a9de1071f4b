//! Decides which button is in which slot, for one viewer at one moment.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::fixed::Placed;
use super::section::MAIN;
use super::{Button, Menu, Section};
use crate::Values;
use crate::spelling::fold;

/// One entry of a section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The name of the template that draws it.
    pub(crate) template: Cow<'static, str>,
    /// Its values, which shadow those of the menu.
    pub values: Values,
}

impl Row {
    /// A row that is drawn with `<template>_template`.
    pub fn new(template: impl Into<Cow<'static, str>>, values: Values) -> Self {
        Self { template: template.into(), values }
    }
}

/// What a plugin puts into a menu.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// The values that the title and every button can use.
    pub values: Values,
    rows: HashMap<String, Vec<Row>>,
}

impl Contents {
    /// These values, and no rows.
    pub fn new(values: Values) -> Self {
        Self { values, rows: HashMap::new() }
    }

    /// These contents, with `rows` as all pages of `section`.
    #[must_use]
    pub fn with_rows(mut self, section: &str, rows: Vec<Row>) -> Self {
        self.rows.insert(fold(section), rows);
        self
    }

    fn rows(&self, section: &Section) -> &[Row] {
        self.rows.get(&section.key).map_or(&[], Vec::as_slice)
    }
}

/// The page that a viewer is on in each section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pages(HashMap<String, usize>);

/// What one slot holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cell {
    /// The button to draw, and to ask what a click does.
    pub button: Arc<Button>,
    /// The values of the menu, the page and the row; each shadows those before it.
    pub values: Values,
}

/// A menu laid out: a cell for each slot that holds something.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    cells: Vec<Option<Cell>>,
    paging: Vec<Paging>,
    /// Which of `paging` is meant where no section is named.
    main: usize,
}

#[derive(Clone, Debug)]
struct Paging {
    key: String,
    /// Counted from 0.
    page: usize,
    last: usize,
}

impl Menu {
    /// Lays the menu out. Arrows cover rows, rows cover items, and items cover fillers.
    ///
    /// A page beyond the end of its section shows the last one.
    #[doc(hidden)]
    pub fn layout(&self, contents: &Contents, pages: &Pages) -> Layout {
        let paging = self.sections.iter().map(|section| Paging::new(section, contents, pages)).collect();
        let mut layout = Layout { cells: vec![None; self.size], paging, main: self.main_section() };
        let values = layout.with_page_numbers(&contents.values, None);

        // From the top layer down: a slot goes to the first button that claims it and passes its condition.
        for (at, section) in self.sections.iter().enumerate() {
            layout.place_section(at, section, contents);
        }
        for item in &self.fixed.items {
            layout.place(&item.button, &item.slots, &values);
        }
        for (slot, button) in self.fixed.groups.iter().flat_map(|group| group.arrange(&values)) {
            layout.place(button, &[slot], &values);
        }
        for section in &self.sections {
            if let Some(filler) = section.filler.as_ref().or(self.fillers.pagination.as_ref()) {
                layout.place(filler, section.slots(), &values);
            }
        }
        for filler in &self.fillers.custom {
            layout.place(&filler.button, &filler.slots, &values);
        }
        if let Some(filler) = &self.fillers.global {
            layout.place(filler, &Vec::from_iter(0..self.size), &values);
        }
        layout
    }

    /// `main`, or else the longest section: a row of tabs is seldom what "page 2" refers to.
    fn main_section(&self) -> usize {
        let sections = self.sections.iter().enumerate().rev();
        sections
            .max_by_key(|(_, section)| (section.key == MAIN, section.slots().len()))
            .map_or(0, |(at, _)| at)
    }
}

impl Paging {
    fn new(section: &Section, contents: &Contents, pages: &Pages) -> Self {
        let last =
            contents.rows(section).len().saturating_sub(1).checked_div(section.slots().len()).unwrap_or(0);
        Self {
            key: section.key.clone(),
            page: pages.0.get(&section.key).map_or(0, |&page| page.min(last)),
            last,
        }
    }
}

impl Layout {
    /// What the slot holds, if anything.
    pub fn cell(&self, slot: usize) -> Option<&Cell> {
        self.cells.get(slot)?.as_ref()
    }

    /// Turns a section, or the main one, a page on from this layout. Gives `false` if there is no such page.
    pub fn turn(&self, pages: &mut Pages, section: Option<&str>, forward: bool) -> bool {
        let paging = match section.map(fold) {
            Some(key) => self.paging.iter().find(|paging| paging.key == key),
            None => self.paging.get(self.main),
        };
        let Some(Paging { key, page, last }) = paging else { return false };
        let turned = page.checked_add_signed(if forward { 1 } else { -1 }).filter(|page| page <= last);
        pages.0.extend(turned.map(|page| (key.clone(), page)));
        turned.is_some()
    }

    pub(super) fn with_page_numbers(&self, values: &Values, section: Option<usize>) -> Values {
        let paging = self.paging.get(section.unwrap_or(self.main));
        let (page, pages) = paging.map_or((1, 1), |paging| (paging.page + 1, paging.last + 1));
        values
            .clone()
            .with("page", page)
            .with("current_page", page)
            .with("pages", pages)
            .with("total_pages", pages)
    }

    fn place_section(&mut self, at: usize, section: &Section, contents: &Contents) {
        let Paging { page, last, .. } = self.paging[at];
        let values = self.with_page_numbers(&contents.values, Some(at));
        let arrows =
            [section.previous.as_ref().filter(|_| page > 0), section.next.as_ref().filter(|_| page < last)];
        for Placed { button, slots } in arrows.into_iter().flatten() {
            self.place(button, slots, &values);
        }
        let rows = contents.rows(section).iter().skip(page * section.slots().len());
        for (&slot, row) in section.slots().iter().zip(rows) {
            let Some(template) = section.shared_template(&row.template) else { continue };
            let mut values = values.clone();
            values.extend(&row.values);
            self.place(template, &[slot], &values);
        }
    }

    fn place(&mut self, button: &Arc<Button>, slots: &[usize], values: &Values) {
        if !button.visible(values) {
            return;
        }
        for &slot in slots {
            if let Some(cell @ None) = self.cells.get_mut(slot) {
                *cell = Some(Cell { button: Arc::clone(button), values: values.clone() });
            }
        }
    }
}
