rules: awi
title: Brigade action at Harlow’s Creek
summary: >-
  Nine of Congress’s units, of mixed quality, meet eight of the Crown, each side with horse and guns. The prizes
  are the bridge, the meeting house and the ridge; wading the creek disorders a unit. After eight turns each objective
  held scores 3 and each unit destroyed 1. A side that loses half its units is beaten at once.
turns: 8
sides:
  - { name: Congress, edge: north }
  - { name: Crown, edge: south }
table:
  width: 60
  depth: 48
  terrain:
    - { kind: field, from: "20,29", to: "27,36" }
    - { kind: field, from: "34,12", to: "42,18" }
    - { kind: hill, at: "49,24", radius: 5 }
    - { kind: stream, name: Harlow’s Creek, line: ["0,21", "6,23", "12,24", "18,25", "21,24"], width: 1.2 }
    - { kind: marsh, at: "22,24", radius: 2 }
    - { kind: wood, name: Pine Wood, at: "4,36", radius: 4 }
    - { kind: wood, name: Oak Wood, at: "56,10", radius: 4 }
    - { kind: road, line: ["12,0", "12,48"], width: 2 }
    - { kind: road, line: ["31,0", "31,48"], width: 1.5 }
    - { kind: town, at: "31,24", radius: 2, blocksSight: false }
    - { kind: fence, line: ["34,18", "42,18"], width: 0.4 }
    - { kind: fence, line: ["20,29", "27,29"], width: 0.4 }
  places:
    - { name: Bridge, at: "12,24", objective: true }
    - { name: Meeting House, at: "31,24", objective: true }
    - { name: Ridge, at: "49,24", objective: true }
units:
  - { name: 33rd Foot, seat: Crown, quality: 5, brigade: Right, at: "45,39" }
  - { name: 23rd Foot, seat: Crown, quality: 4, brigade: Right, at: "38,39" }
  - { name: 71st Foot, seat: Crown, quality: 4, brigade: Right, at: "31,39" }
  - { name: Legion Horse, seat: Crown, quality: 3, arm: horse, brigade: Right, at: "52,41" }
  - { name: Von Bose, seat: Crown, quality: 3, brigade: Left, at: "19,39" }
  - { name: Jäger Corps, seat: Crown, quality: 3, brigade: Left, at: "12,39" }
  - { name: Legion, seat: Crown, quality: 2, brigade: Left, at: "16,42" }
  - { name: Royal Battery, seat: Crown, quality: 3, arm: guns, brigade: Left, at: "26,40" }
  - { name: Maryland, seat: Congress, quality: 5, brigade: Line, at: "31,9" }
  - { name: Delaware, seat: Congress, quality: 4, brigade: Line, at: "45,9" }
  - { name: Virginia, seat: Congress, quality: 3, brigade: Line, at: "38,9" }
  - { name: Light Horse, seat: Congress, quality: 3, arm: horse, brigade: Line, at: "50,6" }
  - { name: Battery, seat: Congress, quality: 3, arm: guns, brigade: Line, at: "26,8" }
  - { name: Rifle Corps, seat: Congress, quality: 3, brigade: Militia, at: "12,9" }
  - { name: Militia, seat: Congress, quality: 2, brigade: Militia, at: "19,9" }
  - { name: State Levy, seat: Congress, quality: 2, brigade: Militia, at: "7,9" }
  - { name: Alarm List, seat: Congress, quality: 1, brigade: Militia, at: "22,12" }
leaders:
  - { name: General Ashby, seat: Crown, with: 23rd Foot }
  - { name: Colonel Roth, seat: Crown, with: Legion }
  - { name: General Tate, seat: Congress, with: Militia }
  - { name: Colonel Webb, seat: Congress, with: Alarm List }
