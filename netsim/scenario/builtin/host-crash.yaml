# The host of a full room vanishes mid-fight, without a word. Another takes over before any picture stops.
peers: 8
duration: 8s
link: {delay: 40ms, loss: 2%}
events:
  - {at: 4s, kill: host}
expect:
  takeover: 350ms
  stall: 0ms
  lost_presses: 0
  migrations: 1
  players: 7
