# The host can send but not receive. It is replaced like a dead one, and returns as a guest.
peers: 5
duration: 10s
link: {delay: 40ms}
events:
  - {at: 3s, set: {from: all, to: host, loss: 100%}}
  - {at: 6s, heal: all}
expect:
  stall: 0ms
  migrations: 1
  players: 5
