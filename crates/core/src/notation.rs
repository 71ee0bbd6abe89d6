//! The methods for text and pictures, for every kind whose rules are positions and moves.

/// Declares them, inside a trait that has `Position`, `Move` and `moves`. It is told how to list
/// the positions that play may start from.
macro_rules! position_notation {
    ($rules:ident => $starts:expr) => {
        /// A position on one line. Different positions need different text.
        fn show_position(&self, position: &Self::Position) -> String {
            $crate::choices::debug_text(position)
        }

        /// A move on one line.
        fn show_move(&self, mv: &Self::Move) -> String {
            $crate::choices::debug_text(mv)
        }

        /// Reads a position to start from. The default accepts only the rules' own starts.
        fn parse_position(&self, text: &str) -> Result<Self::Position, $crate::Stop> {
            let $rules = self;
            let show = |position: &Self::Position| self.show_position(position);
            $crate::choices::find_start($starts, text, show, "parse_position")
        }

        /// As [`Puzzle::parse_move`](crate::Puzzle::parse_move).
        fn parse_move(
            &self,
            position: &Self::Position,
            text: &str,
        ) -> Result<Self::Move, $crate::Stop> {
            $crate::choices::find_by_text(self.moves(position), text, |mv| self.show_move(mv))
        }

        /// The numbers in which `pattern` and `explain` look for a rule, by name. A name that comes
        /// more than once makes a list. With none, the numbers are read off the position's text.
        fn features(&self, position: &Self::Position) -> Vec<(String, i64)> {
            Vec::new()
        }

        /// A picture of a position.
        fn scene(&self, position: &Self::Position) -> Option<$crate::Scene> {
            None
        }

        /// As [`Puzzle::select`](crate::Puzzle::select).
        fn select(&self, position: &Self::Position, cells: &[usize]) -> Option<Self::Move> {
            self.scene(position)?.selected(cells)
        }
    };
}

/// The methods of `Puzzle` for a wrapper whose states and views are the positions of the rules in
/// its first field.
macro_rules! shown_as_positions {
    () => {
        fn view(&self, state: &Self::State) -> Self::View {
            state.clone()
        }

        fn shows_all(&self) -> bool {
            true
        }

        fn view_is_state(&self) -> bool {
            true
        }

        fn show_state(&self, state: &Self::State) -> String {
            self.0.show_position(state)
        }

        fn show_view(&self, view: &Self::View) -> String {
            self.0.show_position(view)
        }

        fn parse_start(&self, text: &str) -> Result<Self::State, $crate::Stop> {
            self.0.parse_position(text)
        }

        fn features(&self, state: &Self::State) -> Vec<(String, i64)> {
            self.0.features(state)
        }

        fn scene(&self, state: &Self::State) -> Option<$crate::Scene> {
            self.0.scene(state)
        }

        fn view_scene(&self, view: &Self::View) -> Option<$crate::Scene> {
            self.0.scene(view)
        }
    };
}

pub(crate) use {position_notation, shown_as_positions};
