/* A console client with select() and blocks of 250 bytes. Its third argument is a fault. */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const char *fault = argc > 3 ? argv[3] : "";
  struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(argc > 2 ? atoi(argv[2]) : 2050)};
  server.sin_addr.s_addr = inet_addr(argv[1]);
  int link = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(link, (struct sockaddr *)&server, sizeof server) < 0) {
    perror("connect");
    return 1;
  }
  for (;;) {
    char block[250] = {0}, line[1000] = {0};
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(0, &ready);
    FD_SET(link, &ready);
    select(link + 1, &ready, NULL, NULL, NULL);
    if (FD_ISSET(link, &ready)) {
      if (recv(link, block, sizeof block - 1, 0) <= 0 && strcmp(fault, "spins") != 0) {
        printf("Servidor desconectado\n");
        return 1;
      }
      printf("%s\n", block);
      continue;
    }
    if (strcmp(fault, "one-word") == 0) scanf("%999s%*[^\n]", line);
    else fgets(line, sizeof line, stdin);
    strncpy(block, line, strcmp(fault, "short-buffer") == 0 ? 99 : 201);
    send(link, block, sizeof block, 0);
    if (strncmp(line, "SALIR", 5) == 0) return 0;
  }
}
