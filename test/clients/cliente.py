"""A console client. Each further argument, after the address and the port, is a trait or a fault."""
import os
import socket
import sys
import threading

host, port, *traits = sys.argv[1:]
if 'menu' in traits or 'window' in traits:
    print('1. Entrar\n2. Salir')
if 'window' in traits:
    sys.exit('no display name and no $DISPLAY environment variable')
if 'asks-address' in traits:
    host = input('Dirección IP del servidor: ')
if 'fixed-address' in traits:
    host = '127.0.0.1'
if 'fixed-far' in traits:
    host, port = '127.0.0.9', 5123
name = input('Tu nombre: ') if 'speaks-first' in traits else None
try:
    link = socket.create_connection((host, int(port)))
except OSError:
    sys.exit(None if 'mute' in traits else 'No se pudo conectar')
replies = link.makefile(encoding='utf-8')
out = link.makefile('w', encoding='ascii' if 'ascii' in traits else 'utf-8', errors='replace')


def send(line):
    out.write(line + '\n')
    if 'no-flush' not in traits:
        out.flush()


def show():
    line = replies.readline()
    if not line:
        if 'mute' not in traits:
            print('El servidor ha cerrado')
        sys.exit() if 'stays' in traits else os._exit(0)
    if 'boxes' in traits and not line.startswith(('+', '-E')):
        line = line.replace('-', '□ ')
    if 'clears' in traits:
        print('\033[2J\033[H', end='')
    if 'no-panel' not in traits or line.startswith(('+', '-E')):
        print(f'\033[32m<< {line.strip()}\033[0m')


def listen():
    while True:
        show()


if name:
    send(f'HOLA {name}')
in_turns = 'in-turns' in traits
if not in_turns:
    threading.Thread(target=listen, daemon=True).start()
elif 'no-greeting' not in traits:
    show()
if 'guided' in traits:
    send('USUARIO ' + input('Usuario: '))
    show()
    send('PASSWORD ' + input('Contraseña: '))
    show()
    while True:
        input('1) Jugar\n2) Salir\n')
while True:
    line = input('Opción: ' if 'menu' in traits else '> ')
    if 'menu' in traits:
        print('Opción no válida')
        continue
    if len(line) > 200:
        print('Mensaje demasiado largo')
    else:
        for _ in range(2 if 'twice' in traits else 1):
            send(line)
    if line == 'SALIR':
        out.flush()
        if 'stays' in traits:
            threading.Event().wait()
        break
    if in_turns:
        show()
