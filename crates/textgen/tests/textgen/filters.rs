use crate::text;

fn filtered(words: &str, filter: &str) -> String {
    text(&format!("[t|{filter}]\n;t\n1,{words}"))
}

/// Lists are written `one, two`.
fn each(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim)
}

/// Each entry is `text/result`.
fn assert_gives(filters: &[&str], pairs: &str) {
    for (words, expected) in each(pairs).map(|pair| pair.split_once('/').unwrap()) {
        filters.iter().for_each(|filter| assert_eq!(filtered(words, filter), expected, "{words}|{filter}"));
    }
}

fn assert_pairs(pairs: &str) {
    for (masculine, feminine) in each(pairs).map(|pair| pair.split_once('/').unwrap()) {
        assert_gives(&["fem", "female"], &format!("{masculine}/{feminine}, {feminine}/{feminine}"));
        assert_gives(&["masc", "male"], &format!("{feminine}/{masculine}, {masculine}/{masculine}"));
    }
}

/// Each entry is the result, which starts with its article.
fn assert_articles(filters: &[&str], results: &str) {
    for result in each(results) {
        assert_gives(filters, &format!("{}/{result}", result.split_once(' ').unwrap().1));
    }
}

#[test]
fn letter_case() {
    assert_gives(&["may", "upper"], "El Rio Anduín/EL RIO ANDUÍN");
    assert_gives(&["min", "lower"], "LA MONTAÑA SOLITARIA/la montaña solitaria");
    assert_gives(&["frase", "ucfirst"], "ConTenIdo sin FormaTo/Contenido sin formato, ¡éPICO!/¡Épico!");
    assert_gives(&["titulo", "title"], "época  de **oro**/Época  De **Oro**");
    assert_gives(
        &["nombre", "name"],
        "gandalf el gris/Gandalf el Gris, EL OJO DE LAS ÁNIMAS/El Ojo de las Ánimas, sal y ceniza/Sal y Ceniza,
        the lord of the isles/The Lord of the Isles, plan de/Plan De, 7 de copas/7 de Copas",
    );
}

#[test]
fn endings_change_gender_and_move_the_accent() {
    assert_pairs(
        "Destructor/Destructora, NEGRO/NEGRA, frío/fría, ladrón/ladrona, BURLÓN/BURLONA, francés/francesa,
        burgués/burguesa, lejano/lejana, divino/divina, invasor/invasora, incoloro/incolora, remoto/remota,
        carnívoro/carnívora, monótono/monótona, travieso/traviesa, vencido/vencida, bajo/baja, inquieto/inquieta",
    );
    assert_gives(&["fem"], "gañán/gañana, colorín/colorina, feote/feota, ladron/ladrona");
}

#[test]
fn irregular_words_have_their_own_pairs() {
    assert_pairs(
        "Rey/Reina, héroe/heroína, emperador/emperatriz, capitán/capitana, bailarín/bailarina, señor/señora,
        andaluz/andaluza, espeso/espesa, listo/lista, sacerdote/sacerdotisa, dios/diosa, bueno/buena",
    );
}

#[test]
fn some_words_never_change() {
    let words = "feroz, mejor, inferior, tricolor, egoísta, homicida, agrícola, pirata, iraní, zulú, ruin,
        salvaje, escarlata, mapa, mano, maldición, serpiente venenosa, de hierro, rompecabezas, cuatro, 12";
    each(words).for_each(|word| assert_pairs(&format!("{word}/{word}")));
}

#[test]
fn a_phrase_agrees_up_to_its_first_preposition() {
    assert_pairs(
        "viejo lobo gris/vieja loba gris, señor del fuego/señora del fuego, medio muerto/medio muerta,
        el buen ladrón/la buena ladrona, malo y feo/mala y fea, dragón esmeralda/dragona esmeralda,
        oculto bajo el hielo/oculta bajo el hielo, **rojo**/**roja**, anglo-sajón/anglo-sajona,
        los leones dorados/las leonas doradas, unos cazadores ingleses/unas cazadoras inglesas,
        estos reyes/estas reinas, doscientos treinta y un/doscientas treinta y una",
    );
}

#[test]
fn a_word_of_either_gender_takes_the_article_that_is_asked_for() {
    assert_articles(&["+ar.gen", "+ar.genm"], "el Constante, el pirata, el menor, los valientes");
    assert_articles(&["+ar.genf"], "la Valiente, la artista, la ágil, las feroces");
    assert_articles(&["+ar.ind", "+ar.indm"], "un Constante, un jabalí");
    assert_articles(&["+ar.indf"], "una Valiente, una joven");
}

#[test]
fn any_other_word_takes_its_own_article() {
    assert_articles(
        &["+ar.gen", "+ar.genm", "+ar.genf"],
        "el Destructor, el francés, la traición, la legión, la maldad, la costumbre, la vejez, la cicatriz,
        la especie, la luz, el coraje, el enigma, el pez, el bastión, el alma, el Hada oscura, la arena, la alta torre,
        la gran espada, la enorme hacha, el arco de plata, la esmeralda, las botas, las aguas, los dragones,
        las flores, las torres, las luces, las canciones, los mapas, el caos, el dios, la crisis",
    );
    assert_articles(&["+ar.ind", "+ar.indm", "+ar.indf"], "un Destructor, un arma, una mano, unas llaves");
    assert_gives(&["+ar.gen"], "La Parca/La Parca, rompecabezas/el rompecabezas");
}

#[test]
fn numbers_are_spelled_out() {
    assert_gives(
        &["num", "num1"],
        "0/cero, dragón/cero, 23/veintitrés, 30/treinta, 100/cien, 115/ciento quince, 500/quinientos, 1000/mil,
        21000/veintiún mil, 100000/cien mil, 2000016/dos millones dieciséis, -4/menos cuatro, 1000000000/1000000000,
        999999999/novecientos noventa y nueve millones novecientos noventa y nueve mil novecientos noventa y nueve",
    );
    assert_gives(&["num"], "1/un, 121/ciento veintiún, 1001001/un millón mil un");
    assert_gives(&["num1"], "1/uno, 31/treinta y uno, 31000021/treinta y un millones veintiuno");
}
