# The host's connection goes bad and stays so. It hands over once, and the role stays put.
peers: 4
duration: 40s
link: {delay: 20ms}
events:
  - {at: 2s, set: {between: [p1, all], delay: 200ms, loss: 5%}}
expect:
  migrations: {min: 1, max: 1}
  host: [p2, p3, p4]
  players: 4
