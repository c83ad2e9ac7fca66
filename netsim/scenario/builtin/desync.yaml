# A guest's state is damaged, and then the host's. Each is found out and repaired, and nobody else is.
peers: 4
duration: 24s
clients:
  all: {input_delay: 0}
link: {delay: 150ms}
events:
  - {at: 2s, corrupt: p3}
  - {at: 10s, corrupt: p1}
expect:
  desyncs:
    - {min: 1, max: 1, peers: [p3]}
    - {min: 1, max: 1, peers: [p1]}
    - {max: 0, peers: [p2, p4]}
  players: 4
