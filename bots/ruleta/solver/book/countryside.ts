/** Older proverbs on weather, seasons, the land and animals. One a line. */
export const COUNTRYSIDE = `
Por San Blas, la cigüeña verás
Por San Blas la cigüeña verás, y si no la vieres, año de nieves
En febrero busca la sombra el perro
Agosto, frío en rostro
En agosto, frío en rostro
Septiembre, o seca las fuentes o se lleva los puentes
Mañanitas de niebla, tardes de paseo
Mañana de niebla, tarde de paseo
Cielo empedrado, suelo mojado
Cielo aborregado, suelo mojado
Nadie se acuerda de Santa Bárbara hasta que truena
Solo nos acordamos de Santa Bárbara cuando truena
Siempre que llueve, escampa
Nunca llovió que no escampara
Abril y mayo, la llave de todo el año
Abril lluvioso hace a mayo hermoso
Abril frío, mucho pan y poco vino
Agua de enero, todo el año tiene tempero
Agua de febrero llena el granero
Agua de agosto, azafrán, miel y mosto
Agua por San Juan quita vino y no da pan
Aire solano, agua en la mano
Año bisiesto, año siniestro
Año de heladas, año de parvas
Año de brevas, nunca lo veas
Arco iris al mediodía, llueve todo el día
Arreboles al oriente, agua amaneciente
Cuando llueve y hace sol, sale el arco del Señor
Cuando llueve en agosto, llueve miel y llueve mosto
Cuando en marzo truena, cosecha buena
De Virgen a Virgen, el calor aprieta firme
Dichoso mes, que entra con Todos los Santos y sale con San Andrés
En abril, cada gota vale por mil
En diciembre, leña y duerme
En enero, se hiela el agua en el puchero
En enero, de día al sol y de tarde al brasero
En febrero, un día malo y otro bueno
En julio, beber y sudar, y el fresco en balde buscar
En junio, la hoz en el puño
En marzo, la veleta ni dos horas se está quieta
En octubre, la hoja el campo cubre
En octubre, de la sombra huye
Enero, buen mes para el carbonero
Febrero, el corto, el peor de todos
Febrero loco y marzo otro poco
Hasta San Antón, Pascuas son
Junio brillante, año abundante
Las mañanitas de abril son muy dulces de dormir
Luna con cerco, agua trae en el cuerno
Mayo hortelano, mucha paja y poco grano
Niebla en el valle, labrador a la calle
Norte claro y sur oscuro, aguacero seguro
Por San Andrés, la nieve en los pies
Por San Andrés, el mosto vino es
Por San Martín, mata tu gorrín
Por los Santos, la nieve en los altos
Por Santa Lucía, mengua la noche y crece el día
Por San Antón, la gallina pon
Por San Matías, igualan las noches con los días
Tres jueves hay en el año que relucen más que el sol
Una flor no hace primavera
Una golondrina no hace primavera
Una sola golondrina no hace verano
A cada puerco le llega su San Martín
A caballo comedor, cabestro corto
A caballo nuevo, jinete viejo
A gato viejo, ratón tierno
A mar revuelto, ganancia de pescadores
A perro flaco, todo se le vuelven pulgas
Al perro flaco, todo son pulgas
A toro pasado, todos somos Manolete
Agua blanda en piedra dura, tanto da que hace cavadura
Agua que corre, nunca mal coge
Al asno muerto, la cebada al rabo
Al buey por el cuerno y al hombre por la palabra
Al mejor galgo se le escapa la liebre
Araña, ¿quién te arañó? Otra araña como yo
Asno de muchos, lobos lo comen
Ave de paso, cañazo
Buey viejo, surco derecho
Caballo que vuela no quiere espuela
Cabra coja no quiere siesta
Cada gallo canta en su gallinero
Can que mucho lame, saca sangre
Cantarillo que muchas veces va a la fuente, o deja el asa o la frente
Carnero, hijo de oveja, no yerra quien a los suyos semeja
Con la ayuda del vecino mató mi padre un cochino
Cuando el gato duerme, bailan los ratones
Cuando el gato no está, los ratones hacen fiesta
Cuando la zorra predica, no están seguros los pollos
Cuando el lobo va a hurtar, lejos de casa va a cazar
Cuando el villano está en el mulo, ni conoce a Dios ni al mundo
De mal cuervo, mal huevo
De tal árbol, tal fruto
De lo contado come el lobo
Del lobo, un pelo
Dos gallos no caben en un gallinero
Dos gorriones en una espiga hacen mala miga
El árbol se conoce por su fruto
El burro delante, para que no se espante
El buen gallo en cualquier gallinero canta
El que es buen gallo, en cualquier gallinero canta
El que es perico, dondequiera es verde
El lobo muda el pelo, mas no el celo
El zorro pierde el pelo, pero no las mañas
El león no es como lo pintan
El pez que busca el anzuelo busca su duelo
El que con perros se acuesta, con pulgas se levanta
Quien con perros se echa, con pulgas se levanta
El que nace para maceta, del corredor no pasa
El que se quema con leche, ve una vaca y llora
El que a dos liebres persigue, ninguna consigue
Galgo que muchas liebres levanta, ninguna mata
Gallina que canta, huevo ha puesto
Gallo que no canta, algo tiene en la garganta
Gato maullador, nunca buen cazador
Gato dormilón no pilla ratón
Grano a grano se hace el granero
Gota a gota, el mar se agota
Hasta los gatos quieren zapatos
La gallina de mi vecina más huevos pone que la mía
La mala hierba crece pronto
La miel no se hizo para la boca del asno
La zorra mudará los dientes, mas no las mientes
Ládreme el perro y no me muerda
Lobo no come lobo
Un lobo a otro no se muerden
Los mismos perros con distintos collares
Menea la cola el can, no por ti, sino por el pan
Mucho sabe el ratón, pero más el gato
Mucho sabe la zorra, pero más quien la toma
No es el león tan fiero como lo pintan
No hay que buscarle tres pies al gato
No le busques tres pies al gato
Oveja que bala, bocado que pierde
Pájaro viejo no entra en jaula
Pájaro que comió, voló
Perro que no anda no encuentra hueso
Perro viejo no ladra en vano
Perro ladrador, nunca buen mordedor
Por el canto se conoce el pájaro
Por su mal le nacieron alas a la hormiga
Quien siembra en el camino, cansa los bueyes y pierde el trigo
Quien siembra espinas, no ande descalzo
Quien se hace de miel, se lo comen las moscas
Haceos miel y os comerán las moscas
Ratón que no sabe más que un horado, presto es cazado
Sardina que lleva el gato, tarde o nunca vuelve al plato
Si da el cántaro en la piedra o la piedra en el cántaro, mal para el cántaro
Tanto va el cántaro a la fuente que se rompe
Todas las aves con sus pares
Una oveja sarnosa pega la sarna a toda la tropa
Uno piensa el bayo y otro quien lo ensilla
Vanse los gatos y extiéndense los ratos
Zorro dormilón no caza gallinas
`;
