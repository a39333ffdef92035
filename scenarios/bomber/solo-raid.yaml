rules: bomber
title: Solo raid
summary: One Lancaster against the flak and the bot’s night fighter. Bomb the works, get home, and beat 14 points. About seven rounds.
rounds: 10
options: { lancaster-fuel: 150 }
defenders: 1
par: 14
start: { speed: 7, height: 7, heading: E, hexes: [I4] }
map:
  columns: 34
  rows: 17
  coast: [3, 4, 5, 4, 4, 3, 3, 5, 6]
  flak: [G17, K19, F24, L25, M10]
  rivers:
    - [A26, D24, F21, E16, G12, E8, F3]
  towns:
    - name: Kesselbruck
      factory: [I24, H23]
      rail-yard: [I23, J24]
      housing: [H24, J23, I22]
      church: [I25]
      hospital: [K23]
    - name: Zandmeer
      housing: [N7, O8]
