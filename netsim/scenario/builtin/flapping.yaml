# A guest's connection comes and goes. The others play on under the same host.
peers: 4
duration: 16s
link: {delay: 40ms}
events:
  - {at: 2s, flap: p3, every: 300ms, for: 5s}
  - {at: 7s, flap: p3, every: 1.5s, for: 6s}
expect:
  stall: {max: 0ms, peers: [p1, p2, p4]}
  migrations: 0
  players: 4
