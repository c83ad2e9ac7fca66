# Everybody saves data. Guests send less, and a takeover is slower but still without a stall.
peers: 4
duration: 12s
clients:
  all: {data_saver: on}
link: {delay: 40ms, loss: 1%}
events:
  - {at: 8s, kill: host}
expect:
  upload: 3kB/s
  takeover: 600ms
  stall: 0ms
  players: 3
