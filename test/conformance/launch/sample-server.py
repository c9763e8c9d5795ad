# Usage: sample-server.py PORT [shared]. For what Node cannot do: SO_REUSEPORT, and no SO_REUSEADDR.
import os, socket, sys

server = socket.socket()
if 'shared' in sys.argv:
    server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
server.bind(('127.0.0.1', int(sys.argv[1])))
server.listen()
while True:
    client, _ = server.accept()
    client.send(b'%d 1' % os.getpid())
    client.close()
