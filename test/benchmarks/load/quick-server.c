// Ruleta's individual game at the least cost, so that a generator's rate is its own and not the server's.
// Each byte on standard input asks for its CPU time and its count of answers. It trusts its clients.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#define SOCKETS 1024
#define COUNT(list) (sizeof list / sizeof *list)

static const char *PHRASES[] = {"A caballo regalado no le mires el diente", "Perro ladrador, poco mordedor",
                                "En boca cerrada no entran moscas", "Agua pasada no mueve molino"};
static struct { const char *phrase; char panel[64]; int in; } players[SOCKETS];
static char out[256];
static long answers, games;

static int starts(const char *line, const char *word) { return !strncmp(line, word, strlen(word)); }
static const char *withPanel(const char *words, int fd) {
  strcpy(stpcpy(stpcpy(out, words), players[fd].panel), "\n");
  return out;
}

static const char *start(int fd) {
  players[fd].phrase = PHRASES[games++ % COUNT(PHRASES)];
  for (char *cell = strcpy(players[fd].panel, players[fd].phrase); *cell; cell++)
    if (*cell >= 'A') *cell = '-';
  return withPanel("+Ok. Empieza la partida\n", fd);
}

static const char *letter(int fd, char wanted, const char *hit, const char *miss) {
  int found = 0;
  for (int at = 0; players[fd].phrase[at]; at++)
    if ((players[fd].phrase[at] | 32) == wanted) found = players[fd].panel[at] = players[fd].phrase[at];
  return withPanel(found ? hit : miss, fd);
}

static const char *solve(int fd, const char *guess) {
  int won = !strcasecmp(guess, players[fd].phrase);
  players[fd].phrase = NULL;
  return won ? "+Ok. Enhorabuena\n+Ok. Puntos de esta partida: 0\n"
             : "+Ok. Le deseamos mejor suerte la próxima vez\n+Ok. Puntos de esta partida: 0\n";
}

static const char *answer(int fd, const char *line) {
  if (players[fd].phrase) {
    if (starts(line, "CONSONANTE "))
      return letter(fd, line[11], "+Ok. Existe la consonante\n", "+Ok. No existe la consonante\n");
    if (starts(line, "VOCAL ")) return letter(fd, line[6], "+Ok. Existe la vocal\n", "+Ok. No existe la vocal\n");
    if (starts(line, "RESOLVER ")) return solve(fd, line + 9);
  } else if (players[fd].in && starts(line, "PARTIDA-INDIVIDUAL")) return start(fd);
  if (starts(line, "REGISTRO ")) return "+Ok. Usuario registrado\n";
  if (starts(line, "USUARIO ")) return "+Ok. Usuario correcto\n";
  if (starts(line, "PASSWORD ")) return players[fd].in = 1, "+Ok. Usuario validado\n";
  return starts(line, "SALIR") ? NULL : "-Err. Mensaje no válido\n";
}

static void say(int fd, const char *text) {
  if (!text || send(fd, text, strlen(text), MSG_NOSIGNAL) < 0) close(fd);
  else answers++;
}

static void watch(int poller, int fd) {
  epoll_ctl(poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
}

int main(void) {
  struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM, 0), poller = epoll_create1(0);
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  if (bind(listener, (struct sockaddr *)&address, size) || listen(listener, SOCKETS)) return 1;
  getsockname(listener, (struct sockaddr *)&address, &size);
  dprintf(1, "{\"port\":%d}\n", ntohs(address.sin_port));
  watch(poller, listener);
  watch(poller, 0);

  for (struct epoll_event ready[SOCKETS];;) {
    for (int count = epoll_wait(poller, ready, SOCKETS, -1), at = 0; at < count; at++) {
      int fd = ready[at].data.fd;
      char line[1024];
      if (fd == listener) {
        if ((fd = accept(listener, NULL, NULL)) < 0 || fd >= SOCKETS) return 1;
        memset(&players[fd], 0, sizeof *players);
        watch(poller, fd);
        say(fd, "+Ok. Usuario conectado\n");
        continue;
      }
      ssize_t length = read(fd, line, sizeof line - 1);
      if (fd == 0 && length <= 0) return 0;
      if (fd == 0) dprintf(1, "{\"cpuUs\":%ld,\"writes\":%ld}\n", (long)clock(), answers);
      else if (length <= 0) close(fd);
      else {
        line[length - 1] = 0;
        say(fd, answer(fd, line));
      }
    }
  }
}
