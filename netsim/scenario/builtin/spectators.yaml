# One spectator dies, one stops listening for 10 s, and one has an awful link. Players notice nothing.
peers: 3
spectators: 4
duration: 18s
link: {delay: 40ms}
links:
  - {between: [s4, all], preset: awful}
events:
  - {at: 2s, kill: s1}
  - {at: 3s, freeze: s2, for: 10s}
  - {at: 4s, spectate: s5}
expect:
  stall: {max: 0ms, peers: [p1, p2, p3]}
  migrations: {max: 0, peers: [p1, p2, p3]}
  lost_presses: 0
  players: 3
  spectators: {min: 3}
