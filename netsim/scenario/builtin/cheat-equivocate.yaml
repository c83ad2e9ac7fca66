# The host tells one player another log, and loses the role. The player is repaired.
peers: 5
duration: 24s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, cheat: host, how: equivocate, for: 10s}
expect:
  migrations: {min: 1, max: 1}
  host: [p2, p3, p4, p5]
  players: 5
