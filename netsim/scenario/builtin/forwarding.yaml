# With no relay, one guest can reach neither another nor the host, which then dies. A third forwards,
# and nobody is lost.
peers: 4
duration: 10s
link: {delay: 40ms}
links:
  - {between: [p2, p3], loss: 100%}
events:
  - {at: 1s, cut: [p1, p3]}
  - {at: 6s, kill: host}
expect:
  relayed: 0
  players: 3
