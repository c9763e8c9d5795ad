import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Random;

public class Servidor {
	static final int MAX_CLIENTES = 50;
	static final String[] FRASES = { "MAS VALE TARDE QUE NUNCA", "QUIEN MUCHO ABARCA, POCO APRIETA",
			"NO HAY MAL QUE POR BIEN NO VENGA", "A PALABRAS NECIAS, OIDOS SORDOS", "DIME CON QUIEN ANDAS Y TE DIRE QUIEN ERES",
			"AL MAL TIEMPO, BUENA CARA" };
	static ArrayList<Jugador> listaJugadores = new ArrayList<Jugador>();
	static Partida sala = new Partida();

	public static void main(String[] args) {
		try {
			int puerto = args.length == 0 ? 2050 : Integer.parseInt(args[0]);
			ServerSocket ss = new ServerSocket(puerto, MAX_CLIENTES, InetAddress.getByName("127.0.0.1"));
			System.out.println("*** RULETA DE LA SUERTE ***");
			while (true) {
				new Thread(new ManejadorCliente(ss.accept())).start();
			}
		} catch (IOException e) {
			e.printStackTrace();
		}
	}

	static Jugador buscar(String nick) {
		for (Jugador j : listaJugadores)
			if (j.nick.equals(nick)) return j;
		return null;
	}
}

class Jugador {
	String nick, clave;
	int ganadas, perdidas, total;
}

class Partida {
	String secreta = Servidor.FRASES[new Random().nextInt(Servidor.FRASES.length)];
	String dichas = "";
	ArrayList<ManejadorCliente> gente = new ArrayList<ManejadorCliente>();
	int turno = 0;
	boolean empezada = false;

	String panel() {
		String s = "";
		for (char c : secreta.toCharArray()) {
			if (c == ' ' || dichas.indexOf(c) != -1) s += c;
			else s += "-";
		}
		return s;
	}

	//devuelve cuantas veces sale
	int probar(char letra) {
		dichas += letra;
		int veces = 0;
		for (char c : secreta.toCharArray())
			if (c == letra) veces++;
		return veces;
	}

	void aTodos(String msg) {
		for (ManejadorCliente m : gente) m.enviar(msg);
	}
}

class ManejadorCliente implements Runnable {
	private Socket s;
	private ObjectOutputStream oos;
	Jugador yo;
	boolean validado;
	Partida individual, colectiva;
	int contador, dinero;

	public ManejadorCliente(Socket s) {
		this.s = s;
	}

	synchronized void enviar(String msg) {
		try {
			oos.writeObject(msg);
			oos.flush();
		} catch (IOException e) {
			System.out.println("no se ha podido enviar");
		}
	}

	@Override
	public void run() {
		try {
			oos = new ObjectOutputStream(s.getOutputStream());
			ObjectInputStream ois = new ObjectInputStream(s.getInputStream());
			enviar("+0k. Usuario conectado");
			boolean fin = false;
			while (!fin) {
				String msg = ((String) ois.readObject()).trim();
				if (msg.length() > 200) {
					enviar("-Err. Mensaje demasiado largo");
					continue;
				}
				String[] trozos = msg.split(" ", 2);
				String comando = trozos[0].toUpperCase();
				String resto = trozos.length > 1 ? trozos[1] : "";
				switch (comando) {
				case "REGISTRO":
					String[] datos = resto.split(" ");
					if (datos.length < 4 || !datos[0].equals("-u") || !datos[2].equals("-p")) {
						enviar("-Err. Formato incorrecto");
					} else if (Servidor.buscar(datos[1]) != null) {
						enviar("-Err. Nombre en uso, elige otro");
					} else {
						Jugador nuevo = new Jugador();
						nuevo.nick = datos[1];
						nuevo.clave = datos[3];
						Servidor.listaJugadores.add(nuevo);
						enviar("+Ok. Registro completado");
					}
					break;
				case "USUARIO":
					yo = Servidor.buscar(resto);
					enviar(yo != null ? "+Ok. Usuario correcto" : "-Err. Usuario incorrecto");
					break;
				case "PASSWORD":
					validado = yo != null && yo.clave.equals(resto);
					enviar(validado ? "+Ok. Usuario validado" : "-Err. Error en la validacion");
					break;
				case "PARTIDA-INDIVIDUAL":
					if (!validado || individual != null || colectiva != null) {
						enviar("-Err. Ahora no puedes empezar una partida");
						break;
					}
					individual = new Partida();
					contador = 0;
					enviar("+Ok. Tu frase es:\n" + individual.panel());
					break;
				case "PARTIDA-GRUPO":
					if (yo == null || individual != null || colectiva != null) enviar("-Err. Ahora no puedes empezar una partida");
					else apuntarse();
					break;
				case "CONSONANTE":
				case "VOCAL":
				case "RESOLVER":
					if (resto.isEmpty()) enviar("-Err. Mensaje no valido");
					else if (individual != null) jugarSolo(comando, resto.toUpperCase());
					else if (colectiva != null) jugarGrupo(comando, resto.toUpperCase());
					else enviar("-Err. No estas en ninguna partida");
					break;
				case "SALIR":
					if (colectiva != null) {
						colectiva.gente.remove(this);
						colectiva.aTodos("+Ok. " + yo.nick + " ha abandonado la partida");
					}
					enviar("+Ok. Adios");
					fin = true;
					break;
				default:
					enviar("-Err. Mensaje no valido");
				}
			}
			s.close();
		} catch (Exception e) {
			System.out.println("Cliente desconectado " + e);
		}
	}

	void jugarSolo(String comando, String texto) {
		if (comando.equals("RESOLVER")) {
			String res;
			if (texto.equals(individual.secreta)) {
				yo.ganadas++;
				if (contador <= 5) yo.total += 150;
				else if (contador <= 8) yo.total += 100;
				else if (contador <= 11) yo.total += 70;
				else if (contador <= 15) yo.total += 50;
				res = "+Ok. Enhorabuena";
			} else {
				yo.perdidas++;
				res = "+Ok. Le deseamos mejor suerte la proxima vez";
			}
			enviar(res + "\nFrases acertadas: " + yo.ganadas + ", frases falladas: " + yo.perdidas + ", puntuacion: " + yo.total);
			individual = null;
		} else if (!texto.matches(comando.equals("VOCAL") ? "[AEIOU]" : "[A-ZÑ]")) {
			enviar("-Err. Mensaje no valido");
		} else {
			contador++;
			if (individual.probar(texto.charAt(0)) > 0) enviar("+Ok. Existe la consonante\n" + individual.panel());
			else enviar("+Ok. No existe la consonante\n" + individual.panel());
		}
	}

	void apuntarse() {
		synchronized (Servidor.class) {
			colectiva = Servidor.sala;
			dinero = 0;
			colectiva.gente.add(this);
			if (colectiva.gente.size() == 3) {
				Servidor.sala = new Partida();
				colectiva.empezada = true;
				colectiva.aTodos("+Ok. Empieza la partida\n" + colectiva.panel());
				colectiva.aTodos("+Ok. Turno de " + colectiva.gente.get(0).yo.nick);
			} else {
				enviar("+Ok. Peticion recibida, esperando a mas jugadores...");
			}
		}
	}

	void jugarGrupo(String comando, String texto) {
		Partida p = colectiva;
		if (!p.empezada || p.gente.get(p.turno) != this) {
			enviar("-Err. Debe esperar su turno");
			return;
		}
		if (comando.equals("RESOLVER")) {
			ManejadorCliente ganador = this;
			if (!texto.equals(p.secreta)) {
				for (ManejadorCliente m : p.gente)
					if (m.dinero > ganador.dinero) ganador = m;
				dinero = 0;
			}
			String tabla = "";
			for (ManejadorCliente m : p.gente) {
				tabla += "\n" + m.yo.nick + ": " + m.dinero + " puntos";
				m.colectiva = null;
			}
			p.aTodos("+Ok. Fin de la partida. Ganador: " + ganador.yo.nick + tabla);
			return;
		}
		if (!texto.matches(comando.equals("VOCAL") ? "[AEIOU]" : "[A-ZÑ]")) {
			enviar("-Err. Mensaje no valido");
			return;
		}
		if (comando.equals("VOCAL")) {
			if (dinero < 50) {
				enviar("-Err. No tienes puntos para comprar vocal");
				return;
			}
			dinero -= 50;
		}
		int veces = p.probar(texto.charAt(0));
		if (comando.equals("CONSONANTE")) dinero += 50 * veces;
		p.aTodos("+Ok. " + yo.nick + " dice " + comando + " " + texto + ". " + (veces > 0 ? "Existe" : "No existe") + " la "
				+ comando.toLowerCase() + " (" + dinero + " puntos)\n" + p.panel());
		if (veces == 0) {
			p.turno = (p.turno + 1) % 3;
			p.aTodos("+Ok. Turno de " + p.gente.get(p.turno).yo.nick);
		}
	}
}
