# -*- coding: utf-8 -*-
# Juego de la ruleta (servidor) PSP tema 3
import socket
import threading
import random
import sys

PUERTO = 2050
if len(sys.argv) > 1:
    PUERTO = int(sys.argv[1])

REFRANES = ["Más vale tarde que nunca",
            "A quien madruga, Dios le ayuda",
            "No hay mal que por bien no venga",
            "Ojos que no ven, corazón que no siente",
            "En casa del herrero, cuchillo de palo"]

usuarios = {}
estadisticas = {}
conectados = 0
frase = ""
letras = []

# para el grupo
sala = []
jugadores = []
turno = 0
frase_grupo = ""
letras_grupo = []
puntos_grupo = [0, 0, 0]


def mandar(conn, texto):
    conn.send(texto.encode())


def tapar(f, dichas):
    res = ""
    for c in f:
        if c.isalpha() and c.lower() not in dichas:
            res = res + "-"
        else:
            res = res + c
    return res


def calcular_puntos(intentos):
    if intentos < 5:
        return 150
    elif intentos <= 8:
        return 100
    elif intentos <= 11:
        return 70
    elif intentos <= 15:
        return 50
    return 0


def jugada_grupo(conn, partes):
    global turno
    if jugadores[turno] != conn:
        mandar(conn, "-Err. Debe esperar su turno")
        return
    if partes[0] == "CONSONANTE":
        letra = partes[1].lower()
        letras_grupo.append(letra)
        veces = frase_grupo.lower().count(letra)
        if veces > 0:
            puntos_grupo[turno] += 50 * veces
            texto = "+Ok. Existe la consonante " + tapar(frase_grupo, letras_grupo)
            texto += " (lleva " + str(puntos_grupo[turno]) + " puntos)"
        else:
            texto = "+Ok. No existe la consonante " + tapar(frase_grupo, letras_grupo)
            turno = (turno + 1) % 3
        for j in jugadores:
            mandar(j, texto)
    else:
        # TODO comprar vocal y resolver en grupo (no me da tiempo)
        mandar(conn, "-Err. Opción todavía no disponible")


def atender(conn):
    global conectados, frase, letras, sala, jugadores, turno, frase_grupo, letras_grupo, puntos_grupo
    nombre = ""
    validado = False
    jugando = False
    intentos = 0
    mandar(conn, "+Ok. Usuario conectado")
    while True:
        datos = conn.recv(1024)
        if not datos:
            break
        mensaje = datos.decode().strip()
        print("recibido:", mensaje)
        partes = mensaje.split(" ")
        comando = partes[0]

        if comando == "SALIR":
            mandar(conn, "+Ok. Hasta luego!")
            if conn in sala:
                sala.remove(conn)
            conectados -= 1
            break

        elif comando == "REGISTRO":
            if len(partes) != 5:
                mandar(conn, "-Err. Se pone asi: REGISTRO -u usuario -p password")
            elif partes[2] in usuarios:
                mandar(conn, "-Err. El nombre ya está cogido")
            else:
                usuarios[partes[2]] = partes[4]
                estadisticas[partes[2]] = [0, 0, 0]
                mandar(conn, "+Ok. Registro completado")

        elif comando == "USUARIO":
            if len(partes) > 1 and partes[1] in usuarios:
                nombre = partes[1]
                mandar(conn, "+Ok. Usuario correcto")
            else:
                mandar(conn, "-Err. Usuario incorrecto")

        elif comando == "PASSWORD":
            if len(partes) > 1 and usuarios[nombre] == partes[1]:
                validado = True
                mandar(conn, "+Ok. Usuario validado")
            else:
                mandar(conn, "-Err. Error en la validación")

        elif not validado:
            mandar(conn, "-Err. Primero tienes que iniciar sesión")

        elif comando == "PARTIDA-INDIVIDUAL":
            frase = random.choice(REFRANES)
            letras = []
            jugando = True
            mandar(conn, "+Ok. Adivina el refrán: " + tapar(frase, letras))

        elif comando == "PARTIDA-GRUPO":
            if conn not in sala:
                sala.append(conn)
            if len(sala) == 3:
                jugadores = sala
                sala = []
                turno = 0
                frase_grupo = random.choice(REFRANES)
                letras_grupo = []
                puntos_grupo = [0, 0, 0]
                for j in jugadores:
                    mandar(j, "+Ok. Empieza la partida")
                    mandar(j, tapar(frase_grupo, letras_grupo))
            else:
                mandar(conn, "+Ok. Petición recibida, espera a que entre más gente")

        elif conn in jugadores and comando in ("CONSONANTE", "VOCAL", "RESOLVER"):
            jugada_grupo(conn, partes)

        elif jugando and (comando == "CONSONANTE" or comando == "VOCAL"):
            if len(partes) != 2 or len(partes[1]) != 1 or not partes[1].isalpha():
                mandar(conn, "-Err. Mensaje no válido")
                continue
            letra = partes[1].lower()
            if comando == "VOCAL" and letra not in "aeiou":
                mandar(conn, "-Err. Mensaje no válido")
                continue
            intentos += 1
            letras.append(letra)
            if letra in frase.lower():
                mandar(conn, "+Ok. Existe la consonante " + tapar(frase, letras))
            else:
                mandar(conn, "+Ok. No existe la consonante " + tapar(frase, letras))

        elif jugando and comando == "RESOLVER":
            e = estadisticas[nombre]
            if mensaje[9:].lower() == frase.lower():
                e[0] += 1
                e[2] += calcular_puntos(intentos)
                mandar(conn, "+Ok. Enhorabuena")
            else:
                e[1] += 1
                mandar(conn, "+Ok. Le deseamos mejor suerte la próxima vez")
            mandar(conn, "Llevas " + str(e[0]) + " aciertos, " + str(e[1]) + " fallos y " + str(e[2]) + " puntos")
            jugando = False

        else:
            mandar(conn, "-Err. Mensaje no válido")
    conn.close()


s = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
s.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
s.bind(("127.0.0.1", PUERTO))
s.listen(50)
print("Servidor escuchando en el puerto", PUERTO)
while True:
    conn, direccion = s.accept()
    if conectados >= 50:
        mandar(conn, "-Err. Hay demasiada gente")
        conn.close()
    else:
        conectados += 1
        threading.Thread(target=atender, args=(conn,)).start()
