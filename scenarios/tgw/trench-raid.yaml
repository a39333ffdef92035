rules: tgw
title: Trench raid
summary: >-
  Two British two-seaters and their escort go for the dumps behind the German trenches.
  A target or an aircraft scores 3 points and a ground unit 1. Bombs fall truest at 18″ or less,
  but the machine guns are waiting, and two fighters are on their way.
turns: 6
first: British
sides:
  - { name: British, edge: west }
  - { name: German, edge: east }
table:
  width: 72
  depth: 48
  terrain:
    - { kind: runway, name: British airfield, line: ["3,42", "17,42"], width: 4 }
    - { kind: runway, name: German airfield, line: ["56,5", "70,5"], width: 4 }
    - { kind: craters, outline: ["27,0", "36,0", "37,22", "35,48", "26,48", "28,24"] }
    - { kind: trench, line: ["23,0", "25,12", "23,24", "24,36", "22,48"], width: 1.5 }
    - { kind: trench, line: ["39,0", "41,12", "40,24", "41,36", "39,48"], width: 1.5 }
    - { kind: road, line: ["72,26", "57,24", "46,25"], width: 1.5 }
    - { kind: wood, name: Crow Wood, at: "63,40", radius: 5 }
aircraft:
  - { name: Bristol, seat: British, profile: Two-seater, at: "4,16" }
  - { name: RE8, seat: British, profile: Two-seater, at: "4,32" }
  - { name: Camel, seat: British, profile: Fighter, at: "2,24" }
  - { name: Albatros, seat: German, profile: Fighter, at: "68,5", landed: true }
  - { name: Pfalz, seat: German, profile: Fighter, at: "70,44" }
troops:
  - { name: Riflemen, seat: German, at: "40,24", models: 3 }
  - { name: North gun, seat: German, at: "41,12", weapon: LMG }
  - { name: South gun, seat: German, at: "41,36", weapon: LMG }
targets:
  - { name: Shell dump, seat: German, at: "51,17", models: 2, toughness: 3 }
  - { name: Fuel dump, seat: German, at: "52,32", models: 2, toughness: 3 }
