format: 1
folder: entrega
build: gcc servidor.c -o servidor -pthread
launch: ./servidor
dialect:
  commands: { solo: JUGAR-SOLO }
