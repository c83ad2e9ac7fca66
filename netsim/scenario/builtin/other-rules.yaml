# A client with other rules is refused, and told so. Clients that differ only in their own settings agree.
peers: 2
duration: 5s
clients:
  p1: {input_delay: 3}
  p2: {data_saver: on}
  modder: {rules: other}
link: {delay: 40ms}
events:
  - {at: 1s, join: modder}
expect:
  players: 2
  ended: {modder: other-rules}
