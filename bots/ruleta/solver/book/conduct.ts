/** Older proverbs on speech, prudence, friendship and family. One a line. */
export const CONDUCT = `
A buen amigo, buen abrigo
A chico pajarillo, chico nidillo
A consejo malo, campana de palo
A cuentas viejas, barajas nuevas
A lo que no puede ser, paciencia
A mucha cortesía, mayor cuidado
A muertos y a idos, no hay amigos
A quien dices tu secreto, das tu libertad
A quien has de acallar, has de halagar
A quien no habla, no le oye Dios
A un traidor, dos alevosos
Acometer hace vencer
Al amigo que no es cierto, con un ojo cerrado y el otro abierto
Al buen día, ábrele la puerta
Al cabo de los años mil, vuelven las aguas por donde solían ir
Al enemigo que huye, puente de plata
Al hombre osado, la fortuna le da la mano
Al loco y al aire, darles calle
Al que mal vive, el miedo le sigue
Al que yerra, perdónale una vez, mas no después
Al villano, dale el pie y se tomará la mano
Amigo de todos, amigo de ninguno
Amigo reconciliado, enemigo doblado
Amigo que no da y cuchillo que no corta, aunque se pierdan, poco importa
Amigo viejo, tocino y vino añejo
Amigos, pocos y buenos
Amistad que acaba, nunca empezó
Amor de madre, que todo lo demás es aire
Amor de niño, agua en cestillo
Amor, tos y dinero no pueden estar encubiertos
Amores nuevos olvidan viejos
Antes de hablar, pensar
Antes son mis dientes que mis parientes
Aquellos son ricos que tienen amigos
Bien ama quien nunca olvida
Bien vengas, mal, si vienes solo
Buenas palabras y buenos modos dan gusto a todos
Cada uno es artífice de su ventura
Cada uno en su casa es rey
Cada uno estornuda como Dios le ayuda
Callar y callemos, que todos por qué callar tenemos
Callen barbas y hablen cartas
Casa sin madre, río sin cauce
Casamiento y mortaja, del cielo baja
Como siembres, recogerás
Con el tiempo y una caña, todo se alcanza
Con la honra no se pone la olla
Con los años vienen los desengaños
Cortesía de boca mucho vale y poco cuesta
Cual el amo, tal el criado
Cuando Dios no quiere, los santos no pueden
Cuando Dios amanece, para todos amanece
Cuando fueres yunque, sufre como yunque
Cuando uno no quiere, dos no barajan
Dádivas quebrantan peñas
Dar tiempo al tiempo
De amigo a amigo, la chinche en el ojo
De cuerdo y loco, todos tenemos un poco
De hombres es errar, y de bestias, perseverar en el error
De lo que no cuesta, llena la cesta
De los amigos me guarde Dios, que de los enemigos me guardo yo
De mozo rezongador, nunca buena labor
De pequeña centella, gran hoguera
De sabios es mudar de consejo
Debajo de una mala capa hay un buen bebedor
Del mal, el menos
Desdichas y caminos hacen amigos
Desnudo nací, desnudo me hallo: ni pierdo ni gano
Di tu secreto a tu amigo, y serás siempre su cautivo
Dios consiente, pero no para siempre
Dios, que da la llaga, da la medicina
Dios tarda, pero no olvida
Donde fuerza hay, derecho se pierde
Donde no te llaman, no te quieren
El amor y la fe en las obras se ve
El bien no es conocido hasta que es perdido
El consejo no es bien recibido donde no es pedido
El corazón no envejece
El diablo sabe más por viejo que por diablo
El golpe de la sartén, aunque no duele, tizna
El huésped y el pez, a los tres días hiede
El mal entra a brazadas y sale a pulgaradas
El mejor espejo es un amigo viejo
El mentir pide memoria
El que adelante no mira, atrás se queda
Quien adelante no mira, atrás se queda
El que al cielo escupe, en la cara le cae
Quien al cielo escupe, en la cara le cae
El que de ajeno se viste, en la calle lo desnudan
El que escucha, su mal oye
Quien escucha, su mal oye
El que la hace, la teme
El que lejos va a casar, o va engañado o va a engañar
El que no duda, no sabe cosa alguna
El que pregunta no yerra
Quien pregunta no yerra
El que solo se ríe, de sus maldades se acuerda
El que tiene tejado de vidrio no tire piedras al de su vecino
El que todo lo quiere, todo lo pierde
Quien todo lo quiere, todo lo pierde
El tiempo perdido no se recupera
En el peligro se conoce al amigo
En la cárcel y en la cama se conocen los amigos
En las malas se conocen los amigos
En largos caminos se conocen los amigos
En los nidos de antaño no hay pájaros hogaño
En todas partes cuecen habas, y en mi casa, a calderadas
Entre amigos y soldados, cumplimientos son excusados
Entre dos muelas cordales nunca pongas tus pulgares
Explicación no pedida, acusación manifiesta
Excusa no pedida, culpa manifiesta
Gloria vana florece y no grana
Hablar poco y mal es mucho hablar
Hablar sin pensar es tirar sin apuntar
Hasta el fin nadie es dichoso
Haz ciento y no hagas una, y no has hecho ninguna
Hijo eres, padre serás; cual hicieres, tal habrás
Hijos criados, duelos doblados
Honra y provecho no caben en un saco
Júntate con los buenos y serás uno de ellos
Arrímate a los buenos y serás uno de ellos
La alegría en el alma sana se cría
La ausencia causa olvido
La culpa del asno no se ha de echar a la albarda
La envidia es mala consejera
La ira es mala consejera
La lengua no tiene hueso, pero corta lo más grueso
La mala llaga sana, la mala fama mata
La mucha confianza es causa de menosprecio
La palabra es plata y el silencio es oro
La verdad adelgaza, pero no quiebra
La verdad, aunque severa, es amiga verdadera
La verdad es hija del tiempo
Las verdades amargan
Lo que de noche se hace, a la mañana aparece
Lo que en la leche se mama, en la mortaja se derrama
Lo que no quieras para ti, no lo quieras para nadie
Lo que se aprende en la cuna, siempre dura
Lo que no pasa en un año, pasa en un día
Los niños y los locos dicen las verdades
Madre no hay más que una
Mal ajeno, de pelo cuelga
Mal me quieren mis comadres porque digo las verdades
Más cerca están mis dientes que mis parientes
Más moscas se cogen con miel que con hiel
Se cazan más moscas con miel que con vinagre
Más vale buen amigo que pariente ni primo
Más vale buena esperanza que ruin posesión
Más vale buena fama que cama dorada
Más vale callar que mal hablar
Más vale doblarse que quebrarse
Más vale el buen nombre que las muchas riquezas
Más vale honra sin barcos que barcos sin honra
Más vale rodear que no ahogar
Más vale saber que haber
Más vale salto de mata que ruego de hombres buenos
Más vale un por si acaso que un quién pensara
Más vale vergüenza en cara que mancilla en corazón
Más vale vecino cercano que pariente lejano
Mientras en mi casa estoy, rey soy
Muchos componedores descomponen la novia
Nadie es buen juez en causa propia
Nadie puede servir a dos señores
Nadie se alabe hasta que acabe
Ni pidas a quien pidió, ni sirvas a quien sirvió
Ni son todos los que están, ni están todos los que son
No con quien naces, sino con quien paces
No firmes carta que no leas, ni bebas agua que no veas
No hay amigo ni hermano si no hay dinero de mano
No hay bien ni mal que cien años dure
No hay libro tan malo que no tenga algo bueno
No hay mejor espejo que el amigo viejo
No hay palabra mal dicha si no fuese mal entendida
No hay refrán que no sea verdadero
No hay peor lucha que la que no se hace
No la hagas y no la temas
No te metas en camisa de once varas
No se mueve la hoja en el árbol sin la voluntad de Dios
Nobleza obliga
Nunca es mal año por mucho trigo
Oír, ver y callar, recias cosas son de obrar
Otro vendrá que bueno me hará
Paciencia y barajar
Palabra y piedra suelta no tienen vuelta
Palabras y plumas, el viento las lleva
Para todo hay remedio, si no es para la muerte
Todo tiene remedio, menos la muerte
Parientes y trastos viejos, pocos y lejos
Por el hilo se saca el ovillo
Por la muestra se conoce el paño
Por sus frutos los conoceréis
Quien a los suyos se parece, honra merece
Quien ama el peligro, en él perece
Quien bien ama, tarde olvida
Quien bien tiene y mal escoge, del mal que le venga no se enoje
Quien calla, piedras apaña
Quien dice lo que quiere, oye lo que no quiere
Quien dice la verdad, ni peca ni miente
Quien evita la ocasión, evita el peligro
Quien quita la ocasión, quita el pecado
Quien feo ama, hermoso le parece
Quien hace un cesto, hace ciento
Quien las sabe, las tañe
Quien no se aventura no pasa la mar
Quien no se arriesga no cruza la mar
Quien quiere a Beltrán, quiere a su can
Quien te cubre, te descubre
Quien tiene lengua, a Roma va
Quien yerra y se enmienda, a Dios se encomienda
Reunión de pastores, oveja muerta
Secreto de dos, secreto de Dios; secreto de tres, de todos es
Si quieres la paz, prepárate para la guerra
Si quieres ser bien servido, sírvete a ti mismo
Si no puedes con tu enemigo, únete a él
Siéntate a tu puerta y verás pasar el cadáver de tu enemigo
Sufre callando lo que no puedes remediar hablando
Tanto peca el que mata la vaca como el que le agarra la pata
Todo se pega, menos la hermosura
Un loco hace ciento
Un mal llama a otro
Una cosa es predicar y otra dar trigo
Una manzana podrida pudre a las demás
Ver la paja en el ojo ajeno y no la viga en el propio
Ver, oír y callar
Vida sin amigos, muerte sin testigos
Vivir para ver
`;
