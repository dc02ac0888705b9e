//! The flags that save a picture or print a search's steps, and carrying them out.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::common::{Outcome, say};
use super::flags::Force;
use super::{status, trace};
use crate::Result;
use crate::drawing::palette::Theme;
use crate::drawing::picture::{Fonts, Picture, Stage, Subject};
use crate::drawing::tree::layout;
use crate::game_search::{GameSearch, RecordedTree};
use crate::output::{self, Destination, Kind};
use crate::search::Limits;
use crate::support::error::error;

#[derive(Args)]
#[command(next_help_heading = "Pictures", group(ArgGroup::new("picture").args(["svg", "png"]).multiple(true)))]
pub struct Pictures {
    /// Save a picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save a picture as PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Draw it in the light theme, for print
    #[arg(long, requires = "picture")]
    light: bool,
    /// Draw it as it stands after this step or move [default: the last]
    #[arg(long, value_name = "N", requires = "picture")]
    pub step: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct SearchPictures {
    #[command(flatten)]
    pub files: Pictures,
    /// Draw the blank exercise; without this flag the picture is its answer key
    #[arg(long, requires = "picture", conflicts_with = "step")]
    worksheet: bool,
    /// Print the search as a table, with a row for each step
    #[arg(long, conflicts_with = "json")]
    pub trace: bool,
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        self.svg.is_some() || self.png.is_some()
    }

    pub fn theme(&self) -> Theme {
        if self.light { Theme::Light } else { Theme::Dark }
    }

    pub fn destinations(&self, force: &Force) -> impl Iterator<Item = Destination> + use<> {
        [force.destination(&self.svg, Kind::Svg), force.destination(&self.png, Kind::Png)]
            .into_iter()
            .flatten()
    }
}

impl SearchPictures {
    /// Whether the search has to be recorded, and no window is wanted.
    pub fn are_wanted(&self) -> bool {
        self.files.are_wanted() || self.trace
    }

    /// Finds out, before the work starts, whether they and the `other` output could be saved.
    pub fn check(&self, force: &Force, other: Option<&Destination>) -> Result<()> {
        let destinations: Vec<Destination> = self.files.destinations(force).collect();
        destinations.iter().try_for_each(Destination::check)?;
        output::check_distinct(destinations.iter().chain(other))
    }

    /// The same for a command that draws its position, unless it is told to draw its tree.
    pub fn check_beside_board(
        &self,
        force: &Force,
        draws_tree: bool,
        other: Option<&Destination>,
    ) -> Result<()> {
        if !draws_tree && (self.worksheet || self.files.step.is_some()) {
            return Err(error!("--worksheet and --step are about the search tree; add --tree"));
        }
        self.check(force, other)
    }

    pub fn save(&self, force: &Force, name: &str, subject: Subject) -> Result<()> {
        let stage = if self.worksheet {
            Stage::Worksheet
        } else {
            self.files.step.map_or(Stage::Key, Stage::Step)
        };
        let picture = Picture { stage, theme: self.files.theme(), ..Picture::new(name, subject) };
        for destination in self.files.destinations(force) {
            status::show_text("Drawing");
            destination.save_picture(&picture, &Fonts::built_in())?;
        }
        Ok(())
    }

    /// Prints the table if that is asked for and, given a name for them, saves the pictures.
    pub fn show_tree(
        &self,
        force: &Force,
        name: Option<&str>,
        search: GameSearch,
        limits: &Limits,
    ) -> Outcome {
        let name = name.filter(|_| self.files.are_wanted());
        if name.is_none() && !self.trace {
            return Ok(());
        }
        status::show_text("Recording the tree");
        let tree = std::sync::Arc::new(RecordedTree::of(search, limits)?);
        let table = self.trace.then(|| trace::of_tree(&tree)).transpose()?;
        if let Some(name) = name {
            self.save(
                force,
                name,
                Subject::Tree { open: layout::first_opened(&tree.recording), tree },
            )?;
        }
        table.map_or(Ok(()), |table| say(table + "\n"))
    }
}
