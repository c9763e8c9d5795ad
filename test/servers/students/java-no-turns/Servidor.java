import java.io.*;
import java.net.*;
import java.util.*;

// Practica 3.2 PSP - la ruleta
public class Servidor {

    static String[] refranes = {
        "A caballo regalado no le mires el diente",
        "Perro ladrador, poco mordedor",
        "En boca cerrada no entran moscas",
        "Ojos que no ven, corazon que no siente",
        "En casa del herrero, cuchillo de palo"
    };

    static HashMap<String, String> usuarios = new HashMap<>();
    static ArrayList<Hilo> cola = new ArrayList<>();
    static int conectados = 0;

    public static void main(String[] args) throws IOException {
        int puerto = 2050;
        if (args.length > 0) {
            puerto = Integer.parseInt(args[0]);
        }
        ServerSocket servidor = new ServerSocket(puerto, 50, InetAddress.getLoopbackAddress());
        System.out.println("Servidor iniciado en el puerto " + puerto);

        while (true) {
            Socket cliente = servidor.accept();
            if (conectados >= 50) {
                PrintWriter pw = new PrintWriter(cliente.getOutputStream(), true);
                pw.println("-Err. Servidor lleno");
                cliente.close();
            } else {
                conectados++;
                new Hilo(cliente).start();
            }
        }
    }
}

class Hilo extends Thread {
    Socket socket;
    BufferedReader entrada;
    PrintWriter salida;
    String nombre = null;
    boolean logueado = false;
    boolean jugando = false;
    boolean enGrupo = false;
    String frase;
    char[] guiones;
    int intentos = 0;
    int aciertos = 0;
    int fallos = 0;
    int puntos = 0;
    ArrayList<Hilo> grupo;

    Hilo(Socket socket) {
        this.socket = socket;
    }

    public void run() {
        try {
            entrada = new BufferedReader(new InputStreamReader(socket.getInputStream(), "UTF-8"));
            salida = new PrintWriter(new OutputStreamWriter(socket.getOutputStream(), "UTF-8"), true);
            salida.println("+Ok. Usuario conectado");

            String linea;
            while ((linea = entrada.readLine()) != null) {
                System.out.println("Recibido: " + linea);
                String[] partes = linea.split(" ");

                if (partes[0].equals("SALIR")) {
                    salida.println("+Ok. Hasta luego");
                    Servidor.conectados--;
                    break;
                } else if (partes[0].equals("REGISTRO")) {
                    if (partes.length != 5) {
                        salida.println("-Err. Tienes que poner REGISTRO -u usuario -p password");
                    } else if (Servidor.usuarios.containsKey(partes[2])) {
                        salida.println("-Err. Ese usuario ya existe");
                    } else {
                        Servidor.usuarios.put(partes[2], partes[4]);
                        salida.println("+Ok. Usuario registrado");
                    }
                } else if (partes[0].equals("USUARIO")) {
                    if (Servidor.usuarios.containsKey(partes[1])) {
                        nombre = partes[1];
                        salida.println("+Ok. Usuario correcto");
                    } else {
                        salida.println("-Err. Usuario incorrecto");
                    }
                } else if (partes[0].equals("PASSWORD")) {
                    if (nombre != null && Servidor.usuarios.get(nombre).equals(partes[1])) {
                        logueado = true;
                        salida.println("+Ok. Usuario validado");
                    } else {
                        salida.println("-Err. Error en la validación");
                    }
                } else if (!logueado) {
                    salida.println("-Err. Primero inicia sesion");
                } else if (partes[0].equals("PARTIDA-INDIVIDUAL")) {
                    frase = Servidor.refranes[(int) (Math.random() * Servidor.refranes.length)];
                    guiones = tapar(frase);
                    jugando = true;
                    salida.println("+Ok. Adivina el refran: " + new String(guiones));
                } else if (partes[0].equals("PARTIDA-GRUPO")) {
                    partidaGrupo();
                } else if (jugando && (partes[0].equals("CONSONANTE") || partes[0].equals("VOCAL"))) {
                    letra(partes[0], partes[1].toLowerCase());
                } else if (jugando && partes[0].equals("RESOLVER")) {
                    resolver(linea.substring(9));
                } else {
                    salida.println("-Err. Mensaje no válido");
                }
            }
            socket.close();
        } catch (Exception e) {
            System.out.println("Error con el cliente: " + e);
            try { socket.close(); } catch (IOException e2) { }
        }
    }

    // cambia las letras por guiones
    char[] tapar(String f) {
        char[] aux = new char[f.length()];
        for (int i = 0; i < f.length(); i++) {
            if (f.charAt(i) == ' ' || f.charAt(i) == ',') {
                aux[i] = f.charAt(i);
            } else {
                aux[i] = '-';
            }
        }
        return aux;
    }

    void letra(String tipo, String l) {
        boolean esVocal = "aeiou".contains(l);
        if (l.length() != 1 || (tipo.equals("VOCAL") && !esVocal) || (tipo.equals("CONSONANTE") && esVocal)) {
            salida.println("-Err. Mensaje no válido");
            return;
        }
        intentos++;
        boolean esta = false;
        for (int i = 0; i < frase.length(); i++) {
            if (frase.charAt(i) == l.charAt(0)) {
                guiones[i] = frase.charAt(i);
                esta = true;
            }
        }
        String mensaje;
        if (esta) {
            mensaje = "+Ok. Existe la " + tipo.toLowerCase() + " " + new String(guiones);
        } else {
            mensaje = "+Ok. No existe la " + tipo.toLowerCase() + " " + new String(guiones);
        }
        if (enGrupo) {
            // TODO turnos y puntos
            for (Hilo h : grupo) {
                h.salida.println(mensaje);
            }
        } else {
            salida.println(mensaje);
        }
    }

    void resolver(String respuesta) {
        if (respuesta.equalsIgnoreCase(frase)) {
            aciertos++;
            if (intentos < 5) puntos += 150;
            else if (intentos <= 8) puntos += 100;
            else if (intentos <= 11) puntos += 70;
            else if (intentos <= 15) puntos += 50;
            salida.println("+Ok. Enhorabuena");
        } else {
            fallos++;
            salida.println("+Ok. Le deseamos mejor suerte la próxima vez");
        }
        salida.println("Acertadas: " + aciertos + " Falladas: " + fallos + " Puntos: " + puntos);
        jugando = false;
        enGrupo = false;
        // falta avisar a los otros del grupo
    }

    void partidaGrupo() {
        Servidor.cola.add(this);
        if (Servidor.cola.size() < 3) {
            salida.println("+Ok. Esperando a otros jugadores (" + Servidor.cola.size() + "/3)");
            return;
        }
        ArrayList<Hilo> tres = new ArrayList<>(Servidor.cola);
        Servidor.cola.clear();
        String f = Servidor.refranes[(int) (Math.random() * Servidor.refranes.length)];
        char[] g = tapar(f);
        for (Hilo h : tres) {
            h.grupo = tres;
            h.frase = f;
            h.guiones = g;
            h.enGrupo = true;
            h.jugando = true;
            h.salida.println("+Ok. Empieza la partida " + new String(g));
        }
    }
}
