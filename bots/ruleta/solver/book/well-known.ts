/** Proverbs in everyday use. One a line. */
export const WELL_KNOWN = `
Donde hubo fuego, cenizas quedan
Donde fueres, haz lo que vieres
Allá donde fueres, haz lo que vieres
Quien espera desespera
El que espera desespera
El que a hierro mata, a hierro muere
Quien a hierro mata, a hierro muere
El que la hace la paga
Quien la hace la paga
El que no arriesga no gana
Quien no arriesga no gana
El que persevera alcanza
El que se pica, ajos come
Quien se pica, ajos come
Quien canta, su mal espanta
El que canta, sus males espanta
Quien canta, sus males espanta
Quien no te conozca, que te compre
Quien tuvo, retuvo
El que parte y reparte se lleva la mejor parte
Quien parte y reparte se lleva la mejor parte
El que parte y reparte se queda con la mejor parte
El que esté libre de pecado, que tire la primera piedra
El que con lobos anda, a aullar se enseña
Quien con lobos anda, a aullar aprende
El que juega con fuego se quema
Quien juega con fuego se quema
El que quiera peces, que se moje
El muerto al hoyo y el vivo al bollo
El mundo es un pañuelo
El amor es ciego
El dinero no da la felicidad
El fin justifica los medios
El fin no justifica los medios
El hombre propone y Dios dispone
El ojo del amo engorda el caballo
El ojo del amo engorda al caballo
El perro del hortelano, ni come ni deja comer
El perro es el mejor amigo del hombre
El pez grande se come al chico
El roce hace el cariño
El hombre es el único animal que tropieza dos veces con la misma piedra
El casado casa quiere
Gato escaldado del agua fría huye
El gato escaldado del agua fría huye
Gato con guantes no caza ratones
Gallina vieja hace buen caldo
Hecha la ley, hecha la trampa
La cara es el espejo del alma
La caridad bien entendida empieza por uno mismo
La excepción confirma la regla
La experiencia es la madre de la ciencia
La paciencia es la madre de la ciencia
La fe mueve montañas
La intención es lo que cuenta
La letra con sangre entra
La mentira tiene las patas muy cortas
La mentira tiene patas cortas
La música amansa a las fieras
La ocasión hace al ladrón
La ocasión la pintan calva
La ociosidad es la madre de todos los vicios
La pereza es la madre de todos los vicios
La primavera la sangre altera
La procesión va por dentro
La ropa sucia se lava en casa
Los trapos sucios se lavan en casa
La venganza es un plato que se sirve frío
La necesidad agudiza el ingenio
La ignorancia es atrevida
La risa es el mejor remedio
Las cosas de palacio van despacio
Las cosas claras y el chocolate espeso
Las cuentas claras y el chocolate espeso
Las desgracias nunca vienen solas
Las palabras se las lleva el viento
Las paredes oyen
Las penas con pan son menos
Las comparaciones son odiosas
Las prisas son malas consejeras
Lo que fácil viene, fácil se va
Lo que bien empieza, bien acaba
Lo que mal empieza, mal acaba
Lo que no te mata te hace más fuerte
Lo mejor es enemigo de lo bueno
Lo poco agrada y lo mucho enfada
Los árboles no dejan ver el bosque
Los últimos serán los primeros
Los niños y los borrachos siempre dicen la verdad
Los polos opuestos se atraen
Mañana será otro día
Más vale un toma que dos te daré
Más vale caer en gracia que ser gracioso
Más vale que sobre que no que falte
Más vale ser cabeza de ratón que cola de león
Más vale cabeza de ratón que cola de león
Más vale poco que nada
Más ven cuatro ojos que dos
Cuatro ojos ven más que dos
Más sabe el loco en su casa que el cuerdo en la ajena
Marzo ventoso y abril lluvioso sacan a mayo florido y hermoso
Marzo ventoso y abril lluvioso hacen a mayo florido y hermoso
Cuando marzo mayea, mayo marcea
Mejor tarde que nunca
Mejor prevenir que curar
Es mejor prevenir que curar
Mientras hay vida, hay esperanza
Nadie nace sabiendo
Nadie sabe lo que tiene hasta que lo pierde
Nadie da duros a cuatro pesetas
No se ganó Zamora en una hora
Zamora no se ganó en una hora
Roma no se hizo en un día
No se hizo la miel para la boca del asno
No está hecha la miel para la boca del asno
No se le pueden pedir peras al olmo
No le pidas peras al olmo
No vendas la piel del oso antes de cazarlo
No hay que vender la piel del oso antes de cazarlo
No es tan fiero el león como lo pintan
No es más rico el que más tiene, sino el que menos necesita
No hay enemigo pequeño
No hay quinto malo
No hay regla sin excepción
No hay mayor desprecio que no hacer aprecio
No hay más cera que la que arde
No hay atajo sin trabajo
No hay humo sin fuego
No hay más ciego que el que no quiere ver
No ofende quien quiere, sino quien puede
No te acostarás sin saber una cosa más
Nunca te acostarás sin saber una cosa más
A la cama no te irás sin saber una cosa más
No todo el monte es orégano
No muerdas la mano que te da de comer
No juzgues un libro por su portada
No hagas a los demás lo que no quieras que te hagan a ti
Nunca es tarde para aprender
Nunca digas nunca
Nunca segundas partes fueron buenas
Segundas partes nunca fueron buenas
Obras son amores y no buenas razones
Obras son amores, que no buenas razones
Pan para hoy y hambre para mañana
Para gustos, los colores
Para muestra, un botón
Para muestra basta un botón
Poderoso caballero es don Dinero
Preguntando se llega a Roma
Rectificar es de sabios
Errar es de humanos
Errar es humano, perdonar es divino
Sabe más el diablo por viejo que por diablo
Se dice el pecado, pero no el pecador
Se pilla antes a un mentiroso que a un cojo
Antes se coge al mentiroso que al cojo
Se coge antes a un mentiroso que a un cojo
Si la montaña no va a Mahoma, Mahoma va a la montaña
Si te he visto, no me acuerdo
Siempre hay un roto para un descosido
Nunca falta un roto para un descosido
Sin prisa, pero sin pausa
Tal para cual
Tanto tienes, tanto vales
Tras la tempestad viene la calma
Una mano lava la otra, y las dos lavan la cara
Una de cal y otra de arena
Un grano no hace granero, pero ayuda al compañero
Unos tienen la fama y otros cardan la lana
Unos cardan la lana y otros se llevan la fama
Unos nacen con estrella y otros nacen estrellados
Vale más maña que fuerza
Vale más prevenir que lamentar
Vale más tarde que nunca
Ver para creer
Vive y deja vivir
Ya que la casa se quema, calentémonos
A la vejez, viruelas
A nadie le amarga un dulce
A otro perro con ese hueso
A buenas horas, mangas verdes
A caballo regalado no hay que mirarle el diente
A quien Dios se la dé, San Pedro se la bendiga
A quien Dios no le da hijos, el diablo le da sobrinos
A la fuerza ahorcan
A vivir, que son dos días
Al César lo que es del César y a Dios lo que es de Dios
Al que no quiere caldo, dos tazas
Al enemigo, ni agua
Afortunado en el juego, desgraciado en amores
Desgraciado en el juego, afortunado en amores
Amor con amor se paga
Amores reñidos son los más queridos
Antes es la obligación que la devoción
Primero es la obligación que la devoción
Año nuevo, vida nueva
Aprendiz de mucho, maestro de nada
Aprendiz de todo, maestro de nada
Arrieros somos y en el camino nos encontraremos
Arrieritos somos y en el camino nos encontraremos
Bien está lo que bien acaba
Borrón y cuenta nueva
Burro grande, ande o no ande
Caballo grande, ande o no ande
Cada uno en su casa y Dios en la de todos
Cada mochuelo a su olivo
Cada palo que aguante su vela
Que cada palo aguante su vela
Cada uno sabe dónde le aprieta el zapato
Casa con dos puertas, mala es de guardar
Comer y rascar, todo es empezar
Con pan y vino se anda el camino
Consejos vendo y para mí no tengo
Contigo, pan y cebolla
Cuando una puerta se cierra, otra se abre
Donde una puerta se cierra, otra se abre
Cuando el diablo no tiene qué hacer, con el rabo mata moscas
Cuando seas padre, comerás huevos
Cuentas claras, amistades largas
De bien nacidos es ser agradecidos
Es de bien nacidos ser agradecidos
De grandes cenas están las sepulturas llenas
De perdidos, al río
De ilusión también se vive
De lo que se come se cría
Del árbol caído todos hacen leña
Del amor al odio hay un paso
Dinero llama a dinero
Dios da pan a quien no tiene dientes
Divide y vencerás
Donde comen dos, comen tres
Donde caben dos, caben tres
Donde dije digo, digo Diego
Donde menos se piensa, salta la liebre
Dos no riñen si uno no quiere
Dos no se pelean si uno no quiere
En la variedad está el gusto
En la unión está la fuerza
Éramos pocos y parió la abuela
Es peor el remedio que la enfermedad
Escoba nueva barre bien
`;
