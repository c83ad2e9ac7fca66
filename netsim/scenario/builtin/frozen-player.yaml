# One of eight freezes for good. Only that one is dropped.
peers: 8
duration: 6s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, freeze: p5, for: 1h}
expect:
  drops:
    - {min: 1, max: 1, peers: [p5]}
    - {max: 0, peers: [p1, p2, p3, p4, p6, p7, p8]}
  stall: 0ms
  players: 7
