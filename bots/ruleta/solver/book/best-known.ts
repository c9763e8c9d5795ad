/** The proverbs that nearly everybody knows, the best known first. One a line. */
export const BEST_KNOWN = `
A quien madruga, Dios le ayuda
Más vale pájaro en mano que ciento volando
No por mucho madrugar amanece más temprano
A caballo regalado no le mires el diente
En casa del herrero, cuchillo de palo
Más vale tarde que nunca
Perro ladrador, poco mordedor
Al mal tiempo, buena cara
Ojos que no ven, corazón que no siente
Dime con quién andas y te diré quién eres
En boca cerrada no entran moscas
No hay mal que por bien no venga
El que mucho abarca poco aprieta
Más vale prevenir que curar
A buen entendedor, pocas palabras bastan
Camarón que se duerme se lo lleva la corriente
Cría cuervos y te sacarán los ojos
De tal palo, tal astilla
Más sabe el diablo por viejo que por diablo
Aunque la mona se vista de seda, mona se queda
Cuando el río suena, agua lleva
No dejes para mañana lo que puedas hacer hoy
El que ríe último ríe mejor
Agua que no has de beber, déjala correr
A palabras necias, oídos sordos
No es oro todo lo que reluce
La avaricia rompe el saco
En abril, aguas mil
Más vale maña que fuerza
A falta de pan, buenas son tortas
Del dicho al hecho hay mucho trecho
Quien siembra vientos recoge tempestades
El hábito no hace al monje
Por la boca muere el pez
A Dios rogando y con el mazo dando
Mal de muchos, consuelo de tontos
Hasta el cuarenta de mayo no te quites el sayo
Quien mucho abarca poco aprieta
Perro que ladra no muerde
A la tercera va la vencida
Más vale solo que mal acompañado
Más vale malo conocido que bueno por conocer
Dios aprieta, pero no ahoga
Donde hay patrón no manda marinero
El que no corre, vuela
El que calla otorga
El que la sigue la consigue
El que busca encuentra
El que avisa no es traidor
El saber no ocupa lugar
Hombre prevenido vale por dos
La unión hace la fuerza
Las apariencias engañan
Lo cortés no quita lo valiente
Zapatero, a tus zapatos
Sarna con gusto no pica
Todos los caminos llevan a Roma
Nunca es tarde si la dicha es buena
No hay mal que cien años dure
No hay peor ciego que el que no quiere ver
No hay peor sordo que el que no quiere oír
Mucho ruido y pocas nueces
Cada loco con su tema
Cada oveja con su pareja
Cada maestrillo tiene su librillo
A lo hecho, pecho
Al pan, pan, y al vino, vino
A río revuelto, ganancia de pescadores
Año de nieves, año de bienes
Barriga llena, corazón contento
Cría fama y échate a dormir
Quien a buen árbol se arrima, buena sombra le cobija
Quien tiene boca se equivoca
Quien ríe el último ríe mejor
Quien mal anda, mal acaba
Quien bien te quiere te hará llorar
Quien fue a Sevilla perdió su silla
En el país de los ciegos, el tuerto es el rey
Dime de qué presumes y te diré de qué careces
Haz bien y no mires a quién
Mala hierba nunca muere
Muerto el perro, se acabó la rabia
Piensa el ladrón que todos son de su condición
Vísteme despacio, que tengo prisa
Una golondrina no hace verano
Un clavo saca otro clavo
Tanto va el cántaro a la fuente que al final se rompe
Sobre gustos no hay nada escrito
A buen hambre no hay pan duro
A grandes males, grandes remedios
A enemigo que huye, puente de plata
A rey muerto, rey puesto
A cada cerdo le llega su San Martín
Agua pasada no mueve molino
Ande yo caliente y ríase la gente
Árbol que nace torcido jamás su tronco endereza
Cuando el gato no está, los ratones bailan
Cuando las barbas de tu vecino veas pelar, pon las tuyas a remojar
De noche todos los gatos son pardos
Después de la tormenta viene la calma
Dios los cría y ellos se juntan
Donde las dan, las toman
El que no llora no mama
El que algo quiere algo le cuesta
El tiempo es oro
El tiempo todo lo cura
En todas partes cuecen habas
En martes, ni te cases ni te embarques
Genio y figura hasta la sepultura
Hablando se entiende la gente
Hoy por ti, mañana por mí
La curiosidad mató al gato
La esperanza es lo último que se pierde
La práctica hace al maestro
La cabra siempre tira al monte
Lo barato sale caro
Lo prometido es deuda
Lo que no mata engorda
Lo bueno, si breve, dos veces bueno
Nadie es profeta en su tierra
No hay dos sin tres
No hay rosa sin espinas
No todo lo que brilla es oro
No solo de pan vive el hombre
Nunca digas de esta agua no beberé
Nunca llueve a gusto de todos
Ojo por ojo, diente por diente
Piensa mal y acertarás
Querer es poder
Quien tiene un amigo tiene un tesoro
Quien roba a un ladrón tiene cien años de perdón
Ladrón que roba a ladrón tiene cien años de perdón
Una imagen vale más que mil palabras
A perro flaco, todo son pulgas
Al que madruga, Dios lo ayuda
Al que madruga, Dios le ayuda
A quien madruga, Dios lo ayuda
Más vale pájaro en mano que cien volando
A caballo regalado no se le miran los dientes
A caballo regalado no se le mira el diente
A caballo regalado no le mires los dientes
A caballo regalado no le mires el dentado
A caballo regalado no se le mira el colmillo
En casa de herrero, cuchillo de palo
En casa del herrero, cuchara de palo
En casa de herrero, cuchara de palo
A mal tiempo, buena cara
A buen entendedor, pocas palabras
Al buen entendedor, pocas palabras bastan
Más vale prevenir que lamentar
Cuando el río suena, piedras lleva
Cuando el río suena, piedras trae
Cuando el río suena es porque agua lleva
Cuando el río suena es porque piedras trae
No dejes para mañana lo que puedes hacer hoy
Quien ríe último ríe mejor
El que ríe el último ríe mejor
El que ríe al último ríe mejor
Del dicho al hecho hay un trecho
Del dicho al hecho hay un gran trecho
Del dicho al hecho va mucho trecho
Del dicho al hecho hay gran trecho
El que siembra vientos recoge tempestades
El que siembra vientos cosecha tempestades
Quien siembra vientos cosecha tempestades
Más vale estar solo que mal acompañado
Mejor solo que mal acompañado
Más vale lo malo conocido que lo bueno por conocer
Donde manda capitán no manda marinero
Donde manda patrón no manda marinero
Quien calla otorga
Quien la sigue la consigue
Quien busca encuentra
Quien avisa no es traidor
Hombre precavido vale por dos
Todos los caminos conducen a Roma
No hay mal que dure cien años
No hay mal que dure cien años, ni cuerpo que lo resista
No hay mal que cien años dure, ni cuerpo que lo aguante
El que a buen árbol se arrima, buena sombra le cobija
El que tiene boca se equivoca
El que mal anda, mal acaba
El que se fue a Sevilla perdió su silla
Quien se fue a Sevilla perdió su silla
El que fue a Sevilla perdió su silla
En el país de los ciegos, el tuerto es rey
En tierra de ciegos, el tuerto es rey
En el reino de los ciegos, el tuerto es el rey
Dime de lo que presumes y te diré de lo que careces
Haz el bien sin mirar a quién
Haz el bien y no mires a quién
Hierba mala nunca muere
Bicho malo nunca muere
Cree el ladrón que todos son de su condición
Se cree el ladrón que todos son de su condición
Un clavo saca a otro clavo
Tanto va el cántaro a la fuente que al fin se rompe
A buena hambre no hay pan duro
A todo cerdo le llega su San Martín
Cuando las barbas de tu vecino veas cortar, pon las tuyas a remojar
Cuando veas las barbas de tu vecino cortar, pon las tuyas a remojar
Después de la tempestad viene la calma
Después de la tormenta llega la calma
Después de la tormenta siempre llega la calma
Quien no llora no mama
Quien algo quiere algo le cuesta
El tiempo lo cura todo
La cabra tira al monte
No todo lo que reluce es oro
No es oro todo lo que brilla
Vale más una imagen que mil palabras
Más vale una imagen que mil palabras
Panza llena, corazón contento
A barriga llena, corazón contento
Cría fama y acuéstate a dormir
El pez por la boca muere
El pez muere por la boca
La tercera es la vencida
Abril, aguas mil
A falta de pan, buenas son las tortas
No por mucho madrugar se amanece más temprano
Al camarón que se duerme se lo lleva la corriente
Árbol que crece torcido nunca su tronco endereza
Árbol que nace torcido jamás su rama endereza
Más vale un pájaro en mano que cien volando
`;
