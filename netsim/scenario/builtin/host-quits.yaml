# The host of a full room leaves politely, and hands the role over. No suspicion time passes.
peers: 8
duration: 6s
link: {delay: 40ms, loss: 2%}
events:
  - {at: 3s, quit: host}
expect:
  takeover: 150ms
  stall: 0ms
  lost_presses: 0
  migrations: 1
  players: 7
  ended: {p1: left}
