//! YAML with positions, text markup, and item, menu and effect definitions.
