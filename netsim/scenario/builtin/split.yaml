# The host dies and comes back, then the room splits and heals. The larger side never notices.
peers: 5
duration: 26s
link: {delay: 40ms, jitter: 5ms, loss: 2%}
events:
  - {at: 3s, kill: host}
  - {at: 7s, restart: p1}
  - {at: 15s, partition: [[p1, p2], [p3, p4, p5]]}
  - {at: 20s, heal: all}
expect:
  stall: {max: 0ms, peers: [p3, p4, p5]}
  players: 5
