rules: bomber
title: Full sortie
summary: Take off from England, climb over the sea, bomb Hallenstadt and land again. One to six players, about twenty rounds.
rounds: 30
start: { speed: 4, height: 1, heading: E, hexes: [L7, L6, L5, L4, L3, L2] }
cruise: { speed: 6, height: 6 }
map:
  columns: 60
  rows: 23
  home-coast: [9, 11, 13, 14, 13, 11, 10, 7]
  coast: [33, 31, 30, 30, 28, 27, 27, 24]
  runway: [L2, L3, L4, L5, L6, L7]
  flak: [J43, N44, L47, I51, O51, F34, R32]
  rivers:
    - [W56, S54, P55, N51, O46, Q41, O36, P31, O27]
  towns:
    - name: Hallenstadt
      factory: [L50, K51]
      rail-yard: [M50, M51]
      housing: [L49, K50, J50, N50]
      church: [L51]
      hospital: [M49]
    - name: Duinkerk
      housing: [S28, T28]
    - name: Saltby
      housing: [G11, G12]
