# The host and its successor crash together. The voters move on to the next in line.
peers: 8
duration: 7s
link: {delay: 40ms, loss: 2%}
events:
  - {at: 3s, kill: [host, successor]}
expect:
  takeover: 700ms
  stall: 200ms
  migrations: 1
  players: 6
