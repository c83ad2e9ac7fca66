# A guest's clock runs half as fast again. It gets no extra frames, and hurts nobody.
peers: 4
duration: 14s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, cheat: p4, how: fast, for: 8s}
expect:
  stall: {max: 0ms, peers: [p1, p2, p3]}
  lost_presses: {max: 0, peers: [p1, p2, p3]}
  drops: {max: 0, peers: [p1, p2, p3]}
  migrations: 0
  players: 4
