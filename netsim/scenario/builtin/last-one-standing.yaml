# Eight hosts in turn, each killed, until one player is left. Its picture never stops.
peers: 8
duration: 24s
link: {delay: 40ms, jitter: 5ms, loss: 1%}
events:
  - {at: 3s, kill: host}
  - {at: 6s, kill: host}
  - {at: 9s, kill: host}
  - {at: 12s, kill: host}
  - {at: 15s, kill: host}
  - {at: 18s, kill: host}
  - {at: 21s, kill: host}
expect:
  takeover: 500ms
  stall: 0ms
  players: 1
