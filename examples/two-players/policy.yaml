# An edition of ruleta for two players to a table, with no individual game.
#   ruleta-bench handout --policy policy.yaml --html handout.html
#   ruleta-bench conformance --policy policy.yaml
format: 1

figures:
  ceiling: 30
  tableSize: 2

commands:
  group: INICIAR-PARTIDA
  vowel: "COMPRAR {letter}"

texts:
  greeting: Bienvenido a la ruleta
  group-start: Comienza el duelo
  out-of-turn: Le toca a su rival

weights:
  criteria: { protocol: 25, solo: 0, group: 40, concurrency: 15 }

without: ["solo.*"]
