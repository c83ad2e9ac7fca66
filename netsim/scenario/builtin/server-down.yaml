# The signaling server stops, and then the host dies. Play goes on, and when the server is back,
# empty, the old code works again.
peers: 4
duration: 14s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, signaling: down}
  - {at: 4s, kill: host}
  - {at: 6s, signaling: up}
  - {at: 9s, join: late}
expect:
  takeover: 350ms
  stall: 0ms
  players: 4
