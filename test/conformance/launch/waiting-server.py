"""Says "taken" to a line, and then waits in the way that the line names."""
import asyncio
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import threading
import time


def ask(family, address):
    other = socket.socket(family)
    other.connect(address)
    other.recv(1)


def spin():
    while True:
        pass


def orphan():
    if os.fork() == 0:
        if os.fork() == 0:
            time.sleep(20)
        os._exit(0)
    os.wait()
    client.close()


def poll(ms):
    watch = select.poll()
    watch.register(client, select.POLLIN)
    watch.poll(ms)


def read_within(seconds):
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", seconds, 0))
    client.recv(1)


def alarm():
    signal.signal(signal.SIGALRM, print)
    signal.alarm(20)
    client.recv(1)


listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
client = listener.accept()[0]
way = client.recv(100).decode().strip()
client.send(b"taken\n")
{
    "read": lambda: client.recv(1),
    "lock": lambda: threading.Event().wait(),
    "select": lambda: select.select([client], [], []),
    "long select": lambda: select.select([client], [], [], 600),
    "long lock": lambda: threading.Event().wait(600),
    "poll": lambda: poll(None),
    "event loop": lambda: asyncio.run(asyncio.Event().wait()),
    "child that reads": lambda: subprocess.run("cat"),
    "long socket time-out": lambda: read_within(600),
    "socket time-out": lambda: read_within(20),
    "alarm": alarm,
    "sleep": lambda: time.sleep(20),
    "spin": spin,
    "timed lock": lambda: threading.Event().wait(20),
    "timed select": lambda: select.select([client], [], [], 20),
    "timed poll": lambda: poll(20_000),
    "timer thread": lambda: threading.Timer(20, print).start(),
    "event loop's timer": lambda: asyncio.run(asyncio.sleep(20)),
    "child that sleeps": lambda: os.system("sleep 20"),
    "orphan": orphan,
    "database by TCP": lambda: ask(socket.AF_INET, ("127.0.0.1", int(sys.argv[1]))),
    "database by file": lambda: ask(socket.AF_UNIX, sys.argv[2]),
}[way]()
listener.accept()
