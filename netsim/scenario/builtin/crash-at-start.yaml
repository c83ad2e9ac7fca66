# A guest dies on the eve of the match, while a spectator watches. The rest start with one roster.
peers: 4
spectators: 1
duration: 5s
link: {delay: 40ms}
events:
  - {when: lobby, after: 1s, kill: p3}
expect:
  stall: 0ms
  migrations: 0
  players: 3
  spectators: 1
