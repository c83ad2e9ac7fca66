# The host dies just as it is letting somebody in. The newcomer gets one seat all the same.
peers: 4
duration: 8s
link: {delay: 40ms, loss: 1%}
events:
  - {at: 2s, join: late}
  - {at: 2.7s, kill: host}
expect:
  join: 2s
  players: 4
