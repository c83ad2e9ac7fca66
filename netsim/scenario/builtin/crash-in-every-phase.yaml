# The host dies in the lobby, the countdown, the fight and the results. Those who have asked for a
# rematch need not ask again, and the next match starts.
peers: 7
rounds: 1
duration: 100s
link: {delay: 40ms, loss: 1%}
events:
  - {when: lobby, kill: host}
  - {when: countdown, after: 1s, kill: host}
  - {when: fight, after: 2s, kill: host}
  - {when: results, after: 500ms, kill: host}
expect:
  stall: 0ms
  migrations: 4
  fights: 2
  players: 3
