# One player has 300 ms of delay and 20% loss. That hurts nobody else.
peers: 8
duration: 30s
link: {delay: 40ms}
links:
  - {between: [p8, all], delay: 300ms, loss: 20%}
expect:
  stall: {max: 0ms, peers: [p1, p2, p3, p4, p5, p6, p7]}
  lost_presses: {max: 0, peers: [p1, p2, p3, p4, p5, p6, p7]}
  migrations: 0
