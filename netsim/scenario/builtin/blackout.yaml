# A guest's network is out for 0.3 s, 1.5 s and 4 s, and then the host's. Everybody is back afterwards.
peers: 4
duration: 24s
link: {delay: 40ms}
events:
  - {at: 2s, blackout: p3, for: 300ms}
  - {at: 4s, blackout: p3, for: 1.5s}
  - {at: 8s, blackout: p3, for: 4s}
  - {at: 18s, blackout: host, for: 3s}
expect:
  takeover: 300ms
  stall: {max: 0ms, peers: [p2, p4]}
  migrations: 1
  players: 4
