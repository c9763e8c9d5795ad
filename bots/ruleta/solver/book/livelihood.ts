/** Older proverbs on work, money, the table and health. One a line. */
export const LIVELIHOOD = `
A buen bocado, buen grito
A buen servicio, mal galardón
A comer y a misa, una vez se avisa
A la larga, el galgo a la liebre mata
A mala cama, colchón de vino
A pan de quince días, hambre de tres semanas
A quien cuece y amasa, no le hurtes hogaza
A gran salto, gran quebranto
Aceite de oliva, todo mal quita
Agua fría y pan caliente nunca hicieron buen vientre
Ajo crudo y vino puro pasan el puerto seguro
Al buen vino no le hace falta pregonero
Al que de ajeno se viste, en la calle lo desnudan
Al gusto dañado, lo dulce le es amargo
Bien canta Marta después de harta
Bueno es el vino cuando el vino es bueno
Cada día gallina, amarga la cocina
Cada ollero alaba su puchero
Cada buhonero alaba sus agujas
Come poco y cena más poco, que la salud de todo el cuerpo se fragua en la oficina del estómago
Come para vivir y no vivas para comer
Comida hecha, compañía deshecha
Comida sin siesta, campana sin badajo
Con dinero baila el perro
Por dinero baila el perro
Por dinero baila el can, y por pan si se lo dan
Con las glorias se olvidan las memorias
Con buen queso y mejor vino, más corto se hace el camino
Costumbres y dineros hacen los hijos caballeros
Cuenta y razón conserva amistad
De la mar, el mero, y de la tierra, el carnero
De la panza sale la danza
De enero a enero, el dinero es del banquero
De hora a hora, Dios mejora
De rico a soberbio no hay palmo entero
Desayuna como un rey, come como un príncipe y cena como un mendigo
Después de comer, ni un sobre escrito leer
Dinero ahorrado, dos veces ganado
Dineros son calidad
Los dineros del sacristán cantando se vienen y cantando se van
Donde entra el sol no entra el médico
Donde no entra el sol, entra el doctor
Donde se saca y no se echa, pronto se acaba la cosecha
Échate a enfermar y verás quién te quiere bien y quién te quiere mal
El agua, para los bueyes, y el vino, para los reyes
El ahorro es la base de la fortuna
El buen alimento cría entendimiento
El buen pagador es señor de lo ajeno
El buen vino no ha menester pregonero
El dinero es buen servidor, pero mal amo
El dinero del mezquino anda dos veces el camino
El hambre es el mejor cocinero
La mejor salsa es el hambre
El melón, por la mañana oro, por la tarde plata y por la noche mata
El que algo debe, no reposa como quiere
El que come y canta, algún sentido le falta
El que come y deja, dos veces pone la mesa
El que compra y miente, en su bolsa lo siente
El que da lo que tiene, a pedir se queda
El que da lo que tiene no está obligado a más
El que de joven no trabaja, de viejo duerme en la paja
El que hambre tiene, en pan piensa
Quien hambre tiene, con pan sueña
El que no trabaja, no come
El que presta a un amigo, pierde el dinero y el amigo
El que temprano se moja, tiempo tiene de secarse
El que tarde llega, ni oye misa ni come carne
El que tropieza y no cae, adelanta camino
Quien tropieza y no cae, adelanta terreno
El que va despacio, llega lejos
El que quiere, puede
El tiempo es el mejor médico
El trabajo es salud
El trabajo todo lo vence
En casa del gaitero, todos son danzantes
En casa del jabonero, el que no cae, resbala
En la tardanza está el peligro
En casa del pobre dura poco la alegría
Poco dura la alegría en la casa del pobre
Entre santa y santo, pared de cal y canto
Gástalo en la cocina y no en medicina
Guarda pan para mayo y leña para abril
Hacienda, tu dueño te vea
Hay que estar a las duras y a las maduras
Hombre de muchos oficios, pobre seguro
Hoy no se fía, mañana sí
La buena vida, padre y madre olvida
La comida reposada, y la cena paseada
La diligencia es madre de la buena ventura
La necesidad carece de ley
La necesidad tiene cara de hereje
La necesidad hace maestros
La pereza es llave de la pobreza
La salud no tiene precio
La suerte es para quien la busca
La fortuna ayuda a los audaces
La avaricia es la raíz de todos los males
Las cuentas claras hacen los buenos amigos
Lo bien ganado se pierde, y lo mal, ello y su dueño
Lo mal ganado se lo lleva el diablo
Lo que mucho vale, mucho cuesta
Lo que no cuesta, no se aprecia
Lo que se da no se quita
Lo que no va en lágrimas, va en suspiros
Lo olvidado, ni agradecido ni pagado
Manos que no dais, ¿qué esperáis?
Más cura la dieta que la lanceta
Más da el duro que el desnudo
Más mató la cena que sanó Avicena
Más vale acostarse sin cena que levantarse con deuda
Más vale din que don
Más vale oficio que renta
Más vale tener que desear
Más vale poco y bueno que mucho y malo
Más vale salud que dinero
Más vale a quien Dios ayuda que quien mucho madruga
Más vale onza de práctica que libra de gramática
Muchas manos en un plato hacen mucho garabato
Muchos cocineros estropean el caldo
Muera Marta, y muera harta
Ni mesa sin pan, ni ejército sin capitán
No hay mejor lotería que el trabajo y la economía
No hay miel sin hiel
No hay olla tan fea que no encuentre su cobertera
No hay oficio malo
No se pescan truchas a bragas enjutas
No se hace tortilla sin romper los huevos
No se puede repicar y andar en la procesión
No es más limpio el que más limpia, sino el que menos ensucia
No dejes camino viejo por sendero nuevo
No dejes lo cierto por lo dudoso
No hay que empezar la casa por el tejado
Obra empezada, medio acabada
Oficio que no da de comer a su dueño no vale dos habas
Olla que mucho hierve, sabor pierde
Oro es lo que oro vale
Pan ajeno, caro cuesta
Pan, de ayer; carne, de hoy, y vino, de antaño, traen al hombre sano
Pan con ojos, queso sin ojos y vino que salte a los ojos
Para aprender, nunca es tarde
Piedra movediza nunca moho la cobija
Piedra que rueda no cría musgo
Pleitos tengas y los ganes
Pobreza no es vileza
Poco a poco hila la vieja el copo
Por un clavo se pierde una herradura
Principio quieren las cosas
Quien compra lo que no puede, vende lo que le duele
Quien debe y paga, no debe nada
Quien destaja no baraja
Quien da pan a perro ajeno, pierde el pan y pierde el perro
Quien mucho duerme, poco aprende
Quien no tiene cabeza, ha de tener pies
Quien paga, descansa
Quien presta, no cobra; si cobra, no todo, y si todo, no tal
Quien quiera saber, que compre un viejo
Quien ruin es en su villa, ruin es en Sevilla
Quien tiene oficio, tiene beneficio
Quien tiene tienda, que la atienda, y si no, que la venda
Quien tiene cuatro y gasta cinco, no ha menester bolsico
Quien más tiene, más quiere
Quien no siembra, no recoge
Quien bien siembra, bien coge
Quien a dos amos sirve, con alguno queda mal
El que a dos amos sirve, con alguno queda mal
Quien mucho corre, pronto para
Quien primero viene, primero muele
Saber es poder
Si quieres vivir sano, hazte viejo temprano
Sobre un huevo pone la gallina
Tan malo es pasarse como no llegar
Tripas llevan pies, que no pies a tripas
Tripa vacía, corazón sin alegría
Una manzana al día mantiene al médico en la lejanía
Una aceituna es oro; dos, plata, y la tercera mata
Uvas con queso saben a beso
Uno levanta la caza y otro la mata
Vaca y carnero, olla de caballero
Vale más un pájaro en mano que cien volando
Vino y amigo, el más antiguo
Viva la gallina, aunque sea con su pepita
`;
