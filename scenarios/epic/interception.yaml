rules: epic
title: Interception
summary: >-
  Blue’s bombers and their escort cross the river to wreck Red’s two supply dumps. Red has interceptors and a flak
  battery. Each side scores the points of every enemy unit that loses half its models. Four turns.
turns: 4
sides:
  - { name: Blue, edge: west }
  - { name: Red, edge: east }
table:
  width: 240
  depth: 150
  unit: cm
  terrain:
    - { kind: water, name: River Ash, line: ["100,0", "112,45", "98,95", "110,150"], width: 7 }
    - { kind: road, line: ["0,80", "102,76", "170,72", "240,78"], width: 3 }
    - { kind: hill, name: Long Ridge, outline: ["128,88", "146,84", "154,118", "136,126"] }
    - { kind: wood, name: North Wood, at: "140,30", radius: 14 }
    - { kind: wood, at: "55,118", radius: 16 }
    - { kind: town, name: Kiln, from: "196,64", to: "218,88" }
units:
  - { name: Hammer, seat: Blue, profile: Bomber, at: "12,50" }
  - { name: Anvil, seat: Blue, profile: Bomber, at: "12,105" }
  - { name: Kestrel, seat: Blue, profile: Interceptor, at: "25,78" }
  - { name: Viper, seat: Red, profile: Interceptor, at: "228,40" }
  - { name: Adder, seat: Red, profile: Interceptor }
  - { name: Flak, seat: Red, profile: Flak battery, at: "182,76" }
  - { name: Fuel dump, seat: Red, profile: Supply dump, at: "172,45" }
  - { name: Ammo dump, seat: Red, profile: Supply dump, at: "176,108" }
