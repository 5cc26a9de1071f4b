# A 3D opening whose prize plays every part of an effect.
crate:
  name: 'Tour Crate'
  opening: SPATIAL
  tiers:
    common: { name: Common, color: '{info}', chance: 100, priority: 1 }
  on-win:
    # What stays is cleared before the last of several prizes.
    title: { text: '<rainbow>Won', subtitle: '&oat last', stay: 0 }
    action-bar: { text: '{success}Won' }
    boss-bar: { text: '{accent}Won', colour: BLUE, overlay: NOTCHED_10, progress: 0.5, duration: 0 }
    sound: 'BLOCK_BELL_USE|0.5|2'
    particle: [flame, entity_effect, effect, instant_effect, dragon_breath, flash]
    firework: { colours: [gold, red], fades: [blue], shape: STAR, flicker: true, trail: true }
rewards:
  mace: { name: 'A mace', items: ['MACE 1'] }
