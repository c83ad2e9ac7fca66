# One clock runs 1% slow and one 1% fast, for five minutes. Prediction stays as deep as it began.
peers: 3
duration: 5m
clients:
  p2: {drift: -1%}
  p3: {drift: 1%}
link: {delay: 40ms}
expect:
  rollback: 9
  stall: 0ms
  lost_presses: 0
  migrations: 0
  players: 3
