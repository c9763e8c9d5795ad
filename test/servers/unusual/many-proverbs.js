/** 110 traditional proverbs. The last thirty or so are seldom heard. */
export const MANY_PROVERBS = `A quien madruga, Dios le ayuda
A caballo regalado no le mires el diente
A buen entendedor, pocas palabras bastan
A falta de pan, buenas son tortas
A la tercera va la vencida
A lo hecho, pecho
A rey muerto, rey puesto
A río revuelto, ganancia de pescadores
Agua pasada no mueve molino
Agua que no has de beber, déjala correr
Al pan, pan, y al vino, vino
Aunque la mona se vista de seda, mona se queda
Cada loco con su tema
Cada maestrillo tiene su librillo
Cada oveja con su pareja
Cría cuervos y te sacarán los ojos
Cuando el río suena, agua lleva
De tal palo, tal astilla
De noche todos los gatos son pardos
Del dicho al hecho hay mucho trecho
Dime con quién andas y te diré quién eres
Dios aprieta, pero no ahoga
Donde hay patrón no manda marinero
Donde las dan, las toman
El hábito no hace al monje
El que avisa no es traidor
El que la sigue la consigue
El que ríe el último ríe mejor
El saber no ocupa lugar
En abril, aguas mil
En el país de los ciegos, el tuerto es el rey
Genio y figura hasta la sepultura
Hablando se entiende la gente
Hombre prevenido vale por dos
La avaricia rompe el saco
La cabra siempre tira al monte
La unión hace la fuerza
Las apariencias engañan
Lo barato sale caro
Lo cortés no quita lo valiente
Mal de muchos, consuelo de tontos
Mala hierba nunca muere
Más vale pájaro en mano que ciento volando
Más vale prevenir que curar
Más sabe el diablo por viejo que por diablo
Mucho ruido y pocas nueces
Muerto el perro, se acabó la rabia
Nadie es profeta en su tierra
No es oro todo lo que reluce
No hay dos sin tres
No por mucho madrugar amanece más temprano
No se ganó Zamora en una hora
Nunca llueve a gusto de todos
Obras son amores, y no buenas razones
Por la boca muere el pez
Querer es poder
Quien calla, otorga
Quien mal anda, mal acaba
Quien siembra vientos recoge tempestades
Quien tiene boca se equivoca
Sarna con gusto no pica
Sobre gustos no hay nada escrito
Tanto va el cántaro a la fuente que al final se rompe
Todos los caminos llevan a Roma
Un clavo saca otro clavo
Una golondrina no hace verano
Vísteme despacio, que tengo prisa
Zapatero, a tus zapatos
Barriga llena, corazón contento
Gato escaldado del agua fría huye
Haz bien y no mires a quién
Las paredes oyen
A grandes males, grandes remedios
Quien espera, desespera
Piensa el ladrón que todos son de su condición
Hasta el cuarenta de mayo no te quites el sayo
Nunca es tarde si la dicha es buena
El tiempo todo lo cura
La ocasión la pintan calva
Pan para hoy, hambre para mañana
Por San Blas, la cigüeña verás
¿Adónde va Vicente? Adonde va la gente
¡A buenas horas, mangas verdes!
Abad de zarzuela, comisteis la olla, pedís la cazuela
A buey viejo, cencerro nuevo
Aceituna, una es oro; dos, plata; la tercera mata
Al buen callar llaman Sancho
Allá van leyes do quieren reyes
Arrieros somos y en el camino nos encontraremos
Becerrilla mansa, a su madre y a la ajena mama
Cuando marzo mayea, mayo marcea
Dádivas quebrantan peñas
Dijo la sartén al cazo: quítate, que me tiznas
El buey suelto bien se lame
En febrero busca la sombra el perro
Hacienda, tu amo te vea
Hijo fuiste, padre serás; cual hiciste, tal habrás
Ir por lana y volver trasquilado
Cada mochuelo a su olivo
Mañanita de niebla, tarde de paseo
Migas de pastor, con torreznos saben mejor
No se toman truchas a bragas enjutas
Oveja que bala, bocado que pierde
Parto largo, y al cabo hija
Quien no tiene alforjas no va a la feria
Septiembre, o seca las fuentes o se lleva los puentes
Uvas con queso saben a beso
Viose el perro en bragas de cerro
Ya que el agua no va al molino, vaya el molino al agua
Zorro dormilón no caza gallinas`.split('\n');
