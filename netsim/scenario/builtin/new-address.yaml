# A guest, and later the host, moves to another network. Each gets its seat back over new links.
peers: 4
duration: 16s
link: {delay: 40ms}
events:
  - {at: 2s, move: p3}
  - {at: 9s, move: p1}
expect:
  stall: {max: 0ms, peers: [p2, p4]}
  migrations: 1
  players: 4
