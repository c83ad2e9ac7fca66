# In lockstep one of eight freezes for good, and then the host dies. The room waits, and goes on.
peers: 8
sync: lockstep
duration: 10s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, freeze: p5, for: 1h}
  - {at: 6s, kill: host}
expect:
  drops:
    - {min: 1, max: 1, peers: [p5]}
    - {max: 0, peers: [p2, p3, p4, p6, p7, p8]}
  stall: {min: 500ms, max: 1.5s}
  rollback: 0
  players: 6
