# One of two dies, and the other has every power of host and owner. It changes a setting, admits a
# newcomer by the old code, locks the room and kicks.
peers: [ann, bob]
duration: 16s
link: {delay: 40ms}
events:
  - {at: 2s, kill: ann}
  - {at: 4s, bots: 2}
  - {at: 5s, join: [cat, dan]}
  - {at: 8s, lock: on}
  - {at: 9s, join: eve}
  - {at: 12s, kick: dan}
expect:
  takeover: 500ms
  stall: {max: 0ms, peers: [bob]}
  host: bob
  players: 2
  ended: {eve: locked, dan: kicked}
