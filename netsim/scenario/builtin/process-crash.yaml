# The host's process crashes, but its machine lives. The server sees the socket close, which cuts
# the suspicion time short.
peers: 4
duration: 6s
link: {delay: 40ms}
events:
  - {at: 3s, crash: host}
expect:
  takeover: 200ms
  stall: 0ms
  lost_presses: 0
  players: 3
