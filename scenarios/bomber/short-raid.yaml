rules: bomber
title: Short raid
summary: Cross the enemy coast, bomb Eisenfeld and get back to the sea. One to six players, about eight rounds.
rounds: 10
options: { lancaster-fuel: 150 }
start: { speed: 7, height: 6, heading: E, hexes: [K4, I4, M4, G4, O4, E4] }
cruise: { speed: 7, height: 6 }
map:
  columns: 35
  rows: 19
  coast: [6, 5, 4, 4, 3, 4, 4, 3, 4, 5]
  flak: [H17, L17, J19, H21, L21, J22, J27, F11, O11]
  rivers:
    - [S29, P26, N27, L26, K22, M19, L14, N9, L6, L3]
  towns:
    - name: Eisenfeld
      factory: [J24, I25]
      rail-yard: [K24, K25]
      housing: [J23, I24, H24, L24]
      church: [J25]
      hospital: [K23]
    - name: Marnhaven
      housing: [P5, Q6]
    - name: Oosterveen
      housing: [C13, C14]
      church: [D13]
