# How the fitting room looks. A key that you delete takes the value shown here.
# Its words are under "wardrobe" in messages/<language>/armortrims.yml.

# How many blocks ahead of the player it stands (2 to 6). Walls pull it in, and the buttons shrink to match.
distance: 3.2

# The block that each kind of button is made of.
buttons:
  # A tool, a piece, or a pattern or material that the player owns.
  plain: LIGHT_GRAY_CONCRETE
  # A pattern or material that they can only try on.
  locked: GRAY_CONCRETE
  # What is on the mannequin, and the piece that the next pick is for.
  selected: PURPLE_CONCRETE
  # A button with words on it.
  caption: BLACK_CONCRETE
  save: GREEN_CONCRETE
  confirm: RED_CONCRETE

click-sound: 'UI_BUTTON_CLICK|0.3|1.4'
