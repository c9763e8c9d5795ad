/* A barely begun server, in the common part of C and C++: accounts alone, and no SO_REUSEADDR. */
#include <arpa/inet.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MOST 4096
#define WORD 256

static char names[MOST][WORD], passwords[MOST][WORD];
static int count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int find(const char *name) {
  for (int at = 0; at < count; at++)
    if (strcmp(names[at], name) == 0) return at;
  return -1;
}

static const char *handle(const char *line, int *user) {
  char name[WORD], password[WORD];
  if (sscanf(line, "REGISTRO -u %255s -p %255s", name, password) == 2) {
    if (find(name) >= 0 || count == MOST) return "-Err. El usuario ya existe";
    strcpy(names[count], name);
    strcpy(passwords[count++], password);
    return "+Ok. Usuario registrado";
  }
  if (sscanf(line, "USUARIO %255s", name) == 1)
    return (*user = find(name)) < 0 ? "-Err. Usuario incorrecto" : "+Ok. Usuario correcto";
  if (sscanf(line, "PASSWORD %255s", password) == 1)
    return *user >= 0 && strcmp(passwords[*user], password) == 0 ? "+Ok. Usuario validado" : "-Err. Error en la validación";
  return "-Err. Mensaje no válido";
}

static void *serve(void *argument) {
  int client = (int)(long)argument, user = -1;
  char line[4096];
  FILE *in = fdopen(client, "r");
  dprintf(client, "+Ok. Usuario conectado\n");
  while (fgets(line, sizeof line, in) && strncmp(line, "SALIR", 5) != 0) {
    pthread_mutex_lock(&lock);
    const char *reply = handle(line, &user);
    pthread_mutex_unlock(&lock);
    dprintf(client, "%s\n", reply);
  }
  fclose(in);
  return NULL;
}

int main(void) {
  struct sockaddr_in address = {AF_INET, htons(2050), {htonl(INADDR_LOOPBACK)}};
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  signal(SIGPIPE, SIG_IGN);
  if (bind(listener, (struct sockaddr *)&address, sizeof address) < 0) return perror("bind"), 1;
  listen(listener, 128);
  for (;;) {
    pthread_t thread;
    pthread_create(&thread, NULL, serve, (void *)(long)accept(listener, NULL, NULL));
    pthread_detach(thread);
  }
}
