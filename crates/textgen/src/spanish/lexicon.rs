//! The words that their endings misjudge, in the singular.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Class::{self, Colour, Either, Link, Noun, Paired};
use super::Gender::{Feminine, Masculine};
use super::{endings, numbers};

/// Pairs that no ending leads between. A word's first pair counts.
const PAIRS: &str = "el/la los/las un/una uno/una veintiún/veintiuna este/esta ese/esa aquel/aquella \
    rey/reina príncipe/princesa emperador/emperatriz zar/zarina duque/duquesa conde/condesa barón/baronesa \
    abad/abadesa alcalde/alcaldesa sacerdote/sacerdotisa héroe/heroína actor/actriz dios/diosa \
    semidiós/semidiosa hombre/mujer padre/madre caballero/dama yerno/nuera don/doña doncel/doncella \
    caballo/yegua toro/vaca gallo/gallina carnero/oveja tigre/tigresa jabalí/jabalina jefe/jefa monje/monja \
    sirviente/sirvienta infante/infanta vampiro/vampira vampiro/vampiresa diablo/diabla diablo/diablesa \
    presidente/presidenta cliente/clienta elefante/elefanta";

/// Masculines with a regular feminine, from which the rules would not find the way back.
const MASCULINES: &str = "holgazán haragán charlatán capitán guardián sultán chamán truhán rufián alemán \
    catalán musulmán pequeñín chiquitín bailarín danzarín saltarín cantarín andarín parlanchín paladín \
    espadachín mallorquín español mongol andaluz aprendiz juez chaval zagal señor regordete grandote brutote \
    mono colono espeso grueso obeso preso ileso confeso impreso poseso obseso inodoro listo visto previsto \
    imprevisto provisto desprovisto amo rancio mismo galán patán pillín";

const EITHER: &str = "mayor menor mejor peor marrón cortés descortés montés afín gran salvaje soez idiota \
    belga persa celta maya azteca inca croata vietnamita israelita indígena nómada cosmopolita hipócrita \
    entusiasta déspota patriota pirata ninja druida espía guía vigía centinela guardia escriba paria poeta \
    profeta atleta asceta eremita monarca camarada colega testigo piloto soldado modelo jinete cadete muy \
    tan más menos algo nada nunca pero no su mi tu cada ciento";

const COLOURS: &str = "rosa violeta naranja púrpura escarlata lila malva magenta turquesa esmeralda amatista";

const FEMININE_NOUNS: &str = "mano foto moto nao flor labor razón sinrazón cuestión rebelión tribu ley noche \
    medianoche tarde muerte suerte sangre carne fiebre nieve nube llave nave clave torre calle fuente frente \
    mente gente corriente serpiente liebre esfinge efigie hueste peste corte parte base clase frase fe \
    pirámide catástrofe estirpe urbe mole mugre luz cruz paz voz hoz faz tez vez raíz nariz perdiz lombriz \
    piel miel hiel sal cal señal catedral espiral cárcel red sed pared vid salud imagen crin sien bilis \
    pista revista conquista arista espada daga lanza maza flecha corona capa armadura espalda piedra luna \
    estrella sombra tormenta bestia criatura persona víctima araña rata leche tos col coliflor sartén \
    falange sede prole índole";

/// Feminine nouns that start with a stressed a, and so take `el` and `un`.
const STRESSED_A: &str = "acta ágata agua águila ala alba álgebra alga alma ama ancla ánfora ánima ansia ara \
    arca área aria arma arpa asa ascua asma aspa asta aula aura ave haba habla hacha hada hambre hampa \
    haya";

const MASCULINE_NOUNS: &str = "día mediodía mapa planeta cometa tranvía gorila puma koala patriarca fantasma \
    problema tema lema sistema poema dilema emblema esquema teorema anatema enigma estigma dogma magma karma \
    clima idioma aroma axioma diploma síntoma drama panorama pijama trauma prisma carisma cisma plasma \
    miasma pez ajedrez jerez éxtasis oasis análisis énfasis apocalipsis paréntesis caos cosmos atlas \
    paraguas lunes martes miércoles jueves viernes amor honor dolor valor terror millón corazón bastón \
    jardín volcán huracán sol mar árbol bosque monte valle puente cofre pie aire nombre diente guante \
    espíritu";

const LINKS: &str = "a al ante como con contra cual cuando cuya cuyo de del desde donde en entre hacia hasta \
    para por que quien según sin sobre tras color";

/// Masculines that are cut short before a noun.
pub(super) const SHORTENED: [(&str, &str); 6] = [
    ("bueno", "buen"),
    ("malo", "mal"),
    ("primero", "primer"),
    ("tercero", "tercer"),
    ("alguno", "algún"),
    ("ninguno", "ningún"),
];

pub(super) struct Listing {
    pub(super) class: Class,
    /// The form of the other gender.
    pub(super) partner: Option<String>,
    pub(super) stressed_a: bool,
}

pub(super) fn look_up(word: &str) -> Option<&'static Listing> {
    static LEXICON: LazyLock<HashMap<String, Listing>> = LazyLock::new(lexicon);
    LEXICON.get(word)
}

fn lexicon() -> HashMap<String, Listing> {
    let mut lexicon = HashMap::new();
    let mut list = |word: &str, class, partner: Option<&str>| {
        let stressed_a = STRESSED_A.split_whitespace().any(|noun| noun == word);
        let listing = Listing { class, partner: partner.map(str::to_owned), stressed_a };
        lexicon.entry(word.to_owned()).or_insert(listing);
    };

    let irregular = PAIRS.split_whitespace().filter_map(|pair| pair.split_once('/'));
    let irregular = irregular.map(|(masculine, feminine)| (masculine, feminine.to_owned()));
    let regular = MASCULINES.split_whitespace().map(|word| (word, endings::feminine(word)));
    let short =
        SHORTENED.iter().flat_map(|&(long, short)| [long, short].map(|it| (it, endings::feminine(long))));
    for (masculine, feminine) in irregular.chain(regular).chain(short) {
        list(masculine, Paired(Masculine), Some(&feminine));
        list(&feminine, Paired(Feminine), Some(masculine));
    }

    let classes = [
        (EITHER, Either),
        (COLOURS, Colour),
        (FEMININE_NOUNS, Noun(Feminine)),
        (STRESSED_A, Noun(Feminine)),
        (MASCULINE_NOUNS, Noun(Masculine)),
        (LINKS, Link),
    ];
    for (words, class) in classes {
        words.split_whitespace().for_each(|word| list(word, class, None));
    }
    numbers::invariable().for_each(|word| list(word, Either, None));
    lexicon
}
