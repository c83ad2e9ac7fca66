# Two players' routers cannot reach each other; then the host dies. Only that pair uses the relay.
peers: 4
relay: on
duration: 8s
clients:
  p1: {nat: full-cone}
  p2: {nat: symmetric}
  p3: {nat: port-restricted}
link: {delay: 40ms}
events:
  - {at: 4s, kill: host}
expect:
  relayed:
    - {min: 1, max: 1, peers: [p2, p3]}
    - {max: 0, peers: [p4]}
  stall: 0ms
  players: 3
