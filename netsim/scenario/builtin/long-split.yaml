# A split outlasts the time that seats are kept. The smaller side becomes a room of its own.
peers: 5
duration: 72s
link: {delay: 40ms}
events:
  - {at: 2s, partition: [[p1, p2, p3], [p4, p5]], for: 65s}
expect:
  stall: 0ms
  host: p1
  players: 3
