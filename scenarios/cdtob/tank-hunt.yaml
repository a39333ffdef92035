# Armour, weight and speed are our own values.
rules: cdtob
title: Tank hunt
summary: >-
  Hungary, 1945. Six T-34s and their infantry are making for the crossroads and the farm, and two Hetzers cannot stop
  them alone. Hs-129s must, through the fire of a 37 mm gun and a quad Maxim. The Hetzers are close enough to be
  mistaken for the target. An objective scores 3, an enemy stand 1 and an aircraft 2.
turns: 6
visibility: 60
superiority: German
sides:
  - { name: German, edge: west }
  - name: Soviet
    edge: east
table:
  width: 48
  depth: 36
  terrain:
    - { kind: field, from: E1, to: G1 }
    - { kind: wood, name: Oak wood, outline: ["26,3", "33,2", "36,7", "31,10", "26,8"] }
    - { kind: wood, name: Copse, at: "31,31", radius: 3.5 }
    - { kind: hill, name: Vine hill, at: "8,7", radius: 4 }
    - { kind: trench, line: ["5,25", "5,32"], width: 1.5 }
    - { kind: road, line: ["0,17", "20,17", "48,19"], width: 1.2 }
    - { kind: road, line: ["18,0", "20,17", "19,36"], width: 1.2 }
  places:
    - { name: Crossroads, at: "20,17", objective: true }
    - { name: Farm, at: "22,28", objective: true }
    - { name: Mill, at: "5,28", objective: true }
aircraft:
  - { name: Hs-129 A, seat: German, type: Hs-129 (30mm), pilot: veteran, arrives: 8 }
  - { name: Hs-129 B, seat: German, type: Hs-129 (30mm), arrives: 5 }
  - { name: Stuka, seat: German, arrives: 4 }
  - { name: Fw-190A, seat: German, pilot: experienced, arrives: 3 }
  - { name: Il-2, seat: Soviet, arrives: 4 }
  - { name: La-5, seat: Soviet, pilot: trained, arrives: 3 }
companies:
  - { name: Hetzer, seat: German, at: "14,13", count: 2, quality: experienced, armour: 2, weight: 2, morale: 9 }
  - { name: Grenadier, seat: German, at: "5,28", count: 2, morale: 9 }
  - { name: Flak 38, seat: German, at: "9,21", gun: 20mm }
  - { name: T-34, seat: Soviet, at: "42,18", count: 6, armour: 5, weight: 3, speed: 7, goal: "19,17" }
  - { name: Rifles, seat: Soviet, at: "42,26", count: 3, quality: trained, speed: 5, goal: "22,28" }
  - { name: 37mm M1939, seat: Soviet, at: "42,10", gun: 37mm, speed: 4, goal: "36,13" }
  - { name: Quad Maxim, seat: Soviet, at: "46,23", type: soft, gun: quad mg, speed: 10, goal: "26,22" }
