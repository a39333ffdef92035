rules: awi
title: Skirmish at Tanner’s Mill
summary: >-
  A Crown foraging party and the local troops of Congress both want the mill, the tavern and the orchard. Roll for each unit in
  turn and spend what it earns. After eight turns each objective held scores 3 and each unit destroyed 1. A side that
  loses half its units is beaten at once.
turns: 8
sides:
  - { name: Congress, edge: north }
  - { name: Crown, edge: south }
table:
  width: 42
  depth: 42
  terrain:
    - { kind: road, line: ["21,0", "21,42"], width: 1.5 }
    - { kind: road, line: ["0,21", "42,21"], width: 1.2 }
    - { kind: wood, at: "35,22", radius: 3, blocksSight: false }
    - { kind: wood, name: Crow Wood, at: "5,7", radius: 4 }
    - { kind: marsh, at: "38,36", radius: 3.5 }
    - { kind: field, from: "9,25", to: "17,31" }
    - { kind: wall, line: ["4,18", "4,24"], width: 0.6 }
    - { kind: fence, line: ["24,17", "29,17"], width: 0.4 }
    - { kind: fence, line: ["13,25", "18,25"], width: 0.4 }
  places:
    - { name: Mill, at: "8,20", objective: true }
    - { name: Tavern, at: "21,21", objective: true }
    - { name: Orchard, at: "35,22", objective: true }
units:
  - { name: 1st Maryland, seat: Congress, quality: 4, figures: 20, at: "21,8" }
  - { name: Rifle Corps, seat: Congress, quality: 3, figures: 8, at: "32,8" }
  - { name: State Line, seat: Congress, quality: 3, figures: 16, at: "12,8" }
  - { name: Militia, seat: Congress, quality: 2, figures: 24, at: "17,7" }
  - { name: 33rd Foot, seat: Crown, quality: 4, figures: 16, at: "21,34" }
  - { name: 23rd Foot, seat: Crown, quality: 4, figures: 18, at: "10,34" }
  - { name: Von Bose, seat: Crown, quality: 3, figures: 20, at: "30,34" }
  - { name: Legion, seat: Crown, quality: 2, figures: 12, at: "25,35" }
leaders:
  - { name: Colonel Ames, seat: Congress, with: Militia }
  - { name: Major Pryce, seat: Crown, with: Legion }
