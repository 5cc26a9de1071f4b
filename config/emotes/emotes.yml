# What the emote crate can land on. The key of an emote is its id, which is what an unlock stores:
# change a name freely, but a new id is a new emote. Tiers are declared in config.yml.

# The tabs that emotes are sorted into. exyliaemotes.category.<id> grants a whole tab.
categories:
  greetings:
    name: Greetings
    material: OAK_SIGN
    priority: 1
  moods:
    name: Moods
    material: PLAYER_HEAD
    priority: 2
  dances:
    name: Dances
    material: JUKEBOX
    priority: 3
  action:
    name: Action
    material: IRON_SWORD
    priority: 4

emotes:
  wave:
    name: Wave
    description: A friendly hello with one arm.
    material: SUNFLOWER
    category: greetings
    tier: common
  bow:
    name: Bow
    description: A polite bend from the waist.
    material: FEATHER
    category: greetings
    tier: common
  salute:
    name: Salute
    description: Heels together, hand to the brow.
    material: IRON_HELMET
    category: greetings
    tier: common
  nod:
    name: Nod
    description: Yes. Yes, exactly.
    material: LIME_DYE
    category: greetings
    tier: common
  head_shake:
    name: Head Shake
    description: No. Not a chance.
    material: RED_DYE
    category: greetings
    tier: common
  beckon:
    name: Beckon
    description: Come over here.
    material: LEAD
    category: greetings
    tier: common
  point:
    name: Point
    description: Look, over there!
    material: ARROW
    category: greetings
    tier: common
  clap:
    name: Clap
    description: A round of applause.
    material: NOTE_BLOCK
    category: moods
    tier: common
  shrug:
    name: Shrug
    description: Who knows?
    material: PAPER
    category: moods
    tier: common
  facepalm:
    name: Facepalm
    description: There are no words.
    material: LEATHER
    category: moods
    tier: common
  think:
    name: Think
    description: Chin in hand, deep in thought.
    material: BOOK
    category: moods
    tier: common
  yawn:
    name: Yawn
    description: It has been a long day.
    material: WHITE_BED
    category: moods
    tier: common
  cheer:
    name: Cheer
    description: Both arms in the air.
    material: BELL
    category: moods
    tier: common
  shiver:
    name: Shiver
    description: Is it cold in here?
    material: SNOWBALL
    category: moods
    tier: common
  foot_tap:
    name: Foot Tap
    description: Still waiting.
    material: LEATHER_BOOTS
    category: moods
    tier: common
  sway:
    name: Sway
    description: Drift from side to side.
    material: LILY_OF_THE_VALLEY
    category: dances
    tier: common
  head_bob:
    name: Head Bob
    description: Keep the beat and little else.
    material: MUSIC_DISC_CAT
    category: dances
    tier: common
  sit:
    name: Sit
    description: Take a seat on the ground.
    material: OAK_STAIRS
    category: action
    tier: common
  stretch:
    name: Stretch
    description: Reach up, then lean each way.
    material: STRING
    category: action
    tier: common
  march:
    name: March
    description: Left, right, left, on the spot.
    material: IRON_BOOTS
    category: action
    tier: common
  curtsy:
    name: Curtsy
    description: One foot behind, and a graceful dip.
    material: PINK_TULIP
    category: greetings
    tier: rare
  blow_kiss:
    name: Blow a Kiss
    description: From your lips across the lobby.
    material: POPPY
    category: greetings
    tier: rare
  hat_tip:
    name: Hat Tip
    description: Good day to you.
    material: LEATHER_HELMET
    category: greetings
    tier: rare
  kneel:
    name: Kneel
    description: Down on one knee.
    material: GOLDEN_SWORD
    category: greetings
    tier: rare
  laugh:
    name: Laugh
    description: Hold your sides and shake.
    material: COOKIE
    category: moods
    tier: rare
  cry:
    name: Cry
    description: Let it all out.
    material: GHAST_TEAR
    category: moods
    tier: rare
  flex:
    name: Flex
    description: Show off both arms.
    material: ANVIL
    category: moods
    tier: rare
  tantrum:
    name: Tantrum
    description: Stamp until you get your way.
    material: FIRE_CHARGE
    category: moods
    tier: rare
  nap:
    name: Nap
    description: Lie down wherever you are.
    material: BLUE_BED
    category: moods
    tier: rare
  dizzy:
    name: Dizzy
    description: The room will not stand still.
    material: ENDER_PEARL
    category: moods
    tier: rare
  twist:
    name: Twist
    description: Hips one way, shoulders the other.
    material: MUSIC_DISC_CHIRP
    category: dances
    tier: rare
  side_step:
    name: Side Step
    description: Step, touch, and back again.
    material: MUSIC_DISC_BLOCKS
    category: dances
    tier: rare
  shimmy:
    name: Shimmy
    description: It is all in the shoulders.
    material: GLOWSTONE_DUST
    category: dances
    tier: rare
  raise_the_roof:
    name: Raise the Roof
    description: Push the ceiling to the beat.
    material: SPRUCE_TRAPDOOR
    category: dances
    tier: rare
  headbang:
    name: Headbang
    description: For the loud part of the song.
    material: MUSIC_DISC_11
    category: dances
    tier: rare
  jig:
    name: Jig
    description: Quick feet, hands on hips.
    material: RABBIT_FOOT
    category: dances
    tier: rare
  jumping_jacks:
    name: Jumping Jacks
    description: Out, in, out, in.
    material: SLIME_BALL
    category: action
    tier: rare
  push_ups:
    name: Push-Ups
    description: Drop and do twenty.
    material: SMOOTH_STONE_SLAB
    category: action
    tier: rare
  squats:
    name: Squats
    description: Never skip the legs.
    material: PISTON
    category: action
    tier: rare
  shadow_box:
    name: Shadow Box
    description: Jab, jab, duck.
    material: RED_WOOL
    category: action
    tier: rare
  lookout:
    name: Lookout
    description: Scan the horizon.
    material: SPYGLASS
    category: action
    tier: rare
  tiptoe:
    name: Tiptoe
    description: Nobody will hear a thing.
    material: SCULK_SENSOR
    category: action
    tier: rare
  high_five:
    name: High Five
    description: Up high, with a friend.
    material: GOLD_NUGGET
    category: greetings
    tier: epic
    kind: duet
  hug:
    name: Hug
    description: Bring it in, both of you.
    material: PINK_WOOL
    category: greetings
    tier: epic
    kind: duet
  bouquet:
    name: Bouquet
    description: Flowers from behind your back.
    material: ROSE_BUSH
    category: greetings
    tier: epic
  faint:
    name: Faint
    description: It was all too much.
    material: PHANTOM_MEMBRANE
    category: moods
    tier: epic
  victory_leap:
    name: Victory Leap
    description: Jump and punch the sky.
    material: GOLDEN_APPLE
    category: moods
    tier: epic
  meditate:
    name: Meditate
    description: Cross your legs and breathe.
    material: CANDLE
    category: moods
    tier: epic
  robot:
    name: Robot
    description: One joint at a time.
    material: OBSERVER
    category: dances
    tier: epic
  disco:
    name: Disco
    description: Point up, point down, repeat.
    material: SEA_LANTERN
    category: dances
    tier: epic
  can_can:
    name: Can-Can
    description: High kicks in a row.
    material: RED_BANNER
    category: dances
    tier: epic
  pirouette:
    name: Pirouette
    description: Spin on the tip of one foot.
    material: PINK_PETALS
    category: dances
    tier: epic
  limbo:
    name: Limbo
    description: How low can you go?
    material: BAMBOO
    category: dances
    tier: epic
  air_guitar:
    name: Air Guitar
    description: A solo that nobody asked for.
    material: GOLDEN_AXE
    category: dances
    tier: epic
  drum_solo:
    name: Drum Solo
    description: Every drum, then the cymbal.
    material: STICK
    category: dances
    tier: epic
  cartwheel:
    name: Cartwheel
    description: Hand, hand, foot, foot.
    material: MINECART
    category: action
    tier: epic
  handstand:
    name: Handstand
    description: See the lobby upside down.
    material: ARMOR_STAND
    category: action
    tier: epic
  juggle:
    name: Juggle
    description: Three in the air, none on the floor.
    material: MAGMA_CREAM
    category: action
    tier: epic
  fishing:
    name: Gone Fishing
    description: Cast, wait, and haul it in.
    material: FISHING_ROD
    category: action
    tier: epic
  swim:
    name: Swim
    description: No water needed.
    material: TROPICAL_FISH
    category: action
    tier: epic
  jump_rope:
    name: Jump Rope
    description: Keep up with the rope.
    material: CHAIN
    category: action
    tier: epic
  grand_finale:
    name: Grand Finale
    description: Take your bow under fireworks.
    material: FIREWORK_ROCKET
    category: greetings
    tier: legendary
  levitate:
    name: Levitate
    description: Rise on a ring of light.
    material: SHULKER_SHELL
    category: moods
    tier: legendary
  coronation:
    name: Coronation
    description: Crown yourself. You earned it.
    material: GOLDEN_HELMET
    category: moods
    tier: legendary
  headspin:
    name: Headspin
    description: Upside down and picking up speed.
    material: MUSIC_DISC_OTHERSIDE
    category: dances
    tier: legendary
  whirlwind:
    name: Whirlwind
    description: Spin until your feet leave the ground.
    material: HEART_OF_THE_SEA
    category: dances
    tier: legendary
  backflip:
    name: Backflip
    description: All the way round, and stick the landing.
    material: ELYTRA
    category: action
    tier: legendary
  sword_dance:
    name: Sword Dance
    description: A blade, a blur and a final pose.
    material: NETHERITE_SWORD
    category: action
    tier: legendary
