format: 1
framing:
  send: "lf"
  receive: "stream"
encoding: "utf-8"
hole: "-"
letterCase: "lower"
registerLogsIn: false
commands:
  register: "REGISTRO -u {user} -p {password}"
  user: "USUARIO {user}"
  password: "PASSWORD {password}"
  solo: "PARTIDA-INDIVIDUAL"
  group: "PARTIDA-GRUPO"
  join: null
  consonant: "CONSONANTE {letter}"
  vowel: "VOCAL {letter}"
  solve: "RESOLVER {phrase}"
  quit: "SALIR"
patterns: {}
