# The eighth player joins a running fight, and a ninth is told that the room is full.
peers: 7
duration: 8s
link: {delay: 40ms}
events:
  - {at: 2s, join: p8}
  - {at: 5s, join: p9}
expect:
  join: 1.5s
  stall: 0ms
  players: 8
  ended: {p9: full}
