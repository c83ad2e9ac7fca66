# The host crashes on the slowest links for which a moving picture is promised.
peers: 5
duration: 9s
link: {delay: 150ms}
events:
  - {at: 5s, kill: host}
expect:
  takeover: 700ms
  stall: 0ms
  migrations: 1
  players: 4
