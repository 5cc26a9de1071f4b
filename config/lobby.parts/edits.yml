
# Small edits. In creative mode, an operator or a player with keyfall.build places and breaks blocks. The changes are
# kept under data/edits, and the world's own files are never written. /edits counts them, and /edits undo takes one back.
# While this is off the lobby is shown as it came, and the saved edits wait in their file.
edits:
  enabled: true
