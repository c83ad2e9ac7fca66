# A dedicated host dies. A player takes over, and hands back when it returns.
peers: 4
dedicated: true
duration: 16s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 3s, kill: server}
  - {at: 6s, restart: server}
expect:
  takeover: 350ms
  stall: {max: 0ms, peers: [p1, p2, p3, p4]}
  migrations: 2
  host: server
  players: 4
