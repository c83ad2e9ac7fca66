# Eight players on slow, lossy links, with chat and snapshots under way. No packet outgrows a datagram,
# and the flow never stops.
peers: 8
duration: 12s
link: {delay: 100ms, loss: 6%}
events:
  - {at: 2s, spectate: [s1, s2, s3]}
  - {at: 3.5s, chat: all}
  - {at: 3.6s, chat: all}
expect:
  stall: {max: 0ms, peers: [p1, p2, p3, p4, p5, p6, p7, p8]}
  migrations: 0
  players: 8
  spectators: 3
