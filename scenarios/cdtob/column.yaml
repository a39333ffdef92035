# Armour, weight and speed are our own values.
rules: cdtob
title: The column
summary: >-
  Normandy, August 1944. The British fly Typhoons, with a controller on the ridge to talk them in. The German drives a
  column that must leave by the east edge. The woods hide a company but halve its pace, and flak that moves cannot
  fire. A stand that gets across scores 1, as does an enemy stand lost; an aircraft scores 2.
turns: 7
superiority: British
sides:
  - { name: German, edge: west }
  - name: British
    edge: east
    battery: { name: Medium regiment, link: dedicated, factor: 5 }
table:
  width: 54
  depth: 36
  terrain:
    - { kind: field, from: B5, to: D6 }
    - { kind: wood, name: North wood, outline: ["15,5", "24,3", "28,9", "24,14", "16,13"] }
    - { kind: wood, name: South wood, outline: ["29,22", "38,21", "41,27", "36,32", "29,29"] }
    - { kind: hill, name: Ridge, at: "46,5", radius: 4 }
    - { kind: stream, line: ["43,12", "44,20", "46,28", "45,36"], width: 1 }
    - { kind: road, line: ["0,18", "54,18"], width: 3 }
  places:
    - { name: Bridge, at: "44,18" }
    - { name: East road, at: "54,18" }
aircraft:
  - { name: Typhoon A, seat: British, type: Typhoon, pilot: experienced, arrives: 8 }
  - { name: Typhoon B, seat: British, type: Typhoon, arrives: 6 }
  - { name: Spitfire, seat: British, arrives: 5 }
  - { name: Auster, seat: British, arrives: 6 }
  - { name: Fw-190A, seat: German, arrives: 3 }
companies:
  - {
      name: Panzer,
      seat: German,
      at: "14,18",
      count: 4,
      abreast: 2,
      armour: 3,
      weight: 3,
      quality: veteran,
      morale: 9,
      speed: 9,
      exit: 1,
    }
  - {
      name: Half-track,
      seat: German,
      at: "9,18",
      count: 4,
      abreast: 2,
      type: weak-afv,
      armour: 1,
      weight: 1,
      morale: 9,
      speed: 10,
      exit: 1,
    }
  - { name: Lorry, seat: German, at: "4,18", count: 4, abreast: 2, type: soft, speed: 11, exit: 1 }
  - { name: Flakvierling, seat: German, at: "12,24", type: soft, gun: quad 20mm, speed: 12, goal: "27,19" }
  - { name: Flak 36, seat: German, at: "33,13", gun: 37mm }
  - { name: Controller, seat: British, at: "46,5", controller: true, quality: veteran }
