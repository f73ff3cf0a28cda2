import { anyOf, gap } from '../text/patterns.js';

// These patterns read folded text, so they have no accents, and "weiß" is "weis".

const GERMAN = [
  `(?:weiss? ich|ich weiss?)${gap(4)} nicht` +
    '|keine ahnung|nichts (?:[a-z]{3,8} )?bekannt|ich bin (?:mir )?(?:leider )?(?:nicht sicher|unsicher)',
  `(?:kann|konnte|konnen|lass?t|lassen|liess?)${gap(14)} (?:nicht|keine?n?|nichts)${gap(8)} ${anyOf(
    `beantworte[nt] sagen gesagt bestimm(?:en|t) ermittel[nt] berechne[nt] finden gefunden feststellen
     festgestellt entnehmen entnommen nennen angeben ableiten abgeleitet bestatigen geben machen helfen
     weiterhelfen beurteilen erkennen ablesen`,
  )}`,
  `(?:keine|keinerlei|keinen|nicht genug|nicht genugend|unzureichende|nicht ausreichende?)${gap(2)} ${anyOf(
    `angaben? informationen information daten aufschluss auskunft hinweise? zahlen aussagen? antwort zugriff
     zugang anhaltspunkte kenntnis`,
  )}`,
  `(?:nichts?|nirgends|nirgendwo)${gap(5)} ${anyOf(
    `angegeben genannt erwahnt enthalten bekannt verfugbar ersichtlich aufgefuhrt ausgewiesen hervor zu_entnehmen
     beantwortbar ermittelbar offengelegt zu_finden gefunden beziffert zu_beantworten feststellbar`,
  )}`,
  `(?:steht|stehen|ergibt sich|findet sich|finde ich|ich finde)${gap(5)} (?:nichts|nicht)` +
    `|(?:liegt|liegen)${gap(5)} nicht vor`,
  `(?:dokument|bericht|text|unterlagen|auszug|kontext|quellen?)${gap(2)} (?:nennt|nennen|erwahnt` +
    `|erwahnen|sagt|sagen|enthalt|enthalten|gibt|geben|macht|verrat)${gap(6)} (?:nicht|nichts|keine?n?)`,
  `(?:nennt|erwahnt|sagt|enthalt|verrat) (?:der|das) (?:dokument|bericht|text|auszug)${gap(3)} (?:nicht|nichts)`,
  `(?:angaben?|informationen|information|daten)${gap(5)} (?:fehlen|fehlt|reichen${gap(3)} nicht)` +
    `|(?:fehlen|fehlt)${gap(4)} (?:angaben?|informationen|daten)`,
  `(?:^|ist )(?:leider )?(?:unbekannt|unklar)|^weiss? nicht|^k\\. ?a\\b`,
  'schweigt (?:der|das|die|sich)|(?:bericht|text|dokument) schweigt' +
    '|bleibt (?:leider )?(?:offen|unklar|unerwahnt)|muss ich (?:leider )?passen|entzieht sich meiner' +
    `|(?:antwort|aussage|berechnung)${gap(3)} nicht moglich|^aber keine?n? [a-z]{0,20}(?:zahl|angaben?|wert)`,
];

const SPANISH = [
  'no lo se|no se(?=\\W{0,2}$|,| (?:cual|cuant|quien|que|si|donde|cuando|la |el ))[a-z]{0,3}|ni idea' +
    '|desconozco|se desconocen?|lo ignoro|no me consta|guarda silencio|no se hace (?:mencion|referencia)' +
    '|necesit(?:o|aria) mas (?:informacion|datos|contexto)|no estoy segur[oa]',
  'no (?:lo |la |le |te |me |se )?(?:puedo|podemos|pude' +
    `|puede|pueden|podria|he podido|es posible|fue posible|logro|sabria|permiten?|soy capaz de)${gap(2)} ` +
    `${anyOf(
      `responder contestar determinar saber decir calcular encontrar confirmar proporcionar dar precisar
     indicar ayudar verificar deducir identificar acceder`,
    )}[a-z]{0,4}`,
  '(?:no (?:tengo|hay|dispongo de|cuento con|contienen?|incluyen?|ofrecen?|aportan?|da' +
    `|dan|existen?|encuentro|encontre|he encontrado|se dispone de|tenemos)|sin|faltan?|carezco de)${gap(3)} ` +
    `${anyOf(
      'informacion datos? detalles acceso mencion cifras? respuesta constancia referencia idea forma manera',
    )}`,
  'no (?:se |lo |la )?' +
    `${anyOf(`mencionan? especifican? indican? dicen? proporcionan? detallan? precisan? revelan? constan? figuran?
     aparecen? sabe aclara facilitan? encuentro`)}`,
  `no (?:esta|estan|se encuentran?|viene)${gap(1)} (?:disponibles?|especificad[oa]s?|indicad[oa]s?` +
    '|incluid[oa]s?|mencionad[oa]s?|claro|en (?:el|los|la) (?:documentos?|texto|informe|contexto))',
  `(?:documentos?|texto|informe|contexto|extracto)${gap(2)} no ` +
    '(?:lo )?(?:contienen?|incluyen?|muestran?|recogen?|da|dan|nombra|identifica)',
  `(?:informacion|datos)${gap(3)} (?:insuficientes?|no (?:es|son) suficientes?)` +
    '|no disponible|imposible (?:de )?(?:saber|determinar|responder|contestar|decir|calcular)[a-z]{0,2}' +
    '|(?:^|es )desconocid[oa]|^no especificado',
];

const FRENCH = [
  "(?:ne (?:le |la )?sai[st]|je sais|ne connais) pas|n'en sais rien" +
    "|aucune idee|j'ignore|je l'ignore|(?:est|reste) muet|n'en (?:parle|dit) (?:pas|rien)|n'ai trouve aucune?" +
    '|^mais pas (?:le nombre|le montant|le chiffre|la date|le nom)|je ne suis pas (?:sure?|certaine?)',
  '(?:ne (?:peux|peut|peuvent|pouvons|puis|saurais|permet|permettent|parviens' +
    `|suis pas en mesure|suis pas capable)|n'ai pas pu|n'arrive|impossible|pas possible)${gap(4)} (?:[dl]')?` +
    `${anyOf(
      `repondre determine[re]{0,2} dire savoir calcule[re]{0,2} trouver confirmer fournir donner preciser
     indiquer aider verifier identifier connaitre deduire acceder etablir conclure`,
    )}`,
  "(?:n'ai|ne dispose|ne disposons|n'y a|ne contient|ne contiennent|ne donnent?" +
    `|ne fournit|ne fournissent|ne trouve|ne comporte|ne fait) (?:pas|aucune?)${gap(3)} (?:d'|l')?` +
    `${anyOf(
      `informations? donnees? acces details? mention chiffres? elements? indications? renseignements? reponse
     precisions?`,
    )}`,
  "(?:ne (?:le |la )?|n'|ne l')" +
    `${anyOf(`precise mentionne indique dit disent specifie figure apparait
     fournit evoque aborde revele parle nomme`)}` +
    '(?:nt)? (?:pas|rien|aucune?|nulle part)',
  '(?:pas|non|nulle part)(?: ete| [a-z]{4,12}ment)? ' +
    `${anyOf('precise mentionne indique specifie disponible communique donne fourni connu renseigne divulgue')}e?s?`,
  `(?:documents?|texte|rapport|contexte|extrait)${gap(2)} ne (?:le |la )?(?:contient|contiennent` +
    "|donnent?|montrent?) (?:pas|aucune?|rien)|ne (?:le |la )?trouve (?:pas|rien)|n'ai (?:pas|rien) trouve",
  'aucune? (?:information|donnee|mention|indication|element|renseignement)s?' +
    `|pas (?:assez |suffisamment )?d'informations?|(?:informations?|donnees)${gap(3)} ` +
    '(?:insuffisantes?|manquantes?|manquent|indisponibles?)|(?:^|est )(?:inconnue?|indisponible)|rien dans le',
];

const NOT = anyOf('nahi nahin nahee nahen nai nhi nhin nahe');
const KNOWLEDGE = anyOf(
  `maloom malum maaloom maalum malom pata pta ilm maloomat malumat maalomat malomat maaloomat zikr zikar
   tafseel tafseelat tafsil jankari jaankari andaza khabar information data idea madad jawab wazahat`,
);
const URDU = [
  `(?:record|document|dastaveze?|dastawez|report|text|context) (?:mein|main|me)${gap(3)} ${NOT}` +
    `|${KNOWLEDGE}${gap(4)} ${NOT}|${NOT} ${KNOWLEDGE}|${NOT} ${anyOf('janta jaanta janti jaanti jante')}`,
  `${anyOf(`maujood mojood mojud maujud dastiyab dastyab darj wazeh wazih
   likha bataya batai batayi bayan faraham`)} ${NOT}`,
  `${NOT} ${anyOf(`bata btaa bta keh kaha bataya batai batayi batata batati
   likha likhi mila mili mil_sak[ai] di_ga(?:yi|i)
     diya_gaya de_sakt[aie]`)}`,
  `(?:bata|bta|keh) ${NOT} sakt[aie]|(?:batana|kehna|jawab dena)${gap(2)} (?:mumkin ${NOT}|mushkil)` +
    `|na-? ?m(?:aloom|alum)|${KNOWLEDGE}${gap(2)} na-? ?kafi|se qasir`,
];

export const FOREIGN = [...GERMAN, ...SPANISH, ...FRENCH, ...URDU];

/** Every pattern above holds one of these, which spares English answers the cost of trying them. */
export const FOREIGN_HINT = new RegExp(
  '\\b(?:n[ae]?h[ie]|nai\\b' +
    '|na-? ?(?:ma|ka)|mushkil|qasir|schweig|bleibt|passen|entzieht|silencio|necesit' +
    '|muet|nicht|kein|nirgend|fehl|un(?:bek|klar|sich|zur)|k\\. ?a|no\\b|ni\\b|sin\\b|falta|carezco' +
    "|descono|ignor|insu|impos|ne\\b|n'|pas\\b|non\\b|aucun|nulle|manqu|inconnu|indisp|rien)",
);
