# No side of a split has a quorum. Each plays on provisionally, and afterwards all are one room again.
peers: 6
duration: 14s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 3s, partition: [[p1, p2], [p3, p4], [p5, p6]], for: 7s}
expect:
  stall: 100ms
  players: 6
