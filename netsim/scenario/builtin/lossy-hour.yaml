# An hour of 5% loss and 20 ms of jitter. No guest ever mistakes it for a dead host.
peers: 4
duration: 1h
link: {delay: 40ms, jitter: 20ms, loss: 5%}
expect:
  migrations: 0
  stall: 0ms
  lost_presses: 0
  players: 4
