rules: tgw
title: Dawn patrol
summary: >-
  Three fighters a side meet over the lines. Each aircraft downed scores 3 points,
  and hits break a tie. Get within 6″ with the enemy dead ahead, and leave him no reply.
turns: 6
sides:
  - { name: British, edge: west }
  - { name: German, edge: east }
table:
  width: 72
  depth: 48
  terrain:
    - { kind: field, outline: ["3,26", "17,24", "19,37", "4,39"] }
    - { kind: field, outline: ["52,5", "67,4", "68,15", "54,17"] }
    - { kind: craters, outline: ["31,0", "41,0", "43,22", "40,48", "30,48", "32,24"] }
    - { kind: trench, line: ["28,0", "30,10", "28,19", "30,29", "27,39", "28,48"], width: 1 }
    - { kind: trench, line: ["44,0", "46,11", "45,21", "46,30", "43,40", "44,48"], width: 1 }
    - { kind: wood, name: Crow Wood, at: "13,9", radius: 5 }
    - { kind: ruins, name: Abbey, from: J7, to: J7 }
aircraft:
  - { name: Camel, seat: British, profile: Fighter }
  - { name: SE5a, seat: British, profile: Fighter }
  - { name: Dolphin, seat: British, profile: Fighter }
  - { name: Albatros, seat: German, profile: Fighter }
  - { name: Fokker, seat: German, profile: Fighter }
  - { name: Pfalz, seat: German, profile: Fighter }
