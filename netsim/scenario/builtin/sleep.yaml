# A laptop sleeps for 0.1 s, 0.9 s, 1.1 s, 20 s and 90 s. Its player is back in the game each time.
peers: 3
duration: 135s
link: {delay: 40ms}
events:
  - {at: 2s, freeze: p2, for: 100ms}
  - {at: 5s, freeze: p2, for: 900ms}
  - {at: 9s, freeze: p2, for: 1.1s}
  - {at: 13s, freeze: p2, for: 20s}
  - {at: 38s, freeze: p2, for: 90s}
expect:
  stall: {max: 0ms, peers: [p1, p3]}
  migrations: 0
  players: 3
