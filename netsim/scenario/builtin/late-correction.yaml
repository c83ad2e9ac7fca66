# A guest hears nothing until its prediction is far ahead, then gets frames that contradict its guesses.
peers: 3
duration: 8s
link: {delay: 40ms}
events:
  - {at: 2s, set: {from: all, to: p3, delay: 900ms}}
  - {at: 4s, heal: all}
expect:
  rollback: {min: 20, peers: [p3]}
  stall: {max: 0ms, peers: [p1, p2]}
  desyncs: 0
  players: 3
