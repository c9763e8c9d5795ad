// Practica 3.2 ruleta - SERVIDOR
// compilar: gcc servidor.c -o servidor
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>
#include <time.h>
#include <unistd.h>
#include <sys/select.h>
#include <arpa/inet.h>

#define MAX 50
#define TAM 250

struct usuario { char nombre[20]; char pass[20]; int aciertos, fallos, puntos; };
// estado: 0 conectado, 1 falta pass, 2 validado, 3 individual, 4 esperando, 5 grupo
struct cliente { int sd, estado, usu, partida, intentos, puntos; };
struct partida { char frase[100]; char panel[100]; int jug[3]; int turno; };

char *refranes[] = {"a caballo regalado no le mires el diente", "perro ladrador, poco mordedor",
    "en boca cerrada no entran moscas", "dime con quien andas y te dire quien eres"};
struct usuario usuarios[100];
struct cliente cl[MAX];
struct partida partidas[500];
int nusu = 0, npar = 0, cola[3], ncola = 0;
fd_set todos;

void enviar(int i, char *m) {
    char aux[TAM];
    sprintf(aux, "%s\n", m);
    send(cl[i].sd, aux, strlen(aux), 0);
}

void enviarGrupo(struct partida *p, char *m) {
    for (int k = 0; k < 3; k++)
        if (p->jug[k] != -1) enviar(p->jug[k], m);
}

int nuevaPartida() {
    struct partida *p = &partidas[npar];
    strcpy(p->frase, refranes[rand() % 4]);
    for (int k = 0; k < strlen(p->frase); k++) {
        if (p->frase[k] == ' ') p->panel[k] = ' ';
        else p->panel[k] = '-';
    }
    return npar++;
}

int destapar(struct partida *p, char letra) {
    int n = 0;
    for (int k = 0; k < strlen(p->frase); k++)
        if (p->frase[k] == letra) { p->panel[k] = letra; n++; }
    return n;
}

void salir(int i) {
    if (cl[i].estado == 5) {
        struct partida *p = &partidas[cl[i].partida];
        for (int k = 0; k < 3; k++)
            if (p->jug[k] == i) p->jug[k] = -1;
        enviarGrupo(p, "+Ok. Un jugador ha abandonado la partida");
    }
    close(cl[i].sd);
    FD_CLR(cl[i].sd, &todos);
    cl[i].sd = 0;
}

void jugar(int i, char *orden) {
    char m[TAM];
    struct partida *p = &partidas[cl[i].partida];
    struct usuario *u = &usuarios[cl[i].usu];
    if (cl[i].estado == 5 && p->jug[p->turno] != i) { enviar(i, "-Err. Debe esperar su turno"); return; }

    if (strcmp(orden, "RESOLVER") == 0) {
        int bien = strcmp(strtok(NULL, "\r\n"), p->frase) == 0;
        if (cl[i].estado == 3) {
            if (bien) {
                u->aciertos++;
                if (cl[i].intentos <= 5) u->puntos += 150;
                else if (cl[i].intentos <= 8) u->puntos += 100;
                else if (cl[i].intentos <= 11) u->puntos += 70;
                else if (cl[i].intentos <= 15) u->puntos += 50;
            } else u->fallos++;
            sprintf(m, "+Ok. %s. Acertadas: %d Falladas: %d Puntos: %d",
                bien ? "Enhorabuena" : "Le deseamos mejor suerte la proxima vez", u->aciertos, u->fallos, u->puntos);
            enviar(i, m);
            cl[i].estado = 2;
            return;
        }
        int gana = i;
        if (!bien) {
            cl[i].puntos = 0;
            for (int k = 0; k < 3; k++)
                if (p->jug[k] != -1 && cl[p->jug[k]].puntos > cl[gana].puntos) gana = p->jug[k];
        }
        sprintf(m, "+Ok. Fin de la partida. Gana %s con %d puntos", usuarios[cl[gana].usu].nombre, cl[gana].puntos);
        enviarGrupo(p, m);
        for (int k = 0; k < 3; k++)
            if (p->jug[k] != -1) cl[p->jug[k]].estado = 2;
        return;
    }

    char letra = tolower(strtok(NULL, " \r\n")[0]);
    int vocal = strcmp(orden, "VOCAL") == 0;
    if (!isalpha(letra) || vocal != (strchr("aeiou", letra) != NULL)) { enviar(i, "-Err. Mensaje no valido"); return; }
    if (cl[i].estado == 5 && vocal) {
        if (cl[i].puntos < 50) { enviar(i, "-Err. No tienes puntos para comprar vocal"); return; }
        cl[i].puntos -= 50;
    }
    int n = destapar(p, letra);
    sprintf(m, "+Ok. %s la %s %s", n > 0 ? "Existe" : "No existe", vocal ? "vocal" : "consonante", p->panel);
    if (cl[i].estado == 3) {
        cl[i].intentos++;
        enviar(i, m);
    } else {
        if (!vocal) cl[i].puntos += 50 * n;
        enviarGrupo(p, m);
        if (n == 0) {
            do { p->turno = (p->turno + 1) % 3; } while (p->jug[p->turno] == -1);
            enviar(p->jug[p->turno], "+Ok. Es tu turno");
        }
    }
}

void procesar(int i, char *buffer) {
    char m[TAM];
    int k;
    char *orden = strtok(buffer, " \r\n");
    if (orden == NULL) { enviar(i, "-Err. Mensaje no valido"); return; }

    if (strcmp(orden, "SALIR") == 0) {
        enviar(i, "+Ok. Adios");
        salir(i);
    } else if (strcmp(orden, "REGISTRO") == 0) {
        strtok(NULL, " "); // -u
        char *nombre = strtok(NULL, " ");
        strtok(NULL, " "); // -p
        char *pass = strtok(NULL, " \r\n");
        if (nombre == NULL || pass == NULL) { enviar(i, "-Err. Faltan datos"); return; }
        for (k = 0; k < nusu; k++)
            if (strcmp(usuarios[k].nombre, nombre) == 0) { enviar(i, "-Err. Ese usuario ya existe"); return; }
        strcpy(usuarios[nusu].nombre, nombre);
        strcpy(usuarios[nusu].pass, pass);
        nusu++;
        enviar(i, "+Ok. Usuario registrado");
    } else if (strcmp(orden, "USUARIO") == 0 && cl[i].estado < 2) {
        char *nombre = strtok(NULL, " \r\n");
        for (k = 0; k < nusu; k++)
            if (strcmp(usuarios[k].nombre, nombre) == 0) break;
        if (k == nusu) { enviar(i, "-Err. Usuario incorrecto"); return; }
        cl[i].usu = k;
        cl[i].estado = 1;
        enviar(i, "+Ok. Usuario correcto");
    } else if (strcmp(orden, "PASSWORD") == 0 && cl[i].estado == 1) {
        if (strcmp(strtok(NULL, " \r\n"), usuarios[cl[i].usu].pass) == 0) {
            cl[i].estado = 2;
            enviar(i, "+Ok. Usuario validado");
        } else enviar(i, "-Err. Error en la validacion");
    } else if (strcmp(orden, "PARTIDA-INDIVIDUAL") == 0 && cl[i].estado == 2) {
        cl[i].partida = nuevaPartida();
        cl[i].intentos = 0;
        cl[i].estado = 3;
        sprintf(m, "+Ok. Tu frase es: %s", partidas[cl[i].partida].panel);
        enviar(i, m);
    } else if (strcmp(orden, "PARTIDA-GRUPO") == 0 && cl[i].estado == 2) {
        cola[ncola++] = i;
        cl[i].estado = 4;
        if (ncola < 3) { enviar(i, "+Ok. Esperando a mas jugadores"); return; }
        int n = nuevaPartida();
        for (k = 0; k < 3; k++) {
            partidas[n].jug[k] = cola[k];
            cl[cola[k]].estado = 5;
            cl[cola[k]].partida = n;
            cl[cola[k]].puntos = 0;
        }
        ncola = 0;
        sprintf(m, "+Ok. Empieza la partida %s", partidas[n].panel);
        enviarGrupo(&partidas[n], m);
        enviar(cola[0], "+Ok. Es tu turno");
    } else if ((!strcmp(orden, "CONSONANTE") || !strcmp(orden, "VOCAL") || !strcmp(orden, "RESOLVER"))
               && (cl[i].estado == 3 || cl[i].estado == 5)) {
        jugar(i, orden);
    } else enviar(i, "-Err. Mensaje no valido");
}

int main(int argc, char *argv[]) {
    struct sockaddr_in dir;
    char buffer[TAM];
    int on = 1, i;
    int sd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(sd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    dir.sin_family = AF_INET;
    dir.sin_port = htons(argc > 1 ? atoi(argv[1]) : 2050);
    dir.sin_addr.s_addr = inet_addr("127.0.0.1");
    if (bind(sd, (struct sockaddr *)&dir, sizeof(dir)) == -1) { perror("Error en el bind"); exit(1); }
    listen(sd, MAX);
    srand(time(NULL));
    FD_ZERO(&todos);
    FD_SET(sd, &todos);
    printf("Servidor arrancado\n");

    // con hilos no me salia, con select funciona igual
    while (1) {
        fd_set aux = todos;
        select(FD_SETSIZE, &aux, NULL, NULL, NULL);
        if (FD_ISSET(sd, &aux)) {
            int nuevo = accept(sd, NULL, NULL);
            for (i = 0; i < MAX && cl[i].sd != 0; i++);
            if (i == MAX) {
                send(nuevo, "-Err. Servidor lleno\n", 21, 0);
                close(nuevo);
            } else {
                cl[i].sd = nuevo;
                cl[i].estado = 0;
                FD_SET(nuevo, &todos);
                enviar(i, "+0k. Usuario conectado");
            }
        }
        for (i = 0; i < MAX; i++) {
            if (cl[i].sd != 0 && FD_ISSET(cl[i].sd, &aux)) {
                bzero(buffer, TAM);
                if (recv(cl[i].sd, buffer, TAM - 1, 0) <= 0) salir(i);
                else procesar(i, buffer);
            }
        }
    }
    return 0;
}
