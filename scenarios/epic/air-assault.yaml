rules: epic
title: Air assault
summary: >-
  Blue flies troops in to seize the Bridge, the Relay and the Works. Red holds them with infantry, flak and an
  airship. An objective is worth 5 points to the last side to have the nearest unit within 15 cm of it, and a broken
  enemy unit is worth its points. Four turns.
turns: 4
sides:
  - { name: Blue, edge: south }
  - { name: Red, edge: north }
table:
  width: 180
  depth: 165
  unit: cm
  terrain:
    - { kind: water, name: Canal, line: ["0,88", "45,80", "80,92", "180,100"], width: 5 }
    - { kind: road, line: ["40,165", "45,80", "88,42", "92,0"], width: 3 }
    - { kind: ruins, from: "80,30", to: "100,46" }
    - { kind: wood, name: Black Wood, at: "98,112", radius: 14 }
    - { kind: hill, name: Knoll, at: "150,40", radius: 13 }
    - { kind: marsh, at: "20,50", radius: 13 }
  places:
    - { name: Bridge, at: "45,80", objective: true }
    - { name: Relay, at: "135,72", objective: true }
    - { name: Works, at: "90,38", objective: true }
units:
  - { name: Mule, seat: Blue, profile: Dropship, at: "50,160" }
  - { name: Rifle platoon, seat: Blue, profile: Infantry, aboard: Mule }
  - { name: Ox, seat: Blue, profile: Dropship, at: "132,160" }
  - { name: Jump squad, seat: Blue, profile: Jump troops, aboard: Ox }
  - { name: Lancer, seat: Blue, profile: Strike fighter, at: "90,158" }
  - { name: Leviathan, seat: Red, profile: Airship, at: "120,20" }
  - { name: Flak, seat: Red, profile: Flak battery, at: "70,40" }
  - { name: Garrison, seat: Red, profile: Infantry, at: "90,40" }
  - { name: Picket, seat: Red, profile: Infantry, models: 4, at: "52,58" }
