"""A half-done server: accounts and the individual game, and no ceiling."""
import itertools
import re
import socket
import threading

PROVERBS = itertools.cycle(open("refranes.txt", encoding="utf-8").read().splitlines())
accounts = {}


class Session:
    name = account = phrase = None

    def panel(self):
        return "".join("-" if c.isalpha() and c not in self.said else c for c in self.phrase)

    def handle(self, line):
        if found := re.fullmatch(r"REGISTRO -u (\S+) -p (\S+)", line):
            account = {"password": found[2], "wins": 0, "losses": 0, "total": 0}
            return "+Ok. Usuario registrado" if accounts.setdefault(found[1], account) is account else "-Err. Ya existe"
        if found := re.fullmatch(r"USUARIO (\S+)", line):
            self.name = found[1]
            return "+Ok. Usuario correcto" if self.name in accounts else "-Err. Usuario incorrecto"
        if found := re.fullmatch(r"PASSWORD (\S+)", line):
            if accounts.get(self.name, {}).get("password") != found[1]:
                return "-Err. Error en la validación"
            self.account = accounts[self.name]
            return "+Ok. Usuario validado"
        if line == "PARTIDA-INDIVIDUAL" and self.account:
            self.phrase, self.said = next(PROVERBS), []
            return "+Ok. Empieza la partida\n" + self.panel()
        if self.phrase and re.fullmatch(r"CONSONANTE [b-df-hj-np-tv-zñ]|VOCAL [aeiou]", line):
            kind, letter = line.lower().split()
            self.said.append(letter)
            return f"+Ok. {'Existe' if letter in self.phrase else 'No existe'} la {kind}\n{self.panel()}"
        if self.phrase and line.startswith("RESOLVER "):
            return self.solve(line[9:].lower() == self.phrase)
        return "-Err. Mensaje no válido"

    def solve(self, is_right):
        self.phrase = None
        self.account["wins" if is_right else "losses"] += 1
        bands = ((4, 150), (8, 100), (11, 70), (15, 50))
        self.account["total"] += is_right * next((points for most, points in bands if len(self.said) <= most), 0)
        verdict = "Enhorabuena" if is_right else "Le deseamos mejor suerte la próxima vez"
        return "+Ok. {}. Aciertos: {wins}. Fallos: {losses}. Puntuación total: {total}".format(verdict, **self.account)


def serve(client):
    session = Session()
    with client, client.makefile(encoding="utf-8", errors="replace") as lines:
        client.sendall(b"+Ok. Usuario conectado\n")
        for line in lines:
            if line.strip() == "SALIR":
                break
            client.sendall((session.handle(line.strip()) + "\n").encode())


listener = socket.socket()
listener.bind(("127.0.0.1", 2050))
listener.listen(128)
while True:
    threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()
