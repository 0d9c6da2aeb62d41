extends: srd-2014
name: four recipes

features:
  # A stored roll that replaces anyone's d20. "act foresee" rolls it, and it keeps until it is used.
  foresee:
    uses: 1
    does: [{ grant: omen, amount: 1d20 }]

  # An enemy rolls again after a success, and keeps the worse.
  jinx: { offer: after-roll, affects: enemy, extraDie: lower, reaction: true, uses: "@prof" }

  # Take 5 from the attack for 10 more damage.
  power attack: { offer: before-roll, when: { property: heavy }, bonus: -5, damage: 10 }

  # One pool of luck, for your own rolls and against attackers.
  fortune: { offer: after-roll, extraDie: true, uses: 3, includes: misfortune }
  misfortune: { offer: after-roll, affects: attacker, extraDie: lower, cost: { fortune: 1 } }

effects:
  omen: { offer: before-roll, affects: [self, ally, enemy], setRoll: "@amount", uses: 1, until: long-rest }
