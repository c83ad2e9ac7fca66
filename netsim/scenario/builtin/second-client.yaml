# A second client starts with a player's key, and later with the host's. The first is told that it is replaced.
peers: 3
duration: 12s
link: {delay: 40ms}
events:
  - {at: 2s, clone: p2}
  - {at: 7s, clone: p1}
expect:
  players: 3
  ended: {p1: replaced, p2: replaced}
