//! Building a graph or a terrain: the tools, the selection, and the controls for it.

use bevy::prelude::Commands;
use bevy_egui::egui::{Id, Key, Pos2, Ui};

use super::edit::Edit;
use super::{Action, Situation};
use crate::app::ui::field::{self, Field};
use crate::app::ui::view::{BoardArea, Viewport};
use crate::app::ui::{panels, room, theme, touch, widgets};
use crate::drawing::graph::RADIUS;
use crate::drawing::graph::route::{Route, routes};
use crate::drawing::{Point, faded, palette};
use crate::lecture::{Graph, GraphEdit};
use crate::maze::Brush;
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    States,
    OneWay,
    TwoWay,
}

/// What a stroke on a maze lays down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Walls,
    CostlyGround,
    PlainGround,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    State(u32),
    Edge(u32, u32),
}

pub struct Builder {
    pub tool: Tool,
    paint: Paint,
    /// What costly ground costs to enter.
    cost: u8,
    selection: Option<Selection>,
    /// An edge was just drawn, and its cost is what the user types next.
    asks_for_cost: bool,
    /// The selected edge was drawn one way. It keeps a cost of its own, even if the way back has the same.
    drew_one_way: bool,
}

#[derive(Clone, Copy)]
pub enum Change {
    Tool(Tool),
    Paint(Paint, u8),
    Select(Option<Selection>),
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            tool: Tool::States,
            paint: Paint::CostlyGround,
            cost: 5,
            selection: None,
            asks_for_cost: false,
            drew_one_way: false,
        }
    }
}

impl Builder {
    pub fn change(&mut self, change: Change) {
        self.asks_for_cost = false;
        match change {
            Change::Tool(tool) => self.tool = tool,
            Change::Paint(paint, cost) => (self.paint, self.cost) = (paint, cost),
            Change::Select(selection) => {
                self.drew_one_way &= self.selection == selection;
                self.selection = selection;
            }
        }
    }

    /// Selects what an edit has made or moved.
    pub fn follow(&mut self, edit: &Edit, edited: &Puzzle) {
        let (Edit::Graph(edit), Puzzle::Graph(graph)) = (edit, edited) else { return };
        let earlier = self.selection;
        self.selection = match *edit {
            GraphEdit::AddState(_) => Some(Selection::State(graph.names.len() as u32 - 1)),
            GraphEdit::MakeStart(_) => Some(Selection::State(0)),
            GraphEdit::Move(state, _) => Some(Selection::State(state)),
            GraphEdit::OneWay(from, to) | GraphEdit::TwoWay(from, to) => {
                Some(Selection::Edge(from, to))
            }
            GraphEdit::Remove(_) | GraphEdit::Disconnect(..) => None,
            _ => earlier,
        };
        self.drew_one_way = matches!(edit, GraphEdit::OneWay(..));
        self.asks_for_cost =
            self.selection != earlier && matches!(self.selection, Some(Selection::Edge(..)));
    }

    /// The brush, unless that is the one for walls.
    pub fn ground(&self) -> Option<Brush> {
        match self.paint {
            Paint::Walls => None,
            Paint::CostlyGround => Some(Brush::Floor(self.cost)),
            Paint::PlainGround => Some(Brush::Floor(1)),
        }
    }

    /// Undo may have taken it away.
    fn selection_in(&self, graph: &Graph) -> Option<Selection> {
        self.selection.filter(|&selection| match selection {
            Selection::State(state) => (state as usize) < graph.names.len(),
            Selection::Edge(from, to) => graph.cost_between(from, to).is_some(),
        })
    }
}

pub fn is_near(viewport: Viewport, point: Point, pointer: Pos2) -> bool {
    viewport.place(point).distance(pointer) < (0.55 * viewport.scale).max(9.0)
}

pub fn state_at(graph: &Graph, viewport: Viewport, pointer: Pos2) -> Option<u32> {
    graph.positions.iter().rposition(|&at| is_near(viewport, at, pointer)).map(|state| state as u32)
}

/// On a coarse grid, so that states line up.
pub fn snapped(viewport: Viewport, at: Pos2) -> Point {
    viewport.point(at).map(|along| (along * 4.0).round() / 4.0 + 0.0)
}

fn edge_at(graph: &Graph, viewport: Viewport, pointer: Pos2) -> Option<Selection> {
    let routes = routes(graph, viewport);
    let distances = routes
        .iter()
        .map(|route| (route.distance_to(pointer), Selection::Edge(route.edge.from, route.edge.to)));
    let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (nearest.0 < (0.25 * viewport.scale).max(10.0)).then_some(nearest.1)
}

/// Marks the selection, below the graph, and acts on a click.
pub(super) fn on_board(
    area: &BoardArea,
    graph: &Graph,
    builder: &Builder,
    commands: &mut Commands,
) {
    let viewport = area.viewport;
    let at = |state: u32| viewport.place(graph.positions[state as usize]);
    let glow = theme::colour(faded(palette::SELECTED, 0.75));
    match builder.selection_in(graph) {
        Some(Selection::State(state)) => {
            _ = area.painter.circle_filled(at(state), (RADIUS + 0.24) * viewport.scale, glow)
        }
        Some(Selection::Edge(from, to)) => {
            let is_it = |route: &Route| {
                let ends = (route.edge.from, route.edge.to);
                ends == (from, to) || (route.is_two_way && ends == (to, from))
            };
            let route = routes(graph, viewport).into_iter().find(is_it);
            route.map(|route| area.painter.line(route.points, (0.3 * viewport.scale, glow)));
        }
        None => {}
    }
    let Some(pointer) = area.pointer().filter(|_| area.is_clicked()) else { return };
    let picked = state_at(graph, viewport, pointer)
        .map(Selection::State)
        .or_else(|| edge_at(graph, viewport, pointer));
    commands.write_message(match picked {
        None if builder.tool == Tool::States => {
            Action::Edit(Edit::Graph(GraphEdit::AddState(snapped(viewport, pointer))), None)
        }
        picked => Action::Build(Change::Select(picked)),
    });
}

pub(super) fn toolbar(root: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let builder = &situation.searches.builder;
    let Puzzle::Graph(graph) = situation.puzzle() else {
        let advice = "Drag over the maze to paint it. The path follows as you go.";
        return panels::toolbar(root, 1, advice, |ui| {
            _ = ui.horizontal(|ui| paints(ui, builder, commands))
        });
    };
    let click = touch::wording(root.ctx(), "Click", "Tap");
    let advice = match builder.tool {
        Tool::States => format!(
            "{click} an empty place to add a state, or a state or an edge to change it. Drag a state to move it."
        ),
        _ => format!(
            "Drag from one state to another, and type the cost. {click} a state or an edge to change it."
        ),
    };
    panels::toolbar(root, 2, &advice, |ui| {
        ui.horizontal(|ui| tools(ui, builder.tool, commands));
        let row = ui.horizontal(|ui| match builder.selection_in(graph) {
            Some(Selection::State(state)) => state_controls(ui, graph, state, commands),
            Some(Selection::Edge(from, to)) => {
                edge_controls(ui, graph, (from, to), builder, commands)
            }
            None => {
                widgets::note(ui, "Nothing is selected.");
                None
            }
        });
        row.inner.map(|edit| commands.write_message(Action::Edit(Edit::Graph(edit), None)));
    });
}

fn paints(ui: &mut Ui, builder: &Builder, commands: &mut Commands) {
    let (mut paint, mut cost) = (builder.paint, builder.cost);
    let choices = [
        (Paint::Walls, "Walls", "Draw walls, or rub them out"),
        (Paint::PlainGround, "Plain", "Ground that costs 1 to enter"),
        (Paint::CostlyGround, "Costly", "Ground that costs more to enter"),
    ];
    widgets::segments(ui, &mut paint, &choices);
    ui.label("cost");
    widgets::number(ui, "What costly ground costs to enter", &mut cost, 2..=9);
    if (paint, cost) != (builder.paint, builder.cost) {
        let paint = if cost == builder.cost { paint } else { Paint::CostlyGround };
        commands.write_message(Action::Build(Change::Paint(paint, cost)));
    }
}

fn tools(ui: &mut Ui, current: Tool, commands: &mut Commands) {
    let tools = [
        (Tool::States, "● States", "Add and move states", Key::A),
        (Tool::OneWay, "→ One-way", "Draw edges that lead one way", Key::O),
        (Tool::TwoWay, "↔ Two-way", "Draw edges that lead both ways", Key::T),
    ];
    for (tool, text, tip, key) in tools {
        if widgets::toggle(ui, tool == current, text, tip, Some(key)) {
            commands.write_message(Action::Build(Change::Tool(tool)));
        }
    }
}

fn remove_button(ui: &mut Ui) -> bool {
    widgets::button(
        ui,
        if room::is_narrow(ui.ctx()) { "🗑" } else { "Remove" },
        "Take it away",
        Some(Key::Delete),
    )
}

fn state_controls(
    ui: &mut Ui,
    graph: &Graph,
    state: u32,
    commands: &mut Commands,
) -> Option<GraphEdit> {
    let (name, is_narrow) = (&graph.names[state as usize], room::is_narrow(ui.ctx()));
    if !is_narrow {
        ui.label("Name");
    }
    let field = Field {
        id: Id::new(("name", state)),
        value: name,
        tip: "What the state is called. It may hold spaces",
    };
    let renamed = field
        .show(ui, if is_narrow { 60.0 } else { 110.0 })
        .map(|name| GraphEdit::Rename(state, name));
    ui.label("h");
    let value = &graph.estimates[state as usize].to_string();
    let typed = Field {
        id: Id::new(("h", state)),
        value,
        tip: "The heuristic's estimate of the cost from here",
    }
    .show(ui, 40.0);
    let estimated =
        field::number(typed, commands).map(|estimate| GraphEdit::SetEstimate(state, estimate));
    let starts = widgets::toggle(ui, state == 0, "Start", "Make it the start", Some(Key::S));
    let ends = widgets::toggle(
        ui,
        graph.goals[state as usize],
        "Goal",
        "Make it a goal, or no longer one",
        Some(Key::G),
    );
    let removes = remove_button(ui);
    let pressed = [
        (starts, GraphEdit::MakeStart(state)),
        (ends, GraphEdit::ToggleGoal(state)),
        (removes, GraphEdit::Remove(state)),
    ];
    renamed
        .or(estimated)
        .or(pressed.into_iter().find_map(|(is_pressed, edit)| is_pressed.then_some(edit)))
}

fn edge_controls(
    ui: &mut Ui,
    graph: &Graph,
    (from, to): (u32, u32),
    builder: &Builder,
    commands: &mut Commands,
) -> Option<GraphEdit> {
    ui.label("Cost");
    let value = &graph.cost_between(from, to)?.to_string();
    let field =
        Field { id: Id::new(("cost", from, to)), value, tip: "What it costs to take this edge" };
    if builder.asks_for_cost {
        commands.write_message(Action::Build(Change::Select(builder.selection)));
        // On a phone the keyboard would cover the graph after each edge.
        if !touch::is_used(ui.ctx()) {
            ui.memory_mut(|memory| memory.request_focus(field.id));
        }
    }
    let set_cost = if builder.drew_one_way { GraphEdit::SetOneWayCost } else { GraphEdit::SetCost };
    let priced = field::number(field.show(ui, 48.0), commands).map(|cost| set_cost(from, to, cost));
    let is_two_way = graph.is_two_way(from, to);
    let turn = if is_two_way { GraphEdit::OneWay(from, to) } else { GraphEdit::TwoWay(from, to) };
    let turned =
        widgets::toggle(ui, is_two_way, "Both ways", "Let it lead both ways, or only one", None)
            .then_some(turn);
    let removed = remove_button(ui).then_some(GraphEdit::Disconnect(from, to));
    let [from, to] = [from, to].map(|state| &graph.names[state as usize]);
    ui.add(
        bevy_egui::egui::Label::new(format!("{from} {} {to}", if is_two_way { '↔' } else { '→' }))
            .truncate(),
    );
    priced.or(turned).or(removed)
}
