// The least that a server of lines can do: one thread, epoll, and one read and one write a command.
// It prints its port, then its CPU time in microseconds for each line on stdin, and ends with stdin.
#define _GNU_SOURCE
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#define MOST_EVENTS 256

struct peer {
  int fd;
  size_t length;
  char bytes[4096];
};

static int must(int result, const char *call) {
  if (result >= 0) return result;
  perror(call);
  exit(1);
}

static void watch(int epoll, int fd) {
  struct peer *peer = calloc(1, sizeof *peer);
  if (!peer) must(-1, "calloc");
  peer->fd = fd;
  struct epoll_event event = {.events = EPOLLIN, .data.ptr = peer};
  must(epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event), "epoll_ctl");
}

// Sends back the whole lines. It drops a client that has gone, or whose line fills the buffer.
static void echo(struct peer *peer) {
  ssize_t count = read(peer->fd, peer->bytes + peer->length, sizeof peer->bytes - peer->length);
  if (count > 0) {
    peer->length += count;
    char *last = memrchr(peer->bytes, '\n', peer->length);
    if (!last) return;
    ssize_t whole = last + 1 - peer->bytes;
    if (send(peer->fd, peer->bytes, whole, MSG_NOSIGNAL) == whole) {
      peer->length -= whole;
      memmove(peer->bytes, last + 1, peer->length);
      return;
    }
  }
  close(peer->fd);
  free(peer);
}

static void report_usage(void) {
  char request;
  struct timespec used;
  if (read(STDIN_FILENO, &request, 1) <= 0) exit(0);
  must(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used), "clock_gettime");
  dprintf(STDOUT_FILENO, "%lld\n", used.tv_sec * 1000000LL + used.tv_nsec / 1000);
}

int main(void) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t size = sizeof address;
  int listener = must(socket(AF_INET, SOCK_STREAM, 0), "socket");
  // Accepted sockets inherit it.
  must(setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)), "setsockopt");
  must(bind(listener, (struct sockaddr *)&address, size), "bind");
  must(listen(listener, SOMAXCONN), "listen");
  must(getsockname(listener, (struct sockaddr *)&address, &size), "getsockname");

  int epoll = must(epoll_create1(0), "epoll_create1");
  watch(epoll, listener);
  watch(epoll, STDIN_FILENO);
  dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port));
  for (;;) {
    struct epoll_event events[MOST_EVENTS];
    int count = epoll_wait(epoll, events, MOST_EVENTS, -1);
    for (int at = 0; at < count; at++) {
      struct peer *peer = events[at].data.ptr;
      if (peer->fd == listener) watch(epoll, must(accept(listener, NULL, NULL), "accept"));
      else if (peer->fd == STDIN_FILENO) report_usage();
      else echo(peer);
    }
  }
}
