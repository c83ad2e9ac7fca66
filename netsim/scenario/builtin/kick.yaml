# A kicked key stays out, also under the next host.
peers: 4
duration: 10s
link: {delay: 40ms}
events:
  - {at: 1s, kick: p4}
  - {at: 3s, kill: host}
  - {at: 5s, restart: p4}
expect:
  players: 2
  ended: {p4: kicked}
