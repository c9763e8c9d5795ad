package ruleta;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** A whole server as a student might write it: a thread for each client, and one lock. */
public class Servidor {
  static final Object LOCK = new Object();
  static final Map<String, Account> accounts = new HashMap<>();
  static final List<Player> queue = new ArrayList<>();
  static List<String> proverbs;
  static int connected, games;

  static class Account { String password; int wins, losses, total; }

  static class Game {
    final String phrase = proverbs.get(games++ % proverbs.size());
    final Set<Character> said = new HashSet<>();
    final List<Player> players = new ArrayList<>();
    boolean group;
    int turn, attempts;

    String panel() {
      StringBuilder panel = new StringBuilder();
      for (char c : phrase.toCharArray()) panel.append(Character.isLetter(c) && !said.contains(c) ? '-' : c);
      return panel.toString();
    }

    String whoseTurn() { return group ? "\n+Ok. Turno de " + players.get(turn).name : ""; }
  }

  static class Player extends Thread {
    final Socket socket;
    String name;
    Account account;
    Game game;
    int points;

    Player(Socket socket) { this.socket = socket; }

    void send(String text) {
      try { socket.getOutputStream().write((text + "\n").getBytes("UTF-8")); } catch (IOException gone) { }
    }

    public void run() {
      try (socket) {
        socket.setTcpNoDelay(true);
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), "UTF-8"));
        send("+Ok. Usuario conectado");
        for (String line; (line = in.readLine()) != null && !line.equals("SALIR"); ) {
          String reply;
          synchronized (LOCK) { reply = line.length() > 200 ? "-Err. Mensaje no válido" : handle(line); }
          if (reply != null) send(reply);
        }
      } catch (IOException gone) {
      } finally {
        synchronized (LOCK) { leave(); }
      }
    }

    void leave() {
      connected--;
      queue.remove(this);
      if (game == null) return;
      if (game.players.indexOf(this) < game.turn) game.turn--;
      game.players.remove(this);
      if (game.turn >= game.players.size()) game.turn = 0;
      for (Player other : game.players) other.send("+Ok. " + name + " ha abandonado la partida" + game.whoseTurn());
    }

    String handle(String line) {
      String[] words = line.split(" ");
      String command = words.length > 0 ? words[0] : "";
      if (command.equals("REGISTRO") && words.length == 5) {
        if (accounts.containsKey(words[2])) return "-Err. El usuario ya existe";
        accounts.put(words[2], new Account());
        accounts.get(words[2]).password = words[4];
        return "+Ok. Usuario registrado";
      }
      if (command.equals("USUARIO") && words.length == 2 && account == null) {
        name = accounts.containsKey(words[1]) ? words[1] : null;
        return name == null ? "-Err. Usuario incorrecto" : "+Ok. Usuario correcto";
      }
      if (command.equals("PASSWORD") && words.length == 2 && account == null) {
        if (name == null || !accounts.get(name).password.equals(words[1])) return "-Err. Error en la validación";
        account = accounts.get(name);
        return "+Ok. Usuario validado";
      }
      boolean isFree = account != null && game == null && !queue.contains(this);
      if (line.equals("PARTIDA-INDIVIDUAL") && isFree) return start(List.of(this));
      if (line.equals("PARTIDA-GRUPO") && isFree) {
        queue.add(this);
        return queue.size() < 3 ? "+Ok. Petición recibida. Quedamos a la espera de más jugadores" : start(queue);
      }
      boolean isLetter = words.length == 2 && (command.equals("VOCAL") ? words[1].matches("(?i)[aeiou]")
          : command.equals("CONSONANTE") && words[1].matches("(?iu)[a-zñ&&[^aeiou]]"));
      if (game == null || !(isLetter || command.equals("RESOLVER") && words.length > 1)) return "-Err. Mensaje no válido";
      if (game.players.get(game.turn) != this) return "-Err. Debe esperar su turno";
      return isLetter ? guess(command.toLowerCase(), words[1].toLowerCase().charAt(0)) : solve(line.substring(9));
    }

    String start(List<Player> players) {
      Game started = new Game();
      started.players.addAll(players);
      started.group = players == queue;
      if (started.group) queue.clear();
      for (Player player : started.players) {
        player.game = started;
        player.points = 0;
        player.send("+Ok. Empieza la partida\n" + started.panel() + started.whoseTurn());
      }
      return null;
    }

    String guess(String kind, char letter) {
      boolean isVowel = kind.equals("vocal");
      if (game.group && isVowel && points < 50) return "-Err. No tiene puntos suficientes";
      long found = game.phrase.chars().filter(c -> c == letter).count();
      boolean isNew = game.said.add(letter);
      game.attempts++;
      points += isVowel ? -50 : isNew ? 50 * found : 0;
      if (found == 0) game.turn = (game.turn + 1) % game.players.size();
      String news = (found > 0 ? "+Ok. Existe la " : "+Ok. No existe la ") + kind + "\n" + game.panel();
      for (Player player : game.players) player.send(news + (game.group ? "\n+Ok. Puntos: " + player.points : "") + game.whoseTurn());
      return null;
    }

    String solve(String phrase) {
      Game ended = game;
      boolean isRight = phrase.equalsIgnoreCase(ended.phrase);
      String verdict = isRight ? "+Ok. Enhorabuena" : "+Ok. Le deseamos mejor suerte la próxima vez";
      for (Player player : ended.players) player.game = null;
      if (!ended.group) {
        int tries = ended.attempts;
        if (isRight) account.wins++; else account.losses++;
        if (isRight) account.total += tries < 5 ? 150 : tries <= 8 ? 100 : tries <= 11 ? 70 : tries <= 15 ? 50 : 0;
        return verdict + ". Aciertos: " + account.wins + ". Fallos: " + account.losses + ". Puntuación total: " + account.total;
      }
      if (!isRight) points = 0;
      Player winner = isRight ? this : Collections.max(ended.players, Comparator.comparingInt(p -> p == this ? -1 : p.points));
      String scores = "";
      for (Player player : ended.players) scores += "\n+Ok. " + player.name + ": " + player.points + " puntos";
      for (Player player : ended.players)
        player.send((player == this ? verdict : "+Ok. Fin de la partida") + scores + "\n+Ok. Ganador: " + winner.name);
      return null;
    }
  }

  public static void main(String[] args) throws IOException {
    proverbs = Files.readAllLines(Path.of("refranes.txt"));
    ServerSocket listener = new ServerSocket(2050, 128, InetAddress.getLoopbackAddress());
    while (true) {
      Player player = new Player(listener.accept());
      synchronized (LOCK) {
        if (connected < 50) {
          connected++;
          player.start();
          continue;
        }
      }
      player.send("-Err. Servidor completo");
      player.socket.close();
    }
  }
}
