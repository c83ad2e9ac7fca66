# A guest accuses every host. It is believed once, and never again.
peers: 4
duration: 14s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, cheat: p4, how: accuse, for: 8s}
expect:
  stall: {max: 0ms, peers: [p1, p2, p3]}
  lost_presses: {max: 0, peers: [p1, p2, p3]}
  migrations: 1
  drops: 0
  players: 4
