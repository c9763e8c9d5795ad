import java.io.*;
import java.net.Socket;
import java.util.Scanner;

/** A console client with a reading thread. Its third argument is its framing: lines, utf or objects. */
public class Cliente {
  interface Source { String read() throws Exception; }
  interface Sink { void write(String message) throws Exception; }

  public static void main(String[] args) {
    String framing = args.length > 2 ? args[2] : "lines";
    try (Socket socket = new Socket(args[0], args.length > 1 ? Integer.parseInt(args[1]) : 2050)) {
      if (framing.equals("utf")) {
        talk(new DataInputStream(socket.getInputStream())::readUTF, new DataOutputStream(socket.getOutputStream())::writeUTF);
      } else if (framing.equals("objects")) {
        ObjectInputStream in = new ObjectInputStream(socket.getInputStream());
        talk(() -> (String) in.readObject(), new ObjectOutputStream(socket.getOutputStream())::writeObject);
      } else {
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
        talk(in::readLine, new PrintWriter(socket.getOutputStream(), true)::println);
      }
    } catch (Exception error) {
      System.out.println("Sin conexion: " + error.getMessage());
    }
    System.exit(0);
  }

  static void talk(Source in, Sink out) throws Exception {
    new Thread(() -> {
      try {
        for (String line; (line = in.read()) != null; ) System.out.println("Servidor: " + line);
      } catch (Exception closed) {
        // The same as the end of the stream.
      }
      System.out.println("Conexion cerrada");
      System.exit(0);
    }).start();
    Scanner keyboard = new Scanner(System.in);
    for (String line = ""; !line.equals("SALIR"); ) {
      System.out.print("Comando: ");
      out.write(line = keyboard.nextLine());
    }
  }
}
